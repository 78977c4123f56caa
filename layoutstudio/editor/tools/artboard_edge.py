"""Dragging the artboard's right edge, which lays the design out for that width, or its lower edge."""

from dataclasses import replace

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout
from layoutstudio.layout.resizing import Resizer
from layoutstudio.layout.screen_frame import with_height

from .gesture import HANDLE_REACH, Gesture, Handle, Pointer, ToolContext

SHORTEST = 40  # steps


def edge_at(canvas: Box, pointer: Pointer) -> Handle | None:
    """The grips lie just outside the page, so that they take no click from its elements."""
    (x, y), reach = pointer.at, 1.5 * HANDLE_REACH * pointer.pixel
    if canvas.right < x <= canvas.right + reach and 0 <= y <= canvas.bottom:
        return Handle(1, 0, of_artboard=True)
    if canvas.bottom < y <= canvas.bottom + reach and 0 <= x <= canvas.right:
        return Handle(0, 1, of_artboard=True)
    return None


class EdgeDrag(Gesture):
    """Snaps to the kit's usual sizes. With Alt, or if the design cannot be laid out anew, the elements stay."""

    def __init__(self, context: ToolContext, origin: Pointer, edge: Handle) -> None:
        super().__init__(context, origin)
        self._axis, self._step, self._pointer = edge.y, self.document.step, origin
        self._resizer: tuple[Layout, Resizer | None] | None = None
        self.document.select(())

    def _length(self) -> float:
        pointer, axis = self._pointer, self._axis
        own = self.start.canvas[axis + 2]
        length = own + self.offset(pointer)[axis]
        usual = (own, *((preset.width, preset.height)[axis] for preset in self.document.kit.presets))
        nearest = min(usual, key=lambda each: abs(each - length))
        if not pointer.ctrl and abs(nearest - length) < pointer.snap_reach:
            return nearest
        return round(max(round(length / self._step), SHORTEST) * self._step, 6)

    def _resized(self, draft: bool) -> tuple[Layout, str]:
        start, length = self.start, self._length()
        if self._axis:
            return replace(start, height=length) if self._pointer.alt else with_height(start, length), ""
        if self._resizer is None or self._resizer[0] is not start:
            try:
                self._resizer = start, Resizer(start, self.document.kit)
            except LayoutError:
                self._resizer = start, None
        if self._pointer.alt or (resizer := self._resizer[1]) is None:
            return replace(start, width=length), ""
        narrowest, widest = resizer.widths
        return resizer.at(min(max(length, narrowest), widest), draft)

    def move(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self.document.preview(self._resized(draft=True)[0], floating=True)

    def finish(self) -> None:
        layout, note = self._resized(draft=False)
        self.document.edit("Resize page", layout)
        if note:
            self.context.say(note)
