"""Pictures of the ghosts, kept from frame to frame of a drag: drawing each anew would take most of a frame."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter, QPixmap

from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.painting import blank, paint_elements
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from .view import View

MARGIN = 2  # pixels around a ghost, for its outline
LARGEST = 4e6  # pixels of a picture. A ghost that is zoomed in further is drawn directly
REDRAWN = 2  # pictures in a frame. Any others that have changed their size are stretched until their turn


class _GhostPicture(NamedTuple):
    """One ghost as it was drawn."""

    pixmap: QPixmap
    size: QSizeF
    look: tuple[object, ...]


class GhostPictures:
    """A picture of each ghost, by its key."""

    def __init__(self) -> None:
        self._kept: dict[int, _GhostPicture] = {}

    def forget(self) -> None:
        self._kept = {}

    def paint(
        self, painter: QPainter, view: View, ghosts: Sequence[Element], layout: Layout, kit: Kit, full: Collection[int]
    ) -> None:
        """The painter is in screen pixels."""
        ratio, earlier, self._kept, allowance = painter.device().devicePixelRatioF(), self._kept, {}, REDRAWN
        for ghost in ghosts:
            place = view.rect(ghost.bounds).adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)
            look, picture = (ghost.label, ghost.key in full, ratio), earlier.get(ghost.key)
            fits = picture is not None and picture.look == look and _same_size(picture.size, place.size())
            if not fits and allowance and place.width() * place.height() * ratio**2 < LARGEST:
                pixmap, brush = blank(QSize(math.ceil(place.width()), math.ceil(place.height())), ratio)
                brush.translate(-place.topLeft())
                _draw(brush, view, ghost, layout, kit, full)
                brush.end()
                picture, fits, allowance = _GhostPicture(pixmap, place.size(), look), True, allowance - 1
            if picture is None or picture.look != look:
                _draw(painter, view, ghost, layout, kit, full)
                continue
            self._kept[ghost.key] = picture
            if fits:
                painter.drawPixmap(place.topLeft(), picture.pixmap)
            else:
                painter.drawPixmap(place, picture.pixmap, QRectF(0, 0, *(picture.size * ratio).toTuple()))


def _same_size(one: QSizeF, other: QSizeF) -> bool:
    return abs(one.width() - other.width()) < 0.5 and abs(one.height() - other.height()) < 0.5


def _draw(painter: QPainter, view: View, ghost: Element, layout: Layout, kit: Kit, full: Collection[int]) -> None:
    painter.save()
    painter.setTransform(view.transform, combine=True)
    paint_elements(painter, [ghost], layout, kit, full, theme.GHOST)
    painter.restore()
