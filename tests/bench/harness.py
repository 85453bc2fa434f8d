"""What the benchmarks share: running and measuring programs, and judging a target."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("STS_RATING_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "sts_rating"

_scratch = tempfile.TemporaryDirectory(prefix="sts-bench-")
SCRATCH = Path(_scratch.name)
_missed: list[str] = []


@dataclass(frozen=True)
class Measurement:
    seconds: float
    cpu_seconds: float  # children included
    peak_mib: float  # of the largest process
    stdout: str


def measure(command: Sequence[object], status: int = 0) -> Measurement:
    """Runs a command in SCRATCH under GNU time, whose own memory, unlike Python's, is tiny."""
    usage = SCRATCH / "usage"
    started = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "-qo", usage, "-f", "%U %S %M", *map(str, command)],
        cwd=SCRATCH,
        capture_output=True,
        text=True,
    )
    seconds = time.perf_counter() - started
    if done.returncode != status:
        sys.exit(f"{command} ended with status {done.returncode}:\n{done.stderr}")
    user, system, peak_kib = map(float, usage.read_text().split())
    return Measurement(seconds, user + system, peak_kib / 1024, done.stdout)


def sts(*arguments: object, status: int = 0) -> Measurement:
    return measure([PROGRAM, *arguments], status)


def median_run(*arguments: object) -> Measurement:
    """The one of five runs that took the median time."""
    return sorted((sts(*arguments) for _ in range(5)), key=lambda run: run.seconds)[2]


def judge(
    name: str, value: float, at_most: float | None = None, at_least: float | None = None
) -> None:
    """Prints a figure against its target; finish() then fails if any was missed."""
    met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
    target = f"at most {at_most:g}" if at_most is not None else f"at least {at_least:g}"
    print(f"{'ok    ' if met else 'MISSED'} {name}: {value:.3f} ({target})", flush=True)
    if not met:
        _missed.append(name)


def finish() -> None:
    sys.exit(1 if _missed else 0)
