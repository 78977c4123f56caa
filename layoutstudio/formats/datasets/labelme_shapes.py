"""The geometry of one labelme shape."""

import base64
import contextlib
import io
import math
from typing import Any

import msgspec
import numpy as np

from layoutstudio.drawing.pictures import DECODING_ERRORS
from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.parsing import Coordinate, checked
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import Record
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element

from . import outlines
from .outlines import Ring

TURNED_BOXES = ("oriented_rectangle", "rotation")  # the second is X-AnyLabeling's
_POLYGONS = ("polygon", "quadrilateral", *TURNED_BOXES)


class LabelmeShape(msgspec.Struct):
    """The fields that we read of a shape."""

    points: list[tuple[Coordinate, Coordinate]]
    label: str | None = None
    shape_type: str | None = None
    group_id: Any = None
    mask: Any = None

    @staticmethod
    def of(record: Record) -> "LabelmeShape":
        return checked(record, LabelmeShape, strict=False)

    def shape(self) -> Element | None:
        """The box or polygon that stands for it. None for points, lines and kinds that we do not know."""
        kind, corners = self.shape_type, self.points
        if len(corners) < (3 if kind in _POLYGONS else 2):
            return None
        if kind == "circle":  # its centre, and a point on it
            corners = list(Box(*corners[0], 0, 0).grown(math.dist(*corners[:2])).corners)
        elif kind in ("rectangle", "mask"):
            corners = list(Box.of(corners).corners)
        elif kind and kind not in _POLYGONS:
            return None
        return roundtrip.element_from_corners(None, corners)

    def parts(self, element: Element) -> list[Ring]:
        """The polygons of the element that was read from it. A rectangle has none."""
        if element.polygon or self.shape_type in _POLYGONS:
            return [element.corners]
        if self.shape_type == "circle":
            return [outlines.ellipse_in(element.bounds)]
        return self._traced_mask(element.bounds) if self.shape_type == "mask" else []

    def _traced_mask(self, box: Box) -> list[Ring]:
        """It is a PNG whose corner lies at the box's."""
        from PIL import Image

        with contextlib.suppress(LayoutError, TypeError, *DECODING_ERRORS):
            pictures.size_of(data := base64.b64decode(self.mask))  # which refuses a huge one
            with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
                return outlines.traced(outlines.runs_of_pixels(np.asarray(image.convert("L")), box.x, box.y))
        return []
