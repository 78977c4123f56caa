"""Fragments: what is copied out of a page to be pasted. One is a layout with some elements, fixtures and an outline."""

from collections.abc import Sequence
from dataclasses import replace

from .edits import copies
from .geometry import Point
from .model import Element, Layout, new_key
from .tree import Tree


def renewed(fragment: Layout, into: Layout) -> Layout:
    """An unlocked copy with keys of its own, and with ids that `into` lacks."""
    fragment = fragment.with_fixtures(lambda fixture: replace(fixture, key=new_key(), locked=False))
    return fragment.with_elements(copies(fragment.elements, into))


def shifted(fragment: Layout, dx: float, dy: float) -> Layout:
    def moved(element: Element) -> Element:
        return element.at(element.box.moved(dx, dy)) if element.box else element

    def point(x: float, y: float) -> Point:
        return round(x + dx, 6), round(y + dy, 6)

    return replace(
        fragment.with_fixtures(moved),
        elements=tuple(map(moved, fragment.elements)),
        blind_walls=tuple((*point(x1, y1), *point(x2, y2)) for x1, y1, x2, y2 in fragment.blind_walls),
        outline=fragment.outline and tuple(point(x, y) for x, y in fragment.outline),
    )


def loose(elements: Sequence[Element]) -> list[Element]:
    """Cut loose from the parents that are not among them."""
    ids = {None, *(element.id for element in elements)}
    return [element if element.parent in ids else replace(element, parent=None) for element in elements]


def standalone(fragment: Layout) -> Layout:
    return fragment.with_elements(loose(fragment.elements))


def roots(fragment: Layout) -> list[Element]:
    """What to select once it is pasted: its outermost elements, or else its fixtures."""
    return list(Tree(fragment.elements).children(None) or fragment.fixtures)
