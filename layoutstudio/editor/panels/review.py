"""The panel that shows how far a set's review has come, with the buttons that carry it on."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QLabel, QProgressBar, QSizePolicy, QVBoxLayout, QWidget

from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.document import Document
from layoutstudio.editor.qt.widgets import button, note, row
from layoutstudio.layout import review
from layoutstudio.layout.model import Review


class ReviewPanel(QWidget):
    """The state of this page, the progress of the set, and that of detection on all its pages."""

    def __init__(self, document: Document, assistant: Assistant, actions: Mapping[str, QAction]) -> None:
        super().__init__(visible=False)
        self._document, self._detector = document, assistant.detector
        self.page_state, self.summary, self.detecting = note(), note(), note()
        self.progress, self._batch_progress = (
            QProgressBar(textVisible=False, accessibleName=name) for name in ("Pages confirmed", "Pages detected")
        )
        confirm, self._detect_all = button(actions["confirm page"], "primary"), button(actions["detect all"])
        for wide in (confirm, self._detect_all):
            wide.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._batch = row(self._batch_progress, button(actions["stop detecting"]))
        sorting = actions["least certain first"]
        self.least_certain = QCheckBox("Least certain pages first", focusPolicy=Qt.FocusPolicy.NoFocus)
        self.least_certain.clicked.connect(sorting.trigger)
        sorting.toggled.connect(self.least_certain.setChecked)
        self._set = QWidget()
        whole = QVBoxLayout(self._set, spacing=8)
        whole.setContentsMargins(0, 8, 0, 0)
        heading = QLabel("All pages", objectName="section")
        for part in (heading, self.progress, self.summary, self._detect_all, self._batch, self.detecting):
            whole.addWidget(part)
        whole.addWidget(self.least_certain)
        column = QVBoxLayout(self, spacing=8)
        column.setContentsMargins(10, 10, 10, 10)
        for part in (QLabel("Review", objectName="section"), self.page_state, confirm, self._set):
            column.addWidget(part)
        assistant.changed.connect(self._refresh)

    def _refresh(self) -> None:
        document, file, batch = self._document, self._document.file, self._detector.batch
        if document.in_gesture or not document.is_labelling:
            return
        self.page_state.setText(self._about_page())
        states, total = file.tally.states, len(file.pages)
        self._set.setVisible(total > 1)
        self.progress.setRange(0, total)
        self.progress.setValue(states[Review.CONFIRMED])
        rest = (f"{states[state]:,} {state}" for state in (Review.PROPOSED, Review.UNTOUCHED) if states[state])
        self.summary.setText(", ".join([f"{states[Review.CONFIRMED]:,} of {total:,} confirmed", *rest]))
        self._detect_all.setVisible(batch is None)
        for part in (self._batch, self.detecting):
            part.setVisible(batch is not None)
        if batch:
            self._batch_progress.setRange(0, batch.total)
            self._batch_progress.setValue(batch.done)
            self.detecting.setText(f"Detecting: {batch.done:,} of {batch.total:,} pages")

    def _about_page(self) -> str:
        layout = self._document.layout
        if self._detector.is_awaited:
            return "Looking at this page…"
        ghosts = review.ghosts(layout)
        doubtful = sum(map(review.is_doubtful, ghosts))
        counts = f": {len(ghosts):,} ghost{'s' * (len(ghosts) > 1)}" + f", {doubtful:,} doubtful" * bool(doubtful)
        return f"This page is {review.state_of(layout)}{counts * bool(ghosts)}."
