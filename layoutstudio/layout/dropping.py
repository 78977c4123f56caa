"""Where dragged or drawn elements go in the tree: into which container, and in a stack between which children."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from .edits import bounds_of
from .geometry import Box, Point
from .kit import Kit
from .model import Element, Layout
from .nesting import INSIDE, is_container, reparent
from .screen_frame import is_edge_bar
from .stacks import drop_index, drop_line
from .tree import MAX_DEPTH, Keys, tree_of

ROOMIER = 3  # in a stack, a neighbour takes an element in only if it has this many times its area


class Drop(NamedTuple):
    """A place in the tree."""

    parent: Element | None = None  # None is the top level
    before: Element | None = None  # the child that it goes just behind; None is in front of all
    mark: tuple[Point, Point] | None = None  # in a stack, the line between the children that it goes between


class DropFinder:
    """Made once a gesture, from the containers that stay. Without a `kit`, only stacks and parents take elements in."""

    def __init__(self, layout: Layout, kit: Kit | None, moving: Keys = ()) -> None:
        self._layout, self._tree, self._kit = layout, tree_of(layout), kit
        self._moving = {element.key for element in self._tree.subtrees(moving)}
        self._containers = [e for e in layout.elements if e.key not in self._moving and self._takes_children(e)]
        self._edges = np.array([container.bounds.edges for container in self._containers], float).reshape(-1, 4)

    def _takes_children(self, element: Element) -> bool:
        if not element.box or element.locked or element.instance:
            return False
        if element.stack or element.is_group:
            return element.stack is not None
        return bool(self._tree.children(element)) or (self._kit is not None and is_container(element, self._kit))

    def find(self, siblings: Sequence[Element], box: Box, pointer: Point | None = None) -> Drop:
        """The place for elements of one parent that now lie in `box`. Only Ungroup or Detach frees a member."""
        old, point = self._tree.parent(siblings[0]), pointer or box.centre
        if old and (old.locked or old.instance or (old.is_group and not old.stack)):
            return Drop(old)
        holds_still = old and old.box and (old.box.holds(point) or old.box.holds(box.centre))
        for container in self._around(box, point):
            if holds_still and old and container.bounds.area >= old.bounds.area:
                break
            is_neighbour = old is not None and old.stack is not None and old in self._tree.ancestors(container)
            if container.bounds.area > box.area * (ROOMIER if is_neighbour else 1) and self._fits(siblings, container):
                return self._place_in(container, box, point)
        return self._place_in(old if holds_still else None, box, point)

    def _around(self, box: Box, point: Point) -> Iterable[Element]:
        """The containers that cover most of the box, and the stacks at the point: the smallest, then topmost, first."""
        if not self._containers:
            return ()
        edges, own = self._edges, np.array(box.grown(1e-6).edges)
        shared = (np.minimum(edges[:, 2:], own[2:]) - np.maximum(edges[:, :2], own[:2])).clip(min=0).prod(1)
        covering = shared >= INSIDE * (own[2:] - own[:2]).prod()
        pointed = ((edges[:, :2] <= point) & (edges[:, 2:] >= point)).all(1)
        rows = [row for row in np.flatnonzero(covering | pointed)[::-1] if covering[row] or self._containers[row].stack]
        return sorted((self._containers[row] for row in rows), key=lambda container: container.bounds.area)

    def _fits(self, siblings: Sequence[Element], container: Element) -> bool:
        tree, kit = self._tree, self._kit
        if container.stack and any(container.stack.padding[1::2]) and is_edge_bar(siblings[0], self._layout):
            return False  # the margins would squeeze it
        allowed = (
            container.stack is not None
            or bool(tree.children(container))
            or (kit is not None and all(e.is_group or kit.may_nest(e.label, container.label) for e in siblings))
        )
        return allowed and len(tree.ancestors(container)) + max(map(tree.height, siblings)) < MAX_DEPTH

    def _place_in(self, parent: Element | None, box: Box, point: Point) -> Drop:
        if parent is None:
            return Drop()
        children = [child for child in self._tree.children(parent) if child.box and child.key not in self._moving]
        if not parent.stack:
            return Drop(parent, next((child for child in children if box.encloses(child.bounds)), None))
        following = children[drop_index(self._layout, parent, point, self._moving) :]
        return Drop(parent, next(iter(following), None), drop_line(self._layout, parent, point, self._moving))


def sibling_sets(elements: Iterable[Element]) -> list[list[Element]]:
    """The placed elements, by parent. Each set is dropped as one."""
    by_parent: dict[str | None, list[Element]] = {}
    for element in elements:
        if element.box:
            by_parent.setdefault(element.parent, []).append(element)
    return list(by_parent.values())


def drop_where_they_lie(
    layout: Layout, elements: Iterable[Element], finder: DropFinder, pointer: Point | None = None
) -> Layout:
    """Puts elements of the layout into the containers that they lie in. One that stays in its own keeps its order."""
    sets = sibling_sets(elements)
    for siblings in sets:
        parent, before, mark = finder.find(siblings, bounds_of(siblings), pointer if len(sets) == 1 else None)
        stays = parent.id == siblings[0].parent is not None if parent else siblings[0].parent is None
        if mark or not stays:
            layout = reparent(layout, {element.key for element in siblings}, parent, before)
    return layout
