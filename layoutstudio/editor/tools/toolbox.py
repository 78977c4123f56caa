"""The tool in hand and the gesture under way. The canvas sends its pointer events here."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from psygnal import Signal

from layoutstudio.editor.core import selection
from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.new_elements import new_instance, usual_element
from layoutstudio.engine.worker import frame_begins
from layoutstudio.formats.native import records
from layoutstudio.layout import edits
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import FRONT_DOOR, Element

from .box import BoxTool, Placing
from .complete import CompleteTool
from .gesture import HIT_MARGIN, Feedback, Gesture, Pointer, ToolContext
from .modes import TOOL_MODES
from .obstacle import ObstaclePlacing, ObstacleTool
from .opening import OpeningTool, Sliding
from .outline import OutlineTool
from .party_wall import PartyWallTool
from .pattern import pattern_drop
from .picture import PictureDrop
from .polygon import PolygonTool
from .scale import ScaleTool
from .select import SelectTool
from .split import SplitTool
from .text import TextTool, Typing, has_words
from .tool import PointerTool, Pointing, Tool
from .trace import TraceTool

NAME_HEIGHT = 24  # pixels above an artboard, where a click on its name turns to it
_CLASSES: dict[Tool, Callable[[ToolContext], PointerTool]] = {
    Tool.BOX: BoxTool,
    Tool.TEXT: TextTool,
    Tool.COMPLETE: CompleteTool,
    Tool.HAND: PointerTool,  # the canvas pans by itself
    Tool.POLYGON: PolygonTool,
    Tool.OUTLINE: OutlineTool,
    Tool.OPENING: OpeningTool,
    Tool.PARTY_WALL: PartyWallTool,
    Tool.OBSTACLE: ObstacleTool,
    Tool.SPLIT: SplitTool,
    Tool.SCALE: ScaleTool,
}


class Tools:
    """Hands pointer events to the tool in hand. It is the `ToolContext` of every tool."""

    changed = Signal()
    rename_requested = Signal()

    def __init__(self, document: Document, assistant: Assistant) -> None:
        self.document, self.assistant = document, assistant
        self.sticky = False  # the tool stays in hand after its job
        self.gesture: Gesture | None = None
        self.typing: Typing | None = None
        self.pointed_at: Point | None = None  # while the pointer is over the canvas
        self._carried: Callable[[Pointer], Gesture] | None = None  # begins the gesture of what was carried in
        self._mode, self._kit = TOOL_MODES[document.mode.kind], document.kit
        self._was_empty = False
        self._take(Tool.SELECT)
        document.changed.connect(self._document_changed)

    def _document_changed(self, change: Change) -> None:
        document = self.document
        if change == Change.LOADED:
            keeps = document.turned_by_pointer or (self.sticky and document.kit.name == self._kit.name)
            self._mode, self._kit = TOOL_MODES[document.mode.kind], document.kit
            self.gesture = self.typing = None
            is_reviewing = document.is_labelling and document.file.is_under_review  # its ghosts are about to come
            is_begun = document.layout.elements or document.layout.outline or (is_reviewing and self.assistant.live)
            first = Tool.SELECT if is_begun else self._mode.first_tool
            keeps = keeps and not (document.is_labelling and self.label and self.label not in document.classes)
            self.use(*((self.tool, self.label) if keeps else (first, None)))
        elif change not in (Change.PREVIEW, Change.SELECTION, Change.SAVED):
            self.feedback.hovered = self.feedback.grip = None
            is_idle = self.tool == Tool.BOX and not (self.label or self.sticky or self.gesture or document.is_labelling)
            if is_idle and self._was_empty and document.layout.elements:  # the tool only came with the empty page
                self._take(Tool.SELECT)
                self.changed.emit()
        self._was_empty = not document.history.layout.elements

    def say(self, message: str) -> None:
        self.assistant.on_message(message)

    # The tool in hand

    def use(self, tool: Tool, label: str | None = None) -> None:
        self.cancel()
        self._take(tool, label)
        self.changed.emit()

    def _take(self, tool: Tool, label: str | None = None) -> None:
        self.tool, self.label, self.feedback = tool, label, Feedback()
        self._in_hand = SelectTool(self, self._mode) if tool == Tool.SELECT else _CLASSES[tool](self)

    def pick(self, label: str) -> None:
        """Takes up a label of the palette."""
        drawing = Tool.POLYGON if self.tool == Tool.POLYGON else Tool.BOX
        self.use(self._mode.fixture_tools.get(label, drawing), label)

    def use_class(self, place: int) -> None:
        """Gives the selection the set's class of this place. With none, or a class in hand, takes it up to draw."""
        document = self.document
        if place >= len(document.classes):
            return
        if document.selection and not self.label:
            document.edit("Relabel", edits.relabel(document.layout, document.selection, document.classes[place]))
        else:
            self.pick(document.classes[place])

    def tool_done(self) -> None:
        """A scaled picture needs its outline next, and an outline its front door."""
        layout = self.document.layout
        if self.tool == Tool.SCALE and not layout.outline:
            self._take(Tool.OUTLINE)
        elif self.tool == Tool.OUTLINE and not any(opening.label == FRONT_DOOR for opening in layout.openings):
            self._take(Tool.OPENING, FRONT_DOOR)
        elif self.sticky and self.tool not in (Tool.SCALE, Tool.OUTLINE):
            self._take(self.tool, self.label)
        else:
            self._take(Tool.SELECT)

    def toggle_sticky(self) -> None:
        self.sticky = not self.sticky

    # Corners being clicked out

    @property
    def trace(self) -> TraceTool | None:
        return self._in_hand if isinstance(self._in_hand, TraceTool) else None

    @property
    def is_tracing(self) -> bool:
        return self.trace is not None and self.trace.has_begun

    def stop_tracing(self) -> bool:
        """False if there was nothing to stop."""
        if tracing := self.is_tracing:
            self.use(self.tool, self.label)
        return tracing

    def tell_trace(self, act: Callable[[TraceTool], None]) -> None:
        if self.trace:
            with self._refusing():
                act(self.trace)
        self.changed.emit()

    # Words being typed

    def open_selection(self) -> None:
        """Edits the selected element's words, or goes into the selected containers."""
        document = self.document
        if len(document.selected) == 1 and has_words(document, document.selected[0]):
            self.begin_typing(document.selected[0])
        elif children := selection.children_of(document.layout, document.selection):
            document.select(children)
        elif len(document.selected) == 1 and not document.selected[0].locked:
            self.rename_requested.emit()

    def begin_typing(self, element: Element) -> None:
        self.typing = Typing(self.document, element)
        self.changed.emit()

    def write(self, text: str) -> None:
        if self.typing:
            frame_begins()
            self.typing.write(text)

    def end_typing(self) -> None:
        typing, self.typing = self.typing, None
        if typing:
            with self._refusing():
                typing.finish()
            self.changed.emit()

    # The pointer

    def _enter_artboard(self, pointer: Pointer) -> Pointer:
        """Turns to the artboard under the pointer with the same tool, and gives the pointer in that page's terms."""
        artboard = self.document.other_artboard_at(pointer.at, NAME_HEIGHT * pointer.pixel)
        if artboard is None or self.is_tracing or self._mode.grip_at(self.document, pointer):
            return pointer
        if selection.hits(self.document.layout, pointer.at, 0):
            return pointer  # something of this page lies over it
        self.document.turn_to(artboard.number, by_pointer=True)
        return pointer._replace(at=(pointer.at[0] - artboard.box.x, pointer.at[1] - artboard.box.y))

    def press(self, pointer: Pointer, on_click: Callable[[], None] | None = None) -> None:
        """`on_click` stands for a control under the pointer. A drag still goes through it."""
        self.cancel()
        pointer = pointer if on_click else self._enter_artboard(pointer)
        self.pointed_at = pointer.at
        with self._refusing():
            self.gesture = self._in_hand.press(pointer)
        if on_click and isinstance(self.gesture, Pointing):
            self.gesture = Pointing(self._in_hand, pointer, lambda _: on_click())
        self.changed.emit()

    def double_press(self, pointer: Pointer) -> None:
        """The second press of a double click."""
        self.press(pointer)
        if self.gesture and self._is_on_name(self.gesture.origin):
            self.gesture = Pointing(self._in_hand, self.gesture.origin, lambda _: self._rename_page())
        elif isinstance(tool := self._in_hand, SelectTool) and not pointer.shift and self.gesture:
            self.gesture = Pointing(tool, self.gesture.origin, partial(self._double_click, tool))

    def _is_on_name(self, pointer: Pointer) -> bool:
        (x, y), layout = pointer.at, self.document.layout
        is_above = 0 <= x <= layout.width and -NAME_HEIGHT * pointer.pixel <= y < 0
        return is_above and self.document.mode.has_artboard(layout) and not selection.hits(layout, pointer.at, 0)

    def _rename_page(self) -> None:
        self.document.select(())
        self.rename_requested.emit()

    def _double_click(self, tool: SelectTool, pointer: Pointer) -> None:
        if tool.double_click(pointer):
            self.open_selection()

    def select_for_menu(self, pointer: Pointer) -> None:
        """A right click selects what it is on, unless that is part of the selection."""
        document, pointer = self.document, self._enter_artboard(pointer)
        layout, margin = document.layout, HIT_MARGIN * pointer.pixel
        if isinstance(fixture := self._mode.grip_at(document, pointer), Element):
            document.select(document.selection if fixture.key in document.selection else [fixture.key])
            return
        under = (each for hit in selection.hits(layout, pointer.at, margin) for each in selection.path_to(layout, hit))
        if not any(element.key in document.selection for element in under):
            document.select(pick.key for pick in selection.picks(layout, document.selection, pointer.at, margin)[:1])

    def move(self, pointer: Pointer) -> None:
        self.pointed_at = pointer.at
        self.feedback.hovered = self.feedback.hovered_ghost = None
        if self.gesture:
            frame_begins()
            self.feedback.grip = None
            with self._refusing():
                self.gesture.move(pointer)
        elif not self.typing:
            self._in_hand.hover(pointer)
        self.changed.emit()

    def release(self) -> None:
        if gesture := self._end_gesture():
            with self._refusing():
                gesture.finish()
        self.changed.emit()

    def cancel(self) -> bool:
        """Abandons the gesture under way, if there is one. Typed words are kept."""
        self.end_typing()
        if gesture := self._end_gesture():
            self.document.abandon()
            self.changed.emit()
        return gesture is not None

    def settle(self) -> None:
        """Makes what is half done part of the document: a drag, or typed words."""
        self.end_typing()
        if self.document.in_gesture:
            self.release()
        self.cancel()

    # Things carried in from outside the canvas

    def carry_in(self, label: str, pointer: Pointer) -> None:
        """A label of the palette has entered the canvas."""
        if (tool := self._mode.fixture_tools.get(label)) == Tool.OPENING:
            self._begin_carrying(pointer, lambda at: Sliding(self, at, Element(label)))
        elif tool == Tool.OBSTACLE:
            self._begin_carrying(pointer, lambda at: ObstaclePlacing(self, at, label))
        else:
            self._begin_carrying(pointer, lambda at: Placing(self, at, [usual_element(self.document, label)]))

    def carry_component(self, name: str, pointer: Pointer) -> None:
        self._begin_carrying(pointer, lambda at: Placing(self, at, new_instance(self.document, name)))

    def carry_pattern(self, record: str, pointer: Pointer) -> None:
        self._begin_carrying(pointer, lambda at: pattern_drop(self, at, records.parse(record)))

    def carry_picture(self, path: Path, pointer: Pointer) -> None:
        self._begin_carrying(pointer, lambda at: PictureDrop(self, at, path))

    def _begin_carrying(self, pointer: Pointer, begin: Callable[[Pointer], Gesture]) -> None:
        self.cancel()
        pointer, self._carried = self._enter_artboard(pointer), begin
        with self._refusing():
            self.gesture = begin(pointer)
        self.move(pointer)

    def carry(self, pointer: Pointer) -> None:
        """What was carried in moves on. Over another artboard, it begins anew there."""
        if self._carried and self.gesture and self.document.other_artboard_at(pointer.at):
            self._begin_carrying(pointer, self._carried)
        else:
            self.move(pointer)

    def place(self, pointer: Pointer) -> None:
        """Places the picked label without a click. An opening starts in the lower outer wall."""
        if self.label:
            if self._mode.fixture_tools.get(self.label) == Tool.OPENING:
                pointer = pointer._replace(at=(pointer.at[0], self.document.building.extent.bottom))
            self.carry_in(self.label, pointer)
            self.release()

    # Ending a gesture

    def _end_gesture(self) -> Gesture | None:
        gesture, self.gesture, self.feedback = self.gesture, None, Feedback()
        return gesture

    @contextlib.contextmanager
    def _refusing(self) -> Iterator[None]:
        """A gesture that is refused says why and leaves no trace."""
        try:
            yield
        except LayoutError as error:
            self._end_gesture()
            self.document.abandon()
            self.say(error.sentence)
