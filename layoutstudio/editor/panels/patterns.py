"""The Patterns panel: blocks and whole screens to browse, search by word, and drag onto the canvas."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QAction, QDrag, QIcon, QKeyEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QListView, QMessageBox, QToolButton, QVBoxLayout, QWidget

from layoutstudio.editor.core.document import Document
from layoutstudio.editor.core.patterns import OwnPatterns, is_whole_screen
from layoutstudio.editor.qt import messages
from layoutstudio.editor.qt.design_picture import design_picture
from layoutstudio.editor.qt.palette_drag import pattern_data
from layoutstudio.editor.qt.widgets import as_grid, button, note, picture_icon, row, tooltip
from layoutstudio.engine.api import LibraryEntry
from layoutstudio.layout.model import Layout
from layoutstudio.layout.patterns import Pattern, search_patterns
from layoutstudio.layout.patterns.stored import stored_pattern

THUMBNAIL = QSize(102, 102)
WIDEST_DRAWN = 640  # a wider block would be a mere line in its thumbnail
ALL, BLOCKS, SCREENS = "All", "Blocks", "Screens"
KINDS = ALL, BLOCKS, SCREENS, "Mine"
Index = QModelIndex | QPersistentModelIndex
Item = Pattern | LibraryEntry  # a shipped pattern, or one of the user's


def _title(item: Item) -> str:
    return item.title if isinstance(item, Pattern) else item.name


def _layout(item: Item, widest_block: float = math.inf) -> Layout:
    if isinstance(item, LibraryEntry):
        return item.layout
    return stored_pattern(item, None if item.is_screen else min(item.usual_width, widest_block))


class PatternModel(QAbstractListModel):
    """The patterns that are listed. Each is built and drawn only when it scrolls into view."""

    def __init__(self, draw: Callable[[Layout], QPixmap]) -> None:
        super().__init__()
        self.items: list[Item] = []
        self._draw, self._icons = draw, dict[str | int, QIcon]()

    def show(self, items: list[Item]) -> None:
        self.beginResetModel()
        self.items = items
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.items)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        item, roles = self.items[index.row()], Qt.ItemDataRole
        if role == roles.DecorationRole:
            if (key := item.name if isinstance(item, Pattern) else item.number) not in self._icons:
                self._icons[key] = picture_icon(self._draw(_layout(item, WIDEST_DRAWN)))
            return self._icons[key]
        hint, title = THUMBNAIL + QSize(10, 28), _title(item)
        return {roles.SizeHintRole: hint, roles.DisplayRole: title, roles.ToolTipRole: tooltip(title)}.get(roles(role))


class PatternGrid(QListView):
    """The thumbnails. Enter or a double click adds one, and a drag carries it to the canvas."""

    picked = Signal(object)  # a layout

    def __init__(self, patterns: PatternModel) -> None:
        super().__init__(accessibleName="Patterns", uniformItemSizes=True)
        self.patterns = patterns
        self.setModel(patterns)
        as_grid(self, THUMBNAIL)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setStyleSheet("font-size: 11px")
        self.setDragEnabled(True)
        self.doubleClicked.connect(self.pick)

    @property
    def current(self) -> Item | None:
        return self.patterns.items[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def pick(self) -> None:
        """The chosen one, or else the first."""
        if item := self.current or next(iter(self.patterns.items), None):
            self.picked.emit(_layout(item))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.pick()
        else:
            super().keyPressEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        if item := self.current:
            drag, layout = QDrag(self), _layout(item)
            drag.setMimeData(pattern_data(layout))
            icon = self.currentIndex().data(Qt.ItemDataRole.DecorationRole)
            drag.setPixmap(
                icon.pixmap(THUMBNAIL if is_whole_screen(layout) else QSize(1, 1))
            )  # the canvas draws blocks
            drag.exec(Qt.DropAction.CopyAction)


class PatternsPanel(QWidget):
    """Lists the user's patterns and then the shipped ones. Nothing is read until it is first shown."""

    def __init__(self, document: Document, own: OwnPatterns, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._document, self._own = document, own
        self.words = QLineEdit(placeholderText="Search patterns", clearButtonEnabled=True, maxLength=200)
        self.words.setAccessibleName("Search patterns")
        self.kind = QComboBox(accessibleName="Kind of pattern")
        self.kind.addItems(KINDS)
        self.grid, self.note = PatternGrid(PatternModel(self._picture)), note()
        self.remove = QToolButton(text="Remove", enabled=False)
        self.remove.setProperty("worded", True)
        column = QVBoxLayout(self, spacing=6)
        column.setContentsMargins(10, 8, 4, 6)
        column.addWidget(row(self.words, self.kind))
        column.addWidget(self.note)
        column.addWidget(self.grid, 1)
        column.addWidget(row(button(actions["save pattern"]), self.remove))

        self.words.textChanged.connect(self._refresh)
        self.words.returnPressed.connect(self.grid.pick)
        self.kind.currentIndexChanged.connect(self._refresh)
        self.grid.selectionModel().currentChanged.connect(self._enable_remove)
        self.remove.clicked.connect(self._remove)
        own.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._own.reload()

    def _picture(self, layout: Layout) -> QPixmap:
        ratio = self.devicePixelRatioF()
        return design_picture(layout, self._document.kit, THUMBNAIL, ratio, not is_whole_screen(layout))

    def _refresh(self) -> None:
        words, kind = self.words.text(), self.kind.currentText()
        own = self._own.matching(words) if kind != SCREENS else []
        shipped = [each for each in search_patterns(words) if kind in (ALL, SCREENS if each.is_screen else BLOCKS)]
        items: list[Pattern | LibraryEntry] = [*own, *shipped]
        if items != self.grid.patterns.items:
            self.grid.patterns.show(items)
        nothing = "No pattern has those words." if words.strip() else "Select some elements, and save them here."
        self.note.setText("Drag one onto the page, or press Enter." if items else nothing)
        self._enable_remove()

    def _enable_remove(self) -> None:
        self.remove.setEnabled(isinstance(self.grid.current, LibraryEntry))

    def _remove(self) -> None:
        if isinstance(entry := self.grid.current, LibraryEntry):
            question, answers = f"Remove “{entry.name}” from your patterns?", messages.Answer
            if messages.ask(self, QMessageBox.Icon.Question, question, answers.Yes | answers.No) == answers.Yes:
                self._own.remove(entry)
