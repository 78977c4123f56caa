"""Turns "add a study" or "remove the balcony" into the whole brief that the plan then has."""

import re

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.plan.room_types import HALL, types_in
from layoutstudio.layout.plan.walls import Building

from .consistency import numbered
from .editing import without_room
from .matching import brief_of
from .model import Brief, WantedRoom
from .parser import parse_brief
from .wording import brief_text

_FOLLOW_UP = re.compile(r"(?is)\s*(?:please |also |now )*(?:(add)|remove|delete|drop)\s+(.+)")


def followed_up(building: Building, text: str, proposed: str = "") -> str:
    """Changes the `proposed` brief, or else the plan's own, or else its drawn rooms. Other text is a new brief."""
    if not (command := _FOLLOW_UP.fullmatch(text)):
        return text
    kit, units = building.kit, building.units
    brief = parse_brief(proposed, kit, units) if proposed else brief_of(building) or _drawn(building)
    if command[1]:
        added = {room.type.name for room in parse_brief(command[2], kit, units).rooms}
        kept = Brief(brief.rooms, brief.links, tuple(name for name in brief.excluded if name not in added))
        return f"{brief_text(kept, units)} {command[2]}"
    for gone in parse_brief(command[2], kit, units).rooms[:1]:
        places = [place for place, room in enumerate(brief.rooms) if room.name == gone.name]
        places = places or [place for place, room in enumerate(brief.rooms) if room.type is gone.type]
        if places:
            return brief_text(without_room(brief, places[-1]), units)
    raise LayoutError(f"“{command[2]}” is not among the rooms of the brief")


def _drawn(building: Building) -> Brief:
    return Brief(numbered([WantedRoom(each, each.name) for each in types_in(building) if not each.is_a(HALL)]))
