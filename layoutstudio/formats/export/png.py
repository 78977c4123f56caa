"""PNG: the SVG drawing, painted by resvg."""

import math
from collections.abc import Sequence
from pathlib import Path

import resvg_py

from layoutstudio.drawing.pictures import MAX_PIXELS
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.svg import page_drawing
from layoutstudio.layout.model import Layout
from layoutstudio.layout.text.font import FONT_FOLDER

ZOOM = 2  # sharp on a dense screen
LONGEST = 4096  # pixels, unless the canvas has more
MAX_SIDE = 8192
MAX_SQUARE = math.isqrt(MAX_PIXELS) - 1  # a larger picture could not be opened again


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    (layout,) = layouts
    drawing = page_drawing.draw_page(layout, job)
    area = drawing.area
    side = max(area.width, area.height)
    zoom = ZOOM if ZOOM * side <= LONGEST else min(1, MAX_SIDE / side, MAX_SQUARE / math.sqrt(area.area))
    width, height = (max(math.floor(length * zoom + 0.5), 1) for length in area[2:])
    svg = page_drawing.document(area, drawing.markup, width=width, height=height)
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, background="#ffffff", font_dirs=[str(FONT_FOLDER)]))
