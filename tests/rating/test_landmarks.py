"""The known players beside an Elo."""

import csv
import json

from conftest import ROOT


def table(name):
    with (ROOT / "epd" / "calibration" / name).open() as file:
        return list(csv.DictReader(file))


LANDMARKS = table("landmarks.csv")


def around(elo):
    below = [row["name"] for row in LANDMARKS if int(row["elo"]) <= elo]
    above = [row["name"] for row in LANDMARKS if int(row["elo"]) > elo]
    return [below[-1] if below else None, above[0] if above else None]


def names(landmarks):
    return [landmarks[side] and landmarks[side]["name"] for side in ("below", "above")]


def test_the_table_rises_and_agrees_with_the_calibration():
    elos = [int(row["elo"]) for row in LANDMARKS]
    assert elos == sorted(elos) and LANDMARKS[0]["name"] == "random"
    measured = {row["name"]: row for row in table("all-moves.csv")}
    for row in (row for row in LANDMARKS if row["player"]):
        assert [row[key] for key in ("elo", "loss_percent")] == [
            measured[row["player"]][key] for key in ("elo", "loss_percent")
        ]


def answer(sts, name, reply):
    positions = sts.json("positions", "-f", "all-moves", "--limit", 30)["positions"]
    lines = [{"id": row["id"], "reply": reply(i, row)} for i, row in enumerate(positions)]
    (sts.folder / "r.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return sts("-f", "all-moves", "--limit", 30, "-e", "replies:r.jsonl", "--out", name).stdout


def test_only_the_ladders_scale_has_landmarks(sts):
    said = answer(sts, "run", lambda i, row: row["best_move"] if i else "no idea")
    report = sts.json("report", "run")
    below, above = around(report["rating"]["elo"])
    assert names(report["landmarks"]) == [below, above] and not report["below_random"]
    assert f"Nearest landmarks: {below} (" in said and f" and {above} (" in said
    (board,) = sts.json("report", "run", "run")["boards"]
    assert [landmark["name"] for landmark in board["landmarks"]] == [above, below]
    own = ("--calibration", ROOT / "epd" / "calibration" / "all-moves.json")
    report = sts.json("report", "run", *own)
    assert report["rating"]["elo"] and report["landmarks"] is None
    assert "andmarks" not in sts("report", "run", "run", *own).stdout


def test_a_player_without_legal_moves_is_plainly_below_random(sts):
    said = answer(sts, "run", lambda i, row: "no idea")
    assert "on the ladder's scale, below random\n" in said and "extrapolated" not in said
    assert "100.0% of its first tries were no legal move" in said


def test_a_match_has_landmarks_only_on_the_ladder(sts):
    weak = ("-e", "random", "--random-resign", 30, "--name", "weak")
    report = sts.json("match", "--ladder", *weak, "--games", 20, "--out", "games")
    assert names(report["landmarks"]) == [None, "random"]
    assert "Nearest landmarks: random (197 Elo)\n" in sts("report", "games").stdout
    anchored = ("-e", "random", "--elo", 100, "--games", 2)
    assert sts.json("match", *weak, *anchored)["landmarks"] is None
