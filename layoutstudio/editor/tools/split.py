"""The Split tool, which puts a new wall across a room."""

from layoutstudio.layout import edits
from layoutstudio.layout.plan import edits as plan
from layoutstudio.layout.snapping import Guide

from .gesture import Gesture, Pointer, ToolContext
from .tool import PointerTool


class SplitTool(PointerTool):
    """Shows the wall that a click would make."""

    def hover(self, pointer: Pointer) -> None:
        self.press(pointer)  # for its guide

    def press(self, pointer: Pointer) -> Gesture:
        splitting = Splitting(self.context, pointer)
        splitting.move(pointer)
        return splitting


class Splitting(Gesture):
    """A new wall along the drag, or after a click across the room's length. Shift turns it."""

    def __init__(self, context: ToolContext, origin: Pointer) -> None:
        super().__init__(context, origin)
        self.at = (
            origin.at
            if origin.ctrl
            else self.document.mode.snapper(self.document.layout).point(origin.at, origin.snap_reach)
        )

    def move(self, pointer: Pointer) -> None:
        dx, dy = (abs(now - then) for now, then in zip(pointer.at, self.origin.at, strict=True))
        middle = (self.origin.at[0] + pointer.at[0]) / 2, (self.origin.at[1] + pointer.at[1]) / 2
        self.room = next(iter(edits.under(self.document.layout.elements, middle)), None)
        self.context.feedback.guides = ()
        if self.room:
            across = (self.room.bounds.width >= self.room.bounds.height) != pointer.shift
            self.upright = dy > dx if max(dx, dy) > 8 * pointer.pixel else across
            self.through = (self.at[0], middle[1]) if self.upright else (middle[0], self.at[1])
            if len(ends := plan.cut_through(self.room, self.through, self.upright).coords) > 1:
                self.context.feedback.guides = [Guide(ends[0], ends[-1])]

    def finish(self) -> None:
        if self.room:
            layout = plan.split(self.document.building, self.room, self.through, self.upright)
            self.context.tool_done()
            self.document.edit("Split room", layout, [layout.elements[-1].key])
            self.context.assistant.guess_label(layout.elements[-1].key)
