#!/usr/bin/env python3
"""100 games on the ladder agree with the calibration's long round robin.

None of these players is a rung, or played in the games that rated the further rungs.
"""

import csv
import json
import shlex
import statistics

from harness import ROOT, finish, judge, sts

PLAYERS = [
    "ethereal-d1",
    "toga-d1-r35",
    "ethereal-d3",
    "ethereal-d6-r15",
    "ethereal-d5",
    "toga-d1",
    "ethereal-d6",
    "glaurung-d2",
    "toga-d3",
    "ethereal-d8",
]


def column(file: str, title: str) -> dict[str, str]:
    with (ROOT / "epd" / "calibration" / file).open(newline="") as table:
        return {row["name"]: row[title] for row in csv.DictReader(table)}


options, known = column("players.csv", "options"), column("sts-v3.csv", "elo")
errors, covered = [], 0
for name in PLAYERS:
    player = [*shlex.split(options[name]), "--hash", 4]
    rating = json.loads(sts("match", "--ladder", "-j", 1, *player, "--json").stdout)["rating"]
    elo, low, high = (round(rating[key]) for key in ("elo", "low", "high"))
    print(f"{name}: {elo} ({low} to {high}), round robin {known[name]}", flush=True)
    errors.append(abs(elo - int(known[name])))
    covered += low <= int(known[name]) <= high
judge("ladder: mean error in Elo", statistics.mean(errors), at_most=80)
judge(f"ladder: intervals of {len(PLAYERS)} that cover", covered, at_least=9)
finish()
