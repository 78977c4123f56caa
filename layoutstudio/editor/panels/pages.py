"""The strip of a file's pages. Only those in view are drawn, so a set of any size pages at once."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QMouseEvent
from PySide6.QtWidgets import QListView

from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.open_file import page_name
from layoutstudio.editor.qt.painting import thumbnail
from layoutstudio.editor.qt.widgets import picture_icon
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout

PICTURE = QSize(76, 92)
MOST_KEPT = 64
Index = QModelIndex | QPersistentModelIndex


class PageModel(QAbstractListModel):
    """A file's pages as rows, each with a thumbnail that is drawn when it is first shown."""

    def __init__(self, view: QListView, document: Document) -> None:
        super().__init__(view)
        self._view, self._pictures = view, dict[int, tuple[Layout, QIcon]]()
        self.file, self.count = document.file, 0

    def rowCount(self, parent: Index | None = None) -> int:
        return self.count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if (row := index.row()) >= len(self.file.pages):
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            page = self.file.pages[row]
            return f"{row + 1}{' •' * (page.modified or page.number is None)} {page_name(page.layout)}".strip()
        if role == Qt.ItemDataRole.SizeHintRole:
            return PICTURE + QSize(12, 28)
        if role != Qt.ItemDataRole.DecorationRole:
            return None
        layout = self.file.pages[row].layout
        if row not in self._pictures or self._pictures[row][0] is not layout:
            if len(self._pictures) > MOST_KEPT:
                self._pictures.clear()
            picture = thumbnail(layout, kit_of(layout), PICTURE, self._view.devicePixelRatioF())
            self._pictures[row] = layout, picture_icon(picture)
        return self._pictures[row][1]


class Pages(QListView):
    """Lists the pages of a file that has several, for turning and reordering them."""

    def __init__(self, document: Document, actions: Sequence[QAction]) -> None:
        super().__init__(objectName="pages", accessibleName="Pages", uniformItemSizes=True, visible=False)
        self._document, self._model = document, PageModel(self, document)
        self.setModel(self._model)
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setFlow(QListView.Flow.TopToBottom)
        self.setMovement(QListView.Movement.Static)
        self.setWrapping(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setIconSize(PICTURE)
        self.setSpacing(3)
        self.setFixedWidth(PICTURE.width() + 28)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addActions(actions)
        self.pressed.connect(lambda index: document.turn_to(index.row()))
        document.changed.connect(self._refresh)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """While a page is dragged, the highlight shows where it will go."""
        super().mouseReleaseEvent(event)
        file = self._document.file
        if event.button() == Qt.MouseButton.LeftButton and (to := self.currentIndex().row()) != file.index:
            file.move_page(to)
            self._document.show(file)

    def _refresh(self, change: Change) -> None:
        if change in (Change.PREVIEW, Change.SELECTION):
            return
        file, model = self._document.file, self._model
        if (model.file, model.count) != (file, len(file.pages)):
            model.beginResetModel()
            model.file, model.count = file, len(file.pages)
            model.endResetModel()
        self.setVisible(len(file.pages) > 1)
        self.setCurrentIndex(model.index(file.index))
        self.viewport().update()
