"""Matches each noun phrase of a description to elements on the canvas, or to new ones."""

from collections import Counter

import numpy as np

from layoutstudio.engine.tokens import MAX_TOKENS, Ints, to_edges, to_numbers
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout

from . import facts
from .reading import ParsedDescription

# How likely a name must be to mean a label: for an element that is drawn, and for one that is listed.
MIN_DRAWN_CHANCE, MIN_LISTED_CHANCE = 0.1, 0.01


def asked_for(reading: ParsedDescription, layout: Layout, kit: Kit) -> tuple[list[int], list[int]]:
    """The label numbers of the new elements that the text names, in its order, and of those that it only implies."""
    drawn = match_drawn(reading, layout, kit)
    counts = [max(entity.size - int((drawn == k).sum()), 0) for k, entity in enumerate(reading.entities)]
    counts = [0 if k in drawn and reading.entities[k].number is None else count for k, count in enumerate(counts)]
    if sum(counts) > MAX_TOKENS:
        raise LayoutError(f"the description asks for {sum(counts):,} elements; the limit is {MAX_TOKENS}")
    labels = [entity.label for entity, count in zip(reading.entities, counts, strict=True) for _ in range(count)]
    implied = Counter(dict(enumerate(reading.implied))) - Counter(to_numbers(layout.placed, kit).tolist())
    return labels, list(implied.elements())


def match_drawn(reading: ParsedDescription, layout: Layout, kit: Kit) -> Ints:
    """For each placed element, the entity that refers to it, or -1. Place, and then size, settle ties."""
    labels, edges = to_numbers(layout.placed, kit), to_edges([e.bounds for e in layout.placed], layout.frame)
    entities, thirds = np.full(len(labels), -1), facts.thirds(edges)
    for number, entity in enumerate(reading.entities):
        stated = reading.said.thirds[number]
        there = stated[0, thirds[:, 0]] + stated[1, thirds[:, 1]]
        chance = np.where((labels >= 0) & (entities < 0), entity.chances[labels], 0) * entity.definite
        rows = np.lexsort((-(edges[:, 2:] - edges[:, :2]).prod(1), -there.round(), -chance.round(1)))
        entities[rows[chance[rows] > MIN_DRAWN_CHANCE][: entity.number]] = number
    return entities


def match_sought(reading: ParsedDescription, labels: Ints, drawn: Ints) -> Ints:
    """For each element to be placed, the entity that refers to it, or -1. Exact names are matched first."""
    entities = np.full(len(labels), -1)
    for number in np.argsort([-round(entity.chances.max(), 1) for entity in reading.entities], kind="stable"):
        entity = reading.entities[number]
        chance = np.where(entities < 0, entity.chances[labels], 0)
        rows = np.argsort(-chance, kind="stable")
        entities[rows[chance[rows] > MIN_LISTED_CHANCE][: max(entity.size - int((drawn == number).sum()), 0)]] = number
    # If the user has raised a number, the further elements go where the others do.
    for number, entity in enumerate(reading.entities):
        if entity.size > 1 and number in entities:
            entities[(entities < 0) & (labels == entity.label)] = number
    return entities
