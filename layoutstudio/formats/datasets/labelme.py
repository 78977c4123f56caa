"""labelme: one JSON file of shapes for each picture."""

import base64
import contextlib
import itertools
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.encodings import encoded
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import Coordinate, check_count, checked, json_bytes, parse_json, short
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import IMPORTED, KEY, Record
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.model import Element, Layout

from . import labelled, objects, page_size
from .labelme_shapes import TURNED_BOXES, LabelmeShape
from .objects import LabelledObject
from .outlines import TurnedBox

VERSION = "5.0.0"  # of labelme, whose files these are like
_PLACES = "places"  # in `imported`: where among the shapes those stood that no element shows


class _LabelmeFile(msgspec.Struct, rename="camel"):
    """The fields that we read of a file."""

    shapes: list[dict[str, Any]]
    image_path: str | None = None
    image_data: str | None = None
    image_width: Coordinate | None = None
    image_height: Coordinate | None = None


def read(path: Path, job: Job) -> Pages:
    record = parse_json(labelled.json_of(path, job))
    file: _LabelmeFile = checked(record, _LabelmeFile, strict=False)
    check_count(len(file.shapes))
    elements, unshown = [], {}
    for place, shape in enumerate(file.shapes):
        with errors_naming(f"shape {place + 1}"):
            if element := _element(shape):
                elements.append(element)
            else:
                unshown[place] = shape
    job.leave_out("line(s) or point(s) (saving as labelme keeps them)", len(unshown))
    picture = pictures.find(file.image_path or "", path, job) or pictures.find(path.name, path, job)
    if file.image_data and not picture:
        job.leave_out("embedded picture(s) (saving as labelme keeps them)")
    metadata = record.pop(KEY, None)
    kept = {"labelme": {**record, "shapes": list(unshown.values())}} | ({_PLACES: list(unshown)} if unshown else {})
    extra = {"id": labelled.stem_of(file.image_path or path.name), IMPORTED: kept}
    layout = page_size.page_of(_stated_size(file), picture, elements, extra, job)
    yield "", pictures.with_underlay(roundtrip.apply_to_layout(layout, metadata), picture)


def _stated_size(file: _LabelmeFile) -> tuple[float | None, float | None]:
    if file.image_data and not (file.image_width and file.image_height):
        return _embedded_size(file.image_data)
    return file.image_width, file.image_height


def _embedded_size(data: str) -> tuple[int, int]:
    with errors_naming("imageData"):
        try:
            return pictures.size_of(base64.b64decode(data))
        except ValueError as error:
            raise LayoutError("it is not base64") from error


def _element(original: Record) -> Element | None:
    known = LabelmeShape.of(original)
    if (shape := known.shape()) is None:
        return None
    element = replace(shape, label=labelled.label_of(known.label), extra={IMPORTED: {"labelme": original}})
    return roundtrip.apply_to_element(element, original.get(KEY))


def write(pages: Mapping[Path, Layout], job: Job) -> dict[Path, bytes]:
    return {path: _file(layout, path, job) for path, layout in pages.items()}


def _file(layout: Layout, path: Path, job: Job) -> bytes:
    layout, found = objects.for_format(layout, "labelme", job)
    original = roundtrip.imported(layout, "labelme", dict)
    record = dict(original or {"version": VERSION, "flags": {}, "shapes": [], "imagePath": None, "imageData": None})
    record["shapes"] = _shapes(found, layout, checked(record.get("shapes", []), list), path, job)
    stated = _stated_size(checked(record, _LabelmeFile, strict=False))
    if not (original and page_size.keeps_stated_size(layout, stated, is_picture_near=True)):
        record |= {"imageHeight": short(layout.height, 12), "imageWidth": short(layout.width, 12)}
    name = str(record.get("imagePath") or "")
    if original and _says(path, _with_metadata(record, labelled.page_metadata(layout, name or path.name)), job):
        return path.read_bytes()
    if layout.underlay and not record.get("imageData"):  # labelme looks nowhere else for it
        name = pictures.relative(layout.underlay.path, path)
    elif not record.get("imageData") and not name:
        job.say("labelme opens a file only with the picture that it names, and there is none under this layout.")
    name = name or labelled.picture_name(layout, path, job, path.name.removesuffix(".json").removesuffix(".labelme"))
    if str(record.get("imagePath")).replace("\\", "/") != name.replace("\\", "/"):
        record["imagePath"] = name
    return encoded(json_bytes(_with_metadata(record, labelled.page_metadata(layout, name))).decode(), job.encoding)


def _says(path: Path, record: Record, job: Job) -> bool:
    """Whether the file holds just this already, in whatever spacing."""
    with contextlib.suppress(LayoutError, OSError, UnicodeError):
        return parse_json(labelled.json_of(path, Job(encoding=job.encoding))) == record
    return False


def _with_metadata(record: Record, metadata: Record) -> Record:
    return {key: value for key, value in record.items() if key != KEY} | ({KEY: metadata} if metadata else {})


def _shapes(found: list[LabelledObject], layout: Layout, unshown: list[Record], path: Path, job: Job) -> list[Record]:
    originals = (roundtrip.imported(each.element, "labelme", dict) for each in found)
    taken = {str(shape.get("group_id")) for shape in (*originals, *unshown) if isinstance(shape, dict)}
    groups = (group for group in itertools.count(1) if str(group) not in taken)
    shapes = [shape for each in found for shape in _object(each, groups, path, job)]
    places = checked(roundtrip.imported(layout, _PLACES, list) or [], list[int])
    for place, shape in itertools.zip_longest(places[: len(unshown)], unshown):
        shapes.insert(len(shapes) if place is None else min(max(place, 0), len(shapes)), shape)
    check_count(len(shapes))
    return shapes


def _object(found: LabelledObject, groups: Iterator[int], path: Path, job: Job) -> list[Record]:
    """Its parts and keypoints are shapes with one `group_id`."""
    element, points = found.element, [point for point in found.keypoints if point.visibility]
    name = element.label or labelled.UNLABELLED
    if original := roundtrip.imported(element, "labelme", dict):
        shapes = [_changed(original, element, job)]
    elif element.polygon or found.is_outlined:
        shapes = [_new_shape(name, "polygon", ring) for ring in found.parts]
    else:
        shapes = [_new_shape(name, "rectangle", element.bounds.corners[::2])]
    shapes += [_new_shape(point.name, "point", [point.place]) for point in points]
    job.leave_out("mark(s) that a keypoint is hidden", sum(point.visibility == 1 for point in points))
    if len(shapes) > 1:
        group = next(groups)
        shapes = [{**shape, "group_id": group} for shape in shapes]
    return [_with_metadata(shapes[0], roundtrip.element_metadata(element, path, "label")), *shapes[1:]]


def _points(points: Iterable[Point]) -> list[list[float]]:
    return [[short(x), short(y)] for x, y in points]


def _new_shape(label: str, kind: str, points: Iterable[Point]) -> Record:
    return {"label": label, "points": _points(points), "group_id": None, "shape_type": kind, "flags": {}}


def _changed(original: Record, element: Element, job: Job) -> Record:
    """It keeps its kind where that can hold the new shape."""
    known, shape, box = LabelmeShape.of(original), dict(original), element.bounds
    if labelled.label_of(known.label) != element.label:
        shape["label"] = element.label or labelled.UNLABELLED
    if (before := known.shape()) and labelled.is_unmoved(element, before.bounds, before.polygon):
        return shape
    kind, points = known.shape_type, element.corners
    if kind in TURNED_BOXES and (turned := TurnedBox.of(points)):
        shape |= {"direction": short(turned.angle)} if "direction" in shape else {}
    elif element.polygon or kind in ("polygon", *TURNED_BOXES):
        kind = "polygon"
    elif kind == "circle" and math.isclose(box.width, box.height):
        points = box.centre, (box.right, box.centre[1])
    elif kind == "mask" and before:  # labelme needs a mask's box to have the mask's size
        points = before.bounds.moved(box.x - before.bounds.x, box.y - before.bounds.y).corners[::2]
        if math.dist(box[2:], before.bounds[2:]) > 1e-5:
            job.say("A labelme mask moves with its box, but keeps its size.")
    else:
        kind, points = "rectangle", points if kind == "rectangle" and len(known.points) == 4 else points[::2]
    return shape | {"shape_type": kind, "points": _points(points)}
