"""Counting what a format cannot hold."""

from collections.abc import Callable
from dataclasses import replace

from layoutstudio.drawing.pictures import load_picture
from layoutstudio.layout.groups import from_tags
from layoutstudio.layout.model import Element, Layout

from .io.job import Job
from .native.roundtrip import IMPORTED, imported
from .table import Format


def _has_settings(element: Element) -> bool:
    """Whether it has a field of version 2 that no other note counts."""
    return not (element.fits_version_1 or replace(element, id=None, parent=None, text=None).fits_version_1)


def _missing_pictures(layout: Layout) -> int:
    return sum(load_picture(e.options.picture) is None for e in layout.placed if e.options and e.options.picture)


def _group_count(layout: Layout) -> int:
    return sum(element.is_group for element in from_tags(layout).elements)


_LOSSES: dict[str, tuple[str, Callable[[Layout], int]]] = {
    "unplaced": ("element(s) without a box", lambda layout: sum(not e.box for e in layout.elements)),
    "underlay": ("picture(s) to trace", lambda layout: layout.underlay is not None),
    "pictures": ("picture(s) that could not be read (a placeholder is drawn)", _missing_pictures),
    "names": ("name(s)", lambda layout: sum(bool(e.name) for e in layout.placed)),
    "locks": ("lock(s)", lambda layout: sum(e.locked for e in layout.placed)),
    "flips": ("flip(s)", lambda layout: sum(bool(e.flip) for e in layout.placed)),
    "words": ("text(s)", lambda layout: sum(bool(e.text) for e in layout.placed)),
    "ids": ("id(s)", lambda layout: sum(e.id is not None for e in layout.placed)),
    "nesting": ("parent(s)", lambda layout: sum(e.parent is not None for e in layout.placed)),
    "groups": ("group(s)", _group_count),
    "settings": ("set(s) of options, such as text size", lambda layout: sum(map(_has_settings, layout.placed))),
}


def count(layout: Layout, format: Format, job: Job) -> None:
    for name in format.loses:
        if name != IMPORTED:
            thing, counter = _LOSSES[name]
            job.leave_out(thing, counter(layout))
        elif IMPORTED in layout.extra and format.labelling and imported(layout, format.name) is None:
            from .datasets import lost_fields

            lost_fields.count(layout, format.name, job)
        elif IMPORTED in layout.extra and not format.labelling:
            job.say(f"{format.title} has no place for the fields that only the original format has.")
