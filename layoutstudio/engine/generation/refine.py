"""Refinement: roughly drawn boxes become what was meant, and clean ones stay."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from layoutstudio.engine.boxes import lines, sizes
from layoutstudio.engine.cleanup.snap import snap
from layoutstudio.engine.cleanup.untangle import part
from layoutstudio.engine.plans import refine as plans
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import MOST, Flags, Floats, Task, to_edges
from layoutstudio.layout.edits import bounds_of
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import Element, Layout

from . import pieces
from .generator import Draft, Schedule, generator_for
from .label import stand_ins
from .stage import PLAY, Stage

DEFAULT_STRENGTH = 0.5
SLIP = 0.01  # how far a hand misses an edge, as a share of the canvas, at the default strength
EXACT, NEAR = 0.0004, 0.006  # two lines this close are one line; this close, a near miss
LEVELS = (1, 0.5)
HEAT = 0.8
REACH = 0.7
RAGGED = np.array([1.5, 0.4])  # in slips, along x and y: the eye minds margins most
CLEAN_REACH = 1.0


def refinement(layout: Layout, keys: Collection[int] | None = None, strength: float = DEFAULT_STRENGTH) -> Proposal:
    """New boxes for the unlocked elements of these keys, or of the whole layout. Those that stay are left out."""
    if not 0 <= strength <= 1:
        raise LayoutError(f"the strength goes from 0 to 1, not {strength:g}")
    kit = kit_of(layout)
    generator_for(kit)  # a kit without one is refused, even where snapping alone would do
    if kit.tiles:
        return plans.refinement(layout, kit, keys, _slip(strength))
    chosen = [
        element
        for element in layout.placed
        if not element.locked and (keys is None or element.key in keys) and _touches(element.bounds, layout.canvas)
    ]
    moved: list[Element] = []
    most = MOST if len(chosen) <= MOST else 2 * MOST // 3  # leaves the model room to see a group's neighbours
    waiting = {element.key for element in chosen}
    for group in pieces.groups(chosen, layout, kit, most) if chosen else ():
        # Neighbours that are still rough are nothing to line up with; they will fit themselves to this group.
        moved += _refine(layout.updating(moved).without(waiting), kit, group, strength)
        waiting -= {element.key for element in group}
    return Proposal(tuple(moved))


def _slip(strength: float) -> float:
    return float(SLIP * 8 ** (strength - DEFAULT_STRENGTH))


def _touches(box: Box, canvas: Box) -> bool:
    """A box parked beside the canvas is not part of the design; one that just slipped off it is."""
    return bool(box.grown(0.02 * min(canvas[2:])).intersection(canvas))


def _refine(layout: Layout, kit: Kit, group: Sequence[Element], strength: float) -> list[Element]:
    """`layout` holds the other elements, which stay."""
    around = bounds_of(group)
    frame = pieces.frame_around(around, layout, kit)
    stage = Stage(layout, kit, layout.placed, frame, near=around, context=max(MOST - len(group), 8))
    drawn = to_edges([element.bounds for element in group], frame)
    labels = stand_ins(stage, group, drawn)
    slip = _slip(strength)

    board = as_drawn = stage.board(labels, stage.confined(drawn.clip(0, 1)))
    rough = _rough(board.edges, board.fixed, stage.canvas, strength)
    board = board.looser(CLEAN_REACH * slip / SLIP)
    if rough.any():
        schedule = Schedule(tuple(2 * slip * level for level in LEVELS), HEAT, calm=0)
        sought = Draft(
            labels,
            np.where(rough[:, None], drawn.clip(-0.05, 1.05), drawn.clip(0, 1)),
            np.repeat(rough[:, None], 4, 1) * slip,
        )
        found = stage.generator.sample(stage.scene, Task.REFINE, sought, schedule, np.random.default_rng(0), 1)
        play = np.where(rough[:, None], _doubt(found, slip), board.play[board.fixed :])
        drift = np.where(rough[:, None], 0.7 * PLAY, board.drift[board.fixed :])
        board = stage.board_with(
            labels, stage.confined(np.where(rough[:, None], found.edges[0], drawn).clip(0, 1)), play, drift
        )

    # A deep overlap was drawn on purpose, and so was whatever nests.
    board = replace(board, nesting=np.full_like(board.nesting, kit.nests))
    board = snap(part(board, deepest=2.5 * slip), REACH, stage.grid, as_drawn)
    shift = np.abs(board.edges[board.fixed :] - drawn).max(1)
    return [
        e.at(box) for e, box, far in zip(group, stage.boxes(board), shift, strict=True) if far > 1e-7 and box != e.box
    ]


def _doubt(found: Draft, slip: float) -> Floats:
    """The model's own, but never so little that a ragged margin would be left, unless the box is small."""
    least = np.minimum(slip * RAGGED, 0.06 * np.abs(sizes(found.edges[0])))
    return np.maximum(found.spread[0], np.hstack([least, least]))


def _rough(edges: Floats, fixed: int, canvas: Floats, strength: float) -> Flags:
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
