"""A brief as a table that can be edited, with what was asked for beside what a plan has."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.plan.brief import Brief, asked_text, brief_text, editing, matched_rooms, place_text
from layoutstudio.layout.plan.floors import net_areas
from layoutstudio.layout.plan.room_types import types_of
from layoutstudio.layout.plan.schedule import gross_line, room_titles, schedule, totals
from layoutstudio.layout.plan.walls import MOST_ROOMS, Building
from layoutstudio.layout.units import area_text

from . import theme
from .widgets import plain, tooltip

ROOM, PLACE, ASKED, GOT = range(4)
KEY, INDEX = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1  # of the plan's room, and in the brief
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
WARNING = "#ea580c"
_EDITS = {ROOM: editing.renamed, PLACE: editing.with_place, ASKED: editing.with_measure}
_HINTS = {ROOM: "study", PLACE: "next to the kitchen, facing south", ASKED: "12, or 3 x 4"}


class _CellEditors(QStyledItemDelegate):
    """Offers a field for what is asked, and none for what the plan has."""

    def createEditor(
        self, parent: QWidget, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QWidget:
        if index.column() == GOT:
            return None  # type: ignore[return-value]
        editor = super().createEditor(parent, option, index)
        editor.setProperty("placeholderText", _HINTS[index.column()])
        editor.setStyleSheet("padding: 0")
        return editor


class BriefTable(QTreeWidget):
    """One row a room. Without a brief it is the plan's room schedule."""

    edited = Signal(str)  # the brief's new text
    refused = Signal(str)  # why an edit was not taken

    def __init__(self, shows_places: bool) -> None:
        super().__init__(columnCount=4, rootIsDecorated=False, accessibleName="Rooms", uniformRowHeights=True)
        self._shows_places, self._brief = shows_places, Brief()
        self._shown: tuple[Brief | None, Building] | None = None
        self.setHeaderLabels(["Room", "Where", "Asked", "Got"])
        self.setItemDelegate(_CellEditors(self))
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked | QAbstractItemView.EditTrigger.EditKeyPressed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if shows_places else Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header, modes = self.header(), QHeaderView.ResizeMode
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(56)
        header.setStyleSheet("QHeaderView::section { border: none; padding: 3px 6px 3px 3px; background: transparent }")
        for column in range(4):
            is_wide = column == (PLACE if shows_places else ROOM)
            header.setSectionResizeMode(column, modes.Stretch if is_wide else modes.ResizeToContents)
        for column in (ASKED, GOT):
            self.headerItem().setTextAlignment(column, RIGHT)
        self.itemChanged.connect(self._cell_changed)
        self.customContextMenuRequested.connect(self._offer_menu)

    def show_plan(self, brief: Brief | None, building: Building) -> None:
        self._shown, self._brief = (brief, building), brief or Brief()
        self.setHeaderHidden(brief is None)
        self.setColumnHidden(ASKED, brief is None)
        self.setColumnHidden(PLACE, not self._shows_places)
        self.setColumnHidden(GOT, brief is not None and not building.rooms)
        scrolled = self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self.clear()
            lines, is_checked = schedule(building), len(building.rooms) <= MOST_ROOMS
            asked = self._add_asked(brief, building) if brief and is_checked else set()
            for line in (line for line in lines if line.key not in asked):
                self._add_row(line.name, "", "–" if brief else "", area_text(line.area, building.units), line.key)
            bold = QFont(self.font())
            bold.setBold(True)
            sums = [*totals(lines)[::-1], gross_line(building)] if lines and not self._shows_places else []
            for place, line in enumerate(sums):
                item = self._add_row(line.name, "", "", area_text(line.area, building.units), None)
                for column in (ROOM, GOT):
                    item.setFont(column, bold)
                if brief is None:
                    self.insertTopLevelItem(place, self.takeTopLevelItem(self.topLevelItemCount() - 1) or item)
        self.verticalScrollBar().setValue(scrolled)

    def _add_row(self, name: str, place: str, asked: str, got: str, key: int | None) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self, [name, place, asked, got])
        item.setData(ROOM, KEY, key)
        item.setToolTip(ROOM, tooltip(f"{name}: {place}" if place else name))
        for column in (ASKED, GOT):
            item.setTextAlignment(column, RIGHT)
        return item

    def _add_asked(self, brief: Brief, building: Building) -> set[int]:
        """Adds the brief's rooms, and gives the keys of the plan's rooms that they are."""
        rooms, areas, titles = matched_rooms(brief, building), net_areas(building), room_titles(building)
        for index, wanted in enumerate(brief.rooms):
            room, name = rooms.get(index), wanted.name[:1].upper() + wanted.name[1:]
            got = "missing" if room is None else area_text(areas[room], building.units)
            key = None if room is None else building.rooms[room].key
            item = self._add_row(name, place_text(brief, index), asked_text(wanted, building.units) or "any", got, key)
            item.setData(ROOM, INDEX, index)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setToolTip(GOT, "" if room is None else tooltip(f"{titles[room]}, between the faces of its walls"))
            if not wanted.area:
                item.setForeground(ASKED, QColor(theme.now.muted))
            if room is None or not wanted.accepts(areas[room] / building.metre**2):
                item.setForeground(GOT, QColor(WARNING))
        return {building.rooms[room].key for room in rooms.values()}

    def _cell_changed(self, item: QTreeWidgetItem, column: int) -> None:
        if self._shown and (index := item.data(ROOM, INDEX)) is not None:
            kit, units = self._shown[1].kit, self._shown[1].units
            change = partial(_EDITS[column], self._brief, index, item.text(column), kit, units)
            QTimer.singleShot(0, self, partial(self._apply, change))  # the row must outlive its editor

    def _apply(self, change: Callable[[], Brief]) -> None:
        assert self._shown
        try:
            self.edited.emit(brief_text(change(), self._shown[1].units))
        except LayoutError as error:
            self.show_plan(*self._shown)
            self.refused.emit(error.sentence)

    def add_room(self, name: str) -> None:
        if self._shown:
            self._apply(partial(editing.with_room, self._brief, name, self._shown[1].kit, self._shown[1].units))

    def remove_room(self, index: int) -> None:
        self._apply(partial(editing.without_room, self._brief, index))

    def offer_rooms(self, menu: QMenu) -> None:
        menu.clear()
        for name in sorted(types_of(self._shown[1].kit), key=str.casefold) if self._shown else ():
            menu.addAction(plain(name[:1].upper() + name[1:]), partial(self.add_room, name))

    def _current_index(self) -> int | None:
        return index if (item := self.currentItem()) and isinstance(index := item.data(ROOM, INDEX), int) else None

    def _offer_menu(self, at: QPoint) -> None:
        if self._shown and self._shown[0]:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.offer_rooms(menu.addMenu("Add to the Brief"))
            if (index := self._current_index()) is not None:
                menu.addAction("Remove from the Brief", partial(self.remove_room, index))
            menu.popup(self.viewport().mapToGlobal(at))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete and (index := self._current_index()) is not None:
            self.remove_room(index)
        else:
            super().keyPressEvent(event)
