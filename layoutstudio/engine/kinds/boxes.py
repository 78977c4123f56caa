"""The engine for screens, pages and pictures."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from numpy.random import Generator

from layoutstudio.engine.generation import arrange, complete, follow, frames, label, refine
from layoutstudio.engine.generation.complete import INTERACTIVE
from layoutstudio.engine.generation.containment import kept_inside_parents
from layoutstudio.engine.matching.library import Library
from layoutstudio.engine.matching.transfer import borrowed_boxes
from layoutstudio.engine.proposal import NestingProposal, Proposal
from layoutstudio.engine.text.boxes import BoxComposition
from layoutstudio.engine.text.compose import compositions
from layoutstudio.engine.text.decoding import DecodingOptions
from layoutstudio.engine.tokens import Floats
from layoutstudio.layout.edits import bounds_of, without_box
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.measuring import clear_of_words
from layoutstudio.layout.parts.samples import with_samples
from layoutstudio.layout.tree import Tree

from .protocol import Shown


class BoxEngine:
    """The `DesignEngine` of every kit whose elements are boxes."""

    def __init__(self, kit: Kit) -> None:
        self.kit, self.completion_settings = kit, INTERACTIVE

    def completions(
        self, layout: Layout, rng: Generator, count: int | None, region: Box | None, focus: Box | None, shown: Shown
    ) -> Iterator[Proposal]:
        for proposal in complete.completions(
            layout, self.kit, rng, count, region, focus, shown, self.completion_settings
        ):
            ghosts = proposal.elements if count else clear_of_words(proposal.elements, layout, self.kit)
            yield self._proposal(layout, ghosts)

    def made_sound(self, layout: Layout, draft: Proposal, rng: Generator, shown: Shown, keeps_count: bool) -> Proposal:
        return draft

    def redos(
        self, layout: Layout, old: Sequence[Element], rng: Generator, count: int | None, shown: Shown
    ) -> Iterator[Proposal]:
        replaced = frozenset(element.key for element in Tree(layout.elements).preorder(old) if not element.locked)
        for proposal in self.completions(layout.without(replaced), rng, count, bounds_of(old), None, shown):
            yield replace(proposal, replaces=replaced) if proposal else proposal

    def recounted(
        self, layout: Layout, proposal: Proposal, count: int, rng: Generator, region: Box | None, focus: Box | None
    ) -> Proposal | None:
        ghosts = proposal.elements
        if not ghosts or not self.kit.nests:  # a page has no room to spare
            return None
        if count <= len(ghosts):
            return replace(proposal, elements=ghosts[:count])  # the smallest come last
        if proposal.replaces:
            region = bounds_of(element for element in layout.placed if element.key in proposal.replaces)
        with contextlib.suppress(LayoutError):
            added = next(self.completions(proposal.applied(layout), rng, count - len(ghosts), region, focus, ()))
            return replace(proposal, elements=ghosts + added.elements)
        return None

    def unplaced_copy(self, layout: Layout, element: Element, keep_size: bool) -> Element:
        keep_size |= element.id is not None and any(other.parent == element.id for other in layout.elements)
        return replace(element, box=None, size=element.bounds[2:] if keep_size else None)

    def check_arrangeable(self, layout: Layout, sought: Sequence[Element]) -> None:
        arrange.check_boxes_fit(layout, self.kit, sought)

    def arrangements(
        self, layout: Layout, sought: Sequence[Element], rng: Generator, shown: Shown
    ) -> Iterator[Proposal]:
        """A placed container that is arranged again takes what it holds along."""
        self.check_arrangeable(layout, sought)
        tree, keys, shown = Tree(layout.elements), {element.key for element in sought}, list(shown)
        contents = {
            container.key: [
                e for e in tree.preorder(tree.children(container)) if e.box and not (e.locked or e.key in keys)
            ]
            for container in tree.outermost(keys)
            if container.box
        }
        old = {element.key: element.bounds for element in layout.placed}
        left_out = [*keys, *(e.key for held in contents.values() for e in held), *(e.key for e in without_box(layout))]
        rest = layout.without(left_out).adding(sought)
        while True:
            placed = arrange.arrangement(rest, self.kit, rng, shown)
            shown.append(Proposal(tuple(placed)))
            carried = (
                held.at(old[container.key].carry_box(held.bounds, container.bounds))
                for container in placed
                for held in contents.get(container.key, ())
            )
            yield self._proposal(layout, [*placed, *carried])

    def compositions(
        self,
        layout: Layout,
        text: str,
        rng: Generator,
        wanted: Sequence[Element] | None,
        shown: Shown,
        options: DecodingOptions,
    ) -> Iterator[Proposal]:
        for proposal in compositions(layout, BoxComposition(self.kit), text, rng, wanted, shown, options):
            yield self._proposal(layout, kept_inside_parents(layout, proposal.elements))

    def needs_encoder(self, layout: Layout, text: str) -> bool:
        return True

    def in_the_way(self, layout: Layout) -> frozenset[int]:
        return frozenset()

    def check_brief(self, layout: Layout, text: str) -> None:
        raise LayoutError(f"a brief is for plans; for the {self.kit.name} kit, arrange a list instead")

    def briefed(self, layout: Layout, text: str, rng: Generator, shown: Shown) -> Iterator[Proposal]:
        self.check_brief(layout, text)
        return iter(())

    def similar_outlines(self, layout: Layout, library: Library, skip: int) -> Iterator[Proposal]:
        raise LayoutError(f"only plans are compared by outline, not layouts of the {self.kit.name} kit")

    def missing_openings(self, layout: Layout) -> Proposal:
        raise LayoutError(f"only plans have doors and windows, not layouts of the {self.kit.name} kit")

    def furniture(self, layout: Layout, keys: Collection[int] | None) -> Proposal:
        raise LayoutError(f"only plans are furnished, not layouts of the {self.kit.name} kit")

    def refinement(self, layout: Layout, keys: Collection[int] | None, strength: float) -> Proposal:
        return refine.refinement(layout, self.kit, keys, strength)

    def label_chances(self, layout: Layout, group: Sequence[Element]) -> Floats:
        return label.label_chances(layout, self.kit, group)

    def borrowed(self, source: Layout, layout: Layout, keys: Collection[int] | None) -> Proposal:
        return self._proposal(layout, borrowed_boxes(source, layout, self.kit))

    def view_size(self, layout: Layout) -> tuple[float, float]:
        return frames.frame_size(layout, self.kit)

    def followed(
        self, before: Layout, after: Layout, proposal: Proposal, distance: float, region: Box | None
    ) -> Proposal | None:
        ghosts = follow.followed(before, after, self.kit, proposal.elements, distance, region)
        return replace(proposal, elements=tuple(ghosts), replaces=frozenset())

    def collides(self, ghost: Element, elements: Sequence[Element]) -> bool:
        def holds(outer: Element, inner: Element) -> bool:
            return self.kit.may_nest(inner.label, outer.label) and outer.bounds.grown(1e-4).encloses(inner.bounds)

        near = (element for element in elements if element.bounds.grown(-1e-4).intersection(ghost.bounds))
        return not self.kit.overlaps and any(not holds(other, ghost) and not holds(ghost, other) for other in near)

    def warnings(self, layout: Layout) -> list[str]:
        return []

    def _proposal(self, layout: Layout, elements: Sequence[Element]) -> Proposal:
        """Gives sample words to elements that get their first box, and parents if the kit or the layout has them."""
        keys = {element.key for element in elements}
        new = keys - {element.key for element in layout.elements if element.box}
        filled = with_samples(layout.without(keys).adding(elements), self.kit, new)
        proposed = tuple(element for element in filled.elements if element.key in keys)
        tree = Tree(layout.elements)
        has_containers = any(tree.children(element) for element in tree.by_id.values() if not element.is_group)
        if self.kit.parents or (has_containers and not self.kit.overlaps):
            return NestingProposal(proposed, kit=self.kit)
        return Proposal(proposed)
