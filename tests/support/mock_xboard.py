"""A scripted xboard engine for tests. It plays the first legal move, as its arguments say:

features=TEXT   declare these too      on-WORD=LINES   print LINES ('|' separates) at that command
exit-on=WORD    then exit with 1       no-st           search for ever without "level"
one-game        crash at a second game
count=level     crash unless a period, counted from "level", ends when the clock gains time
count=board     the same, counted from move 1
"""

import sys

import chess

script = dict(word.partition("=")[::2] for word in sys.argv[1:])
board, games, period, counted_from, clock, period_ended = chess.Board(), 0, None, 0, 0, None


def say(lines):
    print(lines.replace("|", "\n"), flush=True)


def moves_made():
    if script["count"] == "board":
        return board.fullmove_number - 1
    return (len(board.move_stack) - counted_from) // 2


for line in sys.stdin:
    command, _, rest = line.strip().partition(" ")
    if f"on-{command}" in script:
        say(script[f"on-{command}"])
    if command == script.get("exit-on"):
        sys.exit(1)
    if command == "protover":
        say(f"feature ping=1 setboard=1 usermove=1 {script.get('features', '')} done=1")
    elif command == "ping":
        say(f"pong {rest}")
    elif command == "new":
        board, games, period, period_ended = chess.Board(), games + 1, None, None
        assert games == 1 or "one-game" not in script
    elif command == "setboard":
        board = chess.Board(rest)
    elif command == "usermove":
        board.push_uci(rest)
    elif command == "level":
        period, counted_from = int(rest.split()[0]), len(board.move_stack)
    elif command == "time":
        assert period_ended in (None, int(rest) > clock + 100)
        clock = int(rest)
    elif command == "go" and (period is not None or "no-st" not in script):
        if "count" in script:
            period_ended = (moves_made() + 1) % period == 0
        board.push(next(iter(board.legal_moves)))
        say(f"move {board.peek()}")
    elif command == "quit":
        break
