"""A plan with the thickness of its walls: the floor between them, and the walls as they are cut."""

import functools

import numpy as np
import shapely

from layoutstudio.layout.model import COLUMN, PASSAGE, SHAFT

from .shapes import Shape, grown, parts, shape_of
from .walls import MOST_ROOMS, TOUCHING, Building, Wall

RAILING = 0.06  # metres, around a balcony


class Floors:
    """The shapes that the walls' thickness gives. Rooms tile the outline along the walls' centre lines."""

    def __init__(self, building: Building) -> None:
        self._building = building
        self._outdoors = np.array([label.outdoors for label in building.labels], bool)

    @functools.cached_property
    def indoors(self) -> Shape:
        """What the outer walls go round. Balconies lie outside it."""
        building, hair = self._building, TOUCHING * self._building.metre
        if not self._outdoors.any():
            return building.shell
        open_air = shapely.union_all(building.shapes[self._outdoors][:MOST_ROOMS])
        return grown(grown(building.shell - open_air, -hair), hair)

    @functools.cached_property
    def gross(self) -> Shape:
        """To the outer faces of the outer walls."""
        return grown(self.indoors, self._building.outer_reach)

    @functools.cached_property
    def _inside(self) -> Shape:
        return grown(self.indoors, self._building.outer_reach - self._building.outer_thickness)

    @functools.cached_property
    def outer_walls(self) -> Shape:
        return self.gross - self._inside

    @functools.cached_property
    def net(self) -> Shape:
        """Each room's floor between the faces of its walls, without columns and shafts."""
        building = self._building
        half = np.where(self._outdoors, RAILING * building.metre, building.inner_thickness) / 2
        floors = shapely.difference(self._within_inner_walls(building.shapes, half), self.outer_walls)
        if solids := self._obstacles(COLUMN) + [grown(s, building.inner_thickness / 2) for s in self._obstacles(SHAFT)]:
            floors = shapely.difference(floors, shapely.union_all(solids))
        return floors

    def _within_inner_walls(self, rooms: Shape, half: np.ndarray) -> Shape:
        if not self._building.layout.outer_walls_outside:
            return shapely.buffer(rooms, -half, join_style="mitre")
        # A side along an outer wall is a face already, so each room is first continued into that wall.
        walls = self.gross - grown(self.indoors, -1e-3 * self._building.metre)
        around = shapely.buffer(rooms, 2 * half, join_style="mitre")
        continued = shapely.union(rooms, shapely.intersection(around, walls))
        return shapely.intersection(shapely.buffer(continued, -half, join_style="mitre"), rooms)

    def _obstacles(self, label: str) -> list[Shape]:
        return [shape_of(each) for each in self._building.layout.obstacles if each.label == label]

    def thickness(self, wall: Wall) -> float:
        building = self._building
        is_outer = building.is_open_air(wall.room) != building.is_open_air(wall.other)
        return building.outer_thickness if is_outer else building.inner_thickness

    def walls(self, without: frozenset[int] = frozenset()) -> Shape:
        """All walls and columns as one shape, with gaps at the openings. Rooms with keys in `without` add no walls."""
        building = self._building
        rooms = zip(building.rooms[:MOST_ROOMS], self._outdoors, strict=False)
        walled = [room for room, outdoors in rooms if not outdoors and room.key not in without]
        walled += [each for each in building.layout.obstacles if each.label == SHAFT]
        lines = shapely.MultiLineString([(*each.corners, each.corners[0]) for each in walled])
        if building.layout.outer_walls_outside:
            lines &= grown(self.indoors, -1e-3 * building.metre)
        inner = grown(lines, building.inner_thickness / 2) & grown(self.gross, -1e-4 * building.metre)
        solid = shapely.union_all([self.outer_walls, *parts(inner), *self._obstacles(COLUMN)])
        gaps = [self._gap(seat) for seat in self.clear_seats.values()]
        return shapely.MultiPolygon(parts(solid - shapely.union_all(gaps) if gaps else solid, 1e-3 * building.metre**2))

    def _gap(self, seat: Wall) -> Shape:
        half = self.thickness(seat) / 2 + TOUCHING * self._building.metre / 2
        ends = ((0, -half), (seat.length, -half), (seat.length, half), (0, half))
        return shapely.Polygon([seat.at(*end) for end in ends])

    @functools.cached_property
    def clear_seats(self) -> dict[int, Wall]:
        """As `Building.seats`, but in the middle of each wall. A passage into a corner ends at the face there."""
        building, seats = self._building, {key: self._centred(seat) for key, seat in self._building.seats.items()}
        for passage in building.layout.openings:
            if passage.label == PASSAGE and (seat := seats.get(passage.key)):
                seats[passage.key] = self._between_faces(seat)
        return seats

    def _centred(self, seat: Wall) -> Wall:
        building = self._building
        way = building.is_open_air(seat.room) - building.is_open_air(seat.other)
        off = way * (building.outer_reach - building.outer_thickness / 2)
        return seat._replace(start=seat.at(0, off), end=seat.at(seat.length, off)) if off else seat

    def _between_faces(self, seat: Wall) -> Wall:
        low, high, off = 0.0, seat.length, self.thickness(seat) / 2 + TOUCHING * self._building.metre
        for room, inward in ((seat.room, off), (seat.other, -off)):
            line = shapely.LineString([seat.at(0, inward), seat.at(seat.length, inward)])
            if room >= 0 and not (free := line & self.net[room]).is_empty:
                along = [seat.locate(point)[0] for point in shapely.get_coordinates(free).tolist()]
                low, high = max(low, min(along)), min(high, max(along))
        return seat.part(low, high) if high > low else seat


@functools.lru_cache(maxsize=8)
def floors_of(building: Building) -> Floors:
    return Floors(building)


def net_areas(building: Building) -> list[float]:
    """Of each room, between the faces of its walls."""
    return shapely.area(floors_of(building).net).tolist()


def gross_area(building: Building) -> float:
    """To the outer faces of the outer walls, without balconies."""
    return float(floors_of(building).gross.area)
