"""PDF: the SVG drawing as vectors, a page for each layout, with links between them. Typst sets the text."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import typst

from layoutstudio.drawing.page import building_of
from layoutstudio.drawing.surface import Ink
from layoutstudio.formats.common.pages import kit_for, links_of, metres_per_unit
from layoutstudio.formats.common.svg_surface import SvgSurface
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import xml_safe
from layoutstudio.formats.svg import page_drawing
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.hotspots import Hotspot
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.links import page_name
from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan.schedule import schedule, totals
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.text.font import FONT_FOLDER
from layoutstudio.layout.text.wrapping import one_line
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
#set document(title: sys.inputs.title)
#show heading: none
#for sheet in json(bytes(sys.inputs.pages)) {
  let (width, height) = (sheet.width * 1mm, sheet.height * 1mm)
  page(width: width, height: height, margin: 0mm, {
    if sheet.bookmark != none { place(heading(sheet.bookmark)) }
    place(image(bytes(sheet.svg), format: "svg", width: width, height: height, fit: "stretch"))
    for (x, y, across, down, target) in sheet.links {
      let area = box(width: across * width, height: down * height)
      place(dx: x * width, dy: y * height, link((page: target, x: 0pt, y: 0pt), area))
    }
  })
}
"""


class _PdfPage(NamedTuple):
    """One page: its size and its drawing."""

    width: float  # millimetres
    height: float
    view: Box  # what it shows of the drawing, in pixels
    markup: str


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    if not 0 < len(layouts) <= MAX_PAGES:
        raise LayoutError(f"a PDF takes from 1 to {MAX_PAGES:,} layouts, not {len(layouts):,}")
    sheets = [_sheet(layout, links, job) for layout, links in zip(layouts, links_of(layouts, job), strict=True)]
    inputs = {"pages": json.dumps(sheets), "title": xml_safe(path.stem)}
    try:
        return typst.compile(
            _PROGRAM, format="pdf", font_paths=typst.Fonts(font_paths=[FONT_FOLDER]), sys_inputs=inputs
        )
    except typst.TypstError as error:
        raise LayoutError(f"the drawing could not be set as a PDF: {error.message}") from error


def _sheet(layout: Layout, links: Sequence[tuple[Hotspot, int]], job: Job) -> dict[str, object]:
    """What the program needs for one page. A link is its box, in shares of the page, and its target's number."""
    drawing = page_drawing.draw_page(layout, job)
    page, name = _page(layout, drawing, job), page_name(layout)
    areas = ((page.view.intersection(Box(*(side * drawing.pixels for side in spot.box))), to) for spot, to in links)
    return {
        "width": page.width,
        "height": page.height,
        "svg": page_drawing.document(page.view, page.markup),
        "bookmark": name and one_line(xml_safe(name))[:200],
        "links": [(*page.view.carry_box(box, Box(0, 0, 1, 1)), to + 1) for box, to in areas if box],
    }


def _page(layout: Layout, drawing: page_drawing.PageDrawing, job: Job) -> _PdfPage:
    kit, area = kit_for(layout, job), drawing.area
    if metres := metres_per_unit(layout, kit, job):
        return _to_scale(drawing, 1000 * metres / drawing.pixels, layout, kit, job)
    if job.scale:
        job.say("A layout in pixels has no real size, so the scale does not apply to it.")
    size = min(POINT if (layout.units or kit.units) == "pt" else 0.75 * POINT, _MAX_SIDE / max(area[2:]))
    return _PdfPage(max(area.width * size, 2), max(area.height * size, 2), area, drawing.markup)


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
    if building := building_of(layout, kit):
        footer.text(NOTICE, (MARGIN, height - MARGIN - 3, width - 2 * MARGIN, 4), 2.4, Ink("#64748b"), centred=False)
        beside = (width - real[0] / scale) / 2 - MARGIN >= SCHEDULE_WIDTH
        spare = height - FOOTER - 2 * MARGIN if beside else (height - FOOTER - real[1] / scale) / 2 - MARGIN
        _schedule(footer, building, height - MARGIN - FOOTER - 2, spare)
    return _PdfPage(width, height, view, drawing.markup + footer.markup)


def _schedule(surface: SvgSurface, building: Building, bottom: float, spare: float) -> None:
    """Above the footer. On a sheet with no room for all of it, only its totals."""
    rooms = schedule(building)
    lines = next((lines for lines in (rooms + totals(rooms), totals(rooms)) if len(lines) * ROW <= spare), [])
    for row, line in enumerate(lines, -len(lines)):
        for text, left, right in ((line.name, 0, 0.62), (area_text(line.area, building.units), 0.65, 1)):
            cell = MARGIN + left * SCHEDULE_WIDTH, bottom + row * ROW, (right - left) * SCHEDULE_WIDTH, ROW
            surface.text(text, cell, 2.8, Ink("#1e293b"), bold=line.key is None, centred=False)
