"""Divides a free space among rough rooms: each takes the cells under it, and a local search then fixes bad shapes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from layoutstudio.engine.worker import give_way
from layoutstudio.layout.kit import Label
from layoutstudio.layout.model import Element
from layoutstudio.layout.plan.shapes import Shape, clockwise

from .cells import CellGrid, shifted
from .lines import WallSide, fixed_sides, shared_places, sides_of
from .site import Site

SLIVER_WIDTH, TIGHT_WIDTH = 0.55, 0.85  # widths in metres
# What a room's shape costs, in square metres of going beyond its claim:
FLAW_COST, LOST_ROOM_COST, NARROW_COST, SLIVER_COST, CORNER_COST = 60, 200, 5, 4, 0.3
MAX_TRADES = 40


class FreeSpace:
    """A free space with the walls around it, worked out once for all candidates."""

    def __init__(self, site: Site, free: Shape = None) -> None:
        self.site, self.free = site, site.free if free is None else free
        self.fixed, self.square = fixed_sides(self.free)
        self.openings = [opening.bounds for opening in site.layout.openings]

    def clear_of_openings(self, side: WallSide, place: float, axis: int) -> float:
        """A new wall that would end in a door or window goes to its nearer jamb."""
        for box in self.openings:
            (start, end), across = box.span(axis), box.centre[1 - axis]
            if box[2 + axis] > box[3 - axis] and start < place < end and side.low - 0.5 < across < side.high + 0.5:
                return round(start if place - start < end - place - 1e-3 else end, 3)
        return place


class _RoomClaim(NamedTuple):
    """The cells under a rough room."""

    cells: int
    area: float
    label: Label


class Tiling:
    """An assignment of the free space's cells to rooms."""

    def __init__(self, space: FreeSpace, rooms: Sequence[Element], may_drop: bool, reach: float = 1) -> None:
        """`reach` scales how far apart the sides of one wall may be."""
        self.space, self.rooms, self.may_drop = space, rooms, may_drop
        self.cells, bounds = align_to_grid(space, rooms, reach)
        cells = self.cells
        self._free = cells.centred_in(space.free) if space.square else cells.touching(space.free)
        self._narrow_anyway = {
            width: self._free & ~cells.wide(self._free, width) for width in (SLIVER_WIDTH, TIGHT_WIDTH)
        }
        self._claims, self._costs = list[_RoomClaim](), dict[tuple[int, int], tuple[float, int]]()
        for rough, edges in zip(rooms, bounds, strict=True):
            claim = cells.between(*edges) & self._free
            if rough.polygon and len(rough.polygon) > 4:
                claim &= cells.centred_in(shapely.Polygon(rough.polygon))
            self._claims.append(_RoomClaim(claim, cells.area(claim), space.site.kit.label(rough.label)))

        # The generator gives a room's bounds, so the smaller of two that overlap is a bite out of the larger.
        self.owned, left = [0] * len(rooms), self._free
        for room in sorted(range(len(rooms)), key=lambda room: round(self._claims[room].area, 3)):
            self.owned[room] = self._claims[room].cells & left
            left &= ~self.owned[room]
        self._share_out(left)
        self._trade()

    @property
    def cost(self) -> float:
        """How far the rooms are from what was claimed, and from being usable."""
        return sum(self._cached_cost(room, cells)[0] for room, cells in enumerate(self.owned))

    def _cached_cost(self, room: int, mine: int) -> tuple[float, int]:
        """What these cells would cost the room, and which of them are at fault."""
        if (room, mine) not in self._costs:
            self._costs[room, mine] = self._shape_cost(self._claims[room], mine)
        return self._costs[room, mine]

    def _shape_cost(self, claim: _RoomClaim, mine: int) -> tuple[float, int]:
        cells, label = self.cells, claim.label
        if not mine:
            return NARROW_COST + 2.5 if self.may_drop else LOST_ROOM_COST, 0
        (corners, flaws), area, beyond = cells.outline(mine), cells.area(mine), cells.area(mine & ~claim.cells)
        rigidity = 1 - 0.6 * label.passage  # halls and living rooms take the shape that the others leave
        cost = (beyond + CORNER_COST * (corners - 4)) * rigidity + (claim.area - area + beyond) * 3 / (claim.area + 3)
        bad = mine & ~cells.wide(mine, SLIVER_WIDTH) & ~self._narrow_anyway[SLIVER_WIDTH]
        if bad:
            cost += SLIVER_COST + 10 * cells.area(bad)
        if corners > 4 and (tight := mine & ~cells.wide(mine, TIGHT_WIDTH) & ~self._narrow_anyway[TIGHT_WIDTH]):
            cost, bad = cost + 1.5 * cells.area(tight), bad | tight
        if area < 0.8 * label.smallest or not cells.wide(mine, label.narrowest):
            cost, bad = cost + NARROW_COST + 2 * max(1 - area / label.smallest, 0), mine
        if flaws:
            *others, _ = sorted(cells.pieces(mine), key=cells.area)
            cost, bad = cost + FLAW_COST * flaws + 10 * cells.area(sum(others)), bad | sum(others) or mine
        return round(cost, 4), bad

    def _change(self, taker: int, taken: int) -> float:
        give_way()
        change = self._cached_cost(taker, self.owned[taker] | taken)[0] - self._cached_cost(taker, self.owned[taker])[0]
        for room, mine in enumerate(self.owned):
            if mine & taken and room != taker:
                change += self._cached_cost(room, mine & ~taken)[0] - self._cached_cost(room, mine)[0]
        return round(change, 4)

    def _give(self, taker: int, taken: int) -> None:
        self.owned = [mine | taken if room == taker else mine & ~taken for room, mine in enumerate(self.owned)]

    def _takeovers(self, piece: int) -> Iterator[tuple[int, int]]:
        """Each neighbour could take the whole piece, or as much as it reaches by pushing one of its walls."""
        around = self.cells.beside(piece)
        for room, mine in enumerate(self.owned):
            if mine & around and not mine & piece:
                yield room, piece
                for way in self.cells.ways:
                    swept, front = 0, mine
                    while front := shifted(front, way) & piece:
                        swept |= front
                    if swept and swept != piece:
                        yield room, swept

    def _pushes(self, room: int) -> Iterator[tuple[int, int]]:
        """Each wall of a room could move out by a line or more."""
        mine = self.owned[room]
        for way in self.cells.ways:
            for front in self.cells.pieces(shifted(mine, way) & ~mine & self._free):
                taken = front
                yield room, taken
                while self.cells.area(taken) < 1.5 and (front := shifted(front, way) & self._free & ~mine):
                    yield room, (taken := taken | front)

    def _share_out(self, left: int) -> None:
        """Gives unclaimed cells to their neighbours. A space that nobody borders on gets a room that has none."""
        pieces = list(self.cells.pieces(left))
        while pieces:
            piece = pieces.pop()
            if moves := list(self._takeovers(piece)):
                taker, taken = min(moves, key=lambda move: self._change(*move) / (self.cells.area(move[1]) + 1e-4))
                self._give(taker, taken)
                pieces += self.cells.pieces(piece & ~taken)
            elif empty_rooms := [room for room, mine in enumerate(self.owned) if not mine]:
                self._give(min(empty_rooms, key=lambda room: self._change(room, piece)), piece)

    def _trade(self) -> None:
        for room, claim in enumerate(self._claims):
            if not self.owned[room] and not self.may_drop and claim.cells and self._change(room, claim.cells) < 0:
                self._give(room, claim.cells)
        settled: set[tuple[int, int]] = set()
        for _ in range(MAX_TRADES):
            faulty = [(room, mine) for room, mine in enumerate(self.owned) if self._cached_cost(room, mine)[1]]
            if not (faulty := [state for state in faulty if state not in settled]):
                return
            room, mine = max(faulty, key=lambda state: self._cached_cost(*state)[0])
            change, move = min(((self._change(*move), move) for move in self._repair_moves(room)), default=(0, (0, 0)))
            if change < 0:
                self._give(*move)
            else:
                settled.add((room, mine))

    def _repair_moves(self, room: int) -> set[tuple[int, int]]:
        cells, mine = self.cells, self.owned[room]
        cost, bad = self._cached_cost(room, mine)
        moves = {move for piece in cells.pieces(bad) for move in self._takeovers(piece)}
        if cost > SLIVER_COST:
            near = bad | cells.beside(bad)
            moves |= {move for move in self._pushes(room) if move[1] & near}
        if cost > FLAW_COST:  # a ring is cut by a neighbour that pushes right through it
            for other, theirs in enumerate(self.owned):
                for way in cells.ways if other != room else ():
                    swept, front = 0, theirs
                    while front := shifted(front, way) & mine:
                        swept |= front
                    moves |= {(other, swept)} if swept else set()
        return moves

    def shapes(self) -> list[Shape]:
        """Each room's cells, cut along any slanted walls. `polygon_repair` then makes each one polygon."""
        shapes = [self.cells.shape(mine) for mine in self.owned]
        return shapes if self.space.square else [shape & self.space.free for shape in shapes]


def align_to_grid(space: FreeSpace, rooms: Sequence[Element], reach: float) -> tuple[CellGrid, list[list[float]]]:
    """The cells between all wall lines, and each room's edges on those lines."""
    lines, bounds = [], [[0.0] * 4 for _ in rooms]
    for axis in (0, 1):
        found = [side for room, element in enumerate(rooms) for side in _bounding_sides(element, room, axis)]
        for room, element in enumerate(rooms):
            inner = sides_of(clockwise(element.polygon), room, axis, 0.2) if element.polygon else ()
            found += [side for side in inner if min(abs(side.place - end) for end in element.bounds.span(axis)) > 0.2]
        places = shared_places([*found, *space.fixed[axis]], reach) if found else []
        walls = {side.place for side in space.fixed[axis]}
        cleared = {
            old: new
            for side, old in zip(found, places, strict=False)
            if (new := space.clear_of_openings(side, old, axis)) != old and old not in walls
        }
        places = [cleared.get(place, place) for place in places]
        for room in range(len(rooms)):
            bounds[room][axis::2] = places[2 * room : 2 * room + 2]
        low, high = space.free.bounds[axis::2]
        lines.append(sorted({low, high, *(place for place in places if low < place < high)}))
    return CellGrid(*lines), bounds


def _bounding_sides(element: Element, room: int, axis: int) -> list[WallSide]:
    (start, end), across = element.bounds.span(axis), element.bounds.span(1 - axis)
    lacking = max(SLIVER_WIDTH + 0.05 - (end - start), 0) / 2
    return [WallSide(start - lacking, *across, -1, room), WallSide(end + lacking, *across, 1, room)]
