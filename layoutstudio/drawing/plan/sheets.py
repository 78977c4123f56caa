"""Lays plans out on sheets of paper: chooses the paper, its way up and the scale. Lengths are in millimetres."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from layoutstudio.drawing.paper import MARGIN, MOST_PER_SHEET, PAPERS, SheetSettings
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.links import page_name
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.units import is_imperial

from .drawing import annotated_extent
from .schedule_table import ROW, ScheduleRow, ScheduleTable, schedule_table

# The first few are tried on both A4 and A3 when nothing is chosen. The others help to fill a chosen sheet.
SCALES = {False: (50, 100, 200, 500, 1000), True: (48, 96, 192, 384, 768)}  # metric, and imperial
BETWEEN = {False: (20, 25, 75, 125, 150, 250), True: (24, 64, 128)}
TITLE_HEIGHT, HEADING, PADDING = 62, 9, 3


class PlacedPlan(NamedTuple):
    """A plan on a sheet."""

    building: Building
    name: str
    origin: Point  # where its canvas begins
    factor: float  # millimetres for each of its units
    area: Box  # what it covers, with its dimensions


class Sheet(NamedTuple):
    """One page: plans, or the rest of a schedule that was too long to stand beside them."""

    paper: str
    size: tuple[float, float]
    scale: float
    plans: tuple[PlacedPlan, ...]
    table: ScheduleTable
    columns: tuple[tuple[Point, Sequence[ScheduleRow]], ...]  # of the schedule, each with its top left corner
    title_block: Box
    panel: Box  # the title block and the schedule
    shows_plans: bool = True

    @property
    def frame(self) -> Box:
        return Box(0, 0, *self.size).grown(-MARGIN)


def lettering_at(scale: float) -> float:
    """The size of a room's name on paper."""
    return 2.9 if scale <= 64 else 2.3 if scale <= 100 else 1.9


def lay_out(buildings: Sequence[Building], settings: SheetSettings, scale: float | None) -> list[Sheet]:
    """The sheet that shows these plans together, followed by any that their schedule runs on to."""
    if settings.paper not in (None, *PAPERS):
        raise LayoutError(f"the paper is one of {', '.join(PAPERS)}, not {settings.paper!r}")
    if len(buildings) > MOST_PER_SHEET:
        raise LayoutError(f"a sheet takes up to {MOST_PER_SHEET} plans, not {len(buildings)}")
    names = _names(buildings)
    table = schedule_table(buildings)
    for paper, ratio in _choices(buildings, settings.paper, scale):
        if fitting := [
            each for size in _ways_up(paper) if (each := _fitted(buildings, names, table, paper, size, ratio))
        ]:
            return _with_schedule(max(fitting, key=lambda each: each[0])[1])
    paper, what = settings.paper or "A0", "the plans are" if len(buildings) > 1 else "the plan is"
    if scale is None:
        raise LayoutError(f"{what} larger than {paper} at any usual scale; check the units")
    raise LayoutError(f"at 1:{scale:g} {what} larger than {paper} can take; choose a smaller scale or larger paper")


def _names(buildings: Sequence[Building]) -> list[str]:
    """Options are lettered, and keep their pages' names if those tell them apart."""
    own = [page_name(building.layout) or "" for building in buildings]
    if len(own) == 1:
        return own
    are_distinct = all(own) and len(set(own)) == len(own)
    return [f"Option {letter}" + f": {name}" * are_distinct for letter, name in zip("ABCDEF", own, strict=False)]


def _choices(buildings: Sequence[Building], paper: str | None, scale: float | None) -> Iterator[tuple[str, float]]:
    feet = is_imperial(buildings[0].units)
    if scale:
        yield from ((each, scale) for each in ([paper] if paper else PAPERS))
    elif paper or len(buildings) > 1:
        yield from ((paper or "A3", each) for each in sorted(SCALES[feet] + BETWEEN[feet]))
    else:
        yield from ((each, ratio) for ratio in SCALES[feet] for each in ("A4", "A3"))
    if not scale and not paper:
        yield from ((each, SCALES[feet][-1]) for each in PAPERS)


def _ways_up(paper: str) -> list[tuple[float, float]]:
    return [PAPERS[paper][::-1], PAPERS[paper]]


def _fitted(
    buildings: Sequence[Building],
    names: Sequence[str],
    table: ScheduleTable,
    paper: str,
    size: tuple[float, float],
    scale: float,
) -> tuple[float, Sheet] | None:
    """The sheet without its schedule, and how many times larger the plans could be, if they fit."""
    frame, width = Box(0, 0, *size).grown(-MARGIN), table.width + 2 * PADDING
    title = Box(frame.right - width, frame.bottom - TITLE_HEIGHT, width, TITLE_HEIGHT)
    if is_landscape := size[0] > size[1]:
        panel, space = Box(title.x, frame.y, width, frame.height), frame._replace(width=frame.width - width)
    else:
        panel, space = Box(frame.x, title.y, frame.width, TITLE_HEIGHT), frame._replace(height=title.y - frame.y)
    factors = [1000 / building.metre / scale for building in buildings]
    if any(max(b.extent[2:]) * factor > max(space[2:]) for b, factor in zip(buildings, factors, strict=True)):
        return None
    extents = [annotated_extent(b, lettering_at(scale) / factor) for b, factor in zip(buildings, factors, strict=True)]
    if len({(building.extent, building.units) for building in buildings}) == 1:  # options for one shell line up
        extents = [Box.around(extents)] * len(extents)
    sizes = [(box.width * factor, box.height * factor) for box, factor in zip(extents, factors, strict=True)]
    heading = HEADING * (len(buildings) > 1)
    across, down = max(each[0] for each in sizes) + PADDING, max(each[1] for each in sizes) + PADDING + heading
    grids = [(columns, math.ceil(len(sizes) / columns)) for columns in range(1, len(sizes) + 1)]
    spare, columns, rows = max((min(space.width / c / across, space.height / r / down), c, r) for c, r in grids)
    if spare < 1:
        return None
    plans, cell = [], (space.width / columns, space.height / rows)
    for place, (building, factor, box, (w, h)) in enumerate(zip(buildings, factors, extents, sizes, strict=True)):
        x = space.x + (place % columns + 0.5) * cell[0] - w / 2
        y = space.y + (place // columns + 0.5) * cell[1] - (h + heading) / 2
        plans.append(
            PlacedPlan(building, names[place], (x - box.x * factor, y - box.y * factor), factor, Box(x, y, w, h))
        )
    return spare * (1.3 if is_landscape else 1), Sheet(paper, size, scale, tuple(plans), table, (), title, panel)


def _with_schedule(sheet: Sheet) -> list[Sheet]:
    """The schedule's rows run down columns in the panel, and then over the whole of further sheets."""
    sheets, rows, title = list[Sheet](), iter(sheet.table.rows), sheet.title_block
    area = sheet.panel._replace(width=title.x - sheet.panel.x)
    area = area if area.width > PADDING else sheet.panel._replace(height=title.y - sheet.panel.y)
    while True:
        columns, height = [], int((area.height - 2 * PADDING) / ROW) - 2  # two rows are the headings
        for column in range(int(area.width / title.width + 1e-6)):
            if part := list(itertools.islice(rows, height)):
                columns.append(((area.x + PADDING + column * title.width, area.y + PADDING), part))
        if sheets and not columns:
            return sheets
        sheets.append(sheet._replace(columns=tuple(columns)))
        sheet = sheet._replace(shows_plans=False, panel=title)
        area = sheet.frame._replace(height=title.y - sheet.frame.y)
