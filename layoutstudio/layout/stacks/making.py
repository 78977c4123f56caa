"""Makes a stack of a selection, reading its settings from how it lies; changes and removes stacks."""

import statistics
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, Literal

import msgspec

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.groups import fit_groups, group
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.nesting import reparent
from layoutstudio.layout.properties import Sizing, Stack
from layoutstudio.layout.tree import Keys, Tree, tree_of

from .bands import bands, gaps, spread
from .content import Measurer
from .reflowing import FIXED, lay_out, with_sizing

TOLERANCE = 0.51  # sizes that differ by less are the same
MAX_INNER_LEVELS = 4
_SHARES: dict[Literal["start", "center", "end"], float] = {"start": 0, "center": 0.5, "end": 1}


def make_stack(layout: Layout, keys: Keys, kit: Kit) -> tuple[Layout, Element]:
    """Stacks the elements in a new group, or the children of a single container in that container.

    What is neither a row, a column nor a grid becomes stacks inside a stack. Gives the outermost stack too.
    """
    if kit.tiles:
        raise LayoutError("rooms cannot be stacked; stacks are for screens and pages")
    tree = tree_of(layout)
    chosen = [element for element in tree.outermost(keys) if element.box]
    if not chosen:
        raise LayoutError("select elements, or a container, to stack them")
    lone = chosen[0] if len(chosen) == 1 and not chosen[0].stack else None
    inside = [child for child in tree.children(lone) if child.box] if lone else []
    if any(element.locked for element in (*chosen, *inside)):
        raise LayoutError("a locked element cannot be stacked; Ctrl+Shift+L unlocks it")
    if lone and inside:
        container = lone
    elif backdrop := _backdrop(tree, chosen):
        container = backdrop
        layout = fit_groups(reparent(layout, {element.key for element in chosen} - {backdrop.key}, backdrop))
    else:
        layout, container = group(layout, {element.key for element in chosen})
    layout = lay_out(read_stack(layout, container.key, kit), {container.key}, kit)
    return layout, _find(layout, container.key)


def remove_stack(layout: Layout, keys: Keys) -> Layout:
    """Everything stays where it is. A stack without a look of its own remains as a plain group."""
    tree = tree_of(layout)
    stacks = [e for e in layout.elements if e.key in keys and e.stack and not e.locked]
    freed = {c.key: _without(c, "fill") for stack in stacks for c in tree.children(stack) if not c.locked}
    freed |= {stack.key: replace(_without(freed.get(stack.key, stack), "hug"), stack=None) for stack in stacks}
    return fit_groups(layout.updating(freed.values())) if stacks else layout


def change_stack(layout: Layout, keys: Keys, **settings: Any) -> Layout:
    """Sets fields of `Stack` on the selected stacks. The caller reflows."""

    def changed(element: Element) -> Element:
        assert element.stack
        try:
            stack = msgspec.convert(msgspec.structs.asdict(element.stack) | settings, Stack)
        except msgspec.ValidationError as error:
            raise LayoutError(f"that is no setting for a stack: {error}") from None
        if stack.direction == element.stack.direction:
            return replace(element, stack=stack)
        if stack.direction == "grid" and stack.columns == 1 and "columns" not in settings:
            stack = msgspec.structs.replace(stack, columns=2)
        return with_sizing(replace(element, stack=stack), 1, "hug")  # the old height suits no other direction

    return layout.updating(changed(e) for e in layout.elements if e.key in keys and e.stack and not e.locked)


def set_sizing(layout: Layout, keys: Keys, axis: int, sizing: Sizing) -> Layout:
    """A stack that hugged along the axis that a child now fills keeps its size, as in Figma. The caller reflows."""
    tree, changed = tree_of(layout), dict[int, Element]()
    for element in (e for e in layout.elements if e.key in keys and not e.locked):
        changed[element.key] = with_sizing(element, axis, sizing)
        parent = tree.parent(element)
        if sizing == "fill" and parent and not parent.locked and (parent.sizing or FIXED)[axis] == "hug":
            changed.setdefault(parent.key, with_sizing(parent, axis, "fixed"))
    return layout.updating(changed.values())


def sizings_for(layout: Layout, element: Element, kit: Kit) -> list[Sizing]:
    """The choices that make a difference to this element."""
    tree = tree_of(layout)
    parent, choices = tree.parent(element), list[Sizing](["fixed"])
    if element.stack or (not tree.children(element) and Measurer(layout, kit).words(element)):
        choices.append("hug")
    if parent and parent.stack and (element.stack or not element.is_group):
        choices.append("fill")
    return choices


def _find(layout: Layout, key: int) -> Element:
    return next(element for element in layout.elements if element.key == key)


def _without(element: Element, sizing: Sizing) -> Element:
    for axis in (0, 1):
        if element.sizing and element.sizing[axis] == sizing:
            element = with_sizing(element, axis, "fixed")
    return replace(element, sizing=None) if element.sizing == FIXED else element


def _backdrop(tree: Tree, chosen: Sequence[Element]) -> Element | None:
    """The element that the others lie on, such as a card that was selected together with its contents."""
    largest = max(chosen, key=lambda element: element.bounds.area)
    others = [element.bounds for element in chosen if element is not largest]
    on_it = others and all(largest.bounds.encloses(box) and box != largest.box for box in others)
    return largest if on_it and not any(child.locked for child in tree.children(largest)) else None


def read_stack(layout: Layout, key: int, kit: Kit, levels: int = MAX_INNER_LEVELS) -> Layout:
    """The layout with the container of this key as a stack, not laid out yet."""
    container, measurer = _find(layout, key), Measurer(layout, kit)
    children = [child for child in tree_of(layout).children(container) if child.box]
    rows, columns = (bands(children, axis, lambda element: element.bounds) for axis in (1, 0))
    rows = [sorted(row, key=lambda element: element.bounds.x) for row in rows]
    if len(rows) < len(children) > len(columns) and (read := _grid(container, rows) or _wrapped_row(container, rows)):
        stack, order = read, [child for row in rows for child in row]
    else:
        axis, parts = _direction(children, rows, columns)
        parts = _with_grids_joined(container, rows) if axis == 1 else parts
        if levels and 1 < len(parts) < len(children):
            for part in (part for part in parts if len(part) > 1):
                layout, inner = group(layout, {element.key for element in part})
                layout = read_stack(layout, inner.key, kit, levels - 1)
            return read_stack(layout, key, kit, 0)
        order = sorted(children, key=lambda element: element.bounds.centre[axis])
        order = _with_spacer(order, measurer) if axis == 0 else order
        stack = _line(container, [child.bounds for child in order], axis)
    order = [replace(child, sizing=_child_sizing(child, order, container, stack, measurer)) for child in order]
    container = replace(container, stack=stack, sizing=_own_sizing(container, order, stack))
    places, ordered = {child.key for child in order}, iter(order)
    elements = [next(ordered) if e.key in places else container if e.key == key else e for e in layout.elements]
    return layout.with_elements(Tree(elements).preorder())


def _direction(
    children: Sequence[Element], rows: list[list[Element]], columns: list[list[Element]]
) -> tuple[int, list[list[Element]]]:
    """The axis that the children follow, and their bands along it."""
    if len(rows) == len(columns) and len(rows) in (1, len(children)):
        across, down = (spread(child.bounds.centre[axis] for child in children) for axis in (0, 1))
        return (0, columns) if across > down else (1, rows)
    return (0, columns) if len(columns) == len(children) or len(rows) == 1 else (1, rows)


def _usual(values: Sequence[float]) -> float:
    """The value that all share, or else a whole number near their middle."""
    middle = max(statistics.median(values), 0) if values else 8
    return round(middle, 2) if spread(values) < 0.02 else round(middle)


def _padding(container: Element, content: Box) -> list[float]:
    box = container.bounds
    sides = content.y - box.y, box.right - content.right, box.bottom - content.bottom, content.x - box.x
    return [0.0 if container.is_group else max(round(side, 2), 0) for side in sides]


def _grid(container: Element, rows: Sequence[Sequence[Element]]) -> Stack | None:
    first = [element.bounds for element in rows[0]]
    if not (len(rows) > 1 and 1 < len(first) <= 1000 and len(rows[-1]) <= len(first)):
        return None
    boxes = [element.bounds for row in rows for element in row]
    widest = max(box.width for box in boxes)
    if any(len(row) != len(first) for row in rows[:-1]) or spread(box.width for box in boxes) > 0.2 * widest:
        return None
    strays = (abs(e.bounds.x - above.x) for row in rows for e, above in zip(row, first, strict=False))
    if max(strays) > 0.25 * widest or spread(gaps(first, 0)) > 0.25 * widest:
        return None
    gap, row_gap = _usual(gaps(first, 0)), _row_gap(rows)
    top, right, bottom, left = _padding(container, Box.around(boxes))
    return Stack("grid", gap, None if row_gap == gap else row_gap, (top, right, bottom, left), columns=len(first))


def _with_grids_joined(container: Element, rows: Sequence[list[Element]]) -> list[list[Element]]:
    """The rows, except that those which form a grid count as one."""
    runs: list[list[list[Element]]] = []
    for row in rows:
        if runs and _grid(container, [*runs[-1], row]):
            runs[-1].append(row)
        else:
            runs.append([row])
    return [[element for row in run for element in row] for run in runs]


def _row_gap(rows: Sequence[Sequence[Element]]) -> float:
    return _usual(gaps([Box.around(element.bounds for element in row) for row in rows], 1))


def _wrapped_row(container: Element, rows: Sequence[Sequence[Element]]) -> Stack | None:
    """Such as chips: things of one kind and height, where each line ends only when the next thing has no room."""
    lines = [[element.bounds for element in row] for row in rows]
    between = [gap for line in lines for gap in gaps(line, 0)]
    content = Box.around(box for line in lines for box in line)
    if len(rows) < 2 or len({(e.label, round(e.bounds.height)) for row in rows for e in row}) > 1:
        return None
    gap, (top, right, bottom, left) = _usual(between), _padding(container, content)
    if spread(between) > 2 or spread(line[0].x for line in lines) > 2:
        return None
    breaks = [line[-1].right + gap + following[0].width for line, following in pairwise(lines)]
    if min(breaks) <= content.right:
        return None
    right = min(right, left) if min(breaks) > content.right + right - left else right
    return Stack("row", gap, _row_gap(rows), (top, right, bottom, left), wrap=True)


def _with_spacer(order: list[Element], measurer: Measurer) -> list[Element]:
    """Words before a row's one wide gap take it up, so that what follows stays at the far end."""
    between = gaps([element.bounds for element in order], 0)
    if len(between) < 2:
        return order
    at = between.index(max(between))
    usual, element = _usual(between[:at] + between[at + 1 :]), order[at]
    words = None if element.stack else measurer.words(element)
    flush_left = (words and words.wraps and element.align in (None, "left")) or (
        element.stack and element.is_group and element.stack.align == "start" == element.stack.justify
    )
    if between[at] <= 2 * usual + 8 or not flush_left:
        return order
    wider = element.at(element.bounds._replace(width=element.bounds.width + between[at] - usual))
    return [*order[:at], with_sizing(wider, 0, "fill"), *order[at + 1 :]]


def _line(container: Element, boxes: Sequence[Box], axis: int) -> Stack:
    """A row or a column. Padding that is far larger on one side is read as free space."""
    cross, content = 1 - axis, Box.around(boxes)
    padding, between = _padding(container, content), gaps(boxes, axis)
    start, end = ((3, 1), (0, 2))[cross]

    def misfit(align: Literal["start", "center", "end"]) -> tuple[int, bool]:
        off = spread(box[cross] + _SHARES[align] * box[cross + 2] for box in boxes)
        is_usual = align == ("center" if axis == 0 and abs(padding[start] - padding[end]) < TOLERANCE else "start")
        return round(off), not is_usual

    align, gap = min(_SHARES, key=misfit), _usual(between)
    if align == "start" and cross == 0:
        padding[end] = min(padding[end], padding[start]) if padding[end] > 2 * padding[start] else padding[end]
    justify: Literal["start", "center", "end", "between"] = "start"
    if axis == 0:
        left, right = padding[3], padding[1]
        if between and gap >= 32 and not container.is_group and abs(left - right) < 8 and spread(between) < 2:
            justify, gap = "between", 8
        elif abs(left - right) < TOLERANCE and left > 32:
            justify, padding[1], padding[3] = "center", 16, 16
        elif right > 2 * left:
            padding[1] = left
        elif left > 2 * right + 32:
            justify, padding[3] = "end", right
    top, right, bottom, left = padding
    return Stack("column" if axis else "row", gap, None, (top, right, bottom, left), align, justify)


def _child_sizing(
    child: Element, siblings: Sequence[Element], container: Element, stack: Stack, measurer: Measurer
) -> tuple[Sizing, Sizing]:
    box, (across, down) = child.bounds, child.sizing or FIXED
    if child.is_group and not child.stack:
        return FIXED
    words = None if child.stack else measurer.words(child)
    room = container.bounds.width - stack.padding[1] - stack.padding[3]
    is_natural = words is not None and abs(words.width - box.width) < TOLERANCE
    alike = [sibling for sibling in siblings if abs(sibling.bounds.width - box.width) < TOLERANCE]
    if stack.direction == "grid":
        across = "fill"
    elif is_natural:
        across = "hug"
    elif measurer.kit.label(child.label).rigid:
        across = "fixed"
    elif stack.direction == "column":
        is_widest_only = container.is_group and len(alike) == 1 and not (words and words.wraps)
        across = "fill" if abs(box.width - room) < TOLERANCE and not is_widest_only else across
    elif len(alike) == len(siblings) > 1 and not (container.is_group or stack.wrap):
        taken = len(alike) * (box.width + stack.gap) - stack.gap
        across = "fill" if abs(taken - room) < TOLERANCE else across
    if words and abs(words.height_at(box.width) - box.height) < TOLERANCE:
        down = "hug"
    return across, down


def _own_sizing(container: Element, children: Sequence[Element], stack: Stack) -> tuple[Sizing, Sizing]:
    """It hugs its children, except that it keeps a width that they fill, wrap in or are spread over."""
    across, down = container.sizing or FIXED
    fills = any(child.sizing and child.sizing[0] == "fill" for child in children)
    content = Box.around(child.bounds for child in children)
    is_snug = abs(content.width + stack.padding[1] + stack.padding[3] - container.bounds.width) < TOLERANCE
    hugs = container.is_group or (is_snug and stack.direction == "row" and stack.justify == "start")
    if across != "fill":
        across = "hug" if hugs and not (fills or stack.wrap) else "fixed"
    return across, "fill" if down == "fill" else "hug"
