"""Adds a suggested block to the tree: into its parent, or into the stack that it continues."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from .edits import bounds_of
from .groups import group
from .model import Element, Layout
from .stacks import drop_into, sort_into_stacks
from .tree import Tree, tree_of

SLACK = 2  # canvas units by which a block may stick out of the stack that it continues


def add_beside(
    layout: Layout,
    block: Sequence[Element],
    neighbour: int,
    add: Callable[[Layout, Sequence[Element]], Layout],
) -> Layout:
    """`block` was suggested to follow the element of the key `neighbour`. `add` places what has no parent yet."""
    tree, roots = tree_of(layout), Tree(block).children(None)
    keys, parents = {root.key for root in roots}, {root.parent for root in roots}
    for around in (above for element in tree.outermost({neighbour}) for above in tree.ancestors(element)):
        if _continues(around, tree.children(around), roots):
            layout, lies = layout.adding(block), bounds_of(roots)
            if _lie_abreast(roots, around):
                layout, together = group(layout, keys)
                keys = {together.key}
            return drop_into(layout, keys, around, lies.centre)
        if around.id in parents:
            break
    if None in parents:
        return add(layout, block)
    return sort_into_stacks(layout.adding(block), keys)


def _continues(container: Element, children: Sequence[Element], roots: Sequence[Element]) -> bool:
    """Whether the elements lie in line with a stack's children, inside it or just past its end."""
    stack, box, lies = container.stack, container.box, bounds_of(roots)
    if not stack or not box or container.locked or container.instance:
        return False
    if any(root.parent not in (None, container.id, container.parent) for root in roots):
        return False
    axis = int(stack.direction != "row" or stack.wrap)
    (start, end), (own_start, own_end) = box.span(1 - axis), lies.span(1 - axis)
    in_line = start - SLACK <= own_start and own_end <= end + SLACK
    near = box.span(axis)[0] <= lies[axis] <= box.span(axis)[1] + 2 * stack.gap + lies[axis + 2] / 2
    is_like_children = {root.label for root in roots} <= {child.label for child in children}
    is_like_itself = any(root.label == container.label for root in roots)
    return (
        in_line
        and near
        and (is_like_children or (not is_like_itself and (container.is_group or box.holds(lies.centre))))
    )


def _lie_abreast(roots: Sequence[Element], container: Element) -> bool:
    """Whether a row or a column would pull the elements apart, if each became a child of its own."""
    assert container.stack
    if container.stack.direction == "grid" or container.stack.wrap:
        return len({root.label for root in roots}) > 1
    spans = sorted(root.bounds.span(container.stack.direction == "column") for root in roots)
    return any(following[0] < span[1] - SLACK for span, following in pairwise(spans))
