"""The room schedule. Areas are net: between the faces of the walls, and without columns."""

import math
from collections import Counter
from typing import NamedTuple

import shapely

from layoutstudio.layout.units import area_text

from .floors import floors_of, gross_area, net_areas
from .walls import MOST_ROOMS, Building


class ScheduleLine(NamedTuple):
    """A room or a total."""

    name: str
    area: float
    key: int | None = None  # the room's; a total has none
    outdoors: bool = False


def room_titles(building: Building) -> list[str]:
    """As they are lettered. Rooms of one name are numbered."""
    names = [" ".join(building.title(room)[:80].split()) for room in range(len(building.rooms))]
    names = [" ".join("WC" if word == "wc" else word for word in name.split()) for name in names]
    names = [name[:1].upper() + name[1:] for name in names]
    counts, numbers, titles = Counter(names), Counter[str](), []
    for name in names:
        numbers[name] += 1
        while counts[name] > 1 and f"{name} {numbers[name]}" in counts:
            numbers[name] += 1
        titles.append(f"{name} {numbers[name]}" if counts[name] > 1 else name)
    return titles


def schedule(building: Building) -> list[ScheduleLine]:
    """The largest first, with those outdoors last."""
    rooms = zip(building.rooms[:MOST_ROOMS], room_titles(building), net_areas(building), building.labels, strict=False)
    lines = [ScheduleLine(title, area, room.key, label.outdoors) for room, title, area, label in rooms]
    return sorted(lines, key=lambda line: (line.outdoors, -line.area))


def totals(lines: list[ScheduleLine]) -> list[ScheduleLine]:
    """The net area outdoors, if there is any, and indoors."""
    outdoors, indoors = ([line.area for line in lines if line.outdoors == flag] for flag in (True, False))
    return [ScheduleLine(name, sum(areas)) for name, areas in (("Outdoors", outdoors), ("Net area", indoors)) if areas]


def gross_line(building: Building) -> ScheduleLine:
    return ScheduleLine("Gross area", gross_area(building))


def area_summary(building: Building) -> str:
    """Such as "Net area 61.2 m² · Gross area 72.0 m²"."""
    lines = [*totals(schedule(building))[::-1], gross_line(building)]
    return " · ".join(f"{line.name} {area_text(line.area, building.units)}" for line in lines)


def clear_sizes(building: Building) -> dict[int, tuple[float, float]]:
    """By key, the shorter and the longer side between the walls' faces of each room that is about a rectangle."""
    sizes = {}
    for room, floor in zip(building.rooms[:MOST_ROOMS], floors_of(building).net, strict=False):
        if floor.area and floor.area > 0.93 * (around := shapely.oriented_envelope(floor)).area:
            a, b, c = around.exterior.coords[:3]
            sizes[room.key] = min(math.dist(a, b), math.dist(b, c)), max(math.dist(a, b), math.dist(b, c))
    return sizes
