"""Naming bare boxes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..layout.edits import bounds_of
from ..layout.kit import Kit, kit_of
from ..layout.model import Element, Layout
from . import pieces
from .generator import Scene
from .plan.site import Site
from .proposal import Proposal
from .stage import Stage
from .tokens import BARE, MOST, Floats, Ints, to_edges, to_numbers


class Guess(NamedTuple):
    label: str
    chance: float


def guesses(layout: Layout, keys: Collection[int], names: Mapping[str, str] | None = None) -> dict[int, list[Guess]]:
    """For each placed element of these keys, every label of the kit, likeliest first. Its present label is hidden.

    `names` has what to call some of the labels instead.
    """
    kit, asked = kit_of(layout), [element for element in layout.placed if element.key in keys]
    called = [(names or {}).get(name, name) for name in kit.names]
    return {
        element.key: [Guess(called[label], float(row[label])) for label in np.argsort(-row)]
        for group in (pieces.groups(asked, layout, kit, MOST // 2) if asked else ())
        for element, row in zip(group, _hidden_chances(layout, kit, group), strict=True)
    }


def _hidden_chances(layout: Layout, kit: Kit, group: Sequence[Element]) -> Floats:
    others, around = layout.without(element.key for element in group), bounds_of(group)
    if kit.tiles:
        site = Site(others, kit, strict=False)
        return site.chances([site.imported(replace(room, label=None)) for room in group])
    frame = pieces.frame_around(around, layout, kit)
    stage = Stage(layout, kit, others.placed, frame, near=around, context=MOST - len(group))
    return _chances(stage, np.full(len(group), BARE), to_edges([element.bounds for element in group], frame))


def labelling(layout: Layout, keys: Collection[int] | None = None, names: Mapping[str, str] | None = None) -> Proposal:
    """The likeliest label for each unlocked box that has none, among these or all."""
    bare = [e for e in layout.placed if not e.label and not e.locked and (keys is None or e.key in keys)]
    best = {key: found[0] for key, found in guesses(layout, {element.key for element in bare}, names).items()}
    labelled = tuple(replace(element, label=best[element.key].label) for element in bare)
    return Proposal(labelled, chances={key: guess.chance for key, guess in best.items()})


def stand_ins(stage: Stage, elements: Sequence[Element], edges: Floats) -> Ints:
    """The elements' label numbers, with the likeliest where there is none or the kit lacks it."""
    labels = to_numbers(elements, stage.kit)
    return np.where(labels == BARE, _chances(stage, labels, edges).argmax(1), labels) if BARE in labels else labels


def _chances(stage: Stage, labels: Ints, edges: Floats) -> Floats:
    given = stage.as_given
    scene = Scene(np.concatenate([given.labels, labels]), np.vstack([given.edges, edges.clip(0, 1)]), given.style)
    return stage.generator.read(scene)[0][-len(labels) :]
