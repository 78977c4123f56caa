"""The scale bar, the north arrow and hatching."""

import math

from layoutstudio.drawing.surface import WHITE, Ink, Surface
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import FRONT_DOOR
from layoutstudio.layout.plan.walls import NOWHERE, SEAT_REACH, Building, Wall, span_of
from layoutstudio.layout.units import METRES

DARK, WORDS, FAINT = "#1e293b", "#334155", "#64748b"
PARTY_BAND, HATCH_PITCH = 0.22, 0.16  # metres
MOST_HATCHES = 400  # along one party wall


def draw_scale_bar(
    surface: Surface, at: Point, metre: float, longest: float, size: float, feet: bool, hair: float = 0
) -> float:
    """Four round steps from `at` rightwards, with numbers of this size under them. Returns where it ends."""
    unit = "ft" if feet else "m"
    one, (x, y) = METRES[unit] * metre, at
    step = max((s for s in (1, 2, 5, 10, 20, 50, 100) if 4 * s * one <= longest), default=0.5)
    for number in range(5):
        left = x + number * step * one
        if number < 4:
            surface.rect((left, y, step * one, 0.45 * size), Ink(WHITE if number % 2 else DARK), Ink(DARK, 1, hair))
        words = f"{number * step:g}" + f" {unit}" * (number == 4)
        surface.text(words, (left - 3 * size, y + 0.6 * size, 6 * size, 1.3 * size), size, Ink(FAINT))
    return x + 4 * step * one + 1.5 * size


def draw_north_arrow(surface: Surface, centre: Point, radius: float, north: float, hair: float = 0) -> None:
    """`north` is in degrees clockwise from up."""

    def at(degrees: float, share: float) -> Point:
        angle = math.radians(north + degrees)
        return centre[0] + share * radius * math.sin(angle), centre[1] - share * radius * math.cos(angle)

    line, size = Ink(DARK, 1, hair), 0.6 * radius
    surface.polygon([at(degrees, 1) for degrees in range(0, 360, 9)], None, line)
    surface.polygon([at(0, 1), at(180, 0.4), at(212, 1)], Ink(DARK), line)
    surface.polygon([at(0, 1), at(148, 1), at(180, 0.4)], Ink(WHITE), line)
    x, y = at(0, 1.42)
    surface.text("N", (x - size, y - size, 2 * size, 2 * size), size, Ink(DARK), bold=True)


def party_bands(building: Building) -> list[Wall]:
    """The outer face of each party wall, with the neighbour on its left. A front door leaves a gap in it."""
    off, outer = -building.outer_reach, (edge for edge in building.edges if edge.room < 0)
    doors = [span_of(opening) for opening in building.layout.openings if opening.label == FRONT_DOOR]
    faces = []
    for edge, (start, end) in ((each, span) for each in outer for span in building.blind_spans(each)):
        near = (
            door
            for door in doors
            if edge.part(start, end).distance(door.at(door.length / 2)) < SEAT_REACH * building.metre
        )
        cuts = [start, *sorted(min(max(edge.locate(jamb)[0], start), end) for door in near for jamb in door[:2]), end]
        stretches = zip(cuts[::2], cuts[1::2], strict=True)
        faces += [Wall(edge.at(low, off), edge.at(high, off), NOWHERE) for low, high in stretches if high > low]
    return faces


def hatches(face: Wall, metre: float) -> list[tuple[Point, Point]]:
    """Strokes at 45° over the band beside a party wall."""
    width, pitch = PARTY_BAND * metre, max(HATCH_PITCH * metre, face.length / MOST_HATCHES)
    starts = (number * pitch - width for number in range(1, math.ceil((face.length + width) / pitch)))
    ends = ((at, max(at, 0), min(at + width, face.length)) for at in starts)
    return [(face.at(low, at - low), face.at(high, at - high)) for at, low, high in ends]
