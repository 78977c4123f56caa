"""Takes collisions out of a board. Afterwards two boxes are apart or, if the kit nests, one is inside the other."""

import numpy as np

from layoutstudio.engine.boxes import areas, sizes
from layoutstudio.engine.tokens import Flags, Floats

from .board import GUTTER, Board, limits
from .solver import EXACT, Solver


def part(board: Board, deepest: float = 1) -> Board:
    """Nudges and trims boxes until they are in bounds and clear of each other. Deeper collisions are left alone."""
    original = board.edges
    for attempt in range(3):
        pairs, edges = board.relations.depth < deepest, board.edges.copy()
        for axis in (0, 1):
            rules = limits(board, axis, original, pairs, 0 if board.nests or attempt else GUTTER)
            edges[:, axis], edges[:, axis + 2] = _satisfy(board, axis, rules)[:-1].reshape(2, -1)
        if np.array_equal(edges, board.edges):
            break
        board = board.at(_confined(board, edges, original))
        if not (board.relations.colliding & pairs).any():
            break
    return board


def _satisfy(board: Board, axis: int, rules: Floats) -> Floats:
    spans = board.spans(axis)
    if (rules @ spans).min() > -EXACT:
        return spans
    solver = Solver(spans, board.mobility(axis), rules)
    while True:
        shortfall = np.where(solver.open(), solver.values, 0)[len(spans) :]
        worst = int(shortfall.argmin())
        if shortfall[worst] > -EXACT:
            return solver.edges
        solver.take(*solver.plan(len(spans) + worst, 0))


def _confined(board: Board, edges: Floats, original: Floats) -> Floats:
    """Whatever else could not be met, every movable box has a size and lies in bounds."""
    low, high, free = board.bounds[:2], board.bounds[2:], edges[board.fixed :]
    size = np.minimum(np.maximum(sizes(free), 0.55 * sizes(original[board.fixed :])), high - low)
    free[:, :2] = np.clip(free[:, :2], low, high - size)
    free[:, 2:] = free[:, :2] + size
    return edges


def worst_offender(board: Board) -> int | None:
    """The movable box whose removal does the most good, or None if nothing collides."""
    blame = board.relations.blame(len(board))[board.fixed :]
    if not blame.any():
        return None
    return board.fixed + int((blame * (1 - 0.1 * areas(board.edges[board.fixed :]))).argmax())


def without_doubles(board: Board) -> Flags:
    """Which boxes are not second copies of an earlier one."""
    return np.asarray(~np.triu(board.relations.doubles, 1).any(0) | (np.arange(len(board)) < board.fixed))


def relocate(board: Board, index: int) -> Board | None:
    """Moves one box to the nearest place where it collides with nothing, smaller if it may and must."""
    others, box = np.delete(board.edges, index, 0), board.edges[index]
    label, labels = board.labels[index], np.delete(board.labels, index)
    holders, guests = board.nesting[label, labels] & (labels != label), board.nesting[labels, label] & (labels != label)
    gutter = 0 if board.nests else GUTTER / 3
    resizable = board.play[index, 0] > 0
    for scale in ((1, 1), (1, 0.6), (0.48, 0.6), (0.48, 0.3), (0.3, 0.15)) if resizable else ((1, 1),):
        size, places, touches, within, around = sizes(box) * scale, [], [], [], []
        for axis in (0, 1):
            low, high, length = others[:, axis], others[:, axis + 2], size[axis]
            start = np.concatenate([[box[axis], -1, 2], low, high - length, high + gutter, low - length - gutter])
            start = start.clip(board.bounds[axis], board.bounds[axis + 2] - length)[:, None]
            places.append(start[:, 0])
            touches.append(((start < high - EXACT) & (start + length > low + EXACT)).astype(float))
            within.append(((start > low - EXACT) & (start + length < high + EXACT) & holders).astype(float))
            around.append(((start < low - EXACT) & (start + length > high + EXACT) & guests).astype(float))
        collisions = touches[0] @ touches[1].T - within[0] @ within[1].T - around[0] @ around[1].T
        distance = np.abs(places[0] - box[0])[:, None] * 2 + np.abs(places[1] - box[1])  # rather stay in its column
        column, row = np.unravel_index(np.where(collisions < 0.5, distance, np.inf).argmin(), distance.shape)
        if collisions[column, row] < 0.5:
            edges, corner = board.edges.copy(), np.array([places[0][column], places[1][row]])
            edges[index] = *corner, *(corner + size)
            return board.at(edges)
    return None
