"""How the tools differ between designs of boxes and floorplans."""

from collections.abc import Mapping
from typing import Protocol

from layoutstudio.editor.core.document import Document
from layoutstudio.editor.core.modes import DesignKind
from layoutstudio.layout.model import Element
from layoutstudio.layout.plan.obstacles import USUAL_SIZES
from layoutstudio.layout.plan.walls import OPENING_WIDTHS, Wall

from .artboard_edge import EdgeDrag, edge_at
from .furniture import TURNING, FurnitureMoving, FurnitureTurning, knob_at, turnable_piece
from .gesture import Gesture, Grip, Handle, Pointer, ToolContext
from .obstacle import ObstacleMoving, ObstacleResizing, obstacle_handle_at, resizable_obstacle
from .opening import Sliding
from .resizing import Resizing, handle_at, selection_frame
from .tool import Tool
from .walls import CornerDrag, WallDrag, plan_grip_at


class ToolMode(Protocol):
    """What one kind of design offers to be dragged, and how an empty page of it is begun."""

    first_tool: Tool
    fixture_tools: Mapping[str, Tool]  # the labels of the palette that are no elements, and the tool for each

    def grip_at(self, document: Document, pointer: Pointer) -> Grip | None: ...

    def drag(self, context: ToolContext, origin: Pointer, grip: Grip) -> Gesture:
        """The gesture for a grip that `grip_at` gave."""


class BoxToolMode:
    """The selection has handles, and the artboard has edges."""

    first_tool = Tool.BOX
    fixture_tools: Mapping[str, Tool] = {}

    def grip_at(self, document: Document, pointer: Pointer) -> Grip | None:
        edge = edge_at(document.layout.canvas, pointer) if document.mode.has_artboard(document.layout) else None
        return handle_at(selection_frame(document), pointer) or edge

    def drag(self, context: ToolContext, origin: Pointer, grip: Grip) -> Gesture:
        assert isinstance(grip, Handle)
        return EdgeDrag(context, origin, grip) if grip.of_artboard else Resizing(context, origin, grip)


class PlanToolMode:
    """Walls, corners and fixtures are dragged themselves. A shaft or a column has handles, and furniture a knob."""

    first_tool = Tool.OUTLINE
    fixture_tools: Mapping[str, Tool] = {
        **dict.fromkeys(OPENING_WIDTHS, Tool.OPENING),
        **dict.fromkeys(USUAL_SIZES, Tool.OBSTACLE),
    }

    def grip_at(self, document: Document, pointer: Pointer) -> Grip | None:
        handle = knob_at(document, pointer) or obstacle_handle_at(document, pointer)
        return handle or plan_grip_at(document.building, pointer)

    def drag(self, context: ToolContext, origin: Pointer, grip: Grip) -> Gesture:
        if grip is TURNING and (piece := turnable_piece(context.document)):
            return FurnitureTurning(context, origin, piece)
        if isinstance(grip, Element) and grip in context.document.layout.furniture:
            return FurnitureMoving(context, origin, grip)
        if isinstance(grip, Handle) and (obstacle := resizable_obstacle(context.document)):
            return ObstacleResizing(context, origin, obstacle, grip)
        if isinstance(grip, Element) and grip in context.document.layout.obstacles:
            return ObstacleMoving(context, origin, grip)
        if isinstance(grip, Element):
            return Sliding(context, origin, grip)
        if isinstance(grip, Wall):
            return WallDrag(context, origin, grip)
        return CornerDrag(context, origin, (grip[0], grip[1]))


TOOL_MODES: dict[DesignKind, ToolMode] = {DesignKind.BOXES: BoxToolMode(), DesignKind.PLAN: PlanToolMode()}
