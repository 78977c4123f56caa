"""Message boxes, and the progress window of long work."""

import functools
import operator
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import (
    QApplication,
    QMessageBox,
    QProgressDialog,
    QWidget,
)

from layoutstudio.editor.qt.widgets import note

Answer, Icon = QMessageBox.StandardButton, QMessageBox.Icon
Result = TypeVar("Result")
AT_ONCE = 0.4  # seconds, within which work needs no progress window


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str, answers: QMessageBox.StandardButton) -> QMessageBox:
    """A message box whose text stays text, whatever a file's name or contents put in it."""
    box = QMessageBox(icon, "Layout Studio", text, answers, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def ask(parent: QWidget, icon: QMessageBox.Icon, text: str, answers: QMessageBox.StandardButton = Answer.Ok) -> int:
    return _box(parent, icon, text, answers).exec()


def choose(parent: QWidget, icon: QMessageBox.Icon, text: str, answers: dict[QMessageBox.StandardButton, str]) -> int:
    """With buttons in words of our own. The first is the default."""
    box = _box(parent, icon, text, functools.reduce(operator.or_, answers))
    for answer, words in answers.items():
        box.button(answer).setText(words)
    box.setDefaultButton(next(iter(answers)))
    return box.exec()


def may_replace(parent: QWidget, path: Path) -> bool:
    """For a name that was changed after the file chooser, which only asked about it as typed."""
    question = f"{path.name} already exists. Replace it?"
    return not path.exists() or ask(parent, Icon.Warning, question, Answer.Yes | Answer.No) == Answer.Yes


def run_with_progress(parent: QWidget, text: str, work: Callable[[], Result]) -> Result:
    """Does long work on another thread, while the window keeps painting but takes no input."""
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work)
        if not wait([future], AT_ONCE).done:
            progress = QProgressDialog(parent, maximum=0, modal=True, windowTitle="Layout Studio")
            progress.setLabel(note(text, ""))
            progress.setCancelButton(None)
            progress.show()
            while not wait([future], 0.02).done:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            progress.close()
            progress.deleteLater()
        return future.result()
