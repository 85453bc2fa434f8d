"""Agent mode."""

import json

import pytest

from llm_rating import START
from llm_server import APIS, Fail, Say

pytest_plugins = ["llm_server", "llm_rating"]
WITH_TOOLS = [api for api in APIS if api != "completions"]
AGENT = ["--mode", "agent"]
ONE_TURN = [*AGENT, "--max-output-tokens", 2000]


def effort_of(request):
    body = request.body
    return body.get("reasoning", body.get("output_config", {})).get("effort") or body.get(
        "reasoning_effort"
    )


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("api", APIS)
def test_the_model_is_reminded_until_it_submits(rate, api, plain):
    run = rate(
        [Say("Final answer: d4", plain=plain), Say(call="e2e4", plain=plain)], *AGENT, api=api
    )
    assert (run.answer["move"], run.answer["output_tokens"]) == ("e2e4", 20)
    assert "forced" not in run.answer
    assert "budget of 100000" in run.requests[0].prompts[0]
    assert "used 10 of your 100000" in run.requests[1].prompts[-1]


@pytest.mark.parametrize("call", ["e2e5", "the best one", ""])
def test_the_first_submission_is_final(rate, call):
    run = rate([Say("Final answer: e4", call=call), Say(call="e2e4")], *AGENT)
    assert (run.answer["outcome"], len(run.requests)) == ("illegal", 1)


@pytest.mark.parametrize("api", WITH_TOOLS)
def test_a_cut_off_reply_is_continued_with_its_reasoning_but_not_its_call(rate, api):
    script = [Say(thinking="pondering", call="d2d4", end="cut"), Say(call="d2d4", tool="search")]
    run = rate([*script, Say(call="e2e4")], *AGENT, api=api)
    assert run.answer["move"] == "e2e4"
    assert "cut off" in run.requests[1].prompts[-1]
    replayed = json.dumps(run.requests[1].turns)
    assert "pondering" in replayed and ("sealed" in replayed) == (api != "chat")
    assert "only tool" in run.requests[2].prompts[-1]


def test_a_response_that_fills_its_limit_was_cut_off_whatever_its_status(rate):
    run = rate([Say("So"), Say(call="e4")], *AGENT, "--max-tokens", 10, api="responses")
    assert "cut off" in run.requests[1].prompts[-1] and run.answer["move"] == "e2e4"


def test_a_cut_off_completion_is_extended(rate):
    first, second = rate(
        [Say(" So", end="cut"), Say(call="e4")], *AGENT, api="completions"
    ).requests
    assert second.body["prompt"] == first.body["prompt"] + " So"


@pytest.mark.parametrize("api", WITH_TOOLS)
def test_a_spent_budget_forces_an_answer_at_the_lowest_effort(rate, sts, api):
    long = Say("hm", usage=(100, 0, 15000, 0), end="cut")
    options = [*AGENT, "--max-output-tokens", 20000, "--reasoning-effort", "high"]
    run = rate([long, long, Say(call="e2e4")], *options, api=api)
    limit = 20000 if api == "messages" else 16000
    assert [request.limit for request in run.requests] == [limit, limit, 16000]
    assert ["tool_choice" in request.body for request in run.requests] == [False, False, True]
    lowest = "low" if api == "messages" else "none"
    assert [effort_of(request) for request in run.requests] == ["high", "high", lowest]
    assert sts.json("report", "run.jsonl")["llm"]["forced_answers"] == 1


def test_the_turn_cap_forces_an_answer_which_may_be_in_words(rate):
    run = rate([Say("I play d4")], *AGENT, "--max-output-tokens", 4001)
    assert (len(run.requests), run.answer["move"], run.answer["forced"]) == (4, "d2d4", True)
    run = rate([Say("hm"), Say("e2e4")], *ONE_TURN, api="completions")
    assert run.requests[1].body["prompt"].endswith("Assistant: submit_answer(")
    assert run.answer["move"] == "e2e4"


def test_a_rejected_demand_is_softened(rate):
    effort, forcing = (Fail(400, {"message": f"bad {what}"}) for what in ("effort", "tool_choice"))
    run = rate([Say("hm"), effort, forcing, effort, effort, Say(call="e2e4")], *ONE_TURN)
    tried = [(effort_of(request), "tool_choice" in request.body) for request in run.requests[1:]]
    assert tried == [
        ("none", True),
        ("minimal", True),
        ("minimal", False),
        ("low", False),
        (None, False),
    ]
    assert "bad effort" in rate([Say("hm"), effort], *ONE_TURN, status=3).err


@pytest.mark.parametrize("api", APIS)
def test_a_long_conversation_is_replaced_by_its_summary(rate, api):
    script = [Say("first thoughts"), Say("more thoughts", usage=(500, 0, 10, 0))]
    script += [Say("the gist", usage=(550, 0, 10, 0))]
    run = rate([*script, Say(call="e2e4")], *AGENT, "--compaction-threshold", 400, api=api)
    assert "your summary" in run.requests[2].prompts[-1]
    (fresh,) = run.requests[3].prompts
    assert START in fresh and "the gist" in fresh and "used 30 of" in fresh
    assert "thoughts" not in json.dumps(run.requests[3].body)
    assert "first thoughts" in json.dumps(run.answer["transcript"])


@pytest.mark.parametrize(
    ("step", "detail"),
    [
        (Fail(400, {"code": "context_length_exceeded"}), "context is full"),
        (Fail(400, {"message": "prompt is too long: 200001 tokens > 200000 maximum"}), "is full"),
        (Say("No.", end="refused"), "refused"),
        (Say(usage=(100, 0, 0, 0)), "empty reply"),
    ],
)
def test_some_stops_force_no_answer(rate, step, detail):
    run = rate([Say("hm"), step], *AGENT)
    assert (run.answer["outcome"], len(run.requests)) == ("no_answer", 2)
    assert detail in run.answer["detail"]


def test_a_budget_holds_without_token_counts(rate):
    options = [*AGENT, "--max-output-tokens", 150, "--max-turns", 50]
    run = rate([Say("word" * 100, usage=None)], *options)
    assert len(run.requests) == 3 and run.err.count("estimated") == 1


def test_puzzles_get_an_accuracy_and_its_standard_error(sts, llm_server):
    rows = [f"{START} 0 1,{target}\n" for target in ("e2e4", "d2d4", "c2c4", "g1f3")]
    (sts.folder / "puzzles.csv").write_text("input,target\n" + "".join(rows))
    player = llm_server(Say(call="e2e4")).player()
    out = sts("-f", "puzzles.csv", *player, *AGENT).stdout
    assert "1 of 4 solved, 0.250 (standard error 0.250)" in out
