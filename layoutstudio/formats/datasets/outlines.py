"""The geometry that labelled sets need: turned boxes, masks, and objects in several parts."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from layoutstudio.drawing.pictures import MAX_PIXELS
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.plan.shapes import signed_area

Ring = Sequence[Point]
MAX_RUNS = 200_000  # of a mask that is traced
CIRCLE_CORNERS = 32


class TurnedBox(NamedTuple):
    """A box, turned about its centre."""

    box: Box
    angle: float  # in radians, clockwise on the screen

    @property
    def corners(self) -> list[Point]:
        (cx, cy), cos, sin = self.box.centre, math.cos(self.angle), math.sin(self.angle)
        offsets = ((x - cx, y - cy) for x, y in self.box.corners)
        return [(cx + x * cos - y * sin, cy + x * sin + y * cos) for x, y in offsets]

    @staticmethod
    def of(ring: Ring) -> "TurnedBox | None":
        """None unless the corners are those of a rectangle."""
        if len(ring) != 4:
            return None
        a, b, c, d = ring
        centre, width, height = Box.of(ring).centre, math.dist(a, b), math.dist(b, c)
        errors = width - math.dist(c, d), height - math.dist(d, a), math.dist(a, c) - math.dist(b, d)
        if max(map(abs, errors)) > 1e-4 * (width + height):
            return None
        box = Box(centre[0] - width / 2, centre[1] - height / 2, width, height)
        return TurnedBox(box, math.atan2(b[1] - a[1], b[0] - a[0]) % math.tau)


def area_of(rings: Iterable[Ring]) -> float:
    return sum(abs(signed_area(ring)) for ring in rings)


def ellipse_in(box: Box) -> Ring:
    (x, y), angles = box.centre, (math.tau * step / CIRCLE_CORNERS for step in range(CIRCLE_CORNERS))
    return [(x + box.width / 2 * math.cos(angle), y + box.height / 2 * math.sin(angle)) for angle in angles]


def joined(rings: Sequence[Ring]) -> Ring:
    """One ring of the same area: each part hangs on the nearest corner before it by a line without width."""
    whole, *others = (list(ring if signed_area(ring) >= 0 or len(rings) == 1 else ring[::-1]) for ring in rings)
    for ring in others:
        pairs, distances = shapely.STRtree(shapely.points(whole)).query_nearest(
            shapely.points(ring), return_distance=True
        )
        start, at = pairs[:, distances.argmin()]
        whole[at:at] = [whole[at], *ring[start:], *ring[: start + 1]]
    return whole


def cut(rings: Sequence[Ring], frame: Box) -> list[Ring]:
    """What lies inside the frame."""
    inside: list[Ring] = []
    for ring in rings:
        if frame.grown(1e-6).encloses(Box.of(ring)):
            inside.append(ring)
        else:
            inside += _outer_rings(shapely.make_valid(shapely.Polygon(ring)) & shapely.box(*frame.edges))
    return inside


def _outer_rings(shape: Any) -> list[Ring]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [list(part.exterior.coords)[:-1] for part in parts if part.area]


def traced(columns: Sequence[Box]) -> list[Ring]:
    """The outlines of a mask's parts along its pixels' edges. Holes are filled."""
    if not columns or len(columns) > MAX_RUNS:
        return []
    mask = shapely.union_all(shapely.box(*np.array([column.edges for column in columns]).T))
    filled = shapely.union_all([shapely.Polygon(ring) for ring in _outer_rings(mask)])
    return _outer_rings(filled.simplify(0))


def runs_of_pixels(pixels: np.ndarray, left: float, top: float) -> list[Box]:
    """The upright runs of a mask that lies at this place."""
    xs, ys = np.nonzero(np.diff(np.pad(pixels.T > 0, ((0, 0), (1, 1)))))
    runs = zip(xs[::2].tolist(), ys[::2].tolist(), ys[1::2].tolist(), strict=True)
    return [Box(left + x, top + start, 1, end - start) for x, start, end in itertools.islice(runs, MAX_RUNS + 1)]


def runs_of_rle(mask: dict[str, Any]) -> list[Box]:
    """COCO counts pixels down each column, outside and inside by turns. A damaged mask has no runs."""
    size, counts = mask.get("size"), mask.get("counts")
    counts = _unpacked(counts) if isinstance(counts, str) else counts
    if not (isinstance(size, list) and len(size) == 2 and isinstance(counts, list)):
        return []
    if not all(isinstance(n, int) and n >= 0 for n in (*size, *counts)) or not 0 < sum(counts) == math.prod(size):
        return []
    if sum(counts) > MAX_PIXELS or size[1] > MAX_RUNS:
        return []
    height, ends, runs = size[0], list(itertools.accumulate(counts)), []
    for start, end in zip(ends[::2], ends[1::2], strict=False):
        for x in range(start // height, (end - 1) // height + 1) if end > start else ():
            top, bottom = max(start - x * height, 0), min(end - x * height, height)
            runs.append(Box(x, top, 1, bottom - top))
    return runs


def _unpacked(text: str) -> list[int] | None:
    """Five bits a character, the lowest first. From the fourth on, a count is a change from the last of its kind."""
    counts: list[int] = []
    value = shift = 0
    for bits in (ord(character) - ord("0") for character in text):
        if not 0 <= bits < 64 or shift > 60:
            return None
        value, shift = value | (bits & 0b11111) << shift, shift + 5
        if not bits & 0b100000:
            value -= (1 << shift) * bool(bits & 0b10000)
            counts.append(value + (counts[-2] if len(counts) > 2 else 0))
            value = shift = 0
    return counts
