"""Faults of doors and windows, and of the routes that the doors make."""

from collections.abc import Callable, Iterator

import shapely

from layoutstudio.layout.model import FRONT_DOOR, PASSAGE, SHAFT, WINDOW, Element
from layoutstudio.layout.plan.brief import Brief, RoomRelation, matched_rooms
from layoutstudio.layout.plan.room_types import BATHROOM, BEDROOM, WC, types_in
from layoutstudio.layout.plan.routes import leads_to
from layoutstudio.layout.plan.shapes import shape_of
from layoutstudio.layout.plan.walls import OUTSIDE, SEAT_REACH, Building

from .fault import Fault, Problem
from .tiling import HAIRLINE

JAMB = 0.15  # metres; a wall may end this far inside an opening
DEAD_END = 0.05  # a label that is less of a passage than this, such as a bathroom, is no way to a room that is lived in


def loose_openings(building: Building) -> list[Element]:
    def is_seated(opening: Element) -> bool:
        seat = building.seats.get(opening.key)
        return seat is not None and (opening.label != FRONT_DOOR or any(map(building.is_open_air, seat[2:])))

    return [opening for opening in building.layout.openings if not is_seated(opening)]


def opening_faults(building: Building) -> Iterator[Fault]:
    corners, metre = {edge.start for edge in building.edges if edge.room >= 0}, building.metre
    for opening in building.layout.openings:
        if not (seat := building.seats.get(opening.key)):
            continue
        box, hair = opening.bounds.grown(SEAT_REACH * metre), HAIRLINE * metre
        places = (seat.locate(corner) for corner in corners if box.holds(corner))
        if any(abs(off) < hair and JAMB * metre < at < seat.length - JAMB * metre for at, off in places):
            yield Fault(Problem.BLOCKED, f"A wall runs into a {opening.label}", shapely.box(*box.edges))
        if opening.label == WINDOW and any(end - start > 2 * hair for start, end in building.blind_spans(seat)):
            yield Fault(Problem.PARTY_WALL, "A window is in a party wall", shapely.box(*box.edges))
        for obstacle in building.layout.obstacles:
            if box.touches(obstacle.bounds) and (opening.label != PASSAGE or obstacle.label == SHAFT):
                line = shapely.LineString([seat.at(hair), seat.at(seat.length - hair)])
                if line.distance(shape_of(obstacle)) < hair / 2:
                    yield Fault(Problem.BLOCKED, f"A {opening.label} meets a {obstacle.label}", shapely.box(*box.edges))
    for opening in loose_openings(building):
        where = "an outer wall" if opening.label == FRONT_DOOR else "a wall"
        yield Fault(Problem.LOOSE, f"A {opening.label} is not in {where}", shapely.box(*opening.bounds.edges))


def ways_of(building: Building) -> dict[frozenset[int], set[str | None]]:
    """The labels of the doors and passages between each two rooms that have any."""
    ways: dict[frozenset[int], set[str | None]] = {}
    for opening in building.layout.openings:
        seat = building.seats.get(opening.key)
        if seat and opening.label not in (WINDOW, FRONT_DOOR) and min(seat[2:]) >= OUTSIDE:
            ways.setdefault(frozenset(seat[2:]), set()).add(opening.label)
    return ways


def route_faults(building: Building, is_sketch: bool, brief: Brief | None) -> Iterator[Fault]:
    doors = {o for o in building.layout.openings if o.label == FRONT_DOOR}.difference(loose_openings(building))
    entrances = {room for door in doors for room in building.seats[door.key][2:]}
    if not entrances:
        yield Fault(Problem.UNREACHABLE, "There is no front door, so no room can be reached", building.shell)
        return
    steps = [(room, other) for way in ways_of(building) for room in way for other in way - {room}]
    leads = _by_kit(building) if is_sketch else _by_practice(building, brief)
    reached = _reached(entrances, steps)
    well = _reached(entrances, [step for step in steps if min(step) < 0 or leads(*step)])
    for room, shape in enumerate(building.shapes):
        if room not in reached:
            yield Fault(Problem.UNREACHABLE, f"The {building.title(room)} cannot be reached from the front door", shape)
        elif room not in well and reached[room] in well:
            text = f"The {building.title(room)} can be reached only through the {building.title(reached[room])}"
            yield Fault(Problem.DETOUR, text, shape)


def _by_kit(building: Building) -> Callable[[int, int], bool]:
    labels = building.labels
    return lambda source, room: (
        labels[source].passage >= DEAD_END or labels[source].outdoors or not labels[room].daylight
    )


def _by_practice(building: Building, brief: Brief | None) -> Callable[[int, int], bool]:
    types, rooms = types_in(building), matched_rooms(brief, building) if brief else {}
    asked = {
        (rooms.get(link.other), rooms.get(link.room))
        for link in (brief.links if brief else ())
        if link.relation == RoomRelation.OFF
    }
    bathrooms = [room for room, each in enumerate(types) if each.is_a(BATHROOM) and each.name != WC]
    is_shared = len(bathrooms) == 1 and sum(each.is_a(BEDROOM) for each in types) > 1

    def leads(source: int, room: int) -> bool:
        if is_shared and room in bathrooms and types[source].is_a(BEDROOM):  # the only bathroom is no ensuite
            return (source, room) in asked
        return leads_to(types[source], types[room]) or (source, room) in asked

    return leads


def _reached(start: set[int], steps: list[tuple[int, int]]) -> dict[int, int]:
    """The rooms that these steps lead to, each with the one before it on a shortest way."""
    reached = {room: room for room in start}
    while onward := {room: source for source, room in steps if source in reached and room not in reached}:
        reached |= onward
    return reached
