"""CSV: the room schedule of each plan, for a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from layoutstudio.drawing.page import building_of
from layoutstudio.formats.common.pages import kit_for
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import xml_safe
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.links import page_name
from layoutstudio.layout.model import Layout
from layoutstudio.layout.plan.schedule import clear_sizes, gross_line, schedule, totals
from layoutstudio.layout.plan.walls import MOST_ROOMS
from layoutstudio.layout.units import METRES, is_imperial

HEADINGS = "Plan", "Room", "Label", "Area", "Area unit", "Clear width", "Clear length", "Length unit"


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    buildings = [building_of(layout, kit_for(layout, job)) for layout in layouts]
    if not any(buildings):
        raise LayoutError("CSV is a plan's room schedule, and there is no plan here")
    job.leave_out("page(s) with no plan", buildings.count(None))
    table = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(HEADINGS)
    for number, building in enumerate(buildings, 1):
        if building is None:
            continue
        job.leave_out(f"room(s) after the first {MOST_ROOMS}", max(len(building.rooms) - MOST_ROOMS, 0))
        unit = "ft" if is_imperial(building.units) else "m"
        factor, plan = 1 / (building.metre * METRES[unit]), _as_text(page_name(building.layout) or f"Plan {number}")
        lines, sizes = schedule(building), clear_sizes(building)
        labels = {room.key: room.label or "" for room in building.rooms}
        for name, area, key, _ in (*lines, *totals(lines), gross_line(building)):
            size = [*(round(side * factor, 2) for side in sizes[key]), unit] if key in sizes else ["", "", ""]
            label = _as_text(labels.get(key or 0, ""))
            table.writerow((plan, _as_text(name), label, round(area * factor**2, 2), f"{unit}²", *size))
    return text.getvalue().encode("utf-8-sig")  # by which mark Excel knows the encoding


def _as_text(words: str) -> str:
    """A spreadsheet takes a cell that starts with one of these for a formula, even in quotes."""
    words = " ".join(xml_safe(words).split())
    return f"'{words}" if words.startswith(tuple("=+-@＝＋－＠")) else words
