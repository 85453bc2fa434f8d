"""A suite's positions, and what a reply to one earns."""

import atexit
import contextlib
import json
import os
import signal
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from sts_rating._commands import Suite, call
from sts_rating._program import PROGRAM, Error


class Position(TypedDict):
    """Plain data, which holds all that `score` needs."""

    id: str
    theme: str
    theme_title: str
    fen: str
    prompt: str
    best_move: str | None  # in SAN; None where the suite only names moves to avoid
    max_points: int
    table: str  # "e2e4=10 d2d4=5"
    unlisted_points: int
    replies: str | None  # in a value table, the best answer to each of its moves
    history: str | None  # "e4 e5 Nf3"
    # A Lichess puzzle's; otherwise empty or None.
    later_prompts: list[str]
    solution: list[str]
    rating: int | None
    tags: str | None


class Score(TypedDict):
    move: str | None  # as coordinates, like "g1f3"
    san: str | None
    outcome: Literal["move", "illegal", "no_answer"]
    detail: str | None  # why there is no move
    points: int
    max_points: int
    loss: float | None  # in percent; None without a value table
    best: bool
    cut_off: bool  # as `finish_reason` says or, without one, as the text looks
    goes_on: bool  # a puzzle's move is right, and its next step is due


def positions(suite: Suite | None = None, **options: object) -> list[Position]:
    """The positions of a named suite, or of files. The default is "all-moves".

    The options are those of `sts_rating positions`, such as `limit`, `position_as` and `prompt`.
    """
    found: list[Position] = call("positions", [], {"file": suite} | options)["positions"]
    return found


class _Scorer:
    """A running `sts_rating score`, which serves one thread at a time."""

    def __init__(self) -> None:
        (its_input, requests), (results, its_output) = os.pipe(), os.pipe()
        # Unbuffered, or a fork could send half a request again.
        self.requests = os.fdopen(requests, "wb", buffering=0)
        self.results = os.fdopen(results, "rb")
        self.owner = os.getpid()
        try:
            # Popen would hang if another thread forked meanwhile. In a group of its own, the
            # scorer outlives a Ctrl-C that Python handles. Conda's Python has no `setsid` here.
            ends = [(os.POSIX_SPAWN_DUP2, its_input, 0), (os.POSIX_SPAWN_DUP2, its_output, 1)]
            words = [PROGRAM, "score"]
            self.pid = os.posix_spawn(PROGRAM, words, os.environ, file_actions=ends, setpgroup=0)
        finally:
            os.close(its_input)
            os.close(its_output)

    def ask(self, request: bytes) -> bytes:
        with contextlib.suppress(BrokenPipeError):
            while request:
                request = request[self.requests.write(request) :]
        line = self.results.readline()
        if not line.endswith(b"\n"):
            raise Error("the process that scores replies has ended", 3)
        return line

    def close(self) -> None:
        if self.owner == os.getpid():
            # Closing the pipe is not enough while a fork has a copy of it.
            with contextlib.suppress(ChildProcessError):
                if os.waitpid(self.pid, os.WNOHANG)[0] == 0:
                    os.kill(self.pid, signal.SIGKILL)
                    os.waitpid(self.pid, 0)
        self.requests.close()
        self.results.close()


# `pop` and `append` are atomic, so there is no lock that a fork could leave held.
_idle: list[_Scorer] = []


def _take_scorer() -> _Scorer:
    while True:
        try:
            scorer = _idle.pop()
        except IndexError:
            return _Scorer()
        if scorer.owner == os.getpid():
            return scorer
        scorer.close()


@atexit.register
def _close_scorers() -> None:
    while _idle:
        _idle.pop().close()


_SCORED_BY = ("fen", "max_points", "table", "unlisted_points", "solution", "replies", "history")


def score(
    position: Mapping[str, Any], reply: str, *, finish_reason: str | None = None, step: int = 0
) -> Score:
    """Reads a model's whole reply as a live model's is read, and says what it earns.

    `position` is one of `positions`. `finish_reason` is the provider's, such as "length". Without
    it, text that could be reasoning which was cut off earns only by a labelled answer. In a
    puzzle, `step=1` scores the reply to the first of `later_prompts`, and so on.
    """
    request = {key: position[key] for key in _SCORED_BY if key in position}
    request.update(reply=reply, finish_reason=finish_reason, step=step)
    line = json.dumps(request).encode() + b"\n"
    scorer = _take_scorer()
    try:
        answer = scorer.ask(line)
    except BaseException:
        scorer.close()  # its answer may still come, and must not pass for the next one's
        raise
    _idle.append(scorer)
    result = json.loads(answer.decode())
    if "error" in result:
        raise Error(result["error"])
    scored: Score = result
    return scored


Text = str | Sequence[Mapping[str, Any]]  # plain, or a list of messages


def _reply(prompt: Text, completion: Text) -> str:
    if not isinstance(completion, str):
        said = [one.get("content") for one in completion if one["role"] == "assistant"]
        return said[-1] or ""
    # Reasoning that the prompt opened is no answer until the model closes it.
    is_open = isinstance(prompt, str) and prompt.rstrip().endswith("<think>")
    return "<think>" + completion if is_open else completion


def reward(
    completions: Sequence[Text], prompts: Sequence[Text] = (), **columns: Any
) -> list[float]:
    """A reward function for TRL's GRPOTrainer, whose dataset has the columns of `positions`.

    A move earns minus its loss, from 0 to -1, or without a value table its share of the points.
    A completion that has no legal move or was cut off earns -1.
    """
    rewards = []
    for row, completion in enumerate(completions):
        position = {key: columns[key][row] for key in _SCORED_BY if key in columns}
        result = score(position, _reply(prompts[row] if prompts else "", completion))
        if not result["move"] or result["cut_off"]:
            rewards.append(-1.0)
        elif result["loss"] is not None:
            rewards.append(-result["loss"] / 100)
        else:
            rewards.append(1.0 if result["goes_on"] else result["points"] / result["max_points"])
    return rewards
