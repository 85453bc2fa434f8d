"""--ccrl: its conditions, its corrections, and the fit behind it."""

import csv
import json

import pytest

from conftest import BUILD, DATA, ROOT, Program

STANDARD_WORK = 450_000


def test_the_fit_is_redone_from_the_measurements(sts):
    with (ROOT / "epd/calibration/ccrl.csv").open() as file:
        listed = {row["name"]: row for row in csv.DictReader(file)}
    fit = sts.json("calibrate", "--ccrl")
    assert {player["name"]: player["elo"] for player in fit["players"]} == pytest.approx(
        {name: float(row["elo"]) for name, row in listed.items()}
    )
    assert len(fit["families"]) == len({row["family"] for row in listed.values()})
    stated = "{mean_error:.0f} | {worst_error:.0f} |".format(**fit["left_out"])
    assert stated in (ROOT / "docs/ccrl.md").read_text()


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


def test_only_engines_are_rated(sts, data):
    assert "match --ladder" in sts("--ccrl", "-e", "random", status=2).stderr


def test_any_other_run_has_no_figure(sts):
    assert sts.json("-e", "random", "--limit", 5)["rating"]["ccrl"] is None


@pytest.fixture(scope="module")
def instant(tmp_path_factory):
    """The folder of a run of an engine that moves at once, and its report."""
    if not DATA.is_dir():
        pytest.skip("public test data is absent; STS_RATING_TEST_DATA names its folder")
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


def as_if(sts, ms, speed, finds=2):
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
    assert raised["elo"] - usual["elo"] == pytest.approx(usual["elo"] - lowered["elo"], abs=2)
    assert raised["elo"] > usual["elo"] + 50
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
    assert sts.json("report", "other.jsonl", "-f", "sts-v3")["rating"]["ccrl"] is None


@pytest.mark.unsanitized
def test_a_dry_run_shows_the_time(sts, data):
    plan = sts.json("--ccrl", "--dry-run", "-e", "stockfish", "-j", 1)
    assert plan["positions"] == 1500 and plan["movetime_ms"] >= 5
    assert not (sts.folder / "sts-runs").exists()
