"""A scripted language-model server on loopback that speaks all four wire formats.

    from llm_server import Fail, Say, mover

    pytest_plugins = ["llm_server"]

    def test_it(sts, llm_server):
        server = llm_server(Fail(429), Say("e4"))  # in turn; the last one repeats
        server = llm_server(mover(seed=1, failure_rate=0.2))  # or a function of the Request
        sts(*server.player(), ...)

Like a provider, it answers 400 to a conversation that breaks the format's rules.
PYTEST_DONT_REWRITE, since tests import it before they load it as a plugin.
"""

import contextlib
import json
import random
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import chess
import pytest

APIS = ("chat", "completions", "responses", "messages")


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    connection: int

    @property
    def api(self):
        path = self.path.partition("?")[0]
        return "chat" if path.endswith("/chat/completions") else path.rpartition("/")[2]

    @property
    def turns(self):
        return self.body.get("messages") or self.body.get("input") or []

    @property
    def prompts(self):
        """What the user said."""
        said = [turn["content"] for turn in self.turns if turn.get("role") == "user"]
        return said or [self.body["prompt"]]

    @property
    def limit(self):
        names = ("max_tokens", "max_completion_tokens", "max_output_tokens")
        return next((self.body[name] for name in names if name in self.body), None)

    @property
    def board(self):
        """The position that a built-in prompt asks about."""
        prompt = self.prompts[0]
        if stated := re.search(r"FEN: (.+)", prompt):
            return chess.Board(stated[1])
        start = re.search(r'\[FEN "(.+)"', prompt)
        board = chess.Board(start[1]) if start else chess.Board()
        for word in prompt.rpartition("\n\n")[2].split():
            if not word.endswith("."):
                board.push_san(word)
        return board


@dataclass
class Say:
    """A reply. `call` is the answer in a tool call. `end` is "normal", "cut", "refused", or any
    other reason as the provider spells it."""

    text: str = ""
    call: str | None = None
    tool: str = "submit_answer"
    thinking: str | None = None  # "" is thinking whose text is left out
    end: str = "normal"
    usage: tuple | None = (100, 40, 10, 4)  # input, of it cached, output, of it reasoning
    plain: bool = False  # JSON even when a stream was asked for
    broken: str | None = None  # half way through: "drop", "end" or "error"
    events: int = 1  # how many are sent before that
    pause: float = 0  # seconds before each event of a stream
    model: str | None = None  # the version that the server reports


@dataclass
class Fail:
    status: int
    error: dict = field(default_factory=lambda: {"message": "scripted failure"})
    headers: dict = field(default_factory=lambda: {"retry-after-ms": "1"})


@dataclass
class Raw:
    """A body exactly as given."""

    body: bytes
    status: int = 200


@dataclass
class Hang:
    """No response until the server closes, or only comments that keep a stream alive."""

    keeps_alive: bool = False


def halves(text):
    return [part for part in (text[: len(text) // 2], text[len(text) // 2 :]) if part]


def choices_reply(say, api):
    reason = {"normal": "stop", "cut": "length", "refused": "content_filter"}.get(say.end, say.end)
    usage = say.usage and {
        "prompt_tokens": say.usage[0],
        "prompt_tokens_details": {"cached_tokens": say.usage[1]},
        "completion_tokens": say.usage[2],
        "completion_tokens_details": {"reasoning_tokens": say.usage[3]},
        "total_tokens": say.usage[0] + say.usage[2],
    }
    if api == "completions":
        text = say.text + (f" {say.tool}({say.call})" if say.call is not None else "")
        choice, parts = {"text": text}, [{"text": half} for half in halves(text)]
    else:
        message = {"role": "assistant", "content": say.text or None}
        deltas = [{"reasoning_content": half} for half in halves(say.thinking or "")]
        deltas += [{"content": half} for half in halves(say.text)]
        if say.thinking:
            message["reasoning_content"] = say.thinking
        if say.call is not None:
            arguments = json.dumps({"answer": say.call})
            call = {"id": "call_1", "type": "function"}
            message["tool_calls"] = [
                call | {"function": {"name": say.tool, "arguments": arguments}}
            ]
            pieces = [call | {"function": {"name": say.tool, "arguments": ""}}]
            pieces += [{"function": {"arguments": half}} for half in halves(arguments)]
            deltas += [{"tool_calls": [{"index": 0} | piece]} for piece in pieces]
        choice, parts = {"message": message}, [{"delta": delta} for delta in deltas]
    events = [{"choices": [part | {"finish_reason": None}]} for part in [{}, *parts]]
    events += [{"choices": [{"finish_reason": reason}]}, {"choices": [], "usage": usage}, "[DONE]"]
    return {"choices": [choice | {"finish_reason": reason}], "usage": usage}, events


def responses_reply(say, _api):
    items = []
    if say.thinking:
        summary = [{"type": "summary_text", "text": say.thinking}]
        items.append({"type": "reasoning", "summary": summary, "encrypted_content": "sealed"})
    if say.text:
        content = [{"type": "output_text", "text": say.text}]
        items.append({"type": "message", "role": "assistant", "content": content})
    if say.call is not None:
        call = {"type": "function_call", "call_id": "call_1", "name": say.tool}
        items.append(call | {"arguments": json.dumps({"answer": say.call})})
    reason = {"normal": None, "cut": "max_output_tokens", "refused": "content_filter"}.get(
        say.end, say.end
    )
    status = "incomplete" if reason else "completed"
    whole = {"status": status, "error": None, "output": items}
    whole["incomplete_details"] = reason and {"reason": reason}
    whole["usage"] = say.usage and {
        "input_tokens": say.usage[0],
        "input_tokens_details": {"cached_tokens": say.usage[1]},
        "output_tokens": say.usage[2],
        "output_tokens_details": {"reasoning_tokens": say.usage[3]},
    }
    events = [{"type": "response.created", "response": {"status": "in_progress", "error": None}}]
    events += [{"type": "response.output_text.delta", "delta": half} for half in halves(say.text)]
    events += [{"type": "response.output_item.done", "item": item} for item in items]
    return whole, [*events, {"type": f"response.{status}", "response": whole}]


def messages_reply(say, _api):
    blocks = []  # each whole, as it starts, and its deltas
    if say.thinking is not None:
        deltas = [{"type": "thinking_delta", "thinking": half} for half in halves(say.thinking)]
        deltas.append({"type": "signature_delta", "signature": "sealed"})
        start = {"type": "thinking", "thinking": ""}
        blocks.append((start | {"thinking": say.thinking, "signature": "sealed"}, start, deltas))
    if say.text:
        deltas = [{"type": "text_delta", "text": half} for half in halves(say.text)]
        blocks.append(({"type": "text", "text": say.text}, {"type": "text", "text": ""}, deltas))
    if say.call is not None:
        parts = halves(json.dumps({"answer": say.call}))
        deltas = [{"type": "input_json_delta", "partial_json": half} for half in parts]
        start = {"type": "tool_use", "id": "call_1", "name": say.tool, "input": {}}
        blocks.append((start | {"input": {"answer": say.call}}, start, deltas))
    reason = {"normal": "end_turn", "cut": "max_tokens", "refused": "refusal"}.get(say.end, say.end)
    first = last = {}
    if say.usage:
        taken, cached, written, thought = say.usage
        first = {"input_tokens": taken - cached, "cache_read_input_tokens": cached}
        last = {"output_tokens": written, "output_tokens_details": {"thinking_tokens": thought}}
    events = [{"type": "message_start", "message": {"content": [], "usage": first}}]
    for index, (_, start, deltas) in enumerate(blocks):
        events.append({"type": "content_block_start", "index": index, "content_block": start})
        events += [{"type": "content_block_delta", "index": index, "delta": d} for d in deltas]
        events += [{"type": "content_block_stop", "index": index}, {"type": "ping"}]
    events.append({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": last})
    whole = {"content": [b[0] for b in blocks], "stop_reason": reason, "usage": first | last}
    return whole, [*events, {"type": "message_stop"}]


RENDERERS = {"responses": responses_reply, "messages": messages_reply}


def broken_rule(request):
    """What a provider would refuse in this request, or None."""
    turns = request.turns
    if request.api == "messages" and not (request.limit and "anthropic-version" in request.headers):
        return "max_tokens and anthropic-version are required"
    if "stream_options" in request.body and not request.body.get("stream"):
        return "stream_options needs stream"
    if turns and turns[-1].get("role") != "user":
        return "the last turn must be the user's"
    for turn, following in zip(turns, turns[1:], strict=False):
        content = turn.get("content")
        kinds = [block["type"] for block in content] if isinstance(content, list) else []
        if turn.get("tool_calls") or turn.get("type") == "function_call" or "tool_use" in kinds:
            return "a tool call has no result"
        if request.api == "responses" and "type" not in turn:
            return "an item has no type"
        if turn.get("type") == "reasoning" and following.get("role") == "user":
            return "reasoning lacks its following item"
        if "role" in turn and (not content or kinds[-1:] == ["thinking"]):
            return "a turn is empty or ends in thinking"
        if turn.get("role") == following.get("role") == "user":
            return "roles must alternate"
    return None


def encode(event):
    if isinstance(event, str):
        return f"data: {event}\n\n".encode()
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n".encode()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def send(self, status, pieces, headers=(), missing=0, pause=0):
        self.send_response(status)
        for name, value in [*headers, ("Content-Length", str(sum(map(len, pieces)) + missing))]:
            self.send_header(name, value)
        self.end_headers()
        for piece in pieces if pause else [b"".join(pieces)]:
            if self.server.closing.wait(pause):
                break
            self.wfile.write(piece)
        self.close_connection = missing > 0

    def say(self, request, say):
        whole, events = RENDERERS.get(request.api, choices_reply)(say, request.api)
        if say.model:
            opening = events[0].get("message", events[0])
            whole["model"] = opening["model"] = say.model
        if say.broken:
            error = {"type": "error", "error": {"type": "overloaded_error", "message": "busy"}}
            events = events[: say.events]
            whole, events = (error, [*events, error]) if say.broken == "error" else ({}, events)
        streams = request.body.get("stream") and not say.plain
        pieces = [*map(encode, events)] if streams else [json.dumps(whole).encode()]
        kind = "text/event-stream" if streams else "application/json"
        self.send(200, pieces, [("Content-Type", kind)], int(say.broken == "drop"), say.pause)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path, headers, body, self.client_address[1])
        step = self.server.next_step(request)
        if rule := broken_rule(request):
            step = Fail(400, {"type": "invalid_request_error", "message": rule})
        match step:
            case Say():
                self.say(request, step)
            case Fail():
                body = json.dumps({"error": step.error}).encode()
                self.send(step.status, [body], step.headers.items())
            case Raw():
                self.send(step.status, [step.body])
            case Hang(keeps_alive=True):
                self.send(200, [b": busy\n\n"] * 10_000, pause=0.02)
            case Hang():
                self.server.hanging.set()
                self.server.closing.wait()
                self.close_connection = True


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, *script, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}/v1"
        self.script, self.requests = script, []
        self.lock = threading.Lock()
        self.hanging, self.closing = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def next_step(self, request):
        with self.lock:
            step = self.script[min(len(self.requests), len(self.script) - 1)]
            self.requests.append(request)
        return step(request) if callable(step) else step

    def player(self, api="chat", provider="openai"):
        """The arguments that make this server a player."""
        return ["-e", f"llm:{provider}/scripted", "--base-url", self.url, "--api", api]

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


def mover(seed=0, failure_rate=0.0, illegal_rate=0.0):
    """A script that plays a legal move, which depends only on the seed and the position.

    Requests fail at seeded random moments, in ways that deserve a retry. At `illegal_rate` of the
    positions, the first attempt is an illegal move.
    """
    moments = random.Random(seed)
    failures = [Fail(429), Fail(500), Fail(503), Fail(529)] * 3
    failures += [Say(broken=how) for how in ("drop", "end", "error")]

    def answer(request):
        if moments.random() < failure_rate:
            return moments.choice(failures)
        board = request.board
        choices = random.Random(f"{seed} {board.epd()}")
        move = choices.choice(sorted(board.legal_moves, key=chess.Move.uci))
        is_first = len(request.prompts) == 1 and not request.body.get("temperature")
        text = "a1a1" if choices.random() < illegal_rate and is_first else board.san(move)
        if "submit_answer" in request.prompts[0]:
            return Say(call=text)
        return Say(f" {text}" if request.api == "completions" else f"Final answer: {text}")

    return answer


@pytest.fixture
def llm_server():
    """Starts servers with the given scripts, and closes them after the test."""
    servers = []

    def start(*script, **options):
        servers.append(Server(*script, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.close()
