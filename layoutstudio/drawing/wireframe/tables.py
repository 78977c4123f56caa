"""Tables and calendars."""

import calendar
import itertools
import re

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.parts.cells import inset, split
from layoutstudio.layout.parts.measuring import column_widths
from layoutstudio.layout.parts.splitting import split_table
from layoutstudio.layout.properties import TextAlign
from layoutstudio.layout.text.font import line_height
from layoutstudio.layout.text.wrapping import one_line

from .colours import CARD_RADIUS, CONTROL_RADIUS
from .painter import MAX_REPEATS, PartPainter, rounded_at_top

NARROWEST_COLUMN = 64  # columns that would be narrower are left off, as a table on a phone scrolls sideways
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_NUMBER = re.compile(r"[-+−$€£¥]*[\d.,]+ ?[%€kKM]?")


def table(p: PartPainter) -> None:
    """With no rows typed under the headings, bars stand for them."""
    c, box, size = p.colours, p.box, p.style.size
    p.frame(c.paper, c.border, CONTROL_RADIUS)
    rows = split_table(p.text) or (("",) * min(max(round(box.width / 160), 2), 6),)
    usual = line_height(size) + 2 * p.part.padding[1]
    count = len(rows) if len(rows) > 1 else max(round(box.height / (usual + 4)), 1)
    count = min(count, max(int(box.height / (1.3 * size)), 1), MAX_REPEATS)
    pitch = min(box.height / count, 1.6 * usual)
    p.surface.polygon(rounded_at_top(inset(box._replace(height=pitch), 1, 1, 1), CONTROL_RADIUS - 1), c.wash)
    columns = _columns(p, rows)
    aligns = [_column_align(p, column[1:]) for column in zip(*rows, strict=True)]
    for number in range(count):
        top = box.y + number * pitch
        if number and (number - 1 == p.options.selected or (p.variant == "striped" and number % 2 == 0)):
            fill = c.accent_wash if number - 1 == p.options.selected else c.wash
            p.rect(Box(box.x + 1, top, box.width - 2, pitch - 1), fill, None, 7 * (top + pitch > box.bottom - 1))
        if number == 1 or (number and p.variant == "lines"):
            p.rule(box.x, top - 0.5, box.width)
        for column, (left, width) in enumerate(columns):
            cell = Box(left, top, width, pitch)
            if p.text and number < len(rows):
                ink = c.muted if number == 0 else c.body if column else c.ink
                p.label(rows[number][column], cell, size * (1 if number else 0.92), ink, not number, aligns[column])
            else:
                share = min(0.85 - 0.12 * ((number * 2 + column) % 3), 160 / (width or 1))
                p.bar(cell, share, c.fill if number else c.outline)


def _column_align(p: PartPainter, cells: tuple[str, ...]) -> TextAlign:
    is_numeric = any(cells) and all(_NUMBER.fullmatch(cell) for cell in cells if cell)
    return p.element.align or ("right" if is_numeric else "left")


def _columns(p: PartPainter, rows: tuple[tuple[str, ...], ...]) -> list[tuple[float, float]]:
    """Where each column's words start, and their width. If they do not all fit, the widest give way first."""
    padding, total = p.part.padding[0], p.box.width
    widths = [max(width, 8) for width in column_widths(rows[:MAX_REPEATS], p.style.size)]
    least = itertools.accumulate(min(width + padding, NARROWEST_COLUMN) for width in widths)
    widths = widths[: max(sum(edge <= total - padding for edge in least), 1)]
    gap = min(max((total - 2 * padding - sum(widths)) / max(len(widths) - 1, 1), padding), 2 * padding)
    room = max(total - 2 * padding - gap * (len(widths) - 1), 0)
    if sum(widths) <= room:
        widths = [width + (room - sum(widths)) / len(widths) for width in widths]
    else:
        ordered = sorted(widths)
        widest = max((room - sum(ordered[:kept])) / (len(ordered) - kept) for kept in range(len(ordered)))
        widths = [min(width, widest) for width in widths]
    lefts = itertools.accumulate((width + gap for width in widths), initial=p.box.x + padding)
    return list(zip(lefts, widths, strict=False))


def month_of(title: str) -> tuple[int, int]:
    """The weekday of the first day, from Monday, and the number of days. For any other title, a month of 31."""
    month = next((number for number, name in enumerate(MONTHS, 1) if re.search(rf"\b{name}", title.casefold())), 0)
    year = re.search(r"\b[12]\d{3}\b", title)
    return calendar.monthrange(int(year[0]) if year else 2027, month) if month else (2, 31)


def month_calendar(p: PartPainter) -> None:
    """`selected` counts the days from 0."""
    c, title = p.colours, one_line(p.text)
    p.frame(c.paper, c.border, CARD_RADIUS)
    first, days = month_of(title)
    head, names, *weeks = split(
        inset(p.box, *[min(12, min(p.box[2:]) / 16)] * 4), 2 + (first + days + 6) // 7, down=True
    )
    side = min(head.height, head.width / 7)
    size, cells = min(p.style.size, 0.5 * side), [cell for week in weeks for cell in split(week, 7)]
    for name, cell in (("chevron-left", cells[0]), ("chevron-right", cells[6])):
        p.icon(name, cell.centre[0], head.centre[1], min(20, side), c.muted)
    p.label(title, inset(head, side, 0, side), 1.08 * size, c.ink, p.style.bold, p.style.align)
    if not title:
        p.bar(head, 0.3, c.outline, "center")
    for name, cell in zip(WEEKDAYS, split(names, 7), strict=True):
        p.label(name, cell, 0.86 * size, c.faint)
    for day, cell in enumerate(cells[first : first + days]):
        if chosen := day == (16 if p.options.selected is None else p.options.selected):
            p.circle(*cell.centre, min(0.46 * side, 20), c.solid)
        p.label(str(day + 1), cell, size, c.on_solid if chosen else c.body, chosen)
