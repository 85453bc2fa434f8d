"""Input past each stated limit is refused quickly, under a cap on memory and CPU time."""

import resource
import shlex
import subprocess

import pytest

from conftest import BUILD
from llm_server import Raw

pytest_plugins = ["llm_server"]
pytestmark = pytest.mark.unsanitized

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
LICHESS = "PuzzleId,FEN,Moves,Rating,Themes"
HEADER = '{"format":"sts_rating-run","version":1,"kind":"rate","tasks":%d,"players":[{}]}'
SHUFFLE = "g1f3 g8f6 f3g1 f6g8 "
RATE = "-e random -f /dev/stdin"
OPENINGS = "match -e random -e random --openings /dev/stdin"


def capped(mebibytes=200, seconds=10):
    def apply():
        resource.setrlimit(resource.RLIMIT_DATA, (mebibytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)

    return apply


def on_endless_input(sts, command, opening, repeated, **caps):
    """What the program says to `opening` followed by `repeated` without end."""
    script = f"printf %s {shlex.quote(opening)}; yes {shlex.quote(repeated.rstrip(chr(10)))}"
    script += "" if repeated.endswith("\n") else " | tr -d '\\n'"
    with subprocess.Popen(script, shell=True, stdout=subprocess.PIPE) as source:
        with sts.start(*command.split(), stdin=source.stdout, preexec_fn=capped(**caps)) as process:
            message = process.communicate(timeout=120)[1]
        source.stdout.close()
    assert process.returncode == 2, message[-500:]
    return message


ENDLESS = {
    "an EPD line": (RATE, f"{START} bm e4; c0 ", "x", "64 KiB"),
    "unusable lines": (RATE, f"{START} bm e4;\n", f"{START} bm e5;\n", "100000"),
    "a CSV row": (RATE, f'{LICHESS}\nid,"', "x\n", "4 MiB"),
    "a CSV row's columns": (RATE, f"{LICHESS}\n", "x,", "4 MiB"),
    "PGN tags": (OPENINGS, "", '[Tag "value"]\n', "1 MiB"),
    "a PGN game": (OPENINGS, "1. ", "Nf3 Nf6 Ng1 Ng8\n", "10,000 moves"),
    "a PGN line": (OPENINGS, "1. e4 ", "(", "4 MiB"),
    "a calibration": ("-e random --calibration /dev/stdin", "{", " \n", "1 MiB"),
    "a prompt": ("-e llm:vllm/m --dry-run --prompt /dev/stdin", "", "text\n", "1 MiB"),
    "a UCI command": ("uci -e random", "position ", "x", "1 MiB"),
}


@pytest.mark.parametrize(("command", "opening", "repeated", "limit"), ENDLESS.values(), ids=ENDLESS)
def test_endless_input(sts, command, opening, repeated, limit):
    assert limit in on_endless_input(sts, command, opening, repeated)


@pytest.mark.parametrize("name", ["", 'id "a.1";'])
def test_a_sample_of_a_long_epd_file_needs_little_memory(name):
    command = [BUILD / "tests" / "dump_suite", "-", "5"]
    lines = f"{START} bm e2e4; {name}\n".encode() * 300000
    done = subprocess.run(command, input=lines, capture_output=True, preexec_fn=capped(24))
    assert b'"total": 300000' in done.stdout


def test_an_endless_record(sts):
    (sts.folder / "run").write_text(HEADER % 1 + "\n")
    with (sts.folder / "run").open("r+") as file:
        file.truncate(1 << 32)
    # The coverage build counts each of the 256 Mi bytes.
    caps = capped(700, seconds=60) if BUILD.name == "build-coverage" else capped(700)
    assert "256 MiB" in sts("report", "run", status=2, preexec_fn=caps).stderr


@pytest.mark.parametrize(
    ("command", "text", "cause"),
    [
        ("report input", f"{HEADER % 1}\n{'[' * 10**6}\n", "depth"),
        ("report input", f"{HEADER % 10**12}\n", "header is damaged"),
        ("-e random -f input", f"{LICHESS}\nid,{START},{SHUFFLE * 100},1,x\n", "256"),
        ("-e random -f input", f'{START} c8 "1000001"; c9 "e2e4";\n', "1000000"),
        ("match -e random -e random -e random --games 1e8", "", "at most 100000000"),
    ],
    ids=["nesting", "tasks", "puzzle moves", "points", "games"],
)
def test_too_much(sts, command, text, cause):
    (sts.folder / "input").write_text(text)
    assert cause in sts(*command.split(), status=2, preexec_fn=capped()).stderr


@pytest.mark.parametrize("flood", ["flood", "endless-line"])
def test_an_engine_that_floods(sts, mock, flood):
    done = sts("--limit", 1, "-e", mock(flood), status=3, preexec_fn=capped())
    assert "flooding" in done.stdout


def test_a_reply_too_large(sts, llm_server):
    player = llm_server(Raw(b'{"choices":[{"text":"' + b"x" * (64 << 20))).player()
    assert "8 MiB" in sts("--limit", 1, *player, status=3, preexec_fn=capped()).stderr
