"""What one cell of a draw.io page shows."""

import math
import re
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element as Node

from layoutstudio.formats.common.imported_shapes import LOST_PICTURES, ImportedShape
from layoutstudio.formats.common.shapes import turned
from layoutstudio.formats.io.job import Job, errors_naming
from layoutstudio.formats.io.parsing import Coordinate, checked, number, parse_json
from layoutstudio.formats.native.roundtrip import KEY
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.groups import GROUP

from .captions import shown_words
from .drawio_labels import DrawioLabel
from .drawio_widgets import recognise, styled_words, widget_name
from .drawn_shape import DrawnShape, Form, is_coloured
from .joining import ARROW, is_mark_sized

POLYGON = "mxgraph.basic.polygon"
TAG_GROUP = f"{KEY}Tag"  # in the style of a group that only stands for its members' `group` tag
_TEXT_SIZE = 12  # where a style has none
_BOLD, _UNDERLINED = 1, 4  # the bits of `fontStyle`


class DrawioCell(NamedTuple):
    """A cell with its text, its parsed style and our data."""

    node: Node
    value: str
    style: dict[str, str]
    metadata: str | None
    piece: str | None
    link: str | None  # the name of a page

    @property
    def label(self) -> DrawioLabel:
        size = self.style.get("fontSize", "")
        is_shown = self.style.get("noLabel") != "1" and self.style.get("textOpacity") != "0"
        size_given = float(size) if re.fullmatch(r"[1-9]\d{0,3}(\.\d+)?", size) else _TEXT_SIZE
        return DrawioLabel(self.value * is_shown, self.style.get("html") == "1", size_given)


def drawn_cell(cell: DrawioCell, children: list[DrawioCell], box: Box, job: Job) -> DrawnShape | None:
    """None for a cell that is no element, such as a group of one."""
    style, label, locked = cell.style, cell.label, cell.style.get("locked") == "1"
    if cell.metadata:
        pieces = [(child.piece, child.label.words) for child in children if child.piece]
        own = ImportedShape(_corners(style, box), locked=locked, data=cell.metadata, caption=label.words, pieces=pieces)
        return DrawnShape(own)
    if not box.area and "group" not in style:
        job.leave_out("shape(s) without a size", bool(label.words or not children))
        return None
    is_table_piece = style.get("shape") in ("table", "tableRow", "partialRectangle")
    words, form, kind = label.words or styled_words(style), _form(style), _kind(style)
    if not words and ("group" in style or (form == "text" and children and not is_table_piece)):
        is_element = len(children) > 1 and TAG_GROUP not in style
        group = ImportedShape(list(box.corners), GROUP, fields={"is_group": True})
        return DrawnShape(group, "group") if is_element else None
    if style.get("opacity") == "0" and not words:
        job.leave_out("hidden layer(s) or shape(s)")
        return None
    setting, line = _setting(style, label), " ".join(label.words.split())
    fields: dict[str, Any] = {"link": cell.link}
    if text := words if kind else shown_words(words, job):
        fields |= {"text": text, **setting}
    shape = ImportedShape(_corners(style, box), kind or line or None, line if kind else "", locked, fields=fields)
    each = DrawnShape(shape, form, words, setting, cells=label.cells, is_table=style.get("shape") == "table")
    each.is_coloured, each.is_see_through = is_coloured(style.get("fillColor", "")), style.get("fillColor") == "none"
    each.caption_side = side if (side := style.get("labelPosition")) in ("left", "right") else None
    _describe(each, style, label, job)
    return each


def _describe(each: DrawnShape, style: dict[str, str], label: DrawioLabel, job: Job) -> None:
    job.leave_out(LOST_PICTURES, bool(style.get("image")))
    if _kind(style) == "image":
        each.part = "image"
    elif each.is_table:
        each.part = "table"
    elif "line" in style or style.get("shape") == "line":
        each.part = "divider"
    elif each.form == "text" and each.words and (label.is_link or _font_style(style) & _UNDERLINED):
        each.part = "link"
    elif "triangle" in (*style, style.get("shape")) and style.get("direction") == "south" and is_mark_sized(each.box):
        each.part, each.icon = "icon", ARROW
    recognise(each, style)
    each.wraps = style.get("whiteSpace") == "wrap" or style.get("overflow") in ("hidden", "fill")
    if each.form == "text":
        each.setting = {"text_size": label.size, "align": "left" if "text" in style else "center", **each.setting}
        each.left_out_as = None if each.words else "hidden layer(s) or shape(s)"
    each.can_hold = each.form in ("box", "ellipse") and not style.get("rotation") and not each.is_table


def _form(style: dict[str, str]) -> Form:
    shape = style.get("shape", "")
    unpainted = [style.get(name, "none" if "text" in style else "") == "none" for name in ("fillColor", "strokeColor")]
    if (
        "group" in style
        or shape == "transparent"
        or shape.endswith(".anchor")
        or (all(unpainted) and not _kind(style))
        or "text" in style
    ):
        return "box" if "text" in style and not unpainted[1] else "text"
    return "ellipse" if "ellipse" in style or shape == "ellipse" else "box"


def _kind(style: dict[str, str]) -> str | None:
    """The label that its shape stands for, where captions are labels."""
    if "text" in style:
        return "text"
    return "image" if "image" in style or style.get("shape") == "image" else widget_name(style)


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


def _font_style(style: dict[str, str]) -> int:
    return int(bits) if re.fullmatch(r"[0-9]{1,2}", bits := style.get("fontStyle", "")) else 0


def _setting(style: dict[str, str], label: DrawioLabel) -> dict[str, Any]:
    setting: dict[str, Any] = {"align": style["align"]} if style.get("align") in ("left", "center", "right") else {}
    setting |= {"text_size": label.size} if "fontSize" in style or label.size != _TEXT_SIZE else {}
    return setting | ({"bold": True} if label.is_bold or _font_style(style) & _BOLD else {})
