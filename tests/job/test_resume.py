"""Run files: interruptions, resuming, shards and merging."""

import os
import resource
import shutil
import signal
import subprocess

import pytest

from conftest import ROOT
from processes import count_lines, wait_until


def results(report):
    return {key: report[key] for key in ("positions", "points", "best", "themes", "outcomes")}


@pytest.fixture
def run(own_suite, mock):
    return ("-f", own_suite, "-e", mock("delay=5"), "--random-moves", 50, "--no-report-file")


@pytest.mark.threads
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_resume_after_a_signal(sts, run, how):
    with sts.start(*run, "-j", 1, "--out", "run") as process:
        wait_until(lambda: count_lines(sts.folder / "run") > 3)
        process.send_signal(how)
        advice = process.communicate()[1]
    assert how == signal.SIGKILL or "--resume" in advice
    assert not sts.json("report", "run")["complete"]
    assert results(sts.json(*run, "--out", "run", "--resume")) == results(sts.json(*run))
    assert [record["task"] for record in sts.records("run")] == list(range(60))


@pytest.mark.parametrize("room", [10, 9000])
def test_resume_after_a_full_disk(sts, run, room):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = sts(*run, "--out", "run", preexec_fn=fill_disk, status=3)
    assert "cannot write run" in done.stderr
    assert results(sts.json(*run, "--out", "run", "--resume")) == results(sts.json(*run))


def test_resume_finds_the_default_file(sts, run):
    assert "no run in sts-runs" in sts(*run, "--resume", status=2).stderr
    path = sts.json(*run)["run_file"]
    sts(*run, "--seed", 2)
    assert sts.json(*run, "--resume")["run_file"] == path


def test_resume_refuses_another_run(sts, own_suite, mock):
    engine = shutil.copy(mock(), sts.folder / "engine")
    run = ("-f", own_suite, "-e", engine, "--out", "run")
    sts(*run)
    stored = (sts.folder / "run").read_bytes()

    def refusal(*arguments):
        return sts(*arguments, status=2).stderr

    assert "exists" in refusal(*run)
    assert "overwrite" in refusal("report", "run", "--csv", "run")
    assert "movetime differs" in refusal(*run, "--resume", "--movetime", 5)
    assert "has an answer" in refusal(*run, "--resume", "--limit", 5)
    assert "--shard differs" in refusal(*run, "--resume", "--shard", "1/2")
    (sts.folder / "other.epd").write_text(own_suite.read_text().replace("=99", "=9"))
    assert "suite differs" in refusal("-f", "other.epd", *run[2:], "--resume")
    sts(*run, "--resume", "--timeout", 9, "--name", "renamed", "-t", 1, "-j", 3)
    with open(engine, "ab") as binary:
        binary.write(b"rebuilt")
    assert "engine binary" in refusal(*run, "--resume")
    assert (sts.folder / "run").read_bytes() == stored


def test_resume_leaves_a_foreign_file_alone(sts, run):
    (sts.folder / "notes").write_text("my notes")
    assert "not a run file" in sts(*run, "--out", "notes", "--resume", status=2).stderr
    assert (sts.folder / "notes").read_text() == "my notes"


def test_a_second_writer_is_refused(sts, own_suite, mock):
    run = ("-f", own_suite, "-e", mock("hang"), "--timeout", 100, "--out", "run", "--resume")
    with sts.start(*run) as first:
        wait_until(lambda: count_lines(sts.folder / "run"))
        refusal = sts(*run, status=2).stderr
        first.terminate()
    assert "another run is writing" in refusal


def test_a_run_file_survives_an_editor(sts, run):
    whole = results(sts.json(*run, "--out", "run"))
    lines = (sts.folder / "run").read_text().splitlines()
    (sts.folder / "run").write_text("\ufeff" + "\r\n\r\n".join(lines[:30]))
    assert results(sts.json(*run, "--out", "run", "--resume")) == whole
    assert results(sts.json("report", "run")) == whole


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"answer":{', '"answer":', "run:2: the line is damaged"),
        ('"move":"', '"move":"x9', "run:2: 'x9"),
        ('"version":1', '"version":99', "needs a newer sts_rating"),
    ],
)
def test_damage_is_named(sts, run, old, new, message):
    sts(*run, "--limit", 3, "--out", "run")
    path = sts.folder / "run"
    path.write_text(path.read_text().replace(old, new, 1))
    assert message in sts("report", "run", status=2).stderr


def test_shards_merge_into_the_whole(sts, run):
    for index in 1, 2, 3:
        assert sts.json(*run, "--shard", f"{index}/3", "--out", index)["positions"] == 20
    sts(*run, "--shard", "2/3", "--seed", 9, "--out", "stranger")
    assert "shard 2/3 is missing" in sts("merge", 1, 3, "-o", "all", status=2).stderr
    assert "seed differs" in sts("merge", 1, "stranger", 3, "-o", "all", status=2).stderr
    sts("merge", 3, 1, 2, 1, "-o", "all")
    assert "exists" in sts("merge", 1, 2, 3, "-o", "all", status=2).stderr
    whole = results(sts.json(*run))
    assert results(sts.json("report", "all")) == whole
    sts("merge", 1, "--partial", "-o", "part")
    assert results(sts.json(*run, "--out", "part", "--resume")) == whole


def test_the_gnu_parallel_recipe(sts, run):
    recipe = [ROOT / "tools/cluster/with-parallel", "3", "all of it.jsonl", *map(str, run)]
    environment = sts.env | {"STS_RATING": sts.path, "PATH": os.environ["PATH"]}
    subprocess.run(recipe, cwd=sts.folder, env=environment, check=True, capture_output=True)
    assert results(sts.json("report", "all of it.jsonl")) == results(sts.json(*run))
