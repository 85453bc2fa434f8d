"""The cost of the rating loop, how it scales with workers and positions, and its memory."""

import sys

from harness import BUILD, SCRATCH, finish, judge, measure, race, sts

INSTANT = BUILD / "tests" / "mock_engine"


def main() -> None:
    sts("suites", "--fetch", SCRATCH)
    suite, large = SCRATCH / "STS1-STS15_LAN_v5.epd", SCRATCH / "large.epd"
    large.write_text(suite.read_text() * 10)
    instant = ("-e", INSTANT, "-j", 1)

    def bare() -> float:
        return measure([BUILD / "tests" / "bare_loop", suite, INSTANT]).seconds

    def usual() -> float:
        return sts("-f", suite, *instant).seconds

    def tenfold() -> float:
        return sts("-f", large, *instant).seconds

    race("time for 1,500 instant answers", usual, {"the bare loop": bare}, 20, at_most=1.5)
    race("time for 15,000", tenfold, {"1,500": usual}, 10, at_most=11)
    run = sts("-f", suite, *instant)
    judge(f"peak MiB for 1,500, in {run.seconds:.2f} s", run.peak_mib, at_most=25)

    if "--quick" not in sys.argv:
        stockfish = ("-f", suite, "-e", "stockfish", "--movetime", 50, "--limit", 600)
        one, two = (sts(*stockfish, "-j", jobs).seconds for jobs in (1, 2))
        judge("Stockfish at 50 ms, -j 2 against -j 1", one / two, at_least=1.9)
    finish()


main()
