"""How well a block of an example can stand for one that the user drew."""

from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.tokens import Floats
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit

from .blocks import BARS, WORDS, ScreenBlock

# What a difference costs: in left edge as a share of the width, in top per 1,000 pixels, in log width and log height.
BOX_COSTS, WORD_COSTS, BAR_COSTS = (4, 1.6, 1.2, 1), (4, 1.6, 0.25, 0.7), (1, 0, 0.5, 0.3)


def features(blocks: Sequence[ScreenBlock], area: Box, kit: Kit) -> Floats:
    """[N, 5] label number, left, top, log width and log height."""
    rows = [(kit.number(block.label), *block.box) for block in blocks]
    label, x, y, width, height = np.array(rows, float).reshape(-1, 5).T  # a foreign label is NaN, and equals none
    sizes = np.log(np.maximum([width, height], 1) / [[area.width], [1]])
    return np.column_stack([label, (x - area.x) / area.width, (y - area.y) / 1000, *sizes])


def similarities(given: Sequence[ScreenBlock], area: Box, theirs: Floats, kit: Kit) -> Floats:
    """[given, theirs] from 0 to 1."""
    mine, found = features(given, area, kit), np.zeros((len(given), len(theirs)))
    for row, block in enumerate(given):
        costs = BAR_COSTS if block.label in BARS else WORD_COSTS if block.label in WORDS else BOX_COSTS
        alike = np.flatnonzero(theirs[:, 0] == mine[row, 0])
        found[row, alike] = np.exp(-np.abs(theirs[alike, 1:] - mine[row, 1:]) @ costs)
    return found
