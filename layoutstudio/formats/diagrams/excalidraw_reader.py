"""Reads Excalidraw: a JSON scene, in which each frame is a layout."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from layoutstudio.formats.common.imported_shapes import ImportedShape, assemble_layout, bounds_of_shapes
from layoutstudio.formats.common.shapes import turned
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import Coordinate, check_count, checked, parse_json, text_of
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import KEY
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.groups import GROUP
from layoutstudio.layout.tree import MAX_DEPTH

from .captions import shown_words

# Our data on items that belong to the shape that they are innermost grouped with:
POLYGON_CAPTION = "caption"  # Excalidraw cannot bind text to a polygon
PIECE = "piece"  # a part of its text, followed by its marker
OUR_GROUP = "layout-"  # how the ids of the groups that we write begin
_HOLDERS = ("rectangle", "image")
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
    pages = defaultdict[str | None, list[tuple[_ExcalidrawItem, ImportedShape]]](list)
    for item, shape in _shapes(items, job):
        pages[item.frame_id if item.frame_id in frames else None].append((item, shape))
    loose = _nested(pages[None])
    for number, frame in enumerate(frames.values(), 1):
        with errors_naming(f"frame {number}"):
            layout = assemble_layout(_nested(pages[frame.id]), frame.box, frame.metadata, frame.name)
        yield f"frame {number}", layout
    if frames and all(shape.label == "text" and shape.name for _, shape in pages[None]):
        job.leave_out("text(s) outside the frames", len(pages[None]))
    elif canvas := bounds_of_shapes(loose):
        yield "outside the frames" * bool(frames), assemble_layout(loose, canvas)
    else:
        raise LayoutError("there are no shapes in it")


def _shapes(items: list[_ExcalidrawItem], job: Job) -> Iterator[tuple[_ExcalidrawItem, ImportedShape]]:
    ids, attached = {item.id for item in items}, defaultdict[str, list[_ExcalidrawItem]](list)
    bound = {item.container_id: item for item in items if item.container_id in ids}
    for item in (item for item in items if item.is_attached and item.group_ids):
        attached[item.group_ids[0]].append(item)
    for item in items:
        if item.type in _FRAMES or item.container_id in ids or item.is_attached:
            continue
        text = item if item.type == "text" else bound.get(item.id)
        if (corners := _corners(item)) is None:
            job.leave_out("arrow(s)" if item.type == "arrow" else "line(s) or scribble(s)")
        elif item.metadata is None:
            yield item, _foreign_shape(item, text, corners, job)
        else:
            parts = attached.get(item.group_ids[0], []) if item.group_ids else []
            text = text or next((part for part in parts if part.metadata == POLYGON_CAPTION), None)
            pieces = [(part.metadata.removeprefix(f"{PIECE} "), part.words) for part in parts]
            caption = text.words if text else None
            yield item, ImportedShape(corners, locked=item.locked, data=item.metadata, caption=caption, pieces=pieces)


def _foreign_shape(
    item: _ExcalidrawItem, text: _ExcalidrawItem | None, corners: list[Point], job: Job
) -> ImportedShape:
    """Bound text is its label, as well as its words."""
    line, fields = " ".join(text.words.split()) if text else "", dict[str, Any]()
    if text and (words := text.words if text is item else shown_words(text.words, job)):
        fields["text"] = words
        fields |= {"text_size": text.font_size} if text.font_size and text.font_size > 0 else {}
        fields |= {"align": text.text_align} if text.text_align in ("left", "center", "right") else {}
    if text is item:
        return ImportedShape(corners, "text", line, item.locked, fields=fields)
    return ImportedShape(corners, line or _LABELS.get(item.type), "", item.locked, fields=fields)


def _nested(found: list[tuple[_ExcalidrawItem, ImportedShape]]) -> list[ImportedShape]:
    """Adds the groups that people made. Excalidraw has no containers, so a rectangle holds what was drawn on it."""
    check_count(sum(shape.data is None for _, shape in found))
    records = [roundtrip.parse_metadata(shape.data) for _, shape in found]
    parents = {str(r.get("parent")) for r in records if roundtrip.is_version_2(r) and "parent" in r}
    paths = [
        () if roundtrip.is_version_2(r) and ("parent" in r or str(r.get("id")) in parents) else _group_path(item)
        for (item, _), r in zip(found, records, strict=True)
    ]  # our own data nests those
    sizes = Counter(group for path in paths for group in path)
    paths = [tuple(group for group in path if sizes[group] > 1) for path in paths]
    holders = _holders(found, paths)
    shapes, begun = list[ImportedShape](), set[str]()
    for place, ((_, shape), path) in enumerate(zip(found, paths, strict=True)):
        for above, group in zip((None, *path), path, strict=False):
            if group not in begun:  # its box is fitted to its members later
                begun.add(group)
                shapes.append(ImportedShape(shape.corners, GROUP, fields={"is_group": True}, key=group, parent=above))
        shapes.append(shape._replace(key=place, parent=holders.get(place, path[-1] if path else None)))
    return shapes


def _group_path(item: _ExcalidrawItem) -> tuple[str, ...]:
    """The outermost first."""
    return tuple(dict.fromkeys(id for id in reversed(item.group_ids[:MAX_DEPTH]) if not id.startswith(OUR_GROUP)))


def _holders(found: list[tuple[_ExcalidrawItem, ImportedShape]], paths: list[tuple[str, ...]]) -> dict[int, int]:
    """For each shape that we did not write, the smallest rectangle behind it, around it and in the same group."""
    edges = np.array([Box.of(shape.corners).edges for _, shape in found], float).reshape(-1, 4)
    areas, numbers = (edges[:, 2:] - edges[:, :2]).prod(1), {path: number for number, path in enumerate(paths)}
    groups = np.array([numbers[path] for path in paths])
    can_hold = np.array([item.type in _HOLDERS and not item.angle for item, _ in found], bool)
    holders = {}
    for place in (place for place, (_, shape) in enumerate(found) if shape.data is None):
        own, behind = edges[place], edges[:place]
        around = (behind[:, :2] <= own[:2] + 1).all(1) & (behind[:, 2:] >= own[2:] - 1).all(1)
        fitting = around & can_hold[:place] & (groups[:place] == groups[place]) & (areas[:place] > areas[place])
        if fitting.any():
            holders[place] = int(np.where(fitting, areas[:place], np.inf).argmin())
    return holders


def _corners(item: _ExcalidrawItem) -> list[Point] | None:
    corners = list(item.box.corners)
    if item.type in ("line", "arrow", "freedraw", "draw", "selection"):
        corners = [(item.x + point[0], item.y + point[1]) for point in item.points if len(point) > 1]
        if item.type != "line" or len(corners) < 4 or math.dist(corners[0], corners.pop()) > _LOOP:
            return None
    return turned(corners, Box.of(corners).centre, item.angle) if item.angle else corners
