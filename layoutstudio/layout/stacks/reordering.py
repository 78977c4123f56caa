"""Where in a stack a dragged or new element belongs."""

from collections.abc import Sequence

from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.nesting import reparent
from layoutstudio.layout.tree import Keys, tree_of

from .bands import bands


def _others(layout: Layout, stack: Element, dragged: Keys) -> list[Element]:
    return [child for child in tree_of(layout).children(stack) if child.box and child.key not in dragged]


def drop_index(layout: Layout, stack: Element, point: Point, dragged: Keys = ()) -> int:
    """How many of the stack's children, the dragged ones aside, come before this point."""
    assert stack.stack
    boxes = [child.bounds for child in _others(layout, stack, dragged)]
    if stack.stack.direction == "column":
        return sum(box.centre[1] < point[1] for box in boxes)
    has_lines = stack.stack.wrap or stack.stack.direction == "grid"
    lines = bands(boxes, 1, lambda box: box) if has_lines else [boxes]
    above = sum(Box.around(line).bottom < point[1] for line in lines[:-1])
    return sum(map(len, lines[:above])) + sum(box.centre[0] < point[0] for line in lines[above:][:1] for box in line)


def drop_line(layout: Layout, stack: Element, point: Point, dragged: Keys = ()) -> tuple[Point, Point]:
    """The ends of the line that shows where a drop would land."""
    assert stack.stack
    others, index = _others(layout, stack, dragged), drop_index(layout, stack, point, dragged)
    axis, half = int(stack.stack.direction == "column"), stack.stack.gap / 2
    if not others:
        box, at = stack.bounds, stack.bounds[axis] + stack.stack.padding[0 if axis else 3]
    elif index < len(others):
        box, at = others[index].bounds, others[index].bounds[axis] - half
    else:
        box, at = others[-1].bounds, others[-1].bounds.span(axis)[1] + half
    return ((box.x, at), (box.right, at)) if axis else ((at, box.y), (at, box.bottom))


def drop_into(layout: Layout, keys: Keys, stack: Element, point: Point) -> Layout:
    """Makes the elements children of the stack, at the point's place in its order. The caller reflows."""
    following = _others(layout, stack, keys)[drop_index(layout, stack, point, keys) :]
    return reparent(layout, keys, stack, following[0] if following else None)


def sort_into_stacks(layout: Layout, keys: Keys) -> Layout:
    """Each of the elements that lies in a stack takes the place in its order where it lies. The caller reflows."""
    tree, members = tree_of(layout), dict[int, list[Element]]()
    stacks: dict[int, Element] = {}
    for element in tree.outermost(keys):
        if element.box and (parent := tree.parent(element)) and parent.stack and not parent.locked:
            stacks[parent.key] = parent
            members.setdefault(parent.key, []).append(element)
    for key, stack in stacks.items():
        layout = drop_into(layout, {element.key for element in members[key]}, stack, _centre(members[key]))
    return layout


def shift_in_stack(layout: Layout, keys: Keys, dx: float, dy: float) -> Layout | None:
    """What an arrow key does to children of one stack: they change places. None if they are no such children."""
    tree = tree_of(layout)
    chosen = tree.outermost(keys)
    stack = tree.parent(chosen[0]) if chosen else None
    if not stack or not stack.stack or stack.locked or any(element.parent != stack.id for element in chosen):
        return None
    steps = {"row": (1, 0), "column": (0, 1), "grid": (1, stack.stack.columns)}[stack.stack.direction]
    step = steps[0] * ((dx > 0) - (dx < 0)) + steps[1] * ((dy > 0) - (dy < 0))
    children = tree.children(stack)
    index = max(next(place for place, child in enumerate(children) if child.key in keys) + step, 0)
    following = [child for child in children if child.key not in keys][index:]
    return reparent(layout, keys, stack, following[0] if following else None) if step else layout


def _centre(elements: Sequence[Element]) -> Point:
    return Box.around(element.bounds for element in elements).centre
