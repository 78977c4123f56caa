"""Renaming the rows of a list in place."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QPersistentModelIndex
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QWidget

Index = QModelIndex | QPersistentModelIndex


class RenameDelegate(QStyledItemDelegate):
    """Passes a typed name to `rename` instead of to the model, so that the row only changes if the document does."""

    def __init__(self, parent: QWidget, rename: Callable[[Index, str], None]) -> None:
        super().__init__(parent)
        self._rename = rename

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            self._rename(index, editor.text())
