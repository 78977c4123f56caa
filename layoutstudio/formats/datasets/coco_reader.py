"""Reads COCO: one JSON file of images, categories and annotations. Only one page is decoded at a time."""

from array import array
from pathlib import Path
from typing import Any

import msgspec

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import MAX_SET, Coordinate, check_count, checked, parse_json
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import DATASET, IMPORTED, KEY, Record
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Element

from . import labelled, page_size
from .coco_file import LISTS, CocoDataset, CocoFile, Key, key_of
from .coco_shapes import CocoAnnotation, Id


class CocoCategory(msgspec.Struct):
    """The fields that we read of a category."""

    id: Id
    name: str


class CocoImage(msgspec.Struct):
    """The fields that we read of an image."""

    id: Id
    width: Coordinate | None = None
    height: Coordinate | None = None
    file_name: str | None = None


class _AnnotationPlace(msgspec.Struct):
    """Enough of an annotation to tell whether and where it is shown."""

    image_id: Any = None
    bbox: Any = None


def split_of(path: Path) -> str:
    """`instances_val2017.json` goes with the folder `val2017`."""
    return path.stem.rpartition("_")[2]


def read(path: Path, job: Job) -> Pages:
    file = CocoFile(labelled.json_of(path, job, MAX_SET))
    if "images" not in file.fields:
        raise LayoutError("it has no `images`, which COCO needs")
    header: Record = {name: [] if name in LISTS else parse_json(raw) for name, raw in file.fields.items()}
    with errors_naming("categories"):
        categories = checked(header.get("categories") or [], list[CocoCategory])
    names = _names_by_id(categories)
    _index_images(file)
    header["annotations"] = _index_annotations(file)
    job.leave_out("annotation(s) without a box or an image (saving as COCO keeps them)", len(header["annotations"]))
    dataset = CocoDataset(classes=list(names.values()), coco=header)
    dataset.file = file
    for key, place in file.image_places.items():
        with errors_naming(f"image {place + 1}"):
            check_count(len(places := file.annotation_places.get(key, ())))
        elements = list(filter(None, (_element(file, at, names) for at in places)))
        with errors_naming(f"image {place + 1}"):
            image = checked(original := parse_json(file.images[place]), CocoImage, strict=False)
            picture = pictures.find(image.file_name, path, job, split_of(path)) if image.file_name else None
            name = labelled.stem_of(image.file_name) if image.file_name else image.id
            extra = {"id": name, IMPORTED: {"coco": original}, DATASET: dataset}
            layout = page_size.page_of((image.width, image.height), picture, elements, extra, job)
            layout = pictures.with_underlay(roundtrip.apply_to_layout(layout, original.pop(KEY, None)), picture)
        yield f"image {place + 1}", layout


def _names_by_id(categories: list[CocoCategory]) -> dict[Key, str]:
    """In the order of the ids, if those are numbers."""
    names: dict[Key, str] = {}
    for category in categories:
        if names.setdefault(key_of(category.id), category.name) != category.name:
            raise LayoutError(f"two categories have the id {category.id!r}")
    return dict(sorted(names.items())) if all(isinstance(key, int) for key in names) else names


def _index_images(file: CocoFile) -> None:
    for place, raw in enumerate(file.images):
        with errors_naming(f"image {place + 1}"):
            id = checked(parse_json(raw), CocoImage, strict=False).id
        if file.image_places.setdefault(key_of(id), place) != place:
            raise LayoutError(f"two images have the id {id!r}")


def _index_annotations(file: CocoFile) -> list[Record]:
    """Gives those that no page shows."""
    unshown = []
    for place, raw in enumerate(file.annotations):
        try:
            found = parse_json(raw, _AnnotationPlace)
            if (image := key_of(found.image_id)) not in file.annotation_places:
                file.annotation_places[image] = array("I")
            file.annotation_places[image].append(place)
            if image not in file.image_places or not (found.bbox or CocoAnnotation.of(parse_json(raw)).shape()):
                unshown.append(parse_json(raw))
        except LayoutError as error:
            raise LayoutError(f"annotation {place + 1}: {error}") from error
    return unshown


def _element(file: CocoFile, place: int, names: dict[Key, str]) -> Element | None:
    try:
        annotation = CocoAnnotation.of(original := parse_json(file.annotations[place]))
        if (shape := annotation.shape()) is None:
            return None
        name = names.get(key_of(annotation.category_id))
        if name is None and annotation.category_id is not None:
            raise LayoutError(f"its category {annotation.category_id!r} is not among the categories")
        element = Element(labelled.label_of(name), shape[0], polygon=shape[1], extra={IMPORTED: {"coco": original}})
        return roundtrip.apply_to_element(element, original.get(KEY))
    except LayoutError as error:
        raise LayoutError(f"annotation {place + 1}: {error}") from error
