"""Reads the program's PGN with python-chess, the independent judge of these tests."""

import chess.pgn

RANDOM_PAIR = ("-e", "random", "--name", "a", "-e", "random", "--name", "b")


def read_games(path):
    with path.open() as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert not [error for game in games for error in game.errors]
    return games


def sans(game):
    return [node.san() for node in game.mainline()]


def ending_by_rule(board):
    if board.is_checkmate():
        return "checkmate"
    if board.is_stalemate():
        return "stalemate"
    if board.is_insufficient_material():
        return "dead_material"
    if board.halfmove_clock >= 100:
        return "fifty_moves"
    return "repetition" if board.is_repetition(3) else None
