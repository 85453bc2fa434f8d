"""A person at the terminal, and single moves for scripts."""

import signal

import chess
import pytest

from pgn_games import read_games, sans


def play(sts, typed, *options, **more):
    done = sts("play", "--pgn", "g.pgn", *options, stdin="\n".join(typed) + "\n", **more)
    return done.stdout, read_games(sts.folder / "g.pgn")[-1]


def test_entry_is_forgiving_and_undo_takes_back_a_move_each(sts, mock):
    typed = ["undo", "d4", "undo", "1. E2 E4", "knight to f3", "bc4", "castle", "resign"]
    screen, game = play(sts, typed, "-e", mock())
    assert sans(game)[::2] == ["e4", "Nf3", "Bc4", "O-O"]
    assert (game.headers["Result"], game.headers["Ending"]) == ("0-1", "resignation")
    assert "no move to take back" in screen and "White resigns" in screen


@pytest.mark.parametrize(
    ("fen", "typed", "advice"),
    [
        (chess.STARTING_FEN, "Nf4", "'Nf4' is illegal. Legal knight moves: Na3 Nc3 Nf3 Nh3"),
        (chess.STARTING_FEN, "e2e5", "Legal pawn moves: e3 e4\n"),
        (chess.STARTING_FEN, "e4e5", "no piece on e4"),
        (chess.STARTING_FEN, "Qd3", "no queen that can move"),
        (chess.STARTING_FEN, "O-O", "cannot castle"),
        (chess.STARTING_FEN, "hello\x1b[2J", "'hello [2J' is not a move"),
        ("4k3/P7/8/8/8/8/8/4K3 w - -", "a8", "could be: a8=Q+ a8=R+ a8=B a8=N"),
        ("4k3/8/8/8/8/8/4K3/R6R w - -", "Rd1", "could be: Rad1 Rhd1"),
        ("4k3/8/8/8/8/8/P6P/r6K w - -", "a3", "you are in check. You can play: Kg2"),
    ],
)
def test_a_bad_move_is_explained(sts, fen, typed, advice):
    screen, game = play(sts, [typed], "-e", "random", "--fen", fen)
    assert advice in screen
    assert (sans(game), game.headers["Result"]) == ([], "*")


def test_black_sees_the_board_from_its_side_and_can_mate(sts):
    screen, game = play(sts, ["Qh4"], "-e", "random", "--moves", "f3 e5 g4")
    assert "h g f e d c b a" in screen and "White is checkmated. 0-1" in screen
    assert (game.headers["Black"], sans(game)[-1]) == ("human", "Qh4#")


def test_ctrl_c_saves_a_game_that_can_be_continued(sts):
    with sts.start("play", "-e", "random", "--color", "black") as process:
        next(line for line in process.stdout if "White played" in line)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    (path,) = sts.folder.glob("game-*.pgn")
    sts("play", "-e", "random", "--game", path, "--pgn", path, stdin="Nf6\nquit\n")
    first, second = map(sans, read_games(path))
    assert (len(first), len(second), second[:2]) == (1, 3, [*first, "Nf6"])


def test_an_engines_crash_ends_the_game(sts, mock):
    _, game = play(sts, ["e4"], "-e", mock("crash@4P3"), status=3)
    assert (game.headers["Result"], game.headers["Ending"]) == ("1-0", "crash")


def test_a_human_sits_a_suite_in_two_goes(sts):
    board = chess.STARTING_FEN.removesuffix(" 0 1")
    lines = [f'{board} bm {move}; id "p{move}";\n' for move in ("e4", "d4", "c4")]
    (sts.folder / "s.epd").write_text("".join(lines))
    rate = ("rate", "-f", "s.epd", "-e", "human", "--out", "r")
    assert "--resume" in sts(*rate, stdin="e5\ne4\n", status=130).stderr
    report = sts.json(*rate, "--resume", stdin="skip\nc2c4\n")
    assert (report["positions"], report["best"], report["outcomes"]["no_answer"]) == (3, 2, 1)


def test_a_human_plays_a_match(sts):
    summary = sts.json("match", "-e", "human", "-e", "random", stdin="e4\nundo\nresign\nresign\n")
    assert (summary["players"][0]["losses"], summary["endings"]["resignation"]) == (2, 2)


@pytest.mark.parametrize("moves", ["e4 e5", "1. e4 e5 2.", "e2e4,e7e5"])
def test_move_prints_a_legal_move_in_each_form(sts, moves):
    board = chess.Board()
    board.push_san("e4")
    board.push_san("e5")
    command = ("move", "-e", "random", "--moves", moves)
    answer = sts.json(*command)
    assert sts(*command).stdout == answer["uci"] + "\n"
    assert sts(*command, "--notation", "san").stdout == answer["san"] + "\n"
    assert board.push_san(answer["san"]).uci() == answer["uci"]
    assert answer["fen"] == board.fen()


def test_move_prints_nothing_when_there_is_no_move(sts, mock):
    for options, status, cause in [
        (("--moves", "f3 e5 g4 Qh4"), 2, "White is checkmated"),
        (("--moves", "e4 e4"), 2, "'e4' is illegal"),
        (("--moves", "hello e4"), 2, "'hello' is not a move"),
        (("--fen", "8/8 w"), 2, "--fen: "),
        (("--moves", "e4"), 3, "gave no legal move"),
    ]:
        done = sts("move", "-e", mock("illegal@4P3"), *options, status=status)
        assert (done.stdout, cause in done.stderr) == ("", True)
