"""Keeps ghosts off the words of the user's own elements."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QRegion

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import ALIGN_SHARE, part_of, shown_text, text_style
from layoutstudio.layout.parts.measuring import height_for_width, natural_size, text_box

from .view import View

MOST_MASKED = 1000  # with more in view, words are too small to read


def _words_area(element: Element, layout: Layout, kit: Kit) -> Box:
    """A container's words take only a corner of it, and ghosts may lie in the rest."""
    area, box = text_box(element, layout, kit), element.bounds
    if not part_of(element, kit).holds:
        return area
    width = min(natural_size(element, layout, kit)[0] - (box.width - area.width), area.width)
    needed = height_for_width(element, box.width, layout, kit)
    left = area.x + ALIGN_SHARE[text_style(element, layout, kit).align] * (area.width - width)
    return Box(left, area.y, max(width, 0), area.height if box.height < 2 * needed else needed - 2 * (area.y - box.y))


class WordMask:
    """Works out the part of the canvas widget that has no words, and keeps it from frame to frame."""

    def __init__(self) -> None:
        self._kept: tuple[object, QRegion] | None = None

    def around(
        self, view: View, size: QSize, elements: Sequence[Element], layout: Layout, kit: Kit, full: Collection[int]
    ) -> QRegion:
        """`full` has the keys of the containers that hold something."""
        worded = [e for e in elements if e.text and shown_text(e, e.key in full and part_of(e, kit).holds)]
        if self._kept is None or self._kept[0] != (view, size, worded):
            free = QRegion(QRect(QPoint(), size))
            for element in worded[:MOST_MASKED]:
                free -= view.rect(_words_area(element, layout, kit)).intersected(QRect(QPoint(), size)).toAlignedRect()
            self._kept = (view, size, worded), free
        return self._kept[1]
