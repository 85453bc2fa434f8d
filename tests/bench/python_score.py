#!/usr/bin/env python3
"""`sts_rating.score` in one thread, on the built-in suite's positions.

A short reply has about 100 characters, and a long one about 1,000.
"""

import importlib
import os
import sys
import time

from harness import PROGRAM, ROOT, SCRATCH, finish, judge

REPLIES = 6000
THOUGHT = "The knight on f3 guards e5, and after Bxf7+ Kxf7 the attack comes to nothing. "


def main() -> None:
    folder = SCRATCH / "sts_rating"
    folder.mkdir()
    for path in [*(ROOT / "src/python/sts_rating").glob("*.py"), PROGRAM]:
        (folder / path.name).symlink_to(path)
    sys.path.insert(0, str(SCRATCH))
    package = importlib.import_module("sts_rating")
    positions = package.positions(limit=REPLIES // 3) * 3
    for name, thought, target in (("short", THOUGHT, 5000), ("long", THOUGHT * 13, 2000)):
        before, started = sum(os.times()[:4]), time.perf_counter()
        for position in positions:
            reply = f"{thought}\nFinal answer: {position['best_move']}"
            assert package.score(position, reply)["best"]
        seconds = time.perf_counter() - started
        package._scoring._close_scorers()  # so that their CPU time is counted
        cpu_seconds = sum(os.times()[:4]) - before
        judge(f"{name} replies a second", len(positions) / seconds, at_least=target)
        judge(f"{name} replies a CPU second", len(positions) / cpu_seconds, at_least=target)
    finish()


main()
