"""Records what the renderer draws for each element, so that an export can turn it into its own kinds of object."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from layoutstudio.drawing.elements import draw_element
from layoutstudio.drawing.page import draw_layout
from layoutstudio.drawing.pictures import Picture
from layoutstudio.drawing.surface import Ink, Rect, Surface
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import ALIGN_SHARE
from layoutstudio.layout.properties import TextAlign
from layoutstudio.layout.text.font import text_width
from layoutstudio.layout.text.wrapping import TextBlock

from .svg_surface import SurfaceState, SvgSurface


class RectMark(NamedTuple):
    """A rectangle. Its line is centred on its edge."""

    box: Box
    fill: Ink | None
    line: Ink | None
    radius: float

    @property
    def line_width(self) -> float:
        return (self.line.width or 1) if self.line else 0


class TextMark(NamedTuple):
    """A block of text."""

    block: TextBlock
    x: float  # where its lines begin, are centred or end
    top: float
    ink: Ink
    bold: bool
    align: TextAlign

    @property
    def box(self) -> Box:
        """As wide as its widest line."""
        width = max(text_width(line, self.block.size, self.bold) for line in self.block.lines)
        return Box(self.x - width * ALIGN_SHARE[self.align], self.top, width, self.block.height)


class PictureMark(NamedTuple):
    """A user's picture."""

    picture: Picture
    box: Box
    radius: float


class OtherMark(NamedTuple):
    """Any other call of the surface, to be made again."""

    method: str
    arguments: tuple[Any, ...]
    state: SurfaceState


Mark = RectMark | TextMark | PictureMark | OtherMark


@dataclass
class ElementDrawing:
    """The marks of one element, in pixels and from back to front."""

    element: Element | None  # None for what belongs to no element, such as walls
    box: Box
    marks: list[Mark] = field(default_factory=list)

    @property
    def frame(self) -> RectMark | None:
        """Its first mark, if that is a plain rectangle that fills its box."""
        first = self.marks[0] if self.marks else None
        if not isinstance(first, RectMark) or (first.line and first.line.dashed):
            return None
        edges = zip(first.box.grown(first.line_width / 2).edges, self.box.edges, strict=True)
        return first if all(abs(drawn - own) < 0.01 for drawn, own in edges) else None

    @property
    def texts(self) -> list[TextMark]:
        return [mark for mark in self.marks if isinstance(mark, TextMark)]

    @property
    def picture(self) -> PictureMark | None:
        return next((mark for mark in self.marks if isinstance(mark, PictureMark)), None)

    @property
    def details(self) -> list[Mark]:
        """All but its frame, its texts and its picture."""
        return [mark for mark in self.marks[bool(self.frame) :] if isinstance(mark, RectMark | OtherMark)]


class RecordingSurface(Surface):
    """Keeps the marks that it is given, by element."""

    def __init__(self, pixels: float, canvas: Box) -> None:
        self._states = [SurfaceState(0, 0, pixels, 1)]
        self._pixels, self._canvas = pixels, self._box(canvas)
        self.drawings = [ElementDrawing(None, self._canvas)]

    @contextlib.contextmanager
    def group(self, element: Element) -> Iterator[None]:
        self.drawings.append(ElementDrawing(element, Box(*(value * self._pixels for value in element.bounds))))
        yield
        self.drawings.append(ElementDrawing(None, self._canvas))

    def push(self, x: float = 0, y: float = 0, scale: float = 1, opacity: float = 1) -> None:
        self._states.append(self._states[-1].pushed(x, y, scale, opacity))

    def pop(self) -> None:
        self._states.pop()

    def _box(self, rect: Rect) -> Box:
        state = self._states[-1]
        return Box(*state.at(rect[0], rect[1]), rect[2] * state.scale, rect[3] * state.scale)

    def _ink(self, ink: Ink) -> Ink:
        state = self._states[-1]
        return ink._replace(alpha=ink.alpha * state.opacity, width=ink.width * state.scale)

    def _keep(self, method: str, *arguments: Any) -> None:
        self.drawings[-1].marks.append(OtherMark(method, arguments, self._states[-1]))

    def rect(self, rect: Rect, fill: Ink | None, line: Ink | None = None, radius: float = 0) -> None:
        inks = fill and self._ink(fill), line and self._ink(line)
        self.drawings[-1].marks.append(RectMark(self._box(rect), *inks, radius * self._states[-1].scale))

    def picture(self, picture: Picture, rect: Rect, radius: float = 0) -> None:
        self.drawings[-1].marks.append(PictureMark(picture, self._box(rect), radius * self._states[-1].scale))

    def text_block(self, block: TextBlock, x: float, top: float, ink: Ink, bold: bool, align: TextAlign) -> None:
        state = self._states[-1]
        block = block._replace(size=block.size * state.scale, pitch=block.pitch * state.scale)
        self.drawings[-1].marks.append(TextMark(block, *state.at(x, top), self._ink(ink), bold, align))

    def polygon(self, points: Sequence[Point], fill: Ink | None, line: Ink | None = None) -> None:
        self._keep("polygon", tuple(points), fill, line)

    def region(self, rings: Sequence[Sequence[Point]], fill: Ink | None, line: Ink | None = None) -> None:
        self._keep("region", rings, fill, line)

    def turned_text(
        self, text: str, centre: Point, size: float, ink: Ink, degrees: float = 0, bold: bool = False
    ) -> None:
        self._keep("turned_text", text, centre, size, ink, degrees, bold)

    def line(self, points: Sequence[Point], ink: Ink) -> None:
        self._keep("line", tuple(points), ink)

    def glyph(self, name: str, x: float, y: float, size: float, ink: Ink) -> None:
        self._keep("glyph", name, x, y, size, ink)

    def art(self, file: Path, rect: Rect, flip: bool) -> None:
        self._keep("art", file, rect, flip)


def record_layout(layout: Layout, kit: Kit, pixels: float) -> list[ElementDrawing]:
    """In the order of painting. `pixels` is for each of the layout's units."""
    surface = RecordingSurface(pixels, layout.canvas)
    draw_layout(surface, replace(layout, underlay=None), kit, surface.group)
    return [drawing for drawing in surface.drawings if drawing.element or drawing.marks]


def record_element(element: Element, layout: Layout, kit: Kit, pixels: float) -> ElementDrawing:
    surface = RecordingSurface(pixels, layout.canvas)
    with surface.group(element):
        draw_element(surface, element, layout, kit)
    return surface.drawings[1]


def letters_of(drawings: Iterable[ElementDrawing]) -> str:
    """Each letter of their texts, once."""
    texts: list[str] = []
    for mark in (mark for drawing in drawings for mark in drawing.marks):
        if isinstance(mark, TextMark):
            texts += (mark.block.text, *mark.block.lines)
        elif isinstance(mark, OtherMark) and mark.method == "turned_text":
            texts.append(mark.arguments[0])
    return "".join(sorted(set("".join(texts))))


def svg_markup(marks: Iterable[Mark], origin: Point = (0, 0)) -> str:
    """The marks as SVG, measured from `origin`."""
    surface = SvgSurface()
    surface.push(-origin[0], -origin[1])
    for mark in marks:
        match mark:
            case RectMark():
                surface.rect(*mark)
            case TextMark():
                surface.text_block(*mark)
            case PictureMark():
                surface.picture(*mark)
            case OtherMark(method, arguments, state):
                surface.push(*state)
                getattr(surface, method)(*arguments)
                surface.pop()
    return surface.markup
