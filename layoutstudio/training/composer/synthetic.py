"""Writes synthetic descriptions from the geometry of real layouts, noting which words state what."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from layoutstudio.engine.text import facts
from layoutstudio.layout.kit import Kit

from .description import Description, LayoutArrays
from .description_context import DescriptionContext
from .description_draft import DescriptionDraft
from .wording import Split


class DescriptionWriter(DescriptionContext):
    """Describes the layouts of one kit, in the phrases of one split."""

    def __init__(
        self, kit: Kit, layouts: Sequence[LayoutArrays], split: Split, fillers: Sequence[str], seed: int
    ) -> None:
        super().__init__(kit, layouts, split, fillers, seed)
        self._weights = np.cumsum([self.rarity[s.labels].max() / max(len(s.labels), 10) for s in layouts]).tolist()
        self._topical = [shapes for shapes in layouts if shapes.topic in self.own.topics]

    def describe(self, shapes: LayoutArrays, most: int = 6) -> Description:
        """A description of up to `most` groups of a layout's elements."""
        return DescriptionDraft(self, shapes).written(self.random.choice([1, 2, 2, 3, 3, 4, most]))

    def write(self) -> Description:
        """Mostly `describe`; now and then a mere name such as "a login screen", or a text about nothing."""
        if self.random.random() < 0.88:
            (shapes,) = self.random.choices(self.layouts, cum_weights=self._weights)
            if self._topical and self.random.random() < 0.15:
                shapes = self.random.choice(self._topical)
            return self.describe(self._varied(shapes))
        shapes = self.random.choice(self._topical or self.layouts)
        return (
            DescriptionDraft(self, shapes).named()
            if self.random.random() < 0.6
            else DescriptionDraft(self, shapes).idle()
        )

    def _varied(self, shapes: LayoutArrays) -> LayoutArrays:
        chance = self.random.random
        if self.profile.any_side_up:
            return shapes.mirrored(chance() < 0.5, chance() < 0.5, chance() < 0.5)
        if not (self.kit.overlaps and self.noisy):
            return shapes
        # In a picture, a label can stand in for one of its rank and size.
        labels, edges = shapes.labels.copy(), shapes.edges.copy()
        for row, number in enumerate(labels):
            old = self.kit.labels[number]
            kin = [n for n, new in enumerate(self.kit.labels) if new.rank == old.rank]
            ratio = np.divide(self.kit.labels[other := self.random.choice(kin)].size, old.size)
            if chance() < 0.4 and 0.45 < ratio.prod() < 2.2:
                labels[row], half = other, (edges[row, 2:] - edges[row, :2]) * ratio / 2
                edges[row] = np.r_[-half, half] + np.tile(facts.centres(edges[row]), 2)
        return replace(shapes, labels=labels, edges=edges).jittered(self.random).mirrored(chance() < 0.5)
