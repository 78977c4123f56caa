"""SR-BERT's decodings. All start with every position masked, and differ in which they fix next."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.tokens import Floats
from layoutstudio.engine.worker import stop_if_superseded

from .features import BINS, FIELDS, from_fields
from .models import PlacerOutput
from .placement import PlacementProblem

MAX_STEPS = 10  # with more elements than this, a step fixes several


class Decoding(StrEnum):
    """The order in which masked positions are fixed."""

    SS = "ss"  # all in a single step
    RO = "ro"  # in random order
    HO = "ho"  # in a person's order: by the labels' ranks, then the larger first
    HC = "hc"  # the most confident first
    LE = "le"  # the lowest entropy first


class Head(StrEnum):
    """Whether a position is classified into bins or regressed."""

    DISCRETE = "discrete"
    CONTINUOUS = "continuous"


class DecodingOptions(NamedTuple):
    """Which of the paper's decodings and heads to use. With no `order`, the best for the kit is taken."""

    order: Decoding | None = None
    head: Head = Head.DISCRETE


DEFAULT_DECODING = DecodingOptions()


def decode(
    placement: PlacementProblem,
    decoding: Decoding,
    head: Head,
    temperatures: Floats,
    rng: np.random.Generator,
    guided: bool = True,
) -> Floats:
    """[B, n, FIELDS], one for each temperature. At 0 the discrete head takes its best bin, as in the paper.

    If `guided`, bins that go against the text are penalised, and "a title below the video" waits for the video.
    """
    shape = len(temperatures), len(placement.sought)
    boxes, known = np.zeros((*shape, FIELDS), np.float32), np.zeros(shape, bool)
    # An element's bins are drawn only once, so one draw of Gumbel noise serves every step.
    noise = (rng.gumbel(size=(*shape, FIELDS, BINS)) * temperatures[:, None, None, None]).astype(np.float32)
    random_order = rng.random(shape)
    steps = 1 if decoding == Decoding.SS else min(shape[1], MAX_STEPS)
    for step in range(steps):
        stop_if_superseded()
        nudges = noise.copy()
        if guided:
            nudges[:, :, :2] -= placement.bin_penalties(from_fields(boxes), known)
        guess = placement.guess(boxes, known, nudges)
        priority = _priority(placement, decoding, guess, random_order) - (
            100 * placement.waiting(known) if guided else 0
        )
        priority = np.where(known, np.inf, priority)
        fixed = (-priority).argsort(1, kind="stable").argsort(1) < (step + 1) * shape[1] // steps
        found = guess.discrete if head == Head.DISCRETE else guess.continuous.clip(0, 1)
        boxes, known = np.where((fixed & ~known)[..., None], found, boxes), fixed
    boxes[..., 4] = boxes[..., 4].round()
    return boxes


def _priority(placement: PlacementProblem, decoding: Decoding, guess: PlacerOutput, random_order: Floats) -> Floats:
    if decoding == Decoding.HO:
        labels = (placement.kit.labels[number] for number in placement.labels)
        return np.array([label.size[0] * label.size[1] - 2 * label.rank for label in labels])
    return {Decoding.HC: guess.confidence, Decoding.LE: -guess.entropy}.get(decoding, random_order)
