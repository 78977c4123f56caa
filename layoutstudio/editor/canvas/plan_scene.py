"""What the canvas paints for plans alone: squared paper, the plan with its ghosts, and the marks of its gestures."""

import itertools
import math

import shapely
from PySide6.QtCore import QLineF, QPointF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPainter

from layoutstudio.drawing.page import extent
from layoutstudio.editor.core.document import Document
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.painting import paint_plan
from layoutstudio.editor.qt.surface import hairline
from layoutstudio.editor.qt.underlay import paint_underlay
from layoutstudio.editor.tools.furniture import knob_of, turnable_piece
from layoutstudio.editor.tools.gesture import Handle
from layoutstudio.editor.tools.obstacle import resizable_obstacle
from layoutstudio.editor.tools.tool import Tool
from layoutstudio.editor.tools.toolbox import Tools
from layoutstudio.editor.tools.trace import TraceTool
from layoutstudio.engine.api import Proposal
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element
from layoutstudio.layout.plan.obstacles import axis_of, own_box
from layoutstudio.layout.plan.shapes import Shape, parts
from layoutstudio.layout.plan.walls import Building, Wall, edges_of
from layoutstudio.layout.units import METRES, is_imperial, length_text

from . import overlays
from .design_scene import Backdrop
from .view import View

SQUARE = 14  # pixels: the paper's squares are never smaller


class PlanScene:
    """The `DesignScene` of floorplans."""

    refits, is_sharp = False, True

    def __init__(self, tools: Tools) -> None:
        self._tools, self._document, self._backdrop = tools, tools.document, Backdrop()

    def extent(self) -> Box:
        layout, kit = self._document.layout, self._document.kit
        beside = [*([] if layout.outline else [layout.canvas]), *([layout.underlay.box] if layout.underlay else [])]
        return Box.around([*beside, *([extent(layout, kit)] if layout.outline or layout.placed else [])])

    def actual_size(self) -> float:
        """A pixel to the centimetre."""
        return 100 / self._document.building.metre

    def paint_design(self, painter: QPainter, view: View, size: QSize, proposal: Proposal) -> list[Element]:
        document = self._document

        def paint(backdrop: QPainter) -> None:
            _paint_paper(backdrop, view, size, document)
            _paint_plan(backdrop, view, document, proposal)

        self._backdrop.paint(painter, size, (view, document.layout, document.kit, proposal), paint)
        return list(document.layout.placed)

    def paint_selection(self, painter: QPainter, view: View) -> None:
        feedback = self._tools.feedback
        overlays.around_each(painter, view, [room for room in self._document.selected if room.box], theme.ACCENT, 2.5)
        if feedback.hovered:
            overlays.hover(painter, view, feedback.hovered, captioned=feedback.hovered.locked)
        if not feedback.marquee and not feedback.region:
            _paint_grips(painter, view, self._tools)


def _paint_paper(painter: QPainter, view: View, size: QSize, document: Document) -> None:
    building, seen = document.building, view.visible(size)
    square = building.metre * (METRES["ft"] if is_imperial(building.units) else 1)
    square *= 5 ** max(math.ceil(math.log(SQUARE / (square * view.zoom), 5)), 0)
    painter.fillRect(0, 0, size.width(), size.height(), QColor("#f8fafc"))
    painter.setPen(hairline(painter, "#e6ebf2"))
    for axis in (0, 1):
        for line in range(math.ceil(seen[axis] / square), math.floor(seen.span(axis)[1] / square) + 1):
            at = view.to_screen((line * square, line * square))
            painter.drawLine(
                QLineF(0, at.y(), size.width(), at.y()) if axis else QLineF(at.x(), 0, at.x(), size.height())
            )
    if not document.layout.outline:
        overlays.outline(painter, view.rect(document.layout.canvas), "#94a3b8", dashed=True)


def _paint_plan(painter: QPainter, view: View, document: Document, proposal: Proposal) -> None:
    painter.save()
    painter.setTransform(view.transform)
    if document.layout.underlay:
        paint_underlay(painter, document.layout.underlay, 0.45)
    relabelling = bool(proposal.chances)
    building = (
        document.building if not proposal or relabelling else Building(proposal.applied(document.layout), document.kit)
    )
    ghosts = () if relabelling else (*proposal.elements, *proposal.openings, *proposal.furniture)
    paint_plan(painter, building, {ghost.key for ghost in ghosts})
    painter.restore()


def _paint_grips(painter: QPainter, view: View, tools: Tools) -> None:
    document, grip = tools.document, tools.feedback.grip
    for fixture in [*document.selected_fixtures, *([grip] if isinstance(grip, Element) else [])]:
        overlays.around(painter, view, fixture, theme.ACCENT, 1.5, 0.25)
    if obstacle := resizable_obstacle(document):
        overlays.corners(painter, view, [axis_of(obstacle).at(*corner) for corner in own_box(obstacle).corners], 3.5)
    if piece := turnable_piece(document):
        front, knob = knob_of(piece, 1 / view.zoom)
        painter.setPen(hairline(painter, theme.ACCENT, 1.5))
        painter.drawLine(view.to_screen(front), view.to_screen(knob))
        overlays.corners(painter, view, [knob], 4.5)
    if isinstance(grip, Wall):
        painter.setPen(hairline(painter, theme.ACCENT, 4))
        painter.drawLine(view.to_screen(grip.start), view.to_screen(grip.end))
        if tools.tool == Tool.PARTY_WALL:
            paint_length(painter, view, grip, document.units)
    elif isinstance(grip, tuple) and not isinstance(grip, Handle):
        overlays.corners(painter, view, [(grip[0], grip[1])], 5.5)
    for room in document.selected[:8]:
        overlays.corners(painter, view, room.corners if room.box and not room.locked else ())
    taken: list[QPointF] = []
    for room in (tools.feedback.measured or document.selected)[:8]:
        if room.box and (document.in_gesture or len(document.selection) == 1):
            sides = {(round(side.length, 4), round(abs(side.along[0]), 4)): side for side in edges_of(room.corners, 0)}
            for side in sorted(sides.values(), key=lambda side: -side.length):  # of two like sides, one
                at = view.to_screen(side.at(side.length / 2))
                is_clear = all(abs((at - other).x()) > 64 or abs((at - other).y()) > 20 for other in taken)
                if is_clear and side.length * view.zoom > 64:
                    paint_length(painter, view, side, document.units)
                    taken.append(at)


def paint_length(painter: QPainter, view: View, side: Wall, units: str) -> None:
    at = view.to_screen(side.at(side.length / 2)) + QPointF(0, overlays.TAG_HEIGHT / 2 + 2)
    overlays.tag(painter, at, length_text(side.length, units), theme.ACCENT, centred=True)


def paint_trace(painter: QPainter, view: View, trace: TraceTool) -> None:
    if not (points := [*trace.points, *filter(None, [trace.cursor])]):
        return
    painter.setPen(hairline(painter, theme.ACCENT, 2.5))
    painter.drawPolyline([view.to_screen(point) for point in points])
    if len(trace.points) > 2:
        painter.setPen(hairline(painter, theme.tint(theme.ACCENT, 0.6), dashed=True))
        back = [*trace.closing[len(trace.points) - 1 :], points[0]]
        painter.drawPolyline([view.to_screen(point) for point in back])
    overlays.corners(painter, view, points)
    for start, end in itertools.pairwise(points) if trace.document.mode.real_lengths else ():
        if start != end:
            paint_length(painter, view, Wall(start, end, 0), trace.document.units)
    if trace.typed:
        overlays.tag(painter, view.to_screen(points[-1]) + QPointF(12, -8), f"{trace.typed}▏", theme.INK)


def paint_spotlight(painter: QPainter, view: View, place: Shape) -> None:
    painter.setPen(hairline(painter, theme.GUIDE, 3))
    painter.setBrush(QBrush(theme.tint(theme.GUIDE, 0.6), Qt.BrushStyle.BDiagPattern))
    for part in parts(place):
        painter.drawPolygon([view.to_screen(point) for point in shapely.get_coordinates(part.exterior).tolist()])
