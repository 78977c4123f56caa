"""What a brief asks for."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan.room_types import BALCONY, BEDROOM, KITCHEN, RoomType, minimum_of

AREA_TOLERANCE = 0.15
MAX_ROOMS = 24
MAX_ASPECT = 1.6  # at which a room of a stated area has its least width
SIDES = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class RoomRelation(Enum):
    """How two rooms are to lie. The value is its wording."""

    NEXT_TO = "next to"
    OPEN_TO = "open to"
    OFF = "off"  # entered from the other, and from nowhere else
    NEAR = "near"
    AWAY = "away from"


class RoomLink(NamedTuple):
    """A relation from one room of a brief to another, by their places in it."""

    room: int
    relation: RoomRelation
    other: int


@dataclass(frozen=True)
class WantedRoom:
    """One room of a brief. Lengths are in metres."""

    type: RoomType
    name: str  # unique in its brief
    area: float | None = None
    bound: int = 0  # 1 if the area is the least, -1 if it is the most
    size: tuple[float, float] | None = None
    scale: int = 0  # 1 for large, -1 for small
    side: str = ""  # one of SIDES
    closed: bool = False  # it has a door, and is not open to another room
    window: bool = False  # it needs one, whatever its type

    @property
    def needs_daylight(self) -> bool:
        return self.window or self.type.daylight == "needed"

    def minimum(self, layout: Layout) -> tuple[float, float]:
        """The least width and area. A room that was asked to be smaller than its type's may be so."""
        width, area = minimum_of(self.type, layout)
        if self.area is None or self.bound > 0:
            return width, area
        narrow = 0.95 * min(self.size) if self.size else (self.area / MAX_ASPECT) ** 0.5
        return min(width, narrow), min(area, self.area * (1 - AREA_TOLERANCE))

    def accepts(self, area: float) -> bool:
        """Whether a room of this many square metres has the area that was asked for."""
        if self.area is None:
            return True
        low, high = self.area_range
        return low - 1e-6 <= area <= high + 1e-6

    @property
    def area_range(self) -> tuple[float, float]:
        assert self.area
        low = 0 if self.bound < 0 else self.area * (1 if self.bound else 1 - AREA_TOLERANCE)
        return low, float("inf") if self.bound > 0 else self.area * (1 if self.bound else 1 + AREA_TOLERANCE)


@dataclass(frozen=True)
class Brief:
    """The rooms of a home, how they are to lie, and the types of room that it is not to have."""

    rooms: tuple[WantedRoom, ...] = ()
    links: tuple[RoomLink, ...] = ()
    excluded: tuple[str, ...] = ()  # names of types
    total_area: float | None = None
    unused: tuple[str, ...] = field(default=(), compare=False)  # runs of words that meant nothing to the parser
    corrected: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # typos, and what they were read as

    def needs_opening(self, link: RoomLink) -> bool:
        """Whether a door or passage has to join the rooms. Some neighbours should share no more than a wall."""
        if link.relation != RoomRelation.NEXT_TO:
            return link.relation in (RoomRelation.OPEN_TO, RoomRelation.OFF)
        first, second = self.rooms[link.room].type, self.rooms[link.other].type
        if first.through or second.through:
            return not (first.belongs_to or second.belongs_to) or KITCHEN in (first.belongs_to, second.belongs_to)
        for one, other in ((first, second), (second, first)):
            if one.is_a(BEDROOM):
                return other.label in ("bathroom", "storage", BALCONY) and other.belongs_to != KITCHEN
        return first.label != second.label and {first.label, second.label} != {KITCHEN, "bathroom"}

    @property
    def remarks(self) -> list[str]:
        """What the user should hear of how the words were read."""
        said = [f"read “{typo}” as “{word}”" for typo, word in self.corrected]
        return said + ([f"not used: {', '.join(f'“{words}”' for words in self.unused)}"] if self.unused else [])
