"""The engine for app and web screens."""

import contextlib
import itertools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from layoutstudio.engine.examples.adapt import BlockLayout, adapt
from layoutstudio.engine.examples.blocks import SLACK, blocks_of, collide
from layoutstudio.engine.examples.gallery import gallery_of
from layoutstudio.engine.generation.context import GenerationContext
from layoutstudio.engine.generation.refine import refinement
from layoutstudio.engine.matching.borrowing import borrowed_structure
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.text.decoding import DecodingOptions
from layoutstudio.engine.text.screens.compose import is_screen_kit, screen_compositions
from layoutstudio.engine.tokens import MAX_TOKENS, to_numbers
from layoutstudio.layout.edits import without_box
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout, new_key
from layoutstudio.layout.parts.catalog import part_of
from layoutstudio.layout.parts.measuring import clear_of_words, height_for_width

from .boxes import BoxEngine
from .protocol import Shown

MAX_GIVEN = 60  # elements; no example explains a fuller design
OVERHANG = 8  # pixels by which a line of words may be higher than its box
JUDGED = 2  # examples that the generator scores for each proposal
SAMPLE_FIT = 0.15  # what a sample counts as, beside an example's fit
PLAUSIBILITY_WEIGHT = 0.2
FINISHED = 0.6  # the generator's chance that nothing is missing, from which the first proposal is empty
REFINE_REACH = 0.4  # a line of text is 20 pixels high, so the usual 1% of a viewport would move it too far


class ScreenEngine(BoxEngine):
    """The `DesignEngine` of a kit with viewports.

    Adapted gallery examples and the generator's own samples compete for each completion, and the generator scores both.
    """

    def completions(
        self, layout: Layout, rng: Generator, count: int | None, region: Box | None, focus: Box | None, shown: Shown
    ) -> Iterator[Proposal]:
        gallery, shown = gallery_of(self.kit), list(shown)
        drawn = self._block_layout(layout, self._named(layout), region) if gallery else None
        if drawn and not (shown or region or count) and self._is_finished(layout):
            shown.append(Proposal())
            yield shown[-1]
        while gallery and drawn and (examples := gallery.candidates(drawn, rng, shown, not region, count)):
            judged = [(each, self._plausibility(layout, each.elements)) for each in examples[:JUDGED]]
            example, plausibility = max(judged, key=lambda pair: pair[0].score + pair[1])
            proposal, to_beat = (
                self._adapted(layout, [replace(e, key=new_key()) for e in example.elements]),
                example.fit + plausibility,
            )
            if to_beat < SAMPLE_FIT:  # or no sample could win
                with contextlib.suppress(LayoutError):  # the generator found no room
                    sample = next(super().completions(layout, rng, count, region, focus, shown))
                    if sample and SAMPLE_FIT + self._plausibility(layout, sample.elements) > to_beat:
                        proposal = sample
            shown.append(proposal)
            yield proposal
        yield from super().completions(layout, rng, count, region, focus, shown)

    def refinement(self, layout: Layout, keys: Collection[int] | None, strength: float) -> Proposal:
        return refinement(layout, self.kit, keys, strength, REFINE_REACH)

    def borrowed(self, source: Layout, layout: Layout, keys: Collection[int] | None) -> Proposal:
        return borrowed_structure(source, layout, keys, self.kit)

    def compositions(
        self,
        layout: Layout,
        text: str,
        rng: Generator,
        wanted: Sequence[Element] | None,
        shown: Shown,
        options: DecodingOptions,
    ) -> Iterator[Proposal]:
        """Elements that are listed are arranged by the generator. Otherwise the text decides."""
        if not is_screen_kit(self.kit):
            return super().compositions(layout, text, rng, wanted, shown, options)
        if listed := without_box(layout):
            return self.arrangements(layout, listed, rng, shown)
        if wanted:  # what is left of a proposal that was accepted in part has no alternatives
            return iter(())
        found = screen_compositions(layout, self.kit, text, shown)
        return found if shown else itertools.cycle(found)  # a verb gives as many variants as it is asked for

    def followed(
        self, before: Layout, after: Layout, proposal: Proposal, distance: float, region: Box | None
    ) -> Proposal | None:
        """The design with its ghosts, as it was before the edit, is the example."""
        example = self._block_layout(before, [*before.placed, *proposal.elements], region)
        if not example or not (drawn := self._block_layout(after, after.placed, region)):
            return super().followed(before, after, proposal, distance, region)
        ghosts = {ghost.key for ghost in proposal.elements}
        return self._adapted(
            after, [e for e in adapt(example, drawn, self.kit, is_follow_up=True).elements if e.key in ghosts]
        )

    def _plausibility(self, layout: Layout, added: Sequence[Element]) -> float:
        """The generator's verdict, at most 0: how surely it names every other new element from the rest."""
        hidden = added[: MAX_TOKENS // 2 : 2]
        chances = self.label_chances(layout.adding(added), hidden)[np.arange(len(hidden)), to_numbers(hidden, self.kit)]
        return PLAUSIBILITY_WEIGHT * float(np.log(chances + 1e-3).mean())

    def _adapted(self, layout: Layout, elements: Sequence[Element]) -> Proposal:
        """Sample words that no longer fit their box are chosen again."""

        def overflows(element: Element) -> bool:
            if not element.sample or part_of(element, self.kit).form != "wrapped":
                return False
            return height_for_width(element, element.bounds.width, layout, self.kit) > element.bounds.height + OVERHANG

        elements = clear_of_words(elements, layout, self.kit)
        return self._proposal(layout, [replace(e, text=None, text_size=None) if overflows(e) else e for e in elements])

    def _block_layout(self, layout: Layout, elements: Sequence[Element], region: Box | None) -> BlockLayout | None:
        """What lies in the region or on the canvas, less any backdrop of all of it. None if that is too much."""
        if not (area := region.intersection(layout.canvas) if region else layout.canvas):
            return None
        there = [e for e in elements if collide(e.bounds, area)]
        there = [e for e in there if not (self.kit.label(e.label).holds and e.bounds.grown(SLACK).encloses(area))]
        return BlockLayout(blocks_of(there, self.kit), area) if len(there) <= MAX_GIVEN else None

    def _named(self, layout: Layout) -> Sequence[Element]:
        """The placed elements. Those without a label of the kit stand in as what the generator takes them for."""
        bare = [element for element in layout.placed if self.kit.number(element.label) is None]
        if not bare or len(bare) > MAX_TOKENS // 2:
            return layout.placed
        numbers = self.label_chances(layout, bare).argmax(1)
        return layout.updating(replace(e, label=self.kit.names[n]) for e, n in zip(bare, numbers, strict=True)).placed

    def _is_finished(self, layout: Layout) -> bool:
        if not layout.placed or self.view_size(layout) != (layout.width, layout.height):
            return False
        return bool(GenerationContext(layout, self.kit, layout.placed, layout.canvas).reader_output[1][0] >= FINISHED)
