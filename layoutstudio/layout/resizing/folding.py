"""Keeps the elements that have no place on a narrow page in a menu icon, so that a wider page can show them again."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.properties import FoldedElement
from layoutstudio.layout.tree import Tree, unused_ids

MENU_NAME = "Menu"  # of an icon that was added for folding, and that goes when it is empty
_KEPT = tuple(name for name in FoldedElement.__struct_fields__ if name != "box")


def menu_icon(parent: str | None) -> Element:
    return Element("icon", Box(0, 0, 24, 24), name=MENU_NAME, icon="menu", parent=parent)


class Folding:
    """What a design's menus hold, as elements by the key of their menu."""

    def __init__(self, layout: Layout) -> None:
        self._tree = Tree(layout.elements)
        self.stored: dict[int, list[Element]] = {}
        self._known = list(layout.elements)
        for menu in layout.elements:
            if menu.folded:
                self.stored[menu.key] = _with_free_ids(menu.folded, self._known)
                self._known += self.stored[menu.key]

    def elements(self, shown: dict[int, Element]) -> tuple[tuple[Element, ...], list[Element]]:
        """The resized design's elements, given those that were placed. Also gives the ones that are newly folded."""
        tree, originals = self._tree, self._tree.elements
        stays = {e.key for e in originals if e.key in shown or e.box is None or e.locked or e.is_group}
        # What holds a locked element cannot be folded away.
        stays |= {above.key for element in originals if element.locked for above in tree.ancestors(element)}
        elements, ids = [shown.pop(e.key, e) for e in originals if e.key in stays], unused_ids(self._known)
        if len(elements) == len(originals) and not shown:
            return tuple(elements), []
        elements += (replace(e, id=next(ids)) if e.id is None and e.icon == "menu" else e for e in shown.values())
        missing = [e for e in tree.preorder() if e.key not in stays and not (e.folded and e.name == MENU_NAME)]
        waiting = [(menu, e) for menu, stored in self.stored.items() for e in stored if e.key not in shown]
        menus = [e for e in elements if (e.icon == "menu" or e.folded) and not e.locked]
        if not menus and (missing or waiting):
            elements += (menus := [replace(menu_icon(None), id=next(ids))])
        held: dict[int, list[FoldedElement]] = {menu.key: [] for menu in menus}
        for key, element in waiting:
            held[key if key in held else menus[0].key].append(_folded(element, 0))
        for element in missing:
            line = [element, *tree.ancestors(element)]
            menu = next((m for above in line for m in menus if m.parent == above.parent), menus[0])
            bar = tree.by_id.get(menu.parent or "") or element
            in_sidebar = any(above.label == "sidebar" for above in line)
            held[menu.key].append(_folded(element, 0 if in_sidebar else -bar.bounds.centre[1]))
        present = {None, *(element.id for element in elements)}
        elements = [replace(e, folded=tuple(held[e.key]) or None) if e.key in held else e for e in elements]
        return tuple(e if e.parent in present else replace(e, parent=None) for e in elements), missing


def _folded(element: Element, dy: float) -> FoldedElement:
    x, y, width, height = element.bounds.moved(0, dy).plain()
    return FoldedElement(box=(x, y, width, height), **{name: getattr(element, name) for name in _KEPT})


def _with_free_ids(folded: Sequence[FoldedElement], others: Sequence[Element]) -> list[Element]:
    """An id may have been given to another element meanwhile. A parent counts only if it comes before its child."""
    elements = [Element(**msgspec.structs.asdict(each)) for each in folded]
    taken, own = {element.id for element in others}, {element.id for element in elements}
    unused, ids, freed = unused_ids([*others, *elements]), dict[str | None, str | None](), []
    for element in elements:
        parent = ids.get(element.parent) if element.parent in own else element.parent
        id = next(unused) if element.id is not None and element.id in taken else element.id
        ids[element.id] = id
        taken.add(id)
        freed.append(replace(element, id=id, parent=parent))
    return freed
