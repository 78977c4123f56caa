"""Paints layouts with Qt, for the canvas, the thumbnails and the palette."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from layoutstudio.drawing.elements import draw_element, draw_frame, draw_look, holders
from layoutstudio.drawing.plans import PlanDrawing
from layoutstudio.drawing.sketch import Sketch
from layoutstudio.drawing.surface import Ink
from layoutstudio.engine.api import Proposal
from layoutstudio.layout.kit import Kit, Label
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.walls import Building

from . import theme
from .surface import QtSurface, hairline
from .underlay import paint_underlay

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
        elif layout.underlay:
            draw_frame(
                surface, element, kit, 11 / zoom if zoom * max(layout.width, layout.height) > 200 else 0, ghostly
            )
        else:
            draw_element(surface, element, layout, kit, full, ghostly)


def paint_plan(painter: QPainter, building: Building, ghosts: Collection[int] = (), annotated: bool = True) -> None:
    PlanDrawing(QtSurface(painter), building, ghosts, theme.GHOST, 1 / painter.transform().m11()).draw(
        annotated=annotated
    )


def blank(size: QSize, ratio: float, colour: str = "transparent") -> tuple[QPixmap, QPainter]:
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(QColor(colour))
    painter = QPainter(pixmap)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    return pixmap, painter


def thumbnail(layout: Layout, kit: Kit, within: QSize, ratio: float = 1, proposal: Proposal | None = None) -> QPixmap:
    """The layout, or what it would be with a proposal accepted."""
    shown = proposal.applied(layout) if proposal else layout
    building = Building(shown, kit) if kit.tiles else None
    area = building.extent.grown(0.5 * building.metre) if building else layout.canvas
    scale = min(within.width() / area.width, within.height() / area.height)
    size = QSize(max(round(area.width * scale), 1), max(round(area.height * scale), 1))
    pixmap, painter = blank(size, ratio, theme.PAPER)
    painter.scale(scale, scale)
    painter.translate(-area.x, -area.y)
    if layout.underlay:
        paint_underlay(painter, layout.underlay, 0.45 if building else 1)
    if building:
        paint_plan(painter, building, annotated=False)
    else:
        paint_elements(painter, shown.placed, layout, kit, holders(shown.placed))
        painter.setPen(hairline(painter, "#cbd5e1", 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(*area))
    painter.end()
    return pixmap


def kit_picture(kit: Kit, size: QSize, ratio: float) -> QPixmap:
    """A kit's first labels, for one that has no sample."""
    pixmap, painter = blank(size, ratio, theme.PAPER)
    cell = QSize(size.width() // 3, size.height() // 3)
    for place, label in enumerate(kit.labels[:9]):
        painter.drawPixmap(place % 3 * cell.width(), place // 3 * cell.height(), swatch(label, kit, cell, ratio))
    painter.end()
    return pixmap


def swatch(label: Label, kit: Kit, size: QSize, ratio: float) -> QPixmap:
    """A label's look, for the palette and the layer list."""
    width, height = label.size[0] * 360, label.size[1] * 360 * kit.aspect
    width = min(width, 3 * height, 200)  # a close-up, in which the details can be made out
    height = min(height, 0.75 * width) if not (label.rigid or label.art) else height
    scale = min((size.width() - 4) / width, (size.height() - 4) / height, 0.9)
    pixmap, painter = _card(size, ratio)
    painter.translate((size.width() - width * scale) / 2, (size.height() - height * scale) / 2)
    painter.scale(scale, scale)
    draw_look(Sketch(QtSurface(painter), width, height, label.colour), label, kit)
    painter.end()
    return pixmap


def opening_swatch(icon: str, size: QSize) -> QPixmap:
    pixmap, painter = _card(size, 2)
    QtSurface(painter).glyph(icon, size.width() / 2, size.height() / 2, 0.85 * size.height(), Ink(theme.INK))
    painter.end()
    return pixmap


def _card(size: QSize, ratio: float) -> tuple[QPixmap, QPainter]:
    pixmap, painter = blank(size, ratio)
    QtSurface(painter).rect((0, 0, size.width(), size.height()), Ink(theme.PAPER), radius=3)
    return pixmap, painter
