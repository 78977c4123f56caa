"""Keeps a screen's bars at its edges and its content between them, as bars are added and the content grows."""

from collections.abc import Sequence
from dataclasses import replace

from . import edits
from .geometry import Box
from .kit import Kit
from .model import Element, Layout
from .tree import tree_of

TOP_BARS, BOTTOM_BARS = ("navbar",), ("tab bar", "footer")
NOT_CONTENT = ("sidebar", "dialog", "sheet", *TOP_BARS, *BOTTOM_BARS)
PICTURES = ("image", "video", "map")  # a bar may be meant to lie over one
GAP = 16  # between a bar and content that has no padding of its own
TOUCHING = 1


def is_wrapper(element: Element, layout: Layout) -> bool:
    """Whether it is an unseen stack that gives the page its margins, or a stack of such."""
    box = element.box
    if not (box and element.stack and box.right >= layout.width - TOUCHING and box.width > layout.width / 2):
        return False
    if element.is_group:
        return any(is_wrapper(child, layout) for child in tree_of(layout).children(element))
    return element.label == "section" and element.options is not None and element.options.variant == "plain"


def _top_level(layout: Layout) -> list[Element]:
    return [element for element in tree_of(layout).children(None) if element.box]


def pinned_below(layout: Layout) -> list[Element]:
    """The bars that rest on the page's lower edge or on each other, the lowest first."""
    pinned, floor = [], layout.height
    bars = (e for e in _top_level(layout) if e.label in BOTTOM_BARS or is_wrapper(e, layout))
    for bar in sorted(bars, key=lambda bar: -bar.bounds.bottom):
        if abs(bar.bounds.bottom - floor) <= TOUCHING and bar.bounds.y > layout.height / 2:
            pinned.append(bar)
            floor = bar.bounds.y
    return pinned


def floor_of(layout: Layout) -> float:
    """Where the room for content ends."""
    return min((bar.bounds.y for bar in pinned_below(layout)), default=layout.height)


def _content(layout: Layout) -> list[Element]:
    pinned = {bar.key for bar in pinned_below(layout)}
    return [e for e in _top_level(layout) if e.label not in NOT_CONTENT and e.key not in pinned]


def content_wrapper(layout: Layout) -> Element | None:
    """The wrapper that ends the page's content, where a further part belongs."""
    last, level = None, _content(layout)
    while level and is_wrapper(lowest := max(level, key=lambda element: element.bounds.bottom), layout):
        if not lowest.is_group:
            last = lowest
        level = [child for child in tree_of(layout).children(lowest) if child.box]
    return last


def with_height(layout: Layout, height: float) -> Layout:
    """The bars at the lower edge stay there, and a sidebar that reached it still does."""
    if not (by := height - layout.height):
        return layout
    pinned = {bar.key for bar in pinned_below(layout)}
    sides = (e for e in _top_level(layout) if e.label == "sidebar" and not e.locked)
    reaching = [e for e in sides if e.bounds.bottom >= layout.height - TOUCHING and e.bounds.y < height]
    layout = layout.updating(side.at(side.bounds._replace(height=height - side.bounds.y)) for side in reaching)
    return replace(edits.move(layout, pinned, 0, by), height=height)


def is_edge_bar(element: Element, layout: Layout) -> bool:
    """Whether it is a bar from side to side of the page."""
    return element.label in (*TOP_BARS, *BOTTOM_BARS) and element.bounds.width >= layout.width - TOUCHING


def keep_frame(before: Layout, after: Layout, kit: Kit) -> Layout:
    """`after`, with room made for a new bar, and as long as the stacks that grew or shrank need it."""
    if not (viewport := kit.viewport(after.width)) or before.canvas != after.canvas:
        return after
    if before.elements is after.elements:
        return after
    old, top_level = {element.key: element for element in before.elements}, _top_level(after)
    for bar in (element for element in top_level if element.key not in old and is_edge_bar(element, after)):
        earlier = [element for element in top_level if element.key in old and not element.locked]
        if bar.label in TOP_BARS and abs(bar.bounds.y) <= TOUCHING:
            return _cleared_above(after, bar, earlier)
        if bar.label in BOTTOM_BARS and abs(bar.bounds.bottom - after.height) <= TOUCHING:
            return _cleared_below(after, bar, earlier)
    resized = [
        (was.bounds, element.bounds)
        for element in top_level
        if element.stack and (was := old.get(element.key)) and was.box and was.box.height != element.bounds.height
    ]
    return _fitted(before, after, resized, viewport.height) if resized else after


def _covered(bar: Element, elements: Sequence[Element]) -> list[Element]:
    inside = bar.bounds.grown(-TOUCHING / 2)
    return [e for e in elements if e.label not in (*NOT_CONTENT, *PICTURES) and e.bounds.intersection(inside)]


def _lower_edge(element: Element, layout: Layout) -> float:
    return element.bounds.bottom + GAP * (not is_wrapper(element, layout))


def _is_backdrop(element: Element, layout: Layout) -> bool:
    return not element.stack and element.bounds.y <= TOUCHING and element.bounds.bottom >= layout.height - TOUCHING


def _cleared_above(layout: Layout, bar: Element, earlier: Sequence[Element]) -> Layout:
    """The content goes down by the bar's height."""
    keys = {element.key for element in earlier}
    content = [e for e in _content(layout) if e.key in keys and not _is_backdrop(e, layout)]
    if not _covered(bar, content):
        return layout
    lacking = max(_lower_edge(element, layout) for element in content) + bar.bounds.height - floor_of(layout)
    layout = with_height(layout, layout.height + min(max(lacking, 0), bar.bounds.height))
    return edits.move(layout, {element.key for element in content}, 0, bar.bounds.height)


def _cleared_below(layout: Layout, bar: Element, earlier: Sequence[Element]) -> Layout:
    """What the bar would cover goes up as far as there is room, and the page gets longer by the rest."""
    content = [e for e in earlier if e.label not in NOT_CONTENT and not _is_backdrop(e, layout)]
    if not (covered := _covered(bar, content)):
        return layout
    needed = max(_lower_edge(element, layout) for element in covered) - bar.bounds.y
    top, keys = min(element.bounds.y for element in covered), {element.key for element in covered}
    above = (_lower_edge(e, layout) for e in content if e.key not in keys and e.bounds.y < top)
    lift = min(max(top - max([layout.height / 2, *above]), 0), needed)
    layout = edits.move(edits.move(layout, keys, 0, -lift), {bar.key}, 0, needed - lift)
    return replace(layout, height=layout.height + needed - lift)


def _fitted(before: Layout, after: Layout, resized: Sequence[tuple[Box, Box]], shortest: float) -> Layout:
    """A page that ended with its content goes on doing so, but stays as high as its device."""
    floor = floor_of(before)
    if not (inside := [(was, now) for was, now in resized if was.bottom <= floor + TOUCHING and was.y == now.y]):
        return after
    lacking = max(now.bottom for _, now in inside) - floor
    if lacking < 0 and any(was.bottom >= floor - TOUCHING for was, _ in inside):
        lacking = max(_lower_edge(element, after) for element in _content(after) or _top_level(after)) - floor
        return with_height(after, min(max(after.height + lacking, shortest), after.height))
    return with_height(after, after.height + max(lacking, 0))
