"""The places, sizes and relations that a description can state, and their geometric definitions."""

from enum import IntEnum

import numpy as np

from layoutstudio.engine.tokens import Flags, Floats, Ints

NEAR = 0.05  # the widest gap between boxes that are beside each other


class Third(IntEnum):
    """Where a centre lies along one axis."""

    UNSAID = 0
    FIRST = 1  # left, or top
    MIDDLE = 2
    LAST = 3


class Relation(IntEnum):
    """How one element lies relative to another."""

    UNSAID = 0
    LEFT = 1
    RIGHT = 2
    ABOVE = 3
    BELOW = 4
    BESIDE = 5
    INSIDE = 6
    TOUCHING = 7  # worn, held or sat on


class SizeClass(IntEnum):
    """Whether an element is called small or large."""

    UNSAID = 0
    SMALL = 1
    LARGE = 2


class Amount(IntEnum):
    """How a description gives the number of elements."""

    ONE = 0
    NUMBERED = 1  # a word of the text gives the number
    SEVERAL = 2
    NONE = 3  # "without a balcony"


def centres(edges: Floats) -> Floats:
    return (edges[..., :2] + edges[..., 2:]) / 2


def thirds(edges: Floats) -> Ints:
    """[..., 2] the Third of each box, across and down."""
    return (3 * centres(edges)).clip(0, 2).astype(np.int64) + 1


def gaps(edges: Floats) -> Floats:
    """[..., N, N, 2] the room between each two boxes along x and y; below zero where they overlap."""
    a, b = edges[..., :, None, :], edges[..., None, :, :]
    return np.maximum(a[..., :2] - b[..., 2:], b[..., :2] - a[..., 2:])


def relations(edges: Floats) -> Flags:
    """[..., N, N, Relation] whether box i stands so to box j.

    One box is left of another when neither's centre is past the other's near edge, and inside it when its centre is
    and it is the smaller.
    """
    a, b = edges[..., :, None, :], edges[..., None, :, :]
    before = (centres(a) < b[..., :2]) & (centres(b) > a[..., 2:])
    after = before.swapaxes(-2, -3)
    gap, area = gaps(edges).max(-1), (edges[..., 2:] - edges[..., :2]).prod(-1)
    within = ((centres(a) > b[..., :2]) & (centres(a) < b[..., 2:])).all(-1)
    inside = within & (area[..., :, None] < area[..., None, :])
    sides = before[..., 0], after[..., 0], before[..., 1], after[..., 1]
    return np.stack([np.ones_like(inside), *sides, gap <= NEAR, inside, gap < 0], -1)
