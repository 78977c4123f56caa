"""COCO: one JSON file of images, categories and annotations."""

import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

import msgspec

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import MAX_SET, Coordinate, checked, parse_json, short, text_of
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import DATASET, IMPORTED, KEY, Record
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.plan.shapes import signed_area

from . import labelled

_Id = int | float | str


def _key(id: object) -> str:
    """The same for 7, "7" and the 7.0 that a table of numbers leaves."""
    return str(int(id) if isinstance(id, float) and id.is_integer() else id)


class _CocoFile(msgspec.Struct):
    """The top level of the file."""

    images: list[dict[str, Any]]
    annotations: list[dict[str, Any]] | None = None
    categories: list[dict[str, Any]] | None = None


class _CocoCategory(msgspec.Struct):
    """The fields that we read of a category."""

    id: _Id
    name: str


class _CocoImage(msgspec.Struct):
    """The fields that we read of an image."""

    id: _Id
    width: Coordinate | None = None
    height: Coordinate | None = None
    file_name: str | None = None


class _CocoAnnotation(msgspec.Struct):
    """The fields that we read of an annotation."""

    category_id: _Id | None = None
    bbox: list[Coordinate] | None = None
    segmentation: list[list[Coordinate] | Coordinate] | dict[str, Any] | None = None


def read(path: Path, job: Job) -> Pages:
    record = parse_json(text_of(path, job.encoding, MAX_SET))
    whole: _CocoFile = checked(record, _CocoFile)
    with errors_naming("categories"):
        names = {_key(category.id): category.name for category in checked(whole.categories or [], list[_CocoCategory])}
    with errors_naming("images"):
        images: list[_CocoImage] = checked(whole.images, list[_CocoImage], strict=False)
    boxes: dict[str, list[Element]] = {}
    for image in images:
        if _key(image.id) in boxes:
            raise LayoutError(f"two images have the id {image.id!r}")
        boxes[_key(image.id)] = []
    unshown = []
    for number, annotation in enumerate(whole.annotations or [], 1):
        try:
            page, element = boxes.get(_key(annotation.get("image_id"))), _element(annotation, names)
        except LayoutError as error:
            raise LayoutError(f"annotation {number}: {error}") from error
        if page is None or element is None:
            unshown.append(annotation)
        else:
            page.append(element)
    job.leave_out("annotation(s) without a box or an image (saving as COCO keeps them)", len(unshown))
    dataset = {"classes": list(names.values()), "coco": {**record, "images": [], "annotations": unshown}}
    split = _split(path)
    for number, (image, original) in enumerate(zip(images, whole.images, strict=True), 1):
        with errors_naming(f"image {number}"):
            picture = pictures.find(image.file_name, path, job, split) if image.file_name else None
            name = labelled.stem_of(image.file_name) if image.file_name else image.id
            extra = {"id": name, IMPORTED: {"coco": original}, DATASET: dataset}
            width, height = labelled.canvas_of(image.width, image.height, picture)
            layout = Layout(width, height, tuple(boxes[_key(image.id)]), extra=extra)
            layout = pictures.with_underlay(roundtrip.apply_to_layout(layout, original.pop(KEY, None)), picture)
        yield f"image {number}", layout


def _split(path: Path) -> str:
    """`instances_val2017.json` goes with the folder `val2017`."""
    return path.stem.rpartition("_")[2]


def _rings(annotation: _CocoAnnotation) -> list[list[Point]]:
    rings = annotation.segmentation if isinstance(annotation.segmentation, list) else []
    if rings and not any(isinstance(ring, list) for ring in rings):  # one ring, without the list around it
        rings = [rings]  # type: ignore[list-item]
    return [
        list(zip(ring[::2], ring[1::2], strict=False)) for ring in rings if isinstance(ring, list) and len(ring) > 5
    ]


def _shape(annotation: _CocoAnnotation) -> tuple[Box, tuple[Point, ...] | None] | None:
    rings = _rings(annotation)
    if not annotation.bbox and not rings:
        return None
    if not annotation.bbox:
        box = Box.of(itertools.chain(*rings)).plain()
    elif len(annotation.bbox) != 4:
        raise LayoutError(f"a bbox is 4 numbers (left, top, width, height), not {len(annotation.bbox)}")
    elif min((box := Box(*annotation.bbox))[2:]) < 0:
        box = Box.between((box.x, box.y), (box.right, box.bottom)).plain()
    if len(rings) == 1 and (drawn := roundtrip.element_from_corners(None, rings[0])).polygon:
        return drawn.bounds, drawn.polygon
    return box, None


def _element(original: Record, names: dict[str, str]) -> Element | None:
    annotation: _CocoAnnotation = checked(original, _CocoAnnotation, strict=False)
    if (shape := _shape(annotation)) is None:
        return None
    if annotation.category_id is not None and _key(annotation.category_id) not in names:
        raise LayoutError(f"its category {annotation.category_id!r} is not among the categories")
    label = labelled.label_of(names.get(_key(annotation.category_id)))
    element = Element(label, shape[0], polygon=shape[1], extra={IMPORTED: {"coco": original}})
    return roundtrip.apply_to_element(element, original.get(KEY))


class _IdAllocator:
    """Things keep their ids. A new thing, or the copy of one, gets a number above all of them."""

    def __init__(self, records: Iterable[Record | None]) -> None:
        ids = (_key(record.get("id")) for record in records if record)
        self._fresh = itertools.count(1 + max((int(id) for id in ids if id.isdecimal() and len(id) < 19), default=0))
        self._given: set[str] = set()

    def of(self, record: Record) -> Any:
        if "id" not in record or _key(record["id"]) in self._given:
            return next(self._fresh)
        self._given.add(_key(record["id"]))
        return record["id"]


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    header = roundtrip.shared(layouts, "coco", dict) or {"info": {}, "licenses": [], "images": []}
    kept: _CocoFile = checked(header, _CocoFile)
    categories, unshown = list(kept.categories or []), kept.annotations or []
    known = checked(categories, list[_CocoCategory])
    names = {_key(category.id): category.name for category in known}
    classes = labelled.GrowingClassList(
        [c.name for c in known] or roundtrip.shared(layouts, "classes", list[str]) or []
    )
    elements = [element for layout in layouts for element in layout.placed]
    numbers = [classes.number(element.label) for element in elements]
    category_ids = _IdAllocator(categories)
    categories += [{"id": category_ids.of({}), "name": name} for name in classes.names[len(categories) :]]
    image_ids = _IdAllocator(
        [*(roundtrip.imported(x, "coco", dict) for x in layouts), *({"id": a.get("image_id")} for a in unshown)]
    )
    annotation_ids = _IdAllocator([*(roundtrip.imported(element, "coco", dict) for element in elements), *unshown])
    images, annotations, numbered = [], [], iter(numbers)
    root = next(filter(None, map(_picture_root, layouts)), None)
    for layout in layouts:
        images.append(image := _image(layout, image_ids, root, path, job))
        for element in layout.placed:
            original, category = roundtrip.imported(element, "coco", dict) or {}, categories[next(numbered)]
            annotation = {"id": None, **original, "image_id": image["id"]}
            annotation["id"] = annotation_ids.of(original)
            if names.get(_key(original.get("category_id"))) != category["name"]:  # two categories may share a name
                annotation["category_id"] = category["id"]
            annotation |= _geometry(element, original, job)
            annotations.append(_with_metadata(annotation, roundtrip.element_metadata(element, path, "label")))
    record = {**header, "images": images, "annotations": [*annotations, *unshown], "categories": categories}
    return msgspec.json.encode(record) + b"\n"


def _with_metadata(record: Record, metadata: Record) -> Record:
    record.pop(KEY, None)
    return {**record, KEY: metadata} if metadata else record


def _picture_root(layout: Layout) -> Path | None:
    """The folder from which its set names pictures."""
    if layout.underlay is None:
        return None
    name = PureWindowsPath(str((roundtrip.imported(layout, "coco", dict) or {}).get("file_name") or ""))
    if name.anchor or not name.parts:
        return None
    picture = Path(layout.underlay.path)
    return picture.parents[len(name.parts) - 1] if picture.parts[-len(name.parts) :] == name.parts else None


def _image(layout: Layout, ids: _IdAllocator, root: Path | None, path: Path, job: Job) -> Record:
    original = roundtrip.imported(layout, "coco", dict) or {}
    image = {"id": None, **original, "width": short(layout.width, 12), "height": short(layout.height, 12)}
    image["id"] = ids.of(original)
    if not original:
        image["file_name"] = labelled.picture_name(layout, path, job, image["id"])
        if root and layout.underlay:
            image["file_name"] = pictures.relative(layout.underlay.path, root / path.name)
        elif root:
            job.say("A new page has no picture, but COCO names one for it. Drop a picture on the page to give it one.")
    name = str(image.get("file_name") or "")
    labelled.note_missing_picture(layout, name, path, job, _split(path))
    return _with_metadata(image, labelled.page_metadata(layout, name))


def _flat(points: Iterable[Point]) -> list[float]:
    return [short(value) for point in points for value in point]


def _geometry(element: Element, original: Record, job: Job) -> Record:
    """The fields that have to change: none, for a box that was not touched."""
    box, before = element.bounds, checked(original, _CocoAnnotation, strict=False)
    shape = _shape(before)
    if shape and labelled.is_unmoved(element, Element(box=shape[0], polygon=shape[1])):
        return {}
    if shape is None or element.polygon or shape[1]:
        rings = [list(element.corners)]
    else:  # several parts, or a rectangle, which move with their box
        rings = [[shape[0].carry(point, box) for point in ring] for ring in _rings(before)]
    changed: Record = {"bbox": [short(value) for value in box], "iscrowd": original.get("iscrowd", 0)}
    if isinstance(before.segmentation, dict) or original.get("keypoints"):
        job.say("Masks and keypoints stay as they were, also where their box has changed.")
    if not isinstance(before.segmentation, dict):
        changed["area"] = short(sum(abs(signed_area(ring)) for ring in rings) if rings else box.area)
        changed["segmentation"] = [_flat(ring) for ring in rings]
    return changed
