"""Counting what a format cannot hold."""

from collections.abc import Callable, Sequence

from layoutstudio.layout.model import Layout

from .io.job import Job
from .native.roundtrip import IMPORTED, imported
from .table import Format

_LOSSES: dict[str, tuple[str, Callable[[Layout], int]]] = {
    "unplaced": ("element(s) without a box", lambda layout: sum(not e.box for e in layout.elements)),
    "underlay": ("picture(s) to trace", lambda layout: layout.underlay is not None),
    "polygons": ("polygon(s) (the bounds are written)", lambda layout: sum(bool(e.polygon) for e in layout.placed)),
    "names": ("name(s)", lambda layout: sum(bool(e.name) for e in layout.placed)),
    "locks": ("lock(s)", lambda layout: sum(e.locked for e in layout.placed)),
    "flips": ("flip(s)", lambda layout: sum(bool(e.flip) for e in layout.placed)),
}


def count(layouts: Sequence[Layout], format: Format, job: Job) -> None:
    for name in format.loses:
        if name != IMPORTED:
            thing, counter = _LOSSES[name]
            job.leave_out(thing, sum(map(counter, layouts)))
        elif any(IMPORTED in layout.extra and imported(layout, format.name) is None for layout in layouts):
            job.say(f"{format.title} has no place for the fields that only the original format has, such as its ids.")
