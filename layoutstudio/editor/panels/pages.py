"""The strip of a file's pages. Only those in view are drawn, so a set of any size pages at once."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QAction, QColor, QIcon, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QListView

from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.page import page_name
from layoutstudio.editor.core.review_commands import ReviewCommands
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.painting import thumbnail
from layoutstudio.editor.qt.widgets import UNLIMITED, picture_icon
from layoutstudio.layout import review
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import Layout, Review

PICTURE = QSize(76, 92)
MOST_KEPT = 64
ROW_HEIGHT, MOST_ROWS = 23, 5  # of the list of names
BADGE = 18
Index = QModelIndex | QPersistentModelIndex


def _with_badge(picture: QPixmap, layout: Layout) -> QPixmap:
    """A tick on a confirmed page. A proposed one has an eye, or in amber the number of its doubtful ghosts."""
    if (state := review.state_of(layout)) == Review.UNTOUCHED:
        return picture
    doubtful, size = sum(map(review.is_doubtful, layout.elements)), picture.deviceIndependentSize().toSize()
    icon, colour = ("check-bold", theme.CONFIRMED) if state == Review.CONFIRMED else ("eye-outline", theme.GHOST)
    badge = QRect(size.width() - BADGE - 2, size.height() - BADGE - 2, BADGE, BADGE)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.PAPER))
        painter.setBrush(QColor(theme.DOUBT if doubtful else colour))
        painter.drawEllipse(badge)
        if doubtful:
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(doubtful) if doubtful < 10 else "!")
        else:
            theme.icon(icon, theme.PAPER).paint(painter, badge.adjusted(3, 3, -3, -3))
    return picture


class PageModel(QAbstractListModel):
    """A file's pages as rows, each with a thumbnail that is drawn when it is first shown."""

    def __init__(self, view: QListView, document: Document) -> None:
        super().__init__(view)
        self._view, self._pictures = view, dict[int, tuple[Layout, Kit, QIcon]]()
        self._document, self.file, self.count = document, document.file, 0
        self.order: list[int] = []  # each row's place in the file, if the two differ
        self.names_only = False

    def rowCount(self, parent: Index | None = None) -> int:
        return self.count

    def place_of(self, row: int) -> int:
        return self.order[row] if self.order else row

    def _title(self, row: int, name: str, mark: str) -> str:
        return f"{name or f'Page {row + 1}'}{mark}" if self.names_only else f"{row + 1}{mark} {name}".strip()

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if (row := self.place_of(index.row())) >= len(self.file.pages):
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            page = self.file.pages[row]
            is_of_pdf = page.layout.underlay and page.layout.underlay.page == row + 1  # its name says no more
            name = "" if is_of_pdf else page_name(page.layout)
            return self._title(row, name, " •" * (page.modified or (page.number is None and self.file.modified)))
        layout = self.file.pages[row].layout
        has_state = layout.underlay is not None and self._document.is_labelling
        if role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleDescriptionRole) and has_state:
            return review.state_of(layout).capitalize()
        if role == Qt.ItemDataRole.SizeHintRole:
            return QSize(0, ROW_HEIGHT) if self.names_only else PICTURE + QSize(12, 28)
        if role != Qt.ItemDataRole.DecorationRole or self.names_only:
            return None
        kit = self._document.display_kit if has_state else kit_of(layout)
        if row not in self._pictures or self._pictures[row][0] is not layout or self._pictures[row][1] is not kit:
            if len(self._pictures) > MOST_KEPT:
                self._pictures.clear()
            picture = thumbnail(layout, kit, PICTURE, self._view.devicePixelRatioF())
            self._pictures[row] = layout, kit, picture_icon(_with_badge(picture, layout) if has_state else picture)
        return self._pictures[row][2]


class Pages(QListView):
    """Lists the pages of a file that has several, for turning and reordering them.

    Pages that lie on the canvas as artboards are listed by name alone, and others with a thumbnail.
    """

    reshaped = Signal()

    def __init__(self, document: Document, commands: ReviewCommands, actions: Sequence[QAction]) -> None:
        super().__init__(objectName="pages", accessibleName="Pages", uniformItemSizes=True, visible=False)
        self._document, self._model = document, PageModel(self, document)
        self._commands = commands
        self.setModel(self._model)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setIconSize(PICTURE)
        self._shape()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addActions(actions)
        self.pressed.connect(lambda index: document.turn_to(self._model.place_of(index.row())))
        commands.reordered.connect(self._reorder)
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
        is_move = event.button() == Qt.MouseButton.LeftButton and not self._model.order
        if is_move and (to := self.currentIndex().row()) != file.index:
            file.move_page(to)
            self._document.show(file)

    def _reorder(self) -> None:
        places = {page: place for place, page in enumerate(self._document.file.pages)}
        self._model.order = [places[page] for page in self._commands.pages] if self._commands.is_sorted else []
        self._refresh(Change.LOADED)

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
        self.setCurrentIndex(model.index(model.order.index(file.index) if model.order else file.index))
        self.viewport().update()
