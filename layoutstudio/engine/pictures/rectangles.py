"""Arrays of rectangles, each left, top, right and bottom, and how they are found in a mask and grouped."""

from collections.abc import Iterable, Sequence

import numpy as np
import scipy
from numpy.typing import ArrayLike

from layoutstudio.engine.boxes import areas, shared_area
from layoutstudio.engine.tokens import Floats, Ints

from .scan import Mask


def stacked(rectangles: Iterable[Sequence[float] | Floats]) -> Floats:
    return np.array(list(rectangles), float).reshape(-1, 4)


def around(edges: Floats) -> Floats:
    return np.concatenate([edges[:, :2].min(0), edges[:, 2:].max(0)])


def grown(edges: Floats, margin: float) -> Floats:
    return edges + np.array([-margin, -margin, margin, margin])


def window(edges: Floats) -> tuple[slice, slice]:
    """The index of a rectangle's pixels."""
    left, top, right, bottom = (max(round(edge), 0) for edge in edges)
    return slice(top, bottom), slice(left, right)


def share_inside(inner: Floats, outer: Floats) -> Floats:
    """[N, M] how much of each inner rectangle lies in each outer one."""
    return shared_area(inner, outer) / np.maximum(areas(inner), 1e-9)[:, None]


def overlaps(a: Floats, b: Floats, axis: int) -> Floats:
    """[N, M] the length that two rectangles share along x (0) or y (1). A gap is negative."""
    return np.minimum(a[:, None, axis + 2], b[:, axis + 2]) - np.maximum(a[:, None, axis], b[:, axis])


def components(mask: Mask) -> tuple[Ints, Floats]:
    """Each pixel's connected component, counted from 1, and the components' rectangles."""
    labels, _ = scipy.ndimage.label(mask, np.ones((3, 3)))
    return labels, stacked((x.start, y.start, x.stop, y.stop) for y, x in scipy.ndimage.find_objects(labels))


def runs(filled: ArrayLike, gap: float = 0) -> Ints:
    """[N, 2] the start and end of each stretch of a row. Gaps up to `gap` long are bridged."""
    places = np.flatnonzero(filled)
    if not len(places):
        return np.zeros((0, 2), int)
    breaks = np.flatnonzero(np.diff(places) > gap + 1)
    return np.stack([places[np.append(0, breaks + 1)], places[np.append(breaks, -1)] + 1], 1)


def tightened(mask: Mask, edges: Floats) -> Floats | None:
    """The rectangle around what the mask has inside `edges`."""
    rows, columns = window(edges)
    y, x = np.flatnonzero(mask[rows, columns].any(1)), np.flatnonzero(mask[rows, columns].any(0))
    return np.array([x[0], y[0], x[-1] + 1.0, y[-1] + 1.0]) + [columns.start, rows.start] * 2 if len(y) else None


def groups(count: int, pairs: Ints) -> list[Ints]:
    """The sets of numbers below `count` that the [N, 2] pairs connect."""
    if not count:
        return []
    _, labels = scipy.sparse.csgraph.connected_components(
        scipy.sparse.coo_array((np.ones(len(pairs)), pairs.T), (count, count)), directed=False
    )
    return np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])
