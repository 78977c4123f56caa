"""The picture of a design or a pattern in a panel, with any elements that matched marked on it."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap

from layoutstudio.drawing.page import renderer_for
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from . import theme
from .painting import blank, thumbnail

PADDING = 12  # around a block, in its own pixels


def design_picture(
    layout: Layout, kit: Kit, size: QSize, ratio: float, is_block: bool = False, matched: Iterable[Element] = ()
) -> QPixmap:
    """It has exactly this size, so that the captions of a grid line up."""
    shift = PADDING * is_block
    if is_block:
        moved = tuple(e.at(e.bounds.moved(shift, shift)) for e in layout.elements if e.box)
        layout = replace(layout, width=layout.width + 2 * shift, height=layout.height + 2 * shift, elements=moved)
    picture, extent = thumbnail(layout, kit, size, ratio), renderer_for(layout, kit).thumbnail_extent()
    shown = picture.deviceIndependentSize()
    pixmap, painter = blank(size, ratio)
    with painter:
        painter.translate(round((size.width() - shown.width()) / 2), round((size.height() - shown.height()) / 2))
        painter.drawPixmap(QPointF(), picture)
        painter.setClipRect(QRectF(QPointF(), shown))
        painter.scale(*[shown.width() / extent.width] * 2)
        painter.translate(shift - extent.x, shift - extent.y)
        _mark(painter, matched)
    return pixmap


def _mark(painter: QPainter, elements: Iterable[Element]) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.tint(theme.OTHER, 0.2))
    for element in elements:
        painter.drawPolygon([QPointF(*corner) for corner in element.corners])
