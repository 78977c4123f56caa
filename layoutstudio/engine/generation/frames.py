"""Cuts a large job into parts that the generator can take: a frame of about its own shape, with 48 elements at most."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from layoutstudio.engine.tokens import to_edges
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout

# How far the model's canvas is stretched before the layout is taken in several frames.
MAX_TALL_STRETCH, MAX_WIDE_STRETCH, MAX_VIEWPORT_STRETCH = 1.5, 3.0, 1.15
MAX_FRAMES = 200
RASTER_CELLS = 48


def frame_size(layout: Layout, kit: Kit) -> tuple[float, float]:
    if viewport := kit.viewport(layout.width):
        height = viewport.height * max(layout.width / viewport.width, 1)
        return layout.width, height if layout.height > MAX_VIEWPORT_STRETCH * height else layout.height
    stretch = layout.height / layout.width / kit.aspect
    if stretch > MAX_TALL_STRETCH:
        return layout.width, layout.width * kit.aspect
    if stretch < 1 / MAX_WIDE_STRETCH:
        return layout.height / kit.aspect * 2, layout.height
    return layout.width, layout.height


def frame_around(box: Box, layout: Layout, kit: Kit) -> Box:
    """The part of the canvas that the model should see to work on `box`."""
    width, height = frame_size(layout, kit)
    box = box.intersection(layout.canvas) or Box(*box.centre, 0, 0)
    width, height = max(width, box.width), max(height, box.height)
    x, y = box.centre
    left, top = min(max(x - width / 2, 0), layout.width - width), min(max(y - height / 2, 0), layout.height - height)
    return Box(left, top, width, height)


def bands(area: Box, layout: Layout, kit: Kit) -> list[Box]:
    """`area` in parts that each fit a frame, with room to spare for a look at the neighbours."""
    width, height = frame_size(layout, kit)
    if area.width <= width and area.height <= height:
        return [area]
    if area.height > height:
        count = min(math.ceil(area.height / (0.75 * height)), MAX_FRAMES)
        return [Box(area.x, area.y + area.height * i / count, area.width, area.height / count) for i in range(count)]
    count = min(math.ceil(area.width / (0.75 * width)), MAX_FRAMES)
    return [Box(area.x + area.width * i / count, area.y, area.width / count, area.height) for i in range(count)]


def groups(elements: Sequence[Element], layout: Layout, kit: Kit, most: int) -> Iterator[Sequence[Element]]:
    """Neighbouring elements, halved along their longer side until each group fits one frame and one run."""
    centres = Box.around(Box(*element.bounds.centre, 0, 0) for element in elements)
    width, height = frame_size(layout, kit)
    whole = (width, height) == (layout.width, layout.height)
    if len(elements) <= most and (whole or (centres.width <= 0.8 * width and centres.height <= 0.8 * height)):
        yield elements
        return
    axis = int(centres.height / height >= 0.5 * centres.width / width)  # rows belong together
    ordered = sorted(elements, key=lambda element: element.bounds.centre[axis])
    for half in (ordered[: len(ordered) // 2], ordered[len(ordered) // 2 :]):
        yield from groups(half, layout, kit, most)


def empty_rectangles(elements: Sequence[Element], area: Box, most: int = 3) -> Iterator[Box]:
    """The largest empty rectangles of `area`. Boxes that cover half of it are taken as its background."""
    taken = np.zeros((RASTER_CELLS, RASTER_CELLS), bool)
    for left, top, right, bottom in (
        to_edges([element.bounds for element in elements], area).clip(0, 1) * RASTER_CELLS
    ).tolist():
        if 0 < (right - left) * (bottom - top) < RASTER_CELLS**2 / 2:
            taken[int(top) : math.ceil(bottom), int(left) : math.ceil(right)] = True
    for _ in range(most):
        size, row, column, rows, columns = max(_widest_of_each_height(taken), default=(0, 0, 0, 0, 0))
        if size < 0.02 * RASTER_CELLS**2:
            return
        taken[row : row + rows, column : column + columns] = True
        yield Box(0, 0, RASTER_CELLS, RASTER_CELLS).carry_box(Box(column, row, columns, rows), area)


def _widest_of_each_height(taken: np.ndarray) -> Iterator[tuple[int, int, int, int, int]]:
    blocked, places = taken, np.arange(RASTER_CELLS)
    for rows in range(2, RASTER_CELLS + 1):
        blocked = blocked[:-1] | blocked[1:]
        run = places - np.maximum.accumulate(np.where(blocked, places, -1), axis=1)
        row, end = map(int, np.unravel_index(run.argmax(), run.shape))
        if (columns := int(run[row, end])) >= 5:
            yield rows * columns, row, end + 1 - columns, rows, columns
