"""Lays out descriptions for a kit that the composer was not trained for, through the labels of one that it was."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from layoutstudio.engine.proposal import Proposal
from layoutstudio.layout.edits import without_box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.mapping import suggestion
from layoutstudio.layout.model import Element, Layout

from .boxes import BoxComposition
from .compose import composer_kit, compositions, understand
from .decoding import DecodingOptions


def box_compositions(
    layout: Layout,
    kit: Kit,
    text: str,
    rng: np.random.Generator,
    wanted: Sequence[Element] | None,
    shown: Sequence[Proposal],
    options: DecodingOptions,
) -> Iterator[Proposal]:
    """`compositions` for any kit of boxes. Labels are translated on the way in and back on the way out."""
    rules = BoxComposition(composer_kit(kit))
    if rules.kit is kit:
        yield from compositions(layout, rules, text, rng, wanted, shown, options)
        return

    def translated(elements: Sequence[Element]) -> tuple[Element, ...]:
        return tuple(replace(e, label=kit.label(e.label).described_as or e.label) for e in elements)

    given = layout.with_elements(translated(layout.elements))
    if wanted is None:
        wanted = [Element(_own_label(label, noun, kit)) for label, noun in understand(given, rules, text)]
    labels = {element.key: element.label for element in (*without_box(layout), *wanted)}
    BoxComposition(kit).check(layout, [*without_box(layout), *wanted])  # so that a refusal names the user's own kit
    earlier = [Proposal(translated(proposal.elements)) for proposal in shown]
    for proposal in compositions(given, rules, text, rng, translated(wanted), earlier, options):
        yield Proposal(tuple(replace(element, label=labels[element.key]) for element in proposal.elements))


def _own_label(stand_in: str, noun: str, kit: Kit) -> str:
    """The label that the text's own noun means, if it has this stand-in, or else the one that the stand-in means."""
    meant = suggestion(noun, kit) if noun else None
    if meant and kit.label(meant).described_as == stand_in:
        return meant
    return suggestion(stand_in, kit) or meant or next(label.name for label in kit.labels if label.holds != ())
