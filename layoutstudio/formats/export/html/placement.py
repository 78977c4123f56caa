"""Where each element goes, in CSS: by flexbox or grid inside a stack, and at an absolute position elsewhere."""

from collections.abc import Sequence
from dataclasses import replace

from layoutstudio.layout.geometry import Box
from layoutstudio.layout.kit import Kit
from layoutstudio.layout.model import Element, Layout
from layoutstudio.layout.properties import Stack
from layoutstudio.layout.stacks import lay_out
from layoutstudio.layout.tree import Tree

from .markup import Css, placed_in, px

TOLERANCE = 0.75  # pixels
_SIDES = ("width", "height")
_FLEX = {"start": "flex-start", "center": "center", "end": "flex-end", "between": "space-between"}


class CssPlacement:
    """The position and size of the elements of one page."""

    def __init__(self, layout: Layout, kit: Kit, pixels: float) -> None:
        self._pixels, self._tree = pixels, Tree(layout.elements)
        self._stacks = self._laid_out_stacks(layout, kit)

    def _laid_out_stacks(self, layout: Layout, kit: Kit) -> set[int]:
        """A script may give a stack boxes that it would not have. The canvas shows those, so they stay absolute."""
        stacks = [element for element in layout.elements if element.stack and element.box]
        if not stacks:
            return set()
        unlocked = layout.updating(replace(stack, locked=False) for stack in stacks if stack.locked)
        boxes = {e.key: e.box for e in lay_out(unlocked, {stack.key for stack in stacks}, kit).elements}

        def agrees(child: Element, stack: Element) -> bool:
            box, outer = boxes.get(child.key), boxes.get(stack.key)
            if not (child.box and box and outer):
                return False
            moved = box.moved(stack.bounds.x - outer.x, stack.bounds.y - outer.y)
            return all(map(self._is_near, (*moved, *outer[2:]), (*child.box, *stack.bounds[2:])))

        return {stack.key for stack in stacks if all(agrees(child, stack) for child in self._tree.children(stack))}

    def _is_near(self, one: float, other: float) -> bool:
        return abs(one - other) * self._pixels <= TOLERANCE

    def _stack_of(self, element: Element | None) -> Stack | None:
        return element.stack if element and element.key in self._stacks else None

    def _scaled(self, box: Box) -> Box:
        return Box(*(value * self._pixels for value in box))

    def container_css(self, element: Element) -> Css:
        """How it lays out its children; nothing if it is no stack."""
        if (stack := self._stack_of(element)) is None:
            return {}
        down = stack.gap if stack.row_gap is None or stack.direction == "column" else stack.row_gap
        gaps = (down, stack.gap) if down != stack.gap else (down,)
        css = {
            "gap": px(*(gap * self._pixels for gap in gaps)),
            "padding": px(*(p * self._pixels for p in stack.padding)),
        }
        if stack.direction == "grid":
            across = "start" if stack.justify == "between" else stack.justify
            tracks = {"display": "grid", "grid-template-columns": f"repeat({stack.columns}, minmax(0, 1fr))"}
            return tracks | {"justify-items": across, "align-items": stack.align, "align-content": "start"} | css
        wrap = {"flex-wrap": "wrap", "align-content": "flex-start"} if stack.wrap and stack.direction == "row" else {}
        aligned = {"justify-content": _FLEX[stack.justify], "align-items": _FLEX[stack.align]}
        return {"display": "flex", "flex-direction": stack.direction} | wrap | aligned | css

    def item_css(self, element: Element, parent: Element | None, page: Box) -> Css:
        """Its own position and size. `page` is the area of the page, in pixels."""
        css = placed_in(self._scaled(element.bounds), self._scaled(parent.bounds) if parent else page)
        for axis in (0, 1):
            if self._hugs(element, axis):
                css[_SIDES[axis]] = "max-content"
        if parent is None or (stack := self._stack_of(parent)) is None:
            return css
        css = {"position": "relative", **{side: css[side] for side in _SIDES}}
        for axis, sizing in enumerate(element.sizing or ()):
            if sizing == "fill" and (filling := self._filling(element, parent, stack, axis)):
                css |= {_SIDES[axis]: "auto", **filling}
        return css

    def _inner(self, element: Element, stack: Stack, axis: int) -> float:
        return element.bounds[axis + 2] - _padding(stack, axis)

    def _taken(self, children: Sequence[Element], stack: Stack, axis: int) -> float:
        """The room that the children of a row or a column need."""
        sides = [child.bounds[axis + 2] for child in children]
        return sum(sides) + stack.gap * (len(sides) - 1) if _is_along(stack, axis) else max(sides)

    def _hugs(self, element: Element, axis: int) -> bool:
        """Whether it is a stack that CSS may size by its children."""
        stack, children = self._stack_of(element), self._tree.children(element)
        if not (stack and children and element.sizing) or element.sizing[axis] != "hug":
            return False
        if any(child.sizing and child.sizing[axis] == "fill" for child in children):
            return False
        if stack.direction == "grid" or stack.wrap:
            bottom = max(child.bounds.bottom for child in children) + stack.padding[2]
            return axis == 1 and self._is_near(bottom, element.bounds.bottom)
        return self._is_near(self._taken(children, stack, axis), self._inner(element, stack, axis))

    def _filling(self, element: Element, parent: Element, stack: Stack, axis: int) -> Css:
        """Nothing if it does not in fact fill the free space, as in a stack that hugs it."""
        side, inner = element.bounds[axis + 2], self._inner(parent, stack, axis)
        if stack.direction == "grid":
            column = (inner - stack.gap * (stack.columns - 1)) / stack.columns
            return {"justify-self": "stretch"} if axis == 0 and self._is_near(side, column) else {}
        if stack.wrap:
            return {}
        if not _is_along(stack, axis):
            return {"align-self": "stretch"} if self._is_near(side, inner) else {}
        siblings = self._tree.children(parent)
        filling = [each for each in siblings if each.sizing and each.sizing[axis] == "fill"]
        shares = [each.bounds[axis + 2] - _padding(self._stack_of(each), axis) for each in filling]
        is_shared = self._is_near(min(shares), max(shares)) and self._is_near(self._taken(siblings, stack, axis), inner)
        return {"flex": "1 1 0", f"min-{_SIDES[axis]}": "0"} if is_shared else {}


def _is_along(stack: Stack, axis: int) -> bool:
    return stack.direction == ("row", "column")[axis]


def _padding(stack: Stack | None, axis: int) -> float:
    return stack.padding[1 - axis] + stack.padding[3 - axis] if stack else 0
