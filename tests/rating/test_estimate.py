"""The estimated Elo in reports."""

import json

import pytest

from conftest import Program
from simulated_ladder import HARD_THEME

pytest_plugins = ["simulated_ladder"]


def width(report):
    return report["rating"]["high"] - report["rating"]["low"]


def covers(report, elo):
    return report["rating"]["low"] <= elo <= report["rating"]["high"]


def verdicts(report):
    return {theme["id"]: theme["verdict"] for theme in report["themes"] if theme["verdict"]}


def test_new_players_get_honest_intervals_and_few_verdicts(world):
    truths = range(800, 2300, 50)
    whole = [world.report(f"whole{elo}", elo) for elo in truths]
    sampled = [world.report(f"sample{elo}", elo, "--limit", "75") for elo in truths]
    for reports in (whole, sampled):
        assert sum(map(covers, reports, truths)) >= 27
        assert sum(bool(verdicts(report)) for report in reports) <= 3
    assert max(map(width, whole)) < min(450, *map(width, sampled))


def test_a_hard_theme_is_no_weakness_but_a_real_one_is(world):
    report = world.report("uneven", 1700, gifts={4: 2500, 9: -2500})
    assert verdicts(report) == {"STS4": "strength", "STS9": "weakness"}
    hard, gifted = report["themes"][HARD_THEME - 1], report["themes"][3]
    assert hard["expected_percent"] < report["percent"] - 20
    assert gifted["rating"]["elo"] is None
    text = world.sts("report", report["run_file"], "--calibration", world.calibration).stdout
    assert (
        "Estimated Elo: {elo} (95% interval {low} to {high})\n".format(**report["rating"]) in text
    )
    answer, _, table = text.partition("\nNumber of")
    assert table.count("strength") == table.count("weakness") == 1 and "Finding" not in answer


def test_a_run_of_a_hard_theme_alone_allows_for_it(world):
    reports = [world.report(f"hard{n}", 1900, "--filter", rf"v{HARD_THEME}\.") for n in range(10)]
    assert sum(report["rating"]["elo"] for report in reports) / 10 == pytest.approx(1900, abs=200)


@pytest.mark.parametrize(("elo", "beyond"), [(-3000, True), (1500, False), (9000, True)])
def test_a_score_beyond_the_ladder_is_marked(world, elo, beyond):
    report = world.report("edge", elo)
    assert report["rating"]["extrapolated"] is beyond
    assert report["rating"]["low"] < report["rating"]["elo"] < report["rating"]["high"]


@pytest.mark.parametrize(("limit", "is_rated"), [("1", False), ("29", False), ("30", True)])
def test_too_few_positions_give_no_elo(world, limit, is_rated):
    report = world.report(f"brief{limit}", 1500, "--limit", limit)
    assert (report["rating"]["elo"] is not None) is is_rated
    assert all(theme["rating"]["elo"] is None for theme in report["themes"])


@pytest.mark.parametrize("kind", ["llm", "uci"])
def test_a_curve_of_engines_gives_a_model_no_elo(world, kind):
    assert (world.report("any", 1000, kind=kind)["rating"]["elo"] is None) is (kind == "llm")


def test_no_calibration_no_number(sts, world):
    report = sts.json("report", world.runs[0])
    for tally in [report, *report["themes"]]:
        assert [tally["rating"][key] for key in ("elo", "low", "high")] == [None] * 3
    assert "no calibration" in sts("report", world.runs[0]).stdout


def test_rate_and_compare_take_a_calibration(sts, world):
    option = ["--calibration", world.calibration]
    rated = sts.json("-f", world.suite, "-e", "random", *option)
    assert rated["rating"]["elo"] < 600
    assert sts.json("report", rated["run_file"], *option)["rating"] == rated["rating"]
    both = sts.json("compare", world.runs[4], world.runs[10], *option)
    assert both["first"]["rating"]["elo"] < both["second"]["rating"]["elo"] and both["elo"] is None


def without(key):
    return lambda text: json.dumps({k: v for k, v in json.loads(text).items() if k != key})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:200], "not a file that `calibrate -o` wrote"),
        (lambda text: "[]", "not a file that `calibrate -o` wrote"),
        (lambda text: text + " " * 2**20, "limit of 1 MiB"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version 1"),
        (lambda text: text.replace('"digest": "', '"digest": "0'), "other positions or points"),
        (lambda text: text.replace('"weight": ', '"weight": -'), '"weight" is missing or out'),
        (lambda text: text.replace('"measure": "', '"measure": "x'), '"measure" is missing or out'),
        (without("players"), '"players" is missing'),
        (without("whole_curve"), '"whole_curve" is missing'),
    ],
)
def test_a_bad_calibration_is_refused_before_the_run(sts, world, spoil, message):
    (sts.folder / "bad.json").write_text(spoil(world.calibration.read_text()))
    common = ["-f", world.suite, "--calibration", "bad.json", "--out", "run.jsonl", "-e", "random"]
    for command in (["rate", *common], ["compare", *common, "-e", "random"]):
        assert message in sts(*command, status=2).stderr
        assert not (sts.folder / "run.jsonl").exists()


def test_another_maxpoint_is_refused(sts, world):
    option = ["--calibration", world.calibration]
    result = sts("-f", world.suite, "-e", "random", "--maxpoint", 7, *option, status=2)
    assert "check --maxpoint" in result.stderr
    sts("report", world.run("scaled", 1000, "--maxpoint", "7"), *option, status=2)


@pytest.fixture(scope="module")
def blunderer(tmp_path_factory):
    """Whole runs of two players whose Elo the score alone would misjudge."""
    sts = Program(tmp_path_factory.mktemp("blunderer"))
    player = ("-e", "glaurung", "-h", 4, "--depth", 1)
    return sts, [
        sts.json(*player, "--random-moves", share, "--out", f"{share}.jsonl") for share in (20, 40)
    ]


@pytest.mark.unsanitized
def test_a_sample_only_widens_the_interval(blunderer):
    sts, (whole, _) = blunderer
    lines = (sts.folder / "20.jsonl").read_text().splitlines(keepends=True)
    fifths = []
    for start in range(1, 6):
        (sts.folder / "part.jsonl").write_text("".join([lines[0], *lines[start::5]]))
        fifths.append(sts.json("report", "part.jsonl"))
    mean = sum(fifth["rating"]["elo"] for fifth in fifths) / 5
    assert mean == pytest.approx(whole["rating"]["elo"], abs=15)
    assert min(map(width, fifths)) > width(whole)


def test_a_player_that_would_forfeit_its_games_gets_no_elo(sts, mock):
    report = sts.json("-e", mock("illegal%10"), "--depth", 1, "--limit", 60, status=3)
    for tally in [report, *report["themes"]]:
        assert tally["rating"]["elo"] is None
    assert any("no legal move" in note and "match --ladder" in note for note in report["notes"])
