"""report with several runs."""

import re


def rate(sts, suite, name, *options):
    out = f"{len(list(sts.folder.glob('*.jsonl')))}.jsonl"
    report = sts.json("-f", suite, "-e", "random", "--name", name, "--out", out, *options)
    return out, report["percent"]


def test_runs_are_ranked_by_score_and_ties_share_a_rank(sts, own_suite):
    runs = dict(rate(sts, own_suite, f"p{i}", "--seed", s) for i, s in enumerate((1, 2, 3, 3)))
    (board,) = sts.json("report", *runs)["boards"]
    scores = sorted(runs.values(), reverse=True)
    assert [runs[entry["run_file"]] for entry in board["entries"]] == scores
    assert [entry["rank"] for entry in board["entries"]] == [scores.index(s) + 1 for s in scores]
    assert len(board["themes"]) == 3 and board["notes"] == []
    text = sts("report", *runs).stdout
    assert re.search(rf"^ +1  p\d +{scores[0]:.1f}%", text, re.M) and "Score by theme" in text


def test_only_like_runs_are_ranked_together(sts, own_suite):
    half = sts.folder / "half.epd"
    half.write_text("".join(own_suite.read_text().splitlines(keepends=True)[::2]))
    runs = [
        rate(sts, own_suite, "whole")[0],
        rate(sts, half, "other suite")[0],
        rate(sts, own_suite, "sample", "--limit", 9)[0],
        rate(sts, own_suite, "one theme", "--filter", r"v1\.")[0],
        rate(sts, own_suite, "other scale", "--maxpoint", 200)[0],
    ]
    boards = sts.json("report", *runs)["boards"]
    names = [{entry["player"]["name"] for entry in board["entries"]} for board in boards]
    assert names == [{"whole", "sample"}, {"other suite"}, {"one theme"}, {"other scale"}]
    assert "different samples" in boards[0]["notes"][0] and "1 of" in boards[2]["notes"][0]
    (rescored,) = sts.json("report", *runs[:2], "-f", half)["boards"]
    assert [entry["positions"] for entry in rescored["entries"]] == [30, 30]


def test_a_match_among_the_runs_is_passed_over(sts, own_suite):
    sts("match", "-e", "random", "-e", "random", "--max-moves", 2, "--out", "games")
    done = sts("report", "games", rate(sts, own_suite, "rated")[0])
    assert "games is left out" in done.stderr and "rated" in done.stdout
    assert "--markdown does not apply" in sts("report", "games", "--markdown", "m", status=2).stderr


def test_names_stay_text(sts, own_suite):
    run, _ = rate(sts, own_suite, "a|<b>[c](d)*e*\x1b[31m www.f.test")
    assert "\x1b" not in sts("report", run, "--markdown", "board.md").stdout
    rows = [row for row in (sts.folder / "board.md").read_text().split("\n") if row[:1] == "|"]
    assert r"a\|\<b\>\[c\](d)\*e\* \[31m www\.f.test" in rows[2]
    assert len({len(re.findall(r"(?<!\\)\|", row)) for row in rows[:3]}) == 1
