"""Keeps furniture sensible through an edit of its room.

Pieces go with the walls that they stand against. What then no longer fits is placed again, unless the user placed it.
"""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.shapes import sides
from layoutstudio.layout.plan.walls import NOWHERE, Building, Wall, building_of

from .furnish import arranged
from .needs import FurnitureNeed, needs_of
from .pieces import TALL, Footprint, family_of, floor_to_use, footprint_of, is_fixed, kind_of
from .rooms import WINDOW_ZONE, RoomToFurnish, pieces_by_room, rooms_of
from .search import search_of

# In metres and square metres:
AGAINST = 0.06  # a piece this near a wall stands against it
NOTICEABLE = 0.004
_OPTIONAL = {"bedside table", "coffee table", "armchair", "tv unit"}  # one that was deleted does not come back


def carrying_furniture(before: Building, after: Layout) -> Layout:
    """`after` with the furniture that the edit left behind moved, placed again, or gone with its room."""
    old = before.layout
    if not old.furniture or old.units != after.units or replace(after, furniture=old.furniture) == old:
        return after
    now, present = building_of(after, before.kit), {piece.key: piece for piece in after.furniture}
    places, known = {room.key: index for index, room in enumerate(now.rooms)}, {room.key for room in before.rooms}
    homes = {piece.key: now.rooms[room].key for room, pieces in pieces_by_room(now).items() for piece in pieces}
    changed, gone, added = list[Element](), set[int](), list[Element]()
    for index, key in enumerate(room.key for room in before.rooms):
        pieces = pieces_by_room(before).get(index, [])
        was, room = rooms_of(before).get(index), rooms_of(now).get(places.get(key, NOWHERE))
        if key not in places:  # unless another room took it in
            gone.update(piece.key for piece in pieces if homes.get(piece.key) not in known and not piece.locked)
        elif was and room and was[1:4] != room[1:4] and all(present.get(piece.key) == piece for piece in pieces):
            keys, walls_moved = {piece.key for piece in pieces}, len(now.rooms) == len(before.rooms)
            others = [piece for piece in after.furniture if homes.get(piece.key) == key and piece.key not in keys]
            others = [piece for piece in others if not walls_moved or piece not in old.furniture]
            moved = _moved(pieces, was, room, now.metre) if walls_moved else pieces
            result = _mended(pieces, moved, others, was, room, now.metre)
            gone |= keys - {piece.key for piece in result}
            changed += result
            added += (piece for piece in result if piece.key not in keys)
    carried = after.updating(changed).without(gone) if changed or gone else after
    return replace(carried, furniture=(*carried.furniture, *added)) if added else carried


def _moved(pieces: Sequence[Element], was: RoomToFurnish, room: RoomToFurnish, metre: float) -> list[Element]:
    """What stands together moves together: a bed with its tables, or one run of a kitchen."""
    rigid, moves = _translation(was, room), _face_moves(was, room)
    clusters: dict[object, list[Element]] = {}
    for piece in pieces:
        family = family_of(kind := kind_of(piece))
        alone = is_fixed(piece) or kind == "tv unit" or family in ("shelves", "wardrobe")
        clusters.setdefault(piece.key if alone else (family, family == "counter" and piece.facing), []).append(piece)
    moved: dict[int, Element] = {}
    for cluster in clusters.values():
        dx, dy = rigid or _shift([footprint_of(piece, 1 / metre) for piece in cluster], moves)
        moved |= {p.key: p.at(p.bounds.moved(dx * metre, dy * metre)) for p in cluster if (dx or dy) and not p.locked}
    return [moved.get(piece.key, piece) for piece in pieces]


def _translation(was: RoomToFurnish, room: RoomToFurnish) -> Point | None:
    """How far a room has gone that kept its shape."""
    if len(was.rings[0]) != len(room.rings[0]):
        return None
    steps = np.subtract(room.rings[0], was.rings[0])
    return (float(steps[0, 0]), float(steps[0, 1])) if np.ptp(steps, axis=0).max() < 1e-3 else None


def _face_moves(was: RoomToFurnish, room: RoomToFurnish) -> list[tuple[Wall, float]]:
    """Each face of the old floor that has moved, and how far inward."""
    old, new = ([Wall(*side, NOWHERE) for side in sides(each.rings[0])] for each in (was, room))
    moves = []
    for face in old:
        alike = ((face.locate(n.start), face.locate(n.end)) for n in new if math.dist(n.along, face.along) < 0.01)
        offs = [start[1] for start, end in alike if start[0] < face.length - 0.01 and end[0] > 0.01]
        if abs(by := min(offs, key=abs, default=0)) > 1e-3:
            moves.append((face, by))
    return moves


def _shift(cluster: Sequence[Footprint], moves: Sequence[tuple[Wall, float]]) -> Point:
    """A wall pushes whatever it meets, and pulls what has its back to it."""
    dx = dy = 0.0
    for face, by in moves:
        along, out = zip(*(face.locate(corner) for each in cluster for corner in each.corners), strict=True)
        if min(along) < face.length - 0.01 and max(along) > 0.01 and (gap := min(out)) > -AGAINST:
            is_backed = gap < AGAINST and math.dist(cluster[0].back.along, face.along) < 0.01
            step = by if is_backed else max(by - gap, 0)
            dx, dy = dx - face.along[1] * step, dy + face.along[0] * step
    return dx, dy


def _mended(
    before: Sequence[Element],
    moved: list[Element],
    others: Sequence[Element],
    was: RoomToFurnish,
    room: RoomToFurnish,
    metre: float,
) -> list[Element]:
    """Places again what is now in the way, with its family, and if that finds no place, all the rest too."""
    worse = _troubles(room.keeping([*moved, *others], metre))[: len(moved)] - _troubles(was.keeping(before, metre))
    troubled = {family_of(kind_of(piece)) for piece, more in zip(moved, worse, strict=True) if more > NOTICEABLE}
    kinds = {kind_of(piece) for piece in moved}
    regained = _regained(kinds | set(map(kind_of, others)), was, room)
    if not (troubled or regained):
        return moved
    free = {family_of(kind) for each in (was, room) for need in _needs(each) for kind in need.kinds}
    free -= {family_of(kind_of(piece)) for piece in moved if is_fixed(piece)}
    if not (troubled & free or regained):
        return moved
    for families in (troubled & free, free):
        kept = [piece for piece in moved if family_of(kind_of(piece)) not in families]
        only = regained.union(kind for kind in kinds if family_of(kind) in families)
        if not search_of(room.keeping([*kept, *others], metre), only).missing:
            break
    new = arranged(room, [*kept, *others], metre, only)
    new = [piece for piece in new if kind_of(piece) in kinds or kind_of(piece) not in _OPTIONAL]
    return kept + _with_keys(new, [piece for piece in moved if piece not in kept])


def _needs(room: RoomToFurnish) -> list[FurnitureNeed]:
    return needs_of(room.uses, room.floor.area)


def _regained(kinds: set[str], was: RoomToFurnish, room: RoomToFurnish) -> frozenset[str]:
    """The essentials that a room lacks because it was too small, and that it has space for now."""
    lacking = [need for need in _needs(room) if need.title and kinds.isdisjoint(need.kinds)]
    if not lacking or was.uses != room.uses:
        return frozenset()
    unwanted = {need.title for need in _needs(was)}.difference(search_of(was, None).missing)  # the user deleted those
    unwanted.update(search_of(room, None).missing)
    return frozenset(kind for need in lacking if need.title not in unwanted for kind in need.kinds)


def _with_keys(new: list[Element], old: list[Element]) -> list[Element]:
    """A piece that is placed again stays the same piece, so it stays selected."""
    spare: dict[str, list[int]] = {}
    for piece in old:
        spare.setdefault(kind_of(piece), []).append(piece.key)
    return [replace(piece, key=spare[kind_of(piece)].pop(0)) if spare.get(kind_of(piece)) else piece for piece in new]


@functools.lru_cache(maxsize=32)
def _troubles(room: RoomToFurnish) -> np.ndarray:
    """For each kept piece, the area that it or its use shares with walls, doorways, windows and other pieces."""
    if not room.kept:
        return np.zeros(0)
    pieces = shapely.polygons([at.corners for _, at in room.kept])
    uses, floor = shapely.polygons([floor_to_use(*each).corners for each in room.kept]), room.floor
    zones = [zone for doorway in room.doorways for zone in doorway.zones]
    windows = [Footprint(window, WINDOW_ZONE) for window in room.windows]
    troubles = shapely.area(shapely.difference(pieces, floor)) + shapely.area(shapely.difference(uses, floor))
    tall = np.where([kind in TALL for kind, _ in room.kept], pieces, None)
    for mine, theirs in ((pieces, pieces), (uses, pieces), (pieces, zones), (tall, windows)):
        if len(theirs):
            shapes = pieces if theirs is pieces else shapely.polygons([zone.corners for zone in theirs])
            first, second = shapely.STRtree(shapes).query(mine)
            apart = (first != second) | (theirs is not pieces)
            np.add.at(
                troubles, first[apart], shapely.area(shapely.intersection(mine[first[apart]], shapes[second[apart]]))
            )
    return troubles
