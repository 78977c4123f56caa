"""Cleans up the lines of the walls: squares them, and takes out the doors and crosses that were drawn among them."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.plan.shapes import Shape

from .lines import PARALLEL, CadArc, LineIndex, chain, directions, joined, lengths, segments_of
from .primitives import CadStroke

MAX_WALL_LINES = 20_000
MAX_CROSSINGS = 20_000
SLOPPY = 0.025  # metres: lines this near one another were meant to be one


def wall_lines(strokes: Sequence[CadStroke]) -> np.ndarray:
    segments = segments_of(strokes)
    if len(segments) > MAX_WALL_LINES:
        raise LayoutError(
            f"its walls have {len(segments):,} lines, which is more than the limit of {MAX_WALL_LINES:,}; "
            "choose the layers that hold walls alone"
        )
    segments = joined([_squared(joined([_welded(segments)])).round(5)])
    backward = (segments[:, 0, 0] > segments[:, 1, 0]) | (
        (segments[:, 0, 0] == segments[:, 1, 0]) & (segments[:, 0, 1] > segments[:, 1, 1])
    )
    segments = np.unique(np.where(backward[:, None, None], segments[:, ::-1], segments), axis=0)
    _check_crossings(LineIndex(segments))
    return segments


def _check_crossings(index: LineIndex) -> None:
    """An exploded hatch or a scribble makes more closed areas than can be looked at. A sample tells."""
    sample = index.lines[:: max(len(index.lines) // 200, 1)]
    if len(sample) and index.tree.query(sample, "crosses").shape[1] / len(sample) * len(index.lines) > MAX_CROSSINGS:
        raise LayoutError("its lines cross too often to be walls; choose the layers that hold walls alone")


def _welded(segments: np.ndarray) -> np.ndarray:
    """Ends that nearly meet move to that of the longest line among them."""
    ends = segments.reshape(-1, 2).copy()
    taken: dict[tuple[int, int], tuple[float, float]] = {}
    for at in np.argsort(-np.repeat(lengths(segments), 2), kind="stable").tolist():
        x, y = ends[at].tolist()
        column, row = math.floor(x / SLOPPY), math.floor(y / SLOPPY)
        around = (taken.get((column + across, row + down)) for across in (0, -1, 1) for down in (0, -1, 1))
        ends[at] = next(
            (end for end in around if end and math.dist(end, (x, y)) < 1.2 * SLOPPY), None
        ) or taken.setdefault((column, row), (x, y))
    return ends.reshape(-1, 2, 2)


def _squared(segments: np.ndarray) -> np.ndarray:
    """Lines that are nearly upright or level become so, and those that are nearly on one line come onto it."""
    squared, size = segments.copy(), lengths(segments)
    for axis in (0, 1):
        values = segments[:, :, axis]
        drift = np.ptp(values, axis=1)
        is_square = (drift < 2 * SLOPPY) & (drift < 0.04 * size) & (size > 0.25)
        if not (lines := _common_lines(values[is_square].mean(axis=1), size[is_square])).size:
            continue
        aimed = np.where(is_square[:, None], values.mean(axis=1, keepdims=True), values)
        nearest = lines[np.searchsorted((lines[1:] + lines[:-1]) / 2, aimed)]
        squared[:, :, axis] = np.where(np.abs(nearest - aimed) <= SLOPPY, nearest, aimed)
    return squared


def _common_lines(places: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Of places that are near one another, that of the longest line."""
    taken: dict[int, float] = {}
    for place in places[np.argsort(-weights, kind="stable")].tolist():
        cell = math.floor(place / SLOPPY)
        if all(abs(taken.get(near, math.inf) - place) > SLOPPY for near in (cell - 1, cell, cell + 1)):
            taken[cell] = place
    return np.sort(list(taken.values()))


def has_leaf(index: LineIndex, hinge: np.ndarray, tip: np.ndarray) -> bool:
    """Whether a line of its own runs from a door's hinge to one end of its swing."""
    near = index.segments[index.near(shapely.Point(tip), 0.08)]
    apart = np.linalg.norm(near[:, :, None] - np.array([hinge, tip]), axis=3)
    return bool((apart.min(axis=1).max(axis=1) < 0.08).any())


def without_swings(segments: np.ndarray, arcs: Sequence[CadArc]) -> tuple[np.ndarray, list[CadArc]]:
    """The lines without the swings and leaves of doors, and those arcs that hang on a wall, as a door does."""
    index, kept, hung = LineIndex(segments), np.ones(len(segments), bool), []
    for arc in arcs:
        near = index.near(shapely.Point(arc.centre), arc.radius + 0.1)
        reach = np.linalg.norm(segments[near] - arc.centre, axis=2)
        own = (np.abs(reach - arc.radius) < SLOPPY).all(axis=1) & (lengths(segments[near]) < 0.3 * arc.radius)
        own &= shapely.dwithin(index.lines[near], shapely.LineString([arc.start, arc.end]), 0.3 * arc.radius)
        for tip in (tip for tip in (arc.start, arc.end) if has_leaf(index, arc.centre, tip)):
            own |= shapely.covered_by(index.lines[near], shapely.LineString([arc.centre, tip]).buffer(0.07))
        if shapely.dwithin(index.lines[near[~own]], shapely.Point(arc.centre), 0.25).any():
            kept[near[own]] = False
            hung.append(arc)
    return segments[kept], hung


def without_crosses(segments: np.ndarray) -> tuple[np.ndarray, list[Shape]]:
    """The lines without the two diagonals that mark a void, and the rectangle of each such cross."""
    size, middles = lengths(segments), segments.mean(axis=1)
    short = np.flatnonzero((size > 0.3) & (size < 4))
    centres = shapely.points(middles[short])
    first, second = short[shapely.STRtree(centres).query(centres, "dwithin", SLOPPY)]
    along, index, kept, crosses = directions(segments), LineIndex(segments), np.ones(len(segments), bool), []
    alike = (first < second) & (np.abs(size[first] - size[second]) < SLOPPY)
    for pair in np.stack([first, second], axis=1)[alike & (np.abs((along[first] * along[second]).sum(axis=1)) < 0.97)]:
        rectangle = shapely.MultiPoint(segments[pair].reshape(-1, 2)).convex_hull
        if index.is_near(chain(shapely.get_coordinates(rectangle)).mean(axis=1), SLOPPY).all():
            kept[pair] = False
            crosses.append(rectangle)
    return segments[kept], crosses


def _side_by_side(segments: np.ndarray) -> list[tuple[list[int], float]]:
    """Each set of three or more lines of one length that lie close beside one another, and how wide it is."""
    size, along, middles = lengths(segments), directions(segments), segments.mean(axis=1)
    short = np.flatnonzero((size > 0.4) & (size < 5))
    centres = shapely.points(middles[short])
    first, second = short[shapely.STRtree(centres).query(centres, "dwithin", 0.7)]
    apart = middles[second] - middles[first]
    alike = (np.abs(size[first] - size[second]) < 2 * SLOPPY) & (np.abs((apart * along[first]).sum(axis=1)) < SLOPPY)
    alike &= np.abs((along[first] * along[second]).sum(axis=1)) > PARALLEL
    twins = defaultdict[int, list[int]](list)
    for line, twin in zip(first[alike].tolist(), second[alike].tolist(), strict=True):
        twins[line].append(twin)
    groups = sorted({tuple(sorted(group)) for group in twins.values() if len(group) > 2})
    return [(list(group), math.hypot(*np.ptp(middles[list(group)], axis=0))) for group in groups]


def without_panes(segments: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
    """The lines without those that lie side by side within a wall's thickness, and each such window."""
    panes = [group for group, width in _side_by_side(segments) if width < 0.46]
    return np.delete(segments, [line for pane in panes for line in pane], axis=0), [segments[pane] for pane in panes]


def without_treads(segments: np.ndarray) -> np.ndarray:
    """Without the steps of a stair, which are five or more lines side by side, a foot's length apart."""
    flights = (group for group, width in _side_by_side(segments) if len(group) > 4 and width > 0.2 * (len(group) - 1))
    return np.delete(segments, [line for flight in flights for line in flight], axis=0)


def glazing_among(index: LineIndex) -> np.ndarray:
    """The lines that run inside a wall from one jamb to another, as a window's glass does."""
    segments, size = index.segments, lengths(index.segments)
    jambs = segments[(size > 0.08) & (size < 0.65)]
    inset = 0.02 * directions(jambs)
    middles = LineIndex(np.stack([jambs[:, 0] + inset, jambs[:, 1] - inset], axis=1))
    panes = segments[(size > 0.4) & (size < 5)]
    ends = panes.reshape(-1, 2)
    end, jamb = middles.tree.query(shapely.points(ends), "dwithin", 0.008)
    is_square = np.abs((directions(panes)[end // 2] * directions(jambs)[jamb]).sum(axis=1)) < 0.1
    return panes[np.isin(np.arange(len(ends)), end[is_square]).reshape(-1, 2).all(axis=1)]
