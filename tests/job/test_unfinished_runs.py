"""Runs that are cut short, empty or in pieces must not pass for more than they are."""

import pytest

from llm_server import Fail, mover

pytest_plugins = ["llm_server"]


@pytest.fixture
def runs(sts, own_suite):
    """Leaves the run files whole, part and empty."""
    sts("-f", own_suite, "-e", "random", "--out", "whole")
    lines = (sts.folder / "whole").read_text().splitlines(keepends=True)
    (sts.folder / "part").write_text("".join(lines[:4]))
    (sts.folder / "empty").write_text(lines[0])


def test_no_gate_passes(sts, runs):
    sts("report", "whole", "--fail-under", 0)
    assert "--resume" in sts("report", "part", "--fail-under", 0, status=3).stderr
    assert not sts.json("compare", "whole", "part", "--fail-on-regression", status=3)["complete"]


def test_a_leaderboard_passes_over_leftovers(sts, runs):
    report = sts.json("report", "whole", "empty", "STS_Rating.txt", "part")
    assert [entry["run_file"] for board in report["boards"] for entry in board["entries"]] == [
        "whole",
        "part",
    ]


def test_an_empty_shard_still_prints_json_and_appends_nothing(sts, own_suite):
    run = ("-f", own_suite, "-e", "random", "--limit", 2, "--shard")
    assert [sts.json(*run, f"{index}/3")["positions"] for index in (1, 3)] == [1, 0]
    assert not (sts.folder / "STS_Rating.txt").exists()


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("match -e random -e random --sprt 0,10 --shard 1/2", "leave out --shard"),
        pytest.param(
            "-e stockfish --getrating --shard 1/2",
            "give each --movetime",
            marks=pytest.mark.unsanitized,
        ),
        ("report whole --maxpoint 5", "need -f"),
        ("report /dev/stdin", "pipe"),
    ],
)
def test_what_could_not_come_right_is_refused(sts, runs, command, advice):
    assert advice in sts(*command.split(), status=2).stderr


def test_a_sequential_test_stops_at_a_gap(sts, own_suite, llm_server):
    play = mover()
    server = llm_server(lambda request: play(request) if len(server.requests) > 1 else Fail(503))
    players = ("-e", "random", *server.player(), "--retries", 0)
    sts("compare", "-f", own_suite, "--early-stop", "-j", 1, *players, status=3)
    assert len(server.requests) == 1


def test_a_renamed_suite_without_ids_resumes(sts):
    for name in "one.epd", "other.epd":
        (sts.folder / name).write_text("4k3/8/8/8/8/8/4P3/4K3 w - - bm Kd2;\n")
        assert sts.json("-f", name, "-e", "random", "--out", "run", "--resume")["complete"]
