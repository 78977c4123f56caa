"""Places doors so that every room can be reached, and windows for the rooms that need daylight."""

import heapq
import math
from collections.abc import Sequence
from typing import NamedTuple

from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import DOOR, FRONT_DOOR, WINDOW, Element
from layoutstudio.layout.plan.room_types import DINING, type_of
from layoutstudio.layout.plan.swings import swing_of
from layoutstudio.layout.plan.walls import NOWHERE, OPENING_WIDTHS, OUTSIDE, Building, Wall, seated

# In metres:
MIN_OPENING_WIDTH = 0.6
JAMB = 0.1
MAX_WINDOW_WIDTH = 2.4
OBSTACLE_CLEARANCE = 0.12  # a column or shaft this near a wall blocks it


class PlannedOpenings(NamedTuple):
    """New doors and windows, and the cost of the routes that they make."""

    openings: list[Element]
    detour: float  # how badly the ways lead through rooms that are no passage


class OpeningPlanner:
    """Chooses the doors and windows that a building, in metres, still lacks."""

    def __init__(self, building: Building) -> None:
        self._building, self._made = building, list[Element]()
        openings = (opening for opening in building.layout.openings if opening.key in building.seats)
        self._outer = [edge for edge in building.edges if edge.room == OUTSIDE]
        self._taken = [(opening.label, building.seats[opening.key]) for opening in openings]

    def fittings(self) -> PlannedOpenings:
        if self._building.rooms and not any(o.label == FRONT_DOOR for o in self._building.layout.openings):
            self._front_door()
        detour = self._doors()
        self._windows()
        return PlannedOpenings(self._made, detour)

    def _add(self, label: str, seat: Wall, flip: bool | None = None) -> None:
        self._made.append(seated(Element(label, flip=flip), seat, 1))
        self._taken.append((label, seat))

    def _clear(self, walls: Sequence[Wall]) -> list[Wall]:
        """The stretches of these walls that have no opening yet and could take one, the longest first."""
        found = []
        for wall in walls:
            start, spans = 0.0, []
            for _, seat in self._taken:
                (a, off_a), (b, off_b) = wall.locate(seat.start), wall.locate(seat.end)
                if max(abs(off_a), abs(off_b)) < 0.05:
                    spans.append((min(a, b), max(a, b)))
            for obstacle in self._building.layout.obstacles:
                along, off = zip(*map(wall.locate, obstacle.corners), strict=True)
                is_beside = max(along) > 0 and min(along) < wall.length
                if is_beside and min(off) < OBSTACLE_CLEARANCE and max(off) > -OBSTACLE_CLEARANCE:
                    spans.append((min(along), max(along)))
            for low, high in [*sorted(spans), (wall.length, wall.length)]:
                if round(min(low, wall.length) - start, 3) >= MIN_OPENING_WIDTH:
                    found.append(wall.part(start, min(low, wall.length)))
                start = max(start, high)
        return sorted(found, key=lambda wall: -round(wall.length, 3))

    def _front_door(self) -> None:
        labels = self._building.labels
        outer = self._clear([wall for wall in self._building.walls if wall.other == OUTSIDE])
        if outer:  # the short side of a hall or living room, which leaves the long one to the windows
            wall = max(outer, key=lambda w: (w.length > 1.09, labels[w.room].passage, -round(w.length, 3)))
            self._add(FRONT_DOOR, *self._by_a_corner(wall, OPENING_WIDTHS[FRONT_DOOR]))

    def _doors(self) -> float:
        """The cheapest way to each room (Dijkstra's), where a room costs the more the less of a passage it is."""
        building, doors = self._building, [(label, seat) for label, seat in self._taken if label != WINDOW]
        between: dict[int, list[Wall]] = {}
        for wall in building.walls:
            for side in (wall, wall.reversed()) if wall.other != OUTSIDE else ():
                between.setdefault(side.room, []).append(side)
        queue = [(0.0, room, NOWHERE, seat.start) for name, seat in doors if name == FRONT_DOOR for room in seat[2:]]
        if not any(room >= 0 for _, room, *_ in queue):  # the entrance is not drawn yet, so begin at the best passage
            best = max(between, key=lambda room: building.labels[room].passage, default=NOWHERE)
            queue = [(0.0, best, NOWHERE, building.extent.centre)]
        heapq.heapify(queue)
        reached, detour = {OUTSIDE, NOWHERE}, 0.0
        while queue:
            cost, room, source, entrance = heapq.heappop(queue)
            if room in reached:
                continue
            if source != NOWHERE and not self._are_joined(source, room):
                if not (door := self._join(source, room, entrance)):
                    continue
                entrance = door
            reached.add(room)
            detour += self._privacy_cost(source, room)
            for wall in between.get(room, ()):
                is_tight = wall.length < 0.9 and not self._are_joined(room, wall.other)
                step_cost = self._step_cost(room, wall.other) + is_tight
                heapq.heappush(queue, (round(cost + step_cost, 4), wall.other, room, entrance))
        return detour

    def _are_joined(self, room: int, other: int) -> bool:
        return any(label != WINDOW and {room, other} == set(seat[2:]) for label, seat in self._taken)

    def _between(self, room: int, other: int) -> list[Wall]:
        walls = (wall for wall in self._building.walls if {room, other} == set(wall[2:]))
        return [wall if wall.room == room else wall.reversed() for wall in walls]

    def _step_cost(self, source: int, room: int) -> float:
        return 0 if self._are_joined(source, room) else 0.1 - math.log(max(self._building.labels[source].passage, 1e-3))

    def _join(self, source: int, room: int, entrance: Point) -> Point | None:
        """Puts a door between two rooms, if their wall takes one, and gives its place."""

        def cost(seat: Wall) -> float:
            middle, rooms, labels = seat.at(seat.length / 2), self._building.rooms, self._building.labels
            from_corners = sum(
                (1.2 - labels[side].passage) * min(math.dist(middle, corner) for corner in rooms[side].corners)
                for side in (source, room)
            )
            trouble = self._swing_conflict(seat) + 2 * (OPENING_WIDTHS[DOOR] - seat.length)
            return round(5 * trouble + from_corners + 0.1 * math.dist(middle, entrance), 3)

        walls = self._clear(self._between(room, source))
        choices = [self._by_a_corner(side, OPENING_WIDTHS[DOOR]) for wall in walls for side in (wall, wall.reversed())]
        if not choices:
            return None
        seat, flip = min(choices, key=lambda choice: cost(choice[0]))
        self._add(DOOR, seat, flip)
        return seat.start

    def _by_a_corner(self, wall: Wall, width: float) -> tuple[Wall, bool]:
        """A door at the start of a wall, which leaves the rest for furniture. It hangs on that side."""
        width = min(width, max(wall.length - 2 * JAMB, MIN_OPENING_WIDTH))
        at_outer_wall = any(edge.distance(wall.start) < 0.01 for edge in self._outer)
        half = (self._building.outer_thickness if at_outer_wall else self._building.inner_thickness) / 2
        jamb = min(JAMB + half, max(wall.length - width - JAMB * 0.6, (wall.length - width) / 2))
        seat = wall.part(jamb, jamb + width)
        return seat, sum(seat.along) < -1e-3

    def _swing_conflict(self, seat: Wall) -> float:
        """How badly a door here would swing into the others, or stand in the way of the front door."""
        doors, mine = [(name, door) for name, door in self._taken if name in (DOOR, FRONT_DOOR)], self._swept(seat)
        near_entrance = any(
            name == FRONT_DOOR and door.distance(seat.at(seat.length / 2)) < 0.951 for name, door in doors
        )
        in_the_way = [*(self._swept(door) for _, door in doors), *(o.bounds for o in self._building.layout.obstacles)]
        shared = (mine.intersection(box) for box in in_the_way)
        return near_entrance + round(sum(box.area for box in shared if box), 2)

    def _swept(self, seat: Wall) -> Box:
        return swing_of(self._building, Element(), seat).floor

    def _privacy_cost(self, source: int, room: int) -> float:
        """A balcony or a closet off a bedroom is usual. A bedroom behind a bathroom is not."""
        to = self._building.labels[room]
        if source == NOWHERE:
            return max(0.4 - to.passage, 0) * 2.5
        through = self._building.labels[source]
        private = through.passage < 0.25 and (to.daylight or to.passage > through.passage)
        closet = to.outdoors or to.narrowest < MIN_OPENING_WIDTH
        return 1 if private else 0.5 * (through.passage < 0.5 and not closet)

    def _windows(self) -> None:
        lit = {room for label, seat in self._taken if label == WINDOW for room in seat[2:]}
        for room in range(len(self._building.rooms)):
            if room not in lit:
                self._light(room)

    def _light(self, room: int) -> None:
        building = self._building
        is_lived_in = building.labels[room].daylight or type_of(building.rooms[room], building.kit).is_a(
            "study", DINING
        )
        if is_lived_in and (walls := self._window_walls(room)):
            self._window(room, walls[0])

    def _window_walls(self, room: int) -> list[Wall]:
        """The clear stretches of a room's facades that are no party wall, the best first."""
        walls = self._clear([part for wall in self._building.facades(room) for part in self._building.free_parts(wall)])
        return sorted(walls, key=lambda wall: not (wall.length > 1.2 and wall.other == OUTSIDE))

    def _window(self, room: int, wall: Wall, share: float = 1) -> None:
        wanted = min(max(round(share * self._building.shapes[room].area / 8 + 1e-4, 1), 0.9), MAX_WINDOW_WIDTH)
        width = min(wanted, max(wall.length - 0.5, MIN_OPENING_WIDTH - JAMB))
        self._add(WINDOW, wall.around(wall.at(wall.length / 2), width))
