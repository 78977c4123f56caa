"""Makes what is nearly so exactly so: shared lines, centring, equal sizes, equal gaps, and whole units.

This stands in for LACE's post-processing, which approaches the same alignment with 1,000 steps of an optimiser.
"""

from typing import NamedTuple

import numpy as np

from layoutstudio.engine.boxes import lines, sizes
from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.engine.worker import give_way

from .board import Board, limits, unit_rows
from .solver import EXACT, Solver

LONELY = 4  # a box that lines up with nothing reaches this many times further for a line
EAGER = 3  # and so do near twins for each other, and a box for the centre of the canvas


class Wishes(NamedTuple):
    rules: Floats  # [M, E] each would like to be 0
    boxes: Ints  # [L, 2] the first L rules line these two boxes up
    eagerness: Floats  # [M]


def snap(board: Board, reach: float, grid: tuple[float, float], drawn: Board | None = None) -> Board:
    """Grants the wishes that are within `reach` times their looseness, nearest first, and starts no collision.

    Edges that are still free then go to the nearest multiple of `grid` from the canvas's corner, except those
    that are still where they were `drawn`. That is all that happens to a board whose boxes may overlap.
    """
    axes = [_Axis(board, axis, reach) for axis in (0, 1)]
    lining_up = [] if board.overlaps else axes
    for axis in lining_up:
        axis.grant(axis.tolerance)
    for axis in lining_up:
        lonely = np.ones(len(board), bool)
        lonely[np.concatenate([each.aligned() for each in axes])] = False
        axis.befriend(lonely)
    edges = board.edges.copy()
    for number, axis in enumerate(axes):
        axis.round(grid[number], board.canvas[number], drawn.spans(number) if drawn else None)
        edges[:, number], edges[:, number + 2] = axis.solver.edges[:-1].reshape(2, -1)
    return board.at(edges)


class _Axis:
    def __init__(self, board: Board, axis: int, reach: float) -> None:
        spans, looseness = board.spans(axis), np.hypot(board.play[:, [axis, axis + 2]].max(1), board.drift[:, axis])
        guards = limits(board, axis, board.edges, ~board.relations.colliding)
        wishes = _wishes(board, axis, looseness * reach)
        self.solver = Solver(spans, board.mobility(axis), np.vstack([guards, wishes.rules]))
        self._edges, self._first = len(spans), len(spans) + len(guards)
        self._floor = np.minimum(self.solver.values[self._edges : self._first], 0) - EXACT
        self._boxes = wishes.boxes
        self.tolerance = self.solver.looseness[self._first :] * reach * wishes.eagerness + EXACT
        self._eagerness = wishes.eagerness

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
        return wish if len(distance) and distance[wish := int(distance.argmin())] < 1 else None

    def grant(self, tolerance: Floats) -> None:
        tolerance = tolerance.copy()
        while (wish := self._nearest(tolerance)) is not None:
            self._try(self._first + wish, 0, 1.5 * tolerance[wish])
            tolerance[wish] = 1e-30

    def aligned(self) -> Ints:
        return self._boxes[np.abs(self.solver.values[self._first : self._first + len(self._boxes)]) < 1e-7].ravel()

    def befriend(self, lonely: np.ndarray) -> None:
        tolerance = np.full_like(self.tolerance, 1e-30)
        lining_up = tolerance[: len(self._boxes)]
        lining_up[:] = (self.tolerance / self._eagerness)[: len(self._boxes)] * LONELY
        while True:
            lining_up[~lonely[self._boxes].any(1)] = 1e-30
            if (wish := self._nearest(tolerance)) is None:
                return
            if self._try(self._first + wish, 0, 1.5 * tolerance[wish]):
                lonely[self._boxes[wish]] = False
            tolerance[wish] = 1e-30

    def round(self, step: float, origin: float, drawn: Floats | None) -> None:
        moved = True if drawn is None else np.abs(self.solver.edges - drawn) > 1e-7
        for edge in np.flatnonzero(self.solver.open()[: self._edges] & moved).tolist():
            if self.solver.open()[edge]:
                place = (self.solver.edges[edge] - origin) / step
                nearest = round(place)
                for whole in (nearest, nearest + (1 if place > nearest else -1)):
                    if self._try(edge, origin + whole * step, 4 * step):
                        break


def _wishes(board: Board, axis: int, reach: Floats) -> Wishes:
    """`reach` [N] is only a first sieve, which keeps the solver small."""
    starts, ends, one = unit_rows(len(board))
    kinds = np.stack([starts, ends, (starts + ends) / 2])
    place, size = lines(board.edges)[:, axis::2].T, sizes(board.edges)[:, axis]
    within = (reach[:, None] + reach) * np.triu(np.ones((len(board),) * 2), 1)

    kind, a, b = np.nonzero(np.abs(place[:, :, None] - place[:, None]) < LONELY * within)
    rules, boxes = [kinds[kind, a] - kinds[kind, b]], np.stack([a, b], 1)
    give_way()
    alike, both = board.labels[:, None] == board.labels, sizes(board.edges)
    twins = np.where(alike & (np.abs(both[:, None] - both) < 0.15 * (both[:, None] + both) / 2).all(2), EAGER, 1)
    eagerness = [twins[a, b]]

    canvas = lines(board.canvas[None])[0, axis::2]
    kind, a = np.nonzero(np.abs(place - canvas[:, None]) < 2 * EAGER * reach)
    rules.append(kinds[kind, a] - one * canvas[kind, None])
    eagerness.append(np.where((kind == 2) & (axis == 0), EAGER, 1))

    a, b = np.nonzero(alike & (np.abs(size[:, None] - size) < 2 * twins * within))
    rules.append(ends[a] - starts[a] - ends[b] + starts[b])
    eagerness.append(twins[a, b])

    give_way()
    across = board.edges[:, [1 - axis, 3 - axis]]
    abreast = (across[:, None, 0] < across[:, 1] - EXACT) & (across[:, 0] < across[:, None, 1] - EXACT)
    gap = place[0] - place[1][:, None]  # from a box's end to another's start
    if board.nests:
        a, b = np.nonzero(abreast & (np.abs(gap) < within + within.T) & (place[2][:, None] < place[2]))
        rules.append(starts[b] - ends[a])
        eagerness.append(np.ones(len(a)))

    # A run is a box, the next of its label in its row or column, and the next after that.
    ahead = np.where(alike & abreast & (gap > -1e-6) & (place[2][:, None] < place[2]), gap, np.inf)
    following, has_next = ahead.argmin(1), np.isfinite(ahead.min(1))
    a = np.flatnonzero(has_next & has_next[following])
    b, c = following[a], following[following[a]]
    rules.append((starts[c] - ends[b]) - (starts[b] - ends[a]))
    eagerness.append(np.minimum(twins[a, b], twins[b, c]))
    return Wishes(np.vstack(rules), boxes, np.concatenate(eagerness))
