"""Finds the likely place for a part that is added by name, from the selection and the design's own spacing."""

import statistics
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from . import edits
from .geometry import Box, grid_unit
from .kit import Kit
from .model import Element, Layout
from .nesting import is_container, reparent
from .parts.catalog import part_of, shown_text
from .parts.measuring import height_for_width
from .screen_frame import content_wrapper, floor_of, pinned_below, with_height
from .tree import tree_of

# By label: the shares of the free width and height that lie before it. These stay at the top level.
DOCKED = {
    "navbar": (0, 0), "toolbar": (0, 0), "sidebar": (0, 0), "drawer": (0, 0),
    "tab bar": (0, 1), "bottom navigation": (0, 1), "footer": (0, 1), "sheet": (0, 1),
    "dialog": (0.5, 0.5), "modal": (0.5, 0.5),
}  # fmt: skip
BARS = {"navbar", "toolbar", "row", "list item"}  # containers that are one line high
ACCESSORIES = {"icon", "avatar", "badge", "switch", "checkbox"}  # all that goes into a bar, from its right end
PIXELS_ACROSS = 360  # of a canvas whose kit has no viewports


def place(layout: Layout, kit: Kit, block: Sequence[Element], selected: Element | None, hint: Box | None) -> Layout:
    """Adds a block, root first, whose own position does not count. `hint` is where a model would put it."""
    return _Placer(layout, kit, block).place(selected, hint)


class _Placer:
    """Tries the places in turn: an edge of the page, the selected container or its parents, then the page's flow."""

    def __init__(self, layout: Layout, kit: Kit, block: Sequence[Element]) -> None:
        self._layout, self._kit, self._block, self._tree = layout, kit, block, tree_of(layout)
        self._root, self._label = block[0], kit.label(block[0].label).name
        pixel = 1 if kit.viewports else min(layout.width, layout.height) / PIXELS_ACROSS
        self._space = round(16 * pixel / grid_unit(layout.canvas)) * grid_unit(layout.canvas)

    def place(self, selected: Element | None, hint: Box | None) -> Layout:
        if self._label in DOCKED:
            return self._put(self._layout, self._docked_box())
        line = [selected, *self._tree.ancestors(selected)] if selected and selected.box else []
        twins = [place for place, e in enumerate(line) if e.label == self._root.label and not e.is_group]
        first = twins[-1] + 1 if twins else 0  # a second card goes beside the first, not into it
        for container, after in list(zip(line, [None, *line], strict=False))[first:]:
            if (
                container.box
                and not (container.locked or container.instance)
                and (done := self._into(container, after))
            ):
                return done
        is_loose = not hint and (not line or line[-1].label in DOCKED)  # nothing follows a bar
        if is_loose and (wrapper := content_wrapper(self._layout)) and not wrapper.locked:
            return self._into_stack(wrapper, self._tree.children(wrapper), None)
        return self._into_page(line[-1] if line else None, hint)

    def _put(self, layout: Layout, box: Box, parent: Element | None = None, before: Element | None = None) -> Layout:
        layout = edits.fit(layout.adding(self._block), {self._root.key}, box)
        return reparent(layout, {self._root.key}, parent, before) if parent else layout

    def _docked(self, share: tuple[float, float]) -> list[Element]:
        top = (e for e in self._tree.children(None) if e.box)
        return [e for e in top if DOCKED.get(self._kit.label(e.label).name) == share]

    def _free_area(self) -> Box:
        """The page without its bars."""
        page = self._layout.canvas
        edged = [e.bounds for e in self._docked((0, 0))]
        top = max((box.bottom for box in edged if box.width > box.height), default=0)
        left = max((box.right for box in edged if box.width <= box.height and box.right < page.width / 2), default=0)
        bottom = min((e.bounds.y for e in self._docked((0, 1)) if e.bounds.y > page.height / 2), default=page.height)
        return Box(left, top, page.width - left, max(bottom - top, 0))

    def _docked_box(self) -> Box:
        (across, down), box, page = DOCKED[self._label], self._root.bounds, self._layout.canvas
        area = page if self._label in ("sheet", "dialog", "modal", "drawer") else self._free_area()
        width = area.width if box.width >= page.width else box.width
        height = area.height if self._label == "sidebar" else box.height
        return Box(area.x + across * (area.width - width), area.y + down * (area.height - height), width, height)

    def _into(self, container: Element, after: Element | None) -> Layout | None:
        children = [child for child in self._tree.children(container) if child.box]
        if container.stack:
            return self._into_stack(container, children, after)
        is_picture = part_of(container, self._kit).icon == "alone" and not children  # it could, but seldom does
        if container.is_group or is_picture or not is_container(container, self._kit):
            return None
        if not self._kit.may_nest(self._root.label, container.label):
            return None
        outer, space = container.bounds, self._space
        if self._kit.label(container.label).name in BARS:
            _, _, width, height = self._root.bounds
            right = min((c.bounds.x for c in children if c.bounds.x > outer.centre[0]), default=outer.right) - space
            fits = self._label in ACCESSORIES and height <= outer.height and right - width > outer.centre[0]
            box = Box(right - width, outer.centre[1] - height / 2, width, height)
            return self._put(self._layout, box, container) if fits else None
        top = outer.y + space
        if shown_text(container, has_children=True):
            top = outer.y + height_for_width(container, outer.width, self._layout, self._kit) - space / 4
        inner = Box(outer.x + space, top, max(outer.width - 2 * space, space), 0)
        box = self._in_flow(inner, children, after, space / 2)
        needed = outer._replace(height=max(outer.height, box.bottom + space - outer.y))
        added = Box(outer.x, outer.bottom, outer.width, needed.height - outer.height).grown(-1e-6)
        siblings = self._tree.children(self._tree.parent(container))
        if needed != outer and any(e.box and e is not container and e.box.intersection(added) for e in siblings):
            return None
        return self._put(self._layout.updating([container.at(needed)]), box, container)

    def _into_stack(self, container: Element, children: Sequence[Element], after: Element | None) -> Layout:
        """It is sized like a sibling of its kind. Otherwise it fills a column that it would nearly fill anyway."""
        assert container.stack
        stack, root = container.stack, self._root
        room = container.bounds.width - stack.padding[1] - stack.padding[3]
        box, sizing = root.bounds, root.sizing
        if twin := next((child for child in children if child.label == root.label and not child.is_group), None):
            sizing, box = twin.sizing, box._replace(width=twin.bounds.width, height=max(twin.bounds.height, box.height))
        elif stack.direction == "grid" or (stack.direction == "column" and box.width > 0.6 * room):
            wraps = part_of(root, self._kit).form == "wrapped"
            sizing = "fill", "hug" if wraps else "fixed"
        self._block = [replace(root, sizing=sizing), *self._block[1:]]
        before = next((following for child, following in pairwise(children) if child is after), None)
        at = (after or container).bounds
        return self._put(self._layout, box._replace(x=at.x, y=at.y), container, before)

    def _into_page(self, after: Element | None, hint: Box | None) -> Layout:
        """A screen that is full grows longer, and its bottom bars move down with it."""
        layout, area, box = self._layout, self._free_area(), self._root.bounds
        area = area._replace(height=max(min(area.bottom, floor_of(layout)) - area.y, 0))
        pinned = {bar.key for bar in pinned_below(layout)}
        top_level = (e for e in self._tree.children(None) if e.box and self._kit.label(e.label).name not in DOCKED)
        content = [e for e in top_level if e.bounds.touches(area) and e.key not in pinned]
        content = [e for e in content if e.stack or e.bounds.area < 0.8 * area.area]  # the rest are backdrops
        if hint and len(self._block) == 1:
            box = hint._replace(height=max(hint.height, box.height) if self._root.text else hint.height)
            if not any(e.bounds.intersection(box.grown(-1e-6)) for e in content):
                return self._put(layout, box)
        margin = self._space * (1 if area.width < 40 * self._space else 2)
        margin = min((e.bounds.x - area.x for e in content if 0 < e.bounds.x - area.x < area.width / 4), default=margin)
        inner = Box(area.x + margin, area.y + min(margin, 2 * self._space), area.width - 2 * margin, 0)
        box = self._in_flow(inner, content, after if after in content else None, self._space)
        if (lacking := box.bottom + self._space - area.bottom) <= 0:
            return self._put(layout, box)
        if not self._kit.viewports:
            return self._put(layout, box._replace(y=max(min(box.y, layout.height - box.height), 0)))
        loose = {element.key for element in self._docked((0, 1))} - pinned
        return self._put(edits.move(with_height(layout, layout.height + lacking), loose, 0, lacking), box)

    def _in_flow(self, inner: Box, others: Sequence[Element], after: Element | None, usual_gap: float) -> Box:
        """Beside a narrow neighbour of its own kind, or else in the first free place below the neighbour."""
        box, boxes = self._root.bounds, [other.bounds for other in others]
        box = Box(inner.x, inner.y, min(box.width, inner.width), box.height)
        if not others:
            return box
        after = after or max(others, key=lambda other: (other.bounds.bottom, other.bounds.right))
        last, gap = after.bounds, _usual_gap(others, usual_gap) or usual_gap
        if after.label == self._root.label:
            twins = [other for other in others if other.label == after.label]
            part = part_of(self._root, self._kit)
            gap = _usual_gap(twins, 0 if self._label in BARS else min(gap, usual_gap))
            if len(self._block) == 1:
                width = box.width if self._root.text and part.form == "line" and box.width > last.width else last.width
                box = box._replace(width=width, height=max(last.height, box.height) if self._root.text else last.height)
            box = box._replace(x=min(twin.bounds.x for twin in twins if twin.bounds.bottom > last.y))
            beside = box._replace(x=last.right + (gap or usual_gap), y=last.y)
            is_listed = part.form == "wrapped" or part.name in ("checkbox", "radio", "switch", "input", "select")
            if not is_listed and beside.right <= inner.right and not any(b.intersection(beside) for b in boxes):
                return beside
        box = box._replace(y=last.bottom + gap)
        for other in sorted(boxes, key=lambda other: other.y):
            if other.intersection(box.grown(-1e-6)):
                box = box._replace(y=other.bottom + gap)
        return box


def _usual_gap(elements: Sequence[Element], default: float) -> float:
    """The middle one of the gaps between elements that follow each other down the page."""
    boxes = sorted((element.bounds for element in elements), key=lambda box: box.y)
    gaps = [gap for upper, lower in pairwise(boxes) if 0 <= (gap := lower.y - upper.bottom) <= 4 * max(default, 8)]
    return statistics.median_low(gaps) if gaps else default
