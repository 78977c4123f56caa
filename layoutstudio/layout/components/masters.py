"""Finds a file's masters, and the order in which they depend on each other."""

import functools
import graphlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import Tree


@dataclass(frozen=True)
class Master:
    """The element that defines a component, on its page."""

    page: int
    layout: Layout
    root: Element

    @property
    def name(self) -> str:
        return self.root.component or ""

    @functools.cached_property
    def tree(self) -> Tree:
        return Tree(self.layout.elements)

    @functools.cached_property
    def parts(self) -> dict[str, Element]:
        """The root and all that it holds, in preorder, by id."""
        return {part.id: part for part in self.tree.preorder([self.root]) if part.id is not None}


def masters(pages: Sequence[Layout]) -> dict[str, Master]:
    """By name. Of several that claim one name, the first counts."""
    found: dict[str, Master] = {}
    for page, layout in enumerate(pages):
        for element in layout.elements:
            if element.component is not None and element.component not in found:
                found[element.component] = Master(page, layout, element)
    return found


def instance_roots(elements: Iterable[Element]) -> list[Element]:
    return [element for element in elements if element.instance and element.instance.is_root]


def instance_root(tree: Tree, element: Element) -> Element | None:
    """The root of the instance that an element is part of, which may be the element itself."""
    for each in (element, *tree.ancestors(element)) if element.instance else ():
        if not each.instance or not element.instance or each.instance.component != element.instance.component:
            return None
        if each.instance.is_root:
            return each
    return None


def members(tree: Tree, root: Element) -> list[Element]:
    """An instance's root and the elements that came with it, parents first. What was added later is left out."""
    assert root.instance
    found, name = [root], root.instance.component
    for element in found:
        found += (
            c for c in tree.children(element) if (tie := c.instance) and tie.component == name and not tie.is_root
        )
    return found


def in_dependency_order(found: dict[str, Master]) -> list[str]:
    """Each name comes after those whose instances its master holds. A component inside itself is refused."""
    uses = {
        name: dict.fromkeys(part.instance.component for part in master.parts.values() if part.instance)
        for name, master in found.items()
    }
    try:
        return [name for name in graphlib.TopologicalSorter(uses).static_order() if name in found]
    except graphlib.CycleError as error:
        name, *between, _ = error.args[1]
        way = f", by way of {', '.join(repr(each[:40]) for each in between[:3])}" if between else ""
        raise LayoutError(f"the component {name[:40]!r} cannot be put inside itself{way}") from None
