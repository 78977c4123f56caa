"""Decides how each block responds to a new width: what stretches, what wraps and what stacks."""

import math
from collections.abc import Sequence
from dataclasses import replace

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.stacks.bands import gaps
from layoutstudio.layout.stacks.content import Measurer

from .blocks import EDGE, GAP, INDENT, MEDIA, PANEL, PHONE, TEXTS, Block, Placed, is_segmented
from .menus import folded_bar, unfolded_bar

WIDEST = {"text": 720, "button": 480, "input": 720, "select": 480, "tabs": 720, "slider": 720, "calendar": 480}
TALLEST_PICTURE = 360  # that stretching makes
GRID_GAP = 24  # between the cards of a list that became a grid
TIGHT = 8  # what the gaps of a row shrink to before it wraps
PHONE_HEADING = 32  # the size that larger headings shrink towards


class Arranger:
    """Gives blocks their new sizes. Widths are handed down, and heights come back up."""

    def __init__(self, measurer: Measurer, navbars: Sequence[Block] = (), path_to_menu: Sequence[Block] = ()) -> None:
        """`path_to_menu` leads down to the navbar that must have a menu, because a sidebar is folded into it."""
        self._measurer, self._navbars, self._path_to_menu = measurer, navbars, path_to_menu

    def arrange(self, block: Block, width: float) -> Placed:
        placed = self._bar(block, width) if block in self._navbars else None
        if not placed and abs(width - block.box.width) < 0.5 and block not in self._path_to_menu:
            return Placed(block, block.box.width, block.box.height)
        placed = placed or self._by_kind(block, width)
        for item in block.attached:
            assert placed.children is not None
            placed.children.append(self._attached(item, block.box, placed))
        return placed

    def _by_kind(self, block: Block, width: float) -> Placed:
        match block.kind:
            case "element":
                return self._container(block, width) if block.children else self._leaf(block, width)
            case "column":
                return self._column(block, width)
            case "inset":
                return self._inset(block, width)
            case "grid":
                return self._grid(block, width)
            case "row":
                return self._row(block, width)

    def _bar(self, block: Block, width: float) -> Placed | None:
        needs_menu = block in self._path_to_menu[-1:]
        if needs_menu or (width < block.box.width and width < max(b.least for b in (block, *block.children))):
            return folded_bar(block, width, needs_menu, self.arrange)
        return unfolded_bar(block, width, self.arrange)

    def _leaf(self, block: Block, width: float) -> Placed:
        box, words, element = block.box, block.words, None
        ratio, height = width / max(box.width, 1), box.height
        if words and words.wraps:
            assert block.element
            size, smaller = block.element.text_size or 0, words
            if size > PHONE_HEADING and width < min(words.width, 600) and ratio < 0.8:
                element = replace(block.element, text_size=max(PHONE_HEADING, round(0.65 * size)))
                smaller = self._measurer.words(element) or words
            before, needed = words.height_at(box.width), smaller.height_at(width)
            if needed != before:
                height = needed if block.role in TEXTS and height < 1.5 * before else max(height, needed)
        elif block.role in TEXTS and not words and height > 40:
            height = max(round(height / ratio / 20) * 20, 20)
        elif block.role == "chart":
            height = min(max(height * ratio, min(height, 200)), max(height, 280))
        elif block.role in MEDIA or block.role in ("icon", "avatar"):
            height = min(max(height * ratio, min(height, 160) * (box.width > 600)), max(height, TALLEST_PICTURE))
        return Placed(block, width, height, [], element=element)

    def _container(self, block: Block, width: float) -> Placed:
        (content,), ratio = block.children, width / max(block.box.width, 1)
        placed = self.arrange(content, width)
        top, bottom = content.box.y - block.box.y, block.box.bottom - content.box.bottom
        top, bottom = closer(top, ratio), closer(bottom, ratio)
        height = top + placed.height + bottom
        if block.role in MEDIA and (room := self._leaf(block, width).height - height) > 0:
            top, height = top + room * top / max(top + bottom, 1), height + room
        return Placed(block, width, height, [placed.at(0, top)])

    def _inset(self, block: Block, width: float) -> Placed:
        (child,), box = block.children, block.box
        margin = max(min(child.box.x - box.x, box.right - child.box.right), 0)
        kept = min(margin, INDENT + 8)
        kept = min(kept, max(GAP, kept * width / max(box.width, 1)), width / 4)
        frame = Box(box.x + margin, 0, box.width - 2 * margin, 0)
        room = width - 2 * kept if margin <= INDENT + 8 else min(width - 2 * kept, frame.width)
        placed = self.within(child, frame, room, child.box.width < frame.width - EDGE or _alignment(child, 0.5))
        return Placed(block, width, placed.height, [placed.at(placed.x + (width - room) / 2, 0)])

    def _column(self, block: Block, width: float) -> Placed:
        share, ratio = _alignment(block, 0), width / max(block.box.width, 1)
        children, y, bottom = [], 0.0, block.box.y
        for child in block.children:
            placed = self.within(child, block.box, width, share)
            placed.y = y = y + closer(child.box.y - bottom, ratio)
            y, bottom = y + placed.height, child.box.bottom
            children.append(placed)
        return Placed(block, width, max(child.y + child.height for child in children), children)

    def within(self, block: Block, frame: Box, room: float, share: float) -> Placed:
        """The block in a frame that is now `room` wide. `share` aligns a block that spanned the frame, from 0 to 1."""
        left, right, width = max(block.box.x - frame.x, 0), max(frame.right - block.box.right, 0), block.box.width
        if abs(left - right) < 2 * EDGE and left > EDGE:
            share = 0.5
        elif left > EDGE or right > EDGE:
            share = 0 if left <= min(INDENT, right) else 1 if right <= INDENT else left / (left + right)
        start = left if left <= INDENT and (share != 1 or block.stretches) else 0
        end = right if right <= INDENT and (share == 1 or (block.stretches and left <= INDENT)) else 0
        if (share == 0.5 and (room < frame.width or not block.stretches)) or start + end > room / 3:
            start = end = 0
        free = room - start - end
        if block.stretches and (
            (left <= INDENT and right <= INDENT) or (room < frame.width / 2 and width > 0.75 * free)
        ):
            widest = WIDEST.get(block.role, math.inf)
            width = max(width, 240 if block.role == "button" else widest) if free > widest else free
            share = 0.5 if block.element and block.element.align == "center" and block.role in TEXTS else share
        placed = self.arrange(block, min(width, free))
        placed.x = start + share * (free - placed.width)
        return placed

    def _row(self, block: Block, width: float) -> Placed:
        """Cells that have no room beside each other go to the next line."""
        lines, taken = [[block.children[0]]], block.children[0].least
        between = gaps([cell.box for cell in block.children], 0)
        wraps = block.least > width + sum(max(min(gap, GAP) - TIGHT, 0) for gap in between) + 0.5
        for cell, gap in zip(block.children[1:], between, strict=True) if wraps else ():
            taken += min(gap, GAP) + cell.least
            is_wide = max(cell.box.width, lines[-1][-1].box.width) > 0.6 * width and gap > GAP
            if taken > width + 0.5 or (is_wide and min(cell.box.width, lines[-1][-1].box.width) > 64):
                lines.append([])
                taken = cell.least
            lines[-1].append(cell)
        if not wraps:
            cells = self._line(block.children, width, block.box)
            return Placed(block, width, max(cell.y + cell.height for cell in cells), cells)
        children, y = list[Placed](), 0.0
        for line in lines:
            frame = Box.around(cell.box for cell in line)
            spans = any(cell.stretches for cell in line)
            cells = self._line(line, width if spans else min(width, _compact_width(line)), frame)
            share = 0.5 if block.centres else _alignment(line[0], 0) if len(line) == 1 else 0
            free = width - cells[-1].x - cells[-1].width
            height = max(cell.y + cell.height for cell in cells)
            children += (cell.at(cell.x + share * free, cell.y + y) for cell in cells)
            y += height + (gap := 24 if block.box.height > 100 else 12)
        return Placed(block, width, y - gap, children)

    def _line(self, cells: Sequence[Block], width: float, frame: Box) -> list[Placed]:
        if len(cells) == 1:
            return [self.within(cells[0], frame, width, 0)]
        widths, between = _shared(cells, width)
        placed = [self.arrange(cell, each) for cell, each in zip(cells, widths, strict=True)]
        height, x = max(cell.height + _kept_offset(cell.block.box, frame) for cell in placed), 0.0
        for cell, gap in zip(placed, (*between, 0), strict=True):
            top, bottom = cell.block.box.y - frame.y, frame.bottom - cell.block.box.bottom
            if top + bottom < EDGE and cell.block.role in ("card", "section"):
                cell.height = height
            is_centred = abs(top - bottom) < EDGE and (top > 1 or frame.height < INDENT or cell.block.role in MEDIA)
            cell.at(x, (height - cell.height) / 2 if is_centred else min(top, height - cell.height))
            x += cell.width + gap
        return placed

    def _grid(self, block: Block, width: float) -> Placed:
        cells, count = block.children, block.columns
        first = [cell.box for cell in cells[:count]]
        down = cells[count].box.y - Box.around(first).bottom if len(cells) > count else None
        across = max(gaps(first, 0), default=down or 0)
        if width < block.box.width:
            across = min(across, max(GAP, across * width / block.box.width))
            count = min(count, int((width + across) / (max(cell.least for cell in cells) + across)))
        elif block.box.width < PHONE:
            more = int((width + GRID_GAP) / (max(0.8 * first[0].width, min(first[0].width + 40, 200)) + GRID_GAP))
            if more > count:
                count, across, down = min(more, len(cells)), GRID_GAP, GRID_GAP
        count = max(count, 1)
        if count != block.columns and count > 2 and len(cells) % count == 1:  # one would be alone in the last line
            can_add = width > block.box.width and width / (count + 1) > PANEL + across
            choices = (count + 1, count - 1) if can_add else (count - 1,)
            count = next((each for each in choices if len(cells) % each == 0), count)
        each, down = (width - across * (count - 1)) / count, min(max(across, GAP), 32) if down is None else down
        children, y = list[Placed](), 0.0
        for start in range(0, len(cells), count):
            line = [self._cell(cell, each) for cell in cells[start : start + count]]
            height = max(cell.height for cell in line)
            for place, cell in enumerate(line):
                if cell.block.role == "card":
                    cell.height = height
                children.append(cell.at(cell.x + place * (each + across), y))
            y += height + down
        return Placed(block, width, y - down, children)

    def _cell(self, block: Block, width: float) -> Placed:
        if block.stretches or block.role in MEDIA or block.role == "card":
            return self.arrange(block, width)
        return self.within(block, block.box, width, _alignment(block, 0))

    def _attached(self, item: Block, host: Box, placed: Placed) -> Placed:
        """It keeps its distance from the nearer edge, or else its share of the way."""
        ratio = placed.width / max(host.width, 1)
        is_wide = item.stretches and item.box.width > host.width / 2
        new = self.arrange(item, item.box.width * ratio if is_wide else min(item.box.width, max(placed.width, 48)))

        def start(axis: int, length: float, host_length: float) -> float:
            before, after = item.box[axis] - host[axis], host.span(axis)[1] - item.box.span(axis)[1]
            if abs(before - after) < 2 * EDGE:
                return (host_length - length) / 2
            if min(before, after) > INDENT:
                return (host_length - length) * before / (before + after)
            return before if before < after else host_length - length - after

        return new.at(start(0, new.width, placed.width), start(1, new.height, placed.height))


def closer(gap: float, ratio: float) -> float:
    """Generous space between sections shrinks on a narrower page."""
    return gap if gap <= 32 or ratio >= 1 else round(32 + (gap - 32) * max(ratio, 0.4))


def _kept_offset(box: Box, frame: Box) -> float:
    """How far below the top of its line a cell stays."""
    top, bottom = box.y - frame.y, frame.bottom - box.bottom
    return 0 if abs(top - bottom) < EDGE else min(top, INDENT)


def _alignment(block: Block, default: float) -> float:
    """Where the block's own lines lie: 0 if flush left, 0.5 if centred, 1 if flush right."""
    if block.kind == "element" and block.role in TEXTS and block.element and block.element.align:
        return {"left": 0, "center": 0.5, "right": 1}[block.element.align]
    if block.kind != "column":
        return default
    votes = []
    for child in block.children:
        left, right = child.box.x - block.box.x, block.box.right - child.box.right
        if left + right > 2 * EDGE:
            votes.append(0 if left < EDGE else 1 if right < EDGE else 0.5 if abs(left - right) < 2 * EDGE else 0)
        elif child.role in TEXTS and child.element and child.element.align == "center":
            votes.append(0.5)
    return max((0, 0.5, 1), key=votes.count) if votes else default


def _compact_width(cells: Sequence[Block]) -> float:
    return sum(cell.box.width for cell in cells) + sum(min(gap, 32) for gap in gaps([cell.box for cell in cells], 0))


def _shared(cells: Sequence[Block], width: float) -> tuple[list[float], list[float]]:
    """The widths of cells in one line, and the gaps between them. Free space gives way before content does."""
    widths, between = [cell.box.width for cell in cells], gaps([cell.box for cell in cells], 0)
    change = width - sum(widths) - sum(between)
    if change >= 0:
        growth = [cell.box.width * (cell.stretches or is_segmented(cells)) for cell in cells]
        spaces = [gap * (gap > INDENT and not any(growth)) for gap in between]
        if not any(growth) and not any(spaces):
            spaces = [float(gap == max(between)) for gap in between]
        share = change / (sum(growth) + sum(spaces))
        return _plus(widths, growth, share), _plus(between, spaces, share)
    spaces = [max(gap - INDENT, 0) for gap in between]
    taken = min(-change, sum(spaces))
    between = _plus(between, spaces, -taken / max(sum(spaces), 1e-9))
    slack = [cell.box.width - cell.least for cell in cells]
    smallest = GAP if sum(slack) + sum(max(gap - GAP, 0) for gap in between) >= -change - taken else TIGHT
    spaces = [max(gap - smallest, 0) for gap in between]
    share = max((change + taken) / max(sum(slack) + sum(spaces), 1e-9), -1)
    return _plus(widths, slack, share), _plus(between, spaces, share)


def _plus(lengths: Sequence[float], weights: Sequence[float], share: float) -> list[float]:
    return [length + weight * share for length, weight in zip(lengths, weights, strict=True)]
