#!/usr/bin/env python3
"""compare of two runs of 150,000 positions: its memory against that of report of one."""

from harness import ROOT, SCRATCH, finish, judge, sts

COPIES = 100


def main() -> None:
    (SCRATCH / "long.epd").write_text((ROOT / "epd/fresh-v1.epd").read_text() * COPIES)
    for seed in (1, 2):
        sts("-f", "long.epd", "-e", "random", "--seed", seed, "--out", f"{seed}.jsonl")
    for options in ((), ("--json",), ("--html", "page.html")):
        report = sts("report", "1.jsonl", *options).peak_mib
        compare = sts("compare", "1.jsonl", "2.jsonl", *options).peak_mib
        name = f"times the {report:.0f} MiB of report {' '.join(options[:1])}"
        judge(name, compare / report, at_most=2)
    finish()


if __name__ == "__main__":
    main()
