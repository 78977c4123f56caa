"""The places on a page that a click leads away from."""

from collections.abc import Iterable
from typing import NamedTuple

from .geometry import Box
from .kit import Kit
from .model import Element, Layout
from .parts.item_boxes import item_boxes
from .tree import tree_of


class Hotspot(NamedTuple):
    """A linked element, or one item of an element."""

    box: Box
    page: str  # the name of the page that it leads to, which may have been deleted
    element: Element


def hotspots(layout: Layout, kit: Kit, page_names: Iterable[str | None]) -> list[Hotspot]:
    """From back to front. A tab, a menu entry or a dialog's button leads to the page of its own name, in any case."""
    pages: dict[str, str] = {}
    for name in filter(None, page_names):
        pages.setdefault(name.casefold(), name)
    found = []
    for element in (element for element in tree_of(layout).preorder() if element.box):
        if element.link is not None:
            found.append(Hotspot(element.bounds, element.link, element))
        for item, box in item_boxes(element, layout, kit) if pages and element.text else ():
            if page := pages.get(item.text.casefold()):
                found.append(Hotspot(box, page, element))
    return found
