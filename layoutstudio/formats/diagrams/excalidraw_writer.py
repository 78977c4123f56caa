"""Writes Excalidraw: a frame for each layout, with each container and all that it holds as a group."""

import hashlib
import itertools
import math
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from layoutstudio.drawing.surface import Ink
from layoutstudio.formats.common.exported_shapes import opening_shapes, outline_shapes, page_data
from layoutstudio.formats.common.nesting import ExportNode, export_tree
from layoutstudio.formats.common.pages import kit_for, pixels_per_unit, title_of
from layoutstudio.formats.common.recording import TextMark
from layoutstudio.formats.common.shapes import middle_of
from layoutstudio.formats.common.svg_surface import css_colour
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import json_bytes, short, xml_safe
from layoutstudio.formats.native.roundtrip import KEY, Record
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout
from layoutstudio.layout.text.font import text_width
from layoutstudio.layout.text.wrapping import TextBlock, paragraphs
from layoutstudio.layout.tree import Tree

from .excalidraw_reader import OUR_GROUP, PIECE, POLYGON_CAPTION
from .looks import DiagramLook, DiagramLooks

GAP = 100  # between frames
LINE_HEIGHT = 1.25  # of a name or a label
HELVETICA = 2  # Excalidraw's number for it


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    items, files, left = list[Record](), dict[str, Record](), 0
    for number, layout in enumerate(layouts, 1):
        kit, id = kit_for(layout, job), f"{OUR_GROUP}{number}"
        pixels = pixels_per_unit(layout, kit)
        page = _ExcalidrawFrame(id, DiagramLooks(layout, kit, pixels, images_take_captions=False), files, path)
        page.add_all(layout)
        items += [item | {"x": short(item["x"] + left, 9), "frameId": id} for item in page.items]
        # A frame comes after its contents, and the groups are listed by their places among those.
        metadata = {KEY: page_data(layout.with_elements(Tree(layout.elements).preorder()), pixels)}
        frame = Box(left, 0, layout.width * pixels, layout.height * pixels)
        items.append(_item("frame", id, frame, Ink("#bbbbbb"), name=title_of(layout, number), customData=metadata))
        left = math.ceil(frame.right) + GAP
    scene = {"type": "excalidraw", "version": 2, "source": KEY, "elements": items}
    return json_bytes(scene | {"appState": {"viewBackgroundColor": "#ffffff"}, "files": files})


class _ExcalidrawFrame:
    """Gathers the items of one page, measured from its corner."""

    def __init__(self, id: str, looks: DiagramLooks, files: dict[str, Record], path: Path) -> None:
        self.items: list[Record] = []
        self._looks, self._files, self._path = looks, files, path
        self._ids = (f"{id}-{number}" for number in itertools.count(1))

    def add_all(self, layout: Layout) -> None:
        for shape in outline_shapes(layout):
            self._add_shape(self._looks.plain(shape), next(self._ids), [])
        for node in export_tree(layout):
            self._add_node(node, [])
        for shape in opening_shapes(layout):
            self._add_shape(self._looks.plain(shape), next(self._ids), [])

    def _add_node(self, node: ExportNode, groups: list[str]) -> None:
        """`groups` are those around it, the innermost first."""
        id = next(self._ids)
        groups = [f"{id}-tree", *groups] if node.children else groups
        if not node.element.is_group:
            self._add_shape(self._looks.of(node.element), id, groups, bool(node.children))
        for child in node.children:
            self._add_node(child, groups)

    def _add_shape(self, look: DiagramLook, id: str, groups: list[str], has_children: bool = False) -> None:
        element = look.shape.element
        mark = look.words or (_plain_caption(look, has_children) if look.caption else None)
        items = self._shape_items(look, mark, id)
        main = next(item for item in items if item["id"] == id)
        main["customData"] = {KEY: look.data(self._path)}
        for number, (piece, marker) in enumerate(look.pieces, 1):
            data = {KEY: f"{PIECE} {marker or ''}".strip()}
            items.append(_text(f"{id}-piece-{number}", piece, xml_safe(piece.block.text), customData=data))
        if any("customData" in item for item in items if item is not main):
            groups = [f"{id}-group", *groups]
        self.items += [item | {"groupIds": groups, "locked": element.locked} for item in items]

    def _shape_items(self, look: DiagramLook, mark: TextMark | None, id: str) -> list[Record]:
        """The one with this id is the element itself."""
        if look.image:
            return [self._image(look.image, id, look.box)]
        if mark and not (look.fill or look.line) and _fills(mark, look.box):
            return [_text(id, mark, look.caption, look.box)]
        shape = _polygon(look, id) if look.shape.element.polygon else _rectangle(look, id)
        if mark is None:
            return [shape]
        if look.shape.element.polygon:
            return [shape, _text(f"{id}-text", mark, look.caption, customData={KEY: POLYGON_CAPTION})]
        text = _text(f"{id}-text", mark, look.caption, containerId=id)
        if abs(mark.box.centre[1] - look.box.centre[1]) < 2:
            text["verticalAlign"] = "middle"
        return [shape | {"boundElements": [{"id": text["id"], "type": "text"}]}, text]

    def _image(self, data: str, id: str, box: Box) -> Record:
        name = hashlib.sha1(data.encode(), usedforsecurity=False).hexdigest()
        self._files[name] = {"id": name, "mimeType": "image/svg+xml", "dataURL": data, "created": 1}
        return _item("image", id, box, None, fileId=name, status="saved", scale=[1, 1])


def _colour(ink: Ink | None) -> str:
    return "transparent" if ink is None else css_colour(ink)


def _item(kind: str, id: str, box: Box, line: Ink | None, **fields: Any) -> Record:
    stroke = {"strokeColor": _colour(line), "strokeWidth": (line and line.width) or 1, "strokeStyle": "solid"}
    return {
        **{"id": id, "type": kind, "angle": 0},
        **{name: short(value, 9) for name, value in box._asdict().items()},
        **{"backgroundColor": "transparent", "fillStyle": "solid", "opacity": 100, "roughness": 0, "roundness": None},
        **{"seed": zlib.crc32(id.encode()) >> 1, "version": 1, "versionNonce": 0, "updated": 1, "isDeleted": False},
        **{"groupIds": [], "frameId": None, "boundElements": None, "link": None, "locked": False},
        **stroke,
        **fields,
    }


def _rectangle(look: DiagramLook, id: str) -> Record:
    roundness = {"type": 3, "value": short(look.radius, 2)} if look.radius else None
    kind = "ellipse" if look.radius and look.radius >= max(look.box[2:]) / 2 else "rectangle"
    return _item(kind, id, look.box, look.line, backgroundColor=_colour(look.fill), roundness=roundness)


def _corners(look: DiagramLook) -> list[tuple[float, float]]:
    element = look.shape.element
    return [element.bounds.carry(corner, look.box) for corner in element.corners]


def _polygon(look: DiagramLook, id: str) -> Record:
    corners = _corners(look)
    x, y = corners[0]
    points = [[short(px - x, 9), short(py - y, 9)] for px, py in (*corners, corners[0])]
    item = _rectangle(look, id) | {"type": "line", "x": short(x, 9), "y": short(y, 9), "points": points}
    return item | {"polygon": True} | dict.fromkeys(("startBinding", "endBinding", "startArrowhead", "endArrowhead"))


def _fills(mark: TextMark, box: Box) -> bool:
    """Whether words that start at the top of the box lie where the canvas has them."""
    edge = {"left": box.x, "center": box.centre[0], "right": box.right}[mark.align]
    return abs(mark.x - edge) < 1 and abs(mark.top - box.y) <= 3


def _plain_caption(look: DiagramLook, at_top: bool) -> TextMark:
    """Excalidraw grows a box whose text does not fit inside 5 pixels of padding."""
    box, lines = look.box, tuple(paragraphs(look.caption))
    ems = max(text_width(line, 1) for line in lines) or 1
    size = max(math.floor(min(16, (box.height - 10) / LINE_HEIGHT / len(lines), (box.width - 10) / ems)), 4)
    block, (x, y) = TextBlock(lines, size, LINE_HEIGHT * size, look.caption), middle_of(_corners(look))
    return TextMark(block, x, box.y + 5 if at_top else y - block.height / 2, Ink(look.shape.colour), False, "center")


def _text(id: str, mark: TextMark, words: str, box: Box | None = None, **fields: Any) -> Record:
    """`words` are as they were before wrapping."""
    block = mark.block
    own = {"text": xml_safe("\n".join(block.lines)), "originalText": words, "containerId": None}
    font = {"fontFamily": HELVETICA, "fontSize": short(block.size, 2), "lineHeight": short(block.pitch / block.size, 3)}
    placing = {"textAlign": mark.align, "verticalAlign": "top", "autoResize": box is None}
    return {**_item("text", id, box or mark.box, mark.ink), **own, **font, **placing, **fields}
