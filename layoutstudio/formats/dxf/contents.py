"""What a DXF drawing holds that may be part of a plan: closed polylines, texts, and blocks that are openings."""

import codecs
import io
import logging
import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ezdxf import bbox, filemanagement
from ezdxf import path as curves
from ezdxf.document import Drawing
from ezdxf.lldxf.encoding import decode_dxf_unicode

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import check_size
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import DOOR, FRONT_DOOR, MAX_ELEMENTS, WINDOW

from . import xdata
from .xdata import APPLICATION, HANDLE

MAX_NESTING, MAX_UNPACKED = 20, 200_000  # of blocks, and of the things in them
_OPENINGS = {FRONT_DOOR: "(front|entrance|entry).?door", DOOR: "door", WINDOW: "window|glaz"}
_NOT_DRAWN = {"DIMENSION": "dimension(s)", "INSERT": "block(s)", "HATCH": "hatch pattern(s)"}
_POLYLINES = "LWPOLYLINE", "POLYLINE"


class ClosedPolyline(NamedTuple):
    """A closed polyline, which may be a room, an outline or an opening."""

    corners: list[Point]  # y downward
    layer: str
    handle: str
    metadata: str | None


class DxfText(NamedTuple):
    """A text and where it stands."""

    words: str
    at: Point
    owner: str | None  # the handle of our polyline that it names
    edited: bool


class OpeningBlock(NamedTuple):
    """A door or window that is a block."""

    label: str
    start: Point
    end: Point


class DxfContents(NamedTuple):
    """All that was found in a drawing, and its units."""

    rings: list[ClosedPolyline]
    texts: list[DxfText]
    opening_blocks: list[OpeningBlock]
    metadata: str | None
    unit_code: int
    metric: bool


def opening_named(name: str) -> str | None:
    """What the name of a layer or block says that it holds."""
    return next(
        (label for label, words in _OPENINGS.items() if re.search(rf"(?<![a-z])(?:{words})", name.lower())), None
    )


def contents_of(path: Path, job: Job) -> DxfContents:
    check_size(path)
    logging.getLogger("ezdxf").setLevel(logging.CRITICAL)  # it would print what it repairs
    try:
        return _contents(_drawing(path), job)
    except Exception as error:  # ezdxf meets damage with whichever error the code in its way raises
        if isinstance(error, LayoutError) or getattr(error, "errno", None):
            raise
        cause = " ".join(str(error).split())[:200] or "it stops before its end"
        raise LayoutError(f"the DXF is damaged or truncated: {cause}") from error


def _drawing(path: Path) -> Drawing:
    data = path.read_bytes().removeprefix(codecs.BOM_UTF8).lstrip()
    if data.startswith(b"AutoCAD Binary DXF"):
        return filemanagement.readfile(path)
    if not re.match(rb"(0|999)\s", data):
        raise LayoutError("it is not a DXF drawing; a DWG file must be saved as DXF first")
    # The header names the encoding.
    encoding = filemanagement.dxf_stream_info(io.TextIOWrapper(io.BytesIO(data), "latin-1")).encoding
    return filemanagement.read(io.TextIOWrapper(io.BytesIO(data), encoding, "replace"))


def _contents(drawing: Drawing, job: Job) -> DxfContents:
    hidden = {layer.dxf.name.casefold() for layer in drawing.layers if layer.is_off() or layer.is_frozen()}
    record: Any = drawing.rootdict.get(APPLICATION)
    metadata, rings, texts, opening_blocks = record and xdata.joined(record.tags), [], [], []
    blocks = _BlockExpander(drawing)
    for entity, layer in blocks.unpacked(drawing.modelspace(), "0", hidden):
        kind = entity.dxftype()
        if layer.casefold() in hidden:
            job.leave_out("thing(s) on layers that are off or frozen")
        elif metadata and xdata.is_decoration(entity):
            continue
        elif kind in ("TEXT", "MTEXT", "ATTRIB"):
            texts.append(_text(entity))
        elif kind in _POLYLINES and (corners := _corners(entity)):
            data = xdata.joined(xdata.tags_of(entity))
            rings.append(ClosedPolyline(corners, decode_dxf_unicode(layer), entity.dxf.handle, data))
        elif kind == "INSERT" and not metadata and (fitting := blocks.fitting(entity, layer)):
            opening_blocks.append(fitting)
        else:
            job.leave_out(_NOT_DRAWN.get(kind, "open line(s) or other shape(s)"))
    if len(rings) + len(opening_blocks) > 2 * MAX_ELEMENTS + 1:
        raise LayoutError(
            f"{len(rings) + len(opening_blocks):,} shapes are more than the limit of {MAX_ELEMENTS:,} elements"
        )
    points = (
        point
        for shape in (*(ring.corners for ring in rings), *(each[1:] for each in opening_blocks))
        for point in shape
    )
    if not all(abs(value) < 1e12 for point in points for value in point):
        raise LayoutError("a shape has a coordinate that is out of range")
    header = drawing.header
    return DxfContents(
        rings, texts, opening_blocks, metadata, int(header.get("$INSUNITS", 0)), header.get("$MEASUREMENT", 1) != 0
    )


class _BlockExpander:
    """Replaces references to blocks with their contents, within the limits."""

    def __init__(self, drawing: Drawing) -> None:
        self._drawing, self._sizes, self._extents = drawing, dict[str, int](), dict[str, Any]()
        self._spent = 0

    def _size(self, name: str, depth: int = 1) -> int:
        """How many things a block stands for, which refuses too many before any is unpacked."""
        if depth > MAX_NESTING:
            raise LayoutError(f"blocks are nested deeper than the limit of {MAX_NESTING}")
        if name not in self._sizes:
            inside = self._drawing.blocks.get(name) or ()
            nested = (e.mcount * self._size(e.dxf.name, depth + 1) for e in inside if e.dxftype() == "INSERT")  # type: ignore[attr-defined]
            self._sizes[name] = len(inside) + sum(nested)
        return self._sizes[name]

    def _spend(self, name: str) -> None:
        self._spent += self._size(name)
        if self._spent > MAX_UNPACKED:
            raise LayoutError(f"its blocks hold more than the limit of {MAX_UNPACKED:,} things")

    def unpacked(self, entities: Iterable[Any], outer_layer: str, hidden: set[str]) -> Iterator[tuple[Any, str]]:
        """Each thing with its layer. Beside rooms, blocks are furniture; without any, they hold the plan."""
        entities = list(entities)
        has_rooms = any(entity.dxftype() in _POLYLINES and _corners(entity) for entity in entities)
        for entity in entities:
            layer = entity.dxf.layer if entity.dxf.is_supported("layer") else "0"
            layer = outer_layer if layer == "0" else layer
            if entity.dxftype() != "INSERT" or layer.casefold() in hidden or _kind_of(entity, layer):
                yield entity, layer
            elif tags := [tag for tag in entity.attribs if not tag.is_invisible]:
                yield from ((tag, layer) for tag in tags)
            elif has_rooms or entity.block() is None:
                yield entity, layer
            else:
                self._spend(entity.dxf.name)
                yield from self.unpacked(entity.virtual_entities(), layer, hidden)

    def fitting(self, insert: Any, layer: str) -> OpeningBlock | None:
        """A block is drawn with its x along the wall. A door's base point is in the wall, and a window lies in it."""
        name, label = insert.dxf.name, _kind_of(insert, layer)
        if not label or (block := insert.block()) is None:
            return None
        if name not in self._extents:
            self._spend(name)
            self._extents[name] = bbox.extents(e for e in block if e.dxftype() not in ("ATTDEF", "TEXT", "MTEXT"))
        if not (box := self._extents[name]).has_data:
            return None
        y = box.center.y if label == WINDOW else min(max(block.base_point.y, box.extmin.y), box.extmax.y)
        start, end = insert.matrix44().transform_vertices([(box.extmin.x, y), (box.extmax.x, y)])
        return OpeningBlock(label, (start.x, -start.y), (end.x, -end.y))


def _kind_of(insert: Any, layer: str) -> str | None:
    """Tags and schedules of doors are blocks too, with attributes, and on layers such as A-DOOR-IDEN."""
    names = f"{insert.dxf.name} {layer}"
    return None if re.search(r"(?i)(?<![a-z])(tag|iden|mark|anno|sched)", names) else opening_named(names)


def _corners(entity: Any) -> list[Point] | None:
    if entity.dxftype() == "POLYLINE" and not (entity.is_2d_polyline or entity.is_3d_polyline):
        return None
    if entity.has_arc:
        points = list(curves.make_path(entity).approximate(6))
    else:
        points = list(entity.vertices_in_wcs() if entity.dxftype() == "LWPOLYLINE" else entity.points_in_wcs())
    corners = [(point.x, -point.y) for point in points]
    meets = len(corners) > 3 and math.dist(corners[0], corners[-1]) < 1e-6
    if meets and (entity.has_arc or not entity.is_closed):
        corners.pop()
    return corners if (entity.is_closed or meets) and len(corners) > 2 else None


def _text(entity: Any) -> DxfText:
    if entity.dxftype() != "MTEXT":
        aligned = (entity.dxf.halign or entity.dxf.valign) and entity.dxf.hasattr("align_point")
        at = entity.ocs().to_wcs(entity.dxf.align_point if aligned else entity.dxf.insert)
    else:
        at = entity.dxf.insert
    tags = xdata.tags_of(entity)
    owner = next((value for code, value in tags if code == HANDLE), None)
    edited = owner is None or roundtrip.parse_metadata(xdata.joined(tags)).get("text") != entity.dxf.text
    # Characters beyond the first 65,536 come as two code points.
    words = decode_dxf_unicode(entity.plain_text()).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return DxfText(words, (at.x, -at.y), owner, edited)
