#!/usr/bin/env python3
"""report and compare at ten times the usual size: at most eleven times the time and memory."""

from harness import ROOT, SCRATCH, finish, judge, race, sts

POSITIONS = {"fresh-v2": 6000, "all-moves": 1000}
GAMES = 400
COMMANDS = (
    "report fresh-v2-1.{size}",
    "report all-moves-1.{size}",
    "report games.{size}",
    "compare fresh-v2-1.{size} fresh-v2-2.{size}",
    "compare all-moves-1.{size} all-moves-2.{size}",
)


def store_runs(size: int) -> None:
    for suite, count in POSITIONS.items():
        lines = (ROOT / "epd" / f"{suite}.epd").read_text().splitlines(keepends=True)
        (SCRATCH / "suite.epd").write_text("".join(lines[:: len(lines) // count][:count]) * size)
        for seed in (1, 2):
            sts(
                "-f", "suite.epd", "-e", "random", "--seed", seed, "--out", f"{suite}-{seed}.{size}"
            )
    players = ("-e", "random", "-e", "random", "--max-moves", 60)
    sts("match", *players, "--games", GAMES * size, "--out", f"games.{size}")


def scale(command: str) -> None:
    peak_mib = {}

    def seconds(size: int) -> float:
        run = sts(*command.format(size=size).split())
        peak_mib[size] = run.peak_mib
        return run.seconds

    name = command.replace(".{size}", "")
    race(f"{name}: time", lambda: seconds(10), {"a tenth's": lambda: seconds(1)}, 6, at_most=11)
    judge(f"{name}: memory, over a tenth's", peak_mib[10] / peak_mib[1], at_most=11)


store_runs(1)
store_runs(10)
for command in COMMANDS:
    scale(command)
finish()
