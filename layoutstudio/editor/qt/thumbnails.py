"""Small pictures of boxes: of a part of a design, and of a whole one drawn a little at a time."""

import time
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPixmap

from layoutstudio.drawing.elements import holders, paint_order
from layoutstudio.drawing.page import PAGE_EDGE
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from . import theme
from .painting import blank, fitted_picture, paint_elements
from .surface import hairline


def part_picture(elements: Sequence[Element], layout: Layout, kit: Kit, size: QSize) -> QPixmap:
    """Some elements of `layout`, the outermost first, in the middle of a picture of this size."""
    pixmap, painter = blank(size, 2, theme.PAPER)
    shown = [element for element in elements if element.box and not element.is_group]
    with painter:
        if (box := elements[0].box) and box.area:
            scale = min((size.width() - 4) / box.width, (size.height() - 4) / box.height, 1)
            painter.translate(size.width() / 2, size.height() / 2)
            painter.scale(scale, scale)
            painter.translate(-box.centre[0], -box.centre[1])
            paint_elements(painter, shown, layout, kit, holders(shown), mark_samples=False)
    return pixmap


class ThumbnailJob:
    """Draws the thumbnail of a design of boxes in slices of time, which fit between the frames of a drag."""

    def __init__(self, layout: Layout, kit: Kit, within: QSize, ratio: float) -> None:
        self.pixmap, painter = fitted_picture(layout.canvas, within, ratio)

        def paint() -> Iterator[None]:
            full = holders(elements := paint_order(layout))
            for element in elements:
                yield
                paint_elements(painter, [element], layout, kit, full, mark_samples=False)
            painter.setPen(hairline(painter, PAGE_EDGE, 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(*layout.canvas))

        self._painter, self._steps = painter, paint()

    def advance(self, seconds: float) -> bool:
        """True once the picture is whole."""
        end = time.perf_counter() + seconds
        for _ in self._steps:
            if time.perf_counter() >= end:
                return False
        self._painter.end()
        return True

    def __del__(self) -> None:
        if self._painter.isActive():  # Qt crashes if a picture goes while it is being painted
            self._painter.end()
