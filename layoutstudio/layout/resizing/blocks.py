"""The structure that is read from a design: nested rows, columns and grids, and how far each can stretch or shrink."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import Element
from layoutstudio.layout.stacks.bands import gaps
from layoutstudio.layout.stacks.content import Words

# All lengths in this package are in pixels.
PHONE = 600  # narrower pages are phone screens
DESKTOP = 900  # from here on there is room for a sidebar
EDGE = 3  # edges that lie closer are in line
GAP = 16  # what gaps and margins shrink to
INDENT = 48  # a smaller distance from an edge is an indent, and a larger one is free space
PARAGRAPH = 240  # the narrowest that running text is set
TILE = 150  # the narrowest that a picture in a gallery gets
PANEL = 220  # the narrowest that one of several columns or cards gets

TEXTS = frozenset({"text", "heading", "title", "paragraph", "list"})
MEDIA = frozenset({"image", "video", "map", "chart", "figure", "calendar"})
FIELDS = frozenset({"input", "select", "slider", "progress"})
COMPACT = frozenset({"icon", "avatar", "badge", "link", "checkbox", "radio", "switch", "button", "pagination"})
BARS = frozenset({"navbar", "toolbar"})
TAB_BARS = frozenset({"tab bar", "bottom navigation"})


@dataclass(slots=True, eq=False)
class Block:
    """An element, or an arrangement of blocks. `box` is where it lies in the design that is being resized.

    An element's only child is its content. An inset is its child with the margins on both sides.
    """

    kind: Literal["element", "row", "column", "grid", "inset"]
    box: Box
    children: Sequence["Block"] = ()
    element: Element | None = None
    role: str = ""  # what kind of part its element is
    words: Words | None = None
    order: tuple[int, int] = (0, 0)  # the first and last place of its elements in the layout
    stretches: bool = False
    least: float = 0  # the narrowest that it should be beside others
    centres: bool = False  # a row whose lines are centred when it wraps
    columns: int = 1  # of a grid
    attached: list["Block"] = field(default_factory=list)  # what lies across its edge, such as a badge
    unfolded: Sequence["Block"] = ()  # what a menu holds

    def walk(self) -> Iterator["Block"]:
        """Itself and all that it holds or has attached."""
        pending = [self]
        while pending:
            yield (block := pending.pop())
            pending += reversed((*block.children, *block.attached))

    def parts(self) -> list["Block"]:
        """The outermost blocks in it that are visible elements."""
        if self.element and not self.element.is_group:
            return [self]
        return [part for child in (*self.children, *self.attached) for part in child.parts()]


@dataclass(slots=True)
class Placed:
    """A block at its new size, measured from the corner of what holds it. Without `children`, it is as it was."""

    block: Block
    width: float
    height: float
    children: list["Placed"] | None = None
    x: float = 0
    y: float = 0
    element: Element | None = None  # if more than the box of the block's element changed

    def at(self, x: float, y: float) -> "Placed":
        self.x, self.y = x, y
        return self


def around(blocks: Sequence[Block]) -> Box:
    return Box.around(block.box for block in blocks)


def order_of(blocks: Sequence[Block]) -> tuple[int, int]:
    return min(block.order[0] for block in blocks), max(block.order[1] for block in blocks)


def element_block(element: Element, box: Box, role: str, words: Words | None, place: int) -> Block:
    """The block of an element, as long as it holds nothing."""
    width = box.width
    if role in TEXTS:
        natural = words.width if words else width
        stretches = not words or width > 1.1 * natural + 8 or box.height > 1.6 * words.height or natural > 1.2 * width
        least = min(natural, PARAGRAPH if natural > 2 * PARAGRAPH else 150) if stretches else 160
    elif role in COMPACT:
        natural = words.width if words else box.height
        stretches = width > max(natural + 80, 160) and role not in ("icon", "avatar", "badge")
        least = max(natural, 120) if stretches else width
    elif role in MEDIA:
        stretches = width > 160
        least = PANEL if stretches else width
    else:
        stretches, least = width > 100, 140 if role in FIELDS else 40 if role == "divider" else PANEL
    if element.sizing and element.sizing[0] != "fixed":
        stretches = element.sizing[0] == "fill"
    return Block("element", box, (), element, role, words, (place, place), stretches, min(least, width))


def fill_with(block: Block, content: Block) -> None:
    """Makes an element's block the container of `content`."""
    block.children, block.order = [content], order_of([block, content])
    for line in content.walk() if block.role == "footer" else ():
        line.centres = line.box.height <= 64
    if block.element and block.element.is_group:
        block.stretches = (block.stretches and bool(block.element.sizing)) or any(b.stretches for b in content.children)
        block.least = content.least
    else:
        block.least = min(max(block.least, content.least), block.box.width)


def column(blocks: Sequence[Block], box: Box | None = None) -> Block:
    if len(blocks) == 1 and box is None:
        return blocks[0]
    box = box or around(blocks)
    stretches = any(block.stretches and block.box.width > box.width - 2 * INDENT for block in blocks)
    least = max(block.least for block in blocks)
    return Block("column", box, blocks, order=order_of(blocks), stretches=stretches, least=least)


def row(blocks: Sequence[Block]) -> Block:
    if len(blocks) == 1:
        return blocks[0]
    between = gaps([block.box for block in blocks], 0)
    panels = [block for block in blocks if is_panel(block)]
    for panel in panels if len(panels) > 1 else ():
        panel.least = max(panel.least, min(panel.box.width, PANEL))
    stretches = any(block.stretches for block in blocks) or max(between) > INDENT or is_segmented(blocks)
    least = sum(block.least for block in blocks) + sum(min(gap, GAP) for gap in between)
    return Block("row", around(blocks), blocks, order=order_of(blocks), stretches=stretches, least=least)


def grid(cells: Sequence[Block], columns: int) -> Block:
    box, width = around(cells), cells[0].box.width
    is_gallery = columns >= 4 and all(_is_tile(cell) for cell in cells)
    for cell in cells if columns > 1 else ():
        cell.least = min(width, TILE) if is_gallery else max(cell.least, min(width, PANEL))
    least = min(max(cell.least for cell in cells) * columns + GAP * (columns - 1), box.width)
    return Block("grid", box, cells, order=order_of(cells), stretches=True, least=least, columns=columns)


def inset(block: Block, left: float, right: float) -> Block:
    box = Box(left, block.box.y, right - left, block.box.height)
    margin = max(min(block.box.x - left, right - block.box.right, GAP), 0)
    return Block("inset", box, [block], order=block.order, stretches=block.stretches, least=block.least + 2 * margin)


def is_segmented(cells: Sequence[Block]) -> bool:
    """Whether they are equally wide buttons that share a phone's width."""
    widths = [cell.box.width for cell in cells]
    is_even = max(widths) - min(widths) < EDGE and 280 < sum(widths) < PHONE
    return is_even and all(cell.role in ("button", "link") for cell in cells)


def is_panel(block: Block) -> bool:
    """Whether it is a column of the page's own, as opposed to a word or a control in a line."""
    return block.box.width > 160 and block.stretches and block.role not in TEXTS | COMPACT and block.box.height > 48


def _is_tile(block: Block) -> bool:
    """A picture, a logo, or a number with its caption, of which two fit on a phone."""
    parts = [each for each in block.walk() if each.element and not each.children]
    if len(parts) == 1 and parts[0].role in ("image", "icon"):
        return True
    is_short = (
        part.role == "icon" or (part.role in TEXTS and part.words and part.words.width < TILE) for part in parts
    )
    return block.role != "card" and all(is_short)
