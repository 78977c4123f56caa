"""A layout drawn by the one renderer, in pixels, for the formats that show it."""

from dataclasses import replace
from typing import NamedTuple

from layoutstudio.drawing.page import draw_layout, extent
from layoutstudio.formats.common.pages import kit_for, pixels_per_unit
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import digits
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout
from layoutstudio.layout.text.font import CSS_FAMILIES

from .surface import SvgSurface, attributes


class PageDrawing(NamedTuple):
    """A page as SVG marks, and the area that they cover."""

    surface: SvgSurface
    area: Box  # all that is drawn, in pixels from the canvas's corner
    pixels: float  # for each of the layout's units

    @property
    def svg(self) -> str:
        return document(self.area, self.surface.markup)


def draw_page(layout: Layout, job: Job) -> PageDrawing:
    kit = kit_for(layout, job)
    pixels, surface = pixels_per_unit(layout, kit), SvgSurface()
    surface.push(scale=pixels)
    draw_layout(surface, replace(layout, underlay=None), kit, group=surface.group)
    return PageDrawing(surface, Box(*(pixels * value for value in extent(layout, kit))), pixels)


def document(view: Box, contents: str, **more: float | str) -> str:
    """An SVG that shows `view`, at one pixel a unit unless `more` gives a width and height."""
    size: dict[str, float | str] = {"width": view.width, "height": view.height, "viewBox": " ".join(map(digits, view))}
    head = attributes(6, xmlns="http://www.w3.org/2000/svg", **(size | more), font_family=CSS_FAMILIES)
    return f"<svg {head}>\n{contents}\n</svg>\n"
