"""What each use of a room needs, in the order in which it is placed, and where each thing is best put."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from layoutstudio.layout.model import SHAFT
from layoutstudio.layout.plan.room_types import BATHROOM, BEDROOM, DINING, KITCHEN, LIVING, MASTER, STUDIO, WC

from . import groups
from .space import FreeFloor, FurnitureGroup, PlacedGroup
from .uses import BATHROOM_OR_WC, DINING_AREA, DOUBLE

Choices = Callable[[FreeFloor, Sequence[PlacedGroup]], list[FurnitureGroup]]
ESSENTIAL, IMPORTANT, USUAL, EXTRA = 200, 60, 9, 0  # the cost of going without; extras take what room is left
_PLUMBING = (SHAFT, "toilet", "bath", "shower")
_WORKTOP = ("kitchen sink", "counter")


class FurnitureNeed(NamedTuple):
    """One group that a room should have. The last fields are costs, for each metre or for a window behind it."""

    kinds: tuple[str, ...]  # a room that has one of these has it
    choices: list[FurnitureGroup] | Choices
    weight: float
    title: str = ""  # what a room is too small for without it; none if it can do without
    is_centred: bool = False  # in the middle of its wall, and otherwise in a corner
    near_door: float = 0
    at_window: float = 0
    near: tuple[str, ...] = ()  # kinds and landmarks that it should be near, at `distance` a metre
    distance: float = 0.6
    repeats: bool = False  # even if the room has one


def _bedroom(use: str, area: float) -> list[FurnitureNeed]:
    is_double = use in (MASTER, DOUBLE) or (use != "single bedroom" and area >= (8.5 if use == BEDROOM else 16))
    beds = groups.single_beds(0)
    if is_double:
        beds = groups.double_beds(use == MASTER and area > 14) + groups.single_beds(25 if use == MASTER else 7)
    bed = FurnitureNeed(("double bed", "single bed"), beds, ESSENTIAL, "a bed", is_double and use != STUDIO, 0.5, 1.5)
    wardrobe = FurnitureNeed(
        ("wardrobe",), groups.wardrobes(2.4 if area > 12 and use != STUDIO else 1.5), USUAL, near_door=-0.2
    )
    desk = FurnitureNeed(("desk",), groups.desks((1.2, 1)), EXTRA, at_window=-2)
    return [bed, wardrobe, *[desk] * (use != STUDIO and (not is_double or area > 13))]


def _bathroom(use: str, area: float) -> list[FurnitureNeed]:
    toilet = FurnitureNeed(
        ("toilet",), groups.TOILETS, ESSENTIAL, "a toilet", near_door=0.4, near=_PLUMBING, distance=0.3
    )
    basin = FurnitureNeed(("sink",), groups.BASINS, ESSENTIAL, "a basin", at_window=1, near=("toilet",))
    if use == WC or (use == BATHROOM_OR_WC and area < 2.4):
        return [toilet, basin]
    choices = groups.baths_and_showers(use != "shower room" and area > 3.6)
    return [
        FurnitureNeed(("bath", "shower"), choices, IMPORTANT, "a shower", near_door=0.8, at_window=0.3),
        toilet,
        basin,
    ]


def _kitchen(area: float, is_alone: bool) -> list[FurnitureNeed]:
    longest = 6 if is_alone else 3.6 if area > 26 else 2.4
    sink = partial(groups.kitchen_runs, "counter", longest)
    cooker = partial(groups.kitchen_runs, "cooker", 2.7 if is_alone else 1.8)
    fridge = partial(groups.kitchen_runs, "fridge", 1.8 if is_alone else 1.2)
    needs = [
        FurnitureNeed(("counter",), sink, ESSENTIAL, "a counter and sink", at_window=-0.7, near=(SHAFT,), distance=0.4),
        FurnitureNeed(("cooker",), cooker, IMPORTANT, "a cooker", at_window=2, near=_WORKTOP, distance=1.5),
        FurnitureNeed(("fridge",), fridge, 2 * USUAL, near=_WORKTOP, distance=1.5),
    ]
    table = FurnitureNeed(
        ("dining table",), lambda space, _: groups.dining_tables(space, 4 if area > 11 else 2), EXTRA, is_centred=True
    )
    return needs + [table] * (is_alone and area > 8)


def _living_room(area: float) -> list[FurnitureNeed]:
    sofa = FurnitureNeed(
        ("sofa",), lambda space, _: groups.sofas(space), ESSENTIAL, "a sofa", True, 0.4, 0, ("counter",), -0.3
    )
    return [
        sofa,
        *[FurnitureNeed(("bookcase",), [groups.against_wall("bookcase", 1.2, 0.32, 0.9)], EXTRA)] * (area > 24),
    ]


def _dining(is_own_room: bool, area: float) -> list[FurnitureNeed]:
    def tables(space: FreeFloor, _: Sequence[PlacedGroup]) -> list[FurnitureGroup]:
        return groups.dining_tables(space, (8 if area > 17 else 6) if is_own_room else 6 if area > 30 else 4)

    if not is_own_room:
        return [FurnitureNeed(("dining table",), tables, USUAL, is_centred=True, near=("counter",), distance=0.4)]
    sideboard = FurnitureNeed(
        ("sideboard",), [groups.against_wall("sideboard", 1.5, 0.42, 0.7)], EXTRA, is_centred=True
    )
    return [
        FurnitureNeed(("dining table",), tables, ESSENTIAL, "a table", True, near=("middle",), distance=2),
        sideboard,
    ]


def _lined(kind: str, depth: float, count: int) -> list[FurnitureNeed]:
    return [
        FurnitureNeed((kind,), partial(groups.runs, kind, depth, 0.6, 3), EXTRA, repeats=run > 0)
        for run in range(count)
    ]


def _single(kind: str, width: float, depth: float, front: float, near: str = "") -> FurnitureNeed:
    return FurnitureNeed((kind,), [groups.against_wall(kind, width, depth, front)], EXTRA, near=(near,), distance=3)


_WASHER = [groups.against_wall("washing machine", 0.6, 0.6, front, cost=1 - front) for front in (0.9, 0.6)]
_SAME_AT_ANY_SIZE = {
    "study": [
        FurnitureNeed(("desk",), groups.desks((1.6, 1.4, 1.2, 1)), ESSENTIAL, "a desk", True, 0.3, -2),
        FurnitureNeed(("bookcase",), partial(groups.runs, "bookcase", 0.32, 0.8, 2), EXTRA),
        _single("armchair", 0.8, 0.8, 0.8),
    ],
    "utility": [
        FurnitureNeed(("washing machine",), _WASHER, ESSENTIAL, "a washing machine", near_door=0.3, near=(SHAFT,)),
        _single("dryer", 0.6, 0.6, 0.7, "washing machine"),
        _single("kitchen sink", 0.6, 0.6, 0.7, "washing machine"),
        *_lined("shelves", 0.35, 1),
    ],
    "storage": _lined("shelves", 0.35, 2),
    "walk-in closet": [*_lined("wardrobe", 0.6, 2), *_lined("shelves", 0.35, 1)],
    "hall": [
        FurnitureNeed(
            ("cupboard",), [groups.against_wall("cupboard", w, 0.45, 1.05, cost=-w) for w in (1.2, 0.8)], EXTRA
        )
    ],
    "balcony": [FurnitureNeed(("side table",), groups.BALCONY_SEATS, EXTRA, near_door=0.5)],
    "garage": [FurnitureNeed(("car",), groups.CARS, EXTRA, is_centred=True), *_lined("shelves", 0.4, 1)],
}


def needs_of(uses: Sequence[str], area: float) -> list[FurnitureNeed]:
    """A kitchen comes first, as it has the fewest places to go."""
    needs = _kitchen(area, uses[0] == KITCHEN) if KITCHEN in uses else []
    for use in uses:
        if use.endswith(BEDROOM) or use == STUDIO:
            needs += _bedroom(use, area)
        if use in (LIVING, STUDIO):
            needs += _living_room(area)
        elif use in (WC, "shower room", BATHROOM, BATHROOM_OR_WC):
            needs += _bathroom(use, area)
        elif use in (DINING, DINING_AREA):
            needs += _dining(use == DINING, area)
        needs += _SAME_AT_ANY_SIZE.get(use, [])
    return sorted(needs, key=lambda need: (not need.weight, not need.title))
