#!/usr/bin/env python3
"""The CPU time that `score` takes for a reply of 32 KB, of each kind that models write."""

import json
import random

import chess

from harness import PROGRAM, SCRATCH, finish, judge, measure, sts

SIZE, REPLIES = 32 * 1024, 500
KINDS = {
    "prose": "{prose}\nFinal answer: {best}",
    "moves": "{moves}\nFinal answer: {best}",
    "closed": "<think>{moves}</think>Final answer: {best}",
    "unclosed": "<think>{moves}",
    "unlabelled": "{moves}",
}
PROSE = [
    "The first thing to settle is whether the king is safe, since both sides have open lines.",
    "Material is level, but the bishop has little scope behind its own pawns.",
    "Wait, I should look at checks and captures before any quiet move.",
    "If the queens come off, the ending is probably better for the side with the knight.\n\n",
    "However, that gives the opponent time to bring a rook to the open file.",
    "So the best move has to keep the tension — and it’s not clear that this one does.",
]
LINES = [
    "If {0}, then {1} {2}, and the pawn on {square} is loose.",
    "What about 1. {0} {1} 2. {2} {3}?\n",
    "After {0} {1}, the knight on {square} is attacked, so {2} is forced.",
    "- **{0}**: {1} {2} {3} looks equal.\n",
    "Wait, {0} fails to {1}.",
    "Maybe the rook goes to {square}, as in {0} {1} {2}.\n\n",
]


def sentence_with_moves(board: chess.Board, chance: random.Random) -> str:
    board = board.copy()
    moves: list[str] = []
    while len(moves) < 4 and (legal := list(board.legal_moves)):
        moves.append(board.san_and_push(chance.choice(legal)))
    return chance.choice(LINES).format(*moves * 4, square=chance.choice(chess.SQUARE_NAMES))


def reasoning(board: chess.Board | None, chance: random.Random) -> str:
    text = ""
    while len(text) < SIZE:
        text += (sentence_with_moves(board, chance) if board else chance.choice(PROSE)) + " "
    return text


def main() -> None:
    chance = random.Random(1)
    positions = json.loads(sts("positions", "--limit", 5, "--json").stdout)["positions"]
    for kind, form in KINDS.items():
        lines = []
        for position in positions:
            moves = reasoning(chess.Board(position["fen"]), chance)
            reply = form.format(
                prose=reasoning(None, chance), moves=moves, best=position["best_move"]
            )
            lines.append(json.dumps(position | {"reply": reply}) + "\n")
        (SCRATCH / kind).write_text("".join(lines) * (REPLIES // len(lines)))
        run = measure(["sh", "-c", f'exec "$0" score <{kind}', PROGRAM])
        assert [json.loads(line)["best"] for line in run.stdout.splitlines()] == [
            "{best}" in form
        ] * REPLIES
        judge(f"ms of CPU for 32 KB, {kind}", 1000 * run.cpu_seconds / REPLIES, at_most=1)
    finish()


main()
