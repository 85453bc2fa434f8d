"""A suite as a task for Inspect: `inspect eval sts_rating/suite`."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import (
    Metric,
    SampleScore,
    Score,
    Scorer,
    Target,
    grouped,
    mean,
    metric,
    scorer,
    stderr,
)
from inspect_ai.solver import Generate, Solver, TaskState, solver

import sts_rating

STEP = "sts_rating_step"  # in a sample's store: which move of a puzzle was asked last


def _judged(state: TaskState) -> sts_rating.Score:
    output = state.output
    reason = output.stop_reason if output.choices else "unknown"
    # Inspect turns a rejected request into a reply that has one of these reasons and no usage.
    is_rejected = reason in ("model_length", "content_filter") and not output.usage
    if output.error or is_rejected:
        raise sts_rating.Error(f"the request failed: {output.error or output.completion}", 3)
    return sts_rating.score(
        state.metadata, output.completion, finish_reason=reason, step=state.store.get(STEP, 0)
    )


@solver
def play() -> Solver:
    """Asks once, and in a puzzle goes on while the moves are right, each in a new conversation."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        system = [message for message in state.messages if message.role == "system"]
        state = await generate(state)
        while _judged(state)["goes_on"]:
            step = state.store.get(STEP, 0)
            prompt = state.metadata["later_prompts"][step]
            state.messages = [*system, ChatMessageUser(content=prompt)]
            state = await generate(state)
            state.store.set(STEP, step + 1)
        return state

    return solve


@metric
def share() -> Metric:
    """The share of all points, in which a position weighs as much as it can earn."""

    def compute(scores: list[SampleScore]) -> float:
        weights: list[int] = [(one.sample_metadata or {})["max_points"] for one in scores]
        earned = sum(one.score.as_float() * most for one, most in zip(scores, weights, strict=True))
        return earned / sum(weights) if scores else float("nan")

    return compute


@scorer(metrics=[share(), stderr(), grouped(share(), "theme_label", all=False)])
def points() -> Scorer:
    async def judge(state: TaskState, target: Target) -> Score:
        result = _judged(state)
        return Score(
            value=result["points"] / result["max_points"],
            answer=result["san"],
            explanation=result["detail"],
            metadata=dict(result),
        )

    return judge


@scorer(metrics=[mean()])
def legal() -> Scorer:
    async def judge(state: TaskState, target: Target) -> Score:
        return Score(value=float(_judged(state)["outcome"] == "move"))

    return judge


@scorer(metrics=[mean(), stderr()])
def loss() -> Scorer:
    """In percent, as in a report."""

    async def judge(state: TaskState, target: Target) -> Score:
        return Score(value=_judged(state)["loss"] or 0.0)

    return judge


def _sample(position: sts_rating.Position) -> Sample:
    theme, title = position["theme"], position["theme_title"]
    return Sample(
        id=position["id"],
        input=position["prompt"],
        target=position["best_move"] or "",
        metadata={**position, "theme_label": theme if theme == title else f"{theme} {title}"},
    )


def _in_turns(positions: list[sts_rating.Position]) -> list[sts_rating.Position]:
    """The themes take turns, since Inspect's own --limit takes the first samples."""
    turns: defaultdict[str, Iterator[int]] = defaultdict(count)
    return sorted(positions, key=lambda position: next(turns[position["theme"]]))


@task
def suite(
    suite: str | list[str] | None = None,
    limit: int | None = None,
    filter: str | None = None,
    seed: int | None = None,
    prompt: str | None = None,
    position_as: str | None = None,
) -> Task:
    """Asks for the best move in each position of a chess suite.

    Args:
        suite: A name such as "sts-v5", or EPD or puzzle files. The default is "all-moves".
        limit: This many positions, spread evenly over the themes. Without a suite, 200.
        filter: A regular expression that the ids must match.
        seed: Chooses the positions for `limit`.
        prompt: A file with a template for the prompt.
        position_as: Whether the prompt gives the "fen" (the default), the game's "moves" or "both".
    """
    if suite is None:
        suite, limit = "all-moves", 200 if limit is None else limit
    found = sts_rating.positions(
        suite, limit=limit, filter=filter, seed=seed, prompt=prompt, position_as=position_as
    )
    has_values = all(position["replies"] for position in found)
    return Task(
        dataset=MemoryDataset(
            [_sample(position) for position in _in_turns(found)], name=str(suite)
        ),
        solver=play(),
        scorer=[*([loss()] if has_values else []), points(), legal()],
    )
