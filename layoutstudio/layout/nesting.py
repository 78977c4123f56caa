"""Edits that change which element holds which: by choice, or by where an element lies."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .errors import LayoutError
from .kit import Kit
from .model import Element, Layout
from .tree import MAX_DEPTH, Keys, Tree, tree_of, unused_ids

INSIDE = 0.8  # the share of an element that a container must cover in order to hold it


def reparent(layout: Layout, keys: Keys, parent: Element | None, before: Element | None = None) -> Layout:
    """Puts the unlocked elements into `parent`, or the top level, just behind its child `before` or else in front."""
    tree = tree_of(layout)
    moved = [element for element in tree.outermost(keys) if not element.locked]
    if not moved:
        return layout
    if parent is not None:
        parent = next(element for element in layout.elements if element.key == parent.key)
        above = [parent, *tree.ancestors(parent)]
        if parent.locked:
            raise LayoutError("a locked element takes no children; Ctrl+Shift+L unlocks it")
        if {element.key for element in above} & {element.key for element in moved}:
            raise LayoutError("an element cannot be put inside itself")
        if len(above) + max(map(tree.height, moved)) > MAX_DEPTH:
            raise LayoutError(f"elements may be nested {MAX_DEPTH} levels deep at most")
        if parent.id is None:
            layout = layout.updating([parent := replace(parent, id=next(unused_ids(layout.elements)))])
    leaving = {element.key for element in moved}
    order = [element for element in layout.elements if element.key not in leaving]
    place = next((place for place, e in enumerate(layout.elements) if before and e.key == before.key), None)
    place = len(order) if place is None else sum(e.key not in leaving for e in layout.elements[:place])
    order[place:place] = [replace(element, parent=parent.id if parent else None) for element in moved]
    return layout.with_elements(Tree(order).preorder())


def adopt(layout: Layout, keys: Keys, kit: Kit) -> Layout:
    """Gives each of the elements the smallest container that it lies in as its parent, or none if it lies in none.

    The flat order stays, and containers get an id where they need one. A member of a group stays in that group.
    """
    if not kit.nests:
        return layout
    tree, ids = tree_of(layout), unused_ids(layout.elements)
    containers = [e for e in layout.placed if not e.locked and (e.stack or tree.children(e) or is_container(e, kit))]
    edges = np.array([element.bounds.edges for element in containers], float).reshape(-1, 4)
    current = {element.key: element for element in layout.elements}
    by_id = {id: element.key for id, element in tree.by_id.items()}

    def line_of(element: Element) -> list[int]:
        parent = current[element.key].parent
        return [element.key, *(line_of(current[by_id[parent]]) if parent in by_id else ())]

    for element in tree.outermost(keys):
        old = tree.parent(element)
        if element.locked or not element.box or (old and (old.is_group or old.locked)):
            continue
        around = (containers[index] for index in _containers_around(element, edges))
        allowed = (c for c in around if c is old or c.stack or tree.children(c) or _may_hold(c, element, kit))
        lines = ((container, line_of(container)) for container in allowed)
        room = MAX_DEPTH - tree.height(element)
        parent = next((current[c.key] for c, line in lines if element.key not in line and len(line) <= room), None)
        if parent and parent.id is None:
            current[parent.key] = parent = replace(parent, id=(id := next(ids)))
            by_id[id] = parent.key
        if (parent_id := parent.id if parent else None) != element.parent:
            current[element.key] = replace(current[element.key], parent=parent_id)
    return layout.with_elements(current.values())


def enclose(layout: Layout, key: int, kit: Kit) -> Layout:
    """A container that was drawn around some of its siblings becomes their parent."""
    tree = tree_of(layout)
    (container,) = tree.outermost({key})
    if not container.box or container.locked or not is_container(container, kit):
        return layout
    room = MAX_DEPTH - len(tree.ancestors(container)) - 1
    inside = {
        element.key
        for element in tree.children(tree.parent(container))
        if element.box and element.box != container.box and container.box.encloses(element.box)
        if _may_hold(container, element, kit) and tree.height(element) <= room
    }
    return reparent(layout, inside, container)


def is_container(element: Element, kit: Kit) -> bool:
    """A box of a label that the kit lacks is none: in a labelled set, one class seldom holds another."""
    return kit.nests and kit.number(element.label) is not None and kit.label(element.label).holds != ()


def _may_hold(container: Element, element: Element, kit: Kit) -> bool:
    return kit.may_nest(element.label, container.label)


def _containers_around(element: Element, edges: np.ndarray) -> Sequence[int]:
    """The rows of `edges` that are larger than the element and cover most of it: the smallest, then topmost, first."""
    box = np.array(element.bounds.grown(1e-6).edges)
    shared = (np.minimum(edges[:, 2:], box[2:]) - np.maximum(edges[:, :2], box[:2])).clip(min=0).prod(1)
    areas, area = (edges[:, 2:] - edges[:, :2]).prod(1), (box[2:] - box[:2]).prod()
    rows = np.flatnonzero((shared >= INSIDE * area) & (areas > area))[::-1]
    return rows[np.argsort(areas[rows], kind="stable")].tolist()
