"""LACE's aesthetic constraints (its section 2.3). Each takes edges [B, N, 4] in 0..1 and gives one value a layout."""

import torch
from torch import Tensor

SAME = 1e-3  # real edges this close count as aligned


def _pairs(real: Tensor) -> Tensor:
    return real[:, :, None] & real[:, None] & ~torch.eye(real.shape[1], dtype=torch.bool, device=real.device)


def differences(edges: Tensor) -> Tensor:
    """A*: [B, N, N, 6] distances between two elements' left, top, right, bottom and centre lines."""
    lines = torch.cat([edges, (edges[..., :2] + edges[..., 2:]) / 2], -1)
    return (lines[:, :, None] - lines[:, None]).abs()


def local_alignment(edges: Tensor, real: Tensor) -> Tensor:
    """Equation 8: the sum over elements of -log(1 - distance to the nearest line of another element)."""
    pairs = _pairs(real)
    nearest = torch.where(pairs[..., None], differences(edges), 0.99).flatten(2).amin(2).clamp(max=0.99)
    return (-torch.log1p(-nearest) * pairs.any(2)).sum(1)


def global_alignment(edges: Tensor, reference: Tensor, real: Tensor, within: float = SAME) -> Tensor:
    """Equation 9: -log(1 - mean distance between the lines that are aligned in `reference`)."""
    aligned = (differences(reference) < within) & _pairs(real)[..., None]
    mean = (differences(edges) * aligned).sum((1, 2)) / aligned.sum((1, 2)).clamp(min=1)
    return -torch.log1p(-mean.mean(-1).clamp(max=0.99))


def overlap(edges: Tensor, real: Tensor) -> Tensor:
    """Equation 10: the mean over pairs of IoU + exp(-distance between centres), where they overlap."""
    low, high, pairs = edges[..., :2], edges[..., 2:], _pairs(real)
    sides = torch.minimum(high[:, :, None], high[:, None]) - torch.maximum(low[:, :, None], low[:, None])
    shared, area = sides.clamp(min=0).prod(-1), (high - low).clamp(min=0).prod(-1)
    iou = shared / (area[:, :, None] + area[:, None] - shared + 1e-6)
    centre = (low + high) / 2
    nearness = (-((centre[:, :, None] - centre[:, None]).square().sum(-1) + 1e-8).sqrt()).exp()
    return ((iou + nearness * (iou > 0)) * pairs).sum((1, 2)) / pairs.sum((1, 2)).clamp(min=1)


def weight(sigma: Tensor) -> Tensor:
    """ω = 0.96^t, where t is the step at which LACE's 1,000-step linear schedule has this much noise.

    The paper's text has 1 - ᾱ, which grows with the noise; its argument needs the reverse.
    """
    t = (25 + 1e5 * torch.log1p(sigma.square())).sqrt() - 5  # solves 1e-4 t + 1e-5 t² = -log ᾱ
    return 0.96**t


def post_process(edges: Tensor, real: Tensor, free: Tensor, with_overlap: bool, steps: int = 1000) -> Tensor:
    """The paper's post-processing (its appendix B.2): lines within 1/64 are taken as aligned, and optimised to be.

    The product snaps instead (`engine/cleanup/snap.py`); `benchmarks/ablation.py` compares the two.
    """
    shift = torch.zeros_like(edges, requires_grad=True)
    optimiser = torch.optim.Adam([shift], lr=1e-4)
    for _ in range(steps):
        moved = edges + shift * free[..., None]
        cost = global_alignment(moved, edges, real, within=1 / 64) + (moved - edges).square().mean((1, 2))
        optimiser.zero_grad()
        (cost + overlap(moved, real) if with_overlap else cost).sum().backward()
        optimiser.step()
    return (edges + shift.detach() * free[..., None]).clamp(0, 1)
