"""Our own data in a DXF drawing, and how its layers are named."""

import math
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote, unquote

from ezdxf.entities.dxfentity import DXFEntity

from layoutstudio.formats.common.shapes import FURNITURE, OPENING, OUTLINE
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.geometry import Point

APPLICATION = roundtrip.KEY.upper()
TEXT, HANDLE, NUMBER = 1000, 1005, 1040  # group codes of extended data
ROOM_LAYERS, OUTLINE_LAYER = "A-AREA", "A-FLOR-OTLN"  # of a plan
_PIECE = 250  # a string holds 255 bytes
MAX_PIECES = 60  # and an entity 16 KB
DECORATION = (1070, 1)  # the tag of what we draw only for show, and make anew each time


def layer_of(label: str | None, role: str | None = None) -> str:
    name = re.sub(r"[<>/\\\":;?*|=,`^%\x00-\x1f\x7f-\x9f]", "_", " ".join((label or "").split()))[:200].strip()
    return "OUTLINE" if role == OUTLINE else name or "0"


def room_layer(label: str | None) -> str:
    return ROOM_LAYERS + (f"-{layer_of(label).upper()}" if layer_of(label) != "0" else "")


def label_on(layer: str) -> str | None:
    """What a layer's name says that its shapes are."""
    if layer.upper().startswith(ROOM_LAYERS):
        return layer[len(ROOM_LAYERS) + 1 :].lower() or None
    return None if layer == "0" else layer


def is_own_layer(layer: str, label: str | None, role: str | None) -> bool:
    """Whether a shape of ours is on the layer that it was written to. A block may be on any."""
    own = layer_of(label, role), OUTLINE_LAYER if role == OUTLINE else room_layer(label)
    return role in (OPENING, FURNITURE) or layer.casefold() in (name.casefold() for name in own)


def footprint_tags(corners: Iterable[Point]) -> list[tuple[int, float]]:
    """An element's corners in its block's coordinates, so that they go wherever CAD takes the block."""
    return [(NUMBER, value) for corner in corners for value in corner]


def placed_block(insert: Any) -> tuple[list[Point], str] | None:
    """The corners, with y downward, and the data of the opening or the piece of furniture that a block stands for."""
    tags = tags_of(insert)
    numbers = [value for code, value in tags if code == NUMBER]
    if len(numbers) < 6 or not (data := joined(tags)):
        return None
    matrix, record = insert.matrix44(), dict(roundtrip.parse_metadata(data))
    if "facing" in record:
        front = matrix.transform_direction((0, -1))
        record["facing"] = round(math.degrees(math.atan2(front.x, front.y)), 6) % 360
    corners = matrix.transform_vertices(zip(numbers[::2], numbers[1::2], strict=False))
    return [(corner.x, -corner.y) for corner in corners], roundtrip.as_text(record)


def pieces(record: roundtrip.Record) -> list[tuple[int, str]]:
    text = quote(roundtrip.as_text(record), safe='{}[]":,')
    return [(TEXT, text[start : start + _PIECE]) for start in range(0, len(text), _PIECE)]


def joined(tags: Any) -> str | None:
    return unquote("".join(value for code, value in tags if code == TEXT)) or None


def tags_of(entity: DXFEntity) -> Any:
    return entity.get_xdata(APPLICATION) if entity.has_xdata(APPLICATION) else []


def is_boundary(entity: DXFEntity) -> bool:
    """Whether it is a room or the outline of a plan that we wrote. CAD users often turn those layers off."""
    return bool(tags_of(entity)) and entity.dxf.layer.upper().startswith((ROOM_LAYERS, OUTLINE_LAYER))


def is_decoration(entity: DXFEntity) -> bool:
    return entity.dxftype() == "DIMENSION" or DECORATION in tags_of(entity)
