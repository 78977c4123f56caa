"""Removes collisions. Afterwards two boxes are apart or, if the kit nests, one is inside the other."""

import numpy as np

from layoutstudio.engine.boxes import areas, sizes
from layoutstudio.engine.tokens import Flags, Floats

from .problem import GUTTER, BoxProblem, inequality_rules
from .solver import EXACT, EdgeSolver


def separate(problem: BoxProblem, deepest: float = 1) -> BoxProblem:
    """Nudges and trims boxes until they are in bounds and clear of each other. Deeper collisions are left alone."""
    original = problem.edges
    for attempt in range(3):
        pairs, edges = problem.relations.depth < deepest, problem.edges.copy()
        for axis in (0, 1):
            rules = inequality_rules(problem, axis, original, pairs, 0 if problem.nests or attempt else GUTTER)
            edges[:, axis], edges[:, axis + 2] = _satisfy(problem, axis, rules)[:-1].reshape(2, -1)
        if np.array_equal(edges, problem.edges):
            break
        problem = problem.at(_confined(problem, edges, original))
        if not (problem.relations.colliding & pairs).any():
            break
    return problem


def _satisfy(problem: BoxProblem, axis: int, rules: Floats) -> Floats:
    spans = problem.spans(axis)
    if (rules @ spans).min() > -EXACT:
        return spans
    solver = EdgeSolver(spans, problem.mobility(axis), rules)
    while True:
        shortfall = np.where(solver.open(), solver.values, 0)[len(spans) :]
        worst = int(shortfall.argmin())
        if shortfall[worst] > -EXACT:
            return solver.edges
        solver.take(*solver.plan(len(spans) + worst, 0))


def _confined(problem: BoxProblem, edges: Floats, original: Floats) -> Floats:
    """Whatever else could not be met, every movable box has a size and lies in bounds."""
    low, high, free = problem.bounds[:2], problem.bounds[2:], edges[problem.fixed :]
    size = np.minimum(np.maximum(sizes(free), 0.55 * sizes(original[problem.fixed :])), high - low)
    free[:, :2] = np.clip(free[:, :2], low, high - size)
    free[:, 2:] = free[:, :2] + size
    return edges


def worst_collider(problem: BoxProblem) -> int | None:
    """The index of the movable box that collides most, or None if nothing collides."""
    collision_scores = problem.relations.collision_scores(len(problem))[problem.fixed :]
    if not collision_scores.any():
        return None
    return problem.fixed + int((collision_scores * (1 - 0.1 * areas(problem.edges[problem.fixed :]))).argmax())


def not_duplicates(problem: BoxProblem) -> Flags:
    """Which boxes are not second copies of an earlier one."""
    return np.asarray(~np.triu(problem.relations.duplicates, 1).any(0) | (np.arange(len(problem)) < problem.fixed))


def relocate(problem: BoxProblem, index: int) -> BoxProblem | None:
    """Moves one box to the nearest place where it collides with nothing, shrinking it if needed and allowed."""
    others, box = np.delete(problem.edges, index, 0), problem.edges[index]
    label, labels = problem.labels[index], np.delete(problem.labels, index)
    holders, contents = (
        problem.nesting[label, labels] & (labels != label),
        problem.nesting[labels, label] & (labels != label),
    )
    gutter = 0 if problem.nests else GUTTER / 3
    resizable = problem.edge_error[index, 0] > 0
    for scale in ((1, 1), (1, 0.6), (0.48, 0.6), (0.48, 0.3), (0.3, 0.15)) if resizable else ((1, 1),):
        size, places, touches, within, around = sizes(box) * scale, [], [], [], []
        for axis in (0, 1):
            low, high, length = others[:, axis], others[:, axis + 2], size[axis]
            start = np.concatenate([[box[axis], -1, 2], low, high - length, high + gutter, low - length - gutter])
            start = start.clip(problem.bounds[axis], problem.bounds[axis + 2] - length)[:, None]
            places.append(start[:, 0])
            touches.append(((start < high - EXACT) & (start + length > low + EXACT)).astype(float))
            within.append(((start > low - EXACT) & (start + length < high + EXACT) & holders).astype(float))
            around.append(((start < low - EXACT) & (start + length > high + EXACT) & contents).astype(float))
        collisions = touches[0] @ touches[1].T - within[0] @ within[1].T - around[0] @ around[1].T
        distance = np.abs(places[0] - box[0])[:, None] * 2 + np.abs(places[1] - box[1])  # rather stay in its column
        column, row = np.unravel_index(np.where(collisions < 0.5, distance, np.inf).argmin(), distance.shape)
        if collisions[column, row] < 0.5:
            edges, corner = problem.edges.copy(), np.array([places[0][column], places[1][row]])
            edges[index] = *corner, *(corner + size)
            return problem.at(edges)
    return None
