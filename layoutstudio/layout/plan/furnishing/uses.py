"""What each room is used for, which decides its furniture. A room may have several uses."""

import functools
import re

import shapely

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element
from layoutstudio.layout.plan.room_types import (
    BATHROOM,
    BEDROOM,
    DINING,
    KITCHEN,
    LIVING,
    MASTER,
    OTHER,
    STUDIO,
    RoomType,
    type_at,
    type_of,
)
from layoutstudio.layout.plan.walls import Building

Uses = tuple[str, ...]  # names of room types, the main one first
DOUBLE = "double bedroom"
DINING_AREA = "dining area"  # a table if there is room for one
BATHROOM_OR_WC = "bathroom or WC"  # by its size, as nobody has named it
_SAME_AS = {
    "family room": LIVING,
    "kitchenette": KITCHEN,
    "kitchen-diner": KITCHEN,
    "ensuite": "shower room",
    "pantry": "storage",
}


def uses_of(building: Building) -> list[Uses]:
    """In a whole home, one bedroom is a double, and the largest living room takes on the uses that have no room."""
    uses = [_own_uses(room.label, room.name[:80], building.kit) for room in building.rooms]
    present, areas = {use for each in uses for use in each}, shapely.area(building.shapes)
    bedrooms = [room for room, each in enumerate(uses) if each == (BEDROOM,)]
    if bedrooms and not present & {MASTER, DOUBLE} and areas.sum() > 0.9 * building.shell.area:
        uses[max(bedrooms, key=lambda room: areas[room])] = (DOUBLE,)
    if not (living := [room for room, each in enumerate(uses) if each[0] in (LIVING, STUDIO)]):
        return uses
    main = max(living, key=lambda room: (STUDIO in uses[room], areas[room]))
    is_whole = len(uses) > 1 and areas.sum() > 0.9 * building.shell.area
    if KITCHEN not in present and (is_whole or STUDIO in uses[main]):
        uses[main] += (KITCHEN,)
    has_bed = any(use.endswith(BEDROOM) or use in (STUDIO, OTHER) for use in present)
    if is_whole and not has_bed and present & {BATHROOM, BATHROOM_OR_WC, "shower room"}:
        uses[main] = (STUDIO, *uses[main][1:])
    if not present & {DINING, DINING_AREA}:
        uses[main] += (DINING_AREA,)
    return uses


@functools.lru_cache(maxsize=1024)
def _own_uses(label: str | None, name: str, kit: Kit) -> Uses:
    """The name counts before the label where that is vague, and a bedroom may be a study or a studio."""
    own, words = type_of(Element(label, name=name), kit), name.casefold().replace("-", " ")
    named = [found[0] for word in re.finditer(r"\b[a-z]", words) if (found := type_at(words, word.start(), kit))]
    if named and own not in named and (own.name == OTHER or (own.name == BEDROOM and named[0].is_a("study", STUDIO))):
        own = named[0]

    def is_also(*names: str) -> bool:
        return any(each.is_a(*names) for each in (own, *named))

    if own.is_a(LIVING, KITCHEN, DINING) and is_also(LIVING):
        return (
            _use(own) if own.is_a(LIVING) else LIVING,
            *[KITCHEN] * is_also(KITCHEN),
            *[DINING_AREA] * is_also(DINING),
        )
    if own.is_a(KITCHEN, DINING) and is_also(KITCHEN) and is_also(DINING, "kitchen-diner"):
        return KITCHEN, DINING_AREA
    if own.name == BEDROOM and re.search(r"\b(child|kid)", words):
        return ("single bedroom",)
    return (BATHROOM_OR_WC if own.name == BATHROOM and not name else _use(own),)


def _use(room_type: RoomType) -> str:
    return _SAME_AS.get(room_type.name, room_type.name)
