"""Real layouts as sequences of drawing steps, in the orders and with the inexactness that people draw them."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.suggestion.analogies import LibrarySequences
from layoutstudio.engine.suggestion.canvas import DrawnBoxes, LabelNumbers, drawn_boxes, finished_order
from layoutstudio.engine.suggestion.library import MAX_DESIGNS
from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.layout.model import Layout

SYNTHETIC = "synthetic"  # the maker of screens that name none
HAND_NOISE = 1.5  # model units


class TrainingDesign(NamedTuple):
    """A finished design, with where it comes from."""

    drawn: DrawnBoxes  # in reading order
    maker: str
    page: str  # shared by the same page at other widths


def designs_of(layouts: Iterable[Layout], numbers: LabelNumbers) -> list[TrainingDesign]:
    designs = []
    for index, layout in enumerate(layouts):
        is_screen = layout.kit == "screen"
        if len(elements := finished_order(layout, is_screen)) >= 3:
            page = str(layout.extra.get("page", f"{layout.kit} {index}"))
            maker = str(layout.extra.get("source", SYNTHETIC)) if is_screen else ""  # only screens say who made them
            designs.append(TrainingDesign(drawn_boxes(layout, elements, numbers, is_screen), maker, page))
    return designs


class SimulatedLibraries:
    """The library that the maker of a design might have: mostly their other pages, at times other people's."""

    def __init__(self, designs: Sequence[TrainingDesign]) -> None:
        self.designs, self._made = designs, dict[tuple[str | None, int], LibrarySequences | None]()

    def of(self, design: TrainingDesign, rng: np.random.Generator) -> LibrarySequences | None:
        maker, half = design.maker if rng.random() < 0.6 else None, _half(design)
        if (maker, half) not in self._made:
            others = [other.drawn for other in self.designs if maker in (None, other.maker) and _half(other) != half]
            chosen = rng.permutation(len(others))[: MAX_DESIGNS if maker is not None else MAX_DESIGNS // 6]
            self._made[maker, half] = LibrarySequences([others[index] for index in chosen]) if others else None
        return self._made[maker, half]


def _half(design: TrainingDesign) -> int:
    return zlib.crc32(design.page.encode()) >> 8 & 1


def by_groups(drawn: DrawnBoxes) -> Ints:
    """Each container with its contents, and each column to its end: a recursive cut along the widest gap."""

    def ordered(members: Ints) -> list[int]:
        if len(members) < 2:
            return members.tolist()
        cuts = []
        for axis in (0, 1):
            along = members[np.argsort(drawn.edges[members, axis], kind="stable")]
            gaps = drawn.edges[along[1:], axis] - np.maximum.accumulate(drawn.edges[along[:-1], axis + 2])
            cuts.append((gaps.max() + axis, along, int(gaps.argmax()) + 1))
        gap, along, cut = max(cuts, key=lambda option: option[0])
        if gap > -1:
            return ordered(along[:cut]) + ordered(along[cut:])
        largest = int(members[drawn.areas[members].argmax()])
        return [largest, *ordered(members[members != largest])]

    return np.array(ordered(np.arange(len(drawn))))


def with_late_contents(drawn: DrawnBoxes, rng: np.random.Generator) -> DrawnBoxes:
    """At times the containers are drawn first, and some or all kinds of their contents are added at the end."""
    if rng.random() > 0.1:
        return drawn
    is_late = (rng.random(drawn.labels.max() + 1) < rng.choice([0.3, 1]))[drawn.labels]
    return drawn.select(np.argsort(is_late & drawn.holds.any(0) & ~drawn.holds.any(1), kind="stable"))


def varied(drawn: DrawnBoxes, rng: np.random.Generator, stretch: float = 0) -> DrawnBoxes:
    """The design as someone might draw it: at times in another order, or by an inexact hand.

    `stretch` is how much larger or smaller it may come out, as a share, which makes a few designs go further.
    """
    if rng.random() < 0.15 and len(drawn) <= 80:
        drawn = drawn.select(by_groups(drawn))
    if rng.random() < 0.1:
        drawn = drawn.select(np.argsort(np.arange(len(drawn)) + rng.normal(0, 0.7, len(drawn))))
    scale = np.exp(rng.uniform(-stretch, stretch) + rng.uniform(-stretch, stretch, 2) / 3)
    boxes: Floats = drawn.boxes * np.tile(scale, 2)
    if rng.random() < 0.12:
        boxes += rng.normal(0, 1, boxes.shape) * np.minimum(HAND_NOISE, np.tile(boxes[:, 2:], 2) / 16)
    return DrawnBoxes(drawn.labels, boxes, drawn.canvas * scale)
