"""The plans that a search starts from: the generator's samples, and plans around a hall from the front door."""

from collections.abc import Iterator, Sequence

import numpy as np

from layoutstudio.engine.tokens import Floats
from layoutstudio.layout.plan.room_types import HALL

from .grid import FloorGrid
from .pieces import RoomPieces
from .slicing import slicing_of

Start = tuple[list[int], list[int]]  # the pieces in order, and the level of the cut between each two


def sampled_starts(pieces: RoomPieces, samples: Sequence[Floats]) -> Iterator[Start]:
    """Each sample also mirrored, as the generator knows nothing of party walls or shafts."""
    width, height = pieces.programme.site.frame[2:]
    for sample in samples:
        across = np.array([width, 0, width, 0]) + sample[:, [2, 1, 0, 3]] * [-1, 1, -1, 1]
        for edges in (sample, across):
            for each in (edges, np.array([0, height, 0, height]) + edges[:, [0, 3, 2, 1]] * [1, -1, 1, -1]):
                order, cuts = slicing_of(each, range(len(each)))
                yield [pieces.at_first[piece] for piece in order], list(cuts)


def hall_starts(pieces: RoomPieces, grid: FloorGrid, rng: np.random.Generator, count: int) -> Iterator[Start]:
    """The hall runs in from the front door between two rows of rooms, to a band of rooms along the far side."""
    halls = [piece for piece in pieces.of_type(HALL).tolist() if piece in pieces.at_first][:1]
    rest = [piece for piece in pieces.at_first if piece not in halls]
    if not halls or not grid.has_door or len(rest) < 3 or pieces.programme.drawn:
        return
    inward = grid.inward
    across, place = 1 - inward, grid.entrance / pieces.programme.site.frame[2:]
    for _ in range(count):
        rooms, far_count = rng.permutation(rest).tolist(), rng.integers(1, min(len(rest) - 1, 4) + 1)
        far, near = rooms[:far_count], rooms[far_count:]
        weights = np.r_[0, pieces.weights[near].cumsum()]
        split = np.abs(
            weights + pieces.weights[halls[0]] / 2 - place[across] * (weights[-1] + pieces.weights[halls[0]])
        )
        rows = [row for row in (near[: split.argmin()], halls, near[split.argmin() :]) if row]
        near_cuts = [level for row in rows for level in (inward + 1, *[inward + 2] * (len(row) - 1))][1:]
        bands = [([piece for row in rows for piece in row], near_cuts), (far, [inward + 1] * (len(far) - 1))]
        first, second = bands if place[inward] < 0.5 else bands[::-1]
        yield first[0] + second[0], [*first[1], inward, *second[1]]
