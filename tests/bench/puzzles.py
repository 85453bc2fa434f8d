#!/usr/bin/env python3
"""A Lichess file of a million rows with --limit 1000: time and memory. Usage: puzzles.py [ROWS]"""

import json
import random
import sys

import chess

from harness import SCRATCH, finish, judge, sts

HEADER = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags"
MOTIFS = ["fork", "pin", "skewer", "deflection", "sacrifice", "discoveredAttack", "hangingPiece"]


def row_without_id(rng: random.Random) -> str:
    """Random play, with the row length and number of moves of Lichess's own file."""
    board, plies = chess.Board(), rng.choice([2, 4, 4, 6, 6, 8])
    while len(board.move_stack) < 40 + plies:
        moves = list(board.legal_moves)
        if moves:
            board.push(rng.choice(moves))
        else:
            board.reset()
    line = " ".join(reversed([board.pop().uci() for _ in range(plies)]))
    tags = " ".join(["advantage", "middlegame", "short", *rng.sample(MOTIFS, 2)])
    rest = "https://example.org/abcdefgh/black#41,Some_Opening Some_Opening_Main_Line"
    return f"{board.fen()},{line},{rng.randrange(400, 3000)},76,94,1876,{tags},{rest}"


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    rng = random.Random(1)
    rows = [row_without_id(rng) for _ in range(500)]
    with (SCRATCH / "puzzles.csv").open("w") as file:
        file.write(f"{HEADER}\n")
        file.writelines(f"{index:05x},{rng.choice(rows)}\n" for index in range(count))
    run = sts("-f", "puzzles.csv", "-e", "random", "--limit", 1000, "--json")
    assert json.loads(run.stdout)["positions"] == 1000
    judge(f"seconds to rate 1,000 of {count:,} puzzles", run.seconds, at_most=5)
    judge(f"MiB to rate 1,000 of {count:,} puzzles", run.peak_mib, at_most=100)
    finish()


main()
