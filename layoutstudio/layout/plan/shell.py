"""The faults of a shell, which no arrangement of rooms can mend."""

from collections.abc import Iterator

import shapely

from layoutstudio.layout.errors import LayoutError

from .obstacles import is_outside, outside_error
from .shapes import Shape, place_text, shape_of
from .walls import BLIND_REACH, MOST_ROOMS, Building


def shell_faults(building: Building) -> Iterator[tuple[LayoutError, Shape]]:
    """Each with its place: a crossed outline, an obstacle outside it, a party wall that is not on it."""
    layout, reach = building.layout, BLIND_REACH * building.metre
    if building.outline_fault:
        yield building.outline_fault, shapely.box(*layout.frame.edges)
    if not layout.outline or building.outline_fault:
        return
    for obstacle in layout.obstacles[:MOST_ROOMS]:
        if is_outside(building, obstacle):
            yield outside_error(obstacle), shape_of(obstacle)
    for wall in layout.blind_walls[:MOST_ROOMS]:
        line = shapely.MultiPoint([wall[:2], wall[2:]]).convex_hull
        if not line.length or (line & building.shell.boundary.buffer(reach)).length < min(line.length / 2, 3 * reach):
            ends = f"from {place_text(wall[:2])} to {place_text(wall[2:])}"
            yield LayoutError(f"the party wall {ends} does not run along the outline"), line.buffer(reach)


def check_shell(building: Building) -> None:
    for error, _ in shell_faults(building):
        raise error
