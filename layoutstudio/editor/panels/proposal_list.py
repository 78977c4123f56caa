"""The thumbnails of the proposals."""

from PySide6.QtCore import QEvent, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QPixmap, QResizeEvent
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem

from layoutstudio.editor.core.assistant import PROPOSALS_AT_ONCE, Assistant
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.qt.painting import thumbnail
from layoutstudio.editor.qt.thumbnails import ThumbnailJob
from layoutstudio.editor.qt.widgets import picture_icon
from layoutstudio.engine.api import Proposal

LARGEST = QSize(150, 104)  # in a row
MARGIN = QSize(6, 6)
DRAG_SLICE = 0.0002  # seconds of drawing at a time during a drag: a small part of a frame
DRAG_PAUSE = 2  # milliseconds between slices


class ProposalList(QListWidget):
    """Pointing at a thumbnail shows its design on the canvas. A click takes it, or chooses it if ghosts are there."""

    def __init__(self, document: Document, assistant: Assistant) -> None:
        super().__init__(objectName="proposals", accessibleName="Proposals", mouseTracking=True, spacing=1)
        self._document, self._assistant = document, assistant
        self._drawn: list[Proposal | None] = []  # what each item's picture shows
        self._job: tuple[Proposal, ThumbnailJob] | None = None
        self._size = LARGEST
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._draw)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(QListView.SelectionMode.SingleSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.itemEntered.connect(lambda item: self._point_at(self.row(item)))
        self.viewportEntered.connect(lambda: assistant.hover(None))
        self.itemClicked.connect(self._clicked)
        self.itemDoubleClicked.connect(self._take)
        document.changed.connect(self._document_changed)

    def _point_at(self, index: int) -> None:
        self._assistant.hover(index if index < len(self._assistant.proposals) else None)

    def _clicked(self, item: QListWidgetItem) -> None:
        if self._assistant.designs.on_canvas:
            self._assistant.designs.choose(self.row(item))
        else:
            self._take(item)

    def _take(self, item: QListWidgetItem) -> None:
        if self.row(item) < len(self._assistant.proposals):
            self._assistant.take(self.row(item))

    def leaveEvent(self, event: QEvent) -> None:
        self._assistant.hover(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.refresh()

    def _document_changed(self, change: Change) -> None:
        if change == Change.LOADED:
            self._job, self._drawn = None, []
            self.clear()

    def _picture_size(self) -> QSize:
        """Under the inspector, four stand abreast or two and two, whichever makes them larger."""
        if not self.isWrapping():
            return LARGEST.boundedTo(QSize(max(self.width() // PROPOSALS_AT_ONCE - 16, 56), LARGEST.height()))
        page = QSizeF(*self._document.layout.canvas[2:])
        cells = (
            QSizeF((self.width() - 12) // n - 8, (self.height() - 4) // (PROPOSALS_AT_ONCE // n) - 8) for n in (2, 4)
        )
        fitted = (page.scaled(cell, Qt.AspectRatioMode.KeepAspectRatio) for cell in cells)
        return max(fitted, key=QSizeF.width).toSize().expandedTo(QSize(16, 16))

    def refresh(self) -> None:
        """Cheap enough for every frame: the pictures follow on a timer, and the old ones stay until then."""
        designs, in_gesture = self._assistant.designs, self._document.in_gesture
        if not in_gesture and (size := self._picture_size()) != self._size:
            self._size, self._job, self._drawn = size, None, []
            self.clear()
        while self.count() > len(designs.proposals):
            self.takeItem(self.count() - 1)
        if not in_gesture:
            self.setCurrentRow(designs.index if designs.on_canvas else -1)
        while self.count() < len(designs.proposals):
            self._add_item()
        self._drawn = [*self._drawn, *[None] * self.count()][: self.count()]
        if not self._timer.isActive() and self._outdated() is not None:
            self._timer.start(DRAG_PAUSE * in_gesture)

    def _add_item(self) -> None:
        item, empty = QListWidgetItem(self), QPixmap(self._size)
        empty.fill(Qt.GlobalColor.transparent)
        item.setIcon(picture_icon(empty))
        item.setSizeHint(self._size + MARGIN)
        item.setData(Qt.ItemDataRole.AccessibleTextRole, f"Proposal {self.count()}")
        self.setIconSize(self._size)

    def _outdated(self) -> int | None:
        """The first item whose picture is of another proposal. A drag with ghosts has no time to spare for any."""
        designs = self._assistant.designs
        if self._document.in_gesture and designs.on_canvas:
            return None
        pairs = zip(self._drawn, designs.proposals, strict=False)
        return next((place for place, (drawn, proposal) in enumerate(pairs) if drawn is not proposal), None)

    @property
    def is_drawn(self) -> bool:
        return self._outdated() is None

    def _draw(self) -> None:
        """One picture, or during a drag a slice of one."""
        designs, kit, ratio = self._assistant.designs, self._document.kit, self.devicePixelRatioF()
        in_gesture, place = self._document.in_gesture, self._outdated()
        if place is None or not in_gesture:
            self._job = None
        if place is None:
            return
        proposal = designs.proposals[place]
        if not in_gesture:
            self._show(place, proposal, thumbnail(designs.basis, kit, self._size, ratio, proposal))
        elif self._job is None:
            self._job = proposal, ThumbnailJob(proposal.applied(designs.basis), kit, self._size, ratio)
        elif self._job[1].advance(DRAG_SLICE):
            (proposal, job), self._job = self._job, None
            self._show(place, proposal, job.pixmap)
        self._timer.start(DRAG_PAUSE * in_gesture)

    def _show(self, place: int, proposal: Proposal, picture: QPixmap) -> None:
        self._drawn[place] = proposal
        self.item(place).setIcon(picture_icon(picture))
