"""Puts the openings that were drawn, and the bare gaps, into the walls of the finished plan."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely

from layoutstudio.layout.model import DOOR, FRONT_DOOR, PASSAGE, WINDOW, Element, Layout
from layoutstudio.layout.plan.swings import swing_of
from layoutstudio.layout.plan.walls import MOST_ROOMS, OUTSIDE, OUTWARD, Building, Wall, seated

from .gaps import WallGap
from .lines import LineIndex, along_and_across, covered_part, lengths
from .spaces import FACING_DOORWAY
from .symbols import DrawnOpening

NARROWEST = 0.35  # metres
_UNSURE = "gap"  # the label of a bare gap until its wall is known


def with_openings(building: Building, drawn: Sequence[DrawnOpening], gaps: Sequence[WallGap]) -> tuple[Layout, int]:
    """The plan, which is in metres, and how many of the symbols lie in no wall."""
    edges = LineIndex(np.array([edge[:2] for edge in building.edges]).reshape(-1, 2, 2))
    bare = [DrawnOpening(_UNSURE if gap.label is None else gap.label, gap.line[None]) for gap in gaps]
    ranked = sorted(drawn, key=lambda each: (each.hinge is None, each.label is None, -lengths(each.segments).max()))
    placed, loose = list[tuple[Wall, DrawnOpening]](), 0
    for number, opening in enumerate([*ranked, *bare][: 10 * MOST_ROOMS]):
        seats = list(_seats(building, edges, opening))
        loose += not seats and number < len(ranked) and lengths(opening.segments).max() > 0.6
        for seat in seats:
            _place(placed, seat, opening)
    elements = [seated(Element(opening.label), seat, 1) for seat, opening in placed]
    building = Building(replace(building.layout, openings=tuple(elements)), building.kit)
    found = [(e, opening) for e, (_, opening) in zip(elements, placed, strict=True) if e.key in building.seats]
    labels = _with_an_entrance(building, {element.key: _label(building, element) for element, _ in found})
    openings = (_hung(building, replace(e, label=labels[e.key]), opening) for e, opening in found)
    return replace(building.layout, openings=tuple(openings)), loose


def _seats(building: Building, edges: LineIndex, opening: DrawnOpening) -> Iterator[Wall]:
    """The nearest of the walls that most of it runs along. Windows that were drawn as one may lie in several."""
    segments, reach = opening.segments, max(building.outer_reach, building.inner_thickness / 2) + 0.2
    near = edges.near(shapely.multilinestrings(shapely.linestrings(segments)), reach)
    for _ in range(1 if opening.label in (DOOR, FRONT_DOOR, _UNSURE) else 12):
        runs = [(at, *covered_part(edges.segments[at], segments, reach)) for at in near]
        widest = max((high - low for _, low, high, _ in runs), default=0)
        if widest < NARROWEST:
            return
        at, low, high, _ = min(
            (run for run in runs if run[2] - run[1] > 0.8 * widest), key=lambda run: round(run[3], 2)
        )
        yield building.edges[at].part(float(low), float(high))
        along, across = along_and_across(edges.segments[at], segments)
        segments = segments[
            (np.abs(across).max(axis=1) >= reach) | (along.max(axis=1) <= low) | (along.min(axis=1) >= high)
        ]


def _place(placed: list[tuple[Wall, DrawnOpening]], seat: Wall, opening: DrawnOpening) -> None:
    """Unless another is there already. Two swings that meet tip to tip are one double door."""
    for at, (other, earlier) in enumerate(placed):
        if math.dist(other.start, seat.start) > other.length + seat.length + 1:
            continue
        (low, off), (high, end_off) = sorted(other.locate(end) for end in seat[:2])
        if max(abs(off), abs(end_off)) > 0.35 or high - low < 0.9 * seat.length:
            continue
        overlap = min(high, other.length) - max(low, 0)
        if overlap > 0.25 * min(seat.length, other.length):
            return
        hinges = [each.hinge for each in (opening, earlier) if each.hinge is not None]
        if len(hinges) == 2 and overlap > -0.06 and math.dist(*hinges) > 0.9 * (seat.length + other.length):
            placed[at] = other.part(min(low, 0), max(high, other.length)), earlier._replace(hinge=None, tip=None)
            return
    placed.append((seat, opening))


def _label(building: Building, opening: Element) -> str:
    seat = building.seats[opening.key]
    is_outer = OUTSIDE in seat[2:]
    if opening.label is None:
        return WINDOW if is_outer or any(map(building.is_open_air, seat[2:])) else DOOR
    if opening.label == _UNSURE and not is_outer:
        return DOOR if seat.length <= FACING_DOORWAY + 0.01 else PASSAGE
    return opening.label


def _with_an_entrance(building: Building, labels: dict[int, str]) -> dict[int, str]:
    """CAD keeps all doors on one layer. The front door is the one from outside into the best room to arrive in.

    Without one, a bare gap of a door's width is it. The other gaps in the outer walls are windows.
    """

    def merit(key: int) -> tuple[bool, float, float]:
        seat, is_drawn = building.seats[key], labels[key] == DOOR
        indoors = [room for room in seat[2:] if room >= 0 and not building.is_open_air(room)]
        passage = building.labels[indoors[0]].passage if indoors else 0
        return is_drawn, passage - 0.5 * (OUTSIDE not in seat[2:]), -abs(seat.length - (1.1 if is_drawn else 0.95))

    def leads_in(key: int) -> bool:
        seat = building.seats[key]
        is_door = labels[key] == DOOR or (labels[key] == _UNSURE and 0.7 < seat.length < 1.15)
        porches = [building.rooms[room] for room in seat[2:] if room >= 0 and building.is_open_air(room)]
        into_hall = any(room >= 0 and building.labels[room].passage >= 1 for room in seat[2:])
        return is_door and sum(map(building.is_open_air, seat[2:])) == 1 and (not porches or into_hall)

    entrance = None if FRONT_DOOR in labels.values() else max(filter(leads_in, labels), key=merit, default=None)
    return {
        key: FRONT_DOOR if key == entrance else WINDOW if label == _UNSURE else label for key, label in labels.items()
    }


def _hung(building: Building, door: Element, drawn: DrawnOpening) -> Element:
    """On the jamb and to the side that its swing shows."""
    if drawn.hinge is None or drawn.tip is None:
        return door
    seat = building.seats[door.key]
    (along, off), (_, tip_off) = (seat.locate(point.tolist()) for point in (drawn.hinge, drawn.tip))
    usual = swing_of(building, door, seat)
    is_flipped, is_outward = (along > seat.length / 2) != usual.from_end, (tip_off > off) != (usual.side > 0)
    return replace(door, flip=is_flipped or None, extra={OUTWARD: True} if is_outward else {})
