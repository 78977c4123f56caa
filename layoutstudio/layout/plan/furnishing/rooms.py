"""A room as the furnishing sees it, in metres: its floor, doors and windows, and what it is used for."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

import shapely

from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import PASSAGE, SHAFT, WINDOW, Element
from layoutstudio.layout.plan.floors import floors_of
from layoutstudio.layout.plan.room_types import KITCHEN
from layoutstudio.layout.plan.shapes import Shape, essential, parts
from layoutstudio.layout.plan.swings import swing_of
from layoutstudio.layout.plan.walls import MOST_ROOMS, NOWHERE, Building, Wall

from .pieces import Footprint, footprint_of, kind_of
from .uses import Uses, uses_of

Ring = tuple[Point, ...]
MOST_CORNERS = 80  # of a floor; a round room with more is left empty
# In metres:
APPROACH = 0.7  # kept clear in front of a door that opens the other way, and of a passage
LEAST_APPROACH, SMALL_FLOOR = 0.55, 4  # and in a room of fewer square metres
WIDE_PASSAGE = 1.5  # furniture may stand beside the middle part of a wider one
WINDOW_ZONE = 0.55


class Doorway(NamedTuple):
    """An opening at the face of its wall, with the room on its right."""

    face: Wall
    depth: float  # of the floor that stays clear in front of it
    is_passage: bool

    @property
    def zones(self) -> list[Footprint]:
        face = self.face
        if self.is_passage and face.length > WIDE_PASSAGE:
            spare = min((face.length - 1) / 2, 0.65)
            return [Footprint(face, 0.1), Footprint(face.part(spare, face.length - spare), self.depth)]
        return [Footprint(face, self.depth)]


class RoomToFurnish(NamedTuple):
    """All that a room's furniture depends on, so equal rooms are furnished once."""

    uses: Uses
    rings: tuple[Ring, ...]  # of the floor, with the floor on their right
    doorways: tuple[Doorway, ...]
    windows: tuple[Wall, ...]
    landmarks: tuple[tuple[str, Point], ...]  # a shaft, and the way to the kitchen
    kept: tuple[tuple[str, Footprint], ...] = ()  # the furniture that stays, by kind

    @property
    def floor(self) -> Shape:
        return shapely.Polygon(self.rings[0], self.rings[1:])

    def keeping(self, pieces: Iterable[Element], metre: float) -> "RoomToFurnish":
        return self._replace(kept=tuple((kind_of(each), footprint_of(each, 1 / metre)) for each in pieces))


@functools.lru_cache(maxsize=8)
def rooms_of(building: Building) -> dict[int, RoomToFurnish]:
    """By index, without the rooms that have no floor."""
    if len(building.rooms) > MOST_ROOMS:
        return {}
    floors, metre, uses = floors_of(building), building.metre, uses_of(building)

    def metric(point: Point) -> Point:
        return round(point[0] / metre, 4), round(point[1] / metre, 4)

    doorways: list[list[Doorway]] = [[] for _ in uses]
    windows: list[list[Wall]] = [[] for _ in uses]
    shafts = [(SHAFT, metric(each.bounds.centre)) for each in building.layout.obstacles if each.label == SHAFT]
    landmarks = [list(shafts) for _ in uses]
    for opening in building.layout.openings:
        if not (seat := floors.clear_seats.get(opening.key)):
            continue
        swings = 0 if opening.label in (WINDOW, PASSAGE) else swing_of(building, opening, seat).side
        for wall, side in ((seat, 1), (seat.reversed(), -1)):
            if wall.room < 0:
                continue
            half = floors.thickness(wall) / 2
            face = Wall(metric(wall.at(0, half)), metric(wall.at(wall.length, half)), NOWHERE)
            if opening.label == WINDOW:
                windows[wall.room].append(face)
                continue
            is_small = floors.net[wall.room].area < SMALL_FLOOR * metre**2
            depth = face.length if swings == side else LEAST_APPROACH if is_small else APPROACH
            doorways[wall.room].append(Doorway(face, round(depth, 4), not swings))
            if wall.other >= 0 and KITCHEN in uses[wall.other]:
                landmarks[wall.room].append(("counter", face.at(face.length / 2)))
    rooms = {}
    for index, floor in enumerate(floors.net):
        for part in parts(floor, 0.2 * metre**2)[:1]:
            outer, *holes = (essential(map(metric, ring.coords[:-1])) for ring in shapely.get_rings(part))
            rings = (outer, *(hole[::-1] for hole in holes if len(hole) > 2))
            if len(outer) > 2 and sum(map(len, rings)) <= MOST_CORNERS:
                rooms[index] = RoomToFurnish(
                    uses[index], rings, tuple(doorways[index]), tuple(windows[index]), tuple(landmarks[index])
                )
    return rooms


@functools.lru_cache(maxsize=8)
def pieces_by_room(building: Building) -> dict[int, list[Element]]:
    """The furniture whose middle is in each room."""
    furniture, found = building.layout.furniture, dict[int, list[Element]]()
    if furniture and building.rooms:
        centres = shapely.points([piece.bounds.centre for piece in furniture])
        pairs = shapely.STRtree(building.shapes).query(centres, "intersects").T.tolist()
        for piece, room in dict(pairs).items():
            found.setdefault(room, []).append(furniture[piece])
    return found
