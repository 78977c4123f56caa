"""A QPainter as a surface for the renderer."""

import functools
import math
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QTransform
from PySide6.QtSvg import QSvgRenderer

from layoutstudio.drawing.icons import icon_outline
from layoutstudio.drawing.pictures import Picture
from layoutstudio.drawing.surface import Ink, Rect, Surface
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.parts.catalog import ALIGN_SHARE
from layoutstudio.layout.properties import TextAlign
from layoutstudio.layout.text.wrapping import TextBlock

from .fonts import glyph_runs
from .theme import tint

SMALLEST_TYPE, LARGEST_TYPE = 8, 96  # pixels. Other sizes, and fractions, are scaled: a font's size is a whole number
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()


def hairline(painter: QPainter, colour: QColor | str, width: float = 1, dashed: bool = False) -> QPen:
    """A pen of this many screen pixels, whatever the zoom and the screen's scale."""
    pen = QPen(QColor(colour), width * painter.device().devicePixelRatioF())
    pen.setCosmetic(True)
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    if dashed:
        pen.setDashPattern([4, 3])
    return pen


@functools.cache
def _art(file: Path) -> QSvgRenderer:
    return QSvgRenderer(str(file))


@functools.lru_cache(maxsize=1024)
def _brush(ink: Ink) -> QBrush:
    return QBrush(tint(ink.colour, ink.alpha))


@functools.lru_cache(maxsize=1024)
def _pen(ink: Ink, pixel_ratio: float) -> QPen:
    pen = QPen(_brush(ink), ink.width or pixel_ratio)
    pen.setCosmetic(not ink.width)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin if ink.rounded else Qt.PenJoinStyle.MiterJoin)
    if ink.width:
        pen.setCapStyle(Qt.PenCapStyle.RoundCap if ink.rounded else Qt.PenCapStyle.FlatCap)
    if ink.dashed:
        pen.setDashPattern([4, 3])
    return pen


@functools.lru_cache(maxsize=1024)
def _icon(name: str, size: float) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    steps = {"M": path.moveTo, "L": path.lineTo, "Q": path.quadTo, "C": path.cubicTo, "Z": path.closeSubpath}
    for command, points in icon_outline(name):
        steps[command](*(size * value for point in points for value in point))  # type: ignore[operator]
    return path


@functools.lru_cache(maxsize=128)
def _image(picture: Picture, halvings: int) -> QImage:
    """A painter only blends four pixels, so a picture that is much too large is reduced first."""
    image = picture.image.reduce(2**halvings).convert("RGBA")
    plain = QImage(image.tobytes(), image.width, image.height, QImage.Format.Format_RGBA8888)
    return plain.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _points(points: Sequence[Point]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


class QtSurface(Surface):
    """Draws with a QPainter, in its present transform. Pens, icons and shaped text are cached."""

    def __init__(self, painter: QPainter) -> None:
        self._painter, self._pixel_ratio = painter, painter.device().devicePixelRatioF()

    def push(self, x: float = 0, y: float = 0, scale: float = 1, opacity: float = 1) -> None:
        self._painter.save()
        self._painter.translate(x, y)
        self._painter.scale(scale, scale)
        self._painter.setOpacity(self._painter.opacity() * opacity)

    def pop(self) -> None:
        self._painter.restore()

    def _use(self, fill: Ink | None, line: Ink | None) -> None:
        self._painter.setBrush(_brush(fill) if fill else _NO_BRUSH)
        self._painter.setPen(_pen(line, self._pixel_ratio) if line else _NO_PEN)

    def rect(self, rect: Rect, fill: Ink | None, line: Ink | None = None, radius: float = 0) -> None:
        self._use(fill, line)
        if radius:
            self._painter.drawRoundedRect(QRectF(*rect), radius, radius)
        else:
            self._painter.drawRect(QRectF(*rect))

    def polygon(self, points: Sequence[Point], fill: Ink | None, line: Ink | None = None) -> None:
        self._use(fill, line)
        self._painter.drawPolygon(_points(points))

    def region(self, rings: Sequence[Sequence[Point]], fill: Ink | None, line: Ink | None = None) -> None:
        path = QPainterPath()
        for ring in rings:
            path.addPolygon(_points(ring))
            path.closeSubpath()
        self._use(fill, line)
        self._painter.drawPath(path)

    def turned_text(
        self, text: str, centre: Point, size: float, ink: Ink, degrees: float = 0, bold: bool = False
    ) -> None:
        self.push(*centre)
        self._painter.rotate(degrees)
        self.text_block(TextBlock((text,), size, size, text), 0, -size / 2, ink, bold, "center")
        self.pop()

    def line(self, points: Sequence[Point], ink: Ink) -> None:
        self._use(None, ink)
        self._painter.drawPolyline(_points(points))

    def glyph(self, name: str, x: float, y: float, size: float, ink: Ink) -> None:
        self._painter.fillPath(_icon(name, size).translated(x, y), _brush(ink))

    def art(self, file: Path, rect: Rect, flip: bool) -> None:
        x, y, width, height = rect
        self.push(x + width * flip, y)
        self._painter.scale(-1 if flip else 1, 1)
        _art(file).render(self._painter, QRectF(0, 0, width, height))
        self.pop()

    def picture(self, picture: Picture, rect: Rect, radius: float = 0) -> None:
        crop, place = picture.crop_for(rect[2], rect[3]), QRectF(*rect)
        surplus = crop.width / max(rect[2] * self._painter.transform().m11() * self._pixel_ratio, 1)
        halvings = int(math.log2(max(surplus, 1)))
        scale, brush = rect[2] / crop.width, QBrush(_image(picture, halvings))
        origin = rect[0] - crop.x * scale, rect[1] - crop.y * scale
        brush.setTransform(QTransform(scale * 2**halvings, 0, 0, scale * 2**halvings, *origin))
        self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self._painter.setBrush(brush)
        self._painter.setPen(_NO_PEN)
        self._painter.drawRoundedRect(place, radius, radius)

    def text_block(self, block: TextBlock, x: float, top: float, ink: Ink, bold: bool, align: TextAlign) -> None:
        pixels = min(max(round(block.size), SMALLEST_TYPE), LARGEST_TYPE)
        if (scale := block.size / pixels) != 1:
            self.push(x, top, scale)
            x = top = 0
        self._painter.setPen(_pen(ink, 1))
        for dx, dy, run in glyph_runs(block.lines, pixels, block.pitch / scale, bold, ALIGN_SHARE[align]):
            self._painter.drawGlyphRun(QPointF(x + dx, top + dy), run)
        if scale != 1:
            self.pop()
