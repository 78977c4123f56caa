"""The classes of a labelled set, each with its colour, its count and its key. It takes the palette's place."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QAction, QColor, QKeySequence
from PySide6.QtWidgets import (
    QHeaderView,
    QInputDialog,
    QLineEdit,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from layoutstudio.editor.core.class_commands import LONGEST_NAME, ClassCommands
from layoutstudio.editor.core.class_list import KEYS, class_colour
from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.class_swatch import class_swatch
from layoutstudio.editor.qt.rename_delegate import RenameDelegate
from layoutstudio.editor.qt.widgets import button, picture_icon, plain, row, tooltip
from layoutstudio.layout.errors import LayoutError

NAME, COUNT = range(2)
SWATCH = QSize(24, 17)
MOST_LISTED = 2000  # the others are reached by typing their name into the inspector
MOST_IN_MENU = 60
MOST_IN_VIEW = 12  # for which the layers make room


class ClassPanel(QWidget):
    """Lists a set's classes.

    A click does what the class's key does, a double click renames it, and its menu merges or deletes it.
    """

    picked = Signal(int)  # its place in the list
    reported = Signal(str)
    done = Signal()  # the keys belong to the canvas again

    def __init__(self, document: Document, commands: ClassCommands, actions: Mapping[str, QAction]) -> None:
        super().__init__(visible=False)
        self._document, self._commands = document, commands
        self._names: tuple[str, ...] = ()
        self._has_relabelled = False  # by the last click
        self.items: list[QTreeWidgetItem] = []
        self.rows = QTreeWidget(objectName="layers", accessibleName="Classes", columnCount=2, headerHidden=True)
        self.rows.setRootIsDecorated(False)
        self.rows.setUniformRowHeights(True)
        self.rows.setIconSize(SWATCH)
        self.rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.rows.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        editor = RenameDelegate(self, lambda index, name: self._rename(index.row(), name))
        self.rows.setItemDelegate(editor)
        self.rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rows.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.rows.header().setStretchLastSection(False)
        self.rows.header().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        self.rows.header().setSectionResizeMode(COUNT, QHeaderView.ResizeMode.ResizeToContents)
        self.new_name = QLineEdit(placeholderText="Add a class", accessibleName="New class", maxLength=LONGEST_NAME)
        column = QVBoxLayout(self, spacing=4)
        column.setContentsMargins(6, 0, 6, 6)
        column.addWidget(self.rows, 1)
        column.addWidget(row(self.new_name, button(actions["name classes"])))

        self.rows.clicked.connect(self._clicked)
        self.rows.doubleClicked.connect(self._double_clicked)
        self.rows.customContextMenuRequested.connect(self._show_menu)
        editor.closeEditor.connect(self.done, Qt.ConnectionType.QueuedConnection)
        self.new_name.returnPressed.connect(self._add)
        document.changed.connect(self._refresh)

    def _clicked(self, index: QModelIndex) -> None:
        before = self._document.file.to_undo
        self.picked.emit(index.row())
        self._has_relabelled = self._document.file.to_undo is not before

    def _double_clicked(self, index: QModelIndex) -> None:
        """Its first click was not meant to give the selection this class."""
        if self._has_relabelled:
            self._has_relabelled = False
            self._document.undo()
        self.rows.edit(index.siblingAtColumn(NAME))

    def show_picked(self, name: str | None) -> None:
        """Marks the class that is being drawn."""
        if name in self._names[:MOST_LISTED]:
            self.rows.setCurrentIndex(self.rows.model().index(self._names.index(name), NAME))
        elif not self.rows.underMouse():
            self.rows.clearSelection()

    def _refresh(self, change: Change) -> None:
        document = self._document
        if change in (Change.PREVIEW, Change.SELECTION) or not document.is_labelling:
            return
        if self._names != (names := document.classes):
            self._list(names)
        tally = document.file.tally
        for item, name in zip(self.items, names, strict=False):
            boxes, ghosts = tally.boxes[name], tally.ghosts[name]
            item.setText(COUNT, f"{boxes:,}" + f" +{ghosts:,}" * bool(ghosts))
            item.setToolTip(COUNT, f"In the whole set: {boxes:,} of yours, and {ghosts:,} proposed")
            item.setForeground(COUNT, QColor(theme.now.muted))

    def _list(self, names: tuple[str, ...]) -> None:
        """Rows are reused, as the one whose name was just typed is still in use by Qt."""
        self._names = names
        while len(self.items) > len(names):
            self.rows.invisibleRootItem().removeChild(self.items.pop())
        self.items += [QTreeWidgetItem(self.rows) for _ in names[len(self.items) : MOST_LISTED]]
        for place, (item, name) in enumerate(zip(self.items, names, strict=False)):
            key = KEYS[place] if place < len(KEYS) else ""
            shown = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setText(NAME, " ".join(name.split()))
            item.setToolTip(NAME, tooltip(name + f" ({shown})" * bool(key)))
            item.setIcon(NAME, picture_icon(class_swatch(class_colour(place), SWATCH, key.replace("Alt+", "A"))))
            item.setTextAlignment(COUNT, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.rows.setMinimumHeight(min(len(names), MOST_IN_VIEW) * max(self.rows.sizeHintForRow(0), 0) + 4)

    def _run(self, command: Callable[[], str]) -> None:
        try:
            self.reported.emit(command())
        except LayoutError as error:
            self.reported.emit(error.sentence)

    def _rename(self, place: int, typed: str) -> None:
        self._run(partial(self._commands.rename, self._names[place], typed))

    def _add(self) -> None:
        """The field keeps the keys for the next name. Enter with none gives them back."""
        if typed := self.new_name.text().strip():
            self.new_name.clear()
            self._run(partial(self._commands.add, typed))
            self.rows.scrollToBottom()
        else:
            self.done.emit()

    def ask_for_list(self) -> None:
        question = "One class a line. The first ten get the keys 1 to 9 and 0."
        typed, sure = QInputDialog.getMultiLineText(self, "Classes", question, "\n".join(self._document.classes))
        if sure:
            self._run(partial(self._commands.set_list, typed.splitlines()))

    def menu_for(self, place: int) -> QMenu:
        name, menu = self._names[place], QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Rename", lambda: self.rows.edit(self.rows.model().index(place, NAME)))
        merging = menu.addMenu("Merge Into")
        for other in (other for other in self._names[:MOST_IN_MENU] if other != name):
            merging.addAction(plain(other[:60]), partial(self._run, partial(self._commands.merge, name, other)))
        menu.addAction("Delete, with Its Boxes", partial(self._run, partial(self._commands.delete, name)))
        return menu

    def _show_menu(self, at: QPoint) -> None:
        if (index := self.rows.indexAt(at)).isValid():
            self.menu_for(index.row()).popup(self.rows.viewport().mapToGlobal(at))
