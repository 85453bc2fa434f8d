"""Direct mode, prompts, options and reports."""

import json

import pytest

from llm_rating import START, write_suite
from llm_server import APIS, Say, mover

pytest_plugins = ["llm_server", "llm_rating"]
CHATS = [api for api in APIS if api != "completions"]


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("api", APIS)
def test_every_format_gives_a_move_and_its_tokens(rate, api, plain):
    run = rate([Say("e4", thinking="d4?", plain=plain)], api=api, positions=3)
    counts = [run.answer[f"{kind}_tokens"] for kind in ("input", "cached", "output", "reasoning")]
    assert (run.answer["move"], counts) == ("e2e4", [100, 40, 10, 4])
    assert [request.api for request in run.requests] == [api] * 3
    assert len({request.connection for request in run.requests}) == 1
    assert run.requests[0].body.get("stream", False) == (api != "completions")
    assert ("temperature" in run.requests[0].body) == (api == "completions")


@pytest.mark.parametrize("api", CHATS)
def test_a_bad_reply_is_asked_again_with_the_legal_moves(rate, api):
    run = rate([Say("e4 is fine. Final answer: Qh5"), Say(), Say("d4")], api=api)
    assert (run.answer["move"], run.answer["attempts"], run.answer["illegal_tries"]) == (
        "d2d4",
        3,
        2,
    )
    first, second, third = run.requests[-1].prompts
    assert "Nf3" not in first and START in first
    assert second.startswith("Qh5 is not legal") and "Na3 Nc3 Nf3 Nh3 a3" in second
    assert "no single move" in third


def test_the_last_attempt_decides_the_outcome_and_is_no_fault(rate):
    run = rate([Say("Ke2")])
    assert (run.answer["outcome"], run.answer["detail"], len(run.requests)) == ("illegal", "Ke2", 5)
    run = rate([Say("The best move is e4, or", end="cut")], "--max-attempts", 2)
    assert (run.answer["outcome"], len(run.requests)) == ("no_answer", 2)
    assert "cut off" in run.answer["detail"]


def test_a_completion_gets_pgn_and_a_rising_temperature(rate):
    run = rate([Say(" Ke2 e4"), Say(" 1-0"), Say(" d4 d5 2. e4")], api="completions")
    assert run.answer["move"] == "d2d4"
    assert [request.body["temperature"] for request in run.requests] == [0, 0.25, 0.5]
    assert all(request.body["prompt"].endswith("]\n\n1.") for request in run.requests)


@pytest.mark.parametrize(
    ("provider", "api", "expected"),
    [
        ("openai", "chat", {"max_completion_tokens": 99, "reasoning_effort": "high"}),
        ("ollama", "chat", {"max_tokens": 99, "reasoning_effort": "high"}),
        ("openrouter", "chat", {"max_tokens": 99, "reasoning": {"effort": "high"}}),
        ("openai", "responses", {"max_output_tokens": 99, "reasoning": {"effort": "high"}}),
        ("anthropic", "messages", {"max_tokens": 99, "output_config": {"effort": "high"}}),
    ],
)
def test_options_reach_the_request(rate, provider, api, expected):
    options = [
        "--max-tokens",
        99,
        "--reasoning-effort",
        "high",
        "--temperature",
        0.7,
        "--no-stream",
    ]
    body = rate([Say("e4")], *options, api=api, provider=provider).requests[0].body
    assert body.items() >= (expected | {"temperature": 0.7, "model": "scripted"}).items()
    assert "stream" not in body


def test_extra_json_is_merged_and_guards_resume(rate, sts):
    extra = '{"reasoning": {"summary": "auto"}, "store": null, "user": "private"}'
    options = ["--reasoning-effort", "low", "--extra-json"]
    body = rate([Say("e4")], *options, extra, api="responses").requests[0].body
    assert body["reasoning"] == {"effort": "low", "summary": "auto"} and "store" not in body
    assert "private" not in (sts.folder / "run.jsonl").read_text()
    rate([Say("e4")], *options, "{}", "--resume", api="responses", status=2)


def test_templates_replace_the_prompts_and_guard_resume(rate, sts):
    (sts.folder / "ask.txt").write_bytes(b'\xef\xbb\xbf{Side}\r\n{{fen}} as {"move": 1}\r\n\r\n')
    (sts.folder / "again.txt").write_text("{problem} {legal_uci}")
    options = ["--prompt", "ask.txt", "--prompt-retry", "again.txt"]
    first, second = rate([Say("e5"), Say("e4")], *options).requests[1].prompts
    assert first == f'White\n{START} 0 1 as {{"move": 1}}'
    assert second.startswith("e5 is not legal in this position. a2a3 a2a4 b1a3")
    assert rate([Say("e4")], *options, "--resume").requests == []
    (sts.folder / "ask.txt").write_text("{board}")
    rate([Say("e4")], *options, "--resume", status=2)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"{fen} {moves}", "{moves}"), (b"Move!", "never shows"), (b"\xe9 {fen}", "UTF-8")],
)
def test_a_bad_template_is_refused(rate, sts, content, message):
    (sts.folder / "ask.txt").write_bytes(content)
    run = rate([Say("e4")], "--prompt", "ask.txt", status=2)
    assert "ask.txt" in run.err and message in run.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("llm:openai", "llm:PROVIDER/MODEL"),
        ("llm:opnai/m", "unknown provider 'opnai'"),
        ("llm:vllm/m --base-url localhost:8000", "must be a URL"),
        ("llm:vllm/m --base-url file:///tmp", "must be a URL"),
        ("llm:vllm/m --extra-json {a:1}", "not JSON"),
        ("llm:vllm/m --extra-json [1]", "must be an object"),
        ("llm:vllm/m --max-output-tokens 9", "needs --mode agent"),
        ("llm:vllm/m --api completions --reasoning-effort low", "no --reasoning-effort"),
    ],
)
def test_bad_settings_are_refused(sts, arguments, message):
    write_suite(sts.folder, 1)
    assert message in sts("-f", "suite.epd", "--dry-run", "-e", *arguments.split(), status=2).stderr


def test_the_report_adds_up(rate, sts):
    script = [Say("e4"), Say("Ke2"), Say("d4", thinking="\x1b[2Jhm")]
    prices = ["--price-in", 1000, "--price-cached", 100, "--price-out", 10000]
    run = rate(script, *prices, positions=2)
    report = sts.json("report", "run.jsonl")
    assert (report["percent"], report["random_percent"]) == (50, pytest.approx(7.5))
    assert report["after_retries"]["percent"] == 75
    assert report["llm"]["illegal_percent"] == pytest.approx(100 / 3)
    assert report["llm"]["cost"] == pytest.approx(3 * (0.06 + 0.004 + 0.1))
    assert "After retries: 75.0%" in run.out and "Latency" in run.out
    shown = sts("report", "run.jsonl", "--transcript", "p2").stdout
    assert "Ke2 is not legal" in shown and "hm" in shown and "\x1b" not in shown
    turns = sts.json("report", "run.jsonl", "--transcript", "p2")["transcript"]
    assert [turn["role"] for turn in turns] == [
        "user",
        "assistant",
        "user",
        "reasoning",
        "assistant",
    ]


def test_a_dry_run_shows_the_request_that_would_be_sent(rate):
    dry = rate([Say("e4")], "--dry-run", "--json", "--mode", "agent", positions=7)
    shown = json.loads(dry.out)
    assert (shown["positions"], dry.requests, dry.records) == (7, [], [])
    sent = rate([Say(call="e2e4")], "--mode", "agent").requests[0].body
    assert json.loads(shown["request"].partition("\n")[2]) == sent


@pytest.mark.threads
def test_workers_and_failures_change_no_answer(rate):
    calm = rate([mover(3, illegal_rate=1)], positions=12)
    rough = rate([mover(3, failure_rate=0.15, illegal_rate=1)], "-j", 4, positions=12)
    assert len(rough.requests) > len(calm.requests) == 24
    assert [r["answer"]["transcript"] for r in rough.records] == [calm.answer["transcript"]] * 12
