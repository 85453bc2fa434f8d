#!/usr/bin/env python3
"""The built-in rungs are quick, and games on the ladder agree with the calibration's round robin.

None of these players had a part in rating the rungs.
"""

import csv
import json
import shlex
import statistics

from harness import ROOT, finish, judge, sts

PLAYERS = [
    "toga-d1-r35",
    "ethereal-d3",
    "gnuchess-d2-r20",
    "sjaak-d1",
    "toga-d1",
    "glaurung-d2",
    "ethereal-d7",
]


def column(file: str, title: str) -> dict[str, str]:
    with (ROOT / "epd" / "calibration" / file).open(newline="") as table:
        return {row["name"]: row[title] for row in csv.DictReader(table)}


elos, noise = column("rungs.csv", "elo"), column("rungs.csv", "noise")
built_in = [int(elos[name]) for name in elos if noise[name]]
for rung, limit_ms in ((max(elo for elo in built_in if elo <= 1800), 5), (max(built_in), 50)):
    run = sts("match", "-j", 1, *["-e", f"ladder:{rung}"] * 2, "--games", 6, "--json")
    moves = sum(player["moves"] for player in json.loads(run.stdout)["players"])
    judge(f"ladder:{rung}: ms of CPU a move", 1000 * run.cpu_seconds / moves, at_most=limit_ms)

options, known = column("players.csv", "options"), column("sts-v3.csv", "elo")
errors, covered = [], 0
for name in PLAYERS:
    player = [*shlex.split(options[name]), "--hash", 4, "--games", 200]
    rating = json.loads(sts("match", "--ladder", "-j", 1, *player, "--json").stdout)["rating"]
    elo, low, high = (round(rating[key]) for key in ("elo", "low", "high"))
    print(f"{name}: {elo} ({low} to {high}), round robin {known[name]}", flush=True)
    errors.append(abs(elo - int(known[name])))
    covered += low <= int(known[name]) <= high
judge("ladder: mean error in Elo", statistics.mean(errors), at_most=60)
judge(f"ladder: intervals of {len(PLAYERS)} that cover", covered, at_least=len(PLAYERS) - 1)
finish()
