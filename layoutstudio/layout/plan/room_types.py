"""Types of room, which are finer than a kit's labels: their words, their sizes and where they are entered from."""

import functools
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from layoutstudio.layout.kit import Kit, Label
from layoutstudio.layout.model import Element, Layout

from .walls import Building

HALL, LIVING, DINING, KITCHEN = "hall", "living room", "dining room", "kitchen"
BEDROOM, MASTER, BATHROOM, ENSUITE, STUDIO = "bedroom", "master bedroom", "bathroom", "ensuite", "studio"
BALCONY, STORAGE, WC, OTHER = "balcony", "storage", "WC", "other room"
THROUGH_PASSAGE = 0.8  # a kit's label that is at least this much of a passage leads to other rooms


class Widths(NamedTuple):
    """The widths of a type of room, in metres."""

    least: float
    comfortable: float


class Areas(NamedTuple):
    """The areas of a type of room, in square metres."""

    least: float
    usual: float
    generous: float


class RoomType(msgspec.Struct, frozen=True, eq=False):
    """One entry of `room_types.toml`."""

    name: str
    label: str
    words: str
    width: Widths
    area: Areas
    entered_from: Mapping[str, float]
    like: str = ""
    length: float = 0  # the least of its longer side, which its fittings need
    aspect: float = 1.5  # the longest that it should be, in widths
    daylight: Literal["needed", "wished", "none"] = "none"
    through: bool = False  # it may be the way to other rooms
    wet: bool = False
    belongs_to: str = ""  # the type of the one room that it is entered from

    def is_a(self, *names: str) -> bool:
        return self.name in names or self.like in names

    def entry_cost(self, source: "RoomType") -> float | None:
        """How unwelcome a way in from such a room is, or None if there may be none."""
        return self.entered_from.get(source.name, self.entered_from.get(source.like))


def _load() -> dict[str, RoomType]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {
        name: msgspec.convert({**table.get(fields.get("like"), {}), **fields, "name": name}, RoomType)
        for name, fields in table.items()
    }


TYPES = _load()


@functools.lru_cache(maxsize=16)
def types_of(kit: Kit) -> dict[str, RoomType]:
    """The types whose label the kit has, and one for each of its other labels."""
    known = {name: each for name, each in TYPES.items() if kit.number(each.label) is not None}
    others = [label for label in kit.labels if label.name not in known]
    ways = {name: 1.0 for name, each in known.items() if each.through}
    ways |= {label.name: 1 - label.passage for label in others if label.passage >= THROUGH_PASSAGE}
    known = {name: _also_entered_from(each, ways.keys() - known.keys()) for name, each in known.items()}
    return known | {label.name: _type_of_label(label, ways) for label in others}


def _also_entered_from(room_type: RoomType, names: set[str]) -> RoomType:
    if not names or room_type.belongs_to:
        return room_type
    return msgspec.structs.replace(room_type, entered_from={**room_type.entered_from, **dict.fromkeys(names, 0.5)})


def _words_of(label: Label) -> str:
    """Without a bare "room", which is part of too many names."""
    words = (word.casefold().replace("-", " ") for word in (label.name, *(w for w in label.also if w != "room")))
    return "|".join(re.escape(word).replace(r"\ ", " ") for word in sorted(words, key=len, reverse=True))


def _type_of_label(label: Label, ways: Mapping[str, float]) -> RoomType:
    return RoomType(
        label.name,
        label.name,
        _words_of(label),
        Widths(label.narrowest, 1.3 * label.narrowest),
        Areas(label.smallest, 1.7 * label.smallest, 3 * label.smallest),
        ways,
        daylight="needed" if label.needs_daylight else "wished" if label.daylight else "none",
        through=label.passage >= THROUGH_PASSAGE,
    )


@functools.lru_cache(maxsize=16)
def _patterns(kit: Kit) -> list[tuple[re.Pattern[str], RoomType]]:
    types = types_of(kit)
    words = [(each.words, each) for each in types.values()]
    words += [(_words_of(label), types[label.name]) for label in kit.labels]  # a kit's own names, where none above fits
    return [(re.compile(rf"(?:{pattern})(?:e?s)?(?![a-z])"), each) for pattern, each in words]


def type_at(text: str, start: int, kit: Kit) -> tuple[RoomType, int] | None:
    """The type whose words reach furthest from this place in a lower-case text without hyphens, and their end."""
    found = [(match.end(), each) for pattern, each in _patterns(kit) if (match := pattern.match(text, start))]
    end, room_type = max(found, key=lambda pair: pair[0], default=(0, None))
    return (room_type, end) if room_type else None


def type_of(room: Element, kit: Kit) -> RoomType:
    """A drawn room's type: by its name, where that agrees with its label, and else by its label."""
    return _type_of(room.label, room.name[:80], kit)


@functools.lru_cache(maxsize=1024)
def _type_of(label: str | None, name: str, kit: Kit) -> RoomType:
    own, words = kit.label(label), name.casefold().replace("-", " ")
    for word in re.finditer(r"\b[a-z]", words):
        if (found := type_at(words, word.start(), kit)) and found[0].label == own.name:
            return found[0]
    if found := type_at(own.name.casefold(), 0, kit):  # such as a room that is labelled "study"
        return types_of(kit).get(own.name, found[0])
    return types_of(kit).get(own.name) or _type_of_label(own, TYPES[OTHER].entered_from)


def types_in(building: Building) -> list[RoomType]:
    """The type of each room. A small bathroom without a name, beside a larger one, is taken for a WC."""
    types = [type_of(room, building.kit) for room in building.rooms]
    bathrooms = [room for room, each in enumerate(types) if each.name == BATHROOM]
    for room in sorted(bathrooms, key=lambda room: building.shapes[room].area)[:-1]:
        is_small = building.shapes[room].area < types[room].area.least * building.metre**2
        types[room] = TYPES[WC] if is_small and not building.rooms[room].name else types[room]
    return types


def minimum_of(room_type: RoomType, layout: Layout) -> tuple[float, float]:
    """The least width and area, in metres: the plan's own setting, or else that of practice."""
    own = (entry[1:] for entry in layout.minimums if entry[0] == room_type.name)
    return next(own, (room_type.width.least, room_type.area.least))
