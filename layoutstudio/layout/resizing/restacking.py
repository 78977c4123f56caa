"""Makes a resized design's stacks agree with where their children now lie."""

import math
from dataclasses import replace

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.stacks import lay_out, remove_stack
from layoutstudio.layout.stacks.making import read_stack
from layoutstudio.layout.stacks.reflowing import with_sizing
from layoutstudio.layout.tree import tree_of

SAME, NEAR = 1.5, 12  # how far a stack may move its children: with its old settings, and with new ones


def with_stacks_reread(layout: Layout, kit: Kit) -> tuple[Layout, int]:
    """A stack keeps its settings if they still give its arrangement, and else they are read anew.

    One that no settings describe is removed. Gives the number of those too.
    """
    stacks = [element.key for element in reversed(tree_of(layout).preorder()) if element.stack and element.box]
    removed = 0
    for key in stacks:
        if _shift(layout, key, kit) > SAME:
            tree = tree_of(layout)
            (stack,) = tree.outermost({key})
            loose = (c for c in tree.children(stack) if c.sizing and c.sizing[0] == "fill" and not c.locked)
            plain = layout.updating(with_sizing(child, 0, "fixed") for child in loose)
            reread = plain if stack.locked else read_stack(plain, key, kit)
            if stack.locked or _shift(reread, key, kit) <= NEAR:
                layout = reread
            else:
                layout, removed = remove_stack(layout, {key}), removed + 1
    return lay_out(layout, set(stacks), kit), removed


def _shift(layout: Layout, key: int, kit: Kit) -> float:
    """The furthest that laying out this stack, on its own, moves an edge in it. Off the page is too far."""
    stack, *inside = tree_of(layout).subtrees({key})
    part = layout.with_elements([replace(stack, parent=None), *inside])
    boxes: dict[int, Box | None] = {element.key: element.box for element in lay_out(part, {key}, kit).elements}
    if any(box and not -0.05 < box.x <= box.right < layout.width + 0.05 for box in boxes.values()):
        return math.inf
    pairs = ((e.box, boxes.get(e.key)) for e in (stack, *inside))
    return max(abs(a - b) for old, new in pairs if old and new for a, b in zip(old.edges, new.edges, strict=True))
