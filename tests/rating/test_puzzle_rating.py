"""The puzzle rating in the report. Its arithmetic is tested in tests/stats."""

import csv
import json

import pytest

MATE = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2,g2g4 d8h4"


@pytest.mark.parametrize(
    ("solved", "rating", "line"),
    [(10, 1900, "1900 (95% interval"), (11, None, "above 1"), (0, None, "below 1")],
)
def test_lichess_puzzles_give_a_rating(sts, solved, rating, line):
    rows = [f"z{i},{MATE},1500,mate\n" for i in range(11)]
    (sts.folder / "p.csv").write_text("PuzzleId,FEN,Moves,Rating,Themes\n" + "".join(rows))
    replies = [
        json.dumps({"id": f"z{i}{epoch}", "reply": "Qh4" if i < solved else "a6"})
        for i in range(11)
        for epoch in ("", "#2")
    ]
    (sts.folder / "r").write_text("\n".join(replies))
    once = sts.json("-f", "p.csv", "-e", "replies:r", "--out", "run")["puzzle_rating"]
    assert (once["rating"], once["puzzles"]) == (rating, 11)
    assert (once["low"] is None, once["high"] is None) == (solved == 0, solved == 11)
    assert f"Puzzle rating: {line}" in sts("report", "run").stdout
    assert "Puzzle rating" in sts("report", "run", "run", "--csv", "board.csv").stdout
    row = next(csv.DictReader((sts.folder / "board.csv").read_text().splitlines()))
    assert row["puzzle_rating"] == str(rating or "")
    assert sts.json("-f", "p.csv", "-e", "replies:r", "--epochs", 2)["puzzle_rating"] == once


def test_other_suites_give_none(sts, own_suite):
    assert sts.json("-f", own_suite, "--limit", 2, "-e", "random")["puzzle_rating"] is None
