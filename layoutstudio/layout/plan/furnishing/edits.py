"""Moving and turning furniture by hand. A piece that the user has placed is pinned."""

import math
from collections.abc import Collection
from dataclasses import replace

from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.shapes import sides
from layoutstudio.layout.plan.walls import NOWHERE, Building, Wall

from .pieces import PINNED, Footprint, footprint_at, footprint_of, standing_on
from .rooms import rooms_of

MOST_TURN = 40  # degrees that a piece turns by itself to stand against a slanted wall


def pinned(piece: Element) -> Element:
    return replace(piece, extra={**piece.extra, PINNED: True})


def posed(piece: Element, centre: Point, facing: float) -> Element:
    back, depth = footprint_of(piece)
    return pinned(standing_on(piece, footprint_at(centre, back.length, depth, facing)))


def turned(layout: Layout, keys: Collection[int], degrees: float) -> Layout:
    """Turns pieces clockwise, together about their middle."""
    if not (pieces := [piece for piece in layout.furniture if piece.key in keys and not piece.locked]):
        return layout
    x, y = Box.around(piece.bounds for piece in pieces).centre
    axis = Wall((x, y), (x + math.cos(math.radians(degrees)), y + math.sin(math.radians(degrees))), NOWHERE)
    poses = ((piece, footprint_of(piece)) for piece in pieces)
    return layout.updating(
        posed(p, axis.at(at.centre[0] - x, at.centre[1] - y), at.facing + degrees) for p, at in poses
    )


def wall_faces(building: Building) -> list[Wall]:
    """The sides of all floors, with the floor on their right."""
    rings = (ring for room in rooms_of(building).values() for ring in room.rings)
    metre = building.metre
    return [Wall(*side, NOWHERE) for ring in rings for side in sides([(x * metre, y * metre) for x, y in ring])]


def against_walls(piece: Element, faces: list[Wall], reach: float) -> Element:
    """The piece against the faces that are within reach of its sides. Its back lines up with a slanted one."""
    at = footprint_of(piece)
    near = [
        face for face in faces if face.locate(at.centre)[1] > 0 and face.distance(at.centre) < at.back.length + at.depth
    ]
    for face in near:
        turn = (Footprint(face, 0).facing - at.facing + 180) % 360 - 180
        if abs(turn) < MOST_TURN and face.distance(at.back.at(at.back.length / 2)) < 2 * reach:
            at = footprint_at(at.centre, at.back.length, at.depth, at.facing + turn)
            break
    for face in near:
        along, out = zip(*map(face.locate, at.corners), strict=True)
        if abs(gap := min(out)) < reach and min(along) < face.length and max(along) > 0:
            centre_along, centre_out = face.locate(at.centre)
            at = footprint_at(face.at(centre_along, centre_out - gap), at.back.length, at.depth, at.facing)
    return standing_on(piece, at)
