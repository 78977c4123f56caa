"""Keeps children inside their parents when a model moves boxes. The generator itself knows nothing of the tree."""

from collections.abc import Iterable

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import Tree

MIN_INSIDE = 0.6  # a child with less of its area inside its parent overhangs on purpose


def container_of(tree: Tree, element: Element) -> Element | None:
    """The nearest ancestor that is not a group."""
    return next((above for above in tree.ancestors(element) if not above.is_group), None)


def pushed_inside(box: Box, outer: Box) -> Box:
    """`box` moved into `outer`, and shrunk only where it is the larger."""
    width, height = min(box.width, outer.width), min(box.height, outer.height)
    x, y = min(max(box.x, outer.x), outer.right - width), min(max(box.y, outer.y), outer.bottom - height)
    return Box(x, y, width, height)


def kept_inside_parents(layout: Layout, moved: Iterable[Element]) -> list[Element]:
    """Corrects elements that got new boxes in `layout`, and adds the children that must move with them.

    A container grows back around what is locked inside it. A stack's children keep their places within it.
    """
    tree, found = Tree(layout.elements), {element.key: element for element in moved}
    if tree.is_flat:
        return list(found.values())
    held = [(e, above) for e in tree.preorder() if (above := container_of(tree, e)) and not e.is_group]
    for child, parent in reversed(held):
        if child.locked and _belongs_inside(child, parent):
            for above in (found[above.key] for above in tree.ancestors(child) if above.key in found):
                found[above.key] = above.at(Box.around([above.bounds, child.bounds]))
    for child, parent in held:
        now, outer = found.get(child.key, child), found.get(parent.key, parent).box
        if child.locked or not (now.box and outer) or not (child.key in found or parent.key in found):
            continue
        if parent.stack and parent.box and child.box:
            found[child.key] = now.at(child.box.moved(outer.x - parent.box.x, outer.y - parent.box.y))
        elif not outer.grown(1e-6).encloses(now.box) and _belongs_inside(child, parent):
            found[child.key] = now.at(pushed_inside(now.box, outer))
    return list(found.values())


def _belongs_inside(child: Element, parent: Element) -> bool:
    if child.box is None or parent.box is None:
        return child.box is None
    shared = child.box.intersection(parent.box)
    return bool(shared and shared.area >= MIN_INSIDE * child.box.area)
