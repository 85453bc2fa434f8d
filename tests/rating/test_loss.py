"""Rating, ranking and comparing by move loss."""

import csv
import json
import math
import random

import pytest

from llm_server import Say
from value_suites import KINDS, answer, rate_replies, write_kinds, write_starts

pytest_plugins = ["llm_server"]


def test_each_answers_loss_and_kind(sts):
    report = rate_replies(sts, write_kinds(sts), [case.played for case in KINDS], "--csv", "a.csv")
    rows = list(csv.DictReader((sts.folder / "a.csv").open()))
    losses = [case.loss for case in KINDS]
    assert [float(row["loss"]) for row in rows] == losses
    assert [row["blunder"] for row in rows] == [case.kind for case in KINDS]
    assert report["loss"]["mean"] == pytest.approx(sum(losses) / 8)
    assert report["blunders"]["mean"] == 75 and report["illegal_first_tries"]["mean"] == 12.5
    for figure in (report["loss"], report["blunders"], report["illegal_first_tries"]):
        assert 0 <= figure["low"] < figure["mean"] < figure["high"] <= 100
    assert [kind["count"] for kind in report["blunder_kinds"]] == [1] * 6
    worst = report["worst_blunders"]
    assert [blunder["reply"]["loss"] for blunder in worst] == [70, 50, 45, 40, 15]
    assert worst[2]["refutation"] == {"move": "f6h5", "san": "Nxh5"}


def test_the_text_speaks_of_loss_alone(sts):
    rate_replies(sts, write_kinds(sts), [case.played for case in KINDS], "--out", "run")
    text = sts("report", "run").stdout
    assert "Loss: 36.2% (95% interval" in text and "Blunders: 75.0% (95% interval" in text
    assert "a piece left hanging (1)" in text and "Nxh5" in text
    assert not any(word in text for word in ("Score", "score", "NumPos", "Theme"))


def test_a_suite_of_points_has_no_loss(sts, own_suite):
    report = sts.json("-f", own_suite, "-e", "random")
    assert report["loss"] is report["blunders"] is report["illegal_first_tries"] is None


def test_epochs_that_repeat_an_answer_do_not_narrow_the_interval(sts):
    suite, moves = write_starts(sts, 40), ["e4", "d4", "g4", "Ke2"] * 10
    once = rate_replies(sts, suite, moves)
    thrice = rate_replies(sts, suite, moves, "--epochs", 3, epochs=3)
    assert thrice["epochs"]["answers"] == 120
    for key in ("loss", "blunders", "illegal_first_tries"):
        assert thrice[key] == pytest.approx(once[key])


def test_forfeits_cost_an_engine_more_than_a_model_whose_interval_is_wider(sts):
    suite = write_starts(sts, 40)
    model = rate_replies(sts, suite, ["Ke2"] * 4 + ["e4"] * 36, "--out", "model")
    curve = {
        "intercept": 0,
        "terms": [{"measure": "score", "bend": 0.001, "weight": 500}],
        "scatter": 50,
    }
    players = [{"score": 0.5 + i / 100, "elo": 60 * i - 500, "error": 0} for i in range(50)]
    calibration = {
        "format": "sts_rating-calibration", "version": 1, "digest": model["suite"]["digest"],
        "least_points": 1000, "most_points": 1000, "models": 0, "themes": [], "players": players,
        "percent_curve": curve, "whole_curve": curve | {"halving": 0.05, "bottom": -1000},
    }  # fmt: skip
    (sts.folder / "own.json").write_text(json.dumps(calibration))
    text = (sts.folder / "model").read_text()
    (sts.folder / "engine").write_text(text.replace('"kind":"llm"', '"kind":"uci"', 1))
    lead = 1000 - 500 * math.log(0.056)
    for run, forfeits, margin in (("engine", 0.1, 101), ("model", 0.01, 513)):
        rating = sts.json("report", run, "--calibration", "own.json")["rating"]
        assert rating["elo"] == pytest.approx(lead / (1 + forfeits / 0.05) - 1000, abs=1)
        assert rating["high"] - rating["elo"] == pytest.approx(margin, abs=2)


def test_a_flawless_sample_leaves_room_for_a_rare_blunder(sts):
    loss = rate_replies(sts, write_starts(sts, 100), ["e4"] * 100)["loss"]
    assert loss["mean"] == loss["low"] == 0 and 1 < loss["high"] < 3


def test_gates(sts, own_suite):
    suite = write_starts(sts, 4)
    rate_replies(sts, suite, ["e4", "e4", "g4", "g4"], "--out", "run")
    sts("report", "run", "--fail-over", 15)
    assert "The loss, 15.00%" in sts("report", "run", "--fail-over", 14.9, status=1).stderr
    assert "--fail-over" in sts("report", "run", "--fail-under", 5, status=2).stderr
    sts("-f", suite, "-e", "random", "--fail-under", 5, "--out", "unasked", status=2)
    assert not (sts.folder / "unasked").exists()
    assert "--fail-under" in sts("-f", own_suite, "-e", "random", "--fail-over", 5, status=2).stderr


def test_a_comparison_sees_twelve_more_blunders_in_200_positions(sts):
    suite = write_starts(sts, 200)
    rate_replies(sts, suite, ["g4"] * 12 + ["e4"] * 188, "--out", "a")
    rate_replies(sts, suite, ["e4"] * 200, "--out", "b")
    report = sts.json("compare", "a", "b")
    assert report["verdict"] == "better" and report["first"]["loss"]["mean"] == 1.8
    assert report["loss"]["low"] < report["loss"]["diff"] == -1.8 < report["loss"]["high"] < 0
    text = sts("compare", "a", "b").stdout
    assert "lower loss" in text and "Difference in loss: -1.80" in text and "g4 (30.0%)" in text


def test_a_leaderboard_ranks_by_loss_where_the_points_say_otherwise(sts):
    suite = write_kinds(sts)
    for name, case in (("won", KINDS[2]), ("level", KINDS[7])):
        (sts.folder / "r.jsonl").write_text(answer(case.id, case.played if name == "won" else "e4"))
        sts(
            "-f", suite, "-e", "replies:r.jsonl", "--filter", case.id, "--name", name, "--out", name
        )
    entries = sts.json("report", "won", "level", "--csv", "b.csv")["boards"][0]["entries"]
    assert [entry["player"]["name"] for entry in entries] == ["level", "won"]
    assert entries[0]["percent"] < entries[1]["percent"]
    assert [float(row["loss"]) for row in csv.DictReader((sts.folder / "b.csv").open())] == [0, 40]
    assert "Blunders" in sts("report", "won", "level").stdout


def test_calibrate_fits_a_line_on_the_logarithm_of_the_loss(sts):
    suite, ratings = write_starts(sts, 120), ["name,elo,family"]

    def rate(name, blunders, *options, bad="g4"):
        moves = [bad] * blunders + ["e4"] * (120 - blunders)
        random.Random(blunders).shuffle(moves)
        return rate_replies(sts, suite, moves, "--name", name, "--out", name, *options)

    def elo_of(loss):
        return 3000 - 800 * math.log(loss + 0.1)

    for blunders in (4, 8, 16, 32, 64, 100):
        loss = rate(f"p{blunders}", blunders)["loss"]["mean"]
        ratings.append(f"p{blunders},{elo_of(loss)},f{blunders}")
    (sts.folder / "known.csv").write_text("\n".join(ratings))
    runs = [line.partition(",")[0] for line in ratings[1:]]
    fit = sts.json("calibrate", *runs, "--ratings", "known.csv", "-o", "own.json")
    assert fit["predictor"] == "loss" and fit["left_out"]["mean_error"] < 1
    assert json.loads((sts.folder / "own.json").read_text())["models"] == 6

    whole = rate("illegal", 12, "--calibration", "own.json", bad="Ke2")["rating"]
    assert whole["elo"] == pytest.approx(elo_of(5.5), abs=2)
    part = rate("part", 24, "--calibration", "own.json", "--limit", 40)
    assert part["rating"]["low"] < elo_of(part["loss"]["mean"]) - 200
    assert part["rating"]["high"] > elo_of(part["loss"]["mean"]) + 200


def test_cut_off_replies_and_flawless_ones_get_no_elo(sts):
    rows = sts.json("positions", "--limit", 40)["positions"]

    def rate(*others):
        replies = [{"id": row["id"], "reply": row["best_move"]} for row in rows]
        for reply, other in zip(replies, others, strict=False):
            reply |= other
        (sts.folder / "r.jsonl").write_text("".join(json.dumps(one) + "\n" for one in replies))
        return sts.json("-e", "replies:r.jsonl", "--limit", 40)

    wrong = [{"reply": "Final answer: a1a1"}] * 4
    assert rate(*wrong)["rating"]["elo"] and rate()["rating"]["elo"] is None
    cut = rate(*wrong, *({"reply": text, "finish_reason": "length"} for text in ("Well,", None)))
    assert (cut["rating"]["elo"], cut["illegal_first_tries"]["mean"]) == (None, 10)
    assert cut["complete"] and any("Raise --max-tokens" in note for note in cut["notes"])


def test_a_model_forfeits_only_where_every_try_fails(sts, llm_server):
    """Every fourth first try is illegal, and either the second is legal or there is none."""
    rows = sts.json("positions", "--limit", 40)["positions"]

    def elo(tries):
        script = []
        for number, row in enumerate(rows):
            moves = ["a1a1", row["best_move"]][:tries] if number % 4 == 0 else [row["best_move"]]
            script += [Say(f"Final answer: {move}") for move in moves]
        player = (*llm_server(*script).player(), "--max-attempts", tries)
        report = sts.json(*player, "--limit", 40, "-j", 1)
        assert report["illegal_first_tries"]["mean"] == 25
        return report["loss"]["mean"], report["rating"]["elo"]

    (loss, once), (same_loss, twice) = elo(1), elo(2)
    assert loss == same_loss and once < 0 < 300 < twice
