"""Which elements a description asks for, and which element, drawn or sought, each of its things is."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.plans.brief import COMFORT
from layoutstudio.engine.plans.site import Site
from layoutstudio.engine.tokens import MOST, Ints, to_edges, to_numbers
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from . import facts
from .reading import Reading

LIKELY, POSSIBLE = 0.1, 0.01  # that a name means a label: enough for a drawn element, and for a listed one


def asked_for(reading: Reading, layout: Layout, kit: Kit) -> list[Element]:
    """In the order of the text. Elements that it only implies come last."""
    drawn = drawn_things(reading, layout, kit)
    counts = [max(thing.size - int((drawn == k).sum()), 0) for k, thing in enumerate(reading.things)]
    counts = [0 if k in drawn and reading.things[k].number is None else count for k, count in enumerate(counts)]
    if sum(counts) > MOST:
        raise LayoutError(f"the description asks for {sum(counts):,} elements; the limit is {MOST}")
    labels = [thing.label for thing, count in zip(reading.things, counts, strict=True) for _ in range(count)]
    implied = Counter(dict(enumerate(reading.implied))) - Counter(to_numbers(layout.placed, kit).tolist())
    extra = _fitting(list(implied.elements()), labels, Site(layout, kit)) if kit.tiles else list(implied.elements())
    return [Element(kit.names[label]) for label in (*labels, *extra)][:MOST]


def _fitting(implied: Sequence[int], named: Sequence[int], site: Site) -> list[int]:
    """The implied rooms that there is floor for, one of each label before a second of any."""
    needs = [COMFORT * label.smallest for label in site.kit.labels]
    spare, kept = site.free.area - sum(needs[label] for label in named), []
    turns = [
        (implied[:place].count(label), -site.kit.labels[label].passage, label) for place, label in enumerate(implied)
    ]
    for *_, label in sorted(turns):
        if needs[label] <= spare:
            kept.append(label)
            spare -= needs[label]
    return kept


def drawn_things(reading: Reading, layout: Layout, kit: Kit) -> Ints:
    """For each placed element, the thing that means it, or -1. "The image" is the largest where the text says it is."""
    labels, edges = to_numbers(layout.placed, kit), to_edges([e.bounds for e in layout.placed], layout.frame)
    things, thirds = np.full(len(labels), -1), facts.thirds(edges)
    for number, thing in enumerate(reading.things):
        stated = reading.said.thirds[number]
        there = stated[0, thirds[:, 0]] + stated[1, thirds[:, 1]]
        chance = np.where((labels >= 0) & (things < 0), thing.chances[labels], 0) * thing.definite
        rows = np.lexsort((-(edges[:, 2:] - edges[:, :2]).prod(1), -there.round(), -chance.round(1)))
        things[rows[chance[rows] > LIKELY][: thing.number]] = number
    return things


def sought_things(reading: Reading, labels: Ints, drawn: Ints) -> Ints:
    """For each element to be placed, the thing that means it, or -1. Exact names choose first."""
    things = np.full(len(labels), -1)
    for number in np.argsort([-round(thing.chances.max(), 1) for thing in reading.things], kind="stable"):
        thing = reading.things[number]
        chance = np.where(things < 0, thing.chances[labels], 0)
        rows = np.argsort(-chance, kind="stable")
        things[rows[chance[rows] > POSSIBLE][: max(thing.size - int((drawn == number).sum()), 0)]] = number
    # If the user has raised a number, the further elements go where the others do.
    for number, thing in enumerate(reading.things):
        if thing.size > 1 and number in things:
            things[(things < 0) & (labels == thing.label)] = number
    return things
