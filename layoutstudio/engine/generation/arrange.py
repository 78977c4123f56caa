"""Arrangement: boxes for elements whose labels, and perhaps sizes, are given."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from layoutstudio.engine.boxes import sizes
from layoutstudio.engine.plans import arrange as plans
from layoutstudio.engine.plans.site import AREA
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import MAX_TOKENS, Task, to_edges
from layoutstudio.layout.edits import movable
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.shapes import shape_of

from . import frames
from .context import GenerationContext
from .generator import DEFAULT_SCHEDULE, BoxEstimate
from .tidy import best_of, ranked_by_cost

ARRANGE_SCHEDULE = replace(
    DEFAULT_SCHEDULE, temperature=0.7, noise_scale=0.4
)  # with the labels given, the usual arrangement beats a surprising one
CANDIDATES = 3
MAX_ROUNDS = 4  # of candidates, while none is free of collisions


def unplaced(layout: Layout, keys: Collection[int], keep_sizes: bool) -> Layout:
    """The layout with the unlocked elements of these keys taken off the canvas, to be arranged again."""
    chosen = movable(layout, keys)
    if not chosen and all(element.box for element in layout.elements if element.key in keys):
        raise LayoutError("there are no unlocked elements to rearrange")
    if kit_of(layout).tiles:  # rooms keep their areas instead, or they could no longer tile
        kept = [{AREA: shape_of(room).area} if keep_sizes else {} for room in chosen]
        return layout.updating(
            replace(room, box=None, polygon=None, extra={**room.extra, **area})
            for room, area in zip(chosen, kept, strict=True)
        )
    return layout.updating(replace(e, box=None, size=e.bounds[2:] if keep_sizes else None) for e in chosen)


def arrangements(layout: Layout, rng: np.random.Generator, shown: Sequence[Proposal] = ()) -> Iterator[Proposal]:
    """Endless proposals of a box for each element that has none."""
    kit = kit_of(layout)
    unplaced_elements = [element for element in layout.elements if element.box is None]
    check_arrangeable(layout, kit, unplaced_elements)
    if kit.tiles:
        yield from plans.arrangements(layout, kit, unplaced_elements, rng, shown)
    shown = list(shown)
    while True:
        placed: list[Element] = []
        for area, share in _split_into_bands(layout, kit, unplaced_elements):
            frame = frames.frame_around(area, layout, kit)
            context = GenerationContext(layout, kit, [*layout.placed, *placed], frame, None if area == frame else area)
            placed += _place(context, share, rng, shown)
        shown.append(Proposal(tuple(placed)))
        yield shown[-1]


def check_arrangeable(layout: Layout, kit: Kit, unplaced_elements: Sequence[Element]) -> None:
    if len(unplaced_elements) > MAX_TOKENS:
        raise LayoutError(
            f"{len(unplaced_elements)} elements are too many to arrange at once; the limit is {MAX_TOKENS}"
        )
    room = layout.frame
    for element in unplaced_elements:
        if not element.label:
            raise LayoutError("an element without a box needs a label to be arranged")
        kit.require(element.label)
        if element.size and (element.size[0] > room.width * 1.000001 or element.size[1] > room.height * 1.000001):
            raise LayoutError(
                f"the {element.label} is {element.size[0]:g} × {element.size[1]:g}, "
                f"larger than the {'outline' if layout.outline else 'canvas'} ({room.width:g} × {room.height:g})"
            )
    needed = sum(math.prod(element.size) for element in unplaced_elements if element.size)
    if not (kit.nests or kit.tiles or kit.overlaps) and needed > layout.canvas.area * 1.000001:
        raise LayoutError(f"these sizes add up to {needed / layout.canvas.area:.0%} of the canvas, and may not overlap")


def _split_into_bands(
    layout: Layout, kit: Kit, unplaced_elements: Sequence[Element]
) -> list[tuple[Box, Sequence[Element]]]:
    """A long canvas is filled a band at a time, in the order of the list, and only as far as is needed."""
    bands = frames.bands(layout.canvas, layout, kit)
    if any(e.size and (e.size[0] > bands[0].width or e.size[1] > bands[0].height) for e in unplaced_elements):
        bands = [layout.canvas]
    bands.sort(key=lambda band: sum(band.holds(element.bounds.centre) for element in layout.placed) // 4)
    each = max(math.ceil(len(unplaced_elements) / len(bands)), 8)
    return [
        (band, unplaced_elements[start : start + each])
        for band, start in zip(bands, range(0, len(unplaced_elements), each), strict=False)
    ]


def _place(
    context: GenerationContext,
    unplaced_elements: Sequence[Element],
    rng: np.random.Generator,
    shown: Sequence[Proposal],
) -> list[Element]:
    labels = np.array([context.kit.require(element.label or "") for element in unplaced_elements])
    sized = np.array([element.size is not None for element in unplaced_elements])
    edges = to_edges(
        [Box(context.frame.x, context.frame.y, *(element.size or (0, 0))) for element in unplaced_elements],
        context.frame,
    )
    sought = BoxEstimate(labels, edges, np.repeat(~sized[:, None], 4, 1).astype(float))
    results = []
    for _ in range(MAX_ROUNDS):
        task = Task.PLACE if sized.any() else Task.ARRANGE
        estimates = context.generator.sample(
            context.conditioning, task, sought, ARRANGE_SCHEDULE, rng, CANDIDATES * context.generator.candidate_factor
        )
        estimates.edges[:, sized, 2:] = estimates.edges[:, sized, :2] + sizes(edges[sized])
        ranked = ranked_by_cost(context.candidates(estimates, sized), context, shown, consensus=not shown)
        results.append(best_of(context, ranked, may_drop=False))
        if not results[-1].collisions:
            break
    boxes = context.boxes(min(results, key=lambda result: result.collisions).problem)
    return [placed_at(element, box) for element, box in zip(unplaced_elements, boxes, strict=True)]


def placed_at(element: Element, box: Box) -> Element:
    if element.polygon:  # it still lies where the element was before it was lifted
        element = replace(element, box=Box.of(element.polygon))
    placed = element.at(box)
    return replace(placed, box=Box(*placed.bounds[:2], *element.size)) if element.size else placed
