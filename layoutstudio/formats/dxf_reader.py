"""DXF: closed polylines are rooms, named by the text inside them or by their layer."""

import codecs
import io
import logging
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import shapely
from ezdxf import filemanagement, units
from ezdxf import path as curves
from ezdxf.document import Drawing
from ezdxf.lldxf.encoding import decode_dxf_unicode

from ..layout.errors import LayoutError
from ..layout.geometry import Box, Point
from ..layout.mapping import likeliest_kit
from ..layout.model import DOOR, FRONT_DOOR, MAX_ELEMENTS, WINDOW, Layout
from ..layout.units import METRES
from . import carried, diagram, dxf_data
from .diagram import OPENING, OUTLINE, PIXELS, ROLE, Found
from .dxf_data import APPLICATION, HANDLE
from .job import Job, Pages
from .parsing import Length, check_size, checked

_OPENINGS = {FRONT_DOOR: "(front|entrance|entry).?door", DOOR: "door", WINDOW: "window|glaz"}  # words in layer names
_OUTLINES = "outline|boundary|footprint|perimeter"
_MEASURE = re.compile(r"(?i)(?:[\d\s.,:=x×*'\"′″()²-]|\b(?:area|sq|sf|ft|[cm]?m)\b|(?<=\d)[cm]?m|m[2²]|ft[2²])*+")
_AREA = re.compile(r"(?i) \(?[\d.,]+ ?(m[2²]|ft[2²]|sq\.? ?(m|ft)|sf)\.?\)?$")
_IMPERIAL = (1, 2, 10)  # $INSUNITS
_NOT_DRAWN = {"DIMENSION": "dimension(s)", "INSERT": "block(s)", "HATCH": "hatch pattern(s)"}


class _Ring(NamedTuple):
    corners: list[Point]  # y downward
    layer: str
    handle: str
    ours: str | None


class _Text(NamedTuple):
    words: str
    at: Point
    owner: str | None  # the handle of our polyline that it names
    edited: bool


class _Contents(NamedTuple):
    rings: list[_Ring]
    texts: list[_Text]
    ours: str | None
    unit_code: int
    metric: bool


def read(path: Path, job: Job) -> Pages:
    check_size(path)
    logging.getLogger("ezdxf").setLevel(logging.CRITICAL)  # it would print what it repairs
    try:
        contents = _contents(_drawing(path), job)
    except Exception as error:  # ezdxf meets damage with whichever error the code in its way raises
        if isinstance(error, LayoutError) or getattr(error, "errno", None):
            raise
        cause = " ".join(str(error).split())[:200] or "it stops before its end"
        raise LayoutError(f"the DXF is damaged or truncated: {cause}") from error
    if contents.ours:
        yield "", _our_layout(contents)
    elif contents.rings:
        yield "", _plan(contents, job)
    else:
        raise LayoutError("it has no closed polylines; draw one around each room, as CAD's BOUNDARY command does")


def _drawing(path: Path) -> Drawing:
    data = path.read_bytes().removeprefix(codecs.BOM_UTF8).lstrip()
    if data.startswith(b"AutoCAD Binary DXF"):
        return filemanagement.readfile(path)
    if not re.match(rb"(0|999)\s", data):
        raise LayoutError("it is not a DXF drawing; a DWG file must be saved as DXF first")
    # The header names the encoding.
    encoding = filemanagement.dxf_stream_info(io.TextIOWrapper(io.BytesIO(data), "latin-1")).encoding
    return filemanagement.read(io.TextIOWrapper(io.BytesIO(data), encoding, "replace"))


def _contents(drawing: Drawing, job: Job) -> _Contents:
    hidden = {layer.dxf.name.casefold() for layer in drawing.layers if layer.is_off() or layer.is_frozen()}
    record: Any = drawing.rootdict.get(APPLICATION)
    ours, rings, texts = record and dxf_data.joined(record.tags), [], []
    for entity in drawing.modelspace():
        kind = entity.dxftype()
        layer = entity.dxf.layer if entity.dxf.is_supported("layer") else "0"
        if layer.casefold() in hidden:
            job.leave_out("thing(s) on layers that are off or frozen")
        elif kind in ("TEXT", "MTEXT"):
            texts.append(_text(entity))
        elif kind in ("LWPOLYLINE", "POLYLINE") and (corners := _corners(entity)):
            data = dxf_data.joined(dxf_data.tags_of(entity))
            rings.append(_Ring(corners, decode_dxf_unicode(layer), entity.dxf.handle, data))
        elif not (ours and kind == "DIMENSION"):
            job.leave_out(_NOT_DRAWN.get(kind, "open line(s) or other shape(s)"))
    if len(rings) > 2 * MAX_ELEMENTS + 1:
        raise LayoutError(f"{len(rings):,} closed polylines are more than the limit of {MAX_ELEMENTS:,} elements")
    if not all(abs(value) < 1e12 for ring in rings for corner in ring.corners for value in corner):
        raise LayoutError("a polyline has a coordinate that is out of range")
    header = drawing.header
    return _Contents(rings, texts, ours, int(header.get("$INSUNITS", 0)), header.get("$MEASUREMENT", 1) != 0)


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


def _text(entity: Any) -> _Text:
    if entity.dxftype() == "TEXT":
        aligned = (entity.dxf.halign or entity.dxf.valign) and entity.dxf.hasattr("align_point")
        at = entity.ocs().to_wcs(entity.dxf.align_point if aligned else entity.dxf.insert)
    else:
        at = entity.dxf.insert
    tags = dxf_data.tags_of(entity)
    owner = next((value for code, value in tags if code == HANDLE), None)
    edited = owner is None or carried.record_in(dxf_data.joined(tags)).get("text") != entity.dxf.text
    # Characters beyond the first 65,536 come as two code points.
    words = decode_dxf_unicode(entity.plain_text()).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _Text(words, (at.x, -at.y), owner, edited)


def _names(rings: list[_Ring], texts: list[_Text]) -> dict[int, str]:
    """The first text in each ring that is not a measurement. A text belongs to the smallest ring around it."""
    polygons, names = [shapely.Polygon(ring.corners) for ring in rings], dict[int, str]()
    tree = shapely.STRtree(polygons)
    for text in texts:
        words = " ".join(" ".join(line for line in text.words.splitlines() if not _MEASURE.fullmatch(line)).split())
        if words and math.isfinite(sum(text.at)):
            around = (
                int(at) for at in tree.query(shapely.Point(text.at)) if shapely.contains_xy(polygons[at], *text.at)
            )
            if (smallest := min(around, key=lambda at: polygons[at].area, default=None)) is not None:
                names.setdefault(smallest, _AREA.sub("", words))
    return names


def _layer_label(ring: _Ring) -> str | None:
    return None if ring.layer == "0" else ring.layer.encode(errors="replace").decode()


def _our_layout(contents: _Contents) -> Layout:
    record = carried.record_in(contents.ours)
    width, height, factor = (checked(record.get(key, 1), Length) for key in ("width", "height", PIXELS))
    names = _names(contents.rings, [text for text in contents.texts if text.owner is None])
    captions = {text.owner: text.words for text in contents.texts if text.edited}

    def shapes() -> Iterator[Found]:
        for at, ring in enumerate(contents.rings):
            if ring.ours is None:  # drawn since, in CAD
                yield Found(ring.corners, names.get(at) or _layer_label(ring))
                continue
            ours = dict(carried.record_in(ring.ours))
            if ring.layer.casefold() != dxf_data.layer_of(str(ours.get("label") or ""), ours.get(ROLE)).casefold():
                ours["label"] = _layer_label(ring)
            yield Found(ring.corners, locked=bool(ours.get("locked")), data=ours, caption=captions.get(ring.handle))

    return diagram.assembled(list(shapes()), Box(0, -height * factor, width * factor, height * factor), record)


def _plan(contents: _Contents, job: Job) -> Layout:
    openings, rooms = [], []
    for ring in contents.rings:
        label = next(
            (label for label, words in _OPENINGS.items() if re.search(rf"(?<![a-z])(?:{words})", ring.layer.lower())),
            None,
        )
        if label:
            openings.append(Found(list(Box.of(ring.corners).corners), data={"label": label, ROLE: OPENING}))
        else:
            rooms.append(ring)
    outline = _outline(rooms)
    rooms = [ring for ring in rooms if ring is not outline]
    names = _names(rooms, contents.texts)
    kit = likeliest_kit([Layout(1, 1, units="m")])
    shapes = [Found(outline.corners, data={ROLE: OUTLINE, **carried.of_corners(outline.corners)})] if outline else []
    for at, ring in enumerate(rooms):
        layer, words = _layer_label(ring), names.get(at)
        # A layer that names a kind of room outranks the text, which is then this room's own name.
        by_layer = not words or kit.number(layer) is not None
        name = words if words and by_layer and kit.number(words) != kit.number(layer) else ""
        shapes.append(Found(ring.corners, layer if by_layer else words, name))
    job.leave_out("text(s) that name no room", len(contents.texts) - len(names))
    canvas = diagram.bounds(shapes or openings)
    assert canvas
    unit, metres = _unit(contents, max(canvas[2:]), job)
    return replace(diagram.assembled([*shapes, *openings], canvas, {PIXELS: METRES[unit] / metres}), units=unit)


def _outline(rings: list[_Ring]) -> _Ring | None:
    """The largest ring, if its layer says so or it lies around all the others."""
    if not rings:
        return None
    largest = max(
        rings, key=lambda ring: (shapely.Polygon(ring.corners).area, bool(re.search(_OUTLINES, ring.layer.lower())))
    )
    if (re.search(_OUTLINES, largest.layer.lower()) and len({ring.layer for ring in rings}) > 1) or re.search(
        "outline", largest.layer.lower()
    ):
        return largest
    polygon, others = shapely.Polygon(largest.corners), [ring for ring in rings if ring is not largest]
    around = len(others) > 1 and all(shapely.contains_xy(polygon, *diagram.middle_of(ring.corners)) for ring in others)
    return largest if around else None


def _unit(contents: _Contents, side: float, job: Job) -> tuple[str, float]:
    """The layout's unit, and the metres in one of the drawing's."""
    code = contents.unit_code
    if 0 < code < len(units.METER_FACTOR) and (per_metre := units.METER_FACTOR[code]):
        exact = {1: METRES["in"], 2: METRES["ft"]}.get(code, 1 / per_metre)
        return "ft" if code in _IMPERIAL else "m", exact
    # A home is some 10 metres across.
    choices = ("m", "cm", "mm") if contents.metric else ("ft", "in")
    guess = min(choices, key=lambda unit: abs(math.log(max(side, 1e-9) * METRES[unit] / 10)))
    job.say(f"The drawing states no unit; by its size it was taken to be in {guess}.")
    return "m" if contents.metric else "ft", METRES[guess]
