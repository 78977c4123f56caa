"""Find similar: asks the library as the user works, and holds the results and the one being looked at. No Qt."""

import functools
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from psygnal import Signal

from layoutstudio.engine.api import Library, SearchHit, find_similar, node_elements, own_library, query_of
from layoutstudio.engine.worker import Worker
from layoutstudio.layout.edits import bounds_of
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import tree_of

from .document import Change, Document
from .failures import explain

RESULTS = 12
WHOLE_PAGE = 0.6  # a selection of everything that covers this share of a screen stands for the page
FAINTEST = 0.2  # weaker attention gets no line


class Correspondence(NamedTuple):
    """An element of the design, the element of a result that corresponds to it, and how strongly."""

    mine: Box
    theirs: Box  # on my canvas
    weight: float


def matched_elements(hit: SearchHit) -> list[Element]:
    """Those of a result that correspond to one of mine, without the containers of others."""
    tree, weights = tree_of(hit.entry.layout), hit.match.mutual.max(0)
    pairs = zip(node_elements(hit.entry.layout), weights, strict=True)
    return [element for element, weight in pairs if weight >= FAINTEST and not tree.children(element)]


class Finder:
    """Searches the library for the design or the selection, and tracks which result lies over the canvas."""

    changed = Signal()

    def __init__(self, document: Document, worker: Worker) -> None:
        self.hits: list[SearchHit] = []
        self.problem = ""
        self.words = ""  # that narrow the search
        self.following = False
        self.part: frozenset[int] | None = None  # the keys of the elements searched for, unless it is all of them
        self.hovered: SearchHit | None = None
        self.chosen: SearchHit | None = None
        self.pinned = False  # the chosen one stays over the canvas
        self._document, self._worker, self._query = document, worker, document.layout
        self._seen = document.layout
        document.changed.connect(self._document_changed)

    @functools.cached_property
    def library(self) -> Library:
        """The first use indexes the starter galleries and the patterns, so leave it to the worker."""
        return own_library()

    @property
    def busy(self) -> bool:
        return self._worker.busy("similar")

    @property
    def finds_blocks(self) -> bool:
        return self.part is not None and bool(self._document.kit.viewports)

    def find(self) -> None:
        """Blocks like the selection, or designs that contain it. With none, designs like the whole page."""
        layout = self._document.layout
        chosen = [element for element in tree_of(layout).subtrees(self._document.selection) if element.box]
        keys = frozenset(element.key for element in chosen)
        placed = {element.key for element in layout.placed}
        is_small = self._document.kit.viewports and chosen and bounds_of(chosen).area < WHOLE_PAGE * layout.canvas.area
        self.part = keys if keys & placed and (is_small or not keys >= placed) else None
        self.refresh()

    def narrow(self, words: str) -> None:
        """Searches again for what was last searched for, or else for the selection."""
        self.words = words
        if self.hits or self.problem or self.busy:
            self.refresh()
        else:
            self.find()

    def set_following(self, following: bool) -> None:
        self.following = following
        if following:
            self.refresh()

    def refresh(self) -> None:
        layout = self._document.history.layout
        part, words = self.part, self.words
        query = query_of(layout, part)

        def show(hits: list[SearchHit]) -> None:
            chosen = self.chosen and self.chosen.entry[:2]
            self.hits, self._query, self.hovered = hits, query, None
            self.chosen = next((hit for hit in hits if hit.entry[:2] == chosen), None)

        def end(failure: Exception | None) -> None:
            self.problem = explain(failure) if failure else ""
            if failure:
                show([])
            self.changed.emit()

        self._worker.submit("similar", lambda: [find_similar(self.library, layout, part, RESULTS, words)], show, end)
        self.changed.emit()

    def _document_changed(self, change: Change) -> None:
        is_step = change in (Change.EDIT, Change.REWOUND, Change.AMENDED)
        if change == Change.LOADED or (is_step and not self._follow_part()):
            self._worker.cancel("similar")
            self.hits, self.problem, self.part, self.hovered, self.chosen = [], "", None, None, None
            self.changed.emit()
        self._seen = self._document.history.layout
        if self.following and (is_step or change == Change.LOADED):
            self.refresh()

    def _follow_part(self) -> bool:
        """What replaces the part, such as a borrowed block, becomes the part. False if nothing is left of it."""
        layout = self._document.history.layout
        present = {element.key for element in layout.elements if element.box}
        if self.part is None or self.part <= present:
            return True
        self.part = self.part & present | (present - {element.key for element in self._seen.elements})
        return any(element.key in self.part for element in layout.placed)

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
        """That result, stretched onto the canvas, or a block onto the part."""
        if self.shown is None:
            return None
        mine, theirs = self._document.layout, self.shown.entry.layout
        part = [e for e in mine.placed if self.finds_blocks and self.part and e.key in self.part]
        frame = bounds_of(part) if part else mine.frame
        laid = (element.at(theirs.frame.carry_box(element.bounds, frame)) for element in node_elements(theirs))
        return mine.with_elements(replace(e, text=" ", icon=None) if e.text else e for e in laid)  # words hide words

    def links(self, overlay: Layout) -> Iterator[Correspondence]:
        """Which of its elements correspond to mine: to the selected ones alone, if there are any."""
        assert self.shown
        document = self._document
        present = {element.key: element.bounds for element in document.layout.placed}
        selected = {element.key for element in tree_of(document.layout).subtrees(document.selection)}
        for element, row in zip(node_elements(self._query), self.shown.match.mutual, strict=True):
            if element.key in present and (not selected or element.key in selected):
                for other, weight in zip(overlay.elements, row.tolist(), strict=True):
                    if weight >= FAINTEST:
                        yield Correspondence(present[element.key], other.bounds, weight)
