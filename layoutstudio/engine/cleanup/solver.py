"""Moves edges along one axis as little as it can to make linear rules hold exactly.

A rule is a row of coefficients over the axis's edges, and its value is that row times the edges. Imposing a rule
sets its value and freezes it: later moves are orthogonal to all earlier ones (Gram-Schmidt), so nothing that was
made exact is ever disturbed, and there are at most as many steps as there are edges.
"""

import numpy as np

from layoutstudio.engine.tokens import Floats
from layoutstudio.engine.worker import give_way

EXACT = 1e-9


class EdgeSolver:
    """Holds the edges of one axis, and imposes one linear equality after another by the least move."""

    def __init__(self, edges: Floats, mobility: Floats, rules: Floats) -> None:
        """`mobility` [E, D] holds the ways in which the E edges may move; longer columns are cheaper moves."""
        give_way()
        self._count = len(edges)
        self._effect = np.vstack([mobility, rules @ mobility])
        self._values = np.concatenate([edges, rules @ edges])
        self._freedom = np.square(self._effect).sum(1)
        self._frozen = np.zeros((mobility.shape[1],) * 2)
        self._steps = 0
        self._least = self._freedom * 1e-7 + 1e-24
        # Views that follow every step. Rules are numbered after the edges, which are rules too.
        self.values, self.edges = self._values, self._values[: self._count]
        self.looseness = np.sqrt(self._freedom)  # how far each rule's value is expected to be off

    def open(self) -> np.ndarray:
        """Which rules can still change."""
        return self._freedom > self._least

    def plan(self, rule: int, target: float) -> tuple[Floats, Floats, float]:
        """The cheapest move that gives a rule this value: its direction, its effect on all values, and its length."""
        give_way()
        frozen, direction = self._frozen[: self._steps], self._effect[rule]
        direction = direction - (frozen @ direction) @ frozen
        length = float(direction @ direction) ** 0.5
        direction /= length
        return direction, self._effect @ direction, (target - self._values[rule]) / length

    def take(self, direction: Floats, effect: Floats, length: float) -> None:
        self._values += effect * length
        self._freedom -= effect * effect
        self._frozen[self._steps] = direction
        self._steps += 1
