"""The process of an engine's trial goes on to the run, unless that could change a result."""

import pytest

from processes import assert_all_end, count_lines

# Its count of nodes grows by $1 with each search, whatever ucinewgame says.
COUNTER = """echo $$ >>pids
nodes=1000
while read -r command rest; do
    case $command in
    uci) echo uciok ;;
    isready) echo readyok ;;
    go) echo "info depth 2 nodes $nodes"; echo bestmove a1a2; nodes=$((nodes + $1)) ;;
    esac
done
"""


@pytest.mark.parametrize(("growth", "starts"), [(0, 1), (1, 2)])
def test_only_an_engine_that_forgets_is_started_once(sts, growth, starts):
    (sts.folder / "counter.sh").write_text(COUNTER)
    (sts.folder / "one.epd").write_text("7k/8/8/8/8/8/8/R6K w - - bm Ra2;\n")
    sts("-f", "one.epd", "-e", f"sh counter.sh {growth}", "--nodes", 1000, "--out", "run")
    assert sts.records("run")[0]["answer"]["nodes"] == 1000
    assert count_lines(sts.folder / "pids") == starts


def test_an_engine_that_ends_after_its_trial_is_not_blamed(sts, mock):
    sts("move", "-e", mock("leave", "delay=20", "pids=pids"), "--movetime", 50)
    assert count_lines(sts.folder / "pids") == 2


def test_a_process_that_nobody_takes_over_ends(sts, mock):
    sts("-e", mock("ignore-quit", "pids=pids"), "--depth", 1, "--dry-run")
    assert_all_end(sts.folder / "pids")


def test_each_engine_is_told_of_each_game_once(sts, mock):
    players = ("--depth", 1, "--log-file", "log", *("-e", mock("say=info nodes 9")) * 2)
    sts("match", *players, "--games", 4, "--max-moves", 2, "-j", 1)
    lines = [line.split() for line in (sts.folder / "log").read_text().splitlines()]
    for engine in "12":
        words = [line[2] for line in lines if line[:2] == [engine, ">>"]]
        trial, game = ["ucinewgame", "go"] * 2, ["ucinewgame", "go", "go"]
        assert [word for word in words if word in game] == trial + game * 4


@pytest.mark.threads
@pytest.mark.parametrize("missing", [{"first"}, {"second"}, {"first", "second"}])
def test_of_two_engines_that_start_together_the_first_failure_is_named(sts, mock, missing):
    sound = mock("say=info nodes 9", "ignore-quit", "pids=pids")
    first, second = (f"./{name}" if name in missing else sound for name in ("first", "second"))
    said = sts("match", "--depth", 1, "-e", first, "-e", second, status=2).stderr
    assert [name for name in ("first", "second") if f"./{name}" in said] == [min(missing)]
    if len(missing) == 1:
        assert_all_end(sts.folder / "pids")
