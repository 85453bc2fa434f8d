#!/usr/bin/env python3
"""report --history on ten builds: equal ones, and with one planted weakness."""

import json
import random
from typing import Any

from harness import SCRATCH, finish, judge, sts

BUILDS, SERIES = 10, 100
# The weakness, the first build that has it, and its concept.
PLANTED = {
    "toga2": ("King Safety=0", 6, "king-safety"),
    "glaurung": ("Mobility (Middle Game)=0", 8, "mobility"),
}


def rate(engine: str, number: int, *options: str) -> str:
    """Random moves from another seed give builds that are equal in strength, yet not alike."""
    path = f"{engine}-{number}{'-weak' if options else ''}.jsonl"
    noise = ("--random-moves", 2, "--seed", number, "--label", f"v1.{number - 1}")
    sts("-f", "fresh", "-e", engine, "--depth", 2, "-h", 4, *noise, *options, "--out", path)
    return path


def findings(runs: list[str]) -> list[Any]:
    report = json.loads(sts("report", *runs, "--history", "--json").stdout)
    return [step for step in [*report["steps"], report["drift"]] if step]


def plant(engine: str, weakness: str, first: int, concept: str) -> None:
    equal = [rate(engine, number) for number in range(1, BUILDS + 1)]
    judge(f"{engine}: steps among equal builds", len(findings(equal)), at_most=0)
    weak = [rate(engine, number, "--option", weakness) for number in range(first, BUILDS + 1)]
    steps = findings(equal[: first - 1] + weak)
    print(*(step["finding"] for step in steps), sep="\n")
    right = [step for step in steps if (step["from"], step["to"]) == (first - 1, first)]
    named = [(found["id"], found["verdict"]) for step in right for found in step["concepts"]]
    judge(f"{engine}: the weakness is named", named.count((concept, "less")), at_least=1)
    judge(f"{engine}: steps at other builds", len(steps) - len(right), at_most=0)


def records(run: str) -> list[str]:
    header, *lines = (SCRATCH / run).read_text().splitlines(keepends=True)
    return [header, *sorted(lines, key=lambda line: int(json.loads(line)["task"]))]


def false_alarms(one: str, other: str) -> None:
    """Each build takes each answer from one of two runs, by the toss of a coin."""
    (header, *first), (_, *second) = records(one), records(other)
    chooser, alarms = random.Random(1), 0
    mixtures = [f"mixture-{number}.jsonl" for number in range(BUILDS)]
    for _ in range(SERIES):
        for path in mixtures:
            lines = map(chooser.choice, zip(first, second, strict=True))
            (SCRATCH / path).write_text(header + "".join(lines))
        alarms += bool(findings(mixtures))
    judge(f"% of {SERIES} equal series with a step or drift", 100 * alarms / SERIES, at_most=5)


for name, planted in PLANTED.items():
    plant(name, *planted)
false_alarms("toga2-1.jsonl", "glaurung-1.jsonl")
finish()
