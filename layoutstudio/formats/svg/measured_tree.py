"""The tree of what shows in an SVG, on the canvas, and how a clip or a mask cuts it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element as Node

from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.properties import TextAlign


class SvgText(NamedTuple):
    """Words and how they are set. Outlined text may have none that can be read."""

    words: str  # with its line breaks
    size: float | None = None  # on the canvas
    bold: bool = False
    align: TextAlign = "left"
    is_outlined: bool = False


class Subpath(NamedTuple):
    """One ring or line of a path."""

    corners: list[Point]  # of a ring of straight lines, or else of its bounds
    curved: bool  # the corners are those of its bounds
    fullness: float  # the share of its bounds that it covers, roughly

    @property
    def box(self) -> Box:
        return Box.of(self.corners)


@dataclass(frozen=True, eq=False)
class MeasuredNode:
    """A shape or a group, with its corners on the canvas."""

    node: Node
    corners: list[Point]  # a group's are those of its bounds
    children: list["MeasuredNode"] = field(default_factory=list)
    curved: bool = False
    fullness: float = 1  # as for a subpath
    text: SvgText | None = None
    subpaths: Sequence[Subpath] = ()  # of a path that has several
    is_filled: bool = True
    stroke_width: float = 0
    is_picture: bool = False
    has_pixels: bool = False  # the file holds or links its picture
    is_soft: bool = False  # blurred, or a see-through picture: it may be a shadow

    @cached_property
    def box(self) -> Box:
        return Box.of(self.corners)

    @cached_property
    def chain(self) -> list["MeasuredNode"]:
        """Itself, and what it holds for as long as that is one thing. The last is what they all draw."""
        return [self, *self.children[0].chain] if len(self.children) == 1 else [self]


def group_of(node: Node, children: list[MeasuredNode]) -> MeasuredNode:
    return MeasuredNode(node, list(Box.around(child.box for child in children).corners), children)


def descendants(items: Iterable[MeasuredNode]) -> Iterator[MeasuredNode]:
    """These too, each before what it holds."""
    waiting = list(items)[::-1]
    while waiting:
        yield (item := waiting.pop())
        waiting += item.children[::-1]


def leaves(items: Iterable[MeasuredNode]) -> list[MeasuredNode]:
    return [item for item in descendants(items) if not item.children]


def cut(item: MeasuredNode, windows: Sequence[Box]) -> MeasuredNode | None:
    """What shows of it through these boxes."""
    if any(window.grown(1e-6).encloses(item.box) for window in windows):
        return item
    if item.children:
        shown = [found for child in item.children if (found := cut(child, windows))]
        return replace(group_of(item.node, shown), is_soft=item.is_soft) if shown else None
    subpaths = [part._replace(corners=left) for part in item.subpaths if (left := _cut_ring(part.corners, windows))]
    if item.subpaths:
        corners = list(Box.around(part.box for part in subpaths).corners) if subpaths else []
    else:
        corners = _cut_ring(item.corners, windows)
    return replace(item, corners=corners, subpaths=subpaths) if corners else None


def _cut_ring(corners: list[Point], windows: Sequence[Box]) -> list[Point]:
    box = Box.of(corners)
    shared = [found for window in windows if (found := window.intersection(box if box.area else box.grown(1e-8)))]
    if not shared:
        return []
    shown = Box.around(shared)
    if shown.grown(1e-6).encloses(box):
        return corners
    if len(corners) > 2 and len({x for x, _ in corners}) * len({y for _, y in corners}) > 4:
        import shapely

        if (polygon := shapely.Polygon(corners)).is_valid:
            inside = polygon.intersection(shapely.box(*shown.edges))
            if isinstance(inside, shapely.Polygon):
                return list(inside.exterior.coords[:-1])
    return list(shown.corners)
