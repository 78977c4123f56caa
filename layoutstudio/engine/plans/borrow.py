"""Fits the rooms of another plan into the user's outline."""

import itertools
from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.proposal import Proposal
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.shapes import bounds_of, shape_of
from layoutstudio.layout.plan.walls import Building

from .propose import denoised
from .selection import best_plan
from .site import Site
from .tiling import FreeSpace, Tiling

TURNS = list(itertools.product((False, True), repeat=3))  # transposed, then mirrored in x, then in y


def stretched_rooms(site: Site, source: Layout, turn: Sequence[bool] = TURNS[0]) -> list[Element]:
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


def best_fitting(site: Site, sets: Sequence[list[Element]]) -> Proposal:
    rng, space = np.random.default_rng(0), FreeSpace(site)
    tilings = [Tiling(space, denoised(site, rooms, rng, 0.03)[0], may_drop=True) for rooms in sets]
    return best_plan(tilings, [0.1 * rank for rank in range(len(sets))])[1].proposal(site)


def borrowed_rooms(source: Layout, layout: Layout, kit: Kit) -> Proposal:
    """The source's rooms, tiled into the free space of the layout."""
    site = Site(layout, kit)
    if site.free.is_empty or not (rooms := stretched_rooms(site, source)):
        raise LayoutError("there is no room here for the rooms of that plan")
    return best_fitting(site, [rooms])
