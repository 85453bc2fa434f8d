"""No output destroys an input, a run or another output."""

import os
import shlex
import shutil
import signal
import time

import pytest

from conftest import BUILD

RATE = "-f suite.epd -e random --limit 3"


@pytest.fixture(autouse=True)
def suite(sts, own_suite):
    shutil.copy(own_suite, sts.folder / "suite.epd")
    (sts.folder / "link.epd").symlink_to("suite.epd")


@pytest.mark.parametrize(
    ("command", "victim"),
    [
        (f"{RATE} --out run --csv ./run", "the run file"),
        (f"{RATE} --out run --report-file run", "the run file"),
        (f"{RATE} --csv link.epd", "an input"),
        (f"{RATE} --csv same --html same", "another output"),
        ("match -e random -e random --openings suite.epd --pgn suite.epd", "an input"),
        (f"compare {RATE} -e random --regressions suite.epd", "an input"),
        ("mine suite.epd -e stockfish -o suite.epd", "an input"),
    ],
)
def test_a_clash_is_refused_before_the_run(sts, own_suite, command, victim):
    assert f"would overwrite {victim}" in sts(*command.split(), status=2).stderr
    assert {path.name for path in sts.folder.iterdir()} == {"suite.epd", "link.epd"}
    assert (sts.folder / "suite.epd").read_bytes() == own_suite.read_bytes()


MODEL = "-f suite.epd -e llm:vllm/x --base-url http://127.0.0.1:9/v1"


@pytest.mark.parametrize(
    ("command", "victim"),
    [
        ("-e ./kept --html kept", "an input"),
        ("-e kept --csv folder/../kept", "an input"),
        ("-e on-path --html folder/on-path", "an input"),
        ("-e 'nice on-path' --html folder/on-path", "an input"),
        ("""-e 'sh -c "exec ./kept; true"' --html kept""", "an input"),
        ("-e 'sh kept' --csv kept", "an input"),
        ("-e 'sh --weights=kept' --csv kept", "an input"),
        ("-e stockfish --option EvalFile=kept --html kept", "an input"),
        ("analyze -f suite.epd -e stockfish --engine-option A=1,B=kept --out kept", "an input"),
        ("match -e random -e ./kept --pgn kept", "an input"),
        (f"{MODEL} --key-file kept --csv kept", "an input"),
        (f"{MODEL} --prompt kept --html kept", "an input"),
        (f"{MODEL} --prompt-retry kept --report-file kept", "an input"),
        ("-f suite.epd -e stockfish --log-file suite.epd", "an input"),
        ("-e stockfish --log-file old.jsonl", "a run file that exists"),
        ("-e stockfish --log-file new --out new", "the run file"),
        ("move -e stockfish --game kept --log-file kept", "an input"),
        ("uci -e ./kept --log-file kept", "an input"),
        ("play -e ./kept --pgn kept", "an input"),
        ("-f suite.epd -e random --report-file hard.epd", "an input"),
        ("-e random --csv dangling --html target", "another output"),
        ("-e random --csv STS_Rating.txt", "another output"),
        ("-e stockfish --log --csv STS_Rating.log", "another output"),
        ("-f run-missed.epd -e random --log --out run.jsonl", "an input"),
        ("mine -e stockfish -o new --csv new.work", "the run file"),
        ("mine -e stockfish --out folder -o folder/step-001.jsonl", "the run file"),
        ("build folder -f suite.epd -o folder/index_1_d1_user.csv", "an input"),
        ("analyze -f folder/index_1_d1_user.csv -e stockfish --csv-dir folder", "an input"),
        ("calibrate old.jsonl --ratings kept --csv kept", "an input"),
        ("report old.jsonl --calibration kept --html kept", "an input"),
    ],
)
def test_every_named_or_implied_file_is_guarded(sts, command, victim):
    folder = sts.folder
    sts(*RATE.split(), "--out", "old.jsonl", "--no-report-file")
    (folder / "folder").mkdir()
    for name in ("kept", "folder/on-path"):
        shutil.copy(BUILD / "tests" / "mock_engine", folder / name)
    for name in ("run-missed.epd", "folder/index_1_d1_user.csv"):
        shutil.copy(folder / "suite.epd", folder / name)
    os.link(folder / "suite.epd", folder / "hard.epd")
    (folder / "dangling").symlink_to("target")

    def files():
        return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}

    before = files()
    path = {"PATH": f"{folder / 'folder'}:{os.environ['PATH']}"}
    refusal = sts(*shlex.split(command), status=2, env=path).stderr
    assert f"would overwrite {victim}" in refusal
    assert files() == before


def test_the_standard_input_is_an_input(sts):
    with (sts.folder / "suite.epd").open() as suite:
        process = sts.start("-f", "-", "-e", "random", "--csv", "suite.epd", stdin=suite)
        assert "would overwrite an input" in process.communicate()[1]


@pytest.mark.parametrize("place", ["mirror", "cache/sts_rating"])
def test_a_suite_by_its_name_is_an_input(sts, place):
    copy = sts.folder / place / "STS1-STS15_LAN_v3.epd"
    copy.parent.mkdir(parents=True)
    copy.write_text("kept")
    mirror = {"STS_RATING_MIRROR": "mirror"}
    refusal = sts("-f", "sts-v3", "-e", "random", "--csv", copy, status=2, env=mirror).stderr
    assert "would overwrite an input" in refusal


def test_the_built_in_suite_is_no_file(sts):
    sts("-f", "fresh", "-e", "random", "--limit", 1, "--out", "fresh")
    assert len(sts.records("fresh")) == 1


@pytest.mark.parametrize(("path", "cause"), [("", "is empty"), ("suite.epd/x", "Not a directory")])
def test_an_output_that_cannot_be_is_refused_before_the_run(sts, path, cause):
    assert cause in sts(*RATE.split(), "--csv", path, status=2).stderr
    assert not (sts.folder / "sts-runs").exists()


def test_engines_may_share_a_log(sts, mock):
    sts("match", "--log-file", "log", "--depth", 1, "--max-moves", 1, "-e", mock(), "-e", mock())
    assert (sts.folder / "log").read_text().count("bestmove") >= 4


def interrupt_while_writing(sts):
    """False if the program was done before the signal came."""

    def heed_interrupts():  # a shell's background job ignores them
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    (sts.folder / "games.csv").unlink(missing_ok=True)
    command = ("report", "games.jsonl", "--csv", "games.csv")
    with sts.start(*command, preexec_fn=heed_interrupts) as process:
        while process.poll() is None and not list(sts.folder.glob("games.csv.*")):
            time.sleep(0.001)
        process.send_signal(signal.SIGINT)
        process.communicate()
    return process.returncode == -signal.SIGINT and not (sts.folder / "games.csv").exists()


def test_an_interrupted_output_leaves_no_file(sts):
    sts("match", "-e", "random", "-e", "random", "--games", 600, "--out", "games.jsonl")
    assert any(interrupt_while_writing(sts) for _ in range(10))
    assert not list(sts.folder.glob("games.csv*"))


def test_standard_output_may_be_a_file(sts):
    log = sts.folder / "log"
    log.write_text("earlier\n")
    with log.open("a") as stream:
        sts(*RATE.split(), "--csv", "/dev/stdout", stdout=stream)
    assert log.read_text().startswith("earlier\nEngine: random")
    assert "\nid,theme,fen," in log.read_text()


def test_a_private_file_stays_private(sts):
    (sts.folder / "rows.csv").touch(0o600)
    sts(*RATE.split(), "--csv", "rows.csv")
    assert (sts.folder / "rows.csv").stat().st_mode & 0o777 == 0o600


def test_a_run_that_fails_at_once_leaves_the_earlier_outputs(sts, mock):
    outputs = ("-f", "suite.epd", "--csv", "rows.csv", "--html", "page.html")
    sts(*outputs, "-e", "random")
    before = [(sts.folder / name).read_bytes() for name in outputs[3::2]]
    sts(*outputs, "-e", mock("crash"), "--depth", 1, status=3)
    assert [(sts.folder / name).read_bytes() for name in outputs[3::2]] == before


def test_a_dry_run_keeps_no_log(sts, mock):
    sts("-f", "suite.epd", "-e", mock(), "--log", "--dry-run")
    assert {path.name for path in sts.folder.iterdir()} == {"suite.epd", "link.epd"}
