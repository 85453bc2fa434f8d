"""Time odds, and periods that engines and referee agree on."""

import json

import pytest

SHORT = ("match", "--max-moves", 2)
BOOK = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O *\n"


def header(sts, name):
    return json.loads((sts.folder / name).read_text().splitlines()[0])


def time_tags(sts, name):
    return [line for line in (sts.folder / name).read_text().splitlines() if "TimeControl" in line]


def test_time_odds_reach_the_engines_and_every_output(sts, mock):
    first = ("-e", mock(), "--clock", "1:40+2", "--log-file", "log")
    match = (*SHORT, *first, "-e", mock(), "--clock", "5/30", "--clock-margin", 10, "--out", "run")
    text = sts(*match, "-j", 1, "--pgn", "pgn", "--csv", "csv").stdout
    assert "Mock (clock 100+2) vs Mock (clock 5/30)\n  Clock    100+2 vs 5/30 (time odds)" in text
    searches = [line for line in (sts.folder / "log").read_text().splitlines() if ">> go" in line]
    assert searches[0].endswith("go wtime 100000 btime 30000 winc 2000")
    assert searches[2].endswith("btime 100000 binc 2000")
    assert time_tags(sts, "pgn") == [
        '[WhiteTimeControl "100+2"]',
        '[BlackTimeControl "5/30"]',
        '[WhiteTimeControl "5/30"]',
        '[BlackTimeControl "100+2"]',
    ]
    stored = header(sts, "run")
    assert [player["settings"]["clock"] for player in stored["players"]] == ["100+2", "5/30"]
    assert (stored["plan"]["clock"], stored["plan"]["clock-margin"]) == (None, 10)
    for name in ("run", "csv"):
        assert [one["clock"] for one in sts.json("report", name)["players"]] == ["100+2", "5/30"]
    assert "2 of 2 games are done" in sts(*match, "--resume").stderr
    other = [word if word != "5/30" else "5/31" for word in match]
    assert "clock differs" in sts(*other, "--resume", status=2).stderr


def test_only_the_short_clock_runs_out(sts, mock):
    slow = ("-e", mock("delay=150"))
    summary = sts.json(*SHORT, "--clock", 60, *slow, *slow, "--clock", 0.05)
    assert [player["wins"] for player in summary["players"]] == [2, 0]
    assert summary["endings"]["time"] == 2


@pytest.mark.parametrize(
    "words",
    [
        "--clock 60 -e random -e random",
        "-e random --clock 60 -e random",
        "-e random -e random --clock 60",
        "-e random --clock 1:00 -e random --clock 60+0",
    ],
)
def test_one_clock_serves_all_and_is_stored_as_in_1_0(sts, words):
    summary = sts.json(*SHORT, *words.split(), "--out", "run", "--pgn", "pgn")
    assert [player["clock"] for player in summary["players"]] == ["60", "60"]
    assert time_tags(sts, "pgn") == ['[TimeControl "60"]'] * 2
    stored = header(sts, "run")
    assert (stored["plan"]["clock"], stored["plan"]["clock-margin"]) == ("60", 50)
    assert not any("clock" in player["settings"] for player in stored["players"])


def test_with_odds_every_player_needs_a_clock(sts):
    words = "-e random --clock 2 -e random --clock 1 -e random"
    assert "player 3 has none" in sts(*SHORT, *words.split(), status=2).stderr


@pytest.mark.parametrize("count", ["level", "board"])
@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("book.pgn", BOOK),
        ("book.pgn", "1. e4 e5 2. Nf3 *\n"),
        ("book.epd", "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3\n"),
    ],
    ids=["white", "black", "fen"],
)
def test_an_xboard_period_starts_after_the_opening(sts, xboard, count, name, opening):
    (sts.folder / name).write_text(opening)
    rules = ("--clock", "3/60", "--openings", name, "--max-moves", 5)
    summary = sts.json("match", *rules, *xboard(f"count={count}"), "-e", "random")
    assert summary["endings"]["move_cap"] == 2


def test_an_xboard_engine_follows_the_periods_of_a_gui(sts, xboard):
    moves = ["", "moves g1h3 a7a6", "moves g1h3 a7a6 h3g5 a6a5"]
    clocks = ["wtime 9000 movestogo 2", "wtime 8000 movestogo 1", "wtime 60000 movestogo 40"]
    turns = zip(moves, clocks, strict=True)
    commands = "".join(f"position startpos {played}\ngo {clock}\n" for played, clock in turns)
    sts("uci", *xboard(), "--movetime", 50, "--log-file", "log", stdin=commands)
    lines = (sts.folder / "log").read_text().splitlines()
    levels = [line.partition(">> ")[2] for line in lines if ">> level" in line]
    assert levels == ["level 2 0:09 0", "level 40 1:00 0"]


def test_a_limit_that_xboard_cannot_be_told_is_named(sts, xboard):
    done = sts(*SHORT, "--clock", 60, *xboard(), "--movetime", 50, "-e", "random")
    assert "is told --clock, and not --movetime" in done.stderr


def test_a_scaled_clock_is_rounded_with_a_warning(sts):
    game = ("match", "-e", "random", "-e", "random", "--max-moves", 1, "--pgn", "games.pgn")
    assert "rounded to milliseconds" in sts(*game, "--clock", "13.33333+0.13333").stderr
    assert '[TimeControl "13.333+0.133"]' in (sts.folder / "games.pgn").read_text()
    assert "warning" not in sts(*game, "--clock", "8.123+0.007").stderr
