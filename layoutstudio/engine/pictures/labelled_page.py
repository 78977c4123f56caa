"""A page that the user has labelled, laid over its analysis."""

import functools
from dataclasses import dataclass

import numpy as np

from layoutstudio.engine.boxes import areas
from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout
from layoutstudio.layout.review import own_boxes

from .analysis import CACHED_PAGES, PageAnalysis, analyse
from .rectangles import grown, share_inside
from .regions import InkRegion


@dataclass(frozen=True, eq=False)
class LabelledPage:
    """The user's boxes, and the atoms in each."""

    page: PageAnalysis
    labels: tuple[str | None, ...]  # None where the user has not named or confirmed it
    edges: Floats  # in the scan
    owners: Ints  # for each atom its box, or -1

    def members(self, box: int) -> Ints:
        return np.flatnonzero(self.owners == box)

    def is_one_box(self, region: InkRegion) -> bool | None:
        """Whether the user gave a region one box. None if they left it out, or it is a panel in a larger box."""
        members = region.members
        lines = members[self.page.atoms.is_line[members]]
        owners = self.owners[lines if len(lines) > 1 and 2 * len(lines) > len(members) else members]
        if not len(owners := owners[owners >= 0]):
            return None
        counts = np.bincount(owners)
        if region.is_panel and len(self.members(int(counts.argmax()))) > 1.5 * len(members):
            return None
        return bool(counts.max() >= 0.85 * len(owners))


def labelled_page(layout: Layout) -> LabelledPage:
    boxes = tuple((None if element.guessed else element.label, element.bounds) for element in own_boxes(layout))
    return laid_over(analyse(layout), boxes)


@functools.lru_cache(maxsize=CACHED_PAGES)
def laid_over(page: PageAnalysis, boxes: tuple[tuple[str | None, Box], ...]) -> LabelledPage:
    edges = page.placement.edges([box for _, box in boxes])
    return LabelledPage(page, tuple(label for label, _ in boxes), edges, owners_of(page, edges))


def owners_of(page: PageAnalysis, edges: Floats) -> Ints:
    """For each atom, the smallest of the rectangles that hold most of it, or -1."""
    if not len(edges):
        return np.full(len(page.atoms), -1)
    inside = share_inside(page.atoms.edges, grown(edges, 1))
    holds = (inside > 0.55) & (inside > 0.8 * inside.max(1, keepdims=True))
    return np.where(holds.any(1), np.where(holds, areas(edges), np.inf).argmin(1), -1)
