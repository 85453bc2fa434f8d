"""The cap on cost, the pace of requests, and the forecast of a dry run."""

import json
import threading
import time

import pytest

from llm_rating import write_suite
from llm_server import Fail, Say, mover

pytest_plugins = ["llm_server", "llm_rating"]

# A scripted reply has 60 + 40 cached tokens in and 10 out, and so costs $0.10.
PRICES = ("--price-in", 1000, "--price-cached", 500, "--price-out", 2000)


@pytest.mark.threads
def test_the_cap_is_passed_only_by_the_requests_under_way(sts, llm_server):
    """32 requests are under way, and the first reply to come back reaches the cap."""
    all_sent = threading.Barrier(32, timeout=60)

    def together(_):
        all_sent.wait()
        return Say("Ke2")  # so that each worker wants to try again

    write_suite(sts.folder, 200)
    server = llm_server(*[together] * 32, Say("e4"))
    command = ("-f", "suite.epd", "-j", 32, "--out", "run.jsonl", "--resume", *PRICES)
    done = sts(*command, *server.player(), "--max-cost", 0.1, status=3)
    assert len(server.requests) == 32 and "$3.2000" in done.stderr

    server = llm_server(Say("e4"))
    assert (
        "--max-cost is reached" in sts(*command, *server.player(), "--max-cost", 5, status=3).stderr
    )
    # The 32 requests that led to no answer count towards this cap too.
    assert 18 <= len(server.requests) == len(sts.records("run.jsonl")) <= 17 + 32
    report = sts.json(*command, *server.player(), "--max-cost", 23.2)
    assert (len(server.requests), report["complete"]) == (200, True)
    assert report["llm"]["cost"] == pytest.approx(20)


def test_a_capped_run_has_every_theme(sts, llm_server, own_suite):
    command = ("-f", own_suite, "-j", 1, "--out", "run.jsonl", "--resume", *PRICES)
    command += tuple(llm_server(mover()).player())
    done = sts(*command, "--max-cost", 0.6, status=3)
    assert "$0.6000 spent: --max-cost is reached; raise it" in done.stderr
    assert [theme["positions"] for theme in sts.json("report", "run.jsonl")["themes"]] == [2] * 3
    sts(*command, "--max-cost", 99)
    assert [record["task"] for record in sts.records("run.jsonl")] == list(range(60))


def test_a_resume_stores_new_prices(sts, rate):
    records = rate([Say("e4")], positions=3).records
    assert sts.json("report", "run.jsonl")["llm"]["cost"] is None
    for prices, cost in ((PRICES, 0.3), (("--price-in", 0, "--price-out", 0), 0.06), ((), 0.06)):
        again = rate([Say("e4")], "--resume", *prices, positions=3)
        assert (again.requests, again.records) == ([], records)
        assert sts.json("report", "run.jsonl")["llm"]["cost"] == pytest.approx(cost)


@pytest.mark.parametrize(("usage", "is_estimated"), [(None, True), ((9, 0, 1, 0), False)])
def test_estimated_tokens_stay_marked(sts, rate, usage, is_estimated):
    rate([Say("e4", usage=usage)])
    report = sts.json("report", "run.jsonl")
    assert report["llm"]["tokens_estimated"] is is_estimated
    assert any("are estimated" in note for note in report["notes"]) is is_estimated


def test_replies_that_are_cut_off_get_their_remedy(rate):
    assert "Raise --max-tokens" in rate([Say("Hmm", end="cut")]).out
    assert "Raise --max-tokens" not in rate([Say("e4")]).out


def test_stored_answers_count_towards_the_cap(rate):
    assert len(rate([Say("e4")], "--max-total-tokens", 300, positions=20, status=3).requests) == 3
    going_on = ("--resume", *PRICES, "--max-cost", 1)
    assert len(rate([Say("e4")], *going_on, positions=20, status=3).requests) == 7
    assert rate([Say("e4")], *going_on, positions=20, status=3).requests == []


@pytest.mark.parametrize(
    ("command", "stdin", "status"),
    [
        ("compare --limit 9 -j 1 -e random", "", 3),
        ("match --games 2 -j 1 -e random", "", 3),
        ("move", "", 3),
        ("play --color black", "", 3),
        ("uci", "go\nisready\n", 3),
    ],
)
def test_every_command_stops_at_the_cap(sts, llm_server, command, stdin, status):
    server = llm_server(Say("Ka5"))
    capped = (*command.split(), *server.player(), "--max-cost", 0.3)
    assert "needs --price-in and --price-out" in sts(*capped, status=2).stderr
    assert "--max-cost is reached" in sts(*capped, *PRICES, stdin=stdin, status=status).stderr
    assert len(server.requests) == 3


def test_a_match_counts_its_stored_games(sts, llm_server):
    server = llm_server(mover())
    match = ("match", *server.player(), *PRICES, "-e", "random", "--games", 6, "--max-moves", 2)
    match += ("-j", 1, "--out", "match.jsonl", "--resume")
    for cap, games in ((0.4, 2), (0.8, 4)):
        sts(*match, "--max-cost", cap, status=3)
        assert (len(sts.records("match.jsonl")), len(server.requests)) == (games, 2 * games)


@pytest.mark.threads
def test_all_workers_and_retries_share_one_pace(sts, llm_server):
    write_suite(sts.folder, 6)
    server = llm_server(Fail(429), Fail(429), Say("e4"))
    started = time.monotonic()
    sts("-f", "suite.epd", *server.player(), "-j", 6, "--requests-per-minute", 1200)
    assert len(server.requests) == 8 and time.monotonic() - started >= 7 * 0.05


@pytest.mark.parametrize("mode", [(), ("--mode", "agent", "--max-output-tokens", 150)])
def test_the_forecast_brackets_the_cheapest_and_the_dearest_run(rate, mode):
    options = (*PRICES, "--json", "--max-tokens", 50, "--epochs", 2, *mode)
    dry = rate([Say("e4")], *options, "--dry-run", positions=3)
    plan = json.loads(dry.out)
    least, most = plan["least"], plan["most"]
    assert dry.requests == [] and 6 * 100 < plan["input_tokens"] < 6 * 300
    assert plan["cost"] == pytest.approx(
        {
            end: (1000 * side["input_tokens"] + 2000 * side["output_tokens"]) / 1e6
            for end, side in (("low", least), ("high", most))
        }
    )
    assert len(rate([Say("e4", call="e2e4")], *options, positions=3).requests) == least["requests"]
    dearest = rate([Say("Hm", end="cut", usage=(1, 0, 50, 0))], *options, positions=3)
    assert len(dearest.requests) == most["requests"]
    assert json.loads(dearest.out)["llm"]["output_tokens"] == most["output_tokens"]


def test_a_dry_run_leaves_out_what_the_run_file_has(rate):
    stored = rate([Say("e4")], "--limit", 2, positions=5).records
    dry = rate([Say("e4")], "--dry-run", "--resume", "--epochs", 2, "--limit", 5, positions=5)
    assert "Requests: 8 to 40" in dry.out and "has them: 2 answers" in dry.out
    assert dry.records == stored


@pytest.mark.unsanitized
def test_a_dry_run_gives_an_engines_time_and_duration(sts, mock, own_suite):
    dry = ("-f", own_suite, "--dry-run", "-j", 2, "-e", mock())
    shown = sts(*dry, "--movetime", 2500).stdout
    assert "Time per position: 2.500 s" in shown and "about 00h:01m:15s with -j 2" in shown
    assert sts.json(*dry, "--depth", 3)["duration_s"] is None
    timed = sts.json(*dry, "--getrating")
    assert timed["movetime_ms"] >= 50
    assert timed["duration_s"] == pytest.approx(30 * timed["movetime_ms"] / 1000)
    pair = sts.json(
        "compare", "--games", 0, *dry, "--movetime", 100, "-e", mock(), "--movetime", 300
    )
    assert (pair["second"]["movetime_ms"], pair["duration_s"]) == (300, pytest.approx(12))
    assert not (sts.folder / "sts-runs").exists()
