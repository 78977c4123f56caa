"""Faults of the tiling: overlaps, gaps, and rooms outside the outline or over a shaft."""

from collections.abc import Iterator

import shapely

from layoutstudio.layout.model import SHAFT
from layoutstudio.layout.plan.shapes import Shape, grown, parts, shape_of
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.units import area_text

from .fault import Fault, Problem

HAIRLINE = 0.02  # metres


def shafts_of(building: Building) -> list[Shape]:
    return [shape_of(obstacle) for obstacle in building.layout.obstacles if obstacle.label == SHAFT]


def tiling_faults(building: Building) -> Iterator[Fault]:
    shapes, shell, hair, title = building.shapes, building.shell, HAIRLINE * building.metre, building.title
    covered, shafts = shapely.union_all(shapes), shapely.union_all(shafts_of(building))

    def solid(shape: Shape) -> list[Shape]:
        return [part for part in parts(shape, hair**2) if not grown(part, -hair / 2).is_empty]

    if shapely.area(shapes).sum() - covered.area > hair**2:
        for first, second in shapely.STRtree(shapes).query(shapes, "intersects").T:
            if first < second and (shared := solid(shapes[first] & shapes[second])):
                text = f"The {title(first)} and the {title(second)} overlap"
                yield Fault(Problem.OVERLAP, text, shapely.union_all(shared))
    if (covered - shell).area > hair**2:
        for room, shape in enumerate(shapes):
            if outside := solid(shape - shell):
                yield Fault(Problem.SPILL, f"The {title(room)} reaches outside the outline", outside[0])
    if (covered & shafts).area > hair**2:
        for room, shape in enumerate(shapes):
            if over := solid(shape & shafts):
                yield Fault(Problem.OVERLAP, f"The {title(room)} covers a shaft", over[0])
    for gap in solid(shell - covered - shafts):
        yield Fault(Problem.GAP, f"A gap of {area_text(gap.area, building.units)} is in no room", gap)
