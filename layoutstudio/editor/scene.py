"""Paints one frame of the canvas: the page, the design, the ghosts and the overlays."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPixmap

from ..drawing.elements import holders
from ..engine.proposal import Proposal
from ..layout.model import Element
from . import overlays, theme
from .finder import Finder
from .painting import blank, paint_elements
from .tools import Marquee, Tool, Tools
from .view import View

MOST_TAGS = 300


class Scene:
    def __init__(self, tools: Tools, finder: Finder) -> None:
        self._finder = finder
        self._tools, self._document, self._assistant = tools, tools.document, tools.assistant
        self._still: tuple[Any, QPixmap] | None = None
        self.show_labels = False

    def paint(self, painter: QPainter, view: View, size: QSize) -> None:
        document, other, ratio = self._document, self._finder.overlay(), painter.device().devicePixelRatioF()
        proposal = Proposal() if other else self._assistant.proposal  # two things over the design would be a muddle
        layout, window = document.layout, view.visible(size).grown(4 / view.zoom)
        seen = [element for element in layout.elements if element.box and element.box.touches(window)]
        leaving = proposal.replaces | {ghost.key for ghost in proposal.elements}
        held = document.selection if document.in_gesture else frozenset()
        full = holders([*(e for e in seen if e.key not in leaving), *proposal.elements])

        # What the gesture does not touch is drawn once and kept.
        still = [element for element in seen if element.key not in held and element.key not in leaving]
        key = view, size, ratio, layout.canvas, document.kit, still, full.intersection(element.key for element in still)
        if not self._still or self._still[0] != key:
            pixmap, backdrop = blank(size, ratio, theme.DESK)
            self._paint_page(backdrop, view)
            backdrop.setTransform(view.transform)
            paint_elements(backdrop, still, layout, document.kit, full)
            backdrop.end()
            self._still = key, pixmap
        painter.drawPixmap(0, 0, self._still[1])

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.save()
        painter.setTransform(view.transform)
        painter.setOpacity(0.18)
        paint_elements(painter, [element for element in seen if element.key in leaving], layout, document.kit, full)
        painter.setOpacity(1)
        paint_elements(painter, proposal.elements, layout, document.kit, full, theme.GHOST)
        paint_elements(painter, [element for element in seen if element.key in held], layout, document.kit, full)
        if other:
            paint_elements(painter, other.elements, layout, document.kit, holders(other.elements), theme.OTHER)
        painter.restore()
        for link in self._finder.links(other) if other else ():
            overlays.link(painter, view, *link)
        self._paint_proposal(painter, view, proposal, seen)
        self._paint_selection(painter, view, size, seen)

    def _paint_page(self, painter: QPainter, view: View) -> None:
        layout, kit = self._document.layout, self._document.kit
        page = view.rect(layout.canvas)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tint(theme.INK, 0.022))
        for spread in (1, 3, 5, 8):
            painter.drawRoundedRect(page.adjusted(-spread, 2 - spread, spread, spread + 2), spread, spread)
        painter.fillRect(page, QColor(theme.PAPER))
        painter.setPen(QColor(theme.MUTED))
        size = f"{overlays.number(layout.width)} × {overlays.number(layout.height)} {kit.units}"
        painter.drawText(page.topLeft() + QPointF(0, -9), f"{kit.title}, {size}")

    def _paint_proposal(self, painter: QPainter, view: View, proposal: Proposal, seen: list[Element]) -> None:
        question, ghosts = self._assistant.question, {ghost.key: ghost for ghost in proposal.elements}
        if question and question.region:
            overlays.outline(painter, view.rect(question.region), theme.GHOST, 1.5, 0.04)
        for element in seen:
            if element.key in ghosts and not proposal.chances:
                overlays.outline(painter, view.rect(element.bounds), "#cbd5e1")
                overlays.move_arrow(painter, view, element.bounds, ghosts[element.key].bounds)
        if proposal.chances:
            overlays.proposed_labels(painter, view, proposal.elements, proposal.chances)
        elif self.show_labels:
            for element in [*(e for e in seen[:MOST_TAGS] if e.key not in ghosts), *ghosts.values()]:
                colour = theme.GHOST if element.key in ghosts else self._document.kit.label(element.label).colour
                corner = view.rect(element.bounds).topLeft() + QPointF(0, overlays.TAG_HEIGHT + 2)
                overlays.tag(painter, corner, element.label or "box", colour)
        if self._tools.hovered_ghost and (hovered := ghosts.get(self._tools.hovered_ghost.key)):
            rect = view.rect(hovered.bounds)
            overlays.outline(painter, rect, theme.GHOST, 2, 0.1)
            overlays.tag(painter, rect.topLeft(), f"{hovered.label or 'box'} · click to accept", theme.GHOST)

    def _paint_selection(self, painter: QPainter, view: View, size: QSize, seen: list[Element]) -> None:
        tools, selection = self._tools, self._document.selection
        for element in seen:
            if element.key in selection:
                overlays.outline(painter, view.rect(element.bounds), theme.ACCENT, dashed=element.locked)
            if tools.hovered and element.key == tools.hovered.key:
                overlays.outline(painter, view.rect(element.bounds), theme.ACCENT, 1.5, dashed=element.locked)
                overlays.tag(
                    painter,
                    view.rect(element.bounds).topLeft() - QPointF(0, 3),
                    overlays.caption(element),
                    theme.ACCENT,
                )
        overlays.guides(painter, view, tools.guides)
        if tools.band:
            colour = theme.ACCENT if isinstance(tools.state, Marquee) else theme.GHOST
            overlays.outline(painter, view.rect(tools.band), colour, 1, 0.08)
        elif frame := tools.frame:
            rect = view.rect(frame)
            if tools.tool == Tool.SELECT:
                overlays.handles(painter, rect)
            if self._document.in_gesture:
                below = QPointF(rect.center().x(), rect.bottom() + overlays.TAG_HEIGHT + 10)
                overlays.tag(
                    painter,
                    below,
                    f"{overlays.number(frame.width)} × {overlays.number(frame.height)}",
                    theme.ACCENT,
                    True,
                )
        for rect, text, current in self.chips(QFontMetricsF(painter.font()), view, size):
            overlays.pill(painter, rect, text, *((theme.ACCENT, "white") if current else ("white", theme.INK)))

    def chips(self, metrics: QFontMetricsF, view: View, size: QSize) -> list[tuple[QRectF, str, bool]]:
        """The label choices on offer: where each is, what it says, and whether the element has that label now."""
        if not self._assistant.label_choices or self._document.in_gesture:
            return []
        element, choices = self._document.selected[0], self._assistant.label_choices[1]
        placed = overlays.chips(metrics, view.rect(element.bounds), choices, QRectF(QPointF(), size.toSizeF()))
        return [(*chip, choice.label == element.label) for chip, choice in zip(placed, choices, strict=True)]
