"""The placer's input for one description, and the penalties for positions that contradict the text."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from layoutstudio.engine.boxes import areas
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import UNLABELLED, Flags, Floats, Ints, to_edges, to_numbers
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from . import facts
from .entity_matching import match_drawn, match_sought
from .facts import Relation
from .features import BINS, FIELDS, placer_tokens, to_fields
from .models import PlacerOutput, load_composer, settings
from .reading import read

MAX_SHOWN = 16  # drawn elements that the placer sees
MAX_PENALTY = 9.0  # what going against a plain statement costs
READING_ORDER_PENALTY = 2.8  # and against what the order of the text only suggests
PLACES = np.linspace(0, 1, BINS)
MARGIN = 0.02  # by which a centre should be clear of a line that it must not cross


class CompositionRules(Protocol):
    """What composing differs in between boxes and rooms."""

    kit: Kit
    is_page: bool  # its elements are read from top to bottom, and may form rows and grids

    def check(self, layout: Layout, sought: Sequence[Element]) -> None:
        """Refuses elements that cannot be placed in the layout."""

    def implied_that_fit(self, layout: Layout, implied: Sequence[int], named: Sequence[int]) -> list[int]:
        """Those of the implied label numbers that there is room for beside the named ones."""

    def surroundings(self, layout: Layout) -> tuple[Ints, Floats, tuple[float, float]]:
        """The label numbers and edges of the outer walls and front door, and the layout's real size."""

    def proposal(
        self, placement: "PlacementProblem", fields: Floats, rng: np.random.Generator, shown: Sequence[Proposal]
    ) -> Proposal:
        """The best of the placer's candidates, cleaned up."""


def _penalty(chances: Floats) -> Floats:
    """What it costs, as a log-probability, to go against a statement that is read with this probability."""
    return -np.log((1 - chances).clip(np.exp(-MAX_PENALTY), 1))


class PlacementProblem:
    """The sought elements, then the drawn ones, with what the text states. Boxes are in shares of the frame."""

    def __init__(self, layout: Layout, rules: CompositionRules, text: str, sought: Sequence[Element]) -> None:
        kit, reading = rules.kit, read(text, rules.kit, rules.is_page)
        self.layout, self.kit, self.sought, self.frame = layout, kit, sought, layout.frame
        self._number, own = settings().numbering(kit)
        drawn = match_drawn(reading, layout, kit)
        edges = to_edges([element.bounds for element in layout.placed], self.frame)
        rows = np.lexsort((-areas(edges.clip(0, 1)), drawn < 0))[: max(MAX_SHOWN, (drawn >= 0).sum())]
        rows = rows[np.lexsort((edges[rows, 0], edges[rows, 1]))]
        shown, self.drawn = [layout.placed[row] for row in rows], edges[rows]
        self.labels, labels = to_numbers(sought, kit), to_numbers([*sought, *shown], kit)
        entities = np.r_[match_sought(reading, self.labels, drawn), drawn[rows]]

        own_entities = entities[: len(sought)]
        groups = [(own_entities == number, entity.formation) for number, entity in enumerate(reading.entities)]
        groups += [((own_entities < 0) & (self.labels == label), None) for label in np.flatnonzero(reading.implied)]
        self.groups = [(np.flatnonzero(members), formation) for members, formation in groups if members.sum() > 1]

        walls, wall_edges, self._scale = rules.surroundings(layout)
        bare = settings().label_count
        flips = np.array([bool(element.flip) for element in shown], int)
        self.tokens = placer_tokens(
            np.where(labels == UNLABELLED, bare, labels + own.start),
            entities,
            reading.said,
            np.vstack([np.zeros((len(sought), FIELDS), np.float32), to_fields(self.drawn, flips)]),
            np.arange(len(labels)) >= len(sought),
            (walls - len(kit.labels) + bare + 1, wall_edges),
        )
        said = self.said = reading.said.of(entities)
        self.names = [kit.label(element.label).name for element in (*sought, *shown)]
        self._thirds, self._relations = _penalty(said.thirds[: len(sought)]), _penalty(said.relations)
        self._relations[len(sought) :, len(sought) :] = 0
        if rules.is_page:
            self._presume_reading_order(own_entities)
        self._outermost = (own_entities < 0) & (reading.implied[self.labels] > 0) & kit.nests  # only such are implied

    def _presume_reading_order(self, entities: Ints) -> None:
        """Where the text says nothing else, what it names first lies higher, and the first of a page is at its top."""
        count, stated = len(entities), MAX_PENALTY / 9
        related = self._relations[:count, :count, 1:].max(2) > stated
        placed = self._thirds[:, 1, 1:].max(1) > stated
        loose = (entities >= 0) & ~placed & (self._relations[:count, :, 1:].max((1, 2)) <= stated)
        follows = loose[:, None] & (entities[:, None] > entities) & (entities >= 0) & ~related.T
        follows &= self._thirds[:, 1, facts.Third.LAST] <= stated
        self._relations[:count, :count, Relation.BELOW] += (
            READING_ORDER_PENALTY * follows / follows.sum(1, keepdims=True).clip(1) ** 0.5
        )
        if not (self.kit.nests or len(self.drawn)) and entities.max() > 0:
            self._thirds[loose & (entities == 0), 1, facts.Third.FIRST] += READING_ORDER_PENALTY

    def guess(self, boxes: Floats, known: Flags, nudges: Floats) -> PlacerOutput:
        """`boxes` [B, n, FIELDS] and `known` [B, n] are those of the sought elements."""
        count, rest = len(self.sought), slice(len(self.sought), None)
        tokens = self.tokens._replace(
            boxes=np.hstack([boxes, np.repeat(self.tokens.boxes[None, rest], len(boxes), 0)]),
            known=np.hstack([known, np.ones((len(boxes), len(self.tokens.known) - count), bool)]),
        )
        return load_composer().guess(self._number, self._scale, tokens, np.arange(count), nudges.astype(np.float32))

    def with_drawn(self, edges: Floats) -> Floats:
        return np.hstack([edges, np.repeat(self.drawn[None], len(edges), 0)])

    def violations(self, edges: Floats) -> Floats:
        """[B] how far each candidate goes against the text: about 1 for each plain statement that does not hold."""
        wrong = facts.thirds(edges)[..., None] != np.arange(len(facts.Third))
        holds = facts.relations(self.with_drawn(edges))
        buried = holds[:, : len(self.sought), :, Relation.INSIDE].any(2) @ self._outermost.astype(float)
        return (
            (wrong * self._thirds).sum((1, 2, 3)) + (~holds * self._relations).sum((1, 2, 3))
        ) / MAX_PENALTY + buried / 2

    def is_free_across(self, row: int) -> bool:
        """The text puts it neither to the left nor to the right, of the frame or of anything."""
        sides = self._relations[..., [Relation.LEFT, Relation.RIGHT]]
        leaning = (
            self._thirds[row, 0, [facts.Third.FIRST, facts.Third.LAST]].max(),
            sides[row].max(),
            sides[:, row].max(),
        )
        return bool(max(leaning) < MAX_PENALTY / 9)

    def waiting(self, known: Flags) -> Flags:
        """[B, n] which elements the text puts on some side of one that is still masked."""
        count, sides = len(self.sought), [Relation.LEFT, Relation.RIGHT, Relation.ABOVE, Relation.BELOW]
        return np.asarray(~known @ (self._relations[:count, :count, sides].max(-1) > MAX_PENALTY / 3).T)

    def bin_penalties(self, edges: Floats, known: Flags) -> Floats:
        """[B, n, 2, BINS] what each x and y costs, by the stated places, and relations to boxes that are known."""
        count, boxes = len(self.sought), self.with_drawn(edges)
        known = np.pad(known, ((0, 0), (0, len(self.drawn))), constant_values=True)
        ends = np.array([-1, -1, 1 / 3, 2 / 3]) + MARGIN, np.array([2, 1 / 3, 2 / 3, 2]) - MARGIN
        outside = (ends[0][:, None] > PLACES) | (ends[1][:, None] < PLACES)
        cost = np.repeat((self._thirds @ outside)[None], len(edges), 0)
        for axis, (before, after) in enumerate(((Relation.LEFT, Relation.RIGHT), (Relation.ABOVE, Relation.BELOW))):
            past_start = (boxes[..., axis, None] - MARGIN < PLACES) & known[..., None]
            short_of_end = (boxes[..., axis + 2, None] + MARGIN > PLACES) & known[..., None]
            leads = self._relations[..., before] + self._relations[..., after].T
            cost[:, :, axis] += leads[:count] @ past_start + leads.T[:count] @ short_of_end
            around = (boxes[..., axis, None] > PLACES) | (boxes[..., axis + 2, None] < PLACES)
            cost[:, :, axis] += self._relations[:count, :, Relation.INSIDE] @ (around & known[..., None])
        return cost
