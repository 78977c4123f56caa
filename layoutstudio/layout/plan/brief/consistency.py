"""Settles what a brief leaves to be understood, and refuses one that contradicts itself."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.plan.room_types import (
    BALCONY,
    BATHROOM,
    BEDROOM,
    ENSUITE,
    KITCHEN,
    LIVING,
    MASTER,
    STUDIO,
    RoomType,
)
from layoutstudio.layout.units import area_text, metres_in

from .model import Brief, RoomLink, RoomRelation, WantedRoom

LATER_LIVING, LATER_KITCHEN = -1, -2  # in a link, a room that the brief may name further on, or not at all
SMALLEST_SHARE = 0.7  # of its type's least area, below which a stated area is refused
STUDIO_HOME_AREA = 24  # square metres; from here on, "a studio of 30 m²" gives the area of the whole home
_STRENGTH = [RoomRelation.OFF, RoomRelation.OPEN_TO, RoomRelation.NEXT_TO, RoomRelation.NEAR, RoomRelation.AWAY]


def settled(brief: Brief, types: dict[str, RoomType], units: str) -> Brief:
    """The brief with unique names, one link a pair of rooms, and an owner for each ensuite, closet and pantry."""
    rooms, total = list(brief.rooms), brief.total_area
    links = [
        link._replace(room=_place(link.room, rooms, types), other=_place(link.other, rooms, types))
        for link in brief.links
    ]
    for index, room in enumerate(rooms):
        if room.type.name == STUDIO and (room.area or 0) >= STUDIO_HOME_AREA and total is None:
            total, rooms[index] = room.area, replace(room, area=None, size=None, bound=0)
    _give_suite_its_bathroom(rooms, types)
    links = _with_owners(rooms, [_oriented(link, rooms) for link in links if link.room != link.other], brief, types)
    brief = Brief(numbered(rooms), (), tuple(dict.fromkeys(brief.excluded)), total, brief.unused)
    brief = replace(brief, links=_one_a_pair(links, brief.rooms))
    _check(brief, units)
    return brief


def _give_suite_its_bathroom(rooms: list[WantedRoom], types: dict[str, RoomType]) -> None:
    """Of several bathrooms, one belongs to a "master suite"."""
    shared = [index for index, room in enumerate(rooms) if room.name == BATHROOM]
    has_suite = any(room.type.name == MASTER and room.name.endswith("suite") for room in rooms)
    if has_suite and len(shared) > 1 and ENSUITE in types and all(room.type.name != ENSUITE for room in rooms):
        rooms[shared[-1]] = replace(rooms[shared[-1]], type=types[ENSUITE], name=ENSUITE)


def _place(room: int, rooms: list[WantedRoom], types: dict[str, RoomType]) -> int:
    return room if room >= 0 else _first(LIVING if room == LATER_LIVING else KITCHEN, rooms, types)


def _first(name: str, rooms: list[WantedRoom], types: dict[str, RoomType]) -> int:
    """The first room of a type, which is added if there is none."""
    if not any(room.type.is_a(name) for room in rooms):
        rooms.append(WantedRoom(types[name], name))
    return next(index for index, room in enumerate(rooms) if room.type.is_a(name))


def _oriented(link: RoomLink, rooms: Sequence[WantedRoom]) -> RoomLink:
    """A pantry that is next to the kitchen, or that the kitchen opens to, is entered from it."""
    if link.relation in (RoomRelation.NEAR, RoomRelation.AWAY):
        return link
    for room, other in ((link.room, link.other), (link.other, link.room)):
        mine, theirs = rooms[room].type, rooms[other].type
        is_balcony = mine.is_a(BALCONY) and link.relation == RoomRelation.OPEN_TO
        if is_balcony or (mine.belongs_to and theirs.is_a(mine.belongs_to) and not theirs.belongs_to):
            return RoomLink(room, RoomRelation.OFF, other)
    mine, theirs = rooms[link.room].type, rooms[link.other].type
    is_private = any(each.label in (BEDROOM, "bathroom") for each in (mine, theirs))
    if link.relation == RoomRelation.OPEN_TO and is_private:  # "the bedroom opens onto the hall" has a door
        return link._replace(relation=RoomRelation.NEXT_TO)
    if link.relation == RoomRelation.OFF and mine.through:
        return link._replace(relation=RoomRelation.NEXT_TO)
    return link


def _with_owners(
    rooms: list[WantedRoom], links: list[RoomLink], brief: Brief, types: dict[str, RoomType]
) -> list[RoomLink]:
    for index, room in enumerate(list(rooms)):
        kind = room.type.belongs_to
        if kind not in types or any(link[:2] == (index, RoomRelation.OFF) for link in links):
            continue
        owners = [i for i, other in enumerate(rooms) if other.type.is_a(kind) and not other.type.belongs_to]
        owners = owners or [i for i, other in enumerate(rooms) if other.type.name == STUDIO and kind == BEDROOM]
        if not owners and kind in brief.excluded:
            raise LayoutError(f"the {room.name} needs a {kind}, and the brief asks for none; drop one of the two")
        had = Counter(
            link.other for link in links if link.relation == RoomRelation.OFF and rooms[link.room].type is room.type
        )
        owner = min(
            owners or [_first(kind, rooms, types)],
            key=lambda i: (had[i], rooms[i].type.name != MASTER, -(rooms[i].area or 0)),
        )
        links.append(RoomLink(index, RoomRelation.OFF, owner))
    return links


def numbered(rooms: Sequence[WantedRoom]) -> tuple[WantedRoom, ...]:
    """Rooms of one name get numbers. Beside a master bedroom, the others start at 2."""
    names, taken, found = Counter(room.name for room in rooms), {room.name for room in rooms}, []
    has_master = any(room.type.name == MASTER for room in rooms)
    for room in rooms:
        if names[room.name] > 1 or any(name.rstrip("0123456789") == f"{room.name} " for name in names):
            number = 1 + (has_master and room.name == BEDROOM)
            while f"{room.name} {number}" in taken:
                number += 1
            room = replace(room, name=f"{room.name} {number}")
            taken.add(room.name)
        found.append(room)
    return tuple(found)


def _one_a_pair(links: Sequence[RoomLink], rooms: Sequence[WantedRoom]) -> tuple[RoomLink, ...]:
    kept: dict[frozenset[int], RoomLink] = {}
    for link in sorted(links, key=lambda link: _STRENGTH.index(link.relation)):
        first = kept.setdefault(frozenset((link.room, link.other)), link)
        if link.relation == RoomRelation.AWAY != first.relation:
            one, other = rooms[first.room].name, rooms[first.other].name
            raise LayoutError(
                f"the brief puts the {one} both {first.relation.value} and away from the {other}; keep one"
            )
    return tuple(sorted(kept.values(), key=lambda link: (link.room, link.other)))


def _check(brief: Brief, units: str) -> None:
    def text(square_metres: float) -> str:
        return area_text(square_metres / metres_in(units) ** 2, units)

    for room in brief.rooms:
        if room.type.name in brief.excluded or (room.type.is_a(BEDROOM) and BEDROOM in brief.excluded):
            raise LayoutError(f"the brief asks both for the {room.name} and for no {room.type.name}; keep one")
        if room.area is not None and room.bound <= 0 and room.area < SMALLEST_SHARE * room.type.area.least:
            least = text(room.type.area.least)
            raise LayoutError(f"{text(room.area)} is too small for the {room.name}; give it {least} or more")
    bedrooms = sum(room.type.is_a(BEDROOM) for room in brief.rooms)
    if bedrooms and any(room.type.name == STUDIO for room in brief.rooms):
        raise LayoutError(f"a studio has no separate bedroom, and the brief asks for {bedrooms}; keep one of the two")
    living = [room.type.name for room in brief.rooms if room.type.name in (LIVING, STUDIO)]
    if STUDIO in living and len(living) > 1:
        raise LayoutError(f"a studio has one room to live in, and the brief asks for {len(living)}")
    for link in brief.links:
        for room in (brief.rooms[link.room], brief.rooms[link.other]):
            if link.relation == RoomRelation.OPEN_TO and room.closed and room.type.is_a(KITCHEN):
                raise LayoutError(f"the brief wants the {room.name} both separate and open; keep one")
    stated = sum(room.area_range[0] for room in brief.rooms if room.area)
    if brief.total_area and stated > 1.1 * brief.total_area:
        raise LayoutError(f"the rooms add up to {text(stated)} or more, in a home of {text(brief.total_area)}")
