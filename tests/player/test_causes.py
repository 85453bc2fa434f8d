"""An engine's fault is named by its true cause, and what is no fault is not called one."""

import shlex
import time

import pytest


def answers(sts, own_suite, *player, status=3):
    """The answers to two positions."""
    sts("-f", own_suite, "--limit", 2, "-j", 1, "--out", "run", *player, status=status)
    return [record["answer"] for record in sts.records("run")]


@pytest.mark.parametrize(
    ("script", "outcome", "detail"),
    [
        ("close-output", "crash", "closed its output"),
        ("with-child exit=7", "crash", "exit status 7"),
        ("with-child exit=0", "crash", "exit status 0"),
        ("with-child crash", "crash", "Killed"),
        ("refuse", "no_answer", "refused the position: info string Invalid FEN"),
        ("close-input", "crash", "closed its input, before the search"),
        ("leave", "crash", "exit status 0, before the search"),
    ],
)
def test_an_end_is_named_at_once(sts, own_suite, mock, script, outcome, detail):
    started = time.monotonic()
    last = answers(sts, own_suite, "-e", mock(*script.split()), "--depth", 1, "--timeout", 100)[1]
    assert (last["outcome"], last["detail"]) == (outcome, detail)
    assert time.monotonic() - started < 50


def test_a_launcher_may_exit(sts, own_suite, mock):
    launcher = shlex.join(["sh", "-c", f"exec 3<&0; {mock('start=200', 'delay=250')} <&3 &"])
    assert answers(sts, own_suite, "-e", launcher, "--depth", 1, status=0)[1]["outcome"] == "move"


def test_silence_before_the_search_is_no_loss_on_time(sts, mock):
    rules = ("--clock", 0.2, "--max-moves", 1, "-j", 1, "--timeout", 0.5)
    summary = sts.json("match", *rules, "-e", mock("doze"), "-e", "random", status=3)
    assert (summary["endings"]["timeout"], summary["endings"]["time"]) == (1, 0)
    assert "did not get ready to search" in summary["faults"][0]["message"]


def test_a_death_at_the_start_is_named(sts):
    engine = shlex.join(["sh", "-c", "kill -s ILL $$"])
    assert "engine: Illegal instruction" in sts("move", "-e", engine, status=2).stderr


def test_the_wrong_protocol_is_no_crash(sts):
    done = sts("move", "-e", "phalanx", "--proto", "uci", status=2)
    assert "does not know the protocol (see --proto)" in done.stderr


def test_an_engine_of_another_game_is_refused(sts):
    assert "plays xiangqi, not chess" in sts("move", "-e", "hoixiangqi", status=2).stderr


@pytest.mark.parametrize("habit", ["hang", "crash", "rush"])
def test_an_engine_that_knows_only_the_clock_is_rated(sts, own_suite, mock, habit):
    player = ("-e", mock(f"clock-only={habit}"), "--movetime", 40, "--log-file", "log")
    assert all(answer["time_us"] >= 40000 for answer in answers(sts, own_suite, *player, status=0))
    assert "go wtime 1200 btime 1200 movestogo 30" in (sts.folder / "log").read_text()
    notes = " ".join(sts.json("report", "run")["notes"])
    assert "In 2 of 2 positions it got that time as a share of a clock" in notes


def test_an_xboard_engine_without_st_is_rated(sts, own_suite, xboard):
    assert all(answer["by_clock"] for answer in answers(sts, own_suite, *xboard("no-st"), status=0))


def test_a_slow_first_search_is_no_reason_for_a_clock(sts, own_suite, mock):
    script = f"test -e started || {{ touch started; exec {mock('hang')}; }}; exec {mock()}"
    given = answers(sts, own_suite, "-e", shlex.join(["sh", "-c", script]), status=0)
    assert not any("by_clock" in answer for answer in given)


def test_a_bound_wins_no_game(sts, mock):
    def claiming(bound):
        return ("-e", mock(f"say=info depth 1 score cp 0|info depth 2 score mate {bound}"))

    players = (*claiming("10 lowerbound"), *claiming("-10 upperbound"))
    summary = sts.json(
        "match", "--games", 2, "--max-moves", 3, "--adjudicate-win", "500,1", *players
    )
    assert summary["endings"]["move_cap"] == 2


@pytest.mark.parametrize("last", ["6 900 0 9 e4!", "6 -900 0 9 e4 ?", "0 0 0 0 (e4 64%, d4 24%)"])
def test_an_xboard_bound_or_book_line_is_no_score(sts, xboard, last):
    engine = xboard(f"on-go=5 31 0 8 d4|{last}")
    assert sts.json("move", *engine, "--movetime", 50)["cp"] == 31


def test_an_engine_that_forbids_reuse_is_started_for_each_game(sts, own_suite, xboard):
    engine = (*xboard("features=reuse=0", "one-game"), "--log-file", "log")
    assert sts.json("match", "--max-moves", 3, "-j", 1, *engine, "-e", "random")["games"] == 2
    log = (sts.folder / "log").read_text()
    assert log.count(">> protover") == log.count(">> new") < log.count(">> go")
    assert answers(sts, own_suite, *engine, status=0)[1]["outcome"] == "move"


@pytest.mark.parametrize(
    "script",
    [
        ["on-setboard=tellusererror Illegal position"],
        ["on-setboard=tellusererror Illegal position", "exit-on=setboard"],
        ["on-setboard=tellusererror Illegal position", "features=ping=0"],
        ["on-setboard=tellusererror unknown piece type 'x' (bad FEN x)"],
        ["on-setboard=Error (command requires 6 arguments): setboard"],
        ["on-usermove=Illegal move (in check): e2e4"],
        ["on-usermove=Illegal move:e2e4"],
        ["on-usermove=Error (Illegal move or unknown command): usermove e2e4"],
    ],
)
def test_a_refused_position_is_a_fault(sts, xboard, script):
    position = ("--fen", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", "--moves", "e4")
    done = sts("move", *xboard(*script), "--movetime", 50, *position, status=3)
    assert f"refused the position: {script[0].partition('=')[2]}" in done.stderr


def test_other_complaints_are_no_fault(sts, xboard):
    lines = "Illegal move: sd 3|tellusererror No book|# illegal position|Error (unknown): otim"
    assert sts.json("move", *xboard(f"on-new={lines}"), "--movetime", 50)["outcome"] == "move"


@pytest.mark.parametrize("words", ["White resigns", "computer resigns"])
def test_an_old_resignation_is_no_hang(sts, xboard, words):
    engine = (*xboard(f"on-go={words}"), "--movetime", 50)
    assert sts.json("match", "--games", 1, *engine, "-e", "random")["endings"]["resignation"] == 1


def test_only_known_features_are_accepted(sts, xboard):
    sts("move", *xboard("features=sjef=1 reuse=1"), "--movetime", 50, "--log-file", "log")
    log = (sts.folder / "log").read_text()
    assert "rejected sjef" in log
    assert "accepted reuse" in log
