"""Moves what lies below a block that has grown, and lengthens its containers and the page."""

from collections.abc import Sequence
from dataclasses import replace

from . import edits
from .geometry import Box
from .groups import fit_groups
from .model import Element, Layout
from .tree import Keys, Tree

GAP = 16  # kept free below the block, at most
SIDE_BARS, BOTTOM_BARS, FLOATING = ("sidebar",), ("tab bar", "footer"), ("dialog", "sheet")


def make_room(layout: Layout, keys: Keys, old: Box, before: Layout | None = None) -> Layout:
    """The elements of these keys took up `old`. `before` has the boxes of their containers from before they grew."""
    tree = Tree(layout.elements)
    grown, earlier = tree.outermost(keys), {element.key: element.box for element in (before or layout).elements}
    box = edits.bounds_of(grown)
    for parent in (*tree.ancestors(grown[0]), None):
        is_free = parent is None or not parent.stack
        below = [e for e in tree.children(parent) if is_free and e.box and e.key not in keys and _is_below(e, old)]
        bars = [element for element in below if parent is None and element.label in BOTTOM_BARS]
        content = [element for element in below if element not in bars]
        shift = _shift(box, old, [element.bounds for element in content])
        layout = edits.move(layout, {element.key for element in content}, 0, shift)
        bottom = max([box.bottom, *(element.bounds.bottom + shift for element in content if shift)])
        if parent is None:
            return fit_groups(_lengthened(layout, bars, bottom))
        keys, old, box = {parent.key}, earlier.get(parent.key) or parent.bounds, parent.bounds
        if is_free and bottom > box.bottom and not parent.locked:
            box = box._replace(height=bottom + GAP * (not parent.is_group) - box.y)
            layout = layout.updating([parent.at(box)])
    return layout


def _is_below(element: Element, old: Box) -> bool:
    return element.bounds.y >= old.bottom - GAP / 2 and element.label not in FLOATING


def _shift(box: Box, old: Box, below: Sequence[Box]) -> float:
    """How far they must go down for those under the block to clear it."""
    under = (other for other in below if other.x < box.right and other.right > box.x)
    return max([0, *(box.bottom + min(max(other.y - old.bottom, 0), GAP) - other.y for other in under)])


def _lengthened(layout: Layout, bars: Sequence[Element], bottom: float) -> Layout:
    """Bars at the bottom move down with the page's edge, and a sidebar that reached it still does."""
    lacking = bottom - min((bar.bounds.y for bar in bars), default=layout.height)
    if lacking <= 0:
        return layout
    lacking += GAP
    sides = [e for e in layout.placed if e.label in SIDE_BARS and not e.locked and e.bounds.bottom >= layout.height]
    layout = layout.updating(side.at(side.bounds._replace(height=side.bounds.height + lacking)) for side in sides)
    return replace(edits.move(layout, {bar.key for bar in bars}, 0, lacking), height=layout.height + lacking)
