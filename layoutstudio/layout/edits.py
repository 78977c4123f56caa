"""Edits as functions from a layout to a layout. None of them moves, resizes or deletes a locked element."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from .geometry import Box, Point
from .model import Element, Layout, new_key

Keys = Collection[int]


def movable(layout: Layout, keys: Keys) -> list[Element]:
    return [element for element in layout.placed if element.key in keys and not element.locked]


def bounds_of(elements: Iterable[Element]) -> Box:
    return Box.around(element.bounds for element in elements)


def under(elements: Iterable[Element], point: Point, margin: float = 0) -> list[Element]:
    """The elements at a point: the smallest first, so that a panel never hides a button, then the topmost."""
    hits = [element for element in elements if element.box and element.box.grown(margin).holds(point)]
    hits.reverse()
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
    return layout.without(element.key for element in layout.elements if element.key in keys and not element.locked)


def copies(elements: Iterable[Element], dx: float = 0, dy: float = 0) -> list[Element]:
    moved = (element.at(element.box.moved(dx, dy)) if element.box else element for element in elements)
    return [replace(element, key=new_key(), locked=False) for element in moved]


def relabel(layout: Layout, keys: Keys, label: str | None) -> Layout:
    return layout.updating(
        replace(e, label=label, guessed=False) for e in layout.elements if e.key in keys and not e.locked
    )


def rename(layout: Layout, keys: Keys, name: str) -> Layout:
    return layout.updating(replace(element, name=name) for element in layout.elements if element.key in keys)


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
    return layout.holding(order if forward else reversed(order))


def insert(layout: Layout, elements: Iterable[Element]) -> Layout:
    """Adds elements on top, except that each goes behind whatever it encloses."""
    order = list(layout.elements)
    for new in elements:
        inside = (i for i, old in enumerate(order) if old.box and new.box != old.box and new.bounds.encloses(old.box))
        order.insert(next(inside, len(order)), new)
    return layout.holding(order)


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
