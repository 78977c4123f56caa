"""The library's window: browse, add and remove."""

import functools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QListView,
    QMessageBox,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.failures import explain
from layoutstudio.editor.core.finder import Finder
from layoutstudio.editor.qt import messages
from layoutstudio.editor.qt.file_patterns import PATTERNS
from layoutstudio.editor.qt.painting import thumbnail
from layoutstudio.editor.qt.widgets import as_grid, note, picture_icon, row, tooltip
from layoutstudio.engine.api import IndexProgress, Library, LibraryEntry, index_files
from layoutstudio.engine.worker import Worker
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.review import labels_only

THUMBNAIL = QSize(120, 160)
Index = QModelIndex | QPersistentModelIndex


class LibraryModel(QAbstractListModel):
    """One kit's layouts. Each is read and drawn only when it scrolls into view."""

    def __init__(self, library: Library, kit: Kit, numbers: list[int], ratio: float) -> None:
        super().__init__()
        self.numbers = numbers

        @functools.lru_cache(maxsize=400)
        def load(number: int) -> tuple[LibraryEntry, QIcon] | None:
            entry = library.entries([number]).get(number)
            return None if entry is None else (entry, picture_icon(thumbnail(entry.layout, kit, THUMBNAIL, ratio)))

        self.load = load

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.numbers)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.SizeHintRole:
            return THUMBNAIL + QSize(8, 28)
        if (loaded := self.load(self.numbers[index.row()])) is None:
            return None
        entry, icon = loaded
        roles = Qt.ItemDataRole
        return {roles.DisplayRole: entry.name, roles.DecorationRole: icon, roles.ToolTipRole: tooltip(entry.name)}.get(
            roles(role)
        )


class LibraryDialog(QDialog):
    """Shows the library's layouts of the present kit, and adds and removes layouts."""

    opening = Signal(object)  # a layout

    def __init__(self, parent: QWidget, document: Document, finder: Finder, worker: Worker) -> None:
        super().__init__(parent, windowTitle="Library")
        self._document, self._finder, self._worker = document, finder, worker
        self.layouts: LibraryModel | None = None
        self._tally = IndexProgress()
        self.view = QListView(
            selectionMode=QListView.SelectionMode.ExtendedSelection, uniformItemSizes=True, accessibleName="Layouts"
        )
        as_grid(self.view, THUMBNAIL)
        self.summary, self.outcome = note(), note()
        self.problems = QPlainTextEdit(readOnly=True, visible=False, maximumHeight=90)
        self.progress = QProgressBar(textVisible=False)
        handlers: dict[str, Callable[[], None]] = {
            "Add This Design": self.add_design,
            "Add Files…": self.add_files,
            "Add Folder…": self.add_folder,
            "Open": self._open,
            "Remove": self._remove,
            "Cancel": self._cancel,
        }
        self.buttons = {text: QPushButton(text, autoDefault=False) for text in handlers}
        for text, handler in handlers.items():
            self.buttons[text].clicked.connect(handler)
        *always, cancel = self.buttons.values()
        self._working = row(self.progress, cancel)
        self._working.hide()
        column = QVBoxLayout(self)
        for widget in (row(*always), self.summary, self.view, self._working, self.outcome, self.problems):
            column.addWidget(widget)
        self.view.doubleClicked.connect(self._open)
        self.resize(860, 640)
        document.changed.connect(lambda change: self.reload() if change == Change.LOADED and self.isVisible() else None)

    def present(self) -> None:
        self.show()
        self.raise_()
        self.reload()

    def reload(self) -> None:
        kit = self._document.kit

        def show(found: tuple[list[int], dict[str, int]]) -> None:
            numbers, kits = found
            self.layouts = LibraryModel(self._finder.library, kit, numbers, self.devicePixelRatioF())
            self.view.setModel(self.layouts)
            self.view.selectionModel().selectionChanged.connect(self._enable_buttons)
            self._enable_buttons()
            others = "".join(
                f", and {count:,} {name} ones that are not" for name, count in kits.items() if name != kit.name
            )
            self.summary.setText(
                f"{len(numbers):,} {kit.name} layouts are shown{others}. Kept in {self._finder.library.folder}"
            )

        def end(failure: Exception | None) -> None:
            if failure:
                self.summary.setText(explain(failure))

        self._worker.submit(
            "browse", lambda: [(self._finder.library.numbers(kit.name), self._finder.library.kits())], show, end
        )

    def add_design(self) -> None:
        layout, name = self._document.layout, self._document.file.name

        def work(library: Library) -> Iterator[IndexProgress]:
            if not layout.placed:
                raise LayoutError("the open design has no boxes yet")
            added = library.add([(name, labels_only(layout))])
            yield IndexProgress(added=added, known=1 - added)

        self._add(work)

    def add_files(self) -> None:
        self.add_places([Path(name) for name in QFileDialog.getOpenFileNames(self, "Add files", "", PATTERNS)[0]])

    def add_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Add a folder"):
            self.add_places([Path(name)])

    def add_places(self, places: Sequence[Path]) -> None:
        if places:
            self._add(lambda library: index_files(library, places))

    def _add(self, work: Callable[[Library], Iterator[IndexProgress]]) -> None:
        if self._worker.busy("index"):
            self.outcome.setText("Still adding. Wait for it, or cancel it first.")
            return
        self._show_tally(IndexProgress())
        self._working.show()
        self._worker.submit("index", lambda: work(self._finder.library), self._show_tally, self._finished)

    def _show_tally(self, tally: IndexProgress) -> None:
        self._tally = tally
        self.progress.setRange(0, tally.files if tally.files > 1 else 0)
        self.progress.setValue(tally.files_done)
        self.outcome.setText(str(tally))
        self.problems.setPlainText("\n".join((*tally.problems, *tally.notes)[:1000]))
        self.problems.setVisible(bool(tally.problems or tally.notes))

    def _cancel(self) -> None:
        self._worker.cancel("index")
        self.outcome.setText(f"Cancelled. What was added so far stays: {self._tally}")
        self._finished(None)

    def _finished(self, failure: Exception | None) -> None:
        self._working.hide()
        if failure:
            self.outcome.setText(explain(failure))
        self._changed()

    def _changed(self) -> None:
        self.reload()
        if self._finder.hits:
            self._finder.refresh()

    def _selected(self) -> list[int]:
        return [self.layouts.numbers[place.row()] for place in self.view.selectedIndexes()] if self.layouts else []

    def _enable_buttons(self) -> None:
        for text in ("Open", "Remove"):
            self.buttons[text].setEnabled(self.view.selectionModel().hasSelection())

    def _open(self) -> None:
        if self.layouts and (numbers := self._selected()) and (loaded := self.layouts.load(numbers[0])):
            self.opening.emit(loaded[0].layout)

    def _remove(self) -> None:
        if not (numbers := self._selected()):
            return
        question = f"Remove the selection ({len(numbers):,}) from the library? Files on disk are not touched."
        if (
            messages.ask(self, QMessageBox.Icon.Question, question, messages.Answer.Yes | messages.Answer.No)
            == messages.Answer.Yes
        ):
            self._finder.library.remove(numbers)
            self.outcome.setText(f"{len(numbers):,} removed")
            self._changed()
