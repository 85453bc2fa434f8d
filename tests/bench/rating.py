"""The cost of the rating loop, how it scales with workers and positions, and its memory."""

import statistics
import subprocess
import sys
from pathlib import Path

from harness import BUILD, PROGRAM, SCRATCH, finish, judge, measure, sts

ROUNDS = 21
INSTANT = BUILD / "tests" / "mock_engine"


def main() -> None:
    subprocess.run([PROGRAM, "suites", "--fetch", SCRATCH], check=True, capture_output=True)
    suite = SCRATCH / "STS1-STS15_LAN_v5.epd"
    large = Path(SCRATCH, "large.epd")
    large.write_text(suite.read_text() * 10)

    bare, own, scaled = [], [], []
    for _ in range(ROUNDS):
        bare.append(measure([BUILD / "tests" / "bare_loop", suite, INSTANT]).seconds)
        own.append(sts("-f", suite, "-e", INSTANT, "-j", 1))
        scaled.append(sts("-f", large, "-e", INSTANT, "-j", 1).seconds)
    floor, typical = statistics.median(bare), statistics.median(run.seconds for run in own)
    print(f"       bare loop {1000 * floor:.0f} ms, sts_rating {1000 * typical:.0f} ms")
    judge("1,500 instant answers, against the bare loop", typical / floor, at_most=2)
    judge("peak memory on v5, MiB", max(run.peak_mib for run in own), at_most=25)
    judge("15,000 positions, against 1,500", statistics.median(scaled) / typical, at_most=11)

    if "--quick" not in sys.argv:
        stockfish = ("-f", suite, "-e", "stockfish", "--movetime", 50, "--limit", 600)
        one, two = (sts(*stockfish, "-j", jobs).seconds for jobs in (1, 2))
        judge("Stockfish at 50 ms, -j 2 against -j 1", one / two, at_least=1.9)
    finish()


main()
