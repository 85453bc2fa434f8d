#!/usr/bin/env python3
"""Games of Stockfish: the program's CPU time, and its speed over fastchess and c-chess-cli.

Those two are taken from PATH. Usage: match_peers.py [RACE...]
"""

import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field

from harness import PROGRAM, ROOT, SCRATCH, finish, judge, judge_mean, race

ENGINE = shutil.which("stockfish") or "/usr/games/stockfish"
PEERS = [name for name in ("c-chess-cli", "fastchess") if shutil.which(name)]


@dataclass(frozen=True)
class Race:
    games: int
    last_move: int  # a draw after it; 0 for whole games
    on_clock: bool
    jobs: int
    seconds: float
    at_least: float


# Short games let 2,000 be played several times. On a clock each program gets other games, and the
# last move keeps them as long.
RACES = {
    "100": Race(100, 0, False, 1, 400, 1.05),
    "100-j2": Race(100, 0, False, 2, 200, 1.05),
    "2000": Race(2000, 10, False, 1, 900, 1.05),
    "clock": Race(20, 20, True, 2, 450, 1),
}


def write_book() -> None:
    """A built-in suite's positions, as FENs: the one kind of book that all three read.

    They lose their castling rights, so that all three play the same games at fixed nodes:
    c-chess-cli resets the fifty-move counter on castling.
    """
    lines = map(str.split, (ROOT / "epd" / "fresh-v1.epd").read_text().splitlines())
    (SCRATCH / "book.epd").write_text("".join(f"{line[0]} {line[1]} - - 0 1\n" for line in lines))


def command_of(name: str, plan: Race) -> list[str]:
    games, last, jobs = plan.games, plan.last_move, plan.jobs
    peer = (
        f"-engine cmd={ENGINE} name=a -engine cmd={ENGINE} name=b -each option.Hash=16 "
        f"{'tc=1+0.01' if plan.on_clock else 'nodes=1000'} -repeat -concurrency {jobs}"
    )
    # Neither peer lets a move overstep the clock.
    own = "--clock 1+0.01 --clock-margin 0" if plan.on_clock else "--nodes 1000"
    arguments, ending = {
        "sts_rating": (
            f"match {own} -h 16 -e {ENGINE} -e {ENGINE} -j {jobs} --games {games} "
            "--openings book.epd --pgn games.pgn",
            f"--max-moves {last}",
        ),
        "fastchess": (
            f"{peer} -rounds {games // 2} -openings file=book.epd format=epd "
            "-pgnout file=games.pgn",
            f"-maxmoves {last}",
        ),
        "c-chess-cli": (
            f"{peer} -games {games} -openings file=book.epd -pgn games.pgn",
            f"-draw number={last} count={last} score=2000000000",
        ),
    }[name]
    program = str(PROGRAM) if name == "sts_rating" else name
    return [program, *arguments.split(), *(ending.split() if last else [])]


@dataclass
class Runner:
    name: str
    plan: Race
    cpu_percents: list[float] = field(default_factory=list)
    games: int = 0
    plies: int = 0
    losses_on_time: int = 0

    def games_a_second(self) -> float:
        pgn = SCRATCH / "games.pgn"
        pgn.unlink(missing_ok=True)
        command, quiet = command_of(self.name, self.plan), subprocess.DEVNULL
        started = time.perf_counter()
        with subprocess.Popen(command, cwd=SCRATCH, stdout=quiet, stderr=quiet) as process:
            # Linux keeps a process's own CPU time apart from its children's until it is reaped.
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
            seconds = time.perf_counter() - started
            with open(f"/proc/{process.pid}/stat") as stat:
                ticks = [int(count) for count in stat.read().rpartition(")")[2].split()[11:15]]
        if process.returncode != 0:
            sys.exit(f"{command} ended with status {process.returncode}")
        self.cpu_percents.append(100 * sum(ticks[:2]) / max(1, sum(ticks[2:])))
        text = pgn.read_text()
        plies = re.findall(r'\[PlyCount "(\d+)"]', text)
        assert len(plies) == self.plan.games
        self.games += len(plies)
        self.plies += sum(map(int, plies))
        self.losses_on_time += text.count('[Termination "time forfeit"]')
        print(f"       {self.name}: {seconds:.2f} s", flush=True)
        return len(plies) / seconds


def run(title: str, plan: Race) -> None:
    own, peers = Runner("sts_rating", plan), [Runner(name, plan) for name in PEERS]
    rivals = {peer.name: peer.games_a_second for peer in peers}
    race(
        f"{title}: games a second", own.games_a_second, rivals, plan.seconds, at_least=plan.at_least
    )
    while len(own.cpu_percents) < 2:
        own.games_a_second()
    judge_mean(f"{title}: CPU time, % of the engines'", own.cpu_percents, at_most=5)
    for runner in (own, *peers):
        print(f"       {runner.name}: {runner.plies / runner.games:.1f} plies a game")
    if plan.on_clock and peers:
        fewest = min(100 * peer.losses_on_time / peer.games for peer in peers)
        lost = 100 * own.losses_on_time / own.games
        judge(f"{title}: % of {own.games} games lost on time", lost, at_most=fewest)


if len(PEERS) < 2:
    print("not raced: whichever of fastchess and c-chess-cli is not in PATH")
write_book()
for title in sys.argv[1:] or RACES:
    run(title, RACES[title])
finish()
