"""Paints layouts with Qt, for the canvas, the thumbnails and the palette."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from ..drawing.elements import draw_element, draw_look, holders
from ..drawing.sketch import Sketch
from ..engine.proposal import Proposal
from ..layout.kit import Kit, Label
from ..layout.model import Element, Layout
from . import theme
from .qt_surface import QtSurface, hairline

SPECK = 5  # pixels; anything smaller is drawn as a plain patch


def paint_elements(
    painter: QPainter,
    elements: Sequence[Element],
    layout: Layout,
    kit: Kit,
    full: Collection[int],
    ghostly: str = "",
) -> None:
    surface, zoom = QtSurface(painter), painter.transform().m11()
    for element in elements:
        if max(element.bounds[2:]) * zoom < SPECK:
            painter.fillRect(QRectF(*element.bounds), theme.tint(ghostly or kit.label(element.label).colour, 0.5))
        else:
            draw_element(surface, element, layout, kit, full, ghostly)


def blank(size: QSize, ratio: float, colour: str = "transparent") -> tuple[QPixmap, QPainter]:
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(QColor(colour))
    painter = QPainter(pixmap)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    return pixmap, painter


def thumbnail(layout: Layout, kit: Kit, within: QSize, ratio: float = 1, proposal: Proposal | None = None) -> QPixmap:
    """The layout, or what it would be with a proposal accepted."""
    scale = min(within.width() / layout.width, within.height() / layout.height)
    size = QSize(max(round(layout.width * scale), 1), max(round(layout.height * scale), 1))
    pixmap, painter = blank(size, ratio, theme.PAPER)
    ghosts = proposal.elements if proposal else ()
    staying = layout.without([*(proposal.replaces if proposal else ()), *(ghost.key for ghost in ghosts)]).placed
    full = holders([*staying, *ghosts])
    painter.scale(scale, scale)
    paint_elements(painter, [*staying, *ghosts], layout, kit, full)
    painter.setPen(hairline(painter, "#cbd5e1", 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(QRectF(*layout.canvas))
    painter.end()
    return pixmap


def swatch(label: Label, kit: Kit, size: QSize, ratio: float) -> QPixmap:
    """A label's look, for the palette and the layer list."""
    width, height = label.size[0] * 360, label.size[1] * 360 * kit.aspect
    width = min(width, 3 * height, 200)  # a close-up, in which the details can be made out
    height = min(height, 0.75 * width) if not label.rigid else height
    scale = min((size.width() - 4) / width, (size.height() - 4) / height, 0.9)
    pixmap, painter = blank(size, ratio)
    painter.translate((size.width() - width * scale) / 2, (size.height() - height * scale) / 2)
    painter.scale(scale, scale)
    draw_look(Sketch(QtSurface(painter), width, height, label.colour), label, kit)
    painter.end()
    return pixmap
