"""Repairs the tree of a layout whose shapes were deleted, duplicated or regrouped in another program."""

from collections.abc import Sequence
from dataclasses import replace

from layoutstudio.layout.model import Element
from layoutstudio.layout.tree import MAX_DEPTH, unused_ids

_MOST_COPIES = 200  # of one parent, among which a child looks for its own


def repair_tree(elements: Sequence[Element]) -> list[Element]:
    """Gives copies new ids, and moves to the top level what has a missing parent, a cycle or too many ancestors."""
    if all(element.id is None and element.parent is None for element in elements):
        return list(elements)
    holders: dict[str | None, list[int]] = {}
    for place, element in enumerate(elements):
        if element.id is not None:
            holders.setdefault(element.id, []).append(place)
    parents = [_parent_among(holders.get(e.parent, []), place, elements) for place, e in enumerate(elements)]
    _cut_cycles_and_depth(parents)
    unused = unused_ids(elements)
    renamed = [
        element
        if element.id is None or holders[element.id][0] == place
        else replace(element, id=next(unused), component=None)
        for place, element in enumerate(elements)
    ]
    return [
        replace(element, parent=None if parent is None else renamed[parent].id)
        for element, parent in zip(renamed, parents, strict=True)
    ]


def _parent_among(candidates: list[int], child: int, elements: Sequence[Element]) -> int | None:
    """Of the copies of a parent, the one that covers most of the child, and then the last one before it."""

    def fit(candidate: int) -> tuple[float, bool, int]:
        outer, inner = elements[candidate].box, elements[child].box
        shared = outer and inner and outer.intersection(inner)
        return round(shared.area, 6) if shared else 0, candidate < child, -abs(candidate - child)

    return max(candidates[:_MOST_COPIES], key=fit, default=None)


def _cut_cycles_and_depth(parents: list[int | None]) -> None:
    depths: dict[int | None, int] = {None: 0}
    for start in range(len(parents)):
        path: dict[int, None] = {}
        at: int | None = start
        while at is not None and at not in depths:
            path[at] = None
            if parents[at] in path:
                parents[at] = None
            at = parents[at]
        for place in reversed(path):
            if depths[parents[place]] == MAX_DEPTH:
                parents[place] = None
            depths[place] = depths[parents[place]] + 1
