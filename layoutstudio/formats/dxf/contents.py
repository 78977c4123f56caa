"""What a DXF drawing that we wrote holds: closed polylines, texts, and our data about the page."""

import math
from typing import Any, NamedTuple

from ezdxf import path as curves

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import MAX_ELEMENTS

from . import xdata
from .document import DxfDocument, decoded, reporting_damage, text_anchor
from .xdata import APPLICATION, HANDLE

_NOT_DRAWN = {"INSERT": "block(s)", "HATCH": "hatch pattern(s)"}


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


class DxfContents(NamedTuple):
    """All that was found in a drawing."""

    rings: list[ClosedPolyline]
    texts: list[DxfText]
    metadata: str | None


def contents_of(document: DxfDocument, job: Job) -> DxfContents:
    with reporting_damage():
        contents = _contents(document, job)
    if len(contents.rings) > 2 * MAX_ELEMENTS + 1:
        raise LayoutError(f"{len(contents.rings):,} shapes are more than the limit of {MAX_ELEMENTS:,} elements")
    if not all(abs(value) < 1e12 for ring in contents.rings for corner in ring.corners for value in corner):
        raise LayoutError("a shape has a coordinate that is out of range")
    return contents


def _contents(document: DxfDocument, job: Job) -> DxfContents:
    record: Any = document.drawing.rootdict.get(APPLICATION)
    hidden, rings, texts = document.hidden_layers, [], []
    entity: Any
    for entity in document.drawing.modelspace():
        kind, layer = entity.dxftype(), entity.dxf.layer if entity.dxf.is_supported("layer") else "0"
        if layer.casefold() in hidden and not xdata.is_boundary(entity):
            job.leave_out("thing(s) on layers that are off or frozen")
        elif xdata.is_decoration(entity):
            continue
        elif kind in ("TEXT", "MTEXT"):
            texts.append(_text(entity))
        elif kind == "INSERT" and (placed := xdata.placed_block(entity)):
            rings.append(ClosedPolyline(placed[0], decoded(layer), entity.dxf.handle, placed[1]))
        elif kind == "INSERT" and (tags := [tag for tag in entity.attribs if not tag.is_invisible]):
            texts += map(_text, tags)
        elif kind in ("LWPOLYLINE", "POLYLINE") and (corners := _corners(entity)):
            data = xdata.joined(xdata.tags_of(entity))
            rings.append(ClosedPolyline(corners, decoded(layer), entity.dxf.handle, data))
        else:
            job.leave_out(_NOT_DRAWN.get(kind, "open line(s) or other shape(s)"))
    return DxfContents(rings, texts, xdata.joined(record.tags))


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
    (x, y), tags = text_anchor(entity), xdata.tags_of(entity)
    owner = next((value for code, value in tags if code == HANDLE), None)
    edited = owner is None or roundtrip.parse_metadata(xdata.joined(tags)).get("text") != entity.dxf.text
    return DxfText(decoded(entity.plain_text()), (x, -y), owner, edited)
