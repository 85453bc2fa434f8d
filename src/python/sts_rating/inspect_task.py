"""A suite as a task for Inspect: `inspect eval sts_rating/suite`."""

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
    # Inspect's other reasons are ones that providers use too.
    reason = output.stop_reason if output.choices and output.stop_reason != "unknown" else None
    return sts_rating.score(
        state.metadata, output.completion, finish_reason=reason, step=state.store.get(STEP, 0)
    )


@solver
def play() -> Solver:
    """Asks once, and in a puzzle goes on while the moves are right, each in a new conversation."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        system = [message for message in state.messages if message.role == "system"]
        state = await generate(state)
        for step, prompt in enumerate(state.metadata["later_prompts"], 1):
            if not _judged(state)["goes_on"]:
                break
            state.messages = [*system, ChatMessageUser(content=prompt)]
            state = await generate(state)
            state.store.set(STEP, step)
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


def _sample(position: sts_rating.Position) -> Sample:
    theme, title = position["theme"], position["theme_title"]
    return Sample(
        id=position["id"],
        input=position["prompt"],
        target=position["best_move"] or "",
        metadata={**position, "theme_label": theme if theme == title else f"{theme} {title}"},
    )


@task
def suite(
    suite: str | list[str] = "fresh",
    limit: int | None = None,
    filter: str | None = None,
    seed: int | None = None,
    prompt: str | None = None,
) -> Task:
    """Asks for the best move in each position of a chess suite.

    Args:
        suite: A name such as "sts-v5", or EPD or puzzle files.
        limit: This many positions, spread evenly over the themes.
        filter: A regular expression that the ids must match.
        seed: Chooses the positions for `limit`.
        prompt: A file with a template for the prompt.
    """
    found = sts_rating.positions(suite, limit=limit, filter=filter, seed=seed, prompt=prompt)
    return Task(
        dataset=MemoryDataset([_sample(position) for position in found], name=str(suite)),
        solver=play(),
        scorer=[points(), legal()],
    )
