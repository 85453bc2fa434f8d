"""Small suites of values whose losses are known, and a model's replies to them."""

import json
from typing import NamedTuple

import chess


class Case(NamedTuple):
    id: str
    kind: str
    fen: str
    values: dict  # by SAN; any other move has 400
    played: str
    loss: float
    refutation: str = "-"


def after(moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board.epd()


START = after("")
KINDS = [
    Case("k.1", "illegal", START, {"e4": 550}, "Ke2", 55),
    Case("k.2", "mate_allowed", after("f3 e5"), {"e4": 500, "g4": 0}, "g4", 50, "d8h4"),
    Case("k.3", "mate_missed", after("f3 e5 g4"), {"Qh4#": 1000, "d5": 600}, "d5", 40),
    Case("k.4", "hanging_piece", after("e4 Nf6"), {"e5": 550, "Qh5": 100}, "Qh5", 45, "f6h5"),
    Case("k.5", "capture_missed", after("e4 Nf6 Qh5"), {"Nxh5": 950, "g6": 250}, "g6", 70),
    Case("k.6", "other", after("d4"), {"d5": 500, "f6": 350}, "f6", 15),
    Case("k.7", "", after("c4"), {"e5": 500, "f6": 351}, "f6", 14.9),
    Case("k.8", "", after("a3 a6"), {"e4": 520}, "e4", 0),
]


def epd_line(name, fen, values, played=None, refutation="-"):
    board = chess.Board(fen)
    table = dict.fromkeys(map(board.san, board.legal_moves), 400) | values
    points = ", ".join(f"{move}={value}" for move, value in table.items())
    replies = " ".join(refutation if move == played else "-" for move in table)
    return f'{fen} id "{name}"; c0 "{points}"; Replies "{replies}";\n'


def write_kinds(sts):
    lines = [
        epd_line(case.id, case.fen, case.values, case.played, case.refutation) for case in KINDS
    ]
    (sts.folder / "kinds.epd").write_text("".join(lines))
    return "kinds.epd"


def write_starts(sts, count):
    """The start position, many times: e4 loses nothing, d4 5%, g4 30% and an illegal move 55%."""
    line = epd_line("k.N", START, {"e4": 550, "d4": 500, "g4": 250})
    lines = [line.replace("k.N", f"k.{i + 1}") for i in range(count)]
    (sts.folder / "starts.epd").write_text("".join(lines))
    return "starts.epd"


def answer(name, move):
    return json.dumps({"id": name, "reply": f"Final answer: {move}"}) + "\n"


def rate_replies(sts, suite, moves, *options, epochs=1):
    suffixes = ["", *(f"#{epoch + 1}" for epoch in range(1, epochs))]
    lines = [answer(f"k.{i + 1}{end}", move) for i, move in enumerate(moves) for end in suffixes]
    (sts.folder / "replies.jsonl").write_text("".join(lines))
    return sts.json("-f", suite, "-e", "replies:replies.jsonl", *options)
