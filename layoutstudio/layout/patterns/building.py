"""Makes elements of an expanded outline, and lets the stacks lay them out."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.groups import GROUP
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import part_of
from layoutstudio.layout.parts.measuring import hugs_text, natural_size
from layoutstudio.layout.properties import Options, Sizing, Stack, TextAlign
from layoutstudio.layout.stacks import lay_out
from layoutstudio.layout.tree import tree_of

from .expanding import PHONE_BELOW
from .outline import OutlineNode

STACKS = ("vstack", "hstack", "grid")
FULL_BUTTONS_BELOW = 480  # in a narrower column, a button is as wide as the column
MAX_PICTURE_HEIGHT = 400
_ROWS = {"hstack", "row", "navbar"}
_GAPS = {"hstack": 12, "vstack": 4, "grid": 16, "card": 8, "row": 12, "navbar": 16, "sidebar": 12}
_PADDINGS = {"card": "16", "row": "12,0", "navbar": "0,16", "sidebar": "16", "dialog": "24", "sheet": "32,20,24,20"}
_PADDINGS |= {"section": "24", "footer": "32,16", "image": "16", "map": "16"}
_SQUARES = {"icon": 24, "avatar": 40}
_HEIGHTS = {"input": 44, "select": 44, "button": 44, "slider": 24, "progress": 8, "divider": 1, "chart": 220}
_HEIGHTS |= {"calendar": 300, "tabs": 44, "tab bar": 64, "navbar": 56, "pagination": 36, "map": 220, "switch": 32}
_CAPTIONED_HEIGHTS = {"slider": 44, "progress": 32, "divider": 20}
_HUG_IN_COLUMN = {"badge", "link", "pagination"}
_HUG_IN_ROW = _HUG_IN_COLUMN | {"text", "heading", "button", "checkbox", "radio", "switch", "hstack"}


class _ParentSpace(NamedTuple):
    """What a node's parent offers it."""

    parent: str | None
    direction: str
    width: float  # that it gets if it fills
    align: TextAlign | None = None
    hugs: bool = False


class OutlineBuilder:
    """Builds the outlines of one page. `ids` gives each element its id."""

    def __init__(self, page: Layout, kit: Kit, ids: Iterator[str]) -> None:
        self._page, self._kit, self._ids = page.with_elements(()), kit, ids

    def build(self, root: OutlineNode, width: float, direction: str = "column") -> list[Element]:
        """The root first, at the origin, as it would lie in a stack that has this much room."""
        elements = list(self._elements(root, _ParentSpace(None, direction, width)))
        laid_out = lay_out(self._page.with_elements(elements), {element.key for element in elements}, self._kit)
        return self.updated(laid_out.elements, _shorter_cards(laid_out))

    def updated(self, elements: Iterable[Element], changed: list[Element]) -> list[Element]:
        """Laid out again around the changed elements."""
        page = self._page.with_elements(elements).updating(changed)
        return list(lay_out(page, {element.key for element in changed}, self._kit).elements)

    def _elements(self, node: OutlineNode, slot: _ParentSpace) -> Iterator[Element]:
        across = _sizing_across(node, slot)
        width = _fixed_width(node, slot.width) or slot.width
        align: TextAlign | None = "center" if "center" in node else "right" if "right" in node else slot.align
        element = replace(self._part(node, align), id=next(self._ids), parent=slot.parent)
        height = _fixed_height(node, width)
        if not node.children:
            yield self._sized(element, across, width, height)
            return
        stack = _stack(node, width)
        sizing: tuple[Sizing, Sizing] = (across, "fixed" if height else "hug")
        yield replace(element, box=Box(0, 0, width, height or 0), stack=stack, sizing=sizing)
        inner = width - stack.padding[1] - stack.padding[3]
        if stack.direction == "grid":
            inner = (inner - stack.gap * (stack.columns - 1)) / stack.columns
        is_row = stack.direction == "row"
        share = self._share(node, stack, inner) if is_row else inner
        inherited = align if stack.align == "center" and not is_row else "right" if "right" in node else None
        for child in node.children:
            room = share if _sizing_across(child, _ParentSpace(None, stack.direction, inner)) == "fill" else inner
            if "split" in node and not is_row:
                child, room = child.having(w=None) if child.children else child, inner
            yield from self._elements(
                child, _ParentSpace(element.id, stack.direction, room, inherited, across == "hug")
            )

    def _share(self, node: OutlineNode, stack: Stack, inner: float) -> float:
        """About the width of each child that fills a row. Pictures and grids need it before the stacks have run."""
        slot = _ParentSpace(None, "row", inner)
        others = [child for child in node.children if _sizing_across(child, slot) != "fill"]
        taken = sum(self._natural_width(child, inner) for child in others) + stack.gap * (len(node.children) - 1)
        return max((inner - taken) / max(len(node.children) - len(others), 1), 40)

    def _natural_width(self, node: OutlineNode, room: float) -> float:
        if width := _fixed_width(node, room):
            return width
        widths = [self._natural_width(child, room) for child in node.children]
        if widths:
            return sum(widths) + 12 * len(widths) if node.kind in _ROWS else max(widths)
        return natural_size(self._part(node, None), self._page, self._kit)[0]

    def _part(self, node: OutlineNode, align: TextAlign | None) -> Element:
        name = node.settings.get("name", "")
        if node.kind in STACKS:
            return Element(GROUP, name=name, is_group=True)
        part = part_of(Element(node.kind), self._kit)
        styles = (node.settings.get("style"), *node.settings)
        options = Options(
            variant=next((style for style in styles if style in part.variants), None),
            checked=True if "on" in node else None,
            selected=int(node.settings["selected"]) if "selected" in node else None,
            value=float(node.settings["value"]) if "value" in node else None,
        )
        return Element(
            node.kind,
            name=name,
            text=node.text,
            text_size=node.number("font", 0) or None,
            bold=True if "bold" in node else None,
            align=align if node.kind in ("text", "heading") or (node.kind == "input" and "center" in node) else None,
            icon=node.settings.get("icon") or None,
            sample=bool(node.text) and "own" not in node,
            options=None if options == Options() else options,
        )

    def _sized(self, element: Element, across: Sizing, width: float, height: float) -> Element:
        if not hugs_text(element, self._kit):
            sizing: tuple[Sizing, Sizing] = ("fixed" if across == "hug" else across, "fixed")
            width = min(width, 120) if across == "hug" else width
            return replace(element, box=Box(0, 0, width, height or 44), sizing=sizing)
        natural = natural_size(element, self._page, self._kit)
        box = Box(0, 0, min(natural[0], width) if across == "hug" else width, height or natural[1])
        too_wide = across == "hug" and natural[0] > width and element.label not in ("text", "heading")
        return replace(element, box=box, sizing=("fixed" if too_wide else across, "fixed" if height else "hug"))


def _sizing_across(node: OutlineNode, slot: _ParentSpace) -> Sizing:
    if _fixed_width(node, slot.width):
        return "fixed"
    if "hug" in node or slot.hugs:
        return "hug"
    if "fill" in node or slot.direction == "grid":
        return "fill"
    if slot.direction == "row":
        return "hug" if node.kind in _HUG_IN_ROW and "between" not in node else "fill"
    is_small = node.kind in _HUG_IN_COLUMN or (node.kind == "button" and slot.width >= FULL_BUTTONS_BELOW)
    return "hug" if is_small else "fill"


def _fixed_width(node: OutlineNode, room: float) -> float:
    """0 if it has none."""
    if (given := node.settings.get("w", "")).endswith("%"):
        return round(room * float(given[:-1]) / 100)
    if given:
        return min(float(given), room)
    return node.number("size", 44 if node.kind == "switch" and not node.text else _SQUARES.get(node.kind, 0))


def _fixed_height(node: OutlineNode, width: float) -> float:
    """0 if it hugs."""
    if given := node.number("h", node.number("size", _SQUARES.get(node.kind, 0))):
        return given
    if node.kind in ("image", "video") or "ratio" in node:
        return min(round(width / node.number("ratio", 16 / 9)), MAX_PICTURE_HEIGHT * (1 + (node.kind == "video") / 4))
    if node.text and node.kind in _CAPTIONED_HEIGHTS:
        return _CAPTIONED_HEIGHTS[node.kind]
    return 24 if node.kind == "switch" and not node.text else _HEIGHTS.get(node.kind, 0)


def _stack(node: OutlineNode, width: float) -> Stack:
    sides = [float(side) for side in node.settings.get("pad", _PADDINGS.get(node.kind, "0")).split(",")]
    top, right, bottom, left = (sides * 4)[:4]
    padding, inner = (top, right, bottom, left), width - left - right
    gap = node.number("gap", _GAPS.get(node.kind, 16))
    if node.kind == "grid":
        gap = min(gap, 12) if width < PHONE_BELOW else gap
        columns = _columns(node, inner, gap)
        return Stack("grid" if columns > 1 else "column", gap, padding=padding, columns=columns)
    is_row = inner >= PHONE_BELOW if "split" in node else node.kind in _ROWS or "row" in node
    along: Any = next((way for way in ("between", "end") if way in node), "start")
    if is_row:
        across: Any = "start" if "top" in node else "center"
        return Stack("row", gap, None, padding, across, "center" if "center" in node else along, "wrap" in node)
    across = "center" if "center" in node else "end" if "right" in node else "start"
    return Stack("column", min(gap, 24) if "split" in node else gap, None, padding, across, along)


def _columns(grid: OutlineNode, width: float, gap: float) -> int:
    """As many as fit, or a few less where that fills the last line."""
    if "columns" in grid:
        return int(grid.settings["columns"])
    count = len(grid.children)
    most = max(1, min(count, math.floor((width + gap) / (grid.number("min", 240) + gap))))
    return next((columns for columns in range(most, max(most // 2, 1), -1) if count % columns == 0), most)


def _shorter_cards(layout: Layout) -> list[Element]:
    """The cards that stand beside a taller one, set to fill their line."""
    tree, found = tree_of(layout), list[Element]()
    for parent in layout.elements:
        if parent.stack and parent.stack.direction != "column":
            cards = [child for child in tree.children(parent) if child.label == "card" and child.stack]
            for card in cards:
                if any(other.bounds.y == card.bounds.y and other.bounds.height > card.bounds.height for other in cards):
                    found.append(replace(card, sizing=((card.sizing or ("fill",))[0], "fill")))
    return found
