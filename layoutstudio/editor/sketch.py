"""The few strokes that every look is drawn with."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from .theme import glyph, tint

MOST_LINES = 120
_RAGGED = (1, 0.96, 0.99, 0.93, 1, 0.97, 0.91)


class Sketch:
    """One element being drawn. Units are points of a canvas 360 wide, with the element's corner at (0, 0)."""

    def __init__(
        self, painter: QPainter, width: float, height: float, colour: QColor, name: str, filler: bool, variety: int
    ) -> None:
        self.painter, self.w, self.h, self.colour, self.name = painter, width, height, colour, name
        self.filler = filler  # nothing lies inside it, so it may draw contents of its own
        self.variety = variety  # tells like elements apart

    def panel(
        self, fill: float, line: float = 0, radius: float = 0, rect: tuple[float, float, float, float] | None = None
    ) -> None:
        """A rectangle in the element's colour, with these opacities."""
        area = QRectF(*(rect or (0, 0, self.w, self.h)))
        radius = min(radius, area.width() / 2, area.height() / 2)
        self.painter.setPen(self._pen(line) if line else Qt.PenStyle.NoPen)
        self.painter.setBrush(tint(self.colour, fill) if fill else Qt.BrushStyle.NoBrush)
        if radius:
            self.painter.drawRoundedRect(area, radius, radius)
        else:
            self.painter.drawRect(area)

    def paper(self, radius: float = 0, opacity: float = 0.8) -> None:
        """Veils what lies behind without hiding it."""
        colour, self.colour = self.colour, QColor("white")
        self.panel(opacity * (self.painter.opacity() == 1), 0, radius)  # a ghost veils nothing
        self.colour = colour

    def _pen(self, alpha: float) -> QPen:
        pen = QPen(tint(self.colour, alpha), self.painter.device().devicePixelRatioF())
        pen.setCosmetic(True)
        return pen

    def line(self, x1: float, y1: float, x2: float, y2: float, alpha: float = 0.4) -> None:
        self.painter.setPen(self._pen(alpha))
        self.painter.drawLine(QPointF(x1, y1), QPointF(x2, y2))

    def bar(self, x: float, middle: float, length: float, thickness: float, alpha: float = 0.45) -> None:
        """A word or a line of text, seen from afar."""
        if length > 0:
            thickness = min(thickness, length)
            self.panel(alpha, 0, thickness / 2, (x, middle - thickness / 2, length, thickness))

    def dot(self, x: float, y: float, radius: float, fill: float = 1, line: float = 0) -> None:
        self.panel(fill, line, radius, (x - radius, y - radius, 2 * radius, 2 * radius))

    def polygon(self, points: list[tuple[float, float]], fill: float, line: float = 0) -> None:
        self.painter.setPen(self._pen(line) if line else Qt.PenStyle.NoPen)
        self.painter.setBrush(tint(self.colour, fill))
        self.painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in points]))

    def icon(self, name: str, x: float, y: float, size: float, alpha: float = 0.85) -> None:
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.scale(size, size)
        self.painter.fillPath(glyph(name), tint(self.colour, alpha))
        self.painter.restore()

    def emblem(self, name: str, most: float = 44, alpha: float = 0.55) -> None:
        if self.filler:
            self.icon(name, self.w / 2, self.h / 2, min(0.7 * self.w, 0.7 * self.h, most), alpha)

    def rows(self, pitch: float, margin: float = 0) -> list[float]:
        """The middles of as many evenly spaced rows as fit."""
        room = self.h - 2 * margin
        count = min(max(round(room / pitch), 1), MOST_LINES)
        return [margin + room * (row + 0.5) / count for row in range(count)]

    def prose(self, pitch: float, thickness: float, alpha: float, margin: float = 0) -> None:
        rows = self.rows(pitch, margin)
        for number, middle in enumerate(rows):
            last = number > 0 and number == len(rows) - 1
            share = 0.45 + 0.1 * (self.variety % 4) if last else _RAGGED[number % len(_RAGGED)]
            self.bar(0, middle, self.w * share, min(thickness, 0.6 * self.h), alpha)

    def words(self, text: str, size: float, left: float | None = None, alpha: float = 1, bold: bool = False) -> None:
        """One line of real text, centred or starting at `left`, cut short if need be."""
        font = QFont(self.painter.font())
        font.setPixelSize(48)  # scaled down, since a font's size is a whole number
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        scale, start = min(size, 0.8 * self.h) / 48, 2 if left is None else left
        if scale <= 0 or self.w <= start + 2:
            return
        room = QRectF(start / scale, 0, (self.w - start - 2) / scale, self.h / scale)
        across = Qt.AlignmentFlag.AlignHCenter if left is None else Qt.AlignmentFlag.AlignLeft
        shown = QFontMetricsF(font).elidedText(" ".join(text[:300].split()), Qt.TextElideMode.ElideRight, room.width())
        self.painter.save()
        self.painter.scale(scale, scale)
        self.painter.setFont(font)
        self.painter.setPen(tint(self.colour, alpha))
        self.painter.drawText(room, across | Qt.AlignmentFlag.AlignVCenter, shown)
        self.painter.restore()
