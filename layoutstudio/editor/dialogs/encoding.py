"""Asks for the encoding of a file that is not UTF-8."""

from PySide6.QtWidgets import QInputDialog, QWidget

from layoutstudio.editor.qt import messages
from layoutstudio.editor.qt.messages import Answer, Icon
from layoutstudio.formats import NeedsEncoding

ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "gbk": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
}


def ask_encoding(parent: QWidget, error: NeedsEncoding) -> str | None:
    """One of the usual ones, or any name that is typed. None if the user cancels."""
    answers = {Answer.Retry: "Choose Its Encoding…", Answer.Cancel: "Cancel"}
    if messages.choose(parent, Icon.Warning, str(error), answers) != Answer.Retry:
        return None
    choices = {f"{language} ({name})": name for name, language in ENCODINGS.items()}
    typed, sure = QInputDialog.getItem(parent, "Encoding", "The text was written in", list(choices), 0, True)
    return choices.get(typed, typed.strip()) if sure else None
