"""Pictures of the elements that a gesture only moves. Copying one takes a fraction of the time of drawing it."""

import math
from collections.abc import Collection, Sequence

from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QPainter, QPixmap

from layoutstudio.editor.qt.painting import blank, paint_elements
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import part_of, unit_of

from .view import View

FEWEST = 24  # elements. Fewer are drawn in no time
LARGEST = 6e4  # pixels. Drawing a larger element is quicker than blending its picture
MARGIN = 6  # pixels around an element, for its outline and shadow


class Sprites:
    """An element gets a picture once it has looked the same in two frames running."""

    def __init__(self) -> None:
        self._kept: dict[int, tuple[object, QPixmap | None]] = {}

    def paint(
        self,
        painter: QPainter,
        view: View,
        elements: Sequence[Element],
        layout: Layout,
        kit: Kit,
        full: Collection[int],
    ) -> None:
        """The painter is in screen pixels."""
        earlier, self._kept, undrawn = self._kept, {}, list[Element]()
        is_worth_it = len(elements) >= FEWEST and not layout.underlay  # over a picture, tags reach outside the boxes

        def draw_pending() -> None:
            painter.save()
            painter.setTransform(view.transform)
            paint_elements(painter, undrawn, layout, kit, full)
            painter.restore()
            undrawn.clear()

        for element in elements:
            x, y, width, height = element.bounds
            unit = unit_of(part_of(element, kit), layout)
            look = width, height, view.zoom, unit, element.label, element.text, element.key in full
            old, pixmap = earlier.get(element.key, (None, None))
            if old != look or not is_worth_it or width * height * view.zoom**2 > LARGEST:
                self._kept[element.key] = look, None
                undrawn.append(element)
                continue
            pixmap = pixmap or _picture(painter, view.zoom, element, layout, kit, full)
            self._kept[element.key] = look, pixmap
            if undrawn:
                draw_pending()
            corner = QPoint(round(x * view.zoom + view.x) - MARGIN, round(y * view.zoom + view.y) - MARGIN)
            painter.drawPixmap(corner, pixmap)
        draw_pending()


def _picture(like: QPainter, zoom: float, element: Element, layout: Layout, kit: Kit, full: Collection[int]) -> QPixmap:
    x, y, width, height = (value * zoom for value in element.bounds)
    size = QSize(math.ceil(width) + 2 * MARGIN, math.ceil(height) + 2 * MARGIN)
    pixmap, painter = blank(size, like.device().devicePixelRatioF())
    with painter:
        painter.setTransform(View(zoom, MARGIN - x, MARGIN - y).transform)
        paint_elements(painter, [element], layout, kit, full)
    return pixmap
