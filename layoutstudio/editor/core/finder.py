"""Find similar: asks the library as the user works, and holds the results and the one being looked at. No Qt."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from psygnal import Signal

from layoutstudio.engine.api import Library, SearchHit, node_elements, own_library, search
from layoutstudio.engine.worker import Worker
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout

from .document import Change, Document
from .failures import explain

RESULTS = 12
FAINTEST = 0.2  # weaker attention gets no line


class Link(NamedTuple):
    """An element of the design, the element of a result that corresponds to it, and how strongly."""

    mine: Box
    theirs: Box  # on my canvas
    weight: float


class Finder:
    """Searches the library for the design or the selection, and tracks which result lies over the canvas."""

    changed = Signal()

    def __init__(self, document: Document, worker: Worker) -> None:
        self.hits: list[SearchHit] = []
        self.problem = ""
        self.following = False
        self.part: frozenset[int] | None = None  # the keys of the elements searched for, unless it is all of them
        self.hovered: SearchHit | None = None
        self.chosen: SearchHit | None = None
        self.pinned = False  # the chosen one stays over the canvas
        self._document, self._worker, self._query = document, worker, document.layout
        document.changed.connect(self._document_changed)

    @functools.cached_property
    def library(self) -> Library:
        """The first use indexes the starter gallery, so leave it to the worker."""
        return own_library()

    @property
    def busy(self) -> bool:
        return self._worker.busy("similar")

    def find(self) -> None:
        """Designs that contain the selection; with none, or with everything selected, designs like the whole."""
        placed = {element.key for element in self._document.layout.placed}
        selection = self._document.selection & placed
        self.part = selection if selection and selection != placed else None
        self.refresh()

    def set_following(self, following: bool) -> None:
        self.following = following
        if following:
            self.refresh()

    def refresh(self) -> None:
        layout = self._document.history.layout
        self.part = (self.part or frozenset()) & {element.key for element in layout.placed} or None
        part = self.part
        query = layout.with_elements(element for element in layout.placed if part is None or element.key in part)

        def show(hits: list[SearchHit]) -> None:
            chosen = self.chosen and self.chosen.entry.number
            self.hits, self._query, self.hovered = hits, query, None
            self.chosen = next((hit for hit in hits if hit.entry.number == chosen), None)

        def end(failure: Exception | None) -> None:
            self.problem = explain(failure) if failure else ""
            if failure:
                show([])
            self.changed.emit()

        self._worker.submit("similar", lambda: [search(self.library, query, RESULTS, part is not None)], show, end)
        self.changed.emit()

    def _document_changed(self, change: Change) -> None:
        if change == Change.LOADED:
            self._worker.cancel("similar")
            self.hits, self.problem, self.part, self.hovered, self.chosen = [], "", None, None, None
            self.changed.emit()
        if self.following and change in (Change.LOADED, Change.EDIT, Change.REWOUND, Change.AMENDED):
            self.refresh()

    def hover(self, hit: SearchHit | None) -> None:
        if hit is not self.hovered:
            self.hovered = hit
            self.changed.emit()

    def choose(self, hit: SearchHit | None) -> None:
        self.chosen, self.pinned = hit, True
        self.changed.emit()

    def clear_overlay(self) -> None:
        self.hovered, self.pinned = None, False
        self.changed.emit()

    @property
    def shown(self) -> SearchHit | None:
        """The result that lies over the canvas."""
        return self.hovered or (self.chosen if self.pinned else None)

    def overlay(self) -> Layout | None:
        """That result, stretched onto the canvas."""
        if self.shown is None:
            return None
        mine, theirs = self._document.layout, self.shown.entry.layout
        return mine.with_elements(e.at(theirs.frame.carry_box(e.bounds, mine.frame)) for e in node_elements(theirs))

    def links(self, overlay: Layout) -> Iterator[Link]:
        """Which of its elements correspond to mine: to the selected ones alone, if there are any."""
        assert self.shown
        document = self._document
        present = {element.key: element.bounds for element in document.layout.placed}
        for element, row in zip(node_elements(self._query), self.shown.match.mutual, strict=True):
            if element.key in present and (not document.selection or element.key in document.selection):
                for other, weight in zip(overlay.elements, row.tolist(), strict=True):
                    if weight >= FAINTEST:
                        yield Link(present[element.key], other.bounds, weight)
