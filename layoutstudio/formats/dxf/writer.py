"""DXF: each element a closed polyline on its label's layer, with its name; a plan's swings, areas and lengths."""

import io
import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ezdxf import zoom
from ezdxf.document import Drawing
from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new
from ezdxf.math import Vec2

from layoutstudio.drawing.page import building_of
from layoutstudio.formats.common.exported_shapes import ExportedShape, page_data, shapes_of
from layoutstudio.formats.common.pages import kit_for, metres_per_unit, real_unit
from layoutstudio.formats.common.shapes import OPENING, middle_of
from layoutstudio.formats.io.job import Job, NeedsScale
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import WINDOW, Element, Layout
from layoutstudio.layout.plan.shapes import shape_of
from layoutstudio.layout.plan.swings import swing_of
from layoutstudio.layout.plan.walls import OUTSIDE, Building, edges_of, span_of
from layoutstudio.layout.text.font import text_width
from layoutstudio.layout.units import METRES, area_text, is_imperial, length_text

from . import xdata
from .xdata import APPLICATION, DECORATION, HANDLE, MAX_PIECES

# $INSUNITS, and the word for it
UNITS = {"in": (1, "inches"), "ft": (2, "feet"), "mm": (4, "millimetres"), "cm": (5, "centimetres"), "m": (6, "metres")}
NAMES, AREAS, DIMENSIONS = "NAMES", "AREAS", "DIMENSIONS"  # layers
MAX_WALL_DIMENSIONS = 100


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    (layout,) = layouts
    kit = kit_for(layout, job)
    if (metres := metres_per_unit(layout, kit, job)) is None:
        raise NeedsScale("DXF is in real lengths and this layout is not; it needs a scale (convert --metres-per-unit)")
    unit = real_unit(layout, kit) or "m"
    (code, word), factor = UNITS[unit], metres / METRES[unit]
    job.say(f"The drawing is in {word}; choose that unit if a program asks.")
    drawing = new("R2013", units=code)
    drawing.header["$MEASUREMENT"] = int(not is_imperial(unit))
    drawing.appids.add(APPLICATION)
    drawing.rootdict.add_xrecord(APPLICATION).reset(xdata.pieces(page_data(layout, factor)))
    canvas = Box(0, 0, layout.width * factor, layout.height * factor)
    letter, boxes = max(canvas[2:]) / 60, []

    def placed(point: Point) -> Point:
        return point[0] * factor, canvas.height - point[1] * factor  # y is up in CAD

    building = building_of(layout, kit) if real_unit(layout, kit) else None
    for shape in shapes_of(layout, kit):
        corners = list(map(placed, shape.element.corners))
        area = area_text(shape_of(shape.element).area, unit) if building and not shape.role else ""
        _add(drawing, shape, corners, area, letter, path, job)
        boxes += [Box.of(corners)] * (shape.role != OPENING)
    if building:
        _swings(drawing, building, placed)
    if boxes:
        rings = building.rings if building else []
        _dimension(drawing, [list(map(placed, ring)) for ring in rings], Box.around(boxes), letter, unit)
    view = Box.around([canvas, *boxes]).grown(9 * letter)
    zoom.window(drawing.modelspace(), view[:2], view.edges[2:])
    drawing.write(text := io.StringIO())
    return drawing.encode(text.getvalue())


def _layer(drawing: Drawing, name: str, colour: str | None = None) -> dict[str, str]:
    if name not in drawing.layers:
        drawing.layers.add(name, true_color=None if colour is None else int(colour[1:], 16))
    return {"layer": name}


def _add(
    drawing: Drawing, shape: ExportedShape, corners: list[Point], area: str, letter: float, path: Path, job: Job
) -> None:
    space, element = drawing.modelspace(), shape.element
    # Walls keep the default colour, which is black on paper and white on a dark screen.
    layer = _layer(drawing, xdata.layer_of(element.label, shape.role), None if shape.role else shape.colour)
    line = space.add_lwpolyline(corners, "xy", close=True, dxfattribs=layer)
    if len(metadata := xdata.pieces(shape.data(path))) > MAX_PIECES:
        job.leave_out("name(s) or field(s) too long for DXF")
        metadata = xdata.pieces(shape._replace(element=_essentials(element)).data(path))
    line.set_xdata(APPLICATION, metadata)
    box, caption = Box.of(corners), shape.caption if len(shape.caption) <= 250 else ""
    widest = max(text_width(caption, 1), text_width(area, 1), 1)
    if not (caption or area) or not (height := min(letter, box.height / (4 if area else 2), 0.6 * box.width / widest)):
        return
    (x, y), middle = middle_of(corners), TextEntityAlignment.MIDDLE_CENTER
    if caption:
        text = space.add_text(_literal(caption), height=height, dxfattribs=_layer(drawing, NAMES))
        text.set_placement((x, y + 0.8 * height * bool(area)), align=middle)
        text.set_xdata(APPLICATION, [(HANDLE, line.dxf.handle), *xdata.pieces({"text": text.dxf.text})])
    if area:
        text = space.add_text(area, height=0.8 * height, dxfattribs=_layer(drawing, AREAS))
        text.set_placement((x, y - 0.8 * height), align=middle).set_xdata(APPLICATION, [DECORATION])


def _essentials(element: Element) -> Element:
    """Its label and its place in the tree, if those are short enough for extended data."""
    id, parent = (name if name and len(name) <= 200 else None for name in (element.id, element.parent))
    return Element((element.label or "")[:200] or None, id=id, parent=parent)


def _swings(drawing: Drawing, building: Building, placed: Callable[[Point], Point]) -> None:
    """A leaf and an arc for each door, and a line of glass for each window."""
    space = drawing.modelspace()
    for opening in building.layout.openings:
        seat, layer = (
            building.seats.get(opening.key) or span_of(opening),
            _layer(drawing, xdata.layer_of(opening.label)),
        )
        if opening.label == WINDOW:
            space.add_line(placed(seat.start), placed(seat.end), layer).set_xdata(APPLICATION, [DECORATION])
        elif seat.length:
            swing = swing_of(building, opening, seat)
            hinge, shut, wide = (Vec2(placed(swing.at(*place))) for place in ((0, 0), (0, 1), (math.pi / 2, 1)))
            first = (shut if (shut - hinge).det(wide - hinge) > 0 else wide) - hinge  # an arc goes anticlockwise
            arc = space.add_arc(hinge, first.magnitude, first.angle_deg, first.angle_deg + 90, dxfattribs=layer)
            for mark in (arc, space.add_line(hinge, wide, layer)):
                mark.set_xdata(APPLICATION, [DECORATION])


def _literal(text: str) -> str:
    """In DXF text, `%%` starts a symbol, `^` a control character and `\\U+` a code point."""
    text = re.sub(r"\\(?=[UuMm]\+)", r"\\U+005C", text)
    return re.sub(r"%{2,}", lambda found: "%%%" * len(found[0]), text).replace("^", "^ ")


def _dimension(drawing: Drawing, rings: list[list[Point]], box: Box, letter: float, unit: str) -> None:
    """The overall size, and the length of each outer wall that is not that and has room for a number."""
    style = drawing.dimstyles.get("Standard").dxf
    style.dimtxt, style.dimtsz, style.dimexo, style.dimexe, style.dimgap = (letter * n for n in (1, 0.4, 0.6, 0.5, 0.4))
    style.dimasz = style.dimtsz
    style.dimlfac, style.dimdec, style.dimtad, style.dimdsep = 1, 2, 1, ord(".")
    drawing.dimstyles.get("Standard").copy_to_header(drawing)  # LibreCAD draws dimensions anew, by the header
    space, layer = drawing.modelspace(), _layer(drawing, DIMENSIONS)

    def text(length: float) -> str:
        return length_text(length, unit) if is_imperial(unit) else "<>"  # which stands for the number

    walls = [wall for ring in rings for wall in edges_of(ring, OUTSIDE) if wall.length > 4 * letter]
    walls = [wall for wall in walls if not any(math.isclose(wall.length, side) for side in box[2:])]
    for start, end, *_ in walls[:MAX_WALL_DIMENSIONS]:
        space.add_aligned_dim(
            start, end, -2.5 * letter, text(math.dist(start, end)), dimstyle="Standard", dxfattribs=layer
        ).render()
    away = (5.5 if walls else 3) * letter
    for base, end, angle in (
        ((box.x, box.y - away), (box.right, box.y), 0),
        ((box.x - away, box.y), (box.x, box.bottom), 90),
    ):
        if end != box[:2]:
            shown = text(math.dist(box[:2], end))
            space.add_linear_dim(
                base, box[:2], end, text=shown, angle=angle, dimstyle="Standard", dxfattribs=layer
            ).render()
