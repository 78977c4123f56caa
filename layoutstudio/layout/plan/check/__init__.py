"""What is wrong with a plan. These are rules of thumb for a test fit, and no building code."""

from enum import IntEnum

from layoutstudio.layout.plan.brief import Brief, brief_of
from layoutstudio.layout.plan.furnishing import cramped_rooms
from layoutstudio.layout.plan.shell import shell_faults
from layoutstudio.layout.plan.walls import MOST_ROOMS, Building

from .against_brief import brief_faults
from .fault import Fault, Problem
from .openings import loose_openings, opening_faults, route_faults
from .rooms import practice_faults, sketch_faults
from .tiling import tiling_faults

__all__ = ["Fault", "Problem", "Strictness", "faults", "loose_openings"]


class Strictness(IntEnum):
    """How much is asked of a plan."""

    SKETCH = 0  # what nearly all of the kit's real plans meet
    PRACTICE = 1  # today's sizes, routes and daylight, and the brief
    FURNISHED = 2  # and each room takes its essential furniture, which is too slow to try during a drag


def faults(
    building: Building, strictness: Strictness = Strictness.FURNISHED, brief: Brief | None = None
) -> list[Fault]:
    """The brief is the plan's own text, unless one is given."""
    if len(building.rooms) > MOST_ROOMS:
        return [Fault(Problem.OUTLINE, f"Plans of more than {MOST_ROOMS} rooms are not checked", building.shell)]
    found = [Fault(Problem.OUTLINE, error.sentence.rstrip("."), place) for error, place in shell_faults(building)]
    if building.outline_fault or not building.rooms:
        return found
    is_sketch = strictness == Strictness.SKETCH
    brief = None if is_sketch else brief or brief_of(building)
    found += tiling_faults(building)
    found += [*opening_faults(building), *route_faults(building, is_sketch, brief)]
    found += sketch_faults(building) if is_sketch else practice_faults(building, brief)
    if brief:
        found += brief_faults(building, brief)
    if strictness == Strictness.FURNISHED:
        flagged = [fault.place for fault in found if fault.problem in (Problem.NARROW, Problem.SMALL)]
        found += [
            Fault(Problem.CRAMPED, shortfall.sentence(building).rstrip("."), building.shapes[shortfall.room])
            for shortfall in cramped_rooms(building)
            if not any(place is building.shapes[shortfall.room] for place in flagged)
        ]
    return found
