"""report with several runs."""

import csv
import json
import re
import shlex
import shutil
import subprocess

import chess
import pytest

from conftest import BUILD


def rate(sts, suite, name, *options):
    out = f"{len(list(sts.folder.glob('*.jsonl')))}.jsonl"
    report = sts.json("-f", suite, "-e", "random", "--name", name, "--out", out, *options)
    return out, report["percent"]


def name_of(i):
    return f"{'Kings' if i < 20 else 'Queens'}.{i}"


def replied(sts, name, right, *options):
    """A run that is right in those of 40 positions, in two themes."""
    board = chess.Board()
    lines, replies = [], []
    for i, move in enumerate([*board.legal_moves] * 2):
        position = chess.Board()
        position.push(move)
        position.push_san("Nf6" if i < 20 else "Nc6")
        best, other = (move.uci() for move in [*position.legal_moves][:2])
        lines.append(f'{position.epd()} bm {best}; id "{name_of(i)}";\n')
        replies.append({"id": name_of(i), "reply": best if i in right else other})
    (sts.folder / "s.epd").write_text("".join(lines))
    (sts.folder / "r.jsonl").write_text("".join(f"{json.dumps(reply)}\n" for reply in replies))
    sts("-f", "s.epd", "-e", "replies:r.jsonl", "--name", name, "--out", name, *options)
    return name


def ranks(sts, *runs):
    (board,) = sts.json("report", *runs)["boards"]
    return [(entry["player"]["name"], entry["rank"]) for entry in board["entries"]]


def test_ranks_tie_where_the_positions_cannot_separate_players(sts):
    for name, right in (("a", 30), ("b", 28), ("c", 20), ("d", 19), ("e", 0)):
        replied(sts, name, range(right))
    assert ranks(sts, *"edcba") == [("a", 1), ("b", 1), ("c", 3), ("d", 3), ("e", 5)]
    assert [sts.json("compare", other, "a")["verdict"] for other in "bc"] == [
        "inconclusive",
        "better",
    ]
    # The same score as c's, but with gains that offset losses, which leaves more doubt.
    assert ranks(sts, "a", replied(sts, "f", range(20, 40))) == [("a", 1), ("f", 1)]
    replied(sts, "few", [], "--limit", 2)
    replied(sts, "many", [], "--limit", 30)
    assert [ranks(sts, "c", other)[1][1] for other in ("few", "many")] == [1, 2]


def test_themes_get_a_table_only_with_enough_positions(sts):
    whole, part = replied(sts, "whole", range(25)), replied(sts, "part", [], "--limit", 38)
    assert re.search(r"whole .*100█ +25░\n", sts("report", whole, "--markdown", "m").stdout)
    assert "Score by theme" not in sts("report", whole, part).stdout


@pytest.mark.parametrize(
    "options",
    [
        ("-e", "random", "--limit", 7, "--seed", 2**62 + 1, "--epochs", 2, "--maxpoint", 200),
        ("-e", "random", "--filter", r"v(1|2)\.0", "--name", 'it\'s `$(touch x)`; "y"'),
        ("--limit", 3, "--depth", 2, "--restart", "--label", "-a b"),
    ],
)
def test_the_command_makes_the_same_run(sts, own_suite, options):
    shutil.copy(own_suite, sts.folder / "my suite.epd")
    shutil.copy(BUILD / "tests" / "mock_engine", sts.folder)
    engine = () if "-e" in options else ("-e", "./mock_engine")
    sts("-f", "my suite.epd", *engine, *options, "--out", "first")
    text = sts("report", "first", "--markdown", "board.md").stdout
    (command,) = re.findall(r"^    (sts_rating .*)", text, re.M)
    env = sts.env | {"PATH": f"{BUILD}:{sts.env['PATH']}"}
    subprocess.run(["sh", "-c", f"{command} --out again"], cwd=sts.folder, env=env, check=True)
    first, again = (
        json.loads((sts.folder / name).open().readline()) for name in ("first", "again")
    )
    assert (again["plan"], again["players"]) == (first["plan"], first["players"])
    assert first["plan"]["suite"] in text and f" {first['created'][:10]} " in text


def test_what_is_posted_has_no_private_folder_or_secret(sts, own_suite):
    for build in ("old", "new"):
        folder = sts.folder / "Ann O'Private" / build
        folder.mkdir(parents=True)
        (folder / "net").write_text(build)
        engine = folder / "engine"
        engine.write_text(f"#!/bin/sh\nexec {BUILD / 'tests' / 'mock_engine'}\n")
        engine.chmod(0o755)
        words = [str(engine), f"--net={folder}/net", "--api-key", "hunter2", "ws://me:hunter2@h"]
        player = ("-e", shlex.join(["env", "TOKEN=hunter2", *words]), "--dir", folder)
        sts("-f", own_suite, *player, "--depth", 1, "--limit", 2, "--out", folder / "run")
    runs = sorted(sts.folder.glob("*/*/run"))
    text = sts("report", *runs, "--html", "page", "--markdown", "md").stdout
    for posted in (text, *((sts.folder / name).read_text() for name in ("page", "md"))):
        assert "--net=net" in posted
        assert [word for word in ("Private", "hunter2", sts.folder.name) if word in posted] == []


def test_games_stand_beside_the_run_of_their_own_player(sts):
    ladder = ("match", "--ladder", "-e", "random", "--games", 4)
    sts(*ladder, "--out", "games1")
    sts(*ladder, "--out", "games2", "--seed", 2)
    sts(*ladder, "--out", "others", "--random-resign", 50)
    sts("-e", "random", "--limit", 30, "--out", "run")
    files = ("games1", "run", "others", "games2")
    done = sts("report", *files, "--csv", "board.csv")
    assert "others is left out: the setting random-resign differs" in done.stderr
    assert "Elo by games" in done.stdout
    pooled = sts.json("report", "games1", "games2")["rating"]
    (entry,) = sts.json("report", *files)["boards"][0]["entries"]
    assert entry["ladder"] == {
        key: pooled[key] and round(pooled[key]) for key in ("games", "elo", "low", "high")
    }
    (row,) = csv.DictReader((sts.folder / "board.csv").open())
    assert (row["ladder_games"], row["command"]) == ("8", entry["setup"]["commands"][0])
    sts(*shlex.split(entry["setup"]["commands"][2])[1:], "--out", "again")
    assert sts.json("report", "again")["rating"] == sts.json("report", "games2")["rating"]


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


def test_options_lose_their_folders_and_secrets(sts, own_suite):
    run = sts.folder / rate(sts, own_suite, "p", "--limit", 2)[0]
    header, rest = run.read_text().split("\n", 1)
    shown = {
        r"Tables=D:\Ann B\345;\\server\ann\tb6": "Tables=345;tb6",
        "Long=" + "/home/ann" * 5000 + "/x": "Long=x",
        "Licence Key=a b c": "Licence Key=[hidden]",
        "Style=1/2/3": "Style=1/2/3",
        "API_KEY_2=a": "API_KEY_2=[hidden]",
        "PassedPawns=0": "PassedPawns=0",
        "Header=AUTH=b token: c": "Header=AUTH=[hidden]",
        "Note=token: c": "Note=token: [hidden]",
        "Net=../../home/ann/q.nnue": "Net=q.nnue",
        "Run=env -C/home/ann/private x": "Run=env -Cprivate x",
    }
    header = json.loads(header)
    header["players"][0]["settings"]["option"] = [*shown]
    run.write_text(f"{json.dumps(header)}\n{rest}")
    entry = sts.json("report", run, run)["boards"][0]["entries"][0]
    assert entry["player"]["settings"]["option"] == [*shown.values()]


@pytest.mark.parametrize("rung", ["ladder:600", "ladder:-800"])
def test_the_command_for_a_rung_gives_the_same_run(sts, rung):
    loss = sts.json("-e", rung, "--limit", 9, "--out", "run")["loss"]
    command = sts("report", "run", "run").stdout.splitlines()[-1]
    assert sts.json(*shlex.split(command)[1:])["loss"] == loss
