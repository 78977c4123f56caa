"""Writes draw.io: a page for each layout, with each element's cell inside its parent's."""

import html
import itertools
import json
from collections.abc import Mapping, Sequence
from operator import itemgetter
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import SubElement

from layoutstudio.drawing.surface import Ink
from layoutstudio.formats.common.exported_shapes import opening_shapes, outline_shapes, page_data
from layoutstudio.formats.common.nesting import ExportNode, export_tree
from layoutstudio.formats.common.pages import kit_for, page_places, pixels_per_unit, title_of
from layoutstudio.formats.common.recording import TextMark
from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import digits, xml_safe
from layoutstudio.formats.native import roundtrip
from layoutstudio.formats.native.roundtrip import KEY
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Layout

from .drawio_reader import PAGE_LINK, PIECE
from .drawio_shapes import POLYGON, TAG_GROUP
from .looks import DiagramLook, DiagramLooks

_LOCKED = "locked=1;movable=0;resizable=0;rotatable=0;deletable=0;editable=0;"


def write(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    file = Node("mxfile", host=KEY)
    links = {name: f"{PAGE_LINK}layout-{place + 1}" for name, place in page_places(layouts).items()}
    for number, layout in enumerate(layouts, 1):
        kit = kit_for(layout, job)
        pixels = pixels_per_unit(layout, kit)
        page = SubElement(file, "diagram", id=f"layout-{number}", name=title_of(layout, number))
        size = {"pageWidth": digits(layout.width * pixels, 9), "pageHeight": digits(layout.height * pixels, 9)}
        root = SubElement(SubElement(page, "mxGraphModel", size, page="1", pageScale="1"), "root")
        metadata = roundtrip.as_text(page_data(layout, pixels, roundtrip.GROUPS))
        SubElement(SubElement(root, "object", {"id": "0", "label": "", KEY: metadata}), "mxCell")
        SubElement(root, "mxCell", {"id": "1", "parent": "0"})
        _DrawioCells(root, DiagramLooks(layout, kit, pixels, images_take_captions=True), links, path).add_all(layout)
    ElementTree.indent(file)
    return ElementTree.tostring(file, "utf-8") + b"\n"


class _DrawioCells:
    """Adds the cells of one page."""

    def __init__(self, root: Node, looks: DiagramLooks, links: Mapping[str | None, str], path: Path) -> None:
        self._root, self._looks, self._links, self._path = root, looks, links, path
        self._ids = map(str, itertools.count(2))

    def add_all(self, layout: Layout) -> None:
        origin = Box(0, 0, 0, 0)
        for shape in outline_shapes(layout):
            self._add_shape(self._looks.plain(shape), "1", origin)
        places, first = {element.key: place for place, element in enumerate(layout.elements)}, len(self._root)
        ranks = [rank for node in export_tree(layout) for rank in self._add_node(node, "1", origin, places, 0)]
        # The cells go in the layout's own order, so that it comes back, except that none precedes its parent.
        self._root[first:] = [
            cell for _, cell in sorted(zip(ranks, self._root[first:], strict=True), key=itemgetter(0))
        ]
        for shape in opening_shapes(layout):
            self._add_shape(self._looks.plain(shape), "1", origin)

    def _add_node(self, node: ExportNode, parent: str, outer: Box, places: Mapping[int, int], rank: int) -> list[int]:
        """Gives the rank in the file of each cell that it adds. `rank` is its parent's."""
        look, before = self._looks.of(node.element), len(self._root)
        rank = max(rank, places[(node.children[0] if node.is_tag else node).element.key])
        if node.is_tag:
            id = self._add_cell({"label": ""}, f"group;{TAG_GROUP}=1;", look.box, parent, outer)
        else:
            id = self._add_shape(look, parent, outer, bool(node.children))
        own = [rank] * (len(self._root) - before)
        return own + [each for child in node.children for each in self._add_node(child, id, look.box, places, rank)]

    def _add_shape(self, look: DiagramLook, parent: str, outer: Box, has_children: bool = False) -> str:
        """The nesting says who its parent is, so that regrouping in draw.io counts."""
        element, data = look.shape.element, look.data(self._path)
        if roundtrip.is_version_2(data):
            data.pop("parent", None)
        fields = {"label": _as_html(look.caption), KEY: roundtrip.as_text(data)}
        fields |= {"link": self._links[element.link]} if element.link in self._links else {}
        style = "group;" if element.is_group else _style(look, has_children)
        id = self._add_cell(fields, style + _LOCKED * element.locked, look.box, parent, outer)
        for mark, marker in look.pieces:
            style = f"text;html=1;part=1;connectable=0;verticalAlign=middle;{_font_style(mark)}"
            style += "whiteSpace=wrap;" * (len(mark.block.lines) > 1)
            self._add_cell({"label": _as_html(mark.block.text), PIECE: marker or ""}, style, mark.box, id, look.box)
        return id

    def _add_cell(self, fields: dict[str, str], style: str, box: Box, parent: str, outer: Box) -> str:
        holder = SubElement(self._root, "object", {"id": (id := next(self._ids)), **fields})
        cell = SubElement(holder, "mxCell", {"style": style, "vertex": "1", "parent": parent})
        sides = {name: digits(value, 9) for name, value in box.moved(-outer.x, -outer.y)._asdict().items()}
        SubElement(cell, "mxGeometry", {**sides, "as": "geometry"})
        return id


def _as_html(words: str) -> str:
    return html.escape(xml_safe(words), False).replace("\n", "<br>")


def _paint(name: str, ink: Ink | None) -> str:
    if ink is None:
        return f"{name}Color=none;"
    return f"{name}Color={ink.colour};" + f"{name}Opacity={round(100 * ink.alpha)};" * (ink.alpha < 1)


def _font_style(mark: TextMark) -> str:
    font = f"fontSize={digits(mark.block.size, 2)};fontStyle={int(mark.bold)};fontColor={mark.ink.colour};"
    return f"{font}align={mark.align};spacing=0;"


def _style(look: DiagramLook, has_children: bool) -> str:
    element, box, words = look.shape.element, look.box, look.words
    style = "html=1;" + "container=1;collapsible=0;recursiveResize=0;" * (has_children or bool(look.pieces))
    if look.image:  # a semicolon would end the value, and draw.io knows to put it back
        style += f"shape=image;imageAspect=0;image={look.image.replace(';base64', '')};"
    elif element.polygon:
        shares = [element.bounds.carry(corner, Box(0, 0, 1, 1)) for corner in element.polygon]
        style += f"shape={POLYGON};polyCoords={json.dumps(shares, separators=(',', ':'))};polyline=0;"
    elif look.radius:
        style += f"rounded=1;absoluteArcSize=1;arcSize={digits(2 * look.radius, 2)};"
    style += _paint("stroke", look.line) + _paint("fill", look.fill)
    style += f"strokeWidth={digits(look.line.width, 2)};" if look.line and look.line.width > 1 else ""
    if words is None:
        return f"{style}whiteSpace=wrap;fontColor={look.shape.colour};" + "verticalAlign=top;" * has_children
    before, after = words.x - box.x, box.right - words.x
    left, right = {"left": (before, 0), "right": (0, after)}.get(words.align, (before - after, after - before))
    above, below = words.top - box.y, box.bottom - words.box.bottom
    margins = {"Left": left, "Right": right, "Top": above - below, "Bottom": below - above}
    style += "".join(f"spacing{side}={digits(length, 2)};" for side, length in margins.items() if length >= 0.01)
    return f"{style}{_font_style(words)}verticalAlign=middle;" + "whiteSpace=wrap;" * (len(words.block.lines) > 1)
