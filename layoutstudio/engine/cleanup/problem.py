"""The boxes that clean-up works on, how each pair of them collides, and the inequalities that keep them apart."""

import functools
from dataclasses import dataclass, replace

import numpy as np

from layoutstudio.engine.boxes import areas, iou, sizes
from layoutstudio.engine.tokens import Flags, Floats, Ints
from layoutstudio.engine.worker import give_way

DUPLICATE_IOU = 0.6  # two boxes of one label that share this IoU are one box drawn twice
HIDING_IOU = 0.8  # and from this, two of different labels hide each other
GUTTER = 0.003  # between boxes that had to be parted, in a kit that does not nest


@dataclass(frozen=True)
class BoxProblem:
    """Given boxes, which stay, followed by proposed ones, which may move. All are in shares of a frame."""

    labels: Ints  # [N]
    edges: Floats  # [N, 4]
    edge_error: Floats  # [N, 4] how far each edge is expected to be off, on its own
    shift_error: Floats  # [N, 2] how far the whole box is
    fixed: int
    bounds: Floats  # [4] what the movable boxes must stay inside
    canvas: Floats  # [4]
    nesting: Flags  # may a box of this label lie inside one of that label?
    overlaps: bool = False  # boxes may lie anyhow, as in a picture: none collide, and none line up

    def __len__(self) -> int:
        return len(self.labels)

    def at(self, edges: Floats) -> "BoxProblem":
        return replace(self, edges=edges)

    def with_errors_scaled(self, factor: float) -> "BoxProblem":
        return replace(self, edge_error=self.edge_error * factor, shift_error=self.shift_error * factor)

    def only(self, kept: Flags) -> "BoxProblem":
        return replace(
            self,
            labels=self.labels[kept],
            edges=self.edges[kept],
            edge_error=self.edge_error[kept],
            shift_error=self.shift_error[kept],
        )

    @property
    def movable(self) -> tuple[Ints, Floats]:
        return self.labels[self.fixed :], self.edges[self.fixed :]

    @property
    def nests(self) -> bool:
        return bool(self.nesting.any())

    def spans(self, axis: int) -> Floats:
        """The solver's edges along an axis: N starts, N ends, and a 1 that lets a rule hold a constant."""
        return np.concatenate([self.edges[:, axis], self.edges[:, axis + 2], [1.0]])

    def mobility(self, axis: int) -> Floats:
        """[E, D] the ways in which the solver may move edges along an axis, scaled by their expected errors."""
        starts, ends, _ = (basis[self.fixed :] for basis in unit_rows(len(self)))
        edge_error, shift_error = self.edge_error[self.fixed :], self.shift_error[self.fixed :, [axis]]
        return np.vstack(
            [starts * edge_error[:, [axis]], ends * edge_error[:, [axis + 2]], (starts + ends) * shift_error]
        ).T

    @functools.cached_property
    def relations(self) -> "PairRelations":
        return PairRelations(self)


@functools.lru_cache(maxsize=128)
def unit_rows(count: int) -> tuple[Floats, Floats, Floats]:
    """The solver's rows for each box's start, each box's end, and the constant 1. All rules are sums of these."""
    identity = np.eye(2 * count + 1)
    return identity[:count], identity[count:-1], identity[-1:]


class PairRelations:
    """For each pair with a movable box, the smallest move that ends its collision.

    Ways 0 and 1 put `first` before `second` along x and y; way 2 puts it inside `second`.
    """

    def __init__(self, problem: BoxProblem) -> None:
        give_way()
        low, high, size = problem.edges[:, :2], problem.edges[:, 2:], sizes(problem.edges)
        count, movable = len(problem), np.arange(len(problem)) >= problem.fixed
        area = areas(problem.edges)
        nesting, overlap = problem.nesting[problem.labels[:, None], problem.labels], iou(problem.edges, problem.edges)
        alike, layered = (
            problem.labels[:, None] == problem.labels,
            nesting & nesting.T,
        )  # such as an ad and its web view
        self.duplicates = np.where(
            alike, overlap > DUPLICATE_IOU, (overlap > HIDING_IOU) & ~layered & (not problem.overlaps)
        )

        cost = np.empty((count, count, 3))
        cost[..., :2] = high[:, None] - low
        # Pushing a box where it has no room is no way out.
        least = np.where(problem.edge_error[:, :2] > 0, 0.6 * size, size)
        earliest_end = np.where(movable[:, None], problem.bounds[:2] + least, high)
        latest_start = np.where(movable[:, None], problem.bounds[2:] - least, low)
        cost[..., :2] += (earliest_end[:, None] > latest_start + 1e-9) & (cost[..., :2] > 1e-9)
        spill = (np.maximum(low - low[:, None], 0) + np.maximum(high[:, None] - high, 0)).sum(2)
        fits = (least[:, None] <= np.where(problem.edge_error[:, :2] > 0, 1.3 * size, size) + 1e-9).all(2)
        cost[..., 2] = np.where(nesting & fits & ~self.duplicates & (area[:, None] <= area * 1.2), spill, 9)

        give_way()
        a, b = _pairs(count, count if problem.overlaps else problem.fixed)
        options = np.hstack([cost[a, b], cost[b, a]])
        choice = options.argmin(1)
        self.first, self.second, self.way = np.where(choice < 3, a, b), np.where(choice < 3, b, a), choice % 3
        self.depth = options.min(1)  # how far they must move; not above 0 if they do not collide
        self.colliding = self.depth > 1e-7
        thinnest = size.min(1)
        self.severity = np.clip(self.depth / (np.minimum(thinnest[a], thinnest[b]) + 1e-6), 0, 1)

    def collision_scores(self, count: int) -> Floats:
        """[N] how badly each box collides."""
        harm = (self.severity + 0.01) * self.colliding
        return np.asarray(np.bincount(self.first, harm, count) + np.bincount(self.second, harm, count), float)


@functools.lru_cache(maxsize=256)
def _pairs(count: int, fixed: int) -> tuple[Ints, Ints]:
    a, b = np.triu_indices(count, 1)
    return a[b >= fixed], b[b >= fixed]


def inequality_rules(problem: BoxProblem, axis: int, original: Floats, pairs: Flags, gutter: float = 0) -> Floats:
    """Rules that must not go below 0: boxes stay in bounds, keep most of their size, and `pairs` do not collide."""
    give_way()
    starts, ends, one = unit_rows(len(problem))
    relations, free = problem.relations, slice(problem.fixed, None)
    apart = pairs & (relations.way == axis) & (relations.depth > -0.25)
    inside = pairs & (relations.way == 2)
    inner, outer = relations.first[inside], relations.second[inside]
    return np.vstack(
        [
            starts[free] - one * problem.bounds[axis],
            one * problem.bounds[axis + 2] - ends[free],
            ends[free] - starts[free] - one * 0.55 * sizes(original)[free, [axis]],
            starts[relations.second[apart]]
            - ends[relations.first[apart]]
            - one * gutter * relations.colliding[apart, None],
            starts[inner] - starts[outer],
            ends[outer] - ends[inner],
        ]
    )
