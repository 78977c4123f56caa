"""The costs of getting about: the way in to each room, and the neighbours that the brief states."""

import itertools

import numpy as np

from layoutstudio.engine.tokens import Flags, Floats, Ints
from layoutstudio.layout.plan.brief import RoomRelation
from layoutstudio.layout.plan.room_types import BEDROOM, DINING, HALL, KITCHEN, LIVING
from layoutstudio.layout.plan.routes import entry_costs

from .grid import DRAWN, FloorGrid
from .pieces import RoomPieces

BROKEN = 5.0  # what a broken constraint costs at the least
NEVER = 99.0
NO_LOBBY = 3.0  # the cost of a front door that opens straight into a living space
NO_LOBBY_PER_ROOM = 0.4  # and more in a home of many rooms, whose other costs would outweigh it
# Metres of shared wall:
DOOR_WALL, OPEN_WALL = 1.05, 1.9
AWAY = 2.0  # metres between rooms that are to lie apart


def broken(amount: Floats, slope: float = 4) -> Floats:
    """Nothing up to zero, then a step, and then a slope that shows the search the way back."""
    return np.asarray((amount > 0) * (np.float32(BROKEN) + np.float32(slope) * amount), np.float32)


class AccessCosts:
    """Costs each plan's routes, and the neighbours that its brief states.

    Rooms are those to place and then the drawn ones, as in the programme's brief.
    """

    def __init__(self, pieces: RoomPieces, grid: FloorGrid) -> None:
        self._pieces, self._grid, programme = pieces, grid, pieces.programme
        brief, building, self._count = programme.brief, programme.building, len(programme.rooms)
        types = [room.type for room in brief.rooms]
        costs = [[NEVER if cost is None else cost for cost in row] for row in entry_costs(brief)]
        leading = (np.array(costs) < NEVER).any(0)
        self._ways = np.flatnonzero(leading | ~leading.any())  # the rooms that lead to others
        self._entry = np.array(costs, np.float32)[:, self._ways, None]
        through = np.array([each.through for each in types], bool)
        self._through = np.flatnonzero(through | ~through.any())
        self._hall, self._bedrooms = pieces.of_type(HALL)[:1], pieces.of_type(BEDROOM)
        self._front = np.array([[0 if types[room].is_a(HALL) else NO_LOBBY] for room in self._through], np.float32)
        self._drawn_boxes = np.array([room.bounds.edges for room in building.rooms], np.float32).reshape(-1, 4).T
        self._drawn_walls = np.zeros((len(building.rooms),) * 2, np.float32)
        for wall in (wall for wall in building.walls if wall.other >= 0):
            for one, other in (wall[2:], wall[:1:-1]):
                self._drawn_walls[one, other] = max(self._drawn_walls[one, other], wall.length)
        self._links = [(link, brief.needs_opening(link)) for link in brief.links if link.relation != RoomRelation.OFF]
        kitchen, dining, living = ([i for i, t in enumerate(types) if t.is_a(n)][:1] for n in (KITCHEN, DINING, LIVING))
        apart = {frozenset(link[::2]) for link in brief.links if link.relation == RoomRelation.AWAY}
        chain = [*kitchen, *dining, *living]  # food goes this way
        self._usual = [pair for pair in itertools.pairwise(chain) if frozenset(pair) not in apart]
        self._borrowers = [(room, living[0]) for room in (*kitchen, *dining) if living and room < self._count]
        self._is_closed = [room.closed for room in brief.rooms]

    def add_costs(
        self,
        boxes: Ints,
        edges: Floats,
        sums: Floats,
        used: Flags,
        walls: tuple[Floats, Floats, Floats],
        hard: Floats,
        soft: Floats,
    ) -> Floats:
        """Adds to `hard` and `soft`, and gives the cost of reaching the drawn rooms.

        `walls` are each room's share of the front door, of the outer walls and of the facades.
        """
        count, (entrance, outer, facade) = self._count, walls
        shared, apart = self._contacts(boxes, edges, used)
        self._annexes(shared, apart, edges, used, hard, soft)
        shared, apart = self._between_rooms(shared, apart, edges, sums, used)
        step = self._entry + broken(DOOR_WALL - shared[:, self._ways], 1.5) + np.float32(1.5) * apart[:, self._ways]
        front = np.full(shared.shape[::2], NEVER, np.float32)
        front[self._through] = self._front
        lacking = self._front_door(edges, entrance, outer, used)
        front += lacking
        if self._grid.entrance_room < 0:  # draws the hall to the front door, even while another room has it
            soft[self._hall] += 0.3 * np.minimum(lacking[self._hall], 15)
            soft[0] += NO_LOBBY_PER_ROOM * count * (lacking[self._hall] > 0).any(0)
        if self._grid.entrance_room >= 0:
            front[count + self._grid.entrance_room] = 0
        # The worst step on the best way from the front door, so that rooms which only lead to each other pay.
        worst, among = front[self._ways], step[self._ways]
        for _ in range(min(len(self._ways), 4)):
            worst = np.minimum(worst, np.maximum(among, worst).min(1))
        cut_off = (worst >= BROKEN) * np.float32(0.3) * np.minimum(worst, 12)
        cost = np.minimum((step + cut_off).min(1), front)
        cost[self._ways] = np.where(worst >= BROKEN, np.maximum(cost[self._ways], BROKEN), cost[self._ways])
        cost = np.minimum(cost, 30)
        hard[:count] += 1.3 * cost[:count] * (cost[:count] >= BROKEN)  # of all faults, the worst
        soft[:count] += cost[:count] * (cost[:count] < BROKEN)
        crossing = ((cost[self._bedrooms] > 1) & (cost[self._bedrooms] < BROKEN)).astype(np.float32)
        soft[self._bedrooms] += 0.5 * crossing * (crossing.sum(0) - 1)  # each makes the living room more of a corridor
        self._neighbours(shared, apart, facade, hard, soft)
        return np.asarray(cost[count:].sum(0))

    def _contacts(self, boxes: Ints, edges: Floats, used: Flags) -> tuple[Floats, Floats]:
        """[piece, piece, plan] the wall that could take a door between two pieces, and how far apart they are."""
        pieces, size = used.shape
        shared, small = np.zeros(pieces * pieces * size, np.float32), boxes.astype(np.int16)
        for axis in (0, 1):
            low, high = small[1 - axis], small[3 - axis]
            meets = (small[axis + 2, :, None] == small[axis]) & (high[:, None] > low) & (low[:, None] < high)
            at = np.flatnonzero(meets)
            first, rest = np.divmod(at, pieces * size)
            mine = first * size + rest % size
            line = boxes[axis].take(rest) * self._grid.doorways[axis].shape[1]
            ends = np.maximum(low.take(mine), low.take(rest)), np.minimum(high.take(mine), high.take(rest))
            shared[at] = self._grid.doorways[axis].take(line + ends[1]) - self._grid.doorways[axis].take(line + ends[0])
        square = shared.reshape(pieces, pieces, size)
        far = edges[:2] + np.float32(40) * ~used  # an unused piece is near nothing
        gaps = np.maximum(far[:, :, None] - edges[2:, None], 0)
        apart = gaps[0] + gaps[1]
        return square + square.transpose(1, 0, 2) + np.float32(2e-3), apart + apart.transpose(1, 0, 2)

    def _annexes(self, shared: Floats, apart: Floats, edges: Floats, used: Flags, hard: Floats, soft: Floats) -> None:
        """An annex joins its room along a wide side, in line with it at one end, and without a small step."""
        count, owners = self._count, self._pieces.owners
        annexes = np.arange(count, len(used))
        hard[count:] += broken(self._pieces.contacts - shared[annexes, owners] + np.minimum(apart[annexes, owners], 4))
        mine, theirs = edges[:, count:], edges[:, owners]
        is_beside = (mine[0] >= theirs[2]) | (mine[2] <= theirs[0])
        steps = np.where(is_beside, (mine - theirs)[1::2], (mine - theirs)[::2])
        sizes = np.abs(steps)
        hard[count:] += BROKEN * ((sizes > 1e-3) & (sizes < 0.45)).any(0)
        hard[count:] += BROKEN * (steps[0] * steps[1] > 1e-4)  # a Z
        soft[count:] += 0.5 * (sizes > 1e-3).all(0)  # a T
        around = np.maximum(mine[2:], theirs[2:]) - np.minimum(mine[:2], theirs[:2])
        filled = ((mine[2:] - mine[:2]).prod(0) + (theirs[2:] - theirs[:2]).prod(0)) / np.maximum(around.prod(0), 0.1)
        hard[count:] += broken(self._pieces.fills - filled)

    def _between_rooms(
        self, shared: Floats, apart: Floats, edges: Floats, sums: Floats, used: Flags
    ) -> tuple[Floats, Floats]:
        """The contacts of pieces as those of rooms, with the drawn ones after them."""
        count, owners, drawn = self._count, self._pieces.owners, len(self._drawn_walls)
        found = []
        gaps = np.maximum(
            self._drawn_boxes[:2, :, None, None] - edges[2:, None],
            edges[:2, None] - self._drawn_boxes[2:, :, None, None],
        )
        to_drawn = sums[DRAWN:], np.maximum(gaps, 0).sum(0) + np.float32(40) * ~used
        among_drawn = self._drawn_walls, 20 * (self._drawn_walls < DOOR_WALL)
        for pairs, beside, fixed, best in zip(
            (shared, apart), to_drawn, among_drawn, (np.maximum, np.minimum), strict=True
        ):
            pairs[owners] = best(pairs[owners], pairs[count:])
            pairs[:count, owners] = best(pairs[:count, owners], pairs[:count, count:])
            whole = pairs[:count, :count]
            if drawn:
                beside[:, owners] = best(beside[:, owners], beside[:, count:])
                whole = np.empty((count + drawn, count + drawn, used.shape[1]), np.float32)
                whole[:count, :count], whole[count:, count:] = pairs[:count, :count], fixed[..., None]
                whole[count:, :count], whole[:count, count:] = beside[:, :count], beside[:, :count].transpose(1, 0, 2)
            found.append(whole)
        return found[0], found[1]

    def _front_door(self, edges: Floats, entrance: Floats, outer: Floats, used: Flags) -> Floats:
        """[room, plan] what it lacks to be the room that the front door opens into."""
        grid, count = self._grid, self._count
        lacking = np.full((count + len(self._drawn_walls), used.shape[1]), NEVER, np.float32)
        if not grid.has_door:
            lacking[:count] = broken(1.2 - outer)
        elif grid.entrance_room < 0:
            door = grid.entrance[:, None, None]
            away = np.maximum(np.maximum(edges[:2, :count] - door, door - edges[2:, :count]), 0).sum(0)
            missing = grid.entrance_length - 0.03 - entrance
            lacking[:count] = broken(missing, 2) + (missing > 0) * 1.5 * away
        lacking[:count] += np.float32(NEVER) * ~used[:count]
        return lacking

    def _neighbours(self, shared: Floats, apart: Floats, facade: Floats, hard: Floats, soft: Floats) -> None:
        count = self._count
        for (room, relation, other), needs_opening in self._links:
            if min(room, other) >= count:
                continue
            mine, gap = min(room, other), np.minimum(apart[room, other], 12)
            if relation == RoomRelation.NEAR:
                soft[mine] += 0.6 * np.maximum(gap - 1, 0)
            elif relation == RoomRelation.AWAY:
                hard[mine] += broken(shared[room, other] - 0.01, 1)
                soft[mine] += np.maximum(AWAY - gap, 0)
            else:
                need = OPEN_WALL if relation == RoomRelation.OPEN_TO else DOOR_WALL
                hard[mine] += broken(need - shared[room, other] + gap, 1.5)
                soft[mine] += 0.2 * needs_opening * np.maximum(2.4 - shared[room, other], 0)
        for room, other in self._usual:
            if min(room, other) < count:
                gap = np.minimum(apart[room, other], 6)
                soft[min(room, other)] += 2 * (shared[room, other] < DOOR_WALL) + 0.6 * gap
        for room, living in self._borrowers:  # without a window, it should at least be open to the living room
            is_shut_in = (facade[room] < 1.2) & ((shared[room, living] < OPEN_WALL) | self._is_closed[room])
            soft[room] += 3 * is_shut_in
