"""What the editor asks of a kind of design."""

from collections.abc import Sequence
from enum import Enum
from typing import Protocol

from layoutstudio.layout.dropping import DropFinder
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.snapping import Snapper
from layoutstudio.layout.tree import Keys


class DesignKind(Enum):
    """The key by which the tools, the canvas and the panels each choose their own side of a mode."""

    BOXES = "boxes"
    PLAN = "plan"


class DesignMode(Protocol):
    """How one kind of design steps, snaps, resizes, pastes and settles after an edit."""

    kind: DesignKind
    noun: str  # what one of its elements is called
    real_lengths: bool  # lengths are typed and shown with their units
    right_angles: bool  # clicked corners keep to them unless Shift is held, rather than only then

    def is_labelling(self, layout: Layout) -> bool:
        """Whether the elements only mark things in the picture under them."""

    def has_artboard(self, layout: Layout) -> bool:
        """Whether the page is a design that can lie beside others, and whose edge can be dragged."""

    def step(self, layout: Layout) -> float:
        """What a nudge moves by, and a drag rounds to."""

    def snapper(self, layout: Layout, moving: Keys = ()) -> Snapper:
        """Snaps to everything but the `moving` elements."""

    def drop_finder(self, layout: Layout, moving: Keys = ()) -> DropFinder:
        """Finds the container that takes a dropped element."""

    def add(self, layout: Layout, elements: Sequence[Element]) -> Layout:
        """Adds new elements as if they were drawn: each in the container that it lies in, and with sample words."""

    def resize(self, layout: Layout, keys: Keys, axis: int, length: float) -> Layout:
        """Moves the right or the lower side of the elements."""

    def copy(self, layout: Layout, keys: Keys) -> Layout:
        """The elements with all that belongs to them, as a fragment (see `layout.fragments`)."""

    def convert(self, fragment: Layout, layout: Layout) -> Layout:
        """A fragment from another page, in the measures of `layout`."""

    def paste(self, layout: Layout, fragment: Layout) -> Layout:
        """Adds a fragment that has its own keys and ids, where it lies."""

    def check(self, before: Layout, after: Layout) -> None:
        """Refuses an edit that is about to be recorded, if it leaves the design impossible."""

    def settle(self, before: Layout, after: Layout, floating: bool = False) -> Layout:
        """`after` with all that follows from the edit. While elements are `floating` in a drag, stacks wait."""
