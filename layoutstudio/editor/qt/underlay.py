"""The picture under a design: placing it, and painting it."""

import functools
import math
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from layoutstudio import formats
from layoutstudio.drawing.pictures import open_upright
from layoutstudio.formats.io import pdf_pages, pictures
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout, Underlay

SHARPEST, ZOOMED_IN, THUMBNAIL = 3072, 2048, 256  # pixels along the longer side


def is_picture(path: Path) -> bool:
    return path.name.lower().endswith(pictures.SUFFIXES)


def with_underlay(layout: Layout, path: Path) -> Layout:
    """As large as fits, in its own proportions."""
    with formats.errors_naming(path):
        width, height = formats.picture_size(path)
    frame = layout.frame
    scale = min(frame.width / width, frame.height / height)
    return replace(
        layout, underlay=Underlay(str(path.resolve()), Box(*frame[:2], width * scale, height * scale).plain())
    )


def _read(underlay: Underlay, longest: int) -> QImage:
    try:
        image = pdf_pages.render(underlay, longest) if underlay.page else open_upright(underlay.path, longest)
    except LayoutError:  # `fault_of` says why
        image = None
    if image is None:
        return QImage()
    pixels = image.convert("RGBA").tobytes()
    plain = QImage(pixels, image.width, image.height, QImage.Format.Format_RGBA8888)
    return plain.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


_sharp = functools.lru_cache(maxsize=1)(_read)
_small = functools.lru_cache(maxsize=32)(functools.partial(_read, longest=THUMBNAIL))


@functools.lru_cache(maxsize=1)
def _shrunk(underlay: Underlay, halvings: int) -> QImage:
    """A painter only blends four pixels, so it would drop the thin lines of a picture that is much too large."""
    picture = _sharp(underlay, SHARPEST)
    return picture.scaledToWidth(max(picture.width() >> halvings, 1), Qt.TransformationMode.SmoothTransformation)


def _for_size(underlay: Underlay, pixels: float) -> QImage:
    if pixels <= THUMBNAIL:
        return _small(underlay)
    if underlay.page:  # drawn at the size that it is seen in, which is quickest and keeps small type sharp
        return _sharp(underlay, round(pixels) if pixels <= ZOOMED_IN else pdf_pages.LONGEST_SIDE)
    picture = _sharp(underlay, SHARPEST)
    surplus = max(picture.width(), picture.height()) / pixels
    return _shrunk(underlay, int(math.log2(surplus))) if surplus >= 2 else picture


def fault_of(underlay: Underlay) -> str:
    """Why the picture cannot be shown, with its file. Empty if it can."""
    if not _small(underlay).isNull():
        return ""
    try:
        if underlay.page:
            pdf_pages.render(underlay, 1)
        elif not Path(underlay.path).is_file():
            return f"its picture is missing: {underlay.path}"
        else:
            formats.picture_size(underlay.path)
    except LayoutError as error:
        return str(error)
    return f"{underlay.path}: the picture is damaged"


def paint_underlay(painter: QPainter, underlay: Underlay, opacity: float) -> None:
    """In canvas units."""
    pixels = max(underlay.box[2:]) * painter.transform().m11() * painter.device().devicePixelRatioF()
    painter.save()
    painter.setOpacity(opacity)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(QRectF(*underlay.box), _for_size(underlay, pixels))
    painter.restore()
