"""Shafts and columns: where they may stand, and how the rooms keep clear of the shafts."""

import math
from collections.abc import Iterable
from dataclasses import replace

import shapely

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import COLUMN, SHAFT, Element, Layout

from .party_walls import outer_walls
from .shapes import Shape, corners_of, grown, parts, place_text, shape_of
from .walls import MOST_ROOMS, NOWHERE, TOUCHING, Building, Wall

USUAL_SIZES = {SHAFT: (1.0, 0.6), COLUMN: (0.3, 0.3)}  # metres, along a wall and out from it
LEAST_SIDE = 0.05  # metres


def is_outside(building: Building, obstacle: Element) -> bool:
    """A column may stand in an outer wall, and a shaft may reach into one."""
    if not building.layout.outline or building.outline_fault:
        return False
    walled = grown(building.shell, building.outer_reach + TOUCHING * building.metre)
    return not walled.intersects(shapely.Point(obstacle.bounds.centre))


def outside_error(obstacle: Element) -> LayoutError:
    return LayoutError(f"the {obstacle.label} at {place_text(obstacle.bounds.centre)} lies outside the outline")


def axis_of(obstacle: Element) -> Wall:
    """A line through the origin, along which a turned rectangle is upright. For any other shape, the x axis."""
    if len(obstacle.polygon or ()) != 4:
        return Wall((0, 0), (1, 0), NOWHERE)
    (ax, ay), (bx, by) = obstacle.corners[:2]
    angle = (math.atan2(by - ay, bx - ax) + math.pi / 4) % (math.pi / 2) - math.pi / 4
    return Wall((0, 0), (math.cos(angle), math.sin(angle)), NOWHERE)


def own_box(obstacle: Element) -> Box:
    """Its bounds along `axis_of` and across it."""
    return Box.of(map(axis_of(obstacle).locate, obstacle.corners))


def with_own_box(obstacle: Element, box: Box) -> Element:
    if not obstacle.polygon:
        return obstacle.at(box)
    axis, old = axis_of(obstacle), own_box(obstacle)
    return obstacle.shaped(axis.at(*old.carry(axis.locate(corner), box)) for corner in obstacle.polygon)


def new_obstacle(building: Building, label: str, centre: Point) -> Element:
    """One of the usual size. A shaft near an outer wall stands against it, and either turns with a slanted one."""
    length, depth = (side * building.metre for side in USUAL_SIZES[label])
    wall = min(outer_walls(building), key=lambda wall: wall.distance(centre), default=None)
    if wall is None or wall.distance(centre) > depth:
        return Element(label, Box(centre[0] - length / 2, centre[1] - depth / 2, length, depth).plain())
    seat, near = wall.around(centre, length), 0 if label == SHAFT else wall.locate(centre)[1] - depth / 2
    corners = seat.at(0, near), seat.at(length, near), seat.at(length, near + depth), seat.at(0, near + depth)
    turned = Element(label).shaped(corners)
    return replace(turned, polygon=None) if min(map(abs, wall.along)) < 1e-6 else turned


def _shafts(layout: Layout) -> list[Element]:
    return [obstacle for obstacle in layout.obstacles[:MOST_ROOMS] if obstacle.label == SHAFT]


def _is_plain(shape: Shape) -> bool:
    return len(found := parts(shape)) == 1 and not found[0].interiors


def filling_shafts(building: Building, layout: Layout, shafts: Iterable[Element]) -> Layout:
    """The floor under each of these shafts goes to the unlocked room that borders most of it."""
    near = TOUCHING * building.metre
    for shaft in shafts:
        rooms = {room.key: shape_of(room) for room in layout.placed[:MOST_ROOMS]}
        floor = shape_of(shaft) & building.shell if layout.outline else shape_of(shaft)
        floor = shapely.union_all(parts(floor - shapely.union_all(list(rooms.values())), near**2))
        borders = {key: (floor.buffer(near) & shape).area for key, shape in rooms.items()}
        takers = (room for room in layout.placed[:MOST_ROOMS] if not room.locked and borders[room.key] > 4 * near**2)
        for room in sorted(takers, key=lambda room: -borders[room.key]):
            if _is_plain(joined := shapely.union(rooms[room.key], floor, grid_size=1e-5)):
                layout = layout.updating([room.shaped(corners_of(parts(joined)[0]))])
                break
    return layout


def without_notches(building: Building) -> Building:
    """The plan as if it had no shafts, which is how its walls are dragged."""
    shafts = _shafts(building.layout)
    return Building(filling_shafts(building, building.layout, shafts), building.kit) if shafts else building


def cut_around(room: Element, shafts: Iterable[Element], least: float) -> Element:
    """Without the shafts that take more than `least` of it, if that leaves one polygon without holes."""
    shape = whole = shape_of(room)
    for shaft in shafts:
        rest = shapely.difference(shape, shape_of(shaft), grid_size=1e-5)
        shape = rest if _is_plain(rest) and shape.area - rest.area > least else shape
    return room if shape is whole else room.shaped(corners_of(parts(shape)[0]))


def clearing_shafts(before: Building, after: Layout) -> Layout:
    """`after` with its rooms closed over the shafts that the edit moved, and cut around those that it touched.

    A room is one polygon without holes, so one that a shaft would pierce or cut in two stays, for the check to name.
    """
    old = before.layout
    if old.units != after.units or not (old.obstacles or after.obstacles):
        return after
    was, now = _shafts(old), _shafts(after)
    if after.elements == old.elements:
        after = filling_shafts(before, after, [shaft for shaft in was if shaft not in now])
    earlier, least = {room.key: room for room in old.placed}, (TOUCHING * before.metre) ** 2
    cut = []
    for room in (room for room in after.placed[:MOST_ROOMS] if not room.locked):
        shafts = [s for s in now if s.bounds.touches(room.bounds) and (s not in was or earlier.get(room.key) != room)]
        if shafts and (rest := cut_around(room, shafts, least)) is not room:
            known = earlier.get(room.key, rest)
            is_as_before = (shape_of(rest) ^ shape_of(known)).area < least
            cut.append(replace(room, box=known.box, polygon=known.polygon) if is_as_before else rest)
    return after.updating(cut) if cut else after
