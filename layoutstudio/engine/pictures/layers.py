"""Separates a scan into panels, rules, graphics and the ink of its text."""

from typing import NamedTuple

import numpy as np
import scipy

from layoutstudio.engine.boxes import areas, sizes
from layoutstudio.engine.tokens import Floats, Ints

from .rectangles import components, grown, overlaps, stacked, window
from .scan import Mask, Pixels, Scan, margin

MOST_OF_A_KIND = 300  # panels, rules or graphics; the largest are kept


class ScanLayers(NamedTuple):
    """What a page is made of. Lengths are the scan's pixels."""

    darkness: Pixels  # of each pixel, against the paper or the panel behind it
    text: Mask
    marked: Mask  # all that is not paper
    letter: float  # the usual height of a letter
    panels: Floats  # tinted or framed rectangles
    tints: Floats  # [panels, 3] their colours
    rules: Floats
    graphics: Floats  # photographs, and drawings larger than letters


def separate(scan: Scan) -> ScanLayers:
    reach = max(scan.grey.shape) // 90 | 1
    behind = scipy.ndimage.grey_closing(scan.grey, reach)
    darkness = behind - scan.grey
    threshold = _threshold(darkness, scan.noise)
    ink = _without_specks(darkness > threshold, darkness, threshold)
    letter = _letter_height(ink)
    faint = darkness > max(14, 3.5 * scan.noise)
    for axis in (0, 1):  # a hairline may be far fainter than the text
        ink |= _find_rules(faint, 1.5 * letter, axis)[0]
    tinted = _tinted(scan, ink, reach)
    marked = _without_scan_borders(ink | tinted)
    ink &= marked
    panels, tints, graphics = [], [], []
    labels, found = components(marked)
    large = np.flatnonzero((sizes(found) >= [2.5 * letter, 2 * letter]).all(1))
    for number in large[np.argsort(-areas(found[large]))][:MOST_OF_A_KIND]:
        edges = found[number]
        area = window(edges)
        own = labels[area] == number + 1
        colour, evenness = _main_colour(scan.colour[area], scan.noise)
        if evenness > 0.45 and (panel := _rectangle(own, edges, letter)) is not None:
            if colour.mean() < 150:  # its text is probably light
                darkness[area] = np.abs(scan.grey[area] - np.median(scan.grey[area])).astype(np.uint8)
                ink[area] = darkness[area] > 1.5 * threshold
            if is_inline := _is_inline(panel, ink, letter):
                graphics += [] if ink[window(grown(panel, -3))].any() else [panel]
            else:
                panels.append(panel)
                tints.append(colour)
            _erase_frame(ink, panel, 2 if is_inline else max(0.45 * letter, 3))
        elif _is_solid(own & (behind[area] < 225), letter) and not _is_striped(scan.grey[area], scan.noise):
            graphics.append(edges)
            ink[area] &= ~own
    rules = _take_rules(ink, letter)
    graphics += list(_take_drawings(ink, letter))
    colours = np.array(tints).reshape(-1, 3)
    return ScanLayers(darkness, ink, marked, letter, stacked(panels), colours, _largest(rules), _largest(graphics))


def _largest(rectangles: list[Floats]) -> Floats:
    edges = stacked(rectangles)
    return edges[np.argsort(-sizes(edges).sum(1))[:MOST_OF_A_KIND]]


def _threshold(darkness: Pixels, noise: float) -> float:
    floor = max(22, 6 * noise)
    dark = darkness[::2, ::2][darkness[::2, ::2] > floor]
    return max(floor, 0.22 * float(np.percentile(dark, 90))) if len(dark) else floor


def _without_specks(ink: Mask, darkness: Pixels, threshold: float) -> Mask:
    """Drops components that are both small and faint, such as the ringing of JPEG, and any dust.

    A page is dusty if its margins are, and those also show how large the dust is.
    """
    labels, count = scipy.ndimage.label(ink, np.ones((3, 3)))
    excess = np.bincount(labels[ink], darkness[ink] - threshold, count + 1)
    kept, size = excess > 0.8 * threshold, np.bincount(labels[ink], minlength=count + 1)
    outer = np.unique(labels[margin(ink.shape, 24) & ink])
    dust = size[outer[kept[outer] & (size[outer] < ink.size / 40_000)]]
    if len(dust) > 60:
        kept &= size > np.percentile(dust, 97)
    return kept[labels]


def _letter_height(ink: Mask) -> float:
    side = max(ink.shape)
    width, height = sizes(components(ink)[1]).T
    likely = height[(height >= side / 330) & (height < side / 20) & (width < 12 * height)]
    return float(np.percentile(likely, 60)) if len(likely) >= 5 else side / 130


def _tinted(scan: Scan, ink: Mask, reach: int) -> Mask:
    """Where the background is not paper."""
    red, green, blue = scan.colour.transpose(2, 0, 1)
    darkest = np.minimum(np.minimum(red, green), blue)
    tinted = scipy.ndimage.grey_closing(darkest, reach) < 252
    if scan.noise < 0.5:
        return tinted
    # The brightest pixel nearby is noise, so a faint tint shows only in the mean of what is not ink.
    clear = ~scipy.ndimage.maximum_filter(ink, 5)
    share = scipy.ndimage.uniform_filter(clear.astype(np.float32), 9)
    mean = scipy.ndimage.uniform_filter(clear * darkest.astype(np.float32), 9) / np.maximum(share, 0.01)
    paper = np.percentile(mean[::8, ::8], 85)
    return tinted | scipy.ndimage.minimum_filter((mean < paper - 2.2 - 0.35 * scan.noise) & (share > 0.2), 4)


def _without_scan_borders(marked: Mask) -> Mask:
    """Drops the shadows along a scanned sheet's edges."""
    labels, found = components(marked)
    height, width = marked.shape
    at_edge = (found[:, :2] <= 1).any(1) | (found[:, 2:] >= [width - 1, height - 1]).any(1)
    long = (sizes(found) > [0.4 * width, 0.4 * height]).any(1)
    rows, columns = height // 28, width // 28
    inner = np.bincount(labels[rows:-rows, columns:-columns].ravel(), minlength=len(found) + 1)[1:]
    return np.append(False, ~(at_edge & long & (inner == 0)))[labels]


def _main_colour(pixels: Pixels, noise: float) -> tuple[Floats, float]:
    """The median colour, and the share of pixels that have about that colour."""
    sample = pixels[::2, ::3].reshape(-1, 3).astype(np.float32)
    colour = np.median(sample, 0)
    return colour, float((np.abs(sample - colour).mean(1) < 5 + 2 * noise).mean())


def _rectangle(own: Mask, edges: Floats, letter: float) -> Floats | None:
    """The rectangle that a component fills or frames, without its ragged fringe."""
    if min(own.shape) <= 2.2 * letter:
        return None
    depth, insets = max(int(0.8 * letter), 4), []
    for side in (own.T, own, own.T[::-1], own[::-1]):
        if (side[: depth - 1] | side[1:depth]).mean(1).max() < 0.78:
            return None
        insets.append((side[:depth].mean(1) > 0.38).argmax())
    return edges + np.array(insets) * [1, 1, -1, -1]


def _is_solid(filled: Mask, letter: float) -> bool:
    return bool(filled.sum() > max(6 * letter**2, 0.12 * filled.size))


def _is_striped(grey: Pixels, noise: float) -> bool:
    """Whether most of each row has one shade, though not all rows the same: a table with tinted rows."""
    sample = grey[::2, ::3].astype(np.float32)
    even = (np.abs(sample - np.median(sample, 1, keepdims=True)) < 3 + 2 * noise).mean()
    return bool(even > 0.7 and np.median(sample) > 170 and sample.shape[1] > 50)


def _is_inline(panel: Floats, ink: Mask, letter: float) -> bool:
    """Whether a panel is only the tint behind a word or two in a line, as code often has."""
    (left, top, right, bottom), (width, height) = panel, sizes(panel)
    sides = [(left - 1.3 * letter, left - 2), (right + 2, right + 1.3 * letter)]
    beside = max(ink[window(np.array([start, top, end, bottom]))].sum() for start, end in sides)
    return bool(height < 3 * letter and (width < 14 * letter or beside > letter))


def _erase_frame(ink: Mask, edges: Floats, depth: float) -> None:
    inner = window(grown(edges, -depth))
    kept = ink[inner].copy()
    ink[window(grown(edges, 2))] = False
    ink[inner] = kept


def _find_rules(ink: Mask, letter: float, axis: int) -> tuple[Mask, Floats]:
    """The pixels and the rectangles of the thin straight lines along x (0) or y (1)."""
    view = np.ascontiguousarray(ink.T) if axis else ink
    length = int((4.5 if axis else 6) * letter) | 1
    rows = np.flatnonzero(view.sum(1) >= length)
    straight, pixels, rules = np.zeros_like(view), np.zeros_like(view), []
    starts = scipy.ndimage.minimum_filter1d(view[rows], length, 1, mode="constant")
    straight[rows] = scipy.ndimage.maximum_filter1d(starts, length, 1)
    labels, found = components(straight)
    for number, edges in enumerate(found):
        area = window(edges)
        own, width = labels[area] == number + 1, edges[2] - edges[0]
        beside = [view[row, area[1]].mean() for row in (area[0].start - 2, area[0].stop + 1) if 0 <= row < len(view)]
        # The feet of blurred letters also run together, but have the letters above them.
        if own.sum() / width < 0.55 * letter and (max(beside, default=0) < 0.3 or width > 25 * letter):
            pixels[area] |= own
            rules.append(edges)
    return (pixels.T, stacked(rules)[:, [1, 0, 3, 2]]) if axis else (pixels, stacked(rules))


def _take_rules(ink: Mask, letter: float) -> list[Floats]:
    """Removes the rules from the ink, and returns them."""
    level, upright = (_find_rules(ink, letter, axis)[1] for axis in (0, 1))
    for edges in (*(level + [0, -1, 0, 1]), *(upright + [-1, 0, 1, 0])):  # noqa: RUF005
        ink[window(edges)] = False
    return [*level, *upright]


def _take_drawings(ink: Mask, letter: float) -> Floats:
    """Removes the components that are too tall for letters from the ink, and returns them."""
    labels, found = components(ink)
    height = sizes(found)[:, 1]
    tall = np.flatnonzero(height > 3.6 * letter)
    tall = tall[~_large_letters(found, tall, max(ink.shape) / 12)]
    taken = np.zeros(len(found) + 1, bool)
    taken[tall + 1] = True
    ink &= ~taken[labels]
    return found[tall]


def _large_letters(found: Floats, tall: Ints, limit: float) -> Mask:
    """Which of the tall components stand on one baseline with several of about their size, as in a title."""
    width, height = sizes(found).T
    own = height[tall, None]
    alike = (height > 0.5 * own) & (height < 1.6 * own) & (width < 2 * height)
    level = (overlaps(found[tall], found, 1) > 0.8 * np.minimum(own, height)) & (
        overlaps(found[tall], found, 0) > -2.5 * own
    )
    return ((alike & level).sum(1) >= 3) & (height[tall] < limit)
