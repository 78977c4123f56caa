"""A batch of layouts as padded tensors."""

from typing import NamedTuple

from torch import Tensor

from layoutstudio.layout.kit import Kit

PADDING = -1  # the label number of an unused token


class LayoutBatch(NamedTuple):
    """B layouts of N tokens, with what the network is told about each."""

    label: Tensor  # [B, N] in reading order, then any context tokens, then padding
    edges: Tensor  # [B, N, 4]
    style: Tensor  # [B]
    warp: Tensor  # [B]
    scale: Tensor  # [B, 2]


def in_reading_order(label: Tensor, edges: Tensor, kit: Kit) -> tuple[Tensor, Tensor]:
    place = (edges[..., 1].double() * 1e5).round() + edges[..., 0]
    order = (place + 1e6 * (label >= len(kit.labels)) + 2e6 * (label == PADDING)).argsort(dim=1, stable=True)
    return label.gather(1, order), edges.gather(1, order[..., None].expand_as(edges))
