"""Pairwise geometry of boxes given as [N, 4] edges."""

import numpy as np

from .tokens import Floats, Ints


def sizes(edges: Floats) -> Floats:
    return edges[..., 2:] - edges[..., :2]


def areas(edges: Floats) -> Floats:
    return (edges[..., 2] - edges[..., 0]) * (edges[..., 3] - edges[..., 1])


def shared_area(a: Floats, b: Floats) -> Floats:
    sides = np.maximum(np.minimum(a[:, None, 2:], b[:, 2:]) - np.maximum(a[:, None, :2], b[:, :2]), 0)
    return sides[..., 0] * sides[..., 1]


def iou(a: Floats, b: Floats) -> Floats:
    shared = shared_area(a, b)
    return shared / (areas(a)[:, None] + areas(b) - shared + 1e-12)


def lines(edges: Floats) -> Floats:
    """[N, 6] what can line up: left, top, right, bottom and the two centre lines."""
    return np.hstack([edges, (edges[:, :2] + edges[:, 2:]) / 2])


def likeness(labels: Ints, edges: Floats, other_labels: Ints, other_edges: Floats) -> float:
    """From 0 to 1: the mean best IoU of each box with one of the same label in the other set, both ways."""
    if not len(labels) or not len(other_labels):
        return float(len(labels) == len(other_labels))
    gain = iou(edges, other_edges) * (labels[:, None] == other_labels)
    return float((gain.max(0).sum() + gain.max(1).sum()) / sum(gain.shape))
