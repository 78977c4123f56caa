"""The frame of a page: bars at the top and bottom, a sidebar, what floats, and the body between them."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import replace

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.parts.splitting import split_items
from layoutstudio.layout.stacks.bands import bands
from layoutstudio.layout.stacks.content import Measurer

from .arranging import Arranger, closer
from .blocks import BARS, DESKTOP, EDGE, FIELDS, GAP, INDENT, PHONE, TAB_BARS, Block, Placed, around
from .inference import content
from .menus import bar_parts, new_menu

SIDEBAR, SIDEBAR_PITCH, TAB_BAR = 240, 40, 64  # the width of a new sidebar, its entries' spacing; a new bar's height
SMALL_MAP = 160  # one up to this high illustrates an address, and is not what the screen is about
FORM, LIST, GALLERY = 472, 752, 1152  # the widest that the body of a phone screen gets, by what it holds


class PageFrame:
    """Splits a page's outermost blocks by the part that they play, and arranges them for any width."""

    def __init__(self, items: Sequence[Block], width: float, height: float, measurer: Measurer) -> None:
        self._width, self._height, self._measurer = width, height, measurer
        self._floating = [item for item in items if self._floats(item, items)]
        self._lone_menu = next((item for item in items if item.unfolded and not item.children), None)
        if self._lone_menu and not any(item.role == "sidebar" for item in self._lone_menu.unfolded):
            self._lone_menu = None
        self._floating = [item for item in self._floating if item is not self._lone_menu]
        flow = [item for item in items if item not in self._floating and item is not self._lone_menu]
        self._tab_bar = next((item for item in flow if item.role in TAB_BARS and self._is_low(item.box)), None)
        self._side = next((item for item in flow if self._is_sidebar(item, flow)), None)
        flow = [item for item in flow if item is not self._side and item is not self._tab_bar]
        self._floor = self._tab_bar.box.y if self._tab_bar else height
        left, right, head, foot = self._split(flow)
        body = [item for item in flow if item not in head and item not in foot]
        self._head = content(head, 0, width) if head else None
        self._foot_is_beside = bool(foot and self._side and around(foot).y < self._side.box.bottom - GAP)
        self._foot = content(foot, *((left, right) if self._foot_is_beside else (0, width))) if foot else None
        self._body = content(body, left, right) if body else None
        everything = [block for part in (self._head, self._body) if part for block in part.walk()]
        self._navbars = [block for block in everything if block.role in BARS]
        bare = (block for block in everything if self._is_row_of_links(block) and block.parts()[0] in flow)
        self._navbars = self._navbars or list(itertools.islice(bare, 1))
        # A bar that only shows its own words has no place for a menu.
        self._navbars = [bar for bar in self._navbars if bar.children]
        self._path_to_bar = [block for block in everything if self._navbars and self._navbars[0] in block.walk()]
        menus = (block for block in (self._lone_menu, *(p for bar in self._navbars for p in bar_parts(bar))) if block)
        self._stored_side = next((item for menu in menus for item in menu.unfolded if item.role == "sidebar"), None)
        self._menu = self._lone_menu or new_menu(None)

    def _is_low(self, box: Box) -> bool:
        return box.bottom > self._height - INDENT and box.width > self._width / 2

    def _floats(self, item: Block, items: Sequence[Block]) -> bool:
        """A dialog, a sheet, or a round button in a lower corner."""
        box = item.box
        if item.role in ("dialog", "modal", "sheet", "drawer"):
            return len(items) > 1
        in_corner = box.bottom > min(self._height, 800) - 200 and min(box.x, self._width - box.right) <= 32
        is_round = item.role in ("button", "icon") and 36 <= box.width <= 72 and abs(box.width - box.height) < EDGE
        near = box.grown(INDENT / 2)
        beside = (other for other in items if other is not item and other.box.height < 120 and other.box.touches(near))
        return in_corner and is_round and not any(beside)

    def _is_sidebar(self, item: Block, flow: Sequence[Block]) -> bool:
        at_edge = min(item.box.x, self._width - item.box.right) < INDENT and item.box.width < self._width / 2
        return item.role == "sidebar" and at_edge and len(flow) > 1

    def _is_row_of_links(self, block: Block) -> bool:
        """A header that was drawn without a bar behind it."""
        is_high = block.kind == "row" and block.box.bottom < 100 and block.box.width > 0.6 * self._width
        return is_high and sum(part.role == "link" for part in block.parts()) >= 3

    def _split(self, flow: Sequence[Block]) -> tuple[float, float, list[Block], list[Block]]:
        """The body's left and right edge, and what lies above and below it."""
        left, right = 0.0, self._width
        if side := self._side and self._side.box:
            left, right = (side.right, right) if side.centre[0] < right / 2 else (left, side.x)
            across = [item for item in flow if item.box.x < left - GAP or item.box.right > right + GAP]
            head = [item for item in across if item.box.centre[1] < side.y + INDENT]
            foot = [item for item in across if item.box.y > side.bottom - GAP]
            lowest = max(flow, key=lambda item: item.box.y)
            is_last = lowest.role == "footer" and all(
                item.box.bottom <= lowest.box.y for item in flow if item is not lowest
            )
            return left, right, head, foot or ([lowest] if is_last and lowest not in head else [])
        rows, head, foot = bands(flow, 1, lambda item: item.box), list[Block](), list[Block]()
        while rows and len(rows[0]) == 1 and rows[0][0].role in BARS and rows[0][0].box.width > right - 2 * EDGE:
            head += rows.pop(0)
        while len(rows) > 1 and self._is_pinned(rows[-1], around(rows[-2]), around(foot).y if foot else self._floor):
            foot += rows.pop()
        return left, right, head, foot

    def _is_pinned(self, row: Sequence[Block], above: Box, floor: float) -> bool:
        """A bar at the bottom, or on a phone whatever keeps its distance from the bottom rather than from the rest."""
        box = around(row)
        if row[0].role in ("footer", "section") and box.width > self._width - 2 * EDGE:
            return abs(floor - box.bottom) < EDGE
        return self._width < PHONE and floor - box.bottom <= INDENT < box.y - above.bottom and box.height < 160

    def arrange(self, width: float, least_height: float) -> tuple[list[Placed], float]:
        """The outermost blocks on a page of this width, and the page's height."""
        spreads = self._width < PHONE <= width
        side = self._sidebar(width)
        tab_bar = self._bottom_bar(width) if side is None or self._side else None
        needs_menu = self._side is not None and side is None and tab_bar is None
        arranger = Arranger(self._measurer, self._navbars, self._path_to_bar if needs_menu else ())
        placed, y, bottom, ratio = list[Placed](), 0.0, 0.0, width / self._width

        def add(part: Placed, source: Box, gap: float) -> None:
            nonlocal y, bottom
            placed.append(part.at(part.x, y + gap))
            y, bottom = part.y + part.height, source.bottom

        if self._head:
            add(arranger.arrange(self._head, width), self._head.box, self._head.box.y)
        if (needs_menu and not self._navbars) or (self._lone_menu and not (side and side.block is self._stored_side)):
            menu = Placed(self._menu, self._menu.box.width, self._menu.box.height, x=GAP)
            if self._head and self._head.parts()[0].role in BARS:
                placed.append(menu.at(width - GAP - menu.width, self._head.parts()[0].box.centre[1] - menu.height / 2))
            else:
                add(menu, menu.block.box if self._lone_menu else Box(0, bottom, 0, 0), GAP)
        top, room = y, width - (side.width if side else 0)
        indent = side.width if side and side.x < width / 2 else 0
        foot = self._foot
        if self._body:
            has_footer = foot and any(map(_is_footer, foot.parts()))
            buttons, foot = (foot, None) if spreads and not has_footer else (None, foot)
            body = self._spread(arranger, room, buttons) if spreads else arranger.arrange(self._body, room)
            body.x += indent
            add(body, self._body.box, closer(self._body.box.y - bottom, ratio) + GAP * spreads)
        y += min(max((foot.box.y if foot else self._floor) - bottom, GAP * bool(tab_bar)), 32 if least_height else 96)
        below = [arranger.arrange(foot, room if self._foot_is_beside else width)] if foot else []
        margin = max(self._floor - foot.box.bottom, 0) if foot else 0
        floor = max(y + sum(part.height for part in below) + margin, least_height - (tab_bar.height if tab_bar else 0))
        placed += (part.at(indent * self._foot_is_beside, floor - margin - part.height) for part in below)
        height = floor + (tab_bar.height + self._under(tab_bar) if tab_bar else 0)
        placed += [tab_bar.at(tab_bar.x, floor)] if tab_bar else []
        if side:
            side.y = side.block.box.y if side.block is self._side else top
            if side.block is not self._side or side.block.box.bottom > self._height - EDGE or self._foot:
                side.height = max((below[0].y if below and not self._foot_is_beside else floor) - side.y, _lowest(side))
            placed.append(side)
            height = max(height, side.y + side.height)
        floats = [self._floated(item, arranger, width, height, floor) for item in self._floating]
        return placed + floats, max([height, *(item.y + item.height for item in floats)])

    def _under(self, tab_bar: Placed) -> float:
        return max(self._height - tab_bar.block.box.bottom, 0) if tab_bar.block is self._tab_bar else 0

    def _sidebar(self, width: float) -> Placed | None:
        """The page's own while it has room. On a desktop, a phone's tab bar becomes one."""
        if side := self._side:
            if width < self._width and width - side.box.width < PHONE:
                return None
            x = side.box.x if side.box.centre[0] < self._width / 2 else width - side.box.width
            return Placed(side, side.box.width, side.box.height, x=x)
        if width < DESKTOP or width <= self._width:
            return None
        if side := self._stored_side:
            return Placed(side, side.box.width, side.box.height)
        bar = self._tab_bar
        if not bar or not bar.element or bar.role != "tab bar":
            return None
        entries = bands((part for child in bar.children for part in child.parts()), 0, lambda part: part.box)
        children = [part for place, entry in enumerate(entries) for part in _entry(entry, 12 + place * SIDEBAR_PITCH)]
        return Placed(bar, SIDEBAR, 0, children, element=replace(bar.element, label="sidebar", text_size=None))

    def _bottom_bar(self, width: float) -> Placed | None:
        """The page's own, or a sidebar of a few entries that has no room."""
        if bar := self._tab_bar:
            return Arranger(self._measurer).within(bar, Box(0, 0, self._width, 0), width, 0.5)
        side = self._side
        if not side or not side.element or side.children or self._sidebar(width):
            return None
        fits = 2 <= len(split_items(side.element.text or "")) <= 5
        return Placed(side, width, TAB_BAR, [], element=replace(side.element, label="tab bar")) if fits else None

    @functools.cached_property
    def _widest(self) -> float:
        inside = list(self._body.walk()) if self._body else []
        has_map = any(block.role == "map" and block.box.height > SMALL_MAP for block in inside)
        if has_map or any((b.kind == "grid" and len(b.children) > 2) or b.role == "table" for b in inside):
            return GALLERY
        is_list = any(block.kind == "grid" or block.role in ("row", "card", "chart", "list") for block in inside)
        is_form = any(block.role in FIELDS or block.role == "button" for block in inside)
        return FORM if is_form and not is_list and self._height < 1000 else LIST

    @functools.cached_property
    def _picture_and_words(self) -> tuple[Block, Block] | None:
        """The two halves of a screen about one thing: the large picture that it starts with, and all the rest."""
        assert self._body
        lead, *rest = self._body.parts()
        is_picture = lead.role in ("image", "video", "map") and lead.box.width > 0.8 * self._width
        is_first = len(rest) > 2 and all(part.box.y >= lead.box.bottom - EDGE for part in rest)
        has_gallery = any(block.kind == "grid" and len(block.children) > 2 for block in self._body.walk())
        return (lead, content(rest, 0, self._width)) if is_picture and is_first and not has_gallery else None

    def _spread(self, arranger: Arranger, room: float, buttons: Block | None) -> Placed:
        """A phone's body in the middle of a wide page, followed by the buttons that lay at the phone's bottom."""
        assert self._body
        if self._picture_and_words and room >= DESKTOP - SIDEBAR:
            lead, rest = self._picture_and_words
            half = (min(room - 4 * GAP, GALLERY) - 2 * GAP) / 2
            left = (room - 2 * half - 2 * GAP) / 2
            picture = arranger.arrange(lead, half).at(left, GAP)
            picture.height = picture.height if lead.children or lead.attached else max(picture.height, 0.75 * half)
            children = [picture, arranger.arrange(rest, min(half, FORM)).at(left + half + GAP, GAP)]
        else:
            width = max(min(room - 2 * GAP, self._widest), self._width)
            children = [body := arranger.arrange(self._body, width).at((room - width) / 2, 0)]
            for band in body.children or ():
                if band.block.role in ("section", "footer") and band.children and band.width > width - EDGE:
                    band.x, band.width = -body.x, room  # its background runs from edge to edge
                    for inner in band.children:
                        inner.x += body.x
        if buttons:
            last = children[-1]
            children.append(arranger.arrange(buttons, last.width).at(last.x, last.y + last.height + 2 * GAP))
        return Placed(self._body, room, max(child.y + child.height for child in children), children)

    def _floated(self, item: Block, arranger: Arranger, width: float, height: float, floor: float) -> Placed:
        box, is_sheet = item.box, item.role == "sheet"
        if item.role in ("button", "icon"):
            x = box.x if box.centre[0] < self._width / 2 else width - (self._width - box.x)
            y = floor - (self._floor - box.y) if box.bottom > self._floor - 200 else min(box.y, floor - box.height)
            return Placed(item, box.width, box.height, x=x, y=max(y, 0))
        if item.role == "drawer":
            return arranger.arrange(item, min(box.width, width)).at(0, box.y)
        room = min(width, max(box.width, 560)) if is_sheet else min(box.width, max(width - 2 * GAP, width / 2))
        new = arranger.arrange(item, room)
        y = height - new.height if is_sheet else box.centre[1] * min(height / self._height, 1.2) - new.height / 2
        return new.at((width - room) / 2, max(y, 0))


def _is_footer(block: Block) -> bool:
    """A section that only holds buttons is none: they belong to the content."""
    inside = [part.role for part in block.walk() if part.element and not part.children]
    return block.role == "footer" or (block.role == "section" and set(inside) != {"button"})


def _lowest(placed: Placed) -> float:
    """The height that its content needs."""
    if placed.children is None:
        return max((child.box.bottom - placed.block.box.y for child in placed.block.children), default=0)
    return max((child.y + child.height for child in placed.children), default=0)


def _entry(parts: Sequence[Block], top: float) -> list[Placed]:
    """A tab's icon and word, side by side. An area that only links covers the whole entry."""
    placed, x = [], 24.0
    for part in sorted(parts, key=lambda part: part.box.y):
        assert part.element
        if part.role == "icon":
            placed.append(Placed(part, part.box.width, part.box.height, x=x))
        elif part.role in ("text", "link") and not (part.children or part.attached):
            element = replace(part.element, align="left", text_size=14)
            placed.append(Placed(part, max(SIDEBAR - x - GAP, 1), 20, [], x, element=element))
        else:
            placed.append(Placed(part, min(part.box.width, SIDEBAR - 48), part.box.height, x=x))
        x += placed[-1].width + 12 if part.role == "icon" else 0
    return [part.at(part.x, top + max(SIDEBAR_PITCH - part.height, 0) / 2) for part in placed]
