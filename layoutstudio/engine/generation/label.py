"""Naming bare boxes."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.plans.site import Site
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import MAX_TOKENS, UNLABELLED, Floats, Ints, to_edges, to_numbers
from layoutstudio.layout.edits import bounds_of
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import Element, Layout

from . import frames
from .context import GenerationContext
from .generator import Conditioning


class LabelGuess(NamedTuple):
    label: str
    chance: float


class LabelVocabulary(NamedTuple):
    """What to call the kit's labels instead."""

    names: Mapping[str, str]
    examples: tuple[Layout, ...] = ()  # labelled layouts, which show what the labels without such a name are called


def label_guesses(
    layout: Layout, keys: Collection[int], vocabulary: LabelVocabulary | None = None
) -> dict[int, list[LabelGuess]]:
    """For each placed element of these keys, every label, likeliest first. Its present label is hidden."""
    kit, asked = kit_of(layout), [element for element in layout.placed if element.key in keys]
    called, shares = _translation(kit, vocabulary or LabelVocabulary({}))
    return {
        element.key: [LabelGuess(called[label], float(row[label])) for label in np.argsort(-row)]
        for group in (frames.groups(asked, layout, kit, MAX_TOKENS // 2) if asked else ())
        for element, row in zip(group, _hidden_chances(layout, kit, group) @ shares, strict=True)
    }


def _translation(kit: Kit, vocabulary: LabelVocabulary) -> tuple[list[str], Floats]:
    """The names to guess among, and [the kit's labels, those] the share of a label's chance that goes to each.

    A label without a name goes to the classes of the examples' boxes, as far as the model takes those boxes for it.
    """
    taken = defaultdict[str, Floats](lambda: np.zeros(len(kit.names)))
    unnamed = np.array([bool(vocabulary.examples) and label not in vocabulary.names for label in kit.names])
    for example in vocabulary.examples:
        known = [element for element in example.placed if element.label and not element.guessed][:MAX_TOKENS]
        for group in frames.groups(known, example, kit, MAX_TOKENS // 2):
            for element, row in zip(group, _hidden_chances(example, kit, group), strict=True):
                taken[element.label or ""] += (row + 1e-9) * unnamed
    for number in np.flatnonzero(~unnamed):
        taken[vocabulary.names.get(kit.names[number], kit.names[number])][number] = 1
    shares = np.array(list(taken.values())).T
    return list(taken), shares / shares.sum(1, keepdims=True)


def _hidden_chances(layout: Layout, kit: Kit, group: Sequence[Element]) -> Floats:
    others, around = layout.without(element.key for element in group), bounds_of(group)
    if kit.tiles:
        site = Site(others, kit, strict=False)
        return site.chances([site.imported(replace(room, label=None)) for room in group])
    frame = frames.frame_around(around, layout, kit)
    context = GenerationContext(layout, kit, others.placed, frame, near=around, max_context=MAX_TOKENS - len(group))
    return _chances(context, np.full(len(group), UNLABELLED), to_edges([element.bounds for element in group], frame))


def labelling(
    layout: Layout, keys: Collection[int] | None = None, vocabulary: LabelVocabulary | None = None
) -> Proposal:
    """The likeliest label for each unlocked box that has none, among these or all."""
    bare = [e for e in layout.placed if not e.label and not e.locked and (keys is None or e.key in keys)]
    best = {
        key: found[0] for key, found in label_guesses(layout, {element.key for element in bare}, vocabulary).items()
    }
    labelled = tuple(replace(element, label=best[element.key].label) for element in bare)
    return Proposal(labelled, chances={key: guess.chance for key, guess in best.items()})


def numbers_or_guesses(context: GenerationContext, elements: Sequence[Element], edges: Floats) -> Ints:
    """The elements' label numbers, with the likeliest where there is none or the kit lacks it."""
    labels = to_numbers(elements, context.kit)
    return (
        np.where(labels == UNLABELLED, _chances(context, labels, edges).argmax(1), labels)
        if UNLABELLED in labels
        else labels
    )


def _chances(context: GenerationContext, labels: Ints, edges: Floats) -> Floats:
    given = context.raw_conditioning
    conditioning = Conditioning(
        np.concatenate([given.labels, labels]), np.vstack([given.edges, edges.clip(0, 1)]), given.style
    )
    return context.generator.read(conditioning)[0][-len(labels) :]
