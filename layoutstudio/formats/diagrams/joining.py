"""Joins the shapes with which one part of a wireframe is drawn: a box and its words, a crossed box, a row of tabs."""

import csv
import io
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit

from .drawn_shape import DrawnShape

MARK_SIZE = 32  # pixels: a checkbox, a radio button or an icon is no larger
TALLEST_CONTROL = 64
ARROW = "menu-down"  # the icon with which a box becomes a select
_ICON_SIZE = 64
_CAPTION_GAP = 24  # between a checkbox and its words


def listed(rows: Iterable[Sequence[str]]) -> str:
    """As the text of a table, or with one row, of tabs."""
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([" ".join(x.split()) for x in row] for row in rows)
    return text.getvalue().rstrip("\n")


def joined(shapes: list[DrawnShape], kit: Kit) -> list[DrawnShape]:
    """Siblings, each with its children."""
    for each in shapes:
        if each.is_table:
            rows = [sorted(row.children, key=lambda cell: cell.box.x) for row in each.children]
            each.cells = [[each.words]] * bool(each.words) + [list(map(_all_words, row)) for row in rows]
            each.children = []
        each.children = joined(each.children, kit)
        if not each.is_ours:
            _take_in_lines(each)
            _take_in_tabs(each)
            _take_in_words(each, kit)
            _take_in_arrow(each)
    return _with_marks_captioned([found for each in shapes for found in _without_empty_holder(each)])


def _all_words(each: DrawnShape) -> str:
    return " ".join([each.words, *map(_all_words, each.children)]).strip()


def _without_empty_holder(each: DrawnShape) -> list[DrawnShape]:
    is_needless = each.form == "group" and not each.is_ours and sum(x.form != "line" for x in each.children) < 2
    return each.children if is_needless else [each]


def _take_in_lines(each: DrawnShape) -> None:
    """A crossed box is a picture, a mark in a small box is a tick, and a small group with strokes is an icon."""
    box, lines = each.box, [child for child in each.children if child.form == "line"]
    if each.form == "group":
        if lines and max(box[2:]) <= _ICON_SIZE and not _all_words(each):
            each.form, each.part, each.children = "other", "icon", []
        return
    if is_mark_sized(box) and not any(map(_all_words, each.children)):
        each.options |= {"checked": True} if each.children else {}
        each.children = []
    elif crossing := [
        line for line in lines if line.box.width > 0.8 * box.width and line.box.height > 0.8 * box.height
    ]:
        each.part = each.part or "image"
        each.children = [child for child in each.children if child not in crossing]


def _take_in_tabs(each: DrawnShape) -> None:
    """A bar that is cut into captioned cells. The one that is coloured unlike the others is selected."""
    cells, box = sorted(each.children, key=lambda cell: cell.box.x), each.box
    if each.words or each.part not in (None, "tabs") or len(cells) < 2 or box.height > TALLEST_CONTROL:
        return
    if any(cell.children or cell.part or cell.is_ours or cell.form != "box" or not cell.words for cell in cells):
        return
    is_whole = all(abs(after.box.x - before.box.right) <= 2 for before, after in itertools.pairwise(cells))
    if is_whole and sum(cell.box.area for cell in cells) >= 0.8 * box.area:
        coloured = [place for place, cell in enumerate(cells) if cell.is_coloured]
        each.form, each.part, each.children = "box", "tabs", []
        each.words, each.setting = listed([[cell.words for cell in cells]]), {"text_size": _text_size(cells[0])}
        each.options = {"variant": "segmented", "selected": coloured[0] if len(coloured) == 1 else None}


def _text_size(each: DrawnShape) -> float | None:
    return each.setting.get("text_size")


def _take_in_words(each: DrawnShape, kit: Kit) -> None:
    """A text that was laid on a control is its caption."""
    box, texts = each.box, sorted((x for x in each.children if x.form != "line"), key=lambda x: (x.box.y, x.box.x))
    if each.words or each.form in ("group", "text") or not texts:
        return
    if any(text.form != "text" or text.children or text.is_ours for text in texts):
        return
    if kit.label(each.part).holds == () if each.part else len(texts) == 1 and box.height <= TALLEST_CONTROL:
        first = texts[0]
        is_centred = abs(first.box.centre[0] - box.centre[0]) <= 0.12 * box.width
        each.words = (" " if each.part == "button" else "\n").join(text.words for text in texts)
        each.setting = {**first.setting, "align": "center" if is_centred else "left"}
        each.children = [child for child in each.children if child.form == "line"]


def _take_in_arrow(each: DrawnShape) -> None:
    is_control = each.words and each.form == "box" and not each.part and each.box.height <= TALLEST_CONTROL
    if is_control and [(child.icon, child.words) for child in each.children] == [(ARROW, "")]:
        each.part, each.children = "select", []


def _with_marks_captioned(shapes: list[DrawnShape]) -> list[DrawnShape]:
    """A small square or circle with a text just right of it is a checkbox or a radio button."""
    rows, taken = defaultdict[int, list[DrawnShape]](list), set[DrawnShape]()
    for each in shapes:
        if each.form == "text" and not (each.part or each.children or each.is_ours):
            rows[int(each.box.centre[1] // MARK_SIZE)].append(each)
    for mark in filter(is_mark, shapes):
        text = next((text for text in _texts_beside(mark.box, rows) if text not in taken), None)
        if text and not mark.words and mark.part in (None, "checkbox", "radio"):
            taken.add(text)
            mark.part = mark.part or ("radio" if mark.form == "ellipse" else "checkbox")
            mark.words, mark.setting, mark.caption_side = text.words, {"text_size": _text_size(text)}, "right"
            mark.shape = mark.shape._replace(corners=list(Box.around([mark.box, text.box]).corners))
    return [each for each in shapes if each not in taken]


def is_mark_sized(box: Box) -> bool:
    return max(box[2:]) <= MARK_SIZE


def is_mark(each: DrawnShape) -> bool:
    width, height = each.box[2:]
    is_plain = each.form in ("box", "ellipse") and not (each.is_ours or each.children)
    return is_plain and is_mark_sized(each.box) and abs(width - height) <= 0.25 * height


def _texts_beside(mark: Box, rows: dict[int, list[DrawnShape]]) -> Iterator[DrawnShape]:
    row = int(mark.centre[1] // MARK_SIZE)
    for text in (text for near in (row, row - 1, row + 1) for text in rows.get(near, [])[:100]):
        box = text.box
        if -2 <= box.x - mark.right <= _CAPTION_GAP and abs(box.centre[1] - mark.centre[1]) <= 0.5 * mark.height:
            yield text
