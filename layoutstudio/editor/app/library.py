"""The commands of the Library menu: finding and using similar designs, and the library's and training's windows."""

import functools
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QInputDialog, QWidget

from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.document import Document
from layoutstudio.editor.core.finder import Finder
from layoutstudio.editor.core.patterns import OwnPatterns
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.dialogs.library import LibraryDialog
from layoutstudio.editor.dialogs.train import TrainDialog
from layoutstudio.engine.worker import Worker
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.patterns.stored import unmarked

from .files import Files


class LibraryCommands(QObject):
    """Carries out the Library menu. Its two windows are made when they are first shown."""

    result_used = Signal()
    patterns_wanted = Signal()
    kit_trained = Signal(object)  # a blank layout of the new kit

    def __init__(
        self, window: QWidget, document: Document, assistant: Assistant, finder: Finder, files: Files, worker: Worker
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._assistant = window, document, assistant
        self._finder, self._files, self._worker = finder, files, worker
        self.own_patterns = OwnPatterns(document, lambda: finder.library, worker)

    def find_similar(self) -> None:
        """A plan with no rooms yet has only its outline to go by."""
        if presentation_of(self._document.mode).has_walls and not self._document.layout.placed:
            self.fit_lookalikes()
        else:
            self._finder.find()

    def fit_lookalikes(self) -> None:
        self._assistant.lookalikes()

    def use_result(self, use: Callable[[Layout], None]) -> None:
        if hit := self._finder.chosen:
            use(hit.entry.layout)
            self.result_used.emit()

    def open_result(self) -> None:
        self.use_result(self._open_copy)

    def _open_copy(self, layout: Layout) -> None:
        self._files.begin(unmarked(layout))

    def borrow(self) -> None:
        self.use_result(lambda source: self._assistant.borrow(source, self._finder.part))

    def save_pattern(self) -> None:
        first = self._document.selected[0]
        title, agreed = QInputDialog.getText(self._window, "Save as Pattern", "Name", text=first.name)
        if agreed:
            self.own_patterns.save(title)

    def transfer_from_file(self) -> None:
        if source := self._files.choose_source():
            self._assistant.transfer_labels(source)

    def transfer_from_previous(self) -> None:
        file = self._document.file
        earlier = (page.layout for page in reversed(file.pages[: file.index]))
        if not (source := next((layout for layout in earlier if any(e.label for e in layout.placed)), None)):
            raise LayoutError("no earlier page has labels to take")
        self._assistant.transfer_labels(source)

    @functools.cached_property
    def _browser(self) -> LibraryDialog:
        dialog = LibraryDialog(self._window, self._document, self._finder, self._worker)
        dialog.opening.connect(self._open_copy)
        return dialog

    def show(self) -> LibraryDialog:
        self._browser.present()
        return self._browser

    @functools.cached_property
    def trainer(self) -> TrainDialog:
        def announce(name: str) -> None:
            preset = find_kit(name).presets[0]
            self.kit_trained.emit(Layout(preset.width, preset.height, kit=name))

        dialog = TrainDialog(self._window)
        dialog.trained.connect(lambda name: QTimer.singleShot(0, self, lambda: announce(name)))
        return dialog

    def shut_down(self) -> None:
        if "trainer" in vars(self):
            self.trainer.shut_down()
