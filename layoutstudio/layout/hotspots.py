"""The places on a page that a click leads away from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .geometry import Box
from .kit import Kit
from .links import page_name
from .model import Element, Layout
from .parts.item_boxes import item_boxes
from .tree import tree_of

BACK_ICONS = ("back", "arrow-left", "chevron-left")
CORNER = 100  # a back arrow lies this near the top left of a screen


class Hotspot(NamedTuple):
    """A linked element, or one item of an element."""

    box: Box
    page: str  # the name of the page that it leads to, which may have been deleted
    element: Element


def is_back_arrow(element: Element) -> bool:
    """One with a link of its own is a link like any other."""
    is_arrow = element.label == "icon" and element.icon in BACK_ICONS and element.link is None
    return is_arrow and element.bounds.x < CORNER and element.bounds.y < CORNER


def pages_before(pages: Sequence[Layout]) -> list[str | None]:
    """For each page, where its back arrow leads: to the nearest earlier page that links to it, or else the last one."""
    linking: dict[str, str] = {}
    found: list[str | None] = []
    by_name: dict[str, str | None] = {}
    last = None
    for page in pages:
        name = page_name(page)
        original = (name or "").rpartition(", ")[0]  # of "Home, desktop"
        found.append(by_name[original] if original in by_name else linking.get(name or "", last))
        if name is not None:
            by_name[name] = found[-1]
            linking |= {element.link: name for element in page.elements if element.link}
        last = name
    return found


def hotspots(layout: Layout, kit: Kit, page_names: Iterable[str | None], back_to: str | None = None) -> list[Hotspot]:
    """From back to front. A tab, a menu entry or a dialog's button leads to the page of its own name, in any case.

    From a page such as "Home, desktop", a link leads to the desktop version of its page, if there is one.
    """
    pages: dict[str, str] = {}
    for name in filter(None, page_names):
        pages.setdefault(name.casefold(), name)
    _, comma, device = (page_name(layout) or "").rpartition(", ")

    def version_of(name: str) -> str:
        return pages.get(f"{name}, {device}".casefold(), name) if comma else name

    found = []
    for element in (element for element in tree_of(layout).preorder() if element.box):
        if element.link is not None:
            found.append(Hotspot(element.bounds, version_of(element.link), element))
        elif back_to is not None and is_back_arrow(element):
            found.append(Hotspot(element.bounds, version_of(back_to), element))
        for item, box in item_boxes(element, layout, kit) if pages and element.text else ():
            if page := pages.get(item.text.casefold()):
                found.append(Hotspot(box, version_of(page), element))
    return found
