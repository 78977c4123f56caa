"""The section for what holds for a whole plan: the thickness of its walls, and where north is."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from layoutstudio.editor.core.document import Document
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.units import length_text

from .controls import LabelledNumber
from .section import InspectorSection

THICKEST = 1.0  # metres


class ShellSection(InspectorSection):
    """Edits a plan's wall thicknesses and north. It is shown while nothing is selected."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.outer = LabelledNumber("Thickness of the outer walls", "Outer", 0)
        self.inner = LabelledNumber("Thickness of the inner walls", "Inner", 0)
        self.north = LabelledNumber("North, in degrees clockwise from up", "North°", -360, 360)
        self.add_row(self.outer, self.inner)
        self.add_row(self.north)
        self.outer.valueChanged.connect(partial(self._set_thickness, "outer_wall_thickness"))
        self.inner.valueChanged.connect(partial(self._set_thickness, "inner_wall_thickness"))
        self.north.valueChanged.connect(self._set_north)

    def applies(self, selected: Sequence[Element]) -> bool:
        return presentation_of(self.document.mode).has_walls and not self.document.selection

    def show_values(self, selected: Sequence[Element]) -> None:
        building = self.document.building
        for field, value in ((self.outer, building.outer_thickness), (self.inner, building.inner_thickness)):
            field.units = building.units
            field.setSingleStep(0.01 * building.metre)
            field.show_value(value)
        self.north.show_value((building.layout.north or 0) % 360)

    def _set_north(self, degrees: float) -> None:
        self.edit("Turn north", lambda: replace(self.document.layout, north=degrees % 360 or None))

    def _set_thickness(self, name: str, thickness: float) -> None:
        def changed() -> Layout:
            building = self.document.building
            if thickness > (most := THICKEST * building.metre):
                raise LayoutError(f"a wall is at most {length_text(most, building.units)} thick")
            field: dict[str, Any] = {name: thickness}
            return replace(building.layout, **field)

        self.edit("Change wall thickness", changed)
