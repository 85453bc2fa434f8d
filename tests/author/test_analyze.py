import csv
import shlex

import pytest

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"


def lines_of(report):
    return report["analysis"][0]["lines"]


@pytest.mark.parametrize("engine", ["stockfish", "ethereal-chess", "glaurung", "toga2"])
@pytest.mark.parametrize("limit", [("--depth", 4), ("--movetime", 150)], ids=["depth", "time"])
def test_lines_are_distinct_and_sorted(sts, engine, limit):
    fen = "r2q1rk1/1b1nbpp1/pp2pn1p/2pp4/P2P1B1P/2PBPN2/1P1NQPP1/R4RK1 w - -"
    lines = lines_of(sts.json("analyze", "--epd", fen, "-e", engine, "-h", 16, *limit))
    scores = [line["score"] for line in lines]
    assert len({line["move"] for line in lines}) == 10
    assert scores == sorted(scores, reverse=True)


def test_mates_and_few_legal_moves(sts):
    analyze = ("analyze", "-e", "stockfish", "--depth", 6, "-h", 1, "--epd")
    assert lines_of(sts.json(*analyze, "k7/8/1K6/8/8/8/8/7R w - -"))[0]["score"] == 31999
    [only] = lines_of(sts.json(*analyze, "k7/8/1K6/8/8/8/8/7R b - -"))
    assert (only["san"], only["score"]) == ("Kb8", -31999)
    assert "#-1" in sts(*analyze, "k7/8/1K6/8/8/8/8/7R b - -").stdout
    assert "no legal move" in sts(*analyze, "k6R/8/1K6/8/8/8/8/8 b - -", status=2).stderr


def test_players_that_cannot_analyse_are_refused(sts, mock):
    assert "no MultiPV" in sts("analyze", "--epd", START, "-e", mock(), status=2).stderr
    assert "UCI engine" in sts("analyze", "--epd", START, "-e", "random", status=2).stderr


def test_an_engine_without_scores_is_a_fault(sts, mock):
    done = sts("analyze", "--epd", START, "-e", mock(), "--multipv", 1, status=3)
    assert "no scored line" in done.stdout


def test_the_flags_and_files_of_the_original(sts):
    (sts.folder / "plain.epd").write_text(f"{START}\nk7/8/1K6/8/8/8/8/7R w - -\n")
    flags = (
        "--epd-file plain.epd --engine stockfish --hash-mb 8 --threads 1 --depth 1 --multipv 3 "
        "--move-time-sec 0.05 --username me --log-file log --csv-dir out"
    )
    sts("analyze", *flags.split(), "--engine-option", "Skill Level=20, Use NNUE=false")
    log = (sts.folder / "log").read_text()
    assert "go movetime 50\n" in log
    assert "name Use NNUE value false" in log
    [path] = (sts.folder / "out").glob("index_1_d*_me.csv")
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert list(rows[0]) == ["epd", "move", "eval", "depth", "pv", "engine"]
    assert [row["epd"] for row in rows] == [START] * 3
    assert f"_d{rows[0]['depth']}_" in path.name


def test_csv_files_are_numbered_through_all_suites(sts):
    for name, king in ("a.epd", "4K3"), ("b.epd", "3K4"):
        (sts.folder / name).write_text(f"# a comment\n4k3/8/8/8/8/8/4P3/{king} w - -\n")
    sts(
        "analyze", "-f", "a.epd", "-f", "b.epd", "-e", "stockfish", "--depth", 2, "--csv-dir", "csv"
    )
    names = sorted(path.name for path in (sts.folder / "csv").iterdir())
    assert names == ["index_1_d2_user.csv", "index_2_d2_user.csv"]


def test_resume_tries_a_failed_position_again(sts, own_suite, mock):
    board = own_suite.read_text().split()[0]
    broken, mended = mock("scores", f"crash@{board}"), mock("scores")
    script = f"test -e mended && exec {mended}; exec {broken}"
    suite = sts.folder / "three.epd"
    suite.write_text("".join(own_suite.read_text().splitlines(keepends=True)[:3]))
    engine = ("-e", shlex.join(["sh", "-c", script]), "--depth", 1, "--multipv", 1)
    analyze = ("analyze", "-f", suite, *engine, "--out", "run", "--resume")
    sts(*analyze, status=3)
    assert "2 of 3 positions are done" in sts(*analyze, status=3).stderr
    failed = (sts.folder / "run").read_text()
    (sts.folder / "failed").write_text(failed)
    (sts.folder / "mended").touch()
    report = sts.json(*analyze)
    assert [len(position["lines"]) for position in report["analysis"]] == [1, 1, 1]
    assert (sts.folder / "run").read_text().startswith(failed)
    assert "3 of 3 positions are done" in sts(*analyze).stderr
    sts("merge", "failed", "run", "-o", "merged")
    assert sts.json("report", "merged")["analysis"] == report["analysis"]


def test_positions_that_always_fail_do_not_block_the_rest(sts, own_suite, mock):
    engine = ("-e", mock("scores", "crash%5"), "--depth", 1, "--multipv", 1, "-j", 1)
    analyze = ("analyze", "-f", own_suite, *engine, "--out", "run", "--resume")
    sts(*analyze, status=3)
    lines = (sts.folder / "run").read_text().splitlines(keepends=True)
    (sts.folder / "run").write_text("".join(lines[:-1]))
    assert "5 times in a row" in sts(*analyze, status=3).stderr
    assert len({record["task"] for record in sts.records("run")}) == 60
