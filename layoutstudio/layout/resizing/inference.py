"""Reads nested rows, columns and grids from how a design's elements lie, with or without parents."""

import itertools
from collections.abc import Sequence

import numpy as np

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element
from layoutstudio.layout.stacks.bands import bands, gaps, spread
from layoutstudio.layout.stacks.content import Measurer
from layoutstudio.layout.tree import Tree

from . import blocks
from .blocks import BARS, EDGE, GAP, INDENT, MEDIA, TAB_BARS, TEXTS, Block, around, order_of

INSIDE = 0.85  # the share of an element that another must cover in order to hold it
ACROSS = 0.3  # a smaller overlap, in shares of the smaller element, is no reason to keep two together
MAX_LEVELS = 24  # of rows in columns; what lies deeper is one column
FLOATING = frozenset({"dialog", "modal", "sheet", "drawer"}) | TAB_BARS  # they hold only their own children
Blocks = Sequence[Block]


def top_level(elements: Sequence[Element], measurer: Measurer, unit: float) -> list[Block]:
    """The blocks of the outermost elements, each with its content. `unit` is the length of a pixel."""
    tree, places = Tree(elements), {element.key: place for place, element in enumerate(elements)}

    def read(element: Element) -> list[Block]:
        """Its block, then those of children that lie outside it."""
        inner = [block for child in tree.children(element) for block in read(child)]
        if not element.box or element.locked:
            return inner
        if element.is_group and (not inner or any(block.role in BARS | TAB_BARS | {"sidebar"} for block in inner)):
            return inner
        box, role = Box(*(value / unit for value in element.box)), (element.label or "").casefold()
        block = blocks.element_block(element, box, role, measurer.words(element) if unit == 1 else None, 0)
        block.order = (places[element.key],) * 2
        outside = [child for child in inner if _share_inside(child.box, box) < INSIDE]
        if held := [child for child in inner if child not in outside]:
            blocks.fill_with(block, content(_nested(held), box.x, box.right))
        return [block, *outside]

    return _nested([block for element in tree.children(None) for block in read(element)])


def content(items: Blocks, left: float, right: float) -> Block:
    """The items as a column between these edges. What does not reach both edges gets margins."""

    def bleeds(block: Block) -> bool:
        return block.box.x < left + EDGE and block.box.right > right - EDGE

    sections: list[Block] = []
    lines = [_padded(line, left, right) for line in _lines(_without_overlaps(items), 0)]
    if len(lines) > 1 and lines[0].role in ("icon", "badge") and lines[0].box.x > around(lines[1:]).right - GAP:
        sections.append(blocks.inset(lines.pop(0), left, right))  # a mark in the corner must not shift the rest
    for is_full, each in itertools.groupby(lines, bleeds):
        run = list(each)
        sections += run if is_full else [blocks.inset(_column(run, 0), left, right)]
    sections = _with_grids(sections)
    top, bottom = around(sections).span(1)
    return blocks.column(sections, Box(left, top, right - left, bottom - top))


def _share_inside(box: Box, outer: Box) -> float:
    box = box.grown(0.01)
    return shared.area / box.area if (shared := box.intersection(outer.grown(1))) else 0


def _overlaps(items: Blocks) -> list[tuple[int, int, float]]:
    """For each item that a larger one covers part of: its place, that one's, and the share that is covered."""
    edges = np.array([item.box.grown(0.01).edges for item in items]).reshape(-1, 4)
    areas = (edges[:, 2:] - edges[:, :2]).prod(1)
    ranks = np.argsort(np.argsort(-areas, kind="stable"))
    found = []
    for place, box in enumerate(edges if len(items) > 1 else ()):
        shares = (np.minimum(edges[:, 2:], box[2:]) - np.maximum(edges[:, :2], box[:2])).clip(0).prod(1) / areas[place]
        hosts = np.flatnonzero((shares > ACROSS) & (ranks < ranks[place]))
        if len(hosts):
            host = max(hosts, key=lambda other: (min(shares[other], INSIDE), ranks[other]))
            found.append((place, int(host), float(shares[host])))
    return sorted(found, key=lambda overlap: -ranks[overlap[0]])


def _nested(items: Blocks) -> list[Block]:
    """Items that lie on a larger one become its content."""
    held: dict[int, list[Block]] = {}
    levels, gone = [0] * len(items), set[int]()
    floating = [item for item in items if item.role in FLOATING]
    for place, host, share in _overlaps(items):
        item, holder = items[place], items[host]
        covers = holder.role in FLOATING and item.order < holder.order  # a dialog over the page
        if share >= INSIDE and item not in floating and holder.role not in TEXTS and not covers:
            levels[host] = max(levels[host], levels[place] + 1)
            if levels[place] < MAX_LEVELS:
                held.setdefault(host, []).append(item)
                gone.add(place)
    for host in sorted(held, key=lambda host: levels[host]):
        holder = items[host]
        own = [part for child in holder.children for part in child.parts()]
        blocks.fill_with(holder, content([*own, *held[host]], holder.box.x, holder.box.right))
    return [item for place, item in enumerate(items) if place not in gone]


def _without_overlaps(items: Blocks) -> list[Block]:
    """An item that lies across a larger one is attached to it, unless they are alike, as overlapping avatars are."""
    gone = set()
    for place, host, _ in _overlaps(items):
        if items[host].role not in TEXTS or items[place].role not in TEXTS or not _is_line_apart(items, place, host):
            items[host].attached += [items[place], *items[place].attached]
            items[place].attached = []
            gone.add(place)
    return [item for place, item in enumerate(items) if place not in gone]


def _is_line_apart(items: Blocks, one: int, other: int) -> bool:
    """Two runs of one paragraph overlap where the second starts in the first one's last line."""
    return items[one].box.width > 160 and abs(items[one].box.y - items[other].box.y) > 12


def _box(block: Block) -> Box:
    return block.box


def _in_order(parts: Sequence[list[Block]]) -> list[list[Block]]:
    """Joins neighbouring parts unless all before the cut were drawn before all after it, or all later."""
    spans = [order_of(part) for part in parts]
    lows, highs = ([span[side] for span in spans] for side in (0, 1))
    low_before, high_before = list(itertools.accumulate(lows, min)), list(itertools.accumulate(highs, max))
    low_after = list(itertools.accumulate(reversed(lows), min))[::-1]
    high_after = list(itertools.accumulate(reversed(highs), max))[::-1]
    joined = [list(parts[0])]
    for cut in range(1, len(parts)):
        if high_before[cut - 1] < low_after[cut] or low_before[cut - 1] > high_after[cut]:
            joined.append([])
        joined[-1] += parts[cut]
    return joined


def _lines(items: Blocks, level: int) -> list[Block]:
    """The items from top to bottom, as single blocks and rows.

    Whether aligned items are rows or columns cannot be seen from their boxes alone. People draw one card after
    the other, as markup lists them, so the order of the elements decides where it is clear.
    """
    if len(items) == 1 or level >= MAX_LEVELS:
        return sorted(items, key=lambda item: item.box.y)
    rows = bands(items, 1, _box)
    parts = [each for part in _in_order(rows) for each in (_by_gutters(part) if len(rows) > 1 else [part])]
    return [line for part in _with_continuations(parts) for line in _across(part, level + 1)]


def _by_gutters(items: list[Block]) -> list[list[Block]]:
    """Splits items whose order says nothing: rows stay together while they are the same columns."""
    rows = bands(items, 1, _box)
    if len(rows) == 1 or len(_in_order(bands(items, 0, _box))) > 1:
        return [items]
    parts = [rows[0]]
    for each in rows[1:]:
        columns = bands([*parts[-1][-60:], *each], 0, _box)
        is_ordered = len(columns) > 1 and len(_in_order(columns)) > 1
        if is_ordered or sum(around(column).width > 160 for column in columns) > 1 < len(bands(parts[-1], 0, _box)):
            parts[-1] = [*parts[-1], *each]
        else:
            parts.append(each)
    return parts


def _with_continuations(parts: list[list[Block]]) -> list[list[Block]]:
    """Joins to a row what goes on under its last column, or under each of its columns."""
    joined = [parts[0]]
    for part in parts[1:]:
        above, below = around(joined[-1]), around(part)
        columns = [around(column) for column in bands(joined[-1], 0, _box)]
        is_near = len(columns) > 1 and below.y - above.bottom < INDENT
        under_last = is_near and below.x > columns[0].right and _starts_under(columns[1:], below)
        if under_last or (is_near and _goes_on(joined[-1], part)):
            joined[-1] = [*joined[-1], *part]
        else:
            joined.append(part)
    return joined


def _starts_under(columns: Sequence[Box], below: Box) -> bool:
    return any(abs(column.x - below.x) < EDGE and column.width > 100 for column in columns)


def _goes_on(above: Blocks, below: Blocks) -> bool:
    """Such as three headings under three icons, which were drawn a row at a time."""
    columns = bands([*above, *below], 0, _box)
    roles = {tuple(item.role for item in sorted(column, key=lambda item: item.box.y)) for column in columns}
    is_repeat = below[0].role == min(above, key=lambda item: item.box.y).role
    return len(columns) == len(below) > 1 and len(roles) == 1 and not is_repeat


def _across(items: list[Block], level: int) -> list[Block]:
    """One row; or several lines, if nothing splits the items from top to bottom."""
    columns = bands(items, 0, _box)
    if len(items) == 1:
        return items
    if len(columns) == 1:
        rows = bands(items, 1, _box)
        if len(rows) > 1:
            return [line for each in rows for line in _lines(each, level)]
        if spread(item.box.centre[1] for item in items) > spread(item.box.centre[0] for item in items):
            return sorted(items, key=lambda item: item.box.y)
        return [blocks.row(sorted(items, key=lambda item: item.box.x))]
    if len(ordered := _in_order(columns)) > 1 and len(bands(items, 1, _box)) > 1:
        columns = ordered
    columns = _in_repeats(columns)
    between = gaps([around(column) for column in columns], 0)
    widest, cells = max(between), [list(columns[0])]
    for gap, column in zip(between, columns[1:], strict=True):
        is_tall = around(column).height > INDENT and around(cells[-1]).height > INDENT
        if gap >= min(0.6 * widest, widest - 4) or (is_tall and gap >= INDENT):
            cells.append([])
        cells[-1] += column
    return [blocks.row([_column(_lines(cell, level), level) for cell in cells])]


def _in_repeats(columns: list[list[Block]]) -> list[list[Block]]:
    """Joins columns that repeat together, such as a date beside each of three articles."""
    looks = [(sorted(item.role for item in column), around(column).width > 160) for column in columns]
    for period in (2, 3):
        is_repeat = len(looks) >= 2 * period and looks == looks[:period] * (len(looks) // period)
        if is_repeat and looks[0] != looks[period - 1]:
            return [list(itertools.chain(*columns[at : at + period])) for at in range(0, len(columns), period)]
    return columns


def _padded(line: Block, left: float, right: float) -> Block:
    """Words beside a picture that touches its card's edge get margins, which they need once they lie under it."""
    if line.kind != "row" or not any(
        cell.role in MEDIA and cell.stretches and (cell.box.x < left + EDGE or cell.box.right > right - EDGE)
        for cell in line.children
    ):
        return line
    between = min(gaps([cell.box for cell in line.children], 0))
    cells = [
        cell if cell.role in MEDIA else blocks.inset(cell, max(cell.box.x - between, left), cell.box.right)
        for cell in line.children
    ]
    if (last := cells[-1]).kind == "inset":
        cells[-1] = blocks.inset(last.children[0], last.box.x, right)
    if (first := cells[0]).kind == "inset":
        cells[0] = blocks.inset(first.children[0], left, first.box.right + between)
    return blocks.row(cells)


def _column(lines: Blocks, level: int) -> Block:
    """Lines that are set in by the same large distance, as a form under a wide heading is, stay together."""
    left, grouped = around(lines).x, list[Block]()
    for is_set_in, each in itertools.groupby(lines, lambda line: line.box.x > left + INDENT):
        run = list(each)
        grouped += [_column(run, level + 1)] if is_set_in and level < MAX_LEVELS else run
    return blocks.column(_with_grids(grouped))


def _with_grids(lines: Blocks) -> list[Block]:
    """Rows of equal cells, and lists of like cards, become grids."""
    found, start = list[Block](), 0
    while start < len(lines):
        grid, count = _rows_of_cells(lines[start:]) or _list_of_cards(lines[start:]) or (lines[start], 1)
        found.append(grid)
        start += count
    return found


def _is_alike(one: Block, other: Block) -> bool:
    return one.role == other.role and abs(one.box.width - other.box.width) < 0.04 * one.box.width + EDGE


def _rows_of_cells(lines: Blocks) -> tuple[Block, int] | None:
    first = lines[0].children
    if lines[0].kind != "row" or not all(_is_alike(first[0], cell) and _is_cell(cell) for cell in first):
        return None
    if spread(gaps([cell.box for cell in first], 0)) > 2 * EDGE + 0.08 * first[0].box.width:
        return None
    cells, count = list(first), 1
    for above, line in itertools.pairwise(lines):
        more = line.children if line.kind == "row" else [line]
        pairs = list(zip(first, more, strict=False))
        if len(cells) % len(first) or len(more) > len(first) or line.box.y - above.box.bottom > 2 * INDENT:
            break
        if not all(_is_alike(cell, new) and abs(cell.box.x - new.box.x) < EDGE for cell, new in pairs):
            break
        cells, count = [*cells, *more], count + 1
    return blocks.grid(cells, len(first)), count


def _is_cell(block: Block) -> bool:
    return block.box.height > 48 and block.box.width > 90 and (block.role not in TEXTS | blocks.COMPACT)


def _list_of_cards(lines: Blocks) -> tuple[Block, int] | None:
    """Like items under each other: two or more cards, or pictures with words; three or more icons with words."""

    def look(item: Blocks) -> list[str]:
        return [line.parts()[0].role for line in item]

    def repeats(item: Blocks) -> bool:
        is_as_large = _is_alike(item[0], lines[0]) and 0.6 < item[0].box.height / max(lines[0].box.height, 1) < 1.6
        return is_as_large and look(item) == look(lines[: len(item)])

    periods: tuple[int, ...]
    lead, *beside = lines[0].parts()
    if lead.role in ("icon", "avatar") and not beside:
        periods, fewest = (3, 4), 3
    elif lead.role in ("card", "image", "video") and lead.box.height >= 56 and lead.role not in look(beside):
        periods, fewest = (1,) if lead.role == "card" else (1, 2, 3, 4), 2
        if lead.role == "card" and beside:
            return None
    else:
        return None
    for period in periods:
        items = (lines[start : start + period] for start in range(0, len(lines) - period + 1, period))
        alike = list(itertools.takewhile(repeats, items))
        if len(alike) >= fewest and 240 < around(alike[0]).width < 480:
            return blocks.grid([blocks.column(item) for item in alike], 1), len(alike) * period
    return None
