"""The pointer tools, as small states fed with plain events. Each gesture is recomputed from its start. No Qt."""

import math
from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from ..layout import edits
from ..layout.geometry import Box, Point, grid_unit
from ..layout.model import Element
from ..layout.snapping import Guide, Snapper
from .assistant import Assistant
from .document import Document

# In screen pixels, whatever the zoom.
DRAG_START, SNAP_REACH, HANDLE_REACH, HIT_MARGIN = 4, 6, 6, 2

Handle = tuple[int, int]  # along x and y: -1 the start, 0 neither, 1 the end


class Tool(Enum):
    SELECT = "select"
    BOX = "box"
    COMPLETE = "complete"
    HAND = "hand"


class Pointer(NamedTuple):
    at: Point  # in canvas units
    pixel: float = 1  # the size of a screen pixel, in canvas units
    shift: bool = False  # add to the selection; keep to one axis; keep proportions
    alt: bool = False  # drag a copy; resize from the centre
    free: bool = False  # no snapping


class Tools:
    def __init__(self, document: Document, assistant: Assistant) -> None:
        self.document, self.assistant = document, assistant
        self.listeners: list[Callable[[], None]] = []
        self.tool, self.sticky = Tool.SELECT, False
        self.label: str | None = None  # what the Box tool draws; None for a guess
        self.state: State | None = None
        self.guides: Sequence[Guide] = ()
        self.band: Box | None = None  # a marquee or a region being dragged out
        self.hovered: Element | None = None
        self.hovered_ghost: Element | None = None

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()

    def use(self, tool: Tool, label: str | None = None) -> None:
        self.cancel()
        self.tool, self.label = tool, label
        self._tell()

    def used(self) -> None:
        if not self.sticky:
            self.tool, self.label = Tool.SELECT, None

    def press(self, pointer: Pointer, on_click: Callable[[], None] | None = None) -> None:
        """`on_click` stands for a control under the pointer. A drag still goes through it."""
        self.cancel()
        self.state = Pointing(self, pointer, on_click)

    def carry_in(self, label: str, pointer: Pointer) -> None:
        """An element from the palette has entered the canvas."""
        self.cancel()
        self.state = Dropping(self, pointer, label)
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        self.hovered = self.hovered_ghost = None
        if self.state:
            self.state.move(pointer)
        elif self.tool in (Tool.SELECT, Tool.BOX) and not self.handle_at(pointer):
            self.hovered_ghost = self.ghost_at(pointer)
            if self.tool == Tool.SELECT and not self.hovered_ghost:
                self.hovered = next(iter(self.stack_at(pointer)), None)
        self._tell()

    def release(self) -> None:
        state = self._leave()
        try:
            if state:
                state.finish()
        finally:
            self._tell()

    def cancel(self) -> bool:
        """Abandons the gesture under way, if there is one."""
        if state := self._leave():
            self.document.abandon()
            self._tell()
        return state is not None

    def _leave(self) -> "State | None":
        state, self.state, self.guides, self.band = self.state, None, (), None
        self.hovered = self.hovered_ghost = None
        return state

    # What is under the pointer

    @property
    def frame(self) -> Box | None:
        """The bounds that have handles."""
        chosen = edits.movable(self.document.layout, self.document.selection)
        return edits.bounds_of(chosen) if chosen else None

    def handle_at(self, pointer: Pointer) -> Handle | None:
        frame, reach = self.frame, HANDLE_REACH * pointer.pixel
        if self.tool != Tool.SELECT or frame is None or not frame.grown(reach).holds(pointer.at):
            return None

        def side(axis: int) -> int:
            (start, end), place = frame.span(axis), pointer.at[axis]
            inward = min(reach, (end - start) / 4)  # the middle of a thin box still moves it
            return 1 if place >= end - inward else -1 if place <= start + inward else 0

        handle = side(0), side(1)
        return handle if any(handle) else None

    def stack_at(self, pointer: Pointer) -> list[Element]:
        """The best hit and any others of the very same bounds. Locked elements are hit only where no other is."""
        elements = self.document.layout.elements
        hits = edits.under(elements, pointer.at, HIT_MARGIN * pointer.pixel)
        hits = [hit for hit in hits if not hit.locked] or hits
        exact = edits.under(reversed(hits), pointer.at)
        if exact and hits[0].bounds.area > exact[0].bounds.area / 2:  # the margin is for thin boxes, not for neighbours
            hits = exact
        return [hit for hit in hits if hit.box == hits[0].box]

    def ghost_at(self, pointer: Pointer) -> Element | None:
        ghosts, stack = edits.under(self.assistant.proposal.elements, pointer.at, pointer.pixel), self.stack_at(pointer)
        proposal = self.assistant.proposal
        leaving = proposal.replaces | {ghost.key for ghost in proposal.elements}
        in_the_way = ghosts and stack and stack[0].key not in leaving and stack[0].bounds.area <= ghosts[0].bounds.area
        return ghosts[0] if ghosts and not in_the_way else None

    def dropped(self, label: str, centre: Point) -> Element:
        """An element of the label's usual size, kept on the canvas."""
        layout, kit = self.document.layout, self.document.kit
        share, unit = kit.label(label).size, grid_unit(layout.canvas)
        native = min(layout.width, layout.height / kit.aspect * 1.1)
        whole = layout.width, layout.height
        natural = native * share[0], native * kit.aspect * share[1]
        width, height = (
            whole[axis] if share[axis] == 1 else max(round(natural[axis] / unit), 1) * unit for axis in (0, 1)
        )
        x = min(max(centre[0] - width / 2, 0), layout.width - width)
        y = min(max(centre[1] - height / 2, 0), layout.height - height)
        return Element(label, Box(x, y, width, height))


class State:
    def __init__(self, tools: Tools, origin: Pointer) -> None:
        self.tools, self.origin, self.document = tools, origin, tools.document

    def move(self, pointer: Pointer) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

    def snapper(self, moving: frozenset[int] = frozenset()) -> Snapper:
        layout = self.document.history.layout
        return Snapper([element.bounds for element in layout.placed if element.key not in moving], layout.canvas)


class Pointing(State):
    """The button is down, and it is not yet a drag."""

    def __init__(self, tools: Tools, origin: Pointer, on_click: Callable[[], None] | None) -> None:
        super().__init__(tools, origin)
        self.on_click = on_click
        self.handle, self.stack = tools.handle_at(origin), tools.stack_at(origin)
        self.ghost = None if self.handle or origin.shift or tools.tool == Tool.COMPLETE else tools.ghost_at(origin)

    def move(self, pointer: Pointer) -> None:
        if math.dist(pointer.at, self.origin.at) >= DRAG_START * pointer.pixel:
            self.tools.state = self._drag()
            self.tools.state.move(pointer)

    def _drag(self) -> State:
        tools, selection = self.tools, self.document.selection
        if tools.tool == Tool.BOX:
            return Drawing(tools, self.origin)
        if tools.tool == Tool.COMPLETE:
            return Framing(tools, self.origin)
        if self.handle:
            return Resizing(tools, self.origin, self.handle)
        if not self.stack or self.stack[0].locked:
            return Marquee(tools, self.origin)
        if not any(element.key in selection for element in self.stack):
            self.document.select({self.stack[0].key} | (selection if self.origin.shift else set()))
        return Moving(tools, self.origin)

    def finish(self) -> None:
        tools, selection = self.tools, self.document.selection
        if self.on_click:
            self.on_click()
        elif tools.tool == Tool.BOX and tools.label:
            dropping = Dropping(tools, self.origin, tools.label)
            dropping.move(self.origin)
            dropping.finish()
        elif self.ghost:
            tools.assistant.accept(self.ghost)
        elif tools.tool == Tool.COMPLETE:
            tools.used()
            tools.assistant.complete()
        elif tools.tool == Tool.SELECT and self.origin.shift:
            self.document.select(selection ^ {element.key for element in self.stack[:1]})
        elif tools.tool == Tool.SELECT and (self.stack or not self.handle):
            # Clicking again steps through boxes of the same bounds.
            keys = [element.key for element in self.stack]
            current = next((place for place, key in enumerate(keys) if selection == {key}), -1)
            self.document.select([keys[(current + 1) % len(keys)]] if keys else [])


class Marquee(State):
    def __init__(self, tools: Tools, origin: Pointer) -> None:
        super().__init__(tools, origin)
        self.kept = self.document.selection if origin.shift else frozenset()

    def move(self, pointer: Pointer) -> None:
        band = self.tools.band = Box.between(self.origin.at, pointer.at)
        touched = (e for e in self.document.layout.placed if not e.locked and e.bounds.touches(band))
        self.document.select(self.kept | {e.key for e in touched if not e.bounds.encloses(band)})

    def finish(self) -> None:
        """The selection is already made."""


class Moving(State):
    def __init__(self, tools: Tools, origin: Pointer) -> None:
        super().__init__(tools, origin)
        self.originals = edits.movable(self.document.layout, self.document.selection)
        self.keys, self.copies = self.document.selection, edits.copies(self.originals)
        self.snappers = {False: self.snapper(frozenset(element.key for element in self.originals))}
        self.copying = False

    def move(self, pointer: Pointer) -> None:
        self.copying, frame = pointer.alt, edits.bounds_of(self.originals)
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
    def __init__(self, tools: Tools, origin: Pointer, handle: Handle) -> None:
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

    def __init__(self, tools: Tools, origin: Pointer) -> None:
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
    def __init__(self, tools: Tools, origin: Pointer) -> None:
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
    def __init__(self, tools: Tools, origin: Pointer, label: str) -> None:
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
