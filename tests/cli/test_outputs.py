"""No output destroys an input, a run or another output."""

import shutil

import pytest

RATE = "-f suite.epd -e random --limit 3"


@pytest.fixture(autouse=True)
def suite(sts, own_suite):
    shutil.copy(own_suite, sts.folder / "suite.epd")
    (sts.folder / "link.epd").symlink_to("suite.epd")


@pytest.mark.parametrize(
    ("command", "victim"),
    [
        (f"{RATE} --out run --csv ./run", "the run file"),
        (f"{RATE} --out run --report-file run", "the run file"),
        (f"{RATE} --csv link.epd", "an input"),
        (f"{RATE} --csv same --html same", "another output"),
        ("match -e random -e random --openings suite.epd --pgn suite.epd", "an input"),
        (f"compare {RATE} -e random --regressions suite.epd", "an input"),
        ("mine suite.epd -e stockfish -o suite.epd", "an input"),
    ],
)
def test_a_clash_is_refused_before_the_run(sts, own_suite, command, victim):
    assert f"would overwrite {victim}" in sts(*command.split(), status=2).stderr
    assert {path.name for path in sts.folder.iterdir()} == {"suite.epd", "link.epd"}
    assert (sts.folder / "suite.epd").read_bytes() == own_suite.read_bytes()


def test_standard_output_may_be_a_file(sts):
    log = sts.folder / "log"
    log.write_text("earlier\n")
    with log.open("a") as stream:
        sts(*RATE.split(), "--csv", "/dev/stdout", stdout=stream)
    assert log.read_text().startswith("earlier\nEngine: random")
    assert "\nid,theme,fen," in log.read_text()


def test_a_private_file_stays_private(sts):
    (sts.folder / "rows.csv").touch(0o600)
    sts(*RATE.split(), "--csv", "rows.csv")
    assert (sts.folder / "rows.csv").stat().st_mode & 0o777 == 0o600
