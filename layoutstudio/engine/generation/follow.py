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

from . import pieces
from .generator import Draft, Schedule
from .stage import PLAY, Stage
from .tidy import tidy

STEPS = 3
RESPONSE = 2.5  # the noise level that a move of the whole canvas's length stands for
NUDGE = 0.03  # up to this share of the canvas, the design stays whatever it costs
RESHAPED = 1.15  # times its width or height
FAR = 0.2  # past this, the element is somewhere else and deserves another design


class Follower:
    """Answers one edit after another from the same anchor, so that dragging back brings back the same ghosts."""

    def __init__(self, layout: Layout, proposal: Proposal | None) -> None:
        self._layout, self._proposal = layout, proposal
        self.keeps_all = False  # if a ghost no longer fits, there is a new deal

    def update(self, layout: Layout, deal: Callable[[], Proposal], region: Box | None = None) -> Proposal:
        """Follows if the anchor still suits `layout`, and otherwise anchors on what `deal` makes."""
        if self._proposal and not _has_news(self._layout, layout):
            moved = distance(self._layout, layout)
            if moved <= FAR:
                answer = follow(self._layout, layout, self._proposal, region)
                share = len(answer.elements) / max(len(self._proposal.elements), 1)
                if share == 1 or (not self.keeps_all and (moved <= NUDGE or share >= 0.75)):
                    return answer
        self._layout, self._proposal = layout, deal()
        return self._proposal


def _has_news(before: Layout, after: Layout) -> bool:
    """Is there another canvas, a new element, or one that has become another thing?"""
    old = {element.key: element for element in before.placed}

    def differs(was: Element, now: Element) -> bool:
        sides = zip(was.bounds[2:], now.bounds[2:], after.canvas[2:], strict=True)
        reshaped = any(max(a, b) > RESHAPED * min(a, b) + NUDGE * whole for a, b, whole in sides)
        return reshaped or was.label not in (None, now.label)  # a bare box that got its guessed label is no news

    changed = (e.key not in old or (old[e.key] is not e and differs(old[e.key], e)) for e in after.placed)
    unlike = (before.canvas, before.units, before.extra) != (after.canvas, after.units, after.extra)
    if kit_of(after).tiles and old.keys() - {element.key for element in after.placed}:
        return True  # the space of a deleted room wants a room, not larger neighbours
    return unlike or len(_bearings(before)) != len(_bearings(after)) or any(changed)


def _bearings(layout: Layout) -> list[tuple[float, ...]]:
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
        level = float(np.clip(RESPONSE * moved, 0.02, 0.3)) if (moved := distance(before, after)) else 0
        return followed(before, after, kit, proposal.elements, level, region)
    ghosts = [_carried(ghost, moves) for ghost in proposal.elements]
    around = bounds_of(ghosts)
    frame = pieces.frame_around(region or around, after, kit)
    stage = Stage(after, kit, after.placed, frame, region and region.intersection(after.canvas), near=around)
    labels, edges = to_numbers(ghosts, kit), to_edges([ghost.bounds for ghost in ghosts], frame)

    if moves:
        reach = RESPONSE * distance(before, after)
        level = float(np.clip(reach, 0.02, 0.3))
        order, schedule = reading_order(edges), Schedule(tuple(np.geomspace(level, 0.012, STEPS)), heat=0.7, calm=0)
        sought = Draft(labels[order], edges[order].clip(0, 1), np.ones((len(order), 4)))
        found = stage.generator.sample(stage.scene, Task.COMPLETE, sought, schedule, np.random.default_rng(0), 1)
        change = (found.edges[0, order.argsort()] - edges).clip(-reach, reach)
        # The model's small second thoughts would only make the ghosts shiver.
        restless = (np.abs(change).reshape(-1, 2, 2).max(1) > 1.5 * PLAY).astype(float)
        edges = edges + change * np.hstack([restless, restless])

    result = tidy(stage, stage.board(labels, stage.confined(edges)), may_drop=True)
    kept = [ghost for ghost, stays in zip(ghosts, result.kept, strict=True) if stays]
    return Proposal(tuple(ghost.at(box) for ghost, box in zip(kept, stage.boxes(result.board), strict=True)))


def distance(before: Layout, after: Layout) -> float:
    """The furthest that any edge moved, as a share of what the model sees at once."""
    kit = kit_of(after)
    width, height = after.frame[2:] if kit.tiles else pieces.frame_size(after, kit)
    old = {element.key: element.bounds for element in before.placed}
    changed: list[tuple[Sequence[float], Sequence[float]]]
    changed = [(old[e.key].edges, e.bounds.edges) for e in after.placed if old.get(e.key, e.box) != e.box]
    changed += zip(_bearings(before), _bearings(after), strict=False)
    return float((np.abs(np.diff(changed, axis=1)) / ((width, height) * 2)).max()) if changed else 0


def _carried(ghost: Element, moves: list[tuple[Box, Box]]) -> Element:
    """A ghost inside a moved element moves with it."""
    holders = [(old, new) for old, new in moves if old.grown(1e-4).encloses(ghost.bounds)]
    if not holders:
        return ghost
    old, new = min(holders, key=lambda move: move[0].area)
    return ghost.at(old.carry_box(ghost.bounds, new))
