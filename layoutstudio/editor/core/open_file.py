"""One tab's worth of work: a file's pages, and the order in which things were done to them. It knows nothing of Qt."""

import uuid
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from layoutstudio import formats
from layoutstudio.formats import table
from layoutstudio.formats.native.dataset import Dataset, first_dataset, with_dataset, without_dataset
from layoutstudio.layout import groups, links, review
from layoutstudio.layout.components import update_instances
from layoutstudio.layout.history import MOST_STEPS, Step
from layoutstudio.layout.model import Layout

from .page import Page
from .tally import Tally

PAGE_KIT = "document"  # its pictures are looked at unasked
Stamp = tuple[int, int]


def stamp_of(path: Path) -> Stamp | None:
    """Differs once the file, or a file in the folder, was written to. None if it is gone."""
    try:
        found = [file.stat() for file in (formats.layout_files(path) if path.is_dir() else [path])]
    except OSError:
        return None
    return max((status.st_mtime_ns for status in found), default=0), sum(status.st_size for status in found)


class UndoEntry(NamedTuple):
    """One undo step of a file: a step in the history of each of some pages, or a change of one page's place."""

    name: str
    page: Page  # the one to show
    edited: tuple[Page, ...] = ()
    places: tuple[int | None, int | None] | None = None  # before and after; None is outside the file
    datasets: tuple[Dataset | None, Dataset] | None = None  # before and after, if the classes changed
    renamed: tuple[str, str] | None = None  # a class


class OpenFile:
    """The pages of one tab, what they share, their undo order, and where they are saved."""

    def __init__(
        self, layouts: Iterable[Layout], source: Path | None = None, format: str = "", encoding: str | None = None
    ) -> None:
        """`source` is where they were read from. Given its `format`, Save writes there."""
        self.pages = [Page(layout, number if source else None) for number, layout in enumerate(layouts)]
        self.index, self.id = 0, uuid.uuid4().hex
        self.dataset = first_dataset(page.stored for page in self.pages)  # it outlives the pages that it came with
        self.encoding = encoding  # of the source's text, if it is not UTF-8
        self._watch(source, format)
        self.saved_pages = list(self.pages)
        self.untitled = "Untitled"
        self.has_edited_classes = False  # so its dataset counts, and not those that its pages were read with
        self.has_new_ghosts = self.is_saving = False  # the first: ghosts that were asked for are not saved yet
        self._saved_dataset, self._renames = self.dataset, list[tuple[str, str]]()
        self._tally: Tally | None = None
        self._amended: set[Page] = set()  # since the last save
        self._touched: set[Page] = set()  # which spares a look at every page of a large set
        self._done, self._undone = list[UndoEntry](), list[UndoEntry]()

    def _watch(self, source: Path | None, format: str) -> None:
        """Notes how the source is on disk now, when it holds just what the pages do."""
        self.source, self.format = source, format
        self.folder: formats.LabelledFolder | None = None
        if source and format and source.is_dir():
            self.folder = formats.LabelledFolder(source, format, [page.stored for page in self.pages], self.encoding)
            for page, file in zip(self.pages, self.folder.files, strict=True):
                page.file = file
        self.watched = self.folder.watched if self.folder else formats.watched_files(self.path, format, self.encoding)
        self.stamp = stamp_of(source) if source and not self.folder else None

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

    def outgoing(self, pages: Iterable[Page]) -> list[Layout]:
        """Those pages as they are saved or exported."""
        layouts = [self.with_dataset(page.outgoing) for page in pages]
        return list(map(review.with_state, layouts)) if self.tally.stated else layouts

    def with_dataset(self, layout: Layout) -> Layout:
        if self.has_edited_classes:
            layout = without_dataset(layout)
        return with_dataset(layout, self.dataset)

    @property
    def tally(self) -> Tally:
        if self._tally is None:
            self._tally = Tally((page, page.layout) for page in self.pages)
        self._tally.count(self.page, self.page.layout)  # a guessed label arrives unannounced
        return self._tally

    def _recount(self, pages: Iterable[Page]) -> None:
        for page in pages:
            self.tally.count(page, page.layout)

    @property
    def is_under_review(self) -> bool:
        """Pages of a document are from the start, if they came without labels. Other sets are once the user begins."""
        return self.tally.stated > 0 or (not self.tally.first_labels and self.page.layout.kit == PAGE_KIT)

    @property
    def modified(self) -> bool:
        if self.has_new_ghosts or self.dataset is not self._saved_dataset:
            return True
        return self.pages != self.saved_pages or any(page.modified for page in self._touched)

    @property
    def is_blank(self) -> bool:
        """Nobody would miss it."""
        layout = self.page.layout
        return not (self.source or self.modified or layout.elements or layout.outline or self.to_redo)

    def record(
        self, steps: Mapping[Page, Step], dataset: Dataset | None = None, renamed: tuple[str, str] | None = None
    ) -> None:
        """One undo step over one page or several, and over the classes if there is a new `dataset`."""
        self._recount(steps)
        for page, step in steps.items():
            page.history.record(step)
        datasets = (self.dataset, dataset) if dataset else None
        self._note(entry := UndoEntry(step.name, self.page, tuple(steps), None, datasets, renamed))
        self._follow(entry, forward=True)

    def edit_all(
        self,
        name: str,
        change: Callable[[Layout], Layout],
        dataset: Dataset | None = None,
        renamed: tuple[str, str] | None = None,
    ) -> None:
        def step(page: Page, layout: Layout) -> Step:
            return Step(name, groups.from_tags(replace(layout, kit=layout.kit or page.history.layout.kit)))

        steps = {page: step(page, new) for page in self.pages if (new := change(page.layout)) != page.layout}
        if steps or dataset:
            self.record(steps or {self.page: Step(name, self.page.history.layout)}, dataset, renamed)

    def amend(self, page: Page, change: Callable[[Layout], Layout | None]) -> None:
        page.amend(change)
        self._amended.add(page)
        self._recount([page])

    def _follow(self, entry: UndoEntry, forward: bool) -> None:
        """Brings what the pages share up to date with a step, or with its undoing."""
        self._recount(entry.edited)
        if entry.datasets:
            self.dataset, self.has_edited_classes = entry.datasets[forward], True
        if entry.renamed:
            self._renames.append(entry.renamed if forward else entry.renamed[::-1])

    def insert_page(self, layout: Layout, last: bool = False) -> None:
        """After the present one, or after all. Its copies of components become instances."""
        new = replace(layout)  # the very object that another page has would not count as new
        layout = update_instances(self.layouts, [*self.layouts, new])[-1]
        place = len(self.pages) if last else self.index + 1
        self._rearrange("Add page", Page(with_dataset(layout, self.dataset)), None, place)

    def duplicate_page(self) -> None:
        """The copy has all of the page's fields, with a name of its own and without a labelled set's ids."""
        copy = formats.detached(self.page.layout)
        name = links.page_name(copy)
        self.insert_page(links.named(copy, f"{name} copy", self.layouts) if name else copy)

    def remove_page(self) -> None:
        self._rearrange("Delete page", self.page, self.index, None)

    def move_page(self, to: int) -> None:
        if 0 <= to < len(self.pages):
            self._rearrange("Move page", self.page, self.index, to)

    def _rearrange(self, name: str, page: Page, before: int | None, after: int | None) -> None:
        self._place(page, before, after)
        self._note(UndoEntry(name, page, places=(before, after)))

    def _place(self, page: Page, before: int | None, after: int | None) -> None:
        tally = self.tally
        tally.count(page, None if after is None else page.layout)
        if before is not None:
            del self.pages[before]
            self._touched.discard(page)
            self._amended.discard(page)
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
        selections = {page: page.history.undo().selected_before for page in entry.edited}
        self._follow(entry, forward=False)
        return self._shown(entry, selections)

    def redo(self) -> frozenset[int]:
        self._done.append(entry := self._undone.pop())
        if entry.places:
            self._place(entry.page, *entry.places)
        selections = {page: page.history.redo().selected_after for page in entry.edited}
        self._follow(entry, forward=True)
        return self._shown(entry, selections)

    def _shown(self, entry: UndoEntry, selections: dict[Page, frozenset[int]]) -> frozenset[int]:
        if selections and self.page not in selections:
            self.index = self.pages.index(entry.page)
        return selections.get(self.page, frozenset())

    def is_outdated(self) -> bool:
        """Whether opening the source again would give something else."""
        return self.folder.is_outdated() if self.folder else bool(self.watched.changed())

    def conflicts(self) -> list[Path]:
        """The files that something else has changed, and that saving would replace or depends on."""
        if self.folder:
            return self.folder.conflicts(self._unsaved_files(self.folder))
        return [file for file in self.watched.changed() if file.exists()]

    def _unsaved_files(self, folder: formats.LabelledFolder) -> dict[Path, Page]:
        """Unless pages came or went, this takes no longer in a larger folder."""
        if self.pages == self.saved_pages:
            return {page.file: page for page in self._touched if page.file and page.has_new_labels}
        files = folder.files_for(self.layouts, [page.file for page in self.pages])
        return {file: page for file, page in zip(files, self.pages, strict=True) if page.has_new_labels}

    def save(self, path: Path, format: str) -> list[str]:
        """Says what the format could not hold."""
        renumber = self.pages != self.saved_pages or path != self.source
        self.is_saving = True
        try:
            is_set = (path, format) == (self.source, self.format) and table.named(format).labelling
            notes = self._save_set(path, format) if is_set else self._save_all_pages(path, format)
        finally:
            self.is_saving = False
        self._saved_dataset, self._amended, self.has_new_ghosts = self.dataset, set(), False
        if renumber:
            for page in self.saved_pages:
                page.number = None  # one that was deleted is no longer in the file, though undo may bring it back
            for number, page in enumerate(self.pages):
                page.number = number
            self.saved_pages = list(self.pages)
        return notes

    def _save_set(self, path: Path, format: str) -> list[str]:
        """Labels go to the set's own files, and only if they changed. States and ghosts go to its review file."""
        changed, notes = [page for page in self._touched if page.modified or page.is_new], []
        has_new_classes = self.dataset is not self._saved_dataset
        is_review_only = (changed or self._amended) and not any(page.has_new_labels for page in changed)
        if (
            self.tally.stated or self.has_edited_classes or formats.has_review(path)
        ):  # first, so that unfinished boxes never pass for confirmed
            classes = self.dataset["classes"] if self.dataset and self.has_edited_classes else None
            formats.save_review(path, (page.outgoing for page in {*changed, *self._amended}), classes)
        if self.folder:
            notes = self._save_edited_pages(self.folder)
        elif not is_review_only or has_new_classes or self.pages != self.saved_pages:
            notes = self._save_all_pages(path, format)
        for page in changed:
            page.mark_saved(self.with_dataset(page.outgoing))
        return notes

    def _save_edited_pages(self, folder: formats.LabelledFolder) -> list[str]:
        pages = self._unsaved_files(folder)
        layouts = dict(zip(pages, self.outgoing(pages.values()), strict=True))
        removed = set(self.saved_pages) - set(self.pages) if self.pages != self.saved_pages else ()
        notes = folder.save(layouts, [page.file for page in removed if page.file], self._renames)
        self._renames = [] if pages else self._renames  # the class list is written along with a page
        for file, page in pages.items():
            page.mark_saved(layouts[file])
            page.file = file
        return notes

    def _save_all_pages(self, path: Path, format: str) -> list[str]:
        layouts = self.outgoing(self.pages)
        if len(layouts) > 1:  # an untouched page of a set goes back as it came, without the kit that it was shown in
            layouts = [
                layout if page.modified or layout.kit == page.stored.kit else replace(layout, kit=page.stored.kit)
                for page, layout in zip(self.pages, layouts, strict=True)
            ]
        in_set = path == self.source and table.named(format).is_file_per_picture  # whose others stay as they are
        notes = formats.save(path, layouts, format, encoding=self.encoding if in_set else None)
        self.encoding = self.encoding if in_set else None
        for page, layout in zip(self.pages, layouts, strict=True):
            page.mark_saved(layout)
        self._watch(path, format)
        return notes
