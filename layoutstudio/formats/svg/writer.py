"""SVG, with each element as a named layer."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from layoutstudio.formats.common.pages import kit_for, metres_per_unit
from layoutstudio.formats.common.shapes import (
    PIXELS,
)
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import digits, xml_safe
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.text.embedding import font_face_css

from . import page_drawing
from .surface import attributes

DATA = f"data-{roundtrip.KEY}"
# Classes: what is only for show, and the two shapes that hold exact geometry.
DECORATION, CANVAS, FRAME = (f"{roundtrip.KEY}-{kind}" for kind in ("scenery", "canvas", "frame"))
INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"


def layer_name(element: Element) -> str:
    return xml_safe(element.label or "").strip()


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    (layout,) = layouts
    surface, area, pixels = page_drawing.draw_page(layout, job)
    keys, ids = {element.key for element in layout.placed}, Counter[str]()

    def layer(name: str, marks: list[str], own: dict[str, str]) -> str:
        # Figma and Penpot name a layer after its id, which must be unique and may hold no space.
        word = re.sub(r"[\W_]+", "-", name).strip("-") or "Group"
        ids[word] += 1
        names = {"id": f"{word}_{ids[word]}".removesuffix("_1"), "inkscape:groupmode": "layer", "inkscape:label": name}
        return "\n".join([f"<g {attributes(**names, **own)}>", *marks, "</g>"])

    page = roundtrip.as_text(roundtrip.layout_metadata(layout) | {PIXELS: pixels})
    canvas = _rect(Box(0, 0, layout.width * pixels, layout.height * pixels), CANVAS, "#ffffff")
    parts = [layer("Canvas", [_rect(area, DECORATION, "#ffffff")] * (area[:2] != (0, 0)) + [canvas], {})]
    for element, marks in surface.layers:
        if element and element.key in keys:
            data = {DATA: roundtrip.as_text(roundtrip.element_metadata(element, path))}
            parts.append(layer(layer_name(element), [_frame(element, pixels), *marks], data))
        elif marks:
            parts.append(layer(layer_name(element) if element else "Drawing", marks, {"class": DECORATION}))
    if surface.letters:
        parts.insert(0, f"<style>{font_face_css(''.join(surface.letters))}</style>")
    more: dict[str, str] = {"xmlns:inkscape": INKSCAPE, DATA: page}
    if job.scale and (metres := metres_per_unit(layout, kit_for(layout, job), job)):
        millimetres = 1000 * metres / pixels / job.scale
        more |= {"width": f"{digits(area.width * millimetres)}mm", "height": f"{digits(area.height * millimetres)}mm"}
    return ('<?xml version="1.0" encoding="UTF-8"?>\n' + page_drawing.document(area, "\n".join(parts), **more)).encode()


def _rect(box: Box, kind: str, fill: str) -> str:
    return f'<rect class="{kind}" {attributes(9, **box._asdict(), fill=fill)}/>'


def _frame(element: Element, pixels: float) -> str:
    """A look need not fill its box, so an unpainted shape holds the geometry."""
    if not element.polygon:
        return _rect(Box(*(value * pixels for value in element.bounds)), FRAME, "none")
    points = " ".join(f"{digits(x * pixels, 9)},{digits(y * pixels, 9)}" for x, y in element.polygon)
    return f'<polygon class="{FRAME}" points="{points}" fill="none"/>'
