"""Edits as functions from a layout to a layout. None of them changes or deletes a locked element.

An edit of a container takes all that it holds along. The caller fits the groups afterwards (`groups.fit_groups`).
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import shapely

from .geometry import Box, Point
from .groups import with_tag
from .model import Element, Layout, new_key
from .plan.shapes import shape_of
from .tree import Keys, Tree, tree_of, unused_ids


def _can_move(elements: Iterable[Element]) -> list[Element]:
    return [element for element in elements if element.box and not element.locked]


def movable(layout: Layout, keys: Keys) -> list[Element]:
    """Those of the elements that have a box and no lock, without the ones that another of them holds."""
    return tree_of(layout).outermost({element.key for element in _can_move(layout.elements) if element.key in keys})


def moving(layout: Layout, keys: Keys) -> list[Element]:
    """All that moves when these elements do: themselves and what they hold."""
    return _can_move(tree_of(layout).preorder(movable(layout, keys)))


def without_box(layout: Layout) -> tuple[Element, ...]:
    """The elements that are listed but not placed yet. A group is none of them: its box follows its children."""
    return tuple(element for element in layout.elements if element.box is None and not element.is_group)


def bounds_of(elements: Iterable[Element]) -> Box:
    return Box.around(element.bounds for element in elements)


def under(elements: Iterable[Element], point: Point, margin: float = 0) -> list[Element]:
    """The elements at a point: the smallest first, so that a panel never hides a button, then the topmost."""
    hits = [e for e in elements if e.box and e.box.grown(margin).holds(point) and not e.is_group]
    hits = [hit for hit in reversed(hits) if not hit.polygon or shape_of(hit).distance(shapely.Point(point)) <= margin]
    return sorted(hits, key=lambda element: element.bounds.area)


def move(layout: Layout, keys: Keys, dx: float, dy: float) -> Layout:
    if not dx and not dy:
        return layout
    return layout.updating(element.at(element.bounds.moved(dx, dy)) for element in moving(layout, keys))


def _moved_to(tree: Tree, element: Element, target: Box) -> Iterator[Element]:
    """The element at `target`. What it holds keeps its size, and its distance from the top left corner."""
    yield element.at(target)
    dx, dy = target.x - element.bounds.x, target.y - element.bounds.y
    for held in _can_move(tree.preorder(tree.children(element))) if dx or dy else ():
        yield held.at(held.bounds.moved(dx, dy))


def _fixed_for(element: Element, target: Box) -> Element:
    if not element.sizing:
        return element
    across, down = (abs(target[side] - element.bounds[side]) > 1e-6 for side in (2, 3))
    return replace(element, sizing=("fixed" if across else element.sizing[0], "fixed" if down else element.sizing[1]))


def fit(layout: Layout, keys: Keys, target: Box) -> Layout:
    """Moves and stretches the elements until their common bounds are `target`. A group stretches its children.

    A side that hugged or filled becomes fixed, as the user has now chosen its length.
    """
    chosen = movable(layout, keys)
    if not chosen:
        return layout
    if len(chosen) == 1 and (chosen[0].stack or not chosen[0].is_group):
        return layout.updating(_moved_to(tree_of(layout), _fixed_for(chosen[0], target), target))
    source, roots = bounds_of(chosen), {element.key for element in chosen}
    boxes = ((element, source.carry_box(element.bounds, target)) for element in moving(layout, keys))
    return layout.updating((_fixed_for(e, box) if e.key in roots else e).at(box) for e, box in boxes)


def stretch(layout: Layout, keys: Keys, axis: int, length: float) -> Layout:
    """Moves the right (axis 0) or the lower side of the elements' common bounds."""
    if not (chosen := movable(layout, keys)):
        return layout
    box = bounds_of(chosen)
    return fit(layout, keys, box._replace(height=length) if axis else box._replace(width=length))


def delete(layout: Layout, keys: Keys) -> Layout:
    """A locked element stays, and so do its parents and its children."""
    tree = tree_of(layout)
    locked = [element for element in layout.elements if element.locked]
    doomed = {element.key for element in tree.subtrees(keys)}
    kept = {element.key for element in tree.preorder(e for e in locked if e.key in doomed)}
    kept |= {above.key for element in locked for above in tree.ancestors(element)}
    return layout.without((doomed - kept) | {o.key for o in layout.fixtures if o.key in keys and not o.locked})


def copies(elements: Sequence[Element], into: Layout, dx: float = 0, dy: float = 0) -> list[Element]:
    """Unlocked copies with ids that `into` lacks. One whose parent is not copied too keeps that parent."""
    unused = unused_ids(into.elements)
    ids: dict[str | None, str] = {element.id: next(unused) for element in elements if element.id is not None}
    moved = (element.at(element.box.moved(dx, dy)) if element.box else element for element in elements)
    return [
        replace(with_tag(e, None), key=new_key(), locked=False, id=ids.get(e.id), parent=ids.get(e.parent, e.parent))
        for e in moved
    ]


def flip(layout: Layout, keys: Keys) -> Layout:
    """Mirrors each element in its place, with what it holds."""

    def mirrored(element: Element, axis: float) -> Element:
        if element.polygon:
            return element.shaped((2 * axis - x, y) for x, y in element.polygon)
        moved = element.at(element.bounds._replace(x=2 * axis - element.bounds.right))
        return moved if element.is_group else replace(moved, flip=not element.flip)

    tree = tree_of(layout)
    return layout.updating(
        mirrored(element, root.bounds.centre[0])
        for root in movable(layout, keys)
        for element in _can_move(tree.preorder([root]))
    )


def relabel(layout: Layout, keys: Keys, label: str | None) -> Layout:
    return layout.updating(
        replace(e, label=label, guessed=False)
        for e in layout.elements
        if e.key in keys and not (e.locked or e.is_group)
    )


def rename(layout: Layout, keys: Keys, name: str) -> Layout:
    return layout.updating(replace(e, name=name) for e in layout.elements if e.key in keys and not e.locked)


def lock(layout: Layout, keys: Keys, locked: bool) -> Layout:
    chosen = *tree_of(layout).subtrees(keys), *(fixture for fixture in layout.fixtures if fixture.key in keys)
    return layout.updating(replace(element, locked=locked) for element in chosen)


def restack(layout: Layout, keys: Keys, forward: bool, all_the_way: bool) -> Layout:
    """Moves each element among its siblings."""
    siblings: dict[str | None, list[Element]] = {}
    for element in layout.elements if forward else reversed(layout.elements):
        siblings.setdefault(element.parent, []).append(element)
    for order in siblings.values():
        if all_the_way:
            order.sort(key=lambda element: element.key in keys)
        for index in () if all_the_way else reversed(range(len(order) - 1)):
            if order[index].key in keys and order[index + 1].key not in keys:
                order[index], order[index + 1] = order[index + 1], order[index]
    elements = [element for order in siblings.values() for element in (order if forward else reversed(order))]
    return layout.with_elements(Tree(elements).preorder())


def insert(layout: Layout, elements: Iterable[Element]) -> Layout:
    """Adds elements on top, except that each goes behind whatever it encloses."""
    order = list(layout.elements)
    for new in elements:
        inside = (i for i, old in enumerate(order) if old.box and new.box != old.box and new.bounds.encloses(old.box))
        order.insert(next(inside, len(order)), new)
    return layout.with_elements(order)


def align(layout: Layout, keys: Keys, axis: int, share: float) -> Layout:
    """Lines up starts (share 0), centres (0.5) or ends (1): with each other, or a single element with its parent."""
    tree = tree_of(layout)
    chosen = [element for element in tree.outermost(keys) if element.box]
    if not chosen:
        return layout
    parent = tree.parent(chosen[0])
    anchors = [element for element in chosen if element.locked] or chosen
    target = bounds_of(anchors) if len(chosen) > 1 else parent.box if parent and parent.box else layout.canvas
    line = target[axis] + share * target[axis + 2]
    return layout.updating(
        moved for e in _can_move(chosen) for moved in _starting_at(tree, e, axis, line - share * e.bounds[axis + 2])
    )


def distribute(layout: Layout, keys: Keys, axis: int) -> Layout:
    """Makes the gaps equal, keeping the outermost two in place."""
    chosen = sorted(movable(layout, keys), key=lambda element: element.bounds.centre[axis])
    if len(chosen) < 3:
        return layout
    start, end = chosen[0].bounds.span(axis)[0], chosen[-1].bounds.span(axis)[1]
    gap = (end - start - sum(element.bounds[axis + 2] for element in chosen)) / (len(chosen) - 1)
    tree, spaced = tree_of(layout), list[Element]()
    for element in chosen:
        spaced += _starting_at(tree, element, axis, start)
        start += element.bounds[axis + 2] + gap
    return layout.updating(spaced)


def _starting_at(tree: Tree, element: Element, axis: int, start: float) -> Iterator[Element]:
    return _moved_to(tree, element, element.bounds._replace(y=start) if axis else element.bounds._replace(x=start))
