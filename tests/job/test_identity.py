"""A run is one player's: --resume takes no other, and keeps what the run was planned with."""

import json
import shutil

import pytest

from conftest import ROOT
from llm_server import Say, mover
from shell_engine import pawn_suite, shell_engine

pytest_plugins = ["llm_server"]


def wrap(path, command):
    path.write_text(f"#!/bin/sh\n{command}\n")
    path.chmod(0o755)


@pytest.mark.parametrize("how", ["exec ./engine", "./engine; exit"])
def test_another_engine_behind_a_wrapper(sts, own_suite, mock, how):
    shutil.copy(mock(), sts.folder / "engine")
    wrap(sts.folder / "wrapper", how)
    run = ("-f", own_suite, "-e", "./wrapper", "--depth", 1, "--out", "run", "--resume")
    sts(*run, "--limit", 3)
    sts(*run, "--limit", 4)
    with open(sts.folder / "engine", "ab") as binary:
        binary.write(b"rebuilt")
    assert "program behind the command differs" in sts(*run, "--limit", 6, status=2).stderr
    assert len(sts.records("run")) == 4


def test_a_wrapper_of_an_engine_with_another_name(sts):
    (sts.folder / "suite.epd").write_text(pawn_suite(6))
    engine = shell_engine(sts.folder / "engine", "echo bestmove e2e4")
    wrap(sts.folder / "wrapper", "exec sh engine")
    run = ("-f", "suite.epd", "-e", "./wrapper", "--depth", 1, "--out", "run", "--resume")
    sts(*run, "--limit", 3)
    engine.write_text(engine.read_text().replace("name Shell", "name Other"))
    assert "Other" in sts(*run, "--limit", 6, status=2).stderr


@pytest.mark.parametrize("options", [(), ("--option", "EvalFile=net.bin")])
def test_a_replaced_network(sts, own_suite, mock, options):
    engine = mock("option=EvalFile type string default net.bin")
    run = ("-f", own_suite, "-e", engine, "--depth", 1, *options, "--out", "run", "--resume")
    (sts.folder / "net.bin").write_text("first")
    sts(*run, "--limit", 3)
    (sts.folder / "net.bin").write_text("other")
    assert "EvalFile differs" in sts(*run, "--limit", 6, status=2).stderr


def test_another_version_of_a_model(sts, own_suite, llm_server):
    server = llm_server(*[Say("e4", model="m-2026-01")] * 2, Say("e4", model="m-2026-06"))
    run = ("-f", own_suite, *server.player(), "--retries", 0, "-j", 1, "--out", "run", "--resume")
    sts(*run, "--limit", 2)
    refusal = sts(*run, "--limit", 6, status=2).stderr
    assert "m-2026-01" in refusal and "m-2026-06" in refusal
    assert len(sts.records("run")) == 2


def test_the_size_and_the_prices_are_kept(sts, llm_server):
    server = llm_server(mover())
    first = sts.json(*server.player(), "--limit", 15, "--price-in", 2, "--price-out", 8)
    again = sts.json(*server.player(), "--resume")
    assert (again["positions"], len(server.requests)) == (15, 15)
    assert again["llm"]["cost"] == first["llm"]["cost"] > 0
    assert sts.json(*server.player(), "--resume", "--limit", 20)["positions"] == 20


def test_a_plan_shrinks_if_no_answer_is_lost(sts, own_suite):
    run = ("-f", own_suite, "-e", "random", "--out", "run", "--resume")
    sts(*run, "--limit", 5)
    small = (sts.folder / "run").read_text().splitlines(keepends=True)[1:]
    sts(*run, "--limit", 50)
    header, *records = (sts.folder / "run").read_text().splitlines(keepends=True)
    ids = {json.loads(line)["id"] for line in small}
    (sts.folder / "run").write_text(
        header + "".join(r for r in records if json.loads(r)["id"] in ids)
    )
    assert "has an answer" in sts(*run, "--limit", 4, status=2).stderr
    assert sts.json(*run, "--limit", 10)["positions"] == 10


def test_two_resumes_at_once_leave_a_sound_file(sts, own_suite):
    for attempt in range(20):
        run = ("-f", own_suite, "-e", "random", "--no-report-file", "--out", attempt, "--resume")
        sts(*run)
        for process in [sts.start(*run, "--epochs", epochs) for epochs in (2, 4)]:
            process.communicate()
            assert process.returncode in (0, 2)
        assert sts.json(*run, "--epochs", 4)["epochs"]["answers"] == 240


def test_an_unfinished_run_of_2_0_keeps_its_defaults(sts, llm_server):
    shutil.copy(ROOT / "tests/stored/2.0/unfinished-default.jsonl", sts.folder / "run")
    server = llm_server(mover())
    report = sts.json(*server.player(provider="vllm"), "--out", "run", "--resume")
    assert (report["positions"], len(server.requests)) == (1500, 1498)
