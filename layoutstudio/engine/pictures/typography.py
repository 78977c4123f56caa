"""Measures how a line of text is set, from its pixels."""

from typing import NamedTuple

import numpy as np

from layoutstudio.engine.tokens import Floats

from .layers import ScanLayers
from .rectangles import runs, window
from .scan import Scan


class Typography(NamedTuple):
    """The measures of one line. Lengths are the scan's pixels."""

    baseline: float
    x_height: float
    ascent: float  # from the baseline to the top of the ink
    stroke: float  # the width of a stem
    first_stroke: float  # the same for the line's start, which tells a run-in heading or "Figure 1."
    last_stroke: float
    darkness: float  # from 0 to 1
    density: float
    colourfulness: float
    warmth: float  # red less blue
    slant: float
    fixed_pitch: float  # near 1 if the letters come at equal steps
    words: float
    widest_space: float
    first_width: float  # of the first word
    first_height: float
    first_lift: float  # of its foot above the baseline
    first_fill: float  # a bullet fills its box
    first_space: float  # after it
    usual_space: float
    first_stop: float  # the height of its last mark; a full stop is low
    last_stop: float  # the same for the line


MEASURES = len(Typography._fields)


def measure(edges: Floats, scan: Scan, layers: ScanLayers) -> Typography:
    area = window(edges)
    ink, shade = layers.text[area], layers.darkness[area].astype(np.float32)
    top, bottom = _middle_band(shade.sum(1))
    x_height = max(bottom - top, 2)
    peak = max(float(np.percentile(shade[ink], 90)), 1)
    band = shade[int(top) : int(np.ceil(bottom))]
    colour = scan.colour[area][shade > 0.7 * peak].mean(0)
    words = runs(ink.any(0), max(0.42 * x_height, 1.5))
    spaces = words[1:, 0] - words[:-1, 1]
    first = ink[:, : words[0, 1]]
    first_rows = np.flatnonzero(first.any(1))
    end = max(int(6 * x_height), 1)
    return Typography(
        baseline=edges[1] + bottom,
        x_height=x_height,
        ascent=bottom,
        stroke=_stroke(band),
        first_stroke=_stroke(band[:, :end]),
        last_stroke=_stroke(band[:, -end:]),
        darkness=peak / 255,
        density=float(band[:, ink.any(0)].mean()) / 255,
        colourfulness=float(np.ptp(colour)) / 255,
        warmth=float(colour[0] - colour[2]) / 255,
        slant=_slant(shade),
        fixed_pitch=_fixed_pitch(band.sum(0), x_height),
        words=len(words),
        widest_space=spaces.max(initial=0),
        first_width=first.shape[1],
        first_height=first_rows[-1] + 1 - first_rows[0],
        first_lift=bottom - first_rows[-1] - 1,
        first_fill=float(first[first_rows[0] : first_rows[-1] + 1].mean()),
        first_space=spaces[0] if len(spaces) else 0,
        usual_space=float(np.median(spaces)) if len(spaces) else 0,
        first_stop=bottom - first[:, -max(int(0.25 * x_height), 1) :].any(1).argmax(),
        last_stop=bottom - ink[:, -max(int(0.25 * x_height), 1) :].any(1).argmax(),
    )


def _middle_band(profile: Floats) -> tuple[float, float]:
    """The top and the baseline of the small letters, to a fraction of a pixel."""
    level = 0.5 * float(np.mean(profile[profile >= profile.mean() * 0.999]))
    padded = np.concatenate([[0], profile, [0]])
    first, last = np.flatnonzero(padded >= level)[[0, -1]]
    top = first - 0.5 - (padded[first] - level) / (padded[first] - padded[first - 1])
    bottom = last - 0.5 + (padded[last] - level) / (padded[last] - padded[last + 1])
    return max(float(top), 0), float(bottom)


def _stroke(band: Floats) -> float:
    """The ink of a row over the number of strokes that it crosses, which blurring changes little."""
    edges = np.abs(np.diff(band, prepend=0, append=0)).sum()
    return float(2 * band.sum() / max(edges, 1))


def _slant(shade: Floats) -> float:
    if min(shade.shape) < 3:
        return 0.0
    across, down = shade[1:-1, 2:] - shade[1:-1, :-2], shade[2:, 1:-1] - shade[:-2, 1:-1]
    return float((across * down).sum() / max((across * across).sum(), 1))


def _fixed_pitch(profile: Floats, x_height: float) -> float:
    """The share of the profile's variation, among steps as long as a letter, that one step accounts for."""
    if len(profile) < 6 * x_height:
        return 0.0
    length = 4 * len(profile)
    power = np.abs(np.fft.rfft(profile - profile.mean(), length)) ** 2
    letters = power[int(length / (1.7 * x_height)) : int(length / (0.85 * x_height)) + 1]
    return float(4 * letters.max() / max(letters.sum(), 1)) if len(letters) else 0.0
