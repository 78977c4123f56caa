"""A table's text as a real `table`, with its columns and rows where the canvas has them."""

from collections.abc import Sequence

from layoutstudio.formats.common.recording import TextMark
from layoutstudio.layout.parts.splitting import split_table

from .context import HtmlPart
from .marks import backdrop, font_css, frame_css
from .markup import HtmlTag, px

Cell = tuple[int, int]  # its row and column


def table(part: HtmlPart) -> HtmlTag:
    """The rows and columns for which the canvas has no room are there too, but hidden."""
    rows = split_table(part.element.text or "")
    marks, box = _marks_by_cell(rows, part.drawing.texts, part.box.y), part.box
    starts: dict[int, float] = {}
    for (_, column), mark in marks.items():
        starts[column] = min(starts.get(column, box.right), mark.box.x)
    shown = sorted(starts)
    edges = [box.x, *(starts[column] - 1 for column in shown[1:]), box.right]
    spans = {column: (edges[place], edges[place + 1]) for place, column in enumerate(shown)}
    last_row, pitch = max(((row, mark.block.pitch) for (row, _), mark in marks.items()), default=(-1, 0))
    lines: list[HtmlTag | str] = []
    for number, row in enumerate(rows):
        cells: list[HtmlTag | str] = []
        for column, words in enumerate(row):
            cell = _cell(words, marks.get((number, column)), spans.get(column), is_heading=not number)
            cells.append(cell)
        hidden = {"hidden": "" if number > last_row else None}
        lines.append(HtmlTag("tr", attributes=hidden, look={"height": px(pitch)}, children=cells))
    sections = HtmlTag("thead", children=lines[:1]), HtmlTag("tbody", children=lines[1:])
    grid = HtmlTag("table", children=[section for section in sections if section.children])
    return HtmlTag("div", look=frame_css(part.drawing.frame), children=[*backdrop(part.drawing, ""), grid])


def _marks_by_cell(rows: Sequence[Sequence[str]], marks: Sequence[TextMark], top: float) -> dict[Cell, TextMark]:
    """The canvas draws each row from left to right, and nothing for an empty cell."""
    found, last = dict[Cell, TextMark](), (-1, -1)
    for mark in marks:
        row = round((mark.top - top) / mark.block.pitch) if mark.block.pitch else 0
        first = last[1] + 1 if row == last[0] else 0
        if 0 <= row < len(rows) and mark.block.text in rows[row][first:]:
            found[last := (row, rows[row].index(mark.block.text, first))] = mark
    return found


def _cell(words: str, mark: TextMark | None, span: tuple[float, float] | None, is_heading: bool) -> HtmlTag:
    cell = HtmlTag("th" if is_heading else "td", children=[words] if words else [])
    cell.attributes = {"scope": "col" if is_heading else None, "hidden": "" if span is None else None}
    if span and is_heading:
        cell.place = {"width": px(span[1] - span[0])}
    if span and mark:
        before, after = mark.x - span[0], span[1] - mark.x
        left, right = {"left": (before, 0), "right": (0, after)}.get(mark.align, (before - after, after - before))
        cell.look = font_css(mark) | {"text-align": mark.align, "padding": px(0, max(right, 0), 0, max(left, 0))}
    return cell
