"""One page of an open file, with its history and what it was when last saved."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from layoutstudio.layout import groups, review
from layoutstudio.layout.history import History
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout, Review


def page_name(layout: Layout) -> str:
    return " ".join(str(layout.extra.get("id", ""))[:200].split())


class Page:
    """A layout of a file. Its history begins when it is first shown, and its group tags become containers then."""

    __slots__ = ("__weakref__", "_history", "_saved", "file", "is_new", "number", "stored")

    def __init__(self, layout: Layout, number: int | None = None) -> None:
        self.stored, self.number = layout, number  # as it is in the file, and where
        self.is_new = number is None  # its contents are on no disk
        self.file: Path | None = None  # its own, in a labelled folder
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
        return self._history is not None and self.layout is not self._saved and self.layout != self._saved

    @property
    def layout(self) -> Layout:
        return self._history.layout if self._history else self.stored

    @property
    def outgoing(self) -> Layout:
        """What an export gets: the page as it was read if it is untouched, and with group tags in either case."""
        if self.modified or self.is_new:
            return groups.to_tags(self.layout)
        return self.stored if self.stored.kit == self.layout.kit else replace(self.stored, kit=self.layout.kit)

    @property
    def has_new_labels(self) -> bool:
        """Whether a file of labels would change, as it does not for ghosts or a state."""
        is_found_blank = self.layout.review == Review.CONFIRMED and not self.layout.elements  # an empty file says so
        is_edited = self.modified and review.labels_only(self.layout) != review.labels_only(self._saved)
        return self.is_new or is_edited or (self.modified and is_found_blank and bool(self.file))

    def amend(self, change: Callable[[Layout], Layout | None]) -> None:
        """Makes a change part of the page as it always was, so that it neither is undone nor asks to be saved."""
        self.history.amend(change)
        self._saved, self.stored = change(self._saved) or self._saved, change(self.stored) or self.stored

    def mark_saved(self, layout: Layout) -> None:
        self.stored, self.is_new, self._saved = layout, False, self.layout
