"""Links between the pages of a file. An element's `link` is the name of a page, which is that page's field `id`."""

from collections.abc import Sequence
from dataclasses import replace

from .errors import LayoutError
from .model import Layout
from .naming import unique_name
from .tree import Keys


def page_name(layout: Layout) -> str | None:
    name = layout.extra.get("id")
    return None if name in (None, "") else str(name)


def find_page(pages: Sequence[Layout], name: str | None) -> int | None:
    """The place of the first page of this name."""
    return next((page for page, layout in enumerate(pages) if name is not None and page_name(layout) == name), None)


def named(layout: Layout, wanted: str, others: Sequence[Layout]) -> Layout:
    """The page under this name, with a number added if one of the other pages has it."""
    return _renamed(layout, unique_name(wanted, {page_name(other) for other in others}))


def rename_page(pages: Sequence[Layout], page: int, name: str) -> list[Layout]:
    """The pages with that one renamed, and the links to it retargeted. The others are the same objects."""
    old, name = page_name(pages[page]), " ".join(name.split())
    if not name:
        raise LayoutError("a page needs a name")
    if name == old:
        return list(pages)
    if find_page(pages, name) is not None:
        raise LayoutError(f"there is a page named {name[:40]!r} already")
    renamed = list(pages)
    for place, layout in enumerate(pages) if find_page(pages, old) == page else ():
        if links := [replace(element, link=name) for element in layout.elements if element.link == old]:
            renamed[place] = layout.updating(links)
    renamed[page] = _renamed(renamed[page], name)
    return renamed


def set_link(pages: Sequence[Layout], page: int, keys: Keys, target: int | None) -> list[Layout]:
    """Links the elements of one page to the page at `target`, which gets a name of its own if it has none."""
    linked, name = list(pages), None
    if target is not None:
        if find_page(pages, page_name(pages[target])) != target:
            linked[target] = named(pages[target], page_name(pages[target]) or f"Page {target + 1}", pages)
        name = page_name(linked[target])
    layout = linked[page]
    linked[page] = layout.updating(replace(e, link=name) for e in layout.elements if e.key in keys and not e.locked)
    return linked


def _renamed(layout: Layout, name: str) -> Layout:
    return replace(layout, extra={**layout.extra, "id": name})
