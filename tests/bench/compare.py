#!/usr/bin/env python3
"""compare.py [SUITE]: compare's false alarms, how soon it stops, and the size of a page."""

import json
import sys

from harness import BUILD, SCRATCH, finish, judge, measure, sts

SUITE = sys.argv[1] if len(sys.argv) > 1 else "fresh"
TRIALS = 20_000
SEEDS = range(1, 6)
STOCKFISH = ("-e", "stockfish", "-h", 1, "--nodes")
# Against Stockfish at 1,000 nodes: few differences, many, and very lopsided ones.
OTHERS = {
    "stockfish-1100": (*STOCKFISH, 1100),
    "glaurung-depth-2": ("-e", "glaurung", "-h", 4, "--depth", 2),
    "random": ("-e", "random"),
}


def false_alarms(name: str) -> None:
    simulator = BUILD / "tests" / "equal_players"
    table = measure([simulator, "base.jsonl", f"{name}.jsonl", TRIALS]).stdout
    for way, size, at_end, at_any_look in map(str.split, table.splitlines()):
        case = f"% false alarms, {name} {way}, {size} positions"
        judge(case, float(at_end), at_most=5)
        judge(f"{case}, --early-stop", float(at_any_look), at_most=5)


def early_stop(seed: int) -> None:
    players = (*STOCKFISH, 1000, *STOCKFISH, 10_000)
    run = sts(
        "compare", "-f", SUITE, "--early-stop", "--games", 0, "--seed", seed, "--json", *players
    )
    report = json.loads(run.stdout)
    needed = report["positions"] if report["verdict"] == "better" else float("inf")
    judge(f"positions to decide 1,000 against 10,000 nodes, seed {seed}", needed, at_most=250)


def main() -> None:
    sts("-f", SUITE, *STOCKFISH, 1000, "--out", "base.jsonl", "--html", "base.html")
    judge("MiB of the rating page", (SCRATCH / "base.html").stat().st_size / 2**20, at_most=2)
    for name, player in OTHERS.items():
        sts("-f", SUITE, *player, "--out", f"{name}.jsonl")
        false_alarms(name)
    for seed in SEEDS:
        early_stop(seed)
    finish()


if __name__ == "__main__":
    main()
