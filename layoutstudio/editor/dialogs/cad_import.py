"""The dialog that opens a CAD drawing: what each layer holds, the unit, and a preview of the plan that they give."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPolygonF
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QGridLayout,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from layoutstudio import formats
from layoutstudio.editor.qt import messages, theme
from layoutstudio.editor.qt.painting import paint_plan
from layoutstudio.editor.qt.surface import hairline
from layoutstudio.editor.qt.widgets import dialog_buttons, note, tooltip
from layoutstudio.formats.dxf.document import open_document
from layoutstudio.formats.dxf.recognition import CadDrawing, LayerRole, PlanReading, flatten, read_plan
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.units import area_text, length_text, metres_in

ROLES = {
    LayerRole.WALLS: "Walls",
    LayerRole.ROOMS: "Room shapes",
    LayerRole.DOORS: "Doors",
    LayerRole.WINDOWS: "Windows",
    LayerRole.OPENINGS: "Doors and windows",
    LayerRole.COLUMNS: "Columns",
    LayerRole.SHAFTS: "Shafts",
    LayerRole.NAMES: "Names only",
    LayerRole.NONE: "Leave out",
}
UNITS = {"mm": "Millimetres", "cm": "Centimetres", "m": "Metres", "in": "Inches", "ft": "Feet"}
MOST_LAYERS, MOST_STROKES = 300, 20_000  # that are listed, and that the preview draws


def foreign_drawing(path: Path, encoding: str | None) -> CadDrawing | None:
    """None for a drawing that we wrote, which needs no questions."""
    with formats.errors_naming(path):
        document = open_document(path, encoding)
        return None if document.is_ours else flatten(document)


class CadImportDialog(QDialog):
    """Asks what each layer of a CAD drawing holds, and its unit.

    Starts from the reader's own guesses, and reads the plan again at each change.
    """

    def __init__(self, parent: QWidget, name: str, drawing: CadDrawing) -> None:
        super().__init__(parent, windowTitle=f"Import {name}")
        self._drawing = drawing
        self._unit: str | None = None  # until the user chooses one, it is guessed anew for each choice of layers
        self.preview, self.summary, self.remarks = CadPreview(drawing), note(name=""), note()
        self.units, self.roles = QComboBox(accessibleName="The drawing's unit"), dict[str, QComboBox]()
        self._layers = QTreeWidget(headerLabels=["Layer", "Holds"], rootIsDecorated=False, accessibleName="Layers")
        self._buttons = dialog_buttons(self, "Import")
        self._reading = self._read([])
        self._list_layers()
        self._arrange()
        self._show()
        self.units.activated.connect(self._set_unit)

    @property
    def plan(self) -> Layout | None:
        return self._reading.plan if isinstance(self._reading.plan, Layout) else None

    def _arrange(self) -> None:
        grid = QGridLayout(self, horizontalSpacing=14, verticalSpacing=8)
        self._layers.setFixedWidth(340)
        grid.addWidget(self._layers, 0, 0)
        grid.addWidget(self.preview, 0, 1)
        grid.addWidget(note("The drawing's unit", ""), 1, 0)
        grid.addWidget(self.summary, 1, 1)
        grid.addWidget(self.units, 2, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.remarks, 2, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self._buttons, 3, 0, 1, 2)
        grid.setRowStretch(0, 1)
        grid.setColumnStretch(1, 1)
        self.resize(980, 660)

    def _list_layers(self) -> None:
        """Those that make the plan come first, and then the fuller ones."""
        counts, roles = self._drawing.layers, self._reading.roles
        for name in sorted(counts, key=lambda name: (list(ROLES).index(roles[name]), -counts[name]))[:MOST_LAYERS]:
            item, choice = QTreeWidgetItem(self._layers, [name]), QComboBox(accessibleName=f"Layer {name}")
            item.setToolTip(0, tooltip(f"{name}: {counts[name]:,} lines and texts"))
            choice.addItems(list(ROLES.values()))
            choice.setCurrentText(ROLES[roles[name]])
            choice.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            choice.activated.connect(self._read_again)
            item.setSizeHint(1, choice.sizeHint() + QSize(0, 4))
            self._layers.setItemWidget(item, 1, choice)
            self.roles[name] = choice
        self._layers.header().setStretchLastSection(False)
        self._layers.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._layers.setColumnWidth(1, 160)
        self._layers.itemSelectionChanged.connect(
            lambda: self.preview.highlight(next((item.text(0) for item in self._layers.selectedItems()), None))
        )

    def _read(self, layers: list[tuple[str, str]]) -> PlanReading:
        job = formats.Job(layers=layers, unit=self._unit)
        window = self if self.isVisible() else self.parentWidget() or self
        reading = messages.run_with_progress(window, "Finding the rooms…", lambda: read_plan(self._drawing, job))
        self.remarks.setText(" ".join(job.notes))
        return reading

    def _set_unit(self) -> None:
        self._unit = self.units.currentData()
        self._read_again()

    def _read_again(self) -> None:
        chosen = {name: list(ROLES)[choice.currentIndex()] for name, choice in self.roles.items()}
        self._reading = self._read(list({**self._reading.roles, **chosen}.items()))
        self._show()

    def _show(self) -> None:
        reading, unit = self._reading, self._reading.unit.name
        with QSignalBlocker(self.units):
            self.units.clear()
            for name, title in (UNITS if unit in UNITS else {unit: unit.capitalize(), **UNITS}).items():
                self.units.addItem(title, name if name in UNITS else None)
            self.units.setCurrentIndex(max(self.units.findData(unit), 0))
        plan = reading.plan
        self.summary.setText(plan.sentence if isinstance(plan, LayoutError) else _summary(plan))
        for button in self._buttons.buttons():
            button.setEnabled(self.plan is not None or self._buttons.buttonRole(button).name != "AcceptRole")
        self.preview.show_reading(reading)


def _summary(plan: Layout) -> str:
    building = Building(plan, kit_of(plan))
    size = " × ".join(length_text(side, building.units) for side in (plan.width, plan.height))
    kinds = ["room"] * len(plan.elements) + [(each.label or "").removeprefix("front ") for each in plan.fixtures]
    counts = [f"{(count := kinds.count(kind)):,} {kind}{'s' * (count > 1)}" for kind in dict.fromkeys(kinds)]
    what = ", ".join(counts if plan.elements else ["an empty shell", *counts])
    return f"{size}, {area_text(building.shell.area, building.units)}: {what}."


class CadPreview(QWidget):
    """The plan as it would come in, over the drawing's own lines."""

    def __init__(self, drawing: CadDrawing) -> None:
        super().__init__(accessibleName="Preview", minimumWidth=420, minimumHeight=320)
        self._reading: PlanReading | None = None
        self._highlighted: str | None = None
        self._paths = defaultdict[str, QPainterPath](QPainterPath)
        longest = sorted(drawing.strokes, key=lambda stroke: -np.abs(stroke.points[1] - stroke.points[0]).sum())
        for stroke in longest[:MOST_STROKES]:
            self._paths[stroke.layer].addPolygon(QPolygonF([QPointF(*point) for point in stroke.points.tolist()]))

    def show_reading(self, reading: PlanReading) -> None:
        self._reading = reading
        self.update()

    def highlight(self, layer: str | None) -> None:
        self._highlighted = layer
        self.update()

    def _extent(self, reading: PlanReading) -> Box:
        """In the drawing's units: the plan and a little around it, or else all that is drawn."""
        if isinstance(plan := reading.plan, Layout):
            per_unit = metres_in(plan.units or "m") / reading.unit.metres
            extent = Box(*reading.corner, plan.width * per_unit, plan.height * per_unit)
            return extent.grown(0.22 * max(extent[2:]))
        rects = [path.boundingRect() for path in self._paths.values()]
        extent = Box.around(Box(r.x(), r.y(), r.width(), r.height()) for r in rects) if rects else Box(0, 0, 1, 1)
        return extent.grown(0.05 * max(*extent[2:], 1e-6))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.PAPER))
            if (reading := self._reading) is None:
                return
            extent = self._extent(reading)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(*[min(self.width() / extent.width, self.height() / extent.height)] * 2)
            painter.translate(-QPointF(*extent.centre))
            for layer, path in self._paths.items():
                is_used = reading.roles[layer] not in (LayerRole.NONE, LayerRole.NAMES)
                painter.strokePath(path, hairline(painter, "#64748b" if is_used else "#d5dce5"))
            if isinstance(plan := reading.plan, Layout):
                painter.save()
                painter.translate(*reading.corner)
                painter.scale(*[metres_in(plan.units or "m") / reading.unit.metres] * 2)
                paint_plan(painter, Building(plan, kit_of(plan)))
                painter.restore()
            if self._highlighted is not None and self._highlighted in self._paths:
                painter.strokePath(self._paths[self._highlighted], hairline(painter, theme.OTHER, 1.5))
