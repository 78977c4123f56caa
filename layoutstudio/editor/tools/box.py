"""The Box tool: a drag draws an element, and a click or a drop from the palette places one."""

from collections.abc import Sequence

from layoutstudio.editor.core.new_elements import usual_element
from layoutstudio.layout import edits
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element
from layoutstudio.layout.parts.catalog import part_of
from layoutstudio.layout.parts.sample_roles import WORDS

from .gesture import Gesture, Pointer, ToolContext
from .ghosts import ghost_at
from .marking import block_at, mark, snapped
from .moving import show_drops
from .resizing import RectangleDrag
from .tool import PointerTool

WIDEST_MARGIN = 24


class BoxTool(PointerTool):
    """Draws the picked label, or a bare box whose label is then guessed."""

    def hover(self, pointer: Pointer) -> None:
        self.context.feedback.hovered_ghost = None if self.context.label else ghost_at(self.context, pointer)

    def click(self, pointer: Pointer) -> None:
        if self.document.is_labelling and self._mark(pointer):
            return
        if self.context.label:
            placing = Placing(self.context, pointer, [usual_element(self.document, self.context.label)])
            placing.move(pointer)
            placing.finish()
        elif not pointer.shift and (ghost := ghost_at(self.context, pointer)):
            self.context.assistant.accept(ghost)

    def _mark(self, pointer: Pointer) -> bool:
        """Gives the box under the pointer the class in hand, or else boxes the block there. False on bare paper."""
        document, label = self.document, self.context.label
        if pointer.ctrl or ghost_at(self.context, pointer):
            return False
        if hits := edits.under(document.layout.elements, pointer.at):
            self.context.tool_done()
            keys = {hits[0].key}
            if label:  # and it is left unselected, or the next box's key would relabel it
                document.edit("Relabel", edits.relabel(document.layout, keys, label), ())
            else:
                document.select(keys)
        elif block := block_at(self.context, pointer):
            mark(self.context, Element(label, block))
        else:
            return False
        return True

    def drag(self, origin: Pointer) -> Gesture:
        return Drawing(self.context, origin)


class Drawing(RectangleDrag):
    """Drags out a new element."""

    def __init__(self, context: ToolContext, origin: Pointer) -> None:
        super().__init__(context, origin)
        self.element, self._finder = Element(context.label), self.document.mode.drop_finder(self.start)
        self._pointer = origin

    def move(self, pointer: Pointer) -> None:
        self._pointer = pointer
        drawn = self.element = self.element.at(self.rectangle(pointer))
        show_drops(self.context.feedback, self._finder, [([drawn], drawn.bounds)], None)
        self.document.preview(edits.insert(self.start, [drawn]), [drawn.key], floating=True)

    def finish(self) -> None:
        if self.document.is_labelling:
            mark(self.context, self.element.at(snapped(self.context, self.element.bounds, self._pointer)))
            return
        self.context.tool_done()
        self.document.edit("Draw", self.document.mode.add(self.start, [self.element]))
        if not self.element.label:
            self.context.assistant.guess_label(self.element.key, apply=True)


class Placing(Gesture):
    """A new element follows the pointer, with all that it holds."""

    def __init__(self, context: ToolContext, origin: Pointer, elements: Sequence[Element], name: str = "") -> None:
        """The first of the `elements` holds the others. `name` is for the undo step, if its label will not do."""
        super().__init__(context, origin)
        self._elements, self._name, mode = elements, name, self.document.mode
        self._snapper, self._finder = mode.snapper(self.start), mode.drop_finder(self.start)

    def move(self, pointer: Pointer) -> None:
        old, canvas = self._elements[0].bounds, self.start.canvas
        x, y = (max(min(pointer.at[i] - old[i + 2] / 2, canvas[i + 2] - old[i + 2]), 0) for i in (0, 1))
        if part_of(self._elements[0], self.document.kit).name in WORDS:  # near the edge, words start at the pointer
            x = max(x, min(pointer.at[0], WIDEST_MARGIN, canvas.width - old.width))
        box = Box(x, y, old.width, old.height)
        if not pointer.ctrl:
            box = box.moved(*self._snapper.shift(box, pointer.snap_reach))
        self.context.feedback.guides = () if pointer.ctrl else self._snapper.guides(box)
        self._elements = [e.at(e.box.moved(box.x - old.x, box.y - old.y)) if e.box else e for e in self._elements]
        show_drops(self.context.feedback, self._finder, [(self._elements[:1], box)], None)
        self.document.preview(self.start.adding(self._elements), [self._elements[0].key], floating=True)

    def finish(self) -> None:
        root = self._elements[0]
        self.context.tool_done()
        name = self._name or (root.instance.component if root.instance else root.label)
        self.document.edit(f"Add {name}", self.document.mode.add(self.start, self._elements))
