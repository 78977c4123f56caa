"""Where a file's pages lie when they are shown side by side."""

import itertools
from typing import NamedTuple

from layoutstudio.layout.geometry import Box, grid_unit
from layoutstudio.layout.model import Layout

from .modes import DesignMode
from .open_file import OpenFile
from .page import Page

MOST_ARTBOARDS = 100  # a file of more pages is shown one page at a time
PER_ROW = 10
GAP = 100  # grid units


class Artboard(NamedTuple):
    """A page and its place, measured from the corner of the page that is being edited."""

    page: Page
    number: int  # its index in the file
    box: Box

    @property
    def layout(self) -> Layout:
        return self.page.history.layout


def lay_out(file: OpenFile, shown: Layout, mode: DesignMode) -> list[Artboard]:
    """The artboards in rows, with the present page as `shown`. There are none if the pages do not lie side by side."""
    if not 1 < len(file.pages) <= MOST_ARTBOARDS or not all(mode.has_artboard(page.layout) for page in file.pages):
        return []
    layouts = [shown if page is file.page else page.history.layout for page in file.pages]
    if any(layout.kit != shown.kit for layout in layouts):
        return []
    gap, top, boxes = GAP * grid_unit(file.pages[0].history.layout.canvas), 0.0, list[Box]()
    for start in range(0, len(layouts), PER_ROW):
        row = layouts[start : start + PER_ROW]
        lefts = itertools.accumulate((layout.width + gap for layout in row), initial=0.0)
        boxes += (layout.canvas.moved(left, top) for layout, left in zip(row, lefts, strict=False))
        top += max(layout.height for layout in row) + 2 * gap  # with room for the names
    x, y, _, _ = boxes[file.index]
    return [Artboard(page, number, boxes[number].moved(-x, -y)) for number, page in enumerate(file.pages)]
