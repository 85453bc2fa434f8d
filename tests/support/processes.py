"""Waiting for files and processes, for tests that interrupt a run."""

import time
from pathlib import Path


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.002)


def count_lines(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def assert_all_end(pid_file):
    pids = pid_file.read_text().split()
    assert pids
    wait_until(lambda: not any(map(is_running, pids)), seconds=10)
