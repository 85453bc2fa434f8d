"""Faults, money and keys."""

import base64
import signal
import socket
import ssl
import subprocess

import pytest

from llm_rating import KEY, write_suite
from llm_server import APIS, Fail, Hang, Raw, Say

pytest_plugins = ["llm_server", "llm_rating"]
pytestmark = pytest.mark.threads
HOSTED = {
    "openai": ("OPENAI_API_KEY", "https://api.openai.com/v1/responses"),
    "anthropic": ("ANTHROPIC_API_KEY", "https://api.anthropic.com/v1/messages"),
    "openrouter": ("OPENROUTER_API_KEY", "https://openrouter.ai/api/v1/chat/completions"),
    "huggingface": ("HF_TOKEN", "https://router.huggingface.co/v1/chat/completions"),
    "gemini": (
        "GEMINI_API_KEY",
        "https://generativelanguage.googleapis.com/v1beta/openai/chat/completions",
    ),
}
LOCAL = {
    "ollama": ("OLLAMA_API_KEY", "http://localhost:11434/v1/chat/completions"),
    "llamacpp": ("LLAMA_API_KEY", "http://localhost:8080/v1/chat/completions"),
    "vllm": ("VLLM_API_KEY", "http://localhost:8000/v1/chat/completions"),
}
KEYS = {variable: f"key-of-{name}" for name, (variable, _) in (HOSTED | LOCAL).items()}


def dry_run(sts, *player, **how):
    write_suite(sts.folder, 1)
    return sts("-f", "suite.epd", "--dry-run", "-e", *player, **how)


@pytest.mark.parametrize("api", APIS)
def test_a_broken_reply_is_never_scored(rate, api):
    script = [
        step for how in ("drop", "end", "error") for step in (Say("d4", broken=how), Say("e4"))
    ]
    run = rate(script, "--retries", 0, api=api, positions=6, status=3)
    assert [record["answer"]["move"] for record in run.records] == ["e2e4"] * 3


@pytest.mark.parametrize("step", [Say("d4", broken="drop"), Say("d4", broken="error"), Hang()])
def test_a_failure_without_a_status_is_retried(rate, step):
    run = rate([step, Say("e4")], *(["--timeout", 0.5] if step == Hang() else []))
    assert (run.answer["move"], run.answer["attempts"]) == ("e2e4", 1)


def test_passing_statuses_are_retried(rate):
    dated = Fail(
        429, headers={"Retry-After": "Wed, 21 Oct 2099 07:28:00 GMT", "retry-after-ms": "1"}
    )
    advised = Fail(400, headers={"x-should-retry": "true", "Retry-After": "0"})
    script = [*map(Fail, (408, 409, 429, 500, 502, 529)), dated, advised, Say("e4")]
    run = rate(script, "--retries", 8)
    assert (run.answer["attempts"], len(run.requests)) == (1, 9)


@pytest.mark.parametrize("wait", ["86400", "Wed, 21 Oct 2099 07:28:00 GMT"])
def test_a_long_wait_stops_the_run(rate, wait):
    run = rate([Fail(429, headers={"Retry-After": wait})], positions=3, status=3)
    assert len(run.requests) == 1 and "asks for a wait" in run.err


@pytest.mark.parametrize(
    ("status", "error"),
    [
        (401, {}),
        (402, {}),
        (404, {}),
        (400, {}),
        (400, {"code": "context_length_exceeded"}),
        (429, {"type": "insufficient_quota"}),
        (429, {"details": {"error_code": "enforced_spend_limit_reached"}}),
    ],
)
def test_a_lasting_failure_stops_at_once_with_the_providers_message(rate, status, error):
    refusal = Fail(status, error | {"message": f"No\x1b[2J luck for {KEY}"}, {})
    run = rate([refusal], positions=5, status=3, env={"OPENAI_API_KEY": KEY})
    assert (len(run.requests), run.records) == (1, [])
    assert "luck for [hidden]" in run.err and "\x1b" not in run.err


def test_an_absent_server_is_not_waited_for(sts):
    write_suite(sts.folder, 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        run = sts("-f", "suite.epd", "-e", "llm:vllm/m", "--base-url", url, status=3)
    assert f"{url}/v1/chat/completions: " in run.stderr and "trying again" not in run.stderr


def test_resume_asks_only_what_is_missing(rate):
    run = rate([Say("e4"), Fail(503), Fail(503), Say("e4")], "--retries", 1, positions=3, status=3)
    assert [record["task"] for record in run.records] == [0, 2]
    run = rate([Say("d4")], "--resume", positions=3)
    assert (len(run.requests), len(run.records)) == (1, 3)


@pytest.mark.parametrize(
    "body",
    [
        lambda: b'{"text": "' + b"x" * (9 << 20),
        lambda: b"data: " + b"x" * (9 << 20),
        lambda: (b'data: {"choices":[{"delta":{"content":"%s"}}]}\n\n' % (b"x" * (1 << 20))) * 9,
    ],
)
def test_an_oversized_reply_is_refused_once(rate, body):
    run = rate([Raw(body()), Say("e4")], positions=2, status=3)
    assert "limit of 8 MiB" in run.err and (len(run.requests), len(run.records)) == (2, 1)


def test_the_asked_wait_is_announced_and_can_be_interrupted(sts, llm_server):
    server = llm_server(Fail(429, headers={"Retry-After": "250"}))
    write_suite(sts.folder, 1)
    with sts.start("-f", "suite.epd", *server.player()) as process:
        assert any("trying again in 250 s" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
    assert (process.returncode, len(server.requests)) == (130, 1)


def test_an_interrupt_ends_a_request_that_hangs(sts, llm_server):
    server = llm_server(Say("e4"), Hang())
    write_suite(sts.folder, 2)
    with sts.start("-f", "suite.epd", "-j", 1, "--out", "run.jsonl", *server.player()) as process:
        assert server.hanging.wait(60)
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
    assert (process.returncode, len(sts.records("run.jsonl"))) == (130, 1)


@pytest.mark.parametrize("provider", HOSTED | LOCAL)
def test_each_provider_has_its_address_and_its_own_key(rate, sts, provider):
    shown = dry_run(sts, f"llm:{provider}/org/m:tag", env=KEYS)
    assert f"POST {(HOSTED | LOCAL)[provider][1]}\n" in shown.stdout
    assert '"org/m:tag"' in shown.stdout and "key-of" not in shown.stdout + shown.stderr
    api = "messages" if provider == "anthropic" else "chat"
    headers = rate([Say("e4")], provider=provider, api=api, env=KEYS).requests[0].headers
    sent = {name: value for name, value in headers.items() if "key-of" in value}
    bearer = {"authorization": f"Bearer key-of-{provider}"}
    assert sent == ({"x-api-key": "key-of-anthropic"} if api == "messages" else bearer)


def test_another_provider_gets_only_its_own_key(rate):
    assert "authorization" not in rate([Say("e4")], provider="my-lab", env=KEYS).requests[0].headers
    run = rate([Say("e4")], provider="my-lab", env={"MY_LAB_API_KEY": KEY})
    assert run.requests[0].headers["authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize(
    ("provider", "url"),
    [
        ("openai", "https://openrouter.ai/api/v1"),
        ("openai", "https://llm.example/v1"),
        ("openai", "https://localhost@llm.example/v1"),
        ("openai", "http://api.openai.com/v1"),
        ("vllm", "https://api.openai.com/v1"),
    ],
)
def test_a_key_is_withheld_from_a_stranger(sts, provider, url):
    shown = dry_run(sts, f"llm:{provider}/m", "--base-url", url, env=KEYS)
    assert "_API_KEY is not sent to" in shown.stderr


def test_the_sdks_address_variable_is_used(sts, llm_server):
    server = llm_server(Say("e4"))
    write_suite(sts.folder, 1)
    env = {"ANTHROPIC_BASE_URL": server.url.removesuffix("v1")}
    sts("-f", "suite.epd", "-e", "llm:anthropic/m", env=env)
    assert server.requests[0].path == "/v1/messages"


def test_a_key_from_a_file_is_written_nowhere(rate, sts):
    (sts.folder / "key").write_bytes(b"\xef\xbb\xbf" + KEY.encode() + b"\r\n")
    run = rate([Say(call=f"I got {KEY}")], "--key-file", "key", "--mode", "agent", env=KEYS)
    assert run.requests[0].headers["authorization"] == f"Bearer {KEY}"
    written = [path.read_text() for path in sts.folder.glob("*.*")]
    assert KEY not in "".join([run.out, run.err, *written])
    (sts.folder / "key").write_text(f"{KEY}\nX-More: 1\n")
    assert "key alone" in rate([Say("e4")], "--key-file", "key", status=2).err
    assert KEY not in rate([Say("e4")], "--key-file", KEY, status=2).err


def test_credentials_in_the_address_are_sent_but_not_shown(sts, llm_server):
    server = llm_server(Fail(403, {"message": "hunter2hunter2 and token-12345 are wrong"}))
    url = server.url.replace("//", "//me:hunter2hunter2@") + "/?key=token-12345"
    write_suite(sts.folder, 1)
    run = sts("-f", "suite.epd", "--out", "r.jsonl", "-e", "llm:x/m", "--base-url", url, status=3)
    (request,) = server.requests
    assert request.path == "/v1/chat/completions?key=token-12345"
    assert base64.b64decode(request.headers["authorization"][6:]) == b"me:hunter2hunter2"
    shown = run.stdout + run.stderr + (sts.folder / "r.jsonl").read_text()
    assert "hunter2" not in shown and "token-12345" not in shown


def test_a_redirect_is_not_followed(rate, llm_server):
    other = llm_server(Say("e4"))
    moved = Fail(307, headers={"Location": f"{other.url}/chat/completions"})
    assert "redirect" in rate([moved], status=3, env=KEYS).err
    assert other.requests == []


def test_loopback_bypasses_a_proxy(rate, llm_server):
    proxy = llm_server(Say("d4"))
    run = rate([Say("e4")], env={"http_proxy": proxy.url.removesuffix("/v1")})
    assert (run.answer["move"], proxy.requests) == ("e2e4", [])


def test_tls_is_verified(rate, sts):
    command = "openssl req -x509 -newkey ed25519 -nodes -keyout tls.key -out tls.pem -subj /CN=test"
    command += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(command.split(), cwd=sts.folder, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(sts.folder / "tls.pem", sts.folder / "tls.key")
    run = rate([Say("e4")], tls=tls, status=3)
    assert "certificate" in run.err and run.requests == []
    assert rate([Say("e4")], tls=tls, env={"SSL_CERT_FILE": "tls.pem"}).answer["move"] == "e2e4"


def test_one_key_file_never_goes_to_two_providers(sts, llm_server):
    (sts.folder / "key").write_text("a-secret-key")
    server = llm_server(Say("e4"))
    players = (*server.player(provider="openrouter"), *server.player(provider="anthropic"))
    assert "two providers" in sts("match", "--key-file", "key", *players, status=2).stderr
    assert not server.requests
