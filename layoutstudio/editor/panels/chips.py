"""The chips that show what was understood of a description, and let the user correct it."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QMenu, QToolButton, QWidget

from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.document import Document
from layoutstudio.editor.qt.widgets import plain
from layoutstudio.engine.api import RequestKind, ScreenProposal
from layoutstudio.layout.model import Element

NOTE_WIDTH = 480


class Chips(QFrame):
    """One button for each kind of element in a description's proposals, in rows that fit into `area`.

    For a described screen, it shows instead which words were not used.
    """

    done = Signal()

    def __init__(self, area: QWidget, document: Document, assistant: Assistant) -> None:
        super().__init__(area, visible=False, accessibleName="Elements understood")
        self._area, self._document, self._assistant = area, document, assistant
        self.counts, self.buttons = Counter[str](), dict[str, QToolButton]()
        self._grid = QGridLayout(self, spacing=4)
        self.note = QLabel(self, textFormat=Qt.TextFormat.PlainText, wordWrap=True, visible=False)
        self._grid.addWidget(self.note, 0, 0)
        self._grid.setContentsMargins(4, 2, 6, 2)
        assistant.changed.connect(self._refresh)
        area.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.counts:
            self._lay_out()
        return False

    def _refresh(self) -> None:
        request, proposal, counts, note = self._assistant.request, self._assistant.proposal, Counter[str](), ""
        if isinstance(proposal, ScreenProposal):  # a screen is corrected by a follow-up
            note = "; ".join(proposal.notes)
        elif request and request.kind == RequestKind.COMPOSE:
            counts.update(element.label or "" for element in request.waiting or proposal.elements)
        note = note[:1].upper() + note[1:]
        if counts != self.counts or note != self.note.text():
            self.counts = counts
            self.note.setText(note)
            self._lay_out()

    def _lay_out(self) -> None:
        for button in self.buttons.values():
            self._grid.removeWidget(button)
            button.hide()
            button.deleteLater()  # its menu may be the caller
        self.buttons = {label: self._chip(label, count) for label, count in self.counts.items()}
        self.buttons["+"] = self._button("+", "Add an element", partial(self._offer_labels, "", 1))
        columns = max((self._area.width() - 200) // max(b.sizeHint().width() + 4 for b in self.buttons.values()), 1)
        for place, button in enumerate(self.buttons.values()):
            self._grid.addWidget(button, *divmod(place, columns))
            button.setVisible(bool(self.counts))
        self.note.setMinimumWidth(min(self.note.fontMetrics().horizontalAdvance(self.note.text()) + 4, NOTE_WIDTH))
        self.note.setVisible(bool(self.note.text()))
        self.setVisible(bool(self.counts or self.note.text()))

    def _button(self, text: str, name: str, fill: Callable[[QMenu], None]) -> QToolButton:
        button = QToolButton(self, text=plain(text), objectName="chip", accessibleName=name, toolTip=name)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setMenu(menu := QMenu(button))
        fill(menu)
        return button

    def _chip(self, label: str, count: int) -> QToolButton:
        def fill(menu: QMenu) -> None:
            menu.addAction("One More", partial(self.correct, {label: 1}))
            menu.addAction("One Fewer", partial(self.correct, {label: -1}))
            menu.addAction("Remove", partial(self.correct, {label: -count}))
            self._offer_labels(label, count, menu.addMenu("Change To"))

        return self._button(f"{count} × {label}" if count > 1 else label, "Correct this element", fill)

    def _offer_labels(self, instead_of: str, count: int, menu: QMenu) -> None:
        for name in sorted(set(self._document.kit.names) - {instead_of}):
            menu.addAction(plain(name), partial(self.correct, {name: count, instead_of: -count}))

    def correct(self, changes: dict[str, int]) -> None:
        counts, request = self.counts.copy(), self._assistant.request
        counts.update(changes)
        if request and (wanted := [Element(label) for label in counts.elements()]):
            self._assistant.compose(request.text, wanted)
        else:
            self._assistant.dismiss()
        self.done.emit()
