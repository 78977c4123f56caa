"""Reads draw.io: pages of cells in XML, each page plain or compressed."""

import base64
import re
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element as Node

from layoutstudio.formats.common.imported_shapes import ImportedShape
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.formats.io.parsing import MAX_DEPTH, MAX_FILE, number, parse_xml, tag_of, xml_of
from layoutstudio.formats.native.roundtrip import KEY
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box

from .captions import is_wireframe
from .drawio_shapes import DrawioCell, drawn_cell
from .drawn_shape import DrawnShape
from .pages import bounds_of, page_layout

PIECE = f"{KEY}Piece"  # the attribute of a text that is part of its parent's, with its marker
PAGE_LINK = "data:page/id,"
_MOST_PLACEHOLDERS = 20  # in one label


class _DrawioPage(NamedTuple):
    """A page's shapes, its canvas and our data."""

    shapes: list[DrawnShape]
    canvas: Box
    metadata: str | None


def read(path: Path, job: Job) -> Pages:
    root, room = xml_of(path, job.encoding), MAX_FILE
    if root.tag not in ("mxfile", "mxGraphModel"):
        raise LayoutError(f"it starts with <{tag_of(root)}>, and a draw.io file starts with <mxfile>")
    if not (pages := root.findall("diagram") if root.tag == "mxfile" else [root]):
        raise LayoutError("there are no pages in it")
    names = {f"{PAGE_LINK}{page.get('id')}": page.get("name") for page in pages}
    found = list[_DrawioPage]()
    for count, page in enumerate(pages, 1):
        with errors_naming(f"page {count}"):
            model = next(page.iter("mxGraphModel"), None)
            if model is None and (packed := (page.text or "").strip()):
                room -= len(data := _unpacked(packed, room))
                model = parse_xml(unquote_to_bytes(data))
            found.append(_page(Node("mxGraphModel") if model is None else model, names, job))
    as_wireframe = is_wireframe([each for shapes, _, metadata in found if not metadata for each in shapes], job)
    for count, (page, (shapes, canvas, metadata)) in enumerate(zip(pages, found, strict=True), 1):
        with errors_naming(f"page {count}"):
            layout = page_layout(shapes, canvas, metadata, page.get("name"), as_wireframe, nests=True, job=job)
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


def _cells(model: Node, links: Mapping[str, str | None]) -> dict[str, DrawioCell]:
    cells = dict[str, DrawioCell]()
    for place, outer in enumerate(model.findall("root/*")):
        if (node := outer if outer.tag == "mxCell" else outer.find("mxCell")) is not None:
            style = dict(part.strip().partition("=")[::2] for part in node.get("style", "").split(";"))
            id, link = outer.get("id", ""), links.get(outer.get("link", ""))
            cell = DrawioCell(node, _value(outer), style, outer.get(KEY), outer.get(PIECE), link)
            cells[f"{id} {place}" if id in cells else id] = cell
    return cells


def _value(outer: Node) -> str:
    """With the cell's own fields in place of `%field%`."""
    value = outer.get("value") or outer.get("label", "")
    if outer.get("placeholders") != "1":
        return value
    return re.sub(r"%([^%\s]{1,80})%", lambda found: outer.get(found[1], found[0]), value, count=_MOST_PLACEHOLDERS)


def _page(model: Node, links: Mapping[str, str | None], job: Job) -> _DrawioPage:
    cells, below = _cells(model, links), dict[str | None, list[str]]()
    for id, cell in cells.items():
        below.setdefault(parent if (parent := cell.node.get("parent")) in cells else None, []).append(id)

    def count_in(parent: str) -> int:
        """The shapes and connectors in it, however deep."""
        inside = list(below.get(parent, []))
        for id in inside:
            inside += below.get(id, [])
        return len(inside)

    def walk(parent: str | None, within: Box, holder: str | None, depth: int) -> Iterator[DrawnShape]:
        """`holder` is the nearest cell above that becomes an element."""
        if depth > MAX_DEPTH:
            raise LayoutError(f"the cells are nested deeper than the limit of {MAX_DEPTH}")
        for id in below.get(parent, []):
            cell, box, inner = cells[id], within, holder
            if cell.node.get("visible") == "0":
                job.leave_out("hidden layer(s) or shape(s)")
                continue
            with errors_naming(f"cell {id[:40]!r}"):
                if cell.node.get("edge") == "1":
                    each = _loose_line(cell, within)
                    job.leave_out("connector(s)", each is None)
                elif cell.node.get("vertex") == "1" and cell.piece is None:
                    box = _box(cell.node, within)
                    each = drawn_cell(cell, [cells[child] for child in below.get(id, [])], box, job)
                else:
                    each = None
            if each:
                each.shape = each.shape._replace(key=(inner := id), parent=holder)
                yield each
            if cell.node.get("collapsed") == "1" and not cell.metadata:
                job.leave_out("shape(s) in a collapsed container", count_in(id))
            elif cell.node.get("edge") != "1":
                yield from walk(id, box, inner, depth + 1)

    walked = {each.shape.key: each for each in walk(None, Box(0, 0, 0, 0), None, 0)}
    shapes = [walked[id] for id in cells if id in walked]
    metadata = next((cells[id].metadata for id in below.get(None, [])), None)
    scale = number(model.get("pageScale", "1"), "pageScale")
    width, height = (
        scale * number(model.get(*side), side[0]) for side in (("pageWidth", "850"), ("pageHeight", "1100"))
    )
    paper, drawn = Box(0, 0, width, height), bounds_of(shapes)
    # People draw wherever there is room, and draw.io adds sheets as they go.
    canvas = paper if metadata or not drawn or paper.encloses(drawn) else drawn
    return _DrawioPage(shapes, canvas, metadata)


def _loose_line(cell: DrawioCell, parent: Box) -> DrawnShape | None:
    """An edge that joins nothing and has no head may be a divider, or cross a box."""
    ends = [cell.node.find(f"mxGeometry/mxPoint[@as='{end}Point']") for end in ("source", "target")]
    points = [(number(end.get("x", "0"), "x"), number(end.get("y", "0"), "y")) for end in ends if end is not None]
    is_joined = cell.node.get("source") or cell.node.get("target")
    if len(points) < 2 or is_joined or cell.value or cell.style.get("endArrow") != "none":
        return None
    corners = [(parent.x + x, parent.y + y) for x, y in points]
    return DrawnShape(ImportedShape(corners), "line", left_out_as="connector(s)")


def _box(node: Node, parent: Box) -> Box:
    if (geometry := node.find("mxGeometry")) is None:
        return Box(parent.x, parent.y, 0, 0)
    x, y, width, height = (number(geometry.get(name, "0"), name) for name in Box._fields)
    if geometry.get("relative") == "1":  # shares of the parent's size, and then an offset
        offset = geometry.find("mxPoint[@as='offset']")
        dx, dy = (0 if offset is None else number(offset.get(name, "0"), "an offset") for name in "xy")
        x, y = x * parent.width + dx, y * parent.height + dy
    return Box.between((parent.x + x, parent.y + y), (parent.x + x + width, parent.y + y + height))
