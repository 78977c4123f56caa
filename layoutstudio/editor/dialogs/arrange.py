"""The dialog that takes a list of elements to arrange, or a plan's brief."""

from PySide6.QtWidgets import (
    QDialog,
    QLabel,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from layoutstudio.editor.core.document import Document
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.qt.widgets import dialog_buttons, note
from layoutstudio.engine.api import check_arrangeable, check_brief
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.listing import example, parse_listing
from layoutstudio.layout.model import Element


class ArrangeDialog(QDialog):
    """Takes the list. It stays open until the list makes sense, so that nothing typed is lost."""

    def __init__(self, parent: QWidget, document: Document, text: str) -> None:
        layout, kit, self._presentation = document.layout, document.kit, presentation_of(document.mode)
        super().__init__(parent, windowTitle=self._presentation.list_title, minimumWidth=520)
        self._layout, self._kit, self.elements = layout, kit, list[Element]()  # a brief has none
        self.text, self.problem = (
            QLineEdit(text, placeholderText=example(kit, layout.units), accessibleName="What is needed"),
            note(name="problem"),
        )
        self.text.selectAll()
        column = QVBoxLayout(self, spacing=8)
        column.addWidget(QLabel(self._presentation.list_question))
        column.addWidget(self.text)
        column.addWidget(self.problem)
        column.addWidget(note(f"Labels: {', '.join(kit.names)}"))
        column.addWidget(dialog_buttons(self, "Arrange"))

    def accept(self) -> None:
        try:
            if self._presentation.has_walls:
                check_brief(self._layout, self._kit, self.text.text())
            else:
                self.elements = parse_listing(self.text.text(), self._kit)
                check_arrangeable(self._layout, self._kit, self.elements)
        except LayoutError as error:
            self.problem.setText(error.sentence)
            self.adjustSize()
        else:
            super().accept()
