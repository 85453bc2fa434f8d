"""What sets `fresh-v2` apart. test_built_in.py has the tests that it shares with `fresh`."""

from collections import Counter

import chess
import pytest

from conftest import ROOT

LINES = (ROOT / "epd/fresh-v2.epd").read_text().splitlines()


def theme_sizes(sts, *selection):
    offline = {"STS_RATING_MIRROR": "nowhere"}
    report = sts.json("-f", "fresh-v2", "-e", "random", *selection, env=offline)
    assert report["suite"]["published_as"] == "fresh-v2"
    return [theme["positions"] for theme in report["themes"]]


@pytest.mark.unsanitized
def test_it_has_twenty_large_themes_and_needs_no_download(sts):
    sizes = theme_sizes(sts)
    assert len(sizes) == 20 and min(sizes) >= 500
    assert sum(sizes) == len(LINES) >= 15_000


@pytest.mark.unsanitized
def test_check_finds_only_ties(sts):
    report = sts.json("check", "fresh-v2", "--themes")
    assert report["errors"] == report["misfits"] == []
    assert all("tied top moves" in warning["message"] for warning in report["warnings"])
    assert len(report["warnings"]) < 0.05 * len(LINES)


def test_it_has_every_phase():
    men = Counter(len(chess.BaseBoard(line.split()[0]).piece_map()) for line in LINES[::10])
    for phase in (range(17), range(17, 27), range(27, 33)):
        assert sum(men[count] for count in phase) >= 0.1 * men.total()
