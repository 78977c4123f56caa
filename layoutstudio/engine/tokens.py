"""A layout as the generator sees it, for training and inference alike.

A token is a label number and four edges (left, top, right, bottom) in shares of the canvas.
"""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ..layout.geometry import Box
from ..layout.kit import Kit
from ..layout.model import Element

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Flags = NDArray[np.bool_]

MOST = 48  # elements in one run of the generator
USUAL = 25  # the papers stop here, and so does a proposal unless more is asked for
BINS = 257  # a coordinate is predicted as a distribution over these
BARE = -1  # the label number of a box whose label is undecided, or not in the kit

# Context tokens take the label numbers after the kit's own. The first five are kept for an outline's walls and door.
CONTEXT = 6
REGION = 5  # "fill this rectangle only"


class Task(IntEnum):
    COMPLETE = 0  # invent labels and boxes
    ARRANGE = 1  # labels are given
    PLACE = 2  # labels are given, and some or all sizes
    REFINE = 3  # rough boxes are given
    COUNT = 4  # how many elements are missing, and what are the bare boxes?


def to_edges(boxes: Sequence[Box], frame: Box) -> Floats:
    """[N, 4] edges in shares of `frame`."""
    edges = np.array([box.edges for box in boxes], float).reshape(-1, 4)
    return (edges - frame[:2] * 2) / (frame[2:] * 2)


def to_boxes(edges: Floats, frame: Box) -> list[Box]:
    corners = (edges * (frame[2:] * 2) + frame[:2] * 2).round(6).tolist()
    return [Box.between((left, top), (right, bottom)).plain() for left, top, right, bottom in corners]


def to_numbers(elements: Sequence[Element], kit: Kit) -> Ints:
    return np.array([BARE if (number := kit.number(e.label)) is None else number for e in elements], np.int64)


def reading_order(edges: Floats) -> Ints:
    return np.lexsort((edges[:, 0], edges[:, 1]))


def slot_key(labels, sizes):  # type: ignore[no-untyped-def]
    """What slots are sorted by when labels are given: label, then size (0 if not given). Takes arrays or tensors."""
    steps = (sizes * 100).round()
    return labels * 16384 + steps[..., 0] * 128 + steps[..., 1]
