"""The drags, as small states fed with plain events. Each is recomputed from its start. No Qt."""

from typing import TYPE_CHECKING, NamedTuple

from layoutstudio.layout import edits
from layoutstudio.layout.geometry import Box, Point, grid_unit
from layoutstudio.layout.model import Element
from layoutstudio.layout.snapping import Snapper

if TYPE_CHECKING:
    from .toolbox import Tools

# In screen pixels, whatever the zoom.
DRAG_START, SNAP_REACH, HANDLE_REACH, HIT_MARGIN = 4, 6, 6, 2

Handle = tuple[int, int]  # along x and y: -1 the start, 0 neither, 1 the end


class Pointer(NamedTuple):
    at: Point  # in canvas units
    pixel: float = 1  # the size of a screen pixel, in canvas units
    shift: bool = False  # add to the selection; keep to one axis; keep proportions
    alt: bool = False  # drag a copy; resize from the centre
    free: bool = False  # no snapping


class State:
    def __init__(self, tools: "Tools", origin: Pointer) -> None:
        self.tools, self.origin, self.document = tools, origin, tools.document

    def move(self, pointer: Pointer) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

    def snapper(self, moving: frozenset[int] = frozenset()) -> Snapper:
        layout = self.document.history.layout
        staying = [element for element in layout.placed if element.key not in moving]
        if not self.document.kit.tiles:
            return Snapper([element.bounds for element in staying], layout.canvas, self.document.step)
        corners = {*(layout.outline or layout.canvas.corners), *(corner for room in staying for corner in room.corners)}
        return Snapper([Box(*corner, 0, 0) for corner in corners], None, self.document.step)


class Marquee(State):
    def __init__(self, tools: "Tools", origin: Pointer) -> None:
        super().__init__(tools, origin)
        self.kept = self.document.selection if origin.shift else frozenset()

    def move(self, pointer: Pointer) -> None:
        band = self.tools.band = Box.between(self.origin.at, pointer.at)
        touched = (e for e in self.document.layout.placed if not e.locked and e.bounds.touches(band))
        keys = {element.key for element in touched if not element.bounds.encloses(band)}
        self.document.select(self.kept | keys)

    def finish(self) -> None:
        """The selection is already made."""


class Moving(State):
    def __init__(self, tools: "Tools", origin: Pointer) -> None:
        super().__init__(tools, origin)
        self.originals = edits.moving(self.document.layout, self.document.selection)
        self.keys, self.copies = self.document.selection, edits.copies(self.originals, self.document.layout)
        self.snappers = {False: self.snapper(frozenset(element.key for element in self.originals))}
        self.copying, self.frame = False, edits.bounds_of(self.originals)

    def move(self, pointer: Pointer) -> None:
        self.copying, frame = pointer.alt, self.frame
        if self.copying not in self.snappers:
            self.snappers[True] = self.snapper()
        dx, dy = pointer.at[0] - self.origin.at[0], pointer.at[1] - self.origin.at[1]
        along_x, along_y = not pointer.shift or abs(dx) >= abs(dy), not pointer.shift or abs(dx) < abs(dy)
        dx, dy, snapper = dx * along_x, dy * along_y, self.snappers[self.copying]
        if not pointer.free:
            pull = snapper.shift(frame.moved(dx, dy), SNAP_REACH * pointer.pixel)
            dx, dy = dx + pull[0] * along_x, dy + pull[1] * along_y
        self.tools.guides = () if pointer.free else snapper.guides(frame.moved(dx, dy))
        start = self.document.history.layout
        if self.copying:
            keys = frozenset(element.key for element in self.copies)
            self.document.preview(edits.move(start.adding(self.copies), keys, dx, dy), keys)
        else:
            self.document.preview(start.updating(e.at(e.bounds.moved(dx, dy)) for e in self.originals), self.keys)

    def finish(self) -> None:
        self.document.edit("Duplicate" if self.copying else "Move", self.document.layout)


class Resizing(State):
    def __init__(self, tools: "Tools", origin: Pointer, handle: Handle) -> None:
        super().__init__(tools, origin)
        assert tools.frame
        self.frame, self.handle, self.snapping = tools.frame, handle, self.snapper(self.document.selection)

    def move(self, pointer: Pointer) -> None:
        x, y = (
            self.frame.span(axis)[self.handle[axis] > 0] + pointer.at[axis] - self.origin.at[axis] for axis in (0, 1)
        )
        grip = (x, y) if pointer.free else self.snapping.point((x, y), SNAP_REACH * pointer.pixel)
        layout = self.document.history.layout
        box = stretched(self.frame, self.handle, grip, pointer, grid_unit(layout.canvas))
        self.tools.guides = () if pointer.free else self.snapping.guides(box, gaps=False)
        self.document.preview(edits.fit(layout, self.document.selection, box))

    def finish(self) -> None:
        self.document.edit("Resize", self.document.layout)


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


class Outlining(State):
    """Dragging out a new rectangle."""

    def __init__(self, tools: "Tools", origin: Pointer) -> None:
        super().__init__(tools, origin)
        self.snapping = self.snapper()

    def outline(self, pointer: Pointer) -> Box:
        start, end = (
            at if pointer.free else self.snapping.point(at, SNAP_REACH * pointer.pixel)
            for at in (self.origin.at, pointer.at)
        )
        box = stretched(Box(*start, 0, 0), (1, 1), end, pointer, grid_unit(self.document.layout.canvas))
        self.tools.guides = () if pointer.free else self.snapping.guides(box, gaps=False)
        return box


class Drawing(Outlining):
    def __init__(self, tools: "Tools", origin: Pointer) -> None:
        super().__init__(tools, origin)
        self.element = Element(tools.label)

    def move(self, pointer: Pointer) -> None:
        drawn = self.element.at(self.outline(pointer))
        self.document.preview(edits.insert(self.document.history.layout, [drawn]), [drawn.key])

    def finish(self) -> None:
        self.tools.used()
        self.document.edit("Draw", self.document.layout)
        if not self.element.label:
            self.tools.assistant.guess_label(self.element.key, apply=True)


class Framing(Outlining):
    def move(self, pointer: Pointer) -> None:
        self.region = self.tools.band = self.outline(pointer)

    def finish(self) -> None:
        self.tools.used()
        self.tools.assistant.complete(self.region)


class Dropping(State):
    def __init__(self, tools: "Tools", origin: Pointer, label: str) -> None:
        super().__init__(tools, origin)
        self.label, self.element, self.snapping = label, Element(label), self.snapper()

    def move(self, pointer: Pointer) -> None:
        box = self.tools.dropped(self.label, pointer.at).bounds
        if not pointer.free:
            box = box.moved(*self.snapping.shift(box, SNAP_REACH * pointer.pixel))
        self.tools.guides = () if pointer.free else self.snapping.guides(box)
        self.document.preview(edits.insert(self.document.history.layout, [self.element.at(box)]), [self.element.key])

    def finish(self) -> None:
        self.tools.guides = ()
        self.tools.used()
        self.document.edit(f"Add {self.label}", self.document.layout)
