"""Line segments as arrays of [segments, 2 ends, x and y], and the little geometry that the other steps share."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely

from layoutstudio.layout.plan.shapes import Shape, grown

from .primitives import CadStroke

GRID = 1e-5  # metres; all lines are joined on it
PARALLEL = 0.995  # the least cosine between lines that run the same way


class CadArc(NamedTuple):
    """A part of a circle."""

    centre: np.ndarray
    start: np.ndarray
    end: np.ndarray
    radius: float
    degrees: float


def arc_of(points: np.ndarray, first: int, last: int) -> CadArc | None:
    """The circle through the ends and the middle of a curve, unless they lie on one line."""
    start, middle, end = (complex(*points[at]) for at in (first, (first + last) // 2, last))
    turn = (end - start) / (middle - start) if middle != start else 0j
    if abs(turn.imag) < 1e-6:
        return None
    centre = start + (middle - start) * (turn - abs(turn) ** 2) / (2j * turn.imag)
    radius, run = abs(start - centre), lengths(chain(points[first : last + 1])).sum()
    return CadArc(np.array([centre.real, centre.imag]), points[first], points[last], radius, math.degrees(run / radius))


def chain(points: np.ndarray) -> np.ndarray:
    return np.stack([points[:-1], points[1:]], axis=1)


def joined(segments: Iterable[np.ndarray]) -> np.ndarray:
    """One array of them all, without those of no length."""
    every = np.concatenate([np.empty((0, 2, 2)), *segments])
    return every[lengths(every) > 1e-7]


def segments_of(strokes: Iterable[CadStroke]) -> np.ndarray:
    return joined(chain(stroke.points) for stroke in strokes)


def sides_of(polygon: Shape) -> np.ndarray:
    """Of its outer ring, with the inside on the side of `normals`."""
    return joined([chain(shapely.get_coordinates(shapely.orient_polygons(polygon).exterior))])


def lengths(segments: np.ndarray) -> np.ndarray:
    return np.hypot(*(segments[:, 1] - segments[:, 0]).T)


def directions(segments: np.ndarray) -> np.ndarray:
    return (segments[:, 1] - segments[:, 0]) / lengths(segments)[:, None]


def normals(along: np.ndarray) -> np.ndarray:
    return np.stack([-along[..., 1], along[..., 0]], axis=-1)


def along_and_across(line: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How far along one segment each point is from its start, and how far to its side."""
    along = directions(line[None])[0]
    return (points - line[0]) @ along, (points - line[0]) @ normals(along)


def covered_part(line: np.ndarray, segments: np.ndarray, reach: float) -> tuple[float, float, float]:
    """From where to where some segments run beside a line within `reach`, and how far off the nearest of them is."""
    along, across = along_and_across(line, segments)
    low, high = along.min(axis=1).clip(min=0), along.max(axis=1).clip(max=math.dist(*line))
    off = np.abs(across).max(axis=1)
    beside = (np.ptp(along, axis=1) > 0.97 * lengths(segments)) & (off < reach) & (high - low > 0.01)
    return (low[beside].min(), high[beside].max(), off[beside].min()) if beside.any() else (0, 0, reach)


def faces_of(segments: np.ndarray) -> list[Shape]:
    """The closed areas between some lines."""
    noded = shapely.union_all(shapely.multilinestrings(shapely.linestrings(segments)), grid_size=GRID)
    return list(shapely.get_parts(shapely.polygonize(shapely.get_parts(noded)))) if len(segments) else []


def filled(polygon: Shape) -> Shape:
    return shapely.Polygon(polygon.exterior)


def is_narrower(shape: Shape, width: float) -> bool:
    return bool(grown(shape, -width / 2).is_empty)


def sides_of_rectangle(shape: Shape) -> tuple[float, float]:
    """The width and the length of the least rectangle around a shape."""
    with np.errstate(all="ignore"):
        corners = shapely.get_coordinates(shapely.oriented_envelope(shape))
    width, length = sorted([0.0, 0.0, *lengths(chain(corners[:3])).tolist()])[-2:]
    return width, length


class LineIndex:
    """Segments that can be asked, for many places at once, whether one of them is near."""

    def __init__(self, segments: np.ndarray) -> None:
        self.segments, self.lines = segments, shapely.linestrings(segments) if len(segments) else np.empty(0, object)
        self.tree = shapely.STRtree(self.lines)

    def count_near(self, points: np.ndarray, reach: float) -> np.ndarray:
        flat = points.reshape(-1, 2)
        found = self.tree.query(shapely.points(flat), "dwithin", reach)[0]
        return np.bincount(found, minlength=len(flat)).reshape(points.shape[:-1])

    def is_near(self, points: np.ndarray, reach: float) -> np.ndarray:
        return self.count_near(points, reach) > 0

    def near(self, shape: Shape, reach: float) -> np.ndarray:
        """The numbers of the segments, in order."""
        return np.sort(self.tree.query(shape, "dwithin", reach))
