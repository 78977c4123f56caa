"""The Select tool: a click picks, and a drag moves, resizes or pulls a marquee."""

from layoutstudio.editor.core import selection
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element

from .gesture import HIT_MARGIN, Gesture, Grip, Handle, Pointer, ToolContext
from .ghosts import ghost_at
from .marking import block_at, mark, tagged_at
from .modes import ToolMode
from .moving import Moving
from .tool import PointerTool


class SelectTool(PointerTool):
    """Grips come first, then ghosts, and then the elements, by the rules of `core.selection`."""

    def __init__(self, context: ToolContext, mode: ToolMode) -> None:
        super().__init__(context)
        self._mode = mode
        self._grip: Grip | None = None  # these two are what was under the pointer at the press
        self._ghost: Element | None = None

    def picks(self, pointer: Pointer) -> list[Element]:
        document = self.document
        return selection.picks(document.layout, document.selection, pointer.at, _margin(pointer), pointer.ctrl)

    def hover(self, pointer: Pointer) -> None:
        feedback = self.context.feedback
        feedback.grip = self._mode.grip_at(self.document, pointer)
        feedback.hovered_ghost = None if feedback.grip else ghost_at(self.context, pointer)
        if not feedback.grip and not feedback.hovered_ghost:
            feedback.hovered = next(iter(self.picks(pointer)), None)

    def press(self, pointer: Pointer) -> Gesture:
        self._grip = self._mode.grip_at(self.document, pointer)
        self._ghost = None if self._grip or pointer.shift else ghost_at(self.context, pointer)
        return super().press(pointer)

    def click(self, pointer: Pointer) -> None:
        document = self.document
        picks = [self._grip] if isinstance(self._grip, Element) else self.picks(pointer)
        if not picks and (tagged := tagged_at(self.context, pointer)):
            picks = [tagged]
        if self._ghost:
            self.context.assistant.accept(self._ghost)
        elif pointer.shift and picks:
            document.select(selection.toggled(document.layout, document.selection, picks[0]))
        elif picks:  # clicking again steps through boxes of the same bounds
            current = next((place for place, pick in enumerate(picks) if document.selection == {pick.key}), -1)
            document.select([picks[(current + 1) % len(picks)].key])
        elif not pointer.shift and not _is_handle(self._grip):
            if document.is_labelling and document.file.is_under_review and (block := block_at(self.context, pointer)):
                mark(self.context, Element(None, block))
            else:
                document.select(())

    def double_click(self, pointer: Pointer) -> bool:
        """Goes one level into the selected container. True if the selected element itself was hit instead."""
        document = self.document
        hits = selection.hits(document.layout, pointer.at, _margin(pointer))
        if len(hits) != 1 or len(document.selection) != 1 or self._ghost or (self._grip and not _is_handle(self._grip)):
            self.click(pointer)
            return False
        path = [element.key for element in selection.path_to(document.layout, hits[0])]
        if path[-1] in document.selection:
            return True
        below = next((place + 1 for place, key in enumerate(path) if key in document.selection), None)
        if below is None:
            self.click(pointer)
        else:
            document.select([path[below]])
        return False

    def drag(self, origin: Pointer) -> Gesture:
        document = self.document
        if self._grip:
            return self._mode.drag(self.context, origin, self._grip)
        hits = selection.hits(document.layout, origin.at, _margin(origin))
        if not hits or hits[0].locked:
            return Marquee(self.context, origin)
        under = (element for hit in hits for element in selection.path_to(document.layout, hit))
        if not any(element.key in document.selection for element in under):
            kept = document.selection if origin.shift else frozenset()
            document.select(selection.toggled(document.layout, kept, self.picks(origin)[0]))
        return Moving(self.context, origin)


def _margin(pointer: Pointer) -> float:
    return HIT_MARGIN * pointer.pixel


def _is_handle(grip: Grip | None) -> bool:
    return isinstance(grip, Handle) and not grip.of_artboard


class Marquee(Gesture):
    """Selects what a dragged rectangle touches."""

    def __init__(self, context: ToolContext, origin: Pointer) -> None:
        super().__init__(context, origin)
        self._kept = self.document.selection if origin.shift else frozenset()
        self._entered = selection.entered(self.document.layout, self.document.selection)

    def move(self, pointer: Pointer) -> None:
        band = self.context.feedback.marquee = Box.between(self.origin.at, pointer.at)
        touched = selection.in_marquee(self.document.layout, self._entered, band, pointer.ctrl)
        self.document.select(selection.outermost(self.document.layout, self._kept | touched))

    def finish(self) -> None:
        """The selection is already made."""
