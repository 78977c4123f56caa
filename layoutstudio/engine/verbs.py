"""The public verbs, as functions from a layout to finished layouts."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout

from .generation.arrange import arrangements
from .generation.complete import completions
from .generation.label import labelling
from .generation.refine import DEFAULT_STRENGTH, refinement
from .matching.matcher import load_matcher
from .matching.transfer import transferred_labels
from .plans.brief import briefed
from .proposal import Proposal
from .text import compose as describing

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
    if brief is not None:
        if count or region:
            raise LayoutError("a brief goes with neither a count nor a region")
        return _variants(layout, briefed(layout, brief, np.random.default_rng(seed)), variants)
    area = None if region is None else Box(*region)
    return _variants(layout, completions(layout, np.random.default_rng(seed), count, area), variants)


def arrange(layout: Layout, *, variants: int = 1, seed: Seed = None) -> list[Layout]:
    """Layouts in which each element that had only a label, or a label and a size, has a box."""
    return _variants(layout, arrangements(layout, np.random.default_rng(seed)), variants)


def compose(layout: Layout, text: str | None = None, *, variants: int = 1, seed: Seed = None) -> list[Layout]:
    """Layouts as `text`, or the layout's own, describes them. What is placed stays, and what is listed is placed."""
    return describing.compose(layout, text, variants=variants, seed=seed)


def refine(layout: Layout, *, strength: float = DEFAULT_STRENGTH) -> Layout:
    """The layout with its rough, unlocked boxes cleaned up. `strength` goes from 0 to 1."""
    return refinement(layout, strength=strength).applied(layout)


def label(layout: Layout) -> Layout:
    """The layout with a label for each unlocked box that had none."""
    return labelling(layout).applied(layout)


def compare(a: Layout, b: Layout) -> float:
    """How unlike two layouts are: 0 if they are equal, about 1 if they have nothing in common."""
    matcher = load_matcher()
    return matcher.match(matcher.graph(a), [matcher.graph(b)])[0].distance


def transfer(source: Layout, target: Layout, *, replace: bool = False) -> Layout:
    """`target` with labels from `source` on its bare boxes, or with `replace` on all that are not locked."""
    return transferred_labels(source, target, replace).applied(target)


def _variants(layout: Layout, proposals: Iterator[Proposal], count: int) -> list[Layout]:
    if count < 1:
        raise LayoutError(f"ask for 1 or more variants, not {count}")
    return [proposal.applied(layout) for proposal in islice(proposals, count)]
