"""A page's ink, for the gestures of labelling: snap a box to it, click on a block, split a box."""

from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.boxes import areas, iou, sizes
from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Layout

from .analysis import analyse
from .atoms import AtomKind
from .detector import detector_for
from .priors import LineLink
from .rectangles import around, grown, runs, share_inside, stacked, tightened, window


class PageInk:
    """Fits the boxes of the labelling gestures to a page's ink.

    Answers in canvas units, in a few milliseconds. Making one may take a second, as it analyses the page.
    """

    def __init__(self, page: Layout, examples: Sequence[Layout] = (), classes: Sequence[str] = ()) -> None:
        self._page, self._detector = analyse(page), detector_for(examples, classes)
        self._blocks = stacked(found.edges for found in self._detector.detections(self._page))
        self._marked = self._page.marked

    def snap(self, box: Box) -> Box | None:
        """The box around what lies mostly inside a loose one, or None if that is blank paper."""
        ink = self._ink_in(self._page.placement.edges([box])[0])
        return None if ink is None else self._box(ink)

    def block_at(self, point: Point) -> Box | None:
        """The smallest block under a point, or next to it."""
        spot = grown(self._page.placement.edges([Box(*point, 0, 0)]), 0.5)
        for reach in (0, self._page.atoms.unit):
            if len(hit := self._blocks[share_inside(spot, grown(self._blocks, reach))[0] > 0]):
                return self._page.placement.boxes(hit[[areas(hit).argmin()]])[0]
        return None

    def label(self, box: Box) -> tuple[str, float]:
        """The likeliest of the user's classes for what lies in a box, and its chance."""
        return self._detector.label(self._page, box)

    def split(self, box: Box) -> tuple[Box, Box] | None:
        """The two parts of a box at its likeliest break: between columns, paragraphs or lines, or else words."""
        edges = self._page.placement.edges([box])[0]
        inside = self._inside(edges)
        if len(inside) > 1:  # a panel or a rule around the rest would hide every gap
            inside = inside[np.isin(self._page.atoms.kinds[inside], [AtomKind.LINE, AtomKind.GRAPHIC])]
        halves = self._between_atoms(inside) or self._between_marks(edges)
        return halves and (self._box(halves[0]), self._box(halves[1]))

    def _inside(self, edges: Floats) -> Ints:
        return np.flatnonzero(share_inside(self._page.atoms.edges, edges[None])[:, 0] > 0.5)

    def _ink_in(self, edges: Floats) -> Floats | None:
        """A line that the box only grazes is left out, and one whose end it just misses is taken whole."""
        atoms, reach = self._page.atoms, grown(edges, 3 * self._page.atoms.unit)
        parts = []
        for own, is_line in zip(atoms.edges, atoms.is_line, strict=True):
            common = np.concatenate([np.maximum(own[:2], edges[:2]), np.minimum(own[2:], edges[2:])])
            across, down = sizes(common) / sizes(own)
            if min(across, down) > 0.5 and share_inside(own[None], reach[None])[0, 0] > 0.999:
                parts.append(own)
            elif is_line and down > 0.5 and across > 0 and sizes(common)[0] > min(3 * atoms.unit, sizes(edges)[0] / 2):
                words = runs(self._marked[window(own)].any(0), 0.3 * atoms.unit) + own[0]
                words = words[(words.mean(1) > edges[0]) & (words.mean(1) < edges[2])]
                parts += [np.array([left, own[1], right, own[3]]) for left, right in words]
        return around(stacked(parts)) if parts else tightened(self._marked, edges)

    def _between_atoms(self, inside: Ints) -> tuple[Floats, Floats] | None:
        page, cuts = self._page, []
        for axis in (0, 1):
            order = inside[np.argsort(page.atoms.edges[inside, axis])]
            edges, place = page.atoms.edges[order], np.full(len(page.atoms), -1)
            place[order] = np.arange(len(order))
            gaps = (edges[1:, axis] - np.maximum.accumulate(edges[:, axis + 2])[:-1]) / page.atoms.unit
            ends = np.sort(place[page.pairs[:, :2]])
            for cut in np.flatnonzero(gaps > -0.5) + 1:
                crossing = page.links[(ends[:, 0] >= 0) & (ends[:, 0] < cut) & (ends[:, 1] >= cut), LineLink.JOINED]
                apart = 1 - crossing.mean() if len(crossing) else 1
                evenness = min(cut, len(order) - cut) / len(order)
                score = apart + 0.05 * min(gaps[cut - 1], 8) + 0.02 * evenness
                cuts.append((score, around(edges[:cut]), around(edges[cut:])))
        return max(cuts, key=lambda cut: cut[0])[1:] if cuts else None

    def _between_marks(self, edges: Floats) -> tuple[Floats, Floats] | None:
        """At the widest blank strip."""
        if (ink := tightened(self._marked, edges)) is None:
            return None
        strips = [
            (end - start, axis, start) for axis in (0, 1) for start, end in runs(~self._marked[window(ink)].any(axis))
        ]
        if not strips:
            return None
        _, axis, start = max(strips)
        first, second = ink.copy(), ink.copy()
        first[axis + 2] = second[axis] = ink[axis] + start
        one, other = tightened(self._marked, first), tightened(self._marked, second)
        return None if one is None or other is None else (one, other)

    def _box(self, ink: Floats) -> Box:
        """Padded as the user pads, if it is a block that was detected."""
        held = share_inside(self._page.atoms.edges, np.vstack([ink, self._blocks])).T
        has_same_atoms = ((held[1:] > 0.5) == (held[0] > 0.95)).all(1)
        encloses = share_inside(ink[None], grown(self._blocks, 3))[0] > 0.97
        fitting = self._blocks[has_same_atoms & encloses & (iou(ink[None], self._blocks)[0] > 0.3)]
        return self._page.placement.boxes(fitting[:1] if len(fitting) else ink[None])[0]
