"""The Polygon tool."""

from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import Element

from .trace import TraceTool


class PolygonTool(TraceTool):
    """Clicks out an element or a room of any shape."""

    def finish(self, corners: tuple[Point, ...]) -> None:
        element = Element(self.context.label).shaped(corners)
        self.context.tool_done()
        self.document.edit("Draw", self.document.mode.add(self.document.layout, [element]), [element.key])
        if not element.label:
            self.context.assistant.guess_label(element.key, apply=True)
