"""What is compiled into the program: the built-in suites and the calibrations."""

import csv
import json
from collections import Counter
from statistics import correlation, mean, stdev

import chess
import pytest

from conftest import ROOT

FRESH = ROOT / "epd/fresh-v1.epd"
FRESH_V2 = ROOT / "epd/fresh-v2.epd"
LADDER = ROOT / "epd/calibration"
SUITES = ["fresh", "fresh-v2", "sts-v3", "sts-v4", "sts-v5", "sts-v6"]


def positions(path):
    return {" ".join(line.split()[:2]) for line in path.read_text().splitlines()}


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_fresh_needs_no_download(sts):
    report = sts.json("-f", "fresh", "-e", "random", env={"STS_RATING_MIRROR": "nowhere"})
    assert report["suite"]["published_as"] == "fresh"
    assert [(theme["positions"], theme["max_points"]) for theme in report["themes"]] == [
        (100, 10_000)
    ] * 15


def test_check_finds_nothing_in_fresh(sts):
    report = sts.json("check", "fresh")
    assert (report["positions"], report["errors"], report["warnings"]) == (1500, [], [])
    assert sts.json("check", "fresh", "--themes")["misfits"] == []


@pytest.mark.parametrize(
    ("name", "path"),
    [("fresh", FRESH), pytest.param("fresh-v2", FRESH_V2, marks=pytest.mark.unsanitized)],
)
def test_the_evaluations_build_a_built_in_suite_again(sts, name, path):
    sts("build", path.with_suffix(".csv"), "-f", name, "-o", "again.epd")
    assert (sts.folder / "again.epd").read_bytes() == path.read_bytes()


def test_each_best_move_of_fresh_is_legal_and_leads():
    scores = {}
    for row in rows(FRESH.with_suffix(".csv")):
        scores.setdefault(row["epd"], {})[row["move"]] = int(row["eval"])
    assert Counter(map(len, scores.values())) == {10: 1500}
    for line in FRESH.read_text().splitlines():
        board, operations = chess.Board.from_epd(line)
        table = scores[" ".join(line.split()[:4])]
        (best,) = operations["bm"]
        assert board.is_valid() and not board.is_check()
        assert table.pop(best.uci()) >= max(table.values()) + 10


@pytest.mark.parametrize("path", [FRESH, FRESH_V2], ids=lambda path: path.stem)
def test_a_built_in_suite_shares_no_position_with_sts(data, path):
    assert not positions(path) & positions(data / "sts/STS1-STS15_LAN_v5.epd")


def test_fresh_v2_repeats_no_position_and_shares_none_with_fresh():
    assert len(positions(FRESH_V2)) == len(FRESH_V2.read_text().splitlines())
    assert not positions(FRESH_V2) & positions(FRESH)


@pytest.mark.parametrize("suite", [*SUITES, "all-moves"])
def test_a_player_of_the_ladder_is_rated_near_its_games(sts, suite, request):
    if suite.startswith("sts"):
        request.getfixturevalue("data")
    known = next(row for row in rows(LADDER / f"{suite}.csv") if row["name"] == "random")
    rating = sts.json("-f", suite, "-e", "random")["rating"]
    assert rating["low"] < float(known["elo"]) < rating["high"] < rating["low"] + 1000


@pytest.mark.parametrize("suite", SUITES)
def test_a_calibration_holds_the_whole_ladder(suite):
    players = json.loads((LADDER / f"{suite}.json").read_text())["players"]
    assert len(players) == len(rows(LADDER / "players.csv"))


def test_a_changed_copy_of_fresh_gets_no_elo(sts):
    text = FRESH.read_text()
    (sts.folder / "copy.epd").write_text(text.replace("\n", "\r\n"))
    (sts.folder / "changed.epd").write_text(text.partition("\n")[2])
    sample = ("-e", "random", "--limit", 30)
    assert sts.json("-f", "copy.epd", *sample)["rating"]["elo"] is not None
    assert sts.json("-f", "changed.epd", *sample)["rating"]["elo"] is None


def test_a_suite_that_is_too_easy_says_so(sts):
    strong = ("-f", "fresh", "--limit", 150, "-h", 1, "--nodes", 8000, "-e", "stockfish")
    assert "too easy" in sts(*strong, "--out", "strong.jsonl").stdout
    assert (
        "too easy"
        not in sts("-f", "fresh", "--limit", 150, "-e", "random", "--out", "weak.jsonl").stdout
    )
    assert "too easy" in sts("compare", "strong.jsonl", "strong.jsonl").stderr
    assert "too easy" not in sts("compare", "weak.jsonl", "strong.jsonl").stderr


@pytest.mark.parametrize("built_in", ["fresh", "fresh-v2"])
def test_a_built_in_suite_ranks_the_ladder_as_v5_does_and_spreads_it_as_widely(built_in):
    ranks, spreads = [], []
    for suite in (built_in, "sts-v5"):
        players = sorted(rows(LADDER / f"{suite}.csv"), key=lambda row: row["name"])
        scores = [float(row["score_percent"]) for row in players]
        ranks.append([sorted(scores).index(score) for score in scores])
        spreads.append(stdev(scores) / mean(float(row["score_error_percent"]) for row in players))
    assert correlation(*ranks) >= 0.95
    assert spreads[0] >= spreads[1]


@pytest.mark.unsanitized
def test_all_moves_has_equal_thirds_of_sound_and_new_positions(sts):
    report = sts.json("check", "all-moves")
    assert (report["errors"], report["warnings"]) == ([], [])
    assert [(theme["id"], theme["positions"]) for theme in report["themes"]] == [
        (phase, 1334) for phase in ("opening", "middlegame", "endgame")
    ]
    path = ROOT / "epd/all-moves.epd"
    assert not positions(path) & (positions(FRESH) | positions(FRESH_V2))
    for line in path.read_text().splitlines()[::40]:
        board, operations = chess.Board.from_epd(line)
        assert set(operations["c9"].split()) == {move.uci() for move in board.legal_moves}
        played = chess.Board()
        for san in operations["History"].split():
            played.push_san(san)
        assert played.fen() == board.fen()
