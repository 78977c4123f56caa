"""Turns tilings into whole plans, and chooses among them by the same check that the user sees."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.proposal import PlanProposal, Proposal
from layoutstudio.engine.tokens import Floats, Ints, to_numbers
from layoutstudio.layout.model import Element
from layoutstudio.layout.plan.check import Fault, Strictness, faults
from layoutstudio.layout.plan.shapes import corners_of
from layoutstudio.layout.plan.walls import Building

from .openings import OpeningPlanner
from .polygon_repair import repaired_polygons
from .site import Site
from .tiling import Tiling

RASTER = 24
FAULT_COST, DETOUR_COST, MISFIT_COST = 1.0, 0.2, 0.3  # beside the share of the floor on which candidates agree


class PlanCandidate(NamedTuple):
    """New rooms and openings in a site's metres, with the faults that the check finds."""

    rooms: list[Element]
    openings: list[Element]
    faults: list[Fault]
    detour: float

    @property
    def cost(self) -> float:
        return FAULT_COST * len(self.faults) + DETOUR_COST * self.detour

    def proposal(self, site: Site) -> Proposal:
        rooms, openings = map(site.room_out, self.rooms), map(site.opening_out, self.openings)
        return PlanProposal(tuple(rooms), openings=tuple(openings), kit=site.kit)


def rooms_of(tiling: Tiling) -> list[Element]:
    """The rooms of a tiling. One that had to be added, to fill a space, gets the generator's likeliest label."""
    site, polygons = tiling.space.site, repaired_polygons(tiling.shapes(), tiling.space.free, tiling.may_drop)
    wanted = [*tiling.rooms, *(Element() for _ in polygons[len(tiling.rooms) :])]
    rooms = [room.shaped(corners_of(polygon)) for room, polygon in zip(wanted, polygons, strict=True) if polygon]
    if added := len(polygons) - len(tiling.rooms):
        for index, chances in zip(range(-added, 0), site.chances(rooms)[-added:], strict=True):
            fits = [label.narrowest <= min(rooms[index].bounds[2:]) for label in site.kit.labels]
            rooms[index] = replace(rooms[index], label=site.kit.names[int((chances + fits).argmax())])
    return rooms


def with_openings_planned(site: Site, rooms: list[Element]) -> PlanCandidate:
    """The rooms with doors and windows added, and checked."""
    building = Building(site.layout.adding(rooms), site.kit)
    openings, detour = OpeningPlanner(building).fittings()
    return PlanCandidate(rooms, openings, faults(building.with_openings(openings), Strictness.SKETCH), detour)


def raster(labels: Ints, edges: Floats) -> Ints:
    """The label at each point of a coarse grid over the site, going by the smallest bounds around it."""
    middles = (np.arange(RASTER) + 0.5) / RASTER
    across, down = ((edges[:, axis, None] < middles) & (middles < edges[:, axis + 2, None]) for axis in (0, 1))
    claim = (down[:, :, None] & across[:, None]) * (3 - (edges[:, 2:] - edges[:, :2]).prod(1))[:, None, None]
    return np.where(claim.any(0), labels[claim.argmax(0)], -1).ravel()


def rasters(site: Site, candidates: Sequence[Sequence[Element]]) -> Ints:
    return np.array([raster(to_numbers(rooms, site.kit), site.edges(rooms)) for rooms in candidates])


def agreement(mine: Ints, theirs: Ints) -> Floats:
    """[mine, theirs] the share of the floor on which two rasters have the same label."""
    floor = (mine >= 0).any(0) | (theirs >= 0).any(0)
    return np.asarray(((mine[:, None] == theirs) & (theirs >= 0)).sum(2) / max(floor.sum(), 1))


def likeness(site: Site, candidates: Sequence[Sequence[Element]], others: Sequence[Sequence[Element]]) -> Floats:
    return agreement(rasters(site, candidates), rasters(site, others))


def best_plan(tilings: Sequence[Tiling], extra_costs: Sequence[float]) -> tuple[float, PlanCandidate]:
    """The plan of least cost. Those that could no longer win are neither finished nor checked."""
    site, found = tilings[0].space.site, list[tuple[float, PlanCandidate]]()
    lower_bounds = [
        round(h + MISFIT_COST * t.cost / max(site.free.area, 10), 4) for t, h in zip(tilings, extra_costs, strict=True)
    ]
    for lower_bound, tiling in sorted(zip(lower_bounds, tilings, strict=True), key=lambda pair: pair[0]):
        if found and lower_bound >= min(cost for cost, _ in found):
            break
        plan = with_openings_planned(site, rooms_of(tiling))
        found.append((lower_bound + plan.cost + 3 * FAULT_COST * max(len(plan.rooms) - len(tiling.rooms), 0), plan))
    return min(found, key=lambda pair: pair[0])
