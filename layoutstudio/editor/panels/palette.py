"""The palette: the file's components and the kit's labels, to drag onto the canvas or to pick and then draw."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QDrag, QKeyEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QApplication, QListView, QListWidget, QListWidgetItem

from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.painting import opening_swatch, swatch
from layoutstudio.editor.qt.palette_drag import component_data, label_data
from layoutstudio.editor.qt.thumbnails import part_picture
from layoutstudio.editor.qt.widgets import picture_icon, tooltip
from layoutstudio.layout import components
from layoutstudio.layout.model import Element

IN_LIST, IN_GRID = QSize(44, 26), QSize(54, 36)  # the pictures' sizes
CELL = QSize(62, 60)  # of the grid, at least
IS_COMPONENT = Qt.ItemDataRole.UserRole
MOST_PAGES = 500  # a file with more is a set, and is not searched for components


class Palette(QListWidget):
    """A kit of real screen parts is shown as a grid of pictures, and any other as a list."""

    picked = Signal(str)
    component_picked = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(objectName="palette", accessibleName="Elements")
        self._document = document
        self._labels: object = None  # what is shown
        self._masters: list[list[Element]] = []
        self.setViewportMargins(4, 0, 2, 4)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._pick)
        document.changed.connect(self._document_changed)

    def _document_changed(self, change: Change) -> None:
        if change == Change.LOADED:
            self._show_labels()
        if change in (Change.LOADED, Change.EDIT, Change.REWOUND):
            self._show_components()

    def _show_labels(self) -> None:
        document, kit = self._document, self._document.kit
        foreign, as_grid = document.foreign_labels, bool(kit.viewports) and not document.is_labelling
        if self._labels == (kit, foreign, as_grid):
            return
        self._labels, self._masters = (kit, foreign, as_grid), []
        self.clear()
        self.setViewMode(QListView.ViewMode.IconMode if as_grid else QListView.ViewMode.ListMode)
        self.setMovement(QListView.Movement.Static)
        self.setDragEnabled(True)
        self.setIconSize(size := IN_GRID if as_grid else IN_LIST)
        self.setStyleSheet("* { font-size: 11px; } ::item { padding: 3px 0; }" * as_grid)
        for label in map(kit.label, (*foreign, *kit.names)):
            self.addItem(self._item(label.name, swatch(label, kit, size, 2), ", ".join((label.name, *label.also[:4]))))
        for name, icon in presentation_of(document.mode).fixtures:
            self.addItem(self._item(name, opening_swatch(icon, size), name))
        self._fit_grid()

    def _show_components(self) -> None:
        document = self._document
        found = components.masters(document.layouts) if len(document.file.pages) <= MOST_PAGES else {}
        if (masters := [list(master.parts.values()) for master in found.values()]) == self._masters:
            return
        for _ in self._masters:
            self.takeItem(0)
        if len(masters) > len(self._masters):
            self.scrollToTop()
        self._masters = masters
        for place, (name, master) in enumerate(found.items()):
            picture = part_picture(masters[place], master.layout, document.kit, self.iconSize())
            item = self._item(" ".join(name.split()), picture, f"The component {name}")
            item.setData(IS_COMPONENT, name)
            item.setForeground(theme.tint(theme.COMPONENT, 1))
            self.insertItem(place, item)
        self._fit_grid()

    def _item(self, name: str, picture: QPixmap, tip: str) -> QListWidgetItem:
        item = QListWidgetItem(picture_icon(picture), name)
        item.setToolTip(tooltip(tip))
        return item

    def _fit_grid(self) -> None:
        """The columns share the width, less that of a scroll bar."""
        if self.viewMode() == QListView.ViewMode.ListMode:
            self.setGridSize(QSize())
            return
        room = self.width() - 18
        self.setGridSize(cell := QSize(room // max(room // CELL.width(), 1), CELL.height()))
        for place in range(self.count()):
            self.item(place).setSizeHint(cell)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_grid()

    def _pick(self, item: QListWidgetItem) -> None:
        if (name := item.data(IS_COMPONENT)) is None:
            self.picked.emit(item.text())
        else:
            self.clearSelection()
            self.component_picked.emit(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentItem():
            self._pick(self.currentItem())
        else:
            super().keyPressEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        drag, nothing, name = QDrag(self), QPixmap(1, 1), self.currentItem().data(IS_COMPONENT)
        drag.setMimeData(label_data(self.currentItem().text()) if name is None else component_data(name))
        nothing.fill(Qt.GlobalColor.transparent)
        drag.setPixmap(nothing)  # the canvas draws the element itself, at its real size
        drag.exec(Qt.DropAction.CopyAction)
        self.clearSelection()
        QApplication.sendEvent(self.viewport(), QEvent(QEvent.Type.Leave))  # the drag took the real one
