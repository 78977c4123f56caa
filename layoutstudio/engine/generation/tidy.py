"""Ranks sampled candidates, and untangles and snaps the best."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.boxes import likeness, lines
from layoutstudio.engine.cleanup.problem import BoxProblem
from layoutstudio.engine.cleanup.snap import snap
from layoutstudio.engine.cleanup.untangle import not_duplicates, relocate, separate, worst_collider
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import Flags, to_edges, to_numbers

from .context import GenerationContext

SNAP_REACH = 2.0
MIN_ROUGHNESS = 0.06  # below this all candidates tie, or the plainest kind of design would always win


class TidyResult(NamedTuple):
    """A candidate after clean-up."""

    problem: BoxProblem
    kept: Flags  # which of the movable boxes are still there
    collisions: int  # those that could not be removed


def roughness(problem: BoxProblem) -> float:
    """How much clean-up a raw candidate needs, per box: its collisions, and its distance from lining up."""
    count = len(problem) - problem.fixed
    collisions = problem.relations.severity.sum() + np.triu(problem.relations.duplicates, 1).sum()
    place = lines(problem.edges)
    gaps = np.abs(place[problem.fixed :, None] - place).min(2) + np.eye(len(problem))[problem.fixed :]
    misalignment = 0 if problem.overlaps else 10 * gaps.min(1).clip(max=0.03).sum()
    return max(float(collisions + misalignment) / count, MIN_ROUGHNESS)


def costs(
    problems: Sequence[BoxProblem], context: GenerationContext, shown: Sequence[Proposal], consensus: bool = False
) -> list[float]:
    """Each candidate's roughness plus its likeness to those `shown`. With `consensus`, typical ones cost less."""
    earlier = [
        (to_numbers(proposal.elements, context.kit), to_edges([e.bounds for e in proposal.elements], context.frame))
        for proposal in shown[-8:]
    ]

    def cost(problem: BoxProblem) -> float:
        repetition = max((likeness(*problem.movable, *other) for other in earlier), default=0)
        support = (
            sum(likeness(*problem.movable, *other.movable) for other in problems) / len(problems) if consensus else 0
        )
        return roughness(problem) + repetition - 3 * support

    return [cost(problem) for problem in problems]


def ranked_by_cost(
    problems: Sequence[BoxProblem], context: GenerationContext, shown: Sequence[Proposal], consensus: bool = False
) -> list[BoxProblem]:
    return [problems[place] for place in np.argsort(costs(problems, context, shown, consensus), kind="stable")]


def tidy(context: GenerationContext, problem: BoxProblem, may_drop: bool) -> TidyResult:
    """Untangles and snaps. A box that still collides is dropped if `may_drop`, and otherwise moved to a free place."""
    fixed, present = problem.fixed, np.arange(len(problem))
    if may_drop and not (kept := not_duplicates(problem)).all():
        problem, present = problem.only(kept), present[kept]
    total = len(kept) if may_drop else len(problem)
    for _ in range(len(problem) - fixed):
        separated = separate(problem)
        if (collider := worst_collider(separated)) is None:
            problem = separated
            break
        if may_drop:
            kept = np.arange(len(problem)) != collider
            problem, present = problem.only(kept), present[kept]
        elif moved := relocate(separated, collider):
            problem = moved
        else:
            problem = separated
            break
    if len(problem) > fixed:
        problem = snap(problem, SNAP_REACH, context.grid)
    if may_drop and not (kept := np.r_[np.ones(fixed, bool), context.clear_of_ignored(problem.edges[fixed:])]).all():
        problem, present = problem.only(kept), present[kept]
    return TidyResult(problem, np.isin(np.arange(fixed, total), present), int(problem.relations.colliding.sum()))


def best_of(context: GenerationContext, ranked: Sequence[BoxProblem], may_drop: bool) -> TidyResult:
    """The first candidate that tidies without loss, or else the one that loses least."""
    results = []
    for problem in ranked:
        results.append(result := tidy(context, problem, may_drop))
        if not result.collisions and result.kept.mean() >= 0.8:
            return result
    return min(results, key=lambda result: (result.collisions, -result.kept.sum()))
