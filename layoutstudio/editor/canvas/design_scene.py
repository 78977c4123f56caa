"""What the canvas asks of a kind of design, and the picture that it keeps between frames."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPixmap

from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.painting import blank
from layoutstudio.engine.api import Proposal
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element

from .view import View


class DesignScene(Protocol):
    """How one kind of design is framed and painted. Painters are in screen pixels."""

    refits: bool  # a fitted view follows each edit

    @property
    def is_sharp(self) -> bool:
        """False if the last frame showed a stretched picture, so that another should follow."""

    def extent(self) -> Box:
        """What a fitted view shows of the page."""

    def actual_size(self) -> float:
        """The zoom that counts as 100%."""

    def paint_design(self, painter: QPainter, view: View, size: QSize, proposal: Proposal) -> list[Element]:
        """Paints the page with its ghosts, and gives the elements in view."""

    def paint_selection(self, painter: QPainter, view: View) -> None:
        """Marks what is selected, hovered and gripped."""


class Backdrop:
    """What does not change from frame to frame is painted once, and again only when its key changes."""

    def __init__(self) -> None:
        self._key: object = None
        self._pixmap = QPixmap()

    def paint(self, painter: QPainter, size: QSize, key: object, paint: Callable[[QPainter], None]) -> None:
        ratio = painter.device().devicePixelRatioF()
        if self._key != (key := (size, ratio, theme.now, key)):
            self._pixmap, backdrop = blank(size, ratio, theme.now.desk)
            backdrop.setFont(painter.font())
            with backdrop:
                paint(backdrop)
            self._key = key
        painter.drawPixmap(0, 0, self._pixmap)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
