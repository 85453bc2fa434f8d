"""Runs are killed at random moments, and resumed until they end."""

import json
import random
import shlex
import time

import pytest

from llm_server import mover
from pgn_games import RANDOM_PAIR
from processes import assert_all_end, count_lines, wait_until

pytest_plugins = ["llm_server"]

KILLS = 50  # for each command
# Rare enough that no engine is given up for failing again and again.
FAULTS = ("crash%23", "hang%41", "illegal%29")
# What depends on the clock, or on the file's name.
TIMES = {"elapsed_ms", "time_us", "time_ms", "times_ms", "date", "time", "seconds"}
TIMES |= {"time_percent", "speed_percent", "run_file", "run_files"}


def timeless(value):
    if isinstance(value, dict):
        return {key: timeless(member) for key, member in value.items() if key not in TIMES}
    return list(map(timeless, value)) if isinstance(value, list) else value


def whole_lines(path):
    stored = path.read_bytes() if path.exists() else b""
    return stored[: stored.rfind(b"\n") + 1]


def kill_once(sts, command, path, dice):
    """Strikes while the run starts, or soon after a record. False if the run ended first."""
    before = whole_lines(path)
    with sts.start(*command, "--out", path, "--resume") as process:
        if dice.random() < 0.7:
            lines = max(1, before.count(b"\n"))
            wait_until(lambda: count_lines(path) > lines or process.poll() is not None)
        time.sleep(dice.uniform(0, 0.01))
        process.kill()
    assert whole_lines(path).startswith(before)
    assert process.returncode in (-9, 0, 3)
    return process.returncode == -9


def kill_and_resume(sts, command, status):
    """As many finished runs as it takes to kill KILLS times, beside one called unbroken."""
    sts(*command, "--out", "unbroken", status=status)
    dice, kills, paths = random.Random(command[0]), 0, []
    while kills < KILLS:
        paths.append(path := sts.folder / f"run{len(paths)}")
        while kills < KILLS and kill_once(sts, command, path, dice):
            kills += 1
        sts(*command, "--out", path, "--resume", status=status)
    return paths


@pytest.mark.unsanitized
@pytest.mark.parametrize("job", ["rate", "compare", "analyze", "match"])
def test_no_record_is_lost_or_doubled_and_no_process_is_left(sts, own_suite, mock, llm_server, job):
    pids = sts.folder / "pids"
    engine = ("-e", mock(*FAULTS, "delay=3", "scores", f"pids={pids}"), "--timeout", 0.5)
    model = llm_server(mover(seed=1, failure_rate=0.1, illegal_rate=0.2)).player()
    command = {
        "rate": ("rate", "-f", own_suite, *engine),
        "compare": ("compare", "-f", own_suite, *engine, *model),
        "analyze": ("analyze", "-f", own_suite, "--multipv", 1, *engine, "--movetime", 5),
        "match": ("match", "--games", 30, "--random-plies", 4, "--max-moves", 2, *engine, *model),
    }[job] + ("-j", 2)
    paths = kill_and_resume(sts, command, status=3)
    expected = timeless(sts.records("unbroken"))
    for path in paths:
        assert timeless(sts.records(path)) == expected
        assert json.loads(path.read_text().splitlines()[0])["tasks"] == len(expected)
    assert_all_end(pids)


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "command",
    [
        "compare --limit 30 --games 20 --depth 1 -h 4 -e toga2 -e toga2 --option 'King Safety=0'",
        "review games.pgn -e toga2 --depth 2",
        "match --ladder --games 12 -e random",
    ],
    ids=["compare", "review", "ladder"],
)
def test_a_killed_run_resumes_to_the_same_result(sts, command):
    sts("match", *RANDOM_PAIR, "--games", 30, "--max-moves", 8, "--pgn", "games.pgn")
    paths = kill_and_resume(sts, (*shlex.split(command), "-j", 2), status=0)
    expected = timeless(sts.json("report", "unbroken"))
    assert [timeless(sts.json("report", path)) for path in paths] == [expected] * len(paths)
