"""Reads Excalidraw: a JSON scene, in which each frame is a layout."""

import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from layoutstudio.formats.common.imported_shapes import LOST_PICTURES, ImportedShape
from layoutstudio.formats.common.shapes import turned
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import Coordinate, checked, parse_json, text_of
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import KEY
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.groups import GROUP
from layoutstudio.layout.tree import MAX_DEPTH

from .captions import is_wireframe, shown_words
from .drawn_shape import DrawnShape, Form, is_coloured
from .pages import bounds_of, page_layout

# Our data on items that belong to the shape that they are innermost grouped with:
POLYGON_CAPTION = "caption"  # Excalidraw cannot bind text to a polygon
PIECE = "piece"  # a part of its text, followed by its marker
OUR_GROUP = "layout-"  # how the ids of the groups that we write begin
_HOLDERS = ("rectangle", "image")
_FORMS: dict[str, Form] = {"rectangle": "box", "image": "box", "ellipse": "ellipse", "text": "text"}
_PARTS = {"image": "image", "embeddable": "video", "iframe": "video"}
_STROKES = ("line", "freedraw", "draw")
_FRAMES = ("frame", "magicframe")
_LABELS = {"text": "text", "image": "image", "embeddable": "web view", "iframe": "web view"}
_LOOP = 8  # Excalidraw fills a line that ends this near its start


class _ExcalidrawItem(msgspec.Struct, rename="camel"):
    """The fields that we read of an element of the scene."""

    type: str
    x: Coordinate
    y: Coordinate
    width: Coordinate = 0
    height: Coordinate = 0
    id: str = ""
    angle: Coordinate = 0
    locked: bool = False
    opacity: Coordinate = 100
    stroke_color: str | None = None
    background_color: str | None = None
    link: str | None = None
    frame_id: str | None = None
    container_id: str | None = None
    group_ids: list[str] = []
    name: str | None = None
    text: str | None = None
    original_text: str | None = None  # before it was wrapped
    font_size: Coordinate | None = None
    text_align: str | None = None
    points: list[list[Coordinate]] = []
    custom_data: dict[str, Any] | None = None

    @property
    def box(self) -> Box:
        return Box.between((self.x, self.y), (self.x + self.width, self.y + self.height))

    @property
    def metadata(self) -> Any:
        return (self.custom_data or {}).get(KEY)

    @property
    def words(self) -> str:
        return (self.original_text or self.text or "").strip()

    @property
    def is_painted(self) -> bool:
        colours = {self.stroke_color} if self.type == "text" else {self.stroke_color, self.background_color}
        return self.opacity > 0 and (self.type in _PARTS or colours != {"transparent"})

    @property
    def is_attached(self) -> bool:
        """It is part of one of our shapes."""
        return isinstance(self.metadata, str) and self.metadata.partition(" ")[0] in (POLYGON_CAPTION, PIECE)


class _ExcalidrawScene(msgspec.Struct):
    """The top level of the file."""

    elements: list[dict[str, Any]]


def read(path: Path, job: Job) -> Pages:
    items: list[_ExcalidrawItem] = []
    for number, record in enumerate(checked(parse_json(text_of(path, job.encoding)), _ExcalidrawScene).elements, 1):
        with errors_naming(f"element {number}"):
            items += [] if record.get("isDeleted") else [checked(record, _ExcalidrawItem)]
    frames = {item.id: item for item in items if item.type in _FRAMES}
    pages = defaultdict[str | None, list[tuple[_ExcalidrawItem, DrawnShape]]](list)
    for item, each in _shapes(items, frames, job):
        pages[item.frame_id if item.frame_id in frames else None].append((item, each))
    theirs = (found for id, found in pages.items() if id is None or not frames[id].metadata)
    as_wireframe = is_wireframe([each for found in theirs for _, each in found], job)
    for number, frame in enumerate(frames.values(), 1):
        with errors_naming(f"frame {number}"):
            shapes = _grouped(pages[frame.id])
            layout = page_layout(shapes, frame.box, frame.metadata, frame.name, as_wireframe, nests=False, job=job)
        yield f"frame {number}", layout
    if frames and all(each.form in ("text", "line") for _, each in pages[None]):
        for _, each in pages[None]:
            job.leave_out(each.left_out_as or "text(s) outside the frames")
    elif canvas := bounds_of(loose := _grouped(pages[None])):
        layout = page_layout(loose, canvas, None, None, as_wireframe, nests=False, job=job)
        yield "outside the frames" * bool(frames), layout
    else:
        raise LayoutError("there are no shapes in it")


def _shapes(
    items: list[_ExcalidrawItem], frames: dict[str, _ExcalidrawItem], job: Job
) -> Iterator[tuple[_ExcalidrawItem, DrawnShape]]:
    ids, attached = {item.id for item in items}, defaultdict[str, list[_ExcalidrawItem]](list)
    bound = {item.container_id: item for item in items if item.container_id in ids}
    for item in (item for item in items if item.is_attached and item.group_ids):
        attached[item.group_ids[0]].append(item)
    for item in items:
        if item.type in _FRAMES or item.container_id in ids or item.is_attached:
            continue
        text, corners = item if item.type == "text" else bound.get(item.id), _corners(item)
        if item.metadata is not None and corners:
            parts = attached.get(item.group_ids[0], []) if item.group_ids else []
            text = text or next((part for part in parts if part.metadata == POLYGON_CAPTION), None)
            pieces = [(part.metadata.removeprefix(f"{PIECE} "), part.words) for part in parts]
            caption = text.words if text else None
            shape = ImportedShape(corners, locked=item.locked, data=item.metadata, caption=caption, pieces=pieces)
            yield item, DrawnShape(shape, can_hold=item.type in _HOLDERS and not item.angle)
        elif not (item.is_painted or (text and text.is_painted)) or (text is item and not item.words):
            job.leave_out("hidden layer(s) or shape(s)")
        elif corners is None and item.type in _STROKES and (points := _points(item)):
            yield item, DrawnShape(ImportedShape(points), "line", left_out_as="line(s) or scribble(s)")
        elif corners is None:
            job.leave_out("arrow(s)" if item.type == "arrow" else "line(s) or scribble(s)")
        elif shown := _in_frame(corners, frames.get(item.frame_id or "")):
            linked = frames.get((item.link or "").rpartition("element=")[2])
            yield item, _foreign_shape(item, text, shown, linked.name if linked and item.link else None, job)
        else:
            job.leave_out("shape(s) cut off by a frame")


def _in_frame(corners: list[Point], frame: _ExcalidrawItem | None) -> list[Point]:
    """A frame hides what leaves it. Only an upright box is cut."""
    box = Box.of(corners)
    if frame is None or not box.area or frame.box.encloses(box):
        return corners
    shown = frame.box.intersection(box)
    return [] if not shown else list(shown.corners) if corners == list(box.corners) else corners


def _foreign_shape(
    item: _ExcalidrawItem, text: _ExcalidrawItem | None, corners: list[Point], link: str | None, job: Job
) -> DrawnShape:
    """Where captions are labels, bound text is its label as well as its words."""
    words, setting = text.words if text else "", dict[str, Any]()
    if text:
        setting |= {"text_size": text.font_size} if text.font_size and text.font_size > 0 else {}
        setting |= {"align": text.text_align} if text.text_align in ("left", "center", "right") else {}
    line, shown = " ".join(words.split()), words if text is item else shown_words(words, job)
    label, name = ("text", line) if text is item else (line or _LABELS.get(item.type), "")
    fields = {"link": link, **({"text": shown, **setting} if shown else {})}
    job.leave_out(LOST_PICTURES, item.type == "image")
    return DrawnShape(
        ImportedShape(corners, label, name, item.locked, fields=fields),
        _FORMS.get(item.type, "other") if item.is_painted else "text",
        words,
        setting,
        _PARTS.get(item.type),
        is_coloured=is_coloured(item.background_color or ""),
        is_see_through=item.background_color == "transparent" and item.type != "image",
        can_hold=item.type in (*_HOLDERS, "ellipse") and not item.angle,
    )


def _grouped(found: list[tuple[_ExcalidrawItem, DrawnShape]]) -> list[DrawnShape]:
    """With the groups that people made."""
    records = [roundtrip.parse_metadata(each.shape.data) for _, each in found]
    parents = {str(r.get("parent")) for r in records if roundtrip.is_version_2(r) and "parent" in r}
    paths = [
        () if roundtrip.is_version_2(r) and ("parent" in r or str(r.get("id")) in parents) else _group_path(item)
        for (item, _), r in zip(found, records, strict=True)
    ]  # our own data nests those
    members = defaultdict[str, list[Box]](list)
    for (_, each), path in zip(found, paths, strict=True):
        for group in path:
            members[group].append(each.box)
    shapes, begun = list[DrawnShape](), set[str]()
    for place, ((_, each), path) in enumerate(zip(found, paths, strict=True)):
        groups = [group for group in path if len(members[group]) > 1]
        for above, group in zip((None, *groups), groups, strict=False):
            if group not in begun:
                begun.add(group)
                corners = list(Box.around(members[group]).corners)
                shape = ImportedShape(corners, GROUP, fields={"is_group": True}, key=group, parent=above)
                shapes.append(DrawnShape(shape, "group"))
        each.shape = each.shape._replace(key=place, parent=groups[-1] if groups else None)
        shapes.append(each)
    return shapes


def _group_path(item: _ExcalidrawItem) -> tuple[str, ...]:
    """The outermost first."""
    return tuple(dict.fromkeys(id for id in reversed(item.group_ids[:MAX_DEPTH]) if not id.startswith(OUR_GROUP)))


def _points(item: _ExcalidrawItem) -> list[Point]:
    points = [(item.x + point[0], item.y + point[1]) for point in item.points if len(point) > 1]
    return turned(points, Box.of(points).centre, item.angle) if item.angle and points else points


def _corners(item: _ExcalidrawItem) -> list[Point] | None:
    """None for what encloses nothing."""
    if item.type not in (*_STROKES, "arrow", "selection"):
        return turned(item.box.corners, item.box.centre, item.angle) if item.angle else list(item.box.corners)
    points = _points(item)
    return (
        points[:-1] if item.type == "line" and len(points) > 3 and math.dist(points[0], points[-1]) <= _LOOP else None
    )
