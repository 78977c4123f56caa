"""Between corners and shapely's polygons."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element

Shape = Any  # shapely has no type hints
MOST_CORNERS = 1000
STRAIGHT = 2e-5  # a corner this near the line between its neighbours, as a share of the polygon's size, is none


def place_text(point: Sequence[float]) -> str:
    return f"({round(point[0], 2):.10g}, {round(point[1], 2):.10g})"


def signed_area(corners: Sequence[Point]) -> float:
    """Positive if the corners go clockwise on the screen."""
    x, y = corners[0]
    return sum((a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x) for a, b in sides(corners)) / 2


def sides(corners: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def clockwise(corners: Sequence[Point]) -> tuple[Point, ...]:
    return tuple(corners if signed_area(corners) >= 0 else corners[::-1])


def essential(corners: Iterable[Sequence[float]]) -> tuple[Point, ...]:
    """Without repeated and collinear corners, clockwise from the top left: one spelling for each polygon."""
    points = [(float(x), float(y)) for x, y in corners]
    near, index, settled = STRAIGHT * max(Box.of(points)[2:]), 0, 0
    while len(points) > 2 and settled < len(points):
        index %= len(points)
        (ax, ay), (x, y), (bx, by) = points[index - 1], points[index], points[(index + 1) % len(points)]
        if abs((x - ax) * (by - ay) - (y - ay) * (bx - ax)) <= near * math.hypot(bx - ax, by - ay):
            del points[index]
            settled = 0
        else:
            index, settled = index + 1, settled + 1
    ring = clockwise(points)
    first = min(range(len(ring)), key=lambda place: (round(ring[place][1], 4), ring[place][0]))
    return ring[first:] + ring[:first]


def clean_outline(corners: Sequence[Point], what: str = "the outline") -> tuple[Point, ...]:
    if len(corners) > MOST_CORNERS:
        raise LayoutError(f"{what} has {len(corners):,} corners; the limit is {MOST_CORNERS:,}")
    if not all(math.isfinite(x + y) for x, y in corners):
        raise LayoutError(f"NaN and Infinity are not valid numbers in {what}")
    if len(corners) < 3 or len(ring := essential(corners)) < 3:
        raise LayoutError(f"{what} has no area: it needs three corners that are not on one line")
    if not shapely.is_valid(polygon := shapely.Polygon(ring)):
        where = shapely.is_valid_reason(polygon).partition("[")[2].rstrip("]").split()
        raise LayoutError(f"{what} crosses or touches itself at {place_text([float(value) for value in where])}")
    return ring


def shape_of(element: Element) -> Shape:
    polygon = shapely.Polygon(element.corners)
    return polygon if polygon.is_valid else shapely.MultiPolygon(parts(shapely.make_valid(polygon)))


def parts(shape: Shape, least: float = 0) -> list[Shape]:
    """The polygons in any geometry that are larger than `least`, the largest first."""
    found = [shape] if shape.geom_type == "Polygon" else shapely.get_parts(shapely.get_parts(shape))
    return sorted((part for part in found if part.area > least), key=lambda part: -round(part.area, 5))


def corners_of(polygon: Shape) -> tuple[Point, ...]:
    return essential(shapely.get_coordinates(polygon.exterior).tolist())


def bounds_of(shape: Shape) -> Box:
    return Box.between(shape.bounds[:2], shape.bounds[2:])


def grown(shape: Shape, by: float) -> Shape:
    with np.errstate(all="ignore"):  # GEOS divides by zero where sides are parallel, and copes
        return shapely.buffer(shape, by, join_style="mitre")


def wider_than(shape: Shape, width: float) -> Shape:
    """What is left of a shape without its narrower parts."""
    return grown(grown(shape, -width / 2), width / 2)
