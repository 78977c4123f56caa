"""Sorts a drawing's strokes, in metres, into walls, room shapes, symbols of openings, columns and shafts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely

from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import COLUMN, DOOR, FRONT_DOOR, SHAFT, WINDOW
from layoutstudio.layout.plan.shapes import Shape, parts

from . import vocabulary as words
from .layers import LayerRole, role_named
from .lines import CadArc, arc_of, faces_of, filled, segments_of, sides_of_rectangle
from .primitives import CadDrawing, CadStroke, CadText

# In metres:
LARGEST_SYMBOL = 7  # a larger block is a part of the plan, whatever its name
LARGEST_PIECE = 3.2  # a smaller block of no known name is furniture
WIDEST_COLUMN = 1.5
_OPENING_ROLES = {LayerRole.DOORS: DOOR, LayerRole.WINDOWS: WINDOW, LayerRole.OPENINGS: None}
_SYMBOL_ROLES = *_OPENING_ROLES, LayerRole.COLUMNS, LayerRole.SHAFTS


@dataclass
class OpeningSymbol:
    """The lines of one door or window."""

    label: str | None  # None if its layer has both
    segments: np.ndarray
    swings: list[CadArc] = field(default_factory=list)


@dataclass
class Linework:
    """A drawing's strokes, sorted by what they are in a plan."""

    walls: list[CadStroke] = field(default_factory=list)
    rooms: list[tuple[Shape, str]] = field(default_factory=list)  # each with its layer
    symbols: list[OpeningSymbol] = field(default_factory=list)
    arcs: list[CadArc] = field(default_factory=list)  # that may be door swings, though nothing says so
    columns: list[Shape] = field(default_factory=list)
    shafts: list[Shape] = field(default_factory=list)
    texts: list[CadText] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)


def sort_linework(drawing: CadDrawing, roles: Mapping[str, LayerRole], origin: Point, metres: float) -> Linework:
    """`origin` is the point of the drawing that becomes (0, 0), and `metres` the length of its unit."""
    blocks, work = _BlockRoles(drawing, roles, metres), Linework()
    by_role, skipped = defaultdict[LayerRole, list[CadStroke]](list), set[int]()
    for stroke in drawing.strokes:
        if (role := blocks.role_of(stroke)) != LayerRole.NONE:
            by_role[role].append(stroke._replace(points=(stroke.points - origin) * metres, width=stroke.width * metres))
        if role in (LayerRole.NONE, LayerRole.NAMES):
            piece = blocks.symbol_around(stroke)
            work.left_out["line(s) on other layers"] += piece is None
            skipped |= set() if piece is None else {piece}
    work.left_out["block(s)"] = len(skipped)
    for text in (text for text in drawing.texts if blocks.may_name_a_room(text)):
        at, middle = (((x - origin[0]) * metres, (y - origin[1]) * metres) for x, y in (text.at, text.middle))
        work.texts.append(text._replace(at=at, middle=middle, height=text.height * metres))
    for role, label in _OPENING_ROLES.items():
        for group in _groups(by_role[role], blocks):
            is_front = any(FRONT_DOOR in words.things_named(name) for name in blocks.names_around(group[0]))
            swings = [] if label == WINDOW else list(_swings(group, 25, 3))
            work.symbols.append(OpeningSymbol(FRONT_DOOR if is_front else label, segments_of(group), swings))
    work.arcs = list(
        _swings([*by_role[LayerRole.WALLS], *by_role[LayerRole.NAMES], *by_role[LayerRole.ROOMS]], 70, 1.4)
    )
    _add_obstacles(work, by_role, blocks)
    _add_rooms(work, by_role[LayerRole.ROOMS])
    _add_walls(work, by_role[LayerRole.WALLS])
    return work


class _BlockRoles:
    """Finds the role of each block.

    A small block has the role that its own name or layer gives, whatever the layers inside it.
    """

    def __init__(self, drawing: CadDrawing, roles: Mapping[str, LayerRole], metres: float) -> None:
        self._blocks, self._roles = drawing.blocks, roles
        points = defaultdict[int, list[np.ndarray]](list)
        for stroke in drawing.strokes:
            for number in stroke.blocks:
                points[number].append(stroke.points)
        self._sizes = {number: np.ptp(np.concatenate(each), axis=0).max() * metres for number, each in points.items()}
        self._own = [self._own_role(number) for number in range(len(drawing.blocks))]

    def _own_role(self, number: int) -> LayerRole | None:
        (name, layer), size = self._blocks[number], self._sizes.get(number, 0)
        things, named, of_layer = words.things_named(name), role_named(name), self._roles[layer]
        if words.SHEET in things and named == LayerRole.NONE:
            return named
        if size > LARGEST_SYMBOL:
            return None
        if of_layer == LayerRole.NONE or (
            words.PIECE in things and named not in _SYMBOL_ROLES and size < LARGEST_PIECE
        ):
            return LayerRole.NONE
        if named in (*_SYMBOL_ROLES, LayerRole.NONE, LayerRole.NAMES):
            return named
        return of_layer if of_layer in _SYMBOL_ROLES else None

    def role_of(self, stroke: CadStroke) -> LayerRole:
        role = self._roles[stroke.layer]
        if not stroke.blocks or role == LayerRole.NONE:
            return role
        own = next((own for number in reversed(stroke.blocks) if (own := self._own[number])), None)
        if own and not (own == LayerRole.OPENINGS and role in _OPENING_ROLES):
            return own
        is_piece = self._sizes[stroke.blocks[-1]] < LARGEST_PIECE and role == LayerRole.WALLS
        is_wall = any(role_named(name) == LayerRole.WALLS for name in self.names_around(stroke))
        return LayerRole.NAMES if is_piece and not is_wall else role

    def may_name_a_room(self, text: CadText) -> bool:
        """A room's tag is often a block that is named like furniture, such as "Bed 2", so only its layer counts."""
        sheets = (words.SHEET in words.things_named(self._blocks[number].name) for number in text.blocks)
        return self._roles[text.layer] != LayerRole.NONE and not any(sheets)

    def symbol_around(self, stroke: CadStroke) -> int | None:
        """The block that is one door, window or piece with it: the innermost with a role, or else a small one."""
        small = (number for number in stroke.blocks if self._sizes[number] < LARGEST_PIECE)
        return next((number for number in reversed(stroke.blocks) if self._own[number]), next(small, None))

    def names_around(self, stroke: CadStroke) -> list[str]:
        return [stroke.layer, *(self._blocks[number].name for number in stroke.blocks[-1:])]


def _groups(strokes: Sequence[CadStroke], blocks: _BlockRoles, reach: float = 0.03) -> list[list[CadStroke]]:
    """Those of one block, and of the others those that touch."""
    in_blocks = defaultdict[int | None, list[CadStroke]](list)
    for stroke in strokes:
        in_blocks[blocks.symbol_around(stroke)].append(stroke)
    loose, touching = in_blocks.pop(None, []), defaultdict[int, list[CadStroke]](list)
    if loose:
        bands = shapely.buffer([shapely.LineString(stroke.points) for stroke in loose], reach, quad_segs=1)
        blobs = shapely.STRtree(shapely.get_parts(shapely.union_all(bands)))
        for number, blob in blobs.query_nearest(shapely.points([s.points[0] for s in loose]), all_matches=False).T:
            touching[int(blob)].append(loose[number])
    return [group for group in (*in_blocks.values(), *touching.values()) if len(segments_of(group))]


def _swings(strokes: Sequence[CadStroke], least_degrees: float, widest: float) -> Iterator[CadArc]:
    arcs = (arc_of(stroke.points, *ends) for stroke in strokes if not stroke.is_fill for ends in stroke.arcs)
    return (arc for arc in arcs if arc and 0.44 < arc.radius < widest and least_degrees < arc.degrees < 112)


def _enclosed(strokes: Sequence[CadStroke]) -> list[Shape]:
    return [filled(part) for part in parts(shapely.union_all(faces_of(segments_of(strokes))))]


def _add_obstacles(work: Linework, by_role: Mapping[LayerRole, list[CadStroke]], blocks: _BlockRoles) -> None:
    """What is too large for a column is a wall, as structural layers have both."""
    for group in _groups(by_role[LayerRole.COLUMNS], blocks):
        for shape in _enclosed(group):
            width, length = sides_of_rectangle(shape)
            if length > WIDEST_COLUMN:
                work.walls += group
                break
            work.columns += [shape] if width > 0.04 else []
    for group in _groups(by_role[LayerRole.SHAFTS], blocks):
        work.shafts += [shape for shape in _enclosed(group) if 0.05 < shape.area < 40]
        work.walls += group if any(role_named(stroke.layer) == LayerRole.WALLS for stroke in group) else []


def _polygon(stroke: CadStroke) -> Shape | None:
    found = parts(shapely.make_valid(shapely.Polygon(stroke.points))) if stroke.is_closed else []
    return filled(found[0]) if found else None


def _add_rooms(work: Linework, strokes: Sequence[CadStroke]) -> None:
    """A layer of rooms that has no closed shape has their walls."""
    rings = [(polygon, stroke.layer) for stroke in strokes if (polygon := _polygon(stroke)) and polygon.area > 0.4]
    work.rooms, closed = rings, {layer for _, layer in rings}
    work.walls += [stroke for stroke in strokes if stroke.layer not in closed and not work.rooms]


def _add_walls(work: Linework, strokes: Sequence[CadStroke]) -> None:
    """Dashed lines are overhead, unless all are. On a layer that is not named for walls, small shapes are furniture."""
    solid = [stroke for stroke in strokes if not stroke.is_dashed] or strokes
    names = shapely.MultiPoint([text.at for text in work.texts if words.room_named(text.words)])
    for stroke in solid:
        polygon, is_guessed = _polygon(stroke), role_named(stroke.layer) != LayerRole.WALLS
        width, length = sides_of_rectangle(polygon) if polygon and polygon.area < 4.6 else (0, np.inf)
        is_square = width > 0.15 and length < min(1.6 * width, 0.85)
        if is_square and (stroke.is_fill or not is_guessed):
            work.columns.append(polygon)
        if is_guessed and not stroke.is_fill and width > 0.44 and not names.is_empty and not names.intersects(polygon):
            work.left_out["piece(s) of furniture"] += 1
        else:
            work.walls.append(stroke)


def obstacle_shapes(work: Linework) -> list[tuple[str, Shape]]:
    """Each once, though its outline and its hatch were both drawn."""
    found = ((SHAFT, work.shafts), (COLUMN, work.columns))
    return [(label, filled(part)) for label, shapes in found for part in parts(shapely.union_all(shapes))]
