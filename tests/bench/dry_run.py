#!/usr/bin/env python3
"""A dry run of many epochs takes the time of one."""

from harness import finish, judge, sts


def main() -> None:
    model = ("-e", "llm:vllm/m", "--base-url", "http://127.0.0.1:1/v1")
    one, many = (sts("-f", "fresh-v2", *model, "--dry-run", "--epochs", n) for n in (1, 100))
    judge("CPU time of 100 epochs over that of one", many.cpu_seconds / one.cpu_seconds, at_most=2)
    finish()


main()
