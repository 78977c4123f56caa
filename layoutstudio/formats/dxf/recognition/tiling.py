"""Grows spaces that were found between the faces of walls until they meet at the walls' centre lines."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from layoutstudio.layout.plan.shapes import Shape, grown, parts

from .gaps import THICKEST_WALL
from .lines import (
    GRID,
    PARALLEL,
    LineIndex,
    along_and_across,
    directions,
    faces_of,
    filled,
    is_narrower,
    joined,
    lengths,
    normals,
    sides_of,
    sides_of_rectangle,
)

ALIGNED = 0.06  # metres: centre lines this near one another become one


class TiledSpaces(NamedTuple):
    """Spaces that fill their outline."""

    shapes: list[Shape]  # one for each space, or empty
    thickness: float | None  # of most inner walls, if they have any


def outline_around(shapes: Sequence[Shape]) -> Shape:
    """Along the inner faces of the outer walls. Some polygons, if the shapes do not all join."""
    reach = THICKEST_WALL / 2 + 0.03
    union = shapely.union_all([filled(shape) for shape in shapes], grid_size=GRID)
    closed = grown(grown(union, reach), -reach)
    whole = closed if (union - closed).area < 1e-3 else closed | union
    return shapely.MultiPolygon([shapely.simplify(filled(part), 2e-4) for part in parts(whole, 0.1)])


def tile(shapes: Sequence[Shape], outdoors: Sequence[bool], outline: Shape, walls_outside: bool) -> TiledSpaces:
    """If `walls_outside`, the wall between a room and a balcony lies wholly in the balcony, as it is an outer one."""
    rooms = np.array([filled(shape) for shape in shapes])
    middles, thickness = _centre_lines(rooms, [each and walls_outside for each in outdoors])
    cells = faces_of(joined([middles, *map(sides_of, rooms), *map(sides_of, parts(outline))]))
    tree, owned = shapely.STRtree(rooms), defaultdict[int, list[Shape]](list)
    for cell in cells:
        point = cell.point_on_surface()
        if len(around := tree.query(point, "within")):
            owned[min(around, key=lambda at: rooms[at].area)].append(cell)
        elif outline.contains(point) and is_narrower(cell, THICKEST_WALL + 0.1):
            band, centre = cell.buffer(1e-3), cell.centroid
            near = tree.query(cell, "dwithin", THICKEST_WALL)
            borders = [(round((band & rooms[at].exterior).length, 2), -centre.distance(rooms[at]), at) for at in near]
            owned[max(borders, default=(0, 0, -1))[2]].append(cell)
    grown_rooms = (parts(shapely.union_all(owned[at], grid_size=GRID))[:1] for at in range(len(rooms)))
    return TiledSpaces([filled(found[0]) if found else shapely.Polygon() for found in grown_rooms], thickness)


def _centre_lines(rooms: np.ndarray, takes_wall: Sequence[bool]) -> tuple[np.ndarray, float | None]:
    """Between each two sides that face each other across a wall, and long enough to meet the next such line."""
    sides = [sides_of(shapely.simplify(room, 1e-3)) for room in rooms]
    index, owner = LineIndex(np.concatenate(sides)), np.repeat(np.arange(len(rooms)), list(map(len, sides)))
    segments, along, size = index.segments, directions(index.segments), lengths(index.segments)
    first, second = index.tree.query(index.lines, "dwithin", THICKEST_WALL)
    facing = (owner[first] < owner[second]) & ((along[first] * along[second]).sum(axis=1) < -PARALLEL)
    lines, walls = list[np.ndarray](), list[tuple[float, float]]()
    for mine, other in zip(first[facing], second[facing], strict=True):
        places, across = along_and_across(segments[mine], segments[other])
        low, high, thickness = max(places.min(), 0), min(places.max(), size[mine]), -across.mean()
        if high - low > 0.05 and -1e-3 < thickness < THICKEST_WALL:
            share = (1 + takes_wall[owner[mine]] - takes_wall[owner[other]]) / 2
            start = segments[mine, 0] - normals(along[mine]) * thickness * share
            lines.append(start + np.outer((low - THICKEST_WALL, high + THICKEST_WALL), along[mine]))
            walls += [(round(thickness, 3), high - low)] * (share == 0.5)
    usual = _most_usual(walls)
    return _aligned(np.array(lines).reshape(-1, 2, 2)), usual if usual and usual > 0.03 else None


def _aligned(lines: np.ndarray) -> np.ndarray:
    """A wall that changes its thickness keeps one centre line, so that its rooms get no tiny steps."""
    lines = lines[np.argsort(-lengths(lines), kind="stable")]
    index = LineIndex(lines.copy())
    for at, line in enumerate(lines):
        for longer in (other for other in index.near(index.lines[at], ALIGNED) if other < at):
            places, across = along_and_across(lines[longer], line)
            if np.abs(across).max() < ALIGNED and np.ptp(across) < 0.01:
                lines[at] = lines[longer, 0] + np.outer(places, directions(lines[longer][None])[0])
                break
    return lines


def _most_usual(weighted: Sequence[tuple[float, float]]) -> float | None:
    totals = defaultdict[float, float](float)
    for value, weight in weighted:
        totals[value] += weight
    return float(max(totals, key=totals.__getitem__)) if totals else None


def outer_thickness(outline: Shape, walls: LineIndex) -> float | None:
    """How far the outermost line that runs beside the outline usually is from it, if there is one."""
    found = []
    for side in joined(map(sides_of, parts(outline))):
        length = lengths(side[None])[0]
        along, across = along_and_across(side, walls.segments[walls.near(shapely.LineString(side), 1.1)])
        overlap = along.max(axis=1).clip(max=length) - along.min(axis=1).clip(min=0)
        beside = (np.ptp(across, axis=1) < 0.02) & (across.max(axis=1) < -0.04) & (overlap > 0)
        beside &= across.min(axis=1) > -1.1
        offsets = (-across[beside].mean(axis=1)).round(3)
        faces = [off for off in np.unique(offsets) if overlap[beside][offsets == off].sum() > 0.3 * length]
        near = [off for off in faces if off < THICKEST_WALL] or faces[:1]
        found.append((max(near, default=0), length))
    return _most_usual(found) or None


def width_of_lines(wide: Sequence[tuple[np.ndarray, float]], outline: Shape, is_outer: bool) -> float | None:
    """The usual width of the polylines that were drawn with one, along the outline or away from it."""
    found = []
    for segments, width in wide:
        on_outline = shapely.dwithin(shapely.points(segments.mean(axis=1)), outline.boundary, 0.05)
        found.append((round(width, 3), lengths(segments)[on_outline == is_outer].sum()))
    return _most_usual([(width, length) for width, length in found if length and 0.05 <= width <= THICKEST_WALL])


def pilasters(outline: Shape, shapes: Sequence[Shape]) -> list[Shape]:
    """The columns that stand out from an outer wall, which the outline runs behind."""
    rest = parts(outline - shapely.union_all([filled(shape) for shape in shapes]), 0.02)
    return [part for part in rest if (size := sides_of_rectangle(part))[0] > 0.1 and size[1] < min(3 * size[0], 0.8)]
