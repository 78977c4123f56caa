"""The graph matching network (LayoutGMN, section 3). Shapes: B graphs or pairs, N nodes, D features.

Five rounds of propagation, as in the paper. The first two look at one graph alone, which gives the stored vector
that a search shortlists by; the last three attend across the pair.
"""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from layoutstudio.engine.matching.graphs import HIDDEN, KIT_NUMBERS, LABEL_NUMBERS, PADDING

WIDTH, MESSAGE, VECTOR = 96, 32, 64
ALONE, TOGETHER = 2, 3
TINY = 0.004  # added to sizes, so that a box of no size has a logarithm


class GraphBatch(NamedTuple):
    """A batch of `engine.matching.graphs.Graph`, as tensors."""

    label: Tensor
    group: Tensor
    shape: Tensor
    kit: Tensor

    @property
    def real(self) -> Tensor:
        return (self.label != PADDING).float()


class MatchTensors(NamedTuple):
    """The network's outputs for a batch of pairs."""

    distance: Tensor  # [B] symmetric, and 0 between equal layouts
    outside: Tensor  # [B] low if the first is a part of the second, wherever it lies
    attention: list[Tensor]  # for each round, [2B, N, N] log-weights: the first's nodes over the second's, then back


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def swapped(x: Tensor) -> Tensor:
    """A batch holds the first graph of each pair and then the second; this gives each its partner."""
    return x.unflatten(0, (2, -1)).flip(0).flatten(0, 1)


def closeness(gap: Tensor, scale: float) -> Tensor:
    """1 at no gap, falling off over `scale`."""
    return scale / (gap.abs() + scale)


def overlaps(a: Tensor, b: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """[B, N, N, 1] each: the IoU, and the shares of a's box and of b's that the other covers."""
    a, b = a[:, :, None], b[:, None]
    sides = F.relu(torch.minimum(a[..., 2:], b[..., 2:]) - torch.maximum(a[..., :2], b[..., :2]))
    shared, first, second = sides[..., :1] * sides[..., 1:], area(a) + 1e-6, area(b) + 1e-6
    return shared / (first + second - shared), shared / first, shared / second


def area(edges: Tensor) -> Tensor:
    return (edges[..., 2:3] - edges[..., :1]) * (edges[..., 3:] - edges[..., 1:2])


def lines(edges: Tensor) -> Tensor:
    """Edges, centre and log size, whose differences describe a pair of boxes."""
    low, high = edges[..., :2], edges[..., 2:]
    return torch.cat([edges, (low + high) / 2, (high - low + TINY).log()], -1)


def stretched(edges: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
    """The corner and the size of each graph's bounds, [B, 1, 4] each."""
    away = (1 - real[..., None]) * 9
    low, high = (edges[..., :2] + away).amin(1, keepdim=True), (edges[..., 2:] - away).amax(1, keepdim=True)
    return low.repeat(1, 1, 2), (high - low + 0.02).repeat(1, 1, 2)


def edge_features(graphs: GraphBatch) -> Tensor:
    """The paper's offsets, size ratios and IoU (its equation 1), plus what lines up and what shares a label."""
    edges, place = graphs.shape[..., :4], lines(graphs.shape[..., :4])
    gap = place[:, None] - place[:, :, None]
    same = (graphs.group[:, None] == graphs.group[:, :, None]) & (graphs.group[:, None] > 0)
    apart = edges.roll(2, -1)[:, None] - edges[:, :, None]
    parts = [gap[..., 4:6] * 3, gap[..., 6:] / 2, closeness(gap[..., :6], 0.01), closeness(gap[..., 6:], 0.1)]
    return torch.cat([*parts, closeness(apart, 0.03), *overlaps(edges, edges), same[..., None].float()], -1)


class PropagationRound(nn.Module):
    """Equations 2 to 4: messages along the edges, perhaps a matching vector from the other graph, and the update."""

    def __init__(self, crossing: bool) -> None:
        super().__init__()
        self.norm, self.ends = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * MESSAGE)
        self.update = mlp(WIDTH + MESSAGE + crossing * (WIDTH + MESSAGE + 4), 160, WIDTH)

    def forward(self, h: Tensor, codes: Tensor, real: Tensor, across: Tensor | None = None) -> Tensor:
        x = self.norm(h)
        to, sender = self.ends(x).chunk(2, -1)
        sender = sender + (real[..., None] - 1) * 1e4  # padding sends nothing
        messages = F.relu(codes + to[:, :, None] + sender[:, None]).sum(2) * real.sum(1)[:, None, None] ** -0.75
        return h + self.update(torch.cat([x, messages] if across is None else [x, messages, across], -1))


class CrossAttention(nn.Module):
    """Equations 5 and 6, with the two boxes' geometry added to the dot product of their codes."""

    def __init__(self) -> None:
        super().__init__()
        self.norm, self.keys = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * 48)
        self.pair, self.score = nn.Linear(17, MESSAGE), nn.Linear(MESSAGE, 1)

    def forward(self, h: Tensor, features: Tensor, tallies: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        x, evidence = self.norm(h), F.relu(self.pair(features))
        query, key = self.keys(x).chunk(2, -1)
        scores = query @ swapped(key).transpose(1, 2) / 7 + self.score(evidence)[..., 0] * 6
        log_attention = (scores + (swapped(real)[:, None] - 1) * 1e4).log_softmax(-1)
        attention = log_attention.exp()
        sureness = (attention * attention).sum(-1, keepdim=True)
        matched = (attention[:, :, None] @ evidence)[:, :, 0]
        return torch.cat([x - attention @ swapped(x), matched, sureness, tallies], -1), log_attention


def fitted(edges: Tensor, weights: Tensor) -> Tensor:
    """The boxes under the scale and shift, along each axis, that best lays them on those that they attend to."""
    own = weights.sum(2, keepdim=True) + 1e-6
    target, share = (weights @ swapped(edges) + 1e-6 * edges) / own, own / own.sum(1, keepdim=True)

    def mean(values: Tensor) -> Tensor:
        total = (values * share).sum(1, keepdim=True)
        return (total + total.roll(2, -1)) / 2

    here, there = edges - mean(edges), mean(target)
    return there + here * ((mean(here * (target - there)) + 0.002) / (mean(here * here) + 0.002)).clamp(0.5, 2.0)


class Aggregator(nn.Module):
    """Equation 7's gated sum, once by count and once by area."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.norm, self.gated, self.out = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * 128), mlp(2 * 128 + 2, 160, outputs)

    def forward(self, h: Tensor, graphs: GraphBatch) -> Tensor:
        gate, value = self.gated(self.norm(h)).chunk(2, -1)
        weights = torch.stack([graphs.real, graphs.real * (area(graphs.shape[..., :4])[..., 0] + 1e-4)], 1)
        totals = weights.sum(2, keepdim=True)
        pooled = (weights / totals) @ (gate.sigmoid() * value)
        return self.out(torch.cat([pooled.flatten(1) * 2, totals.log().flatten(1) / 2], -1))


class GraphMatchingNetwork(nn.Module):
    """LayoutGMN: an encoder for one graph, and cross-graph propagation for a pair."""

    omega: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("omega", torch.tensor([4.0, 10, 25, 60]), persistent=False)
        self.label, self.kit = nn.Embedding(LABEL_NUMBERS, WIDTH), nn.Embedding(KIT_NUMBERS, WIDTH)
        self.node, self.edge = mlp(8 + 8 * 8 + 4 + 3, 128, WIDTH), nn.Linear(20, MESSAGE)
        self.rounds = nn.ModuleList(PropagationRound(crossing=number >= ALONE) for number in range(ALONE + TOGETHER))
        self.crossings = nn.ModuleList(CrossAttention() for _ in range(TOGETHER))
        self.alone, self.together = Aggregator(2 * VECTOR), Aggregator(VECTOR)
        self.apart, self.outside = mlp(2 * VECTOR, 128, 1), mlp(2 * VECTOR, 64, 1)
        self.naming = nn.Linear(WIDTH, LABEL_NUMBERS)  # only a training aid: hidden nodes learn what they are
        for table in (self.label, self.kit):
            nn.init.normal_(table.weight, std=0.4)

    def encode(self, graphs: GraphBatch) -> Tensor:
        """[B, N, D] each node in its own graph."""
        edges, fill, real = graphs.shape[..., :4], graphs.shape[..., 4:5], graphs.real
        place, (corner, size) = lines(edges), stretched(edges, real)
        place = torch.cat([place[..., :6] * 2 - 1, place[..., 6:] / 2 + 1], -1)
        angle = (place[..., None] * (self.omega / 2)).flatten(2)
        extras = [
            (edges - corner) / size * 2 - 1,
            (fill > 0).float(),
            (1 - fill) * (fill > 0) * 4,
            graphs.shape[..., 5:] * 2,
        ]
        h = self.node(torch.cat([place * 2, angle.sin(), angle.cos(), *extras], -1))
        h = h + self.label(graphs.label.clamp(min=0)) + self.kit(graphs.kit)[:, None]
        codes = self.edge(edge_features(graphs)) * 3
        for propagate in list(self.rounds)[:ALONE]:
            h = propagate(h, codes, real)
        return h

    def vectors(self, h: Tensor, graphs: GraphBatch) -> Tensor:
        """[B, 2, VECTOR] of unit length: the layout's own, and the one that finds layouts which contain it."""
        return F.normalize(self.alone(h, graphs).unflatten(1, (2, VECTOR)), dim=-1)

    def match(self, h: Tensor, graphs: GraphBatch) -> tuple[MatchTensors, Tensor]:
        """Takes the first graph of each pair and then the second, encoded. Also returns the final nodes."""
        edges, real, label, partner = (
            graphs.shape[..., :4],
            graphs.real,
            graphs.label[:, :, None],
            swapped(graphs.label)[:, None],
        )
        same = ((label == partner) & (label > HIDDEN))[..., None].float()
        unknown = ((label == HIDDEN) | (partner == HIDDEN))[..., None].float()
        iou, covered, _ = overlaps(edges, swapped(edges))
        fixed = torch.cat([iou, covered, same, unknown, same * iou], -1)
        alike = (graphs.label[:, :, None] == graphs.label[:, None]).float().sum(2, keepdim=True)
        tallies = torch.cat(
            [
                (same * covered).sum(2).clamp(max=1) * 2,
                (same * iou).amax(2) * 2,
                ((same.sum(2) + 0.5) / (alike + 0.5)).log(),
            ],
            -1,
        )

        # Past the paper: each round first lays the graph over its partner, as well as the last round's attention can.
        corner, size = stretched(edges, real)
        laid, theirs = swapped(corner) + (edges - corner) / size * swapped(size), lines(swapped(edges))
        codes, attention, logs = self.edge(edge_features(graphs)) * 3, torch.zeros_like(iou[..., 0]), []
        for propagate, cross in zip(list(self.rounds)[ALONE:], self.crossings, strict=True):
            gap = theirs[:, None] - lines(laid)[:, :, None]
            mutual = torch.stack([attention, swapped(attention).transpose(1, 2)], -1)
            near = [closeness(gap[..., :6], 0.03), closeness(gap[..., 6:], 0.2), closeness(gap[..., 4:6], 0.2)]
            across, log_attention = cross(h, torch.cat([*near, fixed, mutual], -1) * 2 - 0.5, tallies, real)
            h, attention = propagate(h, codes, real, across), log_attention.detach().exp() * real[..., None]
            laid = fitted(edges, attention * swapped(attention).transpose(1, 2))
            logs.append(log_attention)

        first, second = self.together(h, graphs).unflatten(0, (2, -1)).unbind(0)
        difference = (first - second).abs()
        scale = F.softplus(self.apart(torch.cat([first + second, difference], -1)))[:, 0]
        return MatchTensors(
            scale * difference.sum(-1).tanh(), self.outside(torch.cat([first, second], -1))[:, 0].sigmoid(), logs
        ), h
