"""Edits of walls and rooms, as functions to a layout. Those that would spoil it give None, or say why not."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

import shapely

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element, Layout, new_key

from .shapes import Shape, clockwise, corners_of, essential, grown, parts, shape_of, signed_area
from .walls import NOWHERE, OUTSIDE, TOUCHING, Building, Wall, edges_of

Rings = dict[int, Sequence[Point]]  # by room index, or OUTSIDE for the outline
LEAST_WIDTH = 0.2  # metres; no edit leaves less of a room


def with_outline(layout: Layout, corners: tuple[Point, ...]) -> Layout:
    """The canvas grows to hold it."""
    _, _, right, bottom = Box.of(corners).edges
    return replace(layout, outline=corners, width=max(layout.width, right), height=max(layout.height, bottom))


def _rings(building: Building) -> Rings:
    rings: Rings = {index: clockwise(room.corners) for index, room in enumerate(building.rooms)}
    return rings | ({OUTSIDE: building.rings[0]} if building.layout.outline and not building.outline_fault else {})


def _reshaped(building: Building, rings: Rings) -> Layout | None:
    """The layout with these new corners, unless one of them is locked or would not be a plain polygon."""
    layout = building.layout
    for index, corners in rings.items():
        polygon = shapely.Polygon(corners) if len(ring := essential(corners)) > 2 else None
        if not polygon or signed_area(corners) <= 0 or not shapely.Polygon(ring).is_valid:
            return None
        if grown(shapely.Polygon(ring), -LEAST_WIDTH * building.metre / 2).is_empty:
            return None
        if index == OUTSIDE:
            layout = replace(layout, outline=Element().shaped(ring).polygon)
        elif building.rooms[index].locked:
            raise LayoutError(f"the {building.title(index)} is locked; Ctrl+Shift+L unlocks it")
        else:
            layout = layout.updating([building.rooms[index].shaped(ring)])
    return layout


def run_of(building: Building, wall: Wall) -> list[Wall]:
    """The sides that must move with a wall: all that lie against it, and against those in turn."""
    near = TOUCHING * building.metre
    edges = [edge for index, ring in _rings(building).items() for edge in edges_of(ring, index)]
    spans = {
        edge: sorted(wall.locate(end)[0] for end in edge[:2])
        for edge in edges
        if all(abs(wall.locate(end)[1]) < near for end in edge[:2])
    }
    low, high, run = 0.0, wall.length, list[Wall]()
    while more := [edge for edge, (a, b) in spans.items() if edge not in run and min(b, high) - max(a, low) > near]:
        run += more
        low, high = min(spans[edge][0] for edge in run), max(spans[edge][1] for edge in run)
    return run


def move_wall(building: Building, wall: Wall, inward: float) -> Layout | None:
    """Moves a wall sideways. The rooms on both sides follow, and so does the outline if the wall is part of it."""
    moved, rings, changed = (
        Wall(wall.at(0, inward), wall.at(wall.length, inward), NOWHERE),
        _rings(building),
        dict[int, list[Point]](),
    )
    for edge in run_of(building, wall):
        ring = changed.setdefault(edge.room, list(rings[edge.room]))
        first = rings[edge.room].index(edge.start)
        for corner, neighbour in ((first, first - 1), (first + 1, first + 2)):
            old, beyond = (rings[edge.room][place % len(ring)] for place in (corner, neighbour))
            ring[corner % len(ring)] = _slid(old, beyond, moved)
    layout = _reshaped(building, dict(changed))
    return layout if layout and _untiled(Building(layout, building.kit)) <= _untiled(building) + 1e-3 else None


def drag_wall(building: Building, wall: Wall, grabbed: Point, inward: float) -> Layout | None:
    """As `move_wall`, but a partition that only lines up with an outer wall leaves that wall where it is."""
    run, at = run_of(building, wall), wall.locate(grabbed)[0]
    spans = {edge: sorted(wall.locate(end)[0] for end in edge[:2]) for edge in run}
    outer = [span for edge, span in spans.items() if edge.room == OUTSIDE]
    if not outer or not inward or any(start <= at <= end for start, end in outer):
        return move_wall(building, wall, inward)
    low = max([min(start for start, _ in spans.values()), *(end for _, end in outer if end < at)])
    high = min([max(end for _, end in spans.values()), *(start for start, _ in outer if start > at)])

    def swept(start: float, end: float) -> Shape:
        return shapely.Polygon([wall.at(start), wall.at(end), wall.at(end, inward), wall.at(start, inward)])

    shapes, strip = dict[int, Shape](), swept(low, high)
    for edge, (start, end) in spans.items():
        if edge.room >= 0 and min(end, high) - max(start, low) > TOUCHING * building.metre:
            shape = shapes.get(edge.room, building.shapes[edge.room])
            if (math.dist(edge.along, wall.along) < 1) == (inward > 0):  # the wall moves into this room
                shapes[edge.room] = shapely.difference(shape, strip, grid_size=1e-6)
            else:
                shapes[edge.room] = shapely.union(shape, swept(max(start, low), min(end, high)), grid_size=1e-6)
    change = sum(shape.area - building.shapes[room].area for room, shape in shapes.items())
    if abs(change) > 1e-3 * building.metre**2 or any(len(parts(shape)) != 1 for shape in shapes.values()):
        return None
    return _reshaped(building, {room: corners_of(parts(shape)[0]) for room, shape in shapes.items()})


def _slid(corner: Point, beyond: Point, onto: Wall) -> Point:
    """A corner slides along its other side, so that a slanted wall keeps its slant."""
    (along, off), (beyond_along, beyond_off) = onto.locate(corner), onto.locate(beyond)
    if abs(beyond_off - off) <= 0.05 * abs(beyond_along - along):
        return onto.at(along)
    return onto.at(along - off * (beyond_along - along) / (beyond_off - off))


def _untiled(building: Building) -> float:
    """Square metres of overlap, in a plan whose rooms fill the outline. A plan in the making is left its freedom."""
    total = float(shapely.area(building.shapes).sum())
    if abs(total - building.shell.area) > 0.02 * total:
        return math.inf if not building.rooms else 0
    return float(total - shapely.union_all(building.shapes).area) / building.metre**2


def move_corner(building: Building, corner: Point, to: Point, square: bool) -> Layout | None:
    """With `square`, by moving the walls that meet there. Otherwise they slant."""
    near, rings = TOUCHING * building.metre, _rings(building)
    meeting = [e for i, ring in rings.items() for e in edges_of(ring, i) if e.distance(corner) < near]
    if square and all(min(map(abs, edge.along)) < 1e-6 for edge in meeting):
        for axis in (0, 1):
            at = (to[0], corner[1]) if axis else corner
            reach = (at[0] + 2 * near * axis, at[1] + 2 * near * (1 - axis))
            back = (2 * at[0] - reach[0], 2 * at[1] - reach[1])
            layout = move_wall(building, Wall(back, reach, NOWHERE), (to[axis] - corner[axis]) * (1 if axis else -1))
            if layout is None:
                return None
            building = Building(layout, building.kit)
        return building.layout
    moves = {corner: to} | _riders(rings, meeting, corner, to, near)
    changed: Rings = {}
    for index, old in rings.items():
        ring, bent = list(old), [edge for edge in meeting if edge.room == index]
        if len(bent) == 1:  # a straight wall gets a bend
            ring.insert(ring.index(bent[0].start) + 1, corner)
        ring = [next((new for was, new in moves.items() if math.dist(was, point) < near), point) for point in ring]
        changed |= {index: ring} if ring != list(old) else {}
    return _reshaped(building, changed)


def _riders(rings: Rings, meeting: Sequence[Wall], corner: Point, to: Point, near: float) -> dict[Point, Point]:
    """The corners that lie along the walls which now slant, and where each goes to stay on its wall."""
    moves: dict[Point, Point] = {}
    ends = {end for edge in meeting for end in edge[:2] if math.dist(end, corner) > near}
    for end in sorted(ends, key=lambda end: math.dist(end, corner)):  # of two along one line, the longer counts
        old, new = Wall(end, corner, NOWHERE), Wall(end, to, NOWHERE)
        for ring in rings.values():
            for place, point in enumerate(ring):
                if old.distance(point) < near < old.locate(point)[0] < old.length - near:
                    away = max(ring[place - 1], ring[(place + 1) % len(ring)], key=lambda p: abs(old.locate(p)[1]))
                    moves[point] = _slid(point, away, new)
    return moves


def cut_through(room: Element, point: Point, upright: bool) -> shapely.Geometry:
    """The stretch of a new wall through a point of a room."""
    left, top, right, bottom = room.bounds.edges
    line = shapely.LineString(
        [(point[0], top), (point[0], bottom)] if upright else [(left, point[1]), (right, point[1])]
    )
    pieces = shapely.get_parts(line & shape_of(room))
    return min(pieces, key=shapely.Point(point).distance, default=line)


def split(building: Building, room: Element, point: Point, upright: bool) -> Layout:
    """The larger part stays the room, and the other is a new one of the same label."""
    if room.locked:
        raise LayoutError("that room is locked; Ctrl+Shift+L unlocks it")
    shape, cut = shape_of(room), cut_through(room, point, upright)
    halves = parts(shapely.polygonize([shapely.union(shape.boundary, cut, grid_size=1e-6)]))
    if len(halves) != 2 or any(grown(half, -LEAST_WIDTH * building.metre / 2).is_empty for half in halves):
        raise LayoutError("a wall there would not leave two rooms")
    other = Element(room.label, key=new_key()).shaped(corners_of(halves[1]))
    return building.layout.updating([room.shaped(corners_of(halves[0]))]).adding([other])


def merge(building: Building, keys: Collection[int]) -> Layout:
    """The largest of the rooms takes in the others."""
    rooms = sorted((r for r in building.rooms if r.key in keys and not r.locked), key=lambda r: -shape_of(r).area)
    if len(rooms) < 2:
        raise LayoutError("select two unlocked rooms that share a wall, with Shift+click")
    gap = TOUCHING * building.metre
    union = shapely.union_all([shape_of(room) for room in rooms])
    union = union if union.geom_type == "Polygon" else grown(grown(union, gap), -gap)
    if union.geom_type != "Polygon":
        raise LayoutError("only rooms that share a wall can be merged")
    if any(shapely.Polygon(hole).area > gap**2 for hole in union.interiors):
        raise LayoutError("the merged room would lie all round another")
    return building.layout.without(room.key for room in rooms[1:]).updating([rooms[0].shaped(corners_of(union))])


def resized(building: Building, room: Element, axis: int, length: float) -> Layout | None:
    """A room's right or lower wall, moved until the room is this long."""
    end = room.bounds.span(axis)[1]
    walls = [
        wall for wall in edges_of(room.corners, NOWHERE) if max(abs(point[axis] - end) for point in wall[:2]) < 1e-5
    ]
    return move_wall(building, walls[0], room.bounds[axis + 2] - length) if len(walls) == 1 else None
