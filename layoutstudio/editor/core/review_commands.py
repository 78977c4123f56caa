"""The commands of reviewing: confirming pages, going through them, and splitting and merging their boxes."""

from dataclasses import replace

from psygnal import Signal

from layoutstudio.formats.native.dataset import with_classes
from layoutstudio.formats.native.roundtrip import IMPORTED
from layoutstudio.layout import edits, review
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element, Review, new_key

from .assistant.detection import DetectionQueue
from .class_list import listed_classes
from .document import Change, Document
from .page import Page

_URGENCY = {Review.PROPOSED: 0, Review.UNTOUCHED: 1, Review.CONFIRMED: 2}


class ReviewCommands:
    """What the Label menu does to the open set. It also holds the order in which its pages are listed and visited."""

    reordered = Signal()

    def __init__(self, document: Document, detector: DetectionQueue) -> None:
        self._document, self._detector = document, detector
        self._sorted: list[Page] | None = None
        self._sorted_from: list[Page] = []
        document.changed.connect(self._document_changed)
        detector.finished.connect(self._sort_again)

    # The order of the pages

    @property
    def is_sorted(self) -> bool:
        return self._sorted is not None

    @property
    def pages(self) -> list[Page]:
        return self._sorted or self._document.file.pages

    def toggle_sorting(self) -> None:
        """Least certain first, as of now: a list that shifted after each page would lose the reader's place."""
        self._sort(not self.is_sorted)
        if self._sorted:
            self.turn_to(self._sorted[0])

    def _sort(self, wanted: bool) -> None:
        def urgency(page: Page) -> tuple[int, float]:
            return _URGENCY[review.state_of(page.layout)], review.certainty(page.layout)

        self._sorted_from = list(self._document.file.pages) if wanted else []
        self._sorted = sorted(self._sorted_from, key=urgency) if wanted else None
        self._detector.order = self._sorted
        self.reordered.emit()

    def _sort_again(self) -> None:
        if self.is_sorted:
            self._sort(True)

    def _document_changed(self, change: Change) -> None:
        is_turn = change in (Change.LOADED, Change.REWOUND)
        if is_turn and self.is_sorted and self._sorted_from != self._document.file.pages:
            self._sort(False)

    def turn_to(self, page: Page) -> None:
        self._document.turn_to(self._document.file.pages.index(page))

    def turn(self, by: int) -> None:
        file = self._document.file
        place = (self._sorted.index(file.page) if self._sorted else file.index) + by
        if self._sorted is None:
            self._document.turn_to(place)
        elif 0 <= place < len(self._sorted):
            self.turn_to(self._sorted[place])

    # Confirming

    def confirm(self) -> str:
        """Accepts the page as it is shown, and turns to the next that needs it."""
        document, file = self._document, self._document.file
        if self._detector.is_awaited:
            raise LayoutError("this page's ghosts are still on their way")
        if bare := [element.key for element in document.layout.placed if not element.label]:
            document.select(bare[:1])
            raise LayoutError("this box has no class yet; press a class's key")
        if self._detector.has_failed(file.page) and not document.layout.placed:  # it would pass for a blank one
            raise LayoutError("a page whose picture cannot be read is not confirmed; PgDown passes it")
        names = list(document.classes)  # stored from now on, so that the keys stay the same when the set is reopened
        dataset = None if names == listed_classes(file) else with_classes(file.dataset, names)
        document.edit("Confirm page", review.confirmed(document.layout), (), dataset)
        place = self.pages.index(file.page)
        others = (*self.pages[place + 1 :], *self.pages[:place])
        if following := next((page for page in others if review.state_of(page.layout) != Review.CONFIRMED), None):
            self.turn_to(following)
            return ""
        return "Every page is confirmed. Ctrl+E exports them."

    def reopen(self) -> None:
        """The page keeps its boxes, but is neither exported nor learnt from until it is confirmed again."""
        self._document.edit("Reopen page", replace(self._document.layout, review=Review.PROPOSED))

    # Boxes

    def select_doubtful(self) -> None:
        """The least certain ghost, and then the next."""
        ghosts = sorted(review.ghosts(self._document.layout), key=lambda ghost: ghost.confidence or 0)
        if not ghosts:
            raise LayoutError("this page has no ghosts")
        place = next((at for at, ghost in enumerate(ghosts) if ghost.key in self._document.selection), -1)
        self._document.select([ghosts[(place + 1) % len(ghosts)].key])

    def merge(self) -> None:
        """The selected boxes become one, of the class of the largest. A single one takes in the next below it."""
        document = self._document
        chosen = [box for box in edits.movable(document.layout, document.selection) if not box.is_group]
        if len(chosen) == 1:
            chosen += self._below(chosen[0])[:1]
        if len(chosen) < 2:
            raise LayoutError("there is nothing below this box to merge it with; Shift+click selects another")
        largest = max(chosen, key=lambda element: element.bounds.area)
        merged = replace(largest, polygon=None).at(edits.bounds_of(chosen))
        gone = {element.key for element in chosen} - {merged.key}
        gone |= {ghost.key for ghost in review.ghosts_within(document.layout, merged.bounds)} - {merged.key}
        document.edit("Merge boxes", edits.delete(document.layout.updating([merged]), gone), [merged.key])

    def _below(self, element: Element) -> list[Element]:
        """The boxes in its column, the nearest first."""
        box = element.bounds
        column = Box(box.x, box.bottom, box.width, self._document.layout.height)
        others = (e for e in self._document.layout.placed if not e.locked and e.bounds.centre[1] > box.bottom)
        return sorted((e for e in others if e.bounds.intersection(column)), key=lambda e: e.bounds.y)

    def split(self, pointer: Point | None) -> None:
        """Cuts across the box at the pointer. With the pointer on none, cuts the selected one at its widest gap."""
        document = self._document
        chosen = [box for box in edits.movable(document.layout, document.selection) if not box.is_group]
        if pointer and not any(box.bounds.holds(pointer) for box in chosen):
            chosen = [box for box in edits.under(document.layout.elements, pointer) if not box.locked][:1] or chosen
        if len(chosen) != 1:
            raise LayoutError("point at the box to split, or select it alone")
        whole = replace(chosen[0], polygon=None)
        first, second = self._halves(whole.bounds, pointer)
        extra = {name: value for name, value in whole.extra.items() if name != IMPORTED}
        other = Element(whole.label, second, extra=extra, key=new_key(), parent=whole.parent)
        document.edit("Split box", document.layout.updating([whole.at(first)]).adding([other]), [other.key])

    def _halves(self, box: Box, pointer: Point | None) -> tuple[Box, Box]:
        ink = self._detector.ink()
        gap = ink and ink.split(box)
        is_aimed = pointer is not None and box.holds(pointer) and box.y < pointer[1] < box.bottom
        if gap and (not is_aimed or gap[0].right <= gap[1].x):  # columns have only one place to part
            return gap
        level = pointer[1] if pointer and is_aimed else box.centre[1]
        upper, lower = Box.between(box[:2], (box.right, level)), Box.between((box.x, level), box.edges[2:])
        tight = ink and (ink.snap(upper), ink.snap(lower))
        if tight and tight[0] and tight[1] and not review.marks_the_same(tight[0], tight[1]):
            return tight[0], tight[1]
        return gap or (upper, lower)
