"""A screen as its outermost elements, each with what lies inside it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element

WORDS = frozenset({"text", "heading", "link", "button", "badge"})  # whose width says little about the design's
BARS = frozenset({"navbar", "tab bar", "footer", "sidebar", "sheet"})  # which keep to an edge of the canvas
ONE_LINE = 100  # a lower container holds one line, which stays in its middle
SLACK = 2  # pixels by which a drawn box may miss


class ScreenBlock(NamedTuple):
    """An outermost element and all that it holds. Its label is spelt as the kit spells it."""

    label: str
    element: Element
    children: tuple[Element, ...] = ()

    @property
    def box(self) -> Box:
        return self.element.bounds

    @property
    def elements(self) -> tuple[Element, ...]:
        return self.element, *self.children

    def is_twin(self, other: "ScreenBlock") -> bool:
        return self.label == other.label and all(abs(self.box[axis] - other.box[axis]) <= SLACK for axis in (2, 3))

    def at(self, box: Box) -> "ScreenBlock":
        """Moved and resized. Children keep their distance from the nearer edges; those that no longer fit are lost."""
        if (box := _rounded(box))[2:] == self.box[2:]:
            dx, dy = box.x - self.box.x, box.y - self.box.y
            moved = (
                tuple(child.at(child.bounds.moved(dx, dy)) for child in self.children) if dx or dy else self.children
            )
            return ScreenBlock(self.label, self.element.at(box), moved)
        kept: list[Element] = []
        tallest = max((child.bounds for child in self.children), key=lambda child: child.height, default=self.box)
        for child in self.children:
            x, width = _across(child.bounds, self.box, box)
            y, height = _down(child.bounds, self.box, box, tallest)
            placed = _rounded(Box(x, y, width, height))
            keeps_shape = width >= 0.3 * child.bounds.width and height >= 0.3 * child.bounds.height
            is_clear = all(other.bounds.encloses(placed) for other in kept if collide(placed, other.bounds))
            if keeps_shape and is_clear and box.grown(1).encloses(placed):
                kept.append(child.at(placed))
        return ScreenBlock(self.label, self.element.at(box), tuple(kept))


def blocks_of(elements: Sequence[Element], kit: Kit) -> list[ScreenBlock]:
    """In reading order. What lies in a container belongs to it, whether or not it names it as its parent."""
    found: list[tuple[Element, list[Element]]] = []
    for element in sorted(elements, key=lambda element: -element.bounds.area):
        around = (inner for outer, inner in found if outer.bounds.grown(SLACK).encloses(element.bounds))
        if (siblings := next(around, None)) is None:
            found.append((element, []))
        else:
            siblings.append(element)
    blocks = (ScreenBlock(kit.label(outer.label).name, outer, tuple(inner)) for outer, inner in found)
    return sorted(blocks, key=lambda block: (block.box.y, block.box.x))


def bands_of(blocks: Sequence[ScreenBlock]) -> list[list[ScreenBlock]]:
    """Blocks in reading order, grouped into horizontal bands that do not overlap."""
    bands: list[list[ScreenBlock]] = []
    bottom = 0.0
    for block in blocks:
        if not bands or block.box.y >= bottom - 1:
            bands.append([])
            bottom = block.box.bottom
        bands[-1].append(block)
        bottom = max(bottom, block.box.bottom)
    return bands


def bounds(blocks: Sequence[ScreenBlock]) -> Box:
    return Box.around(block.box for block in blocks)


def collide(a: Box, b: Box) -> bool:
    return a.x < b.x + b.width - 1e-6 and b.x < a.x + a.width - 1e-6 and a.y < b.bottom - 1e-6 and b.y < a.bottom - 1e-6


def _across(child: Box, old: Box, new: Box) -> tuple[float, float]:
    left, right = child.x - old.x, old.right - child.right
    if child.width >= 0.45 * old.width:
        return new.x + left, new.width - left - right
    return (new.right - right - child.width if right < left else new.x + left), child.width


def _down(child: Box, old: Box, new: Box, tallest: Box) -> tuple[float, float]:
    """The tallest child takes up the change in height, if it is a large one."""
    top, change = new.y + child.y - old.y, new.height - old.height
    if tallest.height >= max(0.4 * old.height, ONE_LINE / 1.5):
        return top + change * (child.y >= tallest.bottom), child.height + change * (child == tallest)
    return top + change / 2 * (old.height < ONE_LINE), child.height


def _rounded(box: Box) -> Box:
    """Equal boxes stay equal, and so do edges that line up."""
    left, top, right, bottom = (float(math.floor(edge + 0.5001)) for edge in box.edges)
    return Box(left, top, max(right - left, 1), max(bottom - top, 1))
