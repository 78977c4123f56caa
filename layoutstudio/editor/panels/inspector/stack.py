"""The section for a stack's settings."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel

from layoutstudio.editor.core.document import Document
from layoutstudio.layout import stacks
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import tree_of

from .controls import Choice, IconButton, LabelledNumber, Segments
from .section import InspectorSection, common

DIRECTIONS = (("column", "arrow-down", "Column"), ("row", "arrow-right", "Row"), ("grid", "view-grid-outline", "Grid"))
SIDES = ("Top", "Right", "Bottom", "Left")
ACROSS, DOWN = ("Left", "Centre", "Right"), ("Top", "Middle", "Bottom")
PLACES = ("start", "center", "end")


class StackSection(InspectorSection):
    """Sets direction, gaps, padding, alignment and columns. For what is no stack yet, it offers to make one."""

    def __init__(self, document: Document, actions: Mapping[str, QAction]) -> None:
        super().__init__(document)
        self.add, self.remove = IconButton("plus", actions["stack"].toolTip()), IconButton("minus", "Remove the stack")
        self.direction, self.wrap = Segments(DIRECTIONS), IconButton("wrap", "Wrap onto more lines", checkable=True)
        self.gap, self.row_gap = LabelledNumber("Gap", "Gap", 0), LabelledNumber("Gap between lines", "Lines", 0)
        self.columns = LabelledNumber("Columns", "Cols", 1, 1000)
        self.padding = [LabelledNumber(f"{side} padding", side[0], 0) for side in SIDES]
        self.align, self.justify = Choice("Alignment across the stack"), Choice("Alignment along the stack")
        self.add_row(QLabel("Stack", objectName="section"), self.add, self.remove, stretch=(1, 0, 0))
        self._rows = [
            self.add_row(self.direction, self.wrap, self.columns, stretch=(1, 0, 1)),
            self.add_row(self.gap, self.row_gap),
            self.add_row(self.align, self.justify),
            self.add_row(QLabel("Padding", objectName="small", alignment=Qt.AlignmentFlag.AlignBottom)),
            self.add_row(*self.padding),
        ]
        for button, name in ((self.add, "stack"), (self.remove, "unstack")):
            button.setObjectName("tight")
            button.clicked.connect(actions[name].trigger)
        self.direction.chosen.connect(lambda direction: self._set("Stack direction", direction=direction))
        self.wrap.clicked.connect(lambda wrap: self._set("Wrap stack", wrap=wrap))
        self.gap.valueChanged.connect(lambda gap: self._set("Stack gap", gap=gap))
        self.row_gap.valueChanged.connect(lambda gap: self._set("Stack gap", row_gap=gap))
        self.columns.valueChanged.connect(lambda count: self._set("Grid columns", columns=round(count)))
        self.align.chosen.connect(lambda align: self._set("Align stack", align=align))
        self.justify.chosen.connect(lambda justify: self._set("Align stack", justify=justify))
        for side, field in enumerate(self.padding):
            field.valueChanged.connect(partial(self._set_padding, side))

    def applies(self, selected: Sequence[Element]) -> bool:
        tree = tree_of(self.document.layout)
        return self.is_wireframe and (len(selected) > 1 or any(e.stack or tree.children(e) for e in selected))

    def show_values(self, selected: Sequence[Element]) -> None:
        settings = {element.stack for element in selected if element.stack}
        all_stacks = all(element.stack for element in selected)
        self.add.setVisible(not all_stacks or len(selected) > 1)
        self.remove.setVisible(all_stacks)
        self.setEnabled(any(not element.locked for element in selected))
        for row in self._rows:
            row.setVisible(all_stacks)
        if not all_stacks:
            return
        direction, wraps = common(stack.direction for stack in settings), all(stack.wrap for stack in settings)
        self.direction.show_value(direction)
        self.wrap.setVisible(direction == "row")
        self.wrap.setChecked(wraps)
        self.columns.setVisible(direction == "grid")
        self.columns.show_value(common(stack.columns for stack in settings))
        self.gap.show_value(common(stack.gap for stack in settings))
        self.row_gap.setVisible(direction == "grid" or (direction == "row" and wraps))
        self.row_gap.show_value(common(stack.gap if stack.row_gap is None else stack.row_gap for stack in settings))
        for side, field in enumerate(self.padding):
            field.show_value(common(stack.padding[side] for stack in settings))
        across, along = (ACROSS, DOWN) if direction == "column" else (DOWN, ACROSS)
        spread = [("Spread", "between")] * (direction != "grid")
        self.align.show_value(list(zip(across, PLACES, strict=True)), common(stack.align for stack in settings))
        self.justify.show_value([*zip(along, PLACES, strict=True), *spread], common(s.justify for s in settings))

    def _set(self, name: str, **settings: Any) -> None:
        self.edit(name, lambda: stacks.change_stack(self.document.layout, self.document.selection, **settings))

    def _set_padding(self, side: int, length: float) -> None:
        """Each stack keeps its other sides."""

        def padded() -> Layout:
            layout = self.document.layout
            for element in self.document.selected:
                if element.stack:
                    padding = (*element.stack.padding[:side], length, *element.stack.padding[side + 1 :])
                    layout = stacks.change_stack(layout, {element.key}, padding=padding)
            return layout

        self.edit("Stack padding", padded)
