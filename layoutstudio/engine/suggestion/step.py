"""The next step of a design, as a proposal: what the editor shows unasked after an element is drawn."""

from collections.abc import Iterable, Sequence

import numpy as np

from layoutstudio.engine.boxes import iou
from layoutstudio.engine.matching.library import Library
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import Flags, Ints
from layoutstudio.layout.geometry import Box, grid_unit
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.catalog import part_of
from layoutstudio.layout.parts.measuring import words_area

from .candidates import NO_SOURCE, Candidates, Origin, aligned, overlapping, singles, within, without
from .canvas import LabelNumbers, drawn_boxes, edges_of, model_unit
from .ghosts import ghost_elements
from .library import library_sequences
from .ranking import RECENT, best_group, suggester_for

LONGEST_CANVAS = 200  # times its short side
MAX_PROPOSED = 48  # elements of whole designs that are considered
DISMISSED_IOU = 0.3


def next_step(
    layout: Layout,
    last_key: int | None = None,
    *,
    dismissed: Sequence[Element] = (),
    library: Library | None = None,
    proposals: Iterable[Proposal] = (),
    after_accept: bool = False,
) -> Proposal:
    """The element or block that likely follows the element of `last_key` (or the last one), or an empty proposal.

    Its elements are in drawing order, and `chances` has each one's chance of being kept. Nothing like the `dismissed`
    ghosts is offered. The elements of `proposals`, whole designs from the generator, are candidates too. With
    `after_accept` the user has just taken a suggestion, so a list goes on for as long as it has room.
    """
    ranked = _rank(layout, last_key, dismissed, library, proposals)
    if ranked is None:
        return Proposal()
    chosen = best_group(ranked.rows, ranked.chances, ranked.suggester.settings.threshold, after_accept)
    if not len(chosen):
        return Proposal()
    drafts = [ranked.draft(row) for row in chosen]
    ghosts = ghost_elements(drafts, layout, ranked.recent, ranked.kit)
    placed = (ghost.key for ghost in ghosts if not ghost.is_group)
    return Proposal(tuple(ghosts), chances=dict(zip(placed, ranked.chances[chosen].tolist(), strict=True)))


class RankedCandidates:
    """The candidates for one layout that may be shown, with their chances."""

    def __init__(
        self,
        layout: Layout,
        kit: Kit,
        elements: Sequence[Element],
        dismissed: Sequence[Element],
        library: Library | None,
        proposals: Iterable[Proposal],
    ) -> None:
        self.layout, self.kit, self.suggester = layout, kit, suggester_for(kit, elements[-1].label)
        settings = self.suggester.settings
        self.unit, names = model_unit(layout, settings.in_pixels), settings.labels or kit.names
        sequences, self._stored = library_sequences(library, kit, names, settings.in_pixels)
        self.numbers = LabelNumbers(names)
        self._all = drawn_boxes(layout, elements, self.numbers, settings.in_pixels)
        labelled = np.flatnonzero([bool(element.label) for element in elements])
        recent = labelled[self._all.select(labelled).recent(RECENT)]
        self.recent, self._drawn = [elements[index] for index in recent], self._all.select(recent)
        rows, described = self.suggester.describe(self._drawn, sequences, self._proposed(proposals))
        allowed = without(rows, self._hiding(rows, elements) | self._resembling(rows, dismissed))
        self.rows, self.chances = rows.select(allowed), self.suggester.chances(described[allowed])

    def draft(self, row: int) -> tuple[Element, Element | None]:
        """The candidate as a bare element, and the element that it is a copy of."""
        source, grid = int(self.rows.sources[row]), grid_unit(self.layout.canvas)
        original = None if source == NO_SOURCE else [*self.recent, *self._stored][source]
        exact = self.rows.boxes[row] * self.unit
        box = np.maximum(np.round(exact / grid) * grid, [0, 0, grid, grid])
        if original and source < len(self.recent):  # what it shares with the user's element stays off the grid too
            box = np.where(np.isclose(exact, original.bounds), original.bounds, box)
        return Element(self.numbers.names[self.rows.labels[row]], Box(*box).plain()), original

    def _proposed(self, proposals: Iterable[Proposal]) -> Candidates | None:
        """The elements of whole designs, nearest to the last element first."""
        elements = [e for proposal in proposals for e in proposal.elements if e.label and _is_near(e, self.layout)]
        if not elements:
            return None
        found = drawn_boxes(self.layout, elements, self.numbers, self.suggester.settings.in_pixels)
        found = found.select(np.argsort(np.abs(found.boxes - self._drawn.boxes[-1])[:, :2].sum(1))[:MAX_PROPOSED])
        boxes, sources = aligned(found.labels, found.boxes, self._drawn)
        return singles(found.labels, boxes, sources, Origin.PREDICTED, np.zeros(len(found)))

    def _hiding(self, rows: Candidates, elements: Sequence[Element]) -> Flags:
        """Whether each would cut across an element, lie on one that is no container, or on the user's words."""
        edges = edges_of(rows.boxes)
        touching = overlapping(edges, self._all.edges)
        touched: Ints = np.flatnonzero(touching.any(0))
        others = self._all.edges[touched]
        has_children = within(self._drawn.edges, others).sum(0) > 0
        takes_children = [
            _takes_children(elements[index], self.kit, has) for index, has in zip(touched, has_children, strict=True)
        ]
        collides = (touching[:, touched] & ~(within(edges, others) & np.array(takes_children, bool))).any(1)
        worded = [elements[index] for index in touched if elements[index].text and not elements[index].sample]
        words = np.array([words_area(element, self.layout, self.kit).edges for element in worded]).reshape(-1, 4)
        return collides | overlapping(edges, words / self.unit).any(1)

    def _resembling(self, rows: Candidates, dismissed: Sequence[Element]) -> Flags:
        ghosts = [ghost for ghost in dismissed if not ghost.is_group and _is_near(ghost, self.layout)]
        found = drawn_boxes(self.layout, ghosts, self.numbers, self.suggester.settings.in_pixels)
        alike = (iou(edges_of(rows.boxes), found.edges) > DISMISSED_IOU) & (rows.labels[:, None] == found.labels)
        return alike.any(1)


def _rank(
    layout: Layout,
    last_key: int | None,
    dismissed: Sequence[Element] = (),
    library: Library | None = None,
    proposals: Iterable[Proposal] = (),
) -> RankedCandidates | None:
    """None where nothing is ever suggested: in plans and scenes, and after no labelled element on the canvas."""
    kit, sides = kit_of(layout), (layout.width, layout.height)
    if kit.tiles or kit.overlaps or max(sides) > LONGEST_CANVAS * min(sides):
        return None
    boxed = [element for element in layout.elements if element.box]
    last = next((element for element in reversed(boxed) if last_key in (None, element.key)), None)
    if last is None or not _is_near(last, layout):
        return None
    # A container that was just drawn, moved or pasted counts with its contents, which follow it.
    earlier, latest, box = list[Element](), [] if last.is_group else [last], last.bounds
    for element in layout.placed:
        if element is not last and _is_near(element, layout):
            is_held = box.encloses(element.bounds) and (last.is_group or box != element.box)
            (latest if is_held else earlier).append(element)
    if not latest or not latest[-1].label:
        return None
    return RankedCandidates(layout, kit, earlier + latest, dismissed, library, proposals)


def _is_near(element: Element, layout: Layout) -> bool:
    """Whether it has a box that is on the canvas, at least in part, and not absurdly larger."""
    if element.box is None:
        return False
    x, y, width, height = element.box
    fits = 0 <= width <= 4 * layout.width and 0 <= height <= 4 * layout.height
    return fits and -width <= x <= layout.width and -height <= y <= layout.height


def _takes_children(element: Element, kit: Kit, has_children: bool) -> bool:
    if element.text and not element.sample and not part_of(element, kit).holds:
        return False
    is_container = kit.nests and kit.number(element.label) is not None and kit.label(element.label).holds != ()
    return is_container or (has_children and not element.text)
