"""Reads the next-element network's answer: its likeliest boxes, and how likely it finds any other box.

The network is described in `training/suggester/network.py`. H: hypotheses, each a slot with a label. K: components of
a hypothesis's mixture. Each of a component's four coordinates is again a mixture, over 8 bases.
"""

from typing import Any, NamedTuple

import numpy as np

from layoutstudio.engine.tokens import Floats, Ints

from .candidates import Candidates, Origin, aligned, singles
from .canvas import DrawnBoxes

BELOW, RIGHT, INSIDE, NEXT = range(4)  # how a slot lies to its anchor
# Which point of the box each base refers to, across and down: 0 for its start, 0.5 for its middle, 1 for its end.
ALIGNED_AT = ((0, 0, 0.5, 1, 0, 0.5, 0, 1), (0, 0, 0, 0.5, 0, 0, 0, 1))
WINDOW = 32  # elements that the network sees
NEAR = np.array([0.14, 0.14, 0.25, 0.25], np.float32)[:, None]  # a box this close is about the same, in its sizes
MAX_MODES = 14
SCORE_COLUMNS = 8  # columns of `SlotPredictions.scores`
_ALIGNED_AT = np.array(ALIGNED_AT, np.float32)


class SlotPredictions(NamedTuple):
    """The network's likeliest hypotheses, each with its mixture over boxes."""

    chances: Floats  # [H] that the slot is filled, and with this label
    labels: Ints
    ages: Ints  # of the anchors, in elements drawn since
    relations: Ints
    weights: Floats  # [H, K]
    gates: Floats  # [H, K, 4, 8]
    means: Floats
    scales: Floats

    def candidates(self, drawn: DrawnBoxes) -> Candidates:
        """The mode of each of the likeliest components."""
        gates, means, scales = (part[:, :, 2:, None] for part in (self.gates, self.means, self.scales))
        size_mass = _mass(gates, means, scales, self.means[:, :, 2:, :, None], NEAR[2, 0])
        sizes = np.exp(np.take_along_axis(self.means[:, :, 2:], size_mass.argmax(-1)[..., None], -1).clip(0, 9))
        sharpness = self.gates[:, :, :2] / (self.scales[:, :, :2] + NEAR[:2] * sizes)
        starts = np.take_along_axis(self.means[:, :, :2] - _ALIGNED_AT * sizes, sharpness.argmax(-1)[..., None], -1)
        boxes = np.concatenate([starts, sizes], 2).reshape(-1, 4).astype(float)
        place_mass = np.minimum((sharpness.max(-1) * NEAR[0] * sizes[..., 0]), 1).prod(-1)
        scores = (self.chances[:, None] * self.weights * size_mass.max(-1).prod(-1) * place_mass).ravel()
        best = np.argsort(-scores, kind="stable")[:MAX_MODES]
        best = best[scores[best] > 0.003]
        labels = self.labels[best // self.weights.shape[1]]
        boxes, sources = aligned(labels, boxes[best], drawn)
        return singles(labels, boxes, sources, Origin.PREDICTED, np.zeros(len(best)))

    def scores(self, labels: Ints, boxes: Floats) -> Floats:
        """[rows, SCORE_COLUMNS]: the chance of about each box in each kind of slot, and what else the ranker reads."""
        rows, hypotheses = np.nonzero(labels[:, None] == self.labels)
        start, size = boxes[rows, :2, None].astype(np.float32), boxes[rows, 2:, None].astype(np.float32)
        values = np.concatenate([start + size * _ALIGNED_AT, np.log(size).repeat(len(ALIGNED_AT[0]), 2)], 1)
        reach = NEAR * np.concatenate([size, np.ones_like(size)], 1)
        gates, means, scales = (part[hypotheses] for part in (self.gates, self.means, self.scales))
        masses = _mass(gates, means, scales, values[:, None], reach[:, None])
        table = np.zeros((len(labels), len(self.labels)))
        table[rows, hypotheses] = (masses.prod(-1) * self.weights[hypotheses]).sum(1)
        chances, is_next = table * self.chances, self.relations == NEXT
        columns = [(chances * (self.relations == relation)).max(1) for relation in (BELOW, RIGHT, INSIDE, NEXT)]
        columns += [chances.max(1), table.max(1), self.ages[chances.argmax(1)]]
        columns.append((labels[:, None] == self.labels) @ (self.chances * is_next))
        return np.column_stack(columns)


def predict(session: Any, drawn: DrawnBoxes, label_count: int) -> SlotPredictions:
    seen = drawn.select(drawn.recent(WINDOW))
    feed = {"boxes": seen.boxes.astype(np.float32), "canvas": seen.canvas.astype(np.float32)}
    chances, labels, anchors, *rest = session.run(None, {"labels": np.minimum(seen.labels, label_count), **feed})
    return SlotPredictions(chances, labels, len(seen) - 1 - anchors, *rest)


def _mass(gates: Floats, means: Floats, scales: Floats, values: Floats, reach: Floats) -> Floats:
    """The share of a mixture of Student's t, with two degrees of freedom, that lies within `reach` of the values."""
    high, low = (values + reach - means) / scales, (values - reach - means) / scales
    return (gates * (high / np.sqrt(2 + high * high) - low / np.sqrt(2 + low * low))).sum(-1) / 2
