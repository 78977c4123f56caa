"""The picture under a design: placing it, and painting it."""

import functools
import math
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from layoutstudio import formats
from layoutstudio.drawing.pictures import open_upright
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout, Underlay

SUFFIXES = next(known.suffixes for known in formats.FORMATS if known.name == "picture")
PATTERNS = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
SHARPEST, THUMBNAIL = 3072, 256  # pixels along the longer side


def is_picture(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES)


def with_underlay(layout: Layout, path: Path) -> Layout:
    """As large as fits, in its own proportions."""
    with formats.errors_naming(path):
        width, height = formats.picture_size(path)
    frame = layout.frame
    scale = min(frame.width / width, frame.height / height)
    return replace(
        layout, underlay=Underlay(str(path.resolve()), Box(*frame[:2], width * scale, height * scale).plain())
    )


def _read(path: str, longest: int) -> QImage:
    if (image := open_upright(path, longest)) is None:
        return QImage()
    pixels = image.convert("RGBA").tobytes()
    plain = QImage(pixels, image.width, image.height, QImage.Format.Format_RGBA8888)
    return plain.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


_sharp = functools.lru_cache(maxsize=1)(functools.partial(_read, longest=SHARPEST))
_small = functools.lru_cache(maxsize=32)(functools.partial(_read, longest=THUMBNAIL))


@functools.lru_cache(maxsize=1)
def _shrunk(path: str, halvings: int) -> QImage:
    """A painter only blends four pixels, so it would drop the thin lines of a picture that is much too large."""
    picture = _sharp(path)
    return picture.scaledToWidth(max(picture.width() >> halvings, 1), Qt.TransformationMode.SmoothTransformation)


def _for_size(path: str, pixels: float) -> QImage:
    if pixels <= THUMBNAIL:
        return _small(path)
    surplus = max(_sharp(path).width(), _sharp(path).height()) / pixels
    return _shrunk(path, int(math.log2(surplus))) if surplus >= 2 else _sharp(path)


def is_missing(underlay: Underlay) -> bool:
    return _small(underlay.path).isNull()


def paint_underlay(painter: QPainter, underlay: Underlay, opacity: float) -> None:
    """In canvas units."""
    pixels = max(underlay.box[2:]) * painter.transform().m11() * painter.device().devicePixelRatioF()
    painter.save()
    painter.setOpacity(opacity)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(QRectF(*underlay.box), _for_size(underlay.path, pixels))
    painter.restore()
