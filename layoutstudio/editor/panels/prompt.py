"""The prompt bar, in which the user describes a layout."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QLineEdit, QSizePolicy

from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.failures import explain
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.qt import messages, theme
from layoutstudio.editor.qt.messages import Answer, Icon
from layoutstudio.engine.api import (
    RequestKind,
    ScreenProposal,
    can_describe,
    example_description,
    is_follow_up,
    text_encoder,
)
from layoutstudio.engine.worker import Worker
from layoutstudio.layout.edits import without_box
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.listing import parse_listing
from layoutstudio.layout.plan.brief import followed_up, is_description


class Prompt(QLineEdit):
    """Takes a description, and fetches the language model the first time that one needs it."""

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
        elif self._is_brief():
            request = self._assistant.request
            proposed = request.text if request and request.kind == RequestKind.BRIEF else ""
            self._assistant.brief(followed_up(self._document.building, self.text(), proposed))
            self.done.emit()
        elif not can_describe(self._document.kit):  # a kit of the user's own takes a list
            self._assistant.arrange(parse_listing(self.text(), self._document.kit))
            self.done.emit()
        elif text_encoder.is_ready():
            if is_follow_up(self.text()) and isinstance(self._assistant.proposal, ScreenProposal):
                self._assistant.accept()  # it speaks of the ghosts, so they are wanted
            self._assistant.compose(self.text())
            self.done.emit()
        elif not self._worker.busy("encoder"):
            self._show_progress(0)
            self._worker.submit("encoder", self._fetch, lambda _: None, self._fetched)

    def _is_brief(self) -> bool:
        """A brief needs no language model."""
        document = self._document
        if not presentation_of(document.mode).has_walls or without_box(document.layout):
            return False
        return not (can_describe(document.kit) and is_description(self.text(), document.kit))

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
