"""PDF: the SVG drawing as vectors, a page for each layout, with links between them. Typst sets the text."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import typst

from layoutstudio.drawing.page import building_of
from layoutstudio.drawing.paper import MARGIN, PAPERS
from layoutstudio.drawing.plan.sheet_drawing import draw_sheet
from layoutstudio.drawing.plan.sheets import Sheet, lay_out
from layoutstudio.drawing.surface import Ink
from layoutstudio.formats.common.pages import kit_for, links_of, metres_per_unit
from layoutstudio.formats.common.svg_surface import SurfaceState, SvgSurface
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import xml_safe
from layoutstudio.formats.svg import page_drawing
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.links import page_name
from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.text.font import FONT_FOLDER
from layoutstudio.layout.text.wrapping import one_line
from layoutstudio.layout.units import is_imperial

POINT = 25.4 / 72  # millimetres
SCALES = (100, 200, 500, 1000)  # without a stated one, the first at which boxes of a real size fit on A3
IMPERIAL_SCALES = (96, 192, 384, 768)
FOOTER = 10  # millimetres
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
    view: Box  # what it shows of the drawing
    markup: str
    places: dict[int, SurfaceState]  # by their number, where the layouts on it lie in the drawing


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    if not 0 < len(layouts) <= MAX_PAGES:
        raise LayoutError(f"a PDF takes from 1 to {MAX_PAGES:,} layouts, not {len(layouts):,}")
    pages, links = _pages(layouts, path, job), links_of(layouts, job)
    numbers = {layout: number for number, page in enumerate(pages, 1) for layout in page.places}
    records = []
    for page in pages:
        name, shown = len(page.places) == 1 and page_name(layouts[min(page.places)]), []
        for layout, place in page.places.items():
            for spot, to in links[layout]:
                box = page.view.intersection(Box.between(place.at(*spot.box[:2]), place.at(*spot.box.edges[2:])))
                shown += [(*page.view.carry_box(box, Box(0, 0, 1, 1)), numbers[to])] if box else []
        svg, bookmark = page_drawing.document(page.view, page.markup), one_line(xml_safe(name))[:200] if name else None
        records.append({"width": page.width, "height": page.height, "svg": svg, "bookmark": bookmark, "links": shown})
    inputs = {"pages": json.dumps(records), "title": xml_safe(job.sheet.title or path.stem)}
    try:
        return typst.compile(
            _PROGRAM, format="pdf", font_paths=typst.Fonts(font_paths=[FONT_FOLDER]), sys_inputs=inputs
        )
    except typst.TypstError as error:
        raise LayoutError(f"the drawing could not be set as a PDF: {error.message}") from error


def _pages(layouts: Sequence[Layout], path: Path, job: Job) -> list[_PdfPage]:
    """Plans go on sheets, and any other layout is a page of its own size."""
    pages, plans = list[tuple[int, _PdfPage]](), dict[int, Building]()
    for number, layout in enumerate(layouts):
        if building := building_of(layout, kit_for(layout, job)):
            plans[number] = building
        else:
            pages.append((number, _plain_page(layout, number, job)))
    sheets = list(_sheets(plans, job))
    for number, (shown, sheet) in enumerate(sheets, 1):
        job.say(f"The sheet is at 1:{sheet.scale:g} on {sheet.paper}; print it at actual size.")
        draw_sheet(surface := SvgSurface(), sheet, job.sheet.title or path.stem, number, len(sheets))
        places = {at: SurfaceState(*plan.origin, plan.factor, 1) for at, plan in zip(shown, sheet.plans, strict=True)}
        pages.append(
            (
                shown[0],
                _PdfPage(*sheet.size, Box(0, 0, *sheet.size), surface.markup, places if sheet.shows_plans else {}),
            )
        )
    return [page for _, page in sorted(pages, key=lambda pair: pair[0])]


def _sheets(plans: dict[int, Building], job: Job) -> Iterator[tuple[list[int], Sheet]]:
    """Each with the numbers of its plans."""
    numbers, together = list(plans), job.sheet.per_sheet
    for shown in (numbers[start : start + together] for start in range(0, len(numbers), together)):
        yield from ((shown, sheet) for sheet in lay_out([plans[number] for number in shown], job.sheet, job.scale))


def _plain_page(layout: Layout, number: int, job: Job) -> _PdfPage:
    kit, drawing = kit_for(layout, job), page_drawing.draw_page(layout, job)
    area, units, places = drawing.area, layout.units or kit.units, {number: SurfaceState(0, 0, drawing.pixels, 1)}
    if metres := metres_per_unit(layout, kit, job):
        scales = [job.scale] if job.scale else IMPERIAL_SCALES if is_imperial(units) else SCALES
        return _to_scale(drawing, 1000 * metres / drawing.pixels, scales, layout, job)._replace(places=places)
    if job.scale:
        job.say("A layout in pixels has no real size, so the scale does not apply to it.")
    size = min(POINT if units == "pt" else 0.75 * POINT, _MAX_SIDE / max(area[2:]))
    return _PdfPage(max(area.width * size, 2), max(area.height * size, 2), area, drawing.markup, places)


def _paper(width: float, height: float) -> tuple[str, float, float] | None:
    """The smallest sheet with room for a drawing of this size."""
    for name, sides in PAPERS.items():
        for across, down in (sides, sides[::-1])[:: 1 if width <= height else -1]:
            if width + 2 * MARGIN <= across and height + 2 * MARGIN + FOOTER <= down:
                return name, across, down
    return None


def _to_scale(
    drawing: page_drawing.PageDrawing, millimetres: float, scales: Sequence[float], layout: Layout, job: Job
) -> _PdfPage:
    """A pixel of the drawing is really `millimetres` long."""
    real = drawing.area.width * millimetres, drawing.area.height * millimetres
    papers = {scale: _paper(real[0] / scale, real[1] / scale) for scale in scales}
    scale = next((scale for scale, paper in papers.items() if paper and paper[0] in ("A4", "A3")), max(papers))
    if (paper := papers[scale]) is None:
        needed = f"{real[0] / scale:,.0f} × {real[1] / scale:,.0f} mm"
        raise LayoutError(f"at 1:{scale:g} the layout is {needed}, which is larger than A0; choose a smaller scale")
    name, width, height = paper
    job.say(f"The layout is at 1:{scale:g} on {name}; print it at actual size.")
    pixel, (x, y) = millimetres / scale, drawing.area.centre
    view = Box(x - width / 2 / pixel, y - (height - FOOTER) / 2 / pixel, width / pixel, height / pixel)
    title = job.sheet.title or page_name(layout) or ""
    footer, line = SvgSurface(), f"Scale 1:{scale:g} on {name}" + f" · {title[:200]}" * bool(title)
    footer.push(view.x, view.y, 1 / pixel)
    footer.text(
        line, (MARGIN, height - MARGIN - FOOTER, width - 2 * MARGIN, FOOTER), 3.5, Ink("#1e293b"), centred=False
    )
    return _PdfPage(width, height, view, drawing.markup + footer.markup, {})
