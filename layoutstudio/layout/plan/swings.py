"""How each door is hung, for the drawing and for CAD alike."""

import math
from typing import NamedTuple

from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element

from .walls import OUTSIDE, OUTWARD, Building, Wall

SPARE = 0.35  # metres that a room needs beyond the leaf's width
SMALL_ROOM = 3.3  # square metres: the door of a smaller WC, bathroom or store opens outwards


class Swing(NamedTuple):
    """How a door opens: the stretch of wall that it fills, the side that it opens to, and its hinge."""

    seat: Wall
    side: int  # 1 if it opens to the right of its seat
    from_end: bool  # the hinge is at the seat's end rather than its start

    def at(self, angle: float, share: float = 1, proud: float = 0) -> Point:
        """A point this share of the way along the leaf, opened by `angle`, with its hinge `proud` of the wall."""
        width = self.seat.length
        along, out = share * width * math.cos(angle), share * width * math.sin(angle)
        return self.seat.at(width - along if self.from_end else along, self.side * (proud + out))

    @property
    def floor(self) -> Box:
        """About what it sweeps."""
        seat, depth = self.seat, 0.85 * self.side * self.seat.length
        return Box.of([*seat[:2], seat.at(seat.length, depth), seat.at(0, depth)])


def swing_of(building: Building, door: Element, seat: Wall) -> Swing:
    """As a rule inwards, into the lesser passage, unless that is too small for it."""

    def welcome(room: int) -> float:
        if room < 0:
            return -3 if room == OUTSIDE else -1.5
        cramped = min(building.rooms[room].bounds[2:]) < seat.length + SPARE * building.metre
        cramped |= building.labels[room].passage < 0.05 and building.shapes[room].area < SMALL_ROOM * building.metre**2
        return -2 if building.labels[room].outdoors or cramped else -building.labels[room].passage

    side = 1 if (welcome(seat.room) >= welcome(seat.other)) != bool(door.extra.get(OUTWARD)) else -1
    return Swing(seat, side, (sum(seat.along) < -1e-3) != bool(door.flip))
