"""What the builders of tags know about a page and about one element on it."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from layoutstudio.formats.common.recording import ElementDrawing
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.hotspots import Hotspot
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import WIREFRAME, Part, TextStyle, part_of, text_style
from layoutstudio.layout.parts.measuring import text_box
from layoutstudio.layout.properties import Options
from layoutstudio.layout.text.wrapping import one_line

_CAPTION_GAP = 16  # pixels between a field and the text above it that labels it
_MAX_CAPTION = 48  # characters; a longer text is a paragraph
_FIELDS = ("input", "select")
_ROLES = {"title": "heading", "paragraph": "text", "list": "text", "figure": "image", "modal": "dialog"}
_ROLES |= {"toolbar": "navbar", "navigation": "tab bar", "drawer": "sidebar"}  # the older kits' looks


class HtmlPage:
    """One page being written, and what its elements need to know of each other."""

    def __init__(self, layout: Layout, kit: Kit, pixels: float, id: str, links: Sequence[tuple[Hotspot, str]]) -> None:
        """Each of `links` has the address that it leads to."""
        self.layout, self.kit, self.pixels, self.id = layout, kit, pixels, id
        self.links: dict[tuple[int, Box], str] = {(spot.element.key, spot.box): to for spot, to in links}

    def role_of(self, element: Element) -> str:
        """The name of its part in the `screen` kit, or of its look if it has none there."""
        if element.is_group or element.polygon:
            return "group" if element.is_group else "box"
        look = self.kit.label(element.label).look.removeprefix(WIREFRAME)
        return _ROLES.get(look, look)

    @functools.cached_property
    def _by_role(self) -> Mapping[str, list[Element]]:
        found: dict[str, list[Element]] = {}
        for element in self.layout.placed:
            found.setdefault(self.role_of(element), []).append(element)
        return found

    @functools.cached_property
    def _heading_sizes(self) -> list[float]:
        sizes = {text_style(each, self.layout, self.kit).size for each in self._by_role.get("heading", ())}
        return sorted(sizes, reverse=True)[:6]

    def heading_level(self, element: Element) -> int:
        """The largest on the page are 1."""
        size = text_style(element, self.layout, self.kit).size
        return self._heading_sizes.index(size) + 1 if size in self._heading_sizes else 6

    @functools.cached_property
    def _radio_groups(self) -> Mapping[str | None, str]:
        checked: dict[str | None, int] = {}
        for radio in self._by_role.get("radio", ()):
            checked[radio.parent] = checked.get(radio.parent, 0) + bool(radio.options and radio.options.checked)
        return {parent: f"{self.id}-choice-{n}" for n, parent in enumerate(checked, 1) if checked[parent] < 2}

    def radio_group(self, element: Element) -> str | None:
        """The name that siblings share, unless the design has two of them checked."""
        return self._radio_groups.get(element.parent)

    @staticmethod
    def _may_label(text: Element) -> bool:
        return text.link is None and 0 < len(text.text or "") <= _MAX_CAPTION

    @functools.cached_property
    def field_ids(self) -> Mapping[int, str]:
        """By key, for each field with a text just above it, and for that text: the id that ties them."""
        captions: dict[tuple[str | None, int], list[Element]] = {}
        for text in (text for text in self._by_role.get("text", ()) if self._may_label(text)):
            captions.setdefault((text.parent, round(text.bounds.x * self.pixels)), []).append(text)
        ids: dict[int, str] = {}
        for field in (field for role in _FIELDS for field in self._by_role.get(role, ())):
            aligned = captions.get((field.parent, round(field.bounds.x * self.pixels)), ())
            above = (t for t in aligned if -2 <= (field.bounds.y - t.bounds.bottom) * self.pixels <= _CAPTION_GAP)
            if (caption := next(above, None)) and caption.key not in ids and field.key not in ids:
                ids[field.key] = ids[caption.key] = f"{self.id}--field-{len(ids) // 2 + 1}"
        return ids

    def in_pixels(self, box: Box) -> Box:
        return Box(*(value * self.pixels for value in box))


@dataclass(frozen=True)
class HtmlPart:
    """One element being written. Its lengths are in pixels."""

    page: HtmlPage
    element: Element
    drawing: ElementDrawing
    has_children: bool
    grows: bool  # it shares a stack's free space, of which padding would take a part

    @property
    def box(self) -> Box:
        return self.drawing.box

    @property
    def role(self) -> str:
        return self.page.role_of(self.element)

    @property
    def part(self) -> Part:
        return part_of(self.element, self.page.kit)

    @property
    def options(self) -> Options:
        return self.element.options or Options()

    @property
    def style(self) -> TextStyle:
        return text_style(self.element, self.page.layout, self.page.kit)

    @property
    def text_size(self) -> float:
        return self.style.size * self.page.pixels

    @property
    def text_box(self) -> Box:
        return self.page.in_pixels(text_box(self.element, self.page.layout, self.page.kit))

    @property
    def link(self) -> str | None:
        return self.page.links.get((self.element.key, self.element.bounds))

    @property
    def field_id(self) -> str | None:
        return self.page.field_ids.get(self.element.key)

    @property
    def is_bare(self) -> bool:
        """Nothing has to go inside its tag, which may therefore be one that takes no children."""
        return not (self.has_children or self.link)

    @property
    def description(self) -> str:
        element = self.element
        return one_line(element.name or element.text or element.icon or element.label or "")[:200]
