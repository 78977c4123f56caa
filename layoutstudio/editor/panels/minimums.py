"""The plan panel's settings: the least width and area of each type of room."""

from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QGridLayout,
    QLabel,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from layoutstudio.editor.qt.widgets import dialog_buttons, note
from layoutstudio.layout.plan.room_types import minimum_of, types_of
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.units import METRES, is_imperial

LIMITS = (0.3, 10), (0.2, 200)  # of a width in metres, and of an area in square metres


class MinimumSizesDialog(QDialog):
    """Edits the least width and area of each type of room.

    The sizes belong to the plan, so the check and the proposals use them wherever it is opened.
    """

    def __init__(self, parent: QWidget, building: Building) -> None:
        super().__init__(parent, windowTitle="Minimum sizes", minimumWidth=400, minimumHeight=520)
        unit, self._types = "ft" if is_imperial(building.units) else "m", types_of(building.kit)
        self._factors = METRES[unit], METRES[unit] ** 2
        self.fields: dict[str, list[QDoubleSpinBox]] = {}
        grid = QGridLayout(page := QWidget(), verticalSpacing=4)
        for place, title in enumerate(("Width", "Area"), 1):
            grid.addWidget(QLabel(title), 0, place)
        for line, (name, room_type) in enumerate(self._types.items(), 1):
            grid.addWidget(note(name[:1].upper() + name[1:], ""), line, 0)
            self.fields[name] = []
            for place, (value, factor) in enumerate(
                zip(minimum_of(room_type, building.layout), self._factors, strict=True)
            ):
                field = QDoubleSpinBox(suffix=f" {unit}{'²' * place}", singleStep=0.5 if place else 0.1)
                field.setAccessibleName(f"Least {'area' if place else 'width'} of a {name}")
                field.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
                field.setRange(*(limit / factor for limit in LIMITS[place]))
                field.setValue(value / factor)
                grid.addWidget(field, line, place + 1)
                self.fields[name].append(field)
        scroller, buttons = QScrollArea(widgetResizable=True), dialog_buttons(self, "Apply")
        scroller.setWidget(page)
        reset = buttons.addButton("Usual Sizes", QDialogButtonBox.ButtonRole.ResetRole)
        reset.setAutoDefault(False)
        reset.clicked.connect(self.reset)
        column = QVBoxLayout(self, spacing=8)
        column.addWidget(note("Measured to the middles of the walls. A brief may ask for a smaller room."))
        column.addWidget(scroller, 1)
        column.addWidget(buttons)

    def _usual(self, name: str) -> list[float]:
        least = self._types[name].width.least, self._types[name].area.least
        return [round(value / factor, 2) for value, factor in zip(least, self._factors, strict=True)]

    def reset(self) -> None:
        for name, fields in self.fields.items():
            for field, value in zip(fields, self._usual(name), strict=True):
                field.setValue(value)

    @property
    def minimums(self) -> tuple[tuple[str, float, float], ...]:
        """Those that are not the usual ones, in metres."""
        values = {name: [round(field.value(), 2) for field in fields] for name, fields in self.fields.items()}
        return tuple(
            (name, round(width * self._factors[0], 3), round(area * self._factors[1], 3))
            for name, (width, area) in values.items()
            if [width, area] != self._usual(name)
        )
