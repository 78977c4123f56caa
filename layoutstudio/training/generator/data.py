"""Real layouts as padded tensors, and batches drawn from them."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from layoutstudio.engine.tokens import (
    ENTRANCE,
    MAX_TOKENS,
    MAX_WALL_TOKENS,
    UNLABELLED,
    USUAL_MAX_TOKENS,
    plan_context,
    real_size,
    to_edges,
    to_numbers,
)
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout

AUGMENTED = 0.75
PADDING = -1
NO_OUTLINE, NO_DOOR, ANY_STYLE = 0.08, 0.2, 0.5  # the shares of plans that are shown so


class Batch(NamedTuple):
    label: Tensor  # [B, N] in reading order, then any context tokens, then padding
    edges: Tensor  # [B, N, 4]
    style: Tensor  # [B]
    warp: Tensor  # [B]
    scale: Tensor  # [B, 2]


class Corpus:
    """The layouts of a kit that the generator can learn from: 1 to 48 elements, all placed and labelled."""

    def __init__(
        self, layouts: Sequence[Layout], kit: Kit, device: torch.device, pad_with_crowded: bool = False
    ) -> None:
        layouts = [layout for layout in layouts if _usable(layout, kit)]
        if not layouts:
            raise LayoutError(
                f"no layout has 1 to {MAX_TOKENS} elements, each with a box and a label of the {kit.name} kit"
            )
        layouts += _crowded(layouts) if pad_with_crowded and not kit.tiles else []
        label = np.full((len(layouts), MAX_TOKENS + (MAX_WALL_TOKENS + 1) * kit.tiles), PADDING)
        edges, scale = np.zeros((*label.shape, 4), np.float32), np.zeros((len(layouts), 2), np.float32)
        for row, layout in enumerate(layouts):
            frame = Box.of(layout.outline) if kit.tiles and layout.outline else layout.canvas
            numbers, found = to_numbers(layout.elements, kit), to_edges([e.bounds for e in layout.elements], frame)
            if kit.tiles:
                walls, places = plan_context(layout, kit, frame)
                numbers, found = np.r_[numbers, walls], np.vstack([found, places])
            label[row, : len(numbers)], edges[row, : len(numbers)] = numbers, found.clip(0, 1)
            scale[row] = real_size(layout, kit, frame)
        styles = [kit.style(layout.height / layout.width, layout.extra.get("source")) for layout in layouts]
        self.kit = kit
        self.label, self.edges = _in_order(torch.tensor(label, device=device), torch.tensor(edges, device=device), kit)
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
        if self.kit.tiles:
            plans = Batch(self.label[rows], self.edges[rows], self.style[rows], 0 * rows, self.scale[rows])
            return augment_plans(plans, self.kit, augmented) if augmented else plans._replace(style=0 * rows)
        if self.kit.viewports:  # its crops and patterns are varied already, in ways that keep sizes true
            return Batch(self.label[rows], self.edges[rows], self.style[rows], 0 * rows, self.scale[rows])
        off_grid = (torch.rand(size, 1, 2, device=rows.device) - 0.5) * self.cell[rows, None, None]
        edges, warp = augment((self.edges[rows] + off_grid.repeat(1, 1, 2)).clamp(0, 1), augmented)
        return Batch(self.label[rows], edges, self.style[rows], warp, self.scale[rows])


def _in_order(label: Tensor, edges: Tensor, kit: Kit) -> tuple[Tensor, Tensor]:
    place = (edges[..., 1].double() * 1e5).round() + edges[..., 0]
    order = (place + 1e6 * (label >= len(kit.labels)) + 2e6 * (label == PADDING)).argsort(dim=1, stable=True)
    return label.gather(1, order), edges.gather(1, order[..., None].expand_as(edges))


def _usable(layout: Layout, kit: Kit) -> bool:
    count = len(layout.elements)
    return 0 < count == len(layout.placed) <= MAX_TOKENS and UNLABELLED not in to_numbers(layout.elements, kit)


def _crowded(layouts: Sequence[Layout]) -> list[Layout]:
    """Long layouts for data that has none, made by cutting the tallest elements of the commonest label in two."""
    if any(len(layout.elements) > USUAL_MAX_TOKENS for layout in layouts):
        return []
    rng, made = np.random.default_rng(0), []
    commonest = Counter(element.label for layout in layouts for element in layout.elements).most_common(1)[0][0]
    for layout in sorted(layouts, key=lambda layout: -len(layout.elements))[: len(layouts) // 16]:
        whole = [element for element in layout.elements if element.label != commonest]
        parts = [element for element in layout.elements if element.label == commonest]
        for _ in range(rng.integers(USUAL_MAX_TOKENS + 1, MAX_TOKENS + 1) - len(layout.elements) if parts else 0):
            parts.sort(key=lambda element: element.bounds.height)
            tallest = parts.pop()
            x, y, width, height = tallest.bounds
            cut, gap = height * rng.uniform(0.3, 0.7), min(0.004 * layout.height, 0.1 * height)
            parts += [tallest.at(Box(x, y, width, cut)), tallest.at(Box(x, y + cut + gap, width, height - cut - gap))]
        made.append(layout.with_elements(whole + parts))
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


def augment_plans(plans: Batch, kit: Kit, share: float) -> Batch:
    """Turns, mirrors and bends that keep walls straight. The network is told of bends, and when north is not up."""
    label, edges, style, _, scale = plans

    def chance(share: float) -> Tensor:
        return torch.rand(len(label), 1, device=label.device) < share

    side = label - len(kit.labels)
    wall, door = (side >= 0) & (side < ENTRANCE), side == ENTRANCE
    turned = chance(share * 0.8)
    transposed, flips = turned & chance(0.5), torch.cat([chance(0.5), turned & chance(0.5)], 1)
    edges = torch.where(transposed[..., None], edges[..., [1, 0, 3, 2]], edges)
    side, scale = torch.where(transposed, side ^ 1, side), torch.where(transposed, scale.flip(1), scale)
    edges = torch.where(flips[:, None].repeat(1, 1, 2), 1 - edges.roll(2, -1), edges)
    side = torch.where(flips.gather(1, side % 2), side ^ 2, side)
    label = torch.where(wall, side + len(kit.labels), label)
    label = torch.where((wall & chance(NO_OUTLINE)) | (door & chance(NO_DOOR)), PADDING, label)

    bent = chance(share * 0.6)
    bend = (torch.rand(len(label), 2, 2, device=label.device) - 0.5).repeat(1, 1, 2) * bent[..., None] / 2
    edges = edges + sum(bend[:, k - 1 : k] * (k * math.pi * edges).sin() / (k * math.pi) for k in (1, 2))
    warp = bent[:, 0] + 2 * (transposed[:, 0] | flips[:, 1])
    return Batch(*_in_order(label, edges, kit), style * ~chance(ANY_STYLE)[:, 0], warp, scale)
