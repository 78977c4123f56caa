"""Simulated annealing of a population of slicing plans. It stops by a count of steps, so a seed gives one result."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.engine.worker import stop_if_superseded

from .costs import CostModel, Costs
from .moves import EXPLORING, POLISHING, moved
from .slicing import EDGE, Slicings, boxes_of
from .starts import hall_starts, sampled_starts

POPULATION, HALL_STARTS = 256, 128
STEPS = 0.45  # times the square of the number of pieces
HOT, COLD = 5.0, 0.06  # temperatures, in units of cost
REPLACED = 0.4  # this share of the plans gives way to copies of better ones, some 40 times in a run
SELECTIONS = 40
POLISHED = 0.25  # the last share of the steps, which mostly move walls
KEPT, UNLIKE = 4, 4  # plans of a run that are kept, and the lines by which some wall of each differs from the others'


class SearchResult(NamedTuple):
    """One plan at the end of a run."""

    cost: float
    is_sound: bool
    boxes: Ints  # [side, piece]


def annealed(
    model: CostModel, samples: Sequence[Floats], rng: np.random.Generator, effort: float
) -> list[SearchResult]:
    """The cheapest few plans that differ. `samples` hold the edges of the pieces that are used at first."""
    pieces = model.pieces
    plans = _starting(model, samples, rng)
    boxes, costs = _measured(model, plans)
    steps = round(effort * STEPS * max(min(len(pieces.weights), 20), 7) ** 2)
    soundest: list[SearchResult] = []  # in case a plan that breaks a constraint takes the population over
    for step, temperature in enumerate(np.geomspace(HOT * model.hardness, COLD, steps)):
        stop_if_superseded()
        chances = POLISHING if step > (1 - POLISHED) * steps else EXPLORING
        tried = moved(plans, costs, pieces, chances, rng)
        new_boxes, new_costs = _measured(model, tried)
        if new_costs.is_sound.any():
            plan = np.where(new_costs.is_sound, new_costs.total, np.inf).argmin()
            if not soundest or new_costs.total[plan] < soundest[0].cost:
                soundest = [SearchResult(float(new_costs.total[plan]), True, new_boxes[..., plan])]
        taken = new_costs.total - costs.total < temperature * rng.exponential(size=POPULATION)
        plans, boxes = tried.where(taken, plans), np.where(taken, new_boxes, boxes)
        costs = Costs(*(np.where(taken, new, old) for new, old in zip(new_costs, costs, strict=True)))
        if step % max(steps // SELECTIONS, 1) == 0:
            ranked, count = np.argsort(costs.total, kind="stable"), int(REPLACED * POPULATION)
            kept = np.concatenate([ranked[:-count], ranked[:count]])
            plans, boxes = plans.taken(kept), boxes.take(kept, -1)
            costs = Costs._make(each.take(kept, -1) for each in costs)
    found, left = list[SearchResult](), np.argsort(costs.total, kind="stable")
    while len(left) and len(found) < KEPT:
        best = boxes[..., left[0]]
        found.append(SearchResult(float(costs.total[left[0]]), bool(costs.is_sound[left[0]]), best))
        left = left[np.abs(boxes[..., left] - best[..., None]).max((0, 1)) >= UNLIKE]
    return found if any(outcome.is_sound for outcome in found) else found + soundest


def _measured(model: CostModel, plans: Slicings) -> tuple[Ints, Costs]:
    boxes, used = boxes_of(plans, model.grid, model.pieces.widths), np.empty(plans.order.shape, bool)
    used[plans.order, np.arange(len(plans.counts))] = np.arange(len(used))[:, None] < plans.counts
    return boxes, model(boxes, used)


def _starting(model: CostModel, samples: Sequence[Floats], rng: np.random.Generator) -> Slicings:
    """Some of the starts stay as they are, and the others are stirred more and more."""
    pieces, count = model.pieces, len(model.pieces.weights)
    sampled, around_hall = (
        list(sampled_starts(pieces, samples)),
        list(hall_starts(pieces, model.grid, rng, HALL_STARTS)),
    )
    starts = sampled * max(len(around_hall) // len(sampled), 1) + around_hall
    unused = [piece for piece in range(count) if piece not in pieces.at_first]
    orders = [order + unused for order, _ in starts]
    levels = [[EDGE, *cuts] + [EDGE] * (len(unused) + 1) for _, cuts in starts]
    chosen = rng.permutation(POPULATION) % len(starts)
    plans = Slicings(
        np.array(orders).T.take(chosen, 1),
        np.array(levels).T.take(chosen, 1),
        rng.random((count + 1, POPULATION)) < 0.7,
        np.repeat(pieces.weights[:, None], POPULATION, 1),
        np.full(POPULATION, len(pieces.at_first)),
    )
    costs = _measured(model, plans)[1]
    for share in (0.8, 0.6, 0.4, 0.2):
        tried = moved(plans, costs, pieces, EXPLORING, rng)
        plans = tried.where(np.arange(POPULATION) >= (1 - share) * POPULATION, plans)
    return plans
