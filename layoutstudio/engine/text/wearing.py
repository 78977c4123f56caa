"""Puts hats on heads, by the `worn` rules of a kit. The placer gets them near, but does not know our pictures."""

import numpy as np

from layoutstudio.engine.boxes import sizes
from layoutstudio.engine.tokens import Floats

from .facts import Relation, relations
from .task import Placing


def dressed(placing: Placing, edges: Floats, flips: Floats) -> tuple[Floats, Floats]:
    """A candidate's edges and flips, with what touches a wearer or is said to moved into its place on one."""
    boxes, count = placing.with_drawn(edges[None])[0], len(edges)
    flips = np.r_[flips, placing.tokens.boxes[count : len(boxes), 4]]
    touches, stated = relations(boxes)[..., Relation.TOUCHING], placing.said.relations[..., Relation.TOUCHING]
    claims = 4 * stated + 2 * placing.said.together + touches
    for rule in placing.kit.worn:
        free = np.isin(placing.names, rule.by)
        for row in np.flatnonzero(np.isin(placing.names[:count], rule.labels)).tolist():
            if placing.sought[row].size or not (free & (touches[row] | (stated[row] > 0.3))).any():
                continue
            wearer, moved = np.where(free, claims[row], -1).argmax(), boxes.copy()
            across, down = abs(flips[wearer] - rule.foot[0]), rule.foot[1]
            x, y = boxes[wearer, :2] + sizes(boxes[wearer]) * (across, down)
            width, height = sizes(boxes[row]) * rule.width * sizes(boxes[wearer])[0] / sizes(boxes[row])[0]
            moved[row] = x - width / 2, y - height, x + width / 2, y
            before, after = placing.breaches(np.stack([boxes[:count], moved[:count]]))
            if after <= before + 0.1:
                boxes, flips[row], free[wearer] = moved, flips[wearer], False
    return boxes[:count], flips[:count]
