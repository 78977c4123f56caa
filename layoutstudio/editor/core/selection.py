"""What a click, a marquee and the keys select among nested elements.

A container counts as entered while something inside it is selected. A click takes the outermost element under the
pointer that is not entered, so it takes a whole container first, and its children once the user is inside. The
unseen stacks that give a screen its margins always count as entered for a click.
"""

from layoutstudio.layout import edits
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.screen_frame import is_wrapper
from layoutstudio.layout.tree import Keys, tree_of


def entered(layout: Layout, selection: Keys) -> set[int]:
    """The keys of the containers around the selected elements."""
    tree = tree_of(layout)
    if tree.is_flat:
        return set()
    one_per_parent = {e.parent: e for e in layout.elements if e.key in selection}
    return {above.key for element in one_per_parent.values() for above in tree.ancestors(element)}


def hits(layout: Layout, point: Point, margin: float) -> list[Element]:
    """The deepest element at a point, and any of the very same bounds. Locked ones count only where no other is."""
    near = edits.under(layout.elements, point, margin)
    near = [hit for hit in near if not hit.locked] or near
    exact = edits.under(reversed(near), point)
    if exact and near[0].bounds.area > exact[0].bounds.area / 2:  # the margin is for thin boxes, not for neighbours
        near = exact
    tree, same = tree_of(layout), [hit for hit in near if hit.box == near[0].box]
    holders = {above.key for hit in same for above in tree.ancestors(hit)}
    return [hit for hit in same if hit.key not in holders]


def path_to(layout: Layout, element: Element) -> list[Element]:
    """From the top level down to the element. A locked container is passed over for an unlocked child."""
    above = [each for each in tree_of(layout).ancestors(element) if element.locked or not each.locked]
    return [*reversed(above), element]


def picks(layout: Layout, selection: Keys, point: Point, margin: float, deepest: bool = False) -> list[Element]:
    """What a click selects, followed by what further clicks on the same spot do."""
    found = hits(layout, point, margin)
    if deepest or not found:
        return found
    inside = entered(layout, selection)

    def is_closed(element: Element) -> bool:
        return element.key not in inside and not is_wrapper(element, layout)

    outermost = (next(filter(is_closed, path_to(layout, hit)), hit) for hit in found)
    return list({element.key: element for element in outermost}.values())


def toggled(layout: Layout, selection: frozenset[int], element: Element) -> frozenset[int]:
    """The selection with or without the element. It never has both a container and something inside it."""
    if element.key in selection:
        return selection - {element.key}
    tree = tree_of(layout)
    relatives = {each.key for each in (*tree.ancestors(element), *tree.preorder([element]))}
    return (selection - relatives) | {element.key}


def in_marquee(layout: Layout, inside: Keys, band: Box, deepest: bool = False) -> set[int]:
    """What the band touches. It reaches into the containers that it lies within, and the entered ones that it cuts."""
    tree, found = tree_of(layout), set[int]()
    pending = list(tree.children(None))
    while pending:
        element = pending.pop()
        children, box = tree.children(element), element.box
        if box and not (touched := box.touches(band)) and not (deepest and children):
            continue
        is_cut = element.key in inside and box and not band.encloses(box)
        if not box or element.locked or box.encloses(band) or is_cut or (deepest and children):
            pending += children
        elif touched:
            found.add(element.key)
    return found


def all_siblings(layout: Layout, selection: Keys) -> set[int]:
    """The unlocked elements on the selection's level, or on the level above if those are all selected already."""
    tree, chosen = tree_of(layout), [element for element in layout.elements if element.key in selection]
    one_level = len({element.parent for element in chosen}) == 1
    for parent in tree.ancestors(chosen[0]) if one_level else ():
        if not (level := {child.key for child in tree.children(parent) if not child.locked}).issubset(selection):
            return level
    return {element.key for element in tree.children(None) if not element.locked}


def children_of(layout: Layout, selection: Keys) -> set[int]:
    tree = tree_of(layout)
    return {child.key for element in tree.outermost(selection) for child in tree.children(element)}


def parents_of(layout: Layout, selection: Keys) -> set[int]:
    tree = tree_of(layout)
    parents = {parent.key for element in tree.outermost(selection) if (parent := tree.parent(element))}
    return outermost(layout, parents)


def outermost(layout: Layout, keys: Keys) -> set[int]:
    return {element.key for element in tree_of(layout).outermost(keys)}
