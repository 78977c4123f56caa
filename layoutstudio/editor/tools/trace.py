"""The base of the tools that click out corners, with typed lengths."""

import math

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.plan.shapes import clean_outline
from layoutstudio.layout.snapping import Snapper
from layoutstudio.layout.units import parse_length

from .gesture import HANDLE_REACH, Pointer, ToolContext
from .tool import PointerTool


class TraceTool(PointerTool):
    """In a plan, sides keep to right angles unless Shift is held. Elsewhere it is the other way round."""

    what = "the shape"  # in messages

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self.points: list[Point] = []
        self.cursor: Point | None = None
        self.typed = ""
        self._square = self.document.mode.right_angles

    @property
    def has_begun(self) -> bool:
        return bool(self.points or self.typed)

    def hover(self, pointer: Pointer) -> None:
        layout, at = self.document.layout, pointer.at
        self._square = self.document.mode.right_angles != pointer.shift
        if not pointer.ctrl:
            known = [*self.points, *(layout.outline or ()), *(c for e in layout.placed[:500] for c in e.corners)]
            snapping = Snapper([Box(*point, 0, 0) for point in known], None, self.document.step)
            at = snapping.point(at, pointer.snap_reach)
        if len(self.points) > 2 and math.dist(pointer.at, self.points[0]) < 2 * HANDLE_REACH * pointer.pixel:
            at = self.points[0]
        elif self.points and self._square:
            x, y = self.points[-1]
            at = (at[0], y) if abs(at[0] - x) >= abs(at[1] - y) else (x, at[1])
        self.cursor = round(at[0], 6), round(at[1], 6)

    def click(self, pointer: Pointer) -> None:
        self.hover(pointer)
        self.add_corner()

    def add_corner(self) -> None:
        """Clicking the first corner, or the last one again, closes the shape."""
        if self.cursor and len(self.points) > 2 and self.cursor in (self.points[0], self.points[-1]):
            self.close()
        elif self.cursor and self.cursor not in self.points[-1:]:
            self.points.append(self.cursor)
        self.typed = ""

    def takes(self, character: str) -> bool:
        """Is this key part of a length, rather than a shortcut?"""
        return (
            self.document.mode.real_lengths
            and character.isprintable()
            and bool(character)
            and (character in "0123456789" or bool(self.typed))
        )

    def type(self, character: str) -> None:
        self.typed += character

    def back(self) -> None:
        if self.typed:
            self.typed = self.typed[:-1]
        elif self.points:
            self.points.pop()

    def enter(self, direction: Point | None = None) -> None:
        """A side of the typed length, towards the pointer or in an arrow key's direction. With none typed, closes."""
        if not self.typed:
            return None if direction else self.close()
        if (length := parse_length(self.typed, self.document.building.units)) <= 0:
            raise LayoutError("a length must be above zero")
        if not self.points:
            self.points.append(self.cursor or (0.0, 0.0))
        (x, y), cursor = self.points[-1], self.cursor or self.points[-1]
        dx, dy = direction or ((cursor[0] - x, cursor[1] - y) if cursor != (x, y) else (1, 0))
        self.cursor = round(x + length * dx / math.hypot(dx, dy), 6), round(y + length * dy / math.hypot(dx, dy), 6)
        if math.dist(self.cursor, self.points[0]) < 1e-4:
            self.cursor = self.points[0]
        return self.add_corner()

    @property
    def closing(self) -> list[Point]:
        """The corners, with one more if a right angle needs it to get back to the first."""
        if len(self.points) < 3 or not self._square:
            return self.points
        (first_x, first_y), (before_x, _), (x, y) = self.points[0], *self.points[-2:]
        if x == first_x or y == first_y:
            return self.points
        turning, onward = ((first_x, y), (x, first_y))[:: 1 if before_x == x else -1]
        return [*self.points, onward if Box.of(self.points[:2]).holds(turning) else turning]

    def close(self) -> None:
        """A shape that is refused stays, so that Backspace can mend it."""
        if len(self.points) < 3:
            raise LayoutError("click at least three corners first")
        self.finish(clean_outline(self.closing, self.what))

    def finish(self, corners: tuple[Point, ...]) -> None:
        """Makes the closed shape part of the document."""
        raise NotImplementedError
