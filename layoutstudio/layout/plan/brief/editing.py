"""Changes to a brief that has been read."""

import re
from collections import Counter
from dataclasses import replace

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.plan.room_types import types_of
from layoutstudio.layout.units import is_imperial

from .consistency import numbered
from .model import Brief, RoomLink, WantedRoom
from .parser import parse_brief
from .wording import brief_text


def _read(text: str, kit: Kit, units: str) -> Brief:
    """Typed into a cell, every word has to count."""
    if (brief := parse_brief(text, kit, units)).unused:
        raise LayoutError(f"“{brief.unused[0]}” was not understood")
    return brief


def _with(brief: Brief, place: int, room: WantedRoom) -> Brief:
    return replace(brief, rooms=numbered([*brief.rooms[:place], room, *brief.rooms[place + 1 :]]))


def with_room(brief: Brief, name: str, kit: Kit, units: str) -> Brief:
    return renamed(
        replace(brief, rooms=(*brief.rooms, WantedRoom(types_of(kit)[name], ""))), len(brief.rooms), name, kit, units
    )


def renamed(brief: Brief, place: int, name: str, kit: Kit, units: str) -> Brief:
    """The room becomes one of the type that this name means."""
    if not (rooms := _read(f"a home. A {name}", kit, units).rooms):
        raise LayoutError("a room needs a name, such as bedroom, study or yoga room")
    brief = _with(brief, place, replace(brief.rooms[place], type=rooms[0].type, name=rooms[0].name))
    excluded = tuple(each for each in brief.excluded if not rooms[0].type.is_a(each))
    return _read(brief_text(replace(brief, excluded=excluded), units), kit, units)


def with_measure(brief: Brief, place: int, words: str, kit: Kit, units: str) -> Brief:
    """The words are such as "12", "at least 12 m²", "3 x 4" or "large". None, or "any", leave it open."""
    room, words = brief.rooms[place], words.strip().removeprefix("any")
    if re.fullmatch(r"\D*[\d.,]+", words):
        words += " ft²" if is_imperial(units) else " m²"
    new = _read(f"a {room.name} of {words}", kit, units).rooms[0]
    brief = _with(brief, place, replace(room, area=new.area, size=new.size, bound=new.bound, scale=new.scale))
    return _read(brief_text(brief, units), kit, units)


def with_place(brief: Brief, place: int, words: str, kit: Kit, units: str) -> Brief:
    """The words are such as "next to the kitchen, facing south"."""
    room = replace(brief.rooms[place], side="", closed=False, window=False)
    brief = replace(_with(brief, place, room), links=tuple(link for link in brief.links if link.room != place))
    clauses = "".join(f" The {room.name} is {clause}." for clause in re.split("[,;]", words) if clause.strip())
    return _read(brief_text(brief, units) + clauses, kit, units)


def without_room(brief: Brief, place: int) -> Brief:
    """Its links go with it. If it was the last of its label, the brief says no to it, or it might come back unasked."""
    gone, rooms = brief.rooms[place].type, brief.rooms[:place] + brief.rooms[place + 1 :]
    links = tuple(
        RoomLink(room - (room > place), relation, other - (other > place))
        for room, relation, other in brief.links
        if place not in (room, other)
    )
    is_last = gone.name == gone.label and all(room.type.label != gone.label for room in rooms)
    return replace(brief, rooms=rooms, links=links, excluded=(*brief.excluded, *[gone.name] * is_last))


def with_counts(brief: Brief, counts: Counter[str | None], kit: Kit) -> Brief:
    """With this many rooms of each label: plain ones are added, and the last named are dropped."""
    for place in reversed(range(len(brief.rooms))):
        label = brief.rooms[place].type.label
        if sum(room.type.label == label for room in brief.rooms) > counts[label]:
            brief = without_room(brief, place)
    lacking = counts - Counter[str | None](room.type.label for room in brief.rooms)
    types = types_of(kit)
    added = [WantedRoom(types[label], label) for label in lacking.elements() if label in types]
    absent = tuple(
        label.name for label in kit.labels if not counts[label.name] and (label.expected or label.passage == 1)
    )
    excluded = tuple(dict.fromkeys(name for name in (*brief.excluded, *absent) if not counts[name]))
    return replace(brief, rooms=numbered([*brief.rooms, *added]), excluded=excluded)
