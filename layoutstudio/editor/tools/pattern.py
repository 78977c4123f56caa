"""A pattern that is dragged in from its panel."""

from layoutstudio.editor.core.patterns import add_pattern, is_whole_screen, new_block, title_of
from layoutstudio.layout.model import Layout

from .box import Placing
from .gesture import Gesture, Pointer, ToolContext


def pattern_drop(context: ToolContext, origin: Pointer, pattern: Layout) -> Gesture:
    if is_whole_screen(pattern):
        return ScreenDrop(context, origin, pattern)
    return Placing(context, origin, new_block(context.document, pattern), title_of(pattern))


class ScreenDrop(Gesture):
    """A whole screen has no place to choose, so the page lights up until it is dropped."""

    def __init__(self, context: ToolContext, origin: Pointer, pattern: Layout) -> None:
        super().__init__(context, origin)
        self._pattern = pattern

    def move(self, pointer: Pointer) -> None:
        self.context.feedback.containers = [self.start.canvas]

    def finish(self) -> None:
        self.context.tool_done()
        add_pattern(self.document, self._pattern)
