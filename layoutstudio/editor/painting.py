"""The one renderer: it draws layouts for the canvas, the thumbnails and the palette."""

from collections.abc import Collection, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from ..engine.proposal import Proposal
from ..layout.kit import Kit, Label
from ..layout.model import Element, Layout
from . import theme
from .looks import LOOKS, box
from .sketch import Sketch

DETAILED = 400  # with more elements than this in view, containers draw no contents of their own
SPECK = 5  # pixels; anything smaller is drawn as a plain patch


def holders(elements: Sequence[Element]) -> frozenset[int]:
    """The keys of the elements that have another inside them."""
    if not 1 < len(elements) <= DETAILED:
        return frozenset(element.key for element in elements if len(elements) > 1)
    x, y, width, height = np.array([element.box for element in elements]).T
    across, down = np.abs(x + width / 2 - (x + width / 2)[:, None]), np.abs(y + height / 2 - (y + height / 2)[:, None])
    inside = (across < width[:, None] / 2) & (down < height[:, None] / 2) & (width * height < (width * height)[:, None])
    return frozenset(element.key for element, holds in zip(elements, inside.any(1), strict=True) if holds)


def hairline(painter: QPainter, colour: QColor | str, width: float = 1, dashed: bool = False) -> QPen:
    """A pen of this many screen pixels, whatever the zoom and the screen's scale."""
    pen = QPen(QColor(colour), width * painter.device().devicePixelRatioF())
    pen.setCosmetic(True)
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    if dashed:
        pen.setDashPattern([4, 3])
    return pen


def paint_elements(
    painter: QPainter,
    elements: Sequence[Element],
    layout: Layout,
    kit: Kit,
    full: Collection[int],
    ghostly: str = "",
) -> None:
    """Draws in canvas units. `full` holds the keys of those that need no stand-in contents; `ghostly` is a colour."""
    unit, zoom = min(layout.width, layout.height) / 360, painter.transform().m11()
    for element in elements:
        label, (x, y, width, height) = kit.label(element.label), element.bounds
        colour = QColor(ghostly or label.colour)
        if max(width, height) * zoom < SPECK:
            painter.fillRect(QRectF(x, y, width, height), theme.tint(colour, 0.5))
            continue
        painter.save()
        if ghostly:
            painter.setPen(hairline(painter, theme.tint(colour, 0.6), dashed=True))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(x, y, width, height))
            painter.setOpacity(painter.opacity() * 0.6)
        if element.polygon:
            painter.setPen(hairline(painter, colour))
            painter.setBrush(theme.tint(colour, 0.12))
            painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in element.polygon]))
        painter.translate(x, y)
        painter.scale(unit, unit)
        name = element.name or (label.name if label.look == "box" else "")
        variety = round(width / unit + 3 * height / unit) + int(3 * element.bounds.centre[0] / layout.width)
        sketch = Sketch(painter, width / unit, height / unit, colour, name, element.key not in full, variety)
        if element.polygon:
            sketch.words(name, 11)
        else:
            LOOKS.get(label.look, box)(sketch)
        painter.restore()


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
    LOOKS.get(label.look, box)(Sketch(painter, width, height, QColor(label.colour), "", True, 0))
    painter.end()
    return pixmap
