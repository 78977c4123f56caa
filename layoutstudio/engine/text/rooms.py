"""Turns the placer's candidates into a plan: ranks them, refines the best and tiles them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from layoutstudio.engine.generation.arrange import check_listed
from layoutstudio.engine.plans.arrange import check_fit
from layoutstudio.engine.plans.propose import denoised
from layoutstudio.engine.plans.selection import PlanCandidate, likeness, rooms_of, with_openings_planned
from layoutstudio.engine.plans.site import Site
from layoutstudio.engine.plans.tiling import FreeSpace, Tiling
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import Floats, Ints, plan_context, plan_size, to_boxes, to_edges
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from .features import from_fields
from .placement import PlacementProblem

FINALISTS = 4
COMFORTABLE_AREA_FACTOR = 1.6  # times its label's smallest area: what a room is left before others are added
LOOSENESS = 0.02  # how far the placer's walls are off, as a share of the outline
VIOLATION_COST, FAULT_COST, EXTRA_ROOM_COST = 0.5, 0.03, 0.3  # beside the share of the floor on which candidates agree


class RoomComposition:
    """The `CompositionRules` of plans."""

    def __init__(self, kit: Kit) -> None:
        self.kit, self.is_page = kit, False

    def check(self, layout: Layout, sought: Sequence[Element]) -> None:
        check_listed(layout, self.kit, sought)

    def implied_that_fit(self, layout: Layout, implied: Sequence[int], named: Sequence[int]) -> list[int]:
        """The implied rooms that there is floor for, one of each label before a second of any."""
        site = Site(layout, self.kit)
        needs = [COMFORTABLE_AREA_FACTOR * label.smallest for label in site.kit.labels]
        spare, kept = site.free.area - sum(needs[label] for label in named), []
        turns = [
            (implied[:place].count(label), -site.kit.labels[label].passage, label)
            for place, label in enumerate(implied)
        ]
        for *_, label in sorted(turns):
            if needs[label] <= spare:
                kept.append(label)
                spare -= needs[label]
        return kept

    def surroundings(self, layout: Layout) -> tuple[Ints, Floats, tuple[float, float]]:
        walled = layout if layout.outline else replace(layout, outline=layout.canvas.corners)
        return *plan_context(walled, self.kit, layout.frame), plan_size(layout, self.kit, layout.frame)

    def proposal(
        self, placement: PlacementProblem, fields: Floats, rng: np.random.Generator, shown: Sequence[Proposal]
    ) -> Proposal:
        return _best_proposal(placement, fields, rng, shown)


def _best_proposal(
    placement: PlacementProblem, fields: Floats, rng: np.random.Generator, shown: Sequence[Proposal]
) -> Proposal:
    """The first is the candidate most like the others, and later ones are unlike those `shown`."""
    site = Site(placement.layout, placement.kit)
    if site.free.is_empty:
        raise LayoutError("this plan is full; delete or shrink a room to make space, or split one")
    wanted = [replace(room, polygon=None, size=None) for room in placement.sought]
    check_fit(site, [Element(room.label) for room in wanted], area_factor=0.3)
    edges = from_fields(fields).clip(0, 1)
    candidates = [
        [site.imported(room.at(box)) for room, box in zip(wanted, to_boxes(each, placement.frame), strict=True)]
        for each in edges
    ]
    earlier = [[site.imported(room) for room in proposal.elements] for proposal in shown[-8:] if proposal.elements]

    def fitness(among: Sequence[Sequence[Element]]) -> Floats:
        alike = likeness(site, among, earlier or candidates)
        return -alike.max(1) if earlier else alike.mean(1)

    space, finalists = FreeSpace(site), []
    for row in np.argsort(VIOLATION_COST * placement.violations(edges) - fitness(candidates), kind="stable")[
        :FINALISTS
    ]:
        (rough,) = denoised(site, candidates[row], rng, LOOSENESS) if LOOSENESS else [candidates[row]]
        finalists.append(rooms_of(Tiling(space, rough, may_drop=False)))
    lower_bounds = [_cost(placement, site, rooms) for rooms in finalists] - fitness(finalists)
    found: list[tuple[float, PlanCandidate]] = []
    for row in np.argsort(
        lower_bounds, kind="stable"
    ):  # fitting doors is slow, so only while a candidate could still win
        if not found or lower_bounds[row] < min(cost for cost, _ in found):
            plan = with_openings_planned(site, finalists[row])
            found.append((lower_bounds[row] + FAULT_COST * plan.cost, plan))
    return min(found, key=lambda pair: pair[0])[1].proposal(site)


def _cost(placement: PlacementProblem, site: Site, rooms: Sequence[Element]) -> float:
    """That of going against the text, and of rooms that the tiling had to add or leave out."""
    boxes = {room.key: site.room_out(room).bounds for room in rooms}
    if any(room.key not in boxes for room in placement.sought):
        return 100.0 + sum(room.key not in boxes for room in placement.sought)
    edges = to_edges([boxes[room.key] for room in placement.sought], placement.frame)
    return VIOLATION_COST * float(placement.violations(edges[None])[0]) + EXTRA_ROOM_COST * (
        len(rooms) - len(placement.sought)
    )
