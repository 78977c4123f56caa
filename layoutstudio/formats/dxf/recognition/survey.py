"""From sorted linework to the spaces of a building, with the gaps and the symbols between them."""

import re
from typing import NamedTuple

import numpy as np
import shapely

from layoutstudio.layout.model import SHAFT, WINDOW
from layoutstudio.layout.plan.shapes import Shape

from . import spaces as steps
from .gaps import WallGap, find_gaps, without_ticks
from .layers import LayerRole, role_named
from .lines import LineIndex, joined, sides_of
from .linework import Linework, OpeningSymbol
from .names import room_texts, texts_by_space
from .spaces import ClosedSpace
from .symbols import DrawnOpening, SymbolMatcher
from .vocabulary import room_named
from .walls import glazing_among, wall_lines, without_crosses, without_panes, without_swings, without_treads


class Survey(NamedTuple):
    """What was found with one choice of layers, in metres."""

    work: Linework
    buildings: list[list[ClosedSpace]]  # the likeliest first
    floors: list[Shape]  # spaces between the walls that drawn rooms lie in
    walls: LineIndex
    gaps: list[WallGap]
    openings: list[DrawnOpening]
    glazing: np.ndarray

    @property
    def merit(self) -> tuple[bool, int]:
        """Whether there is any space, and how many are known by name."""
        return bool(self.buildings), sum(space.kind not in (None, SHAFT) for each in self.buildings for space in each)


def survey(work: Linework) -> Survey:
    drawn = LineIndex(wall_lines(work.walls))
    lines, swings = without_swings(drawn.segments, work.arcs)
    lines, crosses = without_crosses(without_treads(lines))
    is_clean = all(role_named(stroke.layer) == LayerRole.WALLS for stroke in work.walls)
    lines, panes = (lines, []) if is_clean else without_panes(lines)
    standing = LineIndex(lines)
    columns = (sides_of(column) for column in work.columns if len(standing.near(column, 0.05)))
    walls = LineIndex(without_ticks(joined([lines, *columns])))
    mending, gaps = find_gaps(walls)
    matcher = SymbolMatcher(walls, gaps)
    for symbol in (*work.symbols, *(OpeningSymbol(None, pane) for pane in panes)):
        matcher.add_symbol(symbol)
    for swing in swings if len(lines) else work.arcs:
        matcher.add_swing(swing, drawn, None)
    closing = joined([walls.segments, mending, matcher.barriers])
    spaces, gaps = steps.closed_spaces(closing, gaps, matcher.openings, work.texts)
    spaces = steps.with_shafts(spaces, [*crosses, *work.shafts], is_clean)
    _name_by_layers(spaces, work)
    spaces, floors = _with_drawn_rooms(spaces, work)
    buildings = steps.buildings_of(spaces) if spaces else []
    return Survey(work, buildings, floors, walls, gaps, matcher.openings, glazing_among(walls))


def _name_by_layers(spaces: list[ClosedSpace], work: Linework) -> None:
    """A closed polyline on a layer of its own, with no text in it, is called what the layer is."""
    own = [each for each in work.walls if each.is_closed and role_named(each.layer) is None]
    own = [each for each in own if not re.fullmatch(r"(?i)(layer|ebene|calque|capa|слой)?[\W\d_]*", each.layer)]
    rings = np.array([shapely.make_valid(shapely.Polygon(stroke.points)) for stroke in own], object)
    tree = shapely.STRtree(rings)
    for space in (space for space in spaces if not space.name and len({stroke.layer for stroke in own}) > 1):
        same = (at for at in tree.query(space.shape) if (rings[at] ^ space.shape).area < 0.05 * space.shape.area)
        space.name = next((own[at].layer for at in same), "")


def _with_drawn_rooms(spaces: list[ClosedSpace], work: Linework) -> tuple[list[ClosedSpace], list[Shape]]:
    """Shapes on layers of rooms replace the spaces that they lie in, unless they cover too little to be rooms."""
    shapes, layers = [shape for shape, _ in work.rooms], [layer for _, layer in work.rooms]
    tree, kept = shapely.STRtree(shapes), []
    for at, shape in enumerate(shapes):
        inner = [other for other in tree.query(shape.buffer(0.02), "contains") if other != at]
        twins = [other for other in inner if shapes[other].area > 0.97 * shape.area]
        is_total = len(inner) - len(twins) > 1 and sum(shapes[other].area for other in inner) > 0.6 * shape.area
        kept += [at] if not is_total and all(other > at for other in twins) else []
    named = texts_by_space(shapes, room_texts(work.texts))
    holders = shapely.STRtree([shapes[at] for at in kept])
    kept = [at for at in kept if at in named or not _is_piece(shapes[at], holders)]
    covered = shapely.union_all([shapes[at] for at in kept])
    shares = [(space.shape & covered).area / space.shape.area for space in spaces]
    if covered.area < 0.4 * sum(space.shape.area for space, share in zip(spaces, shares, strict=True) if share > 0.01):
        return spaces, []
    rooms = steps.named_spaces([shapes[at] for at in kept], room_texts(work.texts))
    for room, layer in zip(rooms, (layers[at] for at in kept), strict=True):
        if (kind := room_named(layer)) not in (None, "other room"):  # the layer outranks the text
            room.kind, room.name = kind, room.name or layer
    others = [space for space, share in zip(spaces, shares, strict=True) if share < 0.2]
    return [*rooms, *others], [space.shape for space, share in zip(spaces, shares, strict=True) if share >= 0.2]


def _is_piece(shape: Shape, rooms: shapely.STRtree) -> bool:
    """Whether it is a small part of a room, as a counter on a layer called "kitchen" is."""
    around = rooms.geometries[rooms.query(shape)] if shape.area < 4.6 else ()
    return any(3 * shape.area < room.area and (shape - room).area < 0.01 for room in around)


def outer_glazing(found: Survey, outline: Shape) -> list[DrawnOpening]:
    """The windows that were drawn on the walls' own layer."""
    middles = shapely.points(found.glazing.mean(axis=1))
    is_outer = shapely.dwithin(middles, outline, 0.6) & ~shapely.intersects(middles, outline.buffer(-0.02))
    return [DrawnOpening(WINDOW, pane[None]) for pane in found.glazing[is_outer]]
