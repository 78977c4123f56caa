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
from layoutstudio.layout.tree import tree_of

from .candidates import NO_SOURCE, Candidates, Origin, aligned, overlapping, singles, within, without
from .canvas import LabelNumbers, drawn_boxes, edges_of, model_unit
from .conventions import conventional_step
from .ghosts import Draft, ghost_elements
from .library import library_sequences
from .ranking import RECENT, best_group, suggester_for
from .repeats import rest_of_line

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

    Its elements are in drawing order, and `chances` has each one's chance of being kept, unless they follow a
    convention. Nothing like the `dismissed` ghosts is offered. The elements of `proposals`, whole designs from the
    generator, are candidates too. With `after_accept` the user has just taken a suggestion, so a list goes on for as
    long as it has room.
    """
    ranked = _rank(layout, last_key, dismissed, library, proposals)
    if ranked is None:
        return Proposal()
    has_words = any(element.text for element in ranked.recent)
    chosen = best_group(ranked.rows, ranked.chances, ranked.suggester.settings.threshold, after_accept, has_words)
    usual = conventional_step(layout, ranked.recent, ranked.kit)
    if usual and (usual.is_firm or not len(chosen)) and ranked.allows(usual.drafts):
        return Proposal(tuple(ghost_elements(usual.drafts, layout, ranked.recent, ranked.kit)))
    if not len(chosen):
        return Proposal()
    ghosts, chances = list[Element](), dict[int, float]()
    for drafts in ranked.line_of(chosen):
        known = [*(ghost for ghost in ghosts if not ghost.is_group), *ranked.recent]
        block = ghost_elements(drafts, layout.adding(ghosts) if ghosts else layout, known, ranked.kit)
        placed = (ghost.key for ghost in block if not ghost.is_group)
        chances.update(zip(placed, ranked.chances[chosen].tolist(), strict=True))
        ghosts += block
    return Proposal(tuple(ghosts), chances=chances)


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
        self.numbers, self._elements, self._dismissed = LabelNumbers(names), elements, dismissed
        self._all = drawn_boxes(layout, elements, self.numbers, settings.in_pixels)
        labelled = np.flatnonzero([bool(element.label) for element in elements])
        recent = labelled[self._all.select(labelled).recent(RECENT)]
        self.recent, self._drawn = [elements[index] for index in recent], self._all.select(recent)
        rows, described = self.suggester.describe(self._drawn, sequences, self._proposed(proposals))
        allowed = without(rows, self._hiding(rows) | self._resembling(rows))
        self.rows = rows.select(allowed)
        self.chances = self.suggester.chances(self.rows.origins, described[allowed])

    def allows(self, drafts: Sequence[Draft]) -> bool:
        """Whether these may be shown, as the candidates may."""
        found = drawn_boxes(self.layout, [d for d, _ in drafts], self.numbers, self.suggester.settings.in_pixels)
        rows = singles(found.labels, found.boxes, np.full(len(found), NO_SOURCE), Origin.ANALOGY, np.zeros(len(found)))
        return not (self._hiding(rows) | self._resembling(rows)).any()

    def line_of(self, chosen: Ints) -> list[list[Draft]]:
        """The chosen block, and its further copies if they fill a line of a grid. A stack grows by one at a time."""
        block = [self._draft(row, 0) for row in chosen]
        shifts = rest_of_line(self.rows.select(np.array(chosen)), self._drawn)
        further = [[self._draft(row, shift) for row in chosen] for shift in shifts]
        if not further or any(above.stack for above in tree_of(self.layout).ancestors(block[0][1] or block[0][0])):
            return [block]
        return [block, *further] if all(map(self.allows, further)) else [block]

    def _draft(self, row: int, shift: float) -> Draft:
        """The candidate as a bare element, and the element that it is a copy of."""
        source, grid = int(self.rows.sources[row]), grid_unit(self.layout.canvas)
        original = None if source == NO_SOURCE else [*self.recent, *self._stored][source]
        exact = (self.rows.boxes[row] + [shift, 0, 0, 0]) * self.unit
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

    def _hiding(self, rows: Candidates) -> Flags:
        """Whether each would cut across an element, lie on one that is no container, or on the user's words."""
        edges, elements = edges_of(rows.boxes), self._elements
        touching = overlapping(edges, self._all.edges)
        touched: Ints = np.flatnonzero(touching.any(0))
        others = self._all.edges[touched]
        has_children = within(self._drawn.edges, others).sum(0) > 0
        takes_children = [
            _takes_children(elements[index], self.kit, has) for index, has in zip(touched, has_children, strict=True)
        ]
        collides = (touching[:, touched] & ~(within(edges, others, fills=True) & np.array(takes_children, bool))).any(1)
        worded = [elements[index] for index in touched if elements[index].text and not elements[index].sample]
        words = np.array([words_area(element, self.layout, self.kit).edges for element in worded]).reshape(-1, 4)
        return collides | overlapping(edges, words / self.unit).any(1)

    def _resembling(self, rows: Candidates) -> Flags:
        ghosts = [ghost for ghost in self._dismissed if not ghost.is_group and _is_near(ghost, self.layout)]
        if not ghosts:
            return np.zeros(len(rows.labels), bool)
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
