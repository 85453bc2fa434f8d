"""Positions that are asked several times, and runs that grow."""

import csv
import json
import math
import shutil

import pytest

from conftest import ROOT
from llm_rating import write_suite
from llm_server import mover

pytest_plugins = ["llm_server"]
FIGURES = ("positions", "percent", "percent_low", "percent_high", "percent_standard_error")


def replies(sts, name, *positions):
    """A player with these moves, one list for each position, on a suite where e4=10 and d4=5."""
    write_suite(sts.folder, len(positions))
    with (sts.folder / name).open("w") as file:
        for number, moves in enumerate(positions, 1):
            for epoch, move in enumerate(moves.split(), 1):
                suffix = f"#{epoch}" * (epoch > 1)
                print(json.dumps({"id": f"p{number}{suffix}", "reply": move}), file=file)
    return "-e", f"replies:{name}"


def answers(sts, name):
    return [(r["id"], r["theme"], r["answer"]["move"]) for r in sts.records(name)]


def test_the_mean_pass_at_k_and_the_majority(sts):
    player = replies(sts, "r", "e4 e4 d4 a3", "d4 e4 e4 d4", "Ke2 Ke2 Ke2 d4", "a3 a3 a3 e4")
    report = sts.json("-f", "suite.epd", *player, "--epochs", 4, "--out", "run", "--csv", "c")
    means = [62.5, 75, 12.5, 25]
    mean = sum(means) / 4
    assert (report["positions"], report["percent"]) == (4, mean)
    spread = math.sqrt(sum((each - mean) ** 2 for each in means) / 3)
    assert report["percent_standard_error"] == pytest.approx(spread / 2)
    passes = [
        25 * sum(1 - math.comb(4 - c, k) / math.comb(4, k) for c in (2, 2, 0, 1))
        for k in (1, 2, 3, 4)
    ]
    assert report["epochs"].pop("pass_at_each_k") == pytest.approx(passes)
    majority = (100 + 75 + 50 + 0) / 4
    assert report["epochs"] == {
        "count": 4,
        "answers": 16,
        "pass_at_k": 75,
        "majority_percent": majority,
    }
    rows = list(csv.DictReader((sts.folder / "c").read_text().splitlines()))
    assert [row["epoch"] for row in rows] == list("1234") * 4
    assert "pass@4: 75.0%" in sts("report", "run").stdout
    assert sts.json("report", "run", "--transcript", "p4#4")["san"] == "e4"
    assert sts.json("report", "run", "-f", "suite.epd")["points"] == report["points"] == 70


def test_repeating_the_same_answers_adds_no_certainty(sts):
    old, new = ["e4", "d4", "a3", "d4"] * 3, ["e4", "e4", "d4", "a3"] * 3
    found = []
    for epochs in (1, 5):
        first = replies(sts, "old", *(f"{move} " * epochs for move in old))
        second = replies(sts, "new", *(f"{move} " * epochs for move in new))
        suite = ("-f", "suite.epd", "--epochs", epochs)
        report = sts.json(*suite, *first, "--out", f"old{epochs}")
        sts(*suite, *second, "--out", f"new{epochs}")
        found.append([report[key] for key in FIGURES])
        for compared in (
            sts.json("compare", *suite, *first, *second),
            sts.json("compare", *suite, *first, *second, "--early-stop"),
            sts.json("compare", "old1", f"new{epochs}"),
        ):
            keys = ("positions", "diff_percent", "low", "high", "regression_count", "complete")
            found[-1] += [compared[key] for key in keys]
    assert found[1] == pytest.approx(found[0])
    board = sts.json("report", "old1", "old5")["boards"][0]
    assert [(entry["rank"], entry["positions"]) for entry in board["entries"]] == [(1, 12)] * 2
    assert sum("epochs" in note for note in board["notes"]) == 1


def test_a_comparison_takes_each_positions_mean(sts):
    first, second = replies(sts, "a", "e4 e4", "e4 d4"), replies(sts, "b", "e4 d4", "d4 e4")
    compared = sts.json("compare", "-f", "suite.epd", "--epochs", 2, *first, *second)
    assert (compared["diff_percent"], compared["improvements"]) == (-12.5, [])
    assert [(change["id"], change["diff_points"]) for change in compared["regressions"]] == [
        ("p1", -2.5)
    ]


def test_shards_keep_a_positions_epochs_together_and_merge(sts, own_suite):
    run = ("-f", own_suite, "-e", "random", "--limit", 7, "--resume")
    whole = sts.json(*run, "--epochs", 3, "--out", "whole")
    for shard in (1, 2):
        sts(*run, "--shard", f"{shard}/2", "--epochs", 2, "--out", shard)
        part = sts.json(*run, "--shard", f"{shard}/2", "--epochs", 3, "--out", shard)
        assert part["epochs"]["answers"] == 3 * part["positions"]
    sts("merge", 1, 2, "-o", "merged")
    assert answers(sts, "merged") == answers(sts, "whole")
    assert len(set(answers(sts, "whole"))) > 14
    assert sts.json("report", "merged")["epochs"] == whole["epochs"]


def test_a_larger_run_pays_only_for_what_is_new(sts, llm_server, own_suite):
    server = llm_server(mover())
    run = ("-f", own_suite, *server.player())
    sts(*run, "--limit", 1)
    for limit, epochs in ((5, 1), (5, 2), (11, 3)):
        grown = sts.json(*run, "--limit", limit, "--epochs", epochs, "--resume")
        assert len(server.requests) == limit * epochs
    direct = sts.json(*run, "--limit", 11, "--epochs", 3, "--out", "direct")
    assert answers(sts, grown["run_file"]) == answers(sts, "direct")
    stored = sts.json("report", grown["run_file"])
    for key in (*FIGURES, "themes", "epochs", "llm"):
        assert grown[key] == stored[key] == direct[key]


def test_a_comparison_grows_too(sts, own_suite):
    compare = ("compare", "-f", own_suite, "-e", "random", "-e", "random", "--random-moves", 100)
    sts(*compare, "--limit", 2, "--out", "grown")
    for name in ("grown", "direct"):
        sts(*compare, "--limit", 5, "--epochs", 2, "--out", name, "--resume")
    assert answers(sts, "grown") == answers(sts, "direct")


def test_a_run_of_the_first_release_grows(sts, llm_server):
    shutil.copytree(ROOT / "tests/stored/1.0", sts.folder, dirs_exist_ok=True)
    before, server = sts.records("model.jsonl"), llm_server(mover())
    player = server.player(provider="vllm")
    sts("-f", "suite.epd", *player, "--out", "model.jsonl", "--resume", "--epochs", 2)
    kept = [record | {"task": record["task"] // 2} for record in sts.records("model.jsonl")[::2]]
    assert (kept, len(server.requests)) == (before, 4)


def test_a_sample_is_the_one_that_the_first_release_drew(sts, own_suite):
    sts("-f", own_suite, "-e", "random", "--limit", 4, "--epochs", 2, "--out", "run")
    drawn = [(name[-3:], move) for name, _, move in answers(sts, "run")[::2]]
    assert drawn == [("013", "c3e4"), ("020", "c1b2"), ("040", "b1c3"), ("043", "b6a7")]


@pytest.mark.parametrize(
    ("first", "then", "message"),
    [
        ("--limit 4", "--limit 3", "cannot resume"),
        ("--limit 4 --epochs 2", "--limit 9 --epochs 1", "cannot resume"),
        ("--limit 4", "--limit 9 --seed 2", "cannot resume"),
        ("--limit 4", "--limit 9 --random-moves 5", "random-moves differs"),
        ("--limit 4", "--limit 9 --filter v1", "which has an answer"),
        ("--limit 4", "--limit 9 --maxpoint 200", "which has an answer"),
        ("--limit 4 --shard 1/2", "--limit 9 --shard 1/2", "merge the shards"),
    ],
)
def test_a_run_that_is_not_part_of_the_new_one_stays_as_it_is(sts, own_suite, first, then, message):
    run = ("-f", own_suite, "-e", "random", "--out", "run", "--resume", "--no-report-file")
    sts(*run, *first.split())
    before = (sts.folder / "run").read_bytes()
    assert message in sts(*run, *then.split(), status=2).stderr
    assert [path.read_bytes() for path in sts.folder.glob("run*")] == [before]
