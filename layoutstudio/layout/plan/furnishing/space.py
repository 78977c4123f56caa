"""Where along a wall a group of furniture fits. Lengths are in metres, along the wall's face and out from it."""

import functools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import shapely

from layoutstudio.layout.geometry import Point
from layoutstudio.layout.plan.shapes import parts, sides
from layoutstudio.layout.plan.walls import NOWHERE, Wall

from .pieces import TALL, Footprint
from .rooms import WINDOW_ZONE, RoomToFurnish

Span = tuple[float, float]
CLEAR = ""  # the kind of a slot that is floor, kept free for using the pieces
TOLERANCE = 5e-4
SHORTEST_FACE = 0.45
WALKWAY = 0.55  # the narrowest way from a door to a piece


class Slot(NamedTuple):
    """A rectangle of a group. A piece with no `turns` has its back to the wall; each turn is 90° clockwise."""

    kind: str
    along: float
    out: float
    width: float  # along the wall
    depth: float
    turns: int = 0


class FurnitureGroup(NamedTuple):
    """Pieces that stand together, the main one first, and the floor that using them takes."""

    slots: tuple[Slot, ...]
    cost: float = 0  # how much less welcome it is than the best for its purpose

    def mirrored(self) -> "FurnitureGroup":
        return self._replace(slots=tuple(s._replace(along=-s.along - s.width, turns=-s.turns % 4) for s in self.slots))

    def moved_out(self, by: float) -> "FurnitureGroup":
        return self._replace(slots=tuple(slot._replace(out=slot.out + by) for slot in self.slots))


class BlockedSpan(NamedTuple):
    """Something in the way of furniture: a convex shape or a line, measured along a wall's face and out from it."""

    start: float
    end: float
    near: float
    far: float
    slanted: Sequence[Point]  # its corners, unless it fills those bounds

    @staticmethod
    def seen_from(face: Wall, corners: Sequence[Point]) -> "BlockedSpan":
        (x, y), (x0, y0) = face.along, face.start
        along = [(px - x0) * x + (py - y0) * y for px, py in corners]
        out = [(py - y0) * x - (px - x0) * y for px, py in corners]
        is_square = min(abs(along[0] - along[1]), abs(out[0] - out[1])) < TOLERANCE
        return BlockedSpan(
            min(along), max(along), min(out), max(out), () if is_square else list(zip(along, out, strict=True))
        )

    def span_between(self, near: float, far: float) -> Span:
        """Of a slanted one, what lies between two distances from the wall."""
        along = [x for x, y in self.slanted if near <= y <= far]
        for (x1, y1), (x2, y2) in sides(self.slanted):
            along += [x1 + (x2 - x1) * (y - y1) / (y2 - y1) for y in (near, far) if (y1 < y) != (y2 < y)]
        return min(along), max(along)


class PlacedGroup:
    """A group at its place, measured from the start of a face."""

    def __init__(self, group: FurnitureGroup, face: Wall, offset: float) -> None:
        self.group, self.face, self.offset = group, face, offset
        main = group.slots[0]
        self.centre = face.at(offset + main.along + main.width / 2, main.out + main.depth / 2)
        self._seen: dict[Wall, tuple[list[BlockedSpan], list[BlockedSpan]]] = {}

    @functools.cached_property
    def footprints(self) -> list[tuple[str, Footprint]]:
        found = []
        for kind, along, out, width, depth, turns in self.group.slots:
            along += self.offset
            corners = (along, out), (along + width, out), (along + width, out + depth), (along, out + depth)
            back = Wall(self.face.at(*corners[turns]), self.face.at(*corners[(turns + 1) % 4]), NOWHERE)
            found.append((kind, Footprint(back, width if turns % 2 else depth)))
        return found

    @functools.cached_property
    def _corners(self) -> list[tuple[str, tuple[Point, ...]]]:
        return [(kind, footprint.corners) for kind, footprint in self.footprints]

    @functools.cached_property
    def shapes(self) -> tuple[shapely.Geometry, shapely.Geometry]:
        """The pieces, and the floor for using them."""
        solid = [shapely.Polygon(corners) for kind, corners in self._corners if kind != CLEAR]
        clear = [shapely.Polygon(corners) for kind, corners in self._corners if kind == CLEAR]
        return shapely.union_all(solid), shapely.union_all(clear)

    def seen_from(self, face: Wall) -> tuple[list[BlockedSpan], list[BlockedSpan]]:
        """Its pieces, and all its slots."""
        if face not in self._seen:
            seen = [(kind, BlockedSpan.seen_from(face, corners)) for kind, corners in self._corners]
            self._seen[face] = [each for kind, each in seen if kind != CLEAR], [each for _, each in seen]
        return self._seen[face]


class FreeFloor:
    """The free floor of one room. Nothing stands before a door, nor anything tall before a window."""

    def __init__(self, room: RoomToFurnish) -> None:
        self.room, self.floor = room, room.floor
        self.area = float(self.floor.area)
        shapely.prepare(self.floor)
        edges = [Wall(*side, NOWHERE) for ring in room.rings for side in sides(ring)]
        self.faces = sorted((edge for edge in edges if edge.length > SHORTEST_FACE), key=lambda e: -e.length)[:12]
        doors = [zone.corners for doorway in room.doorways for zone in doorway.zones]
        windows = [Footprint(window, WINDOW_ZONE).corners for window in room.windows]
        self._doors = [shapely.Polygon(doorway.zones[-1].corners) for doorway in room.doorways]
        self._obstacles: dict[Wall, tuple[list[BlockedSpan], ...]] = {}  # of clear floor, low pieces and tall ones
        for face in self.faces:
            walls, low, tall = (
                [BlockedSpan.seen_from(face, c) for c in of] for of in ([e[:2] for e in edges], doors, windows)
            )
            self._obstacles[face] = walls, walls + low, walls + low + tall
        self._bare: dict[tuple[FurnitureGroup, Wall], list[Span]] = {}

    def offsets(self, group: FurnitureGroup, face: Wall, placed: Iterable[PlacedGroup]) -> list[Span]:
        """The ranges of offsets along a face at which a group fits."""
        if (spans := self._bare.get((group, face))) is None:
            spans = self._bare[group, face] = self._bare_offsets(group, face)
        for other in placed if spans else ():
            solids, slots = other.seen_from(face)
            for slot in group.slots:
                if not (spans := _clear_of(spans, slot, solids if slot.kind == CLEAR else slots)):
                    return []
        return spans

    def _bare_offsets(self, group: FurnitureGroup, face: Wall) -> list[Span]:
        backed = [slot for slot in group.slots if slot.kind != CLEAR and not slot.out]
        main = group.slots[0]  # of a group in the open, only the middle need lie along the face
        backed = backed or [main._replace(along=main.along + main.width / 2, width=0)]
        low, high = -min(s.along for s in backed), face.length - max(s.along + s.width for s in backed)
        spans, (clear, solid, tall) = [(low, max(high, low))] * (high > low - TOLERANCE), self._obstacles[face]
        for slot in group.slots:
            spans = spans and _clear_of(
                spans, slot, clear if slot.kind == CLEAR else tall if slot.kind in TALL else solid
            )
        apart = [slot for slot in group.slots if slot not in backed] if spans else []
        return [span for span in spans if all(self._is_inside(slot, face, span[0]) for slot in apart)]

    def _is_inside(self, slot: Slot, face: Wall, offset: float) -> bool:
        """A slot that crosses no wall may still lie wholly beyond one."""
        centre = face.at(offset + slot.along + slot.width / 2, slot.out + slot.depth / 2)
        return bool(shapely.intersects_xy(self.floor, *centre))

    def free_lengths(self, depth: float, clear: float, placed: Sequence[PlacedGroup]) -> list[float]:
        """The stretches of wall that could take a run of units, the longest first."""
        probe = FurnitureGroup((Slot("counter", 0, 0, 0.3, depth), Slot(CLEAR, 0, depth, 0.3, clear)))
        spans = (span for face in self.faces for span in self.offsets(probe, face, placed))
        return sorted({math.floor((high - low + 0.3) * 1000 + 0.3) / 1000 for low, high in spans}, reverse=True)

    @functools.cached_property
    def widths(self) -> list[float]:
        """The distances between walls that face each other."""
        found = set()
        for face in self.faces:
            for start, end, near, far, _ in self._obstacles[face][0]:
                if far - near < 0.01 and near > 1 and min(end, face.length) - max(start, 0) > 1:
                    found.add(math.floor(near * 1000 + 0.3) / 1000)
        return sorted(found)

    def cut_off(self, placed: Sequence[PlacedGroup]) -> int:
        """How many doors and groups there is no way to, from the part of the floor that reaches the most."""
        solids, clear = zip(*(each.shapes for each in placed), strict=True) if placed else ((), ())
        goals = [*self._doors, *(shape for shape in clear if not shape.is_empty)]
        free = shapely.buffer(self.floor - shapely.union_all(solids), -WALKWAY / 2, quad_segs=2)
        reached = (shapely.dwithin(part, goals, 0.1).sum() for part in parts(free)) if goals else ()
        return len(goals) - int(max(reached, default=0))


def _clear_of(spans: list[Span], slot: Slot, obstacles: Iterable[BlockedSpan]) -> list[Span]:
    """What is left of these offsets where a slot meets none of the obstacles."""
    near, far = slot.out + TOLERANCE, slot.out + slot.depth - TOLERANCE
    for obstacle in obstacles:
        if obstacle.far > near and obstacle.near < far:
            start, end = obstacle.span_between(near, far) if obstacle.slanted else obstacle[:2]
            start, end, left = start - slot.along - slot.width, end - slot.along, []
            for low, high in spans:
                if low <= start + TOLERANCE:
                    left.append((low, max(min(high, start), low)))
                if high >= end - TOLERANCE:
                    left.append((min(max(low, end), high), high))
            if not (spans := left):
                break
    return spans
