"""The rectangles that a programme's rooms are made of: one main piece each, and annexes that turn some into an L."""

import numpy as np

from layoutstudio.engine.tokens import Flags, Floats, Ints
from layoutstudio.layout.plan.brief import RoomRelation
from layoutstudio.layout.plan.room_types import BEDROOM, HALL, LIVING

from .programme import Programme

PARTNERS = 6


class RoomPieces:
    """The rectangles that the rooms are made of.

    The first pieces are the main ones, in the order of the programme's rooms. An annex may be left out.
    """

    def __init__(self, programme: Programme) -> None:
        self.programme, rooms, layout = programme, programme.rooms, programme.site.layout
        wanted, links = [room.wanted for room in rooms], programme.brief.links
        suites = {link.other for link in links if link.relation == RoomRelation.OFF}
        # By annex: its room, its least width, the least wall that it shares with the room, its weight and its cost.
        annexes = [(hall, wanted[hall].minimum(layout)[0], 1.1, 2.5, 0.35) for hall in self.of_type(HALL)[:1]]
        annexes += [(room, 1.3, 2.3, 5.0, 0.7) for room in self.of_type(LIVING)[:1] if not wanted[room].size]
        with_nook = [room for room in self.of_type(BEDROOM) if room in suites and not wanted[room].size]
        annexes += [(room, 1.1, 1.1, 2.2, 0.5) for room in with_nook[:2]]
        owners, widths, contacts, weights, costs = np.array(annexes, np.float32).reshape(-1, 5).T
        self.owners, self.contacts, self.annex_costs = owners.astype(np.intp), contacts[:, None], costs[:, None]
        self.rooms = np.r_[np.arange(len(rooms)), self.owners]
        self.widths = np.r_[[room.minimum(layout)[0] for room in wanted], widths].astype(np.float32)
        self.weights = np.r_[[room.target for room in rooms], weights].astype(np.float32)
        self.optional = np.flatnonzero([room.absence_cost is not None for room in rooms] + [True] * len(annexes))
        self.at_first = [index for index, room in enumerate(rooms) if (room.absence_cost or 0) >= 0]
        types = [wanted[room].type for room in self.rooms]
        self.labels = np.array([programme.site.kit.require(each.label) for each in types])[:, None]
        # The share of its bounds that a room with an annex has to fill, so that it is an L and no hook.
        self.fills = np.array([0.4 if each.is_a(HALL) else 0.72 for each in types], np.float32)[len(rooms) :, None]
        self.is_corridor = np.array([each.is_a(HALL) for each in types])
        self.column_costs = np.array([[0.7 if each.is_a(LIVING) else 2] for each in types], np.float32)
        self.partners = np.array([np.resize(self._partners(piece), PARTNERS) for piece in range(len(self.rooms))])

    def of_type(self, name: str) -> Ints:
        return np.flatnonzero([room.wanted.type.is_a(name) for room in self.programme.rooms])

    def _partners(self, piece: int) -> list[int]:
        """The pieces that this one would like to lie beside. The first is the one whose floor it would take."""
        rooms, room = self.programme.rooms, int(self.rooms[piece])
        if piece != room:
            return [room]
        links = (link for link in self.programme.brief.links if link.relation != RoomRelation.AWAY)
        linked = [link.room + link.other - room for link in links if room in (link.room, link.other)]
        costs = [rooms[room].wanted.type.entry_cost(other.wanted.type) for other in rooms]
        ways = [other for other, cost in enumerate(costs) if cost is not None and cost < 1 and other != room]
        found = [*linked, *ways, *(other for other, owner in enumerate(self.rooms) if owner in ways and other != owner)]
        return [other for other in found if other < len(self.rooms)] or [room]

    def by_room(self, values: Floats) -> Floats:
        """The sums over each room's pieces."""
        count = len(self.programme.rooms)
        totals = values[:count].copy()
        totals[self.owners] += values[count:]
        return totals

    def annexed(self, used: Flags) -> Flags:
        """[piece, plan] whether it is part of a room of two pieces."""
        count, found = len(self.programme.rooms), np.zeros_like(used)
        found[count:] = found[self.owners] = used[count:]
        return found
