"""Faults of single rooms: their widths, areas, shapes, daylight and plumbing."""

import math
from collections.abc import Iterator

import shapely

from layoutstudio.layout.model import WINDOW
from layoutstudio.layout.plan.brief import Brief, WantedRoom, matched_rooms
from layoutstudio.layout.plan.room_types import BATHROOM, HALL, KITCHEN, types_in
from layoutstudio.layout.plan.shapes import grown, parts, wider_than
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.units import area_text, length_text

from .fault import Fault, Problem
from .limits import HALL_ALLOWANCE, MAX_ASPECT, MAX_HALL_SHARE, SHAFT_REACH
from .tiling import shafts_of

# In metres and square metres:
SLIVER_WIDTH, SLIVER_AREA, POCKET_AREA = 0.5, 0.2, 0.5
LEAST_FACADE = 0.8
LEAST_FILL, LEAST_HALL_FILL = 0.75, 0.5  # of a room's convex hull; below it, the room is hooked


def sketch_faults(building: Building) -> Iterator[Fault]:
    """By the kit's own limits."""
    for room, label in enumerate(building.labels):
        yield from _narrow(building, room, label.narrowest)
        if label.needs_daylight:
            yield from _dark(building, room)


def practice_faults(building: Building, brief: Brief | None) -> Iterator[Fault]:
    """By the limits of each type of room, the plan's own settings, and what the brief allows."""
    rooms = [WantedRoom(each, building.title(room)) for room, each in enumerate(types_in(building))]
    for place, room in matched_rooms(brief, building).items() if brief else ():
        rooms[room] = brief.rooms[place] if brief else rooms[room]
    windows = (building.seats.get(o.key) for o in building.layout.openings if o.label == WINDOW)
    lit = {room for seat in windows if seat for room in seat[2:]}
    for room, wanted in enumerate(rooms):
        shape, title = building.shapes[room], building.title(room)
        yield from _misshapen(building, room, wanted)
        if wanted.needs_daylight and (dark := list(_dark(building, room))):
            yield from dark
        elif wanted.needs_daylight and lit and room not in lit and not building.labels[room].outdoors:
            yield Fault(Problem.WINDOWLESS, f"The {title} has no window", shape)
    yield from _large_halls(building, rooms)
    yield from _far_from_shafts(building, rooms)


def _narrow(building: Building, room: int, width: float) -> Iterator[Fault]:
    shape, bounds, metre = building.shapes[room], building.rooms[room].bounds, building.metre
    least, is_box = (width - 5e-3) * metre, shape.area > bounds.area * (1 - 1e-6)
    if min(bounds[2:]) < least or (not is_box and grown(_with_shafts(building, room), -least / 2).is_empty):
        text = f"The {building.title(room)} is narrower than {length_text(width * metre, building.units)}"
        yield Fault(Problem.NARROW, text, shape)
    elif not is_box and shapely.area(slivers := _slivers(building, room)).sum() >= SLIVER_AREA * metre**2:
        yield Fault(Problem.NARROW, f"The {building.title(room)} has a part too narrow to use", slivers[0])


def _slivers(building: Building, room: int) -> list[shapely.Polygon]:
    """A small pocket between a shaft and the outer wall is none: whichever room lies there has it."""
    shape, metre, shafts = building.shapes[room], building.metre, shafts_of(building)

    def is_pocket(part: shapely.Polygon) -> bool:
        touches = (shapely.distance(part, [building.shell.boundary, *shafts]) < 0.01 * metre).tolist()
        return part.area < POCKET_AREA * metre**2 and touches[0] and any(touches[1:])

    return [part for part in parts(shape - wider_than(shape, SLIVER_WIDTH * metre)) if not is_pocket(part)]


def _with_shafts(building: Building, room: int) -> shapely.Polygon:
    """A shaft in a corner of a room does not make it a narrow one."""
    shape = building.shapes[room]
    corners = [shaft & shapely.oriented_envelope(shape) for shaft in shafts_of(building)]
    small = [grown(each, 1e-4 * building.metre) for each in corners if 0 < each.area < 0.2 * shape.area]
    return shapely.union_all([shape, *small]) if small else shape


def _misshapen(building: Building, room: int, wanted: WantedRoom) -> Iterator[Fault]:
    shape, title, metre = building.shapes[room], building.title(room), building.metre
    width, area = wanted.minimum(building.layout)
    if narrow := list(_narrow(building, room, width)):
        yield from narrow
    elif shape.area < (area - 0.01) * metre**2:
        has, needs = area_text(shape.area, building.units), area_text(area * metre**2, building.units)
        yield Fault(Problem.SMALL, f"The {title} has {has} to the walls' middles, and needs {needs}", shape)
    elif shape.area < (LEAST_HALL_FILL if wanted.type.is_a(HALL) else LEAST_FILL) * shape.convex_hull.area:
        yield Fault(Problem.HOOKED, f"The {title} is hooked", shape)
    elif wanted.type.daylight == "needed" and wanted.type.aspect < MAX_ASPECT and not wanted.size:
        corners = shapely.get_coordinates(shapely.oriented_envelope(shape)).tolist()
        short, long = sorted(math.dist(corners[side], corners[side + 1]) for side in (0, 1))
        if long > MAX_ASPECT * short:
            yield Fault(Problem.NARROW, f"The {title} is {long / short:.1f} times as long as it is wide", shape)


def _dark(building: Building, room: int) -> Iterator[Fault]:
    free = (part for wall in building.facades(room) for part in building.free_parts(wall))
    if all(wall.length < LEAST_FACADE * building.metre for wall in free):
        lacks = "no outer wall" if not building.facades(room) else "no free outer wall"
        text = f"The {building.title(room)} has {lacks}{'' if building.labels[room].outdoors else ' for a window'}"
        yield Fault(Problem.DARK, text, building.shapes[room])


def _large_halls(building: Building, rooms: list[WantedRoom]) -> Iterator[Fault]:
    halls = [room for room, wanted in enumerate(rooms) if wanted.type.is_a(HALL)]
    area, floor = sum(building.shapes[room].area for room in halls), building.shell.area
    asked = sum(rooms[room].area_range[1] for room in halls if rooms[room].area)
    if area > max(MAX_HALL_SHARE * floor, max(HALL_ALLOWANCE, asked) * building.metre**2):
        text = f"Halls take {area / floor:.0%} of the floor; {MAX_HALL_SHARE:.0%} should do"
        yield Fault(Problem.HALLS, text, shapely.union_all(building.shapes[halls]))


def _far_from_shafts(building: Building, rooms: list[WantedRoom]) -> Iterator[Fault]:
    for room, wanted in enumerate(rooms) if (shafts := shafts_of(building)) else ():
        distance = shapely.distance(building.shapes[room], shafts).min()
        if wanted.type.is_a(BATHROOM, KITCHEN) and distance > (SHAFT_REACH + 1e-3) * building.metre:
            text = f"The {building.title(room)} is {length_text(distance, building.units)} from the nearest shaft"
            yield Fault(Problem.PLUMBING, text, building.shapes[room])
