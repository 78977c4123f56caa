"""Furnishes a whole plan, and finds the rooms that are too small for what they need."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from layoutstudio.layout.model import Element
from layoutstudio.layout.plan.walls import Building

from .needs import needs_of
from .pieces import is_fixed, new_piece
from .rooms import RoomToFurnish, pieces_by_room, rooms_of
from .search import search_of


class Shortfall(NamedTuple):
    """A room, by its index, and the essentials that it has no place for."""

    room: int
    missing: tuple[str, ...]

    def sentence(self, building: Building) -> str:
        return f"The {building.title(self.room)} has no room for {' or '.join(self.missing)}"


def cramped_rooms(building: Building) -> list[Shortfall]:
    """By their shapes, doors and windows, whatever furniture they have now."""
    found = (Shortfall(index, search_of(room, None).missing) for index, room in rooms_of(building).items())
    return [shortfall for shortfall in found if shortfall.missing]


def arranged(
    room: RoomToFurnish, kept: Iterable[Element], metre: float, only: frozenset[str] | None = None
) -> list[Element]:
    """New pieces for one room, in the plan's units."""
    search = search_of(room.keeping(kept, metre), only)
    return [new_piece(kind, footprint.scaled(metre)) for kind, footprint in search.pieces]


def new_furniture(building: Building) -> tuple[Element, ...]:
    """What the rooms lack, around the furniture that is there. A room furnished before gets only essentials."""
    present, new = pieces_by_room(building), list[Element]()
    for index, room in rooms_of(building).items():
        kept, only = present.get(index, []), None
        if not all(map(is_fixed, kept)):
            only = frozenset(kind for need in needs_of(room.uses, room.floor.area) if need.title for kind in need.kinds)
        new += arranged(room, kept, building.metre, only)
    return tuple(new)


def refurnishing(building: Building, keys: Collection[int]) -> tuple[tuple[Element, ...], frozenset[int]]:
    """New furniture for the rooms with these keys, and the keys of what it replaces: all but the user's own."""
    present, new, old = pieces_by_room(building), list[Element](), set[int]()
    for index, room in rooms_of(building).items():
        if building.rooms[index].key in keys:
            new += arranged(room, filter(is_fixed, present.get(index, ())), building.metre)
            old.update(piece.key for piece in present.get(index, ()) if not is_fixed(piece))
    return tuple(new), frozenset(old)
