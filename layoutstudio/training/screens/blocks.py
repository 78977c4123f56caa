"""Groups of labelled boxes, and the ways to put them beside, below and inside each other."""

from collections.abc import Iterable
from typing import NamedTuple

from layoutstudio.layout.geometry import Box


class BoxGroup(NamedTuple):
    """Labelled boxes, placed from the top left corner of the space that the group takes."""

    boxes: tuple[tuple[str, Box], ...] = ()
    width: float = 0
    height: float = 0

    def at(self, x: float, y: float = 0) -> "BoxGroup":
        moved = tuple((label, box.moved(x, y)) for label, box in self.boxes)
        return BoxGroup(moved, self.width + x, self.height + y)

    def centred(self, width: float) -> "BoxGroup":
        return self.at((width - self.width) / 2)._replace(width=width)

    def flush_right(self, width: float) -> "BoxGroup":
        return self.at(width - self.width)


NOTHING = BoxGroup()


def leaf(label: str, width: float, height: float) -> BoxGroup:
    return BoxGroup(((label, Box(0, 0, width, height)),), width, height)


def overlay(*groups: BoxGroup) -> BoxGroup:
    boxes = tuple(box for group in groups for box in group.boxes)
    return BoxGroup(boxes, max(group.width for group in groups), max(group.height for group in groups))


def middle(*groups: BoxGroup, height: float = 0) -> BoxGroup:
    """An overlay in which all share one horizontal centre line."""
    height = max(height, *(group.height for group in groups))
    return overlay(*(group.at(0, (height - group.height) / 2) for group in groups))._replace(height=height)


def column(groups: Iterable[BoxGroup], gap: float) -> BoxGroup:
    made = NOTHING
    for group in groups:
        made = overlay(made, group.at(0, made.height + gap * bool(made.boxes))) if group.boxes else made
    return made


def line(groups: Iterable[BoxGroup], gap: float, centre: bool = True) -> BoxGroup:
    placed: list[BoxGroup] = []
    for group in groups:
        if group.boxes:
            placed.append(group.at(placed[-1].width + gap if placed else 0))
    return (middle if centre else overlay)(NOTHING, *placed)


def inside(label: str, content: BoxGroup, width: float, padding: float) -> BoxGroup:
    """A container of this width around the content."""
    return overlay(leaf(label, width, content.height + 2 * padding), content.at(padding, padding))


def bar(label: str, width: float, height: float, padding: float, start: BoxGroup, end: BoxGroup = NOTHING) -> BoxGroup:
    """A container with one group at its start and one at its end."""
    return middle(leaf(label, width, height), start.at(padding), end.flush_right(width - padding))


def cell_width(width: float, columns: int, gap: float) -> float:
    return (width - gap * (columns - 1)) / columns
