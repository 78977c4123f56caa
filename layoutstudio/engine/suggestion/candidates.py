"""What might be drawn next: single elements and blocks, from any source, in one table."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.boxes import iou
from layoutstudio.engine.tokens import Flags, Floats, Ints

from .canvas import TOLERANCE, DrawnBoxes, edges_of

NO_SOURCE = -1
GRAZE = 2.0  # model units by which two boxes may overlap and still only touch
MOST_TRIMMED = 0.25  # of a side
_INWARDS = np.array([1, 1, -1, -1])


class Origin(IntEnum):
    """How a candidate was found."""

    CONTAINER_REST = 0  # what a container's twin holds and it does not
    CONTAINER_NEXT = 1
    PATTERN_REST = 2  # the remainder of a group that repeats in the order of drawing
    PATTERN_NEXT = 3
    FIRST_REPEAT = 4  # a second copy of what was drawn once
    LIBRARY_REST = 5
    ANALOGY = 6
    LIBRARY = 7
    PREDICTED = 8  # by the next-element network, or taken from a whole design of the generator


class Evidence(NamedTuple):
    """What a block's source knows in its favour. The ranker reads these."""

    cost: float = 0  # how unlike the situation was that it is copied from
    run: float = 0  # how many elements have repeated so far
    period: float = 0  # how many make up one repeat
    variant: float = 0  # which way of spacing was tried
    wraps: float = 0  # whether it starts a new line of a grid
    view: float = 0  # 0: reading order up to the last element; 1: all of that order; 2: the order of drawing


class Candidates(NamedTuple):
    """One row an element. The members of a block follow each other and share a `group`; a single has its own."""

    labels: Ints
    boxes: Floats
    sources: Ints  # the element that it is a copy of: a drawn one, or past those one of the library
    origins: Ints
    evidence: Floats  # [rows, len(Evidence)]
    groups: Ints

    def select(self, which: Ints | Flags) -> "Candidates":
        return Candidates(*(column[which] for column in self))  # type: ignore[arg-type]


def block(labels: Ints, boxes: Floats, sources: Ints, origin: Origin, evidence: Evidence) -> Candidates:
    count = len(labels)
    facts = np.full((count, len(evidence)), evidence, float)
    return Candidates(labels, boxes, sources, np.full(count, origin), facts, np.zeros(count, np.int64))


def singles(labels: Ints, boxes: Floats, sources: Ints, origin: Origin, costs: Floats) -> Candidates:
    rows = block(labels, boxes, sources, origin, Evidence())
    rows.evidence[:, 0] = costs
    return rows._replace(groups=np.arange(len(labels)))


def joined(parts: Iterable[Candidates]) -> Candidates:
    nothing = np.zeros(0, np.int64)
    tables, start = [singles(nothing, np.zeros((0, 4)), nothing, Origin.ANALOGY, np.zeros(0))], 0
    for part in parts:
        tables.append(part._replace(groups=part.groups + start))
        start += len(part.groups)
    return Candidates(*map(np.concatenate, zip(*tables, strict=True)))


def overlapping(a: Floats, b: Floats) -> Flags:
    """[A, B]: whether two boxes, given as edges, do more than touch. A thin one may lie wholly within the other."""
    a, b = a.T.copy()[:, :, None], b.T.copy()[:, None]  # NumPy is several times faster with the long axis last
    depth = np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2])
    deep = depth > np.minimum(np.minimum(GRAZE, (a[2:] - a[:2]) / 2), (b[2:] - b[:2]) / 2)
    return deep[0] & deep[1]


def within(inner: Floats, outer: Floats, fills: bool = False) -> Flags:
    """[inner, outer]: whether a box lies in another, give or take the tolerance. With `fills` they may be equal."""
    margins = (inner * _INWARDS).T.copy()[:, :, None] - (outer * _INWARDS).T.copy()[:, None]
    inside = margins.min(0) > -TOLERANCE
    return inside if fills else inside & (margins.max(0) > TOLERANCE)


def clashing(rows: Candidates, drawn: DrawnBoxes) -> Flags:
    """[rows, drawn]: whether it does more than touch an element, and is not its content.

    It may fill an element of another label, as a picture fills a card, but never doubles one.
    """
    edges = edges_of(rows.boxes)
    is_content = within(edges, drawn.edges, fills=True)
    is_content &= (rows.labels[:, None] != drawn.labels) | ~within(drawn.edges, edges, fills=True).T
    return overlapping(edges, drawn.edges) & ~is_content


def trimmed(rows: Candidates, drawn: DrawnBoxes) -> Candidates:
    """Guessed boxes that stick out a little, past the canvas or into what is above or left of them, are cut to fit."""
    edges = edges_of(rows.boxes)
    cut, most = edges.clip(0, np.tile(drawn.canvas, 2)), MOST_TRIMMED * rows.boxes[:, 2:]
    clashes = clashing(rows, drawn)
    for axis in (0, 1):
        slight = clashes & (drawn.edges[:, axis + 2] - edges[:, axis, None] < most[:, axis, None])
        cut[:, axis] = np.maximum(cut[:, axis], (slight * drawn.edges[:, axis + 2]).max(1))
    boxes = np.hstack([cut[:, :2], cut[:, 2:] - cut[:, :2]])
    is_cut = (rows.boxes[:, 2:] - boxes[:, 2:] < most).all(1)
    is_cut &= (rows.sources == NO_SOURCE) | (cut[:, 3] == edges[:, 3])  # a list does not end in a squeezed row
    return rows._replace(boxes=np.where(is_cut[:, None], boxes, rows.boxes))


def without(rows: Candidates, unwanted: Flags) -> Flags:
    """The rows that remain. The rest of a card does without one member; any other block goes as a whole."""
    partial = (rows.origins == Origin.CONTAINER_REST) | (rows.origins == Origin.PATTERN_REST)
    spoilt = np.zeros(rows.groups.max(initial=0) + 1, bool)
    spoilt[rows.groups[unwanted & ~partial]] = True
    return ~unwanted & ~spoilt[rows.groups]


def with_room(rows: Candidates, drawn: DrawnBoxes) -> Candidates:
    """Those that lie on the canvas, and touch no drawn element other than by lying inside it."""
    edges = edges_of(rows.boxes)
    outside = (edges[:, :2] < -GRAZE).any(1) | (edges[:, 2:] > drawn.canvas + GRAZE).any(1)
    collides = clashing(rows, drawn).any(1)
    return rows.select(without(rows, np.asarray(outside | collides | (rows.boxes[:, 2:] < 1).any(1))))


def agreement(rows: Candidates) -> Floats:
    """[rows, rows]: the IoU of two candidates that have the same label."""
    edges = edges_of(rows.boxes)
    return iou(edges, edges) * (rows.labels[:, None] == rows.labels)


def distinct(rows: Candidates, agreeing: Floats) -> Flags:
    """Leaves out each single or block that is all but equal to an earlier one."""
    _, first, group, sizes = np.unique(rows.groups, return_index=True, return_inverse=True, return_counts=True)
    matched = np.add.reduceat(np.maximum.reduceat(agreeing, first, 1) > 0.92, first, 0, int)
    return ~np.tril((matched == sizes) & (sizes[:, None] == sizes), -1).any(1)[group]


def aligned(labels: Ints, boxes: Floats, drawn: DrawnBoxes) -> tuple[Floats, Ints]:
    """Boxes made to agree with the drawn ones that they nearly agree with, and the element that each then resembles.

    A box takes the size of an element of its label, lines up with any element, and keeps a margin on both sides.
    """
    rows, boxes = np.arange(len(boxes)), boxes.copy()
    newest_first = np.arange(len(drawn))[::-1] * 1e-4
    misfit = np.abs(np.log(boxes[:, None, 2:] / drawn.boxes[:, 2:])) + newest_first[:, None]
    misfit[labels[:, None] != drawn.labels] = np.inf
    sizes = np.where(misfit.min(1) < 0.08, drawn.boxes[misfit.argmin(1), [2, 3]], boxes[:, 2:])
    boxes[:, 2:] = sizes
    lines = np.concatenate([drawn.edges, [[0, 0, *drawn.canvas]]])
    centres = (lines[:, :2] + lines[:, 2:]) / 2
    for axis in (0, 1):
        starts = np.concatenate([lines[:, axis], lines[:, axis + 2] * axis])  # a row may start where another ends
        moves = np.concatenate(
            [starts - boxes[:, axis, None], centres[:, axis] - (boxes[:, axis] + sizes[:, axis] / 2)[:, None]], 1
        )
        move = moves[rows, np.abs(moves).argmin(1)]
        boxes[:, axis] += move * (np.abs(move) < np.minimum(TOLERANCE, sizes[:, axis] / 6))
    ends = np.concatenate([lines[:, 2], drawn.canvas[0] - lines[:, 0]]) - (boxes[:, 0] + boxes[:, 2])[:, None]
    growth = ends[rows, np.abs(ends).argmin(1)]
    boxes[:, 2] += growth * ((np.abs(growth) < 0.04 * boxes[:, 2]) & (misfit[..., 0].min(1) >= 0.08))
    return boxes, np.where(misfit[..., 1].min(1) < 0.08, misfit.sum(2).argmin(1), NO_SOURCE)
