"""A QPainter as a surface for the renderer."""

import functools
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF
from PySide6.QtSvg import QSvgRenderer

from layoutstudio.drawing.surface import Ink, Rect
from layoutstudio.layout.geometry import Point

from .theme import glyph, tint

TEXT_SIZE = 48  # text is set at this size and scaled, since a font's size is a whole number


def hairline(painter: QPainter, colour: QColor | str, width: float = 1, dashed: bool = False) -> QPen:
    """A pen of this many screen pixels, whatever the zoom and the screen's scale."""
    pen = QPen(QColor(colour), width * painter.device().devicePixelRatioF())
    pen.setCosmetic(True)
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    if dashed:
        pen.setDashPattern([4, 3])
    return pen


@functools.cache
def _picture(file: Path) -> QSvgRenderer:
    return QSvgRenderer(str(file))


def _points(points: Sequence[Point]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


class QtSurface:
    def __init__(self, painter: QPainter) -> None:
        self._painter = painter

    def push(self, x: float = 0, y: float = 0, scale: float = 1, opacity: float = 1) -> None:
        self._painter.save()
        self._painter.translate(x, y)
        self._painter.scale(scale, scale)
        self._painter.setOpacity(self._painter.opacity() * opacity)

    def pop(self) -> None:
        self._painter.restore()

    def _take(self, fill: Ink | None, line: Ink | None) -> None:
        painter = self._painter
        painter.setBrush(tint(fill.colour, fill.alpha) if fill else Qt.BrushStyle.NoBrush)
        if line is None:
            painter.setPen(Qt.PenStyle.NoPen)
            return
        pen = hairline(painter, tint(line.colour, line.alpha), dashed=line.dashed)
        if line.width:
            pen.setCosmetic(False)
            pen.setWidthF(line.width)
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(pen)

    def rect(self, rect: Rect, fill: Ink | None, line: Ink | None = None, radius: float = 0) -> None:
        self._take(fill, line)
        if radius:
            self._painter.drawRoundedRect(QRectF(*rect), radius, radius)
        else:
            self._painter.drawRect(QRectF(*rect))

    def polygon(self, points: Sequence[Point], fill: Ink | None, line: Ink | None = None) -> None:
        self._take(fill, line)
        self._painter.drawPolygon(_points(points))

    def line(self, points: Sequence[Point], ink: Ink) -> None:
        self._take(None, ink)
        self._painter.drawPolyline(_points(points))

    def glyph(self, name: str, x: float, y: float, size: float, ink: Ink) -> None:
        self.push(x, y, size)
        self._painter.fillPath(glyph(name), tint(ink.colour, ink.alpha))
        self.pop()

    def art(self, file: Path, rect: Rect, flip: bool) -> None:
        x, y, width, height = rect
        self.push(x + width * flip, y)
        self._painter.scale(-1 if flip else 1, 1)
        _picture(file).render(self._painter, QRectF(0, 0, width, height))
        self.pop()

    def text(self, text: str, rect: Rect, size: float, ink: Ink, bold: bool = False, centred: bool = True) -> None:
        font, scale = QFont(self._painter.font()), size / TEXT_SIZE
        font.setPixelSize(TEXT_SIZE)
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        room = QRectF(0, 0, rect[2] / scale, rect[3] / scale)
        across = Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft
        shown = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        self.push(rect[0], rect[1], scale)
        self._painter.setFont(font)
        self._painter.setPen(tint(ink.colour, ink.alpha))
        self._painter.drawText(room, across | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, shown)
        self.pop()
