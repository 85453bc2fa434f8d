"""rate and report judge one player's concepts against healthy engines of its level."""

import pytest

TOGA = ("-e", "toga2", "-h", 4, "--depth", 1)


def findings(report):
    return [(each["id"], each["verdict"]) for each in report["concepts"] if each["finding"]]


@pytest.mark.unsanitized
def test_a_missing_term_is_named(sts):
    report = sts.json(*TOGA, "-f", "fresh", "--option", "Piece Activity=0", "--out", "cut.jsonl")
    first = report["concepts"][0]
    assert findings(report)[0] == ("mobility", "less")
    assert first["low"] < first["effect"] < first["high"] < 0
    assert first["effect"] != first["against_best"]["effect"]
    assert len(first["examples"]) == 3
    assert all(example["diff_points"] < 0 for example in first["examples"])
    assert "values mobility less than healthy engines do" in first["finding"]
    assert f"Finding: {first['finding']}" in sts("report", "cut.jsonl").stdout.splitlines()[-12:]


@pytest.mark.unsanitized
def test_a_healthy_engine_without_a_profile_seldom_has_a_finding(sts):
    """docs/methods.md tells of the one false alarm."""
    reports = [sts.json("-e", "fairy-stockfish", "-h", 1, "--depth", depth) for depth in (2, 3, 5)]
    assert all(report["concepts_judged"] for report in reports)
    assert sum(len(findings(report)) for report in reports) <= 1


def test_a_very_weak_player_is_not_judged_by_its_betters(sts):
    report = sts.json("-e", "random")
    assert findings(report) == [] and not report["concepts_judged"]
    assert any("far stronger" in note for note in report["notes"])


def test_there_is_no_verdict_without_profiles(sts, own_suite):
    for selection, why in (
        (("-f", own_suite), "no profiles"),
        (("--filter", r"v3\."), "all themes"),
    ):
        report = sts.json(*TOGA, "--limit", 30, *selection)
        assert len(report["concepts"]) == 11 and findings(report) == []
        assert any(why in note for note in report["notes"])


@pytest.mark.unsanitized
def test_fresh_v2_needs_its_five_extra_themes_too(sts):
    sample = (*TOGA, "-f", "fresh-v2", "--limit", 60)
    assert sts.json(*sample)["concepts_judged"]
    report = sts.json(*sample, "--filter", r"v(\d|1[0-5])\.")
    assert len(report["themes"]) == 15 and not report["concepts_judged"]


@pytest.mark.unsanitized
def test_fresh_v2_shows_missing_passed_pawns_as_a_concept_and_a_theme(sts):
    report = sts.json(*TOGA, "-f", "fresh-v2", "--limit", 3000, "--option", "Passed Pawns=0")
    assert findings(report)[0] == ("passed-pawns", "less")
    passed = next(theme for theme in report["themes"] if theme["title"] == "Passed Pawns")
    assert passed["verdict"] == "weakness"
