"""No command changes a file that it did not write, whichever output names it."""

import random
import re
import shlex
import shutil

import pytest

from conftest import BUILD, ROOT

RATE = "-f suite.epd --limit 2 -e random"
ENGINE = f"-e {BUILD / 'tests' / 'mock_engine'} --depth 1"
MODEL = "-f suite.epd --limit 2 -e llm:openai/x --base-url http://127.0.0.1:9/v1"
MATCH = "match -e random -e random --games 2 --max-moves 2"
MINE = "mine -e stockfish --nodes 100 --per-theme 1 --max-games 1"
REVIEW = "review match.jsonl -e stockfish --depth 1 -j 1"
WRITERS = [
    f"rate {RATE} --csv",
    f"rate {RATE} --html",
    f"rate {RATE} --report-file",
    f"rate {RATE} --out",
    f"rate {RATE} --resume --out",
    f"rate -f suite.epd --limit 2 {ENGINE} --log-file",
    f"rate {MODEL} --export-prompts",
    f"rate {MODEL} --export-batch",
    f"rate {MODEL.replace('openai', 'anthropic')} --export-batch",
    "compare compare.jsonl --regressions",
    "compare compare.jsonl --improvements",
    "compare compare.jsonl --markdown",
    "compare compare.jsonl --findings",
    "compare compare.jsonl --html",
    f"{MATCH} --pgn",
    f"{MATCH} --csv",
    f"{MATCH} --html",
    "report engine.jsonl --csv",
    "report engine.jsonl model.jsonl --csv",
    "report engine.jsonl model.jsonl --markdown",
    "report engine.jsonl model.jsonl --html",
    "report match.jsonl --pgn",
    "report match.jsonl --csv",
    "build analysis.jsonl -f suite.epd --output",
    "check suite.epd --themes --output",
    "merge engine.jsonl --output",
    "play -e random --pgn",
    f"{MINE} --output",
    f"{MINE} -o mined.epd --csv",
    f"{REVIEW} --html",
    f"{REVIEW} --blunders",
    f"{REVIEW} --out",
    "generate -e stockfish --depth 1 --count 1 --from-games match.jsonl --resume --output",
    "build analysis.jsonl -f suite.epd --merge --output",
    "calibrate engine.jsonl --ratings games.csv --output",
    "calibrate engine.jsonl --ratings games.csv --csv",
]


@pytest.fixture(autouse=True)
def stored_files(sts):
    shutil.copytree(ROOT / "tests/stored/1.0", sts.folder, dirs_exist_ok=True)


def foreign_files(chooser, own_suite):
    positions = own_suite.read_text().splitlines(keepends=True)
    return [
        "".join(chooser.sample(positions, 5)).encode(),
        chooser.randbytes(chooser.randrange(1, 2000)),
        (BUILD / "tests" / "mock_engine").read_bytes(),
        b"#!/bin/sh\nexec stockfish\n",
        b'{"id": "1", "reply": "e4"}\n',
        b'{"id":"1","messages":[{"role":"assistant","content":"e4"}]}\n',
        b'{"custom_id":"1","response":{"status_code":200}}\n',
        b"name,elo\nToga,2400\n",
        b"id,fen\n1,8/8/8/8/8/8/8/K1k5 w - -\n",
        b"<!doctype html>\n<title>Mine</title>\n",
        b"## Notes\nTry a smaller margin.\n",
        b"sk-secret",
        "Résumé\r\n".encode("utf-16"),
        (ROOT / "tests/stored/1.0/puzzles.csv").read_bytes(),
        (ROOT / "tests/stored/2.0/ladder.jsonl").read_bytes(),
    ]


@pytest.mark.parametrize("writer", WRITERS)
def test_a_foreign_file_stays(sts, own_suite, writer):
    chooser = random.Random(writer.replace(str(BUILD), ""))
    for content in chooser.sample(foreign_files(chooser, own_suite), 8):
        path = sts.folder / f"victim{chooser.choice(['', '.epd', '.csv', '.jsonl', '.pgn'])}"
        path.write_bytes(content)
        assert path.name in sts(*shlex.split(writer), path.name, status=2).stderr
        assert path.read_bytes() == content


@pytest.mark.parametrize(
    "writer", [w for w in WRITERS if not re.match("mine|calibrate|merge|.*[^e] --out$", w)]
)
def test_an_output_is_written_again(sts, writer):
    for _ in range(2):
        sts(*shlex.split(writer), "output", stdin="e4\n")
        assert (sts.folder / "output").exists()


def test_the_engine_of_the_ladder_stays(sts):
    (sts.folder / "bin").mkdir()
    engine = shutil.copy(BUILD / "tests" / "mock_engine", sts.folder / "bin" / "stockfish")
    command = ("match", "--ladder", "-e", "random", "--pgn", "bin/stockfish")
    assert "would overwrite" in sts(*command, status=2, env={"PATH": str(engine.parent)}).stderr
    assert engine.read_bytes() == (BUILD / "tests" / "mock_engine").read_bytes()


def test_the_suite_of_a_baseline_stays(sts):
    command = ("compare", "engine.jsonl", "-e", "random", "--regressions", "suite.epd")
    assert "would overwrite" in sts(*command, status=2).stderr
