"""Writes COCO. The pages pass one by one and only their text is kept, so a large set needs little memory."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.json import encode

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import checked, parse_json, short
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.dataset import dataset_of
from layoutstudio.formats.native.roundtrip import KEY, Record
from layoutstudio.layout.model import Layout

from . import coco_shapes, labelled, objects, page_size
from .coco_classes import CocoCategories, SharedRecords
from .coco_file import CocoFile, Key, Piece, key_of
from .coco_reader import CocoImage, split_of
from .objects import LabelledObject

# New ids lie above all others, so they are known last. Until then these bytes, which JSON never has, stand for them.
_NEW_ID, _NEW_IMAGE = b"\0", b"\1"
_JOINED = {"images", "annotations", "categories", "licenses"}
_RENUMBERED = "Images and annotations whose ids another set uses too have new ones."


class _Header(msgspec.Struct):
    """What was kept of the top level of a file."""

    annotations: list[dict[str, Any]] | None = None  # those without a box
    categories: list[dict[str, Any]] | None = None


@dataclass(eq=False)
class _Source:
    """One of the sets that the pages come from."""

    dataset: Record | None
    categories: dict[Key, Record] = field(default_factory=dict)  # by their ids there
    licences: dict[Key, Any] = field(default_factory=dict)  # the new ids
    unshown: dict[Key, list[Record]] = field(default_factory=dict)  # by the image


def write(layouts: Iterable[Layout], path: Path, job: Job) -> Iterator[Piece]:
    writer = _CocoWriter(path, job)
    for layout in layouts:
        writer.add(layout)
    yield from writer.pieces()


class _CocoWriter:
    """Gathers the records of one file. The first COCO set among the pages gives its header, order and spacing."""

    def __init__(self, path: Path, job: Job) -> None:
        self._path, self._job = path, job
        self._header: Record = {}
        self._file, self._first = CocoFile(b"{}"), _Source(None)
        self._sources: dict[int, _Source] = {}
        self._categories, self._licences = CocoCategories(job), SharedRecords()
        self._images: list[Piece] = []
        self._annotations: list[Piece] = []
        self._in_place: list[Piece | None] = []  # one for each annotation of the first set's file
        self._image_ids: dict[Key, _Source] = {}
        self._annotation_ids: dict[Key, _Source] = {}
        self._new_images = itertools.count(1)
        self._picture_root: Path | None = None

    def _source(self, layout: Layout) -> _Source:
        if id(dataset := dataset_of(layout)) in self._sources:
            return self._sources[id(dataset)]
        source = self._sources[id(dataset)] = _Source(dataset)
        header = roundtrip.shared([layout], "coco", dict) or {}
        kept: _Header = checked(header, _Header)
        source.categories = self._categories.join(kept.categories or [])
        for name in [] if kept.categories else roundtrip.shared([layout], "classes", list[str]) or []:
            self._categories.named(name, exactly=True)
        for annotation in kept.annotations or []:
            source.unshown.setdefault(key_of(annotation.get("image_id")), []).append(annotation)
        for licence in _licences_of(header):
            joined = licence if licence in self._licences.records else self._licences.add(licence, not self._header)
            source.licences[key_of(licence.get("id"))] = joined.get("id")
        if header and not self._header:
            self._header, self._first, self._file = header, source, getattr(dataset, "file", self._file)
            self._in_place = [None] * len(self._file.annotations)
        elif any(self._header.get(name) != header[name] for name in header.keys() - _JOINED):
            self._job.say("The info and other fields at the top of the file are those of the first set.")
        return source

    def add(self, layout: Layout) -> None:
        source = self._source(layout)
        original = roundtrip.imported(layout, "coco", dict) or {}
        layout, found = objects.for_format(layout, "coco", self._job)
        key = key_of(original.get("id"))
        is_copy = self._image_ids.get(key) is source
        if "id" in original and key not in self._image_ids:
            self._image_ids[key], image_id = source, original["id"]
        else:
            image_id = Raw(b"%b%d%b" % (_NEW_IMAGE, next(self._new_images), _NEW_IMAGE))
            if original and not is_copy:
                self._job.say(_RENUMBERED)
        is_in_file = source is self._first and "id" in original and not is_copy and key in self._file.image_places
        image = self._image(layout, original, image_id, source)
        before = self._file.images[self._file.image_places[key]] if is_in_file else None
        self._images.append(before if before and parse_json(before) == image else encode(image))

        is_outlined = any(each.parts or _has_polygons(each) for each in found)
        shown = [self._annotation(each, layout, source, is_outlined) for each in found]
        unshown = [self._unshown(each, source) for each in source.unshown.pop(key, [])] if original else []
        self._place(shown, unshown, None if is_copy else key, image_id, source, is_in_file)

    def _image(self, layout: Layout, original: Record, id: Any, source: _Source) -> Record:
        image, path, job = {"id": None, **original} | {"id": id}, self._path, self._job
        stated: CocoImage = checked({**original, "id": 0}, CocoImage, strict=False)
        if source is not self._first and "license" in image:
            image["license"] = source.licences.get(key_of(image["license"]), image["license"])
        root = self._picture_root = self._picture_root or _picture_root(layout, stated.file_name)
        if not original:
            image["file_name"] = labelled.picture_name(layout, path, job, layout.extra.get("id", len(self._images) + 1))
            if root and layout.underlay:
                image["file_name"] = pictures.relative(layout.underlay.path, root / path.name)
            elif root:
                job.say("A new page has no picture, but COCO names one. Drop a picture on the page to give it one.")
        elif layout.underlay and stated.file_name:
            found = pictures.find(stated.file_name, path, job, split_of(path))
            if found and found != Path(layout.underlay.path) and source is not self._first:  # another set's picture
                image["file_name"] = pictures.relative(layout.underlay.path, path)
        name = str(image.get("file_name") or "")
        is_near = labelled.is_picture_near(layout, name, path, job, split_of(path))
        if not (original and page_size.keeps_stated_size(layout, (stated.width, stated.height), is_near)):
            image |= {"width": short(layout.width, 12), "height": short(layout.height, 12)}
        return _with_metadata(image, labelled.page_metadata(layout, name, original.get("id")))

    def _annotation(self, found: LabelledObject, layout: Layout, source: _Source, is_outlined: bool) -> Record:
        element = found.element
        original = roundtrip.imported(element, "coco", dict)
        annotation = dict(original or {})
        category = source.categories.get(key_of(annotation.get("category_id")))
        if category is None or labelled.label_of(category["name"]) != element.label:  # two may share a name
            is_unlabelled = original and original.get("category_id") is None and element.label is None
            category = (
                None if is_unlabelled else self._categories.named(element.label, labelled.is_class(element, layout))
            )
        if category and key_of(annotation.get("category_id")) != key_of(category["id"]):
            annotation["category_id"] = category["id"]
        if original:
            annotation |= coco_shapes.changed_geometry(element, original, self._job)
        else:
            parts = found.parts or ([element.corners] if is_outlined else [])
            annotation |= coco_shapes.new_geometry(element.bounds, parts) | _keypoints(found, category or {})
        return _with_metadata(annotation, roundtrip.element_metadata(element, self._path, "label"))

    def _unshown(self, annotation: Record, source: _Source) -> Record:
        category = source.categories.get(key := key_of(annotation.get("category_id")))
        is_renumbered = category and key_of(category["id"]) != key
        return {**annotation, "category_id": category["id"]} if category and is_renumbered else annotation

    def _place(
        self,
        shown: list[Record],
        unshown: list[Record],
        home: Key | None,
        image_id: Any,
        source: _Source,
        in_file: bool,
    ) -> None:
        """Numbers the annotations of a page whose image had the id `home`, and puts them where the file had its own."""
        places = list(self._file.annotation_places.get(home, ())) if in_file and home is not None else []
        untouched: dict[bytes, list[int]] = {}
        had, given = Counter[Key](), Counter[Key]()  # a file may give one id to several, but a copy gets a new one
        for place in places:
            untouched.setdefault(encode(record := parse_json(self._file.annotations[place])), []).append(place)
            had[key_of(record.get("id"))] += 1

        def numbered(annotation: Record) -> tuple[Piece, int | None]:
            id, is_at_home = key_of(annotation.get("id")), key_of(annotation.get("image_id")) == home
            same = untouched.get(encode(annotation)) if untouched and is_at_home else None
            keeps_id = is_at_home and given[id] < max(had[id], 1) and ("id" in annotation or bool(same))
            if keeps_id and self._annotation_ids.setdefault(id, source) is not source:
                keeps_id = False
                self._job.say(_RENUMBERED)
            given[id] += keeps_id
            if keeps_id and same:
                return self._file.annotations[place := same.pop(0)], place
            changes = {} if keeps_id else {"id": Raw(_NEW_ID)}
            changes |= {} if is_at_home and not isinstance(image_id, Raw) else {"image_id": image_id}
            return encode((annotation if "id" in annotation else changes) | annotation | changes), None

        pieces, hidden = [numbered(each)[0] for each in shown], list(map(numbered, unshown))
        for piece, at in hidden:
            if at is None:
                pieces.append(piece)
            else:
                self._in_place[at] = piece
        free = [place for place in places if self._in_place[place] is None]
        for place, piece in zip(free, pieces, strict=False):
            self._in_place[place] = piece
        self._annotations += pieces[len(free) :]

    def _add_orphans(self) -> None:
        """The annotations without a box whose image is in no page."""
        written: set[bytes] = set()
        for source in self._sources.values():
            for key, annotations in source.unshown.items():
                new = [self._unshown(each, source) for each in annotations if encode(each) not in written]
                written.update(map(encode, annotations))
                if self._image_ids.setdefault(key, source) is source:
                    self._place([], new, key, annotations[0].get("image_id"), source, source is self._first)
                else:
                    self._job.leave_out("annotation(s) without an image, whose image id another set uses", len(new))

    def pieces(self) -> Iterator[Piece]:
        self._add_orphans()
        last_image, last_annotation = (
            max((id for id in ids if isinstance(id, int) and id < 10**18), default=0)
            for ids in (self._image_ids, self._annotation_ids)
        )
        new_ids = itertools.count(last_annotation + 1)

        def with_ids(piece: Piece) -> Piece:
            if isinstance(piece, Raw):
                return piece
            if _NEW_IMAGE in piece:
                before, number, after = piece.split(_NEW_IMAGE)
                piece = b"%b%d%b" % (before, last_image + int(number), after)
            return piece.replace(_NEW_ID, b"%d" % next(new_ids)) if _NEW_ID in piece else piece

        fields = {**(self._header or {"info": {}, "licenses": []}), "images": self._images}
        fields["annotations"] = [*filter(None, self._in_place), *self._annotations]
        fields["categories"] = self._categories.records
        if len(self._licences.records) > len(_licences_of(self._header)):
            fields["licenses"] = self._licences.records
        return self._file.rewritten(fields, with_ids)


def _licences_of(header: Record) -> list[Record]:
    listed = header.get("licenses")
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _has_polygons(found: LabelledObject) -> bool:
    return bool((roundtrip.imported(found.element, "coco", dict) or {}).get("segmentation"))


def _keypoints(found: LabelledObject, category: Record) -> Record:
    """A new box of a category with keypoints has them all, unseen."""
    if found.keypoints:
        category.setdefault("keypoints", [point.name for point in found.keypoints])
        category.setdefault("skeleton", [])
    values = [short(value) for point in found.keypoints for value in (*point.place, point.visibility)]
    if not values and isinstance(names := category.get("keypoints"), list):
        values = [0 for _ in range(3 * len(names))]
    return {"keypoints": values, "num_keypoints": sum(map(bool, values[2::3]))} if values else {}


def _with_metadata(record: Record, metadata: Record) -> Record:
    if metadata:
        record[KEY] = metadata
    else:
        record.pop(KEY, None)
    return record


def _picture_root(layout: Layout, file_name: str | None) -> Path | None:
    """The folder from which its set names pictures."""
    name = PureWindowsPath(file_name or "")
    if layout.underlay is None or name.anchor or not name.parts:
        return None
    picture = Path(layout.underlay.path)
    return picture.parents[len(name.parts) - 1] if picture.parts[-len(name.parts) :] == name.parts else None
