"""The room schedule."""

from typing import NamedTuple

from .walls import MOST_ROOMS, Building


class Line(NamedTuple):
    name: str
    area: float
    key: int | None = None  # the room's; a total has none
    outdoors: bool = False


def schedule(building: Building) -> list[Line]:
    """The largest first, with those outdoors last. Areas are taken to the middle of the walls."""
    lines = []
    for index, (room, label) in enumerate(zip(building.rooms[:MOST_ROOMS], building.labels, strict=False)):
        name = " ".join(building.title(index)[:80].split())
        lines.append(Line(name[:1].upper() + name[1:], building.shapes[index].area, room.key, label.outdoors))
    return sorted(lines, key=lambda line: (line.outdoors, -line.area))


def totals(lines: list[Line]) -> list[Line]:
    whole = (
        [Line(f"Total, {len(lines)} room{'s' * (len(lines) > 1)}", sum(line.area for line in lines))] if lines else []
    )
    if not any(line.outdoors for line in lines):
        return whole
    return [Line("Indoors", sum(line.area for line in lines if not line.outdoors)), *whole]
