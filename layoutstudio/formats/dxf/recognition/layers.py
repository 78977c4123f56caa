"""What each layer of a drawing holds: as the user says, or else by its name."""

import fnmatch
from collections.abc import Sequence
from enum import StrEnum

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import COLUMN, DOOR, FRONT_DOOR, SHAFT, WINDOW

from . import vocabulary as words
from .primitives import CadDrawing

LISTED = 8  # layers in a message


class LayerRole(StrEnum):
    """What is taken from a layer. Every role but the last gives room names and door swings too."""

    WALLS = "walls"
    ROOMS = "rooms"  # one closed shape each
    DOORS = "doors"
    WINDOWS = "windows"
    OPENINGS = "openings"  # doors and windows together
    COLUMNS = "columns"
    SHAFTS = "shafts"
    NAMES = "names"
    NONE = "none"


_ROLES = (  # the first that a name has counts: "wall dimensions" are no walls, and "door frames" are doors
    (words.DIMENSIONS, LayerRole.NONE),
    (words.ANNOTATION, LayerRole.NAMES),
    (FRONT_DOOR, LayerRole.DOORS),
    (DOOR, LayerRole.DOORS),
    (WINDOW, LayerRole.WINDOWS),
    (words.OPENING, LayerRole.OPENINGS),
    (words.FURNITURE, LayerRole.NONE),
    (SHAFT, LayerRole.SHAFTS),
    (words.WALL, LayerRole.WALLS),
    (COLUMN, LayerRole.COLUMNS),
    (words.SHEET, LayerRole.NONE),
    (words.SURROUNDINGS, LayerRole.NONE),
    (words.AREA, LayerRole.ROOMS),
)


def role_named(name: str) -> LayerRole | None:
    things = words.things_named(name)
    role = next((role for thing, role in _ROLES if thing in things), None)
    if role in (LayerRole.DOORS, LayerRole.WINDOWS) and {DOOR, WINDOW} <= things:
        return LayerRole.OPENINGS
    if role == LayerRole.WALLS and words.AREA in things and "wall" not in name.casefold():
        return LayerRole.ROOMS  # "room outlines"
    return role or (LayerRole.ROOMS if words.room_named(name) else None)


def role_choices(drawing: CadDrawing, chosen: Sequence[tuple[str, str]]) -> list[dict[str, LayerRole]]:
    """The roles to try, the likelier first. Layers whose names say nothing are taken as walls only in the last.

    Once the user has named the walls or the rooms, no other layer is taken for either.
    """
    given = _given(list(drawing.layers), chosen)
    builders = {LayerRole.WALLS, LayerRole.ROOMS}
    roles = {name: LayerRole.NONE if name in drawing.hidden_layers else role_named(name) for name in drawing.layers}
    if builders & set(given.values()):
        return [
            {name: role if role and role not in builders else LayerRole.NAMES for name, role in roles.items()} | given
        ]
    roles |= given
    drawn = {stroke.layer for stroke in drawing.strokes}
    unknown = {name for name, role in roles.items() if role is None and name in drawn}
    known = {name: role or LayerRole.NAMES for name, role in roles.items()}
    with_unknown = known | dict.fromkeys(unknown, LayerRole.WALLS)
    return [known, with_unknown] if unknown and builders & {known[name] for name in drawn} else [with_unknown]


def _given(layers: list[str], chosen: Sequence[tuple[str, str]]) -> dict[str, LayerRole]:
    given, spelt = dict[str, LayerRole](), {name.casefold(): name for name in layers}
    for pattern, role in chosen:
        if role not in list(LayerRole):
            raise LayoutError(f"a layer holds one of {', '.join(LayerRole)}, not {role!r}")
        exact = [spelt[pattern.casefold()]] if pattern.casefold() in spelt else []
        if not (names := exact or [n for n in layers if fnmatch.fnmatchcase(n.casefold(), pattern.casefold())]):
            raise LayoutError(f"it has no layer {pattern!r} with anything on it; it has {listed(layers)}")
        given |= dict.fromkeys(names, LayerRole(role))
    return given


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - LISTED:,} more" * (len(names) > LISTED)
    return ", ".join(repr(name[:40]) for name in names[:LISTED]) + more
