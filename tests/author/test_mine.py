"""`mine`, with real engines at a tiny effort."""

import collections
import csv
import json
import re
import signal
import time

import chess
import chess.pgn
import pytest

from conftest import Program

TEAM = "-h 1 -e stockfish --nodes 40000 -e ethereal-chess --depth 4 -e toga2 --depth 2".split()
SMALL = ("mine", *TEAM, "--per-theme", 1, "--max-games", 16, "--seed", 918273645546372819)


def epd_lines(path):
    """Each line's board and operations."""
    return [chess.Board.from_epd(line) for line in path.read_text().splitlines()]


def evaluations(path):
    """Each position's scores, the best first."""
    scores = collections.defaultdict(list)
    for row in csv.DictReader(path.open()):
        scores[row["epd"]].append(int(row["eval"]))
    return scores


@pytest.fixture(scope="module")
def mined(tmp_path_factory):
    """A program in whose folder a.epd and a.csv have been mined, and the summary."""
    sts = Program(tmp_path_factory.mktemp("mined"))
    return sts, sts.json(*SMALL, "-j", 2, "-o", "a.epd", "--csv", "a.csv")


def test_the_suite_is_sound_and_build_reproduces_it(mined):
    sts, summary = mined
    lines = epd_lines(sts.folder / "a.epd")
    assert summary["finished"] and summary["games"] == 16 and summary["wanted"] == 15
    assert len(lines) == summary["positions"] == summary["deep_searches"]["kept"] >= 3
    scores = evaluations(sts.folder / "a.csv")
    for board, operations in lines:
        assert re.fullmatch(r"Mined\(v\d+\.1\) .+\.001", operations["id"])
        best, second, *rest = scores[board.epd()]
        assert not board.is_check() and abs(best) <= 250 and best - second >= 10 and len(rest) == 8
    found = sts.json("check", "a.epd", "--themes")
    assert found["errors"] == found["warnings"] == []
    sts("build", "a.csv", "-f", "a.epd", "-o", "again.epd")
    assert (sts.folder / "again.epd").read_bytes() == (sts.folder / "a.epd").read_bytes()
    for text in (json.dumps(summary), *((sts.folder / n).read_text() for n in ("a.epd", "a.csv"))):
        assert "918273645546372819" not in text


def test_preset_v2_adds_themes_and_drops_distant_lines(sts):
    command = ("mine", *TEAM, "--seed", 2, "--max-games", 8, "-j", 2, "-o", "a.epd")
    summary = sts.json(*command, "--preset", "v2", "--csv", "a.csv")
    assert summary["wanted"] == 200 and len(summary["themes"]) == 20
    extra = {theme["title"] for theme in summary["themes"][15:] if theme["positions"]}
    rated = sts.json("-f", "a.epd", "-e", "random")
    assert extra and extra <= {theme["title"] for theme in rated["themes"]}
    for best, *sound, mistake in evaluations(sts.folder / "a.csv").values():
        assert best - mistake >= 20 and len(sound) <= 2
        assert all(best - score < 20 for score in sound)
    sts("build", "a.csv", "-f", "a.epd", "-o", "again.epd")
    assert (sts.folder / "again.epd").read_bytes() == (sts.folder / "a.epd").read_bytes()
    assert "step-001" in sts(*command, "--resume", status=2).stderr


def test_shards_and_an_interruption_change_nothing(mined, sts):
    command = (*SMALL, "-j", 1, "-o", "b.epd", "--resume")
    first_step = sts.folder / "b.epd.work" / "step-001.1-of-2.jsonl"
    with sts.start(*command, "--shard", "1/2") as process:
        while process.poll() is None and not (
            first_step.exists() and first_step.read_text().count("\n") > 1
        ):
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert "--out 'b.epd.work' --resume" in process.communicate()[1]
    assert process.returncode == 130
    waiting = sts(*command, "--shard", "2/2", "--json")
    assert not json.loads(waiting.stdout)["finished"] and "every shard" in waiting.stderr
    assert not (sts.folder / "b.epd").exists()
    sts(*command)
    assert (sts.folder / "b.epd").read_bytes() == (mined[0].folder / "a.epd").read_bytes()


def test_a_work_folder_is_never_mixed_up(mined):
    sts, _ = mined
    assert "--resume" in sts(*SMALL, "-o", "a.epd", status=2).stderr
    assert "seed" in sts(*SMALL, "--seed", 2, "-o", "a.epd", "--resume", status=2).stderr


def test_games_come_from_annotated_pgn_and_exclude_bars_positions(mined, sts):
    known = mined[0].folder / "a.epd"
    games = ['[Event "broken"]\n\n1. e4 e4 *']
    wanted = [(board, ops) for board, ops in epd_lines(known) if "(v6." not in ops["id"]]
    for board, operations in wanted:
        board.fullmove_number = 20
        game = chess.pgn.Game.from_board(board)
        game.add_variation(operations["bm"][0], comment="strong (really)", nags=[1])
        game.add_variation(chess.Move.from_uci(operations["c9"].split()[1]))
        games.append(str(game))
    (sts.folder / "games.pgn").write_text("\n\n".join(games))
    (sts.folder / "barred.epd").write_text(wanted[0][0].epd())
    done = sts("mine", "games.pgn", *TEAM, "--exclude", "barred.epd", "-o", "c.epd", "-j", 1)
    assert "games.pgn:3" in done.stderr and "the games ran out" in done.stderr
    found = {board.epd() for board, _ in epd_lines(sts.folder / "c.epd")}
    assert found and found <= {board.epd() for board, _ in wanted[1:]}


@pytest.mark.threads
def test_replace_keeps_what_is_sound_and_refills_the_rest(mined, sts):
    sound = (mined[0].folder / "a.epd").read_text().splitlines()[0] + ' c1 "a note";'
    old = [
        sound,
        sound.replace(".001", ".002"),
        'k7/p7/P7/8/8/8/8/K7 w - - bm Kb2; id "Old(v9.1) Advancement of a/b/c Pawns.001";',
        '7k/7p/8/3q4/8/8/7P/3R2K1 w - - bm h4; id "Mined(v8.1) Advancement of f/g/h Pawns.001";',
    ]
    (sts.folder / "old.epd").write_text("\n".join(old))
    summary = sts.json("mine", *TEAM, "--replace", "old.epd", "-o", "new.epd", "-j", 2)
    assert summary["dropped"] == {"small_gap": 1, "misfiled": 1, "repeated_or_excluded": 1}
    reasons = {each["reason"]: each["id"] for each in summary["dropped_positions"]}
    assert reasons["misfiled"].startswith("Mined(v8.1)") and reasons["small_gap"].startswith("Old")
    assert summary["positions"] == summary["wanted"] == 4
    changed = ("--replace", "old.epd", "-o", "new.epd", "--resume", "--max-games", 1)
    assert "--max-games and --exclude" in sts("mine", *TEAM, *changed, status=2).stderr
    new = (sts.folder / "new.epd").read_text()
    assert sound in new and "Mined(v8.1) Advancement of f/g/h Pawns.002" in new
    assert "Mined(v9.1) Advancement of a/b/c Pawns.001" in new


def test_replace_keeps_the_scale_and_the_comments(mined, sts):
    sound = (mined[0].folder / "a.epd").read_text().splitlines()[0]
    start, best = re.match(r'(.* bm (\S+); id "[^"]*";)', sound).groups()
    (sts.folder / "old.epd").write_text(f'# Ours\n{start} c0 "{best}=10";\n')
    sts("mine", *TEAM, "--replace", "old.epd", "-o", "new.epd")
    assert (sts.folder / "new.epd").read_text().startswith(f'# Ours\n{start} c0 "{best}=10, ')


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-e stockfish", "-o FILE"),
        ("-o x.epd", "-e"),
        ("-o x.epd -e random", "engine"),
        ("-o x.epd -e stockfish absent.pgn", "absent.pgn"),
        ("-o x.epd -e stockfish --suite-name a(b", "--suite-name"),
        ("-o x.epd -e stockfish --replace plain.epd --per-theme 2", "--per-theme"),
        ("-o x.epd -e stockfish --replace plain.epd", "plain.epd:1"),
        ("-o x.epd -e stockfish --replace plain.epd --preset v2", "--preset"),
        ("-o x.epd -e stockfish --preset v3", "--preset"),
        ("-o new.epd --csv new.epd -e stockfish", "another output"),
    ],
)
def test_bad_usage_names_its_cause(sts, arguments, cause):
    (sts.folder / "plain.epd").write_text(f'{chess.Board().epd()} bm e4; id "plain.1";')
    assert cause in sts("mine", *arguments.split(), status=2).stderr
    assert not (sts.folder / "x.epd").exists()


def test_a_crashing_scout_is_reported(sts, mock):
    team = (*TEAM, "-e", mock("crash%4"), "--depth", 1)
    done = sts("mine", *team, "--per-theme", 1, "--max-games", 8, "-o", "x.epd", "-j", 1, status=3)
    assert "crashed" in done.stderr and (sts.folder / "x.epd").exists()
