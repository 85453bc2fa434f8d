"""A stored number that contradicts its record is refused, by its line."""

import json

import pytest

PUZZLES = """PuzzleId,FEN,Moves,Rating,Themes
a,7k/8/6K1/8/8/8/8/R7 b - - 0 1,h8g8 a1a8,900,mate
"""


def edit(sts, change, line=2):
    path = sts.folder / "run.jsonl"
    lines = [json.loads(text) for text in path.read_text().splitlines()]
    for key, value in change.items():
        *steps, last = key.split(".")
        target = lines[line - 1]
        for step in steps:
            target = target[int(step) if step.isdigit() else step]
        target[last] = value
    path.write_text("".join(json.dumps(each) + "\n" for each in lines))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"points": -500}, '"points" is -500'),
        ({"points": 5000}, '"points" is 5000'),
        ({"points": 1}, "by the record's table the answer earns"),
        ({"points": "100"}, '"points" is "100"'),
        ({"points": None}, '"points" is null'),
        ({"max_points": 10}, "up to 10 points"),
        ({"max_points": "100"}, '"max_points" must be a whole number'),
        ({"table": "a2a3=5x"}, "the table must give"),
        ({"unlisted_points": 101}, "beyond its scale"),
        ({"classic_points": 11}, '"classic_points" can be at most 10'),
        ({"theme": -1}, '"theme" must be a whole number'),
        ({"elapsed_ms": -1}, '"elapsed_ms" must be a whole number'),
        ({"answer.score": "35"}, '"score" must be a whole number'),
        ({"answer.time_us": 1.5}, '"time_us" must be a whole number'),
        ({"answer.attempts": 1, "answer.input_tokens": -7}, '"input_tokens" must be'),
        ({"answer.attempts": 1, "answer.illegal_tries": 2}, "more illegal tries than attempts"),
    ],
)
def test_a_rating(sts, own_suite, change, cause):
    rate = ("-f", own_suite, "-e", "random", "--limit", 3, "--out", "run.jsonl")
    sts(*rate)
    edit(sts, change)
    for command in (("report", "run.jsonl"), (*rate, "--resume")):
        refusal = sts(*command, status=2).stderr
        assert "run.jsonl:2: " in refusal and cause in refusal and "Delete the line" in refusal


@pytest.mark.parametrize("shard", ["1/1", "1/2", "1/3"])
def test_one_position_cannot_leave_the_scale(sts, own_suite, shard):
    sts("-f", own_suite, "-e", "random", "--limit", 3, "--shard", shard, "--out", "run.jsonl")
    edit(sts, {"max_points": 5000})
    assert "300 points in all" in sts("report", "run.jsonl", status=2).stderr


def test_a_run_that_a_script_has_shortened_opens_with_a_warning(sts, own_suite):
    sts("-f", own_suite, "-e", "random", "--limit", 3, "--out", "run.jsonl")
    path = sts.folder / "run.jsonl"
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:3]))
    edit(sts, {"tasks": 2}, line=1)
    assert "not those that its header planned" in sts("report", "run.jsonl").stderr


@pytest.mark.parametrize(("move", "points"), [("a1a2", 1), ("a1a8", 0)])
def test_a_puzzle(sts, move, points):
    (sts.folder / "puzzles.csv").write_text(PUZZLES)
    sts("-f", "puzzles.csv", "-e", "random", "--out", "run.jsonl")
    edit(sts, {"answer.move": move, "played": [move], "points": 1 - points})
    assert sts.json("report", "run.jsonl")["points"] == 1 - points
    edit(sts, {"points": points})
    assert "run.jsonl:2: " in sts("report", "run.jsonl", status=2).stderr


@pytest.mark.parametrize(
    "change",
    [
        {"result": "1-0"},
        {"ending": "checkmate", "result": "1-0"},
        {"ending": "stalemate"},
        {"ending": "resignation", "result": "1-0"},
        {"moves": "f2f3 e7e5 g2g4 d8h4", "ending": "checkmate", "result": "1-0"},
        {"opening_plies": 9},
        {"black": 0},
        {"sides.0.illegal_moves": -1},
    ],
)
def test_a_game(sts, change):
    sts("match", "-e", "random", "-e", "random", "--max-moves", 1, "--out", "run.jsonl")
    edit(sts, change)
    assert "run.jsonl:2: " in sts("report", "run.jsonl", status=2).stderr


@pytest.mark.parametrize("change", [{"0.score": -500}, {"1.score": 5000}, {"0.depth": "3"}])
def test_an_analysis(sts, own_suite, change):
    sts(
        "analyze",
        "-f",
        own_suite,
        "--limit",
        1,
        "-e",
        "stockfish",
        "--depth",
        2,
        "--out",
        "run.jsonl",
    )
    edit(sts, {f"answer.lines.{key}": value for key, value in change.items()})
    for command in (["report"], ["build", "-f", own_suite, "--partial", "-o", "new.epd"]):
        assert "run.jsonl:2: " in sts(*command, "run.jsonl", status=2).stderr


def test_merge_says_when_two_answers_differ(sts, own_suite):
    for name in ("first.jsonl", "again.jsonl", "run.jsonl"):
        sts("-f", own_suite, "-e", "random", "--limit", 3, "--out", name)
    assert sts.json("merge", "first.jsonl", "again.jsonl", "-o", "same")["conflicts"] == 0
    edit(sts, {"answer": {"outcome": "illegal"}, "points": 0}, line=3)
    done = sts("merge", "first.jsonl", "run.jsonl", "-o", "merged", "--json")
    assert json.loads(done.stdout)["conflicts"] == 1
    assert "run.jsonl has a different answer to task 1" in done.stderr
    assert sts.records("merged") == sts.records("first.jsonl")


def test_a_second_record_of_a_task_is_named(sts, own_suite):
    sts("-f", own_suite, "-e", "random", "--limit", 3, "-j", 1, "--out", "run.jsonl")
    edit(sts, {"task": 0}, line=4)
    assert "run.jsonl:4: a second record of task 0" in sts("report", "run.jsonl").stderr
