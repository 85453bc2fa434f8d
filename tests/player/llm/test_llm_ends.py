"""The class of each end and error that providers give: the model's result, this position's
failure, worth a retry, or fatal."""

import base64
import json
import time

import pytest

from llm_rating import write_suite
from llm_server import APIS, Fail, Hang, Raw, Say

pytest_plugins = ["llm_server", "llm_rating"]
CHATS = [api for api in APIS if api != "completions"]
FINAL = "Final answer: e4"


def moves(run):
    return [(record["task"], record["answer"].get("move")) for record in run.records]


def in_turn(rate, failures, *options, **how):
    """Each failure meets one position, and a sound reply the next. Gives the positions scored."""
    script = [step for failure in failures for step in (failure, Say("e4"))]
    run = rate(script, "--retries", 0, *options, positions=len(script), status=3, **how)
    assert moves(run) == [(task, "e2e4") for task in range(1, len(script), 2)]
    return run


def openrouter(status, raw):
    metadata = {"raw": raw, "provider_name": "Acme"}
    return Fail(
        status, {"code": status, "message": "Provider returned error", "metadata": metadata}
    )


def gemini(quota, delay):
    details = [
        {
            "@type": "type.googleapis.com/google.rpc.QuotaFailure",
            "violations": [{"quotaId": quota}],
        },
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]
    error = {"code": 429, "message": "You exceeded your current quota", "details": details}
    return Raw(json.dumps([{"error": error}]).encode(), 429)


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("api", APIS)
def test_a_failed_or_unknown_end_is_never_scored(rate, api, plain):
    ends = [
        "insufficient_system_resource",
        "abort",
        "network_error",
        "OTHER",
        "stopped",
        "brand_new",
    ]
    ends += ["function_call_filter: MALFORMED_FUNCTION_CALL", "cancelled"]
    run = in_turn(rate, [Say("Final answer: d4", end=end, plain=plain) for end in ends], api=api)
    assert all(f"the reason {end}" in run.err for end in ends)


def test_a_failure_shows_through_a_normal_end(rate):
    def chunk(**choice):
        return f"data: {json.dumps({'choices': [{'delta': {'content': 'd4 '}} | choice]})}\n\n"

    bodies = [
        chunk(finish_reason="stop", native_finish_reason="insufficient_system_resource"),
        chunk(finish_reason="error") + chunk(finish_reason="stop"),
        chunk(finish_reason=7) + "data: [DONE]\n\n",
        '{"choices": [{"message": {"content": ""}, "finish_reason": null}]}',
    ]
    in_turn(rate, [Raw(body.encode()) for body in bodies])
    unended = b'{"content": [{"type": "text", "text": "d4"}], "stop_reason": null}'
    in_turn(rate, [Raw(unended)], api="messages")
    in_turn(rate, [Raw(b'{"status": "incomplete", "output": []}')], api="responses")


def test_a_failed_end_is_tried_again_in_every_command(rate, sts, llm_server):
    script = [Say("d4", end="insufficient_system_resource"), Say("e4")]
    answer = rate(script).answer
    assert (answer["move"], answer["attempts"]) == ("e2e4", 1)
    assert sts("move", *llm_server(*script).player()).stdout == "e2e4\n"
    player = [*llm_server(script[0]).player(), "--retries", 0]
    sts("match", "--out", "games.jsonl", "--games", 1, *player, "-e", "random", status=3)
    assert sts.records("games.jsonl") == []


def test_the_normal_ends_of_other_servers_are_scored(rate):
    ends = ["eos", "eos_token", "STOP", "end_turn", "stop_sequence", "function_call", None, ""]
    run = rate([Say("e4", end=end) for end in ends], positions=len(ends))
    assert moves(run) == [(task, "e2e4") for task in range(len(ends))]


@pytest.mark.parametrize(
    ("status", "error"),
    [
        (400, {"message": "Output blocked by content filtering policy"}),
        (400, {"code": "invalid_prompt"}),
        (400, {"code": "content_filter"}),
        (400, {"message": "Content Exists Risk"}),
        (200, {"code": "bio_policy"}),
        (403, {"code": 403, "metadata": {"reasons": ["violence"], "flagged_input": "takes"}}),
        (413, {}),
    ],
)
def test_an_error_about_one_sample_fails_only_its_position(rate, status, error):
    run = rate([Fail(status, error), Say("e4")], positions=3, status=3)
    assert moves(run) == [(1, "e2e4"), (2, "e2e4")] and len(run.requests) == 3
    assert len(rate([Say("e4")], "--resume", positions=3).records) == 3


def test_any_rejection_after_a_reply_fails_only_its_position(rate):
    run = rate([Say("e4"), Fail(400), Say("e4")], positions=3, status=3)
    assert moves(run) == [(0, "e2e4"), (2, "e2e4")]


@pytest.mark.parametrize(
    "failure",
    [
        gemini("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "1s"),
        Fail(429, {"message": "Rate limit exceeded: free-models-per-day"}),
        Fail(400, {"message": "Your credit balance is too low to access the Anthropic API."}),
        Fail(400, {"details": [{"reason": "API_KEY_INVALID"}]}),
        Fail(200, {"code": "data_residency_mismatch"}),
        gemini("GenerateRequestsPerMinutePerProjectPerModel", "900s"),
    ],
)
def test_a_fatal_error_stops_a_run_that_was_going_well(rate, failure):
    run = rate([Say("e4"), failure, Say("e4")], positions=3, status=3)
    assert (len(run.requests), len(run.records)) == (2, 1)


def test_a_delay_in_the_body_is_waited_for(rate):
    times = []

    def timed(_):
        times.append(time.monotonic())
        return gemini("GenerateRequestsPerMinute", "1.2s") if len(times) == 1 else Say("e4")

    assert rate([timed]).answer["move"] == "e2e4" and times[1] - times[0] >= 1.2


@pytest.mark.parametrize(
    "raw", ["top_k is odd", '{"error": {"message": "top_k is odd"}}', {"message": "top_k is odd"}]
)
def test_the_cause_that_openrouter_wraps_is_shown(rate, raw):
    assert "error: Acme: top_k is odd" in rate([openrouter(400, raw)], status=3).err


@pytest.mark.parametrize("login", ["me:hunter2%3F%3F%3Fhunter", "me:pw12", "a-key-as-user:"])
def test_an_echoed_login_is_hidden(sts, llm_server, login):
    def echo(request):
        basic = request.headers["authorization"]
        forms = [basic, basic.rstrip("="), basic.replace("/", "\\/"), basic.replace("=", "%3D")]
        text = " ".join(forms)
        return (
            Say(f"{text}\n{FINAL}") if len(server.requests) == 1 else Fail(401, {"message": text})
        )

    server = llm_server(echo)
    write_suite(sts.folder, 2)
    player = ["-e", "llm:x/m", "--base-url", server.url.replace("//", f"//{login}@")]
    outputs = ["--out", "run.jsonl", "--html", "page.html"]
    run = sts("-f", "suite.epd", "-j", 1, *outputs, *player, status=3)
    start = base64.b64encode(login[:6].encode()).decode()
    for text in [run.stderr, *((sts.folder / name).read_text() for name in outputs[1::2])]:
        assert text.count("Basic [hidden]") >= 4 and start not in text


@pytest.mark.parametrize("api", CHATS)
def test_the_timeout_is_for_silence(rate, api):
    run = rate([Say(FINAL, thinking="hm", pause=0.25)], "--timeout", 1, api=api)
    assert (run.answer["move"], len(run.requests)) == ("e2e4", 1)
    assert run.answer["time_us"] > 1_000_000


@pytest.mark.parametrize(
    ("step", "message"), [(Say("e4", pause=30), "silent for 0.1 s"), (Hang(True), "timed out")]
)
def test_a_stream_that_stalls_is_given_up(rate, step, message):
    assert message in rate([step], "--timeout", 0.1, "--retries", 0, status=3).err


@pytest.mark.parametrize("api", CHATS)
def test_the_tokens_of_failed_tries_count(rate, api):
    dropped = Say("word" * 100, broken="drop", events=4 if api == "messages" else 3, usage=None)
    answer = rate([Say("d4", end="abort"), Say("e4")], api=api).answer
    assert (answer["input_tokens"], answer["output_tokens"]) == (200, 20)
    answer = rate([dropped, Say("e4")], api=api).answer
    assert answer["input_tokens"] > 200 and answer["output_tokens"] == 110


def test_failed_tries_leave_the_models_budget_alone(rate):
    failed = Say("hm", end="abort", usage=(100, 0, 5000, 0))
    run = rate([failed, Say("hm"), Say(call="e4")], "--mode", "agent", "--max-output-tokens", 5000)
    assert "used 10 of" in run.requests[2].prompts[-1] and run.answer["output_tokens"] == 5020


@pytest.mark.parametrize("api", CHATS)
def test_cut_off_and_filtered_replies_are_counted_apart(rate, sts, api):
    script = [
        Say("So", end="cut"),
        Say("No.", end="refused"),
        Say(end="cut"),
        Say("Ke2"),
        Say("e4"),
    ]
    run = rate([*script, Say("So", end="cut"), Say("e4")], api=api, positions=2)
    totals = sts.json("report", "run.jsonl")["llm"]
    keys = ("attempts", "illegal_tries", "cut_off", "filtered", "first_try_percent")
    assert [totals[key] for key in keys] == [7, 1, 3, 1, 0]
    assert (
        "unreadable replies: 1 of 7" in run.out and "cut off: 3; refused or filtered: 1" in run.out
    )


@pytest.mark.parametrize("mode", ["direct", "agent"])
def test_each_spelling_of_a_cut_or_a_filter_is_known(rate, mode):
    kinds = dict.fromkeys(["length", "model_length", "repetition", "MAX_TOKENS"], "cut_off")
    kinds |= dict.fromkeys(["content_filter: OTHER", "SAFETY", "sensitive"], "filtered")
    options = ["--mode", mode, *(["--max-attempts", 1] if mode == "direct" else [])]
    script = [Say(end=end, usage=(100, 0, 0, 0)) for end in kinds]
    run = rate(script, *options, positions=len(kinds))
    for record, kind in zip(run.records, kinds.values(), strict=True):
        assert record["answer"].keys() & {"illegal_tries", "cut_off", "filtered"} == {kind}


def test_the_tokens_of_a_position_that_fails_count_towards_the_cap(rate):
    options = ["--max-total-tokens", 300, "--retries", 0]
    run = rate([Say("d4", end="abort")], *options, positions=9, status=3)
    assert len(run.requests) == 3 and "330 tokens went to positions" in run.err


def test_the_cap_holds_within_a_position(rate):
    run = rate([Say("hm")], "--mode", "agent", "--max-total-tokens", 300, status=3)
    assert (len(run.requests), run.records) == (3, []) and "330 tokens used" in run.err
