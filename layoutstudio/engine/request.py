"""A request for proposals, as the editor makes it, and the routing of each kind of request to its model."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from layoutstudio.layout.edits import bounds_of
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.openings import in_the_way, inner_openings
from layoutstudio.layout.plan.walls import Building

from .generation.arrange import arrangements
from .generation.complete import completions, redos
from .generation.label import LabelVocabulary, labelling
from .generation.refine import DEFAULT_STRENGTH, refinement
from .matching.library import Library
from .matching.transfer import borrowed, transferred_labels
from .plans.brief import briefed
from .plans.lookalikes import lookalikes
from .plans.propose import fittings
from .proposal import Proposal
from .text.compose import compositions


class RequestKind(Enum):
    """The value names the undo step of accepting the answer."""

    COMPLETE = "Accept suggestion"
    REDO = "Redo part"
    ARRANGE = "Arrange"
    REFINE = "Refine"
    LABEL = "Guess labels"
    BORROW = "Borrow elements"
    TRANSFER = "Transfer labels"
    COMPOSE = "Describe"
    BRIEF = "Plan from a brief"
    LOOKALIKE = "Fit a similar plan"
    OPENINGS = "Add doors and windows"


KINDS_WITH_COUNT = (RequestKind.COMPLETE, RequestKind.REDO)  # the number of elements is the model's choice
KINDS_WITH_VARIANTS = (
    *KINDS_WITH_COUNT,
    RequestKind.ARRANGE,
    RequestKind.COMPOSE,
    RequestKind.BRIEF,
    RequestKind.LOOKALIKE,
)  # there are other answers
KINDS_THAT_FOLLOW = (RequestKind.COMPLETE, RequestKind.BRIEF)  # the ghosts stay through an edit


@dataclass(frozen=True)
class Request:
    kind: RequestKind
    seed: int = 0
    keys: frozenset[int] | None = None  # the elements to redo, refine or label
    waiting: tuple[Element, ...] = ()  # the elements to arrange
    region: Box | None = None
    focus: Box | None = None
    count: int | None = None
    strength: float = DEFAULT_STRENGTH
    source: Layout | None = None  # the design to borrow from, or to take labels from
    replacing: bool = False  # labels set by hand, too
    vocabulary: LabelVocabulary | None = None
    text: str = ""  # a description or a brief
    library: Callable[[], Library] | None = None

    def recounted(self, layout: Layout, proposal: Proposal) -> Proposal:
        """The same design with `count` elements. A page has no room to spare, so it is dealt again instead."""
        assert self.count
        ghosts, extra = proposal.elements, self.count - len(proposal.elements)
        if ghosts and kit_of(layout).nests and not kit_of(layout).tiles:
            if extra <= 0:
                return replace(proposal, elements=ghosts[: self.count])  # the smallest come last
            region = (
                bounds_of(e for e in layout.placed if e.key in proposal.replaces) if proposal.replaces else self.region
            )
            with contextlib.suppress(LayoutError):
                added = next(
                    completions(proposal.applied(layout), np.random.default_rng(self.seed), extra, region, self.focus)
                )
                return replace(proposal, elements=ghosts + added.elements)
        return self.first(layout)

    def first(self, layout: Layout) -> Proposal:
        """Someone who is still drawing wants ghosts, even if the model takes the layout for finished."""
        answers = self.answers(layout, ())
        proposal = next(answers, Proposal())
        return proposal if proposal or self.kind != RequestKind.COMPLETE else next(answers)

    def answers(self, layout: Layout, shown: Sequence[Proposal]) -> Iterator[Proposal]:
        rng = np.random.default_rng([self.seed, len(shown)])
        if self.kind == RequestKind.COMPLETE:
            yield from completions(layout, rng, self.count, self.region, self.focus, shown)
        elif self.kind == RequestKind.REDO:
            yield from redos(layout, self.keys or (), rng, self.count, shown)
        elif self.kind == RequestKind.ARRANGE:
            doors = frozenset(opening.key for opening in inner_openings(layout, self.waiting))
            rest = layout.with_elements(layout.placed).without([*doors, *(element.key for element in self.waiting)])
            for proposal in arrangements(rest.adding(self.waiting), rng, shown):
                yield replace(proposal, replaces=doors)
        elif self.kind in KINDS_WITH_VARIANTS:
            kit = kit_of(layout)
            old = in_the_way(Building(layout, kit)) if kit.tiles and self.kind != RequestKind.COMPOSE else frozenset()
            for proposal in self._whole_designs(layout.without(old), rng, shown):
                yield replace(proposal, replaces=old)
        elif shown:
            return
        elif self.kind == RequestKind.OPENINGS:
            yield fittings(layout)
        elif self.kind == RequestKind.LABEL:
            yield labelling(layout, self.keys, self.vocabulary)
        elif self.source is None:
            yield refinement(layout, self.keys, self.strength)
        elif self.kind == RequestKind.BORROW:
            yield borrowed(self.source, layout)
        else:
            yield transferred_labels(self.source, layout, self.replacing)

    def _whole_designs(self, layout: Layout, rng: np.random.Generator, shown: Sequence[Proposal]) -> Iterator[Proposal]:
        if self.library:
            return lookalikes(self.library(), layout, len(shown))
        if self.kind == RequestKind.BRIEF:
            return briefed(layout, self.text, rng, shown)
        return compositions(layout, self.text, rng, self.waiting or None, shown)
