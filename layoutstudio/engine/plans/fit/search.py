"""Simulated annealing of a population of slicing plans. It stops by a count of steps, so a seed gives one result."""

from collections.abc import Iterator, Sequence

import numpy as np

from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.engine.worker import stop_if_superseded

from .costs import CostModel, Costs
from .moves import EXPLORING, POLISHING, moved
from .slicing import EDGE, Slicings, boxes_of, slicing_of

POPULATION = 256
STEPS_PER_PIECE = 9
HOT, COLD = 2.0, 0.05  # temperatures, in units of cost
SELECT_EVERY, REPLACED = 3, 0.25  # so often, this share of the plans gives way to copies of better ones
POLISHED = 0.25  # the last share of the steps, which mostly move walls


def annealed(
    model: CostModel, samples: Sequence[Floats], rng: np.random.Generator, effort: float = 1
) -> Iterator[Ints]:
    """The [side, piece] boxes of the plans at the end, the cheapest first. `samples` hold the first pieces' edges."""
    pieces = model.pieces
    plans = _starting(model, samples, rng)
    boxes, costs = _measured(model, plans)
    steps = round(effort * STEPS_PER_PIECE * len(pieces.weights))
    for step, temperature in enumerate(np.geomspace(HOT, COLD, steps)):
        stop_if_superseded()
        chances = POLISHING if step > (1 - POLISHED) * steps else EXPLORING
        tried = moved(plans, np.minimum(costs.by_piece, 8) + 1.5, pieces.optional, pieces.partners, chances, rng)
        new_boxes, new_costs = _measured(model, tried)
        taken = new_costs.total - costs.total < temperature * rng.exponential(size=POPULATION)
        plans, boxes = tried.where(taken, plans), np.where(taken, new_boxes, boxes)
        costs = Costs(*(np.where(taken, new, old) for new, old in zip(new_costs, costs, strict=True)))
        if step % SELECT_EVERY == 0:
            ranked, count = np.argsort(costs.total, kind="stable"), int(REPLACED * POPULATION)
            kept = np.r_[ranked[:-count], ranked[:count]]
            plans, boxes, costs = plans.taken(kept), boxes[..., kept], Costs(*(each[..., kept] for each in costs))
    seen = set()
    for plan in np.argsort(costs.total, kind="stable"):
        if (key := boxes[..., plan].tobytes()) not in seen:
            seen.add(key)
            model.last = float(costs.total[plan]), bool(costs.is_sound[plan])
            yield boxes[..., plan]


def _measured(model: CostModel, plans: Slicings) -> tuple[Ints, Costs]:
    boxes, used = boxes_of(plans, model.grid, model.pieces.widths), np.empty(plans.order.shape, bool)
    used[plans.order, np.arange(len(plans.counts))] = np.arange(len(used))[:, None] < plans.counts
    return boxes, model(boxes, used)


def _starting(model: CostModel, samples: Sequence[Floats], rng: np.random.Generator) -> Slicings:
    """The samples as slicing plans, each also mirrored, as the generator knows nothing of party walls or shafts."""
    pieces, (width, height) = model.pieces, model.grid.site.frame[2:]
    count, orders, levels = len(pieces.weights), [], []
    unused = [piece for piece in range(count) if piece not in pieces.at_first]
    for sample in samples:
        across = np.array([width, 0, width, 0]) + sample[:, [2, 1, 0, 3]] * [-1, 1, -1, 1]
        for edges in (sample, across):
            for each in (edges, np.array([0, height, 0, height]) + edges[:, [0, 3, 2, 1]] * [1, -1, 1, -1]):
                order, cuts = slicing_of(each, range(len(each)))
                orders.append([pieces.at_first[piece] for piece in order] + unused)
                levels.append([EDGE, *cuts] + [EDGE] * (len(unused) + 1))
    chosen = np.arange(POPULATION) % len(orders)
    plans = Slicings(
        np.array(orders).T.take(chosen, 1),
        np.array(levels).T.take(chosen, 1),
        rng.random((count + 1, POPULATION)) < 0.7,
        np.repeat(pieces.weights[:, None], POPULATION, 1),
        np.full(POPULATION, len(pieces.at_first)),
    )
    for stirred in (0.8, 0.6, 0.4, 0.2):
        tried = moved(plans, np.ones((count, POPULATION)), pieces.optional, pieces.partners, EXPLORING, rng)
        plans = tried.where(np.arange(POPULATION) >= (1 - stirred) * POPULATION, plans)
    return plans
