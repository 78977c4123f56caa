"""What the editor can ask the models for, and how each kind of question is answered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from ..engine.arrange import arrangements
from ..engine.complete import completions, redos
from ..engine.proposal import Proposal
from ..engine.refine import DEFAULT_STRENGTH, refinement
from ..engine.transfer import borrowed, transferred_labels
from ..layout.geometry import Box
from ..layout.model import Element, Layout


class Kind(Enum):
    """The value names the undo step of accepting the answer."""

    COMPLETE = "Accept suggestion"
    REDO = "Redo part"
    ARRANGE = "Arrange"
    REFINE = "Refine"
    BORROW = "Borrow elements"
    TRANSFER = "Transfer labels"


INVENTING = (Kind.COMPLETE, Kind.REDO)  # the number of elements is the model's choice
VARIED = (*INVENTING, Kind.ARRANGE)  # there is always another answer


@dataclass(frozen=True)
class Question:
    kind: Kind
    seed: int = 0
    keys: frozenset[int] | None = None  # the elements to redo or refine
    waiting: tuple[Element, ...] = ()  # the elements to arrange
    region: Box | None = None
    focus: Box | None = None
    count: int | None = None
    strength: float = DEFAULT_STRENGTH
    source: Layout | None = None  # the design to borrow from, or to take labels from
    replacing: bool = False  # labels set by hand, too

    def answers(self, layout: Layout, shown: Sequence[Proposal]) -> Iterator[Proposal]:
        rng = np.random.default_rng([self.seed, len(shown)])
        if self.kind == Kind.COMPLETE:
            yield from completions(layout, rng, self.count, self.region, self.focus, shown)
        elif self.kind == Kind.REDO:
            yield from redos(layout, self.keys or (), rng, self.count, shown)
        elif self.kind == Kind.ARRANGE:
            rest = layout.holding(layout.placed).without(element.key for element in self.waiting)
            yield from arrangements(rest.adding(self.waiting), rng, shown)
        elif shown:
            return
        elif self.source is None:
            yield refinement(layout, self.keys, self.strength)
        elif self.kind == Kind.BORROW:
            yield borrowed(self.source, layout)
        else:
            yield transferred_labels(self.source, layout, self.replacing)
