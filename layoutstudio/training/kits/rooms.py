"""Learns whether layouts are plans, whose rooms tile an outline, and what each kind of room needs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from layoutstudio.layout.model import Layout
from layoutstudio.layout.units import metres_in, unit_named

SEAM = 0.2  # metres: rooms this close are drawn on either side of one wall
SLACK = 0.15  # the share of a plan that may be left to such walls
DOUBLED = 0.03  # and the share that two rooms may both claim
USUALLY = 0.8  # of the layouts must be plans
RARELY = 3  # percent of real rooms are below a label's `narrowest` or `smallest`


def are_plans(layouts: Sequence[Layout]) -> bool:
    return sum(map(_is_plan, layouts)) >= USUALLY * len(layouts)


def _is_plan(layout: Layout) -> bool:
    """A grid of pixels may tile too, but rooms have a real size."""
    if not unit_named(layout.units or "") or len(layout.elements) < 2:
        return False
    rooms, whole = _rooms(layout), _shape(outlined(layout).outline or ())
    floor = shapely.union_all(rooms)
    fills = floor.symmetric_difference(whole).area <= SLACK * whole.area
    is_roomy = floor.area * _metres(layout) ** 2 >= len(rooms)  # and a page in millimetres is no plan
    return bool(fills and is_roomy and shapely.area(rooms).sum() <= (1 + DOUBLED) * floor.area)


def outlined(layout: Layout) -> Layout:
    """A plan that came without an outline gets the one around its rooms."""
    if layout.outline:
        return layout
    reach = SEAM / _metres(layout)
    grown = shapely.union_all(shapely.buffer(_rooms(layout), reach, join_style="mitre"))
    parts = shapely.get_parts(grown.buffer(-reach, join_style="mitre"))
    largest = max(parts, key=lambda part: part.area, default=shapely.Polygon())
    return replace(layout, outline=tuple(largest.simplify(reach / 20).exterior.coords[:-1]) or layout.canvas.corners)


def room_fields(plans: Sequence[Layout]) -> dict[str, dict[str, Any]]:
    """For each label, the fields of a `Label` that are about rooms."""
    facts = defaultdict(list)
    for plan in plans:
        rooms, metres = _rooms(plan), _metres(plan)
        grown = shapely.buffer(rooms, SEAM / metres)
        neighbours = shapely.intersects(grown[:, None], rooms).sum(1) - 1
        outer_wall = shapely.length(shapely.intersection(grown, _shape(plan.outline or ()).boundary)) * metres
        for element, room, count, wall in zip(plan.elements, rooms, neighbours, outer_wall, strict=True):
            width = min(element.bounds[2:]) * metres
            facts[element.label or ""].append((width, room.area * metres**2, count / max(len(rooms) - 1, 1), wall > 1))
    return {label: _fields(*np.array(rows).T) for label, rows in facts.items()}


def _fields(width: np.ndarray, area: np.ndarray, company: np.ndarray, outer: np.ndarray) -> dict[str, Any]:
    daylight = bool(outer.mean() > 0.85 and np.median(area) > 6)  # a cupboard on an outer wall needs no window
    return {
        "narrowest": round(float(np.percentile(width, RARELY)), 2),
        "smallest": round(float(np.percentile(area, RARELY)), 1),
        "passage": round(float(company.mean() ** 3), 2),  # the way to other rooms is one that touches them all
        "daylight": daylight,
        "needs_daylight": daylight and bool(outer.mean() > 0.97),
    }


def _metres(layout: Layout) -> float:
    return metres_in(layout.units or "")


def _shape(corners: Sequence[tuple[float, float]]) -> Any:
    return shapely.make_valid(shapely.Polygon(corners if len(corners) > 2 else None), method="structure")


def _rooms(layout: Layout) -> np.ndarray:
    return np.array([_shape(element.corners) for element in layout.elements])
