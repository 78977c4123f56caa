"""The dialog that takes a list of elements to arrange."""

from PySide6.QtWidgets import (
    QDialog,
    QLabel,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from layoutstudio.editor.core.document import Document
from layoutstudio.editor.qt.widgets import dialog_buttons, note
from layoutstudio.engine.api import check_arrangeable
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.listing import example, parse_listing
from layoutstudio.layout.model import Element


class ArrangeDialog(QDialog):
    """Takes the list. It stays open until the list makes sense, so that nothing typed is lost."""

    def __init__(self, parent: QWidget, document: Document, text: str) -> None:
        layout, kit = document.layout, document.kit
        super().__init__(parent, windowTitle="Arrange a list", minimumWidth=520)
        self._layout, self._kit, self.elements = layout, kit, list[Element]()
        self.text, self.problem = (
            QLineEdit(text, placeholderText=example(kit), accessibleName="What is needed"),
            note(name="problem"),
        )
        self.text.selectAll()
        column = QVBoxLayout(self, spacing=8)
        column.addWidget(QLabel("What is needed? A size after a label is kept."))
        column.addWidget(self.text)
        column.addWidget(self.problem)
        column.addWidget(note(f"Labels: {', '.join(kit.names)}"))
        column.addWidget(dialog_buttons(self, "Arrange"))

    def accept(self) -> None:
        try:
            self.elements = parse_listing(self.text.text(), self._kit)
            check_arrangeable(self._layout, self._kit, self.elements)
        except LayoutError as error:
            self.problem.setText(error.sentence)
            self.adjustSize()
        else:
            super().accept()
