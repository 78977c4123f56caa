"""Keeps a proposal up to date while the user edits, and decides when a new one is due."""

from collections.abc import Callable, Sequence

import numpy as np

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit, kit_of
from layoutstudio.layout.model import FRONT_DOOR, Element, Layout

from .kinds import engine_for
from .proposal import Proposal

SMALL_MOVE = 0.03  # up to this share of the canvas, the proposal stays however many of its elements are lost
LARGE_MOVE = 0.2  # past this, the element is somewhere else and gets a new proposal
RESHAPE_FACTOR = 1.15  # an element whose width or height changes by more counts as a new one


class Follower:
    """Answers one edit after another from the same start, so that dragging back brings back the same ghosts."""

    def __init__(self, layout: Layout, proposal: Proposal | None) -> None:
        self._layout, self._proposal = layout, proposal
        self.keeps_all = False  # if a ghost no longer fits, a new proposal is made

    def update(self, layout: Layout, propose_anew: Callable[[], Proposal], region: Box | None = None) -> Proposal:
        """Adapts the proposal if it still suits `layout`, and otherwise starts again from `propose_anew`."""
        if self._proposal and not _changed_in_kind(self._layout, layout):
            engine = engine_for(kit_of(layout))
            moved = _distance(self._layout, layout, engine.view_size(layout))
            if (
                moved <= LARGE_MOVE
                and (answer := engine.followed(self._layout, layout, self._proposal, moved, region)) is not None
            ):
                share = len(answer.elements) / max(len(self._proposal.elements), 1)
                if share == 1 or (not self.keeps_all and (moved <= SMALL_MOVE or share >= 0.75)):
                    return answer
        return self.restart(layout, propose_anew())

    def restart(self, layout: Layout, proposal: Proposal) -> Proposal:
        """Makes this proposal the one that later edits are answered from."""
        self._layout, self._proposal = layout, proposal
        return proposal


def collides(ghost: Element, elements: Sequence[Element], kit: Kit) -> bool:
    """Whether a ghost should be hidden until the models have seen these edited elements."""
    return engine_for(kit).collides(ghost, [element for element in elements if not element.is_group])


def _changed_in_kind(before: Layout, after: Layout) -> bool:
    """Whether the canvas changed, or an element was added, relabelled or reshaped rather than just moved."""
    old = {element.key: element for element in before.placed}

    def differs(was: Element, now: Element) -> bool:
        sides = zip(was.bounds[2:], now.bounds[2:], after.canvas[2:], strict=True)
        reshaped = any(max(a, b) > RESHAPE_FACTOR * min(a, b) + SMALL_MOVE * whole for a, b, whole in sides)
        return reshaped or was.label not in (
            None,
            now.label,
        )  # a bare box that got its guessed label is the same element

    changed = (e.key not in old or (old[e.key] is not e and differs(old[e.key], e)) for e in after.placed)
    unlike = (before.canvas, before.units, before.extra) != (after.canvas, after.units, after.extra)
    return unlike or len(_landmarks(before)) != len(_landmarks(after)) or any(changed)


def _landmarks(layout: Layout) -> list[tuple[float, ...]]:
    """The corners of a plan's outline, and its front door."""
    doors = [opening.bounds.edges for opening in layout.openings if opening.label == FRONT_DOOR]
    return [*(corner * 2 for corner in layout.outline or ()), *doors]


def _distance(before: Layout, after: Layout, view_size: tuple[float, float]) -> float:
    """The furthest that any edge moved, as a share of what the model sees at once."""
    old = {element.key: element.bounds for element in before.placed}
    changed: list[tuple[Sequence[float], Sequence[float]]]
    changed = [(old[e.key].edges, e.bounds.edges) for e in after.placed if old.get(e.key, e.box) != e.box]
    changed += zip(_landmarks(before), _landmarks(after), strict=False)
    return float((np.abs(np.diff(changed, axis=1)) / (view_size * 2)).max()) if changed else 0
