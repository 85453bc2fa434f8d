"""Prompts written to a file, and replies read from one."""

import json
import re
import urllib.request

import pytest

from llm_rating import START, write_suite
from llm_server import Say

pytest_plugins = ["llm_server", "llm_rating"]

PUZZLES = (
    "PuzzleId,FEN,Moves,Rating,Themes\n"
    "00123,rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1,f2f3 e7e5 g2g4 d8h4,900,mate\n"
)


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def write_lines(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def untied(line):
    return re.sub("@[0-9a-f]{12}", "", line["id"])


def score(sts, lines, *options, **how):
    write_lines(sts.folder / "replies.jsonl", lines)
    (sts.folder / "run.jsonl").unlink(missing_ok=True)
    return sts("-e", "replies:replies.jsonl", "--out", "run.jsonl", "--json", *options, **how)


def post(url, body):
    headers = {"anthropic-version": "2023-06-01"}
    request = urllib.request.Request(url, json.dumps(body).encode(), headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return json.load(response)


def varied(request):
    """Replies of every kind, chosen by the position."""
    board = request.board
    move = board.san(min(board.legal_moves, key=lambda move: move.uci()))
    replies = [Say(f" {move}"), Say(f"{move} {move}?"), Say(" Ka5"), Say("No idea."), Say("")]
    replies += [Say(f"{move} is good, but", end="cut"), Say("I resign"), Say(end="refused")]
    return replies[sum(board.fen().encode()) % len(replies)]


def judged(sts, name):
    """All of a run's records but the times, the transcripts and the count for a cap."""
    records = sts.records(name)
    for record in records:
        record.pop("tokens", None)
        del record["elapsed_ms"], record["answer"]["time_us"], record["answer"]["transcript"]
    return records


def test_exported_prompts_are_those_that_a_server_gets(sts, rate):
    (sts.folder / "system.txt").write_text("Be brief.")
    options = ("--system", "system.txt", "--epochs", 2)
    assert rate([Say("e4")], *options, "--export-prompts", "p.jsonl", positions=2).requests == []
    lines = read_lines(sts.folder / "p.jsonl")
    assert not (sts.folder / "run.jsonl").exists() and not (sts.folder / "STS_Rating.txt").exists()
    assert [untied(line) for line in lines] == ["p1", "p1#2", "p2", "p2#2"]
    live = rate([Say("e4")], *options, positions=2)
    assert [line["messages"] for line in lines] == [request.turns for request in live.requests]
    done = sts("-f", "suite.epd", *options, "--export-prompts", "no-model.jsonl", "--csv", "c")
    assert "--csv does nothing beside an export" in done.stderr
    assert read_lines(sts.folder / "no-model.jsonl") == lines


@pytest.mark.parametrize("api", ["plain", "chat", "completions", "responses", "messages"])
def test_the_same_replies_score_the_same_live_and_from_a_file(sts, llm_server, own_suite, api):
    server = llm_server(varied)
    suite = ("-f", own_suite, "--limit", 24)
    player = server.player("chat" if api == "plain" else api)
    sts(*suite, *player, "--max-attempts", 1, "-j", 1, "--out", "live.jsonl")
    sent = [request.body for request in server.requests]
    sts(*suite, *player, "--export-prompts", "p.jsonl", "--export-batch", "b.jsonl")
    lines = []
    if api == "plain":
        for line, request in zip(read_lines(sts.folder / "p.jsonl"), server.requests, strict=True):
            say = varied(request)
            end = {"normal": "stop", "cut": "length", "refused": "content_filter"}[say.end]
            lines.append({"id": line["id"], "reply": say.text, "finish_reason": end})
    elif api == "messages":
        for line in json.loads((sts.folder / "b.jsonl").read_text())["requests"]:
            message = post(f"{server.url}/messages", line.pop("params"))
            lines.append(line | {"result": {"type": "succeeded", "message": message}})
    else:
        for line in read_lines(sts.folder / "b.jsonl"):
            assert line.pop("method") == "POST"
            body = post(server.url.removesuffix("/v1") + line.pop("url"), line.pop("body"))
            lines.append(line | {"response": {"status_code": 200, "body": body}, "error": None})
    assert "warning" not in score(sts, reversed(lines), *suite).stderr
    live, offline = judged(sts, "live.jsonl"), judged(sts, "run.jsonl")
    assert {record["answer"]["outcome"] for record in live} == {"move", "illegal", "no_answer"}
    if api == "plain":
        for record in live:
            record["answer"] = {k: v for k, v in record["answer"].items() if "_tokens" not in k}
    else:
        assert all(re.fullmatch(r"[\w-]{1,64}", line["custom_id"], re.A) for line in lines)
        unstreamed = [{k: v for k, v in body.items() if "stream" not in k} for body in sent]
        assert [request.body for request in server.requests[24:]] == unstreamed
    assert offline == live


def test_missing_repeated_and_unknown_ids_are_named(sts):
    write_suite(sts.folder, 12)
    lines = [{"id": "p1", "reply": "e4"}, {"id": "p1", "reply": "a3"}, {"id": "q", "reply": "e4"}]
    lines += [{"id": "p2", "reply": None}, {"id": "p12", "reply": "d4"}]
    done = score(sts, lines, "-f", "suite.epd", status=3)
    assert re.search(r"1 repeated id.*\n  line 2: p1\n", done.stderr)
    assert re.search(r"1 unknown id.*\n  line 3: q\n", done.stderr)
    assert all(f"'p{i}' is missing" in done.stderr for i in range(2, 12))
    report = json.loads(done.stdout)
    assert (report["positions"], report["percent"], report["complete"]) == (2, 75, False)


def test_what_a_batch_failed_to_answer_is_exported_again(sts):
    write_suite(sts.folder, 6)
    error = {"type": "error", "error": {"type": "overloaded_error", "message": "too busy"}}
    lines = [
        {"custom_id": "p1", "response": None, "error": {"code": "x", "message": "ran out of time"}},
        {"custom_id": "p2", "response": {"status_code": 400, "body": {"error": {"message": "no"}}}},
        {"custom_id": "p3", "result": {"type": "errored", "error": error}},
        {"custom_id": "p4", "result": {"type": "expired"}},
        {"id": "p5", "reply": "e4", "finish_reason": "abort"},
        {"id": "p6", "reply": "e4"},
    ]
    said = score(sts, lines, "-f", "suite.epd", status=3).stderr
    for number, cause in enumerate(["ran out of time", "no", "too busy", "expired", "its"], 1):
        assert f"replies.jsonl:{number}: the reply to 'p{number}' is missing: {cause}" in said
    going_on = ("-f", "suite.epd", "--out", "run.jsonl", "--resume")
    sts(*going_on, "--export-prompts", "again.jsonl")
    again = [{"id": line["id"], "reply": "d4"} for line in read_lines(sts.folder / "again.jsonl")]
    write_lines(sts.folder / "replies.jsonl", lines + again)
    done = sts(*going_on, "-e", "replies:replies.jsonl", "--json")
    assert (len(again), json.loads(done.stdout)["points"]) == (5, 35)
    assert "warning" not in done.stderr


def test_every_move_of_a_puzzle_has_a_prompt(sts):
    (sts.folder / "p.csv").write_text(PUZZLES)
    sts("-f", "p.csv", "--export-prompts", "p.jsonl")
    first, second = read_lines(sts.folder / "p.jsonl")
    assert (untied(first), untied(second)) == ("00123", "00123/2")
    assert "6P1/5P2" in second["messages"][0]["content"]
    right = [{"id": "00123", "reply": "e5"}, {"id": "00123/2", "reply": "Qh4#"}]
    assert json.loads(score(sts, right, "-f", "p.csv").stdout)["percent"] == 100
    assert "'00123/2' is missing" in score(sts, right[:1], "-f", "p.csv", status=3).stderr
    wrong = score(sts, [{"id": "00123", "reply": "e6"}, right[1]], "-f", "p.csv")
    assert json.loads(wrong.stdout)["percent"] == 0 and "warning" not in wrong.stderr


def test_ids_that_would_clash_are_told_apart(sts):
    names = ["a", "a", "b", "b#2", "c#2", "x" * 70 + "1", "x" * 70 + "2"]
    (sts.folder / "s.epd").write_text("".join(f'{START} bm e4; id "{name}";\n' for name in names))
    exports = ("--export-prompts", "p.jsonl", "--export-batch", "b.jsonl")
    sts("-f", "s.epd", "--epochs", 2, "-e", "llm:vllm/m", *exports)
    ids = [line["id"] for line in read_lines(sts.folder / "p.jsonl")]
    assert len(set(ids)) == 14
    assert len({line["custom_id"] for line in read_lines(sts.folder / "b.jsonl")}) == 14


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"id": "p1", "reply": "e4"}\n{"id": "p2", "rep', "r.jsonl:2: not a JSON object"),
        ('{"id": "p1", "messages": []}', "r.jsonl:1: this is a request"),
        ('{"id": "p1", "answer": "e4"}', 'needs "reply"'),
        ('{"reply": "e4"}', 'needs "id"'),
        ("\n", "has no replies"),
    ],
)
def test_a_bad_file_of_replies_is_refused(sts, text, message):
    (sts.folder / "r.jsonl").write_text(text)
    assert message in sts("--limit", 1, "-e", "replies:r.jsonl", status=2).stderr


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("match -e replies:r.jsonl -e random", "only in rate and compare"),
        ("-e replies:r.jsonl --csv r.jsonl", "would overwrite an input"),
        ("-e random --export-prompts p", "gets no prompts"),
        ("--export-batch p", "name the model"),
        ("-e llm:vllm/m --mode agent --export-prompts p", "cannot be exported"),
        ("-f suite.epd -e llm:vllm/m --epochs 1000 --export-batch p", "at most 50000 requests"),
    ],
)
def test_what_cannot_work_offline_is_refused(sts, command, message):
    write_suite(sts.folder, 51)
    (sts.folder / "r.jsonl").write_text('\ufeff{"id": 1, "reply": "e4"}\r\n\r\n')
    assert message in sts(*command.split(), status=2).stderr
    assert not (sts.folder / "p").exists()
