"""The dialog that sets up a plan's PDF sheets, with a preview of the first."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLabel, QLineEdit, QWidget

from layoutstudio.drawing.page import building_of
from layoutstudio.drawing.paper import PAPERS, SheetSettings
from layoutstudio.drawing.plan.sheet_drawing import draw_sheet
from layoutstudio.drawing.plan.sheets import BETWEEN, SCALES, lay_out
from layoutstudio.editor.qt.painting import fitted_picture
from layoutstudio.editor.qt.surface import QtSurface
from layoutstudio.editor.qt.widgets import dialog_buttons, note
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout

PREVIEW = QSize(560, 396)
PAUSE = 200  # milliseconds after typing
_INCHES = {24: "½", 48: "¼", 64: "³⁄₁₆", 96: "⅛", 128: "³⁄₃₂", 192: "¹⁄₁₆"}  # to the foot


class SheetContents(NamedTuple):
    """The layouts to print, and how many of them share a sheet."""

    layouts: list[Layout]
    per_sheet: int = 1


class SheetDialog(QDialog):
    """Asks what to print, under which title, on which paper and at which scale."""

    def __init__(self, parent: QWidget, choices: Mapping[str, SheetContents], title: str, feet: bool) -> None:
        super().__init__(parent, windowTitle="Export PDF")
        self._choices, self.title = choices, QLineEdit(title, maxLength=200)
        self.contents, self.papers, self.scales = QComboBox(), QComboBox(), QComboBox()
        self.contents.addItems(list(choices))
        self.papers.addItem("A4 or A3, as it fits", None)
        for paper in PAPERS:
            self.papers.addItem(paper, paper)
        self.scales.addItem("The largest usual one that fits", None)
        for imperial in (feet, not feet):
            for scale in sorted(SCALES[imperial] + BETWEEN[imperial]):
                inches = f" ({_INCHES[scale]} inch to the foot)" if scale in _INCHES else ""
                self.scales.addItem(f"1:{scale}{inches}", scale)
        self._preview, self.outcome = QLabel(alignment=Qt.AlignmentFlag.AlignCenter), note()
        self._preview.setFixedSize(PREVIEW)
        self._buttons, form = dialog_buttons(self, "Export"), QFormLayout(self, verticalSpacing=8)
        form.addRow(self._preview)
        for label, field in zip(
            ("Title", "Print", "Paper", "Scale"), (self.title, self.contents, self.papers, self.scales), strict=True
        ):
            form.addRow(label, field)
        form.setRowVisible(self.contents, len(choices) > 1)
        form.addRow(self.outcome)
        form.addRow(self._buttons)
        self._typing = QTimer(self, singleShot=True, interval=PAUSE)
        self.title.textEdited.connect(lambda: self._typing.start())
        for signal in (
            self._typing.timeout,
            *(box.currentIndexChanged for box in (self.contents, self.papers, self.scales)),
        ):
            signal.connect(self._show_preview)
        self._show_preview()

    def chosen(self) -> tuple[list[Layout], float | None, SheetSettings]:
        """The layouts, the scale and the rest."""
        layouts, per_sheet = self._choices[self.contents.currentText()]
        return (
            layouts,
            self.scales.currentData(),
            SheetSettings(self.papers.currentData(), self.title.text(), per_sheet),
        )

    def _show_preview(self) -> None:
        layouts, scale, settings = self.chosen()
        buildings = (building_of(layout, kit_of(layout)) for layout in layouts)
        first = [building for _, building in zip(range(settings.per_sheet), filter(None, buildings), strict=False)]
        export = next(b for b in self._buttons.buttons() if b.text() == "Export")
        try:
            sheets = lay_out(first, settings, scale)
        except LayoutError as error:
            self._preview.clear()
            self.outcome.setText(error.sentence)
            export.setEnabled(False)
            return
        picture, painter = fitted_picture(Box(0, 0, *sheets[0].size), PREVIEW, self.devicePixelRatioF())
        draw_sheet(
            QtSurface(painter), sheets[0], settings.title, 1, len(sheets) + (len(layouts) - 1) // settings.per_sheet
        )
        painter.end()
        self._preview.setPixmap(picture)
        self.outcome.setText(f"1:{sheets[0].scale:g} on {sheets[0].paper}. Print it at actual size.")
        export.setEnabled(True)
