"""Runs with faulty players are killed at random moments, and resumed until they end."""

import json
import random
import time

import pytest

from llm_server import mover
from processes import assert_all_end, count_lines, wait_until

pytest_plugins = ["llm_server"]

KILLS = 50  # for each of four commands
# Rare enough that no engine is given up for failing again and again.
FAULTS = ("crash%23", "hang%41", "illegal%29")
# What depends on the clock.
TIMES = {"elapsed_ms", "time_us", "time_ms", "times_ms", "date"}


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
    assert process.returncode in (-9, 3)
    return process.returncode == -9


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
    sts(*command, "--out", "unbroken", status=3)
    expected = timeless(sts.records("unbroken"))

    dice, kills, runs = random.Random(job), 0, 0
    while kills < KILLS:
        runs += 1
        path = sts.folder / f"run{runs}"
        while kills < KILLS and kill_once(sts, command, path, dice):
            kills += 1
        sts(*command, "--out", path, "--resume", status=3)
        assert timeless(sts.records(path)) == expected
        assert json.loads(path.read_text().splitlines()[0])["tasks"] == len(expected)
    assert_all_end(pids)
