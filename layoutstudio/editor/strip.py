"""The strip under the canvas: the proposals as thumbnails, and what can be done with them."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ..engine.proposal import Proposal
from .assistant import Assistant, Kind
from .document import Document
from .painting import thumbnail

THUMBNAIL = QSize(150, 104)


def _button(
    action: QAction, name: str = "", style: Qt.ToolButtonStyle = Qt.ToolButtonStyle.ToolButtonTextOnly
) -> QToolButton:
    button = QToolButton(objectName=name, toolButtonStyle=style, focusPolicy=Qt.FocusPolicy.NoFocus)
    button.setDefaultAction(action)
    return button


def _row(*widgets: QWidget) -> QWidget:
    row = QWidget()
    layout = QHBoxLayout(row, spacing=4)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        layout.addWidget(widget)
    return row


class Strip(QFrame):
    def __init__(self, document: Document, assistant: Assistant, actions: Mapping[str, QAction]) -> None:
        super().__init__(objectName="strip")
        self._document, self._assistant, self._shown = document, assistant, list[Proposal]()
        self.setFixedHeight(THUMBNAIL.height() + 30)  # always there, so that the canvas never jumps

        self.thumbnails = QListWidget(flow=QListWidget.Flow.LeftToRight, spacing=2, accessibleName="Proposals")
        self.thumbnails.setIconSize(THUMBNAIL)
        self.thumbnails.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.thumbnails.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.thumbnails.setStyleSheet(
            "::item { padding: 0; border: 2px solid transparent; } ::item:selected { border-color: #7c3aed; }"
        )
        self.thumbnails.currentRowChanged.connect(assistant.choose)
        self._note = QLabel(objectName="muted", alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True)
        self._more = _button(actions["more proposals"], style=Qt.ToolButtonStyle.ToolButtonTextUnderIcon)

        self.strength = QSlider(Qt.Orientation.Horizontal, maximum=100, pageStep=10, accessibleName="Strength")
        self.strength.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.strength.setMinimumWidth(110)
        self.strength.valueChanged.connect(lambda value: assistant.refine(value / 100))
        self._strength_row = _row(QLabel("Strength", objectName="muted"), self.strength)
        self._count = QLabel(objectName="muted", alignment=Qt.AlignmentFlag.AlignCenter)
        icon_only = Qt.ToolButtonStyle.ToolButtonIconOnly
        self._fewer, self._denser = (
            _button(actions[name], style=icon_only) for name in ("fewer elements", "more elements")
        )

        self._controls = QWidget()
        column = QVBoxLayout(self._controls)
        column.setContentsMargins(0, 0, 0, 0)
        column.addStretch()
        column.addWidget(self._strength_row)
        column.addWidget(_row(self._fewer, self._count, self._denser))
        column.addWidget(_row(_button(actions["dismiss"]), _button(actions["accept"], "primary")))
        column.addStretch()
        row = QHBoxLayout(self, spacing=10)
        row.setContentsMargins(8, 6, 12, 2)
        row.addWidget(self.thumbnails, 1)
        row.addWidget(self._note, 1)
        row.addWidget(self._more)
        row.addWidget(self._controls)
        assistant.listeners.append(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        assistant = self._assistant
        if self._document.in_gesture and assistant.question:
            self.thumbnails.setEnabled(False)  # redrawing thumbnails would cost the drag its frames
            return
        kind = assistant.question.kind if assistant.question else None
        showing, refining, count = bool(assistant.proposals), kind == Kind.REFINE, len(assistant.proposal.elements)
        self.thumbnails.setEnabled(True)
        self.thumbnails.setVisible(showing)
        self._note.setVisible(not showing)
        self._note.setText(self._empty_note(kind))
        self._more.setVisible(showing and not refining)
        self._controls.setVisible(showing or refining)
        self._strength_row.setVisible(refining)
        for button in (self._fewer, self._denser):
            button.setVisible(kind in (Kind.COMPLETE, Kind.REDO))
        self._count.setText(f"{count} element{'' if count == 1 else 's'}{' would move' if refining else ''}")
        with QSignalBlocker(self.strength), QSignalBlocker(self.thumbnails):
            self.strength.setValue(round(assistant.strength * 100))
            self._show(assistant.proposals)
            self.thumbnails.setCurrentRow(assistant.index)

    def _empty_note(self, kind: Kind | None) -> str:
        if kind and self._assistant.busy:
            return "Thinking…"
        if kind == Kind.REFINE:
            return "Nothing to clean up at this strength."
        if kind:
            return "Nothing seems to be missing. Press G to see suggestions anyway."
        if self._assistant.live:
            return "Proposals appear here as you draw. Press G to ask for some now."
        return "Live suggestions are off. Press G to ask for some."

    def _show(self, proposals: list[Proposal]) -> None:
        if proposals[: len(self._shown)] != self._shown:
            self.thumbnails.clear()
        document = self._document
        for proposal in proposals[self.thumbnails.count() :]:
            picture, icon = (
                thumbnail(document.layout, document.kit, THUMBNAIL, self.devicePixelRatioF(), proposal),
                QIcon(),
            )
            for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
                icon.addPixmap(picture, mode)
            item = QListWidgetItem(icon, "")
            item.setSizeHint(picture.deviceIndependentSize().toSize() + QSize(10, 8))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"Proposal {self.thumbnails.count() + 1}")
            self.thumbnails.addItem(item)
        self._shown = list(proposals)
