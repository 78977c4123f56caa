"""Makes near alignments exact: shared lines, centring, equal sizes, equal gaps, and whole units.

This stands in for LACE's post-processing, which approaches the same alignment with 1,000 steps of an optimiser.
"""

from typing import NamedTuple

import numpy as np

from layoutstudio.engine.boxes import lines, sizes
from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.engine.worker import give_way

from .problem import BoxProblem, inequality_rules, unit_rows
from .solver import EXACT, EdgeSolver

UNALIGNED_REACH = 4  # a box that lines up with nothing reaches this many times further for a line
STRONG_WEIGHT = 3  # and so do near twins for each other, and a box for the centre of the canvas
SIMILAR_SIZE = 0.2  # two lengths that differ by less than this share may be meant as equal


class SoftRules(NamedTuple):
    """Linear equalities that are imposed only if they nearly hold already."""

    rules: Floats  # [M, E] each would like to be 0
    boxes: Ints  # [L, 2] the first L rules line these two boxes up
    weights: Floats  # [M]


def snap(
    problem: BoxProblem,
    reach: float,
    grid: tuple[float, float],
    drawn: BoxProblem | None = None,
    repeat_weight: float = STRONG_WEIGHT,
) -> BoxProblem:
    """Makes exact the rules that hold within `reach` times their expected error, nearest first.

    No collision is started. Equal sizes and gaps among three or more repeated boxes reach `repeat_weight` times
    further. Edges that are still free then go to the nearest multiple of `grid` from the canvas's corner, except those
    that are still where they were `drawn`. Boxes that may overlap, as in a picture, are only rounded.
    """
    axes = [_AxisSnapper(problem, axis, reach, repeat_weight) for axis in (0, 1)]
    lining_up = [] if problem.overlaps else axes
    for axis in lining_up:
        axis.impose(axis.tolerance)
    for axis in lining_up:
        unaligned = np.ones(len(problem), bool)
        unaligned[np.concatenate([each.aligned() for each in axes])] = False
        axis.align_unaligned(unaligned)
    edges = problem.edges.copy()
    for number, axis in enumerate(axes):
        axis.round(grid[number], problem.canvas[number], drawn.spans(number) if drawn else None)
        edges[:, number], edges[:, number + 2] = axis.solver.edges[:-1].reshape(2, -1)
    return problem.at(edges)


class _AxisSnapper:
    """Imposes the soft rules of one axis, as far as the inequalities allow."""

    def __init__(self, problem: BoxProblem, axis: int, reach: float, repeat_weight: float) -> None:
        spans, looseness = (
            problem.spans(axis),
            np.hypot(problem.edge_error[:, [axis, axis + 2]].max(1), problem.shift_error[:, axis]),
        )
        guards = inequality_rules(problem, axis, problem.edges, ~problem.relations.colliding)
        soft_rules = _soft_rules(problem, axis, looseness * reach, repeat_weight)
        self.solver = EdgeSolver(spans, problem.mobility(axis), np.vstack([guards, soft_rules.rules]))
        self._edges, self._first = len(spans), len(spans) + len(guards)
        self._floor = np.minimum(self.solver.values[self._edges : self._first], 0) - EXACT
        self._boxes = soft_rules.boxes
        self.tolerance = self.solver.looseness[self._first :] * reach * soft_rules.weights + EXACT
        self._weights = soft_rules.weights

    def _try(self, rule: int, target: float, furthest: float) -> bool:
        direction, effect, length = self.solver.plan(rule, target)
        change = effect[: self._first] * length
        after = self.solver.values[self._edges : self._first] + change[self._edges :]
        if (after < self._floor).any() or np.abs(change[: self._edges]).max() > furthest:
            return False
        self.solver.take(direction, effect, length)
        return True

    def _nearest(self, tolerance: Floats) -> int | None:
        distance = np.where(self.solver.open()[self._first :], np.abs(self.solver.values[self._first :]) / tolerance, 9)
        return index if len(distance) and distance[index := int(distance.argmin())] < 1 else None

    def impose(self, tolerance: Floats) -> None:
        tolerance = tolerance.copy()
        while (index := self._nearest(tolerance)) is not None:
            self._try(self._first + index, 0, 1.5 * tolerance[index])
            tolerance[index] = 1e-30

    def aligned(self) -> Ints:
        return self._boxes[np.abs(self.solver.values[self._first : self._first + len(self._boxes)]) < 1e-7].ravel()

    def align_unaligned(self, unaligned: np.ndarray) -> None:
        tolerance = np.full_like(self.tolerance, 1e-30)
        lining_up = tolerance[: len(self._boxes)]
        lining_up[:] = (self.tolerance / self._weights)[: len(self._boxes)] * UNALIGNED_REACH
        while True:
            lining_up[~unaligned[self._boxes].any(1)] = 1e-30
            if (index := self._nearest(tolerance)) is None:
                return
            if self._try(self._first + index, 0, 1.5 * tolerance[index]):
                unaligned[self._boxes[index]] = False
            tolerance[index] = 1e-30

    def round(self, step: float, origin: float, drawn: Floats | None) -> None:
        moved = True if drawn is None else np.abs(self.solver.edges - drawn) > 1e-7
        for edge in np.flatnonzero(self.solver.open()[: self._edges] & moved).tolist():
            if self.solver.open()[edge]:
                place = (self.solver.edges[edge] - origin) / step
                nearest = round(place)
                for whole in (nearest, nearest + (1 if place > nearest else -1)):
                    if self._try(edge, origin + whole * step, 4 * step):
                        break


def _soft_rules(problem: BoxProblem, axis: int, reach: Floats, repeat_weight: float) -> SoftRules:
    """The rules that nearly hold along an axis. `reach` [N] is only a first filter, which keeps the solver small."""
    starts, ends, one = unit_rows(len(problem))
    kinds = np.stack([starts, ends, (starts + ends) / 2])
    place, both = lines(problem.edges)[:, axis::2].T, sizes(problem.edges)
    size, within = both[:, axis], (reach[:, None] + reach) * np.triu(np.ones((len(problem),) * 2), 1)
    same_label = problem.labels[:, None] == problem.labels
    similar = np.abs(both[:, None] - both) < SIMILAR_SIZE * (both[:, None] + both) / 2  # [N, N, 2]
    twin_weights = np.where(same_label & similar.all(2), STRONG_WEIGHT, 1)

    # Shared edges and centres
    kind, a, b = np.nonzero(np.abs(place[:, :, None] - place[:, None]) < UNALIGNED_REACH * within)
    rules, weights, boxes = [kinds[kind, a] - kinds[kind, b]], [twin_weights[a, b]], np.stack([a, b], 1)
    give_way()

    # The canvas's edges and centre
    canvas = lines(problem.canvas[None])[0, axis::2]
    kind, a = np.nonzero(np.abs(place - canvas[:, None]) < 2 * STRONG_WEIGHT * reach)
    rules.append(kinds[kind, a] - one * canvas[kind, None])
    weights.append(np.where((kind == 2) & (axis == 0), STRONG_WEIGHT, 1))

    # Equal sizes. Repeats have a similar size, or share a label and a column and differ only across it.
    across = problem.edges[:, [1 - axis, 3 - axis]]
    abreast = (across[:, None, 0] < across[:, 1] - EXACT) & (across[:, 0] < across[:, None, 1] - EXACT)
    repeats = (same_label & similar[..., axis] & abreast) | (similar.all(2) & (same_label | abreast))
    repeats &= (repeats.sum(1) >= 3)[:, None] & (repeats.sum(1) >= 3)  # two may be alike by chance
    repeat_weights = np.where(repeats, repeat_weight, twin_weights)
    a, b = np.nonzero((same_label | repeats) & (np.abs(size[:, None] - size) < 2 * repeat_weights * within))
    rules.append(ends[a] - starts[a] - ends[b] + starts[b])
    weights.append(repeat_weights[a, b])
    give_way()

    # No gap, between boxes that nearly touch
    gap, before = place[0] - place[1][:, None], abreast & (place[2][:, None] < place[2])
    if problem.nests:
        a, b = np.nonzero(before & (np.abs(gap) < within + within.T))
        rules.append(starts[b] - ends[a])
        weights.append(np.ones(len(a)))

    # Equal gaps, from a box to the next of its kind in its row or column, and from that to the next again
    ahead = np.where((same_label | repeats) & before & (gap > -1e-6), gap, np.inf)
    following, has_next = ahead.argmin(1), np.isfinite(ahead.min(1))
    a = np.flatnonzero(has_next & has_next[following])
    b, c = following[a], following[following[a]]
    rules.append((starts[c] - ends[b]) - (starts[b] - ends[a]))
    weights.append(np.minimum(repeat_weights[a, b], repeat_weights[b, c]))
    return SoftRules(np.vstack(rules), boxes, np.concatenate(weights))
