"""The room schedule as a sheet shows it: with clear sizes for one plan, and a column for each of several."""

from collections.abc import Sequence
from typing import NamedTuple

from layoutstudio.layout.plan.schedule import ScheduleLine, clear_sizes, gross_line, schedule, totals
from layoutstudio.layout.plan.walls import Building
from layoutstudio.layout.units import METRES, area_text, is_imperial, length_text

ROW = 4.4  # millimetres
NAME_WIDTH, SIZE_WIDTH, AREA_WIDTH = 28, 23, 11


class ScheduleRow(NamedTuple):
    """A room or a total."""

    cells: tuple[str, ...]
    is_total: bool = False


class ScheduleTable(NamedTuple):
    """The room schedule as headings and rows of text. The first column is the names."""

    unit: str
    headings: tuple[str, ...]
    widths: tuple[float, ...]
    rows: list[ScheduleRow]

    @property
    def width(self) -> float:
        return sum(self.widths)


def schedule_table(buildings: Sequence[Building]) -> ScheduleTable:
    """In the first plan's units, be they metric or imperial."""
    feet = is_imperial(buildings[0].units)
    unit = "ft" if feet else "m"
    areas: dict[tuple[bool, bool, str], list[str]] = {}
    for column, building in enumerate(buildings):
        lines = schedule(building)
        for line in (*lines, *totals(lines), gross_line(building)):
            cells = areas.setdefault((line.key is None, _comes_late(line), line.name), ["–"] * len(buildings))
            cells[column] = area_text(line.area / (building.metre * METRES[unit]) ** 2, unit).split()[0]
    if len(buildings) > 1:
        order = sorted(areas, key=lambda key: (key[:2], key[2] != "Outdoors", key[2]))
        widths = (max(NAME_WIDTH, 62 - AREA_WIDTH * len(buildings)), *[AREA_WIDTH] * len(buildings))
        return ScheduleTable(
            f"{unit}²",
            ("Room", *"ABCDEF"[: len(buildings)]),
            widths,
            [ScheduleRow((key[2], *areas[key]), key[0]) for key in order],
        )
    sizes, factor = clear_sizes(building), 1 / (building.metre * METRES[unit])
    shown = {line.name: sizes.get(line.key or 0, ()) for line in lines}
    rows = []
    for (is_total, _, name), cells in areas.items():
        size = " × ".join(_short_length(side * factor, feet) for side in ([] if is_total else shown[name]))
        rows.append(ScheduleRow((name, size, *cells), is_total))
    return ScheduleTable(f"{unit}²", ("Room", "Clear size", "Area"), (NAME_WIDTH, SIZE_WIDTH, AREA_WIDTH), rows)


def _comes_late(line: ScheduleLine) -> bool:
    return line.outdoors or (line.key is None and line.name.startswith("Gross"))


def _short_length(length: float, feet: bool) -> str:
    return length_text(round(length * 12) / 12, "ft") if feet else f"{length:.2f}"
