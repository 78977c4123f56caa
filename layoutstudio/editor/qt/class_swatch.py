"""The patch of colour that stands for a class of a labelled set."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPixmap

from layoutstudio.drawing.surface import Ink
from layoutstudio.layout.geometry import Box

from . import theme
from .painting import blank
from .surface import QtSurface


def class_swatch(colour: str, size: QSize, key: str = "") -> QPixmap:
    pixmap, painter = blank(size, 2)
    with painter:
        surface, patch = QtSurface(painter), Box(0, 0, size.width(), size.height()).grown(-1)
        surface.rect(patch, Ink(colour), radius=4)
        surface.text(key, patch, 11, Ink(theme.PAPER))
    return pixmap
