"""Gathers the sides of rough rooms onto shared wall lines, and onto the walls that are already there."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.layout.geometry import Point
from layoutstudio.layout.plan.shapes import Shape, clockwise, parts, sides

FIXED = -1
# How far apart two sides may be, in metres, and still be meant as one wall:
AGAINST, FACING, BESIDE, IN_LINE, ELSEWHERE = 0.7, 0.55, 0.3, 0.22, 0.06
STEP = 0.05  # new walls lie on multiples of this
SHORTEST_FIXED = 0.12  # a traced outline's tiny steps get no line each


class WallSide(NamedTuple):
    """One side of a room, along one axis."""

    place: float
    low: float
    high: float
    facing: int  # -1 if its room lies at higher values than it does, else 1
    room: int


def sides_of(ring: Sequence[Point], room: int, axis: int, slant: float) -> list[WallSide]:
    """The sides of a clockwise ring that lie across `axis`, to within this slope."""
    found = []
    for a, b in sides(ring):
        run = b[1 - axis] - a[1 - axis]
        if abs(b[axis] - a[axis]) < slant * abs(run):
            low, high = sorted((a[1 - axis], b[1 - axis]))
            found.append(WallSide((a[axis] + b[axis]) / 2, low, high, 1 if (run > 0) != axis else -1, room))
    return found


def fixed_sides(free: Shape) -> tuple[tuple[list[WallSide], list[WallSide]], bool]:
    """The walls around a free space across x and across y, and whether they are all of its boundary."""
    rings = []
    for part in parts(free):
        rings.append(clockwise(part.exterior.coords[:-1]))
        rings += [clockwise(hole.coords[:-1])[::-1] for hole in part.interiors]
    across_x, across_y = (
        [s for ring in rings for s in sides_of(ring, FIXED, axis, 1e-9) if s.high - s.low >= SHORTEST_FIXED]
        for axis in (0, 1)
    )
    return (across_x, across_y), len(across_x) + len(across_y) == sum(map(len, rings))


def shared_places(found: Sequence[WallSide], reach: float) -> list[float]:
    """Where each side ends up. The likeliest pairs join first, and a room's two opposite sides never do."""
    place, low, high, facing, room = np.array(found).round(3).T
    overlap = (np.minimum(high[:, None], high) - np.maximum(low[:, None], low)).round(3)
    fixed, alike = (room[:, None] == FIXED) | (room == FIXED), facing[:, None] == facing
    meeting = np.where(fixed, np.where(alike, AGAINST, BESIDE), np.where(alike, BESIDE, FACING))
    limit = np.where(overlap > 0.3, meeting, np.where(overlap > -0.5, IN_LINE, ELSEWHERE)) * reach + 1e-4
    distance = (np.abs(place[:, None] - place) / limit).round(4)
    firsts, seconds = np.nonzero(np.triu(distance < 1, 1) & (room[:, None] != room))
    order = np.argsort(distance[firsts, seconds], kind="stable")

    groups = [[side] for side in found]
    for first, second in zip(firsts[order].tolist(), seconds[order].tolist(), strict=True):
        a, b = groups[first], groups[second]
        if a is b or abs(_place(a) - _place(b)) >= limit[first, second]:
            continue
        clash = (s.room == t.room and (s.room == FIXED or s.facing != t.facing) for s in a for t in b)
        if not any(clash):
            a += b
            groups = [a if group is b else group for group in groups]
    return [
        _place(group) if any(side.room == FIXED for side in group) else round(round(_place(group) / STEP) * STEP, 2)
        for group in groups
    ]


def _place(group: list[WallSide]) -> float:
    for side in group:
        if side.room == FIXED:
            return side.place
    return round(sum(side.place for side in group) / len(group), 3) + 1e-5  # clear of a tie between two steps
