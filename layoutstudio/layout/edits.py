"""Edits as functions from a layout to a layout. None of them changes or deletes a locked element."""

import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

import shapely

from .geometry import Box, Point
from .model import Element, Layout, new_key
from .plan.shapes import shape_of

Keys = Collection[int]
GROUP = "group"  # the field that elements share if they are selected together


def movable(layout: Layout, keys: Keys) -> list[Element]:
    return [element for element in layout.placed if element.key in keys and not element.locked]


def bounds_of(elements: Iterable[Element]) -> Box:
    return Box.around(element.bounds for element in elements)


def under(elements: Iterable[Element], point: Point, margin: float = 0) -> list[Element]:
    """The elements at a point: the smallest first, so that a panel never hides a button, then the topmost."""
    hits = [element for element in elements if element.box and element.box.grown(margin).holds(point)]
    hits = [hit for hit in reversed(hits) if not hit.polygon or shape_of(hit).distance(shapely.Point(point)) <= margin]
    return sorted(hits, key=lambda element: element.bounds.area)


def move(layout: Layout, keys: Keys, dx: float, dy: float) -> Layout:
    if not dx and not dy:
        return layout
    return layout.updating(element.at(element.bounds.moved(dx, dy)) for element in movable(layout, keys))


def fit(layout: Layout, keys: Keys, target: Box) -> Layout:
    """Moves and stretches the elements until their common bounds are `target`."""
    chosen = movable(layout, keys)
    if len(chosen) <= 1:
        return layout.updating(element.at(target) for element in chosen)
    source = bounds_of(chosen)
    return layout.updating(element.at(source.carry_box(element.bounds, target)) for element in chosen)


def delete(layout: Layout, keys: Keys) -> Layout:
    return layout.without(e.key for e in (*layout.elements, *layout.openings) if e.key in keys and not e.locked)


def copies(elements: Iterable[Element], dx: float = 0, dy: float = 0) -> list[Element]:
    moved = (element.at(element.box.moved(dx, dy)) if element.box else element for element in elements)
    groups = defaultdict[str, str](_new_group)
    return [
        _in_group(replace(element, key=new_key(), locked=False), GROUP in element.extra and groups[_group_of(element)])
        for element in moved
    ]


def _new_group() -> str:
    return uuid.uuid4().hex[:8]


def _group_of(element: Element) -> str:
    return str(element.extra.get(GROUP, ""))


def _in_group(element: Element, group: str | bool) -> Element:
    extra = {key: value for key, value in element.extra.items() if key != GROUP}
    return replace(element, extra={**extra, GROUP: group} if group else extra)


def group(layout: Layout, keys: Keys, together: bool) -> Layout:
    name = together and _new_group()
    return layout.updating(_in_group(e, name) for e in layout.elements if e.key in keys and not e.locked)


def with_groups(layout: Layout, keys: Keys) -> set[int]:
    groups = {_group_of(element) for element in layout.elements if element.key in keys} - {""}
    return {*keys, *(e.key for e in (layout.elements if groups else ()) if _group_of(e) in groups)}


def flip(layout: Layout, keys: Keys) -> Layout:
    """Mirrors each element in its place."""

    def mirrored(element: Element) -> Element:
        if not element.polygon:
            return replace(element, flip=not element.flip)
        return element.shaped((2 * element.bounds.centre[0] - x, y) for x, y in element.polygon)

    return layout.updating(map(mirrored, movable(layout, keys)))


def relabel(layout: Layout, keys: Keys, label: str | None) -> Layout:
    return layout.updating(
        replace(e, label=label, guessed=False) for e in layout.elements if e.key in keys and not e.locked
    )


def rename(layout: Layout, keys: Keys, name: str) -> Layout:
    return layout.updating(replace(e, name=name) for e in layout.elements if e.key in keys and not e.locked)


def lock(layout: Layout, keys: Keys, locked: bool) -> Layout:
    return layout.updating(replace(element, locked=locked) for element in layout.elements if element.key in keys)


def restack(layout: Layout, keys: Keys, forward: bool, all_the_way: bool) -> Layout:
    order = list(layout.elements if forward else reversed(layout.elements))
    if all_the_way:
        order.sort(key=lambda element: element.key in keys)
    else:
        for index in reversed(range(len(order) - 1)):
            if order[index].key in keys and order[index + 1].key not in keys:
                order[index], order[index + 1] = order[index + 1], order[index]
    return layout.with_elements(order if forward else reversed(order))


def insert(layout: Layout, elements: Iterable[Element]) -> Layout:
    """Adds elements on top, except that each goes behind whatever it encloses."""
    order = list(layout.elements)
    for new in elements:
        inside = (i for i, old in enumerate(order) if old.box and new.box != old.box and new.bounds.encloses(old.box))
        order.insert(next(inside, len(order)), new)
    return layout.with_elements(order)


def align(layout: Layout, keys: Keys, axis: int, share: float) -> Layout:
    """Lines up starts (share 0), centres (0.5) or ends (1): with each other, or a single element with the canvas."""
    chosen = [element for element in layout.placed if element.key in keys]
    anchors = [element for element in chosen if element.locked] or chosen
    target = bounds_of(anchors) if len(chosen) > 1 else layout.canvas
    line = target[axis] + share * target[axis + 2]
    return layout.updating(_starting_at(e, axis, line - share * e.bounds[axis + 2]) for e in movable(layout, keys))


def distribute(layout: Layout, keys: Keys, axis: int) -> Layout:
    """Makes the gaps equal, keeping the outermost two in place."""
    chosen = sorted(movable(layout, keys), key=lambda element: element.bounds.centre[axis])
    if len(chosen) < 3:
        return layout
    start, end = chosen[0].bounds.span(axis)[0], chosen[-1].bounds.span(axis)[1]
    gap, spaced = (end - start - sum(element.bounds[axis + 2] for element in chosen)) / (len(chosen) - 1), []
    for element in chosen:
        spaced.append(_starting_at(element, axis, start))
        start += element.bounds[axis + 2] + gap
    return layout.updating(spaced)


def _starting_at(element: Element, axis: int, start: float) -> Element:
    return element.at(element.bounds._replace(y=start) if axis else element.bounds._replace(x=start))
