"""DXF: closed polylines are rooms, named by the text inside them or by their layer."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import shapely
from ezdxf import units

from layoutstudio.formats.common.imported_shapes import ImportedShape, assemble_layout, bounds_of_shapes
from layoutstudio.formats.common.shapes import OPENING, OUTLINE, PIXELS, ROLE, middle_of
from layoutstudio.formats.io.job import Job, Pages
from layoutstudio.formats.io.parsing import Length, checked
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.mapping import likeliest_kit
from layoutstudio.layout.model import DOOR, FRONT_DOOR, Element, Layout
from layoutstudio.layout.plan.walls import MOST_ROOMS, NOWHERE, OUTSIDE, Building, Wall, seated
from layoutstudio.layout.units import METRES

from . import xdata
from .contents import ClosedPolyline, DxfContents, DxfText, contents_of, opening_named

_OUTLINES = "outline|boundary|footprint|perimeter"
_FURNITURE = r"(?<![a-z])(furn|fixt|fixture|equip|eqpm|appliance|sanitary|plumbing|casework)"
_MEASURE = re.compile(r"(?i)(?:[\d\s.,:=x×*'\"′″()²-]|\b(?:area|sq|sf|ft|[cm]?m)\b|(?<=\d)[cm]?m|m[2²]|ft[2²])*+")
_AREA = re.compile(r"(?i) \(?[\d.,]+ ?(m[2²]|ft[2²]|sq\.? ?(m|ft)|sf)\.?\)?$")
_IMPERIAL = (1, 2, 10)  # $INSUNITS


def read(path: Path, job: Job) -> Pages:
    contents = contents_of(path, job)
    if contents.metadata:
        yield "", _our_layout(contents)
    elif contents.rings:
        yield "", _plan(contents, job)
    else:
        raise LayoutError("it has no closed polylines; draw one around each room, as CAD's BOUNDARY command does")


def _names(rings: list[ClosedPolyline], texts: list[DxfText]) -> dict[int, str]:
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


def _layer_label(ring: ClosedPolyline) -> str | None:
    return None if ring.layer == "0" else ring.layer.encode(errors="replace").decode()


def _our_layout(contents: DxfContents) -> Layout:
    record = roundtrip.parse_metadata(contents.metadata)
    width, height, factor = (checked(record.get(key, 1), Length) for key in ("width", "height", PIXELS))
    names = _names(contents.rings, [text for text in contents.texts if text.owner is None])
    captions = {text.owner: text.words for text in contents.texts if text.edited}

    def shapes() -> Iterator[ImportedShape]:
        for at, ring in enumerate(contents.rings):
            if ring.metadata is None:  # drawn since, in CAD
                yield ImportedShape(ring.corners, names.get(at) or _layer_label(ring))
                continue
            metadata = dict(roundtrip.parse_metadata(ring.metadata))
            if ring.layer.casefold() != xdata.layer_of(str(metadata.get("label") or ""), metadata.get(ROLE)).casefold():
                metadata["label"] = _layer_label(ring)
            yield ImportedShape(
                ring.corners, locked=bool(metadata.get("locked")), data=metadata, caption=captions.get(ring.handle)
            )

    return assemble_layout(list(shapes()), Box(0, -height * factor, width * factor, height * factor), record)


def _plan(contents: DxfContents, job: Job) -> Layout:
    openings, rooms = [], []
    for ring in contents.rings:
        if label := opening_named(ring.layer):
            openings.append(ImportedShape(list(Box.of(ring.corners).corners), data={"label": label, ROLE: OPENING}))
        elif re.search(_FURNITURE, ring.layer.lower()):
            job.leave_out("piece(s) of furniture")
        else:
            rooms.append(ring)
    outline = _outline(rooms)
    rooms = [ring for ring in rooms if ring is not outline]
    names = _names(rooms, contents.texts)
    kit = likeliest_kit([Layout(1, 1, units="m")])
    shapes = (
        [ImportedShape(outline.corners, data={ROLE: OUTLINE, **roundtrip.corner_order_metadata(outline.corners)})]
        if outline
        else []
    )
    for at, ring in enumerate(rooms):
        layer, words = _layer_label(ring), names.get(at)
        # A layer that names a kind of room outranks the text, which is then this room's own name.
        by_layer = not words or kit.number(layer) is not None
        name = words if words and by_layer and kit.number(words) != kit.number(layer) else ""
        shapes.append(ImportedShape(ring.corners, layer if by_layer else words, name))
    job.leave_out("text(s) that name no room", len(contents.texts) - len(names))
    canvas = bounds_of_shapes(shapes or openings)
    if canvas is None:
        raise LayoutError("its closed polylines are all on layers for furniture; draw one around each room")
    unit, metres = _unit(contents, max(canvas[2:]), job)
    for label, start, end in contents.opening_blocks:
        corners = seated(Element(label), Wall(start, end, NOWHERE), 1 / metres).corners
        openings.append(ImportedShape(list(corners), data={"label": label, ROLE: OPENING}))
    plan = replace(assemble_layout([*shapes, *openings], canvas, {PIXELS: METRES[unit] / metres}), units=unit)
    if len(rooms) > MOST_ROOMS:
        return plan
    building = Building(plan, kit)
    if len(rooms) > 1 and not any(min(wall[2:]) >= 0 for wall in building.walls):
        job.say("No two rooms share a wall, as if drawn to the walls' faces. Refine joins them at the walls' middles.")
    return _with_an_entrance(building)


def _with_an_entrance(building: Building) -> Layout:
    """CAD keeps all doors on one layer. The front door is the widest of those that lead outside from indoors."""
    plan, seats = building.layout, building.seats
    doors = [o for o in plan.openings if o.label == DOOR and o.key in seats and seats[o.key].other == OUTSIDE]
    doors = [door for door in doors if not building.is_open_air(seats[door.key].room)]
    if not doors or any(opening.label == FRONT_DOOR for opening in plan.openings):
        return plan
    return plan.updating([replace(max(doors, key=lambda door: seats[door.key].length), label=FRONT_DOOR)])


def _outline(rings: list[ClosedPolyline]) -> ClosedPolyline | None:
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
    around = len(others) > 1 and all(shapely.contains_xy(polygon, *middle_of(ring.corners)) for ring in others)
    return largest if around else None


def _unit(contents: DxfContents, side: float, job: Job) -> tuple[str, float]:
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
