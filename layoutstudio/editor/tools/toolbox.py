"""The pointer tools: what is under the pointer, and which gesture a press begins. No Qt."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from enum import Enum

from psygnal import Signal

from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.engine.worker import frame_begins
from layoutstudio.layout import edits
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point, grid_unit
from layoutstudio.layout.model import FRONT_DOOR, Element
from layoutstudio.layout.plan.walls import OPENING_WIDTHS
from layoutstudio.layout.snapping import Guide
from layoutstudio.layout.tree import tree_of

from .gestures import (
    DRAG_START,
    HANDLE_REACH,
    HIT_MARGIN,
    Drawing,
    Dropping,
    Framing,
    Handle,
    Marquee,
    Moving,
    Pointer,
    Resizing,
    State,
)
from .plan_gestures import Enclosing, Grip, Sliding, Splitting, gesture_for, grip_at
from .tracing import OutlineTrace, ScaleTrace, Trace


class Tool(Enum):
    SELECT = "select"
    BOX = "box"
    COMPLETE = "complete"
    HAND = "hand"
    POLYGON = "polygon"
    OUTLINE = "outline"
    OPENING = "opening"
    SPLIT = "split"
    SCALE = "scale"


TRACES = {Tool.POLYGON: Trace, Tool.OUTLINE: OutlineTrace, Tool.SCALE: ScaleTrace}


class Tools:
    changed = Signal()

    def __init__(self, document: Document, assistant: Assistant) -> None:
        self.document, self.assistant = document, assistant
        self.tool, self.sticky = Tool.SELECT, False
        self.label: str | None = None  # what the Box tool draws; None for a guess
        self.state: State | None = None
        self.guides: Sequence[Guide] = ()
        self.band: Box | None = None  # a marquee or a region being dragged out
        self.hovered: Element | None = None
        self.hovered_ghost: Element | None = None
        self.trace: Trace | None = None  # corners being clicked out, which outlasts each click
        self.grip: Grip | None = None  # the part of a plan under the pointer, or the opening that a click would add
        self.measured: Sequence[Element] = ()  # rooms that show their lengths
        document.changed.connect(self._document_changed)

    def _document_changed(self, change: Change) -> None:
        if change not in (Change.PREVIEW, Change.SELECTION, Change.SAVED):
            self.hovered = self.grip = None

    def use(self, tool: Tool, label: str | None = None) -> None:
        self.cancel()
        self._take(tool, label)
        self.changed.emit()

    def _take(self, tool: Tool, label: str | None = None) -> None:
        self.tool, self.label, self.grip, self.guides = tool, label, None, ()
        self.trace = TRACES[tool](self) if tool in TRACES else None

    def _is_opening(self, label: str) -> bool:
        return self.document.kit.tiles and label in OPENING_WIDTHS

    def pick(self, label: str) -> None:
        """From the palette."""
        self.use(
            Tool.OPENING if self._is_opening(label) else Tool.POLYGON if self.tool == Tool.POLYGON else Tool.BOX, label
        )

    def used(self) -> None:
        self._take(*((self.tool, self.label) if self.sticky else (Tool.SELECT, None)))

    def outlined(self) -> None:
        """A front door is what a new outline needs next."""
        has_door = any(opening.label == FRONT_DOOR for opening in self.document.layout.openings)
        self.use(*((Tool.SELECT, None) if has_door else (Tool.OPENING, FRONT_DOOR)))

    def scaled(self) -> None:
        self.use(Tool.SELECT if self.document.layout.outline else Tool.OUTLINE)

    def toggle_sticky(self) -> None:
        self.sticky = not self.sticky

    @property
    def is_tracing(self) -> bool:
        return bool(self.trace and (self.trace.points or self.trace.typed))

    def stop_tracing(self) -> bool:
        """False if there was nothing to stop."""
        if tracing := self.is_tracing:
            self.use(self.tool, self.label)
        return tracing

    def tell_trace(self, act: Callable[[Trace], None]) -> None:
        try:
            if self.trace:
                act(self.trace)
        except LayoutError as error:
            self.assistant.on_message(error.sentence)
        self.changed.emit()

    def press(self, pointer: Pointer, on_click: Callable[[], None] | None = None) -> None:
        """`on_click` stands for a control under the pointer. A drag still goes through it."""
        self.cancel()
        if self.tool == Tool.SPLIT:
            self.state = Splitting(self, pointer)
        elif self.tool == Tool.OPENING:
            self.carry_in(self.label or FRONT_DOOR, pointer)
        else:
            self.state = Pointing(self, pointer, on_click)

    def carry_in(self, label: str, pointer: Pointer) -> None:
        """An element from the palette has entered the canvas."""
        self.cancel()
        self.state = (
            Sliding(self, pointer, Element(label)) if self._is_opening(label) else Dropping(self, pointer, label)
        )
        self.move(pointer)

    def place(self, pointer: Pointer) -> None:
        """The picked label without a pointer. An opening starts in the lower outer wall."""
        if self.label:
            bottom = (
                pointer._replace(at=(pointer.at[0], self.document.building.extent.bottom))
                if self._is_opening(self.label)
                else pointer
            )
            self.carry_in(self.label, bottom)
            self.release()

    def move(self, pointer: Pointer) -> None:
        self.hovered = self.hovered_ghost = self.grip = None
        if self.state:
            frame_begins()
            with self._refusing():
                self.state.move(pointer)
        elif self.trace:
            self.trace.aim(pointer)
        elif self.tool == Tool.SPLIT:
            Splitting(self, pointer)  # for its guide
        elif self.tool == Tool.OPENING:
            self.grip = Sliding(self, pointer, Element(self.label)).placed(pointer)
        elif self.tool in (Tool.SELECT, Tool.BOX) and not self.handle_at(pointer):
            self.grip = self.grip_at(pointer)
            self.hovered_ghost = None if self.grip else self.ghost_at(pointer)
            if self.tool == Tool.SELECT and not self.hovered_ghost and not self.grip:
                self.hovered = next(iter(self.stack_at(pointer)), None)
        self.changed.emit()

    def release(self) -> None:
        if state := self._leave():
            with self._refusing():
                state.finish()
        self.changed.emit()

    @contextlib.contextmanager
    def _refusing(self) -> Iterator[None]:
        """A gesture that is refused says why and leaves no trace."""
        try:
            yield
        except LayoutError as error:
            self._leave()
            self.document.abandon()
            self.assistant.on_message(error.sentence)

    def cancel(self) -> bool:
        """Abandons the gesture under way, if there is one."""
        if state := self._leave():
            self.document.abandon()
            self.changed.emit()
        return state is not None

    def _leave(self) -> "State | None":
        state, self.state, self.guides, self.band = self.state, None, (), None
        self.hovered, self.hovered_ghost, self.grip, self.measured = None, None, None, ()
        return state

    # What is under the pointer

    @property
    def frame(self) -> Box | None:
        """The bounds that have handles."""
        chosen = [element for element in self.document.selected if element.box and not element.locked]
        return edits.bounds_of(chosen) if chosen else None

    def handle_at(self, pointer: Pointer) -> Handle | None:
        frame, reach = self.frame, HANDLE_REACH * pointer.pixel
        if (
            self.tool != Tool.SELECT
            or self.document.kit.tiles
            or frame is None
            or not frame.grown(reach).holds(pointer.at)
        ):
            return None

        def side(axis: int) -> int:
            (start, end), place = frame.span(axis), pointer.at[axis]
            inward = min(reach, (end - start) / 4)  # the middle of a thin box still moves it
            return 1 if place >= end - inward else -1 if place <= start + inward else 0

        handle = side(0), side(1)
        return handle if any(handle) else None

    def grip_at(self, pointer: Pointer) -> Grip | None:
        """A plan has no handles: its walls, corners and openings are dragged themselves."""
        return (
            grip_at(self.document.building, pointer) if self.tool == Tool.SELECT and self.document.kit.tiles else None
        )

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


class Pointing(State):
    """The button is down, and it is not yet a drag."""

    def __init__(self, tools: Tools, origin: Pointer, on_click: Callable[[], None] | None) -> None:
        super().__init__(tools, origin)
        self.on_click = on_click
        self.handle, self.stack = tools.handle_at(origin), tools.stack_at(origin)
        self.grip = tools.grip_at(origin)
        self.stack = [self.grip] if isinstance(self.grip, Element) else self.stack
        taken = self.handle or self.grip or origin.shift or tools.tool not in (Tool.SELECT, Tool.BOX)
        self.ghost = None if taken else tools.ghost_at(origin)

    def move(self, pointer: Pointer) -> None:
        if self.tools.trace and (self.tools.tool != Tool.OUTLINE or self.tools.is_tracing):
            self.origin = pointer  # a click that slips is still a click
            self.tools.trace.aim(pointer)
        elif math.dist(pointer.at, self.origin.at) >= DRAG_START * pointer.pixel:
            self.tools.state = self._drag()
            self.tools.state.move(pointer)

    def _drag(self) -> State:
        tools, selection = self.tools, self.document.selection
        if tools.tool == Tool.BOX:
            return Drawing(tools, self.origin)
        if tools.tool == Tool.COMPLETE:
            return Framing(tools, self.origin)
        if tools.tool == Tool.OUTLINE:
            return Enclosing(tools, self.origin)
        if self.grip:
            return gesture_for(tools, self.origin, self.grip)
        if self.handle:
            return Resizing(tools, self.origin, self.handle)
        if not self.stack or self.stack[0].locked:
            return Marquee(tools, self.origin)
        if not any(element.key in selection for element in self.stack):
            self.document.select(self._group(0) | (selection if self.origin.shift else set()))
        return Moving(tools, self.origin)

    def finish(self) -> None:
        tools, selection = self.tools, self.document.selection
        if self.on_click:
            self.on_click()
        elif tools.trace:
            tools.trace.aim(self.origin)
            tools.trace.click()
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
            self.document.select(selection ^ self._group(0) if self.stack else selection)
        elif tools.tool == Tool.SELECT and (self.stack or not self.handle):
            # Clicking again steps through boxes of the same bounds.
            keys = [element.key for element in self.stack]
            current = next((place for place, key in enumerate(keys) if selection == {key}), -1)
            self.document.select(self._group((current + 1) % len(keys)) if keys else [])

    def _group(self, place: int) -> set[int]:
        """An element with its group, or alone if that was selected already."""
        key = self.stack[place].key
        above = tree_of(self.document.layout).ancestors(self.stack[place])
        group = {next((element.key for element in reversed(above) if element.is_group), key)}
        return {key} if self.origin.free or (not self.origin.shift and self.document.selection == group) else group
