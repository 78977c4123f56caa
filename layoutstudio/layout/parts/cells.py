"""Cuts a box into columns, rows and margins."""

import itertools
from collections.abc import Sequence

from layoutstudio.layout.geometry import Box


def split(box: Box, count: int, down: bool = False) -> list[Box]:
    """Equal columns, or equal rows."""
    if down:
        return [Box(box.x, box.y + box.height * i / count, box.width, box.height / count) for i in range(count)]
    return [Box(box.x + box.width * i / count, box.y, box.width / count, box.height) for i in range(count)]


def side_by_side(box: Box, widths: Sequence[float], share: float = 0, stretch: bool = False) -> list[Box]:
    """Columns of these widths, squeezed if they do not fit. `share` of the spare room goes left of them.

    With `stretch` they take all the room, and are equal if they can be.
    """
    spare = box.width - sum(widths)
    if spare < 0:
        widths = [width * box.width / (box.width - spare) for width in widths]
    elif stretch and widths:
        if max(widths) * len(widths) <= box.width:
            return split(box, len(widths))
        widths, spare = [width + spare / len(widths) for width in widths], 0
    lefts = itertools.accumulate(widths, initial=box.x + share * max(spare, 0))
    return [Box(left, box.y, width, box.height) for left, width in zip(lefts, widths, strict=False)]


def inset(box: Box, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Box:
    return Box(box.x + left, box.y + top, max(box.width - left - right, 0), max(box.height - top - bottom, 0))
