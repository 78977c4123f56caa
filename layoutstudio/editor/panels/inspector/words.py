"""The section for an element's words."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QLabel

from layoutstudio.editor.core.document import Document
from layoutstudio.editor.qt.widgets import note
from layoutstudio.layout.model import Element
from layoutstudio.layout.parts.catalog import part_of, shown_text, text_style
from layoutstudio.layout.parts.edits import set_fields
from layoutstudio.layout.tree import tree_of

from .controls import MIXED, IconButton, LabelledNumber, Segments, WordsField
from .section import InspectorSection, common

LARGEST_TYPE = 10_000


class WordsSection(InspectorSection):
    """Sets the words, and their size, weight and alignment."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._sample = QLabel("Sample words", objectName="small")
        self.text, self._hint = WordsField(), note(name="small")
        self.text_size = LabelledNumber("Text size", "Size", 0.01, LARGEST_TYPE)
        self.bold = IconButton("format-bold", "Bold", checkable=True)
        sides = ("left", "Align left"), ("center", "Centre"), ("right", "Align right")
        self.align = Segments((side, f"format-align-{side}", name) for side, name in sides)
        self.add_row(QLabel("Text", objectName="section"), self._sample, stretch=(1, 0))
        self.column.addWidget(self.text)
        self.column.addWidget(self._hint)
        self.add_row(self.text_size, self.bold, self.align, stretch=(1, 0, 1))
        self.text.entered.connect(lambda text: self._set("Edit words", text=text))
        self.text.done.connect(self.done)
        self.text_size.valueChanged.connect(lambda size: self._set("Text size", text_size=size))
        self.bold.clicked.connect(lambda bold: self._set("Text weight", bold=bold))
        self.align.chosen.connect(lambda align: self._set("Align text", align=align))

    def _worded(self, selected: Sequence[Element]) -> list[Element]:
        """Those that show words, or that are the kind of part to have some."""
        tree, kit = tree_of(self.document.layout), self.document.kit

        def has_words(element: Element) -> bool:
            part, holds = part_of(element, kit), bool(tree.children(element))
            return bool(shown_text(element, holds) or (not holds and (part.hugs or part.hint)))

        return [element for element in selected if not element.is_group and has_words(element)]

    def applies(self, selected: Sequence[Element]) -> bool:
        return self.is_wireframe and bool(self._worded(selected))

    def show_values(self, selected: Sequence[Element]) -> None:
        document, worded = self.document, self._worded(selected)
        styles = {text_style(element, document.layout, document.kit) for element in worded}
        text = common(element.text or "" for element in worded)
        if not (self.text.hasFocus() and self.text.document().isModified()):
            self.text.show_text(text or "")
        self.text.setPlaceholderText(MIXED if text is None else "Words")
        self._sample.setVisible(all(element.sample and element.text for element in worded))
        self._hint.setText(hint := common(part_of(element, document.kit).hint for element in worded) or "")
        self._hint.setVisible(bool(hint))
        self.text_size.show_value(common(style.size for style in styles))
        self.bold.setChecked(all(style.bold for style in styles))
        self.align.show_value(common(style.align for style in styles))
        self.setEnabled(any(not element.locked for element in worded))

    def _set(self, name: str, **fields: Any) -> None:
        document, keys = self.document, {element.key for element in self._worded(self.document.selected)}
        self.edit(name, lambda: set_fields(document.layout, keys, document.kit, **fields))
