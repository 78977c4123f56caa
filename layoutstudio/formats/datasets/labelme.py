"""labelme: one JSON file of shapes for each picture."""

import base64
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import Coordinate, check_count, checked, json_bytes, parse_json, short, text_of
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import IMPORTED, KEY, Record
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element, Layout

from . import labelled

VERSION = "5.0.0"  # of labelme, whose files these are like
_WITHOUT_AREA = ("point", "points", "line", "linestrip")


class _LabelmeFile(msgspec.Struct, rename="camel"):
    """The fields that we read of a file."""

    shapes: list[dict[str, Any]]
    image_path: str | None = None
    image_data: str | None = None
    image_width: Coordinate | None = None
    image_height: Coordinate | None = None


class _LabelmeShape(msgspec.Struct):
    """The fields that we read of a shape."""

    points: list[tuple[Coordinate, Coordinate]]
    label: str | None = None
    shape_type: str | None = None


def read(path: Path, job: Job) -> Pages:
    record = parse_json(text_of(path, job.encoding))
    file: _LabelmeFile = checked(record, _LabelmeFile, strict=False)
    check_count(len(file.shapes))
    elements, unshown = [], []
    for number, shape in enumerate(file.shapes, 1):
        with errors_naming(f"shape {number}"):
            if element := _element(shape):
                elements.append(element)
            else:
                unshown.append(shape)
    job.leave_out("line(s) or point(s) (saving as labelme keeps them)", len(unshown))
    picture = pictures.find(file.image_path or "", path, job) or pictures.find(path.name, path, job)
    width, height = file.image_width, file.image_height
    if file.image_data and not picture:
        job.leave_out("embedded picture(s) (saving as labelme keeps them)")
        if not (width and height):
            width, height = _embedded_size(file.image_data)
    metadata = record.pop(KEY, None)
    name = labelled.stem_of(file.image_path or path.name)
    extra = {"id": name, IMPORTED: {"labelme": {**record, "shapes": unshown}}}
    layout = Layout(*labelled.canvas_of(width, height, picture), tuple(elements), extra=extra)
    yield "", pictures.with_underlay(roundtrip.apply_to_layout(layout, metadata), picture)


def _embedded_size(data: str) -> tuple[int, int]:
    with errors_naming("imageData"):
        try:
            return pictures.size_of(base64.b64decode(data))
        except ValueError as error:
            raise LayoutError("it is not base64") from error


def _element(original: Record) -> Element | None:
    shape: _LabelmeShape = checked(original, _LabelmeShape, strict=False)
    if shape.shape_type in _WITHOUT_AREA or len(shape.points) < 2:
        return None
    corners = shape.points
    if shape.shape_type == "circle":  # its centre, and a point on it
        corners = list(Box(*corners[0], 0, 0).grown(math.dist(*corners[:2])).corners)
    elif shape.shape_type == "rectangle":
        corners = list(Box.of(corners).corners)
    element = roundtrip.element_from_corners(
        labelled.label_of(shape.label), corners, extra={IMPORTED: {"labelme": original}}
    )
    return roundtrip.apply_to_element(element, original.get(KEY))


def write(pages: Mapping[Path, Layout], job: Job) -> dict[Path, bytes]:
    return {path: json_bytes(_record(layout, path, job)) for path, layout in pages.items()}


def _record(layout: Layout, path: Path, job: Job) -> Record:
    record = dict(roundtrip.imported(layout, "labelme", dict) or {"version": VERSION, "flags": {}, "imageData": None})
    record["shapes"] = [*(_shape(element, path) for element in layout.placed), *checked(record.get("shapes", []), list)]
    name = str(record.get("imagePath") or "") or labelled.picture_name(layout, path, job, path.name.partition(".")[0])
    if layout.underlay and not record.get("imageData"):  # labelme looks nowhere else for it
        name = pictures.relative(layout.underlay.path, path)
    elif not record.get("imageData") and not record.get("imagePath"):
        job.say("labelme opens a file only with the picture that it names, and there is none under this layout.")
    if str(record.get("imagePath")).replace("\\", "/") != name.replace("\\", "/"):
        record["imagePath"] = name
    record |= {"imageHeight": short(layout.height, 12), "imageWidth": short(layout.width, 12)}
    metadata = labelled.page_metadata(layout, name)
    return {**record, KEY: metadata} if metadata else record


def _shape(element: Element, path: Path) -> Record:
    original, box = roundtrip.imported(element, "labelme", dict), element.bounds
    shape = {"label": "", "points": [], "group_id": None, "flags": {}} if original is None else dict(original)
    shape["label"] = element.label or labelled.UNLABELLED
    if not labelled.is_unmoved(element, _element(original) if original else None):
        kind, points = "rectangle", box.corners[::2]
        if element.polygon:
            kind, points = "polygon", element.polygon
        elif shape.get("shape_type") == "circle" and math.isclose(box.width, box.height):
            kind, points = "circle", (box.centre, (box.right, box.centre[1]))
        elif shape.get("shape_type") == "mask":
            kind = "mask"
        shape |= {"shape_type": kind, "points": [[short(x), short(y)] for x, y in points]}
    shape.pop(KEY, None)
    metadata = roundtrip.element_metadata(element, path, "label")
    return {**shape, KEY: metadata} if metadata else shape
