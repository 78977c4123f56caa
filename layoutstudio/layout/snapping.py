"""Snapping a dragged box to the edges, centres and gaps of the others, and the guides that show why."""

import bisect
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .geometry import Box, Point

SAME = 1e-5


class Guide(NamedTuple):
    """A line that shows why something snapped."""

    start: Point
    end: Point
    gap: bool = False  # it measures one of several equal gaps, rather than marking a shared line


def _lines(box: Box, axis: int) -> tuple[float, float, float]:
    start, end = box.span(axis)
    return start, (start + end) / 2, end


def _point(axis: int, along: float, across: float) -> Point:
    return (across, along) if axis else (along, across)


class Snapper:
    """Made once a gesture, from the boxes that stay."""

    def __init__(self, others: Sequence[Box], canvas: Box | None, step: float) -> None:
        self._unit, edges = step, np.array([box.edges for box in others], float).reshape(-1, 4)
        self._edges = [
            edges[np.lexsort((edges[:, axis + 2], edges[:, axis]))] for axis in (0, 1)
        ]  # in order along each
        boxes = [*others, canvas] if canvas else others
        self._lines = [sorted((line, box) for box in boxes for line in _lines(box, axis)) for axis in (0, 1)]

    def _near(self, axis: int, place: float, reach: float) -> list[tuple[float, Box]]:
        lines = self._lines[axis]
        return lines[bisect.bisect(lines, (place - reach,)) : bisect.bisect(lines, (place + reach + SAME,))]

    def _nearest(self, start: float, pulls: list[float]) -> float:
        """The weakest pull, or else the way to a whole unit."""
        return min(pulls, key=abs) if pulls else round(start / self._unit) * self._unit - start

    def point(self, point: Point, reach: float) -> Point:
        x, y = (
            place + self._nearest(place, [line - place for line, _ in self._near(axis, place, reach)])
            for axis, place in enumerate(point)
        )
        return x, y

    def shift(self, box: Box, reach: float) -> Point:
        """How much further to move a dragged box."""
        shifts = []
        for axis in (0, 1):
            pulls = [line - own for own in _lines(box, axis) for line, _ in self._near(axis, own, reach)]
            pulls += [start - box[axis] for start, _ in self._even_places(box, axis) if abs(start - box[axis]) <= reach]
            shifts.append(self._nearest(box[axis], pulls))
        return shifts[0], shifts[1]

    def guides(self, box: Box, gaps: bool = True) -> list[Guide]:
        guides = []
        for axis in (0, 1):
            for line in _lines(box, axis):
                if sharing := [other for _, other in self._near(axis, line, SAME)]:
                    start, end = Box.around([box, *sharing]).span(1 - axis)
                    guides.append(Guide(_point(axis, line, start), _point(axis, line, end)))
            across = box.centre[1 - axis]
            even = {
                span for start, spans in self._even_places(box, axis) if abs(start - box[axis]) < SAME for span in spans
            }
            guides += [Guide(_point(axis, a, across), _point(axis, b, across), gap=True) for a, b in even if gaps]
        return guides

    def _row(self, box: Box, axis: int) -> list[tuple[float, float]]:
        """The stretches along an axis that the box's neighbours cover. What the box lies on is no neighbour."""
        (low, high), middle, edges = box.span(1 - axis), box.centre[axis], self._edges[axis]
        abreast = (edges[:, 1 - axis] < high) & (edges[:, 3 - axis] > low)
        starts, ends = edges[abreast & ((edges[:, axis] > middle) | (edges[:, axis + 2] < middle)), axis::2].T
        if not len(starts):
            return []
        ends = np.maximum.accumulate(ends)
        apart = starts[1:] >= ends[:-1]
        return list(zip(starts[np.append(True, apart)].tolist(), ends[np.append(apart, True)].tolist(), strict=True))

    def _even_places(self, box: Box, axis: int) -> Iterator[tuple[float, list[tuple[float, float]]]]:
        """Where the box could start to repeat a gap of its row or column, each with the gaps that are then equal."""
        middle, length, row = box.centre[axis], box[axis + 2], self._row(box, axis)
        before = max((end for _, end in row if end < middle), default=None)
        after = min((start for start, _ in row if start > middle), default=None)
        for (_, end), (start, _) in itertools.pairwise(row):
            if (end, start) == (before, after):
                if (gap := (start - end - length) / 2) > SAME:
                    yield end + gap, [(end, end + gap), (start - gap, start)]
            elif (gap := start - end) > SAME:
                if before is not None:
                    yield before + gap, [(end, start), (before, before + gap)]
                if after is not None:
                    yield after - gap - length, [(end, start), (after - gap, after)]
