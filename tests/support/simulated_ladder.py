"""A suite, and runs of it by simulated players whose true Elo is known.

Tests both import it and load it as a plugin: PYTEST_DONT_REWRITE.
"""

import json
import math
import random

import chess
import pytest

from conftest import Program

THEMES, PER_THEME = 15, 40
HARD_THEME = 1
ELOS = {f"p{number}": 600 + 125 * number for number in range(16)}


def suite_text():
    dice, lines = random.Random(1), {}
    while len(lines) < THEMES * PER_THEME:
        board = chess.Board()
        for _ in range(3):
            board.push(dice.choice(list(board.legal_moves)))
        theme, number = divmod(len(lines), PER_THEME)
        best = board.san(dice.choice(list(board.legal_moves)))
        lines.setdefault(board.epd(), f'bm {best}; id "STS(v{theme + 1}.0) T.{number:03}";')
    return "".join(f"{position} {operations}\n" for position, operations in lines.items())


class World:
    """Holds suite.epd, a run for each of ELOS, ratings.csv, and their calibration mine.json."""

    def __init__(self, folder):
        self.folder, self.sts = folder, Program(folder)
        self.suite, self.calibration = folder / "suite.epd", folder / "mine.json"
        self.suite.write_text(suite_text())
        self.templates = {}
        self.runs = [self.run(name, elo) for name, elo in ELOS.items()]
        self.ratings = folder / "ratings.csv"
        rows = [f"{name},{elo},f{elo % 4}\n" for name, elo in ELOS.items()]
        self.ratings.write_text("name,elo,family\n" + "".join(rows))
        self.fit = self.sts.json(
            "calibrate", *self.runs, "--ratings", self.ratings, "-o", self.calibration
        )

    def template(self, selection):
        if selection not in self.templates:
            path = self.folder / f"template{len(self.templates)}.jsonl"
            self.sts("-f", self.suite, "-e", "random", "--out", path, *selection)
            self.templates[selection] = path.read_text().splitlines()
        return map(json.loads, self.templates[selection])

    def run(self, name, elo, *selection, gifts=None, kind="uci"):
        """`gifts` adds Elo on some themes, by their number."""
        dice = random.Random(name)
        header, *records = self.template(selection)
        header["players"][0] |= {"name": name, "kind": kind}
        for record in records:
            theme = record["theme"] + 1
            skill = elo + (gifts or {}).get(theme, 0) - 900 * (theme == HARD_THEME)
            best = record["table"].split("=")[0]
            finds = dice.random() < 1 / (1 + math.exp((1500 - skill) / 600))
            if finds:
                record["answer"]["move"] = best
            record["points"] = record["max_points"] * (record["answer"]["move"] == best)
        path = self.folder / f"{name}.jsonl"
        path.write_text("".join(json.dumps(line) + "\n" for line in [header, *records]))
        return path

    def report(self, *arguments, **options):
        run = self.run(*arguments, **options)
        return self.sts.json("report", run, "--calibration", self.calibration)


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    return World(tmp_path_factory.mktemp("world"))
