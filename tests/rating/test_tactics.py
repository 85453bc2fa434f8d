"""Suites whose positions are solved or not: time to solution, early stops and mates."""

import csv

import pytest

from llm_server import Say
from shell_engine import pawn_suite, shell_engine

pytest_plugins = ["llm_server"]

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
MATE_IN_TWO = "7k/8/5K2/8/8/8/8/R7 w - -"
MATED_IN_ONE = "7k/8/6K1/8/8/8/8/R7 b - -"


def saying(*lines):
    return "; ".join(f"echo '{line}'" for line in lines)


def rate(sts, suite, search, *options):
    """The report and the CSV rows, which must be the same from the run file."""
    (sts.folder / "s.epd").write_text(suite)
    engine = shell_engine(sts.folder / "engine", search)
    report = sts.json("-f", "s.epd", "-e", engine, "--depth", 20, "--out", "run", *options)
    assert sts.json("report", "run", "--csv", "rows.csv") == report
    return report, list(csv.DictReader((sts.folder / "rows.csv").read_text().splitlines()))


def test_a_position_is_solved_since_the_last_change_to_a_right_move(sts):
    search = saying(
        "info depth 1 nodes 10 score cp 1 pv e2e4",
        "info depth 2 nodes 20 score cp 2 pv a2a3",
        "info depth 3 nodes 30 score cp 9 lowerbound pv d2d4",
        "info depth 3 nodes 35 multipv 2 score cp 0 pv a2a3",
        "info depth 4 pv e2e4 e7e5 g1f3 score cp 35 nodes 40",
    )
    suite = f'{START} bm e4 d4; id "two";\n{START} bm e4; id "one";\n{START} am e4; id "avoid";\n'
    report, rows = rate(sts, suite, f"{search}; sleep 0.1; echo bestmove e2e4")
    assert [(row["solved_depth"], row["solved_nodes"]) for row in rows] == [
        ("3", "30"),
        ("4", "40"),
        ("", ""),
    ]
    assert (rows[0]["score"], rows[0]["pv"]) == ("35", "e4 e5 Nf3")
    assert 0 < float(rows[0]["solved_ms"]) < float(rows[0]["time_ms"])
    tactics = report["tactics"]
    assert (tactics["solved"], tactics["failed"]) == (2, ["avoid"])
    assert tactics["depth"] == {"median": 3.5, "mean": 3.5}
    for point in tactics["curve"]:
        assert point["solved"] == sum(float(r["solved_ms"]) <= point["time_ms"] for r in rows[:2])
    assert tactics["curve"][-1]["solved"] == 2
    assert "Failed: avoid\nSolved: 2 of 3\n" in sts("report", "run").stdout

    (sts.folder / "other.epd").write_text(f'{START} bm e4 a3; id "two";\n')
    rescored = sts.json("report", "run", "-f", "other.epd")["tactics"]
    assert (rescored["solved"], rescored["depth"]) == (1, None)


@pytest.mark.parametrize(("first_right", "stopped_at"), [(1, 8), (7, 10), (30, 0)])
def test_a_search_is_stopped_once_it_has_held_the_move(sts, first_right, stopped_at):
    def thought(depth):
        return f"info depth {depth} score cp 1 pv {'e2e4' if depth >= first_right else 'a2a3'}"

    def stops_after(last):
        (sts.folder / "log").unlink(missing_ok=True)
        (sts.folder / "run").unlink(missing_ok=True)
        search = saying(*map(thought, range(1, last + 1)), "bestmove e2e4")
        rate(sts, pawn_suite(1), search, "--stop-when-solved", "--log-file", "log")
        return (sts.folder / "log").read_text().count(" stop\n")

    assert stops_after(stopped_at - 1 if stopped_at else 20) == 0
    assert not stopped_at or stops_after(stopped_at) == stops_after(20) == 1


@pytest.mark.parametrize(
    ("claim", "said", "verdict"),
    [
        ("dm 2", "mate 2 pv f6g6 h8g8 a1a8", "best"),
        ("bm #2", "mate 2 pv f6g6", "best"),
        ("dm 9", "mate 2 pv f6g6 h8g8 a1a8", "best"),
        ("bm Kf7; dm 2", "mate 2 pv f6g6 h8g8 a1a8", "best"),
        ("dm 2", "mate 3 pv f6g6 h8g8", "found"),
        ("dm 2", "cp 900 pv f6g6 h8g8 a1a8", ""),
        ("dm 2", "mate 2 lowerbound pv f6g6", ""),
        ("dm 2", "mate 2 pv f6g6 h8h7 a1a8", "false"),
        ("dm 2", "mate 2 pv f6g6 h8g8 a1a7", "false"),
        ("dm 2", "mate 1 pv f6g6", "false"),
        ("dm 2", "mate 5 pv f6f7 h8h7 a1g1 h7h8 g1g7", "false"),  # stalemate
        ("dm 2", "mate -2 pv f6g6", "false"),
        ("bm #-1", "mate -1 pv h8g8 a1a8", "best"),
        ("bm #-1", "mate 1 pv h8g8", "false"),
    ],
)
def test_mates_are_judged_by_score_and_line(sts, claim, said, verdict):
    suite = f'{MATED_IN_ONE if "-" in claim else MATE_IN_TWO} {claim}; id "M";\n'
    move = said.partition("pv ")[2][:4]
    report, (row,) = rate(sts, suite, saying(f"info depth 5 score {said}", f"bestmove {move}"))
    assert (row["mate"], report["best"], report["points"]) == (verdict, *[verdict == "best"] * 2)
    assert report["mates"] == {
        "positions": 1,
        "found": verdict in ("found", "best"),
        "best": verdict == "best",
        "false_claims": verdict == "false",
        "false_claim_ids": ["M"] * (verdict == "false"),
    }


@pytest.mark.parametrize(
    ("claim", "said", "move", "verdict"),
    [
        ("bm Kg6 Kf7; dm 2", "mate 2 pv f6g6 h8g8 a1a8", "a1a7", "false"),
        ("dm 2", "mate 2 pv a1a7", "a1a7", "false"),
        ("dm 2", "mate 2 pv f6g6 h8g8 a1a8", "f6f7", "best"),
        ("dm 3", "mate 3 pv f6e5", "f6e5", "false"),
        ("dm 9", "mate 9 pv f6g6", "f6e5", ""),
        ("dm 9", "mate 9 pv f6g6", "f6g6", "best"),
        ("bm Kg6; dm 9", "mate 9 pv f6e5", "f6e5", ""),
    ],
)
def test_the_move_played_must_keep_the_mate(sts, claim, said, move, verdict):
    search = saying(f"info depth 5 score {said}", f"bestmove {move}")
    report, (row,) = rate(sts, f"{MATE_IN_TWO} {claim};\n", search)
    assert (row["mate"], report["points"]) == (verdict, verdict == "best")
    # As 2.0 stored it.
    run = sts.folder / "run"
    run.write_text(run.read_text().replace('"points":0', '"points":1'))
    assert sts.json("report", "run") == report


@pytest.mark.parametrize(("move", "points"), [("Kg6", 1), ("Ra7", 0)])
def test_a_mate_without_a_score_is_searched_for_or_refused(sts, llm_server, move, points):
    model = ("-f", "-", *llm_server(Say(move)).player())
    assert sts.json(*model, stdin=f"{MATE_IN_TWO} dm 2;\n")["points"] == points
    assert "no best move" in sts(*model, stdin=f"{MATE_IN_TWO} dm 9;\n", status=2).stderr


@pytest.mark.parametrize("engine", ["toga2", "fairymax"])
def test_real_engines_of_both_protocols_show_their_mate(sts, engine):
    options = ("-f", "-", "-e", engine, "-h", 4, "--depth", 5, "--out", "run")
    assert sts.json(*options, stdin=f"{MATE_IN_TWO} dm 2;\n")["mates"]["best"] == 1
    assert sts.records("run")[0]["pv"][:4] in ("f6g6", "f6f7")


def test_the_distance_is_part_of_the_suite_and_of_its_missed_positions(sts):
    (sts.folder / "m.epd").write_text(f'{MATE_IN_TWO} bm #2; id "M";\n')
    sts("-f", "m.epd", "-e", "random", "--out", "run.jsonl", "--log")
    missed = (sts.folder / "run-missed.epd").read_text()
    assert missed == f'{MATE_IN_TWO} id "M"; dm 2; Listed "missed";\n'
    (sts.folder / "m.epd").write_text(f'{MATE_IN_TWO} bm #3; id "M";\n')
    again = sts("-f", "m.epd", "-e", "random", "--out", "run.jsonl", "--resume", status=2)
    assert "suite differs" in again.stderr
