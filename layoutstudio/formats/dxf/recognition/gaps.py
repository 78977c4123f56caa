"""Finds where walls stop, and the gaps from there to the next wall: doorways, windows, and lines that fall short."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from layoutstudio.layout.errors import LayoutError

from .lines import PARALLEL, LineIndex, directions, joined, lengths, normals

MAX_WALL_ENDS = 4000
# In metres:
SHORTFALL = 0.25  # a line that ends this near another was meant to meet it
CRACK = 0.45  # a smaller gap is no opening
WIDEST_GAP = 6.0
THICKEST_WALL = 0.65
ON_LINE = 0.015


@dataclass(eq=False)
class WallGap:
    """From the end of a wall, straight on to the next one."""

    line: np.ndarray  # along the middle of the wall
    thickness: float
    is_facing: bool  # it ends at the end of another wall, and not at the side of one
    is_stubby: bool  # it starts at something too short to be sure of as a wall
    label: str | None = None  # of the symbol that is drawn in it

    @property
    def length(self) -> float:
        return float(lengths(self.line[None])[0])

    @property
    def bridge(self) -> np.ndarray:
        """The lines that close it: the faces of the wall continued, and one across each end."""
        along = directions(self.line[None])[0]
        side, longer = normals(along), self.line + np.outer((-0.02, 0.02), along)
        faces = [longer + side * self.thickness * way for way in (-0.5, 0.5)]
        across = np.outer((-1, 1), side) * (self.thickness / 2 + 0.04)
        return np.array([*faces, self.line[0] + across, self.line[1] + across])

    def beside(self, distance: float) -> np.ndarray:
        """A point on each side of it, this far from the wall's face."""
        side = normals(directions(self.line[None])[0])
        return self.line.mean(axis=0) + np.outer((-1, 1), side) * (self.thickness / 2 + distance)


def without_ticks(segments: np.ndarray) -> np.ndarray:
    """Without the short strokes that are drawn across a single line, as at a jamb."""
    is_free = LineIndex(segments).count_near(segments, ON_LINE) == 1
    return segments[~(is_free.all(axis=1) & (lengths(segments) < 0.35))]


def find_gaps(index: LineIndex) -> tuple[np.ndarray, list[WallGap]]:
    """Lines that mend the ends which nearly meet, and the gaps that are wide enough for an opening."""
    loose, mending = _loose_ends(index)
    ends = np.concatenate([loose, _capped_ends(index)])
    if len(ends) > MAX_WALL_ENDS:
        raise LayoutError(f"{len(ends):,} of its lines end in the open; choose the layers that hold walls alone")
    gaps = list(_gaps_from(ends, index))
    cracks = (gap.bridge for gap in gaps if gap.length < CRACK)
    return joined([mending, *cracks]), [gap for gap in gaps if gap.length >= CRACK]


def _loose_ends(index: LineIndex) -> tuple[np.ndarray, np.ndarray]:
    """Rows as for `_gaps_from` of the lines that end in the open, and a continuation of every end that is free."""
    segments, along = index.segments, directions(index.segments)
    line, end = np.nonzero(index.count_near(segments, 1e-4) == 1)
    tips, onward = segments[line, end], along[line] * (2 * end[:, None] - 1)
    longer = np.stack([tips, tips + SHORTFALL * onward], axis=1)
    every = LineIndex(np.concatenate([segments, longer]))

    def crossed(start: float, stop: float) -> np.ndarray:
        """Whether a line of another direction crosses each between these distances from its tip."""
        pieces = LineIndex(np.stack([tips + start * onward, tips + stop * onward], axis=1)).lines
        mine, other = every.tree.query(pieces, "dwithin", 0.005)
        is_across = np.abs((onward[mine] * directions(every.segments)[other]).sum(axis=1)) < PARALLEL
        return np.isin(np.arange(len(tips)), mine[is_across])

    is_open, is_stubby = ~crossed(-0.03, SHORTFALL), crossed(-0.35, -0.03)
    is_open &= lengths(segments)[line] > 0.12
    is_open &= ~index.is_near(tips + 0.06 * onward, ON_LINE) | (index.count_near(tips, ON_LINE) == 1)
    return np.column_stack([tips, onward, np.zeros(len(tips)), is_stubby])[is_open], longer


def _capped_ends(index: LineIndex) -> np.ndarray:
    """Rows as for `_gaps_from` of the short lines that close a double wall: both faces run back from them, only."""
    size = lengths(index.segments)
    caps, size = (each[(size > 0.04) & (size < THICKEST_WALL)] for each in (index.segments, size))
    along, rows = directions(caps), []
    is_alone = ~index.is_near(caps + 0.04 * np.stack([-along, along], axis=1), ON_LINE).any(axis=1)
    for onward in (normals(along), -normals(along)):

        def faces_at(distance: np.ndarray | float, onward: np.ndarray = onward) -> np.ndarray:
            return index.is_near(caps + (onward * np.reshape(distance, (-1, 1)))[:, None], ON_LINE)

        is_end = is_alone & faces_at(-0.03).all(axis=1) & ~faces_at(0.04).any(axis=1)
        is_stubby = ~faces_at(-0.9 * size).all(axis=1)
        rows.append(np.column_stack([caps.mean(axis=1), onward, size, is_stubby])[is_end])
    ends = np.concatenate(rows)
    for end in ends:  # a face tells the wall's direction better than the short cap does
        near = index.segments[index.near(shapely.Point(end[:2]), end[4] / 2 + ON_LINE)]
        faces = near[np.abs(directions(near) @ end[2:4]) > 0.9]
        if len(faces):
            along = directions(faces)[lengths(faces).argmax()]
            end[2:4] = along * np.sign(along @ end[2:4])
    return ends


def _gaps_from(ends: np.ndarray, index: LineIndex) -> Iterator[WallGap]:
    """Each row of `ends` has a wall's end, the direction in which it points, its thickness, and 1 if it is stubby."""
    tips, onward, half = ends[:, :2], ends[:, 2:4], (ends[:, 4:5] / 2 + 0.02) * normals(ends[:, 2:4])
    near, far = tips + 0.004 * onward, tips + WIDEST_GAP * onward
    strips = shapely.polygons(np.stack([near - half, far - half, far + half, near + half], axis=1))
    number, line = index.tree.query(strips, "intersects")
    points, hit = shapely.get_coordinates(shapely.intersection(strips[number], index.lines[line]), return_index=True)
    reach = np.full(len(ends), np.inf)
    np.minimum.at(reach, number[hit], ((points - tips[number[hit]]) * onward[number[hit]]).sum(axis=1))
    for at in np.flatnonzero(np.isfinite(reach)):
        stop, thickness = tips[at] + reach[at] * onward[at], ends[at, 4]
        facing = np.flatnonzero((np.hypot(*(tips - stop).T) < thickness / 2 + 0.06) & (onward @ onward[at] < -0.98))
        twin = any(
            other < at and abs(reach[other] - reach[at]) < 1e-3 and ends[other, 4] == thickness for other in facing
        )
        if not twin:
            yield WallGap(np.array([tips[at], stop]), thickness, bool(len(facing)), bool(ends[at, 5]))
