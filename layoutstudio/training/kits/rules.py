"""Learns from layouts how their elements may lie: inside each other, across each other, or apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.boxes import areas, shared_area
from layoutstudio.engine.tokens import to_edges
from layoutstudio.layout.model import Layout

GRAZE, INSIDE = 0.1, 0.9  # shares of the smaller of two boxes; between them, they cut across each other
# The shares of elements from which a thing is the rule rather than a slip. On phone screens, an eighth cut across.
CROSSING, NESTED = 0.3, 0.03
HOLDING = 0.04  # of a label's elements must hold another label's, or the reverse, for that to be allowed


class OverlapRules(NamedTuple):
    """Whether elements may cut across each other, and which may lie inside which."""

    overlaps: bool
    holds: dict[str, set[str]]  # the labels that may lie inside each; empty if nothing nests, or anything may

    @property
    def nests(self) -> bool:
        return self.overlaps or bool(self.holds)


def learn_rules(layouts: Sequence[Layout]) -> OverlapRules:
    counts, pairs, crossing, nested = Counter[str](), Counter[tuple[str, str]](), 0, 0
    for layout in layouts:
        labels = [element.label or "" for element in layout.elements]
        edges = to_edges([element.bounds for element in layout.elements], layout.canvas)
        area = areas(edges)
        share = shared_area(edges, edges) / np.minimum(area[:, None], area) * ~np.eye(len(area), dtype=bool)
        inside = (share >= INSIDE) & (area[:, None] <= area)
        crossing += ((share > GRAZE) & (share < INSIDE)).any(1).sum()
        nested += inside.any(1).sum()
        counts.update(labels)
        pairs.update((labels[inner], labels[outer]) for inner, outer in np.argwhere(inside))
    if crossing >= CROSSING * counts.total():
        return OverlapRules(True, {})
    holds = defaultdict(set)
    for (inner, outer), count in pairs.items() if nested >= NESTED * counts.total() else ():
        if count >= max(HOLDING * min(counts[inner], counts[outer]), 2):
            holds[outer].add(inner)
    return OverlapRules(False, dict(holds))
