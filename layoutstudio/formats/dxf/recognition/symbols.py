"""Matches the symbols of doors and windows with the gaps in the walls, and finds the line that each takes there."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from layoutstudio.layout.model import DOOR, FRONT_DOOR, WINDOW

from .gaps import WallGap
from .lines import CadArc, LineIndex, covered_part, joined, lengths, sides_of_rectangle
from .linework import OpeningSymbol
from .walls import has_leaf


class DrawnOpening(NamedTuple):
    """An opening as the drawing has it, before there are walls to put it in."""

    label: str | None  # None: a window in an outer wall, and a door in any other
    segments: np.ndarray  # those that run along its wall give its width
    hinge: np.ndarray | None = None
    tip: np.ndarray | None = None  # of the open leaf


class SymbolMatcher:
    """Gives each gap the label of the symbol in it. A symbol that stands in no gap and on no wall closes its own."""

    def __init__(self, walls: LineIndex, gaps: Sequence[WallGap]) -> None:
        self._walls, self._gaps = walls, gaps
        self._gap_index = LineIndex(np.array([gap.line for gap in gaps]).reshape(-1, 2, 2))
        self.openings: list[DrawnOpening] = []
        self._barriers: list[np.ndarray] = []

    @property
    def barriers(self) -> np.ndarray:
        return joined(self._barriers)

    def add_symbol(self, symbol: OpeningSymbol) -> None:
        own = LineIndex(symbol.segments)
        for swing in symbol.swings:
            self.add_swing(swing, own, symbol.label or DOOR)
        if symbol.swings:
            return
        gaps = list(self._gaps_along(symbol.segments))
        lines = shapely.multilinestrings(own.lines)
        if not gaps and symbol.label in (DOOR, FRONT_DOOR):  # a leaf alone, drawn open
            size = sides_of_rectangle(lines)[1]
            near = (self._gaps[at] for at in self._gap_index.near(lines, 0.2))
            gaps = sorted((gap for gap in near if 0.6 < gap.length / size < 1.6), key=lambda gap: gap.length)[:1]
            symbol = OpeningSymbol(symbol.label, gaps[0].line[None]) if gaps else symbol
        for gap in gaps:
            gap.label = gap.label or symbol.label or DOOR
        self.openings.append(DrawnOpening(symbol.label, symbol.segments))
        if not gaps:
            self._close(symbol.segments[lengths(symbol.segments) > 0.3 * (symbol.label != WINDOW)])

    def add_swing(self, arc: CadArc, leaves: LineIndex, label: str | None) -> None:
        """Without a label nothing says that it is a door, so one that only rounds off a corner is none."""
        ways = []
        for shut, tip in ((arc.start, arc.end), (arc.end, arc.start)):
            line = np.array([arc.centre, shut])
            gaps, is_leaf = list(self._gaps_along(line[None], 0.3)), has_leaf(leaves, arc.centre, shut)
            on_wall = self._walls.is_near(np.linspace(line[0], line[1], 5), 0.25)
            ways.append(((bool(gaps), not is_leaf, bool(on_wall[-1]), int(on_wall.sum())), line, tip, gaps))
        (_, line, tip, gaps), (other, *_) = sorted(ways, key=lambda way: way[0], reverse=True)
        if label is None and not gaps and other[1] and other[3] == 5:
            return
        for gap in gaps:
            gap.label = DOOR
        self.openings.append(DrawnOpening(label or DOOR, line[None], arc.centre, tip))
        if not gaps and self._walls.is_near(line, 0.45).all() and not self._walls.is_near(line.mean(axis=0), 0.22):
            self._barriers += [line[None], *map(self._way_to_a_wall, line)]

    def _gaps_along(self, segments: np.ndarray, share: float = 0.45) -> Iterator[WallGap]:
        """Those of which the lines fill this share, and that hold most of the lines' own length."""
        lines = shapely.multilinestrings(shapely.linestrings(segments))
        for gap in (self._gaps[at] for at in self._gap_index.near(lines, 0.5)):
            low, high, _ = covered_part(gap.line, segments, gap.thickness / 2 + 0.18)
            if high - low > max(share * gap.length, 0.5 * min(lengths(segments).max(), gap.length)):
                yield gap

    def _way_to_a_wall(self, point: np.ndarray) -> np.ndarray:
        start = shapely.Point(point)
        end = shapely.get_coordinates(shapely.shortest_line(start, self._walls.lines[self._walls.tree.nearest(start)]))[
            1
        ]
        return np.array([[point, end + 0.01 * (end - point) / max(math.dist(point, end), 1e-6)]])

    def _close(self, segments: np.ndarray) -> None:
        """With those of the lines that lie on no wall, each a little longer."""
        free = segments[~self._walls.is_near(segments.mean(axis=1), 0.22)]
        more = 0.15 * (free[:, 1] - free[:, 0]) / lengths(free)[:, None]
        self._barriers.append(np.stack([free[:, 0] - more, free[:, 1] + more], axis=1))
