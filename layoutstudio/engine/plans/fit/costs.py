"""What each plan of a population costs: much for a broken constraint, and a little for what an architect would mind."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.tokens import Flags, Floats, Ints
from layoutstudio.layout.plan.check.limits import (
    HALL_ALLOWANCE,
    MAX_ASPECT,
    MAX_HALL_SHARE,
    SHAFT_REACH,
    side_direction,
)
from layoutstudio.layout.plan.room_types import BALCONY, BATHROOM, BEDROOM, HALL, KITCHEN, LIVING, MASTER

from .access import BROKEN, AccessCosts, broken
from .grid import ENTRANCE, FACADE, FLOOR, GLAZED, OUTER, SOLID, FloorGrid, summed
from .pieces import RoomPieces

WINDOW_WALL = 1.7  # metres of facade that a room with a window needs
FLOOR_PER_FACADE = 5.5  # square metres that a metre of facade lights well
DOUBLE_BEDROOM = 12.5  # square metres
ALIKE = 0.5  # the share of the floor that may keep its use from one proposal to the next
SAME = 0.7  # from this share on, it is the same plan again
SAMPLE_WEIGHT = 2.0
USEFUL_ARM = 2.0  # metres of width, below which an arm of a room is only a passage


class Costs(NamedTuple):
    """The costs of a population."""

    by_piece: Floats  # [piece, plan]
    total: Floats  # [plan]
    is_sound: Flags  # [plan] as far as boxes can tell
    entrance: Ints  # [plan] the piece with the most of the front door


class CostModel:
    """Measures boxes against a programme. Arrays are [piece, plan]; the first pieces are the rooms' main ones."""

    def __init__(self, pieces: RoomPieces, grid: FloorGrid, sampled: Floats, shown: Sequence[Floats]) -> None:
        """`sampled` and each of `shown` are [label, row, column]: the floor that had that label."""
        self.pieces, self.grid, self.access = pieces, grid, AccessCosts(pieces, grid)
        self.hardness = 1.0  # raised when a search ends on a broken constraint
        programme = pieces.programme
        rooms, layout = [room.wanted for room in programme.rooms], programme.site.layout

        def each(values: Sequence[float]) -> Floats:
            return np.array(values, np.float32)[:, None]

        self._rooms, self._floor = len(rooms), float(grid.floor.sum())
        self._target = each([room.target for room in programme.rooms])
        self._least = each([room.minimum(layout)[1] for room in rooms])
        self._low = np.maximum(self._least, each([room.area_range[0] * 1.01 if room.area else 0 for room in rooms]))
        # A stated area is met both between the walls' faces and between their middles.
        self._least_net = each([room.area_range[0] * 1.005 if room.area else 0 for room in rooms])
        inner, outer = programme.building.inner_thickness / 2, programme.building.outer_thickness / 2
        indoors = each([not programme.site.kit.label(room.type.label).outdoors for room in rooms])
        self._wall_shares = (
            inner * indoors + (1 - indoors) * outer * 0.7,
            (outer * (not layout.outer_walls_outside) - inner) * indoors,
        )
        self._outer_loss = max(outer * (not layout.outer_walls_outside) - inner, 0)
        self._high = each([min(room.area_range[1] * 0.99, 1e6) if room.area else 1e6 for room in rooms])
        self._firmness = each(
            [14 if room.area and not room.bound else 0 if room.type.is_a(HALL) else 4 for room in rooms]
        )
        aims = [room.size and max(room.size) / min(room.size) for room in rooms]
        self._aspect = each([aim or room.type.aspect for aim, room in zip(aims, rooms, strict=True)])
        self._length = each(
            [min(room.type.length, max(room.size or (0, 1.3 * (room.area or 99) ** 0.5))) for room in rooms]
        )
        self._sized = each([bool(aim) for aim in aims])
        self._longest = np.maximum(self._aspect * 1.5, MAX_ASPECT - 0.3)
        self._comfortable = each(
            [min(r.wanted.type.width.comfortable, (r.target / 1.15) ** 0.5) for r in programme.rooms]
        )
        self._needs_light = each([room.needs_daylight for room in rooms])
        self._wishes_light = each([room.type.daylight == "wished" for room in rooms])
        self._lit = each([room.needs_daylight and not room.type.is_a(BALCONY) for room in rooms])
        self._is_blind = each([room.type.daylight == "none" and not room.window for room in rooms])
        self._is_dark = each([room.type.daylight == "none" and not room.type.wet for room in rooms])
        self._absence = each([room.absence_cost or 0 for room in programme.rooms])
        self._halls, self._wet = pieces.of_type(HALL), np.flatnonzero([room.type.wet for room in rooms])
        self._plumbed = each([rooms[room].type.is_a(BATHROOM, KITCHEN) for room in self._wet])
        self._outdoors = [*pieces.of_type(BALCONY), *pieces.of_type("garage")]
        self._bedrooms, self._masters = pieces.of_type(BEDROOM), pieces.of_type(MASTER)
        self._open_bedrooms = [room for room in self._bedrooms if not rooms[room].area and not programme.drawn]
        self._bathroom = [room for room in pieces.of_type(BATHROOM) if rooms[room].type.name == BATHROOM][:1]
        self._living = pieces.of_type(LIVING)[:1]
        drawn = zip(programme.drawn, programme.building.shapes, strict=True)
        drawn_halls = sum(shape.area for room, shape in drawn if room.type.is_a(HALL))
        stated = sum(rooms[hall].area_range[1] for hall in self._halls if rooms[hall].area and rooms[hall].bound <= 0)
        most = max((MAX_HALL_SHARE - 0.02) * programme.site.shell.area, HALL_ALLOWANCE - 0.5) - drawn_halls
        self._most_hall = max(most, stated, 2)
        self._sides = []
        for index, room in enumerate(rooms):
            if room.side:
                direction = side_direction(room.side, layout)
                facing = grid.facing(direction)
                self._sides.append((index, direction, facing if room.needs_daylight and facing.max() > 2 else None))
        self._uses = summed(np.stack([sampled, *shown], -1))

    def __call__(self, boxes: Ints, used: Flags) -> Costs:
        grid, pieces, rooms = self.grid, self.pieces, self._rooms
        edges = np.stack([grid.places[side % 2].take(boxes[side]) for side in range(4)])
        sums = grid.sums(boxes)
        hard, soft = self._shapes(edges, sums, used)
        area, facade, entrance, outer = (pieces.by_room(sums[c]) for c in (FLOOR, FACADE, ENTRANCE, OUTER))
        self._areas(area, sums[FLOOR], hard[:rooms], soft[:rooms])
        around = pieces.by_room(2 * (edges[2] - edges[0] + edges[3] - edges[1]))
        lacking = self._least_net - (area - self._wall_shares[0] * around - self._wall_shares[1] * outer)
        shortfall = (lacking > 0) * (3.5 + 30 * np.minimum(lacking / self._low, 0.2)) * (self._least_net > 0)
        soft[:rooms] += self.hardness * shortfall
        self._daylight(area, facade, sums[FACADE, :rooms], edges, hard[:rooms], soft[:rooms])
        self._places(boxes, edges, hard[:rooms], soft[:rooms])
        if grid.windows is not None:
            self._given_windows(grid.windows, boxes, pieces.by_room(sums[GLAZED]), hard, soft[:rooms])
        rest = self.access.add_costs(boxes, edges, sums, used, (entrance, outer, facade), hard, soft)
        hard *= used
        soft *= used
        soft[:rooms] += self._absence * ((self._absence > 0) - used[:rooms].astype(np.float32))
        uses = grid.sums(boxes, self._uses, pieces.labels).sum(1) / self._floor
        total = self.hardness * hard.sum(0) + soft.sum(0) + rest - SAMPLE_WEIGHT * uses[0]
        if len(uses) > 1:
            alike = np.maximum(uses[1:].max(0) - ALIKE, 0)
            total += 6 * alike + 50 * alike**2 + self.hardness * broken(alike + ALIKE - SAME, 40)
        return Costs(hard + soft, total, (hard.sum(0) == 0) & (rest < BROKEN), sums[ENTRANCE].argmax(0))

    def _shapes(self, edges: Floats, sums: Floats, used: Flags) -> tuple[Floats, Floats]:
        """Widths, proportions, and what the shell's corners and columns do to each piece."""
        rooms, grid = self._rooms, self.grid
        left, top, right, bottom = edges
        longer = np.maximum(np.maximum(right - left, bottom - top), 0.05)
        width = sums[SOLID] / longer  # the mean, where a slanted wall cuts the box
        hard = broken(self.pieces.widths[:, None] - width - 2e-3)
        unfilled = 1 - sums[SOLID] / np.maximum((right - left) * (bottom - top), 0.01)
        hard += broken(4 * (unfilled - 0.27))
        soft = 2 * unfilled
        hard[:rooms] += broken(self._length - longer[:rooms] - 2e-3)
        outer_loss = np.minimum(sums[OUTER] / longer, 1) * self._outer_loss
        soft += 0.7 * (width - outer_loss < self.pieces.widths[:, None] - 0.03)
        aspect = longer[:rooms] / np.maximum(width[:rooms], 0.3)
        hard[:rooms] += broken(np.minimum(aspect - self._longest, 2), 1)
        excess = np.maximum(aspect - self._aspect, self._sized * (self._aspect - aspect)).clip(0, 2)
        soft[:rooms] += excess * (1 + excess + 4 * self._sized) + 1.6 * np.maximum(self._comfortable - width[:rooms], 0)
        soft[self.pieces.is_corridor] += 0.8 * np.maximum(width[self.pieces.is_corridor] - 2, 0)
        soft[rooms:] += self.pieces.annex_costs
        if len(grid.corners):
            x, y, rightward, downward = grid.corners.T[:, :, None, None]
            is_touched = (left - 1e-3 < x) & (x < right + 1e-3) & (top - 1e-3 < y) & (y < bottom + 1e-3)
            corner, piece, plan = np.nonzero(is_touched & used)
            (x, y, rightward, downward), box = grid.corners[corner].T, edges[:, piece, plan]
            ahead = np.where(rightward > 0, box[2] - x, x - box[0]), np.where(downward > 0, box[3] - y, y - box[1])
            behind = box[2] - box[0] - ahead[0], box[3] - box[1] - ahead[1]
            juts = np.minimum(*behind) > 1e-3  # into this piece, rather than along its wall
            arm = np.minimum(*(np.where(each > 1e-3, each, 9) for each in ahead))
            is_inside = juts & (np.minimum(*ahead) > 1e-3)
            flat, size = piece * left.shape[1] + plan, left.size
            notches = np.bincount(flat, is_inside, size).reshape(left.shape)
            hard += np.bincount(flat, juts * broken(0.95 - arm), size).reshape(left.shape)
            hard += broken(notches - 2.5 + (self.pieces.annexed(used)))
            arms = sum(np.maximum(USEFUL_ARM - ahead[a], 0) * np.maximum(behind[1 - a] - 1.1, 0) for a in (0, 1))
            is_useless = is_inside & ~self.pieces.is_corridor[piece]
            soft += 1.5 * np.bincount(flat, is_useless * arms, size).reshape(left.shape)
            soft += notches * (0.2 + 0.45 * np.maximum(notches - 1, 0))
        for x0, y0, x1, y1 in grid.columns[:12]:
            depth = np.minimum(np.minimum(x0 - left, right - x1), np.minimum(y0 - top, bottom - y1))
            soft += (depth > 0.05) * self.pieces.column_costs + (depth > -0.15) * 0.3 * self.pieces.column_costs
        return hard, soft

    def _areas(self, area: Floats, by_piece: Floats, hard: Floats, soft: Floats) -> None:
        hard += broken(np.maximum(self._low - area, area - self._high) / self._low * 3)
        hard += broken((0.85 * self._least - by_piece[: self._rooms]) / self._least) * (area > by_piece[: self._rooms])
        off = np.log(np.maximum(area, 0.1) / self._target)
        soft += self._firmness * np.minimum(off**2, 1.5) * np.where(off < 0, 1.5, 1)
        if len(halls := self._halls):
            total = area[halls].sum(0)
            hard[halls[0]] += broken((total - self._most_hall) / 3)
            soft[halls] += area[halls] * (16 / max(self._floor, 50))
        if len(self._masters) and len(self._bedrooms) > 1:
            others = area[np.setdiff1d(self._bedrooms, self._masters)]
            soft[self._masters[0]] += 0.5 * np.maximum(others.max(0, initial=0) + 1 - area[self._masters[0]], 0)
        if len(self._open_bedrooms):  # a home has one bedroom for two
            soft[self._bedrooms[0]] += 0.7 * np.maximum(DOUBLE_BEDROOM - area[self._bedrooms].max(0), 0)
        if len(self._living) and len(self._bedrooms):
            soft[self._living[0]] += 0.3 * np.maximum(area[self._bedrooms].max(0) + 2 - area[self._living[0]], 0)

    def _daylight(self, area: Floats, facade: Floats, main: Floats, edges: Floats, hard: Floats, soft: Floats) -> None:
        hard += self._needs_light * broken(WINDOW_WALL - main)
        soft += self._lit * 0.8 * np.maximum(area / FLOOR_PER_FACADE - facade, 0)
        soft += self._wishes_light * 0.6 * np.maximum(1.4 - facade, 0) + self._is_dark * 0.08 * facade
        for room in self._outdoors:  # a balcony lies along the facade, and not across it
            longer = np.maximum(edges[2, room] - edges[0, room], edges[3, room] - edges[1, room])
            soft[room] += 2 * np.maximum(longer - facade[room], 0) * self._needs_light[room]
            hard[room] += broken(2.3 - facade[room]) * (1 - self._needs_light[room])

    def _given_windows(self, windows: Floats, boxes: Ints, glazed: Floats, hard: Floats, soft: Floats) -> None:
        """No wall runs into a window that the shell has, and the rooms that need daylight get those windows."""
        mine = self.grid.sums(boxes, windows)
        cut_off = np.minimum(mine, windows[-1, -1][:, None, None] - mine).max(0)
        hard += broken(cut_off - 0.04, 2) / 2
        soft += self._lit * 1.5 * (glazed < 0.5) + self._is_blind * 1.5 * np.maximum(glazed - 1, 0)

    def _places(self, boxes: Ints, edges: Floats, hard: Floats, soft: Floats) -> None:
        """Wet rooms near a shaft, bedrooms near each other, and rooms on the sides that the brief names."""
        grid, frame = self.grid, self.grid.site.frame
        if len(self._wet):
            wet = edges[:, self._wet]
            if len(grid.shafts):
                away = _distance(wet[:, None], grid.shafts.T[:, :, None, None]).min(0)
                soft[self._wet] += (0.3 + 0.2 * self._plumbed) * away + 0.3 * (away > 0.05)
                soft[self._wet[0]] += 2 * (away.min(0) > 0.05)  # a shaft that serves no room beside it
                hard[self._wet] += self._plumbed * broken(away - SHAFT_REACH + 0.05, 1)
            elif len(self._wet) > 1:
                apart = (
                    _distance(wet[:, None], wet[:, :, None]) + 99 * np.eye(len(self._wet), dtype=np.float32)[..., None]
                )
                soft[self._wet] += 0.12 * apart.min(0)
        if len(self._bedrooms) > 1:
            beds = edges[:, self._bedrooms]
            soft[self._bedrooms] += 0.05 * _distance(beds[:, None], beds[:, :, None]).mean(0)
        if len(self._bedrooms) and self._bathroom:
            away = _distance(edges[:, self._bedrooms], edges[:, self._bathroom])
            soft[self._bathroom[0]] += 0.7 * np.maximum(away - 2, 0).mean(0)
        for room, (east, south), facing in self._sides:
            x, y = ((edges[axis, room] + edges[axis + 2, room]) / frame[2 + axis] - 1 for axis in (0, 1))
            reach = np.minimum(*(np.where(abs(d) > 0.3, v * np.sign(d), 9) for v, d in ((x, east), (y, south))))
            soft[room] += 2 * np.maximum(0.7 - reach, 0)
            lit = 0 if facing is None else grid.sums(boxes[:, room], facing)[0]
            hard[room] += broken(np.where(lit >= WINDOW_WALL, 0.05, 0.25) - reach)
            soft[room] += 0 if facing is None else 1.5 * np.maximum(WINDOW_WALL - lit, 0)


def _distance(first: Floats, second: Floats) -> Floats:
    """Between boxes, along the axes."""
    gaps = np.maximum(np.maximum(first[:2] - second[2:], second[:2] - first[2:]), 0)
    return np.asarray(gaps[0] + gaps[1])
