"""Turns the shapes of a wireframe into parts of the screen kit. Plain shapes are told by rules of size and words."""

import math
import re
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from layoutstudio.formats.common.imported_shapes import ImportedShape
from layoutstudio.formats.io.job import Job
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit, find_kit
from layoutstudio.layout.parts.catalog import ALIGN_SHARE, PARTS, WIREFRAME, Part
from layoutstudio.layout.properties import Options
from layoutstudio.layout.text.font import line_height, text_width
from layoutstudio.layout.text.wrapping import paragraphs
from layoutstudio.layout.tree import MAX_DEPTH

from .captions import SCREEN, named_part, shown_words
from .drawn_shape import DrawnShape
from .joining import MARK_SIZE, TALLEST_CONTROL, is_mark, joined, listed

_ARROW = re.compile(r"\s[▼▾▽⌄˅∨⏷]$|[▼▾]$")
_PLACEHOLDER = re.compile(
    r"[*•●·]{3,}|.*(\.\.\.|…)|\S+@\S+|(enter|type) .*"
    r"|(your |confirm |first |last |full )?(e-?mail( address)?|password|user ?name|name|phone( number)?):?",
    re.IGNORECASE,
)
_TALLEST_BAR = 100  # pixels
_LONGEST_TITLE = 60  # letters; a longer first line is a paragraph
_TOLD = "Plain shapes became parts by their size and words. To read captions as labels, convert with --kit or --map."


def wireframe_parts(shapes: Sequence[DrawnShape], canvas: Box, job: Job) -> list[ImportedShape]:
    """In the order in which they were drawn. Shapes that we wrote stay as they are."""
    kit, by_key, top = find_kit(SCREEN), {each.shape.key: each for each in shapes}, list[DrawnShape]()
    for each in shapes:
        holder = by_key.get(each.shape.parent) if _depth(each, by_key) < MAX_DEPTH - 1 else None
        (holder.children if holder else top).append(each)
    parts = {shape.key: shape for shape in _parts(joined(top, kit), None, canvas, kit, job)}
    return [parts[key] for key in by_key if key in parts]


def _depth(each: DrawnShape, by_key: dict[Hashable, DrawnShape]) -> int:
    depth = 0
    while depth < MAX_DEPTH and each.shape.parent in by_key:
        each, depth = by_key[each.shape.parent], depth + 1
    return depth


def _parts(shapes: list[DrawnShape], parent: Hashable, outer: Box, kit: Kit, job: Job) -> Iterator[ImportedShape]:
    for each in shapes:
        if each.is_ours or each.form == "group":
            yield each.shape._replace(parent=parent)
        elif label := each.part or _plain_part(each, outer, kit, job):
            yield _part(each, label, job)._replace(parent=parent)
        else:
            job.leave_out(each.left_out_as or "line(s)")
        yield from _parts(each.children, each.shape.key, outer if each.form == "group" else each.box, kit, job)


def _plain_part(each: DrawnShape, outer: Box, kit: Kit, job: Job) -> str | None:
    """None for a line that divides nothing, and for a text without words."""
    box, size = each.box, each.setting.get("text_size") or 0
    if each.left_out_as and each.form != "line":
        return None
    if len(each.cells) > 1 and max(map(len, each.cells)) > 1:
        return "table"
    if each.form == "line":
        return "divider" if box.width > MARK_SIZE and box.height <= max(2, 0.015 * box.width) else None
    if each.form == "text":
        return "heading" if size >= 24 or (size >= 18 and each.setting.get("bold")) else "text"
    job.say(_TOLD)
    named = named_part(each.words, job)
    if named not in (None, "text") and box.height >= 0.4 * kit.usual_size(named, 390, 844)[1]:
        return named
    if is_mark(each) and each.caption_side:
        return "radio" if each.form == "ellipse" else "checkbox"
    holds = any(child.form != "line" for child in each.children)
    if (holds or each.words) and box.width >= max(0.95 * outer.width, 4 * box.height) and box.height <= _TALLEST_BAR:
        if abs(box.y - outer.y) <= 4 and outer.height >= 5 * box.height:
            return "navbar"
        if holds and abs(box.bottom - outer.bottom) <= 4 and outer.height >= 5 * box.height:
            return "footer"
    if holds and not (each.words and box.height <= TALLEST_CONTROL):
        return "row" if box.height <= 80 and box.width >= 3 * box.height else "card"
    return _captioned_part(each) if each.words else _bare_part(each)


def _captioned_part(each: DrawnShape) -> str:
    box, is_left = each.box, each.setting.get("align") == "left"
    if each.form == "ellipse" and box.width < 1.3 * box.height:
        return "badge" if box.height <= MARK_SIZE else "avatar"
    if box.height > TALLEST_CONTROL:
        return "card"
    if _ARROW.search(each.words):
        return "select"
    if not each.is_coloured and (is_left or _PLACEHOLDER.fullmatch(each.words[:200])):
        return "input"
    if is_left and box.width > 200:
        return "row"
    return "badge" if each.is_coloured and box.height <= 24 and box.width <= 100 else "button"


def _bare_part(each: DrawnShape) -> str:
    width, height = each.box[2:]
    if height <= 3 < width:
        return "divider"
    if max(width, height) <= MARK_SIZE:
        return ("radio" if each.form == "ellipse" else "checkbox") if each.options.get("checked") else "icon"
    if each.form == "ellipse" and width < 1.3 * height:
        return "avatar"
    if 20 <= height <= TALLEST_CONTROL and width >= 2.5 * height:
        return "button" if each.is_coloured else "input"
    return "card"


def _part(each: DrawnShape, label: str, job: Job) -> ImportedShape:
    part, words, options = PARTS[WIREFRAME + label], each.words, dict(each.options)
    if each.cells and part.form in ("table", "items"):
        words = listed(each.cells if part.form == "table" else [[cell for row in each.cells for cell in row if cell]])
    elif label == "select":
        words = _ARROW.sub("", words).strip()
    elif not each.part and each.form != "text" and named_part(words, job) == label:
        words = shown_words(words, job) or ""
    if label == "button" and not (each.part or each.is_coloured):
        options["variant"] = "plain"
    options = {name: options[name] for name in ("variant", *part.options) if options.get(name) is not None}
    fields: dict[str, Any] = {"link": each.shape.fields.get("link"), "icon": each.icon}
    fields |= {"text": words, **each.setting} if words else {}
    fields |= {"options": Options(**options)} if options else {}
    if each.caption_side or part.form == "table":
        fields["align"] = None
    corners = _around_caption(each, part, words) if each.caption_side and words else each.shape.corners
    if label == "card" and len(words.partition("\n")[0]) > _LONGEST_TITLE:
        fields.setdefault("bold", False)
    if each.form == "text" and not each.wraps and not each.cells and corners == list(each.box.corners):
        corners = list(_around_lines(each, part).corners)
    if each.form == "line":
        corners = list(Box(each.box.x, each.box.centre[1], each.box.width, 1).corners)
    return each.shape._replace(corners=corners, label=label, fields=fields)


def _around_lines(each: DrawnShape, part: Part) -> Box:
    """A text that does not wrap may be wider than its box."""
    box, size, bold = each.box, each.setting.get("text_size") or part.text_size, each.setting.get("bold", part.bold)
    width = max(box.width, *(math.ceil(text_width(line, size, bold)) for line in paragraphs(each.words)))
    return box._replace(x=box.x - (width - box.width) * ALIGN_SHARE[each.setting.get("align", "left")], width=width)


def _around_caption(each: DrawnShape, part: Part, words: str) -> list[tuple[float, float]]:
    """A part draws its words inside its box, so the box takes in a caption that stood beside it."""
    box, size = each.box, each.setting.get("text_size") or part.text_size
    if part.name not in ("checkbox", "radio", "switch"):
        return each.shape.corners
    lines = words.split("\n")
    width = max(round(part.before + part.after + max(text_width(line, size) for line in lines) + 1), box.width)
    height = max(box.height, line_height(size) * (len(lines) > 1) * len(lines))
    x = box.right - width if each.caption_side == "left" else box.x
    return list(Box(x, box.centre[1] - height / 2, width, height).corners)
