"""The popup that finds an icon by name."""

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from layoutstudio.drawing.icons import search_icons
from layoutstudio.editor.qt.part_icon import part_icon
from layoutstudio.editor.qt.widgets import as_grid, note

COLUMNS, ROWS, CELL = 7, 6, 36
STEPS = {Qt.Key.Key_Down: COLUMNS, Qt.Key.Key_Up: -COLUMNS, Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}


class IconPicker(QFrame):
    """A search field over a grid of the icons that it finds. Enter or a click picks one."""

    picked = Signal(str)

    def __init__(self, opener: QWidget) -> None:
        super().__init__(opener, Qt.WindowType.Popup, objectName="popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.search, self._name = QLineEdit(placeholderText="Search icons", accessibleName="Search icons"), note()
        self.found = QListWidget(accessibleName="Icons", focusPolicy=Qt.FocusPolicy.NoFocus, mouseTracking=True)
        as_grid(self.found, QSize(22, 22))
        self.found.setGridSize(QSize(CELL, CELL))
        self.found.setFixedSize(COLUMNS * CELL + 14, ROWS * CELL + 4)
        column = QVBoxLayout(self, spacing=6)
        for widget in (self.search, self.found, self._name):
            column.addWidget(widget)
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._pick)
        self.found.itemClicked.connect(self._pick)
        self.found.itemEntered.connect(self.found.setCurrentItem)
        self.found.currentItemChanged.connect(lambda item: self._name.setText(item.toolTip() if item else ""))
        self._find("")
        self.adjustSize()
        corner = opener.mapToGlobal(QPoint(-self.width() - 6, 0))
        self.move(corner.x(), min(corner.y(), opener.window().geometry().bottom() - self.height()))
        self.search.setFocus()

    def _find(self, query: str) -> None:
        self.found.clear()
        for name in search_icons(query, 2 * COLUMNS * ROWS):
            item = QListWidgetItem(part_icon(name), "", self.found)
            item.setToolTip(name)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, name)
            item.setSizeHint(QSize(CELL - 2, CELL - 2))
        self.found.setCurrentRow(0)
        if not self.found.count():
            self._name.setText("No icon has such a name.")

    def focusNextPrevChild(self, forward: bool) -> bool:
        return False  # Tab steps through the icons

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := STEPS.get(Qt.Key(event.key())):
            self.found.setCurrentRow(min(max(self.found.currentRow() + step, 0), self.found.count() - 1))
        else:
            super().keyPressEvent(event)

    def _pick(self) -> None:
        if item := self.found.currentItem():
            self.picked.emit(item.toolTip())
            self.close()
