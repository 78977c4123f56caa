"""Makes a free proposal of the generator pass the check: its rooms become the brief, and its arrangement the sample."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from layoutstudio.engine.plans.site import Site
from layoutstudio.engine.proposal import Proposal
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan.brief import Brief, WantedRoom
from layoutstudio.layout.plan.brief.consistency import settled
from layoutstudio.layout.plan.check import faults
from layoutstudio.layout.plan.room_types import (
    BATHROOM,
    BEDROOM,
    ENSUITE,
    HALL,
    KITCHEN,
    LIVING,
    RoomType,
    types_in,
    types_of,
)
from layoutstudio.layout.plan.walls import Building

from .programme import HALL_SHARE
from .solve import fits

MAX_ROOMS = 16  # the search for more takes too long to run unasked
ESSENTIAL = (LIVING, KITCHEN, BATHROOM, BEDROOM)


def sound_plan(
    layout: Layout, kit: Kit, draft: Proposal, rng: np.random.Generator, shown: Sequence[Proposal], keeps_count: bool
) -> Proposal:
    """A plan like the draft for an empty outline. The draft itself, if it has no fault or the search has no fewer."""
    building = Building(draft.applied(layout), kit)
    if not 0 < len(building.rooms) <= MAX_ROOMS or not (found := faults(building)):
        return draft
    site, kinds = Site(layout, kit), types_in(building)
    rooms = [WantedRoom(each, each.name) for each in (kinds if keeps_count else _affordable(kinds, site))]
    lacking = [name for name in (*ESSENTIAL, HALL) if keeps_count and not any(each.is_a(name) for each in kinds)]
    try:
        brief = settled(Brief(tuple(rooms), excluded=tuple(lacking)), types_of(kit), site.units)
        plan = next(fits(site, brief, "", rng, shown, [site.imported(room) for room in draft.elements]))
    except LayoutError:  # nobody asked for these rooms, so it is no refusal that they do not fit
        return draft
    return replace(plan, note="") if len(faults(Building(plan.applied(layout), kit))) < len(found) else draft


def _affordable(kinds: Sequence[RoomType], site: Site) -> list[RoomType]:
    """The rooms that the floor holds at decent sizes, the essential ones first. The programme adds the halls."""
    types, spare, kept = types_of(site.kit), (1 - HALL_SHARE) * site.free.area, list[RoomType]()
    essential = [types[name] for name in ESSENTIAL[:-1] if name in types]
    others = [each for each in kinds if not each.is_a(HALL)]
    for each in set(essential) & set(others):
        others.remove(each)
    for each in (*essential, *sorted(others, key=lambda each: not each.is_a(BEDROOM))):
        need = (each.area.least + 2 * each.area.usual) / 3
        is_repeat = each in kept and not each.is_a(BEDROOM) and each.name in (*ESSENTIAL, ENSUITE, "balcony")
        is_family = sum(other.is_a(BEDROOM) for other in kept) > 1
        if is_repeat and each.name == BATHROOM and types[ENSUITE] not in kept and is_family:
            each, is_repeat = types[ENSUITE], False
        if need <= spare and not is_repeat:
            kept.append(each)
            spare -= need
    return kept
