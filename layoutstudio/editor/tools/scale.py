"""The Scale tool, which sizes the picture under a plan by one known length."""

import math
from dataclasses import replace

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.units import parse_length

from .gesture import Pointer
from .trace import TraceTool


class ScaleTool(TraceTool):
    """Two clicks on the picture, and then the real length between them."""

    def hover(self, pointer: Pointer) -> None:
        self.cursor = self.points[1] if len(self.points) == 2 else pointer.at

    def add_corner(self) -> None:
        if len(self.points) < 2:
            super().add_corner()

    def enter(self, direction: Point | None = None) -> None:
        layout = self.document.layout
        if len(self.points) < 2 or not self.typed or layout.underlay is None:
            raise LayoutError("click the two ends of a length that you know, and then type it")
        factor = parse_length(self.typed, self.document.building.units) / math.dist(*self.points)
        if not 1e-4 < factor < 1e4:
            raise LayoutError("a length must be above zero, and within reason")
        old = layout.underlay.box
        box = Box(old.x, old.y, old.width * factor, old.height * factor).plain()
        drawn = layout.elements or layout.outline
        width, height = (layout.width, layout.height) if drawn else (max(box.right, 1e-3), max(box.bottom, 1e-3))
        self.document.edit(
            "Set scale", replace(layout, underlay=replace(layout.underlay, box=box), width=width, height=height)
        )
        self.context.tool_done()
