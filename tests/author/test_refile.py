"""check --themes -o: misfiled positions move to a theme that they fit."""

import pytest

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
ITALIAN = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq -"
ENDING = "4k3/8/8/8/8/8/4P3/4K3 w - -"
PAWNS = "STS(v9.0) Advancement of a/b/c pawns"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "spelling", ['id "STS(v11.0) K.001"', "ID  STS(v11.0) K.001", 'id "STS(v11.0) \\"K\\"; 1"']
)
def test_only_the_id_and_the_place_of_a_misfit_change(sts, spelling, end):
    misfiled = f'{START} c1 "not id 7";  bm a4; %s; acd 20;'
    lines = [
        "# my suite",
        misfiled % spelling,
        f'{ITALIAN} bm a6; id "{PAWNS}.007";',
        f'{START} bm Nh3; id "STS(v11.0) K.002";',
        f'{ENDING} bm Kd2; id "STS(v1.0) Undermine.001";',
        f'{ENDING} bm e4; id "other";',
        f'{START} bm h4; id "{PAWNS}.002";',
    ]
    text = "".join(line + end for line in lines)
    report = sts.json("check", "-", "--themes", "-o", "new.epd", stdin=text)
    assert [misfit["new_theme"] for misfit in report["misfits"]] == ["STS9", None, "STS11", "STS8"]
    expected = [
        lines[0],
        lines[2],
        lines[3],
        f'{ENDING} bm Kd2; id "STS(v11.0) K.003";',
        lines[5],
        misfiled % f'{spelling[: spelling.index("STS")].rstrip(chr(34))}"{PAWNS}.008"',
        f'{START} bm h4; id "STS(v8.0) Advancement of f/g/h Pawns.001";',
    ]
    assert (sts.folder / "new.epd").read_bytes().decode() == "".join(x + end for x in expected)
    said = sts("check", "new.epd", "--themes", "-o", "again.epd").stdout
    assert "fit: 0\nLeft in place, since they fit none: 1\n  STS(v11.0) K.002\n" in said


def test_nothing_is_written_by_mistake(sts):
    (sts.folder / "bad.epd").write_text(f"{START} bm e5;\n")
    assert "mend the errors" in sts("check", "bad.epd", "--themes", "-o", "new", status=2).stderr
    assert "needs --themes" in sts("check", "fresh", "-o", "new", status=2).stderr
    assert "one suite" in sts("check", "fresh", "fresh", "--themes", "-o", "new", status=2).stderr
    assert "an input" in sts("check", "bad.epd", "--themes", "-o", "bad.epd", status=2).stderr
    assert not (sts.folder / "new").exists()
