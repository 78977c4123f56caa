"""Learns where the user draws the sides of each class's boxes: at the ink, at the type's height or at the column."""

from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.tokens import Floats, Ints

from .analysis import PageAnalysis
from .atoms import AtomKind
from .labelled_page import LabelledPage
from .rectangles import around

SWITCHING_COST = 0.0003  # in page lengths, by which another anchor must fit better than the ink does


def anchors(page: PageAnalysis, members: Ints) -> Floats:
    """[3, 4] where a block's sides could be: its ink; its text without the panel; its column and its type's height."""
    atoms = page.atoms
    ink, lines = around(atoms.edges[members]), members[atoms.is_line[members]]
    inner = members[atoms.kinds[members] != AtomKind.PANEL]
    content, column = around(atoms.edges[inner]) if len(inner) else ink, ink.copy()
    column[0] = min(ink[0], np.median(atoms.edges[members, 0] - page.features["indent"][members] * atoms.unit))
    column[2] = max(ink[2], np.median(atoms.edges[members, 2] + page.features["shortfall"][members] * atoms.unit))
    if len(lines) == len(members):
        baselines, ascent = atoms.measured("baseline")[lines], np.median(atoms.measured("ascent")[lines])
        column[[1, 3]] = baselines.min() - ascent, baselines.max() + 0.3 * ascent
    return np.array([ink, content, column])


class BoxPadding:
    """For each class and side, the anchor that the user's boxes keep the steadiest distance from, and that distance."""

    def __init__(self, examples: Sequence[LabelledPage]) -> None:
        offsets: dict[str | None, list[Floats]] = {}
        for example in examples:
            for box, label in enumerate(example.labels):
                if len(members := example.members(box)):
                    offset = (example.edges[box] - anchors(example.page, members)) / max(example.page.atoms.page)
                    offsets.setdefault(label, []).append(offset)
        everything = np.array([offset for some in offsets.values() for offset in some]).reshape(-1, 3, 4)
        self._usual = _fit(everything) if len(everything) else (np.zeros(4, int), np.zeros(4))
        self._by_class = {label: _fit(np.array(some), everything) for label, some in offsets.items()}

    def edges(self, page: PageAnalysis, members: Ints, label: str | None) -> Floats:
        choice, offset = self._by_class.get(label, self._usual)
        possible = anchors(page, members)
        padded = possible[choice, np.arange(4)] + offset * max(page.atoms.page)
        return padded if (padded[2:] - padded[:2] > (possible[1, 2:] - possible[1, :2]) / 2).all() else possible[0]


def _fit(offsets: Floats, others: Floats | None = None) -> tuple[Ints, Floats]:
    """From [boxes, anchors, sides]. A class with few boxes leans on all the `others`."""
    centre = np.median(offsets, 0)
    if others is not None and len(offsets) < 3:
        centre = np.median(np.concatenate([offsets, np.median(others, 0, keepdims=True)]), 0)
    cost = np.quantile(np.abs(offsets - centre), 0.7, 0) + 0.15 * np.abs(centre)
    choice = (cost + SWITCHING_COST * np.array([[0, 0, 0, 0], [1, 1, 1, 1], [1, 0, 1, 0]])).argmin(0)
    return choice, centre[choice, np.arange(4)]
