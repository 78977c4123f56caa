"""The panel of similar designs."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, QPoint, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QListWidgetItem, QMenu, QVBoxLayout, QWidget

from layoutstudio.editor.core.document import Document
from layoutstudio.editor.core.finder import Finder, matched_elements
from layoutstudio.editor.qt.design_picture import design_picture
from layoutstudio.editor.qt.widgets import as_grid, button, note, picture_icon, row, tooltip
from layoutstudio.engine.api import SearchHit

THUMBNAIL, BLOCK_THUMBNAIL = QSize(100, 132), QSize(216, 124)
USES = ("borrow", "open result", "transfer")


class SimilarPanel(QWidget):
    """Shows what the library found, and offers the ways to use a result."""

    def __init__(self, document: Document, finder: Finder, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._document, self._finder, self._shown = document, finder, list[SearchHit]()
        self._uses = [actions[name] for name in USES]
        self.follow = QCheckBox("Follow the drawing", focusPolicy=Qt.FocusPolicy.TabFocus)
        self.words = QLineEdit(placeholderText="Narrow by words", clearButtonEnabled=True, maxLength=200)
        self.words.setAccessibleName("Narrow by words")
        self.note = note()
        self.results = QListWidget(
            accessibleName="Similar designs", mouseTracking=True, focusPolicy=Qt.FocusPolicy.TabFocus
        )
        as_grid(self.results, THUMBNAIL)
        self._buttons = row(*map(button, self._uses))
        column = QVBoxLayout(self, spacing=6)
        column.setContentsMargins(10, 8, 4, 6)
        column.addWidget(row(button(actions["similar"]), self.follow))
        column.addWidget(self.words)
        column.addWidget(self.note)
        column.addWidget(self.results, 1)
        column.addWidget(self._buttons)

        self.words.textChanged.connect(finder.narrow)
        self.follow.toggled.connect(finder.set_following)
        self.results.currentRowChanged.connect(lambda place: finder.choose(self._shown[place] if place >= 0 else None))
        self.results.itemClicked.connect(lambda item: finder.choose(self._shown[self.results.row(item)]))
        self.results.itemEntered.connect(lambda item: finder.hover(self._shown[self.results.row(item)]))
        self.results.viewportEntered.connect(lambda: finder.hover(None))
        self.results.itemDoubleClicked.connect(
            lambda _: actions["borrow" if document.kit.viewports else "open result"].trigger()
        )
        self.results.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.results.customContextMenuRequested.connect(self._show_menu)
        self.results.viewport().installEventFilter(self)
        finder.changed.connect(self._refresh)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._finder.hover(None)
        return False

    def _show_menu(self, at: QPoint) -> None:
        if item := self.results.itemAt(at):
            self.results.setCurrentItem(item)
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addActions(self._uses)
            menu.popup(self.results.viewport().mapToGlobal(at))

    def _refresh(self) -> None:
        finder = self._finder
        found = "Designs that contain the selection." if finder.part else "Designs like this one."
        found = "Blocks like the selection." if finder.finds_blocks else found
        idle = "Right-click the canvas or a selection to find designs like it."
        waiting = "Searching…" if finder.busy else finder.problem or idle
        self.note.setText(f"{found} Matches are tinted; click one to use it." if finder.hits else waiting)
        self._buttons.setVisible(bool(finder.hits))
        with QSignalBlocker(self.results):
            if finder.hits is not self._shown:
                self._shown = finder.hits
                self.results.clear()
                as_grid(self.results, BLOCK_THUMBNAIL if finder.finds_blocks else THUMBNAIL)
                for hit in finder.hits:
                    self.results.addItem(self._item(hit))
            self.results.setCurrentRow(next((i for i, hit in enumerate(finder.hits) if hit is finder.chosen), -1))

    def _item(self, hit: SearchHit) -> QListWidgetItem:
        kit, size, ratio = self._document.kit, self.results.iconSize(), self.devicePixelRatioF()
        picture = design_picture(hit.entry.layout, kit, size, ratio, self._finder.finds_blocks, matched_elements(hit))
        item = QListWidgetItem(picture_icon(picture), hit.entry.name)
        item.setToolTip(tooltip(f"{hit.entry.name}, at a distance of {hit.distance:.2f}"))
        return item
