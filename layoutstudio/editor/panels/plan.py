"""The panel for plans: units and style, the live check, and the room schedule."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QFont
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.widgets import button, note, row
from layoutstudio.layout.plan.check import Fault, Problem, faults
from layoutstudio.layout.plan.schedule import schedule, totals
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.scaling import scaled
from layoutstudio.layout.units import area_text, metres_in, unit_named

UNITS = {"m": "Metres", "cm": "Centimetres", "mm": "Millimetres", "ft": "Feet, inches"}
PAUSE = 120  # milliseconds between checks during a drag


class PlanPanel(QWidget):
    """Sets a plan's units and style, and lists its problems and its rooms."""

    pointed_at = Signal(object)  # a fault's place

    def __init__(self, document: Document, assistant: Assistant, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._document, self._assistant, self.found = document, assistant, list[Fault]()
        self._checked: object = None
        self.units, self.styles = QComboBox(accessibleName="Units"), QComboBox(accessibleName="Regional style")
        for unit, title in UNITS.items():
            self.units.addItem(title, unit)
        self.verdict, self._mend = note(name=""), button(actions["openings"])
        self.faults = QListWidget(wordWrap=True, accessibleName="Problems", focusPolicy=Qt.FocusPolicy.TabFocus)
        self.faults.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rooms = QTreeWidget(columnCount=2, headerHidden=True, rootIsDecorated=False, accessibleName="Rooms")
        self.rooms.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.rooms.header().setStretchLastSection(False)
        self.rooms.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.rooms.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self._terms = note(name="small")
        column = QVBoxLayout(self, spacing=6)
        column.setContentsMargins(10, 8, 8, 6)
        for widget in (row(self.units, self.styles), self.verdict, self.faults, self._mend, self.rooms, self._terms):
            column.addWidget(widget, 1 if widget is self.rooms else 0)

        self._timer = QTimer(self, singleShot=True, interval=PAUSE)
        self._timer.timeout.connect(self.refresh)
        self.units.activated.connect(self._set_units)
        self.styles.activated.connect(self._set_style)
        for signal in (self.faults.itemClicked, self.faults.currentItemChanged):
            signal.connect(self._point)
        self.rooms.itemClicked.connect(
            lambda item: document.select(filter(None, [item.data(0, Qt.ItemDataRole.UserRole)]))
        )
        document.changed.connect(self._changed)
        assistant.changed.connect(self._changed)

    def _changed(self, change: Change | None = None) -> None:
        if not presentation_of(self._document.mode).has_walls:
            return
        if change == Change.LOADED:
            self.styles.clear()
            self.styles.addItem("Any style", None)
            for style in (style for style in self._document.kit.styles if style.title):
                self.styles.addItem(style.title, style.source)
            self._terms.setText(self._document.kit.terms)
        if not self._document.in_gesture:
            self.refresh()
        elif not self._timer.isActive():
            self._timer.start()

    def refresh(self) -> None:
        document, proposal = self._document, self._assistant.proposal
        if self._checked == (document.layout, proposal) or not presentation_of(document.mode).has_walls:
            return
        self._checked, extra = (document.layout, proposal), document.layout.extra
        building = Building(proposal.applied(document.layout), document.kit) if proposal else document.building
        self.units.setCurrentIndex(self.units.findData(unit_named(building.units)))
        self.styles.setCurrentIndex(max(self.styles.findData(extra.get("style", extra.get("source"))), 0))
        self._show_faults(building, "proposal" if proposal else "plan")
        self._show_rooms(building)

    def _show_faults(self, building: Building, what: str) -> None:
        self.found = found = faults(building)
        count = f"{len(found)} problem{'s' * (len(found) > 1)} in this {what}:"
        passed = f"✓ This {what} passes the check." if building.rooms else "The plan is checked as you draw."
        self.verdict.setText(count if found else passed)
        with QSignalBlocker(self.faults):
            self.faults.clear()
            for fault in found:
                self.faults.addItem(QListWidgetItem(theme.icon("alert-outline", "#ea580c"), fault.text))
        self.faults.setVisible(bool(found))
        self.faults.setFixedHeight(min(len(found), 3) * (2 * self.fontMetrics().height() + 8))
        self._mend.setVisible(what == "plan" and any(fault.problem == Problem.UNREACHABLE for fault in found))

    def _show_rooms(self, building: Building) -> None:
        lines, bold = schedule(building), QFont(self.font())
        bold.setBold(True)
        self.rooms.clear()
        for line in (*totals(lines)[::-1], *lines):
            item = QTreeWidgetItem(self.rooms, [line.name, area_text(line.area, building.units)])
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight)
            item.setData(0, Qt.ItemDataRole.UserRole, line.key)
            for place in (0, 1) if line.key is None else ():
                item.setFont(place, bold)

    def _point(self) -> None:
        if (place := self.faults.currentRow()) >= 0:
            self.pointed_at.emit(self.found[place].place)

    def _set_units(self) -> None:
        document, units = self._document, self.units.currentData()
        document.edit("Change units", scaled(document.layout, metres_in(document.units) / metres_in(units), units))

    def _set_style(self) -> None:
        layout = self._document.layout
        self._document.edit("Change style", replace(layout, extra={**layout.extra, "style": self.styles.currentData()}))
