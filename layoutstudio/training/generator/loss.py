"""The training loss: cross-entropy of the clean bins, labels and count, plus LACE's constraints if asked for."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from layoutstudio.engine.tokens import BINS, Task

from . import constraints
from .exercises import Exercises
from .network import Denoiser, Guess


class Aesthetics(NamedTuple):
    """The weight of each of LACE's constraints beside our cross-entropies."""

    local_alignment: float = 0
    global_alignment: float = 0
    overlap: float = 0


def first_guess(net: Denoiser, task: Exercises, feed_back: bool) -> Guess:
    """What the sampler would have estimated a step earlier, or no estimate."""
    known = task.belief[..., : net.labels]
    nothing = Guess(task.x, task.sigma, known, torch.zeros_like(task.level))
    denoising = task.task != Task.COUNT
    if not feed_back or not denoising.any():
        return nothing
    with torch.no_grad():
        predicted = net(task.x, task.sigma, task.belief, task.level, task.question, nothing)
        mean, variance = net.moments(net.posterior(predicted.bins, task.x, task.sigma), task.x, task.sigma)
        inventing = task.unnamed & (task.slot > 0)
        labels = torch.where(inventing[..., None], (predicted.labels + task.evidence).softmax(-1), known)
    return Guess(mean, variance.sqrt(), labels, denoising.float())


def between_bins(logits: Tensor, clean: Tensor) -> Tensor:
    """Cross-entropy against the two bins around each value, so that the mean is finer than a bin."""
    place = ((clean + 1) / 2 * (BINS - 1)).clamp(0, BINS - 1.001)[:, None]
    below = place.long()
    both = logits.log_softmax(-1).gather(1, torch.cat([below, below + 1], 1))
    return -(both * torch.cat([below + 1 - place, place - below], 1)).sum()


def losses(net: Denoiser, task: Exercises, aesthetics: Aesthetics, feed_back: bool) -> dict[str, Tensor]:
    """Each term, summed over the exercises."""
    guess = first_guess(net, task, feed_back)
    predicted = net(task.x, task.sigma, task.belief, task.level, task.question, guess)
    scored, named = (task.sigma > 0) & task.valid[..., None], task.unnamed & task.valid
    counting = task.task == Task.COUNT
    bins = net.posterior(predicted.bins[scored], task.x[scored], task.sigma[scored])
    names = F.cross_entropy((predicted.labels + task.evidence)[named], task.label[named], reduction="none")
    bare = (task.slot == 0)[named]
    terms = {
        "boxes": between_bins(bins, task.clean[scored]) / 6,
        "labels": names[~bare].sum() / 2,
        "naming": names[bare].sum(),
        "count": F.cross_entropy(predicted.missing[counting], task.missing[counting], reduction="sum"),
    }
    if any(aesthetics):
        mean, _ = net.moments(net.posterior(predicted.bins, task.x, task.sigma), task.x, task.sigma)
        terms["aesthetics"] = _aesthetics(
            (mean[..., :4] + 1) / 2, task, task.valid & (task.label < net.labels), aesthetics
        )
    return terms


def _aesthetics(edges: Tensor, task: Exercises, real: Tensor, weights: Aesthetics) -> Tensor:
    """Equation 7's second term. The means are scaled by the element count, as the cross-entropies are sums."""
    count, clean = real.sum(1), (task.clean[..., :4] + 1) / 2
    total = (
        weights.local_alignment * constraints.local_alignment(edges, real)
        + weights.global_alignment * constraints.global_alignment(edges, clean, real) * count
        + weights.overlap * constraints.overlap(edges, real) * count
    )
    return (constraints.weight(task.level) * total * (task.task != Task.COUNT)).sum()
