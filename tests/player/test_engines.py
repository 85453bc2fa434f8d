"""The engines in Debian, and how options and limits reach an engine."""

import re
import shlex

import pytest

ENGINES = [
    ("stockfish", "uci"),
    ("fairy-stockfish", "uci"),
    ("ethereal-chess", "uci"),
    ("glaurung", "uci"),
    ("toga2", "uci"),
    ("gnuchess --uci", "uci"),
    ("sjaakii", "uci"),
    ("sjaakii", "wb"),
    ("gnuchess --xboard", "wb"),
    ("phalanx", "wb"),
    ("fairymax", "wb"),
    ("hoichess", "wb"),
]
# One plain win for each kind of move that a protocol can get wrong.
SPECIAL_MOVES = """
6k1/5ppp/8/8/8/8/r4PPP/4R1K1 w - - bm Re8#; id "white";
4r1k1/R4ppp/8/8/8/8/5PPP/6K1 b - - bm Re1#; id "black";
8/5P1k/8/8/8/8/r7/6K1 w - - bm f8=Q; id "promotion";
4rkr1/4p1p1/8/8/8/8/4P1PP/4K2R w K - bm O-O Rf1; id "castling";
3q3k/8/8/3pP3/4K3/8/8/Q7 w - d6 bm exd6+; id "en passant";
"""


@pytest.mark.parametrize("limit", [("--movetime", 50), ("--depth", 3)], ids=["time", "depth"])
@pytest.mark.parametrize(("engine", "protocol"), ENGINES)
def test_each_engine_finds_plain_moves(sts, engine, protocol, limit):
    (sts.folder / "s.epd").write_text(SPECIAL_MOVES)
    report = sts.json("-f", "s.epd", "-e", engine, "--proto", protocol, *limit, "-j", 1)
    assert report["outcomes"]["move"] == 5
    assert report["best"] >= 4


@pytest.mark.parametrize("engine", ["ethereal-chess", "toga2", "fairymax"])
def test_an_ignored_node_limit_is_refused(sts, own_suite, engine):
    assert "--nodes" in sts("-f", own_suite, "-e", engine, "--nodes", 1000, status=2).stderr
    assert not (sts.folder / "sts-runs").exists()


def test_an_ignored_depth_limit_is_refused(sts, own_suite, mock):
    engine = mock("say=info depth 30 nodes 9")
    assert "ignores --depth" in sts("-f", own_suite, "-e", engine, "--depth", 2, status=2).stderr


def sent(sts, *arguments):
    sts(*arguments, "--limit", 2, "-j", 1, "--log-file", "log")
    lines = (sts.folder / "log").read_text().splitlines()
    return [line.partition(">> ")[2] for line in lines if line.startswith(f"{lines[-1][0]} >>")]


def test_only_declared_options_are_sent(sts, own_suite, mock):
    engine = mock(
        "option=Number of Threads type spin default 2 min 1 max 8",
        "option=OwnBook type check default true",
        "option=Play Style type combo default Solid var Solid var Very Risky",
        "option=Contempt type spin default 0 min -50 max 50",
    )
    options = ("--option", "play style=very risky", "--contempt", -7, "--nodes", 5)
    commands = sent(sts, "-f", own_suite, "-e", engine, *options)
    assert [line.removeprefix("setoption name ") for line in commands if "setoption" in line] == [
        "OwnBook value false",
        "Play Style value Very Risky",
        "Number of Threads value 1",
        "Contempt value -7",
    ]
    # One position is asked again.
    assert commands.count("ucinewgame") == commands.count("go nodes 5") == 3


@pytest.mark.parametrize(
    ("engine", "option", "message"),
    [
        ("stockfish", "Skil Level=3", "Skill Level"),
        ("stockfish", "Skill Level=99", "from 0 to 20"),
        ("stockfish", "Ponder=maybe", "true or false"),
        ("stockfish", "SyzygyPath=x\nquit", "line break"),
        ("fairymax", "Nonsense=1", "Resign Threshold"),
    ],
)
def test_a_bad_option_is_refused(sts, own_suite, engine, option, message):
    assert message in sts("-f", own_suite, "-e", engine, "--option", option, status=2).stderr


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (("--st", 0.05, "--san"), ["level 40 0:02 0", "time 200"]),
        (("--tc", "0:01", "--mps", 30), ["level 30 0:01 0", "time 100"]),
        (("--st", 1, "--depth", 2, "--option", "Resign=true"), ["st 1", "sd 2", "option Resign=1"]),
    ],
)
def test_the_xboard_flags_of_the_original(sts, own_suite, flags, expected):
    commands = sent(sts, "-f", own_suite, "-e", "fairymax", "--proto", "wb", *flags)
    assert set(expected) <= set(commands)


@pytest.mark.parametrize("text", ["1:-30", "0x10", "1e1", "1:30:00", "1+2"])
def test_an_odd_xboard_clock_is_refused(sts, text):
    assert "--tc takes" in sts("move", "-e", "fairymax", "--tc", text, status=2).stderr


def test_an_engine_is_a_path_or_words(sts, own_suite, mock):
    script = sts.folder / "my engine"
    script.write_text(f"#!/bin/sh\nexec {mock()}\n")
    assert "chmod" in sts("-f", own_suite, "-e", script, status=2).stderr
    script.chmod(0o755)
    assert sts.json("-f", own_suite, "-e", "my engine")["outcomes"]["move"] == 60
    assert "/usr/games" in sts("-f", own_suite, "-e", "no-such-engine", status=2).stderr


def test_an_option_in_any_case_stands_for_its_setting(sts, mock):
    engine = mock("option=hash type spin default 1 min 1 max 999")
    sts("move", "-e", engine, "--option", "hash=256", "--log-file", "log")
    assert "value 32" not in (sts.folder / "log").read_text()
    assert "hash value 256" in (sts.folder / "log").read_text()


def test_an_xboard_engine_tells_the_distance_to_mate(sts):
    fen = "2r3k1/5ppp/p7/8/8/8/4RPPP/4R1K1 w - -"
    assert (
        sts.json("move", "-e", "fairymax", "--proto", "wb", "--depth", 5, "--fen", fen)["mate"] == 2
    )


def test_castling_without_the_right_is_explained(sts):
    engine = ("-e", "fairymax", "--proto", "wb", "--depth", 3)
    done = sts("move", *engine, "--fen", "3k4/8/8/8/8/8/1r6/R3K3 w - -", status=3)
    assert "castling rights" in done.stderr


def test_a_lower_case_bishop_is_no_pawn(sts):
    moves = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 b5 bb3"
    assert "/1B3N2/" in sts.json("move", "-e", "random", "--moves", moves)["fen"]


def xboard_options_of(sts, script):
    """The refusal of an unknown option, which lists those that the engine declared."""
    engine = shlex.join(["sh", "-c", script])
    return sts("move", "-e", engine, "--proto", "wb", "--option", "x=1", status=2).stderr


def test_an_xboard_option_may_be_latin_1(sts):
    script = (
        r"""printf 'feature option="St\344rke -spin 1 0 9" option="Level -check 0" done=1\n'; cat"""
    )
    assert "Level" in xboard_options_of(sts, script)


def test_a_slow_starting_xboard_engine_keeps_its_features(sts):
    script = "echo Loading; sleep 2.3; exec /usr/games/fairymax"
    assert "Multi-PV Margin" in xboard_options_of(sts, script)


def test_an_xboard_engine_without_features_is_started_again(sts):
    first_start = "touch started; echo Error: protover; cat >/dev/null"
    script = f"if [ -e started ]; then exec /usr/games/fairymax; else {first_start}; fi"
    assert "Multi-PV Margin" in xboard_options_of(sts, script)


@pytest.mark.parametrize(
    ("words", "values"),
    [
        (("--movetime", 10), ["0"]),
        (("--movetime", 10, "--option", "Move Overhead=5"), ["5"]),
        (("--movetime", 50), []),
        (("--depth", 1), []),
    ],
)
def test_a_short_search_is_not_left_to_the_overhead(sts, own_suite, mock, words, values):
    engine = mock("option=Move Overhead type spin default 100 min 0 max 999")
    sts("-f", own_suite, "--limit", 3, "-j", 1, "-e", engine, *words, "--log-file", "log")
    said = re.findall(
        r">> setoption name Move Overhead value (\d+)", (sts.folder / "log").read_text()
    )
    assert sorted(set(said)) == values
