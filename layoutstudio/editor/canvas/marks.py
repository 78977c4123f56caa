"""The marks of components, their instances and links. They show on the canvas only, never in an export."""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.surface import hairline
from layoutstudio.layout.model import Element

from . import overlays
from .view import View

SMALLEST = 18  # pixels: an element that is narrower on the screen has no marks
RADIUS = 5.5


def is_component(element: Element) -> bool:
    """Whether it is a master, or the root of an instance."""
    return element.component is not None or (element.instance is not None and element.instance.is_root)


def paint_marks(painter: QPainter, view: View, elements: Iterable[Element]) -> None:
    """A master has a solid frame and diamond, an instance a dashed frame and a hollow one, and a link an arrow."""
    for element in elements:
        if element.link is None and not is_component(element):
            continue
        if (rect := view.rect(element.bounds)).width() < SMALLEST:
            continue
        if is_component(element):
            is_master = element.component is not None
            overlays.outline(painter, rect, theme.COMPONENT, 1, dashed=not is_master)
            _diamond(painter, rect.topLeft() + QPointF(RADIUS + 4, 0), is_master)
        if element.link is not None:
            _arrow_badge(painter, QPointF(rect.right() + RADIUS, rect.center().y()))  # clear of its words


def _diamond(painter: QPainter, centre: QPointF, solid: bool) -> None:
    painter.setPen(hairline(painter, theme.COMPONENT, 1.3))
    painter.setBrush(QColor(theme.COMPONENT if solid else "white"))
    painter.drawPolygon([centre + QPointF(x, y) * RADIUS for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))])


def _arrow_badge(painter: QPainter, centre: QPointF) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.ACCENT))
    painter.drawEllipse(centre, RADIUS + 1, RADIUS + 1)
    painter.setPen(hairline(painter, "white", 1.4))
    painter.drawPolyline([centre + QPointF(x, y) for x, y in ((-1, -3), (2, 0), (-1, 3))])


def paint_flow(painter: QPainter, source: QRectF, target: QRectF) -> None:
    """A curved arrow from a linked element to the nearer side of its artboard."""
    way = 1 if target.center().x() >= source.center().x() else -1
    start = QPointF(source.right() if way > 0 else source.left(), source.center().y())
    end = QPointF(target.left() if way > 0 else target.right(), target.top() + min(target.height() / 2, 40))
    pull = QPointF(way * max(abs(end.x() - start.x()) / 2, 30), 0)
    curve = QPainterPath(start)
    curve.cubicTo(start + pull, end - pull, end)
    painter.setPen(hairline(painter, theme.ACCENT, 1.5))
    painter.strokePath(curve, painter.pen())
    painter.drawLines([QLineF(end, end + QPointF(-7 * way, side)) for side in (-4, 4)])
