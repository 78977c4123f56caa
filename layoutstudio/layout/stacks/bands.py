"""Reads rows and columns from how boxes lie (the XY cut of document analysis)."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from layoutstudio.layout.geometry import Box

OVERLAP = 0.25  # boxes that overlap by less than this share of the smaller one count as apart
T = TypeVar("T")


def bands(items: Iterable[T], axis: int, box_of: Callable[[T], Box]) -> list[list[T]]:
    """Splits the items at every free gap along x (axis 0: columns) or y (axis 1: rows)."""
    found: list[list[T]] = []
    end = last = 0.0
    for item in sorted(items, key=lambda item: box_of(item)[axis]):
        box = box_of(item)
        start, size = box[axis], box[axis + 2]
        if not found or start >= end - OVERLAP * min(size, last):
            found.append([])
            end = start
        found[-1].append(item)
        if start + size >= end:
            end, last = start + size, size
    return found


def gaps(boxes: Sequence[Box], axis: int) -> list[float]:
    """The free space between each box and the next."""
    return [b[axis] - a[axis] - a[axis + 2] for a, b in pairwise(boxes)]


def spread(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return ordered[-1] - ordered[0] if ordered else 0
