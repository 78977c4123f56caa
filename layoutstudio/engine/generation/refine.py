"""Refinement: denoises and snaps boxes that look drawn by hand, and only snaps clean ones."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from layoutstudio.engine.boxes import lines, sizes
from layoutstudio.engine.cleanup.snap import snap
from layoutstudio.engine.cleanup.untangle import separate
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import MAX_TOKENS, Flags, Floats, Task, to_edges
from layoutstudio.layout.edits import bounds_of
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

from . import frames
from .containment import kept_inside_parents
from .context import EDGE_ERROR, GenerationContext
from .generator import BoxEstimate, NoiseSchedule
from .label import numbers_or_guesses

DEFAULT_STRENGTH = 0.5
HAND_ERROR = 0.01  # how far a hand misses an edge, as a share of the canvas, at the default strength
EXACT, NEAR = 0.0004, 0.006  # two lines this close are one line; this close, a near miss
LEVELS = (1, 0.5)  # the sampler's noise levels, in hand errors
TEMPERATURE = 0.8
BLEED = 6  # hand errors
SNAP_REACH, REPEAT_WEIGHT = 0.5, 5
MIN_EDGE_ERROR = np.array([1.5, 0.4])  # in hand errors, along x and y: the eye minds margins most


def refinement(layout: Layout, kit: Kit, keys: Collection[int] | None, strength: float, reach: float = 1) -> Proposal:
    """New boxes for the unlocked elements of these keys, or of the whole layout. Those that stay are left out.

    `reach` scales how far a hand is taken to miss.
    """
    chosen = [
        element
        for element in layout.placed
        if not element.locked and (keys is None or element.key in keys) and _touches(element.bounds, layout.canvas)
        if not _bleeds(element.bounds, layout.canvas, strength)
    ]
    moved: list[Element] = []
    most = MAX_TOKENS if len(chosen) <= MAX_TOKENS else 2 * MAX_TOKENS // 3  # leaves room for a group's neighbours
    waiting = {element.key for element in chosen}
    for group in frames.groups(chosen, layout, kit, most) if chosen else ():
        # Neighbours that are still rough are nothing to line up with; they will fit themselves to this group.
        moved += _refine(layout.updating(moved).without(waiting), kit, group, strength, reach)
        waiting -= {element.key for element in group}
    boxes = {element.key: element.box for element in layout.elements}
    return Proposal(
        tuple(element for element in kept_inside_parents(layout, moved) if element.box != boxes[element.key])
    )


def hand_error_at(strength: float) -> float:
    """How far a drawn edge is taken to be off, as a share of the canvas."""
    return float(HAND_ERROR * 8 ** (strength - DEFAULT_STRENGTH))


def _touches(box: Box, canvas: Box) -> bool:
    """A box parked beside the canvas is not part of the design; one that just slipped off it is."""
    return bool(box.grown(0.02 * min(canvas[2:])).intersection(canvas))


def _bleeds(box: Box, canvas: Box, strength: float) -> bool:
    """A box that runs over the edge further than a hand slips does so on purpose, as in a carousel."""
    across, down = (BLEED * hand_error_at(strength) * side for side in canvas[2:])
    reach = Box(-across, -down, canvas.width + 2 * across, canvas.height + 2 * down)
    return bool(canvas.intersection(box)) and not reach.encloses(box)


def _refine(layout: Layout, kit: Kit, group: Sequence[Element], strength: float, reach: float) -> list[Element]:
    """`layout` holds the other elements, which stay."""
    around = bounds_of(group)
    frame = frames.frame_around(around, layout, kit)
    context = GenerationContext(
        layout, kit, layout.placed, frame, near=around, max_context=max(MAX_TOKENS - len(group), 8)
    )
    drawn = to_edges([element.bounds for element in group], frame)
    labels = numbers_or_guesses(context, group, drawn)
    hand_error = reach * hand_error_at(strength)

    problem = as_drawn = context.problem(labels, context.clamped(drawn.clip(0, 1)))
    rough = _hand_drawn(problem.edges, problem.fixed, context.canvas, strength)
    problem = problem.with_errors_scaled(hand_error_at(strength) / HAND_ERROR)
    if rough.any():
        schedule = NoiseSchedule(tuple(2 * hand_error * level for level in LEVELS), TEMPERATURE, noise_scale=0)
        sought = BoxEstimate(
            labels,
            np.where(rough[:, None], drawn.clip(-0.05, 1.05), drawn.clip(0, 1)),
            np.repeat(rough[:, None], 4, 1) * hand_error,
        )
        found = context.generator.sample(
            context.conditioning, Task.REFINE, sought, schedule, np.random.default_rng(0), 1
        )
        edge_error = np.where(rough[:, None], _edge_error(found, hand_error), problem.edge_error[problem.fixed :])
        shift_error = np.where(rough[:, None], 0.7 * EDGE_ERROR, problem.shift_error[problem.fixed :])
        problem = context.problem_with_errors(
            labels, context.clamped(np.where(rough[:, None], found.edges[0], drawn).clip(0, 1)), edge_error, shift_error
        )

    # A deep overlap was drawn on purpose, and so was whatever nests.
    problem = replace(problem, nesting=np.full_like(problem.nesting, kit.nests))
    problem = snap(separate(problem, deepest=2.5 * hand_error), SNAP_REACH, context.grid, as_drawn, REPEAT_WEIGHT)
    shift = np.abs(problem.edges[problem.fixed :] - drawn).max(1)
    return [
        e.at(box)
        for e, box, far in zip(group, context.boxes(problem), shift, strict=True)
        if far > 1e-7 and box != e.box
    ]


def _edge_error(found: BoxEstimate, hand_error: float) -> Floats:
    """The model's own uncertainty, with a lower limit so that margins are still snapped."""
    least = np.minimum(hand_error * MIN_EDGE_ERROR, 0.06 * np.abs(sizes(found.edges[0])))
    return np.maximum(found.spread[0], np.hstack([least, least]))


def _hand_drawn(edges: Floats, fixed: int, canvas: Floats, strength: float) -> Flags:
    """Which movable boxes look drawn by hand: all, if near misses outnumber exact hits, else those with only misses."""
    place = lines(edges)
    gaps = np.abs(place[fixed:, None] - place) + np.eye(len(edges))[fixed:, :, None]
    nearest = gaps.min(1)
    nearest[:, 4:] = np.minimum(nearest[:, 4:], np.abs(place[fixed:, 4:] - lines(canvas[None])[0, 4:]))
    at_border = (edges[fixed:] <= 0) | (edges[fixed:] >= 1)  # cutting at the border lines up any two boxes
    nearest[:, :4][at_border] = 1
    hits, misses = nearest < EXACT, (nearest >= EXACT) & (nearest < NEAR)
    if hits.sum() <= (0.1 + 0.7 * strength) * (hits.sum() + misses.sum()):
        return np.ones(len(nearest), bool)
    return np.asarray(~hits.any(1) & (nearest < 3 * NEAR).any(1))
