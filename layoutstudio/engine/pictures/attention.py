"""LayoutGMN's opinion of each block's class: its attention to the blocks of the nearest labelled page.

It goes by place alone. That tells a sender's address from a recipient's, and says little about running text.
"""

from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.matching.graphs import MAX_NODES
from layoutstudio.engine.matching.matcher import load_matcher
from layoutstudio.engine.tokens import Floats
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.model import Element, Layout

from .classification import KIT, BlockClassifier, PageBlocks

TRIAL_PAGES = 3
LEAST_WEIGHT, MOST_WEIGHT = 0.05, 0.8


def attended_classes(blocks: PageBlocks, examples: Sequence[PageBlocks], classes: int) -> Floats | None:
    """[B, classes], or None if there is no page that the network can compare."""
    known = [each for each in examples if len(each.edges) <= MAX_NODES]
    if not known or not 0 < len(blocks.edges) <= MAX_NODES:
        return None
    kit = find_kit(KIT)
    matcher = load_matcher(kit)
    graphs = [matcher.graph(_as_layout(each), kit).hidden(keep_groups=True) for each in known]
    matches = matcher.match(matcher.graph(_as_layout(blocks), kit).hidden(keep_groups=False), graphs)
    nearest = int(np.argmin([match.distance for match in matches]))
    return matches[nearest].attention @ np.eye(classes)[known[nearest].classes]


def attention_weight(names: Sequence[str], examples: Sequence[PageBlocks]) -> float:
    """The share of the attention, beside the looks, that best predicts one labelled page from the others."""
    gain, size = 0.0, 0.5
    for held in range(min(len(examples), TRIAL_PAGES)):
        page, others = examples[held], [*examples[:held], *examples[held + 1 :]]
        if (attended := attended_classes(page, others, len(names) + 1)) is not None:
            chances, _ = BlockClassifier(names, others).chances(page)
            gain += ((np.eye(len(names) + 1)[page.classes] - chances) * (attended - chances)).sum()
            size += ((attended - chances) ** 2).sum()
    return float(np.clip(gain / size, LEAST_WEIGHT, MOST_WEIGHT))


def _as_layout(blocks: PageBlocks) -> Layout:
    boxes = (Box.between(row[:2], row[2:]) for row in blocks.edges.tolist())
    elements = (Element(str(number), box) for number, box in zip(blocks.classes, boxes, strict=True))
    return Layout(*blocks.page, tuple(elements), KIT)
