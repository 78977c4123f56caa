"""Our own data in a DXF drawing, and how its layers are named."""

import re
from typing import Any
from urllib.parse import quote, unquote

from ezdxf.entities.dxfentity import DXFEntity

from layoutstudio.formats.common.shapes import OUTLINE
from layoutstudio.formats.native import roundtrip

APPLICATION = roundtrip.KEY.upper()
TEXT, HANDLE = 1000, 1005  # group codes of extended data
_PIECE = 250  # a string holds 255 bytes
MAX_PIECES = 60  # and an entity 16 KB
DECORATION = (1070, 1)  # the tag of what we draw only for show, and make anew each time


def layer_of(label: str | None, role: str | None = None) -> str:
    name = re.sub(r"[<>/\\\":;?*|=,`^%\x00-\x1f\x7f-\x9f]", "_", " ".join((label or "").split()))[:200].strip()
    return "OUTLINE" if role == OUTLINE else name or "0"


def pieces(record: roundtrip.Record) -> list[tuple[int, str]]:
    text = quote(roundtrip.as_text(record), safe='{}[]":,')
    return [(TEXT, text[start : start + _PIECE]) for start in range(0, len(text), _PIECE)]


def joined(tags: Any) -> str | None:
    return unquote("".join(value for code, value in tags if code == TEXT)) or None


def tags_of(entity: DXFEntity) -> Any:
    return entity.get_xdata(APPLICATION) if entity.has_xdata(APPLICATION) else []


def is_decoration(entity: DXFEntity) -> bool:
    return entity.dxftype() == "DIMENSION" or DECORATION in tags_of(entity)
