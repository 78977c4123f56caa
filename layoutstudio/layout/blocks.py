"""A block: some elements of a layout with all that they hold, on a canvas of their own size."""

from dataclasses import replace

from .errors import LayoutError
from .geometry import Box
from .groups import group
from .model import Element, Layout
from .tree import Keys, Tree, tree_of

MIN_BLOCK_ELEMENTS = 3


def cut_out(layout: Layout, keys: Keys) -> Layout:
    """The block of these elements. They keep their keys and ids."""
    elements = [element for element in tree_of(layout).subtrees(keys) if element.box]
    if not elements:
        raise LayoutError("nothing with a box is selected")
    x, y, width, height = Box.around(element.bounds for element in elements)
    ids = {element.id for element in elements}
    moved = (element.at(element.bounds.moved(-x, -y)) for element in elements)
    freed = (element if element.parent in ids else replace(element, parent=None) for element in moved)
    return Layout(max(width, 1), max(height, 1), tuple(freed), layout.kit, units=layout.units)


def blocks_in(layout: Layout, most: int) -> list[Layout]:
    """Each container that shows from MIN_BLOCK_ELEMENTS to `most` elements, itself included."""
    tree = tree_of(layout)

    def is_block(root: Element) -> bool:
        return MIN_BLOCK_ELEMENTS <= sum(bool(e.box) and not e.is_group for e in tree.preorder([root])) <= most

    return [cut_out(layout, {e.key}) for e in layout.elements if e.box and e.box.area and is_block(e)]


def with_one_root(block: Layout) -> Layout:
    """The block with a first element that holds all the others. That may take a new group."""
    roots = Tree(block.elements).children(None)
    if len(roots) > 1:
        block = group(block, {root.key for root in roots})[0]
    return block.with_elements(Tree(block.elements).preorder())
