"""Changes to a brief that has been read."""

from collections import Counter
from dataclasses import replace

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.plan.room_types import types_of

from .consistency import numbered
from .model import Brief, Link, WantedRoom


def without_room(brief: Brief, place: int) -> Brief:
    """Its links go with it. If it was the last of its label, the brief says no to it, or it might come back unasked."""
    gone, rooms = brief.rooms[place].type, brief.rooms[:place] + brief.rooms[place + 1 :]
    links = tuple(
        Link(room - (room > place), relation, other - (other > place))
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
