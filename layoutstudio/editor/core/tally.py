"""Counts a file's pages by state and its boxes by class, without looking at every page after each edit."""

from collections import Counter
from collections.abc import Hashable, Iterable

from layoutstudio.layout import review
from layoutstudio.layout.model import Layout, Review


class Tally:
    """The running counts of a set. Labels keep the order in which they were first counted."""

    def __init__(self, pages: Iterable[tuple[Hashable, Layout]]) -> None:
        self.states, self.boxes, self.ghosts = Counter[Review](), Counter[str](), Counter[str]()
        self.stated = 0  # pages whose state is stored, and not merely told from their boxes
        self.labelled: dict[Hashable, Layout] = {}  # the confirmed pages with a picture and boxes, the latest last
        self._counted: dict[Hashable, Layout] = {}
        for page, layout in pages:
            self.count(page, layout)
        self.first_labels = sorted(self.boxes)  # those that the file came with

    def count(self, page: Hashable, layout: Layout | None) -> None:
        """Notes what a page holds now, or that it is gone."""
        if self._counted.get(page) is layout:
            return
        if earlier := self._counted.pop(page, None):
            self._add(earlier, -1)
            self.labelled.pop(page, None)
        if layout:
            self._add(layout, 1)
            self._counted[page] = layout
            if layout.underlay and layout.elements and review.state_of(layout) == Review.CONFIRMED:
                self.labelled[page] = layout

    def _add(self, layout: Layout, sign: int) -> None:
        self.states[review.state_of(layout)] += sign
        self.stated += sign * (layout.review is not None)
        for element in layout.placed:
            if element.label:
                (self.boxes if element.confidence is None else self.ghosts)[element.label] += sign
