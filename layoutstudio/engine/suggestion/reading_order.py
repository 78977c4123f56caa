"""Puts elements that were drawn out of turn back into their place, so that repeats show in the sequence."""

import numpy as np

from layoutstudio.engine.tokens import Ints

from .canvas import TOLERANCE, DrawnBoxes


def reading_order(drawn: DrawnBoxes) -> Ints:
    """The order of drawing, except that each element comes before what it holds, or is directly above or left of.

    It leaves open whether a design reads by rows or by columns: that is taken from the order of drawing.
    """
    start, end = drawn.edges[:, :2], drawn.edges[:, 2:]
    level = np.minimum(end[:, None], end) > np.maximum(start[:, None], start)
    ahead = (start > end[:, None] - TOLERANCE / 2) & (start > start[:, None])
    faces = (level[..., 0] & ahead[..., 1]) | (level[..., 1] & ahead[..., 0])
    precedes = faces | drawn.holds | (drawn.holds.T.astype(np.float32) @ faces > 0)  # contents go with their container
    order: list[int] = []
    for index, is_late in enumerate(np.tril(precedes, -1).sum(1) > 0):
        place = len(order)
        if is_late:
            earliest = int(np.flatnonzero(precedes[order, index]).max(initial=-1)) + 1
            place = earliest + int(np.append(precedes[index, order[earliest:]], True).argmax())
            # What is on the same line as the element below goes with it.
            while earliest < place < len(order) and ahead[index, order[place - 1], 1]:
                if not level[order[place - 1], order[place], 1]:
                    break
                place -= 1
        order.insert(place, index)
    return np.array(order)
