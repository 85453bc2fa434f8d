"""`build`, and tools/rebuild-suites."""

import csv
import math
import re
import subprocess
from fractions import Fraction

import chess
import pytest

from conftest import ROOT

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
ENDING = "4k3/P7/8/8/8/8/8/R3K2R w KQ -"
HEADER = "epd,move,eval,depth,pv,engine\n"
OPENINGS = ["e2e4", "d2d4", "c2c4", "g1f3", "g2g3", "b2b3", "b1c3", "f2f4", "a2a3", "h2h3"]


def rows(scores, depth=20, epd=START, moves=OPENINGS):
    pairs = zip(moves, scores, strict=False)
    return "".join(f"{epd},{move},{score},{depth},{move},Mock 1\n" for move, score in pairs)


@pytest.fixture
def build(sts):
    """Builds from the CSV text `analysis`; gives the summary and the EPD, or the error."""

    def run(analysis, *options, suite=f'{START} bm d4; id "a.1";', status=0):
        (sts.folder / "in.epd").write_text(suite)
        (sts.folder / "in.csv").write_text(analysis)
        command = ("build", "in.csv", "-f", "in.epd", "-o", "out.epd", *options)
        if status:
            message = sts(*command, status=status).stderr
            assert not (sts.folder / "out.epd").exists()
            return message
        return sts.json(*command), (sts.folder / "out.epd").read_text()

    return run


def points(epd):
    return re.findall(r'c8 "([^"]*)"', epd)


@pytest.mark.parametrize(
    ("scores", "options", "expected"),
    [
        ([300, 150, 80, 50, 10, -10, -50, -150, -250, -251], [], "100 73 60 55 48 44 37 19 1 1"),
        ([18, 5, 3, 0], ["--preset", "v4"], "10 4 2 1"),  # 3.5 and 2.5 go to the even side
        ([18, 5, 3, 0], ["--preset", "v4", "--rounding", "down"], "10 3 2 1"),
        ([18, 9, 0], ["--preset", "v4", "--maxpoint", "3"], "3 2 1"),
    ],
)
def test_points(build, scores, options, expected):
    assert points(build(HEADER + rows(scores), *options)[1]) == [expected]


def test_layout_and_changes(build):
    suite = f'{START} 2 5 bm d4; acd 12; id "a \\"b\\".1"; c0 "d4=100"; Ae "Old"; c1 "x; y";'
    summary, epd = build(HEADER + rows([-5, 30], moves=["e2e4", "Nf3"]), suite=suite)
    assert epd == (
        f'{START} bm Nf3; id "a \\"b\\".1"; c0 "Nf3=100, e4=1"; c7 "Nf3 e4"; c8 "100 1"; '
        'c9 "g1f3 e2e4"; Ae "Mock 1"; hmvc 2; fmvn 5; acd 12; c1 "x; y";\n'
    )
    assert summary["changes"] == [{"id": 'a "b".1', "line": 1, "old": "d4", "new": "Nf3"}]
    assert summary["themes"][0]["best_changed"] == summary["best_changed"] == 1


def test_the_text_names_the_changed_best_moves(sts, build):
    build(HEADER + rows([-5, 30], moves=["e2e4", "Nf3"]))
    text = sts("build", "in.csv", "-f", "in.epd", "-o", "out.epd", "--partial").stdout
    assert "New best moves:\n  a.1: d4 -> Nf3\n" in text


def test_a_gap_of_exactly_ten_stays(build):
    analysis = HEADER + rows([10, 0]) + rows([9, 0], epd=ENDING, moves=["e1g1", "e1c1"])
    summary, epd = build(analysis, "--preset", "v6", suite=f"{ENDING}\n{START}\n")
    assert summary["dropped"] == [{"id": "in.1", "line": 1, "reason": "small_gap", "gap": 9}]
    assert epd.startswith(START) and epd.count("\n") == 1


def test_missing_analysis_needs_partial(build):
    analysis, suite = HEADER + rows([10, 0]), f"{START}\n{ENDING}\n"
    assert "no analysis for 1 of 2 positions" in build(analysis, suite=suite, status=2)
    assert build(analysis, "--partial", suite=suite)[0]["dropped"][0]["reason"] == "no_analysis"


@pytest.mark.parametrize(
    ("scores", "kinds"),
    [([31997, 200, 0], ["mate_score"]), ([0, 0], ["flat_table"]), ([31999, 31997, 31990], [])],
)
def test_flattened_tables_are_warned_of(build, scores, kinds):
    assert [warning["kind"] for warning in build(HEADER + rows(scores))[0]["warnings"]] == kinds


@pytest.mark.parametrize("between", [HEADER, ""])
@pytest.mark.parametrize("order", [1, -1])
def test_the_deepest_analysis_wins(build, between, order):
    searches = [rows([90, 60, 30, 0], depth=26), rows([99, 11, 0], depth=32)][::order]
    assert points(build(HEADER + between.join(searches))[1]) == ["100 12 1"]


def test_analysis_as_spreadsheets_save_it(build):
    clean = HEADER + rows([40, 0, -20])
    saved = "\ufeffMy analysis\r\n\r\n" + clean.replace(",-20,", ",−20.00,").replace("epd", "EPD")
    assert build(saved.replace(",", ";").replace("\n", "\r\n")) == build(clean)


@pytest.mark.parametrize(
    ("analysis", "cause"),
    [
        (HEADER + rows([1, 0], moves=["e2e4", "e2e5"]), "in.csv:3: 'e2e5' is illegal"),
        (HEADER + rows([0.35]), "in.csv:2: eval (centipawns) must be a plain whole number"),
        (rows([1, 0]), "in.csv is not analysis"),
        (HEADER, "covers no position"),
    ],
)
def test_bad_analysis_writes_nothing(build, analysis, cause):
    assert cause in build(analysis, status=2)


def test_analysis_is_never_overwritten(build):
    assert "would overwrite" in build(HEADER + rows([1, 0]), "-o", "in.csv", status=2)


def table_by_fractions(search, top, whole):
    board, scores = chess.Board(search[0]["epd"]), [int(row["eval"]) for row in search]
    low, span = min(scores), max(max(scores) - min(scores), Fraction(1, 1000))
    return ", ".join(
        f"{board.san(board.parse_uci(row['move']))}="
        f"{whole(Fraction((score - low) * (top - 1)) / span + 1)}"
        for row, score in zip(search, scores, strict=True)
    )


@pytest.mark.parametrize(("preset", "top"), [("v4", 10), ("v5", 100)])
@pytest.mark.parametrize(("rounding", "whole"), [("nearest", round), ("down", math.floor)])
def test_published_analysis_against_exact_fractions(sts, data, preset, top, rounding, whole):
    folder = data / "sts" / "analysis"
    searches = {p: list(csv.DictReader(p.read_text().splitlines())) for p in folder.iterdir()}
    by_depth = sorted(searches, key=lambda path: int(searches[path][0]["depth"]))
    deepest = {searches[path][0]["epd"]: path for path in by_depth}
    superseded = [path for path in by_depth if path not in deepest.values()]
    assert (len(deepest), len(superseded)) == (35, 3)
    options = ("--preset", preset, "--rounding", rounding, "-o", "out.epd")
    for sources, used in (([folder], deepest.values()), (superseded, superseded)):
        sts(
            "build",
            *sources,
            "-f",
            "-",
            *options,
            stdin="\n".join(searches[p][0]["epd"] for p in used),
        )
        lines = (sts.folder / "out.epd").read_text().splitlines()
        expected = [table_by_fractions(searches[path], top, whole) for path in used]
        assert [chess.Board.from_epd(line)[1]["c0"] for line in lines] == expected


def test_analysis_of_other_positions_is_counted(sts, data):
    command = ("build", data / "sts" / "analysis", "-f", "sts-v3", "--partial", "-o", "out.epd")
    summary = sts.json(*command)
    assert (summary["positions"], summary["unused_analysis"]) == (33, 2)
    assert "Analysed positions that the input lacks: 2" in sts(*command).stdout


@pytest.fixture
def games(sts):
    """A suite of ten positions without solutions."""
    boards = [chess.Board() for _ in OPENINGS]
    for board, move in zip(boards, OPENINGS, strict=True):
        board.push_uci(move)
    (sts.folder / "my.epd").write_text("".join(f"{board.epd()}\n" for board in boards))
    return "my.epd"


@pytest.mark.threads
def test_shards_and_csv_files_build_the_same_bytes_as_one_run(sts, games):
    analyze = ("analyze", "-f", games, "-e", "stockfish", "-h", 1, "--nodes", 3000)
    sts(*analyze, "-j", 2, "--out", "whole.jsonl", "--csv-dir", "csv")
    parts = [f"part{index}.jsonl" for index in (1, 2, 3)]
    for index, part in enumerate(parts, 1):
        sts(*analyze, "-j", 1, "--shard", f"{index}/3", "--out", part)
    sts("merge", *parts, "-o", "merged.jsonl")
    built = set()
    for sources in (["whole.jsonl"], ["merged.jsonl"], parts[::-1], ["csv"]):
        sts("build", *sources, "-f", games, "-o", "out.epd")
        built.add((sts.folder / "out.epd").read_bytes())
    assert [epd.count(b'Ae "Stockfish') for epd in built] == [10]


def test_rebuild_suites_resumes(sts, games):
    command = [ROOT / "tools" / "rebuild-suites", "new one", "-f", games, "--nodes=3000", "-j", "1"]
    command += ["-h", "1", "--limit", "6", "--option", "Skill Level=20"]
    env = sts.env | {"STS_RATING": sts.path}
    subprocess.run(command, cwd=sts.folder, env=env, check=True)
    run, v5 = sts.folder / "new one" / "analysis.jsonl", sts.folder / "new one" / "v5.epd"
    first = v5.read_text()
    v5.unlink()
    run.write_text("".join(run.read_text().splitlines(keepends=True)[:3]))
    subprocess.run(command, cwd=sts.folder, env=env, check=True)
    assert v5.read_text() == first
    sizes = [sts.json("check", f"new one/v{version}.epd")["positions"] for version in (4, 5, 6)]
    assert sizes[0] == sizes[1] == 6 >= sizes[2]


def test_prose_in_c0_moves_to_a_free_opcode(build):
    suite = f'{START} bm e4; id "a.1"; c0 "Polgar-Berkes, 2003"; c1 "sharp";'
    _, epd = build(HEADER + rows([30, 20]), suite=suite)
    assert 'c0 "e4=100, d4=1";' in epd and epd.endswith('c1 "sharp"; c2 "Polgar-Berkes, 2003";\n')


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], "10 1"), (["--preset", "v5"], "100 1"), (["--maxpoint", 3], "3 1")],
)
def test_the_scale_is_the_suites_unless_another_is_named(build, options, expected):
    suite = f'{START} id "a.1"; c0 "d4=10, e4=4";'
    assert points(build(HEADER + rows([30, 20]), *options, suite=suite)[1]) == [expected]


def test_comments_stay_in_their_places(build):
    suite = f"Club suite\r\n# \u201cOne\u201d\n{ENDING}\n\n// two\n{START}\n% end\n"
    lines = build(HEADER + rows([30, 20]), "--partial", suite=suite)[1].splitlines()
    assert lines.pop(3).startswith(START)
    assert lines == ["# Club suite", "# \u201cOne\u201d", "// two", "% end"]


@pytest.mark.parametrize(
    ("operations", "comment"),
    [
        ("bm e4; # best by test", "best by test"),
        ("bm e4; best by test", "best by test"),
        ('bm e4; id "a" # best by test', "best by test"),
        ('bm e4; c0 "eval=0.3";', "eval=0.3"),
        ('bm e4; c9 "1-0";', "1-0"),
    ],
)
def test_a_remark_on_a_line_moves_to_a_free_opcode(build, operations, comment):
    epd = build(HEADER + rows([30, 20]), suite=f"{START} {operations}")[1]
    assert epd.endswith(f'Ae "Mock 1"; c1 "{comment}";\n')


@pytest.mark.parametrize(("move", "kept"), [("e4", "pv e4 e6; "), ("d4", "")])
def test_a_pv_stays_only_with_its_best_move(build, move, kept):
    epd = build(HEADER + rows([30, 20]), suite=f'{START} bm {move}; pv {move} e6; c1 "; pv x;";')[1]
    assert epd.endswith(f'Ae "Mock 1"; {kept}c1 "; pv x;";\n')


def test_text_that_would_lose_letters_is_refused(sts):
    (sts.folder / "in.epd").write_bytes(START.encode() + b' bm e4; c1 "H\xfcbner";')
    (sts.folder / "in.csv").write_text(HEADER + rows([30, 20]))
    said = sts("build", "in.csv", "-f", "in.epd", "-o", "out.epd", status=2).stderr
    assert "in.epd:1: the text is not UTF-8" in said


def test_a_second_eval_of_a_move_is_named(sts):
    (sts.folder / "in.epd").write_text(START)
    (sts.folder / "in.csv").write_text(HEADER + rows([30, 20]) + rows([900]))
    assert "in.csv:4: an earlier row" in sts("build", "in.csv", "-f", "in.epd", "-o", "o").stderr
