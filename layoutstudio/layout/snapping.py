"""Snapping a dragged box to the edges, centres and gaps of the others, and the guides that show why."""

import bisect
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .geometry import Box, Point

SAME = 1e-5


class Guide(NamedTuple):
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
        self._others, self._unit = others, step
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

    def _even_places(self, box: Box, axis: int) -> Iterator[tuple[float, list[tuple[float, float]]]]:
        """Where the box could start to repeat a gap of its row or column, each with the gaps that are then equal."""
        (low, high), middle, length = box.span(1 - axis), box.centre[axis], box[axis + 2]
        abreast = (
            other for other in self._others if other[1 - axis] < high and other[1 - axis] + other[3 - axis] > low
        )
        row: list[tuple[float, float]] = []
        for start, end in sorted(other.span(axis) for other in abreast):
            if start <= middle <= end:
                continue  # what the box lies on is no neighbour
            if row and start < row[-1][1]:
                row[-1] = row[-1][0], max(end, row[-1][1])
            else:
                row.append((start, end))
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
