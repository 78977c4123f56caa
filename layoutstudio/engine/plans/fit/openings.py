"""The doors, passages and windows of a fit, which follow its brief and the types of its rooms."""

from layoutstudio.engine.plans.openings import OpeningPlanner
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import PASSAGE, WINDOW
from layoutstudio.layout.plan.brief import Brief, RoomRelation
from layoutstudio.layout.plan.room_types import BATHROOM, DINING, HALL, KITCHEN, LIVING, STUDIO
from layoutstudio.layout.plan.routes import entry_costs
from layoutstudio.layout.plan.walls import OUTSIDE, Building

# In metres:
MAX_PASSAGE, DOORWAY, LEAST_PASSAGE = 4.2, 1.2, 1.5
SMALL_WINDOW, SECOND_WINDOW_WALL = 0.6, 2.4
FORBIDDEN = 50  # the cost of a way in that is only better than none


class FitOpeningPlanner(OpeningPlanner):
    """Places the doors, passages and windows that a brief calls for.

    The brief's rooms are the building's, in the same order.
    """

    def __init__(self, building: Building, brief: Brief) -> None:
        super().__init__(building)
        self._brief, self._costs = brief, entry_costs(brief)

    def _doors(self) -> float:
        """Open plans first, then the way to each room, and last the further doors between stated neighbours."""
        rooms, links = self._brief.rooms, self._brief.links
        for link in (link for link in links if link.relation == RoomRelation.OPEN_TO):
            self._passage(link.room, link.other, MAX_PASSAGE)
        ruled = {frozenset(link[::2]) for link in links if link.relation in (RoomRelation.OFF, RoomRelation.AWAY)}
        for room, other in sorted({wall[2:] for wall in self._building.walls if wall.other >= 0}):
            is_free = {room, other} not in ruled and not (rooms[room].closed or rooms[other].closed)
            if is_free and (self._opens_to(room, other) or self._opens_to(other, room)):
                self._passage(room, other, MAX_PASSAGE, LEAST_PASSAGE)
        detour = super()._doors()
        for link in filter(self._brief.needs_opening, links):
            if not self._are_joined(link.room, link.other):
                self._join(link.other, link.room, self._building.rooms[link.other].bounds.centre)
        return detour

    def _opens_to(self, room: int, other: int) -> bool:
        """A dining room is open to the living room, and so is a kitchen that has no daylight of its own."""
        mine, theirs = self._brief.rooms[room].type, self._brief.rooms[other].type
        if mine.is_a(KITCHEN) and theirs.is_a(LIVING, DINING):
            return not self._window_walls(room) or mine.name == "kitchenette" or theirs.name == STUDIO
        return mine.is_a(DINING) and theirs.is_a(LIVING)

    def _passage(self, room: int, other: int, most: float, least: float = 0) -> Point | None:
        walls = [wall for wall in self._clear(self._between(room, other)) if wall.length >= least]
        if not walls or self._are_joined(room, other):
            return None
        wall = walls[0]
        seat = wall if wall.length < most + 0.5 else wall.around(wall.at(wall.length / 2), most)
        self._add(PASSAGE, seat)
        return seat.start

    def _step_cost(self, source: int, room: int) -> float:
        cost = self._costs[room][source]
        return FORBIDDEN if cost is None else 0.02 if self._are_joined(source, room) else cost + 0.15

    def _join(self, source: int, room: int, entrance: Point) -> Point | None:
        first, second = self._brief.rooms[source], self._brief.rooms[room]
        is_doorway = {first.type.name, second.type.name} in ({HALL}, {HALL, DINING}) and not second.closed
        width = MAX_PASSAGE if first.type is second.type else DOORWAY  # two halls are one space
        return self._passage(source, room, width) if is_doorway else super()._join(source, room, entrance)

    def _light(self, room: int) -> None:
        wanted, walls = self._brief.rooms[room], self._window_walls(room)
        if self._building.labels[room].outdoors or wanted.type.label == "garage" or not walls:
            return
        if wanted.type.daylight != "none":
            self._window(room, walls[0])
            others = [
                wall for wall in self._window_walls(room) if wall.other == OUTSIDE and wall.along != walls[0].along
            ]
            if wanted.type.is_a(LIVING) and others and others[0].length > SECOND_WINDOW_WALL:
                self._window(room, others[0], share=0.5)
        elif wanted.window or (wanted.type.is_a(BATHROOM) and walls[0].other == OUTSIDE and walls[0].length > 1):
            self._add(WINDOW, walls[0].around(walls[0].at(walls[0].length / 2), SMALL_WINDOW))
