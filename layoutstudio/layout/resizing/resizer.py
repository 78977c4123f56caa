"""Lays a design out for another width. The structure is read once, and each width is then quick."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.groups import fit_groups
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.stacks.content import Measurer

from .blocks import Placed
from .folding import Folding
from .inference import top_level
from .page import PageFrame
from .restacking import with_stacks_reread

MIN_WIDTH, MAX_WIDTH = 120, 10_000  # in pixels
MAX_RESIZED = 2000  # elements
PHONE_WIDTH = 390


class Resized(NamedTuple):
    """A design at another width. `note` says in a sentence or two what did not simply move, and may be empty."""

    layout: Layout
    note: str = ""


def resize(layout: Layout, width: float) -> Layout:
    """The same design laid out for another width. The height follows."""
    return Resizer(layout, kit_of(layout)).at(width).layout


class Resizer:
    """Made once for a design, or for one drag of its artboard's edge."""

    def __init__(self, layout: Layout, kit: Kit) -> None:
        if kit.tiles or layout.outline:
            raise LayoutError("a plan cannot be laid out for another width; resize is for screens and pages")
        if kit.overlaps:
            raise LayoutError("a picture cannot be laid out for another width; resize is for screens and pages")
        if len(layout.elements) > MAX_RESIZED:
            raise LayoutError(f"resize takes up to {MAX_RESIZED:,} elements; this layout has {len(layout.elements):,}")
        self._layout, self._kit = layout, kit
        # Screenshots of phones come in the device's pixels.
        is_screenshot = not kit.viewports and kit.aspect > 1.6 and layout.height > layout.width
        self._unit = unit = layout.width / PHONE_WIDTH if is_screenshot else 1
        measurer = Measurer(layout, kit)
        items = top_level(layout.elements, measurer, unit)
        self._folding = Folding(layout)
        for block in (block for item in items for block in item.walk()):
            if block.element and block.element.folded:
                block.unfolded = top_level(self._folding.stored[block.element.key], measurer, unit)
        self._frame = PageFrame(items, layout.width / unit, layout.height / unit, measurer)

    @property
    def widths(self) -> tuple[float, float]:
        """The narrowest and the widest that `at` takes."""
        return math.ceil(MIN_WIDTH * self._unit), math.floor(MAX_WIDTH * self._unit)

    def at(self, width: float, draft: bool = False) -> Resized:
        """A draft, for the frames of a drag, has the same boxes but no stacks."""
        layout, (low, high) = self._layout, self.widths
        if width == layout.width:
            return Resized(layout)
        if not low <= width <= high:
            raise LayoutError(f"the width must be from {low:,} to {high:,}, not {width:g}")
        placed, height = self._frame.arrange(width / self._unit, self._least_height(width) / self._unit)
        shown = {element.key: element for element in self._positioned(placed, width)}
        elements, folded = self._folding.elements(shown)
        height = max(round(height * self._unit), 1)
        result = fit_groups(replace(layout, width=float(width), height=float(height), elements=elements))
        lost = 0
        if any(element.stack for element in elements):
            plain = (replace(element, stack=None) if element.stack else element for element in result.elements)
            result, lost = (
                (fit_groups(result.with_elements(plain)), 0) if draft else with_stacks_reread(result, self._kit)
            )
        return Resized(result, _note(folded, sum(e.locked for e in layout.placed), lost))

    def _least_height(self, width: float) -> float:
        """A page fills the screen that it is seen on."""
        layout = self._layout
        old, new = self._kit.viewport(layout.width), self._kit.viewport(width)
        if old is None or new is None:
            return layout.height
        return new.height if new is not old else layout.height if layout.height < 1.25 * old.height else old.height

    def _positioned(self, roots: Sequence[Placed], width: float) -> Iterator[Element]:
        """The elements at their absolute boxes, in whole units and within the page's sides."""
        unit = self._unit

        def moved(element: Element, x: float, y: float, across: float, down: float) -> Element:
            old = element.bounds
            across = min(old.width if abs(across * unit - old.width) < 0.5 else max(round(across * unit), 1), width)
            down = old.height if abs(down * unit - old.height) < 0.5 else max(round(down * unit), 1)
            box = Box(min(max(round(x * unit), 0), width - across), round(y * unit), across, down)
            return element if box == old else element.at(box)

        pending = [(placed, placed.x, placed.y) for placed in roots]
        for placed, x, y in pending:
            block = placed.block
            if element := placed.element or block.element:
                yield moved(element, x, y, placed.width, placed.height)
            if placed.children is not None:
                pending += ((child, x + child.x, y + child.y) for child in placed.children)
                continue
            dx, dy = x - block.box.x, y - block.box.y
            for inner in block.walk() if block.children or block.attached else ():
                if inner.element and inner is not block:
                    yield moved(inner.element, *inner.box.moved(dx, dy))


def _note(folded: Sequence[Element], locked: int, lost_stacks: int) -> str:
    sentences = []
    if folded:
        words = [" ".join(element.text.split())[:24] for element in folded if element.text]
        listed = f" ({', '.join(words[:6])}{', …' * (len(words) > 6)})" if words else ""
        sentences.append(f"Folded {_counted(len(folded), 'element')} into the menu{listed}; a wider page unfolds it.")
    if locked:
        sentences.append(f"Left {_counted(locked, 'locked element')} in place.")
    if lost_stacks:
        sentences.append(f"Removed {_counted(lost_stacks, 'stack')} that could not hold the new arrangement.")
    return " ".join(sentences)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
