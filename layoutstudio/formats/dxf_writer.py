"""DXF: each element a closed polyline on its label's layer, with its name inside, and the plan's dimensions."""

import io
import re
from collections.abc import Sequence
from pathlib import Path

from ezdxf import zoom
from ezdxf.document import Drawing
from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new

from ..layout.geometry import Box
from ..layout.model import Layout
from ..layout.units import METRES, is_imperial
from . import diagram, dxf_data
from .diagram import Shape
from .dxf_data import APPLICATION, HANDLE, MAX_PIECES
from .job import Job, NeedsScale
from .svg_surface import text_width

# $INSUNITS, and the word for it
UNITS = {"in": (1, "inches"), "ft": (2, "feet"), "mm": (4, "millimetres"), "cm": (5, "centimetres"), "m": (6, "metres")}
NAMES, DIMENSIONS = "NAMES", "DIMENSIONS"  # layers


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    (layout,) = layouts
    kit = diagram.kit_for(layout, job)
    if (metres := diagram.metres_per_unit(layout, kit, job)) is None:
        raise NeedsScale("DXF is in real lengths and this layout is not; it needs a scale (convert --metres-per-unit)")
    unit = diagram.real_unit(layout, kit) or "m"
    (code, word), factor = UNITS[unit], metres / METRES[unit]
    job.say(f"The drawing is in {word}; choose that unit if a program asks.")
    drawing = new("R2013", units=code)
    drawing.header["$MEASUREMENT"] = int(not is_imperial(unit))
    drawing.appids.add(APPLICATION)
    drawing.rootdict.add_xrecord(APPLICATION).reset(dxf_data.pieces(diagram.page_data(layout, factor)))
    canvas = Box(0, 0, layout.width * factor, layout.height * factor)
    letter, boxes = max(canvas[2:]) / 60, []
    for shape in diagram.shapes_of(layout, kit):
        corners = [(x * factor, canvas.height - y * factor) for x, y in shape.element.corners]  # y is up in CAD
        _add(drawing, shape, corners, letter, job)
        boxes += [Box.of(corners)] * (shape.role != diagram.OPENING)
    if boxes:
        _dimension(drawing, Box.around(boxes), letter)
    view = Box.around([canvas, *boxes]).grown(6 * letter)
    zoom.window(drawing.modelspace(), view[:2], view.edges[2:])
    drawing.write(text := io.StringIO())
    return drawing.encode(text.getvalue())


def _layer(drawing: Drawing, name: str, colour: str | None = None) -> dict[str, str]:
    if name not in drawing.layers:
        drawing.layers.add(name, true_color=None if colour is None else int(colour[1:], 16))
    return {"layer": name}


def _add(drawing: Drawing, shape: Shape, corners: list[tuple[float, float]], letter: float, job: Job) -> None:
    space, element = drawing.modelspace(), shape.element
    # Walls keep the default colour, which is black on paper and white on a dark screen.
    layer = _layer(drawing, dxf_data.layer_of(element.label, shape.role), None if shape.role else shape.colour)
    line = space.add_lwpolyline(corners, "xy", close=True, dxfattribs=layer)
    if len(ours := dxf_data.pieces(shape.data)) > MAX_PIECES:
        job.leave_out("name(s) or field(s) too long for DXF")
        ours = dxf_data.pieces({"label": (element.label or "")[:200] or None, diagram.ROLE: shape.role})
    line.set_xdata(APPLICATION, ours)
    box, caption = Box.of(corners), shape.caption
    if (
        caption
        and len(caption) <= 250
        and (height := min(letter, 0.5 * box.height, 0.6 * box.width / (text_width(caption) or 1)))
    ):
        text = space.add_text(_literal(caption), height=height, dxfattribs=_layer(drawing, NAMES))
        text.set_placement(diagram.middle_of(corners), align=TextEntityAlignment.MIDDLE_CENTER)
        text.set_xdata(APPLICATION, [(HANDLE, line.dxf.handle), *dxf_data.pieces({"text": text.dxf.text})])


def _literal(text: str) -> str:
    """In DXF text, `%%` starts a symbol, `^` a control character and `\\U+` a code point."""
    text = re.sub(r"\\(?=[UuMm]\+)", r"\\U+005C", text)
    return re.sub(r"%{2,}", lambda found: "%%%" * len(found[0]), text).replace("^", "^ ")


def _dimension(drawing: Drawing, box: Box, letter: float) -> None:
    style = drawing.dimstyles.get("Standard").dxf
    style.dimtxt, style.dimtsz, style.dimexo, style.dimexe, style.dimgap = (letter * n for n in (1, 0.4, 0.6, 0.5, 0.4))
    style.dimlfac, style.dimdec, style.dimtad, style.dimdsep = 1, 2, 1, ord(".")
    space, layer = drawing.modelspace(), _layer(drawing, DIMENSIONS)
    if box.width:
        space.add_linear_dim(
            (box.x, box.y - 3 * letter), box[:2], (box.right, box.y), dimstyle="Standard", dxfattribs=layer
        ).render()
    if box.height:
        space.add_linear_dim(
            (box.x - 3 * letter, box.y), box[:2], (box.x, box.bottom), angle=90, dimstyle="Standard", dxfattribs=layer
        ).render()
