"""A failure never looks like a score, in a live run or a stored one."""

import csv
import re

import pytest

from llm_rating import write_suite
from llm_server import Fail, Say
from shell_engine import pawn_suite, shell_engine

pytest_plugins = ["llm_server"]

SUITE = ("-f", "s.epd", "--depth", 1, "-j", 1)


@pytest.fixture(autouse=True)
def engines(sts):
    (sts.folder / "s.epd").write_text(pawn_suite(12))
    shell_engine(sts.folder / "right", "echo bestmove e2e4")
    shell_engine(sts.folder / "wrong", "echo bestmove a2a3")
    faulty = "case $position in */7p/*) echo bestmove a1a8 ;; *) echo bestmove e2e4 ;; esac"
    shell_engine(sts.folder / "faulty", faulty)


@pytest.mark.parametrize(("engine", "status"), [("right", 0), ("wrong", 1), ("faulty", 3)])
def test_fail_under_is_the_same_live_and_stored(sts, engine, status):
    sts(*SUITE, "-e", f"./{engine}", "--out", "run", "--fail-under", 1, status=status)
    sts("report", "run", "--fail-under", 1, status=status)
    sts("report", "run")


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [("right", "wrong", 1), ("right", "faulty", 3), ("faulty", "right", 3)],
)
def test_fail_on_regression_is_the_same_live_and_stored(sts, old, new, status):
    gate = "--fail-on-regression"
    sts(
        "compare",
        *SUITE,
        "--games",
        0,
        "-e",
        f"./{old}",
        "-e",
        f"./{new}",
        "--out",
        "both",
        gate,
        status=status,
    )
    sts("compare", "both", gate, status=status)
    sts("report", "both", gate, status=status)
    sts(*SUITE, "-e", f"./{old}", "--out", "base", status=3 * (old == "faulty"))
    sts("compare", "base", "--games", 0, "-e", f"./{new}", "--out", "next", gate, status=status)
    sts("compare", "base", "next", gate, status=status)


def test_a_run_without_answers_fails_its_gate_alike(sts, llm_server):
    down = ("-f", "s.epd", *llm_server(Fail(401)).player())
    for command, gate in (
        (["rate"], "--fail-under=1"),
        (["compare", "-e", "random"], "--fail-on-regression"),
    ):
        sts(*command, *down, "--out", command[0], gate, status=3)
        sts("report", command[0], gate, status=3)


def test_a_crash_in_the_check_for_repeatability_is_a_fault(sts):
    # It dies when it meets the first position again.
    once = "case $position in */7p/*) mkdir seen || exit 1 ;; esac; echo bestmove e2e4"
    shell_engine(sts.folder / "once", once)
    report = sts.json(*SUITE, "-e", "./once", "--out", "run", status=3)
    assert (report["percent"], report["faults"], report["repeatable"]) == (100, 1, False)
    said = sts("report", "run", "--fail-under", 1, status=3).stdout
    assert "Faults: 1 in the check for repeatability\n" in said


def test_scores_gates_and_ranks_are_of_first_tries(sts, llm_server):
    write_suite(sts.folder, 8)
    common = ("-f", "suite.epd", "-j", 1)
    second = llm_server(*[Say("Ke2"), Say("e4")] * 8).player()
    gate = ("--fail-under", 1)
    report = sts.json(*common, *second, "--name", "second", "--out", "second", *gate, status=1)
    assert (report["percent"], report["best"], report["outcomes"]["illegal"]) == (0, 0, 8)
    assert report["after_retries"] == {"points": 80, "percent": 100}
    assert sts.records("second")[0]["answer"]["move"] == "e2e4"
    assert sts.json("report", "second", *gate, "--csv", "rows.csv", status=1) == report
    row = next(csv.DictReader((sts.folder / "rows.csv").read_text().splitlines()))
    assert (row["points"], row["points_after_retries"]) == ("0", "10")
    other = (sts.folder / "suite.epd").read_text().replace("e4=10, d4=5", "e4=100, d4=5")
    (sts.folder / "other.epd").write_text(other)
    rescored = sts.json("report", "second", "-f", "other.epd")
    assert (rescored["points"], rescored["after_retries"]["points"]) == (0, 800)

    sts(*common, *llm_server(Say("d4")).player(), "--name", "first", "--out", "first")
    board = sts("report", "second", "first").stdout
    assert re.search(r"1  first +50.0% .*\n +\d  second +0.0% ", board)
    entries = sts.json("report", "second", "first")["boards"][0]["entries"]
    assert entries[1]["after_retries"]["percent"] == 100
    assert sts.json("compare", "first", "second")["diff_percent"] == -50


def test_one_position_gives_no_elo_anywhere(sts):
    for seed in (1, 2):
        sts(
            "-f", "fresh", "-e", "random", "--filter", r"Undermining", "--seed", seed, "--out", seed
        )
    assert sts.json("compare", 1, 2)["first"]["rating"]["elo"] is not None
    one = ("--filter", r"Undermining\.001")
    assert sts.json("compare", 1, 2, *one)["first"]["rating"]["elo"] is None
    (board,) = sts.json("report", 1, 2, *one)["boards"]
    builds = sts.json("report", 1, 2, "--history", *one)["builds"]
    runs = [sts.json("report", 1, *one), *board["entries"], *builds]
    assert [run["rating"]["elo"] for run in runs] == [None] * 5


def test_another_version_of_a_model_is_bad_input(sts, llm_server):
    write_suite(sts.folder, 2)
    run = ("-f", "suite.epd", "-j", 1, "--out", "run")
    player = llm_server(Say("e4", model="m-01"), Say("e4", model="m-02")).player()
    sts(*run, *player, "--limit", 1)
    assert "m-02" in sts(*run, *player, "--limit", 2, "--resume", status=2).stderr


def test_an_xboard_clock_is_reported_as_the_clock(sts, xboard):
    clock = ("--tc", 5, "--mps", 40)
    said = sts("match", *xboard(), *clock, "-e", "random", "--games", 2, "--max-moves", 2).stdout
    assert "40 moves in 5 min" in said and "ms a move" not in said
