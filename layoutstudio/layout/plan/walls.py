"""A layout read as a building: its shell, the walls between its rooms, and where its openings sit."""

import copy
import functools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.kit import Kit, Label
from layoutstudio.layout.model import DOOR, FRONT_DOOR, PASSAGE, WINDOW, Element, Layout
from layoutstudio.layout.units import metres_in

from .shapes import Shape, clean_outline, clockwise, corners_of, grown, parts, shape_of, sides

OUTSIDE, NOWHERE = -1, -2  # in place of a room's index: beyond the shell, and within it but in no room
MOST_ROOMS = 200
OUTWARD = "outward"  # the field of a door that opens to the other side than usual
# In metres:
TOUCHING = 0.02
SEAT_REACH = 0.4
BLIND_REACH = 0.16  # a party wall that was given along a face of the wall still counts
OPENING_DEPTH = 0.2
OPENING_WIDTHS = {DOOR: 0.8, WINDOW: 1.2, FRONT_DOOR: 0.9, PASSAGE: 1.6}
OUTER_WALL, INNER_WALL = 0.3, 0.1  # the thicknesses of a plan that gives none


class Wall(NamedTuple):
    """A stretch of wall. Going from start to end on the screen, `room` is on the right and `other` on the left."""

    start: Point
    end: Point
    room: int
    other: int = NOWHERE

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def along(self) -> Point:
        (x1, y1), (x2, y2), _, _ = self
        length = math.hypot(x2 - x1, y2 - y1) or 1
        return (x2 - x1) / length, (y2 - y1) / length

    def at(self, distance: float, inward: float = 0) -> Point:
        """The point this far along, and this far towards `room`."""
        x, y = self.along
        return self.start[0] + x * distance - y * inward, self.start[1] + y * distance + x * inward

    def locate(self, point: Point) -> Point:
        """The inverse of `at`."""
        (x, y), dx, dy = self.along, point[0] - self.start[0], point[1] - self.start[1]
        return dx * x + dy * y, dy * x - dx * y

    def distance(self, point: Point) -> float:
        along, inward = self.locate(point)
        return math.hypot(max(-along, along - self.length, 0), inward)

    def part(self, start: float, end: float) -> "Wall":
        return self._replace(start=self.at(start), end=self.at(end))

    def around(self, point: Point, width: float) -> "Wall":
        """The stretch of this width that is nearest to a point."""
        width = min(width, self.length)
        start = min(max(self.locate(point)[0] - width / 2, 0), self.length - width)
        return self.part(start, start + width)

    def reversed(self) -> "Wall":
        return Wall(self.end, self.start, self.other, self.room)


def edges_of(corners: Sequence[Point], room: int) -> list[Wall]:
    return [Wall(start, end, room) for start, end in sides(clockwise(corners)) if start != end]


def span_of(opening: Element) -> Wall:
    """The line through an opening, along its wall."""
    a, b, c, d = opening.corners if len(opening.corners) == 4 else opening.bounds.corners
    if math.dist(a, b) < math.dist(b, c):
        a, b, c, d = b, c, d, a
    return Wall(((a[0] + d[0]) / 2, (a[1] + d[1]) / 2), ((b[0] + c[0]) / 2, (b[1] + c[1]) / 2), NOWHERE)


def seated(opening: Element, seat: Wall, metre: float) -> Element:
    """The opening in this stretch of wall. Only in a slanted one does it need a polygon."""
    half, length = OPENING_DEPTH * metre / 2, seat.length
    shaped = opening.shaped([seat.at(0, -half), seat.at(length, -half), seat.at(length, half), seat.at(0, half)])
    return replace(shaped, polygon=None) if min(map(abs, seat.along)) < 1e-6 else shaped


class Building:
    """A plan with the walls and the places of its openings worked out. Lengths are in the plan's units."""

    def __init__(self, layout: Layout, kit: Kit) -> None:
        self.layout, self.kit, self.rooms = layout, kit, layout.placed
        self.units = layout.units or kit.units
        self.metre = 1 / metres_in(self.units)
        outer, inner = layout.outer_wall_thickness, layout.inner_wall_thickness
        self.outer_thickness = OUTER_WALL * self.metre if outer is None else outer
        self.inner_thickness = INNER_WALL * self.metre if inner is None else inner
        self.outer_reach = self.outer_thickness / (1 if layout.outer_walls_outside else 2)  # beyond the outline
        self._hosts: dict[Element, list[Wall]] = {}

    def with_openings(self, openings: Sequence[Element]) -> "Building":
        """The same rooms, and all that is known of them, with more openings."""
        other = copy.copy(self)
        other.layout = replace(self.layout, openings=(*self.layout.openings, *openings))
        vars(other).pop("seats", None)
        return other

    @functools.cached_property
    def labels(self) -> list[Label]:
        return [self.kit.label(room.label) for room in self.rooms]

    @functools.cached_property
    def shapes(self) -> Shape:
        return np.array([shape_of(room) for room in self.rooms], object)

    @functools.cached_property
    def outline_fault(self) -> LayoutError | None:
        try:
            if self.layout.outline:
                clean_outline(self.layout.outline)
        except LayoutError as error:
            return error
        return None

    @functools.cached_property
    def rings(self) -> list[tuple[Point, ...]]:
        """The outer walls: the outline, or for want of a sound one, what the rooms cover."""
        if self.layout.outline and not self.outline_fault:
            return [clean_outline(self.layout.outline)]
        gap = TOUCHING * self.metre
        covered = grown(shapely.union_all(grown(self.shapes[:MOST_ROOMS], gap)), -gap)
        return [ring for part in parts(covered) if len(ring := corners_of(part)) > 2]

    @functools.cached_property
    def shell(self) -> Shape:
        return shapely.union_all([shapely.make_valid(shapely.Polygon(ring)) for ring in self.rings])

    @functools.cached_property
    def edges(self) -> list[Wall]:
        """The sides of the shell, as if OUTSIDE were a room that fills it, and then those of each room."""
        outer = [edge for ring in self.rings for edge in edges_of(ring, OUTSIDE)]
        rooms = enumerate(self.rooms[:MOST_ROOMS])
        return outer + [edge for index, room in rooms for edge in edges_of(room.corners, index)]

    @functools.cached_property
    def _lines(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The start, direction and length of each edge."""
        start, end = np.array([edge[:2] for edge in self.edges], float).reshape(-1, 2, 2).transpose(1, 0, 2)
        length = np.hypot(*(end - start).T)
        return start, (end - start) / length[:, None], length

    def _located(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """[edges, points] how far along each edge each point is, and how far off it."""
        start, along, _ = self._lines
        dx, dy = points[:, 0] - start[:, :1], points[:, 1] - start[:, 1:]
        return dx * along[:, :1] + dy * along[:, 1:], np.abs(dy * along[:, :1] - dx * along[:, 1:])

    @functools.cached_property
    def walls(self) -> list[Wall]:
        """Each stretch that two rooms share, once, and each between a room and the outside."""
        start, along, length = self._lines
        near, room = TOUCHING * self.metre, np.array([edge.room for edge in self.edges], int)
        (first, off), (last, end_off) = self._located(start), self._located(start + along * length[:, None])
        low, high = np.minimum(first, last).clip(min=0), np.minimum(np.maximum(first, last), length[:, None])
        # Measured from the shorter edge's ends, which a slight slant of the longer does not throw off.
        apart = np.maximum(off, end_off)
        shared = (np.minimum(apart, apart.T) < near) & (high - low > near) & (room[:, None] > room)
        shared &= (last > first) == (room == OUTSIDE)
        return [
            self.edges[mine].part(float(low[mine, other]), float(high[mine, other]))._replace(other=int(room[other]))
            for mine, other in np.argwhere(shared)
        ]

    def hosts(self, opening: Element) -> list[Wall]:
        """The edges that an opening lies in: the nearest one along it, and any on the same line. The shell's first."""
        if opening not in self._hosts:
            self._hosts[opening] = self._find_hosts(opening)
        return self._hosts[opening]

    def _find_hosts(self, opening: Element) -> list[Wall]:
        span, (_, along, length) = span_of(opening), self._lines
        place, off = (part[:, 0] for part in self._located(np.array([span.at(span.length / 2)])))
        fits = (np.abs(along @ span.along) > 0.9) & (place >= 0) & (place <= length) & (off < SEAT_REACH * self.metre)
        fits &= off < off[fits].min(initial=np.inf) + TOUCHING * self.metre
        return [self.edges[index] for index in np.flatnonzero(fits)]

    @functools.cached_property
    def seats(self) -> dict[int, Wall]:
        """By key, the stretch of wall that each opening takes, with the rooms on its sides. Loose ones are left out."""
        found = {}
        for opening in self.layout.openings[: 4 * MOST_ROOMS]:
            if hosts := self.hosts(opening):
                span, first = span_of(opening), hosts[0]
                room, other = NOWHERE, OUTSIDE if first.room == OUTSIDE else NOWHERE
                for host in (host for host in hosts if host.room != OUTSIDE):
                    same_way = np.dot(host.along, first.along) > 0
                    room, other = (host.room, other) if same_way else (room, host.room)
                seat = first.around(span.at(span.length / 2), span.length)
                found[opening.key] = seat._replace(room=room, other=other)
        return found

    def is_open_air(self, room: int) -> bool:
        return room == OUTSIDE or (room >= 0 and self.labels[room].outdoors)

    def facades(self, room: int) -> list[Wall]:
        """A room's walls to the outside or to a balcony, with the room on their right."""
        mine = (wall if wall.room == room else wall.reversed() for wall in self.walls if room in wall[2:])
        return [wall for wall in mine if self.is_open_air(wall.other)]

    def blind_spans(self, wall: Wall) -> list[tuple[float, float]]:
        """From where to where along a wall it is a party wall, in order and without overlaps."""
        near, spans = BLIND_REACH * self.metre, list[tuple[float, float]]()
        ends = (sorted((wall.locate(blind[:2]), wall.locate(blind[2:]))) for blind in self.layout.blind_walls)
        for (start, start_off), (end, end_off) in sorted(ends):
            low, high = max(start, 0), min(end, wall.length)
            if high - low <= TOUCHING * self.metre:
                continue
            slope = (end_off - start_off) / (end - start)
            if abs(slope) < 0.2 and all(abs(start_off + slope * (at - start)) < near for at in (low, high)):
                if spans and low <= spans[-1][1] + TOUCHING * self.metre:
                    low, high = spans[-1][0], max(high, spans.pop()[1])
                spans.append((low, high))
        return spans

    def free_parts(self, wall: Wall) -> list[Wall]:
        """The stretches of a wall that are no party wall, and so may take a window."""
        if not (spans := self.blind_spans(wall)):
            return [wall]
        cuts = [0, *(at for span in spans for at in span), wall.length]
        free = zip(cuts[::2], cuts[1::2], strict=True)
        return [wall.part(start, end) for start, end in free if end - start > TOUCHING * self.metre]

    def title(self, room: int) -> str:
        return self.rooms[room].name or self.rooms[room].label or "room"

    @functools.cached_property
    def extent(self) -> Box:
        boxes = [room.bounds for room in self.rooms] + ([Box.of(self.layout.outline)] if self.layout.outline else [])
        around = Box.around(boxes) if boxes else self.layout.canvas
        return around if around.area else self.layout.canvas


_recent: list[Building] = []


def building_of(layout: Layout, kit: Kit) -> Building:
    """The last few are kept, as each frame of a drag asks for the plan as it was and as it is."""
    global _recent
    found = next((b for b in _recent if b.layout is layout and b.kit is kit), None) or Building(layout, kit)
    _recent = [found, *(building for building in _recent[:3] if building is not found)]
    return found
