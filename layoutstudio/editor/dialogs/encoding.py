"""Asks for the encoding of a file that is not UTF-8."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from layoutstudio.editor.qt.widgets import dialog_buttons, note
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


class EncodingDialog(QDialog):
    """Shows a piece of the text in each usual encoding that it can be in, so that the user picks the one that reads."""

    def __init__(self, parent: QWidget, error: NeedsEncoding) -> None:
        super().__init__(parent, windowTitle="Encoding", minimumWidth=620, minimumHeight=440)
        self.question = note(f"{error.fault}. In which of these does it read right?", "")
        self.rows = QTreeWidget(accessibleName="Encodings", columnCount=2, headerHidden=True, rootIsDecorated=False)
        self.name = QLineEdit(placeholderText="Or type another, such as koi8-r", accessibleName="Encoding")
        for name, language in ENCODINGS.items():
            if (sample := error.sample_in(name)) is not None:
                QTreeWidgetItem(self.rows, [language, sample]).setData(0, Qt.ItemDataRole.UserRole, name)
        self.rows.resizeColumnToContents(0)
        self.rows.setColumnWidth(0, self.rows.columnWidth(0) + 16)
        buttons = dialog_buttons(self, "Open")
        column = QVBoxLayout(self, spacing=8)
        for widget in (self.question, self.rows, self.name, buttons):
            column.addWidget(widget)
        self.rows.currentItemChanged.connect(lambda row: self.name.setText(row.data(0, Qt.ItemDataRole.UserRole)))
        self.rows.doubleClicked.connect(self.accept)


def ask_encoding(parent: QWidget, error: NeedsEncoding) -> str | None:
    """None if the user cancels."""
    dialog = EncodingDialog(parent, error)
    chosen = dialog.name.text().strip() if dialog.exec() else None
    dialog.deleteLater()
    return chosen
