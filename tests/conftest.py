"""Fixtures for tests that run the program as a user does."""

import json
import os
import random
import shlex
import subprocess
import sys
from pathlib import Path

import chess
import pytest

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ.get("STS_RATING_BUILD", ROOT / "build")).resolve()
DATA = Path(os.environ.get("STS_RATING_TEST_DATA", ROOT.parent / "shared" / "data")).resolve()


class Process(subprocess.Popen):
    def __exit__(self, failure, *rest):
        if failure:  # or a failed test would wait for a program that hangs
            self.kill()
        return super().__exit__(failure, *rest)


class Program:
    """Runs sts_rating in a scratch folder, with its own cache, no keys and no network."""

    def __init__(self, folder):
        self.folder = folder
        self.path = str(BUILD / "sts_rating")
        kept = ("PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS")
        self.env = {name: os.environ[name] for name in kept if name in os.environ} | {
            "HOME": str(folder),
            "LC_ALL": "C.UTF-8",
            "G_DEBUG": "fatal-criticals",
            "G_SLICE": "always-malloc",
            "XDG_CACHE_HOME": str(folder / "cache"),
            "STS_RATING_MIRROR": str(DATA / "sts"),
        }

    def start(self, *args, env=None, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return Process(
            [self.path, *map(str, args)],
            cwd=self.folder,
            env=self.env | (env or {}),
            text=True,
            **(pipes | options),
        )

    def __call__(self, *args, status=0, stdin="", **options):
        with self.start(*args, **options) as process:
            out, err = process.communicate(stdin, timeout=120)
        assert process.returncode == status, f"{out}\n{err}"
        return subprocess.CompletedProcess(args, process.returncode, out, err)

    def json(self, *args, **options):
        return json.loads(self(*args, "--json", **options).stdout)

    def records(self, name):
        """The records of a run file, in task order."""
        lines = (self.folder / name).read_text().split("\n")[1:-1]
        return sorted(map(json.loads, lines), key=lambda record: record["task"])


@pytest.fixture
def sts(tmp_path):
    return Program(tmp_path)


@pytest.fixture
def data():
    """The folder of public test data, which the project does not ship."""
    if not DATA.is_dir():
        pytest.skip("public test data is absent; STS_RATING_TEST_DATA names its folder")
    return DATA


@pytest.fixture
def mock():
    """Makes the -e text for the scripted engine of tests/support/mock_engine.c."""
    return lambda *script: shlex.join([str(BUILD / "tests" / "mock_engine"), *script])


@pytest.fixture
def xboard():
    """Makes the options for the scripted engine of tests/support/mock_xboard.py."""
    command = [sys.executable, str(ROOT / "tests" / "support" / "mock_xboard.py")]
    return lambda *script: ("-e", shlex.join([*command, *script]), "--proto", "wb")


@pytest.fixture(scope="session")
def own_suite(tmp_path_factory):
    """60 positions from random games, in three STS themes, each move worth something different."""
    chooser, lines = random.Random(1), []
    while len(lines) < 60:
        board = chess.Board()
        for _ in range(12):
            board.push(chooser.choice(list(board.legal_moves) or [chess.Move.null()]))
        moves = list(board.legal_moves)
        if len(moves) < 10 or not board.is_valid():
            continue
        chooser.shuffle(moves)
        table = ", ".join(f"{board.san(move)}={100 - rank}" for rank, move in enumerate(moves))
        name = f"STS(v{len(lines) // 20 + 1}.0) Own.{len(lines) + 1:03}"
        lines.append(f'{board.epd()} bm {board.san(moves[0])}; id "{name}"; c0 "{table}";\n')
    path = tmp_path_factory.mktemp("suite") / "own.epd"
    path.write_text("".join(lines))
    return path
