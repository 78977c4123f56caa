"""The tool that marks stretches of the outline as party walls, and unmarks them."""

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.plan.party_walls import Span, marked, stretch_at
from layoutstudio.layout.plan.walls import Building, Wall

from .gesture import HANDLE_REACH, Gesture, Pointer, ToolContext
from .tool import PointerTool

REACH = 0.5  # metres from the pointer, or more when zoomed far out


def _stretch_under(building: Building, pointer: Pointer) -> tuple[Wall, Span, bool] | None:
    reach = max(REACH * building.metre, 2 * HANDLE_REACH * pointer.pixel)
    return stretch_at(building, pointer.at, reach) if building.layout.outline else None


class PartyWallTool(PointerTool):
    """Marks party walls: a whole stretch by a click, or a part by a drag. It stays active, as a shell has several."""

    def hover(self, pointer: Pointer) -> None:
        found = _stretch_under(self.document.building, pointer)
        self.context.feedback.grip = found and found[0].part(*found[1])

    def click(self, pointer: Pointer) -> None:
        marking = PartyWallMarking(self.context, pointer)
        marking.show(marking.stretch)
        marking.finish()

    def drag(self, origin: Pointer) -> Gesture:
        return PartyWallMarking(self.context, origin)


class PartyWallMarking(Gesture):
    """Marks the stretch that is dragged over. One that begins on a party wall unmarks instead."""

    def __init__(self, context: ToolContext, origin: Pointer) -> None:
        super().__init__(context, origin)
        self._building, self._snapper = self.document.building, self.document.mode.snapper(self.start)
        if not (found := _stretch_under(self._building, origin)):
            raise LayoutError("a party wall is a stretch of the outline; click on an outer wall, or drag along one")
        self._side, self.stretch, self._was_blind = found

    def _along(self, at: Pointer, pointer: Pointer) -> float:
        point = at.at if pointer.ctrl else self._snapper.point(at.at, pointer.snap_reach)
        along, length = self._side.locate(point)[0], self._side.length
        return 0 if along < pointer.snap_reach else length if along > length - pointer.snap_reach else along

    def move(self, pointer: Pointer) -> None:
        start, end = sorted((self._along(self.origin, pointer), self._along(pointer, pointer)))
        if end - start >= self.document.step / 2:
            self.show((start, end))

    def show(self, span: Span) -> None:
        self.document.preview(marked(self._building, self._side, span, not self._was_blind))
        self.context.feedback.grip = self._side.part(*span)

    def finish(self) -> None:
        lost = len(self.start.openings) - len(self.document.layout.openings)
        self.document.edit("Unmark party wall" if self._was_blind else "Mark party wall", self.document.layout)
        if lost:
            self.context.say(f"A party wall has no windows, so {lost} {'were' if lost > 1 else 'was'} removed.")
