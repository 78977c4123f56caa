"""Reads what an element is for from where it lies: a field's label, a name beside an avatar, a link in a navbar."""

import functools

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.properties import TextAlign
from layoutstudio.layout.tree import tree_of

from .catalog import part_of

WORDS = ("text", "heading", "link")
FORM_REACH = 200  # a heading or button this far from a field belongs to its form
NEAR = 24  # pixels between elements that belong together
TOP_OF_PAGE = 140
TEXT_AREA = 72  # an input this high takes a message


class Surroundings:
    """Finds each element's container and neighbours, by `parent` or, where it has none, by where it lies."""

    def __init__(self, layout: Layout, kit: Kit) -> None:
        self._tree, self.elements = tree_of(layout), sorted(layout.placed, key=reading_order)
        self._canvas = layout.canvas
        self._found: dict[int, Element | None] = {}  # these three are caches
        self._labels: dict[int, Element | None] = {}
        self._siblings: dict[tuple[int | None, tuple[str, ...]], list[Element]] = {}
        self._kinds = {element.key: part_of(element, kit).name for element in self.elements}
        self._depths = {element.key: depth for depth, element in enumerate(layout.placed)}
        # These cover what was there before them, and do not hold it.
        self._floating = {e.key: self._depths[e.key] for e in self.elements if part_of(e, kit).floats}
        containers = (element for element in self.elements if part_of(element, kit).holds)
        self._containers = sorted(containers, key=lambda element: element.bounds.area)

    def kind(self, element: Element | None) -> str:
        """The name of its part."""
        return self._kinds.get(element.key, "") if element else ""

    def container(self, element: Element) -> Element | None:
        if element.key not in self._found:
            self._found[element.key] = self._find_container(element)
        return self._found[element.key]

    def _find_container(self, element: Element) -> Element | None:
        if named := next((above for above in self._tree.ancestors(element) if above.key in self._kinds), None):
            return named
        box = element.bounds
        around = (c for c in self._containers if c.bounds.area > box.area and c.bounds.holds(box.centre))
        return next((c for c in around if self._floating.get(c.key, -1) < self._depths[element.key]), None)

    @functools.cached_property
    def _contents(self) -> dict[int | None, list[Element]]:
        contents: dict[int | None, list[Element]] = {}
        for element in self.elements:
            contents.setdefault(container.key if (container := self.container(element)) else None, []).append(element)
        return contents

    def contents(self, container: Element | None) -> list[Element]:
        return self._contents.get(container.key if container else None, [])

    def siblings(self, element: Element, *kinds: str) -> list[Element]:
        """Those of these parts in its container, in reading order. It may be among them itself."""
        container = self.container(element)
        if (key := (container.key if container else None, kinds)) not in self._siblings:
            self._siblings[key] = [other for other in self.contents(container) if self.kind(other) in kinds]
        return self._siblings[key]

    def left_of(self, element: Element, *kinds: str) -> Element | None:
        return next((other for other in self.siblings(element, *kinds) if _beside(other.bounds, element.bounds)), None)

    def right_of(self, element: Element, *kinds: str) -> Element | None:
        return next((other for other in self.siblings(element, *kinds) if _beside(element.bounds, other.bounds)), None)

    def label_of(self, field: Element) -> Element | None:
        if field.key not in self._labels:
            texts = (text for text in self.siblings(field, "text") if _labels(text.bounds, field.bounds))
            self._labels[field.key] = next(texts, None)
        return self._labels[field.key]

    def field_of(self, text: Element) -> Element | None:
        return next((field for field in self.siblings(text, "input") if _labels(text.bounds, field.bounds)), None)

    def is_search(self, field: Element) -> bool:
        alone = len(self.siblings(field, "input")) == 1 and not self.label_of(field)
        return self.kind(self.container(field)) in ("navbar", "sidebar") or (alone and field.bounds.y < TOP_OF_PAGE)

    def form(self, element: Element) -> str:
        """The kind of form among its siblings: "search", "subscribe", "sign-in", "sign-up", "contact", or none."""
        fields = self.siblings(element, "input")
        if any(field.bounds.height >= TEXT_AREA for field in fields):
            return "contact"
        if len(fields) == 1:
            return "search" if self.is_search(fields[0]) else "subscribe"
        return "" if not fields else "sign-in" if len(fields) == 2 else "sign-up"

    def roles(self, element: Element) -> list[str]:
        """Names of lists in `samples.toml`, the most specific first. The last is its part's."""
        kind, box, container = self.kind(element), element.bounds, self.container(element)
        inside, roles = self.kind(container), list[str]()
        left, right = self._margins(element)
        if kind == "icon":
            roles += ["search icon"] * bool(self.left_of(element, "input"))
            roles += ["leading icon"] * (inside == "navbar" and left < right / 3)
            roles += ["trailing icon"] * (inside == "row" and right < left / 4)
        if inside not in ("navbar", "footer", "sidebar") and (form := self.form(element)):
            near = any(field.bounds.grown(FORM_REACH).touches(box) for field in self.siblings(element, "input"))
            roles += [f"{form} {kind}"] * near
        if kind in WORDS:
            beside = self._word_roles(element)
            roles = [*roles, *beside] if kind == "heading" else [*beside, *roles]
        roles += ["long heading"] * (kind == "heading" and box.height >= 72)
        if kind == "heading" and inside in ("", "section") and self.siblings(element, kind)[0].key == element.key:
            roles += ["page heading"] * (box.y < 3 * TOP_OF_PAGE)
        if kind == "row":  # rows of about one height have as many lines
            heights = (row.bounds.height for row in self.siblings(element, kind))
            roles += ["tall row"] * (next((h for h in heights if abs(h - box.height) <= 6), box.height) >= 60)
        roles.append(f"{inside} {kind}")
        return [*roles, *["footer link"] * (kind == "link" and len(self.siblings(element, kind)) > 3), kind]

    def _word_roles(self, element: Element) -> list[str]:
        box, words, inside = element.bounds, self.siblings(element, *WORDS), self.kind(self.container(element))
        left, right = self._margins(element)
        if toggle := self.left_of(element, "checkbox", "radio", "switch") or self.right_of(element, "switch"):
            return [self.kind(toggle)]
        if avatar := self.left_of(element, "avatar"):
            first = next(other for other in words if _beside(avatar.bounds, other.bounds))
            return ["person" if first.key == element.key else "person detail"]
        if inside == "navbar":
            is_brand = left < right / 3 and min(words, key=lambda other: other.bounds.x).key == element.key
            return ["brand"] * is_brand
        if self.kind(element) == "link" or inside not in ("card", "row"):
            return []
        heights = [other.bounds.height for other in words]
        if box.width <= 80 and right < left / 4:
            return ["amount"]
        if inside == "card" and len(words) in (2, 3) and heights[0] + 3 <= heights[1] <= 40:  # a name over a number
            place = [other.key for other in words].index(element.key)
            return [("figure name", "figure", "figure change")[place]]
        if words[0].key == element.key:
            return [f"{inside} heading"] * (not self.siblings(element, "heading") or self.kind(element) == "heading")
        return [f"{inside} detail"] * (self.kind(element) == "text")

    def _margins(self, element: Element) -> tuple[float, float]:
        """The room left and right of it in its container."""
        outer = container.bounds if (container := self.container(element)) else self._canvas
        return element.bounds.x - outer.x, outer.right - element.bounds.right

    def alignment(self, element: Element) -> TextAlign | None:
        """Words that are shorter than their box should keep to the side, or the middle, that the box keeps to."""
        (left, right), box = self._margins(element), element.bounds
        near = [e for e in self.contents(self.container(element)) if e.bounds.touches(box.grown(2 * NEAR))]
        if abs(left - right) <= 3:
            margins = [self._margins(other) for other in near]
            if any(abs(start - left) <= 2 and abs(end - right) > 3 for start, end in margins):
                return None
            return "center" if any(abs(start - end) <= 3 and start > 2 * NEAR for start, end in margins) else None
        is_last = right <= NEAR and left > 4 * max(right, NEAR) and box.width < left / 2
        return "right" if is_last and not self.left_of(element, *WORDS, "icon", "avatar") else None


def reading_order(element: Element) -> tuple[float, float]:
    return round(element.bounds.centre[1] / 12), element.bounds.x


def _beside(left: Box, right: Box) -> bool:
    return -2 <= right.x - left.right <= NEAR and left.y < right.bottom and right.y < left.bottom


def _labels(text: Box, field: Box) -> bool:
    """Just above the field, or floating in it."""
    is_above = -2 <= field.y - text.bottom <= 14 and abs(text.x - field.x) <= 8
    return text.height <= 28 and (is_above or field.holds(text.centre))
