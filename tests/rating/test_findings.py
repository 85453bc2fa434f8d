"""What one run shows of an engine: the weights of its evaluation, and its defects."""

import hashlib
import re
import sys

import chess
import pytest

from conftest import ROOT

TOGA = ("-e", "toga2", "-h", 4, "--depth", 1, "--limit", 60)


def toy(*words):
    command = " ".join([sys.executable, str(ROOT / "tests/support/toy_engine.py"), *words])
    return ("-e", command, "--depth", 1)


def findings(report):
    concepts = [each["id"] for each in report["concepts"] if each["finding"]]
    return [each["id"] for each in report["defects"]] + concepts


def test_the_probes_never_change():
    """Run files hold scores in their order."""
    assert (
        hashlib.sha256((ROOT / "epd/probes.csv").read_bytes()).hexdigest()[:16]
        == "43589d9cb25e2070"
    )


def test_weights_are_those_of_the_evaluation(sts):
    report = sts.json(*toy("pair=37"), "--limit", 30)
    weights = {each["id"]: (each["low"], each["cp"], each["high"]) for each in report["weights"]}
    assert weights.pop("material") == (100,) * 3 and weights.pop("bishop-pair") == (37,) * 3
    assert set(weights.values()) == {(0, 0, 0)}
    assert findings(report) == [] and any("plain" in note for note in report["notes"])


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("term", "concepts"),
    [
        ("Piece Activity", {"mobility", "rook-files"}),
        ("Passed Pawns", {"passed-pawns"}),
        ("King Safety", {"king-safety"}),
        ("Pawn Structure", {"pawn-structure"}),
    ],
)
def test_a_missing_term_is_named(sts, term, concepts):
    report = sts.json(*TOGA, "--option", f"{term}=0", "--out", "cut")
    assert set(findings(report)) == concepts
    first = report["concepts"][0]
    said = sts("report", "cut", "--fail-on", first["id"], status=1).stdout.splitlines()
    assert f"Finding: {first['finding']}" in said[:15]
    sts("report", "cut", "--fail-on", "bishop-pair")


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "engine", ["stockfish", "fairy-stockfish", "ethereal-chess", "toga2", "gnuchess --uci"]
)
def test_a_healthy_engine_has_no_finding(sts, engine):
    report = sts.json("-e", engine, "-h", 4, "--depth", 2, "--limit", 100)
    assert report["concepts_judged"] and findings(report) == []
    assert not any(theme["verdict"] for theme in report["themes"])


@pytest.mark.parametrize(
    ("word", "defects"),
    [
        ("white=1", []),
        ("white=5", ["colour-symmetry"]),
        ("bad-pv", ["illegal-pv"]),
        ("false-mate", ["false-mate"]),
    ],
)
def test_a_defect_is_judged_by_its_size_and_shown(sts, word, defects):
    report = sts.json(*toy(word), "--limit", 30, "--findings", "found.epd")
    assert findings(report) == defects
    boards = [chess.Board.from_epd(line) for line in (sts.folder / "found.epd").open()]
    assert [operations["Finding"] for _, operations in boards] == defects * 10
    for defect in report["defects"]:
        men = [len(board.piece_map()) for board, _ in boards]
        assert len(chess.Board(defect["fen"]).piece_map()) == min(men)
        assert sts.json("-f", "found.epd", "-e", "random")["positions"] == 10


def test_a_player_without_scores_gets_no_verdict_and_passes_no_gate(sts):
    report = sts.json("-e", "random", "--limit", 30, "--fail-on", "mobility", status=3)
    assert (findings(report), report["weights"], report["concepts_judged"]) == ([], [], False)
    assert len(report["concepts"]) == 11
    assert "colour-symmetry" in sts("-e", "random", "--fail-on", "colour", status=2).stderr


def test_a_crash_in_the_probes_is_no_fault(sts, mock):
    engine = mock(
        "say=info depth 1 score cp 5",
        "crash@" + (ROOT / "epd/probes.csv").read_text().split("\n")[2].split(",")[3],
    )
    done = sts("-e", engine, "--depth", 1, "--limit", 30)
    assert "Faults: none" in done.stdout and "crash" not in done.stderr


@pytest.mark.parametrize(
    ("change", "found", "status"),
    [
        ("pair=10", ["bishop-pair"], 0),
        ("pair=36", [], 0),
        ("scale=2", [], 0),
        ("white=9", ["colour-symmetry"], 1),
    ],
)
def test_a_comparison_names_a_changed_weight_and_fails_on_a_new_defect(sts, change, found, status):
    contest = ("compare", "--limit", 30, "--games", 0, "--fail-on-regression")
    report = sts.json(*contest, *toy(), *toy(change), status=status)
    assert findings(report) == found and report["search"]["kind"] == "evaluation"
    assert sts.json(*contest, *toy(change), *toy(change))["search"]["kind"] == "search"


def test_a_defect_that_grows_is_new(sts):
    contest = ("compare", "--limit", 30, "--games", 0, "--fail-on-regression")
    assert sts.json(*contest, *toy("white=2"), *toy("white=20"), status=1)["defects"][0]["new"]


def test_a_defect_that_a_baseline_of_2_0_could_not_store_is_not_new(sts):
    sts(*toy("bad-pv"), "--limit", 9, "--out", "base")
    path = sts.folder / "base"
    stored = re.sub(r',"illegal_in_pv":"\w+"', "", path.read_text())
    for program, status in (("3.0.0", 1), ("2.0.0", 0)):
        path.write_text(re.sub(r'"program":"[^"]+"', f'"program":"{program}"', stored))
        sts("compare", "base", *toy("bad-pv"), "--fail-on-regression", status=status)


def test_a_network_that_searches_nothing_at_depth_one_is_not_probed(sts):
    report = sts.json(*toy("white=20", "nodes=1"), "--limit", 30)
    assert (report["weights"], report["defects"]) == ([], [])
