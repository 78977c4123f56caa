"""Reviewing a labelled picture: its state, and the ghosts that wait on it.

A detected box is an element with a `confidence`, so that it is edited like any other. It is a ghost until the user
changes it or confirms its page.
"""

from collections.abc import Iterable
from dataclasses import replace

from .geometry import Box
from .model import Element, Layout, Review

DOUBTFUL = 0.6  # a ghost whose confidence is below this stands out
COVERED = 0.5  # the share of the smaller of two boxes that they have in common, from which they mark the same thing


def ghosts(layout: Layout) -> list[Element]:
    return [element for element in layout.placed if element.confidence is not None]


def own_boxes(layout: Layout) -> list[Element]:
    return [element for element in layout.placed if element.confidence is None]


def is_doubtful(element: Element) -> bool:
    return element.confidence is not None and element.confidence < DOUBTFUL


def state_of(layout: Layout) -> Review:
    """A page that states none is somebody's finished work if it has boxes."""
    return layout.review or (Review.CONFIRMED if layout.placed else Review.UNTOUCHED)


def is_unfinished(layout: Layout) -> bool:
    """Whether exports leave it out. They take a page that states nothing, as it was never under review."""
    return layout.review in (Review.UNTOUCHED, Review.PROPOSED)


def place_to_resume(layouts: Iterable[Layout]) -> int:
    """The first page of a set under review that is not confirmed, or else the first of all."""
    return next((place for place, layout in enumerate(layouts) if is_unfinished(layout)), 0)


def certainty(layout: Layout) -> float:
    """The chance that no ghost of the page is wrong."""
    chance = 1.0
    for ghost in ghosts(layout):
        chance *= ghost.confidence or 0
    return chance


def common_area(one: Box, other: Box) -> float:
    return common.area if (common := one.intersection(other)) else 0


def marks_the_same(one: Box, other: Box) -> bool:
    return common_area(one, other) > COVERED * min(one.area, other.area)


def ghosts_within(layout: Layout, box: Box) -> list[Element]:
    return [ghost for ghost in ghosts(layout) if common_area(ghost.bounds, box) > COVERED * ghost.bounds.area]


def as_ghost(element: Element, confidence: float) -> Element:
    return replace(element, guessed=True, confidence=round(min(max(confidence, 0), 1), 3))


def without_ghosts(layout: Layout) -> Layout:
    return layout.without(ghost.key for ghost in found) if (found := ghosts(layout)) else layout


def proposed(layout: Layout, new_ghosts: Iterable[Element]) -> Layout:
    """With these ghosts in place of its earlier ones, but for those that mark what a box of the user's does."""
    own = own_boxes(layout)
    free = (ghost for ghost in new_ghosts if not any(marks_the_same(ghost.bounds, box.bounds) for box in own))
    return replace(without_ghosts(layout).adding(free), review=Review.PROPOSED)


def confirmed(layout: Layout) -> Layout:
    """With every ghost and every guessed label accepted."""
    boxes = (replace(e, guessed=False, confidence=None) for e in layout.placed if e.guessed or e.confidence is not None)
    return replace(layout.updating(boxes), review=Review.CONFIRMED)


def with_edited_ghosts_accepted(before: Layout, after: Layout) -> Layout:
    """A ghost that the user has changed in any way is the user's box."""
    earlier = {ghost.key: ghost for ghost in ghosts(before)}
    edited = [ghost for ghost in ghosts(after) if earlier.get(ghost.key, ghost) != ghost]
    return after.updating(replace(ghost, guessed=False, confidence=None) for ghost in edited) if edited else after


def with_state(layout: Layout) -> Layout:
    """In a set under review every picture states how far it has come, so that each can be judged without the others."""
    return replace(layout, review=state_of(layout)) if layout.underlay and not layout.review else layout


def labels_only(layout: Layout) -> Layout:
    """What a file of labels gets: neither the ghosts nor the state."""
    bare = without_ghosts(layout)
    return replace(bare, review=None) if bare.review else bare
