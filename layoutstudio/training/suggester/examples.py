"""The ranker's examples: a simulated designer draws real designs, and each candidate is marked as kept or not."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.suggestion.analogies import LibrarySequences
from layoutstudio.engine.suggestion.candidates import Candidates
from layoutstudio.engine.suggestion.canvas import DrawnBoxes, edges_of
from layoutstudio.engine.suggestion.ranking import RECENT, Suggester, best_group
from layoutstudio.engine.tokens import Floats, Ints

MAX_STEPS = 40  # of one design, so that long pages do not outweigh the others
IGNORES = 0.2  # the share of steps in which the designer draws on without looking

KEPT_ERROR, LOOSE_ERROR = 0.32, 0.8  # see `edge_errors`
DOUBTFUL_ERRORS = 0.2  # the width of the range around `KEPT_ERROR`
UNLIKELY, UNLIKELY_SHARE = 0.03, 0.25  # of the candidates below that chance, only this share is stored


class RankerExamples(NamedTuple):
    """One row a candidate."""

    features: Floats
    kept: Floats  # from 0 to 1
    weights: Floats

    @staticmethod
    def joined(parts: Sequence["RankerExamples"]) -> "RankerExamples":
        return RankerExamples(*map(np.concatenate, zip(*parts, strict=True)))


def edge_errors(rows: Candidates, wanted: DrawnBoxes) -> Floats:
    """[rows, wanted]: how far the four edges must move in all, in shares of the size; infinite across labels."""
    sizes = np.maximum(rows.boxes[:, None, 2:], wanted.boxes[:, 2:])
    errors = np.abs(edges_of(rows.boxes)[:, None] - wanted.edges) / np.tile(sizes, 2)
    return np.where(rows.labels[:, None] == wanted.labels, errors.sum(2), np.inf)


def kept_rows(rows: Candidates, errors: Floats) -> Floats:
    """A row is kept if the designer drew about this, and its block has something like their very next element.

    A ghost that skips ahead, such as a second card while the first is still empty, is not what they are about to draw.
    A box near the limit counts in part, since a pixel either way is luck.
    """
    is_due = np.bincount(rows.groups, errors[:, 0] <= LOOSE_ERROR) > 0
    return np.clip(0.5 + (KEPT_ERROR - errors.min(1)) / DOUBTFUL_ERRORS, 0, 1) * is_due[rows.groups]


def examples_from(
    design: DrawnBoxes, suggester: Suggester, sequences: LibrarySequences | None, rng: np.random.Generator
) -> Iterator[RankerExamples]:
    """If the suggester has a ranker already, the designer takes the right ones of its ghosts, as a user would."""
    start = int(rng.integers(len(design) - MAX_STEPS)) if len(design) > 2 * MAX_STEPS else 0
    done: Ints = np.arange(start + 1)
    for _ in range(MAX_STEPS):
        left, drawn = np.setdiff1d(np.arange(len(design)), done), design.select(done)
        if not len(left):
            return
        rows, described = suggester.describe(drawn.select(drawn.recent(RECENT)), sequences)
        step = left[:1]
        if len(described):
            errors, weights = edge_errors(rows, design.select(left)), np.ones(len(described), np.float32)
            if suggester.ranker:
                chances = suggester.chances(rows.origins, described)
                taken = (errors[best_group(rows, chances, suggester.settings.threshold)] <= KEPT_ERROR).any(0)
                step = left[taken] if taken.any() and rng.random() > IGNORES else step
                unlikely = chances < UNLIKELY
                weights[unlikely] = (rng.random(unlikely.sum()) < UNLIKELY_SHARE) / UNLIKELY_SHARE
            stored = weights > 0
            yield RankerExamples(described[stored], kept_rows(rows, errors)[stored], weights[stored])
        done = np.concatenate([done, step])
