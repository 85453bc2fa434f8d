#!/usr/bin/env python3
"""`build` of 1,500 positions with ten lines each, from a run file and from CSV files."""

import json
import random

import chess

from harness import SCRATCH, finish, judge, median_run, sts

POSITIONS = 1500


def positions() -> list[str]:
    rng, board = random.Random(1), chess.Board()
    found: set[str] = set()
    while len(found) < POSITIONS:
        moves = list(board.legal_moves)
        if not moves or board.ply() > 60:
            board.reset()
            continue
        if len(moves) >= 10:
            found.add(board.epd())
        board.push(rng.choice(moves))
    return sorted(found)


def main() -> None:
    (SCRATCH / "in.epd").write_text("\n".join(positions()))
    search = ("-e", "stockfish", "-h", 1, "--depth", 6)
    sts("analyze", "-f", "in.epd", *search, "--out", "run.jsonl", "--csv-dir", "csv")
    for source, label in (("run.jsonl", "a run file"), ("csv", "CSV files")):
        run = median_run("build", source, "-f", "in.epd", "-o", "out.epd", "--json")
        assert json.loads(run.stdout)["positions"] == POSITIONS
        judge(f"seconds to build 1,500 positions from {label}", run.seconds, at_most=0.2)
    finish()


main()
