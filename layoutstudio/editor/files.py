"""New, Open, Save and Save As, and the question about unsaved work."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from .. import formats
from ..layout.errors import LayoutError
from ..layout.kit import kit_of
from ..layout.model import Layout
from . import dialogs
from .canvas import Canvas
from .dialogs import Answer
from .document import Document

PATTERNS = f"Layouts ({' '.join(f'*{suffix}' for suffix in formats.SUFFIXES)});;All files (*)"


class Files:
    def __init__(self, window: QWidget, document: Document, canvas: Canvas) -> None:
        self._window, self._document, self._canvas = window, document, canvas
        self._folder = Path()

    def new(self) -> None:
        dialog = dialogs.NewDialog(self._window, self._document.kit)
        if dialog.exec() and self.may_discard():
            self._document.load(dialog.chosen(), None)
        dialog.deleteLater()

    def choose_and_open(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, "Open", str(self._folder), PATTERNS)[0]:
            self.open(Path(name))

    def choose_source(self) -> Layout | None:
        """A design to take labels from."""
        name = QFileDialog.getOpenFileName(self._window, "Take labels from", str(self._folder), PATTERNS)[0]
        return self._read(Path(name))[0] if name else None

    def open_copy(self, layout: Layout) -> None:
        if self.may_discard():
            self._document.load(layout, None)

    def _read(self, path: Path) -> tuple[Layout | None, bool]:
        """The file's layout, or the one of its layouts that the user picks; and whether there are others."""
        try:
            found = list(formats.read_with_places(path))
            if not found:
                raise LayoutError(f"{path}: there is no layout in it")
            number, picked = 1, True
            if len(found) > 1:
                question = f"The file holds {len(found):,} layouts. Which one?"
                number, picked = QInputDialog.getInt(self._window, path.name, question, 1, 1, len(found))
            place, layout = found[number - 1]
            with formats.blaming(place):
                kit_of(layout)
        except LayoutError as error:
            self._complain(error)
            return None, False
        return layout if picked else None, len(found) > 1

    def open(self, path: Path) -> None:
        layout, several = self._read(path)
        if layout is None or not self.may_discard():
            return
        self._folder = path.absolute().parent
        self._document.load(layout, None if several else path.absolute())  # saving must not replace many with one
        if several:
            self._canvas.say(f"This is a copy of one of the layouts in {path.name}.")

    def save(self) -> bool:
        return self._write(self._document.path) if self._document.path else self.save_as()

    def save_as(self) -> bool:
        suggested = self._document.path or self._folder / "Untitled.json"
        if not (name := QFileDialog.getSaveFileName(self._window, "Save As", str(suggested), PATTERNS)[0]):
            return False
        path = Path(name)
        if not name.lower().endswith(formats.SUFFIXES):
            path = Path(f"{name}.json")
            question = f"{path.name} already exists. Replace it?"  # the dialog only asked about the name as typed
            if (
                path.exists()
                and dialogs.ask(self._window, QMessageBox.Icon.Warning, question, Answer.Yes | Answer.No) != Answer.Yes
            ):
                return False
        return self._write(path)

    def _write(self, path: Path) -> bool:
        try:
            self._document.save(path)
        except LayoutError as error:
            self._complain(error)
            return False
        self._folder = path.parent
        return True

    def may_discard(self) -> bool:
        """True once the open document is saved, or the user lets it go."""
        if not self._document.modified:
            return True
        name = self._document.path.name if self._document.path else "this layout"
        choices = Answer.Save | Answer.Discard | Answer.Cancel
        answer = dialogs.ask(self._window, QMessageBox.Icon.Warning, f"Save the changes to {name}?", choices)
        return self.save() if answer == Answer.Save else answer == Answer.Discard

    def _complain(self, error: LayoutError) -> None:
        dialogs.ask(self._window, QMessageBox.Icon.Critical, str(error))
