"""The sheet of keyboard shortcuts."""

from collections.abc import Iterable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import (
    QDialog,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)


class ShortcutSheet(QDialog):
    """Lists what each key does, under the titles of the menus."""

    def __init__(self, parent: QWidget, groups: Iterable[tuple[str, list[tuple[str, str]]]]) -> None:
        super().__init__(parent, windowTitle="Keyboard shortcuts")
        self.tree = QTreeWidget(columnCount=2, headerHidden=True, frameShape=QTreeWidget.Shape.NoFrame)
        for title, rows in groups:
            group = QTreeWidgetItem(self.tree, [title])
            group.addChildren([QTreeWidgetItem(list(row)) for row in rows])
        self.tree.expandAll()
        self.tree.resizeColumnToContents(0)
        QVBoxLayout(self).addWidget(self.tree)
        self.tree.setAccessibleName("Shortcuts")
        self.resize(QSize(600, 620).boundedTo(parent.size()))
