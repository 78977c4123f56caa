"""Recognises text that was turned into outlines, from the boxes of its letters."""

import itertools
import statistics
from collections.abc import Sequence

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.text.font import CAP_HEIGHT, text_width

from .measured_tree import Subpath, SvgText

_FEWEST = 3  # letters
_TALLEST = 160  # pixels, of a line
_SOLID = 0.68  # of its bounds, which a rectangle or a circle covers and most letters do not


def is_solid(subpath: Subpath) -> bool:
    return subpath.fullness > _SOLID


def letter_count(subpaths: Sequence[Subpath]) -> int:
    """Letters that touch count as one."""
    return sum(map(len, _lines(subpaths)))


def is_lettering(subpaths: Sequence[Subpath]) -> bool:
    """Whether they stand like letters: close together, on baselines, narrow, and not all alike."""
    lines = _lines(subpaths) if len(subpaths) >= _FEWEST else []
    if not lines or max(map(len, lines)) < _FEWEST or all(map(is_solid, subpaths)):
        return False
    sizes = {(round(box.width, 1), round(box.height, 1)) for line in lines for box in line}
    return len(sizes) > 1 and all(map(_is_line_of_letters, lines))


def outlined(words: str, box: Box) -> SvgText:
    """At the size at which the words fill the box, on one line or on several."""
    if not (ems := text_width(" ".join(words.split()), 1)):
        return SvgText("", is_outlined=True)
    size = min(box.height / CAP_HEIGHT, max(box.width / ems, (box.area / (1.4 * ems)) ** 0.5))
    return SvgText(words, size, is_outlined=True)


def _lines(subpaths: Sequence[Subpath]) -> list[list[Box]]:
    """The letters of each line, with their holes and dots."""
    rows = _overlapping([subpath.box for subpath in subpaths], 1, 0)
    tallest = max((Box.around(row).height for row in rows), default=0)
    rows = [row for row in rows if Box.around(row).height >= 0.3 * tallest]  # the others are dots and accents
    return [[Box.around(letter) for letter in _overlapping(row, 0, 0.5)] for row in rows]


def _overlapping(boxes: list[Box], axis: int, share: float) -> list[list[Box]]:
    """Runs of boxes along an axis, each reaching back over the run by more than `share` of its length."""
    runs, reach = list[list[Box]](), 0.0
    for box in sorted(boxes, key=lambda box: box[axis]):
        start, end = box.span(axis)
        if not runs or reach - start <= share * (end - start):
            runs.append([])
            reach = end
        runs[-1].append(box)
        reach = max(reach, end)
    return runs


def _is_line_of_letters(letters: list[Box]) -> bool:
    height, baseline = Box.around(letters).height, statistics.median_low(box.bottom for box in letters)
    gaps = [after.x - before.right for before, after in itertools.pairwise(letters)] or [0]
    return (
        height <= _TALLEST
        and statistics.median(box.width for box in letters) <= 1.15 * height
        and statistics.median(gaps) <= 0.35 * height
        and max(gaps) <= 1.5 * height
        and sum(abs(box.bottom - baseline) <= 0.12 * height for box in letters) >= 0.5 * len(letters)
    )
