"""What engine authors do with matches: quote them, extend them, pool them and read others' PGN."""

from itertools import permutations

import chess
import pytest

from conftest import ROOT
from pgn_games import RANDOM_PAIR, read_games, sans

EVEN = ("--random-resign", 30, *RANDOM_PAIR)
RESULTS = {0: ("0-1", "1-0"), 1: ("1/2-1/2", "1/2-1/2"), 2: ("1-0", "0-1")}


def game(round_tag, white, black, result, tags="", moves="1. e4 {book} e5 {+0.10/5 0.1s}"):
    roster = f'[Round "{round_tag}"]\n[White "{white}"]\n[Black "{black}"]\n[Result "{result}"]\n'
    return f"{roster}{tags}\n{moves} {result}\n\n"


def opening(number):
    """Pawn moves that differ for each number."""
    white, black = list(permutations("abcdefgh", 2))[number % 56], "abcdefgh"[number // 56 % 8]
    return f"1. {white[0]}3 {black}6 2. {white[1]}{3 + number // 448}"


def pgn_of(pairs):
    """A tournament manager's PGN for these pentanomial counts, with the return games held back."""
    totals = [total for total, count in enumerate(pairs) for _ in range(count)]
    firsts = [
        game(i, "new", "old", RESULTS[total // 2][0], moves=opening(i))
        for i, total in enumerate(totals)
    ]
    returns = [
        game(i, "old", "new", RESULTS[(total + 1) // 2][1], moves=opening(i))
        for i, total in enumerate(totals)
    ]
    return "".join(firsts + returns[::-1])


# What fastchess (commit 74deac23) printed for matches with these counts.
@pytest.mark.parametrize(
    ("pairs", "bounds", "model", "elo", "nelo", "los", "level", "llr"),
    [
        ([8, 7, 17, 15, 13], "0,5", "normalized", "+52.51", "+56.92", "96.36", "28.33", "0.26"),
        ([1, 2, 12, 0, 10], "0,100", "normalized", "+115.23", "+131.47", "99.63", "48.00", "3.09"),
        ([4, 5, 13, 10, 8], "0,20", "logistic", "+56.96", "+65.87", "95.50", "32.50", "0.78"),
        ([2, 0, 2, 6, 30], "-3,7", "logistic", "+358.81", "+391.20", "100.00", "5.00", "1.02"),
    ],
)
def test_figures_agree_with_fastchess(sts, pairs, bounds, model, elo, nelo, los, level, llr):
    (sts.folder / "g.pgn").write_text(pgn_of(pairs) + game("last", "new", "old", "1-0"))
    text = sts("report", "g.pgn", "--sprt", bounds, "--sprt-model", model, "--first", "new").stdout
    lines = (f"  Elo      {elo},", f"nElo     {nelo},", f"LOS      {los}%", f"pairs {level}%")
    for line in (*lines, f"Ptnml(0-2): {pairs}", f"LLR      {llr},", f"in {model} Elo"):
        assert line in text
    assert "leaving out 1 unpaired game" in text


def test_pgn_as_other_tools_write_it(sts):
    flag, illegal = '[Termination "time forfeit"]\n', '[Termination "illegal move"]\n'
    games = [
        "\ufeffMy games\n\n" + game("1.1", "old", "new", "0-1", flag + '[TimeControl "8+0.08"]\n'),
        game("1.2", "new", "old", "0-1", illegal, "1. f3 e5"),
        game("2.1", "old", "new", "0-1", "", "1. f3 e5 2. g4 Qh4#"),
        game("2.2", "new", "old", "*"),
        game("3.1", "old", "new", "1-0", "", "1. e4 Ke7 2. d4"),
        game("3.2", "new", "new", "1-0"),
    ]
    (sts.folder / "g").write_text("".join(games), newline="\r\n")
    done = sts("report", "g")
    assert "old vs new" in done.stdout and done.stderr.count("the game is left out") == 3
    assert "g:27: there is no result" in done.stderr
    report = sts.json("report", "g", "--first", "new")
    (pairing,) = report["pairings"]
    assert (pairing["wins"], pairing["losses"], pairing["pairs"]) == (2, 1, [0, 0, 1, 0, 0])
    assert [report["endings"][key] for key in ("time", "forfeit", "checkmate")] == [1, 1, 1]
    assert report["players"][0]["illegal_moves"] == 1
    assert "no game has a player called 'x'" in sts("report", "g", "--first", "x", status=2).stderr
    (sts.folder / "book.pgn").write_text('[Event "?"]\n\n1. e4 *\n')
    assert "has no finished game" in sts("report", "book.pgn", status=2).stderr


def test_matches_are_pooled_whatever_their_files(sts):
    match = ("match", *EVEN, "--games", 20, "--random-plies", 4)
    parts = [sts.json(*match, "--seed", n, "--out", f"r{n}", "--pgn", f"p{n}") for n in (1, 2)]
    counts = [sum(part["pairings"][0]["pairs"][i] for part in parts) for i in range(5)]
    pooled = sts.json("report", "r1", "r2", "--sprt", "0,5", "--pgn", "all")
    assert (pooled["games"], pooled["pairings"][0]["pairs"], pooled["notes"]) == (40, counts, [])
    assert pooled["sprt"]["path"][-1] == {"games": 40, "llr": pooled["sprt"]["llr"]}
    assert sts.json("report", "r1", "p2")["pairings"] == pooled["pairings"]
    assert sts.json("report", "all")["pairings"] == pooled["pairings"]
    assert "20 games, leaving out 20 that repeat" in sts("report", "r1", "p1").stdout
    sts("match", *RANDOM_PAIR, "--random-resign", 30, "--out", "r3")
    assert "a (random-resign 30) vs" in sts("report", "r1", "r3").stdout


def test_more_games_extend_a_match_and_keep_those_played(sts):
    match = ("match", *EVEN, "-e", "random", "--openings", "balanced")
    sts(*match, "--games", 3, "--out", "r")
    before = {game["moves"] for game in sts.records("r")}
    done = sts(*match, "--games", 6, "--out", "r", "--resume")
    assert "6 of 12 games are done" in done.stderr
    assert before < {game["moves"] for game in sts.records("r")}
    sts(*match, "--games", 6, "--out", "whole")
    extended, whole = (
        [(game["white"], game["black"], game["moves"].split()[:8]) for game in sts.records(name)]
        for name in ("r", "whole")
    )
    assert extended == whole
    stored = (sts.folder / "r").read_text()
    more = (*match, "--out", "r", "--resume", "--games")
    assert "games differs" in sts(*more, 4, status=2).stderr
    assert "max-moves differs" in sts(*more, 8, "--max-moves", 9, status=2).stderr
    assert "the --shard differs" in sts(*more, 8, "--shard", "1/2", status=2).stderr
    assert (sts.folder / "r").read_text() == stored
    sts(*match)
    assert "4 of 8 games are done" in sts(*match, "--games", 4, "--resume").stderr


def test_the_balanced_book_has_2000_different_positions():
    positions = set()
    for line in (ROOT / "epd" / "balanced.txt").read_text().splitlines():
        board = chess.Board()
        for word in line.split():
            if not word.endswith("."):
                board.push_san(word)
        positions.add((board.board_fen(), board.turn))
    assert len(positions) >= 2000


def test_an_sprt_takes_the_balanced_book_and_names_its_conditions(sts, mock):
    engines = ("--depth", 2, "-e", mock(), "--name", "a", "-e", mock(), "--name", "b")
    test = ("--sprt", "0,100", "--sprt-model", "normalized", "--max-moves", 1)
    done = sts("match", *engines, *test, "--pgn", "g.pgn", "--out", "r")
    assert "warning" not in done.stderr
    for part in ("openings from balanced, at most 1 move", "Both     depth 2", "in normalized Elo"):
        assert part in done.stdout
    openings = [tuple(sans(game)[:8]) for game in read_games(sts.folder / "g.pgn")]
    assert openings[::2] == openings[1::2] and len(set(openings)) == len(openings) / 2
    sprt = sts.json("report", "r")["sprt"]
    assert (sprt["verdict"], sprt["model"]) == ("H0", "normalized")
    assert [point["games"] for point in sprt["path"]] == [*range(2, len(openings) + 1, 2)]
    too_wide = ("--sprt", "0,300", "--sprt-model", "normalized")
    assert "within ±200" in sts("match", *engines, *too_wide, status=2).stderr


def test_the_path_of_a_long_test_is_thinned_evenly(sts):
    (sts.folder / "g.pgn").write_text(pgn_of([1, 100, 400, 100, 0]))
    path = sts.json("report", "g.pgn", "--sprt", "0,5", "--first", "new")["sprt"]["path"]
    assert [point["games"] for point in path] == [*range(8, 1201, 8), 1202]
