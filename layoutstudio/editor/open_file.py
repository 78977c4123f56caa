"""One tab's worth of work: a file's pages, each with its own history. It knows nothing of Qt."""

import uuid
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from .. import formats
from ..layout.history import History, Step
from ..layout.kit import kit_of
from ..layout.model import Layout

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
    __slots__ = ("_history", "_saved", "number", "stored")

    def __init__(self, layout: Layout, number: int | None = None) -> None:
        self.stored, self.number = layout, number  # as it is in the file, and where
        self._history: History | None = None
        self._saved = layout

    @property
    def history(self) -> History:
        if self._history is None:
            self._saved = replace(self.stored, kit=kit_of(self.stored).name)
            self._history = History(self._saved)
        return self._history

    @property
    def modified(self) -> bool:
        return self._history is not None and self._history.layout != self._saved

    @property
    def layout(self) -> Layout:
        return self._history.layout if self._history else self.stored

    def mark_saved(self, layout: Layout, number: int) -> None:
        self.stored, self.number = layout, number
        self._saved = replace(layout, kit=self._saved.kit) if layout.kit is None else layout


class OpenFile:
    def __init__(self, layouts: Iterable[Layout], source: Path | None = None, format: str = "") -> None:
        """`source` is where they were read from. Given its `format`, Save writes there."""
        self.pages = [Page(layout, number if source else None) for number, layout in enumerate(layouts)]
        self.index, self.id = 0, uuid.uuid4().hex
        self.source, self.format, self.stamp = source, format, stamp_of(source) if source else None
        self.rearranged = False  # it differs from its file in a way that no page's history holds
        self.untitled = "Untitled"
        self._visited: set[Page] = set()

    @property
    def path(self) -> Path | None:
        return self.source if self.format else None

    @property
    def name(self) -> str:
        return self.source.name if self.source else self.untitled

    @property
    def page(self) -> Page:
        self._visited.add(self.pages[self.index])
        return self.pages[self.index]

    @property
    def layouts(self) -> list[Layout]:
        return [page.layout for page in self.pages]

    @property
    def modified(self) -> bool:
        return self.rearranged or any(page.modified for page in self._visited)

    @property
    def is_blank(self) -> bool:
        """Nobody would miss it."""
        layout, history = self.page.layout, self.page.history
        return not (self.source or self.modified or layout.elements or layout.outline or history.to_redo)

    def insert_page(self, layout: Layout) -> None:
        self.pages.insert(self.index + 1, Page(layout))
        self.index, self.rearranged = self.index + 1, True

    def remove_page(self) -> None:
        self._visited.discard(self.pages.pop(self.index))
        self.index, self.rearranged = min(self.index, len(self.pages) - 1), True

    def move_page(self, to: int) -> None:
        if 0 <= to < len(self.pages):
            self.pages.insert(to, self.pages.pop(self.index))
            self.index, self.rearranged = to, True

    def edit_all(self, name: str, change: Callable[[Layout], Layout]) -> None:
        """One step in the history of each page that it changes."""
        for page in self.pages:
            if (changed := change(page.layout)) != page.layout:
                page.history.record(Step(name, changed))
                self._visited.add(page)

    def changed_on_disk(self) -> bool:
        return self.path is not None and stamp_of(self.path) not in (self.stamp, None)

    def save(self, path: Path, format: str) -> list[str]:
        """Says what the format could not hold."""
        single = len(self.pages) == 1  # an untouched page of a set goes back as it came
        layouts = [page.layout if single or page.modified else page.stored for page in self.pages]
        notes = formats.save(path, layouts, format)
        for number, (page, layout) in enumerate(zip(self.pages, layouts, strict=True)):
            page.mark_saved(layout, number)
        self.source, self.format, self.stamp, self.rearranged = path, format, stamp_of(path), False
        return notes
