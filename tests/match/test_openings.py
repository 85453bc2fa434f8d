"""How files of openings are read: all of each line, or a refusal."""

import chess
import pytest

from pgn_games import read_games

START = chess.STARTING_FEN
PAWN = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
MATCH = ("match", "-e", "random", "-e", "random", "--games", 8, "--max-moves", 1)


def openings(sts, text, *options):
    """The different openings that are played, and what the program says."""
    (sts.folder / "book").write_text(text)
    (sts.folder / "g.pgn").unlink(missing_ok=True)
    said = sts(*MATCH, "--openings", "book", "--pgn", "g.pgn", *options).stderr
    found = []
    for game in read_games(sts.folder / "g.pgn"):
        moves = list(game.mainline_moves())[: int(game.headers.get("BookPlies", 0))]
        found.append(game.board().variation_san(moves) or game.board().fen())
    return list(dict.fromkeys(found)), said


@pytest.mark.parametrize(
    "form",
    [
        f"{START} moves {{}} {{}}",
        f'{START[:-4]} moves {{}} {{}}; id "x";',
        f"{START}; 1. {{}} {{}}",
        f'"{START}",{{}} {{}},,',
        f"{START} {{}} {{}} *",
        f"position fen {START} moves {{}} {{}}",
        "startpos moves {} {}",
        "{} {}",
        "{} {} # a remark",
        "startpos moves {} {} # a remark",
        "{}, {} ; a remark",
        "•\u00a01.\u202f{} 1…{} ½ – ½",
    ],
)
def test_a_line_is_an_opening(sts, form):
    lines = [form.format(f"{file}2{file}4", f"{file}7{file}5") for file in "edc"]
    found, said = openings(sts, "\n".join(["My book", *lines]))
    assert found == ["1. e4 e5", "1. d4 d5", "1. c4 c5"]
    assert "warning" not in said


@pytest.mark.parametrize(
    "rest",
    [
        "; 1. d4 d5",
        " # a remark",
        "; D1 6; D2 30",
        " [0.5]",
        " 1-0",
        ' c0 "e4"',
        "; v=-3",
        " bm e4; Kd2;",
    ],
)
def test_a_remark_after_the_fen_changes_nothing(sts, rest):
    assert openings(sts, PAWN + rest)[0] == [PAWN]


def test_games_that_have_only_tags(sts):
    other = PAWN.replace("4P3", "3P4")
    assert openings(sts, f'[FEN "{PAWN}"]\n\n[FEN "{other}"]\n')[0] == [PAWN, other]


def test_a_double_forfeit_has_no_moves(sts):
    text = '[Event "a"]\n[Result "0-0"]\n\n0-0\n\n[Event "a"]\n\n1. d4 d5 *\n'
    assert openings(sts, text)[0] == [START, "1. d4 d5"]


def test_a_null_move_ends_an_opening_but_is_no_position_to_go_on_from(sts):
    text = '[Event "a"]\n\n1. e4 e5 2. Nf3 -- 3. Bc4 *\n'
    assert openings(sts, text, "--opening-plies", 2)[0] == ["1. e4 e5"]
    found, said = openings(sts, text)
    assert found == ["1. e4 e5 2. Nf3"]
    assert "book:3: the game is read only up to this null move" in said
    assert "book:3: a null move" in sts("move", "-e", "random", "--game", "book", status=2).stderr


def test_moves_after_a_semicolon_are_a_comment_with_a_warning(sts):
    found, said = openings(sts, "1. e4 e5; 2. Nf3 Nc6")
    assert found == ["1. e4 e5"] and "book:1: the moves after ;" in said


@pytest.mark.parametrize("form", ["{}", '[FEN "{}"]'])
def test_dropped_castling_rights_warn(sts, form):
    fen = PAWN.replace("w -", "w KQkq")
    found, said = openings(sts, form.format(fen))
    assert found == [PAWN]
    assert "book:1: dropped castling rights" in said
    assert "dropped castling rights" in sts("move", "-e", "random", "--fen", fen).stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bqnnrkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNNRKRB w KQkq - 0 1", "book:1: these castling"),
        ('[FEN "rkrnqnbb/pppppppp/8/8/8/8/PPPPPPPP/NQBBRKRN w KQkq -"]', "Chess960"),
        (f"{START} moves e2e4 e2e4", "book:1: 'e2e4' is illegal"),
        (f"{START} e5", "book:1: 'e5' is illegal"),
        (f"{START} move e2e4", "unexpected 'move e2e4'"),
        (f'{START} id "x"; moves e2e4', "unexpected 'moves e2e4'"),
        (f"{START[:-4]} hmvc x;", "unexpected 'hmvc x'"),
        (f"x{START[1:]}\n{START}", "book:1: 'xnbqkbnr"),
        (f"e2e4 e7e5\n{START}", "book:1: among FENs, moves need 'startpos moves'"),
        ("e2e4 e7e5\nd2d9 d7d5", "book:2: 'd2d9' is not a move"),
    ],
)
def test_what_cannot_be_read_whole_is_refused(sts, text, cause):
    (sts.folder / "book").write_text(text)
    assert cause in sts(*MATCH, "--openings", "book", status=2).stderr
