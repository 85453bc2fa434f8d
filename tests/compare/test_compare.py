"""compare, on stored runs and on players that it runs itself."""

import json

import chess
import pytest

from llm_server import mover
from shell_engine import shell_engine

pytest_plugins = ["llm_server"]


@pytest.fixture(scope="module")
def suite(own_suite):
    """own_suite's positions, where all but the best move earn nothing."""
    path = own_suite.with_name("sharp.epd")
    lines = own_suite.read_text().splitlines()
    path.write_text("".join(line.partition(" c0 ")[0] + "\n" for line in lines))
    return path


@pytest.fixture
def stored(sts, suite):
    """Writes a run whose player solves the positions that `solves` picks by their number."""
    sts("-f", suite, "-e", "random", "--out", "model.jsonl")
    header = (sts.folder / "model.jsonl").read_text().partition("\n")[0]

    def write(name, solves):
        records = sts.records("model.jsonl")
        for record in records:
            best = record["table"].partition("=")[0]
            other = next(m.uci() for m in chess.Board(record["fen"]).legal_moves if m.uci() != best)
            record["answer"]["move"] = best if solves(record["task"]) else other
            record["points"] = record["max_points"] * solves(record["task"])
        (sts.folder / name).write_text("\n".join([header, *map(json.dumps, records), ""]))
        return name

    return write


@pytest.fixture
def one_sided(sts, suite, mock):
    """The arguments of a contest that the scripted engine wins, as its moves are the best ones."""
    sts("-f", suite, "-e", mock(), "--depth", 1, "--out", "moves.jsonl")
    records = sts.records("moves.jsonl")
    lines = [f"{chess.Board(r['fen']).epd()} bm {r['answer']['move']};" for r in records]
    (sts.folder / "easy.epd").write_text("\n".join(lines))
    return ["compare", "-f", "easy.epd", "-e", "random", "-e", mock(), "--depth", 1]


def test_differences_overall_by_theme_and_by_position(sts, stored):
    old = stored("old.jsonl", lambda n: n == 59)
    new = stored("new.jsonl", lambda n: n < 20)
    report = sts.json("compare", old, new, "--regressions", "worse.epd", "--improvements", "up.epd")
    assert (report["positions"], report["verdict"]) == (60, "better")
    assert 0 < report["low"] < report["diff_percent"] == pytest.approx(1900 / 60)
    assert [theme["diff_percent"] for theme in report["themes"]] == [100, 0, -5]
    assert [theme["verdict"] for theme in report["themes"]] == ["better"] + ["inconclusive"] * 2
    assert report["elo"] is None and report["warnings"] == []
    (lost,) = report["regressions"]
    assert lost["id"].endswith("060") and lost["first"]["best"] and not lost["second"]["best"]
    assert f"bm {lost['first']['san']};" in (sts.folder / "worse.epd").read_text()
    assert sts.json("check", "-f", "up.epd")["positions"] == len(report["improvements"]) == 20


def test_each_line_of_a_listing_is_marked_once(sts, one_sided):
    easy = sts.folder / "easy.epd"
    others = ' Listed "missed"; c1 "a; Listed b;"; Listed "regressions";'
    easy.write_text("".join(line + others + "\n" for line in easy.read_text().splitlines()))
    sts(*one_sided, "--improvements", "up.epd")
    ends = {line.split(";", 2)[2] for line in (sts.folder / "up.epd").read_text().splitlines()}
    assert {end[end.index(" c1") :] for end in ends} == {
        ' c1 "a; Listed b;"; Listed "improvements";'
    }
    assert all(end.count("Listed") == 2 for end in ends)


def test_changes_are_ordered_by_the_loss_in_evaluation(sts):
    # a3 loses nothing in the first two, and the pawn to the bishop in the last.
    boards = {"quiet": "4k3/7p", "unseen": "4k3/6p1", "hung": "4kb2/8"}
    lines = [f'{top}/8/8/8/8/P3P3/4K3 w - - bm e4; id "{id}";\n' for id, top in boards.items()]
    (sts.folder / "s.epd").write_text("".join(lines))
    score = "case $position in */6p1/*) cp=300 ;; *) cp=0 ;; esac"
    info = "echo info depth 1 score cp"
    shell_engine(sts.folder / "old", f"{score}; {info} $cp pv e2e4; echo bestmove e2e4")
    shell_engine(sts.folder / "new", f"{info} 0 pv a2a3; echo bestmove a2a3")
    contest = ("compare", "-f", "s.epd", "--depth", 1, "--games", 0)
    for players, key in (("old new", "regressions"), ("new old", "improvements")):
        first, second = players.split()
        changes = sts.json(*contest, "-e", f"./{first}", "-e", f"./{second}")[key]
        assert [change["id"] for change in changes] == ["unseen", "hung", "quiet"]
        assert [change["evaluation_lost"] for change in changes] == [300, 100, 0]


def test_themes_are_corrected_for_their_number(sts, stored):
    old, new = stored("old.jsonl", lambda n: False), stored("new.jsonl", lambda n: n < 8)
    report = sts.json("compare", old, new)
    assert report["verdict"] == "better" and report["themes"][0]["verdict"] == "inconclusive"


def test_the_gate_fails_only_on_worse(sts, stored):
    weak, strong = stored("weak.jsonl", lambda n: n < 9), stored("strong.jsonl", lambda n: n < 40)
    gate = ("compare", "--fail-on-regression")
    assert "Verdict: worse" in sts(*gate, strong, weak, status=1).stdout
    assert "Verdict: worse" in sts("compare", strong, weak).stdout
    assert "Verdict: better" in sts(*gate, weak, strong).stdout
    level = sts(*gate, weak, stored("level.jsonl", lambda n: 0 < n < 10)).stdout
    assert "inconclusive" in level and "could have seen" in level


def test_runs_pair_on_the_positions_they_share(sts, suite, mock):
    sts("-f", suite, "-e", mock(), "--depth", 1, "--out", "all.jsonl")
    sts("-f", suite, "-e", mock(), "--depth", 2, "--limit", 12, "--out", "some.jsonl")
    done = sts("compare", "all.jsonl", "some.jsonl", "--json")
    report = json.loads(done.stdout)
    assert (report["positions"], report["diff_percent"]) == (12, 0)
    assert report["first"]["max_points"] == report["second"]["max_points"]
    assert "--depth is 1 for the first player and 2" in done.stderr
    assert "48 positions" in done.stderr
    sts("-f", suite, "-e", "random", "--filter", r"v3\.", "--out", "last.jsonl")
    for runs in (("all.jsonl", "last.jsonl"), ("last.jsonl", "all.jsonl")):
        (theme,) = sts.json("compare", *runs)["themes"]
        assert (theme["id"], theme["positions"]) == ("STS3", 20)


def test_different_suites_need_one_table(sts, suite, own_suite):
    sts("-f", suite, "-e", "random", "--out", "a.jsonl")
    sts("-f", own_suite, "-e", "random", "--out", "b.jsonl")
    assert "add -f" in sts("compare", "a.jsonl", "b.jsonl", status=2).stderr
    report = sts.json("compare", "a.jsonl", "b.jsonl", "-f", own_suite)
    assert (report["positions"], report["diff_percent"]) == (60, 0)


def test_a_run_of_two_players_can_be_printed_again(sts, one_sided):
    first = sts(*one_sided, "--out", "run.jsonl").stdout
    assert "Verdict: better" in first and len(sts.records("run.jsonl")) == 120
    assert sts("compare", "run.jsonl").stdout == sts("report", "run.jsonl").stdout == first


def test_shards_merge_into_the_whole(sts, one_sided):
    for part in (1, 2):
        assert sts.json(*one_sided, "--shard", f"{part}/2", "--out", part)["positions"] == 30
    sts("merge", 1, 2, "-o", "whole.jsonl")
    assert sts("compare", "whole.jsonl").stdout == sts(*one_sided).stdout


@pytest.mark.threads
def test_early_stop_is_seeded_and_ignores_scheduling(sts, one_sided):
    early = (*one_sided, "--early-stop")
    alone = sts(*early, "-j", 1, "--out", "one.jsonl").stdout
    assert "of 60 (stopped early)" in alone and "Verdict: better" in alone
    assert sts(*early, "-j", 5).stdout == sts("report", "one.jsonl").stdout == alone
    sts(*early, "--seed", 2, "--out", "two.jsonl")
    one, two = ([r["id"] for r in sts.records(name)] for name in ("one.jsonl", "two.jsonl"))
    assert len(one) < 2 * 60 and one[:20] != two[:20]

    whole = (sts.folder / "one.jsonl").read_text()
    (sts.folder / "cut.jsonl").write_text("".join(whole.splitlines(keepends=True)[:8]))
    assert "3 of 60 (the run is incomplete)" in sts("report", "cut.jsonl").stdout
    assert "early_stop" in sts(*one_sided, "--out", "cut.jsonl", "--resume", status=2).stderr
    assert sts(*early, "--out", "cut.jsonl", "--resume").stdout == alone
    assert "leave out -f" in sts("compare", "cut.jsonl", "-f", "easy.epd", status=2).stderr


def test_an_engine_fault_outranks_the_gate(sts, suite, mock):
    players = ("--depth", 1, "-e", mock(), "-e", mock("illegal%3"))
    done = sts("compare", "-f", suite, *players, "--fail-on-regression", status=3)
    assert "illegal: " in done.stdout


def test_misuse_is_explained(sts, stored, suite):
    run = stored("a.jsonl", bool)
    two = ("-f", suite, "-e", "random", "-e", "random")
    sts("compare", *two, "--out", "both.jsonl")
    for arguments, message in [
        ((), "two run files"),
        ((run,), "name a second run"),
        ((run, run, run), "`report` ranks"),
        ((run, "both.jsonl"), "name it alone"),
        ((run, run, "--early-stop"), "--early-stop does not apply"),
        ((run, run, "--regressions", run), "would overwrite"),
        (two[:4], "exactly 2"),
        ((*two, "--early-stop", "--shard", "1/2"), "leave out --shard"),
    ]:
        assert message in sts("compare", *arguments, status=2).stderr


def test_the_same_answers_are_called_identical(sts, stored):
    old, same = stored("old.jsonl", lambda n: n < 9), stored("same.jsonl", lambda n: n < 9)
    text = sts("compare", old, same).stdout
    assert "Verdict: identical" in text and "play games" not in text
    assert sts.json("compare", old, same)["identical"]
    assert not sts.json("compare", old, stored("new.jsonl", lambda n: n < 10))["identical"]


@pytest.mark.parametrize(
    ("options", "named", "other"),
    [
        (("--prompt", "prompt.txt"), "prompt", "extra-json"),
        (("--extra-json", '{"top_p": 0.5}'), "extra-json", "prompt"),
    ],
)
def test_a_difference_in_the_request_is_named(sts, suite, llm_server, options, named, other):
    (sts.folder / "prompt.txt").write_text("FEN: {fen}")
    rate = ("-f", suite, "--limit", 2, *llm_server(mover()).player())
    sts(*rate, "--out", "plain.jsonl")
    sts(*rate, *options, "--out", "own.jsonl")
    report = sts.json("compare", "plain.jsonl", "own.jsonl")
    (warning,) = report["warnings"]
    assert named in warning and other not in warning
    assert named in report["second"]["conditions"] and named not in report["first"]["conditions"]


def test_an_unfinished_run_is_named_and_has_no_false_total(sts, own_suite):
    for name in ("whole.jsonl", "part.jsonl"):
        sts("-f", own_suite, "-e", "random", "--out", name)
    part = sts.folder / "part.jsonl"
    part.write_text("".join(part.read_text().splitlines(keepends=True)[:10]))
    done = sts("compare", "whole.jsonl", "part.jsonl")
    assert ": 9 (the run is incomplete)" in done.stdout and "finish part.jsonl" in done.stderr


def test_a_program_without_its_flag_gets_the_remedy(sts, mock):
    assert "put -e before it" in sts("compare", mock(), mock(), status=2).stderr
    assert "put -e before it" in sts(mock(), status=2).stderr


def test_a_crash_shows_its_last_output_and_position(sts, mock):
    command = ("compare", "--limit", 6, "-j", 1, "--depth", 1, "-e", mock(), "-e", mock("crash%4"))
    said = sts(*command, status=3).stderr
    assert said.count("Its last output") == 1 and "the first in Fresh" in said


def test_an_engine_that_overruns_its_nodes_is_pointed_out(sts):
    # Stockfish looks at its limit too seldom to stop after one node.
    command = ("compare", "--limit", 9, "-h", 1, "-e", "stockfish", "--nodes", 2000)
    warnings = sts.json(*command, "-e", "stockfish", "--nodes", 1)["warnings"]
    assert [text[:14] for text in warnings if "did not keep" in text] == ["Second player:"]
