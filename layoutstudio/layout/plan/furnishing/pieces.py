"""The kinds of furniture, and where a piece stands."""

import functools
import math
from dataclasses import replace
from typing import NamedTuple

from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import Element
from layoutstudio.layout.plan.walls import NOWHERE, Wall

PINNED = "pinned"  # the field of a piece that the user placed, and which is never arranged again
# A kind is a label, or for these a name that goes with another label.
_LABELS = {"kitchen sink": "sink", "desk chair": "chair"}
_FAMILIES = {
    **dict.fromkeys(("double bed", "single bed", "bedside table"), "bed"),
    **dict.fromkeys(("coffee table", "armchair", "tv unit"), "sofa"),
    **dict.fromkeys(("chair", "side table"), "dining table"),
    **dict.fromkeys(("kitchen sink", "cooker", "fridge"), "counter"),
    "desk chair": "desk",
    "shower": "bath",
}
_USED_FROM_THE_FRONT = {"toilet", "sink", "kitchen sink", "cooker", "washing machine", "fridge", "wardrobe", "shelves"}
_USED_FROM_THE_FRONT |= {"bookcase", "cupboard", "sideboard", "dryer"}
TALL = frozenset({"wardrobe", "fridge", "shelves", "bookcase", "shower", "tv unit", "cupboard"})  # never at a window


class Footprint(NamedTuple):
    """The rectangle that a piece stands on: its back edge, and its depth to the right of that."""

    back: Wall
    depth: float

    @property
    def corners(self) -> tuple[Point, ...]:
        (x1, y1), (x2, y2), (x, y) = self.back.start, self.back.end, self.back.along
        dx, dy = -y * self.depth, x * self.depth
        return (x1, y1), (x2, y2), (x2 + dx, y2 + dy), (x1 + dx, y1 + dy)

    @property
    def centre(self) -> Point:
        return self.back.at(self.back.length / 2, self.depth / 2)

    @property
    def facing(self) -> float:
        """Where its front points, in degrees clockwise from up."""
        x, y = self.back.along
        return round(math.degrees(math.atan2(-y, -x)), 3) % 360

    def scaled(self, factor: float) -> "Footprint":
        (x1, y1), (x2, y2) = self.back[:2]
        return Footprint(Wall((x1 * factor, y1 * factor), (x2 * factor, y2 * factor), NOWHERE), self.depth * factor)


def footprint_at(centre: Point, width: float, depth: float, facing: float) -> Footprint:
    x, y = -math.cos(math.radians(facing)), -math.sin(math.radians(facing))
    axis = Wall(centre, (centre[0] + x, centre[1] + y), NOWHERE)
    return Footprint(Wall(axis.at(-width / 2, -depth / 2), axis.at(width / 2, -depth / 2), NOWHERE), depth)


def footprint_of(piece: Element, factor: float = 1) -> Footprint:
    """A piece that does not say where it faces has its back along its first side, which is the top of a box."""
    return _footprint(piece.corners, piece.facing, factor)


@functools.lru_cache(maxsize=2048)
def _footprint(corners: tuple[Point, ...], facing: float | None, factor: float) -> Footprint:
    facing = Footprint(Wall(corners[0], corners[1], NOWHERE), 0).facing if facing is None else facing
    axis = footprint_at(corners[0], 1, 0, facing).back
    along, inward = zip(*map(axis.locate, corners), strict=True)
    back = Wall(axis.at(min(along), min(inward)), axis.at(max(along), min(inward)), NOWHERE)
    return Footprint(back, max(inward) - min(inward)).scaled(factor)


def standing_on(piece: Element, footprint: Footprint) -> Element:
    """Only a piece that is not square to the axes needs a polygon."""
    shaped, facing = piece.shaped(footprint.corners), footprint.facing
    return replace(shaped, facing=facing, polygon=shaped.polygon if facing % 90 else None)


def new_piece(kind: str, footprint: Footprint) -> Element:
    return standing_on(Element(_LABELS.get(kind, kind), name=kind if kind in _LABELS else ""), footprint)


def kind_of(piece: Element) -> str:
    return piece.name if _LABELS.get(piece.name) == piece.label else piece.label or ""


def is_fixed(piece: Element) -> bool:
    """Whether the user has placed or locked it. One that does not say where it faces came from another program."""
    return piece.locked or piece.facing is None or bool(piece.extra.get(PINNED))


def family_of(kind: str) -> str:
    """The main kind of those that stand together."""
    return _FAMILIES.get(kind, kind)


def floor_to_use(kind: str, at: Footprint) -> Footprint:
    """The piece with the least floor from which it can be used."""
    back, depth = at
    if kind == "double bed":
        return Footprint(Wall(back.at(-0.45, 0.55), back.at(back.length + 0.45, 0.55), NOWHERE), depth - 0.1)
    if kind == "chair":
        return Footprint(Wall(back.at(0, -0.25), back.at(back.length, -0.25), NOWHERE), depth + 0.25)
    return Footprint(back, depth + (0.5 if kind in _USED_FROM_THE_FRONT else 0.35 if kind == "sofa" else 0))
