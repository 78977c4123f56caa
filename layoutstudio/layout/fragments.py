"""Fragments: what is copied out of a page to be pasted. One is a layout with some elements, openings and an outline."""

from collections.abc import Sequence
from dataclasses import replace

from .edits import copies
from .model import Element, Layout, new_key
from .tree import Tree


def renewed(fragment: Layout, into: Layout) -> Layout:
    """An unlocked copy with keys of its own, and with ids that `into` lacks."""
    openings = tuple(replace(opening, key=new_key(), locked=False) for opening in fragment.openings)
    return replace(fragment, elements=tuple(copies(fragment.elements, into)), openings=openings)


def shifted(fragment: Layout, dx: float, dy: float) -> Layout:
    def moved(element: Element) -> Element:
        return element.at(element.box.moved(dx, dy)) if element.box else element

    return replace(
        fragment,
        elements=tuple(map(moved, fragment.elements)),
        openings=tuple(map(moved, fragment.openings)),
        outline=fragment.outline and tuple((round(x + dx, 6), round(y + dy, 6)) for x, y in fragment.outline),
    )


def loose(elements: Sequence[Element]) -> list[Element]:
    """Cut loose from the parents that are not among them."""
    ids = {None, *(element.id for element in elements)}
    return [element if element.parent in ids else replace(element, parent=None) for element in elements]


def standalone(fragment: Layout) -> Layout:
    return fragment.with_elements(loose(fragment.elements))


def roots(fragment: Layout) -> list[Element]:
    """What to select once it is pasted: its outermost elements, or else its doors and windows."""
    return list(Tree(fragment.elements).children(None) or fragment.openings)
