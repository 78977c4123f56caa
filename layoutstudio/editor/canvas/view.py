"""Which part of the canvas the window shows. Screen positions are logical pixels."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QTransform

from layoutstudio.layout.geometry import Box, Point

MARGIN = 28


class View(NamedTuple):
    """Maps canvas units to the screen."""

    zoom: float = 1
    x: float = 0  # where the canvas's corner is on screen
    y: float = 0

    @staticmethod
    def fitting(box: Box, size: QSize) -> "View":
        room = max(size.width() - 2 * MARGIN, 10), max(size.height() - 2 * MARGIN, 10)
        zoom = min(room[0] / box.width, room[1] / box.height)
        return View(
            zoom, round(size.width() / 2 - box.centre[0] * zoom), round(size.height() / 2 - box.centre[1] * zoom)
        )

    @property
    def transform(self) -> QTransform:
        return QTransform(self.zoom, 0, 0, self.zoom, self.x, self.y)

    def to_canvas(self, position: QPointF) -> Point:
        return (position.x() - self.x) / self.zoom, (position.y() - self.y) / self.zoom

    def to_screen(self, point: Point) -> QPointF:
        return QPointF(point[0] * self.zoom + self.x, point[1] * self.zoom + self.y)

    def rect(self, box: Box) -> QRectF:
        return QRectF(self.to_screen((box.x, box.y)), self.to_screen((box.right, box.bottom)))

    def visible(self, size: QSize) -> Box:
        return Box(*self.to_canvas(QPointF()), size.width() / self.zoom, size.height() / self.zoom)

    def panned(self, by: QPointF) -> "View":
        return View(self.zoom, self.x + by.x(), self.y + by.y())

    def zoomed(self, zoom: float, about: QPointF) -> "View":
        x, y = self.to_canvas(about)
        return View(zoom, about.x() - x * zoom, about.y() - y * zoom)
