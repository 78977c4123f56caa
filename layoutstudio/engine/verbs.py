"""The public verbs, as functions from a layout to finished layouts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from layoutstudio.layout.edits import without_box
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout
from layoutstudio.layout.review import as_ghost, proposed
from layoutstudio.layout.tree import check_tree

from .generation.complete import BATCH
from .generation.refine import DEFAULT_STRENGTH
from .kinds import DesignEngine, engine_for
from .matching.matcher import load_matcher
from .pictures.detector import detect_like, usable_examples
from .plans.fit.solve import FitProposal
from .proposal import Proposal
from .request import Request, RequestKind, check_count
from .suggestion.library import library_at
from .suggestion.step import next_step
from .text.compose import example_description
from .text.decoding import DEFAULT_DECODING, DecodingOptions
from .text.screens.proposal import ScreenProposal

Seed = int | Sequence[int] | None


def complete(
    layout: Layout,
    *,
    variants: int = 1,
    count: int | None = None,
    region: Sequence[float] | None = None,
    brief: str | None = None,
    seed: Seed = None,
) -> list[Layout]:
    """Layouts with elements added after the given ones: `count` of them, inside `region` (left, top, width, height).

    A plan may have a `brief` instead, such as "3 bedrooms, 2 bathrooms, a kitchen of about 9 m²".
    """
    return complete_with_notes(layout, variants, count, region, brief, seed)[0]


def complete_with_notes(
    layout: Layout, variants: int, count: int | None, region: Sequence[float] | None, brief: str | None, seed: Seed
) -> tuple[list[Layout], Sequence[str]]:
    """`complete` as the command offers it: also with what a plan misses, and the unused words of a brief."""
    engine, rng = _checked_engine(layout), np.random.default_rng(seed)
    if brief is not None:
        if count or region:
            raise LayoutError("a brief goes with neither a count nor a region")
        return _noted_variants(layout, engine.briefed(layout, brief, rng, ()), variants)
    check_count(count)
    engine.completion_settings = BATCH
    area = None if region is None else Box(*region)
    return _noted_variants(layout, engine.completions(layout, rng, count, area, None, ()), variants)


def suggest(layout: Layout, *, library: str | Path | None = None) -> Layout:
    """The layout with the element or block that likely follows its last element, or as it was if nothing is likely.

    `library` is the folder of a library to learn from; the editor's own, if there is one, when it is left out.
    """
    check_tree(layout.elements)
    return layout.adding(next_step(layout, library=library_at(library)).elements)


def arrange(layout: Layout, *, variants: int = 1, seed: Seed = None) -> list[Layout]:
    """Layouts in which each element that had only a label, or a label and a size, has a box."""
    proposals = _checked_engine(layout).arrangements(layout, without_box(layout), np.random.default_rng(seed), ())
    return _variants(layout, proposals, variants)


def compose(layout: Layout, text: str | None = None, *, variants: int = 1, seed: Seed = None) -> list[Layout]:
    """Layouts as `text`, or the layout's own, describes them. What is placed stays, and what is listed is placed."""
    return compose_with(DEFAULT_DECODING, layout, text, variants, seed)[0]


def compose_with(
    options: DecodingOptions, layout: Layout, text: str | None, variants: int, seed: Seed
) -> tuple[list[Layout], Sequence[str]]:
    """`compose` as the command offers it: with a choice of SR-BERT's decoding and head, and notes for the user."""
    engine = _checked_engine(layout)
    if (text := layout.text if text is None else text) is None:
        raise LayoutError(f'the layout has no "text" to lay out; give one like "{example_description(engine.kit)}"')
    proposals = engine.compositions(layout, text, np.random.default_rng(seed), None, (), options)
    results, notes = _noted_variants(layout, proposals, variants)
    return [replace(result, text=text) for result in results], notes


def refine(layout: Layout, *, strength: float = DEFAULT_STRENGTH) -> Layout:
    """The layout with its rough, unlocked boxes cleaned up. `strength` goes from 0 to 1."""
    return _answered(layout, Request(RequestKind.REFINE, strength=strength))


def label(layout: Layout) -> Layout:
    """The layout with a label for each unlocked box that had none."""
    return _answered(layout, Request(RequestKind.LABEL))


def furnish(layout: Layout) -> Layout:
    """The plan with the furniture that its rooms lack. A room gets no piece that it is too small for."""
    return _answered(layout, Request(RequestKind.FURNISH))


def detect(layout: Layout, like: Layout | Sequence[Layout] | None = None) -> Layout:
    """The layout with a ghost for each block of its `underlay` that has no box, labelled as the pages of `like` are."""
    examples = () if like is None else usable_examples([like] if isinstance(like, Layout) else like)[0]
    return detect_with(examples, layout)[0]


def detect_with(examples: Sequence[Layout], layout: Layout) -> tuple[Layout, str]:
    """`detect` from pages that are known to be usable, and what the user should hear of it."""
    check_tree(layout.elements)
    found = detect_like(layout, examples)
    ghosts = [as_ghost(element, found.chances[element.key]) for element in found.elements]
    return proposed(layout, ghosts) if ghosts else layout, found.note


def compare(a: Layout, b: Layout) -> float:
    """How unlike two layouts are: 0 if they are equal, about 1 if they have nothing in common."""
    check_tree(a.elements)
    check_tree(b.elements)
    matcher = load_matcher(kit if (kit := kit_of(a)).name == kit_of(b).name else None)
    return matcher.match(matcher.graph(a), [matcher.graph(b)])[0].distance


def transfer(source: Layout, target: Layout, *, replace: bool = False) -> Layout:
    """`target` with labels from `source` on its bare boxes, or with `replace` on all that are not locked."""
    check_tree(source.elements)
    return _answered(target, Request(RequestKind.TRANSFER, source=source, replacing=replace))


def _checked_engine(layout: Layout) -> DesignEngine:
    check_tree(layout.elements)
    return engine_for(kit_of(layout))


def _answered(layout: Layout, request: Request) -> Layout:
    check_tree(layout.elements)
    return request.first(layout).applied(layout)


def _variants(layout: Layout, proposals: Iterator[Proposal], count: int) -> list[Layout]:
    return _noted_variants(layout, proposals, count)[0]


def _noted_variants(layout: Layout, proposals: Iterator[Proposal], count: int) -> tuple[list[Layout], Sequence[str]]:
    if count < 1:
        raise LayoutError(f"ask for 1 or more variants, not {count}")
    taken = list(islice(proposals, count))
    notes = [note for proposal in taken[:1] if isinstance(proposal, ScreenProposal) for note in proposal.notes]
    notes += dict.fromkeys(proposal.note for proposal in taken if isinstance(proposal, FitProposal) and proposal.note)
    return [proposal.applied(layout) for proposal in taken], notes
