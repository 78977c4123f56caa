"""Composition: the elements that a description asks for, placed as it says."""

from collections.abc import Iterator, Sequence

import numpy as np

from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import MAX_TOKENS
from layoutstudio.layout.edits import without_box
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from .decoding import DEFAULT_DECODING, Decoding, DecodingOptions, decode
from .entity_matching import asked_for
from .models import listing_example, settings
from .placement import CompositionRules, PlacementProblem
from .reading import read
from .screens.compose import is_screen_kit
from .screens.reading import EXAMPLE

TOKEN_BUDGET = 3000  # tokens through the placer for one proposal
MIN_CANDIDATES, MAX_CANDIDATES = 6, 64
TEMPERATURES, LATER_TEMPERATURES = (0.3, 0.9), (0.7, 1.0)


def can_describe(kit: Kit) -> bool:
    """Whether a composer was trained for this kit."""
    return is_screen_kit(kit) or settings().knows(kit)


def example_description(kit: Kit) -> str:
    """A description that suits the kit."""
    if is_screen_kit(kit):
        return EXAMPLE
    return settings().kits[kit.name].example if can_describe(kit) else listing_example(kit)


def best_decoding(kit: Kit) -> Decoding:
    """A person's order wins where the kit's ranks give one."""
    return Decoding.HO if any(label.rank for label in kit.labels) else Decoding.HC


def understand(layout: Layout, rules: CompositionRules, text: str) -> tuple[Element, ...]:
    """The elements, with only a label, that the text asks to add. None if the layout lists those to be placed."""
    kit, reading = rules.kit, read(text, rules.kit, rules.is_page)
    if without_box(layout):
        return ()
    named, implied = asked_for(reading, layout, kit)
    if not (labels := [*named, *rules.implied_that_fit(layout, implied, named)][:MAX_TOKENS]):
        understood = reading.entities or reading.implied.any()
        cause = (
            "the description asks for nothing new, and it can only add elements"
            if understood
            else "nothing in the description was understood"
        )
        raise LayoutError(f'{cause}; try something like "{example_description(kit)}"')
    return tuple(Element(kit.names[label]) for label in labels)


def compositions(
    layout: Layout,
    rules: CompositionRules,
    text: str,
    rng: np.random.Generator,
    wanted: Sequence[Element] | None = None,
    shown: Sequence[Proposal] = (),
    options: DecodingOptions = DEFAULT_DECODING,
) -> Iterator[Proposal]:
    """Endless proposals, the best first, for the layout's elements without a box and for those `wanted`.

    If `wanted` is None, the text decides them.
    """
    kit, listed = rules.kit, {element.key: element for element in without_box(layout)}
    added = understand(layout, rules, text) if wanted is None else wanted
    if not (sought := [*listed.values(), *(element for element in added if element.key not in listed)]):
        raise LayoutError(f'there is nothing to place; try something like "{example_description(kit)}"')
    rules.check(layout, sought)
    placement, shown = PlacementProblem(layout, rules, text, sought), list(shown)
    count = int(np.clip(TOKEN_BUDGET / (len(sought) * len(placement.tokens.kinds)), MIN_CANDIDATES, MAX_CANDIDATES))
    decoding, head = options.order or best_decoding(kit), options.head
    while True:
        fields = decode(
            placement, decoding, head, np.linspace(*LATER_TEMPERATURES if shown else TEMPERATURES, count), rng
        )
        shown.append(rules.proposal(placement, fields, rng, shown))
        yield shown[-1]
