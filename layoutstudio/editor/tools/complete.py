"""The Complete tool, which asks the models to fill a region."""

from .gesture import Gesture, Pointer
from .resizing import RectangleDrag
from .tool import PointerTool


class CompleteTool(PointerTool):
    """A drag gives the region, and a click means the whole page."""

    def click(self, pointer: Pointer) -> None:
        self.context.tool_done()
        self.context.assistant.complete()

    def drag(self, origin: Pointer) -> Gesture:
        return RegionDrag(self.context, origin)


class RegionDrag(RectangleDrag):
    """Drags out the region to fill."""

    def move(self, pointer: Pointer) -> None:
        self._region = self.context.feedback.region = self.rectangle(pointer)

    def finish(self) -> None:
        self.context.tool_done()
        self.context.assistant.complete(self._region)
