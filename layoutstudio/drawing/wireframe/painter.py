"""What every part is drawn with: its element, its colours, and a few shapes."""

import math

from layoutstudio.drawing.pictures import load_picture
from layoutstudio.drawing.surface import Ink, Surface
from layoutstudio.drawing.words import draw_icon, draw_words
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import ALIGN_SHARE, TextStyle, part_of, shown_text, text_style, variant_of
from layoutstudio.layout.parts.cells import split
from layoutstudio.layout.parts.item_boxes import item_boxes, items_of
from layoutstudio.layout.parts.measuring import text_box
from layoutstudio.layout.parts.splitting import TextItem
from layoutstudio.layout.properties import Options, TextAlign
from layoutstudio.layout.text.font import line_height, text_width
from layoutstudio.layout.text.wrapping import TextBlock, elide
from layoutstudio.layout.tree import tree_of

from .colours import WireframeColours

SAMPLE_OPACITY = 0.68  # of sample words, where they are marked
MAX_REPEATS = 200  # of placeholder lines or rows, however high the box
_NO_OPTIONS = Options()


class PartPainter:
    """One element being drawn as a wireframe part, in canvas units."""

    def __init__(
        self,
        surface: Surface,
        element: Element,
        layout: Layout,
        kit: Kit,
        colours: WireframeColours,
        is_full: bool = False,
        mark_samples: bool = False,
    ) -> None:
        """`is_full` says that other elements lie on it, whether or not they are its children."""
        self.surface, self.element, self.colours, self._layout, self._kit = surface, element, colours, layout, kit
        self.box, self.part, self.options = element.bounds, part_of(element, kit), element.options or _NO_OPTIONS
        self.style, self.variant = text_style(element, layout, kit), variant_of(element, self.part)
        self.is_full = (is_full and not self.part.floats) or bool(tree_of(layout).children(element))
        self.text = shown_text(element, self.is_full and self.part.holds)
        self.has_frame = False
        self._faded = mark_samples and element.sample and not colours.is_ghost

    @property
    def room(self) -> Box:
        """Where its words go."""
        return text_box(self.element, self._layout, self._kit)

    @property
    def selected(self) -> int:
        return self.options.selected or 0

    @property
    def own_icon(self) -> str | None:
        """A container's sample icon gives way to its children, as its sample words do."""
        return None if self.element.sample and self.is_full and self.part.holds else self.element.icon

    @property
    def spans_page(self) -> bool:
        """From edge to edge, where round corners would look wrong."""
        return self.box.x <= 0.5 and self.box.right >= self._layout.width - 0.5

    def items(self, blanks: tuple[TextItem, ...] = ()) -> list[tuple[TextItem, Box]]:
        """Its items and their boxes. `blanks` stand in while it has neither items nor children."""
        items = items_of(self.text, self.part) or (() if self.is_full else blanks)
        return item_boxes(self.element, self._layout, self._kit, items)

    def lies_in(self, *parts: str) -> bool:
        return any(part_of(above, self._kit).name in parts for above in tree_of(self._layout).ancestors(self.element))

    def rect(self, box: Box, fill: Ink | None, border: Ink | None = None, radius: float = 0) -> None:
        """The border lies inside the box, and is one pixel wide unless its ink says otherwise."""
        if border:
            border = border.stroke(border.width or 1)
            box, radius = box.grown(-border.width / 2), max(radius - border.width / 2, 0)
        if box.width > 0 and box.height > 0:
            self.surface.rect(box, fill, border, min(radius, box.width / 2, box.height / 2))

    def frame(self, fill: Ink | None, border: Ink | None = None, radius: float = 0) -> None:
        """Its whole box. A ghost's has a dashed edge."""
        self.has_frame = True
        if self.colours.is_ghost:
            self.rect(self.box, fill, None, radius)
            self.dashed_edge(radius)
        else:
            self.rect(self.box, fill, border, radius)

    def dashed_edge(self, radius: float) -> None:
        ink = self.colours.faint._replace(dashed=True)
        self.surface.rect(self.box, None, ink, min(radius, self.box.width / 2, self.box.height / 2))

    def shadow(self, radius: float, depth: float) -> None:
        for step in () if self.colours.is_ghost else range(1, 7):
            spread = depth * step / 6
            self.rect(
                self.box.grown(spread).moved(0, 0.6 * spread), self.colours.ink.faded(0.008), None, radius + spread
            )

    def rule(self, x: float, y: float, width: float, height: float = 1) -> None:
        self.rect(Box(x, y, width, height), self.colours.border)

    def circle(self, x: float, y: float, radius: float, fill: Ink | None, border: Ink | None = None) -> None:
        self.rect(Box(x - radius, y - radius, 2 * radius, 2 * radius), fill, border, radius)

    def icon(self, name: str | None, x: float, y: float, size: float, ink: Ink) -> None:
        draw_icon(self.surface, name, x, y, size, ink)

    def picture(self, box: Box, radius: float) -> bool:
        """Draws the element's picture, if it has one that can be shown."""
        picture = load_picture(self.options.picture) if box.area else None
        if picture:
            self.surface.push(opacity=0.35 if self.colours.is_ghost else 1)
            self.surface.picture(picture, box, min(radius, box.width / 2, box.height / 2))
            self.surface.pop()
        return bool(picture)

    def word_ink(self, ink: Ink) -> Ink:
        return ink.faded(SAMPLE_OPACITY) if self._faded else ink

    def words(self, ink: Ink, centred: bool | None = None) -> None:
        """Its own words, with its icon beside them."""
        centred = self.part.form == "line" if centred is None else centred
        icon = self.own_icon if self.part.icon == "beside" else None
        if self.text or icon:
            draw_words(self.surface, self.text, self.room, self.style, self.word_ink(ink), centred, icon)

    def paragraph(self, text: str, room: Box, style: TextStyle, ink: Ink, icon: str | None = None) -> float:
        """Wrapped, from the top of `room`. Returns where it ends."""
        return draw_words(self.surface, text, room, style, self.word_ink(ink), False, icon)

    def label(
        self, text: str, room: Box, size: float, ink: Ink, bold: bool = False, align: TextAlign = "center"
    ) -> None:
        """One line at half the height of `room`. If it is too wide it shrinks a little, and is then cut short."""
        if 0.85 * (width := text_width(text, size, bold)) < room.width < width:
            size *= room.width / width
        if size > 0 and (shown := elide(text, room.width, size, bold)):
            x, block = room.x + room.width * ALIGN_SHARE[align], TextBlock((shown,), size, room.height, text)
            self.surface.text_block(block, x, room.y, self.word_ink(ink), bold, align)

    def bar(self, room: Box, share: float, ink: Ink, align: TextAlign = "left", thickness: float = 8) -> None:
        """Stands for a line of words that is not written yet, and takes this share of the width."""
        width, height = room.width * share, min(thickness, 0.6 * room.height)
        x = room.x + (room.width - width) * ALIGN_SHARE[align]
        self.rect(Box(x, room.centre[1] - height / 2, width, height), ink, None, height / 2)

    def bars(self, room: Box, ink: Ink) -> None:
        """Stand for as many lines as fit."""
        count = min(max(int(room.height / line_height(self.style.size)), 1), MAX_REPEATS)
        for number, line in enumerate(split(room, count, down=True)):
            share = 0.6 if 0 < number == count - 1 else 1 - 0.05 * (number % 2)
            self.bar(line, share, ink, self.style.align, 0.55 * self.style.size)


def centred_square(box: Box) -> Box:
    side = min(box.width, box.height)
    return Box(box.centre[0] - side / 2, box.centre[1] - side / 2, side, side)


def arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    """Points along a circle. Angles are in turns, clockwise from the top."""
    steps = max(math.ceil(abs(end - start) * 96), 1)
    angles = (math.tau * (start + (end - start) * step / steps) for step in range(steps + 1))
    return [(centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)) for angle in angles]


def rounded_at_top(box: Box, radius: float) -> list[Point]:
    """The corners of a box whose upper two are round."""
    radius = min(radius, box.width / 2, box.height)
    left, right = (box.x + radius, box.y + radius), (box.right - radius, box.y + radius)
    return [*arc(left, radius, -0.25, 0), *arc(right, radius, 0, 0.25), (box.right, box.bottom), (box.x, box.bottom)]
