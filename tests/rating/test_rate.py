import csv
import json
import os
import pty
import re

import pytest

STOCKFISH = ("-e", "stockfish", "-t", 1, "-h", 4, "--nodes", 1000)
V3_THEMES = "638 521 561 582 568 746 536 562 538 576 555 590 684 616 576"
V5_THEMES = "6876 6675 6642 6845 7413 9023 6609 6469 6706 7814 7305 7580 7737 7163 7530"


def by_theme(report):
    return " ".join(str(theme["points"]) for theme in report["themes"])


@pytest.mark.unsanitized
@pytest.mark.parametrize("jobs", [1, 2])
def test_known_answers(sts, data, jobs):
    v5 = ("-f", "epd/STS1-STS15_LAN_v5.epd", "--maxpoint", 100)
    report = sts.json(*v5, *STOCKFISH, "-j", jobs, "--out", "run.jsonl")
    if report["player"]["name"] != "Stockfish 15.1":
        pytest.skip("the known answers are those of Stockfish 15.1")
    assert (report["points"], report["best"], by_theme(report)) == (108387, 677, V5_THEMES)
    assert report["rating"]["classic"] == round(44.523 * 8849 / 150 - 242.85)
    known = {"sts-v3": (8849, 672), "sts-v4": (10801, 677), "sts-v6": (84917, 561)}
    for suite, expected in known.items():
        rescored = sts.json("report", "run.jsonl", "-f", suite)
        assert (rescored["points"], rescored["best"]) == expected
    assert by_theme(sts.json("report", "run.jsonl", "-f", "sts-v3")) == V3_THEMES


def test_a_random_mover_scores_as_expected(sts, data):
    for suite, percent in ("sts-v3", 6.0), ("sts-v5", 11.0):
        report = sts.json("-f", suite, "-e", "random")
        assert report["random_percent"] == pytest.approx(percent, abs=0.1)
        assert report["percent_low"] < percent < report["percent_high"]


def test_the_report_keeps_the_original_table(sts, own_suite, mock):
    text = sts("-f", own_suite, "-e", mock("option=Hash type spin default 1 min 1 max 64")).stdout
    assert text.startswith("Engine: Mock\nHash: 32, Threads: 1, time/pos: 1.000s\n")
    assert "Number of positions in own.epd: 60\nMax score = 60 x 100 = 6000\n" in text
    assert "\n  STS ID   STS1   STS2   STS3    ALL\n  NumPos     20     20     20     60\n" in text
    assert re.search(r"\nScore\(%\)(   \d\d\.\d){4}\n", text)
    assert "did not keep to 1000 ms" in text
    assert "STS rating" not in text


def test_reports_are_appended_unless_disabled(sts, own_suite):
    run = ("-f", own_suite, "-e", "random")
    first, second = sts(*run).stdout, sts(*run, "--seed", 2).stdout
    sts(*run, "--no-report-file")
    sts(*run, "--report-file", "elsewhere.txt")
    assert (sts.folder / "STS_Rating.txt").read_text() == f"{first}\n{second}\n"
    assert "Engine: random" in (sts.folder / "elsewhere.txt").read_text()


def test_report_prints_a_stored_run_again(sts, own_suite):
    done = sts("-f", own_suite, "-e", "random")
    path = re.search(r"Run file: (.*)", done.stderr)[1]
    assert sts("report", path).stdout == done.stdout


@pytest.mark.threads
def test_workers_never_change_a_result(sts, own_suite, mock):
    run = ("-f", own_suite, "-e", mock(), "--random-moves", 50)
    moves = {}
    for name, options in {"one": ("-j", 1), "many": ("-j", 5), "other": ("--seed", 7)}.items():
        sts(*run, *options, "--out", name)
        moves[name] = [record["answer"]["move"] for record in sts.records(name)]
    assert moves["one"] == moves["many"] != moves["other"]


def test_csv_has_a_row_a_position_and_no_formula(sts):
    (sts.folder / "s.epd").write_text('k7/8/1K6/8/8/8/8/7R w - - bm Rh8#; id "=1+1, x";\n')
    sts("-f", "s.epd", *STOCKFISH, "--csv", "rows.csv")
    [row] = csv.DictReader((sts.folder / "rows.csv").read_text().splitlines())
    assert (row["id"], row["san"], row["best"]) == ("'=1+1, x", "Rh8#", "true")


def test_the_gate_and_the_selection(sts, own_suite):
    run = ("-f", own_suite, "-e", "random")
    assert sts.json(*run, "--fail-under", 50, "--filter", r"v[12]\.0")["positions"] == 40
    report = sts.json(*run, "--fail-under", 99, "--limit", 6, status=1)
    assert [theme["positions"] for theme in report["themes"]] == [2, 2, 2]


def test_a_maxpoint_below_the_file_is_refused(sts, own_suite):
    assert "100" in sts("-f", own_suite, "-e", "random", "--maxpoint", 10, status=2).stderr


def test_log_keeps_the_dialogue_and_the_missed_positions(sts, mock):
    (sts.folder / "s.epd").write_text('k7/8/1K6/8/8/8/8/7R w - - bm Rh8#; id "mate";\n')
    sts("-f", "s.epd", "-e", mock(), "--log", "--out", "run.jsonl")
    log = (sts.folder / "STS_Rating.log").read_text()
    assert ">> position fen k7/8/1K6/8/8/8/8/7R w - - 0 1\n" in log
    assert "setoption" not in log
    assert sts.json("-f", "run-missed.epd", *STOCKFISH)["percent"] == 100


@pytest.mark.unsanitized
def test_getrating_picks_a_time_and_resume_keeps_it(sts, own_suite, mock):
    run = ("-f", own_suite, "-e", mock(), "--getrating")
    chosen = sts.json(*run, "--out", "run.jsonl")["player"]["settings"]["movetime"]
    assert chosen >= 50
    path = sts.folder / "run.jsonl"
    path.write_text(path.read_text().replace(f'"movetime":{chosen}', '"movetime":7', 1))
    assert sts.json(*run, "--out", path, "--resume")["player"]["settings"]["movetime"] == 7
    assert sts.json(*run, "--movetime", 9)["player"]["settings"]["movetime"] == 9


@pytest.mark.unsanitized
def test_getrating_resumes_its_own_engines_run_among_newer_ones(sts, own_suite, mock):
    run = ("-f", own_suite, "-e", mock(), "--getrating")
    first = sts.json(*run)
    sts("-f", own_suite, "-e", mock("option=A type string"), "--movetime", 3)
    assert sts.json(*run, "--resume")["run_file"] == first["run_file"]


def test_a_lichess_puzzle_is_played_through(sts):
    rows = [
        "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl",
        "two,1k6/8/8/8/8/8/6R1/K6R b - - 0 1,b8c8 g2g7 c8b8 h1h8,900,1,1,1,mateIn2 short,",
        "any,1k6/8/1K6/8/8/8/6R1/7R b - - 0 1,b8a8 g2g8,1300,1,1,1,mateIn1 short,",
    ]
    (sts.folder / "p.csv").write_text("\n".join(rows))
    sts("-f", "p.csv", "-e", "human", "--out", "right", stdin="Rg7\nRh8\nRh8\n")
    sts("-f", "p.csv", "-e", "human", "--out", "wrong", stdin="Rg7\nRh2\nRh8\n")
    assert [record["played"] for record in sts.records("right")] == [["g2g7", "h1h8"], ["h1h8"]]
    assert sts.json("report", "right")["percent"] == 100
    report = sts.json("report", "wrong")
    assert {band["id"]: band["best"] for band in report["rating_bands"]} == {
        "800-1199": 0,
        "1200-1599": 1,
    }
    assert {tag["id"]: tag["positions"] for tag in report["tags"]}["short"] == 2


def test_a_terminal_gets_a_bar_and_a_pipe_plain_lines(sts, own_suite, mock):
    run = ("-f", own_suite, "-e", mock("delay=5"), "-j", 1)
    assert "\033" not in sts(*run).stderr
    controller, terminal = pty.openpty()
    sts(*run, stderr=terminal)
    shown = os.read(controller, 65536).decode()
    os.close(terminal)
    os.close(controller)
    assert re.search(r"\r\[#+ *\] \d+/60 positions, score [\d.]+%, 0:00:\d\d left", shown)


def test_engines_never_see_keys(sts, own_suite, mock):
    engine = f"sh -c 'env > seen; exec {mock()}'"
    sts("-f", own_suite, "-e", engine, env={"OPENAI_API_KEY": "s3cret", "HF_TOKEN": "s3cret"})
    seen = (sts.folder / "seen").read_text()
    assert "HOME=" in seen
    assert "s3cret" not in seen


def test_bytes_from_an_engine_stay_text(sts, own_suite, mock):
    done = sts("-f", own_suite, "-e", mock("latin1"), "--json")
    assert json.loads(done.stdout)["player"]["name"] == "M\ufffdck  [31m"
