"""--ccrl: its conditions, its corrections, and the fit behind it."""

import csv
import json
import platform
from pathlib import Path

import pytest

from conftest import BUILD, ROOT, Program
from processes import count_lines, wait_until

STANDARD_WORK = 3_300_000


def test_the_fit_is_redone_from_the_measurements(sts):
    with (ROOT / "epd/calibration/ccrl.csv").open() as file:
        listed = {row["name"]: row for row in csv.DictReader(file)}
    fit = sts.json("calibrate", "--ccrl")
    assert {player["name"]: player["elo"] for player in fit["players"]} == pytest.approx(
        {name: float(row["elo"]) for name, row in listed.items()}
    )
    assert len(fit["families"]) == len({row["family"] for row in listed.values()})
    stated = "{mean_error:.0f} | {worst_error:.0f} |".format(**fit["left_out"])
    assert stated in (ROOT / "docs/methods.md").read_text()
    # An estimate uses this one whatever the search says, so they must agree.
    assert fit["predictor"] == "percentage"
    sts("calibrate", "--ccrl", "-o", "fit.json")
    assert (sts.folder / "fit.json").read_text() == (
        ROOT / "epd/calibration/fresh-ccrl.json"
    ).read_text()
    assert all(player["theme1_percent"] is None for player in fit["players"])


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the code is that of x86-64")
def test_every_build_times_the_machine_by_the_same_machine_code(sts):
    loop = bytes.fromhex(
        "480fafc248ffc04989c049c1c8154921c04989c149c1c92b4d21c84983c8014531c9f34d0fbcc84e"
        "8b0cce4921c14c0fafca49c1e9354e8b0cce4d89ca4d89d349c1e3084921c34d09da4d89d349c1e3"
        "084921c34d09da4c01d741f6c11f750448c1cf074d8d48ff4d21c875b248ffc9758e"
    )
    # Its place in a cache line counts too.
    assert Path(sts.path).read_bytes().index(loop) % 64 == 0


def test_the_suite_is_an_even_part_of_fresh_v2(sts):
    part, whole = ((ROOT / f"epd/fresh-{name}.epd").read_text() for name in ("ccrl", "v2"))
    assert set(part.splitlines()) < set(whole.splitlines())
    themes = sts.json("-f", "fresh-ccrl", "-e", "random")["themes"]
    assert [theme["positions"] for theme in themes] == [35] * 20


@pytest.mark.parametrize(
    "options",
    [
        "--movetime 100",
        "--nodes 1000",
        "--depth 3",
        "-t 2",
        "-h 64",
        "--random-moves 5",
        "--limit 100",
        "--filter STS",
        "--maxpoint 10",
        "--getrating",
        "--shard 1/2",
        "-f fresh",
    ],
)
def test_other_conditions_are_refused(sts, mock, options):
    message = sts("--ccrl", "-e", mock(), *options.split(), "--out", "run.jsonl", status=2).stderr
    assert "--ccrl" in message and f"leave out {options.split()[0]}" in message
    assert not (sts.folder / "run.jsonl").exists()


def test_only_engines_are_rated(sts):
    assert "match --ladder" in sts("--ccrl", "-e", "random", status=2).stderr


def test_any_other_run_has_no_figure(sts):
    assert sts.json("-e", "random", "--limit", 5)["rating"]["ccrl"] is None


@pytest.fixture(scope="module")
def instant(tmp_path_factory):
    """The folder of a run of an engine that moves at once, and its report."""
    sts = Program(tmp_path_factory.mktemp("ccrl"))
    options = ("Move Overhead type spin default 30 min 2 max 5000", "Hash type spin min 1 max 99")
    engine = " ".join([str(BUILD / "tests/mock_engine"), *(f"'option={o}'" for o in options)])
    return sts, sts.json("--ccrl", "-e", engine, "--out", "run.jsonl", "--log-file", "log")


def test_the_engine_gets_the_standard_options(instant):
    log = (instant[0].folder / "log").read_text()
    assert "setoption name Move Overhead value 2\n" in log
    assert "setoption name Hash value 16\n" in log


def test_an_engine_that_takes_no_time_is_told_so(instant):
    report = instant[1]
    assert report["rating"]["ccrl"] is None
    assert any("too far off" in note for note in report["notes"])


def as_if(sts, ms, speed, finds=2, crashes=0):
    """The same run at another time and speed, with the best move in one position of `finds`."""
    header, records = (
        (sts.folder / "run.jsonl").read_text().split("\n")[0],
        sts.records("run.jsonl"),
    )
    for record in records:
        record["answer"]["time_us"] = 1000 * ms
        record |= {"speed": speed} if "speed" in record else {}
        move, points = record["table"].split()[: 1 + record["task"] % finds][-1].split("=")
        record["answer"]["move"], record["points"] = move, int(points)
        if record["task"] < crashes:
            record |= {"answer": {"outcome": "crash", "time_us": 0}, "points": 0}
    (sts.folder / "other.jsonl").write_text("\n".join([header, *map(json.dumps, records), ""]))
    return sts.json("report", "other.jsonl")


def test_time_and_speed_are_corrected_for_and_never_in_silence(instant):
    sts, speed = instant[0], STANDARD_WORK // 50
    standard, slow, overrun = (
        as_if(sts, 50, speed),
        as_if(sts, 50, speed // 2),
        as_if(sts, 100, speed),
    )
    usual, raised, lowered = (report["rating"]["ccrl"] for report in (standard, slow, overrun))
    assert usual["low"] < usual["elo"] < usual["high"] and usual["correction"] == 0
    assert raised["elo"] - usual["elo"] == pytest.approx(raised["correction"], abs=1)
    assert lowered["elo"] - usual["elo"] == pytest.approx(lowered["correction"], abs=1)
    assert lowered["elo"] + 50 < usual["elo"] < raised["elo"] - 50
    assert raised["high"] - raised["low"] > usual["high"] - usual["low"]
    assert as_if(sts, 100, speed // 2)["rating"]["ccrl"] == usual
    for report, said in ((standard, None), (slow, "50%"), (overrun, "200%")):
        notes = [note for note in report["notes"] if "standard time" in note]
        assert [said in note for note in notes] == ([True] if said else [])


def test_the_headline_names_its_scale_and_its_range(instant):
    sts = instant[0]
    perfect = as_if(sts, 50, STANDARD_WORK // 50, finds=1)
    assert perfect["rating"]["ccrl"]["extrapolated"]
    text = sts("report", "other.jsonl").stdout
    assert text.count("Estimated Elo") == 1 and "on the CCRL Blitz scale, extrapolated" in text
    assert "too easy" not in text and "No estimated Elo" not in text
    assert sts.json("report", "other.jsonl", "-f", "fresh-v2")["rating"]["ccrl"] is None


def test_a_leaderboard_shows_the_figures_and_follows_them(instant):
    sts, figures = instant[0], []
    for ms in (100, 50):
        figures.insert(0, as_if(sts, ms, STANDARD_WORK // 50)["rating"]["ccrl"]["elo"])
        (sts.folder / "other.jsonl").replace(sts.folder / f"{ms}.jsonl")
    text = sts("report", "100.jsonl", "50.jsonl", "--csv", "board.csv").stdout
    with (sts.folder / "board.csv").open(encoding="utf-8-sig") as file:
        ranked = [(int(row["rank"]), int(row["ccrl"])) for row in csv.DictReader(file)]
    assert ranked == [(1, figure) for figure in figures], "their intervals overlap"
    assert "CCRL" in text and all(f" {figure} " in text for figure in figures)


def test_one_fault_in_a_hundred_withholds_the_figure(instant):
    few, many = (as_if(instant[0], 50, STANDARD_WORK // 50, crashes=count) for count in (6, 7))
    assert few["rating"]["ccrl"] and many["rating"]["ccrl"] is None
    assert any("7 of 700 answers had no legal move" in note for note in many["notes"])


def test_a_part_of_a_run_has_no_figure(instant):
    sts = instant[0]
    as_if(sts, 50, STANDARD_WORK // 50)
    lines = (sts.folder / "other.jsonl").read_text().splitlines(keepends=True)
    (sts.folder / "part.jsonl").write_text("".join(lines[:600]))
    report = sts.json("report", "part.jsonl")
    assert report["rating"]["ccrl"] is None
    assert any("needs a whole run" in note for note in report["notes"])


def test_an_engine_that_cuts_a_fixed_time_short_gets_a_clock(sts, mock):
    engine = mock("clock-only=rush", "delay=12")
    with sts.start("--ccrl", "-e", engine, "--log-file", "log", "--out", "run") as process:
        wait_until(lambda: count_lines(sts.folder / "run"))
        process.terminate()
    searches = [line for line in (sts.folder / "log").read_text().splitlines() if ">> go" in line]
    assert "movetime" in searches[1] and "wtime" in searches[-1]


@pytest.mark.unsanitized
def test_a_dry_run_shows_the_time(sts):
    plan = sts.json("--ccrl", "--dry-run", "-e", "stockfish", "-j", 1)
    assert plan["positions"] == 700 and plan["movetime_ms"] >= 5
    assert not (sts.folder / "sts-runs").exists()
