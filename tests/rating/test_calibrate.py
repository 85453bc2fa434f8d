"""`calibrate`: its inputs, its fit and its refusals."""

import csv
import itertools

import pytest

from simulated_ladder import ELOS

pytest_plugins = ["simulated_ladder"]

HEADER = "player,opponent,wins,draws,losses\n"
NEIGHBOURS = list(itertools.pairwise(ELOS))


def totals(pairs):
    """The games of neighbours end as their 125 Elo say."""
    return HEADER + "".join(f"{strong},{weak},5725,2000,2275\n" for weak, strong in pairs)


def elos(fit):
    return {player["name"]: player["elo"] for player in fit["players"]}


def test_known_ratings_are_predicted_for_left_out_families(world):
    assert elos(world.fit) == ELOS
    assert [family["players"] for family in world.fit["families"]] == [4] * 4
    misses = [abs(player["left_out_elo"] - player["elo"]) for player in world.fit["players"]]
    assert world.fit["left_out"]["mean_error"] == pytest.approx(sum(misses) / 16, abs=0.5)
    assert 0 < world.fit["left_out"]["mean_error"] < 90
    assert world.fit["left_out"]["inside"] >= 14
    assert world.fit["left_out"]["classic_mean_error"] is None


def test_games_fix_the_differences_and_a_known_rating_the_zero(sts, world):
    (sts.folder / "games.csv").write_text(totals(NEIGHBOURS))
    (sts.folder / "one.csv").write_text("name,elo\np3,975\n")
    result = sts("calibrate", *world.runs, "--games", "games.csv")
    assert "the weakest player has 0" in result.stdout
    fit = sts.json("calibrate", *world.runs, "--games", "games.csv", "--ratings", "one.csv")
    assert elos(fit) == pytest.approx(ELOS, abs=2)
    errors = {player["name"]: player["error"] for player in fit["players"]}
    assert errors["p3"] == 0 < errors["p4"] < errors["p15"]
    assert fit["games"] == 150000


def test_one_family_cannot_promise_a_narrow_interval(sts, world):
    (sts.folder / "games.csv").write_text(totals(NEIGHBOURS))
    sts("calibrate", *world.runs, "--games", "games.csv", "-o", "alone.json")
    rating = sts.json("report", world.runs[8], "--calibration", "alone.json")["rating"]
    assert rating["high"] - rating["elo"] > 400


def test_a_match_counts_as_run_file_or_as_csv(sts, world):
    (sts.folder / "games.csv").write_text(totals(NEIGHBOURS))
    players = ["-e", "random", "--name", "p0", "-e", "random", "--name", "guest"]
    sts("match", *players, "--games", 6, "--out", "m.jsonl", "--csv", "m.csv")
    ways = [["m.jsonl"], ["--games", "m.jsonl"], ["--games", "m.csv"]]
    fits = [sts.json("calibrate", *world.runs, "--games", "games.csv", *way) for way in ways]
    assert fits[0] == fits[1] == fits[2]
    assert fits[0]["games"] == 150006


def test_its_csv_is_a_ratings_file(sts, world):
    sts("calibrate", *world.runs, "--ratings", world.ratings, "--csv", "out.csv")
    assert len(list(csv.DictReader((sts.folder / "out.csv").open()))) == 16
    assert sts.json("calibrate", *world.runs, "--ratings", "out.csv") == world.fit


def test_ratings_as_a_spreadsheet_saves_them(sts, world):
    rows = [f'f{elo % 4};"{name}"; {elo},0 \r\n;;\r\n' for name, elo in ELOS.items()]
    text = "\ufeffMy list;;\r\nFamily;Engine;RATING\r\n" + "".join(rows)
    (sts.folder / "r.csv").write_text(text, newline="")
    assert sts.json("calibrate", *world.runs, "--ratings", "r.csv") == world.fit


def test_ratings_as_ordo_writes_them(sts, world):
    errors = ['"-"', "12.345", "±7.125", "n/a", *[40] * 12]
    rows = [
        f'1,"{name}","{elo:,.1f}",{e}\n'
        for (name, elo), e in zip(ELOS.items(), errors, strict=True)
    ]
    (sts.folder / "r.csv").write_text('"#","PLAYER","RATING","ERROR"\n' + "".join(rows))
    fit = sts.json("calibrate", *world.runs, "--ratings", "r.csv")
    assert elos(fit) == ELOS
    assert [p["error"] for p in fit["players"][::-1][:5]] == pytest.approx(
        [0, 12.345, 7.125, 0, 40], abs=0.5
    )


def test_a_family_or_name_in_two_unicode_forms_is_one(sts, world):
    spellings = ["Zo\u00eb", "Zoe\u0308", "ZO\u00cb", "b", "c"]
    rows = [f"{name},{elo},{spellings[n % 5]}\n" for n, (name, elo) in enumerate(ELOS.items())]
    (sts.folder / "r.csv").write_text("name,elo,family\ne\u0301,1000,c\n" + "".join(rows))
    fit = sts.json("calibrate", *world.runs, world.run("\u00e9", 1000), "--ratings", "r.csv")
    assert sorted(family["players"] for family in fit["families"]) == [3, 4, 10]


def test_a_player_without_a_rating_is_named_and_left_out(sts, world):
    extra = world.run("stranger\x1b[2J", 1000)
    result = sts("calibrate", *world.runs, extra, "--ratings", world.ratings)
    assert "'stranger [2J' is left out" in result.stderr
    assert "16 players" in result.stdout


@pytest.mark.parametrize(
    ("option", "text", "message"),
    [
        ("--ratings", "p0,600\n", "header row of the columns name,elo"),
        ("--ratings", "name,elo\np0,strong\n", "in.csv:2: elo must be a plain number"),
        ("--ratings", "name,elo\np0,nan\n", "in.csv:2: elo must be a plain number"),
        ("--ratings", "name,elo\np0,2.400\n", "thousands"),
        ("--ratings", "name,elo\np0,2,400\n", "more cells than the header"),
        ("--ratings", "name,elo\np0,\n", "the elo cell is empty"),
        ("--ratings", "name,elo\np0,1\np0,2\n", "in.csv:3: p0 has a second, different rating"),
        ("--ratings", "name,elo\np0,1\np1,2\n", "at least 5 players"),
        ("--ratings", "name,elo\n" + "".join(f"{n},{-e}\n" for n, e in ELOS.items()), "not rise"),
        ("--games", totals(NEIGHBOURS[:3] + NEIGHBOURS[4:]), "no chain of games joins"),
        ("--games", HEADER + "p0,p1,-1,0,0\n", "wins must be"),
        ("--games", HEADER + "p0,p1,1.5,0,0\n", "wins must be a plain whole number"),
        ("--games", totals((n, n + 1) for n in range(500)), "over 500 players"),
        ("--games", HEADER, "add --games FILE or --ratings FILE"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_strengths_are_refused(sts, world, option, text, message):
    (sts.folder / "in.csv").write_text(text)
    result = sts("calibrate", *world.runs, option, "in.csv", "-o", "out.json", status=2)
    assert message in result.stderr
    assert not (sts.folder / "out.json").exists()


def test_unsuitable_runs_are_refused(sts, world):
    lines = world.runs[0].read_text().splitlines(keepends=True)
    (sts.folder / "twin.jsonl").write_text("".join(lines))
    (sts.folder / "part.jsonl").write_text("".join(lines[:-1]))
    (sts.folder / "other.epd").write_text(world.suite.read_text().replace("T.000", "T.999"))
    sts("-f", "other.epd", "-e", "random", "--out", "other.jsonl")
    for run, message in [
        ("twin.jsonl", "its own --name"),
        ("part.jsonl", "not whole"),
        ("other.jsonl", "add -f SUITE"),
        (world.run("narrow", 1000, "--filter", r"v1\."), "covers other themes"),
        (world.run("scaled", 1000, "--maxpoint", "7"), "another --maxpoint"),
        (world.runs[0], "named twice"),
    ]:
        arguments = ["calibrate", *world.runs[:5], run, "--ratings", world.ratings]
        assert message in sts(*arguments, status=2).stderr


def test_a_calibration_of_one_theme_serves_only_that_theme(sts, world):
    runs = [world.run(f"easy{elo}", elo, "--filter", r"v2\.") for elo in ELOS.values()]
    rows = "".join(f"easy{elo},{elo}\n" for elo in ELOS.values())
    (sts.folder / "r.csv").write_text("name,elo\n" + rows)
    sts("calibrate", *runs, "--ratings", "r.csv", "-o", "easy.json")
    rating = sts.json("report", runs[8], "--calibration", "easy.json")["rating"]
    assert rating["low"] < ELOS["p8"] < rating["high"]
    result = sts("report", world.runs[8], "--calibration", "easy.json", status=2)
    assert "no position of the theme STS1" in result.stderr


def test_an_input_is_never_overwritten(sts, world):
    (sts.folder / "r.csv").write_text(world.ratings.read_text())
    sts("calibrate", *world.runs, "--ratings", "r.csv", "--csv", "./r.csv", status=2)
    assert (sts.folder / "r.csv").read_text() == world.ratings.read_text()


def test_a_comma_in_a_rating_separates_thousands(sts, world):
    fits = []
    for form in ("{}", '"{:,}"'):
        rows = "".join(f"{name},{form.format(int(elo) + 1000)}\n" for name, elo in ELOS.items())
        (sts.folder / "in.csv").write_text("name,elo\n" + rows)
        fits.append(sts.json("calibrate", *world.runs, "--ratings", "in.csv"))
    assert fits[0] == fits[1]
