"""Finds the lines of text in a page's ink, without joining them across a gutter."""

from collections.abc import Iterator

import numpy as np
import scipy

from layoutstudio.engine.boxes import areas, sizes
from layoutstudio.engine.tokens import Floats

from .layers import ScanLayers
from .rectangles import around, components, groups, overlaps, runs, share_inside, stacked, tightened, window
from .scan import Mask

MOST_FRAGMENTS = 2000  # the largest are kept


def find_lines(layers: ScanLayers) -> Floats:
    """[N, 4] the lines, from the top down. The cells of a table's row are separate lines."""
    fragments = stacked(_fragments(layers.text, layers.letter))
    if not len(fragments := _with_dots(fragments[np.argsort(-areas(fragments))[:MOST_FRAGMENTS]], layers.letter)):
        return fragments
    lines = _joined_in_rows(fragments, layers)
    width, height = sizes(lines).T
    lines = lines[(height >= 0.5 * layers.letter) | (width > 2 * layers.letter)]
    return lines[np.lexsort((lines[:, 0], lines[:, 1]))]


def _fragments(ink: Mask, letter: float) -> Iterator[Floats]:
    """Words, and runs of closely set words."""
    gap = int(0.9 * letter) | 1
    labels, blobs = components(scipy.ndimage.maximum_filter1d(ink, gap, 1))
    for number, edges in enumerate(blobs):
        rows, columns = window(edges)
        own = ink[rows, columns] & (labels[rows, columns] == number + 1)
        cuts = _between_lines(own.sum(1), letter) if len(own) > 1.9 * letter else []
        for top, bottom in zip([0, *cuts], [*cuts, len(own)], strict=True):
            for left, right in runs(own[top:bottom].any(0), gap):
                if (found := tightened(own, np.array([left, top, right, bottom]))) is not None:
                    yield found + [columns.start, rows.start] * 2


def _between_lines(profile: Floats, letter: float) -> list[int]:
    """The rows at which to part lines whose letters touch."""
    margin = max(int(0.8 * letter), 2)
    if len(profile) <= 2 * margin:
        return []
    lower_peak = np.minimum(np.maximum.accumulate(profile), np.maximum.accumulate(profile[::-1])[::-1])
    depth = ((profile + 0.5) / (lower_peak + 0.5))[margin:-margin]
    cut = int(depth.argmin()) + margin
    if depth.min() > 0.25 or lower_peak[cut] < max(1.5 * letter, 0.04 * profile.max()):
        return []
    return [*_between_lines(profile[:cut], letter), cut, *(cut + row for row in _between_lines(profile[cut:], letter))]


def _with_dots(fragments: Floats, letter: float) -> Floats:
    """Gives dots, accents and punctuation to the nearest fragment, and drops those that are near none."""
    width, height = sizes(fragments).T
    small = (height < 0.55 * letter) & (width < 2 * letter)
    dots, rest = fragments[small], fragments[~small].copy()
    if len(dots) and len(rest):
        across, down = -overlaps(dots, rest, 0), -overlaps(dots, rest, 1)
        size = np.maximum(sizes(rest)[:, 1], letter)
        distance = np.maximum(across.clip(0) / 2 + (across > 0) * (down > 0) * size / 4, 3 * down.clip(0)) / size
        for dot, row in zip(dots, distance, strict=True):
            if row.min() < 0.8:
                rest[row.argmin()] = around(np.array([dot, rest[row.argmin()]]))
    return rest


def _joined_in_rows(fragments: Floats, layers: ScanLayers) -> Floats:
    width, height = sizes(fragments).T
    lower, higher = np.minimum(height[:, None], height), np.maximum(height[:, None], height)
    level = (overlaps(fragments, fragments, 1) > 0.55 * lower) & (higher < 3 * np.maximum(lower, layers.letter))
    gaps = -overlaps(fragments, fragments, 0)
    panel = share_inside(fragments, layers.panels) > 0.5
    upright = layers.rules[sizes(layers.rules)[:, 1] > sizes(layers.rules)[:, 0]]
    pairs = list(np.argwhere(level & (gaps <= 0)))
    onward = np.where(level & (fragments[:, 0] >= fragments[:, None, 2]), gaps, np.inf)
    starts_row = onward.min(0, initial=np.inf) > 3 * layers.letter
    for left, row in enumerate(onward):
        right = int(row.argmin())
        size = max(higher[left, right], 1.3 * layers.letter)
        if row[right] > 2.6 * size or (panel[left] != panel[right]).any():
            continue
        space = np.array([fragments[left, 2], fragments[left, 1], fragments[right, 0], fragments[left, 3]])
        if len(upright) and share_inside(upright, space[None]).any():
            continue
        is_marker = starts_row[left] and width[left] < 2.2 * size and width[right] > 2 * size
        if is_marker:  # unless it ends a column, as the number of an equation does
            is_marker = np.count_nonzero((np.abs(fragments[:, 2] - space[0]) < 0.25 * size) & (width > 3 * size)) < 5
        if row[right] < 0.6 * size or is_marker or not _is_gutter(fragments, space, size):
            pairs.append(np.array([left, right]))
    joined = groups(len(fragments), np.array(pairs, int).reshape(-1, 2))
    return stacked(around(fragments[members]) for members in joined)


def _is_gutter(fragments: Floats, space: Floats, size: float) -> bool:
    """Whether the space goes on through the rows above or below, along the edge of a column."""
    left, top, right, bottom = space
    middle, is_wide = (top + bottom) / 2, right - left > 1.5 * size
    near = fragments[np.abs(fragments[:, 1] - top) < 20 * size]
    rows = (near[:, 1] + near[:, 3]) / 2
    # An indented or a centred line does not start where its column does.
    starts = np.unique(near[(near[:, 0] > left + 0.5 * size) & (near[:, 0] <= right), 0])
    for side, edge, away in ((2, left, 1), *((0, start, -1) for start in starts[::-1])):
        start, end = sorted(edge + away * size * np.array([0.25, 0.75]))
        crossing = rows[(near[:, 0] < min(end, right)) & (near[:, 2] > max(start, left))]
        above, below = crossing[crossing < middle].max(initial=-np.inf), crossing[crossing > middle].min(initial=np.inf)
        beside = near[(near[:, 1] > above) & (near[:, 3] < below)]
        if np.count_nonzero(np.abs(beside[:, side] - edge) < 0.25 * size) >= (3 if is_wide else 4):
            return True
    return False
