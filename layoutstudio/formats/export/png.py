"""PNG: the SVG drawing, painted by resvg."""

import math
from collections.abc import Sequence
from pathlib import Path

import resvg_py

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.svg import page_drawing
from layoutstudio.layout.model import Layout
from layoutstudio.layout.text.font import FONT_FOLDER

ZOOM = 2  # sharp on a dense screen
LONGEST = 4096  # pixels, unless the canvas has more
MAX_SIDE = 8192


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    (layout,) = layouts
    drawing = page_drawing.draw_page(layout, job)
    area = drawing.area
    side = max(area.width, area.height)
    zoom = ZOOM if ZOOM * side <= LONGEST else min(1, MAX_SIDE / side)
    width, height = (max(math.floor(length * zoom + 0.5), 1) for length in area[2:])
    svg = page_drawing.document(area, drawing.markup, width=width, height=height)
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, background="#ffffff", font_dirs=[str(FONT_FOLDER)]))
