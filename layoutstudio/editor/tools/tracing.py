"""Clicking out corners, with typed lengths: an outline, a polygon, or the known length that scales a picture. No Qt."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from layoutstudio.layout import edits
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element
from layoutstudio.layout.plan.shapes import clean_outline
from layoutstudio.layout.snapping import Snapper
from layoutstudio.layout.units import parse_length

from .gestures import HANDLE_REACH, SNAP_REACH, Pointer
from .plan_gestures import with_outline

if TYPE_CHECKING:
    from .toolbox import Tools


class Trace:
    """In a plan, sides keep to right angles unless Shift is held. Elsewhere it is the other way round."""

    def __init__(self, tools: "Tools") -> None:
        self.tools, self.document = tools, tools.document
        self.points: list[Point] = []
        self.cursor: Point | None = None
        self.typed = ""
        self._square = self.document.kit.tiles

    def aim(self, pointer: Pointer) -> None:
        layout, at = self.document.layout, pointer.at
        self._square = self.document.kit.tiles != pointer.shift
        if not pointer.free:
            known = [*self.points, *(layout.outline or ()), *(c for e in layout.placed[:500] for c in e.corners)]
            snapping = Snapper([Box(*point, 0, 0) for point in known], None, self.document.step)
            at = snapping.point(at, SNAP_REACH * pointer.pixel)
        if len(self.points) > 2 and math.dist(pointer.at, self.points[0]) < 2 * HANDLE_REACH * pointer.pixel:
            at = self.points[0]
        elif self.points and self._square:
            x, y = self.points[-1]
            at = (at[0], y) if abs(at[0] - x) >= abs(at[1] - y) else (x, at[1])
        self.cursor = round(at[0], 6), round(at[1], 6)

    def click(self) -> None:
        """Clicking the first corner, or the last one again, closes the shape."""
        if self.cursor and len(self.points) > 2 and self.cursor in (self.points[0], self.points[-1]):
            self.close()
        elif self.cursor and self.cursor not in self.points[-1:]:
            self.points.append(self.cursor)
        self.typed = ""

    def takes(self, character: str) -> bool:
        """Is this key part of a length, rather than a shortcut?"""
        return (
            self.document.kit.tiles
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
        return self.click()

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

    what = "the shape"

    def finish(self, corners: tuple[Point, ...]) -> None:
        element, tools = Element(self.tools.label).shaped(corners), self.tools
        tools.used()
        self.document.edit("Draw", edits.insert(self.document.layout, [element]), [element.key])
        if not element.label:
            tools.assistant.guess_label(element.key, apply=True)


class OutlineTrace(Trace):
    what = "the outline"

    def finish(self, corners: tuple[Point, ...]) -> None:
        self.document.edit("Draw outline", with_outline(self.document.layout, corners))
        self.tools.outlined()


class ScaleTrace(Trace):
    """Two clicks on the picture, and then the real length between them."""

    def aim(self, pointer: Pointer) -> None:
        self.cursor = self.points[1] if len(self.points) == 2 else pointer.at

    def click(self) -> None:
        if len(self.points) < 2:
            super().click()

    def enter(self, direction: Point | None = None) -> None:
        layout = self.document.layout
        if len(self.points) < 2 or not self.typed or layout.underlay is None:
            raise LayoutError("click the two ends of a length that you know, and then type it")
        factor = parse_length(self.typed, self.document.building.units) / math.dist(*self.points)
        if not 1e-4 < factor < 1e4:
            raise LayoutError("a length must be above zero, and within reason")
        old = layout.underlay.box
        box = Box(old.x, old.y, old.width * factor, old.height * factor).plain()
        drawn = layout.elements or layout.outline
        width, height = (layout.width, layout.height) if drawn else (max(box.right, 1e-3), max(box.bottom, 1e-3))
        self.document.edit(
            "Set scale", replace(layout, underlay=replace(layout.underlay, box=box), width=width, height=height)
        )
        self.tools.scaled()
