"""One finding of the check."""

from enum import Enum
from typing import NamedTuple

from layoutstudio.layout.plan.shapes import Shape


class Problem(Enum):
    """The kinds of fault."""

    OUTLINE = "outline"
    OVERLAP = "overlap"
    SPILL = "spill"
    GAP = "gap"
    NARROW = "narrow"
    SMALL = "small"
    HOOKED = "hooked"
    CRAMPED = "cramped"
    DARK = "dark"
    WINDOWLESS = "windowless"
    PARTY_WALL = "party wall"
    HALLS = "halls"
    PLUMBING = "plumbing"
    UNREACHABLE = "unreachable"
    DETOUR = "detour"
    LOOSE = "loose"
    BLOCKED = "blocked"
    ROOMS = "rooms"  # not those of the brief
    AREA = "area"
    NEIGHBOURS = "neighbours"
    SIDE = "side"


class Fault(NamedTuple):
    """A problem, its sentence for the user, and the shape to point at."""

    problem: Problem
    text: str
    place: Shape
