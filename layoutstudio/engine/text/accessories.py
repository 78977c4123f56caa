"""Moves hats and glasses onto their wearers, by the `worn` rules of a kit. The placer only gets them near."""

import numpy as np

from layoutstudio.engine.boxes import sizes
from layoutstudio.engine.tokens import Floats

from .facts import Relation, relations
from .placement import PlacementProblem


def place_accessories(placement: PlacementProblem, edges: Floats, flips: Floats) -> tuple[Floats, Floats]:
    """A candidate's edges and flips, with each accessory that touches or belongs to a wearer moved onto it."""
    boxes, count = placement.with_drawn(edges[None])[0], len(edges)
    flips = np.r_[flips, placement.tokens.boxes[count : len(boxes), 4]]
    touches, stated = relations(boxes)[..., Relation.TOUCHING], placement.said.relations[..., Relation.TOUCHING]
    claims = 4 * stated + 2 * placement.said.together + touches
    for rule in placement.kit.worn:
        free = np.isin(placement.names, rule.by)
        for row in np.flatnonzero(np.isin(placement.names[:count], rule.labels)).tolist():
            if placement.sought[row].size or not (free & (touches[row] | (stated[row] > 0.3))).any():
                continue
            wearer, moved = np.where(free, claims[row], -1).argmax(), boxes.copy()
            across, down = abs(flips[wearer] - rule.foot[0]), rule.foot[1]
            x, y = boxes[wearer, :2] + sizes(boxes[wearer]) * (across, down)
            width, height = sizes(boxes[row]) * rule.width * sizes(boxes[wearer])[0] / sizes(boxes[row])[0]
            moved[row] = x - width / 2, y - height, x + width / 2, y
            before, after = placement.violations(np.stack([boxes[:count], moved[:count]]))
            if after <= before + 0.1:
                boxes, flips[row], free[wearer] = moved, flips[wearer], False
    return boxes[:count], flips[:count]
