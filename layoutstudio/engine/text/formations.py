"""Rows, columns and grids: finding them in a description, and laying a group of like elements out as one."""

import math
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from layoutstudio.engine.boxes import sizes
from layoutstudio.engine.tokens import Floats, Ints

from .facts import centres

GAP, WIDEST_GAP = 0.03, 0.045  # between cells and between rows, as shares of the frame's width
MARGIN = 0.04
SPREAD = 0.55  # a group that spans this share of the width is meant to span it all


class Formation(NamedTuple):
    """The rows and columns of a group. 0 leaves a number open: (1, 0) is a row, (0, 1) a column."""

    rows: int = 0
    columns: int = 0
    tall: bool = False  # columns, as of a newspaper

    def columns_for(self, count: int) -> int:
        if self.rows or self.columns:
            return min(self.columns or math.ceil(count / self.rows), count)
        return min((3, 2, 4), key=lambda columns: (-count % columns, columns**2 > 1.5 * count)) if count > 2 else count


ROW, COLUMN, GRID = Formation(1, 0), Formation(0, 1), Formation()
_N, _NAMES = r"([1-9]\d?)", {"row": ROW, "column": COLUMN, "stack": COLUMN, "grid": GRID}
_BY, _IN = rf"{_N} (?:x|by) {_N}", "(?:arranged |laid out )?in"
# Each phrase, with what it means and the words that stand in for it. These come before their noun:
_LEADING: dict[str, Callable[..., tuple[Formation, str]]] = {
    rf"(?:an? )?{_BY} grid (?:of|with)(?: \d+)?": lambda a, b: (Formation(int(a), int(b)), str(int(a) * int(b))),
    rf"(?:a )?grid (?:of|with) {_BY}": lambda a, b: (Formation(int(a), int(b)), str(int(a) * int(b))),
    rf"{_N} rows of {_N}": lambda a, b: (Formation(int(a), int(b)), str(int(a) * int(b))),
    rf"{_N} columns of {_N}": lambda a, b: (Formation(int(b), int(a)), str(int(a) * int(b))),
    rf"{_N} columns of": lambda count: (Formation(1, 0, True), count),
    rf"an? {_N} column grid of {_N}": lambda a, b: (Formation(0, int(a)), b),
    rf"an? {_N} column grid of": lambda count: (Formation(0, int(count)), str(3 * int(count))),
    rf"(?:a |1 )?(row|column|stack|grid) (?:of|with) {_N}": lambda name, count: (_NAMES[name], count),
    r"a grid of": lambda: (GRID, "6"),
    r"a (row|stack) of(?! text)": lambda name: (_NAMES[name], "some"),
}
# And these after it:
_TRAILING: dict[str, Callable[..., Formation]] = {
    rf"{_IN} an? {_BY} grid(?! of)": lambda a, b: Formation(int(a), int(b)),
    rf"{_IN} {_N} rows of {_N}(?= [.,]| and | at |$)": lambda a, b: Formation(int(a), int(b)),
    rf"{_IN} (?:a|1) (?:single )?(row|column|stack|grid)(?! of)": lambda name: _NAMES[name],
    rf"{_IN} {_N} columns(?! of)": lambda count: Formation(0, int(count)),
    rf"{_IN} {_N} rows(?! of)": lambda count: Formation(int(count), 0),
    r"side by side(?! with)|(?:next to|beside) each other|horizontally(?! cent)": lambda: ROW,
    r"stacked(?: vertically)?|vertically(?! cent)|1 (?:above|below|under) (?:the other|another)": lambda: COLUMN,
}


class FormationPhrase(NamedTuple):
    """A phrase such as "in a row", and where it stood in the text."""

    at: int  # the number of words before it
    leads: bool
    formation: Formation


def without_formations(words: Sequence[str]) -> tuple[list[str], list[FormationPhrase]]:
    """The words as the reader knows them ("9 icons" for "a 3 by 3 grid of icons"), and what was taken out."""
    kept, phrases, rest = list[str](), list[FormationPhrase](), " ".join(words)
    if page := re.fullmatch(rf"an? {_N} column (?:page|article|newsletter|paper|report)(.*?)[ .]*", rest):
        rest = f"a page{page[2]} {'and' if page[2] else 'with'} {page[1]} columns of text"
    while rest:
        if kept[-1:] in (["centred"], ["centered"]):  # "centred vertically" is a place
            rest = re.sub("^(vertically|horizontally) ?", "", rest) or "."
        pattern = next((p for p in (*_LEADING, *_TRAILING) if re.match(f"(?:{p})(?: |$)", rest)), None)
        found = re.match(f"(?:{pattern or '[^ ]+'})(?: |$)", rest)
        assert found
        rest = rest[found.end() :]
        if pattern in _LEADING:
            formation, count = _LEADING[pattern](*found.groups())
            phrases.append(FormationPhrase(len(kept), True, formation))
            kept.append(count)
        elif pattern:
            phrases.append(FormationPhrase(len(kept), False, _TRAILING[pattern](*found.groups())))
        else:
            kept.append(found[0].strip())
    return kept, phrases


def formation_of(edges: Floats) -> Formation | None:
    """The formation that some boxes are roughly in."""
    apart = (np.diff(np.sort(centres(edges), 0), axis=0) > 0.5 * np.median(sizes(edges), 0)).sum(0)
    columns, rows = map(int, apart + 1)
    if columns == 1 or rows == 1:
        return COLUMN if columns == 1 else ROW
    return Formation(rows, columns) if rows * columns == len(edges) else None


class ElementGrid(NamedTuple):
    """A group as one box, which is tidied as a whole and then cut into its cells."""

    members: Ints
    columns: int
    edges: Floats  # [4]
    cell: Floats  # [2] its size, as shares of the block's
    tall: bool

    def cells(self, edges: Floats, grid: tuple[float, float]) -> Floats:
        """[members, 4] for the block at these edges, with sizes and steps in whole multiples of `grid`."""
        shape = np.array([self.columns, math.ceil(len(self.members) / self.columns)])
        size = np.maximum(np.floor(self.cell * sizes(edges) / grid + 1e-6), 1) * grid
        step = np.floor((sizes(edges) - size) / np.maximum(shape - 1, 1) / grid + 1e-6) * grid
        row, column = np.divmod(np.arange(len(self.members)), self.columns)
        low = edges[:2] + np.stack([column, row], 1) * step
        return np.hstack([low, low + size])


def grid_of(
    members: Ints, edges: Floats, formation: Formation, aspect: float, rigid: bool, centred: bool
) -> ElementGrid:
    """About where the members are. `aspect` is the frame's height over its width."""
    own, columns = edges[members], formation.columns_for(len(members))
    shape = np.array([columns, math.ceil(len(members) / columns)])
    low, high, size = own[:, :2].min(0), own[:, 2:].max(0), np.median(sizes(own), 0)
    span, middle, gap = high - low, (low + high) / 2, GAP * np.array([1, 1 / aspect])
    if columns == 1:
        width, middle[0] = size[0], np.median(centres(own)[:, 0])
    else:
        width = min(max(span[0], columns * (size[0] + gap[0]) - gap[0]), 1 - 2 * MARGIN)
        if centred and (width > SPREAD or shape[1] > 1 or formation.tall):
            width, middle[0] = 1 - MARGIN * (5 if rigid else 4 if formation.tall else 2), 0.5
        room = (width + gap[0]) / columns - gap[0]
        size[0] = min(size[0], room) if rigid or size[0] < room / 2 else room
        size[1] = min(size[1], 1.25 * size[0] / aspect)
    if shape.min() > 1:  # the cells of a grid are as far apart down as across
        gap[1] = min((width - columns * size[0]) / (columns - 1), 4 * GAP) / aspect
        size[1] = size[1] if rigid else max(size[1], min(size[0] / aspect, span[1] / shape[1] - gap[1]))
    elif columns == 1:
        touching = size[0] > 0.97  # such as the rows of a list
        gap[1] = np.clip(
            (span[1] - shape[1] * size[1]) / (shape[1] - 1), 0 if touching else gap[1] / 2, WIDEST_GAP / aspect
        )
    height = shape[1] * (size[1] + gap[1]) - gap[1]
    whole = np.array([width, min(height, 1 - 2 * MARGIN)])
    start = (middle - whole / 2).clip(0, 1 - whole)
    return ElementGrid(members, columns, np.r_[start, start + whole], size / (width, height), formation.tall)


def filling_the_height(edges: Floats, others: Floats, step: float) -> Floats:
    """A box grown up and down as far as the other boxes or the margins, in whole steps."""
    abreast = others[(others[:, 0] < edges[2]) & (others[:, 2] > edges[0])]
    top = abreast[abreast[:, 3] <= edges[1] + 1e-9, 3].max(initial=2 * MARGIN - GAP / 2) + GAP / 2
    bottom = abreast[abreast[:, 1] >= edges[3] - 1e-9, 1].min(initial=1 - 2 * MARGIN + GAP / 2) - GAP / 2
    return np.array(
        [edges[0], min(round(top / step) * step, edges[1]), edges[2], max(round(bottom / step) * step, edges[3])]
    )
