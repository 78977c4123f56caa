"""The training loss: cross-entropy of the clean bins, labels and count, plus LACE's constraints if asked for."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from layoutstudio.engine.tokens import BINS, Task

from . import constraints
from .network import Denoiser, Estimate
from .noising import NoisedBatch


class ConstraintWeights(NamedTuple):
    """The weight of each of LACE's constraints beside our cross-entropies."""

    local_alignment: float = 0
    global_alignment: float = 0
    overlap: float = 0


def previous_estimate(net: Denoiser, batch: NoisedBatch, self_condition: bool) -> Estimate:
    """What the sampler would have estimated a step earlier, or no estimate."""
    known = batch.belief[..., : net.labels]
    nothing = Estimate(batch.x, batch.sigma, known, torch.zeros_like(batch.level))
    denoising = batch.task != Task.COUNT
    if not self_condition or not denoising.any():
        return nothing
    with torch.no_grad():
        predicted = net(batch.x, batch.sigma, batch.belief, batch.level, batch.inputs, nothing)
        mean, variance = net.moments(net.posterior(predicted.bins, batch.x, batch.sigma), batch.x, batch.sigma)
        inventing = batch.unnamed & (batch.slot > 0)
        labels = torch.where(inventing[..., None], (predicted.labels + batch.evidence).softmax(-1), known)
    return Estimate(mean, variance.sqrt(), labels, denoising.float())


def between_bins(logits: Tensor, clean: Tensor) -> Tensor:
    """Cross-entropy against the two bins around each value, so that the mean is finer than a bin."""
    place = ((clean + 1) / 2 * (BINS - 1)).clamp(0, BINS - 1.001)[:, None]
    below = place.long()
    both = logits.log_softmax(-1).gather(1, torch.cat([below, below + 1], 1))
    return -(both * torch.cat([below + 1 - place, place - below], 1)).sum()


def losses(net: Denoiser, batch: NoisedBatch, aesthetics: ConstraintWeights, self_condition: bool) -> dict[str, Tensor]:
    """Each term, summed over the batch."""
    estimate = previous_estimate(net, batch, self_condition)
    predicted = net(batch.x, batch.sigma, batch.belief, batch.level, batch.inputs, estimate)
    scored, named = (batch.sigma > 0) & batch.valid[..., None], batch.unnamed & batch.valid
    counting = batch.task == Task.COUNT
    bins = net.posterior(predicted.bins[scored], batch.x[scored], batch.sigma[scored])
    names = F.cross_entropy((predicted.labels + batch.evidence)[named], batch.label[named], reduction="none")
    bare = (batch.slot == 0)[named]
    terms = {
        "boxes": between_bins(bins, batch.clean[scored]) / 6,
        "labels": names[~bare].sum() / 2,
        "naming": names[bare].sum(),
        "count": F.cross_entropy(predicted.missing[counting], batch.missing[counting], reduction="sum"),
    }
    if any(aesthetics):
        mean, _ = net.moments(net.posterior(predicted.bins, batch.x, batch.sigma), batch.x, batch.sigma)
        terms["aesthetics"] = _aesthetics(
            (mean[..., :4] + 1) / 2, batch, batch.valid & (batch.label < net.labels), aesthetics
        )
    return terms


def _aesthetics(edges: Tensor, batch: NoisedBatch, real: Tensor, weights: ConstraintWeights) -> Tensor:
    """Equation 7's second term. The means are scaled by the element count, as the cross-entropies are sums."""
    count, clean = real.sum(1), (batch.clean[..., :4] + 1) / 2
    total = (
        weights.local_alignment * constraints.local_alignment(edges, real)
        + weights.global_alignment * constraints.global_alignment(edges, clean, real) * count
        + weights.overlap * constraints.overlap(edges, real) * count
    )
    return (constraints.weight(batch.level) * total * (batch.task != Task.COUNT)).sum()
