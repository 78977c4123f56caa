"""What writing and reading a drawing's shapes share: the names in our data, captions, and a little geometry."""

import math
from collections.abc import Iterable

from layoutstudio.formats.io.parsing import xml_safe
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element

ROLE, OUTLINE, OPENING, FURNITURE = "layoutstudio role", "outline", "opening", "furniture"
PIXELS = "layoutstudio pixels"  # for each of the layout's units
# What a shape's caption stands for. If this is left out, it is the element's text, name or label.
CAPTION = "layoutstudio caption"
TEXT_CAPTION, NO_CAPTION = "text", "none"  # the element's text; nothing, and words typed there become its text


def plain_caption(element: Element) -> str:
    return " ".join(xml_safe(element.text or element.name or element.label or "").split())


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
