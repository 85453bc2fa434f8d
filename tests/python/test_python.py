"""The Python package, from its source and with the built program. Nothing is installed."""

import ast
import importlib
import json
import os
import pickle
import re
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from conftest import BUILD, ROOT, Program
from llm_server import Fail
from replies import PUZZLES, replies_to, results_of, script_of

pytest_plugins = ["llm_server"]

SOURCE = ROOT / "src/python/sts_rating"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder that holds the package as a wheel lays it out."""
    package = tmp_path_factory.mktemp("site") / "sts_rating"
    package.mkdir()
    for path in [*SOURCE.glob("*.py"), BUILD / "sts_rating"]:
        (package / path.name).symlink_to(path)
    return package.parent


@pytest.fixture
def package(site, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(site)
    monkeypatch.chdir(tmp_path)
    for name, value in Program(tmp_path).env.items():
        monkeypatch.setenv(name, value)
    return importlib.import_module("sts_rating")


@pytest.fixture
def python(sts, site):
    """Runs a script in a new interpreter, in which any warning is an error, and gives stdout."""

    def run(script):
        done = subprocess.run(
            [sys.executable, "-W", "error", "-W", "ignore::DeprecationWarning", "-c", script],
            cwd=sts.folder,
            env=sts.env | {"PYTHONPATH": str(site)},
            capture_output=True,
            text=True,
            timeout=120,
            start_new_session=True,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


def played_through(package, position, replies):
    for step, prompt in enumerate([position["prompt"], *position["later_prompts"]]):
        _, text, reason = replies[prompt]
        result = package.score(position, text, finish_reason=reason, step=step)
        if not result["goes_on"]:
            return result
        assert result["best"] and result["points"] == 0
    raise AssertionError("the last step goes on")


@pytest.mark.parametrize("suite", ["own.epd", "puzzles.csv"])
def test_replies_score_as_they_do_live_and_from_a_file(sts, package, own_suite, llm_server, suite):
    (sts.folder / "own.epd").write_text("".join(own_suite.read_text().splitlines(True)[:24]))
    (sts.folder / "puzzles.csv").write_text(PUZZLES)
    positions = package.positions(suite)
    assert {*positions[0]} == {*package.Position.__annotations__}
    replies = replies_to(positions)
    lines = [dict(zip(("id", "reply", "finish_reason"), r, strict=True)) for r in replies.values()]
    (sts.folder / "replies").write_text("".join(json.dumps(line) + "\n" for line in lines))
    sts("-f", suite, *llm_server(script_of(replies)).player(), "--max-attempts", 1, "--out", "live")
    report = package.rate("replies:replies", suite, out="stored")

    scores = {p["id"]: played_through(package, p, replies) for p in positions}
    results = {name: (one["outcome"], one["points"]) for name, one in scores.items()}
    assert results == results_of(sts.records("live")) == results_of(sts.records("stored"))
    assert sum(one["best"] for one in scores.values()) == report["best"]
    assert {*scores[positions[0]["id"]]} == {*package.Score.__annotations__}
    if suite == "own.epd":
        moves = [record["answer"].get("move") for record in sts.records("live")]
        assert [one["move"] for one in scores.values()] == moves
        assert {outcome for outcome, _ in results.values()} == {"move", "illegal", "no_answer"}
    else:
        assert [name for name in scores if scores[name]["best"]] == ["one", "solved", "other-mate"]


def test_positions_take_a_template_and_tell_equal_ids_apart(sts, package, own_suite):
    (sts.folder / "twice.epd").write_text(re.sub(r"Own.\d+", "Own", own_suite.read_text()))
    (sts.folder / "prompt").write_text("{side}: {fen}")
    positions = package.positions(sts.folder / "twice.epd", limit=6, prompt="prompt")
    assert len({position["id"] for position in positions}) == 6
    assert all(position["prompt"] == f"White: {position['fen']}" for position in positions)
    assert positions[0]["fen"] in sts("positions", "-f", "twice.epd", "--limit", 6).stdout
    (sts.folder / "prompt").write_text("{board_image}")
    with pytest.raises(package.Error, match="--export-prompts"):
        package.positions(own_suite, prompt="prompt")


def test_a_bad_request_fails_alone(sts, package, own_suite):
    (position,) = package.positions(own_suite, limit=1)
    for changes, reply, options, message in [
        ({"table": None}, "e4", {}, "needs"),
        ({"fen": "8/8/8/8/8/8/8/8 w - -"}, "e4", {}, "king"),
        ({}, None, {}, "model's text"),
        ({}, "e4", {"step": 1}, "at most 0"),
        ({}, "e4", {"step": -1}, "step"),
        ({}, "e4", {"finish_reason": "error"}, "not scored"),
    ]:
        with pytest.raises(package.Error, match=message):
            package.score(position | changes, reply, **options)
    reply = "\ud800 " + "long " * 40000 + f"\nFinal answer: {position['best_move']}"
    assert package.score(position, reply)["points"] == 100

    line = json.dumps(position | {"reply": position["best_move"]})
    output = sts("score", stdin=f"\ufeff{line}\r\n\r\n[\n{line}", status=2).stdout
    first, bad, last = map(json.loads, output.splitlines())
    assert first == last and first["best"] and "JSON" in bad["error"]


def rewards(package, position, completions, **more):
    """Called as TRL calls it: by keywords, with a list for each column, and more of its own."""
    count = len(completions)
    columns = {key: [value] * count for key, value in (position | more).items()}
    columns["prompts"] = columns.pop("prompt")
    return package.reward(completions=completions, trainer_state=object(), **columns)


def test_the_reward_is_the_loss_and_no_move_is_the_worst(package):
    position = package.positions(ROOT / "tests/support/values.epd")[0]
    replies = ["Nc3", "Final answer: d3", "1. e4 Nc6 2. Be2 e5 3. Nf3 Nf6 4. Nd4", "Qh8", ""]
    assert [package.score(position, reply)["loss"] for reply in replies[::3]] == [0, 52.5]
    messages = [[{"role": "assistant", "content": reply or None}] for reply in replies]
    for completions in (replies, messages):
        assert rewards(package, position, completions) == pytest.approx([0, -0.023, -0.444, -1, -1])


def test_eight_random_tries_seldom_tie_in_the_default_suite(package):
    chances = []
    for position in package.positions(limit=300):
        counts = Counter(entry.partition("=")[2] for entry in position["table"].split())
        chances.append(sum((count / counts.total()) ** 8 for count in counts.values()))
    assert sum(chances) < 0.05 * len(chances)


def test_the_reward_does_not_pay_for_reasoning_that_was_cut_off(package, own_suite):
    (position,) = package.positions(own_suite, limit=1)
    thought = f"Let me see. The best move is {position['best_move']}."
    answer = f"{thought}\nFinal answer: {position['best_move']}"
    assert package.score(position, answer)["loss"] is None
    assert rewards(package, position, [thought, f"<think>{answer}", answer]) == [-1, -1, 1]
    adorned = [f"{thought} Final answer: '{position['best_move']}'", f"{answer} 😊"]
    assert rewards(package, position, adorned) == [1, 1]
    draft = f"{answer}. Let me check that the"
    assert package.score(position, draft)["best"] and rewards(package, position, [draft]) == [-1]
    assert package.score(position, answer, finish_reason="length")["cut_off"]
    opened = [answer, f"</think>{answer}"]
    assert rewards(package, position, opened, prompt="<think>\n") == [-1, 1]
    message = {"role": "assistant", "reasoning_content": answer}
    assert rewards(package, position, [[message]]) == [-1]


def test_the_reward_pays_for_a_puzzles_first_move(sts, package):
    (sts.folder / "puzzles.csv").write_text(PUZZLES)
    (position,) = package.positions("puzzles.csv", filter="solved")
    assert rewards(package, position, ["Ra2", "Ra3", "Qa2"]) == [1, 0, -1]


def test_threads_get_their_own_results(package, own_suite):
    positions = package.positions(own_suite) * 5
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(lambda one: package.score(one, one["best_move"])["san"], positions)
        assert list(results) == [position["best_move"] for position in positions]


def test_forks_and_interruptions_mix_up_no_results(python, own_suite):
    script = f"""
import multiprocessing, os, signal, threading, time, sts_rating
positions = sts_rating.positions({str(own_suite)!r})
def is_right(position):
    return sts_rating.score(position, position["best_move"])["san"] == position["best_move"]
seen, is_done = [], False
def keep_scoring():
    while not is_done:
        seen.extend(map(is_right, positions))
assert is_right(positions[0])
thread = threading.Thread(target=keep_scoring)
thread.start()
with multiprocessing.get_context("fork").Pool(3) as pool:
    assert all(pool.map(is_right, positions * 3, 5))
    pool.close()
    pool.join()
is_done = True
thread.join()
assert seen and all(seen)

signal.signal(signal.SIGALRM, signal.default_int_handler)
try:
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    while True:
        sts_rating.score(positions[0], "Perhaps e4. " * 20000)
except KeyboardInterrupt:
    assert all(map(is_right, positions))
try:
    os.killpg(0, signal.SIGINT)  # Ctrl-C at a terminal
    time.sleep(60)
except KeyboardInterrupt:
    print(all(map(is_right, positions)))
"""
    assert (
        python("import signal; signal.signal(2, signal.default_int_handler)" + script) == "True\n"
    )


def test_a_scorer_that_dies_is_replaced(package, own_suite):
    (position,) = package.positions(own_suite, limit=1)
    package.score(position, "")
    os.kill(package._scoring._idle[-1].pid, signal.SIGKILL)
    with pytest.raises(package.Error, match="has ended"):
        package.score(position, "")
    assert package.score(position, position["best_move"])["best"]


def test_commands_give_their_json(sts, package, own_suite):
    options = {"depth": 1, "limit": 3, "option": {"Skill Level": 20, "Use NNUE": False}}
    report = package.rate("stockfish", own_suite, **options, resume=False, out="run")
    assert report == sts.json("report", "run") == package.run("report", "run")
    assert "Use NNUE=false" in json.dumps(report["player"]).replace('": "', "=")
    assert not (sts.folder / "STS_Rating.txt").exists()
    with pytest.warns(UserWarning, match="--depth does nothing") as caught:
        played = package.move("random", moves=["e2e4", "e5"], depth=1)
    assert caught[0].filename == __file__
    assert played["fen"] == sts.json("move", "-e", "random", "--moves", "e4 e5")["fen"]


def test_failures_carry_the_programs_message(sts, package, own_suite, llm_server, mock):
    def failure(function, *arguments, **options):
        with pytest.raises(package.Error) as caught:
            function(*arguments, **options)
        return pickle.loads(pickle.dumps(caught.value))

    error = failure(package.rate, "random", "absent.epd")
    assert f"error: {error}\n" == sts("-f", "absent.epd", "-e", "random", status=2).stderr
    assert (error.status, error.result) == (2, None)
    assert "--limit" in str(failure(package.positions, limt=3))
    assert "checkmated" in str(failure(package.move, "random", moves="f3 e5 g4 Qh4"))
    error = failure(package.rate, "random", own_suite, fail_under=100)
    assert "below" in str(error) and error.status == 1 and error.result["positions"] == 60
    server = llm_server(Fail(401, {"message": "no such key"}))
    model = {"base_url": server.url, "extra_json": {"top_p": 0.5}, "limit": 1}
    error = failure(package.rate, "llm:openai/scripted", own_suite, **model)
    assert "no such key" in str(error) and "--resume" in str(error) and error.status == 3
    assert server.requests[0].body["top_p"] == 0.5


@pytest.mark.unsanitized
def test_the_manuals_examples_run(python):
    examples = re.findall(
        r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.M | re.S
    )
    assert len(examples) > 1 and python("".join(examples))


def test_the_package_is_thin():
    """It imports only the standard library, so no chess can be in it but the program's."""
    listed = (SOURCE.parent / "meson.build").read_text()
    for path in SOURCE.glob("*.py"):
        assert f"'sts_rating/{path.name}'" in listed
        allowed = {*sys.stdlib_module_names, "sts_rating"}
        allowed |= {"inspect_ai"} if path.stem == "inspect_task" else set()
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                name = getattr(node, "module", None) or node.names[0].name
                assert name.partition(".")[0] in allowed, path
