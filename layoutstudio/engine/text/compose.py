"""Composition: the elements that a description asks for, placed as it says."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from layoutstudio.engine.generation.arrange import check_arrangeable
from layoutstudio.engine.proposal import Proposal
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import Element, Layout

from . import boxes, rooms
from .decoding import Decoding, Head, decode
from .entity_matching import asked_for
from .models import listing_example, settings
from .placement import PlacementProblem
from .reading import read

TOKEN_BUDGET = 3000  # tokens through the placer for one proposal
MIN_CANDIDATES, MAX_CANDIDATES = 6, 64
TEMPERATURES, LATER_TEMPERATURES = (0.3, 0.9), (0.7, 1.0)


def can_describe(kit: Kit) -> bool:
    """Whether the composer was trained for this kit."""
    return settings().knows(kit)


def example_description(kit: Kit) -> str:
    """A description that suits the kit."""
    return settings().kits[kit.name].example if can_describe(kit) else listing_example(kit)


def best_decoding(kit: Kit) -> Decoding:
    """A person's order wins where the kit's ranks give one."""
    return Decoding.HO if any(label.rank for label in kit.labels) else Decoding.HC


def understand(layout: Layout, text: str) -> tuple[Element, ...]:
    """The elements, with only a label, that the text asks to add. None if the layout lists those to be placed."""
    kit = kit_of(layout)
    reading = read(text, kit)
    if len(layout.placed) < len(layout.elements):
        return ()
    if not (elements := asked_for(reading, layout, kit)):
        understood = reading.entities or reading.implied.any()
        cause = (
            "the description asks for nothing new, and it can only add elements"
            if understood
            else "nothing in the description was understood"
        )
        raise LayoutError(f'{cause}; try something like "{example_description(kit)}"')
    return tuple(elements)


def compositions(
    layout: Layout,
    text: str,
    rng: np.random.Generator,
    wanted: Sequence[Element] | None = None,
    shown: Sequence[Proposal] = (),
    decoding: Decoding | None = None,
    head: Head = Head.DISCRETE,
) -> Iterator[Proposal]:
    """Endless proposals, the best first, for the layout's elements without a box and for those `wanted`.

    If `wanted` is None, the text decides them.
    """
    kit, listed = kit_of(layout), {element.key: element for element in layout.elements if element.box is None}
    added = understand(layout, text) if wanted is None else wanted
    if not (sought := [*listed.values(), *(element for element in added if element.key not in listed)]):
        raise LayoutError(f'there is nothing to place; try something like "{example_description(kit)}"')
    check_arrangeable(layout, kit, sought)
    placement, shown = PlacementProblem(layout, kit, read(text, kit), sought), list(shown)
    count = int(np.clip(TOKEN_BUDGET / (len(sought) * len(placement.tokens.kinds)), MIN_CANDIDATES, MAX_CANDIDATES))
    decoding = decoding or best_decoding(kit)
    while True:
        fields = decode(
            placement, decoding, head, np.linspace(*LATER_TEMPERATURES if shown else TEMPERATURES, count), rng
        )
        shown.append((rooms if kit.tiles else boxes).proposal(placement, fields, rng, shown))
        yield shown[-1]


def compose(
    layout: Layout,
    text: str | None = None,
    *,
    variants: int = 1,
    seed: int | Sequence[int] | None = None,
    decoding: Decoding | None = None,
    head: Head = Head.DISCRETE,
) -> list[Layout]:
    """Layouts as `text` describes, or else the layout's own text. Placed elements stay, and listed ones get a box."""
    if variants < 1:
        raise LayoutError(f"ask for 1 or more variants, not {variants}")
    if (text := layout.text if text is None else text) is None:
        raise LayoutError(f'the layout has no "text" to lay out; give one like "{example_description(kit_of(layout))}"')
    proposals = compositions(layout, text, np.random.default_rng(seed), decoding=decoding, head=head)
    return [replace(proposal.applied(layout), text=text) for proposal in islice(proposals, variants)]
