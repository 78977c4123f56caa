"""Loads the picture that an image or avatar holds, and crops it to fill a box."""

import base64
import functools
import io
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from layoutstudio.layout.geometry import Box

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 64_000_000  # as many as Qt will load, at 4 bytes each
PICTURE_FORMATS = ("PNG", "JPEG", "BMP", "WEBP", "TIFF")
LONGEST_SIDE = 1600  # pixels that are kept of it
DENSITY = 2  # of an exported picture: its pixels for each of the box's


@dataclass(frozen=True, eq=False)
class Picture:
    """A decoded picture, upright and no larger than needed. It is the same object while its file is unchanged."""

    path: str
    image: "Image"  # RGB or RGBA

    def crop_for(self, width: float, height: float) -> Box:
        """The largest part in its middle that has these proportions, in its pixels."""
        scale = min(self.image.width / width, self.image.height / height)
        width, height = min(width * scale, self.image.width), min(height * scale, self.image.height)
        return Box((self.image.width - width) / 2, (self.image.height - height) / 2, width, height)

    def data_uri(self, width: float, height: float) -> str:
        """Cropped for a box of this many pixels. Nothing of the file but its pixels is passed on."""
        crop = self.crop_for(width, height)
        scale = min(DENSITY * width / crop.width, 1)
        size = max(round(crop.width * scale), 1), max(round(crop.height * scale), 1)
        kind = "png" if self.image.mode == "RGBA" else "jpeg"
        self.image.resize(size, box=crop.edges).save(file := io.BytesIO(), kind, quality=88)
        return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"


def load_picture(path: str | None) -> Picture | None:
    """None if the file is missing, damaged, no picture or past the limit."""
    if not path or path[:2].replace("/", "\\") == "\\\\":  # merely looking at a network path would connect to it
        return None
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return _decode(path, status.st_mtime_ns, status.st_size)


@functools.lru_cache(maxsize=64)
def _decode(path: str, modified: int, length: int) -> Picture | None:
    from PIL import Image, ImageOps

    if not Path(path).is_file():
        return None
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=PICTURE_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                return None
            image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError):
        return None
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    upright.info = {}
    return Picture(path, upright)
