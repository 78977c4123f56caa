"""Real layouts as graphs, the weak labels between them, and loosened copies of them."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, rand, randn, where

from layoutstudio.engine.matching.graphs import FIRST_SPARE, HIDDEN, LABEL_NUMBERS, PADDING, LabelNumbering, stack
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.model import Layout

from .network import GraphBatch

MAX_GRAPH_NODES, MAX_LAYOUTS, MIN_LAYOUTS = 40, 12_000, 8
SIDE = 40  # of the raster that pixel IoU is taken on
NEIGHBOURS = 400


class GraphCorpus:
    """One kit's layouts, with the likeness of every pair."""

    def __init__(self, layouts: Sequence[Layout], kit: str, vocabulary: LabelNumbering) -> None:
        usable = [layout for layout in layouts if 2 <= len(layout.placed) <= MAX_GRAPH_NODES]
        if len(usable) < MIN_LAYOUTS:
            raise LayoutError(
                f"the matcher needs {MIN_LAYOUTS} {kit} layouts of 2 to {MAX_GRAPH_NODES} elements, not {len(usable)}"
            )
        order = torch.randperm(len(usable), generator=torch.Generator().manual_seed(0)).tolist()
        # Keep first what is worth most: layouts with a topic, then those whose boxes were not rounded.
        order.sort(
            key=lambda i: ("topic" not in usable[i].extra, str(usable[i].extra.get("source")).startswith("grid"))
        )
        layouts = [usable[index] for index in order[:MAX_LAYOUTS]]
        self.graphs = GraphBatch(
            *map(torch.tensor, stack([vocabulary.graph(layout, find_kit(kit)) for layout in layouts], MAX_GRAPH_NODES))
        )
        overlap = pixel_iou(self.graphs)
        self.likeness = likeness(overlap, self.graphs, [layout.extra.get("topic") for layout in layouts])
        most = min(NEIGHBOURS, len(layouts) - 1)
        self.nearest = self.likeness.topk(most + 1).indices[:, 1:]
        closest = overlap.fill_diagonal_(0).topk(min(8, most))
        self.overlapping = closest.indices
        self.has_twin = (closest.values[:, 0] > 0.5) + 0.1  # labels are transferred between like layouts

    def __len__(self) -> int:
        return len(self.likeness)

    def take(self, rows: Tensor) -> GraphBatch:
        return GraphBatch(*(field[rows] for field in self.graphs))

    def neighbour(self, rows: Tensor, within: int) -> Tensor:
        return self.nearest[rows, torch.randint(min(within, self.nearest.shape[1]), rows.shape)]


def pixel_iou(graphs: GraphBatch) -> Tensor:
    """The paper's weak label (its section 3.4): IoU of rasters with a channel for each label."""
    cells, edges = (torch.arange(SIDE) + 0.5) / SIDE, graphs.shape[..., :4]
    centre, reach = (edges[..., :2] + edges[..., 2:]) / 2, ((edges[..., 2:] - edges[..., :2]) / 2).clamp(min=0.5 / SIDE)
    across, down = ((cells - centre[..., None]).abs() <= reach[..., None]).float().unbind(2)
    shared = torch.zeros(len(edges), len(edges))
    for number in graphs.label[graphs.label != PADDING].unique():
        mine = graphs.label == number
        rows = mine.any(1).nonzero()[:, 0]
        raster = ((down[rows] * mine[rows, :, None]).transpose(1, 2) @ across[rows]).clamp(max=1).flatten(1)
        shared[rows[:, None], rows] += raster @ raster.T
    own = shared.diagonal().clone()
    return shared / (own[:, None] + own - shared + 1e-6)


def likeness(overlap: Tensor, graphs: GraphBatch, topics: Sequence[str | None]) -> Tensor:
    """Pixel IoU, with a part for holding the same things and, where some layouts have one, for sharing a topic."""
    counts = F.one_hot(graphs.label + 1, LABEL_NUMBERS + 1)[..., 1:].sum(1).float()
    counts = counts[:, counts.any(0)]
    bag = counts.log1p() * (0.3 - (counts > 0).float().mean(0).clamp(min=0.03).log())  # rare labels say more
    apart, totals = torch.cdist(bag, bag, p=1), bag.sum(1)
    inventory = 1 - 2 * apart / (totals[:, None] + totals + apart)  # the weighted Jaccard index
    known = [row for row, topic in enumerate(topics) if topic]
    if len(known) < 100:
        return 0.88 * overlap + 0.12 * inventory
    # Few layouts have a topic, so it is spread to all of them by kernel ridge regression.
    names, kernel = sorted({topics[row] or "" for row in known}), (overlap[:, known] + inventory[:, known]) / 2
    hot = F.one_hot(torch.tensor([names.index(topics[row] or "") for row in known])).float()
    belief = F.normalize(
        (kernel @ torch.linalg.solve(kernel[known] + 0.5 * torch.eye(len(known)), hot)).clamp(min=0) ** 2
    )
    return 0.66 * overlap + 0.16 * inventory + 0.18 * belief @ belief.T


def _only(graphs: GraphBatch, kept: Tensor, edges: Tensor) -> tuple[GraphBatch, Tensor]:
    """The kept nodes, moved to the front, and where each came from."""
    origin = (~kept).long().argsort(dim=1, stable=True)
    shape = torch.cat([edges, torch.zeros_like(edges[..., :1]), graphs.shape[..., 5:]], -1) * kept[..., None]
    label, group = where(kept, graphs.label, PADDING).gather(1, origin), (graphs.group * kept).gather(1, origin)
    return GraphBatch(label, group, shape.gather(1, origin[..., None].expand(-1, -1, 6)), graphs.kit), origin


def _loosened(edges: Tensor, noise_scale: Tensor) -> Tensor:
    B, N = edges.shape[:2]
    low = (edges[..., :2] + randn(B, N, 2) * 0.016 * noise_scale).clamp(0, 0.99)
    size = (edges[..., 2:] - edges[..., :2]).clamp(min=0) * (1 + randn(B, N, 2) * 0.09 * noise_scale).clamp(0.6, 1.4)
    return torch.cat([low, (low + size).clamp(max=1)], -1)


def _drifted(edges: Tensor, noise_scale: Tensor) -> Tensor:
    """Some stretches of the canvas are remembered as longer than others, so neighbours move together."""
    amount = randn(len(edges), 1, 2, 2).repeat(1, 1, 2, 1) * torch.tensor([0.012, 0.025] * 2)[:, None]
    waves = (edges[..., None] * torch.tensor([1.0, 2.0]) * torch.pi).sin()
    return edges + (waves * amount).sum(-1) * noise_scale


def _misremembered(graphs: GraphBatch) -> GraphBatch:
    """A few elements are taken for another kind of thing, and a few are put in another place."""
    (B, N), real, edges = graphs.label.shape, graphs.label != PADDING, graphs.shape[..., :4]
    rate = (rand(B, 1) * 0.2 - 0.06).clamp(min=0)
    confused, strayed = (rand(2, B, N) < rate) & real
    label = where(confused, graphs.label[real][torch.randint(int(real.sum()), (B, N))], graphs.label)
    group = ((label[:, :, None] == label[:, None]).float().argmax(2) + 1) * real
    shift = (randn(B, N, 2) * 0.25).clamp(-edges[..., :2], 1 - edges[..., 2:]) * strayed[..., None]
    shape = torch.cat([edges + shift.repeat(1, 1, 2), graphs.shape[..., 4:]], -1)
    return GraphBatch(label, group, shape, graphs.kit)


def sketches(graphs: GraphBatch) -> tuple[GraphBatch, Tensor]:
    """Each layout as drawn from memory: partial, uneven, loose and partly wrong. Its matches are known."""
    (B, N), real = graphs.label.shape, graphs.label != PADDING
    count = (real.sum(1, keepdim=True) * (0.4 + 0.6 * rand(B, 1))).ceil()
    kept = real & ((rand(B, N) + ~real).argsort(1).argsort(1) < count)
    noise_scale = where(rand(B, 1, 1) < 0.15, rand(B, 1, 1) * 0.4, 0.4 + 1.8 * rand(B, 1, 1) ** 1.5)
    squeeze = rand(B, 1, 2) * 0.24 * noise_scale.clamp(max=1)
    edges = _drifted(graphs.shape[..., :4], noise_scale)
    edges = edges * (1 - squeeze).repeat(1, 1, 2) + (squeeze * rand(B, 1, 2)).repeat(1, 1, 2)
    loose, origin = _only(graphs, kept, _loosened(edges, noise_scale))
    return _misremembered(loose), origin


def parts(graphs: GraphBatch) -> tuple[GraphBatch, Tensor]:
    """A few neighbouring elements of each layout, often moved elsewhere."""
    (B, _), real, edges = graphs.label.shape, graphs.label != PADDING, graphs.shape[..., :4]
    seed = edges[torch.arange(B), torch.multinomial(real.float(), 1)[:, 0], None]
    away = ((edges - seed).abs() * torch.tensor([0.3, 1, 0.3, 1])).sum(-1) + 9 * ~real
    kept = real & (away.argsort(1).argsort(1) < torch.randint(1, 8, (B, 1)))
    low, high = (
        (edges[..., :2] + ~kept[..., None]).amin(1, keepdim=True),
        (edges[..., 2:] * kept[..., None]).amax(1, keepdim=True),
    )
    shift = (rand(B, 1, 2) * (1 - high + low) - low) * (rand(B, 1, 2) < torch.tensor([0.3, 0.6]))
    return _only(graphs, kept, _loosened(edges + shift.repeat(1, 1, 2), rand(B, 1, 1) * 0.5))


def hidden(graphs: GraphBatch, keep_groups: bool, share: Tensor | float = 1) -> GraphBatch:
    gone = (rand(graphs.label.shape) < share) & (graphs.label != PADDING)
    return graphs._replace(label=where(gone, HIDDEN, graphs.label), group=graphs.group * (~gone | keep_groups))


def as_unknown_kit(graphs: GraphBatch) -> GraphBatch:
    """As from a kit that the network has never seen."""
    spare = FIRST_SPARE + torch.randperm(LABEL_NUMBERS) % (LABEL_NUMBERS - FIRST_SPARE)
    return graphs._replace(label=where(graphs.label > HIDDEN, spare[graphs.label], graphs.label), kit=graphs.kit * 0)


def mirrored(graphs: GraphBatch, flip: Tensor) -> GraphBatch:
    """`flip` [B, 2] says which axes."""
    edges = where(flip[:, None].repeat(1, 1, 2), 1 - graphs.shape[..., :4].roll(2, -1), graphs.shape[..., :4])
    return graphs._replace(shape=torch.cat([edges, graphs.shape[..., 4:]], -1))
