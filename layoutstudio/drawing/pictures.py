"""Loads the picture that an image or avatar holds, and crops it to fill a box."""

import base64
import functools
import io
import os
import struct
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from layoutstudio.layout.geometry import Box

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 64_000_000  # as many as Qt will load, at 4 bytes each
# Each format that Pillow decodes by itself, with its suffixes. EPS would start Ghostscript, so it is not among them.
PICTURE_FORMATS = {
    "PNG": ".png .apng",
    "JPEG": ".jpg .jpeg .jfif .jpe .mpo",
    "TIFF": ".tif .tiff",
    "BMP": ".bmp",
    "WEBP": ".webp",
    "GIF": ".gif",
    "AVIF": ".avif .avifs",
    "JPEG2000": ".jp2 .j2k .jpc .jpf .jpx .j2c",
    "PPM": ".pbm .pgm .ppm .pnm .pfm",
    "SGI": ".sgi .bw .rgb .rgba",
    "FITS": ".fit .fits",
    "FLI": ".fli .flc",
    "FTEX": ".ftc .ftu",
    "PIXAR": ".pxr",
    "SUN": ".ras",
    **{name: f".{name.lower()}" for name in ("BLP", "CUR", "DCX", "DDS", "DIB", "GBR", "ICNS", "ICO", "MSP", "PCX")},
    **{name: f".{name.lower()}" for name in ("PSD", "QOI", "XBM", "XPM", "IM", "PCD")},
    "TGA": ".tga .icb .vda .vst",  # last, as nothing at its start marks it
}
# What Pillow raises for a damaged file.
DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, IndexError, struct.error)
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
    if not path or not _is_file(path):
        return None
    status = Path(path).stat()
    return _cached(path, status.st_mtime_ns, status.st_size)


@functools.lru_cache(maxsize=64)
def _cached(path: str, modified: int, length: int) -> Picture | None:
    image = open_upright(path, LONGEST_SIDE)
    return Picture(path, image) if image else None


def _is_file(path: str) -> bool:
    return not is_network_path(path) and os.path.isfile(path)  # noqa: PTH113


def is_network_path(path: str) -> bool:
    """Merely looking at one would connect to it."""
    return path[:2].replace("/", "\\") == "\\\\"


def open_upright(path: str, longest: int | None = None) -> "Image | None":
    """In RGB or RGBA, turned as EXIF says, and no larger than `longest`. None if it cannot be read."""
    from PIL import Image, ImageOps

    if not os.path.isfile(path):  # noqa: PTH113
        return None
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=[*PICTURE_FORMATS]) as image:
            if image.width * image.height > MAX_PIXELS:
                return None
            if longest:
                image.draft(None, (longest, longest))
            upright = _in_8_bits(ImageOps.exif_transpose(image))
    except (*DECODING_ERRORS, Image.DecompressionBombError):
        return None
    if longest:
        upright.thumbnail((longest, longest))
    upright.info = {}
    return upright


def _in_8_bits(image: "Image") -> "Image":
    if image.mode.startswith(("I", "F")):  # converting cuts off at 255, which leaves a 16-bit scan white
        image = image.convert("F")
        scale = 255 / max(cast(float, image.getextrema()[1]), 1e-9)
        image = image.point(lambda value: value * scale)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")
