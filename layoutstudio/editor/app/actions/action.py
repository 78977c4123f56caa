"""The type of a row in the tables of actions."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto


class When(IntEnum):
    """A condition under which an action is enabled."""

    ALWAYS = auto()
    OPEN = auto()  # a file is, rather than the start screen
    TABS = auto()
    PAGES = auto()
    PLAN = auto()  # what needs this is hidden in other kits
    ARTBOARD = auto()  # the page is a design of boxes, and no picture being labelled
    SCREEN = auto()  # and its kit has viewports
    LABELLING = auto()  # the page is a picture whose things are being marked; what needs this is hidden elsewhere
    DESIGNING = auto()  # it is not, so the two can share a key
    CONFIRMED = auto()
    DETECTING = auto()  # on all remaining pages
    GENERATOR = auto()
    UNDERLAY = auto()
    OUTLINE = auto()
    TWO = auto()
    UNDO = auto()
    REDO = auto()
    ELEMENTS = auto()
    SELECTION = auto()
    MOVABLE = auto()
    THREE = auto()  # or more are movable
    STACK = auto()  # is selected
    INSTANCE = auto()  # or a part of one is selected
    COMPONENT = auto()  # the same, or a master
    ASKED = auto()
    GHOSTS = auto()
    VARIED = auto()  # the ghosts are one proposal of many
    INVENTED = auto()  # and their number is the model's choice
    CHOICES = auto()
    RESULT = auto()  # a similar design is chosen


@dataclass(frozen=True)
class Action:
    """One command: its id, its words, what it does, its keys, and when it is enabled."""

    name: str
    text: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    when: When | tuple[When, ...] = When.OPEN
    icon: str = ""
    short: str = ""  # on a button
    checked: Callable[[], bool] | None = None
    on_canvas: bool = False  # elsewhere its keys move the focus or a list's cursor
    repeats: bool = False
    interrupts: bool = True  # it first ends a gesture that is under way

    @property
    def needs(self) -> tuple[When, ...]:
        return self.when if isinstance(self.when, tuple) else (self.when,)

    def is_enabled(self, holds: dict[When, bool]) -> bool:
        return all(holds[need] for need in self.needs)

    def is_visible(self, holds: dict[When, bool]) -> bool:
        if When.LABELLING in self.needs:
            return holds[When.LABELLING]
        return (When.ARTBOARD if holds[When.PLAN] else When.PLAN) not in self.needs


GAP = None  # a separator
Rows = list[Action | None]
