"""The zip for Windows, unpacked in a folder with a space and an accent, and run under Wine."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import zipfile

import pytest

from conftest import ROOT, Program
from llm_server import Fail, mover
from processes import count_lines, wait_until

pytestmark = [pytest.mark.windows, pytest.mark.unsanitized]
pytest_plugins = ["llm_server"]

MOCK = r".\mes moteurs\échec.exe"
OUTPUTS = ("--csv", "out.csv", "--html", "out.html")


class WindowsProgram(Program):
    def __init__(self, folder, unpacked):
        super().__init__(folder)
        self.path, self.program = "wine", unpacked / "sts_rating.exe"
        self.env |= {name: value for name, value in os.environ.items() if name.startswith("WINE")}
        self.env["WINEPATH"] = ""

    def start(self, *args, **options):
        return super().start(self.program, *args, **options)

    def __call__(self, *args, **options):
        """Files take the output, because a service that Wine starts would keep a pipe open."""
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
            try:
                done = super().__call__(*args, **({"stdout": out, "stderr": err} | options))
            finally:
                out.seek(0)
                err.seek(0)
                said = out.read(), err.read()
                print(*said)
        done.stdout, done.stderr = said
        return done


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip") / "jeu d'échecs"
    with zipfile.ZipFile(os.environ["STS_RATING_ZIP"]) as archive:
        archive.extractall(folder)
    return next(folder.iterdir())


@pytest.fixture
def win(sts, unpacked, own_suite):
    """Shares its folder with `sts`. The folder holds the suite é.epd and the engine MOCK."""
    engines = sts.folder / "mes moteurs"
    engines.mkdir()
    shutil.copy(ROOT / "build-windows/tests/mock_engine.exe", engines / "échec.exe")
    for library in unpacked.glob("*.dll"):
        (engines / library.name).symlink_to(library)
    shutil.copy(own_suite, sts.folder / "é.epd")
    return WindowsProgram(sts.folder, unpacked)


def scripted(*script):
    return ("-e", " ".join([f'"{MOCK}"', *script]))


def running(word):
    """The ids of the engines whose script has this word."""
    found = subprocess.run(["pgrep", "-f", rf"^\S*\\.*chec\.exe .*{word}"], capture_output=True)
    return found.stdout.split()


def moves(program, name):
    return [(each["answer"]["move"], each["points"]) for each in program.records(name)]


def test_the_zip_has_the_manual_and_the_licences(unpacked):
    assert (unpacked / "docs/elsewhere.md").is_file() and (unpacked / "LICENSE").is_file()
    licensed = {path.stem for path in (unpacked / "licences").iterdir()}
    assert {"libglib", "libcurl", "pcre2", "jansson", "libcsv"} <= licensed


def test_a_rating_is_the_same_as_on_linux(sts, win, mock):
    win("-e", MOCK, "--limit", 60, "-j", 2, "--out", "à.jsonl")
    sts("-e", mock(), "--limit", 60, "--out", "linux.jsonl")
    assert moves(win, "à.jsonl") == moves(sts, "linux.jsonl")


@pytest.mark.parametrize("origin", ["sts", "win"])
def test_a_run_file_gives_the_same_bytes_on_both_systems(sts, win, origin):
    {"sts": sts, "win": win}[origin]("-e", "random", "--limit", 45, "--out", "run.jsonl")
    outputs = []
    for program in (sts, win):
        with (sts.folder / "out.txt").open("wb") as text:
            program("report", "run.jsonl", *OUTPUTS, stdout=text)
        names = ("out.txt", "out.csv", "out.html")
        outputs.append([(sts.folder / name).read_bytes() for name in names])
    assert all(outputs[0]) and outputs[0] == outputs[1]


def test_a_match_is_the_same_as_on_linux(sts, win, mock):
    games = ("match", "--games", 4, "--openings", "balanced", "--max-moves", 20, "-e", "random")
    win(*games, *scripted(), "--out", "win.jsonl", "--pgn", "é.pgn")
    sts(*games, "-e", mock(), "--out", "linux.jsonl")
    played = [[game["moves"] for game in sts.records(n)] for n in ("win.jsonl", "linux.jsonl")]
    assert len(played[0]) == 4 and played[0] == played[1]
    pgn = (sts.folder / "é.pgn").read_bytes()
    assert pgn.count(b"[Result ") == 4 and b"\r" not in pgn


def test_the_ladder_plays_the_same_games_as_on_linux(sts, win):
    games = ("match", "--ladder", "--games", 6, "-e", "ladder:900")
    (sts.folder / "stockfish").symlink_to("/bin/false")  # Wine finds none either
    reports = [
        win.json(*games, "--out", "win.jsonl"),
        sts.json(*games, "--out", "linux.jsonl", env={"PATH": str(sts.folder)}),
    ]
    played = [[game["moves"] for game in sts.records(n)] for n in ("win.jsonl", "linux.jsonl")]
    assert len(played[0]) == 6 and played[0] == played[1]
    assert reports[0]["rating"] == reports[1]["rating"]


def test_a_model_on_loopback_is_rated(sts, win, llm_server):
    server = llm_server(Fail(429), mover(seed=1))
    for program, name in ((win, "win.jsonl"), (sts, "linux.jsonl")):
        program("-f", "é.epd", *server.player(), "--limit", 12, "--out", name)
    assert len(moves(win, "win.jsonl")) == 12
    assert moves(win, "win.jsonl") == moves(sts, "linux.jsonl")


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_leaves_no_engine_and_resumes_whole(win, stop):
    word, path = f"stopped-{os.getpid()}", win.folder / "run.jsonl"
    engine = scripted("delay=40", "with-child", "ignore-quit", f"pids={word}")
    command = ("-f", "é.epd", *engine, "-j", 2, "--out", "run.jsonl")
    with win.start(*command) as process:
        wait_until(lambda: count_lines(path) > 3)
        assert running(word)
        process.send_signal(stop)
        process.wait(30)
    assert stop == signal.SIGKILL or process.returncode == 130
    wait_until(lambda: not running(word), seconds=10)
    assert count_lines(path) < 61
    assert win.json(*command, "--resume")["complete"]
    assert [record["task"] for record in win.records("run.jsonl")] == list(range(60))


def test_a_run_grows_in_place(win):
    command = ("-f", "é.epd", "-e", "random", "--out", "run.jsonl", "--resume")
    win(*command, "--limit", 6)
    assert win.json(*command, "--limit", 12)["positions"] == 12


def test_a_match_grows_in_place(win):
    command = ("match", "-e", "random", *scripted(), "--out", "run.jsonl", "--resume")
    for games in (2, 4):
        win(*command, "--games", games, "--openings", "balanced")
        assert len(win.records("run.jsonl")) == games


def test_a_second_writer_is_refused(win):
    command = ("-f", "é.epd", *scripted("delay=500"), "-j", 1, "--out", "run.jsonl", "--resume")
    with win.start(*command) as first:
        try:
            wait_until(lambda: count_lines(win.folder / "run.jsonl") > 1)
            assert "another" in win(*command, status=2).stderr
        finally:
            first.kill()


@pytest.mark.parametrize(
    ("fault", "outcome"),
    [("crash", "crash"), ("illegal", "illegal"), ("hang", "timeout"), ("endless-line", "crash")],
)
def test_a_fault_is_named(win, own_suite, fault, outcome):
    board = own_suite.read_text().split()[0]
    engine = scripted(f"{fault}@{board}")
    report = win.json("-f", "é.epd", *engine, "--timeout", 3 if fault == "hang" else 60, status=3)
    assert report["outcomes"][outcome] == 1 and report["outcomes"]["move"] == 59


def test_no_output_destroys_an_input_in_another_spelling(win):
    before = (win.folder / "é.epd").read_bytes()
    win("-f", "é.epd", "-e", "random", "--csv", r"mes moteurs\..\É.EPD", status=2)
    assert (win.folder / "é.epd").read_bytes() == before


def test_nul_takes_an_output(win):
    win("-f", "é.epd", "-e", "random", "--csv", "NUL")
    assert not list(win.folder.glob("NUL*"))


def test_the_program_expands_wildcards(win):
    for seed in (1, 2):
        win("-f", "é.epd", "-e", "random", "--name", f"r{seed}", "--out", f"{seed}.jsonl")
    assert {"r1", "r2"} <= set(win("report", "*.jsonl").stdout.split())


def test_score_reads_its_standard_input(win):
    first = win.json("positions", "-f", "é.epd")["positions"][0]
    best = (win.folder / "é.epd").read_text().split(" bm ")[1].split(";")[0]
    line = json.dumps(first | {"reply": best})
    assert json.loads(win("score", stdin=line + "\r\n").stdout)["points"] == 100
