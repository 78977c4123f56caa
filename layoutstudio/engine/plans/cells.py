"""The cells between wall lines. A set of cells is the bits of one integer, which makes shapes quick to try."""

import bisect
import itertools
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from layoutstudio.engine.tokens import Flags
from layoutstudio.layout.plan.shapes import Shape

RunMasks = list[int]  # by length less one: the cells from which a run that long is just long enough


class CellGrid:
    """The grid between wall lines, with shape operations on sets of its cells."""

    def __init__(self, xs: Sequence[float], ys: Sequence[float]) -> None:
        self.xs, self.ys = xs, ys
        self.stride = len(xs)  # one bit more than a row has cells, so that no shift wraps into the next row
        self.ways = (1, -1, self.stride, -self.stride)
        self._sizes = [np.diff(np.round(lines, 3)).round(3).tolist() for lines in (xs, ys)]
        self._first_column = sum(1 << row * self.stride for row in range(len(ys) - 1))
        self._row_widths: dict[int, float] = {}
        self._windows: dict[float, tuple[RunMasks, RunMasks]] = {}

    def _packed(self, flags: Flags) -> int:
        padded = np.zeros((len(flags), self.stride), bool)
        padded[:, :-1] = flags
        return int.from_bytes(np.packbits(padded, bitorder="little").tobytes(), "little")

    def centred_in(self, shape: Shape) -> int:
        x, y = (np.convolve(lines, (0.5, 0.5), "valid") for lines in (self.xs, self.ys))
        return self._packed(shapely.contains_xy(shape, x[None], y[:, None]))

    def touching(self, shape: Shape) -> int:
        xs, ys, hair = np.array(self.xs)[None], np.array(self.ys)[:, None], 1e-7
        boxes = shapely.box(xs[:, :-1] + hair, ys[:-1] + hair, xs[:, 1:] - hair, ys[1:] - hair)
        return self._packed(shapely.intersects(shape, boxes))

    def between(self, left: float, top: float, right: float, bottom: float) -> int:
        first, last = (min(bisect.bisect_left(self.xs, x), len(self.xs) - 1) for x in (left, right))
        upper, lower = (min(bisect.bisect_left(self.ys, y), len(self.ys) - 1) for y in (top, bottom))
        if first >= last or upper >= lower:
            return 0
        return ((1 << last) - (1 << first)) * self._first_column & (1 << lower * self.stride) - (
            1 << upper * self.stride
        )

    def area(self, cells: int) -> float:
        total, full = 0.0, (1 << self.stride) - 1
        for height in self._sizes[1]:
            if not cells:
                break
            if row := cells & full:
                if row not in self._row_widths:
                    self._row_widths[row] = sum(w for column, w in enumerate(self._sizes[0]) if row >> column & 1)
                total += self._row_widths[row] * height
            cells >>= self.stride
        return total

    def beside(self, cells: int) -> int:
        return (cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride) & ~cells

    def pieces(self, cells: int) -> Iterator[int]:
        stride = self.stride
        while cells:
            piece, was = cells & -cells, 0
            while piece != was:
                piece, was = (piece | piece << 1 | piece >> 1 | piece << stride | piece >> stride) & cells, piece
            yield piece
            cells ^= piece

    def outline(self, cells: int) -> tuple[int, int]:
        """The number of corners, and of flaws: further pieces, holes, and cells that meet only at a point."""
        a, b, c, d = cells, cells << 1, cells << self.stride, cells << self.stride + 1
        odd, pinches = a ^ b ^ c ^ d, (a & d & ~b & ~c | b & c & ~a & ~d).bit_count()
        corners, inward = odd.bit_count(), (odd & (a & b | c & d)).bit_count()
        if corners <= 6 and not pinches:
            return corners, 0
        count = sum(1 for _ in self.pieces(cells))
        holes = count - (corners - 2 * inward + 2 * pinches) // 4  # by Euler's number
        return corners + 2 * pinches, count - 1 + holes + pinches

    def wide(self, cells: int, width: float) -> int:
        """The cells that lie in some square of this width that is wholly among them."""
        if width not in self._windows:
            self._windows[width] = self._runs(0, width), self._runs(1, width)
        (across, down), stride, found, run = self._windows[width], self.stride, 0, cells
        for length, starts in enumerate(across):
            run &= cells >> length
            if rows := run & starts:
                tall, block = 0, rows
                for height, tops in enumerate(down):
                    block &= rows >> height * stride
                    if fitting := block & tops:
                        for step in range(height + 1):
                            tall |= fitting << step * stride
                for step in range(length + 1):
                    found |= tall << step
        return found

    def _runs(self, axis: int, width: float) -> RunMasks:
        ends = [round(end, 3) for end in itertools.accumulate(self._sizes[axis], initial=0)]
        runs = {(start, bisect.bisect_left(ends, end + width - 1e-4)) for start, end in enumerate(ends)}
        runs |= {(bisect.bisect_right(ends, end - width + 1e-4) - 1, stop) for stop, end in enumerate(ends)}
        runs = {(start, stop) for start, stop in runs if start >= 0 and stop < len(ends)}
        windows = [0] * max((stop - start for start, stop in runs), default=0)
        for start, stop in runs:
            line = ((1 << self.stride) - 1) << start * self.stride if axis else self._first_column << start
            windows[stop - start - 1] |= line
        return windows

    def shape(self, cells: int) -> Shape:
        boxes, stride = [], self.stride
        while cells:
            lowest = cells & -cells
            run = cells & ~(cells + lowest)
            row, column = divmod(lowest.bit_length() - 1, stride)
            width, height = run.bit_count(), 0
            while cells & run == run:
                cells, run, height = cells ^ run, run << stride, height + 1
            boxes.append((self.xs[column], self.ys[row], self.xs[column + width], self.ys[row + height]))
        made = shapely.box(*np.array(boxes).reshape(-1, 4).T)
        return made[0] if len(made) == 1 else shapely.union_all(made)


def shifted(cells: int, way: int) -> int:
    return cells << way if way > 0 else cells >> -way
