"""Writes a brief as words that the parser reads back as the same brief."""

import re

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.listing import MAX_LENGTH
from layoutstudio.layout.units import METRES, is_imperial

from .model import Brief, WantedRoom

_BARE_SIZE = re.compile(
    r"(?i)\d(?:[.,]\d+)? ?[x×] ?\d+(?:[.,]\d+)?(?![.,]?\d| ?(?:['′’]|(?:[cm]?m|met|f[teo]|sq)\w*\b(?<!master)))"
)
_BOUNDS, _SCALES = {1: "at least ", 0: "", -1: "at most "}, {1: "large ", 0: "", -1: "small "}


def example_brief(kit: Kit, units: str | None = None) -> str:
    """A brief that suits the kit."""
    first, second, last = (kit.names[place % len(kit.names)] for place in (0, 1, 4))
    return f"3 {first}s, 2 {second}s, a {last} of about {'100 ft²' if is_imperial(units or kit.units) else '9 m²'}"


def brief_text(brief: Brief, units: str) -> str:
    """One sentence a room, and then one a link."""
    sentences = [f"A home of {measure_text(brief.total_area, units)}"] if brief.total_area else []
    sentences += [_sentence(room, units) for room in brief.rooms]
    names = [room.name for room in brief.rooms]
    sentences += [f"The {names[room]} {relation.value} the {names[other]}" for room, relation, other in brief.links]
    return (
        " ".join(f"{sentence}." for sentence in [*sentences, *(f"No {name}" for name in brief.excluded)]) or "A home."
    )


def _sentence(room: WantedRoom, units: str) -> str:
    words = f"{_SCALES[room.scale]}{'separate ' * room.closed}{room.name}"
    words = f"{'An' if words[0] in 'aeio' else 'A'} {words}"
    if room.area:
        words += f" of {asked_text(room, units)}"
    return words + (f" facing {room.side}" if room.side else "") + " with a window" * room.window


def place_text(brief: Brief, place: int) -> str:
    """Where a room is to lie, such as "open to the living room, facing south"."""
    room = brief.rooms[place]
    said = [f"{link.relation.value} the {brief.rooms[link.other].name}" for link in brief.links if link.room == place]
    return ", ".join(
        said + [f"facing {room.side}"] * bool(room.side) + ["separate"] * room.closed + ["with a window"] * room.window
    )


def with_explicit_units(text: str, units: str) -> str:
    """Writes `units` after each size that has none, so that the brief means the same in a plan of other units."""
    return _BARE_SIZE.sub(lambda size: f"{size[0]} {units}", text) if len(text) <= MAX_LENGTH else text


def asked_text(room: WantedRoom, units: str) -> str:
    """The room's size or area as it was asked for, or nothing."""
    if room.size:
        unit = "ft" if is_imperial(units) else "m"
        return " × ".join(f"{round(side / METRES[unit], 2):g}" for side in room.size) + f" {unit}"
    return f"{_BOUNDS[room.bound]}{measure_text(room.area, units)}" if room.area else _SCALES[room.scale].strip()


def measure_text(square_metres: float, units: str) -> str:
    if is_imperial(units):
        return f"{square_metres / METRES['ft'] ** 2:.0f} ft²"
    return f"{round(square_metres, 1):.10g} m²"
