"""Ratings from games: the ladder, and matches with anchors."""

import csv
import hashlib
import json
import math
import os
import shutil
from itertools import pairwise
from pathlib import Path

import pytest

from conftest import ROOT
from llm_server import Say, mover
from pgn_games import RANDOM_PAIR

pytest_plugins = ["llm_server"]

# It resigns early, so its games are short.
WEAK = ("-e", "random", "--random-resign", 9, "--name", "weak")


def table(name):
    with (ROOT / "epd" / "calibration" / name).open() as file:
        return list(csv.DictReader(file))


RUNGS = {rung["name"]: int(rung["elo"]) for rung in table("rungs.csv")}
BUILT_IN = [int(rung["elo"]) for rung in table("rungs.csv") if not rung["answers"]]
STOCKFISH = shutil.which("stockfish", path=f"{os.environ['PATH']}:/usr/games")
STRONG = ("-e", STOCKFISH, "--nodes", 3000, "--hash", 4)


def install_stockfish(sts, script):
    path = sts.folder / "bin" / "stockfish"
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    sts.env["PATH"] = f"{path.parent}:{sts.env['PATH']}"


@pytest.fixture
def stockfish(sts):
    """Hides the machine's Stockfish behind one that does not start."""
    install_stockfish(sts, "exit 1")


def rungs_of(sts, name):
    header = json.loads((sts.folder / name).read_text().partition("\n")[0])
    return {rung["name"]: rung["incidental"]["elo"] for rung in header["players"][1:]}


def games_of(sts, name):
    return [(game["white"], game["black"], game["moves"]) for game in sts.records(name)]


def test_the_rungs_rise_in_small_steps_on_the_scale_of_the_calibration():
    for version in {rung["answers"] for rung in table("rungs.csv")}:
        above = [
            int(rung["elo"]) for rung in table("rungs.csv") if rung["answers"] == version != ""
        ]
        assert all(0 < upper - lower <= 300 for lower, upper in pairwise(BUILT_IN + above))
    calibrated = {row["name"]: int(row["elo"]) for row in table("sts-v3.csv")}
    shared = RUNGS.keys() & calibrated.keys()
    assert {"random", "stockfish-n100k"} <= shared
    assert all(RUNGS[name] == calibrated[name] for name in shared)
    assert min(RUNGS.values()) < RUNGS["random"] - 1000


def test_a_twin_of_a_rung_gets_that_rungs_elo(sts, stockfish):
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


def test_a_model_is_rated_without_stockfish(sts, stockfish, llm_server):
    player = llm_server(mover(illegal_rate=0.1)).player()
    report = sts.json(
        "match", "--ladder", *player, "--max-attempts", 1, "--games", 20, "--out", "r"
    )
    assert RUNGS["random-resign40"] < report["rating"]["elo"] < RUNGS["random"]
    assert list(rungs_of(sts, "r").values()) == BUILT_IN and not report["notes"]


def test_stockfish_is_known_by_its_answers_and_not_by_its_name(sts, mock):
    install_stockfish(sts, f"{STOCKFISH} | sed -u 's/^id name .*/id name Other/'")
    sts("match", "--ladder", *WEAK, "--games", 1, "--out", "renamed")
    assert rungs_of(sts, "renamed")["stockfish-n100k"] == RUNGS["stockfish-n100k"]
    install_stockfish(sts, f"(echo setoption name Use NNUE value false; cat) | {STOCKFISH}")
    done = sts("match", "--ladder", *WEAK, "--games", 1, "--out", "changed")
    assert list(rungs_of(sts, "changed").values()) == BUILT_IN
    assert f"ends at {BUILT_IN[-1]} Elo" in done.stderr


def test_the_fault_of_a_rung_is_an_error_and_is_not_rated(sts):
    install_stockfish(sts, f"sed -u '/ moves /Q' | {STOCKFISH}")
    done = sts("match", "--ladder", *STRONG, "-j", 1, "--out", "r", status=3)
    assert "is not rated" in done.stderr
    assert {game["ending"] for game in sts.records("r")} == {"checkmate"}


@pytest.mark.parametrize("wish", [-900, 190, 1000, 1500])
def test_the_nearest_rung_plays_with_its_known_elo(sts, wish):
    nearest = min(BUILT_IN, key=lambda elo: abs(elo - wish))
    match = ("match", *WEAK, "--out", "r", "-e")
    sts(*match, f"ladder:{wish}")
    report = sts.json(*match, f"ladder:{nearest}", "--resume")
    assert [row["elo"] for row in report["ranking"] if row["given"]] == [nearest]
    assert "differs" in sts(*match, "ladder:700", "--resume", status=2).stderr


def test_a_weakened_rung_has_no_known_elo(sts):
    assert sts.json("match", *WEAK, "-e", "ladder:900", "--random-moves", 50)["scale"] is None


def test_a_rung_varies_with_the_seed(sts):
    (sts.folder / "book").write_text("startpos\n")
    pair = ("-e", "ladder:800", "-e", "ladder:900", "--openings", "book", "--games", 6)
    for name, jobs in (("one", 1), ("many", 3)):
        assert sts.json("match", *pair, "-j", jobs, "--out", name)["games"] == 6
    assert games_of(sts, "one") == games_of(sts, "many")


def test_a_player_above_the_top_rung_gets_a_bound_and_the_remedy(sts, stockfish):
    sts("match", "--ladder", *WEAK, "--games", 40, "--out", "r")
    header, *games = (sts.folder / "r").read_text().splitlines()
    cut = json.loads(header)
    cut["players"][-1]["incidental"]["elo"] = 100  # as if the ladder ended there
    for rung in cut["players"][1:-1]:
        rung["incidental"]["elo"] += 1000
    (sts.folder / "r").write_text("\n".join([json.dumps(cut), *games, ""]))
    report = sts.json("report", "r")
    assert [report["rating"][key] for key in ("elo", "low", "high")] == [None, 100, None]
    assert "17.1 in PATH" in report["notes"][0] and 0 < report["rating"]["percent"] < 100


def test_a_run_of_2_0_goes_on_with_its_own_rungs(sts):
    shutil.copy(ROOT / "tests/stored/2.0/ladder.jsonl", sts.folder / "r")
    header, *games = (sts.folder / "r").read_text().splitlines()
    stored = json.loads(header)
    for rung in stored["players"]:
        if rung["sha256"]:  # of this machine's build
            rung["sha256"] = hashlib.sha256(Path(STOCKFISH).read_bytes()).hexdigest()
    (sts.folder / "r").write_text("\n".join([json.dumps(stored), *games, ""]))
    before = rungs_of(sts, "r")
    report = sts.json("match", "--ladder", "-e", "random", "--games", 3, "--out", "r", "--resume")
    assert report["games"] == 3 and rungs_of(sts, "r") == before
    assert all(row["name"].startswith("stockfish-d") for row in report["ranking"] if row["given"])


def test_only_the_player_has_a_clock(sts, stockfish, mock):
    player = ("-e", mock(), "--clock", 60, "--log-file", "log")
    report = sts.json("match", "--ladder", *player, "--games", 1)
    assert [row["clock"] for row in report["players"]] == ["60", None]
    assert "go wtime 60000 btime 60000" in (sts.folder / "log").read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--ladder", *RANDOM_PAIR), "exactly one -e"),
        (("--ladder", *WEAK, "--sprt", "0,5"), "--sprt does not go"),
        (("--ladder", *WEAK, "--elo", 5), "--elo does not go"),
        (("--ladder", "-e", "ladder:3000"), "rungs go from -844 to"),
        (("--ladder", "-e", "ladder:easy"), "as in -e ladder:1500"),
        (("--precision", 50, *RANDOM_PAIR), "needs --ladder"),
        (("--elo", 1500, *RANDOM_PAIR), "none is left to rate"),
    ],
)
def test_bad_usage_runs_nothing(sts, options, cause):
    assert cause in sts("match", *options, status=2).stderr
    assert not list(sts.folder.iterdir())


def test_rules_of_ones_own_are_noted(sts):
    report = sts.json("match", "--ladder", *WEAK, "--games", 2, "--max-moves", 5)
    assert ["other openings or rules" in note for note in report["notes"]] == [True]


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
