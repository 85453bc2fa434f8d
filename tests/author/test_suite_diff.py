"""compare OLD.epd NEW.epd: what changed in a suite."""

from shell_engine import pawn_suite

BOARDS = [line.partition(" bm")[0] for line in pawn_suite(9).splitlines()]
KINDS = ("added", "dropped", "refiled", "renamed", "best_move_changed", "points_changed")


def compare(sts, old, new, *options):
    for name, lines in (("old.epd", old), ("new.epd", new)):
        (sts.folder / name).write_text("".join(f"{BOARDS[n]} {rest}\n" for n, rest in lines))
    report = sts.json("compare", "old.epd", "new.epd", *options)
    changes = {kind: [change["id"] for change in report[kind]] for kind in KINDS if report[kind]}
    return changes, report["unchanged"]


def test_each_kind_of_change_is_told_apart(sts):
    old = [
        (0, 'id "same"; c0 "e4=10, a3=2";'),
        (1, 'id "gone"; bm e4;'),
        (2, 'id "STS(v1.0) A.001"; bm e4;'),
        (3, 'id "STS(v1.0) A.002"; bm e4;'),
        (4, 'id "best"; c0 "e4=10, a3=2";'),
        (5, 'id "points"; c0 "e4=10, a3=2, a4=1";'),
        (6, 'id "mate"; dm 20;'),
        (7, 'id "twice"; bm a3;'),
        (7, 'id "again"; bm a4;'),
    ]
    new = [
        (7, 'id "again"; bm a4;'),
        (8, 'id "new"; bm e4;'),
        (6, 'id "mate"; bm #19;'),
        (5, 'id "points"; c0 "e4=10, a3=5";'),
        (4, 'id "best"; c0 "a3=10, e4=2";'),
        (3, 'id "STS(v1.0) A.003"; bm e4;'),
        (2, 'id "STS(v2.0) B.001"; bm e4;'),
        (0, 'c9 "a2a3 e2e4"; c8 "2 10"; id "same";'),
    ]
    assert compare(sts, old, new) == (
        {
            "added": ["new"],
            "dropped": ["gone", "twice"],
            "refiled": ["STS(v2.0) B.001"],
            "renamed": ["STS(v1.0) A.003"],
            "best_move_changed": ["mate", "best"],
            "points_changed": ["points"],
        },
        2,
    )
    said = sts("compare", "old.epd", "new.epd").stdout
    for line in ("best: e4 -> a3", "mate: #20 -> #19", "points: a3 2 -> 5, a4 1 -> 0"):
        assert f"  {line}\n" in said
    assert compare(sts, old, new, "--filter", r"A\.001") == ({"refiled": ["STS(v2.0) B.001"]}, 0)
    assert "two suites" in sts("compare", "old.epd", "new.epd", "--html", "p", status=2).stderr


def test_the_name_of_the_file_is_no_change(sts):
    assert compare(sts, [(0, "bm e4;"), (1, "am a3;")], [(1, "am a3;"), (0, "bm e4;")]) == ({}, 2)
    piped = (sts.folder / "old.epd").read_text()
    assert sts.json("compare", "-", "new.epd", stdin=piped)["unchanged"] == 2
