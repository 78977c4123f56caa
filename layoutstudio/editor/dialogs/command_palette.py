"""The command palette: any command, by a few of its letters."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class CommandPalette(QDialog):
    """A popup that filters the enabled commands by what is typed, and runs the chosen one."""

    def __init__(self, parent: QWidget, actions: Iterable[QAction]) -> None:
        super().__init__(parent, Qt.WindowType.Popup, windowTitle="Commands", objectName="card")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions, self._shown = [action for action in actions if action.isEnabled()], list[QAction]()
        self.text = QLineEdit(placeholderText="Type a command", accessibleName="Command")
        self.found = QTreeWidget(columnCount=2, headerHidden=True, rootIsDecorated=False, accessibleName="Commands")
        self.found.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.found.header().setStretchLastSection(False)
        self.found.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.found.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        column = QVBoxLayout(self)
        column.addWidget(self.text)
        column.addWidget(self.found)
        self.text.textChanged.connect(self._filter)
        self.text.returnPressed.connect(self._run)
        self.found.itemClicked.connect(self._run)
        self.resize(480, 380)
        self.move(parent.geometry().center().x() - 240, parent.geometry().top() + 80)
        self.text.setFocus()
        self._filter("")

    def _filter(self, typed: str) -> None:
        words, titles = typed.casefold().split(), {action: action.text().replace("&", "") for action in self._actions}
        matching = (action for action, title in titles.items() if all(word in title.casefold() for word in words))
        self._shown = sorted(matching, key=lambda action: not titles[action].casefold().startswith(typed.casefold()))
        self.found.clear()
        for action in self._shown:
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            QTreeWidgetItem(self.found, [titles[action], keys]).setTextAlignment(1, Qt.AlignmentFlag.AlignRight)
        if not self._shown:
            QTreeWidgetItem(self.found, ["No command that can be used now has these words."]).setDisabled(True)
        self._choose(0)

    def _choose(self, row: int) -> None:
        if self._shown and (item := self.found.topLevelItem(row % len(self._shown))):
            self.found.setCurrentItem(item)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := STEPS.get(Qt.Key(event.key())):
            self._choose(self.found.currentIndex().row() + step)
        else:
            super().keyPressEvent(event)

    def _run(self) -> None:
        if self._shown:
            action = self._shown[self.found.currentIndex().row()]
            self.close()
            QTimer.singleShot(0, action, action.trigger)  # once the focus is back where it was
