"""Repairs a tiling so that each room is one simple polygon, without holes or further pieces."""

from collections.abc import Sequence

import shapely

from layoutstudio.layout.plan.shapes import Shape, parts

MIN_PIECE_AREA = 1e-7
MIN_ROOM_AREA = 0.01  # square metres; a room that has less has none


def repaired_polygons(shapes: Sequence[Shape], free: Shape, may_drop: bool) -> list[Shape | None]:
    """A polygon for each shape, or None where it was dropped, and then any further ones that `free` needs."""
    rooms: list[Shape | None] = []
    leftovers = []
    for shape in shapes:
        found = parts(shape, MIN_PIECE_AREA)
        rooms.append(found.pop(0) if found and found[0].area > MIN_ROOM_AREA else None)
        leftovers += found
    if free.area - sum(shape.area for shape in shapes) > 1e-5:
        leftovers += parts(free - shapely.union_all(shapes), MIN_PIECE_AREA)
    for index, room in enumerate(rooms):
        if room is not None and room.interiors:
            rooms[index], *rest = _without_holes(room)
            leftovers += rest
    while leftovers:
        unjoined = [leftover for leftover in leftovers if not _join(leftover, rooms)]
        if len(unjoined) == len(leftovers):
            first, *rest = _without_holes(unjoined.pop(0))
            unjoined += rest
            if None in rooms and not may_drop:
                rooms[rooms.index(None)] = first
            elif first.area > MIN_ROOM_AREA / 10:
                rooms.append(first)
        leftovers = unjoined
    while None in rooms and not may_drop:
        largest = max(range(len(rooms)), key=lambda index: getattr(rooms[index], "area", 0))
        rooms[largest], rooms[rooms.index(None)], *rest = _halves(rooms[largest])
        rooms += [leftover for leftover in rest if not _join(leftover, rooms)]
    return rooms


def _join(leftover: Shape, rooms: list[Shape | None]) -> bool:
    """Gives a piece to the neighbour with the longest wall on it that stays a plain polygon."""
    reach = leftover.buffer(1e-6)
    shared = [0 if room is None else round((room.boundary & reach).length, 3) for room in rooms]
    for index in sorted(range(len(rooms)), key=lambda index: -shared[index]):
        if shared[index]:
            union = shapely.set_precision(shapely.union(rooms[index], leftover, grid_size=1e-7), 0)
            if union.geom_type == "Polygon" and not union.interiors:
                rooms[index] = union
                return True
    return False


def _halves(polygon: Shape, through: Shape = None) -> list[Shape]:
    """The pieces on the two sides of a cut across its length, the largest first."""
    left, top, right, bottom = polygon.bounds
    x, y = (polygon.centroid if through is None else through).coords[0]
    if through is None:
        x, y = (round(v, 1) if a < round(v, 1) < b else v for v, a, b in ((x, left, right), (y, top, bottom)))
    half = shapely.box(left, top, *((x, bottom) if right - left > bottom - top else (right, y)))
    return sorted(
        [*parts(polygon & half, MIN_PIECE_AREA), *parts(polygon - half, MIN_PIECE_AREA)],
        key=lambda part: -round(part.area, 4),
    )


def _without_holes(polygon: Shape) -> list[Shape]:
    holes = [hole for hole in map(shapely.Polygon, polygon.interiors) if hole.area > 1e-5]
    if not holes:
        return [shapely.Polygon(polygon.exterior)]
    return [piece for half in _halves(polygon, holes[0].representative_point()) for piece in _without_holes(half)]
