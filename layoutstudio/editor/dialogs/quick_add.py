"""The popup of Quick Add."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QTreeWidgetItem, QWidget

from layoutstudio.editor.core.document import Document
from layoutstudio.editor.core.quick_add import Addition, additions
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.painting import swatch
from layoutstudio.editor.qt.part_icon import part_icon
from layoutstudio.editor.qt.search_popup import SearchPopup
from layoutstudio.editor.qt.widgets import note, picture_icon

SWATCH = QSize(44, 26)


class QuickAddPopup(SearchPopup):
    """Lists the parts, components and icons that what is typed may mean. Enter adds one; Shift+Enter stays open."""

    def __init__(self, window: QWidget, document: Document, add: Callable[[Addition], None]) -> None:
        placeholder = "A part, block, component or icon, then its words: button Sign in"
        super().__init__(window, "Quick Add", placeholder, "The kit has no part of this name.")
        self._document, self._add, self._shown = document, add, list[Addition]()
        self.found.setIconSize(SWATCH)
        self.column.addWidget(note("Enter adds it. Shift+Enter adds it and stays open. // breaks a line.", "small"))
        self.refill()

    def rows(self, typed: str) -> list[QTreeWidgetItem]:
        self._shown = additions(typed, self._document)
        return [self._row(addition) for addition in self._shown]

    def _row(self, addition: Addition) -> QTreeWidgetItem:
        title = f"{addition.name}  “{addition.words[:80]}”" if addition.words else addition.name
        row = QTreeWidgetItem([title, addition.alias if addition.kind == "part" else addition.kind])
        row.setIcon(0, self._icon(addition))
        return row

    def _icon(self, addition: Addition) -> QIcon:
        kit = self._document.kit
        if addition.kind == "part":
            return picture_icon(swatch(kit.label(addition.name), kit, SWATCH, 2))
        if addition.kind == "block":
            return theme.icon("view-dashboard-outline")
        return part_icon(addition.name) if addition.kind == "icon" else theme.icon("rhombus-split", theme.COMPONENT)

    def run(self, row: int) -> None:
        self._add(self._shown[row])
        if QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.text.clear()
        else:
            self.close()
