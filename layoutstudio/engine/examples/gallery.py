"""Finds the screens of a kit's starter gallery that resemble a design, and picks the one that adapts best."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from layoutstudio import formats
from layoutstudio.engine.matching.indexing import GALLERY
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import Floats, to_numbers
from layoutstudio.layout import paths
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element

from .adapt import Adaptation, Design, adapt
from .blocks import BARS, blocks_of, bounds
from .similarity import features, similarities

TRIED = 6  # examples that are adapted for each proposal
MIN_PAIRED = 0.5  # an example that explains a smaller share of the user's blocks is of no use
RANDOMNESS = 0.04
REPETITION_COST = 0.5  # of having the same mix of labels as an earlier proposal
LOSS_COST = 0.8  # of losing all blocks for lack of room
MAX_WIDTH_RATIO = 1.6


class ExampleGallery:
    """The example screens of one kit, with their blocks' features side by side so that all are scored at once."""

    def __init__(self, file: Path, kit: Kit) -> None:
        layouts = [layout.with_elements(map(_bare, layout.placed)) for layout in formats.read(file)]
        self._kit, self._designs = kit, [Design(blocks_of(each.elements, kit), each.canvas) for each in layouts]
        self._features = np.vstack([features(*design, kit) for design in self._designs])
        self._starts = np.cumsum([0, *(len(design.blocks) for design in self._designs[:-1])])
        self._sizes = np.log([design.area[2:] for design in self._designs])
        self._mixes = np.array([self._mix(layout.elements) for layout in layouts])

    def best(self, drawn: Design, rng: np.random.Generator, shown: Sequence[Proposal], whole: bool) -> list[Element]:
        """What the best example adds, or nothing if none fits. Unless `whole`, the area is a region without bars."""
        given = [element for block in drawn.blocks for element in block.elements]
        width, height = np.abs(self._sizes - np.log(drawn.area[2:])).T
        prior = RANDOMNESS * rng.gumbel(size=len(width)) - width - height * whole
        prior[width > math.log(MAX_WIDTH_RATIO)] = -np.inf
        for proposal in shown[-8:]:
            prior -= REPETITION_COST * (self._mixes @ self._mix([*given, *proposal.elements])) ** 6
        likeness = similarities(drawn.blocks, drawn.area, self._features, self._kit)
        scores = prior + np.maximum.reduceat(likeness, self._starts, 1).sum(0) / max(len(drawn.blocks), 1)

        usable: list[tuple[float, Adaptation]] = []
        for index in np.argsort(-scores)[: TRIED if given or not whole else 1]:
            example = self._designs[index] if whole else _content_only(self._designs[index])
            if np.isfinite(prior[index]) and (made := adapt(example, drawn, self._kit)).elements:
                usable += [(prior[index] + made.fit - LOSS_COST * made.lost, made)] * (made.paired >= MIN_PAIRED)
        return max(usable, key=lambda pair: pair[0])[1].elements if usable else []

    def _mix(self, elements: Sequence[Element]) -> Floats:
        """A unit vector of how often each label comes, with the common ones damped."""
        counts = np.sqrt(np.bincount(to_numbers(elements, self._kit) + 1, minlength=len(self._kit.labels) + 1))
        return np.asarray(counts / max(np.linalg.norm(counts), 1))


@functools.cache
def gallery_of(kit: Kit) -> ExampleGallery | None:
    """Only a shipped kit has one: a user's kit of the same name has other labels."""
    file = GALLERY / f"{kit.name}.jsonl.gz"
    return ExampleGallery(file, kit) if Path(kit.folder).parent == paths.MODEL_ZOO and file.exists() else None


def _bare(element: Element) -> Element:
    return replace(element, id=None, parent=None)


def _content_only(design: Design) -> Design:
    blocks = [block for block in design.blocks if block.label not in BARS]
    return Design(blocks, bounds(blocks)) if blocks else Design([], design.area)
