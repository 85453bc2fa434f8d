"""report --elo."""

import pytest

PLAYERS = ("-e", "random", "--name", "new", "-e", "random", "--random-resign", 2, "--name", "a=b")
GAMES = ("match", "--games", 20, "--max-moves", 30, *PLAYERS)


def test_stored_games_are_rated_as_a_match_with_that_anchor_is(sts):
    anchored = sts.json(*GAMES, "--elo", 1500, "--out", "anchored")
    sts(*GAMES, "--out", "plain", "--pgn", "games.pgn")
    for games in ("plain", "games.pgn"):
        report = sts.json("report", games, "--elo", "a=b = 1500")
        assert (report["scale"], report["rating"]) == ("anchors", anchored["rating"])
    moved = sts.json("report", "anchored", "--elo", "a=b=1000")["rating"]
    assert moved["elo"] == pytest.approx(anchored["rating"]["elo"] - 500)


def test_a_wrong_anchor_is_refused(sts):
    sts(*GAMES, "--out", "games")
    for values, message in (
        (["old=1500"], "no game has a player called 'old'; they have\n  new\n  a=b"),
        (["1500"], "NAME=ELO"),
        (["new=1,500"], "NAME=ELO"),
        (["new=1", "new=2"], "two ratings"),
    ):
        options = [f"--elo={value}" for value in values]
        assert message in sts("report", "games", *options, status=2).stderr


def test_the_ladder_keeps_its_scale(sts):
    sts("match", "--ladder", "--games", 2, "-e", "ladder:-800", "--name", "me", "--out", "games")
    assert "leave out --elo" in sts("report", "games", "--elo", "me=9", status=2).stderr
