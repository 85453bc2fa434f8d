"""What a leaderboard says of language models: legality, tokens and cost."""

import csv
import re

import pytest

from llm_rating import write_suite
from llm_server import Say

pytest_plugins = ["llm_server"]


def test_every_form_has_legality_tokens_and_cost(sts, llm_server):
    write_suite(sts.folder, 4)
    common = ("-f", "suite.epd", "-j", 1)
    for name, script, price, limit in (
        ("=dear", ["e5", "Ke2", "e4"], 100, 4),  # the first position takes three tries
        ("cheap", ["d4"], 1, 2),
        ("outdone", ["a3"], 10, 4),
        ("unpriced", ["d4"], None, 4),
    ):
        model = llm_server(*map(Say, script)).player()
        prices = ("--price-in", price, "--price-out", 10 * price) if price else ()
        sts(*common, *model, *prices, "--limit", limit, "--name", name, "--out", f"{name}.jsonl")
    sts(*common, "-e", "random", "--out", "random.jsonl")
    runs = sorted(sts.folder.glob("*.jsonl"))

    text = sts("report", *runs, "--csv", "board.csv", "--markdown", "board.md").stdout
    assert re.search(r"1  =dear +75.0% +33.3% +600 +60 +\$0.1200 +\$30.0000 +\d+.\d%\n", text)
    assert re.search(r"unpriced +100.0% +0.0% +400 +40 +- +- +\d+.\d%\n", text)
    assert "Legal at first" in (sts.folder / "board.md").read_text()

    (board,) = sts.json("report", *runs)["boards"]
    frontier = [entry["player"]["name"] for entry in board["entries"] if entry["on_frontier"]]
    assert frontier == ["=dear", "cheap"]
    with open(sts.folder / "board.csv") as file:
        rows = {row["player"]: row for row in csv.DictReader(file)}
    assert len(rows) == 5 and rows["random"]["input_tokens"] == rows["unpriced"]["cost"] == ""
    for key in ("first_try_legal_percent", "illegal_percent", "output_tokens", "cost_per_1000"):
        assert float(rows["'=dear"][key]) == pytest.approx(board["entries"][0]["llm"][key])
    assert float(rows["cheap"]["cost_per_1000"]) == pytest.approx(0.2)
    assert "Legal at first" not in sts("report", "random.jsonl", "random.jsonl").stdout


def test_a_row_says_what_was_run(sts, llm_server):
    write_suite(sts.folder, 2)
    (sts.folder / "ask.txt").write_text("Move in {fen}.")
    model = (
        "-f",
        "suite.epd",
        *llm_server(Say("e4", model="/srv/m-01.gguf")).player(),
        "--max-attempts",
        1,
    )
    own = ("--prompt", sts.folder / "ask.txt", "--reasoning-effort", "high", "--seed", 7)
    said = sts(*model, "--out", "plain").stdout
    assert "After retries" not in said and "Forced" not in said
    sts(*model, *own, "--extra-json", '{"user": "hunter2"}', "--out", "own")
    text = sts("report", "plain", "own", "--csv", "board.csv").stdout
    rows = list(csv.DictReader((sts.folder / "board.csv").open()))
    run = sts.json("report", "own")
    assert [[row[key] for key in ("version", "effort", "prompt", "seed")] for row in rows] == [
        ["m-01.gguf", "default", "built-in", "1"],
        ["m-01.gguf", "high", f"#{run['player']['prompt_digest']}", "7"],
    ]
    assert rows[1]["digest"] == run["suite"]["digest"] and run["conditions"] in text
    assert "--prompt ask.txt" in rows[1]["command"] and "--extra-json" in rows[1]["command"]
    assert "hunter2" not in text and "127.0.0.1" not in text and "retries" not in text
