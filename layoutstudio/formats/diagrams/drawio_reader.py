"""Reads draw.io: pages of cells in XML, each page plain or compressed."""

import base64
import html
import math
import re
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_to_bytes
from xml.etree.ElementTree import Element as Node

from layoutstudio.formats.common.imported_shapes import ImportedShape, assemble_layout, bounds_of_shapes
from layoutstudio.formats.common.shapes import turned
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import (
    MAX_DEPTH,
    MAX_FILE,
    Coordinate,
    checked,
    number,
    parse_json,
    parse_xml,
    tag_of,
    xml_of,
)
from layoutstudio.formats.native.roundtrip import KEY
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.groups import GROUP
from layoutstudio.layout.model import Layout

from .captions import shown_words

POLYGON = "mxgraph.basic.polygon"
PIECE = f"{KEY}Piece"  # the attribute of a text that is part of its parent's, with its marker
TAG_GROUP = f"{KEY}Tag"  # in the style of a group that only stands for its members' `group` tag
PAGE_LINK = "data:page/id,"
_WIDGETS = re.compile(r"mxgraph\.(mockup|android|ios7?(ui)?|bootstrap|gmdl)\.")  # shapes named for what they are
_PLAIN = ("rect", "rrect", "anchor")


class _DrawioCell(NamedTuple):
    """A cell with its text, its parsed style and our data."""

    node: Node
    value: str
    style: dict[str, str]
    metadata: str | None
    piece: str | None
    link: str | None  # the name of a page


def read(path: Path, job: Job) -> Pages:
    root, room = xml_of(path, job.encoding), MAX_FILE
    if root.tag not in ("mxfile", "mxGraphModel"):
        raise LayoutError(f"it starts with <{tag_of(root)}>, and a draw.io file starts with <mxfile>")
    if not (pages := root.findall("diagram") if root.tag == "mxfile" else [root]):
        raise LayoutError("there are no pages in it")
    names = {f"{PAGE_LINK}{page.get('id')}": page.get("name") for page in pages}
    for count, page in enumerate(pages, 1):
        with errors_naming(f"page {count}"):
            model = next(page.iter("mxGraphModel"), None)
            if model is None and (packed := (page.text or "").strip()):
                room -= len(data := _unpacked(packed, room))
                model = parse_xml(unquote_to_bytes(data))
            layout = _page(Node("mxGraphModel") if model is None else model, page.get("name"), names, job)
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


def _page(model: Node, title: str | None, links: Mapping[str, str | None], job: Job) -> Layout:
    cells, below = {}, dict[str | None, list[str]]()
    for place, outer in enumerate(model.findall("root/*")):
        if (node := outer if outer.tag == "mxCell" else outer.find("mxCell")) is not None:
            style = dict(part.partition("=")[::2] for part in node.get("style", "").split(";"))
            id = outer.get("id", "")
            id = f"{id} {place}" if id in cells else id
            value, link = outer.get("value") or outer.get("label", ""), links.get(outer.get("link", ""))
            cells[id] = _DrawioCell(node, value, style, outer.get(KEY), outer.get(PIECE), link)
    for id, cell in cells.items():
        below.setdefault(parent if (parent := cell.node.get("parent")) in cells else None, []).append(id)

    def walk(parent: str | None, within: Box, holder: str | None, depth: int) -> Iterator[ImportedShape]:
        """`holder` is the nearest cell above that becomes an element."""
        if depth > MAX_DEPTH:
            raise LayoutError(f"the cells are nested deeper than the limit of {MAX_DEPTH}")
        for id in below.get(parent, []):
            cell, box, inner = cells[id], within, holder
            if cell.node.get("visible") == "0":
                job.leave_out("hidden layer(s) or shape(s)")
                continue
            if cell.node.get("edge") == "1":
                job.leave_out("connector(s)")
                continue
            if cell.node.get("vertex") == "1" and cell.piece is None:
                children = [cells[child] for child in below.get(id, [])]
                with errors_naming(f"cell {id[:40]!r}"):
                    box = _box(cell.node, within)
                    if shape := _shape(cell, children, box, job):
                        yield shape._replace(key=(inner := id), parent=holder)
            if cell.node.get("collapsed") == "1" and not cell.metadata:
                job.leave_out("shape(s) in a collapsed container", len(below.get(id, [])))
            else:
                yield from walk(id, box, inner, depth + 1)

    shapes = list(walk(None, Box(0, 0, 0, 0), None, 0))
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


def _shape(cell: _DrawioCell, children: list[_DrawioCell], box: Box, job: Job) -> ImportedShape | None:
    """None for a cell that is no element, such as a group of one."""
    style, words, locked = cell.style, _words(cell), cell.style.get("locked") == "1"
    if cell.metadata:
        pieces = [(child.piece, _words(child)) for child in children if child.piece]
        return ImportedShape(_corners(style, box), locked=locked, data=cell.metadata, caption=words, pieces=pieces)
    if "group" in style:
        is_element = len(children) > 1 and TAG_GROUP not in style
        return ImportedShape(list(box.corners), GROUP, fields={"is_group": True}) if is_element else None
    if not box.area:
        return None
    kind, line = _kind(style), " ".join(words.split())
    fields: dict[str, Any] = {"link": cell.link}
    if text := (words or unquote(style.get("mainText", "")) if kind else shown_words(words, job)):
        fields |= {"text": text, **_text_fields(style)}
    return ImportedShape(_corners(style, box), kind or line or None, line if kind else "", locked, fields=fields)


def _corners(style: dict[str, str], box: Box) -> list[Point]:
    corners = list(box.corners)
    if style.get("shape") == POLYGON and "polyCoords" in style:
        with errors_naming("polyCoords"):
            shares = checked(parse_json(style["polyCoords"]), list[tuple[Coordinate, Coordinate]])
        across, down = style.get("flipH") == "1", style.get("flipV") == "1"
        flipped = ((1 - x if across else x, 1 - y if down else y) for x, y in shares)
        corners = [Box(0, 0, 1, 1).carry(share, box) for share in flipped] or corners
    if angle := number(style.get("rotation") or "0", "the rotation"):
        corners = turned(corners, box.centre, math.radians(angle))
    return corners


def _words(cell: _DrawioCell) -> str:
    """As plain text, with its line breaks."""
    words = cell.value
    if cell.style.get("html") == "1":
        words = re.sub(r"(?i)(</?(div|p|li|tr|h\d)\b[^<>]*>)+|<br\b[^<>]*>", "\n", re.sub(r"(?i)</td>", " ", words))
        words = html.unescape(re.sub(r"<[^<>]*>", "", words)).replace("\xa0", " ")
    return "\n".join(line.strip() for line in words.strip().split("\n"))


def _kind(style: dict[str, str]) -> str | None:
    """The label that its shape stands for."""
    shape = style.get("shape", "")
    if "text" in style:
        return "text"
    if "image" in style or shape == "image":
        return "image"
    if _WIDGETS.match(shape) and (last := shape.rpartition(".")[2]) not in _PLAIN:
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", last).lower()
    return None


def _text_fields(style: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {"align": style["align"]} if style.get("align") in ("left", "center", "right") else {}
    if re.fullmatch(r"[1-9]\d{0,3}(\.\d+)?", size := style.get("fontSize", "")):
        fields["text_size"] = float(size)
    if style.get("fontStyle") in ("1", "3", "5", "7"):  # the lowest bit
        fields["bold"] = True
    return fields
