"""One tab's worth of work: a file's pages, and the order in which things were done to them. It knows nothing of Qt."""

import uuid
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from layoutstudio import formats
from layoutstudio.layout import groups
from layoutstudio.layout.history import MOST_STEPS, History, Step
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout

Stamp = tuple[int, int]


def stamp_of(path: Path) -> Stamp | None:
    """Differs once the file, or a file in the folder, was written to. None if it is gone."""
    try:
        found = [file.stat() for file in (formats.layout_files(path) if path.is_dir() else [path])]
    except OSError:
        return None
    return max((status.st_mtime_ns for status in found), default=0), sum(status.st_size for status in found)


def page_name(layout: Layout) -> str:
    return " ".join(str(layout.extra.get("id", ""))[:200].split())


class Page:
    """A layout of a file. Its history begins when it is first shown, and its group tags become containers then."""

    __slots__ = ("_history", "_saved", "number", "stored")

    def __init__(self, layout: Layout, number: int | None = None) -> None:
        self.stored, self.number = layout, number  # as it is in the file, and where
        self._history: History | None = None
        self._saved = layout

    @property
    def history(self) -> History:
        if self._history is None:
            self._saved = groups.from_tags(replace(self.stored, kit=kit_of(self.stored).name))
            self._history = History(self._saved)
        return self._history

    @property
    def modified(self) -> bool:
        return self._history is not None and self._history.layout != self._saved

    @property
    def layout(self) -> Layout:
        return self._history.layout if self._history else self.stored

    @property
    def outgoing(self) -> Layout:
        """What an export gets: the page as it was read if it is untouched, and with group tags in either case."""
        edited = self.modified or self.number is None
        return groups.to_tags(self.layout) if edited else replace(self.stored, kit=self.layout.kit)

    def mark_saved(self, layout: Layout, number: int) -> None:
        self.stored, self.number, self._saved = layout, number, self.layout


class UndoEntry(NamedTuple):
    """One undo step of a file: a step in the history of each of some pages, or a change of one page's place."""

    name: str
    page: Page  # the one to show
    edited: tuple[Page, ...] = ()
    places: tuple[int | None, int | None] | None = None  # before and after; None is outside the file


class OpenFile:
    def __init__(self, layouts: Iterable[Layout], source: Path | None = None, format: str = "") -> None:
        """`source` is where they were read from. Given its `format`, Save writes there."""
        self.pages = [Page(layout, number if source else None) for number, layout in enumerate(layouts)]
        self.index, self.id = 0, uuid.uuid4().hex
        self.source, self.format, self.stamp = source, format, stamp_of(source) if source else None
        self.saved_pages = list(self.pages)
        self.untitled = "Untitled"
        self._touched: set[Page] = set()  # which spares a look at every page of a large set
        self._done, self._undone = list[UndoEntry](), list[UndoEntry]()

    @property
    def path(self) -> Path | None:
        return self.source if self.format else None

    @property
    def name(self) -> str:
        return self.source.name if self.source else self.untitled

    @property
    def page(self) -> Page:
        return self.pages[self.index]

    @property
    def layouts(self) -> list[Layout]:
        return [page.layout for page in self.pages]

    @property
    def modified(self) -> bool:
        return self.pages != self.saved_pages or any(page.modified for page in self._touched)

    @property
    def is_blank(self) -> bool:
        """Nobody would miss it."""
        layout = self.page.layout
        return not (self.source or self.modified or layout.elements or layout.outline or self.to_redo)

    def record(self, step: Step) -> None:
        self.page.history.record(step)
        self._note(UndoEntry(step.name, self.page, (self.page,)))

    def edit_all(self, name: str, change: Callable[[Layout], Layout]) -> None:
        edited = {page: changed for page in self.pages if (changed := change(page.layout)) != page.layout}
        for page, layout in edited.items():
            page.history.record(Step(name, groups.from_tags(layout)))
        if edited:
            self._note(UndoEntry(name, self.page, tuple(edited)))

    def insert_page(self, layout: Layout) -> None:
        self._rearrange("Add page", Page(layout), None, self.index + 1)

    def remove_page(self) -> None:
        self._rearrange("Delete page", self.page, self.index, None)

    def move_page(self, to: int) -> None:
        if 0 <= to < len(self.pages):
            self._rearrange("Move page", self.page, self.index, to)

    def _rearrange(self, name: str, page: Page, before: int | None, after: int | None) -> None:
        self._place(page, before, after)
        self._note(UndoEntry(name, page, places=(before, after)))

    def _place(self, page: Page, before: int | None, after: int | None) -> None:
        if before is not None:
            del self.pages[before]
            self._touched.discard(page)
            self.index = max(before - 1, 0)
        if after is not None:
            self.pages.insert(after, page)
            self._touched.add(page)
            self.index = after

    def _note(self, entry: UndoEntry) -> None:
        self._done, self._undone = [*self._done[1 - MOST_STEPS :], entry], []
        self._touched.update(entry.edited)

    @property
    def to_undo(self) -> UndoEntry | None:
        return self._done[-1] if self._done else None

    @property
    def to_redo(self) -> UndoEntry | None:
        return self._undone[-1] if self._undone else None

    def undo(self) -> frozenset[int]:
        """Turns to the page that it concerns, and gives the keys to select there."""
        self._undone.append(entry := self._done.pop())
        if entry.places:
            self._place(entry.page, *reversed(entry.places))
        return self._shown(entry, {page: page.history.undo().selected_before for page in entry.edited})

    def redo(self) -> frozenset[int]:
        self._done.append(entry := self._undone.pop())
        if entry.places:
            self._place(entry.page, *entry.places)
        return self._shown(entry, {page: page.history.redo().selected_after for page in entry.edited})

    def _shown(self, entry: UndoEntry, selections: dict[Page, frozenset[int]]) -> frozenset[int]:
        if selections and self.page not in selections:
            self.index = self.pages.index(entry.page)
        return selections.get(self.page, frozenset())

    def changed_on_disk(self) -> bool:
        return self.path is not None and stamp_of(self.path) not in (self.stamp, None)

    def save(self, path: Path, format: str) -> list[str]:
        """Says what the format could not hold."""
        single = len(self.pages) == 1  # an untouched page of a set goes back as it came
        layouts = [page.outgoing if single or page.modified else page.stored for page in self.pages]
        notes = formats.save(path, layouts, format)
        for page in self.saved_pages:
            page.number = None  # one that was deleted is no longer in the file, though undo may bring it back
        for number, (page, layout) in enumerate(zip(self.pages, layouts, strict=True)):
            page.mark_saved(layout, number)
        self.source, self.format, self.stamp, self.saved_pages = path, format, stamp_of(path), list(self.pages)
        return notes
