"""draw.io: pages of cells in XML, each page plain or compressed."""

import base64
import html
import json
import math
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import SubElement

from layoutstudio.formats.common.pages import kit_for, pixels_per_unit, title_of
from layoutstudio.formats.common.shapes import (
    OPENING,
    ExportedShape,
    ImportedShape,
    assemble_layout,
    bounds_of_shapes,
    page_data,
    shapes_of,
    turned,
)
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import (
    MAX_DEPTH,
    MAX_FILE,
    Coordinate,
    checked,
    digits,
    number,
    parse_json,
    parse_xml,
    tag_of,
    xml_of,
)
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import KEY
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Layout

_POLYGON = "mxgraph.basic.polygon"
_WIDGETS = re.compile(r"mxgraph\.(mockup|android|ios7?(ui)?|bootstrap|gmdl)\.")  # shapes named for what they are
_PLAIN = ("rect", "rrect", "anchor")


class _DrawioCell(NamedTuple):
    """A cell with its text, its parsed style and our data."""

    node: Node
    value: str
    style: dict[str, str]
    metadata: str | None


def read(path: Path, job: Job) -> Pages:
    root, room = xml_of(path), MAX_FILE
    if root.tag not in ("mxfile", "mxGraphModel"):
        raise LayoutError(f"it starts with <{tag_of(root)}>, and a draw.io file starts with <mxfile>")
    if not (pages := root.findall("diagram") if root.tag == "mxfile" else [root]):
        raise LayoutError("there are no pages in it")
    for count, page in enumerate(pages, 1):
        with errors_naming(f"page {count}"):
            model = next(page.iter("mxGraphModel"), None)
            if model is None and (packed := (page.text or "").strip()):
                room -= len(data := _unpacked(packed, room))
                model = parse_xml(unquote_to_bytes(data))
            layout = _page(Node("mxGraphModel") if model is None else model, page.get("name"), job)
        yield f"page {count}", layout


def _unpacked(packed: str, room: int) -> bytes:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        data = inflater.decompress(base64.b64decode(packed), room + 1)
    except (ValueError, zlib.error) as error:
        raise LayoutError("its compressed data is damaged") from error
    if len(data) > room:
        raise LayoutError(f"the pages unpack to more than the limit of {MAX_FILE // 2**20} MB")
    if not inflater.eof:
        raise LayoutError("its compressed data is truncated")
    return data


def _page(model: Node, title: str | None, job: Job) -> Layout:
    cells, below = {}, dict[str | None, list[str]]()
    for place, outer in enumerate(model.findall("root/*")):
        if (node := outer if outer.tag == "mxCell" else outer.find("mxCell")) is not None:
            style = dict(part.partition("=")[::2] for part in node.get("style", "").split(";"))
            id = outer.get("id", "")
            id = f"{id} {place}" if id in cells else id
            cells[id] = _DrawioCell(node, outer.get("value") or outer.get("label", ""), style, outer.get(KEY))
    for id, cell in cells.items():
        below.setdefault(parent if (parent := cell.node.get("parent")) in cells else None, []).append(id)

    def walk(parent: str | None, within: Box, depth: int) -> Iterator[ImportedShape]:
        if depth > MAX_DEPTH:
            raise LayoutError(f"the cells are nested deeper than the limit of {MAX_DEPTH}")
        for id in below.get(parent, []):
            cell, box = cells[id], within
            if cell.node.get("visible") == "0":
                job.leave_out("hidden layer(s) or shape(s)")
                continue
            if cell.node.get("edge") == "1":
                job.leave_out("connector(s)")
                continue
            if cell.node.get("vertex") == "1":
                with errors_naming(f"cell {id[:40]!r}"):
                    box = _box(cell.node, within)
                    if "group" not in cell.style and (box.area or cell.metadata):
                        yield _found(cell, box)
            yield from walk(id, box, depth + 1)

    shapes = list(walk(None, Box(0, 0, 0, 0), 0))
    metadata = next((cells[id].metadata for id in below.get(None, [])), None)
    scale = number(model.get("pageScale", "1"), "pageScale")
    width, height = (
        scale * number(model.get(*side), side[0]) for side in (("pageWidth", "850"), ("pageHeight", "1100"))
    )
    paper, drawn = Box(0, 0, width, height), bounds_of_shapes(shapes)
    # People draw wherever there is room, and draw.io adds sheets as they go.
    canvas = paper if metadata or not drawn or paper.encloses(drawn) else drawn
    return assemble_layout(shapes, canvas, metadata, title)


def _box(node: Node, parent: Box) -> Box:
    if (geometry := node.find("mxGeometry")) is None:
        return Box(parent.x, parent.y, 0, 0)
    x, y, width, height = (number(geometry.get(name, "0"), name) for name in Box._fields)
    if geometry.get("relative") == "1":  # shares of the parent's size, and then an offset
        offset = geometry.find("mxPoint[@as='offset']")
        dx, dy = (0 if offset is None else number(offset.get(name, "0"), "an offset") for name in "xy")
        x, y = x * parent.width + dx, y * parent.height + dy
    return Box.between((parent.x + x, parent.y + y), (parent.x + x + width, parent.y + y + height))


def _found(cell: _DrawioCell, box: Box) -> ImportedShape:
    style, corners, words = cell.style, list(box.corners), cell.value
    shape = style.get("shape", "")
    if shape == _POLYGON and "polyCoords" in style:
        with errors_naming("polyCoords"):
            shares = checked(parse_json(style["polyCoords"]), list[tuple[Coordinate, Coordinate]])
        across, down = style.get("flipH") == "1", style.get("flipV") == "1"
        corners = [
            Box(0, 0, 1, 1).carry((1 - x if across else x, 1 - y if down else y), box) for x, y in shares
        ] or corners
    if angle := number(style.get("rotation") or "0", "the rotation"):
        corners = turned(corners, box.centre, math.radians(angle))
    if style.get("html") == "1":
        words = html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"(?i)<(br|/?(div|p|li|td|h\d))\b[^<>]*>", " ", words)))
    words, kind = " ".join(words.split()), None
    if "text" in style:
        kind = "text"
    elif "image" in style or shape == "image":
        kind = "image"
    elif _WIDGETS.match(shape) and (last := shape.rpartition(".")[2]) not in _PLAIN:
        kind = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", last).lower()
    return ImportedShape(
        corners, kind or words or None, words if kind else "", style.get("locked") == "1", cell.metadata, words
    )


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    file = Node("mxfile", host=KEY)
    for count, layout in enumerate(layouts, 1):
        kit = kit_for(layout, job)
        pixels = pixels_per_unit(layout, kit)
        page = SubElement(file, "diagram", id=f"layout-{count}", name=title_of(layout, count))
        size = {"pageWidth": digits(layout.width * pixels, 9), "pageHeight": digits(layout.height * pixels, 9)}
        root = SubElement(SubElement(page, "mxGraphModel", size, page="1", pageScale="1"), "root")
        metadata = roundtrip.as_text(page_data(layout, pixels))
        SubElement(SubElement(root, "object", {"id": "0", "label": "", KEY: metadata}), "mxCell")
        SubElement(root, "mxCell", {"id": "1", "parent": "0"})
        for id, shape in enumerate(shapes_of(layout, kit), 2):
            fields = {
                "id": str(id),
                "label": html.escape(shape.caption, False),
                KEY: roundtrip.as_text(shape.data(path)),
            }
            look = {"style": _style(shape), "vertex": "1", "parent": "1"}
            cell = SubElement(SubElement(root, "object", fields), "mxCell", look)
            box = {name: digits(value * pixels, 9) for name, value in shape.element.bounds._asdict().items()}
            SubElement(cell, "mxGeometry", {**box, "as": "geometry"})
    ElementTree.indent(file)
    return ElementTree.tostring(file, "utf-8") + b"\n"


def _style(shape: ExportedShape) -> str:
    element, colour = shape.element, shape.colour
    fill = {None: f"{colour};fillOpacity=13", OPENING: "#ffffff"}.get(shape.role, "none;strokeWidth=4")
    style = f"whiteSpace=wrap;html=1;strokeColor={colour};fontColor={colour};fillColor={fill};"
    if element.polygon:
        shares: list[Point] = [element.bounds.carry(corner, Box(0, 0, 1, 1)) for corner in element.polygon]
        style = f"shape={_POLYGON};polyCoords={json.dumps(shares, separators=(',', ':'))};polyline=0;{style}"
    return style + "locked=1;movable=0;resizable=0;rotatable=0;deletable=0;editable=0;" * element.locked
