"""Where a plan is not what its brief asks for."""

from collections.abc import Iterator

from layoutstudio.layout.model import PASSAGE
from layoutstudio.layout.plan.brief import Brief, RoomLink, RoomRelation, asked_text, matched_rooms
from layoutstudio.layout.plan.floors import net_areas
from layoutstudio.layout.plan.room_types import BATHROOM, BEDROOM, HALL, KITCHEN, LIVING, RoomType, types_in
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.units import area_text

from .fault import Fault, Problem
from .limits import side_direction
from .openings import ways_of

LEAST_SHARED_WALL = 0.6  # metres


def brief_faults(building: Building, brief: Brief) -> Iterator[Fault]:
    rooms, shapes, areas = matched_rooms(brief, building), building.shapes, net_areas(building)
    for place, wanted in enumerate(brief.rooms):
        if (room := rooms.get(place)) is None:
            yield Fault(Problem.ROOMS, f"The brief's {wanted.name} is missing", building.shell)
            continue
        if not wanted.accepts(areas[room] / building.metre**2):
            has, asked = area_text(areas[room], building.units), asked_text(wanted, building.units)
            text = f"The {building.title(room)} has {has}; the brief asks for {asked}"
            yield Fault(Problem.AREA, text, shapes[room])
        if wanted.side and not _is_on_side(building, room, wanted.side):
            yield Fault(Problem.SIDE, f"The {building.title(room)} is not on the {wanted.side} side", shapes[room])
    for room, each in enumerate(types_in(building)):
        if room not in rooms.values() and not _goes_without_saying(each, brief):
            yield Fault(Problem.ROOMS, f"The {building.title(room)} is not in the brief", shapes[room])
    for link in brief.links:
        if link.room in rooms and link.other in rooms:
            yield from _link_faults(building, brief, link, rooms[link.room], rooms[link.other])


def _goes_without_saying(room_type: RoomType, brief: Brief) -> bool:
    if room_type.name in brief.excluded or not room_type.is_a(HALL, LIVING, KITCHEN, BATHROOM, BEDROOM):
        return False
    named = (room.type for room in brief.rooms if room.type.label == room_type.label)
    return room_type.is_a(HALL) or all(each.belongs_to or each.name in ("WC", "family room") for each in named)


def _is_on_side(building: Building, room: int, side: str) -> bool:
    (x, y), mine, middle = side_direction(side, building.layout), building.shapes[room].centroid, building.extent.centre
    return bool((mine.x - middle[0]) * x + (mine.y - middle[1]) * y > 0)


def _link_faults(building: Building, brief: Brief, link: RoomLink, room: int, other: int) -> Iterator[Fault]:
    pair, place = frozenset((room, other)), building.shapes[room] | building.shapes[other]
    shared = sum(wall.length for wall in building.walls if set(wall[2:]) == pair) / building.metre
    first, second, openings = building.title(room), building.title(other), ways_of(building).get(pair, set())
    if link.relation == RoomRelation.AWAY and shared > LEAST_SHARED_WALL:
        yield Fault(Problem.NEIGHBOURS, f"The {first} shares a wall with the {second}", place)
    elif link.relation in (RoomRelation.AWAY, RoomRelation.NEAR):
        return
    elif shared < LEAST_SHARED_WALL:
        yield Fault(Problem.NEIGHBOURS, f"The {first} is not next to the {second}", place)
    elif link.relation == RoomRelation.OPEN_TO and PASSAGE not in openings:
        yield Fault(Problem.NEIGHBOURS, f"The {first} is not open to the {second}", place)
    elif brief.needs_opening(link) and not openings:
        yield Fault(Problem.NEIGHBOURS, f"No door joins the {first} and the {second}", place)
