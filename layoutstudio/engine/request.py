"""A request for proposals, and the routing of each kind of request to the kit's engine."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from layoutstudio.layout.edits import movable
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.tree import Tree

from .generation.generator import generator_for
from .generation.refine import DEFAULT_STRENGTH
from .kinds import DesignEngine, engine_for
from .labelling import LabelVocabulary, labelling
from .matching.library import Library
from .matching.transfer import transferred_labels
from .plans.fit.solve import FitProposal
from .proposal import Proposal
from .text.decoding import DEFAULT_DECODING
from .tokens import MAX_TOKENS


class RequestKind(Enum):
    """What a request asks for. The value names the undo step of accepting the answer."""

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
    FURNISH = "Furnish"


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
    """An immutable request for proposals. Which of its fields count depends on its kind."""

    kind: RequestKind
    seed: int = 0
    keys: frozenset[int] | None = None  # the elements to redo, refine, label or furnish, or that a block replaces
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
    is_draft: bool = False  # a completion is wanted at once, and `finished` may improve it later

    def first(self, layout: Layout) -> Proposal:
        """The best answer. A completion adds something even if the model takes the layout for finished."""
        answers = self.answers(layout, ())
        proposal = next(answers, Proposal())
        return proposal if proposal or self.kind != RequestKind.COMPLETE else next(answers)

    def finished(self, layout: Layout, draft: Proposal, shown: Sequence[Proposal] = ()) -> Proposal:
        """A draft's sound form, which for most is the draft itself."""
        if self.kind != RequestKind.COMPLETE or self.region or self.is_draft:
            return draft
        rng = np.random.default_rng([self.seed, len(shown)])
        return engine_for(kit_of(layout)).made_sound(layout, draft, rng, shown, self.count is not None)

    def recounted(self, layout: Layout, proposal: Proposal) -> Proposal:
        """The same design with `count` elements, or a new one where that is not possible."""
        assert self.count
        engine, rng = engine_for(kit_of(layout)), np.random.default_rng(self.seed)
        return engine.recounted(layout, proposal, self.count, rng, self.region, self.focus) or self.first(layout)

    def answers(self, layout: Layout, shown: Sequence[Proposal]) -> Iterator[Proposal]:
        """Proposals that differ from those `shown`, the best first."""
        if self.kind in KINDS_WITH_VARIANTS:
            for draft in self._variants(engine_for(kit_of(layout)), layout, shown):
                shown = (*shown, self.finished(layout, draft, shown))
                yield shown[-1]
        elif not shown:
            yield self._only_answer(layout)

    def _variants(self, engine: DesignEngine, layout: Layout, shown: Sequence[Proposal]) -> Iterator[Proposal]:
        rng = np.random.default_rng([self.seed, len(shown)])
        check_count(self.count)
        if self.kind == RequestKind.COMPLETE:
            return engine.completions(layout, rng, self.count, self.region, self.focus, shown)
        if self.kind == RequestKind.REDO:
            if not (old := _outermost_boxes(layout, self.keys or ())):
                raise LayoutError("select the unlocked elements to redo first")
            return engine.redos(layout, old, rng, self.count, shown)
        if self.kind == RequestKind.ARRANGE:
            return engine.arrangements(layout, self.waiting, rng, shown)
        if self.kind == RequestKind.COMPOSE:
            designs = engine.compositions(layout, self.text, rng, self.waiting or None, shown, DEFAULT_DECODING)
            return (_furnished(proposal, layout) for proposal in designs)
        rest = layout.without(replaced := engine.in_the_way(layout))
        if self.library:
            designs = engine.similar_outlines(rest, self.library(), len(shown))
        else:
            designs = engine.briefed(rest, self.text, rng, shown)
        return (_furnished(replace(proposal, replaces=replaced), layout) for proposal in designs)

    def _only_answer(self, layout: Layout) -> Proposal:
        keys = self.keys and {element.key for element in Tree(layout.elements).subtrees(self.keys)}
        if self.kind == RequestKind.OPENINGS:
            return engine_for(kit_of(layout)).missing_openings(layout)
        if self.kind == RequestKind.FURNISH:
            return engine_for(kit_of(layout)).furniture(layout, keys)
        if self.kind == RequestKind.LABEL:
            return labelling(layout, keys, self.vocabulary)
        if self.source is None:
            return _refinement(layout, keys, self.strength)
        if self.kind == RequestKind.BORROW:
            return engine_for(kit_of(layout)).borrowed(self.source, layout, self.keys)
        return transferred_labels(self.source, layout, self.replacing)


def _furnished(proposal: Proposal, layout: Layout) -> Proposal:
    return proposal.furnished(layout) if isinstance(proposal, FitProposal) else proposal


def check_count(count: int | None) -> None:
    if count is not None and not 1 <= count <= MAX_TOKENS:
        raise LayoutError(f"a proposal has 1 to {MAX_TOKENS} elements, not {count}")


def check_arrangeable(layout: Layout, kit: Kit, sought: Sequence[Element]) -> None:
    """Raises a LayoutError if these elements cannot be arranged in the layout."""
    engine_for(kit).check_arrangeable(layout, sought)


def check_brief(layout: Layout, kit: Kit, text: str) -> None:
    """Raises a LayoutError if the brief cannot be read, or its rooms do not fit into the plan."""
    engine_for(kit).check_brief(layout, text)


def unplaced(layout: Layout, keys: Collection[int], keep_sizes: bool) -> Layout:
    """The layout with the unlocked elements of these keys taken off the canvas, to be arranged again.

    A group stands for its members. A container keeps its size, and what it holds stays in it.
    """
    chosen, engine = _outermost_boxes(layout, keys), engine_for(kit_of(layout))
    if not chosen and all(element.box for element in layout.elements if element.key in keys):
        raise LayoutError("there are no unlocked elements to rearrange")
    return layout.updating(engine.unplaced_copy(layout, element, keep_sizes) for element in chosen)


def _outermost_boxes(layout: Layout, keys: Collection[int]) -> list[Element]:
    """The unlocked elements of these keys that no other of them holds, with each group replaced by its members."""
    return movable(layout, {element.key for element in Tree(layout.elements).subtrees(keys) if not element.is_group})


def _refinement(layout: Layout, keys: Collection[int] | None, strength: float) -> Proposal:
    if not 0 <= strength <= 1:
        raise LayoutError(f"the strength goes from 0 to 1, not {strength:g}")
    kit = kit_of(layout)
    generator_for(kit)  # a kit without one is refused, even where snapping alone would do
    return engine_for(kit).refinement(layout, keys, strength)
