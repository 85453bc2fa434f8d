"""A UCI engine with a known evaluation, which its arguments change: pair=CP for the bishop pair,
white=CP for being White, scale=N for its units, nodes=N to report, and bad-pv or false-mate for
those defects."""

import sys

import chess

given = dict((word + "=1").split("=")[:2] for word in sys.argv[1:])
VALUES = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 300, chess.ROOK: 500, chess.QUEEN: 900}


def worth(board, color):
    men = sum(value * len(board.pieces(kind, color)) for kind, value in VALUES.items())
    pair = int(given.get("pair", 40)) * (len(board.pieces(chess.BISHOP, color)) == 2)
    return int(given.get("scale", 1)) * (men + pair + int(given.get("white", 0)) * color)


for line in sys.stdin:
    words = line.split()
    if words[0] in ("uci", "isready"):
        print("id name Toy\nuciok" if words[0] == "uci" else "readyok", flush=True)
    elif words[0] == "position":
        start, _, moves = line.partition(" moves ")
        board = chess.Board() if "startpos" in start else chess.Board(start.split(maxsplit=2)[2])
        for played in moves.split():
            board.push_uci(played)
    elif words[0] == "go":
        move = next(iter(board.legal_moves))
        score = f"cp {worth(board, board.turn) - worth(board, not board.turn)}"
        pv = f"{move} {move}" if "bad-pv" in given else move
        score = "mate 1" if "false-mate" in given else score
        print(
            f"info depth 1 score {score} nodes {given.get('nodes', 0)} pv {pv}\nbestmove {move}",
            flush=True,
        )
    elif words[0] == "quit":
        break
