"""Keeps a snapshot of each unsaved file, in a folder that is locked for as long as this process lives."""

import shutil
import uuid
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from layoutstudio import formats
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.open_file import OpenFile
from layoutstudio.editor.core.recovery import write_snapshot
from layoutstudio.layout import paths
from layoutstudio.layout.errors import LayoutError

DELAY = 700  # milliseconds from the first edit that is not in a snapshot; later ones do not put it off


def _lock(folder: Path) -> QLockFile | None:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # only the death of its process frees it, however old it is
    return lock if lock.tryLock(0) else None


class Autosave(QObject):
    """Writes a snapshot soon after each edit, and finds those that a crash left behind."""

    def __init__(self, parent: QObject, document: Document, say: Callable[[str], None]) -> None:
        super().__init__(parent)
        self._document, self._say, self._failing = document, say, False
        self._folder = paths.home() / "autosave" / uuid.uuid4().hex
        self._held: QLockFile | None = None
        self._due: set[OpenFile] = set()
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self.flush)
        document.changed.connect(self._changed)

    def _changed(self, change: Change) -> None:
        if change not in (Change.PREVIEW, Change.SELECTION):
            self.watch(self._document.file)
        if change == Change.SAVED:
            self.flush()

    def watch(self, file: OpenFile) -> None:
        self._due.add(file)
        if not self._timer.isActive():
            self._timer.start()

    def flush(self) -> bool:
        """False if a snapshot could not be written. That is said once, and tried again at the next edit."""
        try:
            for file in list(self._due):
                if file.modified:
                    write_snapshot(file, self._claimed() / f"{file.id}.json")
                    self._due.remove(file)
                else:
                    self.forget(file)
        except LayoutError as error:
            if not self._failing:
                self._say(f"Autosave does not work, so save often. {error}")
            self._failing = True
            return False
        self._failing = False
        return True

    def _claimed(self) -> Path:
        with formats.errors_naming(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
        self._held = self._held or _lock(self._folder)
        return self._folder

    def forget(self, file: OpenFile) -> None:
        self._due.discard(file)
        if self._held:
            (self._folder / f"{file.id}.json").unlink(missing_ok=True)

    def close(self) -> None:
        self._timer.stop()
        self._due.clear()
        if self._held:
            self._held.unlock()
            shutil.rmtree(self._folder, ignore_errors=True)

    def orphans(self) -> list[Path]:
        """The snapshots of editors that are no longer running, the oldest first."""
        found: list[Path] = []
        for folder in self._folder.parent.glob("*/"):
            if folder != self._folder and (lock := _lock(folder)):
                found += (snapshots := list(folder.glob("*.json")))
                lock.unlock()
                if not snapshots:
                    shutil.rmtree(folder, ignore_errors=True)
        return sorted(found, key=lambda path: path.stat().st_mtime_ns)
