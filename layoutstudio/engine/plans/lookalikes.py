"""Plans from a library with an outline like mine, fitted into mine."""

import functools
import itertools
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from layoutstudio.engine.matching.library import BATCH, Library
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import Flags
from layoutstudio.engine.worker import stop_if_superseded
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import FRONT_DOOR, Element, Layout
from layoutstudio.layout.plan.shapes import bounds_of, shape_of
from layoutstudio.layout.plan.walls import Building

from .propose import denoised
from .selection import best_plan
from .site import Site
from .tiling import FreeSpace, Tiling

RASTER = 16
MAX_COMPARED = 20_000  # the newest plans of a library
SHORTLIST, TRIED_TOGETHER = 48, 3
TURNS = list(itertools.product((False, True), repeat=3))  # transposed, then mirrored in x, then in y


def _footprint(shell: shapely.Geometry) -> Flags:
    x, y, width, height = bounds_of(shell)
    middles = (np.arange(RASTER) + 0.5) / RASTER
    return np.asarray(shapely.contains_xy(shell, x + width * middles[None], y + height * middles[:, None]))


def _description(building: Building) -> tuple[Flags, np.ndarray]:
    """The footprint within its bounds; and the logarithms of their real size, and the front door's place in them."""
    frame = bounds_of(building.shell)
    doors = [door.bounds.centre for door in building.layout.openings if door.label == FRONT_DOOR]
    door = frame.carry(doors[0], Box(0, 0, 1, 1)) if doors else (np.nan, np.nan)
    return _footprint(building.shell), np.r_[np.log(np.divide(frame[2:], building.metre)), door]


@functools.lru_cache(maxsize=128)
def _described(library: Library, kit: Kit, numbers: tuple[int, ...]) -> list[tuple[int, Flags, np.ndarray]]:
    stop_if_superseded()
    buildings = {number: Building(entry.layout, kit) for number, entry in library.entries(numbers).items()}
    return [(number, *_description(plan)) for number, plan in buildings.items() if plan.rooms and plan.shell.area]


def _nearest(library: Library, site: Site) -> list[tuple[int, tuple[bool, ...]]]:
    """Library numbers, each with the turn that makes it most like the site."""
    numbers = library.numbers(site.kit.name)[:MAX_COMPARED][::-1]
    batches = (tuple(numbers[start : start + BATCH]) for start in range(0, len(numbers), BATCH))
    if not (known := [row for batch in batches for row in _described(library, site.kit, batch)]):
        raise LayoutError("the library holds no plans; add some to it first")
    found, footprints, facts = (np.array(column) for column in zip(*known, strict=True))
    mine, my_facts = _description(Building(site.layout, site.kit))
    distances = []
    for transposed, *flips in TURNS:
        turned = np.flip(footprints.swapaxes(1, 2) if transposed else footprints, (2,) * flips[0] + (1,) * flips[1])
        size, door = np.hsplit(facts[:, [1, 0, 3, 2]] if transposed else facts, 2)
        doors_apart = np.nan_to_num(np.abs(np.where(flips, 1 - door, door) - my_facts[2:]).sum(1), nan=0.5)
        shape = 1 - (turned & mine).sum((1, 2)) / np.maximum((turned | mine).sum((1, 2)), 1)
        distances.append(shape + 0.6 * np.abs(size - my_facts[:2]).sum(1) + 0.25 * doors_apart)
    best = np.argmin(distances, 0)
    return [(int(found[row]), TURNS[best[row]]) for row in np.argsort(np.min(distances, 0), kind="stable")[:SHORTLIST]]


def carried_in(site: Site, source: Layout, turn: Sequence[bool] = TURNS[0]) -> list[Element]:
    """Another plan's rooms, stretched over the site, less those whose place a drawn room has taken."""
    frame = bounds_of(Building(source, site.kit).shell)
    rooms = []
    for room in source.placed:
        corners = (np.array(room.corners) - frame[:2]) / frame[2:]
        corners = corners[:, ::-1] if turn[0] else corners
        moved = Element(room.label, name=room.name).shaped(np.where(turn[1:], 1 - corners, corners) * site.frame[2:])
        if (shape_of(moved) & site.free).area > 0.4 * shape_of(moved).area:
            rooms.append(moved)
    return rooms


def _fitted(site: Site, sets: Sequence[list[Element]]) -> Proposal:
    rng, space = np.random.default_rng(0), FreeSpace(site)
    tilings = [Tiling(space, denoised(site, rooms, rng, 0.03)[0], may_drop=True) for rooms in sets]
    return best_plan(tilings, [0.1 * rank for rank in range(len(sets))])[1].proposal(site)


def borrowed(source: Layout, layout: Layout) -> Proposal:
    site = Site(layout, kit_of(layout))
    if site.free.is_empty or not (rooms := carried_in(site, source)):
        raise LayoutError("there is no room here for the rooms of that plan")
    return _fitted(site, [rooms])


def lookalikes(library: Library, layout: Layout, skip: int = 0) -> Iterator[Proposal]:
    """Nearest first, after the first `skip`. Each is the one that fits best of a few that are about as near."""
    site = Site(layout, kit_of(layout))
    if site.free.is_empty:
        raise LayoutError("the outline is full; delete the rooms that another plan may replace")
    nearest = _nearest(library, site)
    entries = library.entries(number for number, _ in nearest)
    for start in range(skip * TRIED_TOGETHER, len(nearest), TRIED_TOGETHER):
        turned = (carried_in(site, entries[n].layout, turn) for n, turn in nearest[start : start + TRIED_TOGETHER])
        if sets := [rooms for rooms in turned if rooms]:
            yield _fitted(site, sets)
