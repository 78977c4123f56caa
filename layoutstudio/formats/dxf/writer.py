"""DXF: each element a closed polyline on its label's layer, with its name. `plan_writer.py` draws plans."""

import io
from collections.abc import Sequence
from pathlib import Path

from ezdxf import zoom

from layoutstudio.drawing.page import building_of
from layoutstudio.formats.common.exported_shapes import page_data, shapes_of
from layoutstudio.formats.common.pages import kit_for, metres_per_unit, real_unit
from layoutstudio.formats.common.shapes import OPENING, middle_of
from layoutstudio.formats.io.job import Job, NeedsScale
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan.walls import NOWHERE, Wall
from layoutstudio.layout.text.font import text_width
from layoutstudio.layout.units import METRES

from . import xdata
from .drafting import UNITS, Drafter
from .plan_writer import PlanWriter

NAMES, DIMENSIONS = "NAMES", "DIMENSIONS"  # layers


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    (layout,) = layouts
    kit = kit_for(layout, job)
    if (metres := metres_per_unit(layout, kit, job)) is None:
        raise NeedsScale("DXF is in real lengths and this layout is not; it needs a scale (convert --metres-per-unit)")
    unit = real_unit(layout, kit) or "m"
    job.say(f"The drawing is in {UNITS[unit][1]}; choose that unit if a program asks.")
    drafter = Drafter(unit, factor := metres / METRES[unit], layout.height, path, job)
    if building := building_of(layout, kit):
        view, record = PlanWriter(drafter, building).write(), page_data(layout, factor, "furniture")
    else:
        view, record = _write_boxes(drafter, layout, kit), page_data(layout, factor)
    drawing = drafter.drawing
    drawing.rootdict.add_xrecord(xdata.APPLICATION).reset(xdata.pieces(record))
    zoom.window(drawing.modelspace(), drafter.at((view.x, view.bottom)), drafter.at((view.right, view.y)))
    drawing.write(text := io.StringIO())
    return drawing.encode(text.getvalue())


def _write_boxes(drafter: Drafter, layout: Layout, kit: Kit) -> Box:
    """With the overall size. Returns what it covers."""
    letter, boxes = max(layout.width, layout.height) / 60, []
    for shape in shapes_of(layout, kit):
        element, box = shape.element, shape.element.bounds
        drafter.layer(layer := xdata.layer_of(element.label, shape.role), None if shape.role else shape.colour)
        handle = drafter.shape(shape, layer)
        if shape.caption and (
            height := min(letter, box.height / 2, 0.6 * box.width / max(text_width(shape.caption, 1), 1))
        ):
            drafter.text(shape.caption, middle_of(list(element.corners)), height, NAMES, owner=handle)
        boxes += [box] * (shape.role != OPENING)
    if boxes:
        left, top, right, bottom = Box.around(boxes).edges
        drafter.set_dimension_size(letter)
        for side in (Wall((right, bottom), (left, bottom), NOWHERE), Wall((left, bottom), (left, top), NOWHERE)):
            if side.length:
                drafter.dimension(side, 3 * letter, DIMENSIONS)
    return Box.around([layout.canvas, *boxes]).grown(9 * letter)
