"""Spatial verification: how likely it is that one layout is a loose, partial sketch of another.

It is Coherent Point Drift (Myronenko and Song 2010) on boxes. The other layout is scaled and shifted along each axis,
every drawn box is a noisy copy of one of its boxes or else a mistake, and expectation maximisation finds the fit.
"""

from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.tokens import Floats

from .graphs import HIDDEN, PADDING, Graph, stack

ROUNDS = 4
FIRST_SPREAD = np.array([0.09, 0.09, 0.25, 0.25], np.float32)  # of a box's centre, and of the logarithm of its size
LEAST_SPREAD = np.array([0.01, 0.01, 0.06, 0.06], np.float32)
CHANCE_SPREAD = np.array([0.25, 0.3, 0.8, 0.8], np.float32)  # the same between unrelated boxes
MISTAKES = 0.1  # the share of drawn boxes that copy nothing
OTHER_LABEL = 0.01  # the weight of a box whose label differs
TAILS = 8  # the degrees of freedom of the noise, which follows Student's t
STIFFNESS = 0.05  # pulls the scale towards 1, and the shift towards 0
TINY = 0.004  # added to sizes, so that a box of no size has a logarithm
LEAST_EVIDENCE, LEAST_EVIDENCE_A_BOX = 4, 1  # up to these together, a fit may well be chance
AT_ONCE = 48  # layouts of like length


def sketch_discounts(sketch: Graph, others: Sequence[Graph]) -> Floats:
    """A factor for the distance to each: 1 unless the sketch seems to be of it, and towards 0 the more it does."""
    order, evidence = np.argsort([len(other.label) for other in others]), np.zeros(len(others), np.float32)
    for start in range(0, len(others), AT_ONCE):
        rows = order[start : start + AT_ONCE]
        evidence[rows] = sketch_evidence(sketch, stack([others[row] for row in rows]))
    return np.exp(-np.maximum(evidence - LEAST_EVIDENCE_A_BOX - LEAST_EVIDENCE / len(sketch.label), 0))


def _points(graph: Graph) -> Floats:
    """[4, ...] each box's centre and the logarithm of its size."""
    low, high = np.split(np.moveaxis(graph.shape[..., :4], -1, 0), 2)
    return np.concatenate([(low + high) / 2, np.log(np.abs(high - low) + TINY)])


def sketch_evidence(sketch: Graph, others: Graph) -> Floats:
    """For each of the stacked `others`, the log-likelihood ratio of a copy against chance, as a mean over my boxes."""
    mine, theirs = _points(sketch)[:, None, :, None], _points(others)[:, :, None]  # [4, B, n, m] when broadcast
    label, real = others.label[:, None], others.label[:, None] != PADDING
    alike = (label == sketch.label[:, None]) | (sketch.label[:, None] == HIDDEN) | (label == HIDDEN)
    prior = (np.where(alike, 1, OTHER_LABEL) * real / real.sum(2, keepdims=True)).astype(np.float32)
    spread, moved = FIRST_SPREAD[:, None, None, None], theirs
    gaps = np.square(mine - moved)
    for _ in range(ROUNDS):
        odds = prior * _likelihood_ratio(gaps, spread)
        weights = _shared_out(odds / (odds.sum(2, keepdims=True) + MISTAKES))
        gaps = np.square(mine - _fitted(mine, theirs, weights))
        total = weights.sum((1, 2), keepdims=True)
        variance = ((gaps * weights).sum((2, 3), keepdims=True) + spread**2) / (total + 1)
        pooled = np.repeat((variance[::2] + variance[1::2]) / 2, 2, 0)  # a sketch is as loose across as down
        spread = np.maximum(np.sqrt(pooled), LEAST_SPREAD[:, None, None, None])
    odds = prior * _likelihood_ratio(gaps, spread)
    claims = (odds / (odds.sum(2, keepdims=True) + MISTAKES)).sum(1, keepdims=True)
    return np.log((odds / np.maximum(claims, 1) ** 2).sum(2) + MISTAKES).mean(1)


def _likelihood_ratio(gaps: Floats, spread: Floats) -> Floats:
    """The density of Student's t in four dimensions, whose exponent is (TAILS + 4) / 2, over that of chance."""
    base = 1 / (1 + (gaps * (1 / (TAILS * spread**2))).sum(0))
    return np.square(base * base * base) * (CHANCE_SPREAD.prod() / spread.prod(0))


def _shared_out(weights: Floats) -> Floats:
    """No box is copied more than once."""
    return weights / np.maximum(weights.sum(1, keepdims=True), 1)


def _fitted(mine: Floats, theirs: Floats, weights: Floats) -> Floats:
    """Their points under the scale and shift that best lay them on mine."""
    rows, columns = weights.sum(2, keepdims=True), weights.sum(1, keepdims=True)
    total = rows.sum(1, keepdims=True) + STIFFNESS
    here, there = ((points * share).sum((2, 3), keepdims=True) for points, share in ((mine, rows), (theirs, columns)))
    scale = np.exp((here[2:] - there[2:]) / (total + 0.5))
    shift = (here[:2] - scale * there[:2] + STIFFNESS * (1 - scale) / 2) / total
    return np.concatenate([theirs[:2] * scale + shift, theirs[2:] + np.log(scale)])
