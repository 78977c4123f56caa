"""Charts. Their text is a title, a line of names and a line of numbers, any of which may be left out."""

import itertools
import re
from collections.abc import Sequence

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.parts.cells import inset, split
from layoutstudio.layout.parts.splitting import split_items
from layoutstudio.layout.text.font import line_height, text_width
from layoutstudio.layout.text.wrapping import paragraphs

from .painter import PartPainter, arc, centred_square, rounded_at_top

_SERIES = (38, 55, 46, 68, 58, 84, 72, 64, 90, 78, 96, 86)  # shown until numbers are typed
_SHARES = (42, 26, 18, 14, 9, 6, 4)
_TINTS = (1, 0.62, 0.38, 0.2, 0.8, 0.5, 0.28)
LABEL_SIZE = 11


def chart_data(text: str, is_round: bool = False) -> tuple[str, list[str], list[float]]:
    """The title, the names and the values. There is a name, which may be empty, for each value."""
    title, *lines = paragraphs(text)
    names, values = list[str](), list[float]()
    for cells in ([item.text for item in split_items(line)] for line in lines[:2]):
        numbers = [re.fullmatch(r"[$€£]?(-?\d{1,15}(?:\.\d*)?) ?%?", cell) for cell in cells]
        if cells and all(numbers) and (names or len(lines) == 1):
            values = [float(number[1]) for number in numbers if number]
        else:
            names = names or cells
    count = len(names) or (4 if is_round else 7)
    values = values or list(itertools.islice(itertools.cycle(_SHARES if is_round else _SERIES), count))
    count = max(len(names), len(values))
    return title, names + [""] * (count - len(names)), values + [0] * (count - len(values))


def chart(p: PartPainter) -> None:
    is_round = p.variant in ("pie", "donut")
    (title, names, values), box = chart_data(p.text, is_round), p.box
    if title or p.element.icon:
        head = p.room._replace(y=box.y, height=min(line_height(p.style.size), box.height))
        p.paragraph(title, head, p.style, p.colours.ink, p.element.icon)
        box = inset(box, top=head.height + 10)
    if box.area:
        (_slices if is_round else _series)(p, box, names, values)


def _series(p: PartPainter, box: Box, names: Sequence[str], values: Sequence[float]) -> None:
    c, has_names = p.colours, any(names) and box.height > 48
    plot = inset(box, top=min(4, box.height / 8), bottom=22 if has_names else 1)
    low, high = min(0, *values), max(0, *values)

    def level(value: float) -> float:
        return plot.bottom - plot.height * 0.94 * (value - low) / (high - low or 1)

    for line in split(plot, 4, down=True) if plot.height >= 64 else ():
        p.rect(line._replace(height=1), c.fill)
    p.rule(plot.x, level(0), plot.width)
    columns = split(plot, len(values))
    points = [(column.centre[0], level(value)) for column, value in zip(columns, values, strict=True)]
    if p.variant == "bar":
        width = min(0.58 * columns[0].width, 56)
        for value, (x, y) in zip(values, points, strict=True):
            bar = Box.between((x - width / 2, y), (x + width / 2, level(0)))
            for ink in (c.paper, c.solid.faded(1 if value == high else 0.35)):  # the first hides the grid
                p.surface.polygon(rounded_at_top(bar, 4 * (value > 0)), ink)
    else:
        if p.variant == "area":
            p.surface.polygon([*points, (points[-1][0], level(0)), (points[0][0], level(0))], c.accent.faded(0.14))
        p.surface.line(points, c.accent.stroke(2, rounded=True))
        for x, y in points if p.variant == "line" and columns[0].width > 16 else ():
            p.circle(x, y, 4, c.paper, c.accent.stroke(2))
    for name, column in zip(names, columns, strict=True) if has_names else ():
        p.label(name, Box(column.x, plot.bottom + 4, column.width, 18), LABEL_SIZE, c.muted)


def _slices(p: PartPainter, box: Box, names: Sequence[str], values: Sequence[float]) -> None:
    c = p.colours
    legend = min(max(text_width(name, 12) for name in names) + 42, box.width / 2) if any(names) else 0
    circle = centred_square(inset(box, right=legend))
    radius, total = circle.width / 2, sum(map(abs, values)) or 1
    ends = list(itertools.accumulate((abs(value) / total for value in values), initial=0.0))
    inks = [c.solid.faded(tint) for tint, _ in zip(itertools.cycle(_TINTS), values)]
    for ink, (start, end) in zip(inks, itertools.pairwise(ends), strict=True):
        inner = arc(circle.centre, 0.62 * radius, end, start) if p.variant == "donut" else [circle.centre]
        edge = c.paper.stroke(min(2, radius / 20), rounded=True)
        p.surface.polygon([*arc(circle.centre, radius, start, end), *inner], ink, edge)
    shown = min(len(names), int(box.height / 16)) if legend else 0
    pitch = min(24, box.height / (shown or 1))
    for number in range(shown):
        line = Box(circle.right + 20, box.centre[1] + (number - shown / 2) * pitch, legend - 20, pitch)
        p.circle(line.x + 5, line.centre[1], 5, inks[number])
        p.label(names[number], inset(line, left=18), 12, c.body, align="left")
