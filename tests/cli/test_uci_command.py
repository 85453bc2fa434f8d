"""The uci command, as a GUI sees it."""

import threading

import chess
import chess.engine
import pytest

from llm_server import Fail, Hang, Say, mover

pytest_plugins = ["llm_server"]
pytestmark = pytest.mark.threads


def tell(process, *lines):
    print(*lines, sep="\n", file=process.stdin, flush=True)


def test_python_chess_plays_a_whole_game_against_a_model(sts, llm_server):
    server = llm_server(mover(seed=3, illegal_rate=0.1))
    command = [sts.path, "uci", *server.player(), "--name", "A model"]
    board = chess.Board("r3k3/1p4P1/8/8/8/8/P7/4K2R w Kq - 0 30")
    limit = chess.engine.Limit(white_clock=60, black_clock=60)
    with chess.engine.SimpleEngine.popen_uci(command, env=sts.env, timeout=60) as engine:
        assert engine.id["name"] == "A model"
        while not board.is_game_over(claim_draw=True):
            result = engine.play(board, limit, info=chess.engine.INFO_ALL)
            assert "string" not in result.info
            assert board.is_legal(result.move)
            board.push(result.move)
    assert len(server.requests) >= len(board.move_stack) > 10


def test_isready_and_stop_are_answered_while_a_request_is_in_flight(sts, llm_server):
    asked = threading.Event()
    server = llm_server(lambda _: asked.set() or Hang(), Say("e4"))
    with sts.start("uci", *server.player()) as process:
        tell(process, "position startpos", "go wtime 1000 btime 1000")
        assert asked.wait(30)
        tell(process, "isready")
        assert process.stdout.readline() == "readyok\n"
        tell(process, "stop")
        assert "fallback" in process.stdout.readline()
        chess.Board().push_uci(process.stdout.readline().removeprefix("bestmove ").strip())
        assert process.communicate("go\n", 30)[0].endswith("bestmove e2e4\n")


@pytest.mark.parametrize(
    ("reply", "cause"), [(Say(" Ke5"), "no legal move"), (Say(" 0-1"), "resigns")]
)
def test_a_failure_gives_a_legal_move_and_says_so(sts, llm_server, reply, cause):
    player = llm_server(reply).player("completions")
    info, best = sts("uci", *player, stdin="position startpos\ngo\n").stdout.splitlines()
    assert info.startswith("info string fallback") and cause in info
    assert chess.Board().is_legal(chess.Move.from_uci(best.split()[1]))


@pytest.mark.parametrize("status", [401, 400, 500])
@pytest.mark.parametrize("go", ["go", "go infinite", "go\ngo\ngo"])
def test_an_error_of_the_server_ends_the_program(sts, llm_server, status, go):
    server = llm_server(Fail(status))
    with sts.start("uci", *server.player(), "--retries", 0) as process:
        tell(process, go)
        assert process.stdout.readline().startswith("info string error")
        assert process.wait(30) == 3  # though its input is open
        assert process.stdout.read() == "" and f"HTTP {status}" in process.stderr.read()
    assert len(server.requests) == 1


def test_an_engines_crash_ends_the_program(sts):
    script = sts.folder / "engine"
    script.write_text(
        "#!/bin/sh\nwhile read word rest; do case $word in\n"
        "uci) echo uciok;; isready) echo readyok;; go) exit 1;; esac; done\n"
    )
    script.chmod(0o755)
    assert "bestmove" not in sts("uci", "-e", script, stdin="go depth 1\n", status=3).stdout


@pytest.mark.parametrize(("go", "release"), [("infinite", "stop"), ("ponder", "ponderhit")])
def test_a_held_search_waits_for_its_word(sts, go, release):
    with sts.start("uci", "-e", "random") as process:
        tell(process, f"go {go}")
        assert process.stdout.readline().startswith("info")
        tell(process, "isready")
        assert process.stdout.readline() == "readyok\n"
        tell(process, release)
        assert process.stdout.readline().startswith("bestmove")
        tell(process, "quit")
        assert process.wait(30) == 0


def test_odd_commands(sts):
    typed = [
        "joho  \tisready\r",
        "position startpos moves e2e5",
        "go",
        "position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1",
        "go",
        "position fen 4k3/8/8/8/8/8/8/4K2R w K - moves e1g1 e8e7",
        "go searchmoves f1f7 depth 1",
    ]
    said = sts("uci", "-e", "random", stdin="\n".join(typed)).stdout.splitlines()
    answers = [line for line in said if not line.startswith("info")]
    assert answers == ["readyok", "bestmove 0000", "bestmove 0000", "bestmove f1f7"]
    assert "'e2e5' is illegal" in said[1]


def test_an_engine_gets_the_tighter_of_two_limits(sts, mock):
    player = ("-e", mock(), "--nodes", 50, "--depth", 9, "--log-file", "log")
    sts("uci", *player, stdin="go wtime 900 btime 800 winc 5 nodes 70 depth 3\n")
    assert "go wtime 900 btime 800 winc 5 depth 3 nodes 50" in (sts.folder / "log").read_text()
