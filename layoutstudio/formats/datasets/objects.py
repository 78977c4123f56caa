"""The objects of a labelled page, whatever format it came from, with the parts and keypoints that no element shows."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import checked
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.dataset import GUESSED_KIT
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element, Layout

from . import outlines, page_size, yolo_rows
from .coco_shapes import CocoAnnotation
from .labelme_shapes import LabelmeShape
from .outlines import Ring
from .page_size import Move


class Keypoint(NamedTuple):
    """A named point of an object."""

    name: str
    place: Point
    visibility: float  # 0 is not labelled, 1 hidden and 2 seen


class LabelledObject(NamedTuple):
    """One thing in a picture."""

    element: Element
    parts: list[Ring]  # none for a plain box
    keypoints: list[Keypoint]

    @property
    def is_outlined(self) -> bool:
        """Whether a box would lose its shape."""
        return len(self.parts) > 1 or any(roundtrip.element_from_corners(None, ring).polygon for ring in self.parts)

    def moved(self, element: Element, move: Move) -> "LabelledObject":
        """Its unseen keypoints stay at zero."""
        points = [point._replace(place=move(point.place)) if point.visibility else point for point in self.keypoints]
        return LabelledObject(element, [list(map(move, ring)) for ring in self.parts], points)


def for_format(page: Layout, format: str, job: Job) -> tuple[Layout, list[LabelledObject]]:
    """The page and its objects in the pixels that are written. A page from this very format keeps its file's own."""
    if roundtrip.imported(page, format) is not None and page.kit == roundtrip.imported(page, GUESSED_KIT):
        page = replace(page, kit=None)  # it was not the file's, and is not the user's choice
    filed, turn = page_size.as_in_file(page)
    found = [_object(element, filed, format, job) for element in filed.placed]
    if roundtrip.imported(page, format) is not None and (not page.underlay or page.underlay.box == page.canvas):
        return filed, found
    written, scale = page_size.in_picture_pixels(page, job)
    for move in filter(None, (turn, scale)):
        found = [each.moved(element, move) for each, element in zip(found, written.placed, strict=True)]
    return written, found if format == "labelme" else list(_with_parts_joined(found, job))


def _object(element: Element, page: Layout, format: str, job: Job) -> LabelledObject:
    """What an element keeps of the format that is written needs no translating."""
    parts: list[Ring] = [element.polygon] if element.polygon else []
    keypoints: list[Keypoint] = []
    has_mask = False
    if format != "coco" and (record := roundtrip.imported(element, "coco", dict)):
        annotation = CocoAnnotation.of(record)
        parts, has_mask = annotation.parts(element), bool(annotation.mask) and not element.polygon
        if annotation.mask and has_mask and format != "voc":
            parts = outlines.traced(outlines.runs_of_rle(annotation.mask))
        if record.get("keypoints"):
            keypoints = _keypoints(record["keypoints"], _keypoint_names(page, record.get("category_id")))
    elif format != "labelme" and (record := roundtrip.imported(element, "labelme", dict)):
        shape = LabelmeShape.of(record)
        parts, has_mask = shape.parts(element), shape.shape_type == "mask"
    elif words := (roundtrip.imported(element, "yolo", str) or "").split():
        pose = yolo_rows.pose_of(page)
        keypoints = _keypoints(yolo_rows.keypoints(words, page, pose), []) if pose else []
        parts = parts if yolo_rows.is_box(words, pose) or format == "labelme" else [element.corners]
    if has_mask and format == "voc":
        parts = []
    if has_mask and parts:
        job.say("Masks are written as polygons around their pixels, with any holes filled.")
    job.leave_out("mask(s) (the bounds are written)", has_mask and not parts)
    return LabelledObject(element, parts, keypoints)


def _keypoints(values: Any, names: list[Any]) -> list[Keypoint]:
    if not (isinstance(values, list) and all(isinstance(value, int | float) and abs(value) < 1e9 for value in values)):
        return []
    triples = zip(values[::3], values[1::3], values[2::3], strict=False)
    named = itertools.chain(map(str, names), map(str, itertools.count(len(names))))
    return [Keypoint(name, (x, y), seen) for (x, y, seen), name in zip(triples, named, strict=False)]


def _keypoint_names(page: Layout, category: object) -> list[Any]:
    categories = (roundtrip.shared([page], "coco", dict) or {}).get("categories")
    found = (each for each in checked(categories or [], list) if isinstance(each, dict) and each.get("id") == category)
    return names if isinstance(names := next(found, {}).get("keypoints"), list) else []


def _with_parts_joined(found: list[LabelledObject], job: Job) -> Iterator[LabelledObject]:
    """In labelme, shapes with the same label and `group_id` are one object."""
    groups: dict[object, list[LabelledObject]] = {}
    for place, each in enumerate(found):
        group = (roundtrip.imported(each.element, "labelme", dict) or {}).get("group_id")
        groups.setdefault(place if group is None else (each.element.label, str(group)), []).append(each)
    for first, *others in groups.values():
        if others:
            job.say("Shapes with the same label and group_id are written as one object.")
            parts = [ring for each in (first, *others) for ring in each.parts or [each.element.corners]]
            box = Box.around(each.element.bounds for each in (first, *others)).plain()
            first = LabelledObject(replace(first.element, box=box, polygon=None), parts, [])
        yield first
