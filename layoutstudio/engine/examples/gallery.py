"""Finds the screens of a kit's starter gallery that resemble a design, and adapts them to it."""

import functools
import gzip
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from layoutstudio.engine.matching.indexing import GALLERY
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import Floats
from layoutstudio.formats.native.records import from_record
from layoutstudio.layout import paths
from layoutstudio.layout.edits import bounds_of
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element

from .adapt import BlockLayout, adapt
from .blocks import BARS, blocks_of, bounds
from .similarity import features, similarities, weights

TRIED = 3  # examples that are adapted for each proposal; three times as many while none fits
MIN_PAIRED = 0.5  # an example that explains a smaller share of the user's blocks is of no use
RANDOMNESS = 0.04
REPETITION_COST = 0.35  # of having the same mix of labels as an earlier proposal
LOSS_COST = 0.8  # of losing all blocks for lack of room
SURPLUS_COST = 0.05  # of each element beyond a count that was asked for, which is cut off
USUAL_LENGTH, LENGTH_COST = 20, 0.004  # of each element more or fewer: simple before full
SOURCE_COSTS = {"patterns": 0, "resized patterns": 0.1, "synthetic": 0.18}
MAX_WIDTH_RATIO = 1.6


class AdaptedExample(NamedTuple):
    """What an example adds to a design."""

    elements: list[Element]
    fit: float  # up to 1: how well it explains the user's blocks, less what it lost
    score: float  # the fit, and how much it differs from earlier proposals


class ExampleGallery:
    """The example screens of one kit, with their blocks' features side by side so that all are scored at once."""

    def __init__(self, file: Path, kit: Kit) -> None:
        """Only what scoring needs is read now. Making every layout would delay the first proposal by half a second."""
        self._kit, self._block_layouts = kit, dict[int, BlockLayout]()
        self._records = msgspec.json.Decoder().decode_lines(gzip.decompress(file.read_bytes()))
        areas = [Box(0, 0, record["width"], record["height"]) for record in self._records]
        outermost = [
            [(e["label"], e["box"]) for e in record["elements"] if "parent" not in e] for record in self._records
        ]
        self._features = np.vstack([features(boxes, area, kit) for boxes, area in zip(outermost, areas, strict=True)])
        self._starts = np.cumsum([0, *map(len, outermost[:-1])])
        self._lengths = np.array([len(record["elements"]) for record in self._records])
        sources = [SOURCE_COSTS[record["source"]] for record in self._records]
        self._costs = LENGTH_COST * np.abs(self._lengths - USUAL_LENGTH) + sources
        self._sizes = np.log([area[2:] for area in areas])
        self._mixes = np.array([self._mix(e["label"] for e in record["elements"]) for record in self._records])

    def candidates(
        self, drawn: BlockLayout, rng: np.random.Generator, shown: Sequence[Proposal], whole: bool, count: int | None
    ) -> list[AdaptedExample]:
        """The examples that fit, best first. Unless `whole`, the area is a region, and gets no bars."""
        given = [element for block in drawn.blocks for element in block.elements]
        earlier = np.array([self._mix(e.label for e in (*given, *proposal.elements)) for proposal in shown[-8:]])
        earlier = earlier.reshape(-1, self._mixes.shape[1])

        def repetition(mixes: Floats) -> Floats:
            return np.asarray(REPETITION_COST * ((mixes @ earlier.T) ** 6).sum(-1))

        width, height = np.abs(self._sizes - np.log(drawn.area[2:])).T
        prior = RANDOMNESS * rng.gumbel(size=len(width)) - width - height * whole - self._costs
        if count:
            surplus = self._lengths - len(given) - count
            prior -= np.where(surplus < 0, 1, SURPLUS_COST * surplus)
        likeness = np.maximum.reduceat(
            similarities(drawn.blocks, drawn.area, self._features, self._kit), self._starts, 1
        )
        scores = prior + weights(drawn.blocks) @ likeness - repetition(self._mixes)
        ranked = [index for index in np.argsort(-scores).tolist() if width[index] <= math.log(MAX_WIDTH_RATIO)]

        seen = {frozenset(element.box for element in proposal.elements) for proposal in shown}
        found: list[AdaptedExample] = []
        for tried, index in enumerate(ranked[: 3 * TRIED]):
            if found and tried >= TRIED:
                break
            made = adapt(
                self._block_layout(index) if whole else _content_only(self._block_layout(index)), drawn, self._kit
            )
            added = made.elements[:count]
            if len(added) >= (count or 1) and made.paired >= MIN_PAIRED and frozenset(e.box for e in added) not in seen:
                elements, fit = [*given, *added], made.fit - LOSS_COST * made.lost
                filled = 0 if whole else bounds_of(elements).height / drawn.area.height
                score = prior[index] + fit + filled - repetition(self._mix(element.label for element in elements))
                found.append(AdaptedExample(added, fit, float(score)))
        return sorted(found, key=lambda example: -example.score)

    def _block_layout(self, index: int) -> BlockLayout:
        if index not in self._block_layouts:
            layout = from_record(self._records[index])
            elements = [replace(element, id=None, parent=None) for element in layout.placed]
            self._block_layouts[index] = BlockLayout(blocks_of(elements, self._kit), layout.canvas)
        return self._block_layouts[index]

    def _mix(self, labels: Iterable[str | None]) -> Floats:
        """A unit vector of how often each label comes, with the common ones damped."""
        counts = Counter(labels)
        mix = np.sqrt([counts[name] for name in self._kit.names])
        return np.asarray(mix / max(math.hypot(*mix), 1))


@functools.cache
def gallery_of(kit: Kit) -> ExampleGallery | None:
    """Only a shipped kit has one: a user's kit of the same name has other labels."""
    file = GALLERY / f"{kit.name}.jsonl.gz"
    return ExampleGallery(file, kit) if Path(kit.folder).parent == paths.MODEL_ZOO and file.exists() else None


def _content_only(design: BlockLayout) -> BlockLayout:
    blocks = [block for block in design.blocks if block.label not in BARS]
    return BlockLayout(blocks, bounds(blocks)) if blocks else BlockLayout([], design.area)
