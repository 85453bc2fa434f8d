"""An engine's fault costs one position."""

import signal
import time

import pytest

from processes import assert_all_end, count_lines, wait_until


def moves(sts, name):
    return [record["answer"].get("move") for record in sts.records(name)]


@pytest.mark.threads
@pytest.mark.parametrize(
    ("action", "outcomes"),
    [
        ("crash", {"crash"}),
        ("hang", {"timeout"}),
        ("late", {"timeout"}),
        ("flood", {"crash", "timeout"}),
        ("endless-line", {"crash"}),
        ("illegal", {"illegal"}),
        ("none", {"no_answer"}),
    ],
)
def test_a_fault_costs_that_position(sts, own_suite, mock, action, outcomes):
    board = own_suite.read_text().splitlines()[7].split()[0]
    sts("-f", own_suite, "-e", mock(), "--out", "clean")
    engine = mock(f"{action}@{board}", "pids=pids")
    done = sts("-f", own_suite, "-e", engine, "--timeout", 1, "-j", 2, "--out", "faulty", status=3)
    expected = moves(sts, "clean")
    expected[7] = None
    assert moves(sts, "faulty") == expected
    assert sts.records("faulty")[7]["answer"]["outcome"] in outcomes
    assert "Faults: 1 (" in done.stdout
    assert "Own.008" in done.stdout
    assert_all_end(sts.folder / "pids")


@pytest.mark.parametrize(
    "habit",
    ["dribble", "stderr", "twice", "start=300", "say=info string bestmove a1a1 time 3||junk"],
)
def test_odd_habits_cost_nothing(sts, own_suite, mock, habit):
    sts("-f", own_suite, "-e", mock(), "--out", "clean")
    sts("-f", own_suite, "-e", mock(habit), "--out", "odd")
    assert moves(sts, "odd") == moves(sts, "clean")


def test_an_engine_that_keeps_failing_ends_the_run(sts, own_suite, mock):
    done = sts("-f", own_suite, "-e", mock("crash"), "-j", 1, "--out", "run", status=3)
    assert "5 times in a row" in done.stderr
    assert "about to crash" in done.stderr
    assert len(sts.records("run")) == 4
    assert not (sts.folder / "STS_Rating.txt").exists()


@pytest.mark.parametrize("habit", ["no-uciok", "start=5000"])
def test_an_engine_that_never_gets_ready_is_refused(sts, own_suite, mock, habit):
    engine = mock(habit, "pids=pids")
    done = sts("-f", own_suite, "-e", engine, "--start-timeout", 0.5, status=2)
    assert "--start-timeout" in done.stderr
    assert "id name Mock" in done.stderr
    assert_all_end(sts.folder / "pids")


def test_no_process_outlives_a_finished_run(sts, own_suite, mock):
    sts("-f", own_suite, "-e", mock("ignore-quit", "with-child", "pids=pids"), "-j", 1)
    assert_all_end(sts.folder / "pids")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_a_signal(sts, own_suite, mock, how):
    engine = mock("hang@ w K", "with-child", "pids=pids")
    with sts.start("-f", own_suite, "-e", engine, "-j", 2, "--timeout", 100) as process:
        # The trial's engine and two workers', each with its child.
        wait_until(lambda: count_lines(sts.folder / "pids") == 6)
        process.send_signal(how)
    assert process.returncode == (-how if how == signal.SIGKILL else 130)
    assert_all_end(sts.folder / "pids")


def test_a_stopped_program_blames_no_engine(sts, own_suite, mock):
    engine = mock("delay=300", "say=" + "|".join(["info string " + "x" * 500] * 100))
    run = ("-f", own_suite, "--limit", 1, "-e", engine, "--timeout", 1, "--log-file", "log")
    with sts.start(*run) as process:
        log = sts.folder / "log"
        wait_until(lambda: log.exists() and "go movetime 1000" in log.read_text())
        time.sleep(0.05)
        process.send_signal(signal.SIGSTOP)
        time.sleep(1.1)
        process.send_signal(signal.SIGCONT)
        assert "Faults: none" in process.communicate()[0]


def test_the_clock_margin_is_waited_for(sts, mock):
    rules = ("--games", 1, "--max-moves", 1, "--clock", 0.1, "--clock-margin", 5000)
    assert sts.json("match", *rules, "-e", mock("late"), "-e", "random")["players"][0]["draws"] == 1


def test_a_log_on_a_full_disk_is_warned_of_once(sts, mock):
    run = sts("move", "-e", mock(), "--log-file", "/dev/full")
    assert run.stdout and run.stderr.count("--log-file is incomplete: No space left") == 1
