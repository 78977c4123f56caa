"""The palette: a kit's labels, to drag onto the canvas or to pick and then draw."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QDrag, QKeyEvent, QPixmap
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem

from layoutstudio.editor.qt.painting import opening_swatch, swatch
from layoutstudio.editor.qt.palette_drag import label_data
from layoutstudio.editor.qt.widgets import picture_icon
from layoutstudio.layout.kit import Kit

SWATCH = QSize(44, 26)


class Palette(QListWidget):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._shown: object = None
        self.setAccessibleName("Elements")
        self.setIconSize(SWATCH)
        self.setDragEnabled(True)
        self.setViewportMargins(4, 0, 2, 4)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(lambda item: self.picked.emit(item.text()))

    def show_kit(self, kit: Kit, openings: Sequence[tuple[str, str]], foreign: Sequence[str]) -> None:
        if self._shown == (kit, foreign):
            return
        self._shown = kit, foreign
        self.clear()
        for label in map(kit.label, (*foreign, *kit.names)):
            self.addItem(QListWidgetItem(picture_icon(swatch(label, kit, SWATCH, 2)), label.name))
        for name, icon in openings:
            self.addItem(QListWidgetItem(picture_icon(opening_swatch(icon, SWATCH)), name))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentItem():
            self.picked.emit(self.currentItem().text())
        else:
            super().keyPressEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        drag, nothing = QDrag(self), QPixmap(1, 1)
        drag.setMimeData(label_data(self.currentItem().text()))
        nothing.fill(Qt.GlobalColor.transparent)
        drag.setPixmap(nothing)  # the canvas draws the element itself, at its real size
        drag.exec(Qt.DropAction.CopyAction)
        self.clearSelection()
        QApplication.sendEvent(self.viewport(), QEvent(QEvent.Type.Leave))  # the drag took the real one
