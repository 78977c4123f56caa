"""The layer tree: selecting, renaming, reordering and reparenting."""

import itertools

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    Qt,
    Signal,
)
from PySide6.QtGui import QDrag, QDropEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QTreeView,
    QWidget,
)

from layoutstudio.editor.core.document import Change, Document
from layoutstudio.editor.qt.rename_delegate import RenameDelegate
from layoutstudio.layout import edits
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.nesting import reparent
from layoutstudio.layout.tree import tree_of

from .layer_model import KEY, SWATCH, LayerModel, listed_children

Position = QAbstractItemView.DropIndicatorPosition
MOST_UNFOLDED = 300  # a layout of more elements starts with its containers folded
MOST_REVEALED = 50  # containers that one selection unfolds


class Layers(QTreeView):
    """Shows the page's elements as a tree, and keeps its selection and the document's the same."""

    menu_requested = Signal(QPoint)
    refused = Signal(str)
    done = Signal()  # a name was entered, so the keys belong to the canvas again

    def __init__(self, document: Document) -> None:
        super().__init__(objectName="layers", accessibleName="Layers", headerHidden=True, uniformRowHeights=True)
        self._document, self.rows = document, LayerModel()
        self._layout: object = None
        self._selection: frozenset[int] | None = None
        self._unfolded: dict[int, bool] = {}  # by key, where it differs from how the tree starts
        self._updating = False
        self.setModel(self.rows)
        self.setItemDelegate(RenameDelegate(self, lambda index, name: self._rename(index.data(KEY), name.strip())))
        self.setIconSize(SWATCH)
        self.setIndentation(12)
        self.setViewportMargins(2, 0, 2, 4)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setAutoExpandDelay(600)
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked)
        self.setExpandsOnDoubleClick(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: self.menu_requested.emit(self.viewport().mapToGlobal(at)))
        self.selectionModel().selectionChanged.connect(self._rows_selected)
        self.expanded.connect(lambda index: self._remember_fold(index, True))
        self.collapsed.connect(lambda index: self._remember_fold(index, False))
        document.changed.connect(self._refresh)
        self._refresh(Change.LOADED)

    def _refresh(self, change: Change) -> None:
        document = self._document
        if change == Change.PREVIEW or document.in_gesture:
            return
        self._updating = True
        try:
            if self._layout is not document.layout or change in (Change.LOADED, Change.REWOUND):
                self._show_layout()
            if self._selection != document.selection:
                self._show_selection()
        finally:
            self._updating = False

    def _show_layout(self) -> None:
        layout = self._layout = self._document.layout
        scrolled = self.verticalScrollBar().value()
        if self.rows.show(layout, self._document.display_kit, self._document.mode.is_labelling(layout)):
            parents = {parent for parent, _ in self.rows.places.values() if parent is not None}
            self.setRootIsDecorated(bool(parents))
            for key in parents:
                if self._unfolded.get(key, len(layout.elements) <= MOST_UNFOLDED):
                    self.expand(self.rows.items[key].index())
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
            self._selection = None

    def _show_selection(self) -> None:
        """Neighbouring rows are selected as one range. Qt compares each range with every other, so few is fast."""
        self._selection, rows = self._document.selection, self.rows
        chosen = [(key, *place) for key, place in rows.places.items() if key in self._selection]
        selection = QItemSelection()
        for _, run in itertools.groupby(enumerate(chosen), lambda pair: (pair[1][1], pair[1][2] - pair[0])):
            keys = [key for _, (key, _, _) in run]
            selection.select(rows.items[keys[0]].index(), rows.items[keys[-1]].index())
        self.selectionModel().clear()
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)
        for parent in itertools.islice(dict.fromkeys(parent for _, parent, _ in chosen), MOST_REVEALED):
            while parent is not None:
                self.expand(rows.items[parent].index())
                self._unfolded[parent], parent = True, rows.places[parent][0]
        if chosen:
            first = rows.items[chosen[0][0]].index()
            self.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.scrollTo(first)

    def _remember_fold(self, index: QModelIndex, unfolded: bool) -> None:
        if not self._updating:
            self._unfolded[index.data(KEY)] = unfolded

    def _rows_selected(self) -> None:
        if not self._updating:
            self._selection = frozenset(index.data(KEY) for index in self.selectionModel().selection().indexes())
            self._document.select(self._selection)

    def _rename(self, key: int, name: str) -> None:
        self._document.edit("Rename", edits.rename(self._document.layout, {key}, name))

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint in (hint.SubmitModelCache, hint.RevertModelCache):  # Enter or Esc
            self.done.emit()

    def startDrag(self, actions: Qt.DropAction) -> None:
        """Qt's own would remove the rows afterwards. Here only the document changes them."""
        drag = QDrag(self)
        drag.setMimeData(self.rows.mimeData([self.currentIndex()]))
        drag.exec(Qt.DropAction.MoveAction)

    def dropEvent(self, event: QDropEvent) -> None:
        self.stopAutoScroll()
        self.setState(QAbstractItemView.State.NoState)
        self.viewport().update()
        event.acceptProposedAction()
        self.move_selection(self.indexAt(event.position().toPoint()), self.dropIndicatorPosition())

    def move_selection(self, index: QModelIndex, position: QAbstractItemView.DropIndicatorPosition) -> None:
        """Puts the selected elements above, below or into the row at `index`, or last if there is no such row."""
        document, target = self._document, self.rows.element(index)
        tree = tree_of(document.layout)
        if target is None:
            parent, slot = None, self.rows.rowCount()
        elif position == Position.OnItem:
            parent, slot = target, len(tree.children(target)) if target.stack else 0
        elif position == Position.BelowItem and self.isExpanded(index) and tree.children(target):
            parent, slot = target, 0  # the line is above its first child
        else:
            parent, slot = tree.parent(target), index.row() + (position == Position.BelowItem)
        listed = listed_children(tree, parent)
        in_front = listed[slot:] if parent and parent.stack else listed[:slot][::-1]
        try:
            moved = reparent(document.layout, document.selection, parent, next(iter(in_front), None))
            document.edit("Move layer", moved)
        except LayoutError as error:
            self.refused.emit(error.sentence)
