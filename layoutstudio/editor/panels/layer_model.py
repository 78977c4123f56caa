"""The rows of the layer tree."""

from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QIcon, QStandardItem, QStandardItemModel

from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.class_swatch import class_swatch
from layoutstudio.editor.qt.painting import swatch
from layoutstudio.editor.qt.widgets import picture_icon
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.nesting import is_container
from layoutstudio.layout.parts.catalog import shown_text
from layoutstudio.layout.review import is_doubtful
from layoutstudio.layout.tree import Tree, tree_of

KEY = Qt.ItemDataRole.UserRole
SWATCH = QSize(24, 17)
LONGEST_TITLE = 200
STACK_ICONS = {"row": "view-column-outline", "column": "view-agenda-outline", "grid": "view-grid-outline"}
GREY = "#8794a8"  # legible in both themes


def title_of(element: Element, has_children: bool) -> str:
    """Its name, or else its component, its words or its label, on one line."""
    kind = element.stack.direction if element.stack and element.is_group else element.label
    titles = element.name, element.component, shown_text(element, has_children), element.icon, kind
    return next(filter(None, (" ".join(title[:LONGEST_TITLE].split()) for title in titles if title)), "box")


def listed_children(tree: Tree, parent: Element | None) -> list[Element]:
    """Front to back, except in a stack, whose children come in the order in which it lays them out."""
    children = list(tree.children(parent))
    return children if parent and parent.stack else children[::-1]


class _LayerRow(NamedTuple):
    """What is shown of one element."""

    title: str
    label: str | None
    glyph: str  # in place of its label's picture
    editable: bool
    takes_children: bool


class LayerModel(QStandardItemModel):
    """An item for each element. Items are kept for as long as the tree's shape stays."""

    def __init__(self) -> None:
        super().__init__()
        self.items: dict[int, QStandardItem] = {}
        self.places: dict[int, tuple[int | None, int]] = {}  # by key: the parent's key, and the row under it
        self._rows: dict[int, tuple[Element, _LayerRow]] = {}
        self._icons: dict[str | None, QIcon] = {}
        self._kit: Kit | None = None
        self._has_classes = False  # which have a colour, and no look

    def element(self, index: QModelIndex) -> Element | None:
        return self._rows[index.data(KEY)][0] if index.isValid() else None

    def show(self, layout: Layout, kit: Kit, has_classes: bool) -> bool:
        """True if the items were made anew."""
        tree = tree_of(layout)
        places = {
            child.key: (parent.key if parent else None, row)
            for parent in (None, *(element for element in tree.by_id.values() if tree.children(element)))
            for row, child in enumerate(listed_children(tree, parent))
        }
        rebuilt = places != self.places or kit is not self._kit
        if rebuilt:
            self.removeRows(0, self.rowCount())
            self._icons = self._icons if kit is self._kit else {}
            self._has_classes = has_classes
            self._kit, self.places, self._rows = kit, places, {}
            self.items = {key: QStandardItem() for key in places}
        for element in layout.elements:
            old, row = self._rows.get(element.key, (None, None))
            if element is not old:
                self._rows[element.key] = element, (new := self._row(element, tree, kit))
                if new != row:
                    self._fill(element.key, new, kit)
        if rebuilt:
            for key, (parent, _) in places.items():
                if parent is not None:
                    self.items[parent].appendRow(self.items[key])
            self.invisibleRootItem().appendRows([self.items[key] for key in places if places[key][0] is None])
        return rebuilt

    def _row(self, element: Element, tree: Tree, kit: Kit) -> _LayerRow:
        is_instance = element.instance is not None and element.instance.is_root
        glyphs = (
            "lock" if element.locked else "",
            "rhombus-split" if element.component else "rhombus-outline" if is_instance else "",
            STACK_ICONS[element.stack.direction] if element.stack else "select-group" if element.is_group else "",
        )
        title = (
            element.instance.component
            if element.instance and is_instance and not element.name
            else title_of(element, bool(tree.children(element)))
        )
        holds = element.is_group or element.stack or tree.children(element) or is_container(element, kit)
        title += " (not placed)" * (element.box is None)
        title += "" if element.confidence is None else f"{'?' * is_doubtful(element)}  {int(100 * element.confidence)}%"
        return _LayerRow(title, element.label, next(filter(None, glyphs), ""), not element.locked, bool(holds))

    def _fill(self, key: int, row: _LayerRow, kit: Kit) -> None:
        if row.label not in self._icons:
            label = kit.label(row.label)
            picture = class_swatch(label.colour, SWATCH) if self._has_classes else swatch(label, kit, SWATCH, 2)
            self._icons[row.label] = picture_icon(picture)
        colour = theme.COMPONENT if row.glyph.startswith("rhombus") else GREY
        item = self.items[key]
        item.setData(key, KEY)
        item.setText(row.title)
        item.setIcon(theme.icon(row.glyph, colour) if row.glyph else self._icons[row.label])
        item.setEditable(row.editable)
        item.setDropEnabled(row.editable and row.takes_children)
