"""The dialog that starts a new file."""

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QListWidget,
    QWidget,
)

from layoutstudio.editor.qt.number_field import NumberField
from layoutstudio.editor.qt.widgets import dialog_buttons, note
from layoutstudio.layout.kit import DEFAULT_KIT, Kit, find_kit, working_kits
from layoutstudio.layout.model import Layout


class NewDialog(QDialog):
    """Asks for a kit and a canvas size."""

    def __init__(self, parent: QWidget, kit: Kit) -> None:
        super().__init__(parent, windowTitle="New layout", minimumWidth=440)
        self.kits, self.presets, self._terms = QComboBox(), QListWidget(), note()
        self.size_fields = NumberField("Width", 0.01), NumberField("Height", 0.01)
        for known in sorted(working_kits(), key=lambda each: each.name != DEFAULT_KIT):
            self.kits.addItem(known.title, known.name)
        form = QFormLayout(self, verticalSpacing=10)
        form.addRow("Kit", self.kits)
        form.addRow("Canvas", self.presets)
        form.addRow("Width", self.size_fields[0])
        form.addRow("Height", self.size_fields[1])
        form.addRow(self._terms)
        form.addRow(dialog_buttons(self, "Create"))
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
