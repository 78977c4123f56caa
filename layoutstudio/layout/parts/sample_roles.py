"""Reads what an element is for from where it lies: a field's label, a name beside an avatar, a link in a navbar."""

import functools

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import tree_of

from .catalog import part_of

NEAR = 24  # pixels between elements that belong together
TOP_OF_PAGE = 140
TEXT_AREA = 72  # an input this high takes a message


class Surroundings:
    """Finds each element's container and neighbours, by `parent` or, where it has none, by where it lies."""

    def __init__(self, layout: Layout, kit: Kit) -> None:
        self._tree, self.elements = tree_of(layout), sorted(layout.placed, key=reading_order)
        self._kinds = {element.key: part_of(element, kit).name for element in self.elements}
        containers = (element for element in self.elements if part_of(element, kit).holds)
        self._containers = sorted(containers, key=lambda element: element.bounds.area)

    def kind(self, element: Element | None) -> str:
        """The name of its part."""
        return self._kinds.get(element.key, "") if element else ""

    def container(self, element: Element) -> Element | None:
        if named := next((above for above in self._tree.ancestors(element) if above.key in self._kinds), None):
            return named
        box = element.bounds
        return next((c for c in self._containers if c.bounds.area > box.area and c.bounds.holds(box.centre)), None)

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
        return [other for other in self.contents(self.container(element)) if self.kind(other) in kinds]

    def left_of(self, element: Element, *kinds: str) -> Element | None:
        return next((other for other in self.siblings(element, *kinds) if _beside(other.bounds, element.bounds)), None)

    def right_of(self, element: Element, *kinds: str) -> Element | None:
        return next((other for other in self.siblings(element, *kinds) if _beside(element.bounds, other.bounds)), None)

    def label_of(self, field: Element) -> Element | None:
        return next((text for text in self.siblings(field, "text") if _labels(text.bounds, field.bounds)), None)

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
        if kind in ("text", "heading", "link"):
            if toggle := self.left_of(element, "checkbox", "radio", "switch") or self.right_of(element, "switch"):
                roles.append(self.kind(toggle))
            elif avatar := self.left_of(element, "avatar"):
                names = (
                    e for e in self.siblings(element, "text", "heading", "link") if _beside(avatar.bounds, e.bounds)
                )
                roles.append("person" if next(names).key == element.key else "person detail")
        if kind == "icon" and container:
            across = (box.centre[0] - container.bounds.x) / (container.bounds.width or 1)
            roles += ["leading icon"] * (inside == "navbar" and across < 0.3)
            roles += ["trailing icon"] * (inside == "row" and across > 0.8)
        if inside not in ("navbar", "footer", "sidebar") and (form := self.form(element)):
            roles += [f"{form} {kind}", *[f"form {kind}"] * form.startswith("sign")]
        if kind == "heading" and inside in ("", "section") and self.siblings(element, kind)[0].key == element.key:
            roles += ["page heading"] * (box.y < 3 * TOP_OF_PAGE)
        return [*roles, *["tall row"] * (kind == "row" and box.height >= 60), f"{inside} {kind}", kind]


def reading_order(element: Element) -> tuple[float, float]:
    return round(element.bounds.centre[1] / 12), element.bounds.x


def _beside(left: Box, right: Box) -> bool:
    return -2 <= right.x - left.right <= NEAR and left.y < right.bottom and right.y < left.bottom


def _labels(text: Box, field: Box) -> bool:
    return -2 <= field.y - text.bottom <= 14 and abs(text.x - field.x) <= 8 and text.height <= 28
