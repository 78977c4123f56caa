"""The user's choice of a light or a dark theme."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.preferences import Preferences


class Appearance(QObject):
    """Remembers the chosen theme, and applies it again when the choice or the system's theme changes."""

    changed = Signal()

    def __init__(self, parent: QObject, preferences: Preferences) -> None:
        super().__init__(parent)
        self._preferences = preferences
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    @property
    def choice(self) -> str:
        return self._preferences.get("theme", theme.SYSTEM)

    def choose(self, choice: str) -> None:
        self._preferences.set("theme", choice)
        self._apply()

    def _apply(self) -> None:
        theme.follow(self.choice)
        self.changed.emit()
