"""The tool that places shafts and columns, and the drags that move and resize them."""

from dataclasses import replace

from layoutstudio.editor.core.document import Document
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import SHAFT, Element, Layout, new_key
from layoutstudio.layout.plan.obstacles import LEAST_SIDE, axis_of, new_obstacle, own_box, with_own_box
from layoutstudio.layout.snapping import Snapper

from .gesture import Gesture, Handle, Pointer, ToolContext
from .resizing import RectangleDrag, handle_at, stretched
from .tool import PointerTool


def resizable_obstacle(document: Document) -> Element | None:
    """The shaft or column that has handles: the one that is selected alone."""
    chosen = (each for each in document.layout.obstacles if document.selection == {each.key} and not each.locked)
    return next(chosen, None)


def obstacle_handle_at(document: Document, pointer: Pointer) -> Handle | None:
    if obstacle := resizable_obstacle(document):
        return handle_at(own_box(obstacle), pointer._replace(at=axis_of(obstacle).locate(pointer.at)))
    return None


def _with(layout: Layout, obstacle: Element) -> Layout:
    if any(other.key == obstacle.key for other in layout.obstacles):
        return layout.updating([obstacle])
    return replace(layout, obstacles=(*layout.obstacles, obstacle))


def _snapper(document: Document, moving: Element) -> Snapper:
    return document.mode.snapper(document.history.layout, {moving.key})


class ObstacleTool(PointerTool):
    """Adds shafts and columns: a click places one of the usual size, and a drag draws one."""

    def _placing(self, pointer: Pointer) -> "ObstaclePlacing":
        return ObstaclePlacing(self.context, pointer, self.context.label or SHAFT)

    def hover(self, pointer: Pointer) -> None:
        self.context.feedback.grip = self._placing(pointer).placed(pointer)

    def click(self, pointer: Pointer) -> None:
        placing = self._placing(pointer)
        placing.move(pointer)
        placing.finish()

    def drag(self, origin: Pointer) -> Gesture:
        return ObstacleDrawing(self.context, origin)


class ObstaclePlacing(Gesture):
    """A new shaft or column follows the pointer."""

    def __init__(self, context: ToolContext, origin: Pointer, label: str) -> None:
        super().__init__(context, origin)
        self._label, self._building, self._key = label, self.document.building, new_key()

    def placed(self, pointer: Pointer) -> Element:
        x, y = (round(at / self.document.step) * self.document.step for at in pointer.at)
        return replace(new_obstacle(self._building, self._label, (x, y)), key=self._key)

    def move(self, pointer: Pointer) -> None:
        self.document.preview(_with(self.start, self.placed(pointer)), [self._key])

    def finish(self) -> None:
        self.document.edit(f"Add {self._label}", self.document.layout)
        self.context.tool_done()


class ObstacleDrawing(RectangleDrag):
    """Drags out a new shaft or column."""

    def __init__(self, context: ToolContext, origin: Pointer) -> None:
        super().__init__(context, origin)
        self._new = Element(context.label or SHAFT)

    def move(self, pointer: Pointer) -> None:
        box, least = self.rectangle(pointer), LEAST_SIDE * self.document.building.metre
        drawn = self._new.at(Box(box.x, box.y, max(box.width, least), max(box.height, least)))
        self.document.preview(_with(self.start, drawn), [drawn.key])

    def finish(self) -> None:
        self.document.edit(f"Add {self._new.label}", self.document.layout)
        self.context.tool_done()


class ObstacleMoving(Gesture):
    """Moves a shaft or a column.

    Alt drags a copy, and Shift keeps to one axis: the obstacle's own, if it is turned.
    """

    def __init__(self, context: ToolContext, origin: Pointer, obstacle: Element) -> None:
        super().__init__(context, origin)
        self._obstacle, self._copy = obstacle, replace(obstacle, key=new_key(), locked=False)
        self._snapper, self._name = _snapper(self.document, obstacle), "Move"

    def move(self, pointer: Pointer) -> None:
        obstacle, self._name = (self._copy, "Duplicate") if pointer.alt else (self._obstacle, "Move")
        axis = axis_of(obstacle)
        along, across = axis.locate(self.offset(pointer))
        kept = (abs(along) >= abs(across), abs(along) < abs(across)) if pointer.shift else (True, True)
        box = obstacle.bounds.moved(*axis.at(along * kept[0], across * kept[1]))
        if not pointer.ctrl:
            along, across = axis.locate(self._snapper.shift(box, pointer.snap_reach))
            box = box.moved(*axis.at(along * kept[0], across * kept[1]))
            self.context.feedback.guides = self._snapper.guides(box, gaps=False)
        if not obstacle.locked:
            self.document.preview(_with(self.start, obstacle.at(box)), [obstacle.key])

    def finish(self) -> None:
        self.document.edit(f"{self._name} {self._obstacle.label}", self.document.layout)


class ObstacleResizing(Gesture):
    """Drags a side or a corner. Shift keeps the proportions, and Alt the centre."""

    def __init__(self, context: ToolContext, origin: Pointer, obstacle: Element, handle: Handle) -> None:
        super().__init__(context, origin)
        self._obstacle, self._handle, self._snapper = obstacle, handle, _snapper(self.document, obstacle)

    def move(self, pointer: Pointer) -> None:
        axis, frame, (dx, dy) = axis_of(self._obstacle), own_box(self._obstacle), self.offset(pointer)
        x, y = axis.at(*(frame.span(side)[self._handle[side] > 0] for side in (0, 1)))
        grip = (x + dx, y + dy) if pointer.ctrl else self._snapper.point((x + dx, y + dy), pointer.snap_reach)
        box = stretched(frame, self._handle, axis.locate(grip), pointer, LEAST_SIDE * self.document.building.metre)
        self.document.preview(_with(self.start, with_own_box(self._obstacle, box)))

    def finish(self) -> None:
        self.document.edit(f"Resize {self._obstacle.label}", self.document.layout)
