"""Which room may be entered from which."""

from .brief import Brief, RoomRelation
from .room_types import BATHROOM, BEDROOM, KITCHEN, OTHER, RoomType

_BEHIND_A_BEDROOM = ("bathroom", "storage", "balcony")  # labels


def leads_to(source: RoomType, room: RoomType) -> bool:
    """Whether the only way to a room may lead through another. This is what the check lets pass."""
    if source.through or source.is_a(OTHER) or room.entry_cost(source) is not None:
        return True
    if source.is_a(KITCHEN):
        return not room.is_a(BEDROOM)
    if source.is_a(BEDROOM) or source.belongs_to == BEDROOM:
        return room.label in _BEHIND_A_BEDROOM
    is_service = room.label in ("storage", "utility") or room.belongs_to == BATHROOM
    return (
        is_service
        or (room.label == "balcony" and source.daylight == "needed")
        or (source.label, room.label) == ("utility", BATHROOM)
    )


def entry_costs(brief: Brief) -> list[list[float | None]]:
    """[room, source] how unwelcome each way in is in a new plan, or None where there is to be none."""
    types = [room.type for room in brief.rooms]
    costs = [
        [0 if mine.belongs_to and source.is_a(mine.belongs_to) else mine.entry_cost(source) for source in types]
        for mine in types
    ]
    for link in filter(brief.needs_opening, brief.links):
        for room, source in ((link.room, link.other), (link.other, link.room)):
            if costs[room][source] is not None or (types[source].through and not types[room].belongs_to):
                costs[room][source] = 0
    for room, row in enumerate(costs):
        if owners := [link.other for link in brief.links if link[:2] == (room, RoomRelation.OFF)]:
            row[:] = [0 if source in owners else None for source in range(len(types))]
        row[room] = None
    return costs
