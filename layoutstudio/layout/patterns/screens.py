"""Lays out a whole screen: bars at its edges, the content between them, and what floats over it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.parts.splitting import split_items

from .building import OutlineBuilder
from .expanding import PHONE_BELOW, expanded
from .outline import OutlineNode, node

SIDEBAR_WIDTH, DIALOG_WIDTH = 240, 440
MAX_TABS = 5
CONTENT_WIDTHS = {"narrow": 400, "medium": 720, "wide": 1120}
OVERLAYS = ("dialog", "sheet")
BARS = ("navbar", "sidebar", "tab bar", "footer")


def build_screen(screen: OutlineNode, page: Layout, kit: Kit, ids: Iterator[str]) -> Layout:
    """The page with only this screen on it. It grows taller if the content needs that."""
    return _ScreenBuilder(screen, page, OutlineBuilder(page, kit, ids)).layout()


def shifted(elements: Iterable[Element], dx: float, dy: float) -> list[Element]:
    return [e.at(e.bounds._replace(x=e.bounds.x + dx, y=e.bounds.y + dy)) for e in elements]


def _height(elements: Sequence[Element]) -> float:
    return elements[0].bounds.height if elements else 0


def _for_device(part: OutlineNode, is_phone: bool) -> OutlineNode:
    """A tab bar becomes a sidebar on a desktop, and the other way round, unless it is marked `keep`."""
    if "keep" in part or part.children:
        return part
    if part.kind == "tab bar" and not is_phone:
        return replace(part, kind="sidebar")
    if part.kind == "sidebar" and is_phone:
        items = split_items(part.text or "")[:MAX_TABS]
        return replace(
            part, kind="tab bar", text=", ".join(f":{i.icon}: {i.text}" if i.icon else i.text for i in items)
        )
    return part


class _ScreenBuilder:
    """Sorts the top level of a screen's outline by where it goes, and builds each piece."""

    def __init__(self, screen: OutlineNode, page: Layout, builder: OutlineBuilder) -> None:
        self._screen, self._page, self._builder = screen, page, builder
        self._is_phone = page.width < PHONE_BELOW
        self._places: dict[str, list[OutlineNode]] = {}
        for part in expanded(screen.children, self._is_phone):
            part = _for_device(part, self._is_phone)
            self._places.setdefault(self._place_of(part), []).append(part)
        self._left = SIDEBAR_WIDTH if self._parts("sidebar") and not self._is_phone else 0
        self._width = page.width - self._left
        widest = next((width for name, width in CONTENT_WIDTHS.items() if name in screen), CONTENT_WIDTHS["wide"])
        self._margin = max(16 if self._is_phone else 32, round((self._width - widest) / 2))

    def _place_of(self, part: OutlineNode) -> str:
        if part.kind in BARS or part.kind in OVERLAYS:
            return part.kind
        if "bottom" in part and (self._is_phone or "pinned" in part):
            return "bottom"
        return "float" if "float" in part else "content"

    def _parts(self, place: str) -> list[OutlineNode]:
        return self._places.get(place, [])

    def layout(self) -> Layout:
        page, build = self._page, self._builder.build
        top, elements = 0.0, list[Element]()
        for bar in self._parts("navbar"):
            elements += shifted(built := build(self._navbar(bar), page.width), 0, top)
            top += _height(built)
        content = self._content()
        lower = [(self._left, build(self._padded(bar, 32), self._width)) for bar in self._parts("footer")]
        if pinned := self._parts("bottom"):
            bar = node(f"section plain gap=12 pad=16,{self._margin}", *pinned).having(name="Bottom bar")
            lower.append((self._left, build(bar, self._width)))
        lower += [(0, build(bar, page.width)) for bar in self._parts("tab bar")]
        needed = top + _height(content) + sum(_height(built) for _, built in lower)
        height = max(page.height, needed)
        content, drop = self._stretched(content, height - needed)
        elements += shifted(content, self._left, top + drop)
        floor = y = height - sum(_height(built) for _, built in lower)
        for x, built in lower:
            elements += shifted(built, x, y)
            y += _height(built)
        if not content and any(map(self._parts, OVERLAYS)):
            backdrop = node("section filled name=Backdrop").having(h=floor - top)
            elements += shifted(build(backdrop, self._width), self._left, top)
        for bar in self._parts("sidebar")[:1]:
            wide = SIDEBAR_WIDTH if self._left else min(300, page.width)
            elements += shifted(build(bar.having(h=height - top), wide), 0, top)
        return replace(page, height=height, elements=(*elements, *self._floating(floor, height)))

    def _navbar(self, bar: OutlineNode) -> OutlineNode:
        if self._is_phone:
            return bar
        side = 24 if self._left else max(32, round((self._width - CONTENT_WIDTHS["wide"]) / 2))
        return bar.having(h=64, gap=24, pad=f"0,{side}")

    def _padded(self, band: OutlineNode, down: float) -> OutlineNode:
        return band.having(pad=f"{down},{self._margin}") if band.children else band

    def _content(self) -> list[Element]:
        """Sections and what bleeds reach the edges. Each run of other parts lies in a plain section with margins."""
        gap = self._screen.number("gap", 16 if self._is_phone or "narrow" in self._screen else 24)
        gap = min(gap, 28) if self._is_phone else gap
        body = node(f"section plain gap={gap}" + " center" * ("center" in self._screen)).having(name="Content")
        body = body.having(pad=f"{20 if self._is_phone else max(gap, 32)},{self._margin}")
        bands: list[OutlineNode] = []
        is_open = False
        for part in self._parts("content"):
            if part.kind == "section" or ("bleed" in part and (self._is_phone or "tall" in part)):
                bands.append(self._padded(part, 32 if self._is_phone else 56) if part.kind == "section" else part)
                is_open = False
            else:
                bands.append(body.holding((*bands.pop().children, part) if is_open else (part,)))
                is_open = True
        if len(bands) > 1:
            bands = [node("vstack gap=0 name=Page", *bands)]
        return self._builder.build(bands[0], self._width) if bands else []

    def _stretched(self, content: list[Element], spare: float) -> tuple[list[Element], float]:
        """A `tall` part takes the spare height. Else the content may sink to the middle: by how much is given too."""
        tall = next((n for part in self._parts("content") for n in part.walk() if "tall" in n), None)
        if tall and spare:
            grown = next(e for e in content if e.label == tall.kind)
            grown = grown.at(grown.bounds._replace(height=grown.bounds.height + spare))
            return self._builder.updated(content, [grown]), 0
        sinks = "middle" in self._screen or ("narrow" in self._screen and not self._is_phone)
        return content, round(0.4 * spare) if sinks else 0

    def _floating(self, floor: float, height: float) -> Iterator[Element]:
        width, build = self._page.width, self._builder.build
        for part in self._parts("float"):
            built = build(part, width, "row")
            floor -= 16 + _height(built)
            yield from shifted(built, width - 16 - built[0].bounds.width, floor)
        for part in (*self._parts("sheet"), *self._parts("dialog")):
            if part.kind == "sheet" and self._is_phone:
                built = build(part, width)
                yield from shifted(built, 0, max(height - _height(built), 0))
            else:
                wide = min(DIALOG_WIDTH, width - 48)
                built = build(replace(part, kind="dialog"), wide)
                yield from shifted(built, (width - wide) / 2, max(round((self._page.height - _height(built)) / 2), 0))
