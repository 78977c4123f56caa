"""Furniture at its usual sizes, in groups with the floor that using it takes. All lengths are in metres.

Each function gives the choices for one purpose. A smaller piece or a tighter fit costs more.
"""

from collections.abc import Iterable, Sequence

from .space import CLEAR, FreeFloor, FurnitureGroup, PlacedGroup, Slot

UNIT = 0.6  # the depth of kitchen units and wardrobes, and the width of an appliance
CHAIR = 0.45
OFF_A_CURVE = 0.2  # a piece stands this far from a wall that has no straight stretch for it


def both_ways(groups: Iterable[FurnitureGroup]) -> list[FurnitureGroup]:
    return [way for group in groups for way in (group, group.mirrored())]


def against_wall(
    kind: str, width: float, depth: float, front: float, side: float = 0, cost: float = 0
) -> FurnitureGroup:
    """One piece, with clear floor in front of it and elbow room on each side."""
    beside = [Slot(CLEAR, at, 0, side, depth) for at in (-side, width) if side]
    return FurnitureGroup(
        (Slot(kind, 0, 0, width, depth), Slot(CLEAR, -side, depth, width + 2 * side, front), *beside), cost
    )


def _bed(
    width: float, length: float, sides: int, side: float, foot: float, tables: bool, cost: float
) -> FurnitureGroup:
    slots = [Slot("double bed" if width > 1.2 else "single bed", 0, 0, width, length)]
    for floor, table in ((width, width + 0.03), (-side, -0.45))[:sides]:
        slots += [Slot(CLEAR, floor, 0.5, side, length - 0.5), *[Slot("bedside table", table, 0, 0.42, 0.4)] * tables]
    return FurnitureGroup((*slots, *[Slot(CLEAR, 0, length, width, foot)] * (foot > 0)), cost)


def double_beds(is_large: bool) -> list[FurnitureGroup]:
    king = [_bed(1.8, 2, 2, 0.75, 0.9, True, -0.5)] * is_large
    free = [
        _bed(1.6, 2, 2, 0.7, 0.75, True, 0),
        _bed(1.5, 2, 2, 0.6, 0.6, True, 1),
        _bed(1.4, 1.9, 2, 0.5, 0.56, True, 3),
    ]
    return [
        *king,
        *free,
        free[1].moved_out(OFF_A_CURVE)._replace(cost=14),
        *both_ways([_bed(1.4, 2, 1, 0.6, 0.6, True, 6), _bed(1.35, 1.9, 1, 0.55, 0, False, 10)]),
    ]


def single_beds(cost: float) -> list[FurnitureGroup]:
    lengthwise = FurnitureGroup((Slot("single bed", 0, 0, 1.9, 0.9, 3), Slot(CLEAR, 0.4, 0.9, 1.1, 0.55)), cost + 4)
    return both_ways([_bed(0.9, 2, 1, 0.7, 0, True, cost), _bed(0.9, 2, 1, 0.56, 0, False, cost + 2), lengthwise])


def wardrobes(longest: float) -> list[FurnitureGroup]:
    lengths = [length for length in (2.4, 1.8, 1.5, 1.2, 0.9, 0.6) if length <= longest]
    return [against_wall("wardrobe", length, UNIT, 0.65, cost=2.5 * (longest - length)) for length in lengths]


def desks(widths: Iterable[float]) -> list[FurnitureGroup]:
    def desk(width: float) -> FurnitureGroup:
        depth = 0.7 if width > 1.3 else 0.55
        chair = Slot("desk chair", width / 2 - 0.25, depth, 0.5, 0.5, 2)
        return FurnitureGroup(
            (Slot("desk", 0, 0, width, depth), chair, Slot(CLEAR, 0, depth, width, 0.9)), 3 * (1.6 - width)
        )

    return [desk(width) for width in widths]


def runs(
    kind: str, depth: float, front: float, longest: float, space: FreeFloor, placed: Sequence[PlacedGroup]
) -> list[FurnitureGroup]:
    """Shelves or cupboards, as long as the free stretches of wall."""
    lengths = {min(length, longest) for length in space.free_lengths(depth, front, placed) if length >= 0.6}
    return [against_wall(kind, length, depth, front, cost=longest - length) for length in sorted(lengths)]


# Sanitary ware

TOILETS = [against_wall("toilet", 0.38, 0.66, 0.6, 0.21), against_wall("toilet", 0.36, 0.54, 0.5, 0.16, 4)]
BASINS = [
    against_wall("sink", 0.6, 0.45, 0.65, 0.05),
    against_wall("sink", 0.5, 0.38, 0.56, 0.05, 1.5),
    against_wall("sink", 0.38, 0.25, 0.5, 0.03, 5),
]


def baths_and_showers(prefers_bath: bool) -> list[FurnitureGroup]:
    def stepped_into(kind: str, width: float, depth: float, cost: float) -> FurnitureGroup:
        return FurnitureGroup((Slot(kind, 0, 0, width, depth), Slot(CLEAR, 0.05, depth, 0.65, 0.6)), cost)

    bath, shower = (0.0, 3.0) if prefers_bath else (5.0, 0.0)
    sizes = [("bath", 1.7, 0.75, bath), ("bath", 1.5, 0.7, bath + 2), ("shower", 1.2, 0.85, shower)]
    sizes += [("shower", 0.9, 0.9, shower + 0.5), ("shower", 0.76, 0.76, shower + 3)]
    return both_ways(stepped_into(*size) for size in sizes)


# Sitting and eating


def _seats(width: float, back: float, turns: int, armchair: bool) -> list[Slot]:
    """A sofa with its back this far out, facing away from the wall (no turns) or towards it, and its table."""

    def slot(kind: str, along: float, before: float, across: float, depth: float, turned: int) -> Slot:
        return Slot(kind, along, back - before - depth if turns else before, across, depth, turned)

    seats = [slot("sofa", -width / 2, 0, width, 0.9, turns), slot("coffee table", -0.5, 1.3, 1, 0.5, 0)]
    seats.append(slot(CLEAR, -width / 2, 0.9, width, 1.35, 0))
    return seats + [slot("armchair", width / 2 + 0.05, 1.1, 0.8, 0.8, 1)] * armchair


def sofas(space: FreeFloor) -> list[FurnitureGroup]:
    """Best is one that faces a television: from the opposite wall, or from the middle of a wide room."""
    found = []
    for width, armchair, cost in ((2.2, True, 0), (2.2, False, 1), (1.7, False, 2.5))[space.area < 16 :]:
        ways = [FurnitureGroup(tuple(_seats(width, 0, 0, armchair)), cost + 4)]
        for back in [*(back for back in space.widths if 2.7 <= back <= 4.6), *[3.1] * (space.area > 18)]:
            slots = [*_seats(width, back, 2, armchair), Slot("tv unit", -0.75, 0, 1.5, 0.4)]
            slots.append(Slot(CLEAR, -0.75, 0.4, 1.5, back - 1.3))
            is_backed = back in space.widths
            slots += [Slot(CLEAR, -width / 2, back, width, 0.75)] * (not is_backed)
            ways.append(FurnitureGroup(tuple(slots), cost + (not is_backed)))
        found += both_ways(ways) if armchair else ways
    small = [against_wall("sofa", 1.9, 0.85, 0.7, cost=9), against_wall("sofa", 1.5, 0.8, 0.56, cost=11)]
    return [*found, small[0].moved_out(OFF_A_CURVE)._replace(cost=14), *small]


def dining_tables(space: FreeFloor, most_seats: int) -> list[FurnitureGroup]:
    """In the open, with room to draw the chairs back, or else with one end against a wall."""
    found = []
    for pairs, length, width in ((4, 2.4, 1), (3, 1.8, 0.9), (2, 1.25, 0.8), (1, 0.75, 0.75))[4 - most_seats // 2 :]:
        cost, places = most_seats - 2 * pairs, [(n + 0.5) * length / pairs - CHAIR / 2 for n in range(pairs)]
        chairs = [
            Slot("chair", at, out, CHAIR, CHAIR, turns) for at in places for out, turns in ((0.35, 0), (0.8 + width, 2))
        ]
        around = Slot(CLEAR, -0.5, 0, length + 1, width + 1.6)
        table = FurnitureGroup((Slot("dining table", 0, 0.8, length, width), *chairs, around), cost)
        spare = {round((across - width - 1.6) / 2, 2) for across in space.widths}
        found += [table.moved_out(by) for by in sorted({0, *spare}) if by >= 0 and pairs > 1]
        chairs = [
            Slot("chair", at, out, CHAIR, CHAIR, turns) for out in places for at, turns in ((-CHAIR, 3), (width, 1))
        ]
        end_on = (Slot("dining table", 0, 0, width, length), *chairs, Slot(CLEAR, -0.75, 0, width + 1.5, length + 0.3))
        found.append(FurnitureGroup(end_on, cost + 2))
    return found


BALCONY_SEATS = [
    FurnitureGroup(
        (
            Slot("side table", 0, 0.03, 0.5, 0.5),
            *(Slot("chair", at, 0.05, CHAIR, CHAIR) for at in (-CHAIR - 0.08, 0.58)),
            Slot(CLEAR, -0.55, 0.5, 1.6, 0.56),
        )
    )
]
CARS = [
    FurnitureGroup((Slot("car", 0, 0.2, 1.8, length), Slot(CLEAR, -0.15, 0, 2.5, length + 0.3)), 4.5 - length)
    for length in (4.5, 3.9)
]


# Kitchens


def _units(length: float, units: Sequence[tuple[str, float]], front: float, cost: float) -> list[FurnitureGroup]:
    """A run of this length, in which the widest counter takes up what is spare. None if it is too short."""
    if (spare := length - sum(width for _, width in units)) < -1e-6:
        return []
    widest = max(range(len(units)), key=lambda at: (units[at][0] == "counter", units[at][1], at))
    slots, along = [], 0.0
    for at, (kind, width) in enumerate(units):
        slots.append(Slot(kind, along, 0, width + spare * (at == widest), UNIT))
        along += slots[-1].width
    corner = UNIT if units[0] == ("counter", UNIT) and length > 1.7 else 0  # where another run may meet this one
    slots.sort(key=lambda slot: slot.kind not in ("kitchen sink", "cooker"))
    return both_ways([FurnitureGroup((*slots, Slot(CLEAR, corner, UNIT, length - corner, front)), cost)])


_CORNER, _TOP, _END = ("counter", UNIT), ("counter", UNIT), ("counter", 0.3)
_SINK, _COOKER, _FRIDGE = ("kitchen sink", UNIT), ("cooker", UNIT), ("fridge", UNIT)
_SINK_RUNS = (
    ((_CORNER, _SINK, _TOP, _COOKER, _END, _FRIDGE), 0),
    ((_CORNER, _SINK, _TOP, _COOKER, _END), 1),
    ((_CORNER, _TOP, _SINK, _END), 2),
    ((_FRIDGE, _SINK, _TOP, _COOKER), 3),
    ((_SINK, _TOP, _COOKER), 4),
    ((_TOP, _SINK), 5),
    ((_END, _SINK), 8),
)
_COOKER_RUNS = (((_END, _COOKER, _TOP, _FRIDGE), 0), ((_END, _COOKER, _END), 1), ((_END, _COOKER), 3))
_FRIDGE_RUNS = ((((("counter", 0.4)), _FRIDGE), 0),)
_RUNS = {"counter": _SINK_RUNS, "cooker": _COOKER_RUNS, "fridge": _FRIDGE_RUNS}


def kitchen_runs(lacking: str, longest: float, space: FreeFloor, placed: Sequence[PlacedGroup]) -> list[FurnitureGroup]:
    """Runs that fill a free stretch of wall and hold what is lacking: a counter and sink, a cooker or a fridge."""
    has_fridge = any(slot.kind == "fridge" for each in placed for slot in each.group.slots)
    found = [] if lacking == "counter" else [against_wall(lacking, UNIT, UNIT, 0.7, cost=4)]
    for front, tight in ((1, 0), (0.7, 5)):
        lengths = sorted({min(length, longest) for length in space.free_lengths(UNIT, front, placed)}, reverse=True)
        for length in lengths[:3]:
            fitting = (
                _units(length, units, front, cost + tight + (longest - length) / 2)
                for units, cost in _RUNS[lacking]
                if not (has_fridge and _FRIDGE in units)
            )
            found += [group for groups in list(filter(None, fitting))[:4] for group in groups]
        if lengths and lengths[0] >= min(2.4, longest):
            break
    return found
