#!/usr/bin/env python3
"""The time from the program's start to the first search of a built-in suite's position.

The engine is 100 MB large but starts and answers at once, so that the time is the program's own.
"""

import random
import subprocess
import time

from harness import BUILD, PROGRAM, SCRATCH, finish, judge_mean

ENGINE = SCRATCH / "engine"
ROUNDS = 15


def milliseconds_to_search(suite: str, limit: str) -> float:
    command = [PROGRAM, "-f", suite, "-e", ENGINE, limit, "--log-file", "/dev/stderr"]
    started = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), cwd=SCRATCH, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as process:
        assert process.stderr
        asked = (line for line in process.stderr if b">> position" in line)
        trial = next(asked)
        next(line for line in asked if line.split(b">>")[1] not in trial)
        seconds = time.perf_counter() - started
        process.terminate()
        process.stderr.read()
    return 1000 * seconds


def main() -> None:
    mock = (BUILD / "tests" / "mock_engine").read_bytes()
    ENGINE.write_bytes(mock + random.randbytes(100_000_000 - len(mock)))
    ENGINE.chmod(0o755)
    cases = [(suite, "--nodes=1000") for suite in ("fresh", "fresh-ccrl", "fresh-v2", "all-moves")]
    for suite, limit in (*cases, ("fresh", "--movetime=100")):
        times = [milliseconds_to_search(suite, limit) for _ in range(ROUNDS)]
        judge_mean(f"ms to the first search of {suite}, {limit}", times, at_most=50)
    finish()


main()
