"""Slicing floorplans, many at once: a floor is cut across, each part is cut the other way, and so on.

A plan is a row of pieces with a level between each two. Level 0 is cut first, across x; level 1 across y within each
part; and so on. Each cut shares the floor out by the pieces' weights, so every plan tiles the floor, whatever its
shape. All arrays have the plans along their last axis.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.tokens import Flags, Floats, Ints

from .grid import FloorGrid

LEVELS = 6
EDGE = -1  # the level before the first piece and after the last


class Slicings(NamedTuple):
    """A population of plans. Pieces that a plan does not use come last in its order."""

    order: Ints  # [place, plan] the piece there
    levels: Ints  # [place + 1, plan] the level of the cut before it
    snaps: Flags  # [place + 1, plan] that cut goes to a nearby line of the shell
    weights: Floats  # [piece, plan]
    counts: Ints  # [plan] the pieces in use

    def taken(self, plans: Ints) -> "Slicings":
        return Slicings._make(array.take(plans, -1) for array in self)

    def where(self, keep: Flags, others: "Slicings") -> "Slicings":
        return Slicings(*(np.where(keep, mine, theirs) for mine, theirs in zip(self, others, strict=True)))


def boxes_of(plans: Slicings, grid: FloorGrid, widths: Floats) -> Ints:
    """[side, piece, plan] each piece's box, drawn in to the floor that it holds. An unused piece's is empty.

    A cut beside a single piece leaves it at least its width, so a corridor needs no exact weight.
    """
    pieces, size = plans.order.shape
    column = np.arange(size)
    flat = np.arange((pieces + 1) * size).reshape(-1, size)  # so that a place before is `size` less
    piece_at = plans.order * size + column
    before = np.zeros((pieces + 1, size), np.float32)  # the weight of the pieces before each place
    np.cumsum(plans.weights.take(piece_at), 0, out=before[1:])
    width_at, levels = widths.take(plans.order), plans.levels
    boxes = np.zeros((4, pieces, size), np.intp)
    boxes[2], boxes[3] = len(grid.lines[0]) - 1, len(grid.lines[1]) - 1

    def nearest_cuts(level: int) -> tuple[Ints, Ints]:
        is_cut = levels <= level
        after = np.minimum.accumulate(np.where(is_cut, flat, flat[-1])[::-1], 0)[::-1]
        return np.maximum.accumulate(flat * is_cut, 0), np.ascontiguousarray(after)

    last, following = nearest_cuts(EDGE)
    cuts = np.zeros((pieces + 1) * size, np.intp)
    for level in range(LEVELS):
        is_here = levels == level
        at = np.flatnonzero(is_here)
        if not len(at):
            continue
        axis, first, end = level % 2, last.take(at), following.take(at)
        box, places = boxes.reshape(4, -1).take(at, 1), grid.places[level % 2]
        strips, low, high = _strips(grid, box, axis)
        share = (before.take(at) - before.take(first)) / (before.take(end) - before.take(first))
        cut = (strips >= (low + share * (high - low)).astype(np.int16)[:, None]).argmax(1)
        cuts[at] = cut = np.where(plans.snaps.take(at), grid.snapped[axis].take(cut), cut)
        last, following = nearest_cuts(level)
        start, stop = _extent(strips, low, high)
        previous = last.take(at - size)
        start = np.where(previous == first, start, cuts.take(previous))
        least = places.take(start) + width_at.take(at - size) * (previous == at - size)
        most = places.take(stop) - width_at.take(at) * (end == at + size)
        cut = np.minimum(np.maximum(cut, places.searchsorted(least - 1e-3)), places.searchsorted(most + 1e-3) - 1)
        cuts[at] = np.minimum(np.maximum(cut, box[axis]), box[axis + 2])
        for side, nearest in ((axis, last[:-1]), (axis + 2, following[1:])):
            np.copyto(boxes[side], cuts.take(nearest), where=is_here.take(nearest))
    boxes[2:] = np.maximum(boxes[2:], boxes[:2])
    boxes *= flat[:-1] < plans.counts * size
    _draw_in(boxes.reshape(4, -1), grid)
    by_piece = np.empty_like(boxes)
    by_piece.reshape(4, -1)[:, piece_at.ravel()] = boxes.reshape(4, -1)
    return by_piece


def _strips(grid: FloorGrid, boxes: Ints, axis: int) -> tuple[Ints, Ints, Ints]:
    """[box, line] the floor up to each line along an axis in each box's strip, and that up to the box's two ends."""
    table = grid.strips[axis]
    strips = table.take(boxes[3 - axis], 0)
    strips -= table.take(boxes[1 - axis], 0)
    rows = np.arange(0, strips.size, strips.shape[1])
    return strips, strips.take(rows + boxes[axis]), strips.take(rows + boxes[axis + 2])


def _extent(strips: Ints, low: Ints, high: Ints) -> tuple[Ints, Ints]:
    """The lines where the floor begins and ends. The tables are rounded, so a step of 1 is no floor."""
    start = (strips > (low + 1)[:, None]).argmax(1) - 1
    return np.maximum(start, 0), (strips >= (high - 1)[:, None]).argmax(1)


def _draw_in(boxes: Ints, grid: FloorGrid) -> None:
    """Shrinks the boxes that reach beyond the floor to the bounds of what they hold."""
    if grid.is_plain:
        return
    (left, top, right, bottom), (xs, ys), table = boxes, grid.places, grid.strips[0]
    held = table[bottom, right] - table[bottom, left] - table[top, right] + table[top, left]
    whole = (xs.take(right) - xs.take(left)) * (ys.take(bottom) - ys.take(top))
    loose = np.flatnonzero((held > 4) & (held < whole * grid.scale - 4))
    for axis in (0, 1):
        box = boxes.take(loose, 1)
        start, stop = _extent(*_strips(grid, box, axis))
        boxes[axis, loose] = start = np.maximum(start, box[axis])
        boxes[axis + 2, loose] = np.maximum(np.minimum(stop, box[axis + 2]), start)


def slicing_of(edges: Floats, pieces: Sequence[int], level: int = 0) -> tuple[list[int], list[int]]:
    """The order and levels that come nearest to loose boxes: each cut is the one that crosses the least of them."""
    if len(pieces) < 2:
        return list(pieces), []
    choices, boxes = [], edges.tolist()
    for axis in (0, 1):
        row = sorted(pieces, key=lambda piece: boxes[piece][axis] + boxes[piece][axis + 2])
        for place in range(1, len(row)):
            crossed = max(boxes[p][axis + 2] for p in row[:place]) - min(boxes[p][axis] for p in row[place:])
            choices.append((max(crossed, 0) + 0.05 * abs(len(row) - 2 * place), axis, place, row))
    _, axis, place, row = min(choices)
    level += (level + axis) % 2
    (first, first_levels), (second, second_levels) = (slicing_of(edges, p, level) for p in (row[:place], row[place:]))
    return first + second, [*first_levels, min(level, LEVELS - 2 + axis), *second_levels]
