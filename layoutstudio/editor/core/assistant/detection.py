"""Puts ghosts on the pages of a set: on the one in view and the next unasked, and on all others when asked."""

import itertools
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from psygnal import Signal

from layoutstudio.editor.core.class_list import class_names
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.failures import explain
from layoutstudio.editor.core.open_file import PAGE_KIT, OpenFile
from layoutstudio.editor.core.page import Page
from layoutstudio.engine.api import PageInk, Proposal, detect_like
from layoutstudio.layout import review
from layoutstudio.layout.errors import LayoutError, ModelError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Element, Layout, Review

from .jobs import Jobs

CHANNEL = "detect"
MOST_OFFERED = 200  # of the pages confirmed last, among which the engine chooses those to learn from


class TrainingPages(NamedTuple):
    """The labelled pages and classes that detection learns from. Ghosts depend on these and on their picture."""

    pages: tuple[Layout, ...]
    classes: tuple[str, ...]


class _Offer(NamedTuple):
    """The ghosts that a page was last given, and what they were learnt from."""

    examples: TrainingPages
    keys: frozenset[int] = frozenset()
    note: str = ""
    failed: bool = False  # its picture cannot be read, and the note says why


@dataclass(eq=False)
class DetectionBatch:
    """Detection on all remaining pages of a file."""

    file: OpenFile
    waiting: deque[Page]
    total: int
    notes: list[str] = field(default_factory=list)

    @property
    def done(self) -> int:
        return self.total - len(self.waiting)


def examples_of(file: OpenFile) -> TrainingPages:
    newest = list(itertools.islice(reversed(file.tally.labelled.values()), MOST_OFFERED))
    return TrainingPages(tuple(reversed(newest)), class_names(file, kit_of(file.page.layout)))


class DetectionQueue:
    """Works through the pages one at a time, the most urgent first, so that each is learnt from the latest examples."""

    finished = Signal()  # all remaining pages have their ghosts

    def __init__(self, document: Document, jobs: Jobs, is_live: Callable[[], bool]) -> None:
        self.batch: DetectionBatch | None = None
        self.order: list[Page] | None = None  # in which the pages are visited, if it is not the file's
        self.snaps = True  # a drawn box shrinks to its ink
        self._document, self._jobs, self._is_live = document, jobs, is_live
        self._offers = WeakKeyDictionary[Page, _Offer]()
        self._asked: Page | None = None
        self._arrived: Callable[[], None] | None = None  # an answer that waits for the end of a gesture or a save
        self._ink: tuple[object, TrainingPages | None, PageInk | None] = None, None, None

    # What the editor asks

    @property
    def is_awaited(self) -> bool:
        """Whether the page in view is empty only because its ghosts have not come yet."""
        page = self._document.file.page
        is_working = self._jobs.worker.busy(CHANNEL) or self._arrived is not None
        is_first = page not in self._offers and not page.layout.elements and _is_open(page.layout)
        return is_working and is_first and (self._asked is page or self._works_unasked)

    def has_failed(self, page: Page) -> bool:
        return page in self._offers and self._offers[page].failed

    def ink(self) -> PageInk | None:
        """Of the page in view. None over a photograph or a picture that cannot be read."""
        layout = self._document.layout
        if not self._has_ink:
            return None
        if self._ink[0] != layout.underlay:  # the user was quicker than the worker
            self._ink = layout.underlay, None, _ink_of(layout, TrainingPages((), self._document.classes))
        return self._ink[2]

    def class_of(self, box: Box) -> str | None:
        """What the ink in a box looks like, on a page of a document or in a set under review."""
        document = self._document
        if (document.file.is_under_review or document.kit.name == PAGE_KIT) and (ink := self.ink()):
            return name if (name := ink.label(box)[0]) in document.classes else None
        return None

    @property
    def _has_ink(self) -> bool:
        return self._document.is_labelling and not self._document.kit.overlaps

    @property
    def _works_unasked(self) -> bool:
        return self._is_live() and self._document.is_labelling and self._document.file.is_under_review

    def detect_page(self) -> None:
        """Looks again, also where the user has boxes. The answer is an undo step."""
        self._asked = self._document.file.page
        self.resume()

    def detect_all(self) -> None:
        file = self._document.file
        if not (remaining := [page for page in file.pages if page.layout.underlay and self._is_unreviewed(page)]):
            raise LayoutError("every page is confirmed, or has boxes of yours")
        self.batch = DetectionBatch(file, deque(remaining), len(remaining))
        self.resume()
        self._jobs.notify()

    def cancel(self) -> None:
        """The pages that are done keep their ghosts."""
        self.batch = None
        self._jobs.notify()

    # Choosing the next piece of work

    def document_changed(self, change: Change) -> None:
        if change == Change.LOADED:
            self._asked = None
            if (offer := self._offers.get(self._document.file.page)) and offer.note and _is_open(self._document.layout):
                self._jobs.say(offer.note)
        if change not in (Change.PREVIEW, Change.AMENDED):
            self.resume()

    def resume(self) -> None:
        if self._document.in_gesture or self._document.file.is_saving or (self.batch and self.batch.file.is_saving):
            return
        if arrived := self._arrived:
            self._arrived = None
            arrived()
        if not self._jobs.worker.busy(CHANNEL):
            next(self._pending(), lambda: None)()

    def _pending(self) -> Iterator[Callable[[], None]]:
        """The work that could start now, the most urgent first."""
        file = self._document.file
        if self._document.is_labelling:
            examples = examples_of(file)
            if self._asked or (self._works_unasked and self._is_due(file.page, examples)):
                yield partial(self._detect, file, file.page, examples)
            if self._has_ink and self._ink[:2] != (file.page.layout.underlay, examples):
                yield partial(self._find_ink, file.page.layout, examples)
            if self._works_unasked and (page := self._following(file)) and self._is_due(page, examples):
                yield partial(self._detect, file, page, examples)
        if batch := self.batch:
            examples = examples_of(batch.file)
            while batch.waiting and not self._is_due(batch.waiting[0], examples):
                if (offer := self._offers.get(batch.waiting.popleft())) and offer.note:
                    batch.notes.append(offer.note)
            batch.file.has_new_ghosts = True
            yield partial(self._detect, batch.file, batch.waiting[0], examples) if batch.waiting else self._finish

    def _following(self, file: OpenFile) -> Page | None:
        pages = self.order if self.order and file.page in self.order else file.pages
        place = file.index if pages is file.pages else pages.index(file.page)
        return next((page for page in itertools.islice(pages, place + 1, None) if _is_open(page.layout)), None)

    def _is_unreviewed(self, page: Page) -> bool:
        """Nobody has worked on it, so new ghosts would undo no correction."""
        offer, layout = self._offers.get(page), page.layout
        ghosts = {ghost.key for ghost in review.ghosts(layout)}
        is_as_offered = offer is None or ghosts == offer.keys or offer.examples.classes != self._document.classes
        return _is_open(layout) and not review.own_boxes(layout) and is_as_offered

    def _is_due(self, page: Page, examples: TrainingPages) -> bool:
        offer = self._offers.get(page)
        is_current = offer is not None and (offer.failed or offer.examples == examples)
        return page.layout.underlay is not None and not is_current and self._is_unreviewed(page)

    # Doing it

    def _submit(self, work: Callable[[], object], use: Callable[..., None]) -> None:
        def keep(answer: object) -> None:
            self._arrived = partial(use, answer)

        def end(succeeded: bool) -> None:
            if succeeded:
                self.resume()
            else:  # a broken model would fail on every page
                self.batch = self._asked = None

        self._jobs.submit(CHANNEL, lambda: [work()], keep, end, quiet=not (self._asked or self.batch))

    def _find_ink(self, layout: Layout, examples: TrainingPages) -> None:
        def use(ink: PageInk | None) -> None:
            self._ink = layout.underlay, examples, ink

        self._submit(lambda: _ink_of(layout, examples), use)

    def _detect(self, file: OpenFile, page: Page, examples: TrainingPages) -> None:
        layout, was_asked = review.without_ghosts(page.layout), self._asked is page
        others = [example for example in examples.pages if example.underlay != layout.underlay]

        def work() -> Proposal | str:
            try:
                return detect_like(layout, others, examples.classes)
            except ModelError:
                raise
            except LayoutError as error:
                return f"{error}."
            except Exception as error:  # whatever one page does to the engine, the others go on
                return explain(error, f"{_title(layout)} could not be looked at")

        self._submit(work, partial(self._use, file, page, examples, was_asked))

    def _use(self, file: OpenFile, page: Page, examples: TrainingPages, was_asked: bool, found: Proposal | str) -> None:
        document, earlier = self._document, self._offers.get(page)
        is_shown = document.file.page is page
        self._asked = None if was_asked else self._asked
        if isinstance(found, str):
            offer = self._offers[page] = _Offer(examples, note=found, failed=True)
        elif page not in file.pages or not page.layout.underlay:
            offer = self._offers[page] = _Offer(examples)
        elif not was_asked and page.layout.elements and earlier and self._is_in_hand(page):
            offer = self._offers[page] = earlier._replace(examples=examples)
        elif examples.classes != class_names(file, kit_of(file.page.layout)):
            return  # they are asked for again, under the new names
        else:
            ghosts = [review.as_ghost(ghost, found.chances.get(ghost.key, 1)) for ghost in found.elements]
            note = found.note and f"{_title(page.layout)}: {found.note}."
            offer = self._offers[page] = _Offer(examples, frozenset(ghost.key for ghost in ghosts), note)
            if was_asked and is_shown:
                self._propose_as_step(ghosts, found.note)
            else:
                document.amend(file, page, lambda layout: review.proposed(layout, ghosts) if _is_open(layout) else None)
        if is_shown and offer.note and (was_asked or not earlier):
            self._jobs.say(offer.note)

    def _is_in_hand(self, page: Page) -> bool:
        """Ghosts are not swapped under the user's pointer, nor once the user has begun to correct them."""
        return (self._document.file.page is page and bool(self._document.selection)) or not self._is_unreviewed(page)

    def _propose_as_step(self, ghosts: list[Element], note: str) -> None:
        layout = review.proposed(self._document.layout, ghosts)
        if review.ghosts(layout) or _is_open(self._document.layout):
            self._document.edit("Detect", layout)
        if not (review.ghosts(layout) or note):
            self._jobs.say("Nothing was found that has no box yet.")

    def _finish(self) -> None:
        assert self.batch
        (notes, total), self.batch = (self.batch.notes, self.batch.total), None
        more = [f"{len(notes) - 3:,} more pages have a note, which shows when you turn to them."] * (len(notes) > 3)
        self._jobs.say("\n".join([f"Looked at {total:,} page{'s' * (total > 1)}.", *notes[:3], *more]))
        self.finished.emit()


def _title(layout: Layout) -> str:
    assert layout.underlay
    name, page = Path(layout.underlay.path).name, layout.underlay.page
    return f"{name}: page {page}" if page else name


def _is_open(layout: Layout) -> bool:
    return review.state_of(layout) != Review.CONFIRMED


def _ink_of(layout: Layout, examples: TrainingPages) -> PageInk | None:
    try:
        return PageInk(layout, *examples)
    except LayoutError:  # the canvas says what is wrong with the picture, and boxes are then drawn freely
        return None
