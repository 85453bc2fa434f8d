"""report --history: steps among successive builds."""

import pytest

from shell_engine import pawn_suite, shell_engine


def series(sts, misses, usual="e2e4", other="e2e3"):
    """A run for each list of the numbers of the positions where its build plays `other`."""
    (sts.folder / "s.epd").write_text(pawn_suite(200))
    for number, wrong in enumerate(misses, 1):
        cases = "|".join(map(str, [0, *wrong]))
        search = (
            f"case $searches in {cases}) echo bestmove {other} ;; *) echo bestmove {usual} ;; esac"
        )
        engine = shell_engine(sts.folder / "engine", search)
        sts("-f", "s.epd", "-e", engine, "--depth", 1, "--movetime", 1, "-j", 1, "--out", number)
    return range(1, len(misses) + 1)


def first(count):
    return range(11, 11 + count)


def test_a_step_is_named_and_allows_for_the_number_of_tests(sts):
    one, two, three = series(sts, [[], first(8), first(60)])
    assert sts.json("compare", one, two)["points_verdict"] == "worse"
    report = sts.json("report", one, one, two, two, three, three, "--history")
    assert [(s["from"], s["to"], s["verdict"]) for s in report["steps"]] == [(4, 5, "worse")]
    assert report["builds"][2]["to_previous"]["diff_percent"] == pytest.approx(-4)
    assert report["builds"][4]["to_first"]["diff_percent"] == pytest.approx(-30)
    assert report["builds"][0]["to_previous"] is None and report["drift"] is None
    said = sts("report", two, three, "--history", "--markdown", "h.md").stdout
    assert "Step: Against build 1 (2), build 2 (3) scores worse by 26.0 percentage points" in said
    assert "- Step: Against build 1" in (sts.folder / "h.md").read_text()


def test_a_concept_steps_while_the_score_stays(sts):
    runs = series(sts, [[], first(17), first(60)], usual="e1d1", other="e1d2")
    assert sts.json("compare", runs[0], runs[1])["concepts"][0]["verdict"] == "more"
    (step,) = sts.json("report", *(runs[i // 3] for i in range(9)), "--history")["steps"]
    named = [(c["id"], c["verdict"]) for c in step["concepts"] if c["verdict"] != "inconclusive"]
    assert (step["to"], step["verdict"], named) == (7, "inconclusive", [("king-activity", "more")])


def test_small_losses_add_up_to_a_drift(sts):
    report = sts.json("report", *series(sts, [first(n) for n in (0, 8, 16, 24)]), "--history")
    assert report["steps"] == []
    assert (report["drift"]["to"], report["drift"]["verdict"]) == (4, "worse")


def test_what_makes_no_history_is_refused_or_noted(sts, own_suite):
    options = ("-f", own_suite, "-e", "random")
    sts(*options, "--out", "all")
    sts(*options, "--out", "half", "--filter", "[02468]$", "--random-moves", 1)
    sts(*options, "--out", "odd", "--filter", "[13579]$")
    sts("-e", "random", "--limit", 2, "--out", "fresh")
    for runs, cause in (
        (["all"], "at least two"),
        (["all", "fresh"], "different suites"),
        (["half", "odd"], "share no position"),
        (["all", "half", "--csv", "c"], "does not apply to a history"),
    ):
        assert cause in sts("report", *runs, "--history", status=2).stderr
    notes = " ".join(sts.json("report", "all", "half", "--history")["notes"])
    assert "--random-moves" in notes and "differ in their positions" in notes
