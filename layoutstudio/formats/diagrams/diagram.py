"""A layout as plain captioned shapes and back, for programs in which people go on editing it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import check_count, xml_safe
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.kit import Kit, kit_folders, kit_of
from layoutstudio.layout.mapping import likeliest_kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.units import METRES, unit_named

ROLE, OUTLINE, OPENING = "layoutstudio role", "outline", "opening"
PIXELS = "layoutstudio pixels"  # for each of the layout's units
PIXELS_PER_METRE = 100
_WALL = "#1e293b"


class Shape(NamedTuple):
    element: Element
    caption: str
    colour: str
    role: str | None  # None for an element of the layout

    def data(self, file: Path) -> roundtrip.Record:
        return roundtrip.of_element(self.element, file) | ({ROLE: self.role} if self.role else {})


def kit_for(layout: Layout, job: Job) -> Kit:
    if layout.kit is None or job.once(_is_installed, layout.kit):
        return kit_of(layout)
    kit = likeliest_kit([layout])
    job.say(f"The kit {layout.kit!r} is not installed, so its layouts are drawn with the {kit.name} kit.")
    return kit


def _is_installed(name: str) -> bool:
    return name in kit_folders()


def real_unit(layout: Layout, kit: Kit) -> str | None:
    return unit_named(layout.units or kit.units)


def metres_per_unit(layout: Layout, kit: Kit, job: Job) -> float | None:
    return METRES[unit] if (unit := real_unit(layout, kit)) else job.metres_per_unit


def pixels_per_unit(layout: Layout, kit: Kit) -> float:
    """A pixel is a centimetre of a plan. A canvas that would be a speck or a field is scaled by a power of ten."""
    unit = real_unit(layout, kit)
    pixels = METRES[unit] * PIXELS_PER_METRE if unit else 1
    side = max(layout.width, layout.height) * pixels
    return pixels if 50 <= side <= 50_000 else pixels * 10 ** (3 - round(math.log10(side)))


def caption_of(element: Element) -> str:
    return " ".join(xml_safe(element.name or element.label or "").split())


def shapes_of(layout: Layout, kit: Kit) -> Iterator[Shape]:
    """From back to front."""
    if layout.outline and len(layout.outline) > 2:
        yield Shape(Element().shaped(layout.outline), "", _WALL, OUTLINE)
    for element in layout.placed:
        yield Shape(element, caption_of(element), kit.label(element.label).colour, None)
    for opening in layout.openings:
        yield Shape(opening, "", _WALL, OPENING)


def page_data(layout: Layout, pixels: float) -> roundtrip.Record:
    return roundtrip.of_layout(layout, "outline", "openings") | {PIXELS: pixels}


def title_of(layout: Layout, number: int) -> str:
    return xml_safe(str(layout.extra.get("id", f"Layout {number}")))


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


class Found(NamedTuple):
    """A shape in somebody's drawing, in the drawing's coordinates."""

    corners: list[Point]
    label: str | None = None
    name: str = ""
    locked: bool = False
    data: Any = None  # ours, if we wrote the shape
    caption: str | None = None  # of a shape that we wrote, as it reads now


def bounds(shapes: Iterable[Found]) -> Box | None:
    corners = [corner for shape in shapes for corner in shape.corners]
    return Box.of(corners) if corners else None


def assembled(shapes: Sequence[Found], canvas: Box, data: Any = None, title: str | None = None) -> Layout:
    """The layout on this part of a drawing. Our own data, where there is any, says how long a unit is."""
    check_count(sum(shape.data is None for shape in shapes))
    record = dict(roundtrip.record_in(data))
    pixels = record.pop(PIXELS, 1)
    pixels = pixels if isinstance(pixels, int | float) and 1e-12 < pixels < 1e15 else 1
    _, _, width, height = Box(0, 0, canvas.width / pixels, canvas.height / pixels).plain()
    page = Layout(width or 1, height or 1, extra={"id": title} if title and not record else {})
    page = roundtrip.onto_layout(page, {key: value for key, value in record.items() if key not in ("width", "height")})
    elements, openings, outline = list[Element](), list(page.openings), page.outline
    for shape in shapes:
        corners = [((x - canvas.x) / pixels, (y - canvas.y) / pixels) for x, y in shape.corners]
        ours = dict(roundtrip.record_in(shape.data))
        role = ours.pop(ROLE, None)
        element = roundtrip.outlined(None if shape.data is not None else shape.label, corners)
        element = roundtrip.onto_element(element, ours) if shape.data is not None else replace(element, name=shape.name)
        element = _recaptioned(replace(element, locked=shape.locked), shape.caption)
        if role == OUTLINE:
            outline = element.corners
        else:
            (openings if role == OPENING else elements).append(element)
    return replace(page, elements=tuple(elements), openings=tuple(openings), outline=outline)


def _recaptioned(element: Element, caption: str | None) -> Element:
    """Typing over a caption in the other program changes what the caption showed."""
    caption = " ".join((caption or "").split())
    if not caption or caption == caption_of(element):
        return element
    return replace(element, name=caption) if element.name else replace(element, label=caption, guessed=False)
