"""The denoiser: a transformer over a layout's elements, after LACE's (its appendix B.3).

An element is a label and six numbers in -1..1: left, top, right, bottom, width, height.
Shapes: B layouts, N tokens, C labels.
"""

import math
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from layoutstudio.engine.tokens import BINS, CONTEXT

SLOTS = 65
FREQUENCIES = 24
HEAD_WIDTH = 32


class DenoiserSize(NamedTuple):
    """The denoiser's width, its number of blocks, and the width of their feed-forward layers."""

    width: int = 256
    layers: int = 4
    hidden: int = 768


class TaskInputs(NamedTuple):
    """What stays the same through one run of the sampler."""

    slot: Tensor  # [B, N] 1, 2, ... for the elements being placed; 0 for the rest, and for all in REFINE
    valid: Tensor  # [B, N] false for padding
    task: Tensor  # [B]
    scale: Tensor  # [B, 2] log of the real width and height in tens of metres; zeros for kits with no real size
    style: Tensor  # [B]
    sought: Tensor  # [B] how many are being placed; 0 in COUNT
    warp: Tensor  # [B] which augmentation was applied; 0 when sampling


class Estimate(NamedTuple):
    """The previous step's estimate of the clean layout, fed back in."""

    mean: Tensor  # [B, N, 6]
    spread: Tensor  # [B, N, 6]
    labels: Tensor  # [B, N, C]
    present: Tensor  # [B] 0 where there is no estimate yet


class DenoiserOutput(NamedTuple):
    """The denoiser's output."""

    bins: Tensor  # [B, N, 6, BINS] logits of each clean coordinate, before the evidence of its noisy value
    labels: Tensor  # [B, N, C] logits, likewise
    missing: Tensor  # [B, SLOTS] logits of the number of missing elements


def network_coordinates(edges: Tensor) -> Tensor:
    """[..., 4] edges in 0..1 as the network's six numbers."""
    return torch.cat([edges, edges[..., 2:] - edges[..., :2]], -1) * 2 - 1


def fourier_features(x: Tensor, noise: Tensor, omega: Tensor) -> list[Tensor]:
    """Sines and cosines of x, the fine ones faded out where x is too noisy for them to mean anything."""
    angle = x[..., None] * omega
    fade = (noise.square()[..., None] * (-0.125 * omega.square())).clamp(min=-20).exp()  # denormals are slow
    return [angle.sin() * fade, angle.cos() * fade]


class DenoiserBlock(nn.Module):
    """A pre-norm transformer block whose attention takes an additive bias."""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.norm1, self.norm2, self.dropout = nn.LayerNorm(width), nn.LayerNorm(width), dropout
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, hidden), nn.Linear(hidden, width)
        self.heads = width // HEAD_WIDTH

    def forward(self, h: Tensor, bias: Tensor) -> Tensor:
        q, k, v = self.qkv(self.norm1(h)).unflatten(-1, (3 * self.heads, HEAD_WIDTH)).transpose(1, 2).chunk(3, 1)
        attention = (q @ k.transpose(2, 3) * HEAD_WIDTH**-0.5 + bias).softmax(-1)
        h = h + self.drop(self.out((attention @ v).transpose(1, 2).flatten(2)))
        return h + self.drop(self.down(F.relu(self.up(self.norm2(h)))))

    def drop(self, h: Tensor) -> Tensor:
        """Dropout with one mask for all the layouts: drawing one for each takes a quarter of a step on a CPU."""
        return h * F.dropout(torch.ones_like(h[0]), self.dropout) if self.training else h


class Denoiser(nn.Module):
    """Predicts clean boxes and labels from noisy ones, and how many elements a layout lacks."""

    omega: Tensor
    centres: Tensor
    basis: Tensor

    def __init__(self, labels: int, width: int = 256, layers: int = 4, hidden: int = 768, dropout: float = 0.1) -> None:
        super().__init__()
        self.labels, self.size = labels, DenoiserSize(width, layers, hidden)
        self.register_buffer("omega", torch.logspace(0, math.log10(200), FREQUENCIES), persistent=False)
        self.register_buffer("centres", torch.linspace(-1, 1, BINS), persistent=False)
        angle = self.omega[:, None] * self.centres
        self.register_buffer("basis", torch.cat([angle.sin(), angle.cos()]), persistent=False)

        # A token's noisy box, label and context; then the last estimate of its box and label.
        self.input_parts = [6 * (2 * FREQUENCIES + 2), labels, CONTEXT, 6 * (FREQUENCIES + 2), labels]
        self.embed = nn.Linear(sum(self.input_parts), width)
        self.setting = nn.Sequential(nn.Linear(19, width), nn.ReLU(), nn.Linear(width, width))
        self.pair = nn.Sequential(nn.Linear(16, 32), nn.ReLU(), nn.Linear(32, width // HEAD_WIDTH * 2))
        tables = [nn.Embedding(rows, width) for rows in (SLOTS, SLOTS, 5, 4, 8)]
        self.slot, self.count, self.task, self.style, self.warp = tables
        self.blocks = nn.ModuleList(DenoiserBlock(width, hidden, dropout) for _ in range(layers))
        self.norm = nn.LayerNorm(width)
        self.box = nn.Linear(width, 6 * 2 * FREQUENCIES)
        self.label, self.missing = nn.Linear(width, labels), nn.Linear(width, SLOTS)
        self.prior = nn.Parameter(torch.zeros(6, BINS))
        nn.init.zeros_(self.box.weight)
        for table in tables:
            nn.init.normal_(table.weight, std=0.2)

    def forward(
        self, x: Tensor, sigma: Tensor, belief: Tensor, level: Tensor, inputs: TaskInputs, estimate: Estimate
    ) -> DenoiserOutput:
        """x [B, N, 6] is noisy by sigma (0 where known, else `level` [B]); belief [B, N, C + CONTEXT] is its label."""
        on = estimate.present[:, None, None]
        plain = torch.stack([x / (sigma.square() + 0.25).sqrt(), (sigma == 0).to(x.dtype)], -1)
        now = torch.cat([*fourier_features(x, sigma, self.omega), plain], -1).flatten(2)
        plain = torch.stack([estimate.mean * 2, (estimate.spread + 0.003).log() / 3], -1)
        before = torch.cat([*fourier_features(estimate.mean, estimate.spread, self.omega[::2]), plain], -1).flatten(2)
        h = self.embed(torch.cat([now, belief * 4, before * on, estimate.labels * (4 * on)], -1))
        h = F.pad(h + self.slot(inputs.slot), (0, 0, 1, 0))  # token 0 stands for the whole layout
        h = h + self._whole(level, inputs)[:, None]

        biases = self._gap_bias(torch.where(on > 0, estimate.mean, x), inputs.valid).chunk(2, 1)
        for depth, block in enumerate(self.blocks):
            h = block(h, biases[depth % 2])
        h = self.norm(h)

        # The bins are spelt in the same waves as the input, so lining up with a neighbour is a linear map.
        tokens = h[:, 1:]
        weights = self.box(tokens).unflatten(-1, (6, 2 * FREQUENCIES))
        with torch.autocast(x.device.type, enabled=False):
            bins = weights.float() @ self.basis + self.prior * 4
        return DenoiserOutput(bins, self.label(tokens).float(), self.missing(h[:, 0]).float())

    def _whole(self, level: Tensor, inputs: TaskInputs) -> Tensor:
        log_level = level.log()[:, None]
        angle = log_level * (self.omega[:16:2] / 4)
        setting = self.setting(torch.cat([angle.sin(), angle.cos(), log_level / 3, inputs.scale * 2], -1))
        told = self.task(inputs.task) + self.style(inputs.style) + self.count(inputs.sought)
        return setting + told + self.warp(inputs.warp)

    def _gap_bias(self, near: Tensor, valid: Tensor) -> Tensor:
        """The gaps between two elements' edges bias their attention: this is what teaches "do not collide"."""
        low, high = near[..., :2] * 50, near[..., 2:4] * 50
        gap = torch.cat([low, low, high, high], -1)[:, None] - torch.cat([low, high, low, high], -1)[:, :, None]
        size = (gap.abs() + (gap * gap + 1).sqrt()).log() / 2  # asinh, which CUDA's provider lacks
        bias = F.pad(self.pair(torch.cat([gap.sign() * size, size - 1], -1)).permute(0, 3, 1, 2), (1, 0, 1, 0))
        return bias + F.pad(valid.to(bias.dtype) - 1, (1, 0))[:, None, None] * 1e4

    def posterior(self, bins: Tensor, x: Tensor, sigma: Tensor) -> Tensor:
        """Logits of the clean coordinate: the network's prior times the exact likelihood of the noisy value."""
        distance = x[..., None] - self.centres
        return bins + distance * distance * (-0.5 / (sigma.square() + 1e-5))[..., None]

    def moments(self, logits: Tensor, x: Tensor, sigma: Tensor) -> tuple[Tensor, Tensor]:
        """The mean and variance of each coordinate. Known ones keep their value."""
        powers = torch.stack([self.centres, self.centres.square()], -1)
        with torch.autocast(x.device.type, enabled=False):
            mean, square = (logits.softmax(-1) @ powers).unbind(-1)
        variance = (square - mean * mean).clamp(min=0) + 1e-5
        return torch.where(sigma > 0, mean, x), variance * (sigma > 0)


def denoiser_from(state: dict[str, Tensor]) -> Denoiser:
    (hidden, width), layers = state["blocks.0.up.weight"].shape, sum(name.endswith("qkv.bias") for name in state)
    net = Denoiser(len(state["label.bias"]), width, layers, hidden)
    net.load_state_dict(state)
    return net.eval()
