"""Real layouts as padded tensors, and batches drawn from them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...engine.tokens import BARE, MOST, USUAL, reading_order, to_edges, to_numbers
from ...layout.errors import LayoutError
from ...layout.geometry import Box
from ...layout.kit import Kit
from ...layout.model import Layout

AUGMENTED = 0.75
PADDING = -1


class Batch(NamedTuple):
    label: Tensor  # [B, N] in reading order, then padding
    edges: Tensor  # [B, N, 4]
    style: Tensor  # [B]
    warp: Tensor  # [B]


class Corpus:
    """The layouts of a kit that the generator can learn from: 1 to 48 elements, all placed and labelled."""

    def __init__(
        self, layouts: Sequence[Layout], kit: Kit, device: torch.device, pad_with_crowded: bool = False
    ) -> None:
        layouts = [layout for layout in layouts if _usable(layout, kit)]
        if not layouts:
            raise LayoutError(f"no layout has 1 to {MOST} elements, each with a box and a label of the {kit.name} kit")
        layouts += _crowded(layouts) if pad_with_crowded else []
        label = np.full((len(layouts), MOST), PADDING)
        edges = np.zeros((len(layouts), MOST, 4), np.float32)
        for row, layout in enumerate(layouts):
            found = to_edges([element.bounds for element in layout.elements], layout.canvas).clip(0, 1)
            order = reading_order(found)
            label[row, : len(order)], edges[row, : len(order)] = to_numbers(layout.elements, kit)[order], found[order]
        styles = [kit.style(layout.height / layout.width, layout.extra.get("source")) for layout in layouts]
        self.kit = kit
        self.label, self.edges = torch.tensor(label, device=device), torch.tensor(edges, device=device)
        self.style = torch.tensor([style.number for style in styles], device=device)
        self.cell = torch.tensor([1 / style.grid if style.grid else 0.0 for style in styles], device=device)
        self.length = (self.label != PADDING).sum(1)
        # Long layouts cost the most and rounded ones teach the least, so both are drawn less often.
        self.weight = torch.where(self.length > USUAL, 0.5, 1.0) * torch.where(self.cell > 0, 0.5, 1.0)

    def __len__(self) -> int:
        return len(self.label)

    def _presence(self) -> Tensor:
        return (self.label[..., None] == torch.arange(len(self.kit.labels), device=self.label.device)).any(1)

    def mix_like(self, other: "Corpus") -> None:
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

    def draw(self, size: int, augmented: float = AUGMENTED) -> Batch:
        rows = torch.multinomial(self.weight, size, replacement=True)
        off_grid = (torch.rand(size, 1, 2, device=rows.device) - 0.5) * self.cell[rows, None, None]
        edges, warp = augment((self.edges[rows] + off_grid.repeat(1, 1, 2)).clamp(0, 1), augmented)
        return Batch(self.label[rows], edges, self.style[rows], warp)


def _usable(layout: Layout, kit: Kit) -> bool:
    count = len(layout.elements)
    return 0 < count == len(layout.placed) <= MOST and BARE not in to_numbers(layout.elements, kit)


def _crowded(layouts: Sequence[Layout]) -> list[Layout]:
    """Long layouts for data that has none, made by cutting the tallest elements of the commonest label in two."""
    if any(len(layout.elements) > USUAL for layout in layouts):
        return []
    rng, made = np.random.default_rng(0), []
    commonest = Counter(element.label for layout in layouts for element in layout.elements).most_common(1)[0][0]
    for layout in sorted(layouts, key=lambda layout: -len(layout.elements))[: len(layouts) // 16]:
        whole = [element for element in layout.elements if element.label != commonest]
        parts = [element for element in layout.elements if element.label == commonest]
        for _ in range(rng.integers(USUAL + 1, MOST + 1) - len(layout.elements) if parts else 0):
            parts.sort(key=lambda element: element.bounds.height)
            tallest = parts.pop()
            x, y, width, height = tallest.bounds
            cut, gap = height * rng.uniform(0.3, 0.7), min(0.004 * layout.height, 0.1 * height)
            parts += [tallest.at(Box(x, y, width, cut)), tallest.at(Box(x, y + cut + gap, width, height - cut - gap))]
        made.append(layout.holding(whole + parts))
    return made


def augment(edges: Tensor, share: float) -> tuple[Tensor, Tensor]:
    """Shrinks, shifts and mirrors, which keep edges aligned and boxes apart. Also returns which was done."""

    def rand(*shape: int) -> Tensor:
        return torch.rand(len(edges), *shape, device=edges.device)

    on = rand() < share
    shrink, flip = rand(1, 2) * 0.25 * on[:, None, None], (rand(2) < 0.3) & on[:, None]
    edges = edges * (1 - shrink).repeat(1, 1, 2) + (shrink * rand(1, 2)).repeat(1, 1, 2)
    edges = torch.where(flip[:, None].repeat(1, 1, 2), 1 - edges.roll(2, -1), edges)
    return edges, on * (1 + flip[:, 0] + 2 * flip[:, 1])
