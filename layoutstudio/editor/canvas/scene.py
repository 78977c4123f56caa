"""Paints one frame of the canvas: the design, what the models propose, and the overlays."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QFontMetricsF, QPainter

from layoutstudio.drawing.elements import holders
from layoutstudio.editor.core.document import Change
from layoutstudio.editor.core.finder import Finder
from layoutstudio.editor.core.modes import DesignKind
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.painting import paint_elements
from layoutstudio.editor.tools.toolbox import Tools
from layoutstudio.engine.api import Proposal
from layoutstudio.layout.edits import bounds_of
from layoutstudio.layout.model import Element
from layoutstudio.layout.plan.shapes import Shape

from . import overlays, plan_scene
from .box_scene import BoxScene
from .design_scene import DesignScene
from .plan_scene import PlanScene
from .view import View

MOST_TAGS = 300
_SCENES: dict[DesignKind, Callable[[Tools], DesignScene]] = {DesignKind.BOXES: BoxScene, DesignKind.PLAN: PlanScene}


class Scene:
    """All that the canvas shows. The design itself is painted by the `DesignScene` of the page's kind."""

    def __init__(self, tools: Tools, finder: Finder) -> None:
        self._finder = finder
        self._tools, self._document, self._assistant = tools, tools.document, tools.assistant
        self._scenes = {kind: make(tools) for kind, make in _SCENES.items()}
        self.design = self._scenes[self._document.mode.kind]
        self.show_labels = False
        self.spotlight: Shape = None  # the place of a plan's fault
        self._document.changed.connect(self._document_changed)

    def _document_changed(self, change: Change) -> None:
        if change == Change.LOADED:
            self.design = self._scenes[self._document.mode.kind]
        if change != Change.SELECTION:
            self.spotlight = None

    def paint(self, painter: QPainter, view: View, size: QSize) -> None:
        document, other, feedback = self._document, self._finder.overlay(), self._tools.feedback
        proposal = Proposal() if other else self._assistant.proposal  # two things over the design would be a muddle
        seen = self.design.paint_design(painter, view, size, proposal)
        if self.spotlight is not None:
            plan_scene.paint_spotlight(painter, view, self.spotlight)
        if other:
            painter.save()
            painter.setTransform(view.transform)
            paint_elements(painter, other.elements, document.layout, document.kit, holders(other.elements), theme.OTHER)
            painter.restore()
            for link in self._finder.links(other):
                overlays.link(painter, view, *link)
        self._paint_proposal(painter, view, proposal, seen)
        self.design.paint_selection(painter, view)
        overlays.guides(painter, view, feedback.guides)
        for band, colour in ((feedback.marquee, theme.ACCENT), (feedback.region, theme.GHOST)):
            if band:
                overlays.outline(painter, view.rect(band), colour, 1, 0.08)
        for rect, text, current in self.chips(QFontMetricsF(painter.font()), view, size):
            overlays.pill(painter, rect, text, *((theme.ACCENT, "white") if current else ("white", theme.INK)))
        if trace := self._tools.trace:
            plan_scene.paint_trace(painter, view, trace)

    def _paint_proposal(self, painter: QPainter, view: View, proposal: Proposal, seen: list[Element]) -> None:
        request, ghosts = self._assistant.request, {ghost.key: ghost for ghost in proposal.elements}
        if request and request.region:
            overlays.outline(painter, view.rect(request.region), theme.GHOST, 1.5, 0.04)
        for element in () if self._document.in_gesture or proposal.is_redesign else seen:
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
        if proposal and proposal is self._assistant.steps.offer:  # beside the page, where it covers nothing
            right = min(view.rect(self._document.layout.canvas).right() + 22, painter.window().right() - 18)
            top = view.rect(bounds_of(proposal.elements)).top()
            overlays.tag(painter, QPointF(right, top + overlays.TAG_HEIGHT + 2), "Tab", theme.GHOST, centred=True)
        if self._tools.feedback.hovered_ghost and (hovered := ghosts.get(self._tools.feedback.hovered_ghost.key)):
            rect = view.rect(hovered.bounds)
            overlays.around(painter, view, hovered, theme.GHOST, 2, 0.1)
            overlays.tag(painter, rect.topLeft(), f"{hovered.label or 'box'} · click to accept", theme.GHOST)

    def chips(self, metrics: QFontMetricsF, view: View, size: QSize) -> list[tuple[QRectF, str, bool]]:
        """The label choices on offer: where each is, what it says, and whether the element has that label now."""
        if not self._assistant.label_choices or self._document.in_gesture or self._tools.typing:
            return []
        element, choices = self._document.selected[0], self._assistant.label_choices[1]
        placed = overlays.chips(metrics, view.rect(element.bounds), choices, QRectF(QPointF(), size.toSizeF()))
        return [(*chip, choice.label == element.label) for chip, choice in zip(placed, choices, strict=True)]
