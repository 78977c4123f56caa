"""Undo and redo. Layouts are immutable and share their elements, so a step is simply the layout after it."""

from collections.abc import Callable
from typing import NamedTuple

from .model import Layout

MOST_STEPS = 1000


class Step(NamedTuple):
    """One undo step: its name, the layout after it, and the selection on both sides."""

    name: str
    layout: Layout
    selected_before: frozenset[int] = frozenset()
    selected_after: frozenset[int] = frozenset()


class History:
    """The steps of one page that were done, and those that were undone and can be redone."""

    def __init__(self, layout: Layout) -> None:
        self._done, self._undone = [Step("", layout)], list[Step]()

    @property
    def layout(self) -> Layout:
        return self._done[-1].layout

    def record(self, step: Step) -> None:
        self._done = [*self._done[-MOST_STEPS:], step]
        self._undone.clear()

    def undo(self) -> Step:
        self._undone.append(self._done.pop())
        return self._undone[-1]

    def redo(self) -> Step:
        self._done.append(self._undone.pop())
        return self._done[-1]

    def amend(self, change: Callable[[Layout], Layout | None]) -> None:
        """Makes a change part of earlier steps, back to the first for which `change` has no answer."""
        self._undone = [step._replace(layout=change(step.layout) or step.layout) for step in self._undone]
        for index in reversed(range(len(self._done))):
            if (layout := change(self._done[index].layout)) is None:
                return
            self._done[index] = self._done[index]._replace(layout=layout)
