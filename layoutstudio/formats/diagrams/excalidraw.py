"""Excalidraw: a JSON scene, in which each frame is a layout."""

import math
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from layoutstudio.formats.common.pages import kit_for, pixels_per_unit, title_of
from layoutstudio.formats.common.shapes import (
    OPENING,
    OUTLINE,
    ExportedShape,
    ImportedShape,
    assemble_layout,
    bounds_of_shapes,
    middle_of,
    page_data,
    shapes_of,
    turned,
)
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import Coordinate, checked, json_bytes, parse_json, short, text_of
from layoutstudio.formats.native.roundtrip import KEY, Record
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Layout
from layoutstudio.layout.text.font import text_width

GAP = 100  # between frames
LINE_HEIGHT = 1.25
_CAPTION = "caption"  # our data on the text of a polygon, to which Excalidraw cannot bind it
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
        return " ".join((self.original_text or self.text or "").split())


class _ExcalidrawScene(msgspec.Struct):
    """The top level of the file."""

    elements: list[dict[str, Any]]


def read(path: Path, job: Job) -> Pages:
    items: list[_ExcalidrawItem] = []
    for number, record in enumerate(checked(parse_json(text_of(path)), _ExcalidrawScene).elements, 1):
        with errors_naming(f"element {number}"):
            items += [] if record.get("isDeleted") else [checked(record, _ExcalidrawItem)]
    frames = {item.id: item for item in items if item.type in _FRAMES}
    pages = defaultdict[str | None, list[ImportedShape]](list)
    for item, shape in _shapes(items, job):
        pages[item.frame_id if item.frame_id in frames else None].append(shape)
    for number, frame in enumerate(frames.values(), 1):
        with errors_naming(f"frame {number}"):
            layout = assemble_layout(pages[frame.id], frame.box, frame.metadata, frame.name)
        yield f"frame {number}", layout
    if frames and all(shape.label == "text" and shape.name for shape in pages[None]):
        job.leave_out("text(s) outside the frames", len(pages[None]))
    elif canvas := bounds_of_shapes(pages[None]):
        yield "outside the frames" * bool(frames), assemble_layout(pages[None], canvas)
    else:
        raise LayoutError("there are no shapes in it")


def _shapes(items: list[_ExcalidrawItem], job: Job) -> Iterator[tuple[_ExcalidrawItem, ImportedShape]]:
    ids = {item.id for item in items}
    bound = {item.container_id: item.words for item in items if item.container_id in ids}
    grouped = {item.group_ids[0]: item.words for item in items if item.metadata == _CAPTION and item.group_ids}
    for item in items:
        if item.type in _FRAMES or item.container_id in ids or item.metadata == _CAPTION:
            continue
        if (corners := _corners(item)) is None:
            job.leave_out("arrow(s)" if item.type == "arrow" else "line(s) or scribble(s)")
            continue
        caption = bound.get(item.id) or (grouped.get(item.group_ids[0]) if item.group_ids and item.metadata else None)
        yield (
            item,
            ImportedShape(corners, caption or _LABELS.get(item.type), item.words, item.locked, item.metadata, caption),
        )


def _corners(item: _ExcalidrawItem) -> list[Point] | None:
    corners = list(item.box.corners)
    if item.type in ("line", "arrow", "freedraw", "draw", "selection"):
        corners = [(item.x + point[0], item.y + point[1]) for point in item.points if len(point) > 1]
        if item.type != "line" or len(corners) < 4 or math.dist(corners[0], corners.pop()) > _LOOP:
            return None
    return turned(corners, Box.of(corners).centre, item.angle) if item.angle else corners


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    items, left = [], 0
    for number, layout in enumerate(layouts, 1):
        kit, id = kit_for(layout, job), f"layout-{number}"
        pixels = pixels_per_unit(layout, kit)
        frame = Box(left, 0, layout.width * pixels, layout.height * pixels)
        for count, shape in enumerate(shapes_of(layout, kit), 1):
            corners = [(left + x * pixels, y * pixels) for x, y in shape.element.corners]
            items += [item | {"frameId": id} for item in _items(shape, corners, f"{id}-{count}", path)]
        # A frame comes after its contents.
        metadata = {KEY: page_data(layout, pixels)}
        items.append(_item("frame", id, frame, "#bbbbbb", name=title_of(layout, number), customData=metadata))
        left = math.ceil(frame.right) + GAP
    state = {"viewBackgroundColor": "#ffffff"}
    return json_bytes(
        {"type": "excalidraw", "version": 2, "source": KEY, "elements": items, "appState": state, "files": {}}
    )


def _item(kind: str, id: str, box: Box, colour: str, **fields: Any) -> Record:
    stroke = {"strokeColor": colour, "strokeWidth": 1, "strokeStyle": "solid", "roughness": 0, "roundness": None}
    return {
        **{"id": id, "type": kind, "angle": 0},
        **{name: short(value, 9) for name, value in box._asdict().items()},
        **{"backgroundColor": "transparent", "fillStyle": "solid", "opacity": 100, **stroke},
        **{"seed": zlib.crc32(id.encode()) >> 1, "version": 1, "versionNonce": 0, "updated": 1, "isDeleted": False},
        **{"groupIds": [], "frameId": None, "boundElements": None, "link": None, "locked": False},
        **fields,
    }


def _items(shape: ExportedShape, corners: list[Point], id: str, path: Path) -> list[Record]:
    box, element = Box.of(corners), shape.element
    fill = {None: f"{shape.colour}22", OPENING: "#ffffff"}.get(shape.role, "transparent")
    item = _item(
        "rectangle",
        id,
        box,
        shape.colour,
        backgroundColor=fill,
        locked=element.locked,
        customData={KEY: shape.data(path)},
    )
    if shape.role == OUTLINE:
        item["strokeWidth"] = 4
    if element.polygon:
        x, y = corners[0]
        points = [[short(px - x, 9), short(py - y, 9)] for px, py in (*corners, corners[0])]
        item |= {"type": "line", "x": short(x, 9), "y": short(y, 9), "points": points, "polygon": True}
        item |= dict.fromkeys(("startBinding", "endBinding", "startArrowhead", "endArrowhead"))
    if not shape.caption:
        return [item]
    # Excalidraw grows a box whose text does not fit inside 5 pixels of padding.
    ems = text_width(shape.caption, 1) or 1
    size = max(math.floor(min(16, (box.height - 10) / LINE_HEIGHT, (box.width - 10) / ems)), 4)
    (x, y), width, height = middle_of(corners), ems * size, LINE_HEIGHT * size
    text = _item(
        "text", f"{id}-text", Box(x - width / 2, y - height / 2, width, height), shape.colour, locked=element.locked
    )
    text |= {"text": shape.caption, "originalText": shape.caption, "fontSize": size, "fontFamily": 2}
    text |= {"textAlign": "center", "verticalAlign": "middle", "lineHeight": LINE_HEIGHT, "autoResize": True}
    if element.polygon:
        group = {"groupIds": [f"{id}-group"]}
        return [item | group, text | group | {"containerId": None, "customData": {KEY: _CAPTION}}]
    return [item | {"boundElements": [{"id": text["id"], "type": "text"}]}, text | {"containerId": id}]
