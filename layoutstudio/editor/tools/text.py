"""The Text tool, and editing any element's words in place."""

from dataclasses import replace

from layoutstudio.editor.core import selection
from layoutstudio.editor.core.document import Document
from layoutstudio.layout import edits
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import part_of, shown_text, text_style
from layoutstudio.layout.parts.measuring import height_for_width, natural_size
from layoutstudio.layout.text.font import line_height
from layoutstudio.layout.tree import tree_of

from .box import Drawing
from .gesture import Gesture, Pointer, ToolContext
from .tool import PointerTool

_PLAIN_PARTS = ("text", "paragraph", "heading", "title")  # which are nothing but their words


def text_label(kit: Kit) -> str | None:
    """The label that new text gets; None in a kit that has none for it."""
    parts = {part_of(Element(name), kit).name: name for name in reversed(kit.names)}
    return next((parts[part] for part in _PLAIN_PARTS if part in parts), None)


def has_words(document: Document, element: Element) -> bool:
    """Whether Enter edits the element's words. A container that shows none is entered instead."""
    if not element.box or element.locked or element.is_group or not document.mode.has_artboard(document.layout):
        return False
    return not tree_of(document.layout).children(element) or bool(shown_text(element, has_children=True))


class TextTool(PointerTool):
    """A click starts a line that grows with its words, or edits the text there. A drag gives the width to wrap at."""

    def click(self, pointer: Pointer) -> None:
        document, context = self.document, self.context
        context.tool_done()
        for hit in selection.hits(document.layout, pointer.at, 0):
            if hit.text and has_words(document, hit) and part_of(hit, document.kit).form != "titled":
                return context.begin_typing(hit)
        element = Element(text_label(document.kit), text="", sizing=("hug", "hug"))
        size, step = text_style(element, document.layout, document.kit).size, document.step
        x, y = (round(at / step) * step for at in (pointer.at[0], pointer.at[1] - line_height(size) / 2))
        return context.begin_typing(element.at(Box(x, y, size / 2, line_height(size))))

    def drag(self, origin: Pointer) -> Gesture:
        return TextDrag(self.context, origin)


class TextDrag(Drawing):
    """Drags out a box for new text, which is typed next."""

    def __init__(self, context: ToolContext, origin: Pointer) -> None:
        super().__init__(context, origin)
        self.element = Element(text_label(self.document.kit), text="")

    def finish(self) -> None:
        self.document.abandon()
        self.context.tool_done()
        self.context.begin_typing(self.element)


class Typing:
    """The words of one element while they are edited. Each change is a preview, and all of them are one step."""

    def __init__(self, document: Document, element: Element) -> None:
        self._document, self._original = document, element
        self._is_new = all(each.key != element.key for each in document.layout.elements)
        self.text = element.text or ""
        if self._is_new:
            self.write("")
        else:
            document.select([element.key])

    @property
    def element(self) -> Element:
        """As it is shown now."""
        return next((each for each in self._document.selected if each.key == self._original.key), self._original)

    def write(self, text: str) -> None:
        """Most letters need no more room than the words had, and then nothing is laid out again."""
        document, shown, self.text = self._document, self.element, text
        written = replace(shown, text=text)
        if document.in_gesture and shown.text and text and self._room_for(written) == self._room_for(shown):
            document.preview(document.layout.updating([written]), floating=True)
        else:
            document.preview(self._written(), [self._original.key])

    def _room_for(self, element: Element) -> tuple[float, float]:
        layout, kit = self._document.layout, self._document.kit
        width = element.bounds.width
        if part_of(element, kit).form not in ("wrapped", "titled") or (element.sizing and element.sizing[0] == "hug"):
            width = natural_size(element, layout, kit)[0]
        return width, height_for_width(element, width, layout, kit)

    def _written(self) -> Layout:
        layout, mode = self._document.history.layout, self._document.mode
        if self._is_new:
            layout = mode.add(layout, [self._original])
        (element,) = (each for each in layout.elements if each.key == self._original.key)
        written = layout.updating([replace(element, text=self.text, sample=False)])
        return mode.settle(layout, written) if self._is_new else written  # only a change of words fits a box to them

    def finish(self) -> None:
        """Words that were left as they were stay samples. Text without words is deleted."""
        document, original = self._document, self._original
        is_empty = not self.text.strip()
        if self.text == (original.text or "") or (is_empty and self._is_new):
            document.abandon()
        elif is_empty and part_of(original, document.kit).name in _PLAIN_PARTS:
            document.edit("Delete", edits.delete(document.history.layout, {original.key}))
        else:
            document.edit("Add text" if self._is_new else "Edit text", self._written())
