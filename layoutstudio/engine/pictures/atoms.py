"""The smallest things that blocks are made of: lines, rules, graphics and panels."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from layoutstudio.engine.boxes import sizes
from layoutstudio.engine.tokens import Floats, Ints

from .layers import ScanLayers
from .lines import find_lines
from .rectangles import grown, overlaps, share_inside
from .scan import Mask, Scan
from .typography import MEASURES, Typography, measure


class AtomKind(IntEnum):
    """A line of text, a ruled line, a drawing or photograph, or a tinted or framed rectangle."""

    LINE = 0
    RULE = 1
    GRAPHIC = 2
    PANEL = 3


@dataclass(frozen=True, eq=False)
class Atoms:
    """The atoms of a page, lines first. Lengths are the scan's pixels."""

    page: tuple[int, int]  # width and height
    edges: Floats
    kinds: Ints
    measures: Floats  # [N, MEASURES], zero for what is no line
    tints: Floats  # [N, 3] how far the colour behind each is from white, from 0 to 1
    letter: float

    def __len__(self) -> int:
        return len(self.edges)

    @cached_property
    def is_line(self) -> Mask:
        return self.kinds == AtomKind.LINE

    def measured(self, name: str) -> Floats:
        """[N] a field of `Typography`."""
        return self.measures[:, Typography._fields.index(name)]

    def usual(self, values: Floats, default: float) -> float:
        """The value that the page's body text has."""
        if not self.is_line.any():
            return default
        weights = sizes(self.edges)[self.is_line, 0] ** 1.5
        return float(np.quantile(values[self.is_line], 0.5, weights=weights, method="inverted_cdf"))

    @cached_property
    def unit(self) -> float:
        """The x-height of the body text."""
        return max(self.usual(self.measured("x_height"), 0.7 * self.letter), 0.4 * self.letter)

    @cached_property
    def across(self) -> Floats:
        return overlaps(self.edges, self.edges, 0)

    @cached_property
    def down(self) -> Floats:
        return overlaps(self.edges, self.edges, 1)

    def nearest(self, side: str, among: Mask) -> tuple[Ints, Floats]:
        """For each atom, the nearest of these that lies "above", "below", "left" or "right", or -1, and the gap."""
        axis = int(side in ("above", "below"))
        others = np.flatnonzero(among)
        if not len(others):
            return np.full(len(self), -1), np.full(len(self), np.inf)
        shared, gaps = (self.across, -self.down) if axis else (self.down, -self.across)
        length, breadth = sizes(self.edges)[:, axis], sizes(self.edges)[:, 1 - axis]
        centres = self.edges[:, axis] + length / 2
        ahead = (centres[others] - centres[:, None]) * (1 if side in ("below", "right") else -1) > 0
        facing = shared[:, others] > (0 if axis else 0.5) * np.minimum(breadth[:, None], breadth[others])
        apart = gaps[:, others] > -0.5 * np.minimum(length[:, None], length[others])
        gaps = np.where(ahead & facing & apart, gaps[:, others], np.inf)
        return np.where(np.isfinite(gaps.min(1)), others[gaps.argmin(1)], -1), gaps.min(1)

    @cached_property
    def neighbours(self) -> dict[str, tuple[Ints, Floats]]:
        """The nearest line on each side."""
        return {side: self.nearest(side, self.is_line) for side in ("above", "below", "left", "right")}

    @cached_property
    def pairs(self) -> Ints:
        """[P, 3] neighbouring lines: the first, the one below it or to its right, and 1 if it is to its right."""
        own = np.arange(len(self))
        above, below, right = (self.neighbours[side][0] for side in ("above", "below", "right"))
        pairs = np.hstack([[own, below, 0 * own], [above, own, 0 * own], [own, right, 0 * own + 1]]).T
        return np.unique(pairs[(pairs >= 0).all(1) & self.is_line[pairs[:, :2]].all(1)], axis=0)

    @cached_property
    def columns(self) -> Floats:
        """[N, 2] the left and right edge of the column of text that each atom stands in."""
        if not len(self):
            return np.zeros((0, 2))
        width = sizes(self.edges)[:, 0]
        weights = (self.across > 0) * self.is_line * width**2 * np.exp(np.minimum(self.down, 0) / (22 * self.unit))
        weights += 1e-6 * np.eye(len(self))
        found = []
        for side, share in ((0, 0.2), (2, 0.75)):
            order = np.argsort(self.edges[:, side])
            total = weights[:, order].cumsum(1)
            found.append(self.edges[order[(total >= share * total[:, -1:]).argmax(1)], side])
        return np.stack(found, 1)


def find_atoms(scan: Scan, layers: ScanLayers) -> Atoms:
    lines = find_lines(layers)
    is_underline = (share_inside(layers.rules, grown(lines, 0.4 * layers.letter)) > 0.9).any(1)
    parts = (lines, layers.rules[~is_underline], layers.graphics, layers.panels)
    edges = np.vstack(parts)
    measures = np.zeros((len(edges), MEASURES))
    for number, line in enumerate(lines):
        measures[number] = measure(line, scan, layers)
    tints = np.zeros((len(edges), 3))
    for inside, colour in zip((share_inside(edges, layers.panels) > 0.9).T, layers.tints, strict=True):
        tints[inside] = 1 - colour / 255
    kinds = np.repeat(list(AtomKind), [len(part) for part in parts])
    return Atoms(scan.grey.shape[::-1], edges, kinds, measures, tints, layers.letter)
