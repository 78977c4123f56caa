"""Moves proposed boxes along with an edit, by a short run of the sampler that starts from where they are."""

from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.tokens import Task, reading_order, to_edges, to_numbers
from layoutstudio.layout.edits import bounds_of
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from . import frames
from .context import EDGE_ERROR, GenerationContext
from .generator import BoxEstimate, NoiseSchedule
from .tidy import tidy

STEPS = 3
NOISE_PER_MOVE = 2.5  # the noise level that a move of the whole canvas's length stands for


def noise_level(distance: float) -> float:
    """Where the sampler starts after a move of this share of the frame."""
    return float(np.clip(NOISE_PER_MOVE * distance, 0.02, 0.3)) if distance else 0


def followed(
    before: Layout, after: Layout, kit: Kit, ghosts: Sequence[Element], distance: float, region: Box | None
) -> list[Element]:
    """The ghosts that were made for `before` as they suit `after`, less those that no longer fit."""
    old = {element.key: element.bounds for element in before.placed}
    moves = [(old[e.key], e.bounds) for e in after.placed if e.key in old and old[e.key] != e.bounds]
    ghosts = [_moved_with_holder(ghost, moves) for ghost in ghosts]
    around = bounds_of(ghosts)
    frame, area = frames.frame_around(region or around, after, kit), region and region.intersection(after.canvas)
    context = GenerationContext(after, kit, after.placed, frame, area, near=around)
    labels, edges = to_numbers(ghosts, kit), to_edges([ghost.bounds for ghost in ghosts], frame)

    if moves:
        order, reach, rng = reading_order(edges), NOISE_PER_MOVE * distance, np.random.default_rng(0)
        levels = tuple(np.geomspace(noise_level(distance), 0.012, STEPS))
        schedule = NoiseSchedule(levels, temperature=0.7, noise_scale=0)
        start = BoxEstimate(labels[order], edges[order].clip(0, 1), np.ones((len(order), 4)))
        found = context.generator.sample(context.conditioning, Task.COMPLETE, start, schedule, rng, 1)
        change = (found.edges[0, order.argsort()] - edges).clip(-reach, reach)
        # Changes within the sampler's own error would only make the ghosts jitter.
        large = (np.abs(change).reshape(-1, 2, 2).max(1) > 1.5 * EDGE_ERROR).astype(float)
        edges = edges + change * np.hstack([large, large])

    result = tidy(context, context.problem(labels, context.clamped(edges)), may_drop=True)
    kept = [ghost for ghost, stays in zip(ghosts, result.kept, strict=True) if stays]
    return [ghost.at(box) for ghost, box in zip(kept, context.boxes(result.problem), strict=True)]


def _moved_with_holder(ghost: Element, moves: list[tuple[Box, Box]]) -> Element:
    """A ghost inside a moved element moves with it."""
    holders = [(old, new) for old, new in moves if old.grown(1e-4).encloses(ghost.bounds)]
    if not holders:
        return ghost
    old, new = min(holders, key=lambda move: move[0].area)
    return ghost.at(old.carry_box(ghost.bounds, new))
