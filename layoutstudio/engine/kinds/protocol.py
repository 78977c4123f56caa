"""What the engine can do with a design, whether it is made of boxes or of rooms."""

from collections.abc import Collection, Iterator, Sequence
from typing import Protocol

from numpy.random import Generator

from layoutstudio.engine.generation.complete import CompletionSettings
from layoutstudio.engine.matching.library import Library
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.text.decoding import DecodingOptions
from layoutstudio.engine.tokens import Floats
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

Shown = Sequence[Proposal]  # earlier proposals, which the next ones should differ from


class DesignEngine(Protocol):
    """Makes proposals for the layouts of one kit. An iterator of proposals gives the best first, and may be endless."""

    kit: Kit
    completion_settings: CompletionSettings  # the editor's unless changed; plans have schedules of their own

    def completions(
        self, layout: Layout, rng: Generator, count: int | None, region: Box | None, focus: Box | None, shown: Shown
    ) -> Iterator[Proposal]:
        """More elements: `count` of them, inside `region`, near `focus`. The first is empty if none seems missing."""

    def made_sound(self, layout: Layout, draft: Proposal, rng: Generator, shown: Shown, keeps_count: bool) -> Proposal:
        """A completion like this one that passes the check, where that takes longer than a drag can wait."""

    def redos(
        self, layout: Layout, old: Sequence[Element], rng: Generator, count: int | None, shown: Shown
    ) -> Iterator[Proposal]:
        """Replacements for the `old` elements, within the space that they take."""

    def recounted(
        self, layout: Layout, proposal: Proposal, count: int, rng: Generator, region: Box | None, focus: Box | None
    ) -> Proposal | None:
        """The same design with `count` elements, or None if that takes a new design."""

    def unplaced_copy(self, layout: Layout, element: Element, keep_size: bool) -> Element:
        """The element without its box, to be arranged again."""

    def check_arrangeable(self, layout: Layout, sought: Sequence[Element]) -> None:
        """Refuses elements that cannot be arranged in the layout."""

    def arrangements(
        self, layout: Layout, sought: Sequence[Element], rng: Generator, shown: Shown
    ) -> Iterator[Proposal]:
        """Boxes for the `sought` elements, which are new or stand for the layout's elements of the same keys."""

    def compositions(
        self,
        layout: Layout,
        text: str,
        rng: Generator,
        wanted: Sequence[Element] | None,
        shown: Shown,
        options: DecodingOptions,
    ) -> Iterator[Proposal]:
        """The elements that are `wanted`, or else that a description asks for, placed as it says."""

    def needs_encoder(self, layout: Layout, text: str) -> bool:
        """Whether `compositions` reads this text with the language model."""

    def in_the_way(self, layout: Layout) -> frozenset[int]:
        """The keys of what a whole new design replaces, because there would be no room beside it."""

    def check_brief(self, layout: Layout, text: str) -> None:
        """Refuses a brief that cannot be read, or whose rooms do not fit."""

    def briefed(self, layout: Layout, text: str, rng: Generator, shown: Shown) -> Iterator[Proposal]:
        """Plans with the rooms of a brief."""

    def similar_outlines(self, layout: Layout, library: Library, skip: int) -> Iterator[Proposal]:
        """The library's plans of a similar outline, fitted into the layout, after the first `skip`."""

    def missing_openings(self, layout: Layout) -> Proposal:
        """The doors and windows that the drawn rooms lack."""

    def furniture(self, layout: Layout, keys: Collection[int] | None) -> Proposal:
        """The furniture that the rooms lack, or other furniture for the rooms with these keys."""

    def refinement(self, layout: Layout, keys: Collection[int] | None, strength: float) -> Proposal:
        """Cleaner shapes for the unlocked elements of these keys, or for all."""

    def label_chances(self, layout: Layout, group: Sequence[Element]) -> Floats:
        """[group, labels] the probability of each label for these elements, whose own labels are hidden."""

    def borrowed(self, source: Layout, layout: Layout, keys: Collection[int] | None) -> Proposal:
        """The elements of `source` that the layout lacks, fitted in. On a screen it replaces these keys, or all."""

    def view_size(self, layout: Layout) -> tuple[float, float]:
        """The width and height of what the generator sees at once."""

    def followed(
        self, before: Layout, after: Layout, proposal: Proposal, distance: float, region: Box | None
    ) -> Proposal | None:
        """A proposal for `before`, adapted to an edit of this size. None if the edit calls for a new one."""

    def collides(self, ghost: Element, elements: Sequence[Element]) -> bool:
        """Whether a ghost should be hidden because it collides with these elements."""

    def warnings(self, layout: Layout) -> list[str]:
        """Faults of an input that do not stop a verb, but that its user should hear of."""
