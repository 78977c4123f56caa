"""What the panels and dialogs say and offer differently for designs of boxes and for floorplans."""

from typing import NamedTuple

from layoutstudio.layout.model import COLUMN, DOOR, FRONT_DOOR, PASSAGE, SHAFT, WINDOW

from .modes import DesignKind, DesignMode


class Presentation(NamedTuple):
    """The panels' side of a design mode."""

    has_walls: bool  # the plan panel, the plan tools and print scales are offered
    fixtures: tuple[tuple[str, str], ...]  # the label and the icon of each, listed in the palette after the kit's own
    export_format: str  # the one that Export offers first
    keeps_foreign_names: bool  # an element whose label is mapped to the kit's keeps the old one as its name
    drag_hint: str
    idle_hint: str  # in place of those about boxes
    full_note: str  # why nothing can be proposed


_PRESENTATIONS = {
    DesignKind.BOXES: Presentation(
        has_walls=False,
        fixtures=(),
        export_format="svg",
        keeps_foreign_names=False,
        drag_hint="Shift constrains, Ctrl turns snapping off, Esc cancels",
        idle_hint="",
        full_note="There is no room for more elements.",
    ),
    DesignKind.PLAN: Presentation(
        has_walls=True,
        fixtures=(
            (FRONT_DOOR, "door-open"),
            (DOOR, "door"),
            (WINDOW, "window-closed-variant"),
            (PASSAGE, "arrow-expand-horizontal"),
            (SHAFT, "close-box-outline"),
            (COLUMN, "square-medium"),
        ),
        export_format="pdf",
        keeps_foreign_names=True,
        drag_hint="Shift slants a corner, Ctrl turns snapping off, Esc cancels",
        idle_hint="Drag walls and corners. R draws a room, K splits, J merges, A takes a brief, ? lists shortcuts",
        full_note="The outline is full. Drag a wall, or select rooms and press D to have them redone.",
    ),
}


def presentation_of(mode: DesignMode) -> Presentation:
    return _PRESENTATIONS[mode.kind]
