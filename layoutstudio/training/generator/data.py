"""Real layouts as padded tensors, and batches drawn from them."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from layoutstudio.engine.tokens import (
    MAX_TOKENS,
    UNLABELLED,
    USUAL_MAX_TOKENS,
    to_numbers,
)
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout

from .batch import PADDING, LayoutBatch, in_reading_order
from .encodings import encoding_of
from .noising import NoisedBatch, add_noise

AUGMENTED = 0.75  # the share of the layouts


class LayoutDataset:
    """The layouts of a kit that the generator can learn from: 1 to 48 elements, all placed and labelled."""

    def __init__(self, layouts: Sequence[Layout], kit: Kit, device: torch.device, add_long: bool = False) -> None:
        layouts = [layout for layout in layouts if _usable(layout, kit)]
        if not layouts:
            raise LayoutError(
                f"no layout has 1 to {MAX_TOKENS} elements, each with a box and a label of the {kit.name} kit"
            )
        self._encoding = encoding = encoding_of(kit)
        layouts += encoding.long_layouts(layouts) if add_long else []
        label = np.full((len(layouts), encoding.max_tokens), PADDING)
        edges, scale = np.zeros((*label.shape, 4), np.float32), np.zeros((len(layouts), 2), np.float32)
        for row, layout in enumerate(layouts):
            numbers, found = encoding.tokens(layout)
            label[row, : len(numbers)], edges[row, : len(numbers)] = numbers, found.clip(0, 1)
            scale[row] = encoding.size(layout)
        styles = [kit.style(layout.height / layout.width, layout.extra.get("source")) for layout in layouts]
        self.kit = kit
        self.label, self.edges = in_reading_order(
            torch.tensor(label, device=device), torch.tensor(edges, device=device), kit
        )
        self.scale = torch.tensor(scale, device=device)
        self.style = torch.tensor([style.number for style in styles], device=device)
        self.cell = torch.tensor([1 / style.grid if style.grid else 0.0 for style in styles], device=device)
        self.length = ((self.label != PADDING) & (self.label < len(kit.labels))).sum(1)
        # Long layouts cost the most and rounded ones teach the least, so both are drawn less often.
        self.weight = torch.where(self.length > USUAL_MAX_TOKENS, 0.5, 1.0) * torch.where(self.cell > 0, 0.5, 1.0)

    def __len__(self) -> int:
        return len(self.label)

    def _presence(self) -> Tensor:
        return (self.label[..., None] == torch.arange(len(self.kit.labels), device=self.label.device)).any(1)

    def mix_like(self, other: "LayoutDataset") -> None:
        """Reweights the layouts until each label is in as large a share of them as in `other` (raking)."""
        present, wanted = self._presence(), other._presence().float().mean(0).clamp(0.004, 0.996)
        comparable = self.length <= other.length.max()
        factor = torch.ones_like(self.weight)
        for _ in range(20):
            for has, share in zip(present.T, wanted, strict=True):
                now = (factor[has & comparable].sum() / factor[comparable].sum()).clamp(1e-4, 1 - 1e-4)
                factor = factor * torch.where(has, share / now, (1 - share) / (1 - now))
            factor = (factor / factor[comparable].mean()).clamp(max=8)  # or a few layouts would be learnt by heart
        self.weight = self.weight * factor

    def draw(self, size: int, augmented: float = AUGMENTED) -> NoisedBatch:
        rows = torch.multinomial(self.weight, size, replacement=True)
        batch = LayoutBatch(self.label[rows], self.edges[rows], self.style[rows], 0 * rows, self.scale[rows])
        batch = self._encoding.augment(batch, self.cell[rows], augmented)
        return add_noise(batch, len(self.kit.labels), self._encoding.task_shares(batch.style))


def _usable(layout: Layout, kit: Kit) -> bool:
    count = len(layout.elements)
    return 0 < count == len(layout.placed) <= MAX_TOKENS and UNLABELLED not in to_numbers(layout.elements, kit)
