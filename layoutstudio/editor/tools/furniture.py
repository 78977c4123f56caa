"""The drags that move and turn furniture."""

import math
from dataclasses import replace

from layoutstudio.editor.core.document import Document
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import Element, new_key
from layoutstudio.layout.plan.furnishing.edits import against_walls, pinned, posed, wall_faces
from layoutstudio.layout.plan.furnishing.pieces import footprint_of

from .gesture import HANDLE_REACH, Gesture, Handle, Pointer, ToolContext

TURNING = Handle(0, 0)  # the grip of the knob in front of a piece
KNOB_DISTANCE = 18  # pixels
TURN_STEP = 15  # degrees


def turnable_piece(document: Document) -> Element | None:
    """The piece that has a knob: the one that is selected alone."""
    return next(
        (each for each in document.layout.furniture if document.selection == {each.key} and not each.locked), None
    )


def knob_of(piece: Element, pixel: float) -> tuple[Point, Point]:
    """The middle of its front, and the knob."""
    back, depth = footprint_of(piece)
    return back.at(back.length / 2, depth), back.at(back.length / 2, depth + KNOB_DISTANCE * pixel)


def knob_at(document: Document, pointer: Pointer) -> Handle | None:
    piece = turnable_piece(document)
    is_hit = piece and math.dist(knob_of(piece, pointer.pixel)[1], pointer.at) < 1.3 * HANDLE_REACH * pointer.pixel
    return TURNING if is_hit else None


class FurnitureMoving(Gesture):
    """Moves a piece, or all that are selected with it. Alt drags copies, and Shift keeps to one axis."""

    def __init__(self, context: ToolContext, origin: Pointer, grabbed: Element) -> None:
        super().__init__(context, origin)
        keys = self.document.selection if grabbed.key in self.document.selection else {grabbed.key}
        self._pieces = [piece for piece in self.start.furniture if piece.key in keys and not piece.locked]
        self._copies = [replace(piece, key=new_key()) for piece in self._pieces]
        self._faces, self._name = wall_faces(self.document.building), "Move"

    def move(self, pointer: Pointer) -> None:
        (dx, dy), step, self._name = self.offset(pointer), self.document.step, "Duplicate" if pointer.alt else "Move"
        if pointer.shift:
            dx, dy = (dx, 0) if abs(dx) > abs(dy) else (0, dy)
        if not pointer.ctrl:
            dx, dy = round(dx / step) * step, round(dy / step) * step
        moved = [pinned(p.at(p.bounds.moved(dx, dy))) for p in (self._copies if pointer.alt else self._pieces)]
        if len(moved) == 1 and not pointer.ctrl:
            moved = [against_walls(moved[0], self._faces, max(1.5 * pointer.snap_reach, step))]
        start = self.start
        layout = replace(start, furniture=(*start.furniture, *moved)) if pointer.alt else start.updating(moved)
        self.document.preview(layout, [piece.key for piece in moved] or None)

    def finish(self) -> None:
        self.document.edit(f"{self._name} furniture", self.document.layout)


class FurnitureTurning(Gesture):
    """Turns a piece to face the pointer, in steps unless Ctrl is down."""

    def __init__(self, context: ToolContext, origin: Pointer, piece: Element) -> None:
        super().__init__(context, origin)
        self._piece, self._centre = piece, footprint_of(piece).centre

    def move(self, pointer: Pointer) -> None:
        step = 1 if pointer.ctrl else TURN_STEP
        facing = math.degrees(math.atan2(pointer.at[0] - self._centre[0], self._centre[1] - pointer.at[1]))
        self.document.preview(self.start.updating([posed(self._piece, self._centre, round(facing / step) * step)]))

    def finish(self) -> None:
        self.document.edit("Turn furniture", self.document.layout)
