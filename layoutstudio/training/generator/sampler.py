"""The reverse process, as the two modules that are exported to ONNX. `engine/generation/generator.py` feeds them."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from layoutstudio.engine.tokens import CONTEXT, Task

from .network import Denoiser, Estimate, TaskInputs


class CountAndLabel(nn.Module):
    """One look at what is drawn: the probability of each label for each box, and of each number of missing elements."""

    def __init__(self, net: Denoiser) -> None:
        super().__init__()
        self.net = net

    def forward(
        self, known: Tensor, hot: Tensor, valid: Tensor, scale: Tensor, style: Tensor, warp: Tensor
    ) -> tuple[Tensor, Tensor]:
        zero, sigma = torch.zeros_like(style), torch.zeros_like(known)
        inputs = TaskInputs(
            torch.zeros_like(valid, dtype=torch.long), valid, zero + Task.COUNT.value, scale, style, zero, warp
        )
        nothing = Estimate(known, sigma, hot[..., : self.net.labels], zero.float())
        predicted = self.net(known, sigma, hot, zero + 1.0, inputs, nothing)
        return predicted.labels.softmax(-1), predicted.missing.softmax(-1)


class SamplerStep(nn.Module):
    """From one noise level to the next. Its first arguments after `index` are its state, and it returns the new one.

    x [B, N, 6] and y [B, N, C] are the noisy boxes and one-hot labels; the rest of the state is the last estimate.
    `schedule` [T, 4] holds each step's level, the next level, the bins' temperature and the scale of fresh noise.
    `allowed` [6, BINS] is added to the bins' logits, to keep boxes inside a region.
    """

    def __init__(self, net: Denoiser) -> None:
        super().__init__()
        self.net = net

    def forward(
        self,
        index: Tensor,
        x: Tensor,
        y: Tensor,
        mean: Tensor,
        spread: Tensor,
        names: Tensor,
        present: Tensor,
        schedule: Tensor,
        noise: Tensor,
        unknown: Tensor,
        unnamed: Tensor,
        hot: Tensor,
        allowed: Tensor,
        slot: Tensor,
        task: Tensor,
        scale: Tensor,
        style: Tensor,
        count: Tensor,
    ) -> tuple[Tensor, ...]:
        net = self.net
        level, following, temperature, noise_scale = schedule.index_select(0, index).unbind(1)
        noise = noise.index_select(0, index)[0]
        evidence, sigma = y * (2 / level.square()), unknown * level
        belief = torch.where(unnamed, F.pad(evidence.softmax(-1), (0, CONTEXT)), hot)
        inputs = TaskInputs(slot, slot >= 0, task, scale, style, count, torch.zeros_like(task))
        predicted = net(x, sigma, belief, level.expand(x.shape[0]), inputs, Estimate(mean, spread, names, present))
        names = torch.where(unnamed, (predicted.labels + evidence).softmax(-1), hot[..., : net.labels])
        mean, variance = net.moments(net.posterior(predicted.bins + allowed, x, sigma) / temperature, x, sigma)

        # An ancestral step, which measures clearly better here than a deterministic one.
        keep = (following / level).square()
        fresh = following * (1 - keep).sqrt()
        clean = consistent(mean, variance)
        x = torch.where(unknown > 0, clean + keep * (x - clean) + (noise_scale * fresh) * noise[..., :6], x)
        y = 2 * names + keep * (y - 2 * names) + fresh * noise[..., 6:]
        return x, y, mean, variance.sqrt(), names, torch.ones_like(present)


def consistent(mean: Tensor, variance: Tensor) -> Tensor:
    """Makes right - left = width and bottom - top = height, moving the least certain of the three the most."""
    (low, high, size), variances = mean.chunk(3, -1), (variance + 1e-9).chunk(3, -1)
    excess = (high - low - size - 1) / (variances[0] + variances[1] + variances[2])
    return mean + torch.cat([excess, -excess, excess], -1) * variance
