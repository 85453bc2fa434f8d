#!/usr/bin/env python3
"""A match's memory does not grow with its games."""

from harness import finish, judge, sts


def peak_mib(games: int) -> float:
    players = ("-e", "random", "-e", "random", "--max-moves", 60, "--random-plies", 4)
    outputs = ("--pgn", "games.pgn", "--csv", "games.csv")
    return sts("match", *players, "--games", games, *outputs).peak_mib


# A fingerprint of each game is kept, to know a repeat.
growth = peak_mib(20_000) - peak_mib(200)
judge("match of 20,000 games: MiB more than one of 200", growth, at_most=6)
finish()
