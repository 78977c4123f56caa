"""What every gesture is given: the pointer, and a narrow view of the editor."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from layoutstudio.editor.core.document import Document
from layoutstudio.engine.api import PageInk, Proposal
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.walls import Wall
from layoutstudio.layout.snapping import Guide

# In screen pixels, whatever the zoom.
DRAG_START, SNAP_REACH, HANDLE_REACH, HIT_MARGIN = 4, 6, 6, 2


class Pointer(NamedTuple):
    """Where the pointer is, and the modifier keys that are down."""

    at: Point  # in canvas units
    pixel: float = 1  # the size of a screen pixel, in canvas units
    shift: bool = False  # add to the selection; keep to one axis; keep proportions
    alt: bool = False  # drag a copy; resize from the centre
    ctrl: bool = False  # do not snap; pick the deepest element

    @property
    def snap_reach(self) -> float:
        return SNAP_REACH * self.pixel


class Handle(NamedTuple):
    """A side or corner of the selection or the artboard. Along each axis: -1 the start, 0 neither, 1 the end."""

    x: int
    y: int
    of_artboard: bool = False


Grip = Handle | Element | Wall | Point  # what can be dragged besides the elements: the last three are a plan's


@dataclass
class Feedback:
    """What the canvas draws over the design for the tool in hand."""

    hovered: Element | None = None  # what a click would select
    hovered_ghost: Element | None = None
    grip: Grip | None = None  # under the pointer, or the opening that a click would add
    guides: Sequence[Guide] = ()
    marquee: Box | None = None
    region: Box | None = None  # being dragged out, for the models to fill
    containers: list[Box] = field(default_factory=list)  # those that would take what is dragged
    insertion: tuple[Point, Point] | None = None  # the line in a stack where it would go
    measured: Sequence[Element] = ()  # rooms that show their lengths


class Suggestions(Protocol):
    """What the tools ask of the models."""

    @property
    def proposal(self) -> Proposal: ...

    def accept(self, ghost: Element | None = None) -> None: ...

    def complete(self, region: Box | None = None) -> None: ...

    def ink(self) -> PageInk | None: ...

    def guess_label(self, key: int, apply: bool = False) -> None: ...


class ToolContext(Protocol):
    """All that a tool or a gesture sees of the editor."""

    document: Document
    feedback: Feedback
    label: str | None  # what is drawn or placed; None for a guess

    @property
    def assistant(self) -> Suggestions: ...

    def say(self, message: str) -> None: ...

    def begin_typing(self, element: Element) -> None:
        """Edits the words of an element in place, or of a new one."""

    def tool_done(self) -> None:
        """The tool has done its job, so the next one is taken up."""


class Gesture:
    """From a press to its release. Each move is computed afresh from the start, and shown as a preview."""

    def __init__(self, context: ToolContext, origin: Pointer) -> None:
        self.context, self.origin, self.document = context, origin, context.document

    @property
    def start(self) -> Layout:
        """The page without the gesture. A guessed label may still arrive in it."""
        return self.document.history.layout

    def move(self, pointer: Pointer) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

    def offset(self, pointer: Pointer) -> Point:
        """How far the pointer has come."""
        return pointer.at[0] - self.origin.at[0], pointer.at[1] - self.origin.at[1]
