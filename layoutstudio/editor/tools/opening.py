"""The tool that puts doors and windows into walls, and the drag that slides them."""

from layoutstudio.layout.model import FRONT_DOOR, PASSAGE, WINDOW, Element
from layoutstudio.layout.plan.openings import in_wall, with_opening

from .gesture import Gesture, Pointer, ToolContext
from .tool import PointerTool

_WALLS = {WINDOW: "an outer wall that is no party wall", PASSAGE: "a wall between two rooms"}


class OpeningTool(PointerTool):
    """Shows where the picked opening would go, and puts it there at a press."""

    def _sliding(self, pointer: Pointer) -> "Sliding":
        return Sliding(self.context, pointer, Element(self.context.label or FRONT_DOOR))

    def hover(self, pointer: Pointer) -> None:
        self.context.feedback.grip = self._sliding(pointer).placed(pointer)

    def press(self, pointer: Pointer) -> Gesture:
        sliding = self._sliding(pointer)
        sliding.move(pointer)
        return sliding


class Sliding(Gesture):
    """An opening, old or new, goes into the wall nearest to the pointer."""

    def __init__(self, context: ToolContext, origin: Pointer, opening: Element) -> None:
        super().__init__(context, origin)
        self.opening, self.building = opening, self.document.building
        centre = opening.bounds.centre if opening.box else origin.at
        self.grasp = centre[0] - origin.at[0], centre[1] - origin.at[1]

    def placed(self, pointer: Pointer) -> Element | None:
        step = self.document.step
        x, y = (round((at + grasp) / step) * step for at, grasp in zip(pointer.at, self.grasp, strict=True))
        return None if self.opening.locked else in_wall(self.building, self.opening, (x, y))

    def move(self, pointer: Pointer) -> None:
        if opening := self.placed(pointer):
            self.document.preview(with_opening(self.building.layout, opening), [opening.key])

    def finish(self) -> None:
        if not self.opening.box and not self.document.in_gesture:
            wall = _WALLS.get(self.opening.label or "", "a wall")
            self.context.say(f"A {self.opening.label} goes into {wall}; click on one.")
            return
        self.context.tool_done()
        self.document.edit(f"{'Move' if self.opening.box else 'Add'} {self.opening.label}", self.document.layout)
