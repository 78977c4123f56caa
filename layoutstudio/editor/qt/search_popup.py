"""The popup of the command palette and of Quick Add."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from . import theme

STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
WIDTH, HEIGHT = 480, 380


class SearchPopup(QDialog):
    """A text field over a list that it filters. The arrows choose a row, and Enter or a click runs it."""

    def __init__(self, window: QWidget, title: str, placeholder: str, nothing: str) -> None:
        super().__init__(window, Qt.WindowType.Popup, windowTitle=title, objectName="popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._nothing, self._count = nothing, 0
        self.text = QLineEdit(placeholderText=placeholder, accessibleName=placeholder)
        self.found = QTreeWidget(columnCount=2, headerHidden=True, rootIsDecorated=False, accessibleName=title)
        self.found.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.found.header().setStretchLastSection(False)
        self.found.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.found.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.column = QVBoxLayout(self)
        self.column.addWidget(self.text)
        self.column.addWidget(self.found)
        self.text.textChanged.connect(self.refill)
        self.text.returnPressed.connect(self._run_chosen)
        self.found.itemClicked.connect(self._run_chosen)
        self.resize(WIDTH, HEIGHT)
        self.move(window.geometry().center().x() - WIDTH // 2, window.geometry().top() + 80)
        self.text.setFocus()

    def rows(self, typed: str) -> list[QTreeWidgetItem]:
        """Each has a title, and a remark that goes at the right."""
        raise NotImplementedError

    def run(self, row: int) -> None:
        raise NotImplementedError

    def refill(self) -> None:
        rows = self.rows(self.text.text())
        self._count = len(rows)
        self.found.clear()
        self.found.addTopLevelItems(rows)
        for row in rows:
            row.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            row.setForeground(1, theme.tint(theme.now.muted, 1))
        if not rows:
            QTreeWidgetItem(self.found, [self._nothing]).setDisabled(True)
        self._choose(0)

    def _choose(self, row: int) -> None:
        if self._count and (item := self.found.topLevelItem(row % self._count)):
            self.found.setCurrentItem(item)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := STEPS.get(Qt.Key(event.key())):
            self._choose(self.found.currentIndex().row() + step)
        else:
            super().keyPressEvent(event)

    def _run_chosen(self) -> None:
        if self._count:
            self.run(self.found.currentIndex().row())
