"""How an element looks in a diagram editor: a shape, its live words, and a picture of whatever else is drawn."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from layoutstudio.drawing.surface import WHITE, Ink
from layoutstudio.formats.common.exported_shapes import ExportedShape, element_shape
from layoutstudio.formats.common.recording import ElementDrawing, Mark, RectMark, TextMark, record_layout, svg_markup
from layoutstudio.formats.common.shapes import CAPTION, NO_CAPTION, OPENING, OUTLINE, TEXT_CAPTION
from layoutstudio.formats.common.svg_surface import svg_data_uri
from layoutstudio.formats.common.words import markers_for
from layoutstudio.formats.io.parsing import xml_safe
from layoutstudio.formats.native.roundtrip import Record
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import part_of
from layoutstudio.layout.text.font import line_height

TINT = 0.13  # of a plain shape's fill
_FAINTEST = 0.02  # the opacity of a fill that is meant to be seen alone


class DiagramLook(NamedTuple):
    """One shape, in pixels."""

    shape: ExportedShape  # its caption is empty unless it is a plain name or label
    box: Box
    fill: Ink | None = None
    line: Ink | None = None
    radius: float = 0
    image: str | None = None  # a data URI, drawn over the whole box
    words: TextMark | None = None  # the element's whole text, as the shape's caption
    pieces: Sequence[tuple[TextMark, str | None]] = ()  # texts of their own, each with its marker
    caption_kind: str | None = None

    def data(self, file: Path) -> Record:
        return self.shape.data(file) | ({CAPTION: self.caption_kind} if self.caption_kind else {})

    @property
    def caption(self) -> str:
        return xml_safe(self.shape.element.text or "") if self.caption_kind == TEXT_CAPTION else self.shape.caption


class DiagramLooks:
    """The looks of one page's elements."""

    def __init__(self, layout: Layout, kit: Kit, pixels: float, images_take_captions: bool) -> None:
        self._kit, self._pixels, self._images_take_captions = kit, pixels, images_take_captions
        is_drawn = any(map(self._is_drawn, layout.placed))
        self._drawings = {id(each.element): each for each in record_layout(layout, kit, pixels)} if is_drawn else {}

    def _is_drawn(self, element: Element) -> bool:
        """A wireframe's parts look as they do on the canvas, and so does whatever has words, an icon or a picture."""
        own = element.text or element.icon or (element.options and element.options.picture)
        return not element.polygon and bool(own or not part_of(element, self._kit).scaled)

    def plain(self, shape: ExportedShape) -> DiagramLook:
        """A tinted shape in its label's colour, captioned with its text, name or label."""
        fill = None if shape.role == OUTLINE else Ink(WHITE) if shape.role == OPENING else Ink(shape.colour, TINT)
        line = Ink(shape.colour, width=4 if shape.role == OUTLINE else 1)
        box = Box(*(value * self._pixels for value in shape.element.bounds))
        return DiagramLook(shape, box, fill, line, caption_kind=TEXT_CAPTION if shape.element.text else None)

    def of(self, element: Element) -> DiagramLook:
        shape, drawing = element_shape(element, self._kit), self._drawings.get(id(element))
        if element.is_group:
            return self.plain(shape._replace(caption=""))._replace(caption_kind=None)
        if drawing is None or not self._is_drawn(element):
            return self.plain(shape)
        look = DiagramLook(shape._replace(caption=""), drawing.box, caption_kind=NO_CAPTION)
        texts = [_with_usual_pitch(mark) for mark in drawing.texts]
        is_image = bool((drawing.details or drawing.picture) and drawing.box.area)
        if len(texts) == 1 and texts[0].block.text == element.text and (self._images_take_captions or not is_image):
            look = look._replace(words=texts[0], caption_kind=TEXT_CAPTION)
        else:
            look = look._replace(pieces=list(zip(texts, markers_for(element, texts), strict=True)))
        if is_image:
            return look._replace(image=_image(drawing))
        if frame := drawing.frame:
            return look._replace(fill=frame.fill, line=frame.line, radius=frame.radius + frame.line_width / 2)
        return look


def _with_usual_pitch(mark: TextMark) -> TextMark:
    """The renderer centres one line in a cell by giving it the cell's height."""
    block = mark.block._replace(pitch=min(mark.block.pitch, line_height(mark.block.size)))
    return mark._replace(block=block, top=mark.top + (mark.block.height - block.height) / 2)


def _is_shadow(mark: Mark) -> bool:
    return isinstance(mark, RectMark) and mark.line is None and mark.fill is not None and mark.fill.alpha < _FAINTEST


def _image(drawing: ElementDrawing) -> str:
    """Without shadows, of which only the corners would show."""
    marks = [mark for mark in drawing.marks if not (isinstance(mark, TextMark) or _is_shadow(mark))]
    return svg_data_uri(svg_markup(marks, drawing.box[:2]), drawing.box)
