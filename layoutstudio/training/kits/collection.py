"""Reads the user's layouts, and keeps those that a generator can learn from."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from layoutstudio import formats
from layoutstudio.engine.tokens import MAX_TOKENS
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import spelling, working_kits
from layoutstudio.layout.model import Layout
from layoutstudio.layout.review import is_unfinished, labels_only

MIN_LAYOUTS = 20  # layouts
MAX_LABELS = 256
HELD_OUT, MIN_HELD_OUT, MAX_HELD_OUT = 0.1, 4, 400


class CollectedLayouts(NamedTuple):
    """The usable layouts of the user's files, and counts of those that were left out."""

    layouts: list[Layout]  # shuffled, in an order that does not depend on how the files were listed
    left_out: Counter[str]  # by the reason
    digest: str

    @property
    def omissions(self) -> str:
        return ", ".join(f"{count:,} {reason}" for reason, count in self.left_out.most_common())


def collect(places: Iterable[Path], job: formats.Job) -> CollectedLayouts:
    """`job` gathers what the readers left out."""
    units, left_out = {kit.name: kit.units for kit in working_kits()}, Counter[str]()
    found: dict[str, Layout] = {}
    given = [layout for place in places for _, layout in formats.read_with_places(place, job)]
    left_out.update("not confirmed" for layout in given if is_unfinished(layout))
    for layout in _respelt([labels_only(layout) for layout in given if not is_unfinished(layout)]):
        layout = replace(layout, units=layout.units or units.get(layout.kit or ""))
        layout = layout.with_elements(e for e in layout.placed if e.bounds.intersection(layout.canvas))
        key = _fingerprint(layout)
        # A copy on both sides of the split would make learning by heart look like progress.
        if reason := _fault(layout) or (key in found and "repeated"):
            left_out[reason] += 1
        else:
            found[key] = layout
    keys = sorted(found)
    collection = CollectedLayouts(
        [found[key] for key in keys], left_out, hashlib.sha256("".join(keys).encode()).hexdigest()
    )
    if len(found) < MIN_LAYOUTS:
        omissions = f" (left out: {collection.omissions})" if left_out else ""
        raise LayoutError(f"training needs at least {MIN_LAYOUTS} labelled layouts, and found {len(found)}{omissions}")
    if (labels := len({element.label for layout in found.values() for element in layout.elements})) > MAX_LABELS:
        raise LayoutError(
            f"these layouts have {labels:,} different labels, and a kit has at most {MAX_LABELS}; "
            "give elements of one kind the same label"
        )
    return collection


def split(layouts: Sequence[Layout]) -> tuple[Sequence[Layout], Sequence[Layout]]:
    """Those to learn from, and those held out."""
    count = min(max(round(HELD_OUT * len(layouts)), MIN_HELD_OUT), MAX_HELD_OUT)
    return layouts[count:], layouts[:count]


def _respelt(layouts: Sequence[Layout]) -> Iterator[Layout]:
    """Labels that differ only in case or separators take their commonest form."""
    counts = Counter(element.label for layout in layouts for element in layout.elements if element.label)
    usual = {spelling(label): " ".join(label.split()) for _, label in sorted((n, label) for label, n in counts.items())}
    forms = {label: usual[spelling(label)] for label in counts}
    for layout in layouts:
        yield layout.updating(
            replace(e, label=forms[e.label]) for e in layout.elements if e.label and forms[e.label] != e.label
        )


def _fault(layout: Layout) -> str | None:
    if not layout.elements:
        return "with no box on the canvas"
    if len(layout.elements) > MAX_TOKENS:
        return f"with more than {MAX_TOKENS} elements"
    return None if all(element.label for element in layout.elements) else "with a box that has no label"


def _fingerprint(layout: Layout) -> str:
    elements = sorted((element.label or "", *map(float, element.bounds)) for element in layout.elements)
    return hashlib.sha256(repr((float(layout.width), float(layout.height), elements)).encode()).hexdigest()
