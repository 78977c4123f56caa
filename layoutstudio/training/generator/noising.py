"""The forward process: gives each layout of a batch one task, and noises what that task is to find."""

from collections.abc import Iterator
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, where

from layoutstudio.engine.tokens import CONTEXT, REGION, Task, slot_key

from .batch import PADDING, LayoutBatch
from .network import TaskInputs, network_coordinates

WITH_REGION = 0.15


class NoisedBatch(NamedTuple):
    """The denoiser's inputs and targets for a batch of layouts."""

    # For each token, [B, N, ...]:
    label: Tensor
    clean: Tensor
    x: Tensor
    sigma: Tensor
    belief: Tensor
    evidence: Tensor  # log-likelihood of each label, given the noisy one-hot
    unnamed: Tensor  # is its label to be found?
    slot: Tensor
    valid: Tensor
    # For each layout, [B, ...]:
    scale: Tensor
    level: Tensor
    task: Tensor
    style: Tensor
    warp: Tensor
    missing: Tensor

    @property
    def inputs(self) -> TaskInputs:
        count = self.missing * (self.task != Task.COUNT)
        return TaskInputs(self.slot, self.valid, self.task, self.scale, self.style, count, self.warp)

    def chunks(self, count: int) -> Iterator["NoisedBatch"]:
        """Groups of like length with the padding cut away, which is most of the work on a CPU."""
        length, first_whole = self.valid.sum(1), self._fields.index("scale")
        tokens = (~self.valid).long().argsort(dim=1, stable=True)
        for rows in (length * where(self.task == Task.COUNT, -1, 1)).argsort().chunk(count):
            kept = tokens[rows, : max(int(length[rows].max()), 1)]
            yield NoisedBatch(
                *(field[rows[:, None], kept] for field in self[:first_whole]),
                *(field[rows] for field in self[first_whole:]),
            )


def rank(key: Tensor) -> Tensor:
    return key.argsort(dim=-1, stable=True).argsort(dim=-1)


def add_noise(batch: LayoutBatch, labels: int, task_shares: Tensor) -> NoisedBatch:
    """`task_shares` [B, tasks] is how likely each layout is to get each task."""
    with batch.label.device:
        return _add_noise(batch, labels, task_shares)


def _add_noise(batch: LayoutBatch, labels: int, task_shares: Tensor) -> NoisedBatch:
    rand, randn = torch.rand, torch.randn
    label, edges = F.pad(batch.label, (0, 1), value=PADDING), F.pad(batch.edges, (0, 0, 0, 1))  # room for a region
    (B, N), real = label.shape, (label != PADDING) & (label < labels)
    task = torch.multinomial(task_shares, 1)[:, 0]
    completing, counting = (task == Task.COMPLETE)[:, None], (task == Task.COUNT)[:, None]
    placing, refining = (task == Task.PLACE)[:, None], (task == Task.REFINE)[:, None]
    free = _not_yet_drawn(real, completing | counting, counting)

    # With a region, what is missing lies inside it. Undrawn elements outside it are dropped at times.
    region, inside = _region(edges, real)
    has_region = (completing | counting) & (rand(B, 1) < WITH_REGION)
    real = real & ~(has_region & free & ~inside & (rand(B, 1) < 0.6))
    free = where(has_region, inside & (free | (rand(B, 1) < 0.8)), free)
    label[:, -1], edges[:, -1] = where(has_region[:, 0], labels + REGION, PADDING), region
    valid = real & ~(free & counting) | (label >= labels)
    clean = network_coordinates(edges)

    # Slots follow only what the user gave (label, then size), with ties in reading order, so they leak nothing.
    sized = placing & (rand(B, N) < where(rand(B, 1) < 0.7, 1.0, rand(B, 1)))
    key = slot_key(label * ~completing, (edges[..., 2:] - edges[..., :2]) * sized[..., None])
    slot = (rank(key + 1e7 * ~free) + 1) * (free & ~refining)

    level = where(refining[:, 0], (rand(B) * 3.2 - 5.3).exp(), (randn(B) * 1.5 - 1.4).exp().clamp(0.004, 5))
    level = where(counting[:, 0], 1.0, level)
    t = level[:, None, None]
    unknown, noise = free[..., None] & ~(sized[..., None] & (torch.arange(6) >= 4)), randn(B, N, 6)
    # A hand misses each edge on its own, and snapping has already put some of them right.
    missed = rand(B, N, 4) > rand(B, 1, 1) * 0.7 * (rand(B, 1, 1) < 0.25)
    slip = noise[..., :4] * missed
    noise = where(refining[..., None], torch.cat([slip, slip[..., 2:] - slip[..., :2]], -1), noise)
    unknown = unknown & (~refining[..., None] | torch.cat([missed, missed[..., :2] | missed[..., 2:]], -1))
    sigma = t * unknown

    hot = (label[..., None] == torch.arange(labels + CONTEXT)).float()
    noisy = free & completing
    evidence = (2 * hot[..., :labels] + t * randn(B, N, labels)) * 2 / t**2 * noisy[..., None]
    belief = where(noisy[..., None], F.pad(evidence.softmax(-1), (0, CONTEXT)), hot)
    # COUNT learns to name bare boxes. The other tasks meet a few too, since users bring labels that the kit lacks.
    bare = real & ~free & (rand(B, N) < where(counting, rand(B, 1) ** 2 * 1.1, rand(B, 1) * 3 - 2.7))
    x = clean + sigma * noise
    return NoisedBatch(
        *(label, clean, x, sigma, belief * ~bare[..., None], evidence, noisy | bare, slot, valid),
        *(batch.scale, level, task, batch.style, batch.warp, free.sum(1)),
    )


def _not_yet_drawn(real: Tensor, usually: Tensor, may_be_done: Tensor) -> Tensor:
    """The user has drawn a random subset so far, or the top of the page, or nothing."""
    (B, N), rand = real.shape, torch.rand
    count = real.sum(1, keepdim=True)
    share = rand(B, 1) * where(rand(B, 1) < 0.35, 0.1, 1.0) * (rand(B, 1) < where(usually, 0.87, 0.25))
    drawn = torch.minimum((share * (count + 1)).ceil(), where(may_be_done, count, count - 1))
    return real & (rank(where(rand(B, 1) < 0.3, torch.arange(N) / N, rand(B, N)) + 2 * ~real) >= drawn)


def _region(edges: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
    """A rectangle dragged loosely around two random elements, and the elements wholly inside it."""
    B = len(edges)
    picked = torch.multinomial(real.float(), 2, replacement=True)
    pair = edges[torch.arange(B)[:, None], picked]
    margin = torch.rand(B, 4) ** 2 * 0.15
    low, high = (pair[..., :2].amin(1) - margin[:, :2]).clamp(0, 1), (pair[..., 2:].amax(1) + margin[:, 2:]).clamp(0, 1)
    inside = (edges[..., :2] >= low[:, None] - 1e-5).all(-1) & (edges[..., 2:] <= high[:, None] + 1e-5).all(-1)
    return torch.cat([low, high], -1), inside & real
