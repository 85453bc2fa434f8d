"""Matches: endings, schedules, faults, resuming and the SPRT."""

import csv
import shutil
import subprocess

import chess
import pytest

from llm_server import Fail, Say, mover
from pgn_games import RANDOM_PAIR, ending_by_rule, read_games, sans

pytest_plugins = ["llm_server"]


def moves_of(sts, name):
    return [(record["white"], record["black"], record["moves"]) for record in sts.records(name)]


def without_times(summary):
    for player in summary["players"]:
        del player["seconds"]
    return summary


def test_500_games_agree_with_python_chess_and_pgn_extract(sts, mock):
    # Small endgames keep most games short, and reach every kind of draw.
    fens = [
        chess.STARTING_FEN,
        "4k3/8/8/8/8/8/8/R3K3 w Q - 70 60",
        "7k/5K2/8/6Q1/8/8/8/8 b - - 60 60",
        "8/P5k1/8/3pP3/8/8/6Kp/8 w - d6 0 50",
        "6k1/5ppp/8/8/8/8/r4PPP/1R4K1 b - - 40 30",
    ]
    (sts.folder / "o.epd").write_text("\n".join(fens))
    common = ("match", "--openings", "o.epd", "--random-plies", 1)
    sts(*common, *RANDOM_PAIR, "--games", 100, "--pgn", "a.pgn")
    sts(*common, "-e", mock(), "-e", mock(), "--random-moves", 30, "--games", 400, "--pgn", "b.pgn")
    games = read_games(sts.folder / "a.pgn") + read_games(sts.folder / "b.pgn")
    assert len(games) > 450  # the others are repeats
    for game in games:
        board = game.board()
        for move in game.mainline_moves():
            assert ending_by_rule(board) is None
            board.push(move)
        assert game.headers["Ending"] == ending_by_rule(board)
        assert game.headers["Result"] == board.result(claim_draw=True)
    assert len({game.headers["Ending"] for game in games}) == 5
    extract = shutil.which("pgn-extract", path="/usr/games:/usr/bin:/usr/local/bin")
    if not extract:
        pytest.skip("pgn-extract is absent")
    command = [extract, "-s", "--nobadresults", "a.pgn", "b.pgn"]
    done = subprocess.run(command, cwd=sts.folder, capture_output=True, text=True, check=True)
    assert (done.stdout.count("[Event "), done.stderr) == (len(games), "")


def test_each_opening_is_played_with_both_colours_by_every_pairing(sts):
    options = (*RANDOM_PAIR, "-e", "random", "--games", 5, "--random-plies", 4, "--max-moves", 3)
    assert sts.json("match", *options)["games"] == 10
    summary = sts.json("match", *options, "--round-robin", "--out", "r")
    assert [sum(pairing["pairs"]) for pairing in summary["pairings"]] == [2, 2, 2]
    assert summary["endings"]["move_cap"] == 15
    assert summary["length"]["histogram"] == [{"moves": 5, "games": 15}]
    seats = {}
    for white, black, moves in moves_of(sts, "r"):
        seats.setdefault(tuple(moves.split()[:4]), []).append((white, black))
    all_six = [(0, 1), (1, 0), (0, 2), (2, 0), (1, 2), (2, 1)]
    assert list(seats.values()) == [all_six, all_six, all_six[::2]]


def test_players_of_one_name_are_told_apart(sts, mock):
    engine = ("-e", mock("option=Level type spin default 1 min 0 max 9"))
    players = (*engine, "--option", "Level=2", *engine, "--nodes", 5, *engine, "--nodes", 5)
    summary = sts.json("match", "--name", "m", "--depth", 1, *players, "--max-moves", 1)
    names = [player["name"] for player in summary["players"]]
    assert names == ["m (Level=2)", "m (nodes 5)", "m (nodes 5) #2"]


@pytest.mark.threads
def test_workers_resuming_and_shards_change_no_game(sts):
    match = ("match", *RANDOM_PAIR, "--games", 12, "--random-plies", 2)
    whole = without_times(sts.json(*match, "-j", 1, "--out", "whole"))
    sts(*match, "-j", 4, "--out", "parallel")
    lines = (sts.folder / "parallel").read_text().splitlines(keepends=True)
    (sts.folder / "cut").write_text("".join(lines[:6]) + lines[6][:40])
    sts(*match, "--out", "cut", "--resume")
    for shard in (1, 2):
        part = sts.json(*match, "--shard", f"{shard}/2", "--out", f"s{shard}")
        assert sum(part["pairings"][0]["pairs"]) == 3
    sts("merge", "s2", "s1", "-o", "merged")
    for name in ("parallel", "cut", "merged"):
        assert moves_of(sts, name) == moves_of(sts, "whole")
        assert without_times(sts.json("report", name)) == whole
    refusal = sts(*match, "--clock", 60, "--out", "cut", "--resume", status=2)
    assert "clock differs" in refusal.stderr


@pytest.mark.parametrize(
    ("action", "ending"),
    [("crash", "crash"), ("hang", "timeout"), ("illegal", "forfeit"), ("none", "forfeit")],
)
def test_an_engines_fault_loses_one_game_and_is_reported(sts, mock, action, ending):
    (sts.folder / "o.pgn").write_text("1. Nf3 Nf6\n1. d4 d5\n")
    engine = ("-e", mock(f"{action}@g8f6"), "--name", "bad", "--timeout", 0.5)
    options = ("--openings", "o.pgn", "--games", 4, "--max-moves", 1, "-j", 2, "--out", "r")
    summary = sts.json("match", *engine, "-e", "random", "--seed", 2, *options, status=3)
    first = sts.records("r")[0]
    assert (first["result"], first["ending"]) == ("0-1", ending)
    assert (summary["faults"][0]["game"], summary["faults"][0]["player"]) == (1, "bad")
    assert summary["endings"]["move_cap"] >= 2
    assert summary["players"][0]["losses"] == summary["fault_count"] == summary["endings"][ending]


def test_an_engine_works_in_its_folder(sts, mock):
    (sts.folder / "home").mkdir()
    script = sts.folder / "home" / "start.sh"
    script.write_text(f"touch was-here; exec {mock()}")
    match = ("match", "--depth", 1, "--max-moves", 1, "--out", "r", "-e", "random")
    engine = ("-e", "sh start.sh", "--dir", "home")
    sts(*match, *engine)
    assert (sts.folder / "home" / "was-here").exists()
    script.write_text(f"exec {mock()}")
    assert "binary or command differs" in sts(*match, *engine, "--resume", status=2).stderr
    assert "--dir takes a folder" in sts(*match, "-e", mock(), "--dir", "r", status=2).stderr


def test_a_player_resigns_as_often_as_asked(sts):
    summary = sts.json("match", *RANDOM_PAIR, "--random-resign", 25, "--games", 200)
    assert summary["endings"]["resignation"] == summary["players"][1]["losses"] > 195
    # After its first move, it makes three more on average.
    assert 3.4 < summary["players"][1]["moves"] / 200 < 4.6


def test_a_slow_engine_loses_on_time(sts, mock):
    players = ("-e", mock("delay=120"), "-e", "random")
    summary = sts.json("match", *players, "--clock", "0.05+0.001", "--pgn", "g.pgn")
    assert (summary["players"][0]["losses"], summary["endings"]["time"]) == (2, 2)
    tags = read_games(sts.folder / "g.pgn")[0].headers
    assert (tags["TimeControl"], tags["Termination"]) == ("0.05+0.001", "time forfeit")


def test_scores_adjudicate(sts, mock):
    ahead, behind = (mock(f"say=info depth 9 score cp {cp}") for cp in (700, -700))
    rules = ("--adjudicate-win", "600,3", "--games", 2)
    summary = sts.json("match", "-e", ahead, "-e", behind, *rules)
    assert (summary["players"][0]["wins"], summary["endings"]["adjudication"]) == (2, 2)
    assert summary["length"]["max"] == 4 + 3


def test_a_model_forfeits_after_five_tries_and_resigns_with_a_result(sts, llm_server):
    server = llm_server(Say(" Ke5"), Say(" e4"), *[Say(" Ke5")] * 5, Say(" 1-0"))
    options = ("-e", "random", "-j", 1, "--csv", "g.csv")
    summary = sts.json("match", *server.player("completions"), *options)
    assert (summary["endings"]["forfeit"], summary["endings"]["resignation"]) == (1, 1)
    model = summary["players"][0]
    assert (model["losses"], model["illegal_moves"], model["moves"]) == (2, 6, 1)
    assert "1. e4 " in server.requests[2].body["prompt"]
    first, second = csv.DictReader((sts.folder / "g.csv").open())
    assert first["player_one_failed_to_find_legal_move"] == second["player_two_resignation"]
    assert (first["player_one_illegal_moves"], second["player_two_resignation"]) == ("6", "True")


def test_an_outage_scores_nothing_and_is_resumed(sts, llm_server):
    good, state = mover(), {"down": True}
    server = llm_server(
        lambda request: Fail(503) if state["down"] and request.board.ply() > 1 else good(request)
    )
    match = ("match", *server.player(), "-e", "random", "--max-moves", 3, "--out", "r")
    assert sts.json(*match, status=3)["games"] == 0
    state["down"] = False
    assert sts.json(*match, "--resume")["endings"]["move_cap"] == 2


@pytest.mark.threads
def test_the_sprt_stops_at_the_same_game_for_any_workers(sts):
    match = ("match", *RANDOM_PAIR, "--max-moves", 2, "--sprt", "0,50")
    one = without_times(sts.json(*match, "-j", 1))
    many = sts.json(*match, "-j", 4, "--pgn", "g.pgn", "--sprt-gate", status=1)
    assert one == without_times(many)
    # Each drawn pair adds log((1 - 0.5715) / 0.5) = -0.154, and the bound is -2.94.
    assert (one["sprt"]["verdict"], one["games"]) == ("H0", 40)
    assert len(read_games(sts.folder / "g.pgn")) == 40
    passing = ("--max-moves", 2, "--sprt", "-50,0", "--sprt-gate")
    assert "H1 accepted after 40 games" in sts("match", *RANDOM_PAIR, *passing).stdout


def first_games(sts, text, *options):
    (sts.folder / "g.pgn").unlink(missing_ok=True)
    (sts.folder / "book").write_bytes(text.encode())
    options = ("--openings", "book", "--max-moves", 1, "--pgn", "g.pgn", *options)
    sts("match", *RANDOM_PAIR, *options)
    return read_games(sts.folder / "g.pgn")[::2]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_epd_openings_as_people_save_them(sts, end):
    fens = ["4k3/8/8/8/8/8/4P3/4K3 w - -", "4k3/4p3/8/8/8/8/8/4K3 b - - 3 20"]
    text = end.join(["\ufeffMy book", "# note", fens[0] + " hmvc 2; fmvn 9;", "", fens[1]])
    found = [game.headers["FEN"] for game in first_games(sts, text, "--games", 6)]
    assert found == [fens[0] + " 2 9", fens[1], fens[0] + " 2 9"]


def test_pgn_openings_are_cut_shuffled_and_checked(sts):
    firsts = [file + rank for file in "abcdefgh" for rank in "34"]
    text = "".join(f'[Event "?"]\n\n1. {move} {{c}} Nf6 2. Nf3 *\n\n' for move in firsts[:10])
    options = ("--opening-plies", 1, "--games", 20)
    games = first_games(sts, text, *options, "--shuffle")
    found = [sans(game)[0] for game in games]
    assert found != firsts[:10] and sorted(found) == firsts[:10]
    assert {game.headers["BookPlies"] for game in games} == {"1"}
    assert len(first_games(sts, "1. e5 *\n1. f3 e5 2. g4 Qh4# 0-1\n" + text, "--skip-bad")) == 1
    refusal = sts("match", *RANDOM_PAIR, "--openings", "book", status=2).stderr
    assert "book:1: 'e5' is illegal" in refusal


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--clock", "0+1"), "--clock takes"),
        (("--clock", "fast"), "--clock takes"),
        (("--sprt", "5,0"), "two rising"),
        (("--sprt", "0,5", "-e", "random"), "exactly two"),
        (("--sprt-gate",), "needs --sprt"),
        (("--adjudicate-win", "600"), "like 600,4"),
        (("--openings", "/dev/null"), "has no openings"),
        (("--pgn", "no/such.pgn"), "cannot write"),
    ],
)
def test_bad_usage_runs_nothing(sts, options, cause):
    assert cause in sts("match", *RANDOM_PAIR, *options, status=2).stderr
    assert not list(sts.folder.iterdir())
