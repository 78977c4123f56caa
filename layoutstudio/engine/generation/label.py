"""Predicts labels for boxes with the generator's reader."""

from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.tokens import MAX_TOKENS, UNLABELLED, Floats, Ints, to_edges, to_numbers
from layoutstudio.layout.edits import bounds_of
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from . import frames
from .context import GenerationContext
from .generator import Conditioning


def label_chances(layout: Layout, kit: Kit, group: Sequence[Element]) -> Floats:
    """[group, labels] the probability of each label for these elements of the layout, whose own labels are hidden."""
    others, around = layout.without(element.key for element in group), bounds_of(group)
    frame = frames.frame_around(around, layout, kit)
    context = GenerationContext(layout, kit, others.placed, frame, near=around, max_context=MAX_TOKENS - len(group))
    return _chances(context, np.full(len(group), UNLABELLED), to_edges([element.bounds for element in group], frame))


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
    style = next((style.number for style in context.kit.styles if style.names_boxes), given.style)
    labels, edges = np.concatenate([given.labels, labels]), np.vstack([given.edges, edges.clip(0, 1)])
    return context.generator.read(Conditioning(labels, edges, style, size=given.size))[0][len(given.labels) :]
