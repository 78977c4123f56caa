"""Keeps ghosts calm while the user edits: a short, warm run of the sampler from where they are, not a new deal."""

from collections.abc import Callable, Sequence

import numpy as np

from layoutstudio.engine.plans.refine import followed
from layoutstudio.engine.proposal import Proposal
from layoutstudio.engine.tokens import Task, reading_order, to_edges, to_numbers
from layoutstudio.layout.edits import bounds_of
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import FRONT_DOOR, Element, Layout

from . import frames
from .context import EDGE_ERROR, GenerationContext
from .generator import BoxEstimate, NoiseSchedule
from .tidy import tidy

STEPS = 3
NOISE_PER_MOVE = 2.5  # the noise level that a move of the whole canvas's length stands for
SMALL_MOVE = 0.03  # up to this share of the canvas, the design stays whatever it costs
RESHAPE_FACTOR = 1.15  # times its width or height
LARGE_MOVE = 0.2  # past this, the element is somewhere else and deserves another design


class Follower:
    """Answers one edit after another from the same anchor, so that dragging back brings back the same ghosts."""

    def __init__(self, layout: Layout, proposal: Proposal | None) -> None:
        self._layout, self._proposal = layout, proposal
        self.keeps_all = False  # if a ghost no longer fits, there is a new deal

    def update(self, layout: Layout, propose_anew: Callable[[], Proposal], region: Box | None = None) -> Proposal:
        """Follows if the anchor still suits `layout`, and otherwise anchors on what `propose_anew` makes."""
        if self._proposal and not _changed_in_kind(self._layout, layout):
            moved = distance(self._layout, layout)
            if moved <= LARGE_MOVE:
                answer = follow(self._layout, layout, self._proposal, region)
                share = len(answer.elements) / max(len(self._proposal.elements), 1)
                if share == 1 or (not self.keeps_all and (moved <= SMALL_MOVE or share >= 0.75)):
                    return answer
        self._layout, self._proposal = layout, propose_anew()
        return self._proposal


def _changed_in_kind(before: Layout, after: Layout) -> bool:
    """Is there another canvas, a new element, or one that has become another thing?"""
    old = {element.key: element for element in before.placed}

    def differs(was: Element, now: Element) -> bool:
        sides = zip(was.bounds[2:], now.bounds[2:], after.canvas[2:], strict=True)
        reshaped = any(max(a, b) > RESHAPE_FACTOR * min(a, b) + SMALL_MOVE * whole for a, b, whole in sides)
        return reshaped or was.label not in (None, now.label)  # a bare box that got its guessed label is no news

    changed = (e.key not in old or (old[e.key] is not e and differs(old[e.key], e)) for e in after.placed)
    unlike = (before.canvas, before.units, before.extra) != (after.canvas, after.units, after.extra)
    if kit_of(after).tiles and old.keys() - {element.key for element in after.placed}:
        return True  # the space of a deleted room wants a room, not larger neighbours
    return unlike or len(_landmarks(before)) != len(_landmarks(after)) or any(changed)


def _landmarks(layout: Layout) -> list[tuple[float, ...]]:
    """The corners of a plan's outline, and its front door."""
    doors = [opening.bounds.edges for opening in layout.openings if opening.label == FRONT_DOOR]
    return [*(corner * 2 for corner in layout.outline or ()), *doors]


def collides(ghost: Element, elements: Sequence[Element], kit: Kit) -> bool:
    if kit.tiles or kit.overlaps:  # a ghost room gives way at the next answer, and a hole in the plan would flicker
        return False

    def holds(outer: Element, inner: Element) -> bool:
        return kit.may_nest(inner.label, outer.label) and outer.bounds.grown(1e-4).encloses(inner.bounds)

    near = (element for element in elements if element.bounds.grown(-1e-4).intersection(ghost.bounds))
    return any(not holds(element, ghost) and not holds(ghost, element) for element in near)


def follow(before: Layout, after: Layout, proposal: Proposal, region: Box | None = None) -> Proposal:
    """`proposal` was made for `before`. Returns it as it suits `after`, less the ghosts that no longer fit."""
    if not proposal.elements:
        return proposal
    kit, old = kit_of(after), {element.key: element.bounds for element in before.placed}
    moves = [(old[e.key], e.bounds) for e in after.placed if e.key in old and old[e.key] != e.bounds]
    if kit.tiles:
        level = float(np.clip(NOISE_PER_MOVE * moved, 0.02, 0.3)) if (moved := distance(before, after)) else 0
        return followed(before, after, kit, proposal.elements, level, region)
    ghosts = [_moved_with_holder(ghost, moves) for ghost in proposal.elements]
    around = bounds_of(ghosts)
    frame = frames.frame_around(region or around, after, kit)
    context = GenerationContext(
        after, kit, after.placed, frame, region and region.intersection(after.canvas), near=around
    )
    labels, edges = to_numbers(ghosts, kit), to_edges([ghost.bounds for ghost in ghosts], frame)

    if moves:
        reach = NOISE_PER_MOVE * distance(before, after)
        level = float(np.clip(reach, 0.02, 0.3))
        order, schedule = (
            reading_order(edges),
            NoiseSchedule(tuple(np.geomspace(level, 0.012, STEPS)), temperature=0.7, noise_scale=0),
        )
        sought = BoxEstimate(labels[order], edges[order].clip(0, 1), np.ones((len(order), 4)))
        found = context.generator.sample(
            context.conditioning, Task.COMPLETE, sought, schedule, np.random.default_rng(0), 1
        )
        change = (found.edges[0, order.argsort()] - edges).clip(-reach, reach)
        # The model's small second thoughts would only make the ghosts shiver.
        large = (np.abs(change).reshape(-1, 2, 2).max(1) > 1.5 * EDGE_ERROR).astype(float)
        edges = edges + change * np.hstack([large, large])

    result = tidy(context, context.problem(labels, context.clamped(edges)), may_drop=True)
    kept = [ghost for ghost, stays in zip(ghosts, result.kept, strict=True) if stays]
    return Proposal(tuple(ghost.at(box) for ghost, box in zip(kept, context.boxes(result.problem), strict=True)))


def distance(before: Layout, after: Layout) -> float:
    """The furthest that any edge moved, as a share of what the model sees at once."""
    kit = kit_of(after)
    width, height = after.frame[2:] if kit.tiles else frames.frame_size(after, kit)
    old = {element.key: element.bounds for element in before.placed}
    changed: list[tuple[Sequence[float], Sequence[float]]]
    changed = [(old[e.key].edges, e.bounds.edges) for e in after.placed if old.get(e.key, e.box) != e.box]
    changed += zip(_landmarks(before), _landmarks(after), strict=False)
    return float((np.abs(np.diff(changed, axis=1)) / ((width, height) * 2)).max()) if changed else 0


def _moved_with_holder(ghost: Element, moves: list[tuple[Box, Box]]) -> Element:
    """A ghost inside a moved element moves with it."""
    holders = [(old, new) for old, new in moves if old.grown(1e-4).encloses(ghost.bounds)]
    if not holders:
        return ghost
    old, new = min(holders, key=lambda move: move[0].area)
    return ghost.at(old.carry_box(ghost.bounds, new))
