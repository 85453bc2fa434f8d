"""No game and no money is lost: outputs, --resume and unfinished games."""

import json
import shutil

import pytest

from conftest import ROOT
from llm_server import Fail, Say, mover
from pgn_games import RANDOM_PAIR, read_games

pytest_plugins = ["llm_server"]

MATCH = ("match", *RANDOM_PAIR, "--max-moves", 3)


def cut(path, games):
    path.write_text("".join(path.read_text().splitlines(keepends=True)[: 1 + games]))


def test_games_are_added_to_a_pgn_file_and_resuming_adds_none_twice(sts):
    pgn = sts.folder / "g.pgn"
    pgn.write_text('[White "x"]\n[Black "y"]\n\n1. e4 1-0')
    sts(*MATCH, "--pgn", pgn, "--out", "r")
    assert len(read_games(pgn)) == 3
    sts(*MATCH, "--pgn", pgn, "--out", "r", "--resume", "--games", 5)
    sts("report", "r", "--pgn", pgn)
    assert [game.headers["Round"] for game in read_games(pgn)] == [*"?12345"]


def test_a_match_that_fails_at_once_leaves_its_outputs_alone(sts, llm_server):
    outputs = ("--csv", "g.csv", "--pgn", "g.pgn", "--html", "g.html")
    sts(*MATCH, *outputs)
    before = [(sts.folder / name).read_text() for name in outputs[1::2]]
    sts("match", *llm_server(Fail(401)).player(), "-e", "random", *outputs, status=3)
    assert [(sts.folder / name).read_text() for name in outputs[1::2]] == before


def test_an_unfinished_game_and_its_cost_are_stored_and_go_on(sts, llm_server):
    server = llm_server(mover())
    match = ("match", "--max-moves", 6, "-j", 1, "--out", "r", *server.player())
    rest = ("-e", "random", "--resume", "--max-cost")
    first = sts.json(*match, "--price-in", 0, "--price-out", 1e6, *rest, 25, status=3)
    asked = len(server.requests)
    assert first["games"] == 0 and 0 < asked < 6 and first["players"][0]["cost"] >= 25
    assert sts.json(*match, *rest, 25, status=3) == first and len(server.requests) == asked
    (begun,) = sts.records("r")
    last = sts.json(*match, *rest, 1000)
    assert (last["games"], len(server.requests)) == (2, 12)
    assert last["players"][0]["cost"] == pytest.approx(first["players"][0]["cost"] * 12 / asked)
    finished = sts.records("r")[1]
    assert finished["moves"].startswith(begun["moves"]) and len(finished["transcripts"]) == 6


@pytest.mark.parametrize("out", [(), ("--out", "r")])
def test_resuming_keeps_the_number_of_games_and_the_openings(sts, out):
    (sts.folder / "books").mkdir()
    (sts.folder / "books" / "b").write_text("e4 e5\nd4 d5\nc4 c5\n")
    book = ("--openings", "books/b", "--shuffle", "--opening-plies", 1, "--random-plies", 1)
    sts(*MATCH, *out, *book, "--games", 6, "-j", 1)
    path = sts.folder / "r" if out else next((sts.folder / "sts-runs").iterdir())
    whole = [record["moves"] for record in sts.records(path)]
    cut(path, 1)
    assert sts.json(*MATCH, *out, "--resume")["games"] == 6
    assert [record["moves"] for record in sts.records(path)] == whole


def test_engines_without_a_limit_play_a_quick_match(sts, mock):
    done = sts("match", "-e", mock(), "-e", mock(), "--max-moves", 1)
    assert done.stdout.startswith("100 games\n") and "20 ms a move" in done.stdout
    assert "warning" not in done.stderr


def test_a_match_with_the_defaults_of_2_0_resumes(sts, mock):
    (sts.folder / "book").write_text("startpos")
    match = ("match", "-e", mock(), "-e", mock(), "--max-moves", 1, "--out", "r")
    sts(*match, "--openings", "book", "--games", 2)
    header, first, _ = map(json.loads, (sts.folder / "r").read_text().splitlines())
    del header["about"]
    for player in header["players"]:
        del player["settings"]["movetime"]
    (sts.folder / "r").write_text(f"{json.dumps(header)}\n{json.dumps(first)}\n")
    text = sts(*match, "--resume").stdout
    assert text.startswith("2 games\nConditions: at most 1 move\n") and "1000 ms a move" in text


def test_the_stored_match_of_1_0_resumes(sts):
    path = shutil.copy(ROOT / "tests/stored/1.0/match.jsonl", sts.folder / "r")
    stored = json.loads(path.read_text().splitlines()[0])["players"][1]
    cut(path, 1)
    match = ("match", "-e", "random", "-e", "stockfish", "--nodes", 500, "-h", 1)
    sts(*match, "--max-moves", 1, "--out", "own")
    own = json.loads((sts.folder / "own").read_text().splitlines()[0])["players"][1]
    if own["sha256"] != stored["sha256"]:
        pytest.skip("the match was played by another build of stockfish")
    assert sts.json(*match, "--out", "r", "--resume")["games"] == 2


def test_a_move_that_the_cap_cuts_short_is_not_paid_for_again_and_again(sts, llm_server):
    server = llm_server(Say("Hm."))
    match = ("match", *server.player(), "-e", "random", "-j", 1, "--out", "r", "--resume")
    for _ in range(3):
        sts(*match, "--max-total-tokens", 200, status=3)
        assert len(server.requests) == 2
