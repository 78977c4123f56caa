"""Draws a sheet, in millimetres: its frame, its plans, the room schedule and the title block."""

import datetime
import itertools
from collections.abc import Sequence

from layoutstudio.drawing.surface import Ink, Surface
from layoutstudio.drawing.words import draw_words
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.parts.catalog import TextStyle
from layoutstudio.layout.plan.schedule import area_summary
from layoutstudio.layout.text.wrapping import one_line
from layoutstudio.layout.units import is_imperial

from .drawing import PlanDrawing
from .marks import DARK, FAINT, WORDS, draw_north_arrow, draw_scale_bar, party_bands
from .schedule_table import ROW, ScheduleRow, ScheduleTable
from .sheets import PADDING, PlacedPlan, Sheet, lettering_at

HAIR = 0.15
THIN, RULE, BORDER = Ink("#cbd5e1", 1, 0.1), Ink(DARK, 1, 0.2), Ink(DARK, 1, 0.45)
METHOD = "Dimensions are to the centre lines of walls, and net areas between their faces."
NOTICE = "A concept sketch, not checked against any building code."


def draw_sheet(surface: Surface, sheet: Sheet, title: str, number: int, count: int) -> None:
    """It is the sheet with this number, of `count`."""
    for plan in sheet.plans if sheet.shows_plans else ():
        surface.push(*plan.origin, plan.factor)
        PlanDrawing(surface, plan.building, lettering_at(sheet.scale) / plan.factor, HAIR / plan.factor).draw()
        surface.pop()
        if len(sheet.plans) > 1:
            _heading(surface, plan, _shared_north(sheet) is None)
    for corner, rows in sheet.columns:
        _schedule(surface, sheet.table, corner, rows)
    for box, ink in ((sheet.panel, RULE), (sheet.title_block, RULE), (sheet.frame, BORDER)):
        surface.rect(box, None, ink)
    _title_block(surface, sheet, title, f"{number} of {count}")


def _shared_north(sheet: Sheet) -> float | None:
    norths = {plan.building.layout.north or 0 for plan in sheet.plans}
    return norths.pop() if len(norths) == 1 else None


def _write(surface: Surface, text: str, box: Box, size: float, colour: str = DARK, bold: bool = False) -> None:
    surface.text(one_line(text[:200]), box, size, Ink(colour), bold, centred=False)


def _heading(surface: Surface, plan: PlacedPlan, with_north: bool) -> None:
    left = plan.origin[0] + plan.building.extent.x * plan.factor
    line = Box(left, plan.area.bottom + 0.5, max(plan.area.right - left, 55), 4.6)
    _write(surface, plan.name, line, 3.4, bold=True)
    _write(surface, area_summary(plan.building), line.moved(0, 4)._replace(width=line.width + 10), 2.1, FAINT)
    if with_north:
        draw_north_arrow(surface, (left - 5, line.y + 4.5), 2.6, plan.building.layout.north or 0, HAIR)


def _schedule(surface: Surface, table: ScheduleTable, corner: Point, rows: Sequence[ScheduleRow]) -> None:
    x, y = corner
    _write(surface, f"Room schedule, {table.unit}", Box(x, y, table.width, ROW), 2.9, bold=True)
    lefts, above = list(itertools.accumulate(table.widths, initial=x)), None
    for number, row in enumerate((ScheduleRow(table.headings), *rows), 1):
        top, ink = y + number * ROW, Ink(FAINT if above is None else DARK)
        if above:
            is_section = number == 2 or row.is_total != above.is_total
            surface.line(((x, top), (x + table.width, top)), RULE if is_section else THIN)
        _write(surface, row.cells[0], Box(x, top, table.widths[0], ROW), 2.4, ink.colour, row.is_total)
        for cell, left, width in zip(row.cells[1:], lefts[1:], table.widths[1:], strict=False):
            draw_words(surface, cell, Box(left, top, width, ROW), TextStyle(2.4, row.is_total, "right"), ink)
        above = row


def _title_block(surface: Surface, sheet: Sheet, title: str, number: str) -> None:
    """From the top: the scale bar and north, the notes, the title, and a row of facts."""
    block, first = sheet.title_block, sheet.plans[0]
    x, width = block.x + PADDING, block.width - 2 * PADDING
    feet, metre = is_imperial(first.building.units), 1000 / sheet.scale
    draw_scale_bar(surface, (x + 1, block.y + 8), metre, width - 19, 2, feet, HAIR)
    if (north := _shared_north(sheet)) is not None:
        draw_north_arrow(surface, (block.right - 9, block.y + 9), 4.2, north, HAIR)
    notes = METHOD + " Party walls are hatched." * any(party_bands(plan.building) for plan in sheet.plans)
    draw_words(surface, notes, Box(x, block.y + 18, width, 8), TextStyle(1.9, False, "left"), Ink(FAINT), False)
    _write(surface, NOTICE, Box(x, block.y + 24.5, width, 3), 1.9, FAINT)
    for down in (29, 51):
        surface.line(((block.x, block.y + down), (block.right, block.y + down)), RULE)
    heading = Box(x, block.y + 31, width, 12)
    draw_words(surface, one_line(title[:200]), heading, TextStyle(4.4, True, "left"), Ink(DARK))
    subject = f"{len(sheet.plans)} options" if len(sheet.plans) > 1 else first.name * (first.name != title)
    kind = "Floor plan" + "s" * (len(sheet.plans) > 1) if sheet.shows_plans else "Room schedule"
    _write(surface, kind + f" · {subject}" * bool(subject), Box(x, block.y + 44, width, 5), 2.7, WORDS)
    facts = ("Scale", f"1:{sheet.scale:g} on {sheet.paper}", 0), ("Date", datetime.date.today().isoformat(), 0.4)
    for name, value, share in (*facts, ("Sheet", number, 0.74)):
        left = block.x + share * block.width
        surface.line(((left, block.y + 51), (left, block.bottom)), RULE)
        _write(surface, name, Box(left + PADDING, block.y + 52.2, 20, 3), 1.9, FAINT)
        _write(surface, value, Box(left + PADDING, block.y + 55.5, 0.4 * block.width - PADDING, 4.5), 2.7)
