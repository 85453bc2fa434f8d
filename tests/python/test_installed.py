"""The package as pip installs it, and its Inspect task. `tools/test python` runs these."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import ROOT
from llm_server import Fail, Say
from replies import PUZZLES, replies_to, results_of, script_of

pytest_plugins = ["llm_server"]
pytestmark = [pytest.mark.installed, pytest.mark.unsanitized]

TOOLS = Path(sys.executable).parent
PIP = [sys.executable, "-m", "pip", "-q", "--disable-pip-version-check"]
UNOPTIMIZED = ["--no-build-isolation", "--config-settings=setup-args=-Dbuildtype=plain"]


def run(*words, **options):
    done = subprocess.run([*map(str, words)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by pip from a git URL, so that a file which is not tracked goes missing."""
    folder = tmp_path_factory.mktemp("wheel")
    for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / "source" / name)
    git = ["git", "-C", folder / "source", "-c", "user.name=test", "-c", "user.email=test@invalid"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-nm", "test"]):
        run(*git, *command)
    url = f"git+{(folder / 'source').as_uri()}"
    run(*PIP, "wheel", "--no-index", *UNOPTIMIZED, "-w", folder, url)
    (path,) = folder.glob("*.whl")
    return path


def environment_with(wheel, folder):
    """The bin folder of a new virtual environment."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    run(*PIP, "--python", folder / "bin/python", "install", "--no-index", wheel)
    return folder / "bin"


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    return environment_with(wheel, tmp_path_factory.mktemp("environment"))


@pytest.fixture
def sts(sts, installed):
    sts.path = str(installed / "sts_rating")
    return sts


def test_the_command_and_rate_work_in_a_new_environment(sts, wheel, installed):
    assert "-abi3-linux" in wheel.name
    version = wheel.name.split("-")[1]
    assert sts("--version").stdout == f"sts_rating {version}\n"
    sts("-e", "no-such-engine", status=2)
    report = sts.json("-e", "stockfish", "--depth", 2, "--limit", 15)
    script = "import sts_rating; print(sts_rating.rate('stockfish', depth=2, limit=15)['points'])"
    points = run(installed / "python", "-c", script, cwd=sts.folder, env=sts.env)
    assert int(points) == report["points"] > 0
    assert len([*installed.parent.glob("lib/*/site-packages/sts_rating/py.typed")]) == 1


def test_inspect_scores_as_a_live_run_does(sts, installed, own_suite, llm_server):
    lines = own_suite.read_text().splitlines(keepends=True)
    (sts.folder / "own.epd").write_text("".join(lines[14:26]))
    (sts.folder / "puzzles.csv").write_text(PUZZLES)
    (site,) = installed.parent.glob("lib/*/site-packages")
    # Inspect stays where it is, and finds the task as it would in its own environment.
    (site / "inspect.pth").write_text(os.path.dirname(os.path.dirname(pytest.__file__)))
    shutil.copy(ROOT / "tests/support/values.epd", sts.folder)
    for suite in ("own.epd", "puzzles.csv", "values.epd"):
        positions = sts.json("positions", "-f", suite)["positions"]
        server = llm_server(script_of(replies_to(positions)))
        report = sts.json(
            "-f", suite, *server.player(), "--max-attempts", 1, "--out", suite + ".run"
        )
        run(
            *(installed / "python", TOOLS / "inspect", "eval", "sts_rating/suite"),
            *("-T", f"suite={suite}", "--model", "openai-api/local/scripted", "--epochs", 2),
            *("--model-base-url", server.url, "--log-dir", suite + ".log", "--log-format", "json"),
            *("--display", "none", "--max-retries", 0),
            cwd=sts.folder,
            env=sts.env | {"LOCAL_API_KEY": "none"},
        )
        (path,) = (sts.folder / f"{suite}.log").glob("*suite*.json")
        log = json.loads(path.read_text())
        assert log["status"] == "success", log.get("error")
        judged = {one["id"]: one["scores"]["points"]["metadata"] for one in log["samples"]}
        results = {name: (one["outcome"], one["points"]) for name, one in judged.items()}
        assert results == results_of(sts.records(suite + ".run"))
        *loss, points, legal = (
            {name: 100 * metric["value"] for name, metric in scorer["metrics"].items()}
            for scorer in log["results"]["scores"]
        )
        expected = [pytest.approx(100 * report["loss"]["mean"])] if suite == "values.epd" else []
        assert [metrics["mean"] for metrics in loss] == expected
        assert points.pop("share") == pytest.approx(report["percent"]) and points.pop("stderr") > 0
        themes = {theme["id"]: theme["percent"] for theme in report["themes"]}
        assert {name.split()[0]: value for name, value in points.items()} == pytest.approx(themes)
        assert legal["mean"] == pytest.approx(report["llm"]["first_try_legal_percent"])


def test_inspect_scores_no_failure_and_samples_every_theme(sts, installed, llm_server):
    (site,) = installed.parent.glob("lib/*/site-packages")
    (site / "inspect.pth").write_text(os.path.dirname(os.path.dirname(pytest.__file__)))
    full = Fail(400, {"code": "context_length_exceeded", "message": "too long"})
    server = llm_server(Say("e4", end="abort", model="m"), full, Say("e4", model="m"))
    script = f"""
import inspect_ai
from sts_rating.inspect_task import suite
task = suite()
(log,) = inspect_ai.eval(
    task, model="openai-api/local/scripted", model_base_url={server.url!r}, limit=3,
    max_samples=1, fail_on_error=False, display="none", log_dir="log",
)
print(len(task.dataset), len({{one.metadata["theme"] for one in log.samples}}))
print(sum(one.error is not None for one in log.samples))
"""
    env = sts.env | {"LOCAL_API_KEY": "none"}
    assert run(installed / "python", "-c", script, cwd=sts.folder, env=env) == "200 3\n2\n"
