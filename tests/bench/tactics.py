#!/usr/bin/env python3
"""tactics.py [SUITE...]: solved positions at a fixed depth, beside polyglot's epd-test."""

import csv
import os
import re
import sys
from pathlib import Path

from harness import ROOT, SCRATCH, finish, judge, measure, sts

DATA = Path(os.environ.get("STS_RATING_TEST_DATA", ROOT.parent / "shared" / "data"))
SUITES = [Path(name).resolve() for name in sys.argv[1:]] or [DATA / "suites" / "wacnew.epd"]
DEPTHS = {"toga2": 4, "glaurung": 4, "stockfish": 7}


def by_polyglot(suite: Path, engine: str, depth: int) -> list[int | None]:
    """Each position's depth to solution, or None where it failed."""
    limits = ["-min-depth", depth, "-max-depth", depth, "-max-time", 600, "-depth-delta", 99]
    settings = ["-uci", "Hash=4", "-uci", "Threads=1", "-uci", "OwnBook=false"]
    command = ["/usr/games/polyglot", "epd-test", "-noini", "-ec", f"/usr/games/{engine}"]
    said = measure([*command, *settings, "-epd", suite, *limits]).stdout
    lines = re.findall(r" (OK|--) +\d+ score=.*?\[D= *(\d+)", said)
    return [int(since) if mark == "OK" else None for mark, since in lines]


def by_us(suite: Path, engine: str, depth: int) -> list[int | None]:
    sts("-f", suite, "-e", engine, "--depth", depth, "-h", 4, "-j", 1, "--csv", "rows.csv")
    rows = csv.DictReader((SCRATCH / "rows.csv").read_text().splitlines())
    return [int(row["solved_depth"]) if row["best"] == "true" else None for row in rows]


for suite in SUITES:
    if not suite.exists():
        print(f"skipped: {suite} is absent; STS_RATING_TEST_DATA names the folder above suites/")
        continue
    for engine, depth in DEPTHS.items():
        ours, theirs = by_us(suite, engine, depth), by_polyglot(suite, engine, depth)
        pairs = list(zip(ours, theirs, strict=True))
        solved = [sum(since is not None for since in side) for side in (ours, theirs)]
        same = sum(a == b for a, b in pairs if a is not None)
        case = f"{suite.name}, {engine} at depth {depth}"
        print(f"{case}: {solved[0]} and {solved[1]} of {len(pairs)}, {same} since the same depth")
        apart = sum((a is None) != (b is None) for a, b in pairs)
        judge(f"{case}: positions that only one solves", apart, at_most=0)
finish()
