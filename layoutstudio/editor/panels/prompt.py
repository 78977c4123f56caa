"""The prompt bar, and the chips that show what was understood and let the user correct it."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QFrame, QGridLayout, QLineEdit, QMenu, QSizePolicy, QToolButton, QWidget

from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.failures import explain
from layoutstudio.editor.dialogs import messages
from layoutstudio.editor.dialogs.messages import Answer, Icon
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.widgets import plain
from layoutstudio.engine.api import RequestKind, can_describe, example_description, text_encoder
from layoutstudio.engine.worker import Worker
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.listing import parse_listing
from layoutstudio.layout.model import Element


class Prompt(QLineEdit):
    done = Signal()  # the keys belong to the canvas again, where Tab accepts
    _progressed = Signal(float)

    def __init__(self, document: Document, assistant: Assistant, worker: Worker, say: Callable[[str], None]) -> None:
        super().__init__(objectName="prompt", accessibleName="Describe a layout", clearButtonEnabled=True)
        self.setToolTip("Describe a Layout (/)")
        self._document, self._assistant, self._worker, self._say = document, assistant, worker, say
        self.setMaxLength(2**20)  # what is too long is refused with a reason, not cut
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.addAction(theme.icon("text-long", theme.GHOST), QLineEdit.ActionPosition.LeadingPosition)
        self.returnPressed.connect(self._submit)
        self._progressed.connect(self._show_progress)
        document.changed.connect(self._document_changed)

    def _document_changed(self, change: Change) -> None:
        if change == Change.LOADED:
            self.setText(self._document.layout.text or "")
            self.setCursorPosition(0)
            self.setPlaceholderText(f"Describe it{self._such_as()}")

    def _such_as(self) -> str:
        try:
            return f": {example_description(self._document.kit)}"
        except LayoutError:  # a damaged model is reported when it is asked for
            return ""

    def begin(self) -> None:
        self.setFocus()
        self.selectAll()

    def _submit(self) -> None:
        try:
            self._propose()
        except LayoutError as error:
            self._say(explain(error))

    def _propose(self) -> None:
        if not self.text().strip():
            self._say(f"Describe what you want{self._such_as()}")
        elif not can_describe(self._document.kit):  # a kit of the user's own takes a list
            self._assistant.arrange(parse_listing(self.text(), self._document.kit))
            self.done.emit()
        elif text_encoder.is_ready():
            self._assistant.compose(self.text())
            self.done.emit()
        elif not self._worker.busy("encoder"):
            self._show_progress(0)
            self._worker.submit("encoder", self._fetch, lambda _: None, self._fetched)

    def _fetch(self) -> list[None]:
        text_encoder.fetch(self._progressed.emit)
        return []

    def _show_progress(self, share: float) -> None:
        self._say(f"Fetching the language model, once: {share:.0%} of 24 MB")

    def _fetched(self, failure: Exception | None) -> None:
        choices = {Answer.Open: "Choose a Folder…", Answer.Cancel: "Close"}
        while failure:
            if messages.choose(self.window(), Icon.Warning, explain(failure), choices) != Answer.Open:
                return
            if not (folder := QFileDialog.getExistingDirectory(self, "The folder of all-MiniLM-L6-v2")):
                return
            try:
                text_encoder.use_folder(Path(folder))
                failure = None
            except LayoutError as error:
                failure = error
        self._say("The language model is ready.")
        self._propose()


class Chips(QFrame):
    """They stand beside the tabs while a description's proposals are showing, in rows that fit into `area`."""

    done = Signal()

    def __init__(self, area: QWidget, document: Document, assistant: Assistant) -> None:
        super().__init__(area, visible=False, accessibleName="Elements understood")
        self._area, self._document, self._assistant = area, document, assistant
        self.counts, self.buttons = Counter[str](), dict[str, QToolButton]()
        self._grid = QGridLayout(self, spacing=4)
        self._grid.setContentsMargins(4, 2, 6, 2)
        assistant.changed.connect(self._refresh)
        area.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.counts:
            self._lay_out()
        return False

    def _refresh(self) -> None:
        question, counts = self._assistant.question, Counter[str]()
        if question and question.kind == RequestKind.COMPOSE:
            counts.update(element.label or "" for element in question.waiting or self._assistant.proposal.elements)
        if counts != self.counts:
            self.counts = counts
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
            button.show()
        self.setVisible(bool(self.counts))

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
        counts, question = self.counts.copy(), self._assistant.question
        counts.update(changes)
        if question and (wanted := [Element(label) for label in counts.elements()]):
            self._assistant.compose(question.text, wanted)
        else:
            self._assistant.dismiss()
        self.done.emit()
