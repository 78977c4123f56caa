"""A layout as the generator sees it, for training and inference alike.

A token is a label number and four edges (left, top, right, bottom) in shares of the canvas.
"""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import FRONT_DOOR, Element, Layout
from layoutstudio.layout.units import metres_in

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Flags = NDArray[np.bool_]

MAX_TOKENS = 48  # elements in one run of the generator
USUAL_MAX_TOKENS = 25  # the papers stop here, and so does a proposal unless more is asked for
BINS = 257  # a coordinate is predicted as a distribution over these
MAX_WALL_TOKENS = 24  # of an outline, the longest
MIDDLING_SCREEN = 800, 850  # in pixels: the generator is told a screen's size relative to this
UNLABELLED = -1  # the label number of a box whose label is undecided, or not in the kit

# Context tokens take the label numbers after the kit's own. The first four are the outer walls of a plan,
# with the outside to their left, top, right and bottom.
CONTEXT = 6
ENTRANCE = 4
REGION = 5  # "fill this rectangle only"


class Task(IntEnum):
    """What the generator is asked to do. The number is an input of the network."""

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
    return np.array([UNLABELLED if (number := kit.number(e.label)) is None else number for e in elements], np.int64)


def plan_context(layout: Layout, kit: Kit, frame: Box) -> tuple[Ints, Floats]:
    """The label numbers and edges of the tokens for a plan's outer walls and front door."""
    start = np.array(layout.outline or (), float).reshape(-1, 2) - frame[:2]
    end = np.roll(start, -1, 0)
    dx, dy = ((end - start) * np.sign((start[:, 0] * end[:, 1] - start[:, 1] * end[:, 0]).sum())).T
    outside = np.where(np.abs(dx) > np.abs(dy), np.where(dx > 0, 1, 3), np.where(dy > 0, 2, 0))
    walls = np.argsort(-np.hypot(dx, dy).round(4), kind="stable")[:MAX_WALL_TOKENS]
    edges = np.hstack([np.minimum(start, end), np.maximum(start, end)]) / (frame[2:] * 2)
    doors = [opening.bounds for opening in layout.openings if opening.label == FRONT_DOOR][:1]
    numbers = np.r_[outside[walls], [ENTRANCE] * len(doors)].astype(np.int64) + len(kit.labels)
    return numbers, np.vstack([edges[walls], to_edges(doors, frame)]).clip(0, 1)


def plan_size(layout: Layout, kit: Kit, frame: Box) -> tuple[float, float]:
    """The logarithms of a plan's width and height in tens of metres."""
    width, height = np.log(np.multiply(frame[2:], metres_in(layout.units or kit.units) / 10)).clip(-1.2, 1.2)
    return float(width), float(height)


def screen_size(kit: Kit, frame: Box) -> tuple[float, float]:
    """The logarithms of a screen's width and height; zeros in a kit whose sizes are not real pixels."""
    if not kit.viewports:
        return 0, 0
    width, height = (np.log(np.divide(frame[2:], MIDDLING_SCREEN)) * (1, 2)).clip(-0.9, 0.95)
    return float(width), float(height)


def reading_order(edges: Floats) -> Ints:
    return np.lexsort((edges[:, 0], edges[:, 1]))


def slot_key(labels, sizes):  # type: ignore[no-untyped-def]
    """What slots are sorted by when labels are given: label, then size (0 if not given). Takes arrays or tensors."""
    steps = (sizes * 100).round()
    return labels * 16384 + steps[..., 0] * 128 + steps[..., 1]
