"""The newest designs of the user's library, held in memory as precedents for suggestions."""

import functools
from collections.abc import Sequence
from pathlib import Path

from layoutstudio.engine.matching.library import FILE, Library
from layoutstudio.layout import paths
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element

from .analogies import Precedents
from .canvas import LabelNumbers, drawn_boxes, finished_order

MOST_DESIGNS, MOST_ELEMENTS = 600, 200  # of a kit; of each design


def library_at(folder: str | Path | None) -> Library | None:
    """Without a folder the editor's own, if it has been made: asking for a suggestion writes nothing."""
    if folder is not None:
        return Library(Path(folder))
    own = paths.home() / "library"
    return Library(own) if (own / FILE).is_file() else None


def library_precedents(
    library: Library | None, kit: Kit, labels: tuple[str, ...], in_pixels: bool
) -> tuple[Precedents | None, Sequence[Element]]:
    """The precedents, and the element of each of their rows. They are read again only when the library has changed."""
    if library is None:
        return None, ()
    return _read(library.folder, tuple(library.numbers(kit.name, MOST_DESIGNS)), labels, in_pixels)


@functools.lru_cache(maxsize=4)
def _read(
    folder: Path, numbers: tuple[int, ...], labels: tuple[str, ...], in_pixels: bool
) -> tuple[Precedents | None, Sequence[Element]]:
    known, designs, stored = LabelNumbers(labels), [], list[Element]()
    for _, entry in sorted(Library(folder).entries(numbers).items(), reverse=True):
        layout = entry.layout
        ordered = finished_order(layout, in_pixels)
        elements = [e for e in ordered if e.label in known and layout.canvas.grown(1).encloses(e.bounds)]
        if len(elements := elements[:MOST_ELEMENTS]) > 1:
            designs.append(drawn_boxes(layout, elements, known, in_pixels))
            stored += elements
    return Precedents(designs) if designs else None, stored
