"""The layer list: front to back, with selecting, reordering and renaming."""

from typing import Any

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QDropEvent, QIcon
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.painting import swatch

KEY = Qt.ItemDataRole.UserRole
SWATCH = QSize(26, 18)


class Layers(QListWidget):
    rename_requested = Signal()
    menu_requested = Signal(QPoint)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: Any = None
        self.setAccessibleName("Layers")
        self.setIconSize(SWATCH)
        self.setUniformItemSizes(True)
        self.setViewportMargins(4, 0, 2, 4)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemSelectionChanged.connect(lambda: document.select(item.data(KEY) for item in self.selectedItems()))
        self.itemDoubleClicked.connect(self.rename_requested)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: self.menu_requested.emit(self.viewport().mapToGlobal(at)))
        document.changed.connect(self._refresh)
        self._refresh(Change.LOADED)

    def _refresh(self, change: Change) -> None:
        if change == Change.PREVIEW:
            return
        document = self._document
        rows = [(e.key, e.label, e.name, e.locked, e.box is None) for e in reversed(document.layout.elements)]
        with QSignalBlocker(self):
            if rows != self._shown:
                self._shown, scrolled = rows, self.verticalScrollBar().value()
                self._rebuild()
                self.verticalScrollBar().setValue(scrolled)
            if {item.data(KEY) for item in self.selectedItems()} != document.selection:
                self.clearSelection()
                chosen = [self.item(row) for row, (key, *_) in enumerate(rows) if key in document.selection]
                for item in chosen:
                    item.setSelected(True)
                if chosen:
                    self.scrollToItem(chosen[0])

    def _rebuild(self) -> None:
        kit, icons = self._document.kit, dict[str | None, QIcon]()
        self.clear()
        for key, label, name, locked, unplaced in self._shown:
            if label not in icons:
                icons[label] = QIcon(swatch(kit.label(label), kit, SWATCH, 2))
            text = " ".join((name or label or "box")[:200].split()) + (" (not placed)" if unplaced else "")
            item = QListWidgetItem(theme.icon("lock", "#8794a8") if locked else icons[label], text)
            item.setData(KEY, key)
            self.addItem(item)

    def dropEvent(self, event: QDropEvent) -> None:
        with QSignalBlocker(self):
            super().dropEvent(event)
        self.apply_order()

    def apply_order(self) -> None:
        layout = self._document.layout
        elements = {element.key: element for element in layout.elements}
        order = [elements[self.item(row).data(KEY)] for row in reversed(range(self.count()))]
        self._shown = [(e.key, e.label, e.name, e.locked, e.box is None) for e in reversed(order)]
        self._document.edit("Reorder", layout.with_elements(order))
