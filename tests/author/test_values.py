"""Value tables: reading them, making them from games, and merging new tables into a suite."""

import json
import math
import re
from collections import Counter

import chess
import pytest

from conftest import ROOT

VALUES = ROOT / "tests/support/values.epd"
ANALYST = ("-e", "stockfish", "--depth", 2, "-h", 1, "-j", 1)
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w - -"


def board_after(history):
    board = chess.Board()
    for san in history.split():
        board.push_san(san)
    return board


def pgn(history, tags='[Event "?"]\n'):
    return f"{tags}\n{chess.Board().variation_san(board_after(history).move_stack)} *\n\n"


def test_a_value_table_keeps_its_scale_replies_and_history(sts):
    row = sts.json("positions", "-f", VALUES)["positions"][0]
    given = chess.Board.from_epd(VALUES.read_text().splitlines()[0])[1]
    assert (row["max_points"], row["replies"], row["history"]) == (
        1000,
        given["Replies"],
        given["History"],
    )
    assert sts.json("check", VALUES)["warnings"] == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (", Nd4=81", "", "each of the 28 legal moves"),
        ("Nc3=525", "Nc3=1001", "up to 1000 points"),
        (' e5d4"; H', '"; H', "one reply"),
        ('Replies "f8b4 ', 'Replies "f8f4 ', "f8f4"),
        (' Nf6";', '";', "History: the moves lead to another position"),
        (' Nf6";', ' Nf5";', "Nf5"),
    ],
)
def test_a_damaged_value_table_is_refused(sts, old, new, message):
    line = VALUES.read_text().splitlines()[0]
    assert old in line
    (sts.folder / "bad.epd").write_text(line.replace(old, new))
    assert message in sts("-f", "bad.epd", "-e", "random", status=2).stderr


def test_every_legal_move_gets_the_value_of_its_score(sts):
    (sts.folder / "in.epd").write_text(f'{MATE_IN_ONE} id "a.1";\n{chess.STARTING_FEN} id "a.2";\n')
    analysis = sts.json("analyze", "-f", "in.epd", *ANALYST, "--multipv", "all", "--out", "a.jsonl")
    assert sts.json("build", "a.jsonl", "-f", "in.epd", "-o", "out.epd")["values"]
    lines = (sts.folder / "out.epd").read_text().splitlines()
    for line, position in zip(lines, analysis["analysis"], strict=True):
        board, operations = chess.Board.from_epd(line)
        assert set(operations["c9"].split()) == {move.uci() for move in board.legal_moves}
        scores = [found["score"] for found in position["lines"]]
        assert [int(points) for points in operations["c8"].split()] == [
            round(1000 / (1 + math.exp(-0.00368 * cp))) if abs(cp) < 31000 else 1000 * (cp > 0)
            for cp in scores
        ]
        assert operations["Replies"].split() == [
            [*found["pv"].split(), "-"][1] for found in position["lines"]
        ]
    assert 'c0 "Rd8#=1000, ' in lines[0]
    sts("build", "a.jsonl", "-f", "out.epd", "--maxpoint", 10, "-o", "points.epd")
    assert "Replies" not in (sts.folder / "points.epd").read_text()


def test_a_few_lines_cannot_replace_a_value_table(sts):
    sts("analyze", "-f", VALUES, *ANALYST, "--out", "a.jsonl")
    assert "--multipv all" in sts("build", "a.jsonl", "-f", VALUES, "-o", "o.epd", status=2).stderr


def test_games_give_a_few_open_positions_each_with_their_histories(sts):
    histories = re.findall(r'History "([^"]*)"', VALUES.read_text())[4:]
    (sts.folder / "g.pgn").write_text("".join(map(pgn, histories * 2)))
    games = ("--from-games", "g.pgn")
    analysis = sts.json("analyze", *games, *ANALYST, "--multipv", "all", "--out", "a.jsonl")[
        "analysis"
    ]
    built = sts.json("build", "a.jsonl", *games, "-o", "out.epd")
    rows = sts.json("positions", "-f", "out.epd")["positions"]
    scores = {one["id"]: [line["score"] for line in one["lines"]] for one in analysis}
    still_open = [id for id, (best, second, *_) in scores.items() if best >= -500 and second <= 500]
    assert [row["id"] for row in rows] == still_open
    assert built["decided"] == len(analysis) - len(rows)
    assert len({row["fen"] for row in rows}) == len(rows)
    assert {row["theme"] for row in rows} == {"opening", "middlegame", "endgame"}
    assert all(board_after(row["history"]).fen() == row["fen"] for row in rows)
    late = [row for row in rows if len(row["history"].split()) > 10]
    assert max(Counter((row["history"][:40], row["theme"]) for row in late).values()) <= 3
    other = sts.json("analyze", *games, *ANALYST, "--multipv", 1, "--seed", 2)["analysis"]
    assert [one["fen"] for one in other] != [one["fen"] for one in analysis]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("suite", "multipv"), [(VALUES, "all"), (ROOT / "epd/fresh-v1.epd", 3)])
def test_a_merge_leaves_every_other_line_as_it_is(sts, suite, multipv, end):
    first, second, third = suite.read_text().splitlines()[:3]
    lines = ["\ufeff# Café ", "", first.replace("; ", " ;  "), second, third + "  # last"]
    (sts.folder / "in.epd").write_bytes(end.join(lines).encode())
    sts(
        "analyze",
        "-f",
        "in.epd",
        "--filter",
        "2$",
        *ANALYST,
        "--multipv",
        multipv,
        "--out",
        "a.jsonl",
    )
    built = sts.json("build", "a.jsonl", "-f", "in.epd", "--merge", "-o", "merged.epd")
    assert (built["positions"], built["dropped"]) == (1, [])
    sts("build", "a.jsonl", "-f", "in.epd", "--filter", "2$", "-o", "part.epd")
    lines[3] = (sts.folder / "part.epd").read_text().splitlines()[-1]
    assert lines[3] != second
    assert (sts.folder / "merged.epd").read_bytes() == end.join(lines).encode()


def test_a_merge_puts_no_other_scale_into_a_suite(sts):
    sts("analyze", "-f", "fresh", "--limit", 1, *ANALYST, "--multipv", "all", "--out", "a.jsonl")
    merge = ("build", "a.jsonl", "-f", "fresh", "--merge", "-o", "out.epd")
    assert "--maxpoint" in sts(*merge, "--maxpoint", 10, status=2).stderr
    assert sts.json(*merge)["maxpoint"] == 100


def rows_of(sts, name):
    return [json.loads(line) for line in (sts.folder / name).read_text().splitlines()]


def test_generate_plays_games_and_gives_rows_that_score_takes(sts):
    command = ("generate", *ANALYST, "--count", 30, "-o", "train.jsonl")
    sts(*command)
    rows = rows_of(sts, "train.jsonl")
    assert len({row["id"] for row in rows}) == len({row["fen"] for row in rows}) == 30
    assert all(
        row["fen"] in row["prompt"] and board_after(row["history"]).fen() == row["fen"]
        for row in rows
    )
    asked = "".join(json.dumps(row | {"reply": row["best_move"]}) + "\n" for row in rows)
    assert {json.loads(line)["loss"] for line in sts("score", stdin=asked).stdout.splitlines()} == {
        0
    }
    (sts.folder / "train.jsonl.work/step-001.values.jsonl").unlink()
    sts(*command, "--resume")
    assert rows_of(sts, "train.jsonl") == rows


def test_generate_takes_nothing_from_a_game_of_a_built_in_suite(sts):
    known = re.findall(r'History "([^"]*)"', (ROOT / "epd/all-moves.epd").read_text())[-20:]
    own = re.findall(r'History "([^"]*)"', VALUES.read_text())[-1]
    (sts.folder / "g.pgn").write_text("".join(map(pgn, [*known, own])))
    done = sts("generate", *ANALYST, "--from-games", "g.pgn", "-o", "train.jsonl")
    assert "the games ran out" in done.stderr
    rows = rows_of(sts, "train.jsonl")
    assert rows
    assert all(own.startswith(row["history"]) for row in rows)
