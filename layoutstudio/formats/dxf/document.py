"""Opens a DXF file with ezdxf, within the limits, and reads what both of our readers need of an entity."""

import codecs
import contextlib
import io
import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ezdxf import filemanagement
from ezdxf.document import Drawing
from ezdxf.lldxf.encoding import decode_dxf_unicode

from layoutstudio.formats.io.parsing import check_size
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Point

from .xdata import APPLICATION

MAX_ENTITIES = 60_000  # outside blocks
_BINARY = b"AutoCAD Binary DXF"
_TEXT_ENTITY = re.compile(rb"\n *0 *\r?\n(?!VERTEX|SEQEND|ATTRIB|ENDSEC)(?:3D)?[A-Z]")
_BINARY_ENTITY = re.compile(rb"\0(?:LINE|LWPOLYLINE|POLYLINE|ARC|CIRCLE|M?TEXT|INSERT|HATCH|SPLINE|POINT)\0")
_SUBCLASSES = {b"LWPOLYLINE": b"AcDbPolyline", b"MTEXT": b"AcDbMText", b"ELLIPSE": b"AcDbEllipse"}
_NEWER_ENTITY = re.compile(rb"(?m)^ *0 *\r?\n(%s) *\r?\n((?: *[1-9]\d* *\r?\n.*\n)*+)" % b"|".join(_SUBCLASSES))


class DxfDocument(NamedTuple):
    """A drawing, and what its header states. ezdxf makes up the values that a file leaves out."""

    drawing: Drawing
    unit_code: int  # $INSUNITS, or 0
    is_imperial: bool  # by $MEASUREMENT

    @property
    def is_ours(self) -> bool:
        return APPLICATION in self.drawing.rootdict

    @property
    def hidden_layers(self) -> set[str]:
        """In lower case."""
        return {layer.dxf.name.casefold() for layer in self.drawing.layers if layer.is_off() or layer.is_frozen()}


@contextlib.contextmanager
def reporting_damage() -> Iterator[None]:
    """ezdxf meets damage with whichever error the code in its way raises."""
    try:
        yield
    except Exception as error:
        if isinstance(error, LayoutError) or getattr(error, "errno", None):
            raise
        cause = " ".join(str(error).split())[:200] or "it stops before its end"
        raise LayoutError(f"the DXF is damaged or truncated: {cause}") from error


def open_document(path: Path, encoding: str | None = None) -> DxfDocument:
    """Without `encoding`, the header names it."""
    check_size(path)
    logging.getLogger("ezdxf").setLevel(logging.CRITICAL)  # it would print what it repairs
    data = path.read_bytes().removeprefix(codecs.BOM_UTF8).lstrip()
    if not data:
        raise LayoutError("the file is empty")
    if re.match(rb"(0|999)[ \t]", data):  # its lines are padded, which ezdxf would take as part of each name
        data = b"\n".join(line.rstrip() for line in data.splitlines()) + b"\n"
    is_binary = data.startswith(_BINARY)
    if not is_binary and not re.match(rb"(0|999)\s", data):
        raise LayoutError("it is not a DXF drawing; a DWG file must be saved as DXF first")
    _check_entity_count(data, is_binary)
    with reporting_damage():
        drawing = filemanagement.readfile(path) if is_binary else _parsed(data, encoding)
        unit_code = int(drawing.header.get("$INSUNITS", 0)) if b"$INSUNITS" in data else 0
        return DxfDocument(drawing, unit_code, b"$MEASUREMENT" in data and drawing.header.get("$MEASUREMENT") == 0)


def _check_entity_count(data: bytes, is_binary: bool) -> None:
    """Counted in the bytes, as parsing that many would take a good part of a minute."""
    start = re.search(rb"[\n\0\2]ENTITIES[\s\0]", data)
    section = data[start.end() - 1 :].partition(b"ENDSEC")[0] if start else b""
    if (count := len((_BINARY_ENTITY if is_binary else _TEXT_ENTITY).findall(section))) > MAX_ENTITIES:
        raise LayoutError(
            f"its {count:,} entities are more than the limit of {MAX_ENTITIES:,}; save one storey alone, "
            "or without its furniture and hatches"
        )


def _with_subclasses(entity: re.Match[bytes]) -> bytes:
    """Its tags stand in each subclass, as the file's version decides where ezdxf looks for them."""
    kind, tags = entity.groups()
    return b"0\n%s\n%s100\nAcDbEntity\n%s100\n%s\n%s" % (kind, tags, tags, _SUBCLASSES[kind], tags)


def _parsed(data: bytes, encoding: str | None) -> Drawing:
    if b"AcDb" not in data:  # small scripts write newer entities in the manner of R12, which ezdxf refuses
        data = _NEWER_ENTITY.sub(_with_subclasses, data)
    if encoding is None:
        named = filemanagement.dxf_stream_info(io.TextIOWrapper(io.BytesIO(data), "latin-1")).encoding
        encoding = named if b"$DWGCODEPAGE" in data else "utf-8"
    return filemanagement.read(io.TextIOWrapper(io.BytesIO(data), encoding, "replace"))


def decoded(text: str) -> str:
    """Characters beyond the first 65,536 come as two escapes."""
    return decode_dxf_unicode(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def text_anchor(entity: Any) -> Point:
    """The point that a TEXT, MTEXT or ATTRIB is aligned to, with y upward."""
    if entity.dxftype() == "MTEXT":
        return entity.dxf.insert.x, entity.dxf.insert.y
    aligned = (entity.dxf.halign or entity.dxf.valign) and entity.dxf.hasattr("align_point")
    at = entity.ocs().to_wcs(entity.dxf.align_point if aligned else entity.dxf.insert)
    return at.x, at.y
