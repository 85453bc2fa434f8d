#!/usr/bin/env python3
"""review.py: the share of a review's CPU that the engine gets, and the memory for many games."""

import json
import shlex

from harness import SCRATCH, finish, judge, sts

STOCKFISH = "/usr/games/stockfish"
COPIES = 250

weak = ["-e", STOCKFISH, "--depth", 2, "--random-moves", 3]
sts("match", *weak, *weak, "--games", 20, "--max-moves", 50, "--pgn", "games.pgn")

timed = shlex.join(["/usr/bin/time", "-ao", str(SCRATCH / "engine"), "-f", "%U %S", STOCKFISH])
run = sts("review", "games.pgn", "-e", timed, "-j", 1, "--out", "r.jsonl", "--json")
in_engine = sum(map(float, (SCRATCH / "engine").read_text().split()))
moves = sum(player["positions"] for player in json.loads(run.stdout)["players"])
print(f"{moves} moves at {1000 * run.cpu_seconds / moves:.0f} ms of CPU each")
judge("percent of the CPU in the engine", 100 * in_engine / run.cpu_seconds, at_least=95)

header, *games = map(json.loads, (SCRATCH / "r.jsonl").read_text().splitlines())
lines = [header | {"tasks": COPIES * len(games)}]
lines += [game | {"task": task} for task, game in enumerate(games * COPIES)]
(SCRATCH / "many.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
report = sts("report", "many.jsonl")
judge(f"MiB for the report on {COPIES * moves} moves", report.peak_mib, at_most=200)
finish()
