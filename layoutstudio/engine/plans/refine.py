"""Tiles roughly drawn rooms into a plan, and adapts proposed rooms to an edit."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import shapely

from layoutstudio.engine.generation.generator import BoxEstimate, NoiseSchedule
from layoutstudio.engine.proposal import PlanProposal, Proposal
from layoutstudio.engine.tokens import Task, reading_order, to_boxes, to_numbers
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.check import Problem, Strictness, faults
from layoutstudio.layout.plan.shapes import Shape, clean_outline, grown, parts, shape_of
from layoutstudio.layout.plan.walls import Building

from .propose import denoised
from .selection import rooms_of, with_openings_planned
from .site import Site
from .tiling import FreeSpace, Tiling, align_to_grid

UNTILED = (Problem.GAP, Problem.OVERLAP, Problem.SPILL)
MIN_COVERAGE = 0.8  # rooms that cover less of the free space than this are a beginning, and are not stretched
WALL_REACH = 0.7
MAX_CRACK = 0.7  # metres: a narrower gap beside rough rooms is theirs
MAX_DENOISED = 32


def refinement(layout: Layout, kit: Kit, keys: Collection[int] | None, hand_error: float) -> Proposal:
    chosen = [room for room in layout.placed if not room.locked and (keys is None or room.key in keys)]
    if layout.outline:
        clean_outline(layout.outline)
    if not chosen or _is_tiled(Building(layout, kit)):
        return Proposal()
    rest = layout.without(room.key for room in chosen)
    around = Box.around(room.bounds for room in layout.placed)
    site = Site(rest if layout.outline else replace(rest, outline=around.corners), kit)
    rough = [site.imported(room) for room in chosen]
    for room, shape in zip(chosen, map(shape_of, rough), strict=True):
        inside = (shape & site.shell).area
        if shape.distance(site.shell) > 0.3 or (shape.area > 2 and inside < 0.3 * shape.area):
            raise site.outside(room)
    if site.free.is_empty:
        return Proposal()
    if not layout.outline:
        site.raw_conditioning = site.raw_conditioning._replace(context=None)
    if len(rough) <= MAX_DENOISED:
        (rough,) = denoised(site, rough, np.random.default_rng(0), hand_error)
    space, reach = FreeSpace(site), WALL_REACH * (hand_error / 0.01) ** 0.5
    covered = shapely.union_all([shape_of(room) for room in rough])
    if not layout.outline or (covered & site.free).area < MIN_COVERAGE * site.free.area:
        space = FreeSpace(site, _footprint(space, rough, reach) or None)
    rooms = [site.room_out(room) for room in rooms_of(Tiling(space, rough, False, reach))[: len(rough)]]
    changed = (new for new, old in zip(rooms, chosen, strict=True) if set(new.corners) != set(old.corners))
    return PlanProposal(tuple(changed), kit=kit)


def _is_tiled(building: Building) -> bool:
    return len(building.rings) == 1 and not any(
        fault.problem in UNTILED for fault in faults(building, Strictness.SKETCH)
    )


def _footprint(space: FreeSpace, rooms: Sequence[Element], reach: float) -> Shape:
    """What the rooms cover once their walls are shared, with the cracks between them."""
    boxes = shapely.box(*np.array(align_to_grid(space, rooms, reach)[1]).T)
    covered = grown(grown(shapely.union_all(boxes), MAX_CRACK / 2), -MAX_CRACK / 2)
    return shapely.MultiPolygon(
        parts(shapely.set_precision(shapely.set_precision(covered & space.free, 1e-5), 0), 0.05)
    )


def followed(
    before: Layout, after: Layout, kit: Kit, ghosts: Sequence[Element], level: float, region: Box | None
) -> Proposal:
    """The ghosts that were made for `before`, after a short run of the sampler from this noise level."""
    old, site = Site(before.with_elements(()), kit), Site(after, kit, region and shape_of(Element(box=region)))
    if site.free.is_empty:
        return Proposal()
    rough = [site.imported(ghost) for ghost in ghosts]
    if before.outline != after.outline:  # a ghost on a wall that moved far goes along
        rough = [_stretched(room, old.imported(ghost), old, site) for room, ghost in zip(rough, ghosts, strict=True)]
    if level:
        edges, labels = site.edges(rough).clip(0, 1), to_numbers(rough, kit)
        order, schedule = (
            reading_order(edges),
            NoiseSchedule(tuple(np.geomspace(level, 0.012, 3)), temperature=0.7, noise_scale=0),
        )
        sought = BoxEstimate(labels[order], edges[order], np.ones((len(order), 4)))
        found = site.generator.sample(site.conditioning, Task.COMPLETE, sought, schedule, np.random.default_rng(0), 1)
        change = found.edges[0, order.argsort()] - edges
        # Small changes would only make the walls jitter.
        edges = edges + change * (np.abs(change) * (site.frame[2:] * 2) > 0.3)
        rough = [
            replace(room, box=box, polygon=None) for room, box in zip(rough, to_boxes(edges, site.frame), strict=True)
        ]
    return with_openings_planned(
        site, rooms_of(Tiling(FreeSpace(site), rough, may_drop=True, reach=WALL_REACH))
    ).proposal(site)


def _stretched(room: Element, was: Element, old: Site, site: Site) -> Element:
    edges = list(room.bounds.edges)
    for side in range(4):
        if abs(was.bounds.edges[side] - old.frame.edges[side]) < 1e-3:
            edges[side] = site.frame.edges[side]
    return room.at(Box.between((edges[0], edges[1]), (edges[2], edges[3])))
