"""How layouts become tokens and are augmented: the one place where training tells kinds of kit apart."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from layoutstudio.engine.tokens import (
    ENTRANCE,
    MAX_TOKENS,
    MAX_WALL_TOKENS,
    USUAL_MAX_TOKENS,
    Floats,
    Ints,
    plan_context,
    plan_size,
    screen_size,
    to_edges,
    to_numbers,
)
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Layout

from .batch import PADDING, LayoutBatch, in_reading_order

# How often a layout gets each `Task`: complete, arrange, place, refine and count.
TASK_SHARES = 0.46, 0.09, 0.08, 0.13, 0.24
WHOLE_SCREEN_TASKS, CROP_TASKS = (0.48, 0.22, 0.08, 0.08, 0.14), (0.03, 0.01, 0.01, 0.13, 0.82)
NO_OUTLINE, NO_DOOR, ANY_STYLE = 0.08, 0.2, 0.5  # the shares of plans that are shown so


class BoxEncoding:
    """Boxes on a canvas, which are shrunk, shifted and mirrored."""

    max_tokens = MAX_TOKENS

    def __init__(self, kit: Kit) -> None:
        self.kit = kit

    def frame(self, layout: Layout) -> Box:
        """What coordinates are shares of."""
        return layout.canvas

    def size(self, layout: Layout) -> tuple[float, float]:
        """The real size that the network is told."""
        return screen_size(self.kit, self.frame(layout))

    def tokens(self, layout: Layout) -> tuple[Ints, Floats]:
        edges = to_edges([element.bounds for element in layout.elements], self.frame(layout))
        return to_numbers(layout.elements, self.kit), edges

    def task_shares(self, style: Tensor) -> Tensor:
        """[B, tasks] for layouts of these styles."""
        return torch.tensor(TASK_SHARES, device=style.device).expand(len(style), -1)

    def default_style(self, aspect: float) -> int:
        return self.kit.style(aspect).number

    def long_layouts(self, layouts: Sequence[Layout]) -> list[Layout]:
        """Synthetic layouts of many elements, for data that has none. Halving a picture's elements makes none."""
        return [] if self.kit.overlaps else _with_split_elements(layouts)

    def augment(self, batch: LayoutBatch, cell: Tensor, share: float) -> LayoutBatch:
        """Changes this share of the layouts. `cell` [B] is the step of the grid that each was rounded to, or 0."""
        off_grid = (torch.rand(len(cell), 1, 2, device=cell.device) - 0.5) * cell[:, None, None]
        edges, warp = _augment_boxes((batch.edges + off_grid.repeat(1, 1, 2)).clamp(0, 1), share)
        return batch._replace(edges=edges, warp=warp)


class ScreenEncoding(BoxEncoding):
    """Boxes in true pixels. `training/screens` has varied them already, in ways that keep their sizes true."""

    def task_shares(self, style: Tensor) -> Tensor:
        """Crops of real pages are there to teach naming. What is proposed is learnt from whole screens."""
        return torch.tensor([WHOLE_SCREEN_TASKS, CROP_TASKS], device=style.device)[(style > 0).long()]

    def augment(self, batch: LayoutBatch, cell: Tensor, share: float) -> LayoutBatch:
        return batch


class PlanEncoding(BoxEncoding):
    """Rooms within an outline, whose walls and front door are tokens too."""

    max_tokens = MAX_TOKENS + MAX_WALL_TOKENS + 1

    def frame(self, layout: Layout) -> Box:
        return layout.frame

    def size(self, layout: Layout) -> tuple[float, float]:
        return plan_size(layout, self.kit, self.frame(layout))

    def tokens(self, layout: Layout) -> tuple[Ints, Floats]:
        rooms, edges = super().tokens(layout)
        walls, places = plan_context(layout, self.kit, layout.frame)
        return np.r_[rooms, walls], np.vstack([edges, places])

    def default_style(self, aspect: float) -> int:
        return 0  # any region

    def long_layouts(self, layouts: Sequence[Layout]) -> list[Layout]:
        return []

    def augment(self, batch: LayoutBatch, cell: Tensor, share: float) -> LayoutBatch:
        return _augment_plans(batch, self.kit, share) if share else batch._replace(style=0 * batch.style)


def encoding_of(kit: Kit) -> BoxEncoding:
    return (PlanEncoding if kit.tiles else ScreenEncoding if kit.viewports else BoxEncoding)(kit)


def _with_split_elements(layouts: Sequence[Layout]) -> list[Layout]:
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


def _augment_boxes(edges: Tensor, share: float) -> tuple[Tensor, Tensor]:
    """Shrinks, shifts and mirrors, which keep edges aligned and boxes apart. Also returns which was done."""

    def rand(*shape: int) -> Tensor:
        return torch.rand(len(edges), *shape, device=edges.device)

    on = rand() < share
    shrink, flip = rand(1, 2) * 0.25 * on[:, None, None], (rand(2) < 0.3) & on[:, None]
    edges = edges * (1 - shrink).repeat(1, 1, 2) + (shrink * rand(1, 2)).repeat(1, 1, 2)
    edges = torch.where(flip[:, None].repeat(1, 1, 2), 1 - edges.roll(2, -1), edges)
    return edges, on * (1 + flip[:, 0] + 2 * flip[:, 1])


def _augment_plans(plans: LayoutBatch, kit: Kit, share: float) -> LayoutBatch:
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
    return LayoutBatch(*in_reading_order(label, edges, kit), style * ~chance(ANY_STYLE)[:, 0], warp, scale)
