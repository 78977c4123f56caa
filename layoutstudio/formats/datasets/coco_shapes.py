"""The geometry of one COCO annotation: its box, polygons, mask and turn."""

import itertools
import math
from collections.abc import Iterable
from typing import Any

import msgspec

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import Coordinate, checked, short
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import Record
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element

from . import labelled, outlines
from .outlines import Ring, TurnedBox

Id = int | float | str


class CocoAnnotation(msgspec.Struct):
    """The fields that we read of an annotation."""

    category_id: Id | None = None
    bbox: list[Coordinate] | None = None
    segmentation: list[list[Coordinate] | Coordinate] | dict[str, Any] | None = None
    attributes: Any = None

    @staticmethod
    def of(record: Record) -> "CocoAnnotation":
        return checked(record, CocoAnnotation, strict=False)

    @property
    def rings(self) -> list[Ring]:
        if not self.segmentation or not isinstance(self.segmentation, list):
            return []
        rings: list[Any] = self.segmentation
        if not any(isinstance(ring, list) for ring in rings):  # one ring, without the list around it
            rings = [rings]
        return [list(zip(r[::2], r[1::2], strict=False)) for r in rings if isinstance(r, list) and len(r) > 5]

    @property
    def mask(self) -> dict[str, Any] | None:
        return self.segmentation if isinstance(self.segmentation, dict) else None

    @property
    def rotation(self) -> float:
        """CVAT's, in degrees clockwise about the centre of the box."""
        found = self.attributes.get("rotation") if isinstance(self.attributes, dict) else 0
        return found % 360 if isinstance(found, int | float) and abs(found) < 1e9 else 0

    def shape(self) -> tuple[Box, tuple[Point, ...] | None] | None:
        """The box and polygon that stand for it. An object in several parts, or with a mask, is shown as its box."""
        rings = self.rings
        if self.bbox:
            if len(self.bbox) != 4:
                raise LayoutError(f"a bbox is 4 numbers (left, top, width, height), not {len(self.bbox)}")
            if min((box := Box(*self.bbox))[2:]) < 0:
                box = Box.between((box.x, box.y), (box.right, box.bottom)).plain()
        elif rings:
            box = Box.of(itertools.chain(*rings)).plain()
        elif self.mask and (runs := outlines.runs_of_rle(self.mask)):
            box = Box.around(runs).plain()
        else:
            return None
        if self.rotation and not self.segmentation:
            turned = roundtrip.element_from_corners(None, TurnedBox(box, math.radians(self.rotation)).corners)
            return turned.bounds, turned.polygon
        if len(rings) == 1 and (drawn := roundtrip.element_from_corners(None, rings[0])).polygon:
            return drawn.bounds, drawn.polygon
        return box, None

    def parts(self, element: Element) -> list[Ring]:
        """The polygons of the element that was read from it. They move with its box."""
        shape = self.shape()
        if element.polygon or shape is None or shape[1]:
            return [element.corners]
        return [[shape[0].carry(point, element.bounds) for point in ring] for ring in self.rings]


def flat(points: Iterable[Point]) -> list[float]:
    return [short(value) for point in points for value in point]


def new_geometry(box: Box, parts: list[Ring]) -> Record:
    area = outlines.area_of(parts) if parts else box.area
    return {"bbox": [*map(short, box)], "iscrowd": 0, "area": short(area), "segmentation": [*map(flat, parts)]}


def changed_geometry(element: Element, original: Record, job: Job) -> Record:
    """The fields that have to change: none for a box that was not touched, and not the area of one that only moved."""
    before, box = CocoAnnotation.of(original), element.bounds
    if (shape := before.shape()) is None:
        return new_geometry(box, [element.polygon] if element.polygon else [])
    if labelled.is_unmoved(element, *shape):
        return {}
    if before.mask or original.get("keypoints"):
        job.say(labelled.LEFT_IN_PLACE)
    changed: Record = {}
    parts = before.parts(element)
    if before.rotation and not before.segmentation:
        turned = TurnedBox.of(element.corners)
        changed["attributes"] = {**before.attributes, "rotation": short(math.degrees(turned.angle)) if turned else 0}
        box, parts = (turned.box, []) if turned else (box, parts)
    if before.mask and not element.polygon:
        return {"bbox": [*map(short, box)]}
    dx, dy = element.bounds.x - shape[0].x, element.bounds.y - shape[0].y
    shifted = shape[1] and tuple((x + dx, y + dy) for x, y in shape[1])
    if not labelled.is_unmoved(element, shape[0].moved(dx, dy), shifted):
        changed["area"] = short(outlines.area_of(parts) if parts else box.area)
    elif before.bbox and min(before.bbox[2:]) >= 0:  # it need not be the polygon's own bounds
        box = Box(*before.bbox).moved(dx, dy)
    return changed | {"bbox": [*map(short, box)]} | ({"segmentation": [*map(flat, parts)]} if parts else {})
