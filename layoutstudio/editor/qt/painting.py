"""Paints layouts with Qt, for the canvas, the thumbnails and the palette."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QPainter, QPixmap

from layoutstudio.drawing.elements import draw_on_screen
from layoutstudio.drawing.page import renderer_for
from layoutstudio.drawing.plan.drawing import PlanDrawing, usual_lettering
from layoutstudio.drawing.surface import Ink
from layoutstudio.drawing.swatches import draw_swatch
from layoutstudio.engine.api import Proposal
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit, Label
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.walls import Building

from . import theme
from .surface import QtSurface
from .underlay import paint_underlay


def paint_elements(
    painter: QPainter,
    elements: Sequence[Element],
    layout: Layout,
    kit: Kit,
    full: Collection[int],
    ghostly: str = "",
    mark_samples: bool = True,
) -> None:
    draw_on_screen(QtSurface(painter), elements, layout, kit, painter.transform().m11(), full, ghostly, mark_samples)


def paint_plan(painter: QPainter, building: Building, ghosts: Collection[int] = ()) -> None:
    """From afar, the lettering grows a little to stay legible."""
    usual = usual_lettering(building)
    lettering = min(max(usual, 11 / painter.transform().m11()), 1.5 * usual)
    drawing = PlanDrawing(QtSurface(painter), building, lettering, 0, ghosts, theme.GHOST)
    drawing.draw()
    drawing.draw_legend()


def blank(size: QSize, ratio: float, colour: str = "transparent") -> tuple[QPixmap, QPainter]:
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(QColor(colour))
    painter = QPainter(pixmap)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    return pixmap, painter


def fitted_picture(area: Box, within: QSize, ratio: float) -> tuple[QPixmap, QPainter]:
    """Paper in the shape of `area`, as large as fits, and a painter on it in canvas units."""
    scale = min(within.width() / area.width, within.height() / area.height)
    size = QSize(max(round(area.width * scale), 1), max(round(area.height * scale), 1))
    pixmap, painter = blank(size, ratio, theme.PAPER)
    painter.scale(scale, scale)
    painter.translate(-area.x, -area.y)
    return pixmap, painter


def thumbnail(layout: Layout, kit: Kit, within: QSize, ratio: float = 1, proposal: Proposal | None = None) -> QPixmap:
    """The layout, or what it would be with a proposal accepted."""
    renderer = renderer_for(proposal.applied(layout) if proposal else layout, kit)
    pixmap, painter = fitted_picture(renderer.thumbnail_extent(), within, ratio)
    if layout.underlay:
        paint_underlay(painter, layout.underlay, renderer.underlay_opacity)
    renderer.draw_thumbnail(QtSurface(painter), painter.transform().m11())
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
    pixmap, painter = _card(size, ratio)
    draw_swatch(QtSurface(painter), label, kit, Box(0, 0, size.width(), size.height()).grown(-2))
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
