#!/usr/bin/env python3
"""match plays as many games a second as fastchess and c-chess-cli, which are taken from PATH.

Usage: match_peers.py [GAMES_AT_1000_NODES [GAMES_ON_THE_CLOCK]]
"""

import shutil
import sys
from collections.abc import Iterator
from typing import TextIO

import chess.pgn

from harness import PROGRAM, ROOT, SCRATCH, finish, judge, measure

NODES_GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
CLOCK_GAMES = int(sys.argv[2]) if len(sys.argv) > 2 else 100
ENGINE = shutil.which("stockfish") or "/usr/games/stockfish"
# On a clock each program gets other games, so all are drawn at this move to keep them as long.
LAST_MOVE = 30


def write_book() -> None:
    """The built-in suite's positions, as FENs: the one kind of book that all three read."""
    lines = (ROOT / "epd" / "fresh-v1.epd").read_text().splitlines()
    fens = [line.split()[:4] for line in lines if not line.startswith("#")]
    (SCRATCH / "book.epd").write_text("".join(f"{' '.join(fen)} 0 1\n" for fen in fens if fen))


def commands(games: int, on_clock: bool) -> dict[str, str]:
    engines = f"-engine cmd={ENGINE} name=a -engine cmd={ENGINE} name=b -each option.Hash=16"
    peer = f"{engines} {'tc=1+0.01' if on_clock else 'nodes=1000'} -repeat -concurrency 1"
    own = f"--clock 1+0.01 --max-moves {LAST_MOVE}" if on_clock else "--nodes 1000"
    return {
        "sts_rating": f"match {own} -h 16 -e {ENGINE} -e {ENGINE} -j 1 --games {games} "
        "--openings book.epd --pgn games.pgn",
        "fastchess": f"{peer} -rounds {games // 2} -openings file=book.epd format=epd "
        f"-pgnout file=games.pgn {f'-maxmoves {LAST_MOVE}' if on_clock else ''}",
        "c-chess-cli": f"{peer} -games {games} -openings file=book.epd -pgn games.pgn "
        f"{f'-draw number={LAST_MOVE + 1} count=1 score=32767' if on_clock else ''}",
    }


def iter_games(file: TextIO) -> Iterator[chess.pgn.Game]:
    while game := chess.pgn.read_game(file):
        yield game


def race(title: str, games: int, on_clock: bool) -> None:
    rates = {}
    for name, arguments in commands(games, on_clock).items():
        pgn = SCRATCH / "games.pgn"
        pgn.unlink(missing_ok=True)
        run = measure([PROGRAM if name == "sts_rating" else name, *arguments.split()])
        with pgn.open() as file:
            plies = [game.end().ply() - game.ply() for game in iter_games(file)]
        rates[name] = len(plies) / run.seconds
        print(f"{name}: {len(plies)} games, {sum(plies)} plies, in {run.seconds:.1f} s")
    share = rates.pop("sts_rating") / max(rates.values())
    judge(f"games a second {title}, relative to the faster peer", share, at_least=0.97)


if not (shutil.which("fastchess") and shutil.which("c-chess-cli")):
    print("skipped: fastchess and c-chess-cli are not both in PATH")
    finish()
write_book()
race("at 1,000 nodes", NODES_GAMES, on_clock=False)
race("at 1+0.01", CLOCK_GAMES, on_clock=True)
finish()
