"""Paints designs of boxes: the artboards, the elements with their ghosts, and the selection."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter

from layoutstudio.drawing.elements import DETAILED, holders, holding
from layoutstudio.editor.qt import theme
from layoutstudio.editor.qt.painting import paint_elements
from layoutstudio.editor.qt.underlay import fault_of, paint_underlay
from layoutstudio.editor.qt.widgets import number_text
from layoutstudio.editor.tools.gesture import Handle
from layoutstudio.editor.tools.resizing import selection_frame
from layoutstudio.editor.tools.tool import Tool
from layoutstudio.editor.tools.toolbox import Tools
from layoutstudio.engine.api import Proposal
from layoutstudio.layout.geometry import Box, grid_unit
from layoutstudio.layout.links import page_name
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import tree_of

from . import artboards, marks, overlays
from .artboards import ArtboardPictures, drawn, visible
from .changes import GestureChanges
from .design_scene import Backdrop
from .ghosts import GhostPictures
from .sprites import Sprites
from .view import View
from .word_mask import WordMask

MOST_FLOWS = 20


class _Resting(NamedTuple):
    """The elements in view that a gesture does not touch."""

    elements: list[Element]
    groups: list[Element]
    full: frozenset[int]  # the keys of those that hold others


class BoxScene:
    """The `DesignScene` of screens, pages and pictures. A frame of a gesture paints only what the gesture changes."""

    refits = True

    def __init__(self, tools: Tools) -> None:
        self._tools, self._document = tools, tools.document
        self._backdrop, self._ghosts, self._others = Backdrop(), GhostPictures(), ArtboardPictures()
        self._changes, self._sprites = GestureChanges(tools.document), Sprites()
        self._resting: tuple[Layout, object, _Resting] | None = None
        self._sharpenings, self._words = 0, WordMask()

    @property
    def is_sharp(self) -> bool:
        return self._others.is_sharp

    def extent(self) -> Box:
        designs = self._tools.assistant.designs
        is_shown = designs.on_canvas and designs.basis is self._document.layout
        return self._paper(designs.visible(designs.index) if is_shown else Proposal())

    def _paper(self, proposal: Proposal) -> Box:
        """A screen is shown as long as the proposal would make it."""
        canvas = self._document.layout.canvas
        ghosts = proposal.elements if self._document.kit.viewports else ()
        return canvas._replace(height=max([canvas.height, *(ghost.box.bottom for ghost in ghosts if ghost.box)]))

    def actual_size(self) -> float:
        """A pixel to the unit, or to the centimetre on a canvas in metres."""
        unit = grid_unit(self._document.layout.canvas)
        return 1 / unit if unit < 0.05 else 1

    def _at_rest(self, window: Box) -> _Resting:
        base, changed = self._changes.base, self._changes.keys
        if self._resting is None or self._resting[0] is not base or self._resting[1] != (window, changed):
            seen = [e for e in drawn(base) if e.key not in changed and e.bounds.touches(window)]
            resting = _Resting(visible(seen), [e for e in seen if e.is_group], holders(visible(seen)))
            self._resting = base, (window, changed), resting
        return self._resting[2]

    def paint_design(self, painter: QPainter, view: View, size: QSize, proposal: Proposal) -> list[Element]:
        document, layout, kit = self._document, self._document.layout, self._document.display_kit
        changed = self._changes.in_this_frame()
        window = view.visible(size).grown(4 / view.zoom)
        held, (still, groups, full) = [e for e in visible(changed) if e.bounds.touches(window)], self._at_rest(window)
        seen, leaving, ghosts = [*still, *held], list[Element](), visible(proposal.elements)
        if not document.in_gesture and (gone := proposal.replaces | {ghost.key for ghost in ghosts}):
            leaving, still = ([e for e in still if (e.key in gone) == going] for going in (True, False))
        if len(seen) <= DETAILED:
            moving = [*held, *ghosts]
            full = (holders(still) if leaving else full) | holding(still, moving) | holding(moving, [*still, *moving])

        paper = layout.canvas if document.in_gesture else self._paper(proposal)

        def paint_still(backdrop: QPainter) -> None:
            self._paint_pages(backdrop, view, size, paper)
            backdrop.setTransform(view.transform)
            if layout.underlay:
                paint_underlay(backdrop, layout.underlay, 1)
            paint_elements(backdrop, still, layout, kit, full)
            backdrop.resetTransform()
            marks.paint_marks(backdrop, view, [*still, *groups])

        emptied = full & {element.key for element in still} if len(seen) <= DETAILED else None
        self._sharpenings += not self.is_sharp
        page = paper, layout.underlay, page_name(layout), kit, document.artboards, document.file.to_undo
        self._backdrop.paint(painter, size, (view, page, still, groups, emptied, self._sharpenings), paint_still)
        painter.save()
        if ghosts:
            painter.setClipRegion(self._words.around(view, size, still, layout, kit, full))
        if document.in_gesture:
            self._ghosts.paint(painter, view, ghosts, layout, kit, full)
        painter.setTransform(view.transform)
        if not document.in_gesture:
            self._ghosts.forget()
            painter.setOpacity(0.18)
            paint_elements(painter, proposal.traces(leaving), layout, kit, full)
            painter.setOpacity(1)
            paint_elements(painter, ghosts, layout, kit, full, theme.GHOST)
        painter.restore()
        self._sprites.paint(painter, view, held, layout, kit, full)
        marks.paint_marks(painter, view, changed)
        return seen

    def _paint_pages(self, painter: QPainter, view: View, size: QSize, paper: Box) -> None:
        document, layout = self._document, self._document.layout
        others = [artboard for artboard in document.artboards if artboard.page is not document.file.page]
        self._others.paint(painter, view, size, others, document.kit)
        artboards.paint_paper(painter, rect := view.rect(paper))
        measures = f"{number_text(layout.width)} × {number_text(layout.height)}"
        if others:
            name = artboards.name_of(document.artboards[document.file.index])
            artboards.paint_name(painter, rect, f"{name}   {measures}", theme.now.link, rect.width())
        else:
            lost = f"; {fault}" if layout.underlay and (fault := fault_of(layout.underlay)) else ""
            title = document.kit.title if layout.underlay else page_name(layout) or document.kit.title
            name = f"{title[:60]}, {measures} {document.units}{lost}"
            artboards.paint_name(painter, rect, name, theme.now.muted)

    def paint_selection(self, painter: QPainter, view: View) -> None:
        document, feedback = self._document, self._tools.feedback
        selected = [element for element in document.selected if element.box]
        if selected and selected[0].parent is not None and not document.in_gesture:
            parent = tree_of(document.layout).parent(selected[0])
            if parent and parent.box:
                overlays.around(painter, view, parent, theme.tint(theme.ACCENT, 0.5), dashed=True)
        overlays.around_each(painter, view, selected, theme.ACCENT)
        self._paint_flows(painter, view, [*selected[:MOST_FLOWS], *filter(None, [feedback.hovered])])
        for container in feedback.containers:
            overlays.outline(painter, view.rect(container), theme.ACCENT, 2, 0.05)
        if isinstance(feedback.grip, Handle) and feedback.grip.of_artboard:
            left, top, right, bottom = document.layout.canvas.edges
            overlays.insertion(painter, view, (left, bottom) if feedback.grip.y else (right, top), (right, bottom))
        if feedback.insertion:
            overlays.insertion(painter, view, *feedback.insertion)
        if hovered := feedback.hovered:
            overlays.hover(painter, view, hovered, captioned=True)
        if not feedback.marquee and not self._tools.typing and (frame := selection_frame(document)):
            self._paint_frame(painter, view, frame)

    def _paint_flows(self, painter: QPainter, view: View, elements: list[Element]) -> None:
        for element in (element for element in elements if element.link is not None):
            boards = self._document.artboards
            if target := next((each for each in boards if page_name(each.layout) == element.link), None):
                marks.paint_flow(painter, view.rect(element.bounds), view.rect(target.box))

    def _paint_frame(self, painter: QPainter, view: View, frame: Box) -> None:
        rect = view.rect(frame)
        if self._tools.tool == Tool.SELECT:
            overlays.handles(painter, rect)
        if self._document.in_gesture:
            below = QPointF(rect.center().x(), rect.bottom() + overlays.TAG_HEIGHT + 10)
            overlays.tag(
                painter, below, f"{number_text(frame.width)} × {number_text(frame.height)}", theme.ACCENT, True
            )
