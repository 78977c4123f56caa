"""The names of the tools, and the class that each of them extends."""

import math
from collections.abc import Callable
from enum import Enum

from .gesture import DRAG_START, Gesture, Pointer, ToolContext


class Tool(Enum):
    """The value is the name of the action that takes the tool up."""

    SELECT = "select"
    BOX = "box"
    TEXT = "text"
    COMPLETE = "complete"
    HAND = "hand"
    POLYGON = "polygon"
    OUTLINE = "outline"
    OPENING = "opening"
    PARTY_WALL = "party wall"
    OBSTACLE = "obstacle"
    SPLIT = "split"
    SCALE = "scale"


class PointerTool:
    """A tool says what hovering, a click and a drag do. By default they do nothing."""

    def __init__(self, context: ToolContext) -> None:
        self.context, self.document = context, context.document

    def hover(self, pointer: Pointer) -> None:
        """The pointer moves with no button down."""

    def press(self, pointer: Pointer) -> Gesture:
        return Pointing(self, pointer, self.click)

    def click(self, pointer: Pointer) -> None:
        """The button came up where it went down."""

    def drag(self, origin: Pointer) -> Gesture | None:
        """The gesture that a drag begins. Without one, a click that slips is still a click."""
        return None


class Pointing(Gesture):
    """The button is down. It is a click until the pointer has moved a little, and then the tool's drag."""

    def __init__(self, tool: PointerTool, origin: Pointer, on_click: Callable[[Pointer], None]) -> None:
        super().__init__(tool.context, origin)
        self._tool, self._on_click = tool, on_click
        self._drag: Gesture | None = None

    def move(self, pointer: Pointer) -> None:
        if self._drag is None and math.dist(pointer.at, self.origin.at) >= DRAG_START * pointer.pixel:
            self._drag = self._tool.drag(self.origin)
            if self._drag is None:
                self.origin = pointer
                self._tool.hover(pointer)
        if self._drag:
            self._drag.move(pointer)

    def finish(self) -> None:
        if self._drag:
            self._drag.finish()
        else:
            self._on_click(self.origin)
