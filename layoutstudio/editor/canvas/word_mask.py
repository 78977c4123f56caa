"""Keeps ghosts off the words of the user's own elements."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QRegion

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import part_of, shown_text
from layoutstudio.layout.parts.measuring import words_area
from layoutstudio.layout.tree import tree_of

from .view import View

MOST_MASKED = 1000  # with more in view, words are too small to read


class WordMask:
    """Works out the part of the canvas widget that has no words, and keeps it from frame to frame."""

    def __init__(self) -> None:
        self._kept: tuple[object, QRegion] | None = None

    def around(
        self, view: View, size: QSize, elements: Sequence[Element], layout: Layout, kit: Kit, full: Collection[int]
    ) -> QRegion:
        """`full` has the keys of the containers that hold something."""

        def is_filled(element: Element) -> bool:
            part = part_of(element, kit)
            return part.holds and ((element.key in full and not part.floats) or bool(tree_of(layout).children(element)))

        worded = [element for element in elements if element.text and shown_text(element, is_filled(element))]
        if self._kept is None or self._kept[0] != (view, size, worded):
            free = QRegion(QRect(QPoint(), size))
            for element in worded[:MOST_MASKED]:
                free -= view.rect(words_area(element, layout, kit)).intersected(QRect(QPoint(), size)).toAlignedRect()
            self._kept = (view, size, worded), free
        return self._kept[1]
