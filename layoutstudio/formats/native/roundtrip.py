"""Keeps data through a round trip by way of another format, in both directions.

On export, our own fields (kit, ids, words, outline) go into the place that each format has for custom data.
On import, a labelled set's fields that we do not understand are kept in `extra`, to be written back.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import errors_naming
from layoutstudio.formats.io.parsing import check_count, checked, parse_json
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.groups import fit_groups
from layoutstudio.layout.model import Element, Layout

from . import records
from .dataset import DATASET, without_dataset
from .repair import repair_tree

KEY = "layoutstudio"
IMPORTED = "imported"  # in `extra`: the original record, under its format's name
GROUPS = "layoutstudio groups"  # in a page's data: each group, which has no shape, and its place in the order
_VERSION = "layoutstudio version"  # of an element's data; 1 if left out
_CORNERS = "layoutstudio corners"
_Corner = Literal[0, 1, 2, 3]
Record = dict[str, Any]


def layout_metadata(layout: Layout, *without: str) -> Record:
    record = records.to_record(replace(layout, elements=(), underlay=None, review=None))
    if record["version"] == 1:
        del record["version"]
    boxed = enumerate(element for element in layout.elements if element.box)
    if groups := [[place, _versioned(element)] for place, element in boxed if element.is_group]:
        record[GROUPS] = groups
    return _without(record, "elements", IMPORTED, DATASET, *without)


def _versioned(element: Element) -> Record:
    """Each element has its own version, as it may be copied to another drawing."""
    version = records.version_of([element])
    return records.element_record(element, version) | ({_VERSION: version} if version > 1 else {})


def is_version_2(metadata: Record) -> bool:
    return _VERSION in metadata


def _element_from(record: Record) -> Element:
    records.check_version(version := checked(record.get(_VERSION, 1), float))
    return records.element_from(_without(record, _VERSION), version)


def element_metadata(element: Element, file: Path, *without: str) -> Record:
    """Never its geometry, which is read from the drawing, so that changes made in other programs count."""
    record = _without(
        _versioned(pictures.with_relative_picture(element, file)), "box", "polygon", "size", IMPORTED, *without
    )
    return record | corner_order_metadata(element.polygon or ())


def corner_order_metadata(polygon: Sequence[Point]) -> Record:
    """A polygon that is a rectangle comes back as a box. The order of its corners makes it a polygon again."""
    if len(polygon) != 4 or element_from_corners(None, polygon).polygon:
        return {}
    x, y = Box.of(polygon).centre
    return {_CORNERS: [int(px > x) if py <= y else 3 - (px > x) for px, py in polygon]}


def _without(record: Mapping[str, Any], *keys: str) -> Record:
    return {key: value for key, value in record.items() if key not in keys}


def as_text(record: Record) -> str:
    return json.dumps(record, separators=(",", ":"))  # in ASCII, which every format can hold


def parse_metadata(data: Any) -> Record:
    """From the custom data as it was found: a record, its text, or nothing."""
    if data is None:
        return {}
    with errors_naming(f"the {KEY} data"):
        record = parse_json(data) if isinstance(data, str) else data
        if not isinstance(record, dict):
            raise LayoutError("it is not a JSON object")
    return record


def apply_to_layout(layout: Layout, data: Any) -> Layout:
    if not (record := parse_metadata(data)):
        return layout
    with errors_naming(f"the {KEY} data"):
        metadata = records.from_record(
            {"width": layout.width, "height": layout.height, **_without(record, IMPORTED, DATASET), "elements": []}
        )
    return replace(
        metadata, elements=layout.elements, extra={**layout.extra, **metadata.extra}, underlay=layout.underlay
    )


def apply_to_element(element: Element, data: Any) -> Element:
    if not (record := parse_metadata(data)):
        return element
    with errors_naming(f"the {KEY} data"):
        metadata = _element_from({"label": element.label, **_without(record, _CORNERS, IMPORTED)})
        order = checked(record.get(_CORNERS), tuple[_Corner, _Corner, _Corner, _Corner] | None)
    polygon = element.polygon or (order and element.shaped(element.bounds.corners[at] for at in order).polygon)
    return replace(metadata, box=element.box, polygon=polygon, extra={**element.extra, **metadata.extra})


def _placed_groups(layout: Layout) -> list[tuple[int, Element]]:
    with errors_naming(f"the {KEY} data"):
        groups = checked(layout.extra.get(GROUPS, []), list[tuple[int, Record]])
        check_count(len(groups))
        return [(place, group) for place, record in groups if (group := _element_from(record)).box]


def stored_groups(layout: Layout) -> list[Element]:
    """Those that `with_tree_restored` will put back."""
    return [group for _, group in _placed_groups(layout)]


def with_tree_restored(layout: Layout) -> Layout:
    """Puts back the groups that the page's data lists, and repairs what edits in the other program did to the tree."""
    if GROUPS not in layout.extra and all(e.id is None and e.parent is None for e in layout.elements):
        return layout
    elements = list(layout.elements)
    for place, group in _placed_groups(layout):
        elements.insert(min(max(place, 0), len(elements)), group)
    return fit_groups(replace(layout, elements=tuple(repair_tree(elements)), extra=_without(layout.extra, GROUPS)))


def imported(thing: Layout | Element, name: str, kind: type = object) -> Any:
    """What was kept of this thing when it was read from the format of this name, or None."""
    kept = thing.extra.get(IMPORTED)
    return kept[name] if isinstance(kept, dict) and name in kept and isinstance(kept[name], kind) else None


def shared(layouts: Iterable[Layout], name: str, shape: Any) -> Any:
    """What was kept of the set that these layouts came from, or None."""
    sets = (layout.extra.get(DATASET) for layout in layouts)
    with errors_naming(f"the field {DATASET}"):
        return next((checked(found[name], shape) for found in sets if isinstance(found, dict) and name in found), None)


def detached(layout: Layout) -> Layout:
    """Without what is kept only for saving back, which can be many times its size."""
    if IMPORTED not in layout.extra:
        return without_dataset(layout)
    elements = tuple(replace(element, extra=_without(element.extra, IMPORTED)) for element in layout.elements)
    return replace(layout, elements=elements, extra=_without(layout.extra, IMPORTED, DATASET))


def element_from_corners(label: str | None, corners: Sequence[Point], **fields: Any) -> Element:
    """A box if the corners are those of an upright rectangle, in any order; otherwise a polygon."""
    points = [(round(x, 6) + 0.0, round(y, 6) + 0.0) for x, y in corners]
    if len(points) > 3 and points[0] == points[-1]:
        points.pop()
    xs, ys = {x for x, _ in points}, {y for _, y in points}
    boxed = len(points) < 3 or (len(set(points)) == len(xs) * len(ys) and len(xs) <= 2 and len(ys) <= 2)
    return Element(label, Box.of(points).plain(), polygon=None if boxed else tuple(points), **fields)
