"""The section for position and size."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction

from layoutstudio.editor.core.document import Document
from layoutstudio.editor.qt.widgets import button
from layoutstudio.layout import edits, stacks
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element
from layoutstudio.layout.plan.furnishing.edits import pinned
from layoutstudio.layout.plan.obstacles import own_box, with_own_box
from layoutstudio.layout.plan.openings import in_wall
from layoutstudio.layout.properties import Sizing
from layoutstudio.layout.screen_frame import with_height

from .controls import Choice, LabelledNumber
from .section import InspectorSection, common

SIZINGS: dict[Sizing, str] = {"fixed": "Fixed", "hug": "Hug", "fill": "Fill"}
MOST_SIZED = 200  # in a larger selection, finding the sizings that all have would take too long


class GeometrySection(InspectorSection):
    """X, Y, width and height of the selection or the page; alignment; and hug, fill or fixed."""

    def __init__(self, document: Document, alignment: Sequence[QAction]) -> None:
        super().__init__(document)
        self.fields = [
            LabelledNumber("X", "X"),
            LabelledNumber("Y", "Y"),
            LabelledNumber("Width", "W", 0.01),
            LabelledNumber("Height", "H", 0.01),
        ]
        self.sizings = Choice("Width: fixed, hug or fill"), Choice("Height: fixed, hug or fill")
        buttons = [button(action, "tight", Qt.ToolButtonStyle.ToolButtonIconOnly) for action in alignment]
        for each in buttons:
            each.setIconSize(QSize(16, 16))
        self._alignment = self.add_row(*buttons)
        self._position = self.add_row(*self.fields[:2])
        self.add_row(*self.fields[2:])
        self._sizing_row = self.add_row(*self.sizings)
        for place, field in enumerate(self.fields):
            field.valueChanged.connect(partial(self._set_number, place))
        for axis, choice in enumerate(self.sizings):
            choice.chosen.connect(partial(self._set_sizing, axis))

    @property
    def _opening(self) -> Element | None:
        """The one whose length can be set."""
        opening = None if self.document.selected else next(iter(self.document.selected_openings), None)
        return None if opening and opening.locked else opening

    @property
    def _obstacle(self) -> Element | None:
        """Or the piece of furniture, which is sized in the same way."""
        layout, selection = self.document.layout, self.document.selection
        pieces = (pinned(piece) for piece in layout.furniture if selection == {piece.key})
        return next((each for each in (*layout.obstacles, *pieces) if selection == {each.key}), None)

    def _bounds(self) -> Box | None:
        if obstacle := self._obstacle:
            return Box(*obstacle.bounds[:2], *own_box(obstacle)[2:])
        selected = self.document.selected or self.document.selected_fixtures[:1]
        placed = [e for e in selected if e.box and not e.locked] or [e for e in selected if e.box]
        return edits.bounds_of(placed) if placed else None if selected else self.document.layout.canvas

    def show_numbers(self) -> Box | None:
        bounds = self._bounds()
        for place, field in enumerate(self.fields):
            field.show_value(bounds[place] if bounds else 0)
        return bounds

    def show_values(self, selected: Sequence[Element]) -> None:
        document, opening = self.document, self._opening
        editable = any(not element.locked for element in (*selected, *filter(None, [self._obstacle])))
        for field in self.fields:
            field.units = document.units if document.mode.real_lengths else None
            field.setSingleStep(document.step)
        bounds = self.show_numbers()
        for place, field in enumerate(self.fields):
            along = opening is not None and place == 2 + (opening.bounds.height > opening.bounds.width)
            field.setEnabled(bounds is not None and (editable or along or (not document.selection and place >= 2)))
        self._alignment.setVisible(bool(selected))
        self._position.setVisible(bool(document.selection))
        offered = self._sizings_of(selected) if editable and self.is_wireframe and len(selected) <= MOST_SIZED else []
        self._sizing_row.setVisible(len(offered) > 1)
        for axis, choice in enumerate(self.sizings if len(offered) > 1 else ()):
            sizings = (element.sizing[axis] if element.sizing else "fixed" for element in selected)
            present = common(each if each in offered else "fixed" for each in sizings)  # with no stack to fill
            choice.show_value([(f"{SIZINGS[each]} {('width', 'height')[axis]}", each) for each in offered], present)

    def _sizings_of(self, selected: Sequence[Element]) -> list[Sizing]:
        each_has = [stacks.sizings_for(self.document.layout, e, self.document.kit) if e.box else [] for e in selected]
        return [sizing for sizing in SIZINGS if all(sizing in choices for choices in each_has)]

    def _set_sizing(self, axis: int, sizing: Sizing) -> None:
        document = self.document
        self.edit("Change sizing", lambda: stacks.set_sizing(document.layout, document.selection, axis, sizing))

    def _set_number(self, place: int, value: float) -> None:
        document, layout, bounds = self.document, self.document.layout, self._bounds()
        if bounds is None or len(set(map(self.fields[place].textFromValue, (value, bounds[place])))) == 1:
            return
        target = Box(*bounds[:place], value, *bounds[place + 1 :])
        if opening := self._opening:
            resized = in_wall(document.building, opening, bounds.centre, value)
            self.edit("Resize", lambda: layout.updating(filter(None, [resized])))
        elif (obstacle := self._obstacle) and place >= 2:
            sized = with_own_box(obstacle, Box(*own_box(obstacle)[:2], *target[2:]))
            self.edit("Resize", lambda: layout.updating([sized]))
        elif obstacle:
            self.edit("Move", lambda: layout.updating([obstacle.at(Box(*target[:2], *obstacle.bounds[2:]))]))
        elif document.selection and place >= 2:
            self.edit("Resize", lambda: document.mode.resize(layout, document.selection, place - 2, value))
        elif document.selection:
            self.edit("Move", lambda: edits.fit(layout, document.selection, target))
        else:
            self.edit("Resize canvas", lambda: replace(with_height(layout, target.height), width=target.width))
