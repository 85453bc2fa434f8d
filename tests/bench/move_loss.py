"""How well all-moves rates the ladder's players, each by a curve that has not seen its family.

Their answers take 15 core-minutes, and are kept in STS_RATING_LADDER or the build folder.
"""

import csv
import itertools
import json
import os
import random
import subprocess
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Any

from harness import BUILD, PROGRAM, ROOT, SCRATCH, finish, judge

POSITIONS, SAMPLES = 200, 10
FOLDER = Path(os.environ.get("STS_RATING_LADDER", BUILD / "ladder"))
RUNS = FOLDER / "all-moves"


def report(*arguments: object) -> Any:
    """Illegal moves are an engine's faults, which have an exit status of their own."""
    command = [str(word) for word in (PROGRAM, *arguments, "--json")]
    done = subprocess.run(command, cwd=SCRATCH, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 3), done.stderr
    return json.loads(done.stdout)


def write_samples(name: str) -> list[str]:
    """A copy of its run, and runs of a few of its answers: the same ones for every whole run."""
    header, *lines = (RUNS / f"{name}.jsonl").read_text().splitlines(keepends=True)
    records = sorted(map(json.loads, lines), key=lambda record: record["task"])
    for record in records:  # these are most of the time that reading takes
        record.pop("history", None)
        record.pop("replies", None)
    lines = [json.dumps(record) + "\n" for record in records]
    (SCRATCH / name).write_text(header + "".join(lines))
    for seed in range(SAMPLES):
        sample = random.Random(seed).sample(lines, POSITIONS)
        (SCRATCH / f"{name}.{seed}").write_text(header + "".join(sample))
    return [f"{name}.{seed}" for seed in range(SAMPLES)]


def rate(runs: Iterable[str]) -> list[tuple[float, bool]]:
    """Each run's error in Elo, and whether its interval holds."""
    boards = report("report", *runs, "--calibration", "curve.json")["boards"]
    rated = [(elos[run["player"]["name"]], run["rating"]) for b in boards for run in b["entries"]]
    return [(abs(own["elo"] - elo), own["low"] <= elo <= own["high"]) for elo, own in rated]


subprocess.run(
    [ROOT / "tools" / "calibrate-ladder", FOLDER, "--suite", "all-moves", "--only", "scores"],
    env=os.environ | {"STS_RATING": str(PROGRAM)},
    check=True,
)
players = list(csv.DictReader((RUNS / "ratings.csv").read_text().splitlines()))
elos = {player["name"]: float(player["elo"]) for player in players}
samples = {name: write_samples(name) for name in elos}

whole: list[tuple[float, bool]] = []
sampled: list[tuple[float, bool]] = []
for family in sorted({player["family"] for player in players}):
    own = [player["name"] for player in players if player["family"] == family]
    others = [name for name in elos if name not in own]
    report("calibrate", *others, "--ratings", RUNS / "ratings.csv", "-o", "curve.json")
    whole += rate(own)
    sampled += rate(run for name in own for run in samples[name])
for title, rated, most in (("the whole suite", whole, 90), ("200 positions", sampled, 150)):
    judge(f"mean error in Elo on {title}", fmean(miss for miss, _ in rated), at_most=most)
    judge(f"intervals that hold on {title}", fmean(holds for _, holds in rated), at_least=0.9)

# Two players are in the right order when the stronger has the lower loss, and significantly so
# when the paired test of `compare` says that.
for low, high in ((400, 900), (900, 1500), (1500, 2000)):
    pairs = [
        (weak, strong)
        for weak, strong in itertools.permutations(elos, 2)
        if 150 <= elos[strong] - elos[weak] <= 250
        and 400 <= elos[weak] < elos[strong] <= 2000
        and low <= (elos[weak] + elos[strong]) / 2 < high
    ]
    compared = [
        report("compare", *runs)
        for weak, strong in pairs
        for runs in zip(samples[weak], samples[strong], strict=True)
    ]
    title = f"{len(pairs)} pairs 150 to 250 Elo apart, from {low} to {high}"
    in_order = fmean(pair["loss"]["diff"] < 0 for pair in compared)
    significant = fmean(pair["points_verdict"] == "better" for pair in compared)
    judge(f"{title}, in the right order", in_order, at_least=0.8)
    judge(f"{title}, significantly so", significant, at_least=0.8)
finish()
