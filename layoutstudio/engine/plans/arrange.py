"""Plans for rooms whose labels, and perhaps areas or sizes, are given."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely

from layoutstudio.engine.generation.generator import BoxEstimate
from layoutstudio.engine.proposal import PlanProposal, Proposal
from layoutstudio.engine.tokens import Task, to_numbers
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import AREA, Element, Layout
from layoutstudio.layout.plan.shapes import corners_of, parts, shape_of, wider_than

from .areas import misfit, resized, target_area
from .propose import CANDIDATES, PLAN_SCHEDULE, Candidates, choose_plan, sample_rooms
from .selection import likeness
from .site import Site
from .tiling import SLIVER_WIDTH, FreeSpace, align_to_grid

MIN_AREA_FACTOR = 0.6  # listed rooms may shrink to this share of their label's smallest


def check_fit(site: Site, rooms: Sequence[Element], area_factor: float = MIN_AREA_FACTOR) -> None:
    """`rooms` are in the site's metres."""
    labels = [site.kit.label(room.label) for room in rooms]
    needs = [target_area(room) or area_factor * label.smallest for room, label in zip(rooms, labels, strict=True)]
    if sum(needs) > site.free.area * 1.02:
        names = [label.name for label in labels]
        totals = {name: sum(n for n, other in zip(needs, names, strict=True) if other == name) for name in names}
        most = max(totals, key=lambda name: totals[name])
        raise LayoutError(
            f"these rooms need at least {site.area_text(sum(needs))}, and {site.area_text(site.free.area)} are free; "
            f"{site.area_text(totals[most])} of that is for {names.count(most)} × {most}"
        )


def arrangements(
    layout: Layout, kit: Kit, waiting: Sequence[Element], rng: np.random.Generator, shown: Sequence[Proposal]
) -> Iterator[Proposal]:
    """Rooms of a given size keep it, even where the plan then has gaps. The others tile what is left."""
    shown, sized, loose = list(shown), [r for r in waiting if r.size], [r for r in waiting if not r.size]
    site = Site(layout, kit)
    if waiting and site.free.is_empty:
        raise LayoutError("there is no room for more rooms in this plan")
    check_fit(site, [site.area_in_metres(room) for room in loose])
    while True:
        placed = _placed(site, waiting, rng, shown) if sized else []
        rest = Site(layout.with_elements([*layout.placed, *placed]), kit, strict=False) if placed and loose else site
        proposal = arranged(site if rest.free.is_empty else rest, loose, rng, shown) if loose else PlanProposal(kit=kit)
        shown.append(replace(proposal, elements=(*placed, *proposal.elements)))
        yield shown[-1]


def arranged(site: Site, rooms: Sequence[Element], rng: np.random.Generator, shown: Sequence[Proposal]) -> Proposal:
    targets = [replace(site.area_in_metres(room), polygon=None) for room in rooms]

    def draw(candidates: int) -> Candidates:
        sizes = [_proportioned(area, rng) if (area := target_area(room)) else None for room in targets]
        return _sample(site, targets, sizes, rng, candidates)

    plan = choose_plan(site, draw, False, shown, misfit)
    proposal = resized(site, plan).proposal(site)
    extras = {room.key: {name: value for name, value in room.extra.items() if name != AREA} for room in rooms}
    return replace(proposal, elements=tuple(replace(e, extra=extras.get(e.key, {})) for e in proposal.elements))


def _proportioned(area: float, rng: np.random.Generator) -> tuple[float, float]:
    width = math.sqrt(area) * rng.uniform(1.05, 1.25) ** rng.choice((-1, 1))
    return width, area / width


def _sample(
    site: Site,
    rooms: Sequence[Element],
    sizes: Sequence[tuple[float, float] | None],
    rng: np.random.Generator,
    candidates: int,
) -> Candidates:
    edges = (np.array([(0, 0, *(size or (0, 0))) for size in sizes]) / (site.frame[2:] * 2)).clip(0, 1).round(4)
    unsure = np.repeat([[size is None] for size in sizes], 4, 1).astype(float)
    task, sought = Task.PLACE if any(sizes) else Task.ARRANGE, BoxEstimate(to_numbers(rooms, site.kit), edges, unsure)
    return sample_rooms(site, task, rooms, sought, PLAN_SCHEDULE, rng, candidates)


def _placed(site: Site, rooms: Sequence[Element], rng: np.random.Generator, shown: Sequence[Proposal]) -> list[Element]:
    """Those of the rooms that have a size, moved against their neighbours but never stretched."""
    sizes = [room.size and (room.size[0] / site.metre, room.size[1] / site.metre) for room in rooms]
    candidates = _sample(site, [replace(room, polygon=None) for room in rooms], sizes, rng, CANDIDATES)
    earlier = [[site.imported(room) for room in proposal.elements] for proposal in shown[-8:]]
    alike = likeness(site, candidates, earlier or candidates)
    covered = [(shapely.union_all([*map(shape_of, rooms)]) & site.free).area / site.free.area for rooms in candidates]
    best = candidates[int(np.argmax(3 * np.array(covered) + (-alike.max(1) if earlier else alike.mean(1))))]
    space, placed = FreeSpace(site), []
    for room, rough, size, lines in zip(rooms, best, sizes, align_to_grid(space, best, 1)[1], strict=True):
        if room.size and size:
            x, y = (_start(rough.bounds, size, lines, axis, site.frame) for axis in (0, 1))
            x, y = site.room_out(rough.at(Box(x, y, *size))).bounds.centre
            box = Box(round(x - room.size[0] / 2, 6) + 0.0, round(y - room.size[1] / 2, 6) + 0.0, *room.size)
            placed.append(replace(room, box=box, size=None, polygon=None))
    return [_notched(room, placed, site.metre) for room in placed]


def _start(rough: Box, size: tuple[float, float], lines: Sequence[float], axis: int, frame: Box) -> float:
    starts = lines[axis], lines[axis + 2] - size[axis]
    start = min(starts, key=lambda start: abs(start + size[axis] / 2 - rough.centre[axis]))
    return max(min(start, frame[axis + 2] - size[axis]), 0)


def _notched(room: Element, others: Sequence[Element], metre: float) -> Element:
    """A room gives way to the smaller ones within its bounds, if its usable part still reaches all four."""
    smaller = [shape_of(other) for other in others if other.bounds.area < room.bounds.area]
    left = parts(wider_than(shape_of(room) - shapely.union_all(smaller), SLIVER_WIDTH * metre))
    if left and not left[0].interiors and np.allclose(left[0].bounds, room.bounds.edges, rtol=0, atol=1e-6):
        return replace(room.shaped(corners_of(left[0])), box=room.box)
    return room
