"""Finds the library's plans whose outline is most like the user's, and fits their rooms into it."""

import functools
from collections.abc import Iterator

import numpy as np
import shapely

from layoutstudio.engine.plans.borrow import TURNS, best_fitting, stretched_rooms
from layoutstudio.engine.plans.site import Site
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import Flags
from layoutstudio.engine.worker import stop_if_superseded
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import FRONT_DOOR, Layout
from layoutstudio.layout.plan.shapes import bounds_of
from layoutstudio.layout.plan.walls import Building

from .library import BATCH, Library

RASTER = 16
MAX_COMPARED = 20_000  # the newest plans of a library
SHORTLIST, TRIED_TOGETHER = 48, 3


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


def similar_plans(library: Library, layout: Layout, kit: Kit, skip: int = 0) -> Iterator[Proposal]:
    """Nearest first, after the first `skip`. Each is the one that fits best of a few that are about as near."""
    site = Site(layout, kit)
    if site.free.is_empty:
        raise LayoutError("the outline is full; delete the rooms that another plan may replace")
    nearest = _nearest(library, site)
    entries = library.entries(number for number, _ in nearest)
    for start in range(skip * TRIED_TOGETHER, len(nearest), TRIED_TOGETHER):
        turned = (stretched_rooms(site, entries[n].layout, turn) for n, turn in nearest[start : start + TRIED_TOGETHER])
        if sets := [rooms for rooms in turned if rooms]:
            yield best_fitting(site, sets)
