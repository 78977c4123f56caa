"""The plan symbols of furniture, for the drawing and for CAD blocks alike.

A symbol is in metres, with its back along the top: x from 0 to its width, and y from 0 to its depth.
"""

import functools
import math
from collections.abc import Callable
from typing import NamedTuple

from layoutstudio.layout.geometry import Point


class Stroke(NamedTuple):
    """A line, or a closed shape that hides what is under it."""

    points: tuple[Point, ...]
    is_closed: bool = True


def _line(*points: Point) -> Stroke:
    return Stroke(points, False)


def _arc(x: float, y: float, across: float, down: float, start: float, end: float, steps: int) -> list[Point]:
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]


def _oval(x: float, y: float, across: float, down: float = 0) -> Stroke:
    return Stroke(tuple(_arc(x, y, across, down or across, 0, 360, 24 if across > 0.05 else 10)[:-1]))


def _box(left: float, top: float, right: float, bottom: float, radius: float = 0) -> Stroke:
    if (r := min(radius, (right - left) / 2, (bottom - top) / 2)) <= 0:
        return Stroke(((left, top), (right, top), (right, bottom), (left, bottom)))
    corners = (
        (left + r, top + r, 180),
        (right - r, top + r, 270),
        (right - r, bottom - r, 0),
        (left + r, bottom - r, 90),
    )
    steps = 6 if r > 0.08 else 2
    return Stroke(tuple(point for x, y, start in corners for point in _arc(x, y, r, r, start, start + 90, steps)))


def _plain(w: float, d: float) -> list[Stroke]:
    return [_box(0, 0, w, d)]


def _table(w: float, d: float) -> list[Stroke]:
    return [_box(0, 0, w, d, 0.04)]


def _bed(w: float, d: float) -> list[Stroke]:
    count, fold = 1 + (w > 1.2), 0.3 * d
    each = (w - 0.1) / count
    pillows = [_box(0.09 + n * each, 0.1, 0.01 + (n + 1) * each, fold - 0.12, 0.07) for n in range(count)]
    cover = [_box(0, fold, w, d, 0.04), _line((0, fold + 0.22), (w, fold + 0.22))]
    return [_box(0, 0, w, d, 0.04), _line((0, 0.05), (w, 0.05)), *pillows, *cover]


def _bedside_table(w: float, d: float) -> list[Stroke]:
    return [_box(0, 0, w, d), _oval(w / 2, d / 2, min(w, d) / 4)]


def _wardrobe(w: float, d: float) -> list[Stroke]:
    count = min(max(round(w / 0.2), 2), 30)
    places = ((w * (n + 0.5) / count, 0.03 if n % 3 else -0.03) for n in range(count))
    hangers = [_line((x - lean, 0.15 * d), (x + lean, 0.8 * d)) for x, lean in places]
    return [_box(0, 0, w, d), _line((0, d - 0.04), (w, d - 0.04)), _line((0, 0.47 * d), (w, 0.47 * d)), *hangers]


def _shelves(w: float, d: float) -> list[Stroke]:
    bays = min(max(round(w / 0.7), 1), 12)
    return [
        _box(0, 0, w, d),
        *(_line((w * n / bays, 0), (w * (n + 1) / bays, d), (w * (n + 1) / bays, 0)) for n in range(bays)),
    ]


def _cabinet(w: float, d: float) -> list[Stroke]:
    return [_box(0, 0, w, d), _line((0, d - 0.04), (w, d - 0.04))]


def _sofa(w: float, d: float) -> list[Stroke]:
    arm, back = min(0.16, w / 5), 0.24 * d
    count = min(max(round((w - 2 * arm) / 0.65), 1), 6)
    each = (w - 2 * arm) / count
    seats = [_box(arm + n * each, back, arm + (n + 1) * each, d, 0.05) for n in range(count)]
    return [_box(0, 0, w, d, 0.07), *seats]


def _chair(w: float, d: float) -> list[Stroke]:
    return [_box(0.02, 0.05, w - 0.02, d - 0.02, 0.07), _box(0, 0, w, 0.07, 0.035)]


def _desk(w: float, d: float) -> list[Stroke]:
    return [
        _box(0, 0, w, d),
        _box(w / 2 - 0.25, 0.1, w / 2 + 0.25, 0.14),
        _box(w / 2 - 0.2, d - 0.25, w / 2 + 0.2, d - 0.1),
    ]


def _television(w: float, d: float) -> list[Stroke]:
    return [_box(0, 0, w, d), _box(0.12 * w, 0.35 * d, 0.88 * w, 0.5 * d)]


def _toilet(w: float, d: float) -> list[Stroke]:
    def bowl(inset: float) -> Stroke:
        half, top, middle = 0.47 * w - inset, 0.26 * d + 1.5 * inset, 0.62 * d
        return Stroke(
            (
                (w / 2 - 0.85 * half, top),
                (w / 2 + 0.85 * half, top),
                *_arc(w / 2, middle, half, d - middle - inset, 0, 180, 12),
            )
        )

    return [bowl(0), bowl(0.045), _box(0, 0, w, 0.26 * d, 0.025)]


def _basin(w: float, d: float) -> list[Stroke]:
    bowl = _oval(w / 2, 0.56 * d, 0.38 * w, 0.32 * d)
    return [_box(0, 0, w, d, 0.04), bowl, _oval(w / 2, 0.56 * d, 0.018), _line((w / 2, 0.03), (w / 2, 0.36 * d))]


def _kitchen_sink(w: float, d: float) -> list[Stroke]:
    bowl = _box(0.07, 0.14, w - 0.07, d - 0.08, 0.06)
    return [_box(0, 0, w, d), bowl, _oval(w / 2, 0.56 * d, 0.03), _line((w / 2, 0.05), (w / 2, 0.24))]


def _bath(w: float, d: float) -> list[Stroke]:
    return [_box(0, 0, w, d), _box(0.1, 0.07, w - 0.07, d - 0.07, 0.22), _oval(0.3, d / 2, 0.03)]


def _shower(w: float, d: float) -> list[Stroke]:
    a, b, c, e = (tray := _box(0.04, 0.04, w - 0.04, d - 0.04)).points
    return [_box(0, 0, w, d), tray, _line(a, c), _line(b, e), _oval(w / 2, d / 2, 0.045)]


def _cooker(w: float, d: float) -> list[Stroke]:
    rings = ((0.29, 0.29, 0.12), (0.71, 0.29, 0.16), (0.29, 0.71, 0.16), (0.71, 0.71, 0.12))
    return [_box(0, 0, w, d), *(_oval(x * w, y * d, radius * min(w, d)) for x, y, radius in rings)]


def _fridge(w: float, d: float) -> list[Stroke]:
    arms = ((0.13 * math.sin(n * math.pi / 3), 0.13 * math.cos(n * math.pi / 3)) for n in range(3))
    return [*_cabinet(w, d), *(_line((w / 2 - x, 0.47 * d - y), (w / 2 + x, 0.47 * d + y)) for x, y in arms)]


def _machine(w: float, d: float) -> list[Stroke]:
    radius = min(w, d) / 3
    drum = [_oval(w / 2, 0.56 * d, radius), _oval(w / 2, 0.56 * d, 0.65 * radius)]
    return [_box(0, 0, w, d, 0.02), _line((0, 0.09), (w, 0.09)), *drum]


def _car(w: float, d: float) -> list[Stroke]:
    cabin = _box(0.1 * w, 0.26 * d, 0.9 * w, 0.88 * d, 0.25)
    return [_box(0, 0, w, d, 0.4), cabin, _box(0.16 * w, 0.42 * d, 0.84 * w, 0.76 * d, 0.1)]


_SYMBOLS: dict[str, Callable[[float, float], list[Stroke]]] = {
    **dict.fromkeys(("single bed", "double bed", "bed"), _bed),
    **dict.fromkeys(("sofa", "armchair"), _sofa),
    **dict.fromkeys(("chair", "desk chair"), _chair),
    **dict.fromkeys(("dining table", "coffee table", "table"), _table),
    **dict.fromkeys(("shelves", "bookcase"), _shelves),
    **dict.fromkeys(("sideboard", "cupboard"), _cabinet),
    **dict.fromkeys(("washing machine", "dryer"), _machine),
    "side table": lambda w, d: [_oval(w / 2, d / 2, w / 2, d / 2)],
    "bedside table": _bedside_table,
    "wardrobe": _wardrobe,
    "desk": _desk,
    "tv unit": _television,
    "toilet": _toilet,
    "sink": _basin,
    "kitchen sink": _kitchen_sink,
    "bath": _bath,
    "shower": _shower,
    "cooker": _cooker,
    "fridge": _fridge,
    "car": _car,
}


@functools.lru_cache(maxsize=512)
def symbol(kind: str, width: float, depth: float) -> list[Stroke]:
    """From back to front. A counter, a kind that has no symbol, and a piece too small for one are a rectangle."""
    return (_SYMBOLS.get(kind, _plain) if min(width, depth) > 0.2 else _plain)(width, depth)
