"""Dragging the walls and corners of a plan."""

import math

from layoutstudio.layout import edits
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan import edits as plan
from layoutstudio.layout.plan.obstacles import without_notches
from layoutstudio.layout.plan.walls import Building, Wall
from layoutstudio.layout.snapping import Snapper

from .gesture import HANDLE_REACH, Gesture, Grip, Pointer, ToolContext


def plan_grip_at(building: Building, pointer: Pointer) -> Grip | None:
    """The obstacle, corner, opening, wall or piece of furniture under the pointer."""
    reach = HANDLE_REACH * pointer.pixel
    if obstacles := edits.under(building.layout.obstacles, pointer.at, reach):  # rooms have sides and corners along it
        return obstacles[0]
    drawn = [edge for edge in building.edges if edge.room >= 0 or building.layout.outline]
    corner = min((edge.start for edge in drawn), key=lambda point: math.dist(point, pointer.at), default=None)
    if corner and math.dist(corner, pointer.at) < 1.3 * reach:
        return corner
    if openings := edits.under(building.layout.openings, pointer.at, reach / 2):
        return openings[0]
    near = (edge for edge in drawn if edge.distance(pointer.at) < max(reach, 0.1 * building.metre))
    wall = min(near, key=lambda edge: (round(edge.distance(pointer.at) / reach, 1), edge.length), default=None)
    return wall or next(iter(edits.under(building.layout.furniture, pointer.at)), None)


class Reshaping(Gesture):
    """A drag that would spoil the plan stays where it last did not."""

    name = ""

    def __init__(self, context: ToolContext, origin: Pointer, moving: list[Point]) -> None:
        super().__init__(context, origin)
        self.building = without_notches(self.document.building)
        staying = {edge.start for edge in self.building.edges} - set(moving)
        self.snapping = Snapper([Box(*point, 0, 0) for point in staying], None, self.document.step)

    def aim(self, pointer: Pointer, point: Point) -> Point:
        """Where a grabbed point has got to."""
        at = point[0] + pointer.at[0] - self.origin.at[0], point[1] + pointer.at[1] - self.origin.at[1]
        return at if pointer.ctrl else self.snapping.point(at, pointer.snap_reach)

    def show(self, layout: Layout | None) -> None:
        if layout:
            self.document.preview(layout)
            before = set(self.start.placed)
            self.context.feedback.measured = [room for room in self.document.layout.placed if room not in before]

    def finish(self) -> None:
        self.document.edit(self.name, self.document.layout)


class WallDrag(Reshaping):
    """Moves a wall sideways, with the rooms on both sides."""

    name = "Move wall"

    def __init__(self, context: ToolContext, origin: Pointer, wall: Wall) -> None:
        super().__init__(
            context, origin, [end for edge in plan.run_of(context.document.building, wall) for end in edge[:2]]
        )
        self.wall = wall

    def move(self, pointer: Pointer) -> None:
        inward = self.wall.locate(self.aim(pointer, self.wall.start))[1]
        self.show(plan.drag_wall(self.building, self.wall, self.origin.at, inward))


class CornerDrag(Reshaping):
    """Moves the walls that meet in a corner, or with Shift slants them."""

    name = "Move corner"

    def __init__(self, context: ToolContext, origin: Pointer, corner: Point) -> None:
        super().__init__(context, origin, [corner])
        self.corner = corner

    def move(self, pointer: Pointer) -> None:
        self.show(plan.move_corner(self.building, self.corner, self.aim(pointer, self.corner), not pointer.shift))
