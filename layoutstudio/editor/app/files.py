"""The open files: New, Open, Save, Close, the questions that guard unsaved work, and recovery after a crash."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path

from psygnal import Signal
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox

from layoutstudio import formats
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.open_file import OpenFile
from layoutstudio.editor.core.recovery import read_snapshot
from layoutstudio.editor.dialogs.encoding import ask_encoding
from layoutstudio.editor.dialogs.mapping import MappingDialog
from layoutstudio.editor.dialogs.new import NewDialog
from layoutstudio.editor.qt import messages
from layoutstudio.editor.qt.file_patterns import PATTERNS
from layoutstudio.editor.qt.messages import Answer, Icon
from layoutstudio.editor.qt.underlay import is_picture, with_underlay
from layoutstudio.layout import review
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import find_kit, kit_of
from layoutstudio.layout.mapping import foreign_labels
from layoutstudio.layout.model import Layout

from .autosave import Autosave
from .window import MainWindow

OURS = {".jsonl.gz": "jsonl.gz", ".jsonl": "jsonl", ".json": "json"}


class Files:
    """Holds the open files, one a tab, and carries out the File menu."""

    changed = Signal()

    def __init__(
        self, frame: MainWindow, document: Document, say: Callable[[str], None], has_ghosts: Callable[[], bool]
    ) -> None:
        self._has_ghosts = has_ghosts
        self.all: list[OpenFile] = []
        self.folder: Path = next((path.parent for path in frame.preferences.recent), Path())
        self.autosave = Autosave(frame, document, say)
        self._frame, self._document, self._say = frame, document, say

    # Tabs

    def add(self, file: OpenFile) -> None:
        """In a new tab, or in the place of one that nothing was done in."""
        present = self._document.file
        replacing = present in self.all and present.is_blank and not self._has_ghosts()
        taken = {other.name for other in self.all if not (replacing and other is present)}
        file.untitled = next(
            name for name in ("Untitled", *(f"Untitled {n}" for n in range(2, len(taken) + 3))) if name not in taken
        )
        self._document.show(file)
        if replacing:
            self.all[self.all.index(present)] = file
        else:
            self.all.append(file)
        self.changed.emit()

    def switch_to(self, index: int) -> None:
        if self.all and (file := self.all[index % len(self.all)]) is not self._document.file:
            self._document.show(file)

    def step(self, by: int) -> None:
        self.switch_to(self.all.index(self._document.file) + by)

    def close(self, file: OpenFile | None = None) -> None:
        file = file or self._document.file
        if self.may_discard(file):
            index = self.all.index(file)
            self.all.remove(file)
            if self._document.file is file:
                blank = OpenFile([Layout(1, 1, kit=self._document.kit.name)])
                self._document.show(self.all[min(index, len(self.all) - 1)] if self.all else blank)
            self.autosave.forget(file)
            self.changed.emit()

    def may_discard(self, file: OpenFile) -> bool:
        """True once the file is saved, or the user lets it go."""
        if not file.modified:
            return True
        self.switch_to(self.all.index(file))
        choices = Answer.Save | Answer.Discard | Answer.Cancel
        answer = messages.ask(self._frame, Icon.Warning, f"Save the changes to {file.name}?", choices)
        return self.save() if answer == Answer.Save else answer == Answer.Discard

    # Opening

    def new(self) -> None:
        dialog = NewDialog(self._frame, self._document.kit)
        if dialog.exec():
            self.begin(dialog.chosen())
        dialog.deleteLater()

    def begin(self, layout: Layout) -> None:
        self.add(OpenFile([layout]))

    def open_sample(self, path: Path) -> None:
        self.add(OpenFile(formats.read(path)))

    def choose_and_open(self) -> None:
        if name := QFileDialog.getOpenFileName(self._frame, "Open", str(self.folder), PATTERNS)[0]:
            self.open(Path(name))

    def choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._frame, "Open a labelled set, or pictures", str(self.folder)):
            self.open(Path(name))

    def take(self, dropped: Sequence[Path]) -> None:
        """One picture dropped on a design goes under it. Anything else opens."""
        if self.all and len(dropped) == 1 and is_picture(dropped[0]):
            self._document.edit("Place picture", with_underlay(self._document.layout, dropped[0]))
            return
        for path in dropped:
            self.open(path)

    def _load(self, path: Path, encoding: str | None = None) -> tuple[formats.Loaded, str | None] | None:
        """With the encoding that it was read in, which the user may have been asked for."""

        def load() -> formats.Loaded:
            loaded = formats.load(path, encoding)
            with formats.errors_naming(path):
                if not loaded.layouts:
                    raise LayoutError("there is no layout in it")
                for name in {layout.kit for layout in loaded.layouts if layout.kit is not None}:
                    find_kit(name)
            return loaded

        try:
            if path.suffix.lower() == ".dxf" and path.is_file():
                return self._import_drawing(path, encoding, load)
            return messages.run_with_progress(self._frame, f"Reading {path.name}…", load), encoding
        except formats.NeedsEncoding as error:
            chosen = ask_encoding(self._frame, error)
            return self._load(path, chosen) if chosen else None
        except LayoutError as error:
            messages.ask(self._frame, Icon.Critical, str(error))
            return None

    def _import_drawing(
        self, path: Path, encoding: str | None, load_ours: Callable[[], formats.Loaded]
    ) -> tuple[formats.Loaded, str | None] | None:
        """Somebody else's CAD drawing is shown first, for its layers and its unit to be confirmed."""
        from layoutstudio.editor.dialogs import cad_import  # ezdxf is slow to load

        progress = functools.partial(messages.run_with_progress, self._frame, f"Reading {path.name}…")
        if (drawing := progress(lambda: cad_import.foreign_drawing(path, encoding))) is None:
            return progress(load_ours), encoding
        dialog = cad_import.CadImportDialog(self._frame, path.name, drawing)
        plan = dialog.plan if dialog.exec() else None
        dialog.deleteLater()
        format = next(known for known in formats.FORMATS if known.name == "dxf")
        return (formats.Loaded([plan], format, []), encoding) if plan else None

    def open(self, path: Path, encoding: str | None = None) -> None:
        chosen = self._work_or_source(path.resolve())
        if chosen is None or self._switch_to_open(chosen) or not (read := self._load(chosen, encoding)):
            return
        loaded, encoding = read
        if (path := formats.source_of(chosen, loaded.format, encoding)) != chosen and self._switch_to_open(path):
            return
        self.all = [file for file in self.all if file.path != path or file.modified]
        file = OpenFile(loaded.layouts, path, loaded.format.name if loaded.format.saves_back else "", encoding)
        file.index = review.place_to_resume(loaded.layouts)
        self.add(file)
        self._remember(path)
        if loaded.notes:
            self._say(" ".join(loaded.notes))
        if self._needs_kit(loaded, path):
            self.map_labels()

    def _switch_to_open(self, path: Path) -> bool:
        """False unless it has a tab already, and has not changed on the disk since."""
        earlier = next((file for file in self.all if file.path == path), None)
        if earlier is None or earlier.is_outdated():
            return False
        self.switch_to(self.all.index(earlier))
        return True

    def _work_or_source(self, source: Path) -> Path | None:
        """A PDF holds none of the labels that were drawn on it, so opening it again would look as if they were lost."""
        if (work := self._frame.preferences.saved_work(source)) is None:
            return source
        choices = {Answer.Open: "Go On with Them", Answer.Discard: "Start Again", Answer.Cancel: "Cancel"}
        answer = messages.choose(self._frame, Icon.Question, f"Your labels for {source.name} are in {work}.", choices)
        return work if answer == Answer.Open else source if answer == Answer.Discard else None

    def _needs_kit(self, loaded: formats.Loaded, path: Path) -> bool:
        """Whether to ask what kind of design it is. A labelled set keeps the answer, so it is asked about only once."""
        first, preferences = loaded.layouts[0].underlay, self._frame.preferences
        if loaded.format.name in OURS.values() or (first and first.page):
            return False
        if loaded.format.labelling and (formats.has_review(path) or path in preferences.saved_sets):
            return False
        bare = not any(layout.elements or layout.outline for layout in loaded.layouts)
        return bare or bool(foreign_labels(loaded.layouts, self._document.kit))

    def _remember(self, path: Path) -> None:
        self.folder = path.parent
        self._frame.preferences.remember(path)

    def map_labels(self) -> None:
        file = self._document.file
        is_set = any(known.labelling and known.name == file.format for known in formats.FORMATS)
        is_set |= self._document.is_labelling
        dialog = MappingDialog(self._frame, file.layouts, self._document.kit, is_set)
        if dialog.exec():
            file.edit_all("Map labels", dialog.change())
            self._document.show(file)
        dialog.deleteLater()

    def choose_source(self) -> Layout | None:
        """A design to take labels from."""
        name = QFileDialog.getOpenFileName(self._frame, "Take labels from", str(self.folder), PATTERNS)[0]
        if not name or not (read := self._load(Path(name))):
            return None
        loaded = read[0]
        number, picked, count = 1, True, len(loaded.layouts)
        if count > 1:
            number, picked = QInputDialog.getInt(
                self._frame, "Take labels", f"From which of {count:,} pages?", 1, 1, count
            )
        return loaded.layouts[number - 1] if picked else None

    # Saving

    def save(self) -> bool:
        file = self._document.file
        if file.path is None or (len(file.pages) > 1 and file.format == "json"):
            return self.save_as()
        if changed := file.conflicts():
            names = ", ".join(each.name for each in changed[:3]) + f" and {len(changed) - 3:,} more" * (
                len(changed) > 3
            )
            text = f"{names} {'were' if len(changed) > 1 else 'was'} changed by something else since being read here."
            choices = {Answer.Save: "Save Mine As…", Answer.Discard: "Overwrite It", Answer.Cancel: "Cancel"}
            if (answer := messages.choose(self._frame, Icon.Warning, text, choices)) != Answer.Discard:
                return answer == Answer.Save and self.save_as()
        return self._write(file.path, file.format)

    def save_as(self) -> bool:
        """In our own format, which holds everything. Export writes the others."""
        file = self._document.file
        suffix = ".json" if len(file.pages) == 1 else ".jsonl"
        stem = formats.bare_name(file.name) + " layout" * (file.source is not None and file.format not in OURS.values())
        patterns = f"Layout Studio ({'*.json ' * (len(file.pages) == 1)}*.jsonl *.jsonl.gz)"
        if not (
            name := QFileDialog.getSaveFileName(self._frame, "Save As", str(self.folder / (stem + suffix)), patterns)[0]
        ):
            return False
        if not name.lower().endswith(tuple(OURS)) and not messages.may_replace(
            self._frame, Path(name := name + suffix)
        ):
            return False
        return self._write(Path(name).resolve(), next(OURS[end] for end in OURS if name.lower().endswith(end)))

    def _write(self, path: Path, format: str) -> bool:
        file = self._document.file
        pictured = file.source if not file.format and self._document.is_labelling else None
        try:
            notes = messages.run_with_progress(self._frame, f"Saving {path.name}…", lambda: file.save(path, format))
        except LayoutError as error:
            messages.ask(self._frame, QMessageBox.Icon.Critical, str(error))
            return False
        self._document.changed.emit(Change.SAVED)
        self._remember(path)
        if format not in OURS.values():
            self._frame.preferences.remember_set(path)
        elif pictured:
            self._frame.preferences.remember_work(pictured, path)
        if notes:
            self._say(" ".join(notes))
        return True

    # After a crash

    def offer_recovery(self) -> None:
        found = {}
        for snapshot in self.autosave.orphans():
            try:
                file = read_snapshot(snapshot)
                kit_of(file.page.layout)
                found[snapshot] = file
            except LayoutError as error:
                self._say(f"Some unsaved work could not be brought back: {error}")
        if not found:
            return
        names = (f.name if f.source else f"an untitled {kit_of(f.page.layout).title.lower()}" for f in found.values())
        text = f"Layout Studio was not closed, and has unsaved work in: {', '.join(names)}."
        choices = {Answer.Open: "Bring It Back", Answer.Discard: "Throw It Away", Answer.Cancel: "Ask Next Time"}
        answer = messages.choose(self._frame, Icon.Question, text, choices)
        for file in found.values() if answer == Answer.Open else ():
            self.add(file)
        if answer != Answer.Cancel and self.autosave.flush():
            for snapshot in found:
                snapshot.unlink(missing_ok=True)
