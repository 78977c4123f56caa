"""The elements drawn so far, as arrays in the order of drawing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from layoutstudio.engine.boxes import shared_area
from layoutstudio.engine.tokens import Flags, Floats, Ints
from layoutstudio.layout.kit import spelling
from layoutstudio.layout.model import Element, Layout

SHORT_SIDE = 400  # of a canvas in model units, in kits whose own unit says nothing about how large things are
PIXEL_SIDES = 300, 1600  # a screen whose short side lies outside these is not in CSS pixels
TOLERANCE = 4.0  # model units by which a hand may miss a line


def model_unit(layout: Layout, in_pixels: bool) -> float:
    """How many canvas units make one model unit, which is about one pixel of a phone."""
    short = min(layout.width, layout.height)
    return 1 if in_pixels and PIXEL_SIDES[0] <= short <= PIXEL_SIDES[1] else short / SHORT_SIDE


def edges_of(boxes: Floats) -> Floats:
    return np.concatenate([boxes[..., :2], boxes[..., :2] + boxes[..., 2:]], -1)


class LabelNumbers:
    """Numbers labels: the given ones in their order, and any other as it comes."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self.names = list(names)
        self._numbers = {spelling(name): number for number, name in enumerate(names)}

    def __contains__(self, name: str | None) -> bool:
        return spelling(name or "") in self._numbers

    def __getitem__(self, name: str) -> int:
        number = self._numbers.setdefault(spelling(name), len(self.names))
        if number == len(self.names):
            self.names.append(name)
        return number


@dataclass
class DrawnBoxes:
    """Label numbers and boxes (left, top, width, height) in model units. The last one was just drawn."""

    labels: Ints
    boxes: Floats
    canvas: Floats

    def __post_init__(self) -> None:
        self.edges, self.areas = edges_of(self.boxes), self.boxes[:, 2] * self.boxes[:, 3]
        self._holds: Flags | None = None

    def __len__(self) -> int:
        return len(self.labels)

    def select(self, which: Ints | slice) -> "DrawnBoxes":
        return DrawnBoxes(self.labels[which], self.boxes[which], self.canvas)

    @property
    def holds(self) -> Flags:
        """[outer, inner]: whether one element lies within another."""
        if self._holds is None:
            covered = shared_area(self.edges, self.edges) > 0.9 * self.areas
            self._holds = covered & (self.areas[:, None] > 1.02 * self.areas)
        return self._holds

    def holders(self, indices: Ints | list[int]) -> Ints:
        """The elements that hold all of these, innermost first."""
        found = np.flatnonzero(self.holds[:, indices].all(1))
        return found[np.argsort(self.areas[found], kind="stable")]

    def frame_around(self, indices: Ints) -> Floats:
        """The edges of the smallest element that holds all of these, or of the canvas."""
        holders = self.holders(indices)
        return self.edges[holders[0]] if len(holders) else np.array([0, 0, *self.canvas])

    def bounds(self, indices: Ints) -> Floats:
        return np.concatenate([self.edges[indices, :2].min(0), self.edges[indices, 2:].max(0)])

    def recent(self, count: int) -> Ints:
        """The indices of at most `count` elements: the latest, and those that hold the last one."""
        if len(self) <= count:
            return np.arange(len(self))
        shared = shared_area(self.edges, self.edges[-1:])[:, 0]
        holders = np.flatnonzero((shared > 0.9 * self.areas[-1]) & (self.areas > self.areas[-1]))[-4:]
        return np.union1d(holders, np.arange(len(self) - count + len(holders), len(self)))


def drawn_boxes(layout: Layout, elements: Sequence[Element], numbers: LabelNumbers, in_pixels: bool) -> DrawnBoxes:
    unit = model_unit(layout, in_pixels)
    boxes = np.array([element.bounds for element in elements], float).reshape(-1, 4) / unit
    boxes[:, 2:] = np.maximum(boxes[:, 2:], 1)
    labels = np.array([numbers[element.label or ""] for element in elements], np.int64)
    return DrawnBoxes(labels, boxes, np.array([layout.width, layout.height]) / unit)


def finished_order(layout: Layout, as_listed: bool) -> list[Element]:
    """The labelled elements of a finished design in an order that it may have been drawn in.

    Unless they are taken as listed, that is line by line, and of those that start together the largest first.
    """
    elements = [element for element in layout.placed if element.label]
    if as_listed:
        return elements
    lines, start, unit = {}, -math.inf, model_unit(layout, False)
    for top in sorted(element.bounds.y for element in elements):
        lines[top] = start = start if top - start < TOLERANCE / 2 * unit else top
    return sorted(elements, key=lambda e: (lines[e.bounds.y], round(e.bounds.x / unit), -e.bounds.area))
