"""Files that a released version wrote must always open. Never change those in tests/stored."""

import shutil

import pytest

from conftest import ROOT
from llm_server import mover

pytest_plugins = ["llm_server"]


@pytest.fixture(autouse=True)
def stored_files(sts):
    shutil.copytree(ROOT / "tests/stored/1.0", sts.folder, dirs_exist_ok=True)
    for release in ("2.0", "3.0"):
        shutil.copytree(ROOT / "tests/stored" / release, sts.folder / release)


@pytest.mark.parametrize(
    ("name", "positions", "points", "best"),
    [("engine", 4, 29, 1), ("puzzles", 1, 1, 1), ("model", 4, 9, 0), ("shard", 2, 10, 0)],
)
def test_a_rating_run(sts, name, positions, points, best):
    report = sts.json("report", f"{name}.jsonl")
    assert (report["positions"], report["points"], report["best"]) == (positions, points, best)


def test_a_shard_merges_with_a_new_one(sts):
    sts("-f", "suite.epd", "-e", "random", "--shard", "2/2", "--out", "second.jsonl")
    sts("merge", "shard.jsonl", "second.jsonl", "-o", "whole.jsonl")
    assert sts.json("report", "whole.jsonl")["points"] == 19


def test_a_models_run_resumes_and_keeps_its_transcripts(sts, llm_server):
    path = sts.folder / "model.jsonl"
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))
    player = llm_server(mover(seed=3, illegal_rate=0.4)).player(provider="vllm")
    report = sts.json("-f", "suite.epd", *player, "--out", path, "--resume")
    assert (report["after_retries"]["points"], report["llm"]["input_tokens"]) == (13, 600)
    assert "Final answer: a1a1" in sts("report", path, "--transcript", 1).stdout


def test_a_comparison(sts):
    report = sts.json("report", "compare.jsonl")
    assert (report["diff_percent"], len(report["regressions"])) == (25, 1)


def test_an_analysis(sts):
    sts("build", "analysis.jsonl", "-f", "suite.epd", "-o", "built.epd", "--preset", "v5")
    assert 'c0 "d4=100, g3=48, e4=1"' in (sts.folder / "built.epd").read_text()


@pytest.mark.parametrize("name", ["match.jsonl", "games.csv"])
def test_games(sts, name):
    players = sts.json("report", name, "--pgn", "games.pgn")["players"]
    assert [(player["wins"], player["losses"]) for player in players] == [(0, 2), (2, 0)]
    assert "Qxd2#" in (sts.folder / "games.pgn").read_text()


def test_a_step_of_mining(sts):
    sts("merge", "mine.jsonl", "-o", "copy.jsonl")
    assert sts.records("copy.jsonl") == sts.records("mine.jsonl")


def test_a_calibration(sts):
    report = sts.json("report", "engine.jsonl", "--calibration", "calibration.json")
    assert report["rating"]["elo"] == 1339


def test_the_rating_runs_of_2_0(sts):
    engine, epochs, replies, mate = (
        sts.json("report", f"2.0/{name}.jsonl") for name in ("engine", "epochs", "replies", "mate")
    )
    assert (engine["points"], engine["label"]) == (29, "4f2a9c1")
    assert (epochs["epochs"]["answers"], epochs["epochs"]["pass_at_k"]) == (12, 50)
    assert (replies["points"], replies["llm"]["model_versions"]) == (20, ["scripted-1"])
    assert mate["mates"]["best"] == 1


def test_the_epochs_of_2_0_grow(sts):
    run = ("-f", "2.0/suite.epd", "-e", "random", "--out", "2.0/epochs.jsonl", "--resume")
    assert sts.json(*run, "--epochs", 4)["epochs"]["answers"] == 16


def test_the_matches_of_2_0(sts):
    ladder, match = (sts.json("report", f"2.0/{name}.jsonl") for name in ("ladder", "match"))
    assert (ladder["rating"]["scale"], round(ladder["rating"]["high"])) == ("ladder", 1727)
    assert (match["rating"]["scale"], match["sprt"]["model"]) == ("anchors", "normalized")


def test_the_runs_of_3_0(sts):
    loss, probes, compare, ladder, review = (
        sts.json("report", f"3.0/{name}.jsonl")
        for name in ("loss", "probes", "compare", "ladder", "review")
    )
    assert (loss["loss"]["mean"], loss["blunders"]["mean"]) == (11.125, 25)
    assert (probes["weights"][0]["cp"], probes["weights"][0]["verdict"]) == (-9, "less")
    assert (compare["games"], compare["elo"]["low"], compare["loss"]["diff"]) == (2, -672, -2.1)
    assert (ladder["rating"]["scale"], round(ladder["rating"]["high"])) == ("ladder", 1773)
    assert [round(player["loss"]["mean"], 1) for player in review["players"]] == [1.9, 18.2]


def test_an_analysis_of_every_move_of_3_0(sts):
    sts("build", "3.0/analysis.jsonl", "-f", "3.0/values.epd", "--partial", "-o", "built.epd")
    assert 'c0 "Bc4=722, c3=587, O-O=508' in (sts.folder / "built.epd").read_text()


def test_a_calibration_of_3_0(sts):
    report = sts.json("-e", "random", "--limit", 30, "--calibration", "3.0/calibration.json")
    assert report["rating"]["elo"] == 142
