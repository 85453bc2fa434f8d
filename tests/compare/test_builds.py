"""Across builds: labels, a stored baseline, filters, repeatability and git bisect."""

import json
import re
import subprocess

import pytest

from conftest import BUILD, ROOT
from llm_rating import write_suite
from llm_server import Say
from shell_engine import pawn_suite, shell_engine

pytest_plugins = ["llm_server"]

RIGHT, WRONG = "echo bestmove e2e4", "echo bestmove a2a3"
TIRING = f"if [ $searches -le 2 ]; then {RIGHT}; else {WRONG}; fi"


@pytest.fixture
def rate(sts):
    (sts.folder / "s.epd").write_text(pawn_suite(24))

    def run(name, search, *options):
        shell_engine(sts.folder / name, search)
        return sts.json("-f", "s.epd", "-e", f"./{name}", "--out", f"{name}.jsonl", *options)

    return run


def settings_of(report):
    return report["second"]["player"]["settings"]


def test_a_new_build_gets_the_positions_and_settings_of_the_baseline(sts, mock):
    engine = mock("option=A type string", "option=B type string", "option=Hash type spin max 99")
    conditions = ("--nodes", 7, "-h", 3, "--option", "A=1", "--option", "B=2", "--seed", 5)
    (sts.folder / "s.epd").write_text(pawn_suite())
    base = sts.json("-f", "s.epd", "--limit", 9, "-e", engine, *conditions, "--out", "base")
    (sts.folder / "s.epd").unlink()
    stored = (sts.folder / "base").read_bytes()

    same = sts.json("compare", "base", "-e", engine, "--out", "new", "--label", "next")
    assert same["identical"] and same["positions"] == 9 and same["warnings"] == []
    assert settings_of(same) == base["player"]["settings"] and same["second"]["label"] == "next"
    assert sts.json("compare", "base", "new") == same
    assert sts.json("compare", "base", "-e", engine, "--out", "new", "--resume")["identical"]

    other = sts.json("compare", "base", "-e", engine, "--depth", 2, "--option", "b=3")
    assert "nodes" not in settings_of(other) and settings_of(other)["hash"] == 3
    assert settings_of(other)["option"] == ["A=1", "b=3"]
    assert any("--depth" in warning for warning in other["warnings"])
    assert (sts.folder / "base").read_bytes() == stored


def test_a_new_hash_replaces_the_baselines_option(sts, mock):
    engine = mock("option=Hash type spin max 99")
    sts("--limit", 3, "-e", engine, "--nodes", 7, "--option", "Hash=5", "--out", "base")
    settings = settings_of(sts.json("compare", "base", "-e", engine, "-h", 9))
    assert settings["hash"] == 9 and not settings.get("option")


def test_the_faults_of_a_baseline_do_not_fail_the_new_build(sts):
    (sts.folder / "s.epd").write_text(pawn_suite(4))
    shell_engine(sts.folder / "old", "echo bestmove a1a8")
    shell_engine(sts.folder / "new", RIGHT)
    sts("-f", "s.epd", "-e", "./old", "--depth", 1, "--out", "base", status=3)
    assert sts.json("compare", "base", "--games", 0, "-e", "./new")["second"]["percent"] == 100


def test_what_cannot_be_a_baseline_is_refused_before_anything_runs(sts, rate):
    rate("old", RIGHT, "--depth", 1)
    lines = (sts.folder / "old.jsonl").read_text().splitlines(keepends=True)
    (sts.folder / "cut").write_text("".join(lines[:5]))
    sts("compare", "-e", "random", "-e", "random", "--limit", 2, "--out", "both")
    for words, cause in (
        (["cut"], "has 4 of its 24"),
        (["both"], "two players"),
        (["old.jsonl", "--limit", 3], "--limit does not apply"),
        (["old.jsonl", "--filter", "Q"], "no id"),
        (["old.jsonl", "--out", "old.jsonl", "--resume"], "would overwrite"),
    ):
        assert cause in sts("compare", *words, "-e", "./old", status=2).stderr
    assert not (sts.folder / "sts-runs").exists()


def test_the_comment_for_a_pull_request_keeps_text_as_text(sts, rate):
    rate("old", RIGHT, "--depth", 1, "--label", "@all | <b>#1")
    shell_engine(sts.folder / "new", WRONG)
    gate = ("--games", 0, "--fail-on-regression", "--markdown", "c.md")
    sts("compare", "old.jsonl", "-e", "./new", *gate, status=1)
    comment = (sts.folder / "c.md").read_text()
    assert comment.startswith("### Verdict on s.epd: worse\n") and comment.count("\n") < 16
    assert r"Shell (\@all \| \<b\>\#1)" in comment and "Difference: -100" in comment


def test_a_filter_on_stored_runs_gives_what_it_gives_live(sts, own_suite):
    options = ("-f", own_suite, "-e", "random")
    live = sts.json(*options, "--filter", r"v2\.0")
    sts(*options, "--out", "a")
    sts(*options, "--out", "b", "--seed", 2)
    for rescoring in ((), ("-f", own_suite)):
        stored = sts.json("report", "a", "--filter", r"v2\.0", *rescoring)
        for key in ("positions", "points", "percent_low", "themes", "complete"):
            assert stored[key] == live[key]
    assert sts.json("compare", "a", "b", "--filter", r"v2\.0")["positions"] == 20
    board = sts.json("report", "a", "b", "--filter", "00[1-3]")["boards"][0]
    assert [entry["positions"] for entry in board["entries"]] == [3, 3]
    assert "not a regular expression" in sts("report", "a", "--filter", "(", status=2).stderr


def test_builds_of_one_name_are_told_apart(sts, rate):
    rate("a", RIGHT, "--depth", 1)
    rate("b", RIGHT, "--depth", 1)
    rate("c", WRONG, "--depth", 1, "--label", "4f2a9c1")
    (sts.folder / "copy.jsonl").write_bytes((sts.folder / "a.jsonl").read_bytes())
    said = sts("report", "a.jsonl", "b.jsonl", "c.jsonl").stdout
    assert re.findall(r"Shell \((.*?)\)", said)[:3] == ["./a", "./b", "4f2a9c1"]
    report = sts.json("compare", "a.jsonl", "copy.jsonl")
    assert [report[side]["build"] for side in ("first", "second")] == ["a.jsonl", "copy.jsonl"]


def test_models_of_one_name_are_told_apart_by_their_settings(sts, llm_server):
    write_suite(sts.folder, 2)
    player = llm_server(Say("e4")).player()
    for name, temperature in (("a", 0.25), ("b", 0.5)):
        sts("-f", "suite.epd", *player, "--temperature", temperature, "--out", name)
    (board,) = sts.json("report", "a", "b")["boards"]
    for runs in (board["entries"], sts.json("report", "a", "b", "--history")["builds"]):
        assert [run["build"] for run in runs] == ["temperature 0.25", "temperature 0.5"]


def test_an_engine_that_keeps_state_is_found_out_and_restart_cures_it(sts, rate):
    tiring = rate("tiring", TIRING, "--depth", 1, "-j", 1)
    assert tiring["repeatable"] is False and tiring["best"] == 2
    assert any("--restart" in note for note in tiring["notes"])
    assert "not repeatable" in sts("report", "tiring.jsonl").stderr
    fresh = rate("fresh", TIRING, "--depth", 1, "--restart")
    assert fresh["repeatable"] is True and fresh["best"] == 24
    report = sts.json("compare", "tiring.jsonl", "fresh.jsonl")
    assert report["repeatable"] is False and report["second"]["repeatable"] is True
    assert any(warning.startswith("First player") for warning in report["warnings"])
    stopped = ("-f", "s.epd", "--depth", 1, "-j", 1, "--early-stop", "--games", 0)
    assert sts.json("compare", *stopped, "-e", "./tiring", "-e", "./fresh")["repeatable"] is False


def test_a_score_alone_shows_state_and_a_search_by_time_is_not_tried(rate):
    counting = f"echo info depth 1 score cp $searches; {RIGHT}"
    assert rate("counting", counting, "--nodes", 1, "-j", 1)["repeatable"] is False
    assert rate("timed", counting, "--movetime", 1)["repeatable"] is None


def test_the_recipe_for_git_bisect_finds_the_commit(sts):
    manual = (ROOT / "docs" / "compare.md").read_text()
    recipe = re.search(r"^```bash\n(.*?git bisect run.*?)^```", manual, re.M | re.S)[1]
    repository = sts.folder / "engine"
    repository.mkdir()
    who = {
        f"GIT_{role}_{part}": "t" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")
    }
    env = sts.env | who | {"PATH": f"{BUILD}:{sts.env['PATH']}"}

    def shell(script):
        done = subprocess.run(
            ["bash", "-ec", script], cwd=repository, env=env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    shell("git init -qb main")
    # Commit 5 does not build, commit 4 does not start, and commit 7 plays worse.
    for number in range(1, 10):
        shell_engine(
            repository / "source", "fi" if number == 4 else WRONG if number >= 7 else RIGHT
        )
        step = "false" if number == 5 else "cp source engine"
        (repository / "Makefile").write_text(f"all:\n\t{step} # {number}\n")
        shell(f"git add source Makefile; git commit -qm 'number {number}'")
    shell("git tag v1.0 main~8")
    (sts.folder / "s.epd").write_text(pawn_suite(24))
    said = shell(recipe.replace("--nodes 20000", "--nodes 20000 -f ../s.epd"))
    culprit = re.search(r"(\w+) is the first '?bad'? commit", said)[1]
    assert shell(f"git log -1 --format=%s {culprit}") == "number 7\n"
    assert json.loads((sts.folder / "good.jsonl").read_text().partition("\n")[0])["tasks"] == 24
