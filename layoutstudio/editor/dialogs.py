"""The editor's dialogs."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ..engine.arrange import check_arrangeable
from ..layout.errors import LayoutError
from ..layout.kit import Kit, find_kit, kit_folders
from ..layout.listing import parse_listing
from ..layout.model import Element, Layout
from .inspector import NumberField
from .widgets import note

Answer = QMessageBox.StandardButton


def ask(parent: QWidget, icon: QMessageBox.Icon, text: str, buttons: QMessageBox.StandardButton = Answer.Ok) -> int:
    """A message box whose text stays text, whatever a file's name or contents put in it."""
    box = QMessageBox(icon, "Layout Studio", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box.exec()


def _buttons(dialog: QDialog, verb: str) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


class NewDialog(QDialog):
    def __init__(self, parent: QWidget, kit: Kit) -> None:
        super().__init__(parent, windowTitle="New layout", minimumWidth=440)
        self.kits, self.presets, self._terms = QComboBox(), QListWidget(), note()
        self.size_fields = NumberField("Width", 0.01), NumberField("Height", 0.01)
        for name in kit_folders():
            try:
                self.kits.addItem(find_kit(name).title, name)
            except LayoutError:
                continue  # `doctor` says what is wrong with it
        form = QFormLayout(self, verticalSpacing=10)
        form.addRow("Kit", self.kits)
        form.addRow("Canvas", self.presets)
        form.addRow("Width", self.size_fields[0])
        form.addRow("Height", self.size_fields[1])
        form.addRow(self._terms)
        form.addRow(_buttons(self, "Create"))
        self.kits.setCurrentIndex(self.kits.findData(kit.name))
        self.kits.currentIndexChanged.connect(self._show_kit)
        self.presets.currentRowChanged.connect(self._show_preset)
        self.presets.itemDoubleClicked.connect(self.accept)
        self._show_kit()

    def _show_kit(self) -> None:
        kit = find_kit(self.kits.currentData())
        self.presets.clear()
        self.presets.addItems([f"{p.name}  ({p.width:g} × {p.height:g} {kit.units})" for p in kit.presets])
        self.presets.setCurrentRow(0)
        self._terms.setText(kit.terms)

    def _show_preset(self, row: int) -> None:
        if row >= 0:
            preset = find_kit(self.kits.currentData()).presets[row]
            self.size_fields[0].setValue(preset.width)
            self.size_fields[1].setValue(preset.height)

    def chosen(self) -> Layout:
        return Layout(self.size_fields[0].value(), self.size_fields[1].value(), kit=self.kits.currentData())


class ArrangeDialog(QDialog):
    """Stays open until the list makes sense, so that nothing typed is lost."""

    def __init__(self, parent: QWidget, layout: Layout, kit: Kit, text: str) -> None:
        super().__init__(parent, windowTitle="Arrange a list", minimumWidth=520)
        self._layout, self._kit, self.elements = layout, kit, list[Element]()
        example = f"1 {kit.names[2 % len(kit.names)]}, 2 {kit.names[0]}s, 1 {kit.names[3 % len(kit.names)]} 200x48"
        self.text, self.problem = (
            QLineEdit(text, placeholderText=example, accessibleName="What is needed"),
            note(name="problem"),
        )
        self.text.selectAll()
        column = QVBoxLayout(self, spacing=8)
        column.addWidget(QLabel("What is needed? A size after a label is kept."))
        column.addWidget(self.text)
        column.addWidget(self.problem)
        column.addWidget(note(f"Labels: {', '.join(kit.names)}"))
        column.addWidget(_buttons(self, "Arrange"))

    def accept(self) -> None:
        try:
            self.elements = parse_listing(self.text.text(), self._kit)
            check_arrangeable(self._layout, self._kit, self.elements)
        except LayoutError as error:
            self.problem.setText(error.sentence)
        else:
            super().accept()


class ShortcutSheet(QDialog):
    def __init__(self, parent: QWidget, groups: Iterable[tuple[str, list[tuple[str, str]]]]) -> None:
        super().__init__(parent, windowTitle="Keyboard shortcuts")
        self.tree = QTreeWidget(columnCount=2, headerHidden=True, frameShape=QTreeWidget.Shape.NoFrame)
        for title, rows in groups:
            group = QTreeWidgetItem(self.tree, [title])
            group.addChildren([QTreeWidgetItem(list(row)) for row in rows])
        self.tree.expandAll()
        self.tree.resizeColumnToContents(0)
        QVBoxLayout(self).addWidget(self.tree)
        self.resize(560, 620)
