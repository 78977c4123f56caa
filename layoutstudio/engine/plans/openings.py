"""Places doors so that every room can be reached, and windows for the rooms that need daylight."""

import heapq
import math
from collections.abc import Sequence
from typing import NamedTuple

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import DOOR, FRONT_DOOR, WINDOW, Element
from layoutstudio.layout.plan.swings import swing_of
from layoutstudio.layout.plan.walls import NOWHERE, OPENING_WIDTHS, OUTSIDE, Building, Wall, seated

# In metres:
MIN_OPENING_WIDTH = 0.6
JAMB = 0.1
MAX_WINDOW_WIDTH = 2.4


class PlannedOpenings(NamedTuple):
    """New doors and windows, and the cost of the routes that they make."""

    openings: list[Element]
    detour: float  # how badly the ways lead through rooms that are no passage


class OpeningPlanner:
    """Chooses the doors and windows that a building, in metres, still lacks."""

    def __init__(self, building: Building) -> None:
        self._building, self._made = building, list[Element]()
        openings = (opening for opening in building.layout.openings if opening.key in building.seats)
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
            self._add(FRONT_DOOR, *_by_a_corner(wall, OPENING_WIDTHS[FRONT_DOOR], wall.start))

    def _doors(self) -> float:
        """The cheapest way to each room (Dijkstra's), where a room costs the more the less of a passage it is."""
        building, doors = self._building, [(label, seat) for label, seat in self._taken if label != WINDOW]
        joined = {frozenset(seat[2:]) for _, seat in doors}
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
            if source != NOWHERE and {room, source} not in joined:
                if not (walls := self._clear([wall for wall in between[room] if wall.other == source])):
                    continue
                choices = [
                    _by_a_corner(wall, OPENING_WIDTHS[DOOR], end) for wall in walls for end in (entrance, *wall[:2])
                ]
                seat, flip = min(choices, key=lambda choice: self._swing_conflict(choice[0]))
                self._add(DOOR, seat, flip)
                entrance = seat.start
            reached.add(room)
            detour += self._privacy_cost(source, room)
            for wall in between.get(room, ()):
                step_cost = -math.log(max(building.labels[room].passage, 1e-3)) + 0.1 + (wall.length < 0.9)
                step_cost = 0 if {room, wall.other} in joined else step_cost
                heapq.heappush(queue, (round(cost + step_cost, 4), wall.other, room, entrance))
        return detour

    def _swing_conflict(self, seat: Wall) -> float:
        """How badly a door here would swing into the others, or stand in the way of the front door."""
        doors, mine = [(name, door) for name, door in self._taken if name != WINDOW], self._swept(seat)
        near_entrance = any(
            name == FRONT_DOOR and door.distance(seat.at(seat.length / 2)) < 0.951 for name, door in doors
        )
        shared = (mine.intersection(self._swept(door)) for _, door in doors)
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
        building = self._building
        lit = {room for label, seat in self._taken if label == WINDOW for room in seat[2:]}
        for room, label in enumerate(building.labels):
            if label.daylight and room not in lit and (walls := self._clear(building.facades(room))):
                wall = max(walls, key=lambda wall: (wall.length > 1.2 and wall.other == OUTSIDE, round(wall.length, 3)))
                wanted = min(max(round(building.shapes[room].area / 8 + 1e-4, 1), 0.9), MAX_WINDOW_WIDTH)
                width = min(wanted, max(wall.length - 0.5, MIN_OPENING_WIDTH - JAMB))
                self._add(WINDOW, wall.around(wall.at(wall.length / 2), width))


def _by_a_corner(wall: Wall, width: float, towards: tuple[float, float]) -> tuple[Wall, bool]:
    """A door at the end of the wall nearer to a point, which leaves the rest for furniture. It hangs on that side."""
    width = min(width, max(wall.length - 2 * JAMB, MIN_OPENING_WIDTH))
    jamb = min(2 * JAMB, (wall.length - width) / 2)
    if round(math.dist(wall.end, towards) - math.dist(wall.start, towards), 3) < 0:
        wall = wall.reversed()
    seat = wall.part(jamb, jamb + width)
    return seat, sum(seat.along) < -1e-3
