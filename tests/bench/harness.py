"""What the benchmarks share: running and measuring programs, and judging a target."""

import itertools
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("STS_RATING_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "sts_rating"

_scratch = tempfile.TemporaryDirectory(prefix="sts-bench-")
SCRATCH = Path(_scratch.name)
_missed: list[str] = []
# Student's t for a 95% interval, from 1 degree of freedom up. The last also serves for more.
_T = (12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23, 2.2, 2.18, 2.16, 2.14, 2.13)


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


def interval(samples: Sequence[float]) -> tuple[float, float]:
    """At 95%, for the geometric mean."""
    logs = [math.log(sample) for sample in samples]
    margin = _T[min(len(logs) - 1, len(_T)) - 1] * statistics.stdev(logs) / len(logs) ** 0.5
    return math.exp(statistics.mean(logs) - margin), math.exp(statistics.mean(logs) + margin)


def judge_mean(name: str, samples: Sequence[float], **limit: float) -> None:
    """`limit` is judge's at_most or at_least."""
    low, high = interval(samples)
    name += f" [{low:.3f} to {high:.3f} from {len(samples)} rounds]"
    judge(name, statistics.geometric_mean(samples), **limit)


def race(
    name: str,
    own: Callable[[], float],
    rivals: Mapping[str, Callable[[], float]],
    seconds: float,
    **limit: float,
) -> None:
    """Judges the figure that `own` gives, divided by each rival's.

    A machine's speed drifts, so they take turns, and each round reverses the order. A rival leaves
    once its interval is clear of the limit, though not in the first quarter of `seconds`. After
    `seconds`, no round starts but a second one.
    """
    (bound,) = limit.values()
    ratios: dict[str, list[float]] = {rival: [] for rival in rivals}
    started = time.perf_counter()
    for turn in itertools.count():
        runners = [own, *(rivals[rival] for rival in ratios)]
        figures = {runner: runner() for runner in runners[:: -1 if turn % 2 else 1]}
        spent = (time.perf_counter() - started) / seconds
        for rival in list(ratios):
            ratios[rival].append(figures[own] / figures[rivals[rival]])
            if turn == 0 or spent < 0.25:
                continue
            low, high = interval(ratios[rival])
            if spent > 1 or not low <= bound <= high:
                judge_mean(f"{name}, over {rival}", ratios.pop(rival), **limit)
        if not ratios:
            return


def finish() -> None:
    sys.exit(1 if _missed else 0)
