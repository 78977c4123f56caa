"""Proposals for plans: the generator's boxes, tiled, fitted with doors and chosen by the check."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from layoutstudio.engine.generation.generator import BoxEstimate, NoiseSchedule, Pruning, unknown_elements
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import UNLABELLED, Floats, Ints, Task, reading_order, to_boxes, to_numbers
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.check import Problem, Strictness, faults
from layoutstudio.layout.plan.shapes import Shape, parts
from layoutstudio.layout.plan.walls import Building

from .selection import (
    FAULT_COST,
    RASTER,
    PlanCandidate,
    agreement,
    best_plan,
    likeness,
    raster,
    rasters,
    with_openings_planned,
)
from .site import Site
from .tiling import FreeSpace, Tiling

PLAN_SCHEDULE = NoiseSchedule(
    tuple(np.geomspace(2.5, 0.03, 10)), temperature=0.8, noise_scale=0.9
)  # it stops early, as tiling does the rest
CANDIDATES, LATER_CANDIDATES = 6, 3  # they share one count, or the emptiest would always win
SHORTLIST = 4  # of them are tiled
CONSENSUS_WEIGHT = 4  # what being like the other candidates is worth, beside a fault
OVERSAMPLING = 3  # times as many candidates start as are finished
PRUNING_STEP = 4  # by which a candidate's rooms have found their places
BRANCHES = 2  # ways in which each survivor is finished
MAX_ROUNDS = 3  # of candidates, while none passes the check
MISSING_ROOM_COST = 0.25
MAX_NEW = 24
MAX_HAND_ERROR = 0.04  # the most that a hand misses an edge by, as a share of the outline
MIN_FULL_HOME_AREA = 65  # square metres; a smaller one may do without an expected room, and cook in its living room
MIN_AREA_PER_ROOM = 2.5  # square metres of free space for each new room
UNFIXABLE = set(Problem) - {Problem.GAP, Problem.UNREACHABLE}

Candidates = list[list[Element]]


def sample_rooms(
    site: Site,
    task: Task,
    rooms: Sequence[Element],
    sought: BoxEstimate,
    schedule: NoiseSchedule,
    rng: np.random.Generator,
    count: int,
    pruning: Pruning | None = None,
) -> Candidates:
    """Rough rooms. Those that have no label take the model's."""
    estimates = site.generator.sample(site.conditioning, task, sought, schedule, rng, count, pruning)
    return [
        [
            (room if room.label or task != Task.COMPLETE else replace(room, label=site.kit.names[label])).at(box)
            for room, label, box in zip(rooms, labels, to_boxes(edges.clip(0, 1).round(3), site.frame), strict=True)
        ]
        for labels, edges in zip(estimates.labels, estimates.edges, strict=True)
    ]


class CandidatePool:
    """The early estimates of many candidates. Only those most like the rest are sampled to the end."""

    def __init__(self, site: Site) -> None:
        self._site, self.rasters = site, np.zeros((0, RASTER**2), np.int64)

    def pruning(self, count: int) -> Pruning:
        def survivors(estimates: BoxEstimate) -> Ints:
            found = np.array(
                [raster(*estimate) for estimate in zip(estimates.labels, estimates.edges.clip(0, 1), strict=True)]
            )
            self.rasters = np.vstack([self.rasters, found])
            penalty = MISSING_ROOM_COST * _missing_rooms(self._site, estimates.labels) - CONSENSUS_WEIGHT * agreement(
                found, self.rasters
            ).mean(1)
            return np.resize(np.argsort(penalty, kind="stable")[: max(count // BRANCHES, 1)], count)

        return Pruning(PRUNING_STEP, survivors)


def choose_plan(
    site: Site,
    draw: Callable[[int], Candidates],
    may_drop: bool,
    shown: Sequence[Proposal],
    extra_cost: Callable[[Tiling], float] = lambda _: 0,
    pool: CandidatePool | None = None,
) -> PlanCandidate:
    """Samples, tiles and checks candidates. The first proposal is the most typical, and later ones unlike `shown`."""
    space, found = FreeSpace(site), []
    earlier = [[site.imported(room) for room in proposal.elements] for proposal in shown[-8:] if proposal.elements]
    # Faults among the drawn rooms do not count against the candidates.
    existing_faults = sum(
        fault.problem in UNFIXABLE for fault in faults(Building(site.layout, site.kit), Strictness.SKETCH)
    )
    is_whole_home = may_drop and not site.layout.elements and site.free.area > MIN_FULL_HOME_AREA
    expected = {label.name for label in site.kit.labels if label.expected and is_whole_home}
    for _ in range(MAX_ROUNDS - bool(earlier)):
        candidates = draw((LATER_CANDIDATES if earlier else CANDIDATES) * site.generator.candidate_factor)
        alike = agreement(rasters(site, candidates), pool.rasters if pool else rasters(site, earlier or candidates))
        lacks = _missing_rooms(site, (to_numbers(rooms, site.kit) for rooms in candidates))
        penalty = (alike.max(1) if earlier else -CONSENSUS_WEIGHT * alike.mean(1)) + MISSING_ROOM_COST * lacks
        shortlist = np.argsort(penalty, kind="stable")[: SHORTLIST * site.generator.candidate_factor]
        tilings = [Tiling(space, candidates[index], may_drop) for index in shortlist]
        extra_costs = penalty[shortlist] + [extra_cost(tiling) for tiling in tilings]
        cost, plan = best_plan(tilings, extra_costs.tolist())
        missing = len(expected - {room.label for room in plan.rooms})
        found.append((cost + FAULT_COST / 2 * missing, plan))
        if (len(plan.faults) <= existing_faults and not missing) or site.region is not None:
            break
    return min(found, key=lambda pair: pair[0])[1]


def _missing_rooms(site: Site, candidates: Iterable[Ints]) -> Floats:
    """A cost for each candidate that lacks an expected or common room, or has two where most have one."""
    numbers = [np.r_[labels, to_numbers(site.layout.elements, site.kit)] for labels in candidates]
    counts = np.array([np.bincount(labels[labels != UNLABELLED], minlength=len(site.kit.labels)) for labels in numbers])
    wanted = (counts > 0).mean(0) ** 2 + [label.expected for label in site.kit.labels]
    return np.asarray((counts == 0) @ wanted + (counts > 1) @ (counts == 1).mean(0) ** 2)


def completions(
    layout: Layout, kit: Kit, rng: np.random.Generator, count: int | None, within: Shape, shown: Sequence[Proposal]
) -> Iterator[Proposal]:
    site, shown = Site(layout, kit, within), list(shown)
    if site.free.is_empty and (count or within is not None):
        raise LayoutError(f"there is no room for more rooms {'in this plan' if within is None else 'in that region'}")
    if count and count * 0.5 > site.free.area:
        raise LayoutError(f"{count} more rooms do not fit into the {site.area_text(site.free.area)} that are free")
    while site.free.is_empty:
        yield Proposal()

    def draw(candidates: int) -> Candidates:
        rooms = [Element() for _ in range(count or draw_count(site, rng))]
        starting, pruning = (OVERSAMPLING * candidates, pool.pruning(candidates)) if pool else (candidates, None)
        return sample_rooms(
            site, Task.COMPLETE, rooms, unknown_elements(len(rooms)), PLAN_SCHEDULE, rng, starting, pruning
        )

    while True:
        pool = None if any(proposal.elements for proposal in shown[-8:]) else CandidatePool(site)
        plan = choose_plan(site, draw, not count, shown, pool=pool)
        shown.append(plan._replace(rooms=sorted(plan.rooms, key=lambda room: -room.bounds.area)).proposal(site))
        yield shown[-1]


def draw_count(site: Site, rng: np.random.Generator) -> int:
    least = min(len(parts(site.free)), MAX_NEW)
    most = max(min(int(site.free.area / MIN_AREA_PER_ROOM), MAX_NEW), least)
    chance = site.generator.read(site.conditioning)[1][least : most + 1].astype(float) + 1e-9
    return least + int(rng.choice(len(chance), p=chance / chance.sum()))


def denoised(
    site: Site, rooms: Sequence[Element], rng: np.random.Generator, looseness: float, count: int = 1
) -> Candidates:
    """Rough rooms, in the site's metres, after a short run of the sampler. Each edge is off by about `looseness`."""
    edges, labels = site.edges(rooms).clip(-0.05, 1.05), to_numbers(rooms, site.kit)
    if UNLABELLED in labels:
        labels = np.where(labels == UNLABELLED, site.chances(rooms).argmax(1), labels)
    if looseness <= MAX_HAND_ERROR:
        task, schedule = Task.REFINE, NoiseSchedule((2 * looseness, looseness), temperature=0.8, noise_scale=0)
    else:  # past what a hand misses by, rooms may have to change places
        task, schedule = (
            Task.ARRANGE,
            replace(PLAN_SCHEDULE, levels=tuple(np.geomspace(min(2 * looseness, 1), 0.015, 6))),
        )
    order = reading_order(edges)
    sought = BoxEstimate(labels[order], edges[order], np.ones((len(rooms), 4)))
    found = sample_rooms(site, task, [rooms[index] for index in order], sought, schedule, rng, count)
    return [[candidate[index] for index in order.argsort()] for candidate in found]


def fitted(layout: Layout, kit: Kit, rooms: Sequence[Element], rng: np.random.Generator, looseness: float) -> Proposal:
    """Rough rooms, tiled into the outline around the drawn ones. They are off by `looseness` of its size, or exact."""
    site = Site(layout, kit)
    if site.free.is_empty:
        raise LayoutError("there is no room for more rooms in this plan")
    rough, space = [site.imported(room) for room in rooms], FreeSpace(site)
    candidates = (
        denoised(site, rough, rng, looseness, 1 if looseness <= MAX_HAND_ERROR else 3) if looseness else [rough]
    )
    tilings = [Tiling(space, candidate, may_drop=False) for candidate in candidates]
    return best_plan(tilings, (-likeness(site, candidates, [rough])[:, 0]).tolist())[1].proposal(site)


def missing_openings(layout: Layout, kit: Kit) -> Proposal:
    """The doors and windows that the drawn rooms lack."""
    if not layout.placed:
        raise LayoutError("doors and windows need rooms; draw or accept some first")
    site = Site(replace(layout, outline=Building(layout, kit).rings[0]), kit, strict=False)
    return with_openings_planned(site, []).proposal(site)
