"""Pictures of the elements that a gesture only moves. Copying one takes a fraction of the time of drawing it."""

import math
import operator
from collections import Counter
from collections.abc import Collection, Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPixmap

from layoutstudio.editor.qt.painting import blank, paint_elements
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import part_of, unit_of
from layoutstudio.layout.tree import tree_of

from .view import View

FEWEST = 24  # elements. Fewer are drawn in no time
LARGEST = 6e4  # pixels. Drawing a larger element is quicker than blending its picture
MARGIN = 6  # pixels around an element, for its outline and shadow
_style = operator.attrgetter("label", "text", "text_size", "bold", "align", "icon", "sample", "options", "name", "flip")


class Sprites:
    """A look gets a picture once it comes a second time: in the next frame, or in another item of a list."""

    def __init__(self) -> None:
        self._kept: dict[object, QPixmap | None] = {}

    def paint(
        self,
        painter: QPainter,
        view: View,
        elements: Sequence[Element],
        layout: Layout,
        kit: Kit,
        full: Collection[int],
    ) -> None:
        """The painter is in screen pixels."""
        earlier, self._kept, undrawn = self._kept, {}, list[Element]()
        is_worth_it = len(elements) >= FEWEST and not layout.underlay  # over a picture, tags reach outside the boxes
        looks = _looks(elements, layout, kit, full, view.zoom) if is_worth_it else [None] * len(elements)
        uses, kept, zoom = Counter(looks), self._kept, view.zoom

        def draw_pending() -> None:
            painter.save()
            painter.setTransform(view.transform)
            paint_elements(painter, undrawn, layout, kit, full)
            painter.restore()
            undrawn.clear()

        for element, look in zip(elements, looks, strict=True):
            if (pixmap := kept.get(look)) is None:
                if look is None or (look not in earlier and uses[look] < 2):
                    kept[look] = None
                    undrawn.append(element)
                    continue
                pixmap = kept[look] = earlier.get(look) or _picture(painter, zoom, element, layout, kit, full)
            if undrawn:
                draw_pending()
            x, y, _, _ = element.bounds
            painter.drawPixmap(round(x * zoom + view.x) - MARGIN, round(y * zoom + view.y) - MARGIN, pixmap)
        draw_pending()


def _looks(elements: Sequence[Element], layout: Layout, kit: Kit, full: Collection[int], zoom: float) -> list[object]:
    """All that each one's picture depends on, or None if it is too large for one."""
    tree, around, looks = tree_of(layout), dict[str | None, object](), list[object]()
    for element in elements:
        _, _, width, height = element.bounds
        if element.parent not in around:
            around[element.parent] = tuple(above.label for above in tree.ancestors(element))
        part = part_of(element, kit)
        own = (element.key, unit_of(part, layout)) if part.scaled or element.polygon else None  # sketches all differ
        is_full = element.key in full, bool(tree.children(element))
        look = width, height, zoom, own, is_full, around[element.parent], _style(element)
        looks.append(look if width * height * zoom**2 <= LARGEST else None)
    return looks


def _picture(like: QPainter, zoom: float, element: Element, layout: Layout, kit: Kit, full: Collection[int]) -> QPixmap:
    x, y, width, height = (value * zoom for value in element.bounds)
    size = QSize(math.ceil(width) + 2 * MARGIN, math.ceil(height) + 2 * MARGIN)
    pixmap, painter = blank(size, like.device().devicePixelRatioF())
    with painter:
        painter.setTransform(View(zoom, MARGIN - x, MARGIN - y).transform)
        paint_elements(painter, [element], layout, kit, full)
    return pixmap
