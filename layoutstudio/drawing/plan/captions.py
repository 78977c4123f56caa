"""Finds a place for each room's name and area: on its floor, and clear of furniture and doors where that can be."""

import functools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import PASSAGE, WINDOW
from layoutstudio.layout.plan.floors import floors_of
from layoutstudio.layout.plan.schedule import room_titles
from layoutstudio.layout.plan.shapes import Shape, bounds_of
from layoutstudio.layout.plan.swings import swing_of
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.text.font import text_width
from layoutstudio.layout.text.wrapping import elide
from layoutstudio.layout.units import area_text

PITCH, AREA_SIZE = 1.25, 0.88  # of the size of a name
CELLS = 56  # along a room's longer side
WALL_COST, FURNITURE_COST, LEAF_COST, SWING_COST = 60.0, 6.0, 9.0, 0.7  # of a caption that lies wholly on one
CROWDED_COST = 0.25
Blockers = tuple[tuple[tuple[Point, ...], float], ...]


class Caption(NamedTuple):
    """A name on one or two lines, with the area under it."""

    centre: Point
    size: float
    names: tuple[str, ...]
    area: str
    is_upright: bool = False  # it reads from bottom to top
    covers_furniture: bool = False

    @property
    def extent(self) -> tuple[float, float]:
        """Along and across its lines."""
        widths = (text_width(self.area, AREA_SIZE), *(text_width(name, 1, True) for name in self.names))
        return self.size * (max(widths) + 0.4), self.size * PITCH * (len(self.names) + 1)

    def lines(self) -> Iterator[tuple[str, Point, float]]:
        """Each with its middle and its size. The last is the area."""
        x, y = self.centre
        for row, text in enumerate((*self.names, self.area)):
            off = (row - len(self.names) / 2) * PITCH * self.size
            yield (
                text,
                (x + off, y) if self.is_upright else (x, y + off),
                self.size * (1 if row < len(self.names) else AREA_SIZE),
            )


def captions(building: Building, size: float, wraps: bool = True) -> dict[int, Caption]:
    """By room. One that is too small for any lettering has none. Unless it `wraps`, a name is one line."""
    floors = floors_of(building)
    blockers = [(piece.corners, FURNITURE_COST) for piece in building.layout.furniture]
    for door in building.layout.openings:
        if door.label not in (WINDOW, PASSAGE) and (seat := floors.clear_seats.get(door.key)):
            swing, half = swing_of(building, door, seat), floors.thickness(seat) / 2
            for share, cost in ((1, SWING_COST), (0.12, LEAF_COST)):
                hinge, shut, wide = swing.at(0, 0, half), swing.at(0, share, half), swing.at(math.pi / 2, 1, half)
                blockers.append(
                    ((hinge, shut, (shut[0] + wide[0] - hinge[0], shut[1] + wide[1] - hinge[1]), wide), cost)
                )
    bounds = np.array([Box.of(corners).edges for corners, _ in blockers]).reshape(-1, 4)
    found = {}
    for room, (floor, title) in enumerate(zip(floors.net, room_titles(building), strict=True)):
        if not floor.is_empty:
            left, top, right, bottom = floor.bounds
            near = (bounds[:, 0] < right) & (bounds[:, 1] < bottom) & (bounds[:, 2] > left) & (bounds[:, 3] > top)
            mine = tuple(blockers[index] for index in np.flatnonzero(near))
            if caption := _placed(floor, mine, title, area_text(floor.area, building.units), size, wraps):
                found[room] = caption
    return found


def _settings(title: str, area: str, size: float, wraps: bool) -> list[tuple[float, Caption]]:
    """The ways to set a caption, each with its cost, the best first."""
    words = title.split()
    splits: list[tuple[float, tuple[str, ...]]] = [(0.0, (elide(title, 14, 1, True),))]
    halves = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    if wraps and halves and len(words[-1]) > 2:
        splits.append(
            (0.1, tuple(elide(half, 10, 1, True) for half in min(halves, key=lambda two: max(map(len, two)))))
        )
    ways = [
        (cost + smaller + 0.45 * is_upright, Caption((0, 0), share * size, names, area, is_upright))
        for share, smaller in ((1, 0), (0.85, 0.15), (0.7, 0.45), (0.55, 1.5), (0.4, 4))
        for cost, names in splits
        for is_upright in (False, True)
    ]
    return sorted(ways, key=lambda way: way[0])


@functools.lru_cache(maxsize=512)
def _placed(floor: Shape, blockers: Blockers, title: str, area: str, size: float, wraps: bool) -> Caption | None:
    box = bounds_of(floor)
    counts = [max(round(CELLS * side / max(box[2:])), 12) for side in box[2:]]
    cell = box.width / counts[0], box.height / counts[1]
    x, y = np.meshgrid(*(box[axis] + (np.arange(counts[axis]) + 0.5) * cell[axis] for axis in (0, 1)))
    costs = np.zeros(x.shape) if floor.area > 0.999 * box.area else WALL_COST * ~shapely.contains_xy(floor, x, y)
    for corners, cost in blockers:
        left, top, right, bottom = Box.of(corners).edges
        rows, columns = (y[:, 0] > top) & (y[:, 0] < bottom), (x[0] > left) & (x[0] < right)
        under = rows[:, None] & columns
        if corners[0][0] != corners[1][0] and corners[0][1] != corners[1][1]:
            under[under] = shapely.contains_xy(shapely.Polygon(corners), x[under], y[under])
        costs[under] = np.maximum(costs[under], cost)
    free, crowded = costs == 0, costs > 0
    for axis in (0, 1):  # it is better not to come near anything
        reach = max(round(0.8 * size / cell[1 - axis]), 1)
        padded = np.pad(crowded, [(reach, reach) if each == axis else (0, 0) for each in (0, 1)], constant_values=True)
        crowded = np.lib.stride_tricks.sliding_window_view(padded, 2 * reach + 1, axis).any(-1)
    sums = np.pad((costs + CROWDED_COST * crowded).cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    middle = (x[free].mean(), y[free].mean()) if free.any() else box.centre
    best, least = None, WALL_COST / 4
    for cost, caption in _settings(title, area, size, wraps):
        width, height = caption.extent[:: -1 if caption.is_upright else 1]
        across, down = math.ceil(width / cell[0]), math.ceil(height / cell[1])
        if cost >= least:
            break
        if across > counts[0] or down > counts[1]:
            continue
        covered = (sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across] + sums[:-down, :-across]) / (
            across * down
        )
        xs = box.x + (np.arange(covered.shape[1]) + across / 2) * cell[0]
        ys = box.y + (np.arange(covered.shape[0]) + down / 2) * cell[1]
        total = covered + 0.2 * np.hypot(xs - middle[0], ys[:, None] - middle[1]) / max(box[2:])
        row, column = np.unravel_index(total.argmin(), total.shape)
        if cost + total[row, column] < least:
            least, on = cost + total[row, column], costs[row : row + down, column : column + across]
            best = caption._replace(
                centre=(float(xs[column]), float(ys[row])), covers_furniture=bool((on == FURNITURE_COST).any())
            )
    return best
