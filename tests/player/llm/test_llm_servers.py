"""Requests that suit each server and model: context, limits, thinking and reasoning."""

import pytest

from llm_rating import START
from llm_server import Fail, Say

pytest_plugins = ["llm_server", "llm_rating"]
AGENT = ["--mode", "agent"]


def rejection(message):
    return Fail(400, {"type": "invalid_request_error", "message": message})


@pytest.mark.parametrize("options", [[], [*AGENT, "--max-turns", 3, "--compaction-threshold", 200]])
def test_every_message_states_the_position(rate, options):
    run = rate(
        [Say("hm"), *[Say("hm", usage=(300, 0, 10, 0))] * 2, Say("hm", usage=None)], *options
    )
    assert len(run.requests) == 5 and all(START in each.prompts[-1] for each in run.requests)


def test_a_template_without_the_fen_keeps_it_back(rate, sts):
    (sts.folder / "ask.txt").write_text("Move:\n{board}")
    first, second = rate([Say("hm"), Say("e4")], "--prompt", "ask.txt").requests[1].prompts
    assert START not in second and second.endswith(first.removeprefix("Move:"))


def test_a_conversation_that_the_server_cut_short_is_not_scored(rate):
    script = [Say("hm", usage=(count, 0, 10, 0)) for count in (100, 3000, 900)]
    run = rate([*script, Say(call="e4", usage=(950, 0, 10, 0))], *AGENT, status=3)
    assert "from 3000 to 900" in run.err and not run.records
    assert (
        "dropped"
        not in rate([*script[:2], Say("e4", usage=(3100, 0, 5, 0)), Say("e4")], positions=2).err
    )


def test_ollama_cannot_continue_a_text(rate):
    assert "chat template" in rate([Say("e4")], provider="ollama", api="completions").err
    assert "chat template" not in rate([Say("e4")], provider="vllm", api="completions").err


CONTEXT = "This model's maximum context length is {context} tokens"
OVERFLOWS = [
    CONTEXT + ". However, you requested {total} tokens ({input} in the messages, {limit} in the "
    "completion).",
    "'max_tokens' or 'max_completion_tokens' is too large: {limit}. " + CONTEXT + " and your "
    "request has {input} input tokens ({limit} > {context} - {input}).",
    "input length and `max_tokens` exceed context limit: {input} + {limit} > {context}, decrease",
    "`inputs` tokens + `max_new_tokens` must be <= {context}. Given: {input} `inputs` tokens and "
    "{limit} `max_new_tokens`",
    CONTEXT + ". However, you requested {limit} output tokens and your prompt contains at least "
    "{least} input tokens.",
]


def windowed(wording, tokens, context=32000):
    """A server that refuses a request whose input and limit together exceed its context."""

    def answer(request):
        limit = request.limit
        if len(request.prompts) == 1:
            return Say("hm")
        if tokens + limit <= context:
            return Say(call="e4", usage=(tokens, 0, 10, 0))
        sums = {"total": tokens + limit, "least": context - limit + 1}
        return rejection(wording.format(context=context, input=tokens, limit=limit, **sums))

    return answer


@pytest.mark.parametrize("wording", OVERFLOWS)
def test_the_limit_shrinks_to_fit_the_context(rate, wording):
    run = rate([windowed(wording, 25000)], *AGENT)
    limits = [8000, 4000] if "at least" in wording else [7000]
    assert [request.limit for request in run.requests[2:]] == limits
    assert run.answer["move"] == "e2e4"
    assert rate([windowed(wording, 31990)], *AGENT).answer["detail"] == "the context is full"


def test_a_limit_in_extra_json_is_not_argued_with(rate):
    extra = ["--extra-json", '{"max_tokens": 9000}']
    run = rate([windowed(OVERFLOWS[0], 25000)], *AGENT, *extra, provider="vllm")
    assert (run.answer["detail"], len(run.requests)) == ("the context is full", 2)


@pytest.mark.parametrize(
    "wording",
    [
        "max_tokens: 16000 > 8192, which is the maximum allowed number of output tokens for m",
        "max_tokens is too large: 16000. This model supports at most 8192 completion tokens",
        "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]",
        "`max_tokens` must be less than or equal to `8192`",
        "max_tokens=16000 cannot be greater than max_model_len=max_total_tokens=8192.",
    ],
)
def test_a_models_own_limit_is_learnt_once(rate, wording):
    run = rate([rejection(wording), Say(call="e4")], *AGENT, positions=2)
    assert [request.limit for request in run.requests] == [16000, 8192, 8192]


def test_attempts_that_fill_the_context_are_left_behind(rate):
    run = rate([Say("Ke2"), Fail(400, {"code": "context_length_exceeded"}), Say("e4")])
    (fresh,) = run.requests[2].prompts
    assert START in fresh and "Ke2 is not legal" in fresh and run.answer["move"] == "e2e4"


def test_openrouters_404_for_a_forced_tool_gets_the_fallback(rate):
    refusal = Fail(
        404,
        {
            "code": 404,
            "message": "No endpoints found that support the provided 'tool_choice' value.",
        },
    )
    run = rate([Say("hm"), refusal, Say(call="e4")], *AGENT, "--max-turns", 1)
    assert ["tool_choice" in request.body for request in run.requests] == [False, True, False]
    assert run.answer["move"] == "e2e4"


@pytest.mark.parametrize("effort", [[], ["--reasoning-effort", "high"]])
def test_reasoning_carries_over_to_the_next_turn(rate, effort):
    run = rate([Say(thinking="hm", end="cut"), Say(call="e4")], *AGENT, *effort, api="responses")
    assert run.requests[1].body["reasoning"]["context"] == "all_turns"
    assert (
        "reasoning"
        not in rate([Say("hm"), Say(call="e4")], *AGENT, api="responses").requests[1].body
    )


def test_a_model_that_cannot_take_back_its_reasoning_is_named(rate):
    refusal = rejection("Unsupported value: 'all_turns' is not supported with the 'gpt-5' model.")
    options = [*AGENT, "--reasoning-effort", "high"]
    run = rate([refusal, Say(call="e4")], *options, api="responses", positions=2)
    assert [request.body["reasoning"] for request in run.requests[1:]] == [{"effort": "high"}] * 2
    assert run.err.count("reasons afresh") == 1


def claude(version, most_tokens):
    """Takes and shows thinking as that version does. It needs 40,000 tokens at high efforts."""

    def answer(request):
        thinking = request.body.get("thinking", {"type": "adaptive" if version >= 5 else None})
        if version < 4.6 and thinking["type"] == "adaptive":
            return rejection("adaptive thinking is not supported on this model")
        if version < 4.6 and "output_config" in request.body:
            return rejection("This model does not support the effort parameter.")
        if version > 4.6 and thinking["type"] == "enabled":
            return rejection('"thinking.type.enabled" is not supported for this model.')
        if request.limit > most_tokens:
            return rejection(f"max_tokens: {request.limit} > {most_tokens}, which is the maximum")
        if not 1024 <= thinking.get("budget_tokens", 1024) < request.limit:
            return rejection("`max_tokens` must be greater than `thinking.budget_tokens`")
        if thinking["type"] == "enabled" and "tool_choice" in request.body:
            return rejection("Thinking may not be enabled when tool_choice forces tool use.")
        if request.limit < 40000 and "tool_choice" not in request.body:
            return Say(end="cut")
        shows = version <= 4.6 or thinking.get("display") == "summarized"
        thought = ("pondering" if shows else "") if thinking["type"] else None
        return Say("e4", call="e4" if "tools" in request.body else None, thinking=thought)

    return answer


@pytest.mark.parametrize("mode", ["direct", "agent"])
@pytest.mark.parametrize("effort", ["high", "max"])
@pytest.mark.parametrize(("version", "most"), [(4.5, 64000), (4.6, 128000), (4.7, 128000)])
def test_each_claude_thinks_and_has_room_to(rate, version, most, effort, mode):
    options = ["--reasoning-effort", effort, "--mode", mode]
    run = rate([claude(version, most)], *options, api="messages", positions=3)
    for record in run.records:
        assert record["answer"]["move"] == "e2e4"
        assert {"role": "reasoning", "text": "pondering"} in record["answer"]["transcript"]
    assert len(run.requests) == 3 + (version < 4.6) * (1 + (effort == "max"))


@pytest.mark.parametrize("effort", [[], ["--reasoning-effort", "high"]])
def test_an_older_claude_can_be_forced_to_answer(rate, effort):
    options = [*AGENT, "--max-output-tokens", 2000, *effort]
    answer = rate([claude(4.5, 64000)], *options, api="messages").answer
    assert answer["forced"] and answer["attempts"] == 1


def test_thinking_is_shown_but_never_switched_on_unasked(rate):
    run = rate([claude(5, 128000)], api="messages", positions=2)
    assert {"role": "reasoning", "text": "pondering"} in run.records[1]["answer"]["transcript"]
    run = rate([claude(4.7, 128000)], api="messages", positions=2)
    assert not any("thinking" in request.body for request in run.requests)


def test_a_server_that_knows_no_display_is_asked_without(rate):
    refusal = rejection("thinking.adaptive.display: Extra inputs are not permitted")
    run = rate([refusal, Say("e4")], "--reasoning-effort", "low", api="messages")
    assert run.requests[1].body["thinking"] == {"type": "adaptive"}
