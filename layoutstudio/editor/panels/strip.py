"""The strip under the canvas: the proposals as thumbnails, and what can be done with them."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QSlider,
    QWidget,
)

from layoutstudio.editor.core.assistant import PAGE, Assistant
from layoutstudio.editor.core.document import Document
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.qt.painting import thumbnail
from layoutstudio.editor.qt.widgets import button, picture_icon, row
from layoutstudio.engine.api import KINDS_WITH_COUNT, KINDS_WITH_VARIANTS, Proposal, RequestKind, has_generator

THUMBNAIL = QSize(150, 104)
SLIM = 44  # the height over a picture, which needs the room. It never hides, or the canvas would jump
CONTROLS = 310  # the width beside the thumbnails


class Strip(QFrame):
    def __init__(self, document: Document, assistant: Assistant, actions: Mapping[str, QAction]) -> None:
        super().__init__(objectName="strip")
        self._document, self._assistant, self._shown = document, assistant, list[Proposal]()
        self._drawn_on = document.layout

        self.thumbnails = QListWidget(flow=QListWidget.Flow.LeftToRight, spacing=2, accessibleName="Proposals")
        self.thumbnails.setIconSize(THUMBNAIL)
        self.thumbnails.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.thumbnails.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.thumbnails.setStyleSheet(
            "::item { padding: 0; border: 2px solid transparent; } ::item:selected { border-color: #7c3aed; }"
        )
        self.thumbnails.currentRowChanged.connect(assistant.choose)
        self._note = QLabel(objectName="muted", alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True)
        self._more = button(actions["more proposals"], style=Qt.ToolButtonStyle.ToolButtonTextUnderIcon)

        self.strength = QSlider(Qt.Orientation.Horizontal, maximum=100, pageStep=10, accessibleName="Strength")
        self.strength.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.strength.setMinimumWidth(110)
        self.strength.valueChanged.connect(lambda value: assistant.refine(value / 100))
        self._strength_row = row(QLabel("Strength", objectName="muted"), self.strength)
        self._count = QLabel(objectName="muted", alignment=Qt.AlignmentFlag.AlignCenter)
        icon_only = Qt.ToolButtonStyle.ToolButtonIconOnly
        self._fewer, self._denser = (
            button(actions[name], style=icon_only) for name in ("fewer elements", "more elements")
        )

        self.replacing = QCheckBox("Replace labels set by hand", focusPolicy=Qt.FocusPolicy.NoFocus)
        self.replacing.clicked.connect(assistant.set_replacing)

        self._controls = QWidget()
        column = self._stack = QBoxLayout(QBoxLayout.Direction.TopToBottom, self._controls)
        column.setContentsMargins(0, 0, 0, 0)
        column.addStretch()
        column.addWidget(self._strength_row)
        column.addWidget(self.replacing)
        column.addWidget(row(self._fewer, self._count, self._denser))
        column.addWidget(row(button(actions["dismiss"]), button(actions["accept"], "primary")))
        column.addStretch()
        across = QHBoxLayout(self, spacing=10)
        across.setContentsMargins(8, 6, 12, 2)
        across.addWidget(self.thumbnails, 1)
        across.addWidget(self._note, 1)
        across.addWidget(self._more)
        across.addWidget(self._controls)
        assistant.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        assistant = self._assistant
        if self._document.in_gesture and assistant.question:
            self.thumbnails.setEnabled(False)  # redrawing thumbnails would cost the drag its frames
            return
        kind = assistant.question.kind if assistant.question else None
        showing, refining, count = (
            bool(assistant.proposals),
            kind == RequestKind.REFINE,
            len(assistant.proposal.elements),
        )
        labelling = self._document.is_labelling
        self.setFixedHeight(SLIM if labelling and kind not in KINDS_WITH_VARIANTS else THUMBNAIL.height() + 30)
        self._stack.setDirection(
            QBoxLayout.Direction.TopToBottom if self.height() > SLIM else QBoxLayout.Direction.LeftToRight
        )
        self.thumbnails.setEnabled(True)
        self.thumbnails.setVisible(pictured := showing and self.height() > SLIM)
        self._note.setVisible(not pictured)
        self._note.setText("" if showing else self._empty_note(kind))
        self._more.setVisible(showing and kind in KINDS_WITH_VARIANTS)
        self._controls.setVisible(showing or kind in (RequestKind.REFINE, RequestKind.TRANSFER))
        self.replacing.setVisible(kind == RequestKind.TRANSFER)
        self.replacing.setChecked(bool(assistant.question and assistant.question.replacing))
        self._strength_row.setVisible(refining)
        for step in (self._fewer, self._denser):
            step.setVisible(kind in KINDS_WITH_COUNT)
        count, noun = (count, self._document.mode.noun) if count else (len(assistant.proposal.openings), "opening")
        outcome = " would move" if refining else " instead" * bool(assistant.proposal.replaces)
        self._count.setText(f"{count} {noun}{'s' * (count != 1)}{outcome}" * showing)
        with QSignalBlocker(self.strength), QSignalBlocker(self.thumbnails):
            self.strength.setValue(round(assistant.strength * 100))
            self._show(assistant.proposals)
            self.thumbnails.setCurrentRow(assistant.index)

    def _empty_note(self, kind: RequestKind | None) -> str:
        if kind and self._assistant.busy:
            return "Thinking…"
        if kind == RequestKind.REFINE:
            return "Nothing to clean up at this strength."
        if kind == RequestKind.LABEL:
            return "There are no bare boxes to label. Select a single element to see other labels for it."
        if kind == RequestKind.TRANSFER:
            return "Every box is locked or has a label set by hand."
        if kind == RequestKind.OPENINGS:
            return "No door or window is lacking, or the rooms share no wall that is long enough for one."
        if kind == RequestKind.LOOKALIKE:
            return "No plan in the library fits around these rooms."
        if not has_generator(self._document.kit):
            return "This kit has no generator. Right-click to find similar designs or to transfer labels."
        if kind:
            return presentation_of(self._document.mode).full_note
        if self._document.is_labelling:
            return "Draw a box around each thing in the picture. Its label is guessed."
        if self._assistant.live:
            return "Proposals appear here as you draw. Press G to ask for some now."
        return "Live suggestions are off. Press G to ask for some."

    def _show(self, proposals: list[Proposal]) -> None:
        document = self._document
        if proposals[: len(self._shown)] != self._shown or document.layout is not self._drawn_on:
            self.thumbnails.clear()
        size = THUMBNAIL.boundedTo(QSize(max((self.width() - CONTROLS) // PAGE - 16, 56), THUMBNAIL.height()))
        for proposal in proposals[self.thumbnails.count() :]:
            picture = thumbnail(document.layout, document.kit, size, self.devicePixelRatioF(), proposal)
            item = QListWidgetItem(picture_icon(picture), "")
            item.setSizeHint(picture.deviceIndependentSize().toSize() + QSize(10, 8))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"Proposal {self.thumbnails.count() + 1}")
            self.thumbnails.addItem(item)
        self._shown, self._drawn_on = list(proposals), document.layout
