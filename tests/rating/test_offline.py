"""A reply stays with its position, and a dry run with its promise."""

import json

import chess
import pytest

MATES = {
    "6k1/5ppp/8/8/8/8/8/R5K1 w - -": "Ra8#",
    "6k1/5ppp/8/8/8/8/8/1R4K1 w - -": "Rb8#",
    "6k1/5ppp/8/8/8/8/8/2R3K1 w - -": "Rc8#",
}
LINES = [f"{fen} bm {move};" for fen, move in MATES.items()]
MODEL = ("-e", "llm:vllm/m", "--base-url", "http://127.0.0.1:1/v1")


def write(sts, name, lines):
    (sts.folder / name).write_text("".join(f"{line}\n" for line in lines))


def exported(sts, *options, kind="prompts"):
    sts("-f", "s.epd", *MODEL, f"--export-{kind}", "asked.jsonl", *options)
    return [json.loads(line) for line in (sts.folder / "asked.jsonl").read_text().splitlines()]


def answer_rightly(sts, *options, kind="prompts"):
    replies = []
    for request in exported(sts, *options, kind=kind):
        (move,) = (move for fen, move in MATES.items() if fen in json.dumps(request))
        choice = {"message": {"content": move}, "finish_reason": "stop"}
        replies.append(
            {"custom_id": request["custom_id"], "response": {"body": {"choices": [choice]}}}
            if kind == "batch"
            else {"id": request["id"], "reply": move}
        )
    write(sts, "r.jsonl", map(json.dumps, replies))


@pytest.mark.parametrize("kind", ["prompts", "batch"])
@pytest.mark.parametrize("operation", ["", ' id "same";'])
@pytest.mark.parametrize("name", ["s.epd", "sorted.epd"])
def test_replies_follow_their_positions_when_the_lines_move(sts, kind, operation, name):
    lines = [line + operation for line in [*LINES, LINES[0]]]
    write(sts, "s.epd", lines)
    answer_rightly(sts, "--epochs", 2, kind=kind)
    write(sts, name, sorted(lines))
    done = sts("-f", name, "--epochs", 2, "-e", "replies:r.jsonl", "--json")
    assert json.loads(done.stdout)["percent"] == 100 and "warning" not in done.stderr


def test_one_board_with_two_solutions_keeps_each_reply(sts):
    lines = [f"{chess.Board().epd()} bm {move};" for move in ("e4", "d4")]
    write(sts, "s.epd", lines)
    pairs = zip(exported(sts), ("e4", "d4"), strict=True)
    write(sts, "r.jsonl", (json.dumps({"id": line["id"], "reply": move}) for line, move in pairs))
    write(sts, "s.epd", sorted(lines))
    assert sts.json("-f", "s.epd", "-e", "replies:r.jsonl")["percent"] == 100


@pytest.mark.parametrize("kind", ["prompts", "batch"])
def test_a_reply_is_not_scored_on_another_position_with_its_id(sts, kind):
    write(sts, "s.epd", [f'{LINES[0]} id "1";', f'{LINES[1]} id "2";'])
    answer_rightly(sts, kind=kind)
    write(sts, "s.epd", [f'{LINES[0]} id "1";', f'{LINES[2]} id "2";'])
    done = sts("-f", "s.epd", "-e", "replies:r.jsonl", "--json", status=3)
    report = json.loads(done.stdout)
    assert (report["positions"], report["percent"]) == (1, 100)
    assert "no position here has such an id and board" in done.stderr


@pytest.mark.parametrize(("operation", "form"), [("", "s.{}"), (' id "a";', "a@{}")])
def test_ids_that_name_a_place_are_not_scored_until_the_suite_has_them(sts, operation, form):
    ids = [form.format(number) for number in (1, 2, 3)]
    pairs = zip(ids, MATES.values(), strict=True)
    write(sts, "r.jsonl", (json.dumps({"id": name, "reply": move}) for name, move in pairs))
    write(sts, "s.epd", sorted(line + operation for line in LINES))
    done = sts("-f", "s.epd", "-e", "replies:r.jsonl", "--json", status=3)
    assert json.loads(done.stdout)["positions"] == 0 and "may have moved" in done.stderr
    write(sts, "s.epd", (f'{line} id "{name}";' for line, name in zip(LINES, ids, strict=True)))
    assert sts.json("-f", "s.epd", "-e", "replies:r.jsonl")["percent"] == 100


def test_the_ids_of_a_listing_and_of_a_baseline_fit_the_replies(sts):
    write(sts, "s.epd", LINES)
    listed = sts.json("positions", "-f", "s.epd")["positions"]
    write(sts, "r.jsonl", (json.dumps({"id": p["id"], "reply": p["best_move"]}) for p in listed))
    write(sts, "s.epd", sorted(LINES))
    assert sts.json("-f", "s.epd", "-e", "replies:r.jsonl", "--out", "base.jsonl")["percent"] == 100
    assert [record["id"] for record in sts.records("base.jsonl")] == ["s.1", "s.2", "s.3"]
    compared = sts.json("compare", "base.jsonl", "-e", "replies:r.jsonl")
    assert (compared["positions"], compared["regressions"]) == (3, [])


@pytest.mark.parametrize("kind", ["prompts", "batch"])
def test_a_dry_run_of_an_export_writes_nothing(sts, kind):
    write(sts, "s.epd", LINES)
    before = set(sts.folder.iterdir())
    plan = sts.json("-f", "s.epd", *MODEL, f"--export-{kind}", "asked.jsonl", "--dry-run")
    assert set(sts.folder.iterdir()) == before and plan["positions"] == 3


def test_a_dry_run_counts_every_epoch(sts):
    write(sts, "s.epd", LINES)
    once, often = (sts.json("-f", "s.epd", *MODEL, "--dry-run", "--epochs", n) for n in (1, 100))
    assert often["input_tokens"] == 100 * once["input_tokens"] > 0
