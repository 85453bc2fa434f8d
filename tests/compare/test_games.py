"""Games decide a comparison of engines."""

import json
import shutil

import pytest

from shell_engine import pawn_suite, shell_engine

DEEPER = ("compare", "--limit", 30, "-h", 4, "--games", 20)
DEEPER += ("-e", "toga2", "--depth", 1, "-e", "toga2", "--depth", 3)
ANSWER = ("verdict", "basis", "games", "elo", "diff_percent", "complete")


def answer(report):
    return [report[key] for key in ANSWER]


@pytest.mark.unsanitized
def test_games_decide_stop_early_and_are_stored_with_the_positions(sts):
    report = sts.json(*DEEPER, "--games", 60, "--out", "run", "--pgn", "games.pgn")
    assert (report["verdict"], report["basis"]) == ("better", "games")
    assert 0 < report["elo"]["low"] < report["elo"]["diff"] and report["games"] < 60
    assert (sts.folder / "games.pgn").read_text().count("[Event") == report["games"]
    assert report["search"]["kind"] == "search" and report["search"]["all"]["depth"] > 1.5
    sts("merge", "run", "-o", "copy")
    assert answer(sts.json("report", "copy")) == answer(report)
    said = sts("compare", "run").stdout.splitlines()
    assert said[0].startswith("Verdict: better") and "holds at this limit" in said[2]


@pytest.mark.unsanitized
def test_a_run_resumes_from_any_line_and_its_positions_can_grow(sts):
    whole = answer(sts.json(*DEEPER, "--out", "whole"))
    text = (sts.folder / "whole").read_text()
    games_start = text.rindex("\n", 0, text.index('"part":')) + 1
    games_header_end = text.index("\n", games_start)
    for end in (games_start - 900, games_start, games_header_end - 3, games_header_end + 5000):
        (sts.folder / "cut").write_text(text[:end])
        assert not sts.json("report", "cut", "--fail-on-regression", status=3)["complete"]
        assert answer(sts.json(*DEEPER[:5], *DEEPER[7:], "--out", "cut", "--resume")) == whole
    grown = sts.json(*DEEPER, "--limit", 40, "--out", "cut", "--resume")
    assert grown["positions"] == 40 and answer(grown)[:4] == whole[:4]
    assert (
        "--games 20" in sts(*DEEPER, "--games", 40, "--out", "whole", "--resume", status=2).stderr
    )


@pytest.mark.unsanitized
def test_games_overrule_points(sts):
    """The suite pays for the shallow search's own moves."""
    sts("-e", "toga2", "--depth", 1, "--limit", 100, "--out", "moves")
    lines = [
        f"{r['fen'].rsplit(' ', 2)[0]} bm {r['answer']['move']};" for r in sts.records("moves")
    ]
    (sts.folder / "shallow.epd").write_text("\n".join(lines))
    contest = (*DEEPER, "-f", "shallow.epd", "--limit", 100, "--fail-on-regression")
    report = sts.json(*contest, "--games", 40)
    assert (report["verdict"], report["points_verdict"]) == ("better", "worse")
    report = sts.json(*contest, "--games", 0, status=1)
    assert answer(report)[:4] == ["worse", "points", 0, None]


def test_the_games_get_four_times_the_positions_time(sts, mock):
    plan = ("compare", "-e", mock(), "-e", mock(), "--dry-run")
    default, without = sts.json(*plan), sts.json(*plan, "--games", 0)
    assert default["duration_s"] == pytest.approx(5 * without["duration_s"])
    assert default["first"]["movetime_ms"] and default["games"] == 600


def test_a_baseline_plays_while_its_engine_is_unchanged(sts, own_suite, mock):
    old = shutil.copy(mock(), sts.folder / "old")
    sts("-f", own_suite, "-e", old, "--depth", 1, "--out", "base")
    live = sts.json("compare", "base", "-e", mock(), "--out", "new")
    assert live["basis"] == "games" and answer(sts.json("compare", "base", "new")) == answer(live)
    with open(old, "ab") as binary:
        binary.write(b"rebuilt")
    done = sts("compare", "base", "-e", mock(), "--json")
    assert json.loads(done.stdout)["basis"] == "points" and "has changed" in done.stderr
    assert "-e OLD" in sts("compare", "base", "-e", mock(), "--games", 9, status=2).stderr


def test_a_baseline_cannot_dictate_a_command(sts, own_suite, mock):
    sts("-f", own_suite, "-e", f"sh -c 'touch ran; exec {mock()}'", "--depth", 1, "--out", "base")
    (sts.folder / "ran").unlink()
    for new in (mock(), f"sh -c {mock()}"):
        assert sts.json("compare", "base", "-e", new)["basis"] == "points"
    assert not (sts.folder / "ran").exists()


def test_a_small_difference_in_points_is_no_verdict_on_engines(sts):
    (sts.folder / "s.epd").write_text(pawn_suite(200))
    shell_engine(sts.folder / "old", "echo bestmove e2e4")
    shell_engine(sts.folder / "new", "[ $searches -lt 10 ] && m=a2a3 || m=e2e4; echo bestmove $m")
    contest = ("compare", "-f", "s.epd", "--movetime", 1, "-j", 1, "--games", 0)
    report = sts.json(*contest, "-e", "./old", "-e", "./new", "--fail-on-regression", status=1)
    assert (report["verdict"], report["points_verdict"]) == ("inconclusive", "worse")


@pytest.mark.unsanitized
def test_a_finding_exports_positions_with_both_moves(sts):
    players = ("--depth", 1, "-h", 4, "-e", "toga2", "-e", "toga2", "--option", "Passed Pawns=0")
    gate = ("--fail-on", "passed-pawns", "--findings", "found.epd")
    sts("compare", "--limit", 600, "--games", 0, *players, *gate, status=1)
    lines = (sts.folder / "found.epd").read_text().splitlines()
    again = sts.json("compare", "-f", "found.epd", "--games", 0, *players)
    assert len(lines) == again["positions"] == 10 and again["regressions"]
    for change in again["regressions"]:
        moves = f"First {change['first']['san']}; Second {change['second']['san']};"
        assert any(change["id"] in line and moves in line for line in lines)


@pytest.mark.unsanitized
def test_stored_games_count_in_either_order(sts):
    sts("-e", "toga2", "--depth", 1, "-h", 4, "--limit", 20, "--out", "old")
    live = sts.json("compare", "old", "-e", "toga2", "--depth", 3, "--games", 20, "--out", "new")
    back = sts.json("compare", "new", "old", "--fail-on-regression", status=1)
    assert (live["verdict"], back["verdict"], back["games"]) == ("better", "worse", live["games"])
    assert (back["elo"]["diff"], back["elo"]["high"]) == (-live["elo"]["diff"], -live["elo"]["low"])


def test_an_engine_that_was_edited_in_place_does_not_play_itself(sts, mock):
    (sts.folder / "s.epd").write_text(pawn_suite(20))
    shell_engine(sts.folder / "engine", ". ./search")
    (sts.folder / "search").write_text("echo bestmove e2e4")
    sts("-f", "s.epd", "-e", "./engine", "--movetime", 1, "--out", "base")
    (sts.folder / "search").write_text("echo bestmove a2a3")
    report = sts.json("compare", "base", "-e", "./engine", "--fail-on-regression", status=1)
    assert (report["verdict"], report["basis"]) == ("worse", "points")


def test_a_fault_in_the_games_is_reported_with_its_player(sts, own_suite, mock):
    players = ("--depth", 1, "-e", mock("crash@moves"), "-e", mock())
    sts("compare", "-f", own_suite, "--limit", 5, "--games", 2, *players, "--out", "run", status=3)
    assert sts.json("report", "run")["game_faults"] == 2
    assert "In game 1 it was the first player's" in sts("report", "run").stdout


def test_a_run_that_lacks_its_games_is_incomplete_live_and_stored(sts, own_suite, mock):
    contest = ("compare", "-f", own_suite, "--depth", 1, "-e", mock(), "-e", mock(), "--out", "run")
    sts(*contest)
    (sts.folder / "run").write_text((sts.folder / "run").read_text()[:5000])
    live = sts.json(*contest, "--resume", "--games", 0)
    assert live["complete"] is sts.json("report", "run")["complete"] is False
