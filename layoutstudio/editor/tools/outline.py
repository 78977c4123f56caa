"""The Outline tool, which draws the outer walls of a plan."""

from layoutstudio.layout.geometry import Point
from layoutstudio.layout.plan.edits import with_outline

from .gesture import Gesture, Pointer
from .resizing import RectangleDrag
from .trace import TraceTool


class OutlineTool(TraceTool):
    """Corner by corner, or as a rectangle in one drag."""

    what = "the outline"

    def drag(self, origin: Pointer) -> Gesture | None:
        return None if self.has_begun else OutlineDrag(self.context, origin)

    def finish(self, corners: tuple[Point, ...]) -> None:
        self.document.edit("Draw outline", with_outline(self.document.layout, corners))
        self.context.tool_done()


class OutlineDrag(RectangleDrag):
    """Drags out a rectangular outline."""

    def move(self, pointer: Pointer) -> None:
        self.document.preview(with_outline(self.start, self.rectangle(pointer).plain().corners))

    def finish(self) -> None:
        self.document.edit("Draw outline", self.document.layout)
        self.context.tool_done()
