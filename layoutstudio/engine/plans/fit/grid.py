"""The free floor on a grid of about 10 cm, with summed-area tables that measure any box in four look-ups."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import shapely

from layoutstudio.engine.plans.site import Site
from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.layout.model import COLUMN, FRONT_DOOR, SHAFT, WINDOW
from layoutstudio.layout.plan.shapes import Shape, parts
from layoutstudio.layout.plan.walls import NOWHERE, OUTSIDE, Building, Wall, edges_of

# In metres:
STEP, SAMPLE = 0.1, 0.025  # between lines, and between the points at which a wall is measured
SNAP = 0.65  # how far a cut goes to meet a line of the shell
OBSTACLE_CLEARANCE = 0.12
DOOR_JAMB, WINDOW_JAMB = 0.1, 0.05
MAX_LINES = 200
MAX_CORNERS, MAX_WINDOWS = 24, 24  # the inner corners and the shell's windows that are looked at
FULL = 30_000  # the whole floor, in the 16-bit tables that place cuts
# The channels of `sums`, and one more for each drawn room:
FLOOR, SOLID, FACADE, OUTER, ENTRANCE, GLAZED, DRAWN = range(7)


class FloorGrid:
    """The free floor on a grid, with tables that measure boxes on it.

    Boxes are four arrays of line numbers: left, top, right and bottom.
    """

    def __init__(self, site: Site, building: Building) -> None:
        self.site, layout = site, site.layout
        self.shafts, self.columns = (
            np.array([o.bounds.edges for o in layout.obstacles if o.label == label], np.float32).reshape(-1, 4)
            for label in (SHAFT, COLUMN)
        )
        self._edges = [edge for part in parts(site.free) for edge in _boundary(part)]
        self.corners = self._inner_corners()
        doors = [building.seats.get(opening.key) for opening in layout.openings if opening.label == FRONT_DOOR]
        door = next((seat for seat in doors if seat and OUTSIDE in seat[2:]), None)
        self.has_door, self.entrance_room = door is not None, max(door[2:]) if door else -1
        middle = door.at(door.length / 2) if door else site.frame.centre
        outer = [edge for edge in building.edges if edge.room == OUTSIDE]
        hosts = [edge for edge in outer if edge.distance(middle) < 0.01]
        self._doorway = [edge.around(middle, door.length + 2 * DOOR_JAMB) for edge in hosts[:1] if door]
        seats = (building.seats.get(opening.key) for opening in layout.openings if opening.label == WINDOW)
        self._windows = [
            edge.around(centre, seat.length + 2 * WINDOW_JAMB)
            for seat in seats
            if seat and set(seat[2:]) <= {OUTSIDE, NOWHERE}
            for edge in outer
            if edge.distance(centre := seat.at(seat.length / 2)) < 0.01
        ]
        marks = [self._marks(axis) for axis in (0, 1)]
        self.lines = [_lines(marks[axis], site.frame[2 + axis]) for axis in (0, 1)]
        self.places = [lines.astype(np.float32) for lines in self.lines]
        self.snapped = [_snapped(lines, each) for lines, each in zip(self.lines, marks, strict=True)]
        self.middles = np.meshgrid(*((lines[1:] + lines[:-1]) / 2 for lines in self.lines))
        inside = shapely.contains_xy(site.free, *self.middles)
        cells = np.outer(np.diff(self.lines[1]), np.diff(self.lines[0]))
        self.floor = cells * inside

        entrance = self._along(self._doorway, inside)
        self.entrance_length = float(entrance.sum())
        self.entrance = np.array(middle, np.float32)
        self.inward = int(door is not None and abs(door.along[0]) > 0.7)  # the axis along which one walks in
        drawn = [[e.reversed() for e in building.edges if e.room == room] for room in range(len(building.rooms))]
        channels = [
            self.floor,
            cells * (inside | self._within(self.shafts)),
            (self._along(site.facades, inside) - entrance).clip(0),
            self._along(outer, inside),
            entrance,
            self._along(self._windows, inside),
            *(self._along(walls, inside) for walls in drawn),
        ]
        self._table = summed(np.stack(channels, -1))
        glazing = [self._along([window], inside) for window in self._windows[:MAX_WINDOWS]]
        self.windows = summed(np.stack(glazing, -1)) if glazing else None  # the shell's own, a channel each
        self.scale, self.is_plain = FULL / max(float(self.floor.sum()), 1e-9), bool(inside.all())
        scaled = (self._table[..., FLOOR] * self.scale).round().astype(np.int16)
        self.strips = [scaled, np.ascontiguousarray(scaled.T)]  # by axis: [line across, line along]
        clear = inside & ~self._within(np.vstack([self.shafts, self.columns]), OBSTACLE_CLEARANCE)
        self.doorways = [_doorways(clear.T, self.lines[1]), _doorways(clear, self.lines[0])]

    def _inner_corners(self) -> Floats:
        """Each corner that juts into the floor: its place, and the signs of the direction in which it points."""
        found, starting = [], {edge.start: edge for edge in self._edges}
        for edge in self._edges:
            (ax, ay), after = edge.along, starting[edge.end]
            bx, by = after.along
            if ax * by - ay * bx < -0.5 and min(edge.length, after.length) > 0.12:
                found.append((-min(edge.length, after.length), *edge.end, np.sign(ax - bx), np.sign(ay - by)))
        return np.array([corner[1:] for corner in sorted(found)[:MAX_CORNERS]], np.float32).reshape(-1, 4)

    def _marks(self, axis: int) -> Floats:
        """The places across an axis where a wall would meet the shell's own lines."""
        straight = [e.start[axis] for e in self._edges if abs(e.along[axis]) < 1e-6 and e.length > 0.12]
        corners = [e.start[axis] for e in self._edges if e.length > 1] + self.corners[:, axis].round(4).tolist()
        for doorway in (wall for wall in self._doorway if abs(wall.along[axis]) > 0.7):
            low, high = sorted(end[axis] for end in doorway[:2])
            jambs = math.floor((low - 0.02) * 20) / 20, math.ceil((high + 0.02) * 20) / 20
            corners += [jamb for jamb in jambs if all(abs(jamb - place) > 0.3 for place in straight)]
        for window in (wall for wall in self._windows if abs(wall.along[axis]) > 0.3):
            low, high = sorted(end[axis] for end in window[:2])
            jambs = math.floor(low * 20 + 1e-3) / 20, math.ceil(high * 20 - 1e-3) / 20
            corners += [jamb for jamb in jambs if all(abs(jamb - place) > 0.3 for place in straight)]
        marks = list(dict.fromkeys(straight))
        for place in (*corners, *((self.columns[:, axis] + self.columns[:, axis + 2]) / 2).tolist()):
            if all(abs(place - mark) > 0.05 for mark in marks):
                marks.append(round(place, 4))
        return np.array(marks[: MAX_LINES // 2])

    def _within(self, boxes: Floats, margin: float = 0) -> np.ndarray:
        x, y = self.middles
        found = np.zeros(x.shape, bool)
        for left, top, right, bottom in boxes:
            found |= (left - margin < x) & (x < right + margin) & (top - margin < y) & (y < bottom + margin)
        return found

    def _along(self, walls: Iterable[Wall], inside: np.ndarray) -> Floats:
        """How much of these walls each cell of the floor on their right has."""
        found = np.zeros(inside.shape)
        for wall in walls:
            count, (x, y) = max(math.ceil(wall.length / SAMPLE), 1), wall.along
            at = (np.arange(count) + 0.5) * wall.length / count
            inward = 0.01 if min(abs(x), abs(y)) < 1e-6 else float(np.diff(self.lines[0]).max())
            points = wall.start[0] + x * at - y * inward, wall.start[1] + y * at + x * inward
            column, row = (
                (np.searchsorted(lines, places) - 1).clip(0, len(lines) - 2)
                for lines, places in zip(self.lines, points, strict=True)
            )
            np.add.at(found, (row, column), wall.length / count)
        return np.asarray(found * inside)

    def facing(self, direction: tuple[float, float]) -> Floats:
        """A summed table of the facades that look this way, more or less."""
        walls = [w for w in self.site.facades if w.along[1] * direction[0] - w.along[0] * direction[1] > 0.6]
        return summed(self._along(walls, self.floor > 0)[..., None])

    def covered(self, shapes: Sequence[Shape]) -> Floats:
        """The floor of each cell that lies in one of the shapes."""
        return np.asarray(self.floor * shapely.contains_xy(shapely.union_all(shapes), *self.middles))

    def sums(self, boxes: Ints, table: Floats | None = None, layer: Ints | int = 0) -> Floats:
        """[channel, ...] the sums over each box. A table may have several layers, each a grid of its own."""
        table = self._table if table is None else table
        width, flat = len(self.lines[0]), table.reshape(-1, table.shape[-1])
        left, right = boxes[0], boxes[2]
        top, bottom = ((layer * len(self.lines[1]) + rows) * width for rows in (boxes[1], boxes[3]))
        total = flat.take(bottom + right, 0) - flat.take(bottom + left, 0)
        total += flat.take(top + left, 0) - flat.take(top + right, 0)
        return np.ascontiguousarray(np.moveaxis(total, -1, 0))

    def shape(self, box: Sequence[int]) -> Shape:
        """A box is drawn in to whole cells, so it gets back the part of a cell that a slanted wall leaves beyond."""
        lines, last = list(box), [len(each) - 1 for each in self.lines]
        for side, step in enumerate((-1, -1, 1, 1)):
            wider = [*box[:side], min(max(box[side] + step, 0), last[side % 2]), *box[side + 1 :]]
            if np.count_nonzero(self.floor[wider[1] : wider[3], wider[0] : wider[2]]) == np.count_nonzero(
                self.floor[box[1] : box[3], box[0] : box[2]]
            ):
                lines[side] = wider[side]
        return shapely.box(*(self.lines[side % 2][line] for side, line in enumerate(lines)))


def summed(cells: Floats) -> Floats:
    """The summed-area table of [..., row, column, channel]."""
    padding = [(0, 0)] * (cells.ndim - 3) + [(1, 0), (1, 0), (0, 0)]
    return np.pad(cells.cumsum(-3).cumsum(-2), padding).astype(np.float32)


def _boundary(part: Shape) -> list[Wall]:
    """Its sides, with the floor on their right."""
    part = shapely.simplify(part, 1e-4)
    holes = [edge.reversed() for hole in part.interiors for edge in edges_of(hole.coords[:-1], OUTSIDE)]
    return edges_of(part.exterior.coords[:-1], OUTSIDE) + holes


def _lines(marks: Floats, extent: float) -> Floats:
    step = STEP * math.ceil(extent / STEP / MAX_LINES)
    fixed = np.r_[marks[(marks > 1e-4) & (marks < extent - 1e-4)], 0, extent]
    regular = (np.arange(1, extent / step) * step).round(2)
    return np.unique(np.r_[fixed, regular[np.abs(regular[:, None] - fixed).min(1) > 0.045]])


def _snapped(lines: Floats, marks: Floats) -> Ints:
    """For each line, the nearest mark's if one is near, and else its own."""
    inner = np.flatnonzero(np.isin(lines[1:-1], marks)) + 1
    if not len(inner):
        return np.arange(len(lines))
    distance = np.abs(lines[:, None] - lines[inner])
    return np.where(distance.min(1) < SNAP, inner[distance.argmin(1)], np.arange(len(lines)))


def _doorways(clear: np.ndarray, along: Floats) -> Floats:
    """[line, place along it] how much of the line up to there has clear floor on both sides."""
    lengths = (clear[1:] & clear[:-1]) * np.diff(along)
    return np.pad(lengths.cumsum(1), ((1, 1), (1, 0))).astype(np.float32)
