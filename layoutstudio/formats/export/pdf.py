"""PDF: the SVG drawing as vectors, a page for each layout. Typst shapes the text and embeds its fonts."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import typst

from layoutstudio.drawing.surface import Ink
from layoutstudio.formats.common.pages import kit_for, metres_per_unit
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.svg import page_drawing
from layoutstudio.formats.svg.surface import SvgSurface
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan.schedule import schedule, totals
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.text.font import FONT_FOLDER
from layoutstudio.layout.units import area_text, is_imperial

POINT = 25.4 / 72  # millimetres
PAPERS = {"A4": (210, 297), "A3": (297, 420), "A2": (420, 594), "A1": (594, 841), "A0": (841, 1189)}
SCALES = (100, 200, 500, 1000)  # without a stated one, the first at which a plan fits on A3
IMPERIAL_SCALES = (96, 192, 384, 768)
MARGIN, FOOTER = 10, 10  # millimetres
SCHEDULE_WIDTH, ROW = 54, 4.2
NOTICE = "A concept sketch, not checked against any building code."
MAX_PAGES = 2000
_MAX_SIDE = 14_400 * POINT  # the largest page that PDF viewers show

# The drawings come in as data, so nobody's text is ever part of this program.
_PROGRAM = b"""
#for (width, height, svg) in json(bytes(sys.inputs.pages)) {
  page(width: width * 1mm, height: height * 1mm, margin: 0mm,
    place(image(bytes(svg), format: "svg", width: width * 1mm, height: height * 1mm, fit: "stretch")))
}
"""


class _PdfPage(NamedTuple):
    """One page: its size and its drawing."""

    width: float  # millimetres
    height: float
    svg: str


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    if not 0 < len(layouts) <= MAX_PAGES:
        raise LayoutError(f"a PDF takes from 1 to {MAX_PAGES:,} layouts, not {len(layouts):,}")
    pages = json.dumps([_page(layout, job) for layout in layouts])
    try:
        return typst.compile(_PROGRAM, format="pdf", font_paths=[str(FONT_FOLDER)], sys_inputs={"pages": pages})
    except typst.TypstError as error:
        raise LayoutError(f"the drawing could not be set as a PDF: {error.message}") from error


def _page(layout: Layout, job: Job) -> _PdfPage:
    kit, drawing = kit_for(layout, job), page_drawing.draw_page(layout, job)
    if metres := metres_per_unit(layout, kit, job):
        return _to_scale(drawing, 1000 * metres / drawing.pixels, layout, kit, job)
    if job.scale:
        job.say("A layout in pixels has no real size, so the scale does not apply to it.")
    size = min(POINT if (layout.units or kit.units) == "pt" else 0.75 * POINT, _MAX_SIDE / max(drawing.area[2:]))
    return _PdfPage(max(drawing.area.width * size, 2), max(drawing.area.height * size, 2), drawing.svg)


def _paper(width: float, height: float) -> tuple[str, float, float] | None:
    """The smallest sheet with room for a drawing of this size."""
    for name, sides in PAPERS.items():
        for across, down in (sides, sides[::-1])[:: 1 if width <= height else -1]:
            if width + 2 * MARGIN <= across and height + 2 * MARGIN + FOOTER <= down:
                return name, across, down
    return None


def _to_scale(drawing: page_drawing.PageDrawing, millimetres: float, layout: Layout, kit: Kit, job: Job) -> _PdfPage:
    """A pixel of the drawing is `millimetres` long in the building."""
    real = drawing.area.width * millimetres, drawing.area.height * millimetres
    usual = IMPERIAL_SCALES if is_imperial(layout.units or kit.units) else SCALES
    papers = {scale: _paper(real[0] / scale, real[1] / scale) for scale in ([job.scale] if job.scale else usual)}
    scale = next((scale for scale, paper in papers.items() if paper and paper[0] in ("A4", "A3")), max(papers))
    if (paper := papers[scale]) is None:
        needed = f"{real[0] / scale:,.0f} × {real[1] / scale:,.0f} mm"
        raise LayoutError(f"at 1:{scale:g} the plan is {needed}, which is larger than A0; choose a smaller scale")
    name, width, height = paper
    job.say(f"The plan is at 1:{scale:g} on {name}; print it at actual size.")
    pixel, (x, y) = millimetres / scale, drawing.area.centre
    view = Box(x - width / 2 / pixel, y - (height - FOOTER) / 2 / pixel, width / pixel, height / pixel)
    title = str(layout.extra.get("id", ""))
    footer, line = SvgSurface(), f"Scale 1:{scale:g} on {name}" + f" · {title[:200]}" * bool(title)
    footer.push(view.x, view.y, 1 / pixel)
    footer.text(
        line, (MARGIN, height - MARGIN - FOOTER, width - 2 * MARGIN, FOOTER), 3.5, Ink("#1e293b"), centred=False
    )
    if kit.tiles:
        footer.text(NOTICE, (MARGIN, height - MARGIN - 3, width - 2 * MARGIN, 4), 2.4, Ink("#64748b"), centred=False)
        beside = (width - real[0] / scale) / 2 - MARGIN >= SCHEDULE_WIDTH
        spare = height - FOOTER - 2 * MARGIN if beside else (height - FOOTER - real[1] / scale) / 2 - MARGIN
        _schedule(footer, Building(layout, kit), height - MARGIN - FOOTER - 2, spare)
    return _PdfPage(width, height, page_drawing.document(view, drawing.surface.markup + footer.markup))


def _schedule(surface: SvgSurface, building: Building, bottom: float, spare: float) -> None:
    """Above the footer. On a sheet with no room for all of it, only its totals."""
    rooms = schedule(building)
    lines = next((lines for lines in (rooms + totals(rooms), totals(rooms)) if len(lines) * ROW <= spare), [])
    for row, line in enumerate(lines, -len(lines)):
        for text, left, right in ((line.name, 0, 0.62), (area_text(line.area, building.units), 0.65, 1)):
            cell = MARGIN + left * SCHEDULE_WIDTH, bottom + row * ROW, (right - left) * SCHEDULE_WIDTH, ROW
            surface.text(text, cell, 2.8, Ink("#1e293b"), bold=line.key is None, centred=False)
