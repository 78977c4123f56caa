"""Party walls: marking stretches of the outline, and keeping them on it when it changes."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import WINDOW, Layout, Segment

from .walls import OUTSIDE, TOUCHING, Building, Wall

Span = tuple[float, float]  # from where to where along a wall


def outer_walls(building: Building) -> list[Wall]:
    return [edge for edge in building.edges if edge.room == OUTSIDE]


def stretch_at(building: Building, point: Point, reach: float) -> tuple[Wall, Span, bool] | None:
    """The side of the outline near a point, its marked or unmarked stretch there, and whether that is marked."""
    side = min(outer_walls(building), key=lambda wall: wall.distance(point), default=None)
    if side is None or side.distance(point) > reach:
        return None
    at, start = min(max(side.locate(point)[0], 0), side.length), 0.0
    for low, high in building.blind_spans(side):
        if at <= high:
            return (side, (low, high), True) if at >= low else (side, (start, low), False)
        start = high
    return side, (start, side.length), False


def marked(building: Building, side: Wall, span: Span, blind: bool) -> Layout:
    """With a stretch of one side made a party wall or a free one. A party wall loses its unlocked windows."""
    low, high = span
    spans = [
        piece
        for start, end in building.blind_spans(side)
        for piece in ((start, min(end, low)), (max(start, high), end))
        if piece[1] - piece[0] > TOUCHING * building.metre
    ]
    walls = (
        segment
        for wall in outer_walls(building)
        for segment in _segments(
            wall, _joined([*spans, *[span] * blind]) if wall == side else building.blind_spans(wall)
        )
    )
    layout = replace(building.layout, blind_walls=tuple(walls))
    now = Building(layout, building.kit)
    windows = (o for o in layout.openings if o.label == WINDOW and not o.locked and o.key in building.seats)
    seats = ((window.key, building.seats[window.key]) for window in windows if blind and side in building.hosts(window))
    return layout.without(key for key, seat in seats if now.blind_spans(seat))


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1] + 1e-6:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined


def _segments(wall: Wall, spans: Iterable[Span]) -> Iterator[Segment]:
    for start, end in spans:
        x1, y1, x2, y2 = (round(value, 6) + 0.0 for value in (*wall.at(start), *wall.at(end)))
        yield x1, y1, x2, y2


def carrying_party_walls(before: Building, after: Layout) -> Layout:
    """`after` with the party walls on the sides that the edit moved, and without those whose side is gone."""
    old = before.layout
    if not old.blind_walls or (old.blind_walls, old.units) != (after.blind_walls, after.units):
        return after
    if old.outline == after.outline:
        return after
    now = Building(after, before.kit)
    was, sides = outer_walls(before), outer_walls(now) if after.outline else []
    found = {side: before.blind_spans(side) for side in sides}  # what lies on a side already
    for side in was:
        if (spans := before.blind_spans(side)) and (moved := _successor(side, was, sides)):
            found[moved] += (_carried(span, side, moved, before.metre) for span in spans)
    wide = {side: [s for s in _joined(spans) if s[1] - s[0] > TOUCHING * now.metre] for side, spans in found.items()}
    return replace(after, blind_walls=tuple(wall for side, spans in wide.items() for wall in _segments(side, spans)))


def _successor(side: Wall, was: list[Wall], sides: list[Wall]) -> Wall | None:
    """The new side that an old one became: one that keeps a corner of it, or else the nearest that faces its way."""
    if side in sides:
        return side
    alike = [new for new in sides if new not in was and math.dist(new.along, side.along) < 1.2]
    if hinged := [new for new in alike if new.start == side.start or new.end == side.end]:
        return min(hinged, key=lambda new: math.dist(new.along, side.along))
    beside = [new for new in alike if side.locate(new.start)[0] < side.length and side.locate(new.end)[0] > 0]
    return min(beside, key=lambda new: new.distance(side.at(side.length / 2)), default=None)


def _carried(span: Span, side: Wall, moved: Wall, metre: float) -> Span:
    """An end in a corner stays in that corner, and any other keeps its place along the wall."""
    start, end = (min(max(moved.locate(side.at(at))[0], 0), moved.length) for at in span)
    return 0 if span[0] < TOUCHING * metre else start, moved.length if span[1] > side.length - TOUCHING * metre else end
