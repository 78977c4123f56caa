"""How much room an element's words need, in the form that a stack asks for many times in each frame."""

import functools
import math
from dataclasses import dataclass, field
from typing import NamedTuple

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import part_of
from layoutstudio.layout.parts.measuring import grown_to_fit, height_for_width, hugs_text, natural_size
from layoutstudio.layout.properties import Options

NARROWEST = 40  # what hugging text keeps in a row that has no room for it


@dataclass(eq=False, slots=True)
class Words:
    """The measurements of one text in one style. They are shared by all elements that show it."""

    element: Element
    page: Layout
    kit: Kit
    wraps: bool
    width: float  # with no line wrapped
    height: float
    _heights: dict[float, float] = field(default_factory=dict)

    def height_at(self, width: float) -> float:
        if width >= self.width or not self.wraps:
            return self.height
        if (width := round(width, 1)) not in self._heights:
            self._heights[width] = height_for_width(self.element, width, self.page, self.kit)
        return self._heights[width]


class TextContent(NamedTuple):
    """An element's words in its box. `size` is that box, or None if its height hugs the words."""

    words: Words
    size: tuple[float, float] | None

    def width_within(self, room: float) -> float:
        return min(self.words.width, max(room, NARROWEST)) if self.words.wraps else self.words.width

    def height_at(self, width: float) -> float:
        """A height that does not hug changes only when the number of lines does."""
        needed = self.words.height_at(width)
        if self.size is None:
            return needed
        return _followed(self.size[1], self.words.height_at(self.size[0]), needed)


class Measurer:
    """Measures the words of elements on one page."""

    def __init__(self, layout: Layout, kit: Kit) -> None:
        self.kit, self._side = kit, min(layout.width, layout.height)

    def words(self, element: Element) -> Words | None:
        """None where words do not decide its size."""
        e = element
        if not e.text or e.is_group or e.polygon:
            return None
        side = self._side if _is_scaled(e.label, self.kit) else 1
        return _words(e.label, e.text, e.text_size, e.bold, e.icon, e.options, side, self.kit)

    def content(self, element: Element) -> TextContent | None:
        words, hugs = self.words(element), element.sizing is not None and element.sizing[1] == "hug"
        return TextContent(words, None if hugs else element.bounds[2:]) if words else None


def fitted_to_words(old: Element | None, element: Element, layout: Layout, measurer: Measurer) -> Element:
    """The element after an edit of its words, its width or its sizing. Sides that hug fit; others grow if need be."""
    if old is None or old.box is None or element.box is None or element.locked or element.stack:
        return element
    words, earlier = measurer.words(element), measurer.words(old)
    if words is None or (words is earlier and old.box.width == element.box.width and old.sizing == element.sizing):
        return element
    box, (across, down) = element.box, element.sizing or ("fixed", "fixed")
    if across == "hug":
        box = box._replace(width=min(words.width, max(layout.width - box.x, box.width)))
    if down == "hug":
        box = box._replace(height=words.height_at(box.width))
    elif words.wraps and earlier and box.height == old.box.height:
        box = box._replace(height=_followed(box.height, earlier.height_at(old.box.width), words.height_at(box.width)))
    fitted = element if box == element.box else element.at(box)
    return fitted if words is earlier else grown_to_fit(fitted, layout, measurer.kit)


def _followed(height: float, needed_before: float, needed: float) -> float:
    """A box that fitted its words goes on fitting them. One that was drawn taller only grows."""
    if needed == needed_before:
        return height
    return needed if math.isclose(height, needed_before, abs_tol=10) else max(height, needed)


@functools.lru_cache(maxsize=256)
def _is_scaled(label: str | None, kit: Kit) -> bool:
    return part_of(Element(label), kit).scaled


@functools.lru_cache(maxsize=8192)
def _words(
    label: str | None,
    text: str,
    size: float | None,
    bold: bool | None,
    icon: str | None,
    options: Options | None,
    side: float,
    kit: Kit,
) -> Words | None:
    element = Element(label, Box(0, 0, 0, 0), text=text, text_size=size, bold=bold, icon=icon, options=options)
    if not hugs_text(element, kit):
        return None
    page, wraps = Layout(side, side), part_of(element, kit).form in ("wrapped", "titled")
    return Words(element, page, kit, wraps, *natural_size(element, page, kit))
