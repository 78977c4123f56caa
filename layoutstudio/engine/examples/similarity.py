"""How well a block of an example can stand for one that the user drew."""

from collections.abc import Iterable, Sequence

import numpy as np

from layoutstudio.engine.tokens import Floats
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit

from .blocks import BARS, WORDS, ScreenBlock

# What a difference costs: in left edge as a share of the width, in top per 1,000 pixels, in log width and log height.
BOX_COSTS, WORD_COSTS, BAR_COSTS = (4, 1.6, 1.2, 1), (4, 1.6, 0.25, 0.7), (1, 0, 0.5, 0.3)
BAR_WEIGHT = 0.2


def features(boxes: Iterable[tuple[str, Sequence[float]]], area: Box, kit: Kit) -> Floats:
    """[N, 5] for labelled boxes: label number, left, top, log width and log height."""
    rows = [(kit.number(label), *box) for label, box in boxes]
    label, x, y, width, height = np.array(rows, float).reshape(-1, 5).T  # a foreign label is NaN, and equals none
    sizes = np.log(np.maximum([width, height], 1) / [[area.width], [1]])
    return np.column_stack([label, (x - area.x) / area.width, (y - area.y) / 1000, *sizes])


def weights(given: Sequence[ScreenBlock]) -> Floats:
    """How much each of the user's blocks counts, summing to 1. Bars say little about what a screen is for."""
    each = np.array([BAR_WEIGHT if block.label in BARS else 1.0 for block in given])
    return np.asarray(each / each.sum())


def similarities(given: Sequence[ScreenBlock], area: Box, theirs: Floats, kit: Kit) -> Floats:
    """[given, theirs] from 0 to 1."""
    mine, found = features(((b.label, b.box) for b in given), area, kit), np.zeros((len(given), len(theirs)))
    for row, block in enumerate(given):
        costs = BAR_COSTS if block.label in BARS else WORD_COSTS if block.label in WORDS else BOX_COSTS
        alike = np.flatnonzero(theirs[:, 0] == mine[row, 0])
        found[row, alike] = np.exp(-np.abs(theirs[alike, 1:] - mine[row, 1:]) @ costs)
    return found
