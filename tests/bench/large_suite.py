#!/usr/bin/env python3
"""The time to load fresh-v2, and to report on a run of all of it."""

import json

from harness import finish, judge, median_run, sts


def main() -> None:
    one_position = ("positions", "-f", "fresh-v2", "--limit", 1)
    judge("seconds to load fresh-v2", median_run(*one_position).seconds, at_most=0.2)
    # A weak player misses most best moves, and each miss is measured for every concept.
    sts("-f", "fresh-v2", "-e", "toga2", "-h", 4, "--depth", 1, "--out", "run.jsonl")
    assert json.loads(sts("report", "run.jsonl", "--json").stdout)["concepts_judged"]
    judge("seconds to report on all of it", median_run("report", "run.jsonl").seconds, at_most=1)
    finish()


main()
