"""A layout as plain captioned shapes and back, for programs in which people go on editing it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from layoutstudio.formats.io.parsing import check_count, xml_safe
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

ROLE, OUTLINE, OPENING = "layoutstudio role", "outline", "opening"
PIXELS = "layoutstudio pixels"  # for each of the layout's units
_WALL = "#1e293b"


class ExportedShape(NamedTuple):
    """An element, an opening or the outline, as another program gets it."""

    element: Element
    caption: str
    colour: str
    role: str | None  # None for an element of the layout

    def data(self, file: Path) -> roundtrip.Record:
        return roundtrip.element_metadata(self.element, file) | ({ROLE: self.role} if self.role else {})


def caption_of(element: Element) -> str:
    return " ".join(xml_safe(element.name or element.label or "").split())


def shapes_of(layout: Layout, kit: Kit) -> Iterator[ExportedShape]:
    """From back to front."""
    if layout.outline and len(layout.outline) > 2:
        yield ExportedShape(Element().shaped(layout.outline), "", _WALL, OUTLINE)
    for element in layout.placed:
        yield ExportedShape(element, caption_of(element), kit.label(element.label).colour, None)
    for opening in layout.openings:
        yield ExportedShape(opening, "", _WALL, OPENING)


def page_data(layout: Layout, pixels: float) -> roundtrip.Record:
    return roundtrip.layout_metadata(layout, "outline", "openings") | {PIXELS: pixels}


def middle_of(corners: list[Point]) -> Point:
    """Where a caption goes. The centre of an L-shaped room's bounds may lie outside it."""
    import shapely

    polygon, centre = shapely.Polygon(corners), Box.of(corners).centre
    if not polygon.area or not polygon.is_valid or polygon.area > 0.95 * Box.of(corners).area:
        return centre
    return shapely.maximum_inscribed_circle(polygon).coords[0]


def turned(corners: Iterable[Point], centre: Point, angle: float) -> list[Point]:
    """Clockwise on the screen, in radians."""
    cos, sin, (cx, cy) = math.cos(angle), math.sin(angle), centre
    return [(cx + (x - cx) * cos - (y - cy) * sin, cy + (x - cx) * sin + (y - cy) * cos) for x, y in corners]


class ImportedShape(NamedTuple):
    """A shape in somebody's drawing, in the drawing's coordinates."""

    corners: list[Point]
    label: str | None = None
    name: str = ""
    locked: bool = False
    data: Any = None  # ours, if we wrote the shape
    caption: str | None = None  # of a shape that we wrote, as it reads now


def bounds_of_shapes(shapes: Iterable[ImportedShape]) -> Box | None:
    corners = [corner for shape in shapes for corner in shape.corners]
    return Box.of(corners) if corners else None


def assemble_layout(shapes: Sequence[ImportedShape], canvas: Box, data: Any = None, title: str | None = None) -> Layout:
    """The layout on this part of a drawing. Our own data, where there is any, says how long a unit is."""
    check_count(sum(shape.data is None for shape in shapes))
    record = dict(roundtrip.parse_metadata(data))
    pixels = record.pop(PIXELS, 1)
    pixels = pixels if isinstance(pixels, int | float) and 1e-12 < pixels < 1e15 else 1
    _, _, width, height = Box(0, 0, canvas.width / pixels, canvas.height / pixels).plain()
    page = Layout(width or 1, height or 1, extra={"id": title} if title and not record else {})
    page = roundtrip.apply_to_layout(
        page, {key: value for key, value in record.items() if key not in ("width", "height")}
    )
    elements, openings, outline = list[Element](), list(page.openings), page.outline
    for shape in shapes:
        corners = [((x - canvas.x) / pixels, (y - canvas.y) / pixels) for x, y in shape.corners]
        metadata = dict(roundtrip.parse_metadata(shape.data))
        role = metadata.pop(ROLE, None)
        element = roundtrip.element_from_corners(None if shape.data is not None else shape.label, corners)
        element = (
            roundtrip.apply_to_element(element, metadata)
            if shape.data is not None
            else replace(element, name=shape.name)
        )
        element = _with_edited_caption(replace(element, locked=shape.locked), shape.caption)
        if role == OUTLINE:
            outline = element.corners
        else:
            (openings if role == OPENING else elements).append(element)
    return replace(page, elements=tuple(elements), openings=tuple(openings), outline=outline)


def _with_edited_caption(element: Element, caption: str | None) -> Element:
    """Typing over a caption in the other program changes what the caption showed."""
    caption = " ".join((caption or "").split())
    if not caption or caption == caption_of(element):
        return element
    return replace(element, name=caption) if element.name else replace(element, label=caption, guessed=False)
