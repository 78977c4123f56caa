"""A layout as captioned shapes, for programs in which people go on editing it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from .shapes import OPENING, OUTLINE, PIXELS, ROLE, plain_caption

_WALL = "#1e293b"


class ExportedShape(NamedTuple):
    """An element, an opening or the outline, as another program gets it."""

    element: Element
    caption: str
    colour: str
    role: str | None  # None for an element of the layout

    def data(self, file: Path) -> roundtrip.Record:
        return roundtrip.element_metadata(self.element, file) | ({ROLE: self.role} if self.role else {})


def element_shape(element: Element, kit: Kit) -> ExportedShape:
    return ExportedShape(element, plain_caption(element), kit.label(element.label).colour, None)


def outline_shapes(layout: Layout) -> list[ExportedShape]:
    has_outline = layout.outline and len(layout.outline) > 2
    return [ExportedShape(Element().shaped(layout.outline or ()), "", _WALL, OUTLINE)] if has_outline else []


def opening_shapes(layout: Layout) -> list[ExportedShape]:
    return [ExportedShape(opening, "", _WALL, OPENING) for opening in layout.openings]


def shapes_of(layout: Layout, kit: Kit) -> Iterator[ExportedShape]:
    """From back to front, without groups."""
    yield from outline_shapes(layout)
    yield from (element_shape(element, kit) for element in layout.placed)
    yield from opening_shapes(layout)


def page_data(layout: Layout, pixels: float, *without: str) -> roundtrip.Record:
    return roundtrip.layout_metadata(layout, "outline", "openings", *without) | {PIXELS: pixels}
