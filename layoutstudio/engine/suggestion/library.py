"""The newest designs of the user's library, held in memory as sequences of elements to suggest from."""

import functools
from collections.abc import Sequence
from pathlib import Path

from layoutstudio.engine.matching.library import FILE, Library
from layoutstudio.layout import paths
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.patterns.stored import mark_of

from .analogies import LibrarySequences
from .canvas import LabelNumbers, drawn_boxes, finished_order

MAX_DESIGNS, MAX_ELEMENTS = 600, 200  # of a kit; of each design


def library_at(folder: str | Path | None) -> Library | None:
    """Without a folder the editor's own, if it has been made: asking for a suggestion writes nothing."""
    if folder is not None:
        return Library(Path(folder))
    own = paths.home() / "library"
    return Library(own) if (own / FILE).is_file() else None


def library_sequences(
    library: Library | None, kit: Kit, labels: tuple[str, ...], in_pixels: bool
) -> tuple[LibrarySequences | None, Sequence[Element]]:
    """The sequences, and the element of each of their rows. They are read again only when the library has changed."""
    if library is None:
        return None, ()
    return _read(library.folder, tuple(library.numbers(kit.name, MAX_DESIGNS)), labels, in_pixels)


def _is_starter(layout: Layout) -> bool:
    """Whether it came with the product. Those say nothing of this user's habits, and mostly gave wrong ghosts."""
    mark = mark_of(layout)
    return bool(mark and mark.name) or layout.extra.get("source") == "generated"


@functools.lru_cache(maxsize=4)
def _read(
    folder: Path, numbers: tuple[int, ...], labels: tuple[str, ...], in_pixels: bool
) -> tuple[LibrarySequences | None, Sequence[Element]]:
    known, designs, stored = LabelNumbers(labels), [], list[Element]()
    for _, entry in sorted(Library(folder).entries(numbers).items(), reverse=True):
        if _is_starter(layout := entry.layout):
            continue
        ordered = finished_order(layout, in_pixels)
        elements = [e for e in ordered if e.label in known and layout.canvas.grown(1).encloses(e.bounds)]
        if len(elements := elements[:MAX_ELEMENTS]) > 1:
            designs.append(drawn_boxes(layout, elements, known, in_pixels))
            stored += elements
    return LibrarySequences(designs) if designs else None, stored
