"""A sheet of what a kit makes from nothing. It shows none of the user's layouts, as a kit may be passed on."""

import io

import resvg_py
from PIL import Image, ImageOps

from layoutstudio import formats
from layoutstudio.drawing.surface import WHITE
from layoutstudio.engine.verbs import complete
from layoutstudio.layout.errors import LayoutError, ModelError
from layoutstudio.layout.model import Layout
from layoutstudio.layout.text.font import FONT_FOLDER

SHEET = "samples.png"
ROWS, COLUMNS, CELL, GAP, EDGE = 2, 4, 400, 16, "#cbd5e1"


def sample_sheet(blank: Layout) -> bytes:
    """A PNG file. The blank's kit must be one that can be found by its name. The seeds stay, so that sheets compare."""
    pictures = [_picture(_sample(blank, seed)) for seed in range(ROWS * COLUMNS)]
    width, height = (max(picture.size[axis] for picture in pictures) + GAP for axis in (0, 1))
    sheet = Image.new("RGBA", (COLUMNS * width - GAP, ROWS * height - GAP))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place % COLUMNS * width, place // COLUMNS * height))
    sheet.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _sample(blank: Layout, seed: int) -> Layout:
    try:
        return complete(blank, seed=seed)[0]
    except ModelError:
        raise
    except LayoutError:  # weights that have hardly learnt may find no way to fill an outline
        return blank


def _picture(layout: Layout) -> Image.Image:
    """Painted at its final size, which is far quicker than shrinking an exported PNG."""
    width = max(round(CELL * layout.width / max(layout.width, layout.height)), 1)
    painted = resvg_py.svg_to_bytes(
        svg_string=formats.svg_bytes(layout).decode(), width=width, background=WHITE, font_dirs=[str(FONT_FOLDER)]
    )
    return ImageOps.expand(Image.open(io.BytesIO(bytes(painted))).convert("RGBA"), 1, EDGE)
