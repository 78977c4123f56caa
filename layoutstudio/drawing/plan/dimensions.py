"""The dimensions of a plan, to the centre lines of its walls.

On each side lie a chain and the overall length, beyond the whole building and beyond the lengths of slanted walls.
So no two dimensions cross, and a chain leaves out the points that are too close together for a number.
"""

import functools
import itertools
import math
from collections import defaultdict
from typing import NamedTuple

import shapely

from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.plan.shapes import Shape
from layoutstudio.layout.plan.walls import NOWHERE, OUTSIDE, Building, Wall, edges_of
from layoutstudio.layout.text.font import text_width
from layoutstudio.layout.units import length_text

CLEARANCE = 0.5  # metres beyond the outer wall, for the front door's arrow and a party wall's hatching
SPACING = 2.1  # between dimension lines, in sizes of their text
MOST_SLANTED = 24


class Dimension(NamedTuple):
    """A length, on its dimension line. The building is on the line's right."""

    line: Wall
    text: str

    @property
    def angle(self) -> float:
        """Of its text, in degrees clockwise: it is read from the bottom or from the right."""
        return (round(math.degrees(math.atan2(*self.line.along[::-1])), 3) + 90) % 180 - 90

    def text_centre(self, size: float) -> Point:
        (x, y), angle = self.line.at(self.line.length / 2), math.radians(self.angle)
        return x + 0.75 * size * math.sin(angle), y - 0.75 * size * math.cos(angle)

    def band(self, size: float) -> Shape:
        """What its line, ticks and text may cover."""
        line, half = self.line, 1.3 * size
        return shapely.Polygon(
            [line.at(0, -half), line.at(line.length, -half), line.at(line.length, half), line.at(0, half)]
        )


@functools.lru_cache(maxsize=4)
def dimensions(building: Building, size: float) -> list[Dimension]:
    """For text of this size."""
    edges = [edge for ring in building.rings for edge in edges_of(ring, OUTSIDE)]
    if not edges:
        return []
    axis, away = _main_axis(edges), building.outer_reach + CLEARANCE * building.metre
    found = _slanted(building, edges, axis, away + 1.3 * size, size)
    bands = shapely.get_coordinates([each.band(size) for each in found]).tolist() if found else []
    corners = [axis.locate(edge.start) for edge in edges]
    frame = Box.of(corners).grown(away)
    frame = Box.of([*frame.corners, *map(axis.locate, bands)]).grown(1.3 * size)
    for number, side in enumerate(edges_of([axis.at(*corner) for corner in frame.corners], NOWHERE)):
        stops = _stops(building, edges, side, size)
        if len(stops) > 2:
            found += [_dimension(building, side.part(*pair)) for pair in itertools.pairwise(stops)]
        if number in (0, 3):  # above and to the left
            out = -SPACING * size * (len(stops) > 2)
            whole = Wall(side.at(stops[0], out), side.at(stops[-1], out), NOWHERE)
            found.append(Dimension(whole, length_text(whole.length, building.units)))
    return found


def _dimension(building: Building, line: Wall) -> Dimension:
    return Dimension(line, _number(building, line.length))


def _number(building: Building, length: float) -> str:
    """Only the overall lengths say their unit."""
    return length_text(length, building.units).removesuffix(" m").removesuffix(" cm").removesuffix(" mm")


def _has_room(building: Building, length: float, size: float) -> bool:
    return length > text_width(_number(building, length), size) + 0.5 * size


def _main_axis(edges: list[Wall]) -> Wall:
    """The direction that most of the outline runs along or across, within 45° of the x axis."""
    lengths = defaultdict[float, float](float)
    for edge in edges:
        lengths[(round(math.degrees(math.atan2(*edge.along[::-1])), 2) + 45) % 90 - 45] += edge.length
    angle = math.radians(max(lengths, key=lambda degrees: lengths[degrees] * (1 if degrees else 1.5)))
    return Wall((0, 0), (math.cos(angle), math.sin(angle)), NOWHERE)


def _slanted(building: Building, edges: list[Wall], axis: Wall, away: float, size: float) -> list[Dimension]:
    """The true length of each slanted outer wall, where there is space beside it."""
    found, taken = [], building.shell
    slanted = (edge for edge in edges if min(map(abs, axis.locate(edge.along))) > 0.03)
    for edge in sorted(slanted, key=lambda edge: -edge.length)[:MOST_SLANTED]:
        dimension = _dimension(building, Wall(edge.at(0, -away), edge.at(edge.length, -away), NOWHERE))
        if _has_room(building, edge.length, size) and not taken.intersects(band := dimension.band(size)):
            found.append(dimension)
            taken |= band
    return found


def _stops(building: Building, edges: list[Wall], side: Wall, size: float) -> list[float]:
    """Along one side of the frame: the building's ends, then the corners and partitions that face it."""

    def faces_side(wall: Wall, least: float) -> bool:
        return wall.along[0] * side.along[0] + wall.along[1] * side.along[1] > least

    ends = [side.locate(edge.start)[0] for edge in edges]
    corners = [end for edge in edges if faces_side(edge, 0.1) for end in edge[:2]]
    outer = [wall for wall in building.walls if wall.other == OUTSIDE and faces_side(wall, 0.999)]
    sights = [
        [wall.at(wall.length / 2, -0.1 * building.metre), side.at(side.locate(wall.at(wall.length / 2))[0])]
        for wall in outer
    ]
    hidden = shapely.intersects(building.shell, shapely.linestrings(sights)) if outer else []
    partitions = [end for wall, is_hidden in zip(outer, hidden, strict=True) if not is_hidden for end in wall[:2]]
    stops = [min(ends), max(ends)]
    for at in (side.locate(point)[0] for point in (*corners, *partitions)):
        if (nearest := min(abs(at - stop) for stop in stops)) > size and _has_room(building, nearest, size):
            stops.append(at)
    return sorted(stops)
