"""Makes shortcuts work by the key's place on keyboards whose letters are not Latin."""

import sys
import unicodedata

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication

_ROWS = {2: "1234567890-=", 16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'`", 43: "\\ZXCVBNM,./"}  # by their first scan code
SCAN_CODES = {first + place: key for first, row in _ROWS.items() for place, key in enumerate(row)}
MAC_KEY_CODES = dict(enumerate("ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM."))
XKB_OFFSET = 8  # X11 and Wayland add it to the scan code
SHIFTED = {"/": "?", "=": "+"}  # shortcuts name these by what Shift gives
LAST_CHARACTER = 0x10FFFF  # Qt numbers its other keys above it
SHIFT = Qt.KeyboardModifier.ShiftModifier


def us_key(event: QKeyEvent) -> str:
    """What the key is on a US keyboard. Empty unless it types a character there."""
    if sys.platform == "darwin":
        return MAC_KEY_CODES.get(event.nativeVirtualKey(), "").strip() if event.nativeScanCode() else ""
    return SCAN_CODES.get(event.nativeScanCode() - (0 if sys.platform == "win32" else XKB_OFFSET), "")


class KeyPlaces(QObject):
    """Sends each key of a non-Latin layout again as the US key in its place. The text that it types is kept."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._is_latin: bool | None = None  # X11 does not name the layout, so the last letter typed stands for it
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusWindowChanged.connect(self._watch)
        self._watch(application.focusWindow())

    def _watch(self, window: QWindow | None) -> None:
        if window:  # a filter on the application would cost every widget's every event
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not (key := self._replacement(event)):
            return False
        popup = QApplication.activePopupWidget()
        target = (popup.focusWidget() or popup) if popup else QApplication.focusWidget() or QApplication.activeWindow()
        event.accept()  # a ShortcutOverride thereby keeps the layout's own symbol from matching a shortcut
        if target and event.type() != QEvent.Type.ShortcutOverride:
            modifiers = event.modifiers()
            if modifiers & SHIFT and key in SHIFTED:
                key, modifiers = SHIFTED[key], modifiers & ~SHIFT
            again = QKeyEvent(event.type(), ord(key), modifiers, event.text(), event.isAutoRepeat())
            QApplication.sendEvent(target, again)
        return True

    def _replacement(self, event: QKeyEvent) -> str:
        if not (key := us_key(event)) or not 0 < event.key() <= LAST_CHARACTER:
            return ""
        typed = chr(event.key())
        if unicodedata.category(typed)[0] in "LM":
            self._is_latin = unicodedata.name(typed, "").startswith("LATIN")
        elif self._is_latin is None and key == "/" and typed in ".,":  # where Cyrillic layouts have them
            return key
        return key if self._is_latin is False else ""
