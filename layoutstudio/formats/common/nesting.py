"""A layout's elements as a tree of the things that have a box, for formats that nest."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.groups import GROUP
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import Tree


class ExportNode(NamedTuple):
    """An element with what it holds."""

    element: Element
    children: Sequence["ExportNode"] = ()
    is_tag: bool = False  # a group that stands for its members' `group` tag, and is no element of the layout

    def preorder(self) -> Iterator["ExportNode"]:
        yield self
        for child in self.children:
            yield from child.preorder()


def export_tree(layout: Layout) -> list[ExportNode]:
    """The top level, from back to front. The children of an element without a box take its place."""
    tree = Tree(layout.elements)

    def nodes_in(parent: Element | None, in_group: bool) -> list[ExportNode]:
        nodes = []
        for element in tree.children(parent):
            children = nodes_in(element, in_group or element.is_group)
            nodes += [ExportNode(element, children)] if element.box else children
        return nodes if in_group or (parent and parent.stack) else list(_grouped_by_tag(nodes))

    return nodes_in(None, False)


def _grouped_by_tag(nodes: list[ExportNode]) -> Iterator[ExportNode]:
    """Only neighbours are joined, so that the order stays."""
    for tag, run in itertools.groupby(nodes, lambda node: node.element.extra.get(GROUP)):
        if len(members := list(run)) > 1 and tag not in (None, ""):
            bounds = Box.around(member.element.bounds for member in members)
            yield ExportNode(Element(GROUP, bounds, is_group=True), members, is_tag=True)
        else:
            yield from members
