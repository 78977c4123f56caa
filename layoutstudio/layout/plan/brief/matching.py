"""Finds which room of a plan each room of a brief is."""

import contextlib
from collections.abc import Callable

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.plan.room_types import types_in
from layoutstudio.layout.plan.walls import Building

from .descriptions import is_description
from .model import Brief, WantedRoom
from .parser import parse_brief


def brief_of(building: Building) -> Brief | None:
    """The brief that a plan keeps as its text, if that is one."""
    text = building.layout.text
    if text and not is_description(text, building.kit):
        with contextlib.suppress(LayoutError):
            return parse_brief(text, building.kit, building.units)
    return None


def matched_rooms(brief: Brief, building: Building) -> dict[int, int]:
    """By a room's place in the brief, that of the plan's room: of the same name, or else type, or else label."""
    types, found = types_in(building), dict[int, int]()
    tests: list[Callable[[WantedRoom, int], bool]] = [
        lambda wanted, room: building.title(room).casefold() == wanted.name.casefold(),
        lambda wanted, room: types[room].name == wanted.type.name,
        lambda wanted, room: types[room].label == wanted.type.label,
    ]

    def misfit(wanted: WantedRoom, room: int) -> float:
        area = building.shapes[room].area / building.metre**2
        return abs(area / (wanted.area or wanted.type.area.usual) - 1) + (not wanted.accepts(area))

    for test in tests:
        pairs = [
            (misfit(wanted, room), place, room)
            for place, wanted in enumerate(brief.rooms)
            if place not in found
            for room in range(len(types))
            if room not in found.values() and test(wanted, room)
        ]
        for _, place, room in sorted(pairs):
            if place not in found and room not in found.values():
                found[place] = room
    return found
