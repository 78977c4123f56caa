"""The command palette: any command, by a few of its letters."""

from collections.abc import Iterable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from layoutstudio.editor.qt.search_popup import SearchPopup


class CommandPalette(SearchPopup):
    """Filters the enabled commands by what is typed, and runs the chosen one."""

    def __init__(self, window: QWidget, actions: Iterable[QAction]) -> None:
        super().__init__(window, "Commands", "Type a command", "No command that can be used now has these words.")
        self._actions, self._shown = [action for action in actions if action.isEnabled()], list[QAction]()
        self.refill()

    def rows(self, typed: str) -> list[QTreeWidgetItem]:
        words, titles = typed.casefold().split(), {action: action.text().replace("&", "") for action in self._actions}
        matching = (action for action, title in titles.items() if all(word in title.casefold() for word in words))
        self._shown = sorted(matching, key=lambda action: not titles[action].casefold().startswith(typed.casefold()))
        native = QKeySequence.SequenceFormat.NativeText
        return [QTreeWidgetItem([titles[action], action.shortcut().toString(native)]) for action in self._shown]

    def run(self, row: int) -> None:
        self.close()
        QTimer.singleShot(0, self._shown[row], self._shown[row].trigger)  # once the focus is back where it was
