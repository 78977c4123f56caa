"""What is drawn over the design, in screen pixels: selection, handles, guides, tags and label choices."""

import itertools
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath

from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.surface import hairline
from layoutstudio.editor.qt.widgets import number_text
from layoutstudio.engine.api import LabelGuess
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element
from layoutstudio.layout.snapping import Guide

from .view import View

HANDLE = 7
DOUBTFUL = 0.6
TAG_HEIGHT, CHIP_HEIGHT = 18, 24


def outline(
    painter: QPainter, rect: QRectF, colour: str, width: float = 1, fill: float = 0, dashed: bool = False
) -> None:
    painter.setPen(hairline(painter, colour, width, dashed))
    painter.setBrush(theme.tint(colour, fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRect(rect)


def around(
    painter: QPainter,
    view: View,
    element: Element,
    colour: QColor | str,
    width: float = 1,
    fill: float = 0,
    dashed: bool = False,
) -> None:
    painter.setPen(hairline(painter, colour, width, dashed))
    painter.setBrush(theme.tint(colour, fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawPolygon([view.to_screen(corner) for corner in element.corners])


def around_each(painter: QPainter, view: View, elements: Sequence[Element], colour: str, width: float = 1) -> None:
    """Locked elements get a dashed line. Plain boxes are drawn in one call, as there may be thousands."""
    for element in (element for element in elements if element.polygon or element.locked):
        around(painter, view, element, colour, width, dashed=element.locked)
    painter.save()
    painter.setPen(hairline(painter, colour, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setTransform(view.transform)
    painter.drawRects([QRectF(*element.bounds) for element in elements if not element.polygon and not element.locked])
    painter.restore()


def hover(painter: QPainter, view: View, element: Element, captioned: bool) -> None:
    around(painter, view, element, theme.ACCENT, 1.5, dashed=element.locked)
    if captioned:
        tag(painter, view.rect(element.bounds).topLeft() - QPointF(0, 3), caption(element), theme.ACCENT)


def insertion(painter: QPainter, view: View, start: Point, end: Point) -> None:
    """A bold line: where in a stack a dragged element would go, or the edge that a drag would move."""
    painter.setPen(hairline(painter, theme.ACCENT, 3))
    painter.drawLine(view.to_screen(start), view.to_screen(end))
    corners(painter, view, (start, end), 3)


def corners(painter: QPainter, view: View, points: Sequence[Point], radius: float = 4) -> None:
    painter.setPen(hairline(painter, theme.ACCENT, 1.5))
    painter.setBrush(QColor("white"))
    for point in points:
        painter.drawEllipse(view.to_screen(point), radius, radius)


def handles(painter: QPainter, rect: QRectF) -> None:
    outline(painter, rect, theme.ACCENT)
    painter.setBrush(QColor("white"))
    for x, y in itertools.product(map(round, (rect.left(), rect.right())), map(round, (rect.top(), rect.bottom()))):
        painter.drawRect(QRectF(x - HANDLE / 2, y - HANDLE / 2, HANDLE, HANDLE))


def pill(painter: QPainter, rect: QRectF, text: str, fill: str, ink: str = "white") -> None:
    painter.setPen(Qt.PenStyle.NoPen if fill != "white" else hairline(painter, "#cbd5e1"))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(rect, 5, 5)
    painter.setPen(QColor(ink))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)


def _brief(painter: QPainter, text: str) -> str:
    return QFontMetricsF(painter.font()).elidedText(" ".join(text[:500].split()), Qt.TextElideMode.ElideMiddle, 260)


def tag(painter: QPainter, corner: QPointF, text: str, colour: str, centred: bool = False) -> None:
    """A small caption whose bottom left, or bottom middle, is at `corner`."""
    text = _brief(painter, text)
    width = QFontMetricsF(painter.font()).horizontalAdvance(text) + 10
    pill(
        painter, QRectF(corner.x() - centred * width / 2, corner.y() - TAG_HEIGHT - 2, width, TAG_HEIGHT), text, colour
    )


def caption(element: Element) -> str:
    tie = element.instance
    words = (
        element.name,
        element.stack.direction if element.is_group and element.stack else element.label or "box",
        element.component and f"component {element.component}",
        tie and tie.is_root and f"instance of {tie.component}",
        element.link and f"→ {element.link}",
        element.locked and "locked",
    )
    return " · ".join(word for word in words if isinstance(word, str) and word)


def guides(painter: QPainter, view: View, lines: Sequence[Guide]) -> None:
    for guide in lines:
        line = QLineF(view.to_screen(guide.start), view.to_screen(guide.end))
        painter.setPen(hairline(painter, theme.GUIDE))
        painter.drawLine(line)
        if guide.gap:
            tick = QPointF(0, 4) if line.dx() else QPointF(4, 0)
            for end in (line.p1(), line.p2()):
                painter.drawLine(end - tick, end + tick)
            beside = QPointF(0, -4) if line.dx() else QPointF(6, TAG_HEIGHT / 2 + 2)
            tag(
                painter,
                line.center() + beside,
                number_text(line.length() / view.zoom),
                theme.GUIDE,
                centred=bool(line.dx()),
            )


def move_arrow(painter: QPainter, view: View, old: Box, new: Box) -> None:
    """Shows where an element would go."""
    line = QLineF(view.to_screen(old.centre), view.to_screen(new.centre))
    if line.length() > 6:
        painter.setPen(hairline(painter, theme.GHOST, 1.5))
        painter.drawLine(line)
        for turn in (150, -150):
            painter.drawLine(QLineF.fromPolar(5, line.angle() + turn).translated(line.p2()))


def link(painter: QPainter, view: View, mine: Box, theirs: Box, weight: float) -> None:
    """From a dot on my element to a ring on the one that it attends to, the bolder the more it does."""
    start, end = view.to_screen(mine.centre), view.to_screen(theirs.centre)
    painter.setPen(hairline(painter, theme.tint(theme.OTHER, 0.35 + 0.6 * min(weight, 1)), 0.5 + 2.5 * weight))
    bow, across = QPainterPath(start), (end - start).transposed()  # straight lines down one column would coincide
    bow.quadTo((start + end) / 2 + QPointF(across.x(), -across.y()) * 0.25, end)
    painter.strokePath(bow, painter.pen())
    painter.setBrush(QColor("white"))
    painter.drawEllipse(end, 5, 5)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.INK))
    painter.drawEllipse(start, 3, 3)


def proposed_labels(painter: QPainter, view: View, elements: Sequence[Element], chances: Mapping[int, float]) -> None:
    taken: list[QRectF] = []
    for element in sorted(elements, key=lambda element: element.bounds.area):
        rect, chance = view.rect(element.bounds), chances[element.key]
        if doubtful := chance < DOUBTFUL:
            outline(painter, rect, theme.DOUBT, 2, 0.08)
        text = _brief(painter, f"{element.label}{'?' * doubtful} {chance:.0%}")
        place = QRectF(rect.left(), rect.top(), QFontMetricsF(painter.font()).horizontalAdvance(text) + 10, TAG_HEIGHT)
        while blocking := [other for other in taken if other.intersects(place)]:
            place.moveLeft(blocking[0].right() + 2)  # nested boxes share a corner
        taken.append(place)
        pill(painter, place, text, theme.DOUBT if doubtful else theme.GHOST)


def chips(
    metrics: QFontMetricsF, under: QRectF, choices: Sequence[LabelGuess], within: QRectF
) -> list[tuple[QRectF, str]]:
    """Where the label choices go: in a row below their element, kept in the window."""
    texts = [f"{rank}  {choice.label}" for rank, choice in enumerate(choices, 1)]
    widths = [metrics.horizontalAdvance(text) + 16 for text in texts]
    total = sum(widths) + 4 * (len(widths) - 1)
    x = max(min(under.center().x() - total / 2, within.right() - total - 4), 4)
    y = max(min(under.bottom() + 10, within.bottom() - CHIP_HEIGHT - 4), 4)
    lefts = itertools.accumulate((width + 4 for width in widths), initial=x)
    return [
        (QRectF(left, y, width, CHIP_HEIGHT), text) for left, width, text in zip(lefts, widths, texts, strict=False)
    ]
