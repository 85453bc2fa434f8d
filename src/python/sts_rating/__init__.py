"""Tells how well a chess engine or a language model plays.

The package carries the program sts_rating, which does all of the chess. Results are its JSON.
"""

from sts_rating._commands import move, rate, run
from sts_rating._program import Error
from sts_rating._scoring import Position, Score, positions, reward, score

__all__ = ["Error", "Position", "Score", "move", "positions", "rate", "reward", "run", "score"]
