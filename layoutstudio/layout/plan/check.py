"""What is wrong with a plan. These are rules of thumb for a sketch, and no building code."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

import shapely

from layoutstudio.layout.model import FRONT_DOOR, WINDOW, Element
from layoutstudio.layout.units import area_text, length_text

from .shapes import Shape, grown, parts, wider_than
from .walls import MOST_ROOMS, OUTSIDE, SEAT_REACH, Building

# In metres and square metres:
HAIRLINE = 0.02
SLIVER_WIDTH, SLIVER_AREA = 0.5, 0.2
LEAST_FACADE = 0.8
JAMB = 0.15  # a wall may end this far inside an opening

DEAD_END = 0.05  # a label that is less of a passage than this, such as a bathroom, is no way to a room that is lived in


class Problem(Enum):
    OUTLINE = "outline"
    OVERLAP = "overlap"
    SPILL = "spill"
    GAP = "gap"
    NARROW = "narrow"
    DARK = "dark"
    UNREACHABLE = "unreachable"
    DETOUR = "detour"
    LOOSE = "loose"
    BLOCKED = "blocked"


class Fault(NamedTuple):
    problem: Problem
    text: str
    place: Shape


def faults(building: Building) -> list[Fault]:
    if len(building.rooms) > MOST_ROOMS:
        return [Fault(Problem.OUTLINE, f"Plans of more than {MOST_ROOMS} rooms are not checked", building.shell)]
    if error := building.outline_fault:
        place = shapely.MultiPoint(building.layout.outline).envelope
        return [Fault(Problem.OUTLINE, error.sentence.rstrip("."), place)]
    if not building.rooms:
        return []
    return [*_untiled(building), *_unfit(building), *_blocked(building), *_unreachable(building)]


def _the(building: Building, room: int) -> str:
    return f"The {building.title(room)}"


def _untiled(building: Building) -> Iterator[Fault]:
    shapes, shell, hair = building.shapes, building.shell, HAIRLINE * building.metre
    covered = shapely.union_all(shapes)

    def solid(shape: Shape) -> list[Shape]:
        return [part for part in parts(shape, hair**2) if not grown(part, -hair / 2).is_empty]

    if shapely.area(shapes).sum() - covered.area > hair**2:
        for first, second in shapely.STRtree(shapes).query(shapes, "intersects").T:
            if first < second and (shared := solid(shapes[first] & shapes[second])):
                text = f"{_the(building, first)} and the {building.title(second)} overlap"
                yield Fault(Problem.OVERLAP, text, shapely.union_all(shared))
    if (covered - shell).area > hair**2:
        for room, shape in enumerate(shapes):
            if outside := solid(shape - shell):
                yield Fault(Problem.SPILL, f"{_the(building, room)} reaches outside the outline", outside[0])
    for gap in solid(shell - covered):
        yield Fault(Problem.GAP, f"A gap of {area_text(gap.area, building.units)} is in no room", gap)


def _unfit(building: Building) -> Iterator[Fault]:
    metre = building.metre
    for room, (shape, label) in enumerate(zip(building.shapes, building.labels, strict=True)):
        width, least = min(building.rooms[room].bounds[2:]), (label.narrowest - 1e-3) * metre
        boxy = shape.area > building.rooms[room].bounds.area * (1 - 1e-6)
        if width < least or (not boxy and grown(shape, -least / 2).is_empty):
            text = f"{_the(building, room)} is narrower than {length_text(label.narrowest * metre, building.units)}"
            yield Fault(Problem.NARROW, text, shape)
        elif not boxy and shape.area - (wide := wider_than(shape, SLIVER_WIDTH * metre)).area >= SLIVER_AREA * metre**2:
            yield Fault(Problem.NARROW, f"{_the(building, room)} has a part too narrow to use", parts(shape - wide)[0])
        if label.needs_daylight and all(wall.length < LEAST_FACADE * metre for wall in building.facades(room)):
            yield Fault(Problem.DARK, f"{_the(building, room)} has no outer wall for a window", shape)


def _blocked(building: Building) -> Iterator[Fault]:
    corners, metre = {edge.start for edge in building.edges if edge.room >= 0}, building.metre
    for opening in building.layout.openings:
        if seat := building.seats.get(opening.key):
            box = opening.bounds.grown(SEAT_REACH * metre)
            places = (seat.locate(corner) for corner in corners if box.holds(corner))
            if any(
                abs(off) < HAIRLINE * metre and JAMB * metre < at < seat.length - JAMB * metre for at, off in places
            ):
                yield Fault(Problem.BLOCKED, f"A wall runs into a {opening.label}", shapely.box(*box.edges))


def loose_openings(building: Building) -> list[Element]:
    def is_seated(opening: Element) -> bool:
        seat = building.seats.get(opening.key)
        return seat is not None and (opening.label != FRONT_DOOR or any(map(building.is_open_air, seat[2:])))

    return [opening for opening in building.layout.openings if not is_seated(opening)]


def _unreachable(building: Building) -> Iterator[Fault]:
    ways, entrances, loose = [], set(), loose_openings(building)
    for opening in loose:
        where = "an outer wall" if opening.label == FRONT_DOOR else "a wall"
        yield Fault(Problem.LOOSE, f"A {opening.label} is not in {where}", shapely.box(*opening.bounds.edges))
    for opening in set(building.layout.openings).difference(loose):
        seat = building.seats[opening.key]
        if opening.label == FRONT_DOOR:
            entrances |= {seat.room, seat.other}
        elif opening.label != WINDOW and min(seat[2:]) >= OUTSIDE:
            ways.append({seat.room, seat.other})
    if not entrances:
        yield Fault(Problem.UNREACHABLE, "There is no front door, so no room can be reached", building.shell)
        return
    dead_ends = {room for room, label in enumerate(building.labels) if label.passage < DEAD_END and not label.outdoors}
    reached, directly = _reached(entrances, ways, set()), _reached(entrances, ways, dead_ends)
    for room, shape in enumerate(building.shapes):
        if room not in reached:
            yield Fault(Problem.UNREACHABLE, f"{_the(building, room)} cannot be reached from the front door", shape)
        elif room not in directly and building.labels[room].daylight:
            behind = (end for end in sorted(dead_ends & directly) if room in _reached({end}, ways, directly - {end}))
            text = f"{_the(building, room)} can be reached only through the {building.title(next(behind))}"
            yield Fault(Problem.DETOUR, text, shape)


def _reached(start: set[int], ways: list[set[int]], dead_ends: set[int]) -> set[int]:
    """The rooms that doors lead to, when a dead end is entered but not passed through."""
    reached = set(start)
    while onward := [way for way in ways if not way <= reached and (way & reached) - dead_ends]:
        reached.update(*onward)
    return reached
