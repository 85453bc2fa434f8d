"""Only games that are evidence count, each once and for the player who played it."""

import json
import random
import shutil

import pytest

from conftest import ROOT
from llm_server import mover
from pgn_games import RANDOM_PAIR, read_games

pytest_plugins = ["llm_server"]

SHORT = ("--max-moves", 2, "--depth", 1)


def game(round_tag, white, black, result, moves, tags=""):
    roster = f'[Round "{round_tag}"]\n[White "{white}"]\n[Black "{black}"]\n[Result "{result}"]\n'
    return f"{roster}{tags}\n{moves} {result}\n\n"


def lost_pairs(rounds):
    """Four openings, each lost by `new` with both colours."""
    seats = [("new", "old", "0-1"), ("old", "new", "1-0")]
    return [game(rounds(i), *seats[i % 2], f"1. {'abcd'[i // 2]}3 e5") for i in range(8)]


def report(sts, text, *options, encoding="utf-8"):
    (sts.folder / "g.pgn").write_text(text, encoding=encoding)
    return sts.json("report", "g.pgn", *options)


@pytest.fixture
def steady(mock):
    return ("-e", mock(), "--name", "a", "-e", mock(), "--name", "b")


@pytest.mark.parametrize("more", [(), ("--random-moves", 0), ("--random-moves", 1)])
def test_players_that_repeat_themselves_get_the_book(sts, steady, more):
    done = sts("match", *SHORT, *steady, *more, "--games", 6, "--out", "r")
    assert "openings from balanced" in done.stdout and "warning" not in done.stderr
    assert len({record["moves"] for record in sts.records("r")}) == 3


def test_a_match_counts_a_repeated_game_once(sts, steady):
    (sts.folder / "book").write_text("e4 e5\nd4 d5\n")
    match = ("match", *SHORT, *steady, "--openings", "book")
    summary = sts.json(*match, "--games", 12)
    assert (summary["games"], summary["pairings"][0]["pairs"]) == (4, [0, 0, 2, 0, 0])
    assert summary["repeats"] == 8
    test = sts.json(*match, "--sprt", "-50,0", "--sprt-gate", "--out", "r", status=1)["sprt"]
    assert (test["verdict"], test["pairs"]) == ("undecided", 2)
    sts("report", "r", "--sprt-gate", status=1)


@pytest.mark.parametrize("files", ["a b", "a a", "a a.pgn", "a.csv b", "a.pgn a.csv", "cut a.pgn"])
def test_a_repeated_game_counts_once_wherever_it_comes_from(sts, files):
    match = ("match", *RANDOM_PAIR, "--random-resign", 30, "--games", 10)
    sts(*match, "--out", "a", "--pgn", "a.pgn", "--csv", "a.csv", "-j", 1)
    sts(*match, "--out", "b")
    lines = (sts.folder / "a").read_text().splitlines(keepends=True)
    (sts.folder / "cut").write_text("".join(lines[:4]))
    once = sts.json("report", "a", "--sprt", "0,30")
    pooled = sts.json("report", *files.split(), "--sprt", "0,30")
    assert (pooled["games"], pooled["sprt"]["llr"]) == (10, once["sprt"]["llr"])


def test_games_that_are_alike_by_chance_all_count(sts):
    match = ("match", *RANDOM_PAIR, "--max-moves", 1, "--games", 200, "--pgn", "g.pgn")
    assert sts.json(*match, "--out", "r")["games"] == 200
    assert len({record["moves"] for record in sts.records("r")}) < 180
    assert sts.json("report", "g.pgn", "r")["games"] == 200


def test_bare_results_all_count_but_not_those_of_a_copy(sts):
    assert report(sts, game("?", "a", "b", "1-0", "") * 3)["games"] == 3
    shutil.copy(sts.folder / "g.pgn", sts.folder / "copy.pgn")
    assert sts.json("report", "g.pgn", "copy.pgn")["games"] == 3


@pytest.mark.parametrize(
    "rounds", [lambda i: i + 1, lambda i: f"{i // 2 + 1}.{i % 2 + 1}"], ids=["each", "dotted"]
)
def test_rounds_tell_the_pairs_and_the_first_player_in_any_order(sts, rounds):
    games = lost_pairs(rounds)
    for seed in range(8):
        random.Random(seed).shuffle(games)
        (pairing,) = report(sts, "".join(games), "--sprt", "0,20")["pairings"]
        assert (pairing["first"]["name"], pairing["pairs"]) == ("new", [4, 0, 0, 0, 0])


@pytest.mark.parametrize("rounds", [lambda i: i // 2 + 1, lambda _: "?"], ids=["shared", "none"])
def test_the_player_under_test_is_asked_for_where_the_file_does_not_tell(sts, rounds):
    games = lost_pairs(rounds)
    random.Random(1).shuffle(games)
    summary = report(sts, "".join(games), "--sprt", "0,20", "--first", "new")
    assert summary["pairings"][0]["pairs"] == [4, 0, 0, 0, 0]
    assert "--first" in sts("report", "g.pgn", "--sprt", "0,20", status=2).stderr


def test_the_order_of_run_files_does_not_choose_the_player_under_test(sts):
    sts("match", *RANDOM_PAIR, "--out", "ab")
    sts("match", *RANDOM_PAIR[4:], *RANDOM_PAIR[:4], "--out", "ba")
    assert "--first" in sts("report", "ab", "ba", "--sprt", "0,5", status=2).stderr


@pytest.mark.parametrize("tags", ["", '[Termination "illegal move"]\n'])
def test_a_last_illegal_move_is_a_forfeit(sts, tags):
    text = game(1, "a", "b", "0-1", "1. e4 e5 2. f1f5 {illegal}", tags)
    text += game(1, "b", "a", "1/2-1/2", "1. e4 e5")
    text += game(2, "a", "b", "0-1", "1. d4 e5 2. f1f5 d5") + game(2, "b", "a", "1-0", "1. Ke3")
    summary = report(sts, text)
    assert (summary["games"], summary["endings"]["forfeit"]) == (2, 1)
    assert (summary["players"][0]["percent"], summary["players"][0]["illegal_moves"]) == (25, 1)


def test_a_stored_fault_of_a_rung_is_not_rated(sts):
    lines = (ROOT / "tests/stored/2.0/ladder.jsonl").read_text().splitlines()
    header, *games = map(json.loads, lines)
    crashed = next(each for each in games if each["white"] > 0)
    crashed |= {"moves": "", "opening_plies": 0, "result": "0-1"}
    crashed |= {"ending": "crash", "failure": "crash"}
    (sts.folder / "r").write_text("".join(f"{json.dumps(line)}\n" for line in (header, *games)))
    summary = sts.json("report", "r")
    assert (summary["games"], summary["rating"]["percent"], summary["fault_count"]) == (1, 0, 1)


def test_pooled_matches_tell_players_apart_by_all_their_settings(sts, llm_server):
    player = llm_server(mover()).player()
    for name, seed, heat in (("a", 1, 0), ("b", 1, 1), ("c", 2, 1)):
        match = ("match", "--max-moves", 2, "--seed", seed, "--out", name, "--pgn", f"{name}.pgn")
        sts(*match, *player, "--temperature", heat, "-e", "random")
    players = sts.json("report", "a", "b", "c")["players"]
    found = {each["name"].split("(")[-1]: each["games"] for each in players}
    assert found == {"temperature 0)": 2, "temperature 1)": 4, "random": 6}
    assert "does not tell which" in sts("report", "a", "b", "a.pgn", status=2).stderr


def test_two_versions_of_a_model_are_not_pooled(sts, llm_server):
    match = ("match", "--max-moves", 1, *llm_server(mover()).player(), "-e", "random")
    for seed in (1, 2):
        sts(*match, "--seed", seed, "--out", f"r{seed}")
        header, *_ = (sts.folder / f"r{seed}").read_text().splitlines()
        games = sts.records(f"r{seed}")
        games[0]["sides"][0]["model"] = games[1]["sides"][1]["model"] = f"v{seed}"
        (sts.folder / f"r{seed}").write_text("\n".join([header, *map(json.dumps, games)]))
    assert "is v2 here, and v1" in sts("report", "r1", "r2", status=2).stderr


def test_an_accent_is_the_same_however_it_is_encoded(sts):
    text = game(1, "Ren\u00e9", "b", "1-0", "1. e4") + game(2, "b", "Rene\u0301", "1-0", "1. d4")
    assert [each["games"] for each in report(sts, text)["players"]] == [2, 2]


def test_builds_of_one_name_are_told_apart_by_path_and_known_again(sts, mock):
    for name in ("old", "new"):
        (sts.folder / name).write_text(f"#!/bin/sh\n# {name}\nexec {mock()}\n")
        (sts.folder / name).chmod(0o755)
    sts("match", *SHORT, "-e", "./old", "-e", "./new", "--out", "a")
    sts("match", *SHORT, "-e", "./new", "-e", "random", "--out", "b")
    players = sts.json("report", "a", "b")["players"]
    found = [(each["name"].split()[-1], each["games"]) for each in players]
    assert found == [("(./old)", 2), ("(./new)", 4), ("random", 2)]


def test_names_in_latin_1(sts):
    text = game(1, "Müller", "Möller", "1-0", "1. e4") + game(2, "Möller", "B", "1-0", "1. d4")
    summary = report(sts, text, encoding="latin-1")
    assert [each["name"] for each in summary["players"]] == ["Müller", "Möller", "B"]
    rows = "player_one,player_two,result\nMüller,Möller,1-0\n"
    (sts.folder / "g.csv").write_text(rows, encoding="latin-1")
    assert [each["name"] for each in sts.json("report", "g.csv")["players"]] == ["Müller", "Möller"]


@pytest.mark.parametrize(
    "moves",
    [
        "0. e4 e5 1. Nf3",
        "1. e2 – e4 e7 - e5 2. Ng1 – f3",
        "1. e4 {a {b} c {d} e} e5 2. Nf3",
        "1. e4 {a { b} e5 {c} 2. Nf3",
    ],
)
def test_moves_as_people_write_them(sts, moves):
    report(sts, game(1, "a", "b", "1-0", moves), "--pgn", "out.pgn")
    assert str(read_games(sts.folder / "out.pgn")[0].mainline_moves()) == "1. e4 e5 2. Nf3"


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("1. e4 e5 2. Sf3", "piece letter of another language"),
        ("1. e4 {a {b}\nc} e5", "a comment ends at its first }"),
    ],
)
def test_the_cause_of_an_unreadable_game_is_named(sts, moves, cause):
    (sts.folder / "g.pgn").write_text(game(1, "a", "b", "0-1", moves))
    assert cause in sts("report", "g.pgn", status=2).stderr


def test_books_of_chess960_are_refused(sts):
    double = "nrbbknqr/pppp1ppp/4p3/8/3P4/8/PPP1PPPP/RKNNBBQR w KQkq - 0 2\n"
    passes = "rbbqknnr/pppppppp/8/8/8/8/PPPPPPPP/RBBQKNNR w KQkq - 0 1\n"
    for text, more in (
        (double, ()),
        (passes + 2 * double, ()),
        (passes + 2 * double, ("--skip-bad",)),
    ):
        (sts.folder / "book").write_text(text)
        refusal = sts("match", *RANDOM_PAIR, "--openings", "book", *more, status=2).stderr
        assert "Chess960, which is not supported" in refusal.splitlines()[-1]


def test_the_gate_of_a_stored_test_is_that_of_the_match(sts):
    match = ("match", *RANDOM_PAIR, "--max-moves", 2, "--sprt-gate")
    for name, bounds, status in (("pass", "-50,0", 0), ("fail", "0,50", 1)):
        sts(*match, "--sprt", bounds, "--out", name, status=status)
        sts("report", name, "--sprt-gate", status=status)
    sts("report", "fail", "--sprt", "-50,0", "--sprt-gate")
    lines = (sts.folder / "pass").read_text().splitlines(keepends=True)
    (sts.folder / "cut").write_text("".join(lines[:5]))
    sts("report", "cut", "--sprt-gate", status=3)
