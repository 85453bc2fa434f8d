"""No part of the command line is dropped in silence."""

import json
import random
import shlex

import pytest

RATE = "--limit 1 --no-report-file"
GAME = "match --max-moves 1"


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        (f"{RATE} -e random --seed 1 --seed 2", "--seed is given more than once"),
        (f"{RATE} -e MOCK --depth 1 --depth 2", "--depth is given more than once"),
        (f"{RATE} --depth 1 --depth 2 -e MOCK", "--depth is given more than once"),
        (f"{RATE} -e random --name --json", "--json is taken as the value of --name"),
        (f"{RATE} -e random --csv --resume", "--resume is taken as the value of --csv"),
        (f"{RATE} -e random --nodes 5", "--nodes does nothing for random"),
        (f"{RATE} -e MOCK --depth 1 --temperature 1", "--temperature does nothing for Mock"),
        (f"{RATE} -e MOCK --depth 1 --mps 20", "--mps does nothing for Mock"),
        (f"{GAME} --depth 1 -e MOCK -e random --hash 4", "--hash does nothing for random"),
        (f"{RATE} -e MOCK --st 1 --movetime 1", "--st does nothing beside --movetime"),
        (f"{RATE} -e MOCK --depth 1 --getrating", "--getrating does nothing"),
        (f"{RATE} -e random --report-file r", "--report-file does nothing beside --no-report-file"),
        (f"{RATE} -e random --dry-run --csv c", "--csv does nothing beside --dry-run"),
        (f"{GAME} -e random -e random --skip-bad", "--skip-bad does nothing without --openings"),
        ("--dry-run -e llm:vllm/x --price-in 1", "--price-in does nothing without --price-out"),
    ],
)
def test_an_idle_option_gets_a_warning(sts, mock, command, warning):
    words = [mock() if word == "MOCK" else word for word in shlex.split(command)]
    assert f"warning: {warning}" in sts(*words).stderr


def test_an_option_for_all_may_be_for_some_and_be_overruled(sts, mock):
    done = sts(*GAME.split(), "--depth", 1, "-e", mock(), "--depth", 2, "-e", "random")
    assert "warning" not in done.stderr


def test_an_option_that_was_not_typed_gets_no_warning(sts):
    assert "warning" not in sts(*RATE.split(), "-e", "random", "--log").stderr
    assert "warning" not in sts("analyze", "-f", "fresh", "-e", "random", status=2).stderr


def test_the_last_value_counts(sts):
    assert sts.json("-e", "random", "--limit", 5, "--limit", 2)["positions"] == 2


VALUES = {
    "--games": ["2"],
    "--seed": ["1", "2"],
    "--shard": ["1", "/", "2"],
    "--adjudicate-win": ["600", ",", "4"],
    "--adjudicate-draw": ["10", ",", "8", ",", "40"],
    "--sprt": ["-", "5", ",", "10"],
    "--random-moves": ["2", ".", "5"],
}
TOKENS = ["1", "3", ",", "/", ".", "-", "+", ":", ";", "x", "e", "%", "k", "=", " 7", ",7", "/7"]


def test_one_changed_token_changes_the_run_or_is_refused(sts):
    def header(option, tokens):
        (sts.folder / "run").unlink(missing_ok=True)
        games = () if option == "--games" else ("--games", 2)
        words = (*GAME.split(), *games, "-e", "random", "-e", "random", "--out", "run")
        with sts.start(*words, option, "".join(tokens)) as process:
            process.communicate()
        if process.returncode == 2:
            return None
        found = json.loads((sts.folder / "run").read_text().partition("\n")[0])
        return [found.get(key) for key in ("plan", "players", "shard")]

    chooser = random.Random(12)
    for option, tokens in VALUES.items():
        clean = header(option, tokens)
        assert clean
        for _ in range(15):
            at, token = chooser.randint(0, len(tokens)), chooser.choice(TOKENS)
            changed = [*tokens[:at], token, *tokens[at + 1 :]]
            means_nothing = changed in (tokens, [*tokens, "."])
            assert means_nothing or header(option, changed) != clean, (option, changed)
