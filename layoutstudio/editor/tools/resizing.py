"""Dragging a handle of the selection, and dragging out a new rectangle."""

from layoutstudio.editor.core.document import Document
from layoutstudio.layout import edits
from layoutstudio.layout.geometry import Box, Point, grid_unit

from .gesture import HANDLE_REACH, Gesture, Handle, Pointer, ToolContext


def selection_frame(document: Document) -> Box | None:
    """The bounds that have handles."""
    chosen = [element for element in document.selected if element.box and not element.locked]
    return edits.bounds_of(chosen) if chosen else None


def handle_at(frame: Box | None, pointer: Pointer) -> Handle | None:
    reach = HANDLE_REACH * pointer.pixel
    if frame is None or not frame.grown(reach).holds(pointer.at):
        return None

    def side(axis: int) -> int:
        (start, end), place = frame.span(axis), pointer.at[axis]
        inward = min(reach, (end - start) / 4)  # the middle of a thin box still moves it
        return 1 if place >= end - inward else -1 if place <= start + inward else 0

    handle = Handle(side(0), side(1))
    return handle if handle.x or handle.y else None


def stretched(frame: Box, handle: Handle, grip: Point, pointer: Pointer, least: float) -> Box:
    """`frame` with its handle at `grip`. Past the opposite side it flips. An empty frame keeps square with Shift."""
    anchors = [
        frame.centre[axis] if pointer.alt or not handle[axis] else frame.span(axis)[handle[axis] < 0] for axis in (0, 1)
    ]
    reach = [grip[axis] - anchors[axis] for axis in (0, 1)]
    size = [abs(reach[axis]) * (1 + pointer.alt) if handle[axis] else frame[axis + 2] for axis in (0, 1)]
    if pointer.shift:
        shape = frame[2:] if frame.area else (1, 1)
        scale = max(size[axis] / shape[axis] for axis in (0, 1) if handle[axis])
        size = [shape[0] * scale, shape[1] * scale]
    size = [max(size[axis], least) if handle[axis] else size[axis] for axis in (0, 1)]
    x, y = (
        anchors[axis] - size[axis] * (0.5 if pointer.alt or not handle[axis] else reach[axis] < 0) for axis in (0, 1)
    )
    return Box(x, y, size[0], size[1])


class Resizing(Gesture):
    """Shift keeps the proportions, and Alt the centre."""

    def __init__(self, context: ToolContext, origin: Pointer, handle: Handle) -> None:
        super().__init__(context, origin)
        self._handle = handle
        self._frame = edits.bounds_of(edits.movable(self.start, self.document.selection))
        moving = {element.key for element in edits.moving(self.start, self.document.selection)}
        self._snapper = self.document.mode.snapper(self.start, moving)

    def move(self, pointer: Pointer) -> None:
        x, y = (self._frame.span(axis)[self._handle[axis] > 0] + self.offset(pointer)[axis] for axis in (0, 1))
        grip = (x, y) if pointer.ctrl else self._snapper.point((x, y), pointer.snap_reach)
        box = stretched(self._frame, self._handle, grip, pointer, grid_unit(self.start.canvas))
        self.context.feedback.guides = () if pointer.ctrl else self._snapper.guides(box, gaps=False)
        self.document.preview(edits.fit(self.start, self.document.selection, box))

    def finish(self) -> None:
        self.document.edit("Resize", self.document.layout)


class RectangleDrag(Gesture):
    """The base of the gestures that drag out a new rectangle."""

    def __init__(self, context: ToolContext, origin: Pointer) -> None:
        super().__init__(context, origin)
        self._snapper = self.document.mode.snapper(self.start)

    def rectangle(self, pointer: Pointer) -> Box:
        """From the origin to the pointer, snapped. Its guides are shown."""
        start, end = (
            at if pointer.ctrl else self._snapper.point(at, pointer.snap_reach) for at in (self.origin.at, pointer.at)
        )
        box = stretched(Box(*start, 0, 0), Handle(1, 1), end, pointer, grid_unit(self.start.canvas))
        self.context.feedback.guides = () if pointer.ctrl else self._snapper.guides(box, gaps=False)
        return box
