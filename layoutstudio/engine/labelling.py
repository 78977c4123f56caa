"""Guesses labels for boxes, in the kit's words or in those of the user's own labelled set."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout

from .generation import frames
from .kinds import DesignEngine, engine_for
from .proposal import Proposal
from .tokens import MAX_TOKENS, Floats


class LabelGuess(NamedTuple):
    """A label and its probability."""

    label: str
    chance: float


class LabelVocabulary(NamedTuple):
    """The class names of a labelled set, to be used in place of the kit's labels."""

    names: Mapping[str, str]
    examples: tuple[Layout, ...] = ()  # labelled layouts, which show what the labels without such a name are called


def label_guesses(
    layout: Layout, keys: Collection[int], vocabulary: LabelVocabulary | None = None
) -> dict[int, list[LabelGuess]]:
    """For each placed element of these keys, every label, likeliest first. Its present label is hidden."""
    engine = engine_for(kit := kit_of(layout))
    asked = [element for element in layout.placed if element.key in keys]
    called, shares = _translation(engine, vocabulary or LabelVocabulary({}))
    return {
        element.key: [LabelGuess(called[label], float(row[label])) for label in np.argsort(-row)]
        for group in (frames.groups(asked, layout, kit, MAX_TOKENS // 2) if asked else ())
        for element, row in zip(group, engine.label_chances(layout, group) @ shares, strict=True)
    }


def _translation(engine: DesignEngine, vocabulary: LabelVocabulary) -> tuple[list[str], Floats]:
    """The names to guess among, and [the kit's labels, those] the share of a label's chance that goes to each.

    A label without a name goes to the classes of the examples' boxes, as far as the model takes those boxes for it.
    """
    kit = engine.kit
    taken = defaultdict[str, Floats](lambda: np.zeros(len(kit.names)))
    unnamed = np.array([bool(vocabulary.examples) and label not in vocabulary.names for label in kit.names])
    for example in vocabulary.examples:
        known = [element for element in example.placed if element.label and not element.guessed][:MAX_TOKENS]
        for group in frames.groups(known, example, kit, MAX_TOKENS // 2):
            for element, row in zip(group, engine.label_chances(example, group), strict=True):
                taken[element.label or ""] += (row + 1e-9) * unnamed
    for number in np.flatnonzero(~unnamed):
        taken[vocabulary.names.get(kit.names[number], kit.names[number])][number] = 1
    shares = np.array(list(taken.values())).T
    return list(taken), shares / shares.sum(1, keepdims=True)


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
