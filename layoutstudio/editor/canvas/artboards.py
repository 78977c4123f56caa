"""Paints pages as artboards: their paper and names, and kept pictures of those that are not being edited."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion

from layoutstudio.drawing.elements import holders
from layoutstudio.editor.core.artboards import Artboard
from layoutstudio.editor.core.page import Page, page_name
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.painting import blank, paint_elements
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import tree_of

from . import marks
from .view import View

MARGIN = 12  # pixels around a picture, for the shadow and the marks
LARGEST = 3e6  # pixels of a picture. An artboard that is zoomed in further is painted directly
MOST_KEPT = 4e7  # pixels of all pictures together
REDRAWN = 3  # pictures in a frame. After a zoom, the others are stretched until their turn


def drawn(layout: Layout) -> list[Element]:
    """The elements that have a box, groups included, in the order of painting."""
    return [element for element in tree_of(layout).preorder() if element.box]


def visible(elements: Sequence[Element]) -> list[Element]:
    return [element for element in elements if not element.is_group]


def paint_paper(painter: QPainter, rect: QRectF) -> None:
    painter.save()
    painter.setClipRegion(QRegion(painter.window()) - QRegion(rect.toRect().adjusted(1, 1, -1, -1)))  # less to blend
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.tint(theme.INK, 0.022))
    for spread in (1, 3, 5, 8):
        painter.drawRoundedRect(rect.adjusted(-spread, 2 - spread, spread, spread + 2), spread, spread)
    painter.restore()
    painter.fillRect(rect, QColor(theme.PAPER))


def paint_name(painter: QPainter, rect: QRectF, name: str, colour: str, room: float = math.inf) -> None:
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, round(min(room, 1e5)))
    painter.drawText(rect.topLeft() + QPointF(0, -9), shown)


def name_of(artboard: Artboard) -> str:
    return page_name(artboard.layout) or f"Page {artboard.number + 1}"


class _PagePicture(NamedTuple):
    """A page as it was drawn."""

    pixmap: QPixmap
    layout: Layout
    zoom: float


class ArtboardPictures:
    """Pictures of the other pages, so that panning over many costs little more than over one."""

    def __init__(self) -> None:
        self._kept: dict[Page, _PagePicture] = {}
        self.is_sharp = True  # no picture of the last frame was stretched

    def paint(self, painter: QPainter, view: View, size: QSize, artboards: Sequence[Artboard], kit: Kit) -> None:
        ratio, window = painter.device().devicePixelRatioF(), view.visible(size).grown(2 * MARGIN / view.zoom)
        allowance, self.is_sharp, shown = REDRAWN, True, set[Page]()
        for artboard in (artboard for artboard in artboards if artboard.box.touches(window)):
            rect, layout, picture = view.rect(artboard.box), artboard.layout, self._kept.get(artboard.page)
            paint_name(painter, rect, name_of(artboard), theme.now.muted, rect.width())
            shown.add(artboard.page)
            if rect.width() * rect.height() * ratio**2 > LARGEST:
                _paint_page(painter, View(view.zoom, rect.x(), rect.y()), size, layout, kit)
                continue
            is_old = picture is None or picture.layout is not layout or picture.pixmap.devicePixelRatio() != ratio
            if picture is None or is_old or (picture.zoom != view.zoom and (allowance := allowance - 1) >= 0):
                picture = self._kept[artboard.page] = _picture(painter, layout, kit, view.zoom)
            stretch = view.zoom / picture.zoom
            corner = rect.topLeft() - QPointF(MARGIN, MARGIN) * stretch
            if stretch == 1:
                painter.drawPixmap(corner.toPoint(), picture.pixmap)
            else:
                place = QRectF(corner, picture.pixmap.deviceIndependentSize() * stretch)
                painter.drawPixmap(place, picture.pixmap, QRectF(picture.pixmap.rect()))
                self.is_sharp = False
        if not artboards or sum(kept.pixmap.width() * kept.pixmap.height() for kept in self._kept.values()) > MOST_KEPT:
            self._kept = {page: picture for page, picture in self._kept.items() if page in shown}


def _picture(like: QPainter, layout: Layout, kit: Kit, zoom: float) -> _PagePicture:
    size = QSize(math.ceil(layout.width * zoom) + 2 * MARGIN, math.ceil(layout.height * zoom) + 2 * MARGIN)
    pixmap, painter = blank(size, like.device().devicePixelRatioF())
    with painter:
        painter.setFont(like.font())
        _paint_page(painter, View(zoom, MARGIN, MARGIN), size, layout, kit)
    return _PagePicture(pixmap, layout, zoom)


def _paint_page(painter: QPainter, view: View, size: QSize, layout: Layout, kit: Kit) -> None:
    window = view.visible(size).intersection(layout.canvas) or layout.canvas
    elements = [element for element in drawn(layout) if element.bounds.touches(window)]
    paint_paper(painter, view.rect(layout.canvas))
    painter.save()
    painter.setClipRect(view.rect(layout.canvas))
    painter.setTransform(view.transform)
    paint_elements(painter, visible(elements), layout, kit, holders(visible(elements)))
    painter.restore()
    marks.paint_marks(painter, view, elements)
