"""A UCI engine whose search is a line of shell, for tests that decide its every word."""

SCRIPT = """#!/bin/sh
searches=0
while read -r line; do
    case $line in
    uci) printf 'id name Shell\\nuciok\\n' ;;
    isready) echo readyok ;;
    position*) position=$line ;;
    go*) searches=$((searches + 1))
        case $position in *r2q1rk1/1b1nbpp1*) echo bestmove h4h5 ;; *) SEARCH ;; esac ;;
    quit) exit ;;
    esac
done
"""


def shell_engine(path, search):
    """`search` may use $position and $searches. The trial of a limit does not reach it."""
    path.write_text(SCRIPT.replace("SEARCH", search))
    path.chmod(0o755)
    return path


def pawn_suite(count=48):
    """Positions that differ in Black's pawns, where e2e4 is right and a2a3 is wrong."""
    ranks = [f"{mask:08b}".replace("1", "p").replace("0", "1") for mask in range(1, count + 1)]
    for run in range(7, 1, -1):
        ranks = [rank.replace("1" * run, str(run)) for rank in ranks]
    return "".join(
        f'4k3/{rank}/8/8/8/8/P3P3/4K3 w - - bm e4; id "P.{number:02}";\n'
        for number, rank in enumerate(ranks, 1)
    )
