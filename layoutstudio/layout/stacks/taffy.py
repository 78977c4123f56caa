"""Flexbox and grid layout by Taffy, through the Rust binding of `stretchable`.

Its Python classes cost several times the layout itself, so the binding is called directly. Nodes are kept between
calls, and Taffy then computes only what differs from the previous frame.
"""

import functools
import logging
import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.properties import Stack

KEPT_TREES = 256
_Length = dict[str, Any]  # as the binding gives one
# The binding's numbers for its enumerations.
_AUTO, _POINTS, _MIN_CONTENT, _MAX_CONTENT, _FRACTION = 0, 1, 3, 4, 7
_FLEX, _GRID, _STRETCH = 1, 2, 6
_ALIGNMENTS = {"start": 0, "end": 1, "center": 4, "between": 6}


class Content(Protocol):
    """What a leaf shows. Equal contents measure the same."""

    def width_within(self, room: float) -> float: ...

    def height_at(self, width: float) -> float: ...


class FlexStyle(NamedTuple):
    """The CSS of one node. A side of None is `auto`."""

    stack: Stack | None
    width: float | None
    height: float | None
    grows: bool = False  # along its parent's direction
    shrinks: bool = False
    aligns_stretched: bool = False  # across a row or a column; down a grid's cell
    justifies_stretched: bool = False  # across a grid's cell


class FlexNode(NamedTuple):
    """An element as Taffy lays it out: its style, and its children or its measurable content."""

    key: int
    style: FlexStyle
    children: Sequence["FlexNode"] = ()
    content: Content | None = None


def solve(root: FlexNode) -> dict[int, Box]:
    """The box of every node by its key, measured from the top left corner of its parent."""
    with _lock:
        return _solver().solve(root)


@dataclass(slots=True)
class _KeptNode:
    """A node inside Taffy, with what it was last told."""

    handle: int
    style: FlexStyle
    children: dict[int, "_KeptNode"] = field(default_factory=dict)


class _Solver:
    """One Taffy arena, which holds the trees that were solved last."""

    def __init__(self) -> None:
        handlers = logging.root.handlers[:]
        from stretchable import Style, taffylib  # not before the first stack: the import takes 70 ms

        logging.root.handlers[:] = handlers  # the import configures the whole program's logging
        self._taffy, self._defaults = taffylib, Style().to_dict()
        self._arena, self._box = taffylib.init(), taffylib.PyLayout()
        taffylib.disable_rounding(self._arena)
        self._roots: dict[int, _KeptNode] = {}
        self._contents: dict[int, Content] = {}

    def solve(self, root: FlexNode) -> dict[int, Box]:
        self._roots[root.key] = kept = self._updated(self._roots.pop(root.key, None), root)
        if len(self._roots) > KEPT_TREES:
            self._drop(self._roots.pop(next(iter(self._roots))))
        unbounded = _length(0, _MAX_CONTENT)
        room = {"width": unbounded, "height": unbounded}
        self._taffy.node_compute_layout_with_measure(self._arena, kept.handle, room, self._measure)
        boxes, pending, box, read = {}, [(root.key, kept)], self._box, self._taffy.node_get_layout
        for key, node in pending:
            read(self._arena, node.handle, box)
            boxes[key] = Box(box.x, box.y, box.width, box.height)
            pending += node.children.items()
        return boxes

    def _updated(self, kept: _KeptNode | None, node: FlexNode) -> _KeptNode:
        taffy, arena = self._taffy, self._arena
        if kept is None:
            kept = _KeptNode(taffy.node_create(arena, self._defaults | _css(node.style)), node.style)
        elif kept.style != node.style:
            taffy.node_set_style(arena, kept.handle, self._defaults | _css(node.style))
            kept.style = node.style
        if node.content != self._contents.get(kept.handle):
            if node.content is None:
                del self._contents[kept.handle]
            else:
                self._contents[kept.handle] = node.content
            taffy.node_set_measure(arena, kept.handle, node.content is not None)
            taffy.node_mark_dirty(arena, kept.handle)
        if node.children or kept.children:
            children = {child.key: self._updated(kept.children.get(child.key), child) for child in node.children}
            if list(children) != list(kept.children):
                self._replace_children(kept, children)
        return kept

    def _replace_children(self, kept: _KeptNode, children: dict[int, _KeptNode]) -> None:
        for index, (key, child) in reversed(list(enumerate(kept.children.items()))):
            self._taffy.node_remove_child_at_index(self._arena, kept.handle, index)
            if key not in children:
                self._drop(child)
        for child in children.values():
            self._taffy.node_add_child(self._arena, kept.handle, child.handle)
        kept.children = children

    def _drop(self, kept: _KeptNode) -> None:
        self._replace_children(kept, {})
        self._contents.pop(kept.handle, None)
        self._taffy.node_drop(self._arena, kept.handle)

    def _measure(self, width: float, height: float, room: _Length, down: _Length, handle: int) -> tuple[float, float]:
        """A side that is not known yet is NaN."""
        kind, length = room["dim"], room["value"]
        room.clear()  # the binding never frees these two, but their contents can go
        down.clear()
        content = self._contents.get(handle)
        if content is None:
            return 0, 0
        if math.isnan(width):
            width = content.width_within(length if kind == _POINTS else 0 if kind == _MIN_CONTENT else math.inf)
        return width, content.height_at(width) if math.isnan(height) else height


_lock = threading.Lock()
_solver = functools.cache(_Solver)


def _length(value: float | None, kind: int = _POINTS) -> dict[str, float]:
    return {"dim": _AUTO, "value": 0} if value is None else {"dim": kind, "value": value}


@functools.lru_cache(maxsize=2048)
def _css(style: FlexStyle) -> dict[str, Any]:
    """The properties that differ from CSS's defaults."""
    css: dict[str, Any] = {
        "size": {"width": _length(style.width), "height": _length(style.height)},
        "flex_shrink": float(style.shrinks),
        "align_self": _STRETCH if style.aligns_stretched else None,
        "justify_self": _STRETCH if style.justifies_stretched else None,
    }
    # An automatic minimum costs a measurement, and matters only to what can shrink or grow.
    least_width = 0 if style.width is not None else 1 if style.grows or not style.shrinks else None
    css["min_size"] = {"width": _length(least_width), "height": _length(None if style.grows else 0)}
    if style.grows:
        css |= {"flex_grow": 1.0, "flex_basis": _length(0)}
    return css if style.stack is None else css | _container_css(style.stack)


def _container_css(stack: Stack) -> dict[str, Any]:
    down = stack.gap if stack.row_gap is None or stack.direction == "column" else stack.row_gap
    css = {
        "gap": {"width": _length(stack.gap), "height": _length(down)},
        "padding": dict(zip(("top", "right", "bottom", "left"), map(_length, stack.padding), strict=True)),
        "align_items": _ALIGNMENTS[stack.align],
        "align_content": _ALIGNMENTS["start"],
    }
    if stack.direction == "grid":
        track = {"min_size": _length(0), "max_size": _length(1, _FRACTION)}
        return css | {
            "display": _GRID,
            "grid_template_columns": [{"repetition": -2, "single": track, "repeat": []}] * stack.columns,  # -2: once
            "justify_items": _ALIGNMENTS["start" if stack.justify == "between" else stack.justify],
        }
    return css | {
        "display": _FLEX,
        "flex_direction": int(stack.direction == "column"),
        "flex_wrap": int(stack.wrap and stack.direction == "row"),
        "align_content": _ALIGNMENTS["start"] if stack.wrap else None,
        "justify_content": _ALIGNMENTS[stack.justify],
    }
