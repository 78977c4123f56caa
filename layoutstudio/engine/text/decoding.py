"""SR-BERT's decodings. All start with every position masked, and differ in which they fix next."""

from enum import StrEnum

import numpy as np

from layoutstudio.engine.tokens import Floats
from layoutstudio.engine.worker import stop_if_superseded

from .features import BINS, FIELDS, from_fields
from .models import Guess
from .task import Placing

MOST_STEPS = 10  # with more elements than this, a step fixes several


class Decoding(StrEnum):
    SS = "ss"  # all in a single step
    RO = "ro"  # in random order
    HO = "ho"  # in a person's order: by the labels' ranks, then the larger first
    HC = "hc"  # the most confident first
    LE = "le"  # the lowest entropy first


class Head(StrEnum):
    DISCRETE = "discrete"
    CONTINUOUS = "continuous"


def decode(
    placing: Placing, decoding: Decoding, head: Head, heats: Floats, rng: np.random.Generator, guided: bool = True
) -> Floats:
    """[B, n, FIELDS], a candidate for each of `heats`. At 0 the discrete head takes its best bin, as in the paper.

    If `guided`, it is kept from bins that go against the text, and "a title below the video" waits for the video.
    """
    shape = len(heats), len(placing.sought)
    boxes, known = np.zeros((*shape, FIELDS), np.float32), np.zeros(shape, bool)
    # An element's bins are drawn only once, so one draw of Gumbel noise serves every step.
    noise = (rng.gumbel(size=(*shape, FIELDS, BINS)) * heats[:, None, None, None]).astype(np.float32)
    luck = rng.random(shape)
    steps = 1 if decoding == Decoding.SS else min(shape[1], MOST_STEPS)
    for step in range(steps):
        stop_if_superseded()
        nudges = noise.copy()
        if guided:
            nudges[:, :, :2] -= placing.leanings(from_fields(boxes), known)
        guess = placing.guess(boxes, known, nudges)
        urgency = _urgency(placing, decoding, guess, luck) - (100 * placing.waiting(known) if guided else 0)
        urgency = np.where(known, np.inf, urgency)
        fixed = (-urgency).argsort(1, kind="stable").argsort(1) < (step + 1) * shape[1] // steps
        found = guess.discrete if head == Head.DISCRETE else guess.continuous.clip(0, 1)
        boxes, known = np.where((fixed & ~known)[..., None], found, boxes), fixed
    boxes[..., 4] = boxes[..., 4].round()
    return boxes


def _urgency(placing: Placing, decoding: Decoding, guess: Guess, luck: Floats) -> Floats:
    if decoding == Decoding.HO:
        labels = (placing.kit.labels[number] for number in placing.labels)
        return np.array([label.size[0] * label.size[1] - 2 * label.rank for label in labels])
    return {Decoding.HC: guess.confidence, Decoding.LE: -guess.entropy}.get(decoding, luck)
