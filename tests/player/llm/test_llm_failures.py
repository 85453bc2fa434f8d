"""Neither reasoning nor a failure passes for a model's answer."""

import json

import pytest

from llm_rating import START, write_suite
from llm_server import RENDERERS, Fail, Handler, Raw, Say, choices_reply

pytest_plugins = ["llm_server", "llm_rating"]
AGENT = ["--mode", "agent"]

# How each family opens its reasoning, passes to its answer, and ends.
FAMILIES = [
    ("<think>", "</think>", "<｜end▁of▁sentence｜>"),
    ("<think>", "</think><answer><|begin_of_box|>", "<|end_of_box|></answer>"),
    ("<Thinking>", "</think>", "<|im_end|>"),
    ("<seed:think>", "</seed:think>", "<seed:eos>"),
    ("<mm:think>", "</mm:think>", "[e~["),
    ("<think:opensource>", "</think:opensource>", ""),
    ("<longcat_think>", "</longcat_think>", ""),
    ("<analysis>", "</analysis><response>", "</response>"),
    ("[THINK]", "[/THINK]", "</s>"),
    ("◁think▷", "◁/think▷", ""),
    ("<|open|>think<|sep|>", "<|close|>think<|sep|><|open|>response<|sep|>", "<|close|>response"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>", ""),
    ("analysis", "assistantfinal", ""),
    (" to=self<|message|>", "<|eom|><|start|>assistant to=user<|message|>", "<|eot|>"),
    ("<|channel>thought\n", "<channel|>", "<turn|>"),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>", "<|END_RESPONSE|>"),
    ("<|begin_of_thought|>", "<|end_of_thought|><|begin_of_solution|>", "<|end_of_solution|>"),
    ("<|inner_prefix|>", "<|inner_suffix|>", "<|assistant_end|>"),
    ("<|content_thinking|>", "<|end_message|><|message_model|><|content_text|>", "<|end_message|>"),
]


def read(sts, *replies, **more):
    """The move that `score` reads in each reply."""
    position = {"fen": START, "table": "e2e4=10", "max_points": 10} | more
    lines = "\n".join(json.dumps(position | {"reply": reply}) for reply in replies)
    results = map(json.loads, sts("score", stdin=lines).stdout.splitlines())
    return [result["san"] or result["outcome"] for result in results]


def from_file(sts, lines, **how):
    """The answers to as many positions, by id."""
    write_suite(sts.folder, len(lines))
    lines = [{"id": f"p{number}"} | line for number, line in enumerate(lines, 1)]
    (sts.folder / "r.jsonl").write_text("\n".join(map(json.dumps, lines)))
    sts("-f", "suite.epd", "-e", "replies:r.jsonl", "--out", "run.jsonl", **how)
    return {record["id"]: record["answer"] for record in sts.records("run.jsonl")}


def whole(message, usage=None, **choice):
    body = {"choices": [{"message": message, "finish_reason": "stop"} | choice], "usage": usage}
    return Raw(json.dumps(body).encode())


def test_reasoning_is_passed_over_in_every_familys_marks(sts):
    thought = "Final answer: d4"
    for start, middle, end in FAMILIES:
        replies = [
            f"{start}{thought}.{middle}e4{end}",
            f"{thought}.{middle}e4{end}",
            start + thought,
        ]
        assert read(sts, *replies, finish_reason="stop") == ["e4", "e4", "no_answer"], start


def test_an_answer_may_stand_in_any_usual_tag(sts):
    tags = ["uci_move", "move_uci", "san", "best-move", "final_move", "solution"]
    replies = [f"d4 is calm. <{tag}>e2e4</{tag}>" for tag in tags]
    replies += [
        "Not d4, so <|begin_of_box|>e4<|end_of_box|>.",
        '{"why": "d4?", "uci_move": "e2e4"}',
    ]
    assert set(read(sts, *replies, finish_reason="stop")) == {"e4"}
    assert read(sts, "<last_move>e4</last_move>", finish_reason="stop") == ["no_answer"]


def test_prose_that_names_no_final_move_is_no_answer(sts):
    replies = [
        "I will play e4. Let me look again at the centre.",
        "e4 takes the centre. The position is about equal.",
        "One idea is e4. There is much to think about.",
        "The best move is e4. However, I am not sure that it is safe.",
        "The best move is e4. d4 also looks strong.",
        "e4 is sharp, while d4 is calm.",
        "**e4** opens lines. I need to weigh other options.",
        "I would play e4. Is there something better?",
        "e4 looks interesting.",
    ]
    assert read(sts, *replies, finish_reason="stop") == ["no_answer"] * len(replies)
    chosen = ["Let me look. Maybe d4? I will play e4. It frees the bishop.", "It is open. Go e4."]
    assert read(sts, *chosen, finish_reason="stop") == ["e4", "e4"]


def test_without_a_finish_reason_what_may_be_cut_off_is_not_paid(sts):
    cut = ["The centre is open. The best move is e4.", "The best move is e4 because the"]
    assert read(sts, *cut) == ["no_answer"] * 2
    assert read(sts, *cut, finish_reason="stop") == ["e4"] * 2
    sure = ["e4", "I play e4.", f"{cut[0]}\nFinal answer: e4", f"Hm.</think>{cut[0]}"]
    assert read(sts, *sure) == ["e4"] * 4


def test_a_reply_that_breaks_off_with_no_reason_needs_a_label(sts, rate):
    text = "The best move is e4. It opens the"
    assert rate([Say(text, end=None)], "--max-attempts", 1).answer["outcome"] == "no_answer"
    (sts.folder / "run.jsonl").unlink()
    lines = [{"reply": text}, {"reply": "I play e4.", "finish_reason": {"type": "length"}}]
    lines += [{"reply": "I play e4.", "stop_reason": "max_tokens"}, {"reply": text + " game."}]
    answers = from_file(sts, lines)
    assert [name for name in answers if "move" in answers[name]] == ["p4"]


def test_a_failed_request_in_a_file_leaves_its_position_open(sts):
    failures = [{"error": "rate limit"}, {"error": {"code": 500}}, {"exception": "Timeout"}]
    failures += [{"status": "failed"}, {"status_code": 429}, {"success": False}]
    lines = [{"reply": "", **failure} for failure in failures] + [{"error": "no reply"}]
    body = {"choices": [{"message": {"content": "e4"}, "finish_reason": "stop"}]}
    lines += [{"custom_id": "p8", "response": {"body": body}, "error": {"message": "expired"}}]
    lines += [{"reply": "e4", "error": none, "status": "ok"} for none in (None, "", False)]
    assert from_file(sts, lines, status=3).keys() == {"p9", "p10", "p11"}
    line = {"fen": START, "table": "e2e4=10", "max_points": 10, "reply": "", "error": "busy"}
    assert "not scored" in sts("score", stdin=json.dumps(line), status=2).stdout


def test_numbers_are_read_as_python_writes_them(sts, rate):
    odd = {"logprobs": [-float("inf"), float("inf"), float("nan")], "seed": 2**64}
    text = 'NaN \\" Infinity\nFinal answer: e4'
    (answer,) = from_file(sts, [{"reply": text} | odd]).values()
    assert (answer["move"], answer["transcript"][0]["text"]) == ("e2e4", text)
    assert read(sts, "e4", **odd) == ["e4"]
    assert rate([whole({"content": "e4"}, **odd)]).answer["move"] == "e2e4"


@pytest.mark.parametrize(
    ("provider", "field", "complaint"),
    [
        (
            "azure",
            "max_tokens",
            "Unsupported parameter: 'max_tokens' is not supported with this model. Use "
            "'max_completion_tokens' instead.",
        ),
        ("openai", "max_completion_tokens", "Unrecognized request argument: max_completion_tokens"),
        ("azure", "stream_options", "Unknown parameter: 'stream_options'."),
        ("groq", "reasoning_content", "'messages.1': property 'reasoning_content' is unsupported"),
    ],
)
def test_a_field_that_the_program_added_is_given_up(rate, provider, field, complaint):
    def answer(request):
        if f'"{field}"' in json.dumps(request.body):
            return Fail(400, {"message": complaint})
        assert request.limit == 16000
        return Say(call="e2e4") if len(request.turns) > 1 else Say("hm", thinking="so")

    run = rate([answer], *AGENT, provider=provider, positions=2)
    assert [record["points"] for record in run.records] == [10, 10] and len(run.requests) == 5


@pytest.mark.parametrize("arguments", ['{"answer": "d2d4"}""', '{"move": "d2d4"}', ""])
def test_broken_arguments_get_another_turn(rate, arguments):
    call = {"function": {"name": "submit_answer", "arguments": arguments}}
    run = rate([whole({"tool_calls": [call]}), Say(call="e2e4")], *AGENT)
    assert run.answer["move"] == "e2e4" and "arguments" in run.requests[1].prompts[-1]


def test_a_reply_for_which_no_model_ran_to_the_end_is_asked_again(rate):
    nothing = {"prompt_tokens": 0, "completion_tokens": 0}
    script = [
        whole({"content": "d4"}, nothing, finish_reason=None),
        whole({"content": ""}, nothing),
    ]
    run = rate([script[0], Say("e4"), script[1], Say("e4")], "--retries", 0, positions=4, status=3)
    assert [record["task"] for record in run.records] == [1, 3]


def test_the_hosts_own_reason_shows_a_cut_or_a_filter(rate):
    reply = {"content": "The best move is d4"}
    script = [whole(reply, native_finish_reason=reason) for reason in ("MAX_TOKENS", "LANGUAGE")]
    answer = rate([*script, Say("e4")]).answer
    assert (answer["move"], answer["cut_off"], answer["filtered"]) == ("e2e4", 1, 1)


def test_reasoning_that_only_the_total_holds_is_counted(rate):
    usage = {"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 905}
    answer = rate([whole({"content": "e4"}, usage)]).answer
    assert (answer["output_tokens"], answer["reasoning_tokens"]) == (805, 800)


def test_vllms_full_context_is_known(rate):
    full = "The decoder prompt (length 5000) is longer than the maximum model length of 4096."
    run = rate([Say("hm"), Fail(400, {"message": full})], *AGENT, "--max-tokens", 100)
    assert run.answer["detail"] == "the context is full"


def test_a_reply_that_outgrew_ollamas_context_stops_the_run(rate, monkeypatch):
    def list_models(handler):
        assert handler.path == "/api/ps"
        sizes = {"other:latest": 2048, "scripted:latest": 4096}
        models = [{"name": name, "context_length": size} for name, size in sizes.items()]
        handler.send(200, [json.dumps({"models": models}).encode()])

    monkeypatch.setattr(Handler, "do_GET", list_models, raising=False)
    script = [Say("e4", usage=(200, 0, written, 0)) for written in (3000, 5000)]
    run = rate(script, provider="ollama", positions=3, status=3)
    assert len(run.records) == 1 and "5200 tokens in a context of 4096" in run.err


def test_a_files_cost_needs_the_counts_of_every_reply(sts):
    counted = {"id": "p1", "reply": "e4", "input_tokens": "1000000", "output_tokens": 0}
    write_suite(sts.folder, 2)
    for count, cost in ((1000000, 2), (None, None)):
        lines = [counted, counted | {"id": "p2", "input_tokens": count}]
        (sts.folder / "r.jsonl").write_text("\n".join(map(json.dumps, lines)))
        prices = ("--price-in", 1, "--price-out", 1)
        assert sts.json("-f", "suite.epd", "-e", "replies:r.jsonl", *prices)["llm"]["cost"] == cost


@pytest.mark.parametrize("api", ["chat", "responses", "messages"])
def test_cache_writes_count_in_the_cost_and_the_cap(rate, sts, llm_server, api):
    body, _ = RENDERERS.get(api, choices_reply)(Say("e4"), api)
    details = {"cached_tokens": 0, "cache_write_tokens": 800_000}
    body["usage"] = {
        "chat": {"prompt_tokens": 1_000_000, "prompt_tokens_details": details},
        "responses": {"input_tokens": 1_000_000, "input_tokens_details": details},
        "messages": {"input_tokens": 200_000, "cache_creation_input_tokens": 800_000},
    }[api]
    reply, prices = Raw(json.dumps(body).encode()), ("--price-in", 1, "--price-out", 0)
    capped = (*prices, "--max-cost", 2.3)
    assert len(rate([reply], *capped, api=api, positions=5, status=3).requests) == 2
    assert sts.json("report", "run.jsonl")["llm"]["cost"] == pytest.approx(2.4)
    assert not rate([reply], *capped, "--resume", api=api, positions=5, status=3).requests
    match = ("match", *llm_server(reply).player(api), *prices, "--max-attempts", 1, "-e", "random")
    sts(*match, "--games", 1, "--max-moves", 1, "--out", "games.jsonl")
    assert "$1.2000" in sts("report", "games.jsonl").stdout
