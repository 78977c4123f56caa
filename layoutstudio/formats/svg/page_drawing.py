"""A layout drawn by the one renderer, in pixels, for the formats that show it."""

from typing import NamedTuple

from layoutstudio.drawing.page import extent
from layoutstudio.formats.common.pages import kit_for, pixels_per_unit
from layoutstudio.formats.common.recording import ElementDrawing, record_layout, svg_markup
from layoutstudio.formats.common.svg_surface import attributes
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import digits
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout
from layoutstudio.layout.text.font import CSS_FAMILIES


class PageDrawing(NamedTuple):
    """A page's marks by element, and the area that they cover."""

    drawings: list[ElementDrawing]
    area: Box  # all that is drawn, in pixels from the canvas's corner
    pixels: float  # for each of the layout's units

    @property
    def markup(self) -> str:
        return svg_markup(mark for drawing in self.drawings for mark in drawing.marks)


def draw_page(layout: Layout, job: Job) -> PageDrawing:
    kit = kit_for(layout, job)
    pixels = pixels_per_unit(layout, kit)
    area = Box(*(pixels * value for value in extent(layout, kit)))
    return PageDrawing(record_layout(layout, kit, pixels), area, pixels)


def document(view: Box, contents: str, **more: float | str) -> str:
    """An SVG that shows `view`, at one pixel a unit unless `more` gives a width and height."""
    size: dict[str, float | str] = {"width": view.width, "height": view.height, "viewBox": " ".join(map(digits, view))}
    head = attributes(6, xmlns="http://www.w3.org/2000/svg", **(size | more), font_family=CSS_FAMILIES)
    return f"<svg {head}>\n{contents}\n</svg>\n"
