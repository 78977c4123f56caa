"""The panel for plans: units and style, the live check, and the rooms beside their brief."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QToolButton, QVBoxLayout, QWidget

from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.brief_table import KEY, ROOM, WARNING, BriefTable
from layoutstudio.editor.qt.widgets import button, note, row
from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan.brief import brief_of
from layoutstudio.layout.plan.check import Fault, Problem, Strictness, faults
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.scaling import scaled
from layoutstudio.layout.units import metres_in, unit_named

from .minimums import MinimumSizesDialog

UNITS = {"m": "Metres", "cm": "Centimetres", "mm": "Millimetres", "ft": "Feet, inches"}
PAUSE = 120  # milliseconds between checks during a drag
MOST_REMEMBERED = 200  # checks
MENDED_BY_OPENINGS = (Problem.UNREACHABLE, Problem.WINDOWLESS)


class PlanPanel(QWidget):
    """Sets a plan's units and style, and lists its problems and its rooms."""

    pointed_at = Signal(object)  # a fault's place

    def __init__(self, document: Document, assistant: Assistant, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._document, self._assistant, self.found = document, assistant, list[Fault]()
        self._checked: object = None
        self._remembered: dict[int, tuple[Layout, list[Fault]]] = {}
        self.units, self.styles = QComboBox(accessibleName="Units"), QComboBox(accessibleName="Regional style")
        for unit, title in UNITS.items():
            self.units.addItem(title, unit)
        self.verdict, self._mend = note(name=""), button(actions["openings"])
        self.faults = QListWidget(wordWrap=True, accessibleName="Problems", focusPolicy=Qt.FocusPolicy.TabFocus)
        self.faults.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rooms, self.remarks, self._terms = BriefTable(shows_places=False), note(), note(name="small")
        tools = [_worded("Brief…", "Edit the brief (A)"), _worded("Minimum Sizes…", "What the check asks of each room")]
        column = QVBoxLayout(self, spacing=6)
        column.setContentsMargins(10, 8, 8, 6)
        check = self.verdict, self.faults, self._mend
        for widget in (row(self.units, self.styles), *check, self.rooms, self.remarks, row(*tools), self._terms):
            column.addWidget(widget, 1 if widget is self.rooms else 0)

        self._timer = QTimer(self, singleShot=True, interval=PAUSE)
        self._timer.timeout.connect(self.refresh)
        self.units.activated.connect(self._set_units)
        self.styles.activated.connect(self._set_style)
        for signal in (self.faults.itemClicked, self.faults.currentItemChanged):
            signal.connect(self._point)
        self.rooms.itemClicked.connect(lambda item: document.select(filter(None, [item.data(ROOM, KEY)])))
        self.rooms.edited.connect(self._set_brief)
        self.rooms.refused.connect(self._say)
        tools[0].clicked.connect(actions["arrange"].trigger)
        tools[1].clicked.connect(self.edit_minimums)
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
        state = document.layout, proposal, document.in_gesture
        if self._checked == state or not presentation_of(document.mode).has_walls:
            return
        self._checked, extra = state, document.layout.extra
        building = Building(proposal.applied(document.layout), document.kit) if proposal else document.building
        self.units.setCurrentIndex(self.units.findData(unit_named(building.units)))
        self.styles.setCurrentIndex(max(self.styles.findData(extra.get("style", extra.get("source"))), 0))
        if document.in_gesture or (proposal and not proposal.furniture):  # no time to try furniture in it
            self.found = faults(building, Strictness.PRACTICE)
        else:
            self.found = self._faults_with_furniture(building)
        self._show_faults(building, "proposal" if proposal else "plan")
        self.rooms.show_plan(brief := brief_of(building), building)
        self._say(proposal.note or "; ".join(brief.remarks) if brief else "")

    def _faults_with_furniture(self, building: Building) -> list[Fault]:
        """Remembered by layout, so that undo and redo need not check a plan again."""
        layout = building.layout  # its entry keeps it alive, so no other takes its id
        entry = self._remembered.pop(id(layout), None) or (layout, faults(building))
        self._remembered[id(layout)] = entry
        if len(self._remembered) > MOST_REMEMBERED:
            del self._remembered[next(iter(self._remembered))]
        return entry[1]

    def _say(self, remark: str) -> None:
        self.remarks.setText(remark[:1].upper() + remark[1:])
        self.remarks.setVisible(bool(remark))

    def _show_faults(self, building: Building, what: str) -> None:
        found = self.found
        count = f"{len(found)} problem{'s' * (len(found) > 1)} in this {what}:"
        passed = f"✓ This {what} passes the check." if building.rooms else "The plan is checked as you draw."
        self.verdict.setText(count if found else passed)
        with QSignalBlocker(self.faults):
            self.faults.clear()
            for fault in found:
                self.faults.addItem(QListWidgetItem(theme.icon("alert-outline", WARNING), fault.text))
        self.faults.setVisible(bool(found))
        self.faults.setFixedHeight(min(len(found), 3) * (2 * self.fontMetrics().height() + 8))
        self._mend.setVisible(what == "plan" and any(fault.problem in MENDED_BY_OPENINGS for fault in found))

    def _set_brief(self, text: str) -> None:
        self._document.edit("Change the brief", replace(self._document.layout, text=text))
        self._assistant.brief(text)

    def edit_minimums(self) -> None:
        document = self._document
        if (dialog := MinimumSizesDialog(self, document.building)).exec():
            document.edit("Change minimum sizes", replace(document.layout, minimums=dialog.minimums))
        dialog.deleteLater()

    def _point(self) -> None:
        if (place := self.faults.currentRow()) >= 0:
            self.pointed_at.emit(self.found[place].place)

    def _set_units(self) -> None:
        document, units = self._document, self.units.currentData()
        document.edit("Change units", scaled(document.layout, metres_in(document.units) / metres_in(units), units))

    def _set_style(self) -> None:
        layout = self._document.layout
        self._document.edit("Change style", replace(layout, extra={**layout.extra, "style": self.styles.currentData()}))


def _worded(text: str, tip: str) -> QToolButton:
    made = QToolButton(text=text, toolTip=tip, focusPolicy=Qt.FocusPolicy.TabFocus)
    made.setProperty("worded", True)
    return made
