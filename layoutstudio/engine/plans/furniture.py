"""Furniture as a proposal. It comes from `layout.plan.furnishing`, and no model takes part."""

from collections.abc import Collection

from layoutstudio.engine.proposal import PlanProposal, Proposal
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan.furnishing import cramped_rooms, new_furniture, refurnishing
from layoutstudio.layout.plan.walls import MOST_ROOMS, Building


def furniture_for(layout: Layout, kit: Kit, keys: Collection[int] | None) -> Proposal:
    """Its note names the rooms that are too small for their essentials."""
    building = Building(layout, kit)
    if len(building.rooms) > MOST_ROOMS:
        raise LayoutError(f"a plan of {len(building.rooms):,} rooms is not furnished; the limit is {MOST_ROOMS}")
    furniture, replaced = refurnishing(building, keys) if keys else (new_furniture(building), frozenset())
    cramped = (each for each in cramped_rooms(building) if not keys or building.rooms[each.room].key in keys)
    note = " ".join(f"{each.sentence(building)}." for each in cramped)
    if not building.rooms:
        note = "The plan has no rooms to furnish yet."
    return PlanProposal(replaces=replaced, note=note, furniture=furniture, kit=kit)
