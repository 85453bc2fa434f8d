"""What a command does where its command line is silent."""

import json
import os

import pytest

from llm_server import mover
from shell_engine import shell_engine

pytest_plugins = ["llm_server"]


def header_of(sts):
    return json.loads((sts.folder / "run").read_text().partition("\n")[0])


def test_an_engine_alone_gets_the_ccrl_run(sts, mock):
    done = sts("-e", mock(), "--out", "run", "--json")
    assert header_of(sts)["plan"]["ccrl"] and json.loads(done.stdout)["positions"] == 700
    assert sts.json("-e", mock(), "--out", "run", "--resume")["positions"] == 700


def test_an_engine_with_a_limit_gets_a_part_of_fresh_v2(sts):
    done = sts("-e", "stockfish", "--nodes", 100, "--json")
    report = json.loads(done.stdout)
    assert (report["suite"]["name"], report["positions"]) == ("fresh-v2", 1500)
    assert report["rating"]["elo"] and "warning" not in done.stderr


def test_a_named_suite_keeps_the_time_of_the_original(sts, mock):
    sts("-f", "fresh", "--limit", 1, "-e", mock(), "--out", "run")
    assert header_of(sts)["players"][0]["settings"]["movetime"] == 1000


@pytest.mark.parametrize(("options", "requests"), [((), 200), (("--limit", 210), 210)])
def test_a_model_gets_200_positions(sts, llm_server, options, requests):
    server = llm_server(mover())
    report = sts.json(*server.player(), *options)
    assert report["positions"] == len(server.requests) == requests
    assert report["suite"]["name"] == "all-moves" and report["rating"]["elo"] is not None


@pytest.mark.parametrize(("options", "suite"), [((), "all-moves"), (("-f", "fresh"), "fresh")])
def test_replies_are_scored_on_the_suite_of_their_ids(sts, options, suite):
    sts("--export-prompts", "prompts", *options, *(("--limit", 200) if options else ()))
    ids = [json.loads(line)["id"] for line in (sts.folder / "prompts").open()]
    replies = "".join(json.dumps({"id": name, "reply": "e4"}) + "\n" for name in ids)
    report = sts.json("-e", "replies:/dev/stdin", stdin=replies)
    assert (report["suite"]["name"], report["positions"], report["complete"]) == (suite, 200, True)


def test_the_results_of_a_batch_of_fresh_are_scored_on_fresh(sts):
    sts("-f", "fresh", "--limit", 2, "-e", "llm:openai/m", "--export-batch", "batch")
    ids = [json.loads(line)["custom_id"] for line in (sts.folder / "batch").open()]
    replies = "".join(json.dumps({"id": name, "reply": "e4"}) + "\n" for name in ids)
    report = sts.json("-e", "replies:/dev/stdin", "--limit", 2, stdin=replies)
    assert report["suite"]["name"] == "fresh" and report["complete"]


def test_an_unfinished_run_of_fresh_resumes_without_its_name(sts):
    whole = sts.json("-f", "fresh", "--limit", 200, "-e", "random", "--out", "run")
    lines = (sts.folder / "run").read_text().splitlines(keepends=True)
    (sts.folder / "run").write_text("".join(lines[:50]))
    resumed = sts.json("-e", "random", "--out", "run", "--resume")
    assert (resumed["suite"], resumed["points"]) == (whole["suite"], whole["points"])


def test_a_comparison_takes_a_few_minutes(sts, mock):
    sts("compare", "-e", mock(), "-e", mock("scores"), "--out", "run")
    header = header_of(sts)
    times = {player["settings"]["movetime"] for player in header["players"]}
    assert len(times) == 1 and header["tasks"] * times.pop() <= 240_000
    assert "fresh-v2" in json.dumps(header["about"])


@pytest.mark.parametrize("command", ["match", "compare"])
@pytest.mark.parametrize("limit", ["--nodes", "--depth", "--movetime"])
def test_a_limit_for_one_engine_alone_is_refused(sts, command, limit):
    refusal = sts(
        command, "-e", "stockfish", "-e", "fairy-stockfish", limit, 20, status=2
    ).stderr.replace("'", "")
    assert f"{limit} 20 -e stockfish -e fairy-stockfish" in refusal
    assert f"-e stockfish {limit} 20 -e fairy-stockfish {limit} 20" in refusal


def test_a_baseline_lends_no_more_workers_than_there_are_cores(sts, own_suite, mock):
    many = os.cpu_count() + 4
    sts("-f", own_suite, "-e", mock(), "--movetime", 5, "-j", many, "--out", "base")
    sts("compare", "base", "-e", mock("scores"), "--out", "run")
    assert header_of(sts)["jobs"] <= os.cpu_count()


def test_a_clock_that_only_one_engine_takes_is_refused(sts, mock, xboard):
    assert "takes no --tc" in sts("match", "--tc", 5, *xboard(), "-e", mock(), status=2).stderr


@pytest.mark.parametrize(("count", "status"), [("40", 2), ("$((${line##* } / 10))", 0)])
def test_a_count_of_whole_iterations_is_no_ignored_limit(sts, own_suite, count, status):
    engine = shell_engine(sts.folder / "engine", "echo bestmove 0000")
    report = f"go*) echo info depth 1 nodes {count} score cp 0 pv h4h5;"
    engine.write_text(engine.read_text().replace("go*)", report))
    said = sts("-f", own_suite, "-e", engine, "--nodes", 1000, "--dry-run", status=status).stderr
    assert ("ignores --nodes" in said) == (status == 2)
