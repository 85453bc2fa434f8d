"""`check`, and what unusable or odd lines do to a rating run."""

from collections import Counter

import pytest

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
ENDING = "4k3/P7/8/8/8/8/8/R3K2R w KQ -"


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        (f'{START} bm e4; c0 "e4=10, d4=5"; c7 "e4 d4"; c8 "10 5"; c9 "e2e4 d2d4";', []),
        (f"{START} bm e4 d4;", []),
        (f'{START} c0 "e4=10, e5=5";', ["illegal_entry"]),
        (f'{START} c0 "e4=10, d4=5, e4=2";', ["move_twice"]),
        (f'{START} bm d4; c0 "e4=10, d4=5";', ["bm_disagrees"]),
        (f'{START} c0 "e4=10, d4=6"; c8 "10 5"; c9 "e2e4 d2d4";', ["tables_disagree"]),
        (f'{START} c7 "e4 c4"; c8 "10 5"; c9 "e2e4 d2d4";', ["tables_disagree"]),
        (f'{START} c0 "e4=10, d4=10, c4=1";', ["tied_top"]),
        (f'{START} c0 "e4=1, d4=1";', ["tied_top", "flat_table"]),
        (f'{START} bm e4; id "open;', ["syntax"]),
        (f"{START} bm e4; bm d4;", ["syntax"]),
        ("4k3/8/8/8/8/8/8/4K2R w KQ e6 bm O-O;", ["castling", "en_passant"]),
    ],
)
def test_oddities_are_warnings(sts, line, kinds):
    report = sts.json("check", "-", stdin=f"# title\n{line}\n")
    assert [(found["line"], found["kind"]) for found in report["warnings"]] == [
        (2, k) for k in kinds
    ]
    assert (report["positions"], report["errors"]) == (1, [])


def test_errors_and_repeats_are_listed_by_line(sts):
    lines = [
        f"{START} bm e4; id a",
        f"{START} bm e5",
        f"{ENDING} bm O-O; id a",
        f"{START} bm d4",
        "?",
    ]
    (sts.folder / "my.epd").write_text("\n".join(lines) + "\n")
    report = sts.json("check", "my.epd", status=2)
    assert [found["line"] for found in report["errors"]] == [2, 5]
    found = [(found["line"], found["kind"]) for found in report["warnings"]]
    assert found == [(3, "duplicate_id"), (4, "duplicate_position")]
    text = sts("check", "my.epd", status=2).stdout
    assert "my.epd:2: error: bm 'e5' is illegal" in text
    assert text.endswith("my.epd: 3 positions in 2 themes, 2 errors, 2 warnings\n")


def test_an_empty_file_is_an_error(sts):
    assert sts.json("check", "-", status=2)["errors"][0]["kind"] == "empty"


def test_ids_cannot_drive_the_terminal(sts):
    text = sts("check", "-", stdin=f'{START} bm e4; id "a\x1b[2Jb";\n' * 2).stdout
    assert "duplicate id 'a [2Jb'" in text


def test_theme_rules(sts):
    lines = "".join(f'{START} bm {move}; id "STS(v9.0) x.{move}";\n' for move in ("b4", "Nf3"))
    report = sts.json("check", "-", "--themes", stdin=lines)
    assert [misfit["line"] for misfit in report["misfits"]] == [2]
    assert "STS9     1 of 2" in sts("check", "-", "--themes", stdin=lines).stdout


FROM_ANALYSIS = {"tied_top": 68, "flat_table": 3, "few_moves": 2, "duplicate_position": 3}


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("sts-v3", {"line_ends": 2, "move_twice": 7, "tied_top": 2, "duplicate_position": 3}),
        ("sts-v4", FROM_ANALYSIS),
        ("sts-v5", FROM_ANALYSIS),
        ("sts-v6", {"few_moves": 2, "duplicate_position": 3}),
    ],
)
def test_known_oddities_of_the_published_files(sts, data, name, kinds):
    report = sts.json("check", name)
    assert Counter(found["kind"] for found in report["warnings"]) == kinds
    assert report["published_as"] == name


def test_unusable_lines_refuse_a_run_unless_skipped(sts):
    (sts.folder / "my.epd").write_text(f"{START} bm e5\n{START} bm e4\n{START}\n")
    refusal = sts("-f", "my.epd", "-e", "random", status=2).stderr
    skipped = sts("-f", "my.epd", "-e", "random", "--skip-bad").stderr
    for text in (refusal, skipped):
        assert "my.epd:1: bm 'e5'" in text and "my.epd:3: no solution" in text
    assert "--skip-bad" in refusal


def test_maxpoint_and_filter(sts):
    (sts.folder / "a.epd").write_text(f'{START} id "x.1"; c0 "e4=50";\n{ENDING} id "y.1"; bm O-O;')
    (sts.folder / "b.epd").write_text(f"{START} bm e4")
    rate = ("-f", "a.epd", "-f", "b.epd", "-e", "random")
    assert sts.json(*rate)["max_points"] == 150
    assert sts.json(*rate, "--filter", "^[xb]")["positions"] == 2
    assert "below the suite's top points, 50" in sts(*rate, "--maxpoint", 10, status=2).stderr
    assert "no id" in sts(*rate, "--filter", "z", status=2).stderr
    assert "not a regular expression" in sts(*rate, "--filter", "(", status=2).stderr
