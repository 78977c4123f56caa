"""The strip of a file's pages. Only those in view are drawn, so a set of any size pages at once."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QAction, QIcon, QMouseEvent
from PySide6.QtWidgets import QListView

from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.open_file import page_name
from layoutstudio.editor.qt.painting import thumbnail
from layoutstudio.editor.qt.widgets import UNLIMITED, picture_icon
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout

PICTURE = QSize(76, 92)
MOST_KEPT = 64
ROW_HEIGHT, MOST_ROWS = 23, 5  # of the list of names
Index = QModelIndex | QPersistentModelIndex


class PageModel(QAbstractListModel):
    """A file's pages as rows, each with a thumbnail that is drawn when it is first shown."""

    def __init__(self, view: QListView, document: Document) -> None:
        super().__init__(view)
        self._view, self._pictures = view, dict[int, tuple[Layout, QIcon]]()
        self.file, self.count = document.file, 0
        self.names_only = False

    def rowCount(self, parent: Index | None = None) -> int:
        return self.count

    def _title(self, row: int, name: str, mark: str) -> str:
        return f"{name or f'Page {row + 1}'}{mark}" if self.names_only else f"{row + 1}{mark} {name}".strip()

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if (row := index.row()) >= len(self.file.pages):
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            page = self.file.pages[row]
            return self._title(row, page_name(page.layout) or "", " •" * (page.modified or page.number is None))
        if role == Qt.ItemDataRole.SizeHintRole:
            return QSize(0, ROW_HEIGHT) if self.names_only else PICTURE + QSize(12, 28)
        if role != Qt.ItemDataRole.DecorationRole or self.names_only:
            return None
        layout = self.file.pages[row].layout
        if row not in self._pictures or self._pictures[row][0] is not layout:
            if len(self._pictures) > MOST_KEPT:
                self._pictures.clear()
            picture = thumbnail(layout, kit_of(layout), PICTURE, self._view.devicePixelRatioF())
            self._pictures[row] = layout, picture_icon(picture)
        return self._pictures[row][1]


class Pages(QListView):
    """Lists the pages of a file that has several, for turning and reordering them.

    Pages that lie on the canvas as artboards are listed by name alone, and others with a thumbnail.
    """

    reshaped = Signal()

    def __init__(self, document: Document, actions: Sequence[QAction]) -> None:
        super().__init__(objectName="pages", accessibleName="Pages", uniformItemSizes=True, visible=False)
        self._document, self._model = document, PageModel(self, document)
        self.setModel(self._model)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setIconSize(PICTURE)
        self._shape()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addActions(actions)
        self.pressed.connect(lambda index: document.turn_to(index.row()))
        document.changed.connect(self._refresh)

    @property
    def names_only(self) -> bool:
        return self._model.names_only

    def _shape(self) -> None:
        names_only, height = self.names_only, min(self._model.count, MOST_ROWS) * ROW_HEIGHT + 6
        self.setViewMode(QListView.ViewMode.ListMode if names_only else QListView.ViewMode.IconMode)
        self.setFlow(QListView.Flow.TopToBottom)
        self.setMovement(QListView.Movement.Static)
        self.setWrapping(False)
        self.setSpacing(0 if names_only else 3)
        self.setViewportMargins(*((6, 0, 2, 0) if names_only else (0, 0, 0, 0)))
        self.setMinimumSize(*((0, height) if names_only else (PICTURE.width() + 28, 0)))
        self.setMaximumSize(*((UNLIMITED, height) if names_only else (PICTURE.width() + 28, UNLIMITED)))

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
        if (model.file, model.count, model.names_only) != (
            now := (file, len(file.pages), len(self._document.artboards) > 1)
        ):
            model.beginResetModel()
            model.file, model.count, model.names_only = now
            model.endResetModel()
            self._shape()
            self.reshaped.emit()
        self.setVisible(len(file.pages) > 1)
        self.setCurrentIndex(model.index(file.index))
        self.viewport().update()
