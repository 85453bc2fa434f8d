"""`review`: the moves of games, valued and reported like a rating."""

import re

import chess
import pytest

ANALYST = ("-e", "stockfish", "--depth", 6, "-j", 1)
SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"
QUEEN = "1. e4 e5 2. Nf3 Qg5 3. Nxg5 d6"


def game(moves, result="1-0", white="Ann", black="Bob", tags=""):
    return (
        f'[White "{white}"]\n[Black "{black}"]\n[Result "{result}"]\n{tags}\n{moves} {result}\n\n'
    )


@pytest.fixture
def review(sts):
    def run(games, *options):
        (sts.folder / "g.pgn").write_text(games)
        report = sts.json("review", "g.pgn", *ANALYST, *options)
        return report, {one["player"]["name"]: one for one in report["players"]}

    return run


def test_each_player_gets_a_rating_report_without_an_elo(sts, review):
    report, players = review(
        game(SCHOLAR) + game(QUEEN, "*"), "--out", "r.jsonl", "--blunders", "b.epd"
    )
    assert [(name, one["positions"]) for name, one in players.items()] == [("Ann", 7), ("Bob", 6)]
    ann, bob = players.values()
    assert (ann["blunders"]["mean"], bob["blunders"]["mean"]) == (0, pytest.approx(100 / 3))
    assert ann["loss"]["mean"] < 3 < 12 < bob["loss"]["mean"]
    assert [
        (one["id"], one["reply"]["blunder"], one["refutation"]["san"])
        for one in bob["worst_blunders"]
    ] == [
        ("game 1, move 3b", "mate_allowed", "Qxf7#"),
        ("game 2, move 2b", "hanging_piece", "Nxg5"),
    ]
    assert bob["rating"]["elo"] is bob["random_percent"] is bob["illegal_first_tries"] is None
    assert sts.json("report", "r.jsonl") == report
    assert not re.search("random mover|Engine:|Illegal first", sts("report", "r.jsonl").stdout)

    board, operations = chess.Board.from_epd((sts.folder / "b.epd").read_text().splitlines()[0])
    assert (board.san(operations["am"][0]), operations["History"]) == ("Nf6", "e4 e5 Bc4 Nc6 Qh5")
    assert sts.json("-f", "b.epd", *ANALYST)["positions"] == 2


@pytest.mark.parametrize(
    "games",
    [
        game(
            "1. e4 {book} e5 { book } 2. Bc4 {book} Nc6 {+0.1/9 bookish} 3. Qh5 Nf6 {book} 4. Qxf7#"
        ),
        game(SCHOLAR, tags='[BookPlies "3"]\n'),
    ],
)
def test_book_moves_are_skipped(review, games):
    assert [one["positions"] for one in review(games)[1].values()] == [2, 2]


def test_a_position_is_searched_once_and_a_forced_move_does_not_count(sts, review):
    shuffle = "1. Nf3 Nf6 2. Ng1 Ng8 3. e4 f5 4. Qh5+ g6"
    players = review(game(shuffle, "*") + game(SCHOLAR) + game(QUEEN), "--log-file", "log")[1]
    asked = re.findall(r">> position (.*)", (sts.folder / "log").read_text())
    assert len(asked) > 15
    assert len(set(asked[2:])) == len(asked[2:])  # the first two are the engine's trial
    assert (players["Ann"]["positions"], players["Bob"]["positions"]) == (11, 9)


def test_a_stalemate_and_a_forfeit_throw_the_game_away(review):
    won = '[FEN "7k/8/6K1/8/8/8/5Q2/8 w - - 0 1"]\n'
    players = review(game("1. Qf7", "1/2-1/2", tags=won) + game("1. e4 Ke7", white="Cy"))[1]
    assert players["Ann"]["loss"]["mean"] == 50
    assert (players["Bob"]["outcomes"]["illegal"], players["Bob"]["blunders"]["mean"]) == (1, 100)


def test_a_review_of_a_match_resumes(sts):
    sts("match", "-e", "random", "-e", "random", "--games", 4, "--max-moves", 3, "--out", "m.jsonl")
    command = ("review", "m.jsonl", *ANALYST, "--out", "r.jsonl")
    whole, path = sts.json(*command), sts.folder / "r.jsonl"
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:3]))
    part = sts.json("report", "r.jsonl")
    assert (part["games"], part["complete"], part["players"][0]["complete"]) == (2, False, False)
    assert sts.json(*command, "--resume") == whole

    path.write_text(path.read_text().replace('"moves":[["', '"moves":[["z', 1))
    assert "r.jsonl:2" in sts("report", "r.jsonl", status=2).stderr


def test_an_engine_without_scores_leaves_the_games_to_do(sts, mock):
    (sts.folder / "g.pgn").write_text(game(SCHOLAR))
    assert "gave no" in sts("review", "g.pgn", "-e", mock("crash"), status=3).stderr


@pytest.mark.parametrize(
    ("side", "moves"),
    [
        ("w", "1. Qa2 Ke6 2. Qa1 Ke5 3. Qa2 Ke6 4. Qa1 Ke5"),
        ("b", "1... Ke6 2. Qb2 Ke5 3. Qb1 Ke6 4. Qb2 Ke5 5. Qb1"),
    ],
    ids=["allowed", "played"],
)
def test_a_repetition_throws_a_win_away(review, side, moves):
    board = {"w": "8/8/8/4k3/8/8/1P6/Q5K1", "b": "8/8/8/4k3/8/2P5/8/1Q4K1"}[side]
    moves = moves.replace("Ke6", "Kf5") if side == "w" else moves
    players = review(game(moves, "1/2-1/2", tags=f'[FEN "{board} {side} - - 0 1"]\n'))[1]
    assert len(players["Ann"]["worst_blunders"]) == 1 and not players["Bob"]["worst_blunders"]


def test_a_game_keeps_its_number_when_an_earlier_one_is_left_out(review):
    players = review(game("1. e4 Ke7 2. d4 d5") + game(SCHOLAR))[1]
    assert players["Bob"]["worst_blunders"][0]["id"] == "game 2, move 3b"


@pytest.mark.parametrize(
    ("games", "illegal"),
    [
        (game("1. e4 e5 2. Nf3", tags='[Termination "Rules infraction"]\n'), 0),
        (game("1. e4 e5 2. Nf3", tags='[Termination "illegal move"]\n'), 1),
        (game("1. e4 e5 2. Nf3 Kd5", "*"), 1),
    ],
)
def test_only_an_illegal_move_is_a_forfeit(review, games, illegal):
    assert review(games)[1]["Bob"]["outcomes"]["illegal"] == illegal


def test_bare_moves_and_a_pipe_are_read(sts, review):
    assert review(SCHOLAR + " 1-0\n")[0]["games"] == 1
    assert sts.json("review", "/dev/stdin", *ANALYST, stdin=game(SCHOLAR))["games"] == 1


def test_a_player_with_few_of_the_moves_gets_one_line(sts):
    (sts.folder / "g.pgn").write_text("".join(game(QUEEN, black=f"B{n}") for n in range(11)))
    said = sts("review", "g.pgn", *ANALYST).stdout
    assert said.count("Loss:") == 1 and len(re.findall(r"(?m)^B\d+: loss", said)) == 11
