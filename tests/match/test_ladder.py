"""Ratings from games: the ladder, and matches with anchors."""

import csv
import math
from itertools import pairwise

import pytest

from conftest import ROOT
from llm_server import Say
from pgn_games import RANDOM_PAIR

pytest_plugins = ["llm_server"]

# It resigns early, so its games are short.
WEAK = ("-e", "random", "--random-resign", 9, "--name", "weak")


def table(name):
    with (ROOT / "epd" / "calibration" / name).open() as file:
        return list(csv.DictReader(file))


RUNGS = {rung["name"]: int(rung["elo"]) for rung in table("rungs.csv")}


@pytest.fixture
def stockfish(sts, mock):
    """Puts the scripted engine on PATH as stockfish, which starts far sooner than the real one."""
    path = sts.folder / "bin" / "stockfish"
    path.parent.mkdir()
    path.write_text(f"#!/bin/sh\nexec {mock()}\n")
    path.chmod(0o755)
    sts.env["PATH"] = f"{path.parent}:{sts.env['PATH']}"


def games_of(sts, name):
    return [(game["white"], game["black"], game["moves"]) for game in sts.records(name)]


def test_the_rungs_rise_in_small_steps_on_the_scale_of_the_calibration():
    assert all(0 < upper - lower <= 200 for lower, upper in pairwise(RUNGS.values()))
    calibrated = {row["name"]: int(row["elo"]) for row in table("sts-v3.csv")}
    shared = RUNGS.keys() & calibrated.keys()
    assert {"random", "stockfish-n100k"} <= shared
    assert all(RUNGS[name] == calibrated[name] for name in shared)
    assert min(RUNGS.values()) < RUNGS["random"] - 1000


def test_a_twin_of_a_rung_gets_that_rungs_elo(sts):
    report = sts.json("match", "--ladder", *WEAK, "-j", 1, "--out", "r")
    rating = report["rating"]
    assert rating["low"] < RUNGS["random-resign9"] < rating["high"] < rating["low"] + 300
    assert (rating["name"], rating["scale"], rating["games"]) == ("weak", "ladder", 100)
    near = [
        row for row in report["ranking"] if row["given"] and abs(row["elo"] - rating["elo"]) < 300
    ]
    assert sum(row["games"] for row in near) > 80
    assert f"weak: {rating['elo']:.0f} Elo on the ladder scale" in sts("report", "r").stdout


@pytest.mark.threads
def test_workers_and_resuming_change_no_choice(sts, stockfish):
    ladder = ("match", "--ladder", *WEAK, "--precision", 120)
    rating = sts.json(*ladder, "-j", 1, "--out", "one")["rating"]
    assert 100 < rating["precision"] <= 120
    sts(*ladder, "-j", 6, "--out", "many")
    sts(*ladder, "--games", 9, "--out", "cut")
    lines = (sts.folder / "cut").read_text().splitlines(keepends=True)
    (sts.folder / "cut").write_text("".join(lines[:5] + lines[6:]))
    assert sts.json(*ladder, "--out", "cut", "--resume")["rating"] == rating
    assert games_of(sts, "one") == games_of(sts, "many") == games_of(sts, "cut")
    finer = sts.json(*ladder[:-1], 80, "--out", "cut", "--resume")["rating"]
    assert finer["precision"] <= 80 and finer["games"] > rating["games"]


def test_a_model_that_never_moves_gets_a_bound(sts, stockfish, llm_server):
    player = (*llm_server(Say("I pass.")).player(), "--max-attempts", 1)
    report = sts.json("match", "--ladder", *player, "--precision", 50, "--seed", 3, "--out", "r")
    rating = report["rating"]
    assert (rating["elo"], rating["low"], rating["percent"]) == (None, None, 0)
    # At the bound, less the ladder's own error, losing them all has a chance of 2.5%.
    chance = math.prod(
        (1 + 10 ** ((rating["high"] - 98 - row["elo"]) / 400)) ** -row["games"]
        for row in report["ranking"]
        if row["given"]
    )
    assert chance == pytest.approx(0.025, abs=1e-4) and rating["games"] < 30
    assert f"below {rating['high']:.0f} Elo on the ladder scale" in sts("report", "r").stdout


def test_another_stockfish_and_other_rules_are_noted(sts, stockfish):
    sts("match", "--ladder", *WEAK, "--games", 2, "--max-moves", 5, "--out", "r")
    engine, rules = sts.json("report", "r")["notes"]
    assert "rated with Stockfish 15.1 and are played by" in engine and "other openings" in rules


def test_only_the_player_has_a_clock(sts, stockfish, mock):
    player = ("-e", mock(), "--clock", 60, "--log-file", "log", "--max-moves", 1)
    report = sts.json("match", "--ladder", *player, "--games", 1)
    assert [row["clock"] for row in report["players"]] == ["60", None]
    assert "go wtime 60000 btime 60000" in (sts.folder / "log").read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--ladder", *RANDOM_PAIR), "exactly one -e"),
        (("--ladder", *WEAK, "--sprt", "0,5"), "--sprt does not go"),
        (("--ladder", *WEAK, "--elo", 5), "--elo does not go"),
        (("--precision", 50, *RANDOM_PAIR), "needs --ladder"),
        (("--elo", 1500, *RANDOM_PAIR), "none is left to rate"),
    ],
)
def test_bad_usage_runs_nothing(sts, options, cause):
    assert cause in sts("match", *options, status=2).stderr
    assert not list(sts.folder.iterdir())


def resigning(name, percent):
    return ("-e", "random", "--random-resign", percent, "--name", name)


def test_anchors_set_the_scale_and_may_be_added_later(sts):
    match = ("match", "--games", 60, "--out", "r", *resigning("new", 20), *resigning("old", 30))
    others = (*resigning("other", 10), *resigning("hopeless", 100))
    plain = sts.json(*match, *others)
    assert (plain["scale"], plain["rating"]) == ("first_player", None)
    report = sts.json(*match, "--elo", 2000, *others, "--resume")
    other, new, old, hopeless = report["ranking"]
    assert [row["name"] for row in report["ranking"]] == ["other", "new", "old", "hopeless"]
    assert (report["rating"]["elo"], report["rating"]["scale"]) == (new["elo"], "anchors")
    assert (old["elo"], old["given"], new["given"]) == (2000, True, False)
    leads = [pairing["elo"] for pairing in report["pairings"]]
    assert new["elo"] == pytest.approx(2000 + leads[0], abs=5)
    assert other["elo"] == pytest.approx(new["elo"] - leads[1], abs=5)
    # It is two steps from the anchor, so both steps' errors count.
    assert other["high"] - other["low"] > 1.3 * (new["high"] - new["low"])
    text = sts("report", "r").stdout
    assert "Ranking, in Elo on the scale of --elo" in text and f"{new['low']:.0f} to" in text
    assert hopeless["high"] < old["elo"]
