"""The gestures of plans: dragging walls, corners and openings, and splitting a room. No Qt."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from layoutstudio.layout import edits
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan import edits as plan
from layoutstudio.layout.plan.openings import in_wall, with_opening
from layoutstudio.layout.plan.walls import Building, Wall
from layoutstudio.layout.snapping import Guide, Snapper

from .gestures import HANDLE_REACH, SNAP_REACH, Outlining, Pointer, State

if TYPE_CHECKING:
    from .toolbox import Tools

Grip = Element | Wall | Point  # an opening, a wall or a corner


def grip_at(building: Building, pointer: Pointer) -> Grip | None:
    reach = HANDLE_REACH * pointer.pixel
    drawn = [edge for edge in building.edges if edge.room >= 0 or building.layout.outline]
    corner = min((edge.start for edge in drawn), key=lambda point: math.dist(point, pointer.at), default=None)
    if corner and math.dist(corner, pointer.at) < 1.3 * reach:
        return corner
    if openings := edits.under(building.layout.openings, pointer.at, reach / 2):
        return openings[0]
    near = (edge for edge in drawn if edge.distance(pointer.at) < max(reach, 0.1 * building.metre))
    return min(near, key=lambda edge: (round(edge.distance(pointer.at) / reach, 1), edge.length), default=None)


def gesture_for(tools: "Tools", origin: Pointer, grip: Grip) -> State:
    if isinstance(grip, Element):
        return Sliding(tools, origin, grip)
    return DraggingWall(tools, origin, grip) if isinstance(grip, Wall) else DraggingCorner(tools, origin, grip)


def with_outline(layout: Layout, corners: tuple[Point, ...]) -> Layout:
    """The canvas grows to hold it."""
    _, _, right, bottom = Box.of(corners).edges
    return replace(layout, outline=corners, width=max(layout.width, right), height=max(layout.height, bottom))


class Reshaping(State):
    """A drag that would spoil the plan stays where it last did not."""

    name = ""

    def __init__(self, tools: "Tools", origin: Pointer, moving: list[Point]) -> None:
        super().__init__(tools, origin)
        self.building = self.document.building
        staying = {edge.start for edge in self.building.edges} - set(moving)
        self.snapping = Snapper([Box(*point, 0, 0) for point in staying], None, self.document.step)

    def aim(self, pointer: Pointer, point: Point) -> Point:
        """Where a grabbed point has got to."""
        at = point[0] + pointer.at[0] - self.origin.at[0], point[1] + pointer.at[1] - self.origin.at[1]
        return at if pointer.free else self.snapping.point(at, SNAP_REACH * pointer.pixel)

    def show(self, layout: Layout | None) -> None:
        if layout:
            before = set(self.building.rooms)
            self.tools.measured = [room for room in layout.placed if room not in before]
            self.document.preview(layout)

    def finish(self) -> None:
        self.document.edit(self.name, self.document.layout)


class DraggingWall(Reshaping):
    name = "Move wall"

    def __init__(self, tools: "Tools", origin: Pointer, wall: Wall) -> None:
        super().__init__(
            tools, origin, [end for edge in plan.run_of(tools.document.building, wall) for end in edge[:2]]
        )
        self.wall = wall

    def move(self, pointer: Pointer) -> None:
        inward = self.wall.locate(self.aim(pointer, self.wall.start))[1]
        self.show(plan.drag_wall(self.building, self.wall, self.origin.at, inward))


class DraggingCorner(Reshaping):
    name = "Move corner"

    def __init__(self, tools: "Tools", origin: Pointer, corner: Point) -> None:
        super().__init__(tools, origin, [corner])
        self.corner = corner

    def move(self, pointer: Pointer) -> None:
        self.show(plan.move_corner(self.building, self.corner, self.aim(pointer, self.corner), not pointer.shift))


class Sliding(State):
    """An opening, old or new, goes into the wall nearest to the pointer."""

    def __init__(self, tools: "Tools", origin: Pointer, opening: Element) -> None:
        super().__init__(tools, origin)
        self.opening, self.building = opening, self.document.building
        centre = opening.bounds.centre if opening.box else origin.at
        self.grasp = centre[0] - origin.at[0], centre[1] - origin.at[1]

    def placed(self, pointer: Pointer) -> Element | None:
        step = self.document.step
        x, y = (round((at + grasp) / step) * step for at, grasp in zip(pointer.at, self.grasp, strict=True))
        return None if self.opening.locked else in_wall(self.building, self.opening, (x, y))

    def move(self, pointer: Pointer) -> None:
        if opening := self.placed(pointer):
            self.document.preview(with_opening(self.building.layout, opening), [opening.key])

    def finish(self) -> None:
        if not self.opening.box and not self.document.in_gesture:
            self.tools.assistant.on_message(f"A {self.opening.label} goes into a wall; click on one.")
            return
        self.tools.used()
        self.document.edit(f"{'Move' if self.opening.box else 'Add'} {self.opening.label}", self.document.layout)


class Splitting(State):
    """A new wall along the drag, or after a click across the room's length. Shift turns it."""

    def __init__(self, tools: "Tools", origin: Pointer) -> None:
        super().__init__(tools, origin)
        self.at = origin.at if origin.free else self.snapper().point(origin.at, SNAP_REACH * origin.pixel)
        self.move(origin)

    def move(self, pointer: Pointer) -> None:
        dx, dy = (abs(now - then) for now, then in zip(pointer.at, self.origin.at, strict=True))
        middle = (self.origin.at[0] + pointer.at[0]) / 2, (self.origin.at[1] + pointer.at[1]) / 2
        self.room = next(iter(edits.under(self.document.layout.elements, middle)), None)
        self.tools.guides = ()
        if self.room:
            across = (self.room.bounds.width >= self.room.bounds.height) != pointer.shift
            self.upright = dy > dx if max(dx, dy) > 8 * pointer.pixel else across
            self.through = (self.at[0], middle[1]) if self.upright else (middle[0], self.at[1])
            if len(ends := plan.cut_through(self.room, self.through, self.upright).coords) > 1:
                self.tools.guides = [Guide(ends[0], ends[-1])]

    def finish(self) -> None:
        self.tools.guides = ()
        if self.room:
            layout = plan.split(self.document.building, self.room, self.through, self.upright)
            self.tools.used()
            self.document.edit("Split room", layout, [layout.elements[-1].key])
            self.tools.assistant.guess_label(layout.elements[-1].key)


class Enclosing(Outlining):
    """A rectangular outline in one drag."""

    def move(self, pointer: Pointer) -> None:
        corners = self.outline(pointer).plain().corners
        self.document.preview(with_outline(self.document.history.layout, corners))

    def finish(self) -> None:
        self.document.edit("Draw outline", self.document.layout)
        self.tools.outlined()
