"""Makes a page's own entry the current one in its tab bar, sidebar, tabs or navbar."""

from .kit import Kit
from .links import page_name
from .model import Element, Layout
from .parts.catalog import part_of
from .parts.edits import set_options
from .parts.item_boxes import items_of

MENUS = ("tab bar", "sidebar", "tabs", "navbar")


def with_current_items(before: Layout | None, after: Layout, kit: Kit) -> Layout:
    """For the menus that are new or reworded, or for all if the page is new or renamed. A later choice stays."""
    name = page_name(after)
    if name is None or before is after or not kit.viewports:
        return after
    old = {e.key: e.text for e in before.elements} if before and page_name(before) == name else {}
    for menu in after.elements:
        is_due = menu.label in MENUS and menu.text and old.get(menu.key) != menu.text
        if is_due and (place := _place_of(name, menu, kit)) not in (None, menu.options and menu.options.selected):
            after = set_options(after, {menu.key}, selected=place)
    return after


def _place_of(name: str, menu: Element, kit: Kit) -> int | None:
    """The item Home stands for the page "Home, desktop" too."""
    names = {name.casefold(), name.casefold().rpartition(", ")[0]} - {""}
    items = items_of(menu.text or "", part_of(menu, kit))
    return next((place for place, item in enumerate(items) if item.text.casefold() in names), None)
