"""Brings rooms nearer to their target areas, by moving their walls and tiling again."""

import math
from collections.abc import Iterator, Sequence

from layoutstudio.layout.model import AREA, Element
from layoutstudio.layout.plan.shapes import signed_area

from .selection import PlanCandidate, rooms_of, with_openings_planned
from .site import Site
from .tiling import FreeSpace, Tiling

AREA_TOLERANCE = 0.03
MAX_MOVES = 8
MAX_WALL_MOVE = 0.8  # metres, in one move


def target_area(room: Element) -> float | None:
    area = room.extra.get(AREA)
    return float(area) if isinstance(area, int | float) and area > 0 else None


def _area_error(room: Element, area: float) -> float:
    return abs(math.log(max(area, 0.01) / target)) if (target := target_area(room)) else 0


def misfit(tiling: Tiling) -> float:
    return sum(
        _area_error(room, tiling.cells.area(mine)) for room, mine in zip(tiling.rooms, tiling.owned, strict=True)
    )


def _area_errors(plan: PlanCandidate) -> list[float]:
    return [_area_error(room, signed_area(room.corners)) for room in plan.rooms]


def resized(site: Site, plan: PlanCandidate) -> PlanCandidate:
    def cost(plan: PlanCandidate) -> float:
        return round(sum(_area_errors(plan)) + plan.cost + 0.005 * sum(len(room.corners) for room in plan.rooms), 4)

    space, stuck = FreeSpace(site), set[int]()
    for _ in range(MAX_MOVES):
        error, index = max((error * (index not in stuck), index) for index, error in enumerate(_area_errors(plan)))
        if error < AREA_TOLERANCE:
            break
        tried = (rooms_of(Tiling(space, rooms, False, reach=0.05)) for rooms in _moves(plan.rooms, plan.rooms[index]))
        best = min(
            (with_openings_planned(site, rooms) for rooms in tried if len(rooms) == len(plan.rooms)),
            key=cost,
            default=plan,
        )
        if cost(best) < cost(plan):
            plan = best
        else:
            stuck.add(index)
    return plan


def _moves(rooms: Sequence[Element], room: Element) -> Iterator[list[Element]]:
    """The rooms with one of this room's four walls moved as far as would give it its area, or half that."""
    lacking = (target_area(room) or 0) - signed_area(room.corners)
    for side, line in enumerate(room.bounds.edges):
        axis = side % 2
        low, high = room.bounds.span(1 - axis)
        step = max(min(lacking / (high - low), MAX_WALL_MOVE), -MAX_WALL_MOVE) * (1 if side > 1 else -1)
        beside = [min(high, o.bounds.span(1 - axis)[1]) - max(low, o.bounds.span(1 - axis)[0]) > 0.01 for o in rooms]
        for share in (1, 0.5):
            yield [
                other.shaped(_moved(corner, axis, line, step * share) for corner in other.corners) if near else other
                for other, near in zip(rooms, beside, strict=True)
            ]


def _moved(corner: tuple[float, float], axis: int, line: float, step: float) -> tuple[float, float]:
    step *= abs(corner[axis] - line) < 1e-4
    return (corner[0], corner[1] + step) if axis else (corner[0] + step, corner[1])
