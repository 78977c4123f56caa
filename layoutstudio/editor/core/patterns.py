"""Adding a pattern to the design, and the patterns that the user has saved. No Qt."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace

from psygnal import Signal

from layoutstudio.engine.api import Library, LibraryEntry, own_patterns
from layoutstudio.engine.worker import Worker
from layoutstudio.layout import edits
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.links import named
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.patterns.fitting import fitted_screen, usual_block
from layoutstudio.layout.patterns.stored import mark_of, own_pattern
from layoutstudio.layout.placing import place

from .document import Document
from .failures import explain


def is_whole_screen(pattern: Layout) -> bool:
    mark = mark_of(pattern)
    return mark is not None and not mark.is_block


def title_of(pattern: Layout) -> str:
    return mark.title if (mark := mark_of(pattern)) else "pattern"


def _check_page(document: Document) -> None:
    if not document.kit.viewports or document.is_labelling:
        raise LayoutError("patterns are for app and web screens")


def new_block(document: Document, pattern: Layout) -> Sequence[Element]:
    """The elements of a block for this page, its root first."""
    _check_page(document)
    return edits.copies(usual_block(pattern, document.layout, document.kit).elements, document.layout)


def add_pattern(document: Document, pattern: Layout) -> None:
    """A block goes to its likely place. A screen fills an empty page, and otherwise gets a new one."""
    _check_page(document)
    layout, name = document.layout, f"Add {title_of(pattern)}"
    if not is_whole_screen(pattern):
        block, selected = new_block(document, pattern), document.selected[-1] if document.selected else None
        document.edit(name, place(layout, document.kit, block, selected, None), [block[0].key])
        return
    screen = fitted_screen(pattern, layout.width, document.kit)
    if layout.elements:
        document.file.insert_page(named(screen, title_of(pattern), document.layouts))
        document.show(document.file)
    else:
        document.edit(name, replace(layout, height=screen.height, elements=screen.elements), ())


class OwnPatterns:
    """The user's patterns. They are kept in the library, so they are searched with the others."""

    changed = Signal()
    reported = Signal(str)

    def __init__(self, document: Document, library: Callable[[], Library], worker: Worker) -> None:
        self.entries: list[LibraryEntry] = []
        self._document, self._library, self._worker, self._jobs = document, library, worker, itertools.count()

    def reload(self) -> None:
        self._after(lambda library: "")

    def matching(self, words: str) -> list[LibraryEntry]:
        """Those with each of the words in their name or their text."""

        def text_of(entry: LibraryEntry) -> str:
            return " ".join([entry.name, *(element.text or "" for element in entry.layout.elements)]).casefold()

        return [entry for entry in self.entries if all(word in text_of(entry) for word in words.casefold().split())]

    def save(self, title: str) -> None:
        """Saves the selection."""
        document = self._document
        _check_page(document)
        pattern = replace(own_pattern(document.layout, document.selection, title), kit=document.kit.name)

        def work(library: Library) -> str:
            is_new = library.add([(title, pattern)])
            return f"“{title_of(pattern)}” is {'now' if is_new else 'already'} among your patterns."

        self._after(work)

    def remove(self, entry: LibraryEntry) -> None:
        def work(library: Library) -> str:
            library.remove([entry.number])
            return f"“{entry.name}” was removed from your patterns."

        self._after(work)

    def _after(self, change: Callable[[Library], str]) -> None:
        """Changes the library, reads the patterns again, and reports the sentence that `change` returns."""
        kit = self._document.kit

        def show(outcome: tuple[str, list[LibraryEntry]]) -> None:
            self.entries = outcome[1]
            self.changed.emit()
            self.reported.emit(outcome[0])

        def end(failure: Exception | None) -> None:
            if failure:
                self.reported.emit(explain(failure))

        channel = f"patterns {next(self._jobs)}"  # its own, since a later job must not cancel a save
        self._worker.submit(channel, lambda: [(change(self._library()), own_patterns(self._library(), kit))], show, end)
