"""SVG, with each element as a named group that holds its shapes, its live text and its children."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from layoutstudio.drawing.page import building_of
from layoutstudio.formats.common.nesting import ExportNode, export_tree
from layoutstudio.formats.common.pages import kit_for, metres_per_unit
from layoutstudio.formats.common.recording import ElementDrawing, TextMark, letters_of, svg_markup
from layoutstudio.formats.common.shapes import PIXELS
from layoutstudio.formats.common.svg_surface import attributes
from layoutstudio.formats.common.words import markers_for
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import digits, xml_safe
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.text.embedding import font_face_css

from . import page_drawing
from .page_drawing import PageDrawing

DATA, MARKER = f"data-{roundtrip.KEY}", f"data-{roundtrip.KEY}-piece"
# Classes: what is only for show, and the two shapes that hold exact geometry.
DECORATION, CANVAS, FRAME = (f"{roundtrip.KEY}-{kind}" for kind in ("scenery", "canvas", "frame"))
INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    (layout,) = layouts
    kit, drawing = kit_for(layout, job), page_drawing.draw_page(layout, job)
    layers, area, pixels = _SvgLayers(drawing, path), drawing.area, drawing.pixels
    canvas = _rect(Box(0, 0, layout.width * pixels, layout.height * pixels), CANVAS, "#ffffff")
    parts = [f"<style>{font_face_css(letters)}</style>"] if (letters := letters_of(drawing.drawings)) else []
    parts.append(layers.layer("Canvas", [_rect(area, DECORATION, "#ffffff")] * (area[:2] != (0, 0)) + [canvas], {}))
    if building_of(layout, kit):
        parts += layers.in_paint_order(layout)
        metadata = roundtrip.layout_metadata(layout)
    else:
        parts += map(layers.nested, export_tree(layout))
        metadata = roundtrip.layout_metadata(layout, roundtrip.GROUPS)
    more: dict[str, str] = {"xmlns:inkscape": INKSCAPE, DATA: roundtrip.as_text(metadata | {PIXELS: pixels})}
    if job.scale and (metres := metres_per_unit(layout, kit, job)):
        millimetres = 1000 * metres / pixels / job.scale
        more |= {"width": f"{digits(area.width * millimetres)}mm", "height": f"{digits(area.height * millimetres)}mm"}
    return ('<?xml version="1.0" encoding="UTF-8"?>\n' + page_drawing.document(area, "\n".join(parts), **more)).encode()


def _layer_name(element: Element) -> str:
    """In a design with words and nesting, an element's name comes first. A labelled box goes by its label."""
    return xml_safe((not element.fits_version_1 and element.name) or element.label or "").strip()


class _SvgLayers:
    """Writes the groups of one page, each with an id of its own."""

    def __init__(self, page: PageDrawing, path: Path) -> None:
        self._page, self._path, self._ids = page, path, Counter[str]()
        self._drawing_of = {id(drawing.element): drawing for drawing in page.drawings}

    def layer(self, name: str, contents: Sequence[str], own: dict[str, str]) -> str:
        # Figma and Penpot name a layer after its id, which must be unique and may hold no space.
        word = re.sub(r"[\W_]+", "-", name).strip("-") or "Group"
        self._ids[word] += 1
        id = f"{word}_{self._ids[word]}".removesuffix("_1")
        names = {"id": id, "inkscape:groupmode": "layer", "inkscape:label": name}
        return "\n".join([f"<g {attributes(**names, **own)}>", *contents, "</g>"])

    def nested(self, node: ExportNode) -> str:
        """The nesting says who its parent is, so that regrouping in another program counts."""
        children = [self.nested(child) for child in node.children]
        if node.is_tag:
            return self.layer(_layer_name(node.element), children, {})
        return self._element(replace(node.element, parent=None), self._drawing_of.get(id(node.element)), children)

    def in_paint_order(self, layout: Layout) -> list[str]:
        """For a plan, whose walls and lettering lie between its rooms and its doors."""
        keys, layers = {element.key for element in layout.placed}, []
        for drawing in self._page.drawings:
            if (element := drawing.element) and element.key in keys:
                layers.append(self._element(element, drawing, []))
            elif drawing.marks:
                name = _layer_name(element) if element else "Drawing"
                layers.append(self.layer(name, [svg_markup(drawing.marks)], {"class": DECORATION}))
        return layers

    def _element(self, element: Element, drawing: ElementDrawing | None, children: list[str]) -> str:
        contents = [_frame(element, self._page.pixels)]
        markers = iter(markers_for(element, drawing.texts) if drawing else ())
        for mark in drawing.marks if drawing else ():
            marker = next(markers) if isinstance(mark, TextMark) else None
            markup = svg_markup([mark])
            contents.append(markup.replace("<text ", f'<text {MARKER}="{marker}" ', 1) if marker else markup)
        data = {DATA: roundtrip.as_text(roundtrip.element_metadata(element, self._path))}
        return self.layer(_layer_name(element), contents + children, data)


def _rect(box: Box, kind: str, fill: str) -> str:
    return f'<rect class="{kind}" {attributes(9, **box._asdict(), fill=fill)}/>'


def _frame(element: Element, pixels: float) -> str:
    """A look need not fill its box, so an unpainted shape holds the geometry."""
    if not element.polygon:
        return _rect(Box(*(value * pixels for value in element.bounds)), FRAME, "none")
    points = " ".join(f"{digits(x * pixels, 9)},{digits(y * pixels, 9)}" for x, y in element.polygon)
    return f'<polygon class="{FRAME}" points="{points}" fill="none"/>'
