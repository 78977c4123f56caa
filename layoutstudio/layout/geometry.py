"""Rectangles in canvas units, y downward."""

import math
from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    """An upright rectangle, by its top left corner and its size."""

    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def between(a: Point, b: Point) -> "Box":
        """The box with these opposite corners, given in any order."""
        return Box(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]), abs(a[1] - b[1]))

    @staticmethod
    def around(boxes: Iterable["Box"]) -> "Box":
        left, top, right, bottom = zip(*(box.edges for box in boxes), strict=True)
        return Box.between((min(left), min(top)), (max(right), max(bottom)))

    @staticmethod
    def of(points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return Box.between((min(xs), min(ys)), (max(xs), max(ys)))

    @property
    def corners(self) -> tuple[Point, ...]:
        return (self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def edges(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.x + self.width, self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    def span(self, axis: int) -> tuple[float, float]:
        """Where the box starts and ends along x (axis 0) or y (axis 1)."""
        return self[axis], self[axis] + self[axis + 2]

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, margin: float) -> "Box":
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] <= self.right and self.y <= point[1] <= self.bottom

    def encloses(self, other: "Box") -> bool:
        return self.holds((other.x, other.y)) and self.holds((other.right, other.bottom))

    def touches(self, other: "Box") -> bool:
        (x, y, width, height), (other_x, other_y, other_width, other_height) = self, other
        return -width <= x - other_x <= other_width and -height <= y - other_y <= other_height

    def intersection(self, other: "Box") -> "Box | None":
        left, top = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, right - left, bottom - top) if left < right and top < bottom else None

    def carry(self, point: Point, target: "Box") -> Point:
        """Where `point` ends up when this box is moved and stretched onto `target`."""
        stretch_x = target.width / self.width if self.width else 1
        stretch_y = target.height / self.height if self.height else 1
        return target.x + (point[0] - self.x) * stretch_x, target.y + (point[1] - self.y) * stretch_y

    def carry_box(self, box: "Box", target: "Box") -> "Box":
        return Box.between(self.carry((box.x, box.y), target), self.carry((box.right, box.bottom), target))

    def plain(self) -> "Box":
        """As Python floats, without the dust and the negative zeros that binary arithmetic leaves."""
        x, y, width, height = self
        if not (x % 1 or y % 1 or width % 1 or height % 1):
            return Box(float(x) + 0.0, float(y) + 0.0, float(width) + 0.0, float(height) + 0.0)
        return Box(*[(round(value, 6) if value % 1 else value) + 0.0 for value in map(float, self)])  # `round` is slow


def grid_unit(canvas: Box) -> float:
    """The round step that positions are given in: 1 on a screen or a page, 0.01 on a canvas 8 metres wide."""
    return min(float(10.0 ** math.floor(math.log10(min(canvas.width, canvas.height) / 200))), 1)
