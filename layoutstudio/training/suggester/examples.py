"""The ranker's examples: a simulated designer draws real designs, and each candidate is marked as kept or not."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.suggestion.analogies import Precedents
from layoutstudio.engine.suggestion.candidates import Candidates
from layoutstudio.engine.suggestion.canvas import DrawnBoxes, edges_of
from layoutstudio.engine.suggestion.ranking import RECENT, Suggester, best_group
from layoutstudio.engine.tokens import Flags, Floats, Ints

MOST_STEPS = 40  # of one design, so that long pages do not outweigh the others
IGNORES = 0.2  # the share of steps in which the designer draws on without looking

TOTAL_ERROR = 0.32  # a candidate is kept if its four edges are off by no more than this in all, in shares of its size
HOPELESS, HOPELESS_SHARE = 0.03, 0.25  # of the candidates below that chance, only this share is stored


class Examples(NamedTuple):
    features: Floats
    kept: Flags
    weights: Floats

    @staticmethod
    def joined(parts: Sequence["Examples"]) -> "Examples":
        return Examples(*map(np.concatenate, zip(*parts, strict=True)))  # type: ignore[arg-type]


def stands_for(rows: Candidates, wanted: DrawnBoxes) -> Flags:
    """[rows, wanted]: whether the designer drew about this: the same label, and edges that would hardly need moving."""
    sizes = np.maximum(rows.boxes[:, None, 2:], wanted.boxes[:, 2:])
    errors = np.abs(edges_of(rows.boxes)[:, None] - wanted.edges) / np.tile(sizes, 2)
    return (errors.sum(2) <= TOTAL_ERROR) & (rows.labels[:, None] == wanted.labels)


def examples_from(
    design: DrawnBoxes, suggester: Suggester, precedents: Precedents | None, rng: np.random.Generator
) -> Iterator[Examples]:
    """If the suggester has a ranker already, the designer takes the right ones of its ghosts, as a user would."""
    start = int(rng.integers(len(design) - MOST_STEPS)) if len(design) > 2 * MOST_STEPS else 0
    done: Ints = np.arange(start + 1)
    for _ in range(MOST_STEPS):
        left, drawn = np.setdiff1d(np.arange(len(design)), done), design.select(done)
        if not len(left):
            return
        rows, described = suggester.describe(drawn.select(drawn.recent(RECENT)), precedents)
        step = left[:1]
        if len(described):
            matches, weights = stands_for(rows, design.select(left)), np.ones(len(described), np.float32)
            if suggester.ranker:
                chances = suggester.chances(described)
                taken = matches[best_group(rows, chances, suggester.settings.threshold)].any(0)
                step = left[taken] if taken.any() and rng.random() > IGNORES else step
                hopeless = chances < HOPELESS
                weights[hopeless] = (rng.random(hopeless.sum()) < HOPELESS_SHARE) / HOPELESS_SHARE
            yield Examples(described[weights > 0], matches.any(1)[weights > 0], weights[weights > 0])
        done = np.concatenate([done, step])
