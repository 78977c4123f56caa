"""The inspector: the selection's position, size, label and name, or the canvas's size."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from layoutstudio.editor.core.commands import resize
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.open_file import page_name
from layoutstudio.editor.qt.number_field import NumberField
from layoutstudio.editor.qt.widgets import button
from layoutstudio.formats.native.roundtrip import IMPORTED
from layoutstudio.layout import edits
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element
from layoutstudio.layout.plan.openings import in_wall


class Inspector(QWidget):
    done = Signal()  # Enter was pressed, so the keys belong to the canvas again
    refused = Signal(str)

    def __init__(self, document: Document, alignment: Sequence[QAction]) -> None:
        super().__init__()
        self._document = document
        self.summary = QLabel(
            objectName="heading", indent=0, styleSheet="padding: 0", textFormat=Qt.TextFormat.PlainText
        )
        self.fields = [NumberField("X"), NumberField("Y"), NumberField("Width", 0.01), NumberField("Height", 0.01)]
        self.label = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, accessibleName="Label")
        self.label.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.name = QLineEdit(accessibleName="Name")
        self.locked = QCheckBox("Locked", focusPolicy=Qt.FocusPolicy.TabFocus)
        self._typed_label = self.label.lineEdit() or QLineEdit()

        grid = QGridLayout(horizontalSpacing=6, verticalSpacing=6)
        for place, (letter, field) in enumerate(zip("XYWH", self.fields, strict=True)):
            grid.addWidget(QLabel(letter, objectName="muted"), place // 2, place % 2 * 2, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(field, place // 2, place % 2 * 2 + 1)
            field.valueChanged.connect(partial(self._set_number, place))
            field.lineEdit().returnPressed.connect(self.done)
        for row, (title, widget) in enumerate((("Label", self.label), ("Name", self.name), ("", self.locked)), 2):
            grid.addWidget(QLabel(title, objectName="muted"), row, 0)
            grid.addWidget(widget, row, 1, 1, 3)
        buttons = QHBoxLayout(spacing=0)
        for action in alignment:
            buttons.addWidget(button(action, style=Qt.ToolButtonStyle.ToolButtonIconOnly))
        column = QVBoxLayout(self, spacing=6)
        column.setContentsMargins(10, 9, 10, 8)
        column.addWidget(self.summary)
        column.addLayout(buttons)
        column.addLayout(grid)
        column.addStretch()

        self.label.textActivated.connect(self._set_label)
        self.label.activated.connect(self.done)
        self._typed_label.editingFinished.connect(self._set_typed_label)
        self.name.editingFinished.connect(self._set_name)
        for typed in (self._typed_label, self.name):
            typed.returnPressed.connect(self.done)
        self.locked.clicked.connect(self._set_locked)
        document.changed.connect(self.refresh)
        self.refresh(Change.LOADED)

    @property
    def _opening(self) -> Element | None:
        return None if self._document.selected else next(iter(self._document.selected_openings), None)

    def _bounds(self) -> Box | None:
        selected = self._document.selected or self._document.selected_openings[:1]
        placed = [e for e in selected if e.box and not e.locked] or [e for e in selected if e.box]
        return edits.bounds_of(placed) if placed else None if selected else self._document.layout.canvas

    def refresh(self, change: Change = Change.SELECTION) -> None:
        document = self._document
        selected, bounds = document.selected, self._bounds()
        editable, opening = any(not element.locked for element in selected), self._opening
        for place, field in enumerate(self.fields):
            with QSignalBlocker(field):
                field.units = document.units if document.mode.real_lengths else None
                field.setValue(bounds[place] if bounds else 0)
                if change != Change.PREVIEW:
                    field.setSingleStep(document.step)
                    along = opening is not None and place == 2 + (opening.bounds.height > opening.bounds.width)
                    field.setEnabled(
                        bounds is not None and (editable or along or (not document.selection and place >= 2))
                    )
        if change == Change.PREVIEW:
            return
        if change == Change.LOADED:
            self.label.clear()
            self.label.addItems([*document.kit.names, *document.foreign_labels])
        what = "Canvas" if not selected else "1 element" if len(selected) == 1 else f"{len(selected)} elements"
        what = (opening.label or "opening").capitalize() if opening else what
        self.summary.setText(what if document.mode.real_lengths else f"{what}, in {document.units}")
        for typed, values in (
            (self._typed_label, {e.label or "" for e in selected}),
            (self.name, {e.name for e in selected} or {page_name(document.layout) if not document.selection else ""}),
        ):
            if not (change == Change.AMENDED and typed.isModified()):
                typed.setText(min(values) if len(values) == 1 else "")
                typed.setPlaceholderText("Mixed" if len(values) > 1 else "")
        with QSignalBlocker(self.label):
            text = self._typed_label.text()
            if not self._typed_label.isModified():
                self.label.setCurrentIndex(self.label.findText(text))
                self._typed_label.setText(text)
        self.label.setEnabled(editable)
        self.name.setEnabled(editable or not (document.selection or IMPORTED in document.layout.extra))
        self.locked.setEnabled(bool(selected))
        self.locked.setChecked(bool(selected) and not editable)

    def start_renaming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def start_relabelling(self) -> None:
        self.label.setFocus()
        self._typed_label.selectAll()

    def _set_number(self, place: int, value: float) -> None:
        document, bounds = self._document, self._bounds()
        if bounds is None or len(set(map(self.fields[place].textFromValue, (value, bounds[place])))) == 1:
            return
        target = Box(*bounds[:place], value, *bounds[place + 1 :])
        if opening := self._opening:
            resized = in_wall(document.building, opening, bounds.centre, value)
            document.edit("Resize", document.layout.updating(filter(None, [resized])))
        elif document.selection and place >= 2:
            try:
                resize(document, place - 2, value)
            except LayoutError as error:
                self.refused.emit(error.sentence)
            self.refresh()
        elif document.selection:
            document.edit("Move", edits.fit(document.layout, document.selection, target))
        else:
            document.edit("Resize canvas", replace(document.layout, width=target.width, height=target.height))

    def _set_label(self, text: str) -> None:
        document = self._document
        self._typed_label.setModified(False)
        document.edit("Relabel", edits.relabel(document.layout, document.selection, text.strip() or None))

    def _set_typed_label(self) -> None:
        if self._typed_label.isModified():
            self._set_label(self.label.currentText())

    def _set_name(self) -> None:
        if self.name.isModified():
            document, name = self._document, self.name.text().strip()
            if document.selection:
                document.edit("Rename", edits.rename(document.layout, document.selection, name))
            else:
                extra = {key: value for key, value in document.layout.extra.items() if key != "id"}
                document.edit("Name page", replace(document.layout, extra=extra | ({"id": name} if name else {})))

    def _set_locked(self, locked: bool) -> None:
        document = self._document
        document.edit("Lock" if locked else "Unlock", edits.lock(document.layout, document.selection, locked))
