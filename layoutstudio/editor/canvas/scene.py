"""Paints one frame of the canvas: the page, the design, the ghosts and the overlays."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPixmap

from layoutstudio.drawing.elements import DETAILED, holders, holding
from layoutstudio.editor.core.finder import Finder
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.painting import blank, paint_elements
from layoutstudio.editor.qt.underlay import is_missing, paint_underlay
from layoutstudio.editor.tools.gestures import Marquee
from layoutstudio.editor.tools.toolbox import Tool, Tools
from layoutstudio.engine.api import Proposal
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element

from . import overlays, plan_scene
from .ghosts import GhostPictures
from .view import View

MOST_TAGS = 300


class Scene:
    def __init__(self, tools: Tools, finder: Finder) -> None:
        self._finder = finder
        self._tools, self._document, self._assistant = tools, tools.document, tools.assistant
        self._still: tuple[Any, QPixmap] | None = None
        self._at_rest: tuple[Any, list[Element], frozenset[int]] | None = None
        self._ghosts = GhostPictures()
        self.show_labels = False
        self.spotlight: Any = None  # the place of a plan's fault

    def paint(self, painter: QPainter, view: View, size: QSize) -> None:
        document, other = self._document, self._finder.overlay()
        proposal = Proposal() if other else self._assistant.proposal  # two things over the design would be a muddle
        seen = (self._paint_plan if document.kit.tiles else self._paint_design)(painter, view, size, proposal)
        if other:
            painter.save()
            painter.setTransform(view.transform)
            paint_elements(painter, other.elements, document.layout, document.kit, holders(other.elements), theme.OTHER)
            painter.restore()
            for link in self._finder.links(other):
                overlays.link(painter, view, *link)
        self._paint_proposal(painter, view, proposal, seen)
        self._paint_selection(painter, view, size)
        plan_scene.paint_trace(painter, view, self._tools)

    def _paint_kept(
        self, painter: QPainter, size: QSize, key: tuple[Any, ...], paint: Callable[[QPainter], None]
    ) -> None:
        """What does not change from frame to frame is painted once."""
        ratio = painter.device().devicePixelRatioF()
        if not self._still or self._still[0] != (key := (size, ratio, theme.now, self._document.kit, *key)):
            pixmap, backdrop = blank(size, ratio, theme.now.desk)
            try:
                paint(backdrop)
            finally:
                backdrop.end()
            self._still = key, pixmap
        painter.drawPixmap(0, 0, self._still[1])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _paint_plan(self, painter: QPainter, view: View, size: QSize, proposal: Proposal) -> list[Element]:
        def paint(backdrop: QPainter) -> None:
            plan_scene.paint_paper(backdrop, view, size, self._document)
            plan_scene.paint_design(backdrop, view, self._document, proposal)

        self._paint_kept(painter, size, (view, self._document.layout, proposal), paint)
        if self.spotlight is not None:
            plan_scene.paint_spotlight(painter, view, self.spotlight)
        return list(self._document.layout.placed)

    def _resting(self, window: Box, held: frozenset[int]) -> tuple[list[Element], frozenset[int]]:
        """The elements in view that the gesture does not touch, and which of them hold others. Once a gesture."""
        layout = self._document.history.layout
        if not self._at_rest or self._at_rest[0][0] is not layout or self._at_rest[0][1:] != (window, held):
            seen = [e for e in layout.elements if e.box and e.key not in held and e.box.touches(window)]
            self._at_rest = (layout, window, held), seen, holders(seen)
        return self._at_rest[1:]

    def _paint_design(self, painter: QPainter, view: View, size: QSize, proposal: Proposal) -> list[Element]:
        document = self._document
        layout, kit = document.layout, document.kit
        held = [element for element in document.selected if element.box] if document.in_gesture else []
        still, full = self._resting(view.visible(size).grown(4 / view.zoom), frozenset(e.key for e in held))
        seen, leaving = [*still, *held], list[Element]()
        if not document.in_gesture and (gone := proposal.replaces | {ghost.key for ghost in proposal.elements}):
            leaving, still = ([e for e in still if (e.key in gone) == going] for going in (True, False))
        if len(seen) <= DETAILED:
            moving = [*held, *proposal.elements]
            full = (holders(still) if leaving else full) | holding(still, moving) | holding(moving, [*still, *moving])

        def paint(backdrop: QPainter) -> None:
            self._paint_page(backdrop, view)
            backdrop.setTransform(view.transform)
            if layout.underlay:
                paint_underlay(backdrop, layout.underlay, 1)
            paint_elements(backdrop, still, layout, kit, full)

        emptied = full & {element.key for element in still} if len(seen) <= DETAILED else None
        self._paint_kept(painter, size, (view, layout.canvas, layout.underlay, still, emptied), paint)
        if document.in_gesture:
            self._ghosts.paint(painter, view, proposal.elements, layout, kit, full)
        painter.save()
        painter.setTransform(view.transform)
        if not document.in_gesture:
            self._ghosts.forget()
            painter.setOpacity(0.18)
            paint_elements(painter, leaving, layout, kit, full)
            painter.setOpacity(1)
            paint_elements(painter, proposal.elements, layout, kit, full, theme.GHOST)
        paint_elements(painter, held, layout, kit, full)
        painter.restore()
        return seen

    def _paint_page(self, painter: QPainter, view: View) -> None:
        layout, kit = self._document.layout, self._document.kit
        page = view.rect(layout.canvas)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tint(theme.INK, 0.022))
        for spread in (1, 3, 5, 8):
            painter.drawRoundedRect(page.adjusted(-spread, 2 - spread, spread, spread + 2), spread, spread)
        painter.fillRect(page, QColor(theme.PAPER))
        painter.setPen(QColor(theme.now.muted))
        size = f"{overlays.number(layout.width)} × {overlays.number(layout.height)} {self._document.units}"
        lost = (
            f"; its picture is missing: {layout.underlay.path}"
            if layout.underlay and is_missing(layout.underlay)
            else ""
        )
        painter.drawText(page.topLeft() + QPointF(0, -9), f"{kit.title}, {size}{lost}")

    def _paint_proposal(self, painter: QPainter, view: View, proposal: Proposal, seen: list[Element]) -> None:
        question, ghosts = self._assistant.question, {ghost.key: ghost for ghost in proposal.elements}
        if question and question.region:
            overlays.outline(painter, view.rect(question.region), theme.GHOST, 1.5, 0.04)
        for element in () if self._document.in_gesture else seen:
            if element.key in ghosts and not proposal.chances:
                overlays.around(painter, view, element, "#cbd5e1")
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
            overlays.around(painter, view, hovered, theme.GHOST, 2, 0.1)
            overlays.tag(painter, rect.topLeft(), f"{hovered.label or 'box'} · click to accept", theme.GHOST)

    def _paint_selection(self, painter: QPainter, view: View, size: QSize) -> None:
        tools, is_plan = self._tools, self._document.kit.tiles
        for element in (element for element in self._document.selected if element.box):
            overlays.around(painter, view, element, theme.ACCENT, 1 + 1.5 * is_plan, dashed=element.locked)
        if hovered := tools.hovered:
            overlays.around(painter, view, hovered, theme.ACCENT, 1.5, dashed=hovered.locked)
            if hovered.locked or not is_plan:
                corner = view.rect(hovered.bounds).topLeft() - QPointF(0, 3)
                overlays.tag(painter, corner, overlays.caption(hovered), theme.ACCENT)
        overlays.guides(painter, view, tools.guides)
        if tools.band:
            colour = theme.ACCENT if isinstance(tools.state, Marquee) else theme.GHOST
            overlays.outline(painter, view.rect(tools.band), colour, 1, 0.08)
        elif is_plan:
            plan_scene.paint_gestures(painter, view, tools)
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
