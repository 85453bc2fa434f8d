#!/usr/bin/env python3
"""A match costs little beside its engines, and its memory does not grow with its games."""

import os
import subprocess
import sys
from pathlib import Path

from harness import PROGRAM, SCRATCH, finish, judge, sts

GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 100
OUTPUTS = ["--random-plies", "4", "--pgn", "games.pgn", "--csv", "games.csv"]


def own_share_percent() -> float:
    """Linux keeps a process's own CPU time apart from its children's until it is reaped."""
    players = ["--nodes", "1000", "-e", "stockfish", "-e", "stockfish"]
    command = [str(PROGRAM), "match", *players, "--games", str(GAMES), "-j", "1", *OUTPUTS]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=SCRATCH, stdout=quiet, stderr=quiet) as process:
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    if process.returncode != 0:
        sys.exit(f"{command} ended with status {process.returncode}")
    user, system, engines_user, engines_system = map(int, fields[11:15])
    return 100 * (user + system) / (engines_user + engines_system)


def peak_mib(games: int) -> float:
    players = ["-e", "random", "-e", "random", "--max-moves", "60"]
    return sts("match", *players, "--games", games, *OUTPUTS).peak_mib


judge("match at 1,000 nodes: own CPU time, % of the engines'", own_share_percent(), at_most=5)
# A fingerprint of each game is kept, to know a repeat.
growth = peak_mib(200 * GAMES) - peak_mib(2 * GAMES)
judge(f"match of {200 * GAMES} games: MiB more than one of {2 * GAMES}", growth, at_most=6)
finish()
