"""Layout Studio's own format: one JSON object a layout. `docs/format.md` describes it."""

import contextlib
import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any, get_type_hints

import msgspec

from layoutstudio.formats.io.job import errors_naming
from layoutstudio.formats.io.parsing import Coordinate, Length, checked, parse_json
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box, Point
from layoutstudio.layout.kit import spelling
from layoutstudio.layout.model import (
    COLUMN,
    DOOR,
    FRONT_DOOR,
    MAX_ELEMENTS,
    PASSAGE,
    SHAFT,
    VERSION_2_FIELDS,
    WINDOW,
    Element,
    Layout,
    Review,
    Underlay,
)
from layoutstudio.layout.tree import check_tree

VERSION = 2  # the newest
OWN_FIELDS = "own_fields"  # in version 2: the user's fields whose names the format has taken
_OPENINGS = {spelling(label): label for label in (FRONT_DOOR, DOOR, WINDOW, PASSAGE)}
_OBSTACLES = {spelling(label): label for label in (SHAFT, COLUMN)}

_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
_Polygon = Annotated[tuple[tuple[Coordinate, Coordinate], ...], msgspec.Meta(min_length=3)]


class _UnderlayRecord(msgspec.Struct):
    """The field `underlay`."""

    path: str
    box: tuple[Coordinate, Coordinate, Length, Length]
    page: Annotated[int, msgspec.Meta(ge=1)] | None = None


class _ElementRecord(msgspec.Struct):
    """An element's fields in version 1."""

    label: str | None = None
    box: list[Coordinate] | None = None
    size: tuple[Length, Length] | None = None
    name: str | None = None
    locked: bool | None = None
    guessed: bool | None = None
    polygon: _Polygon | None = None
    flip: bool | None = None


_TYPES = get_type_hints(Element) | {"text_size": Length | None, "confidence": _Share | None}
_DEFAULTS = {name: getattr(Element(), name) for name in VERSION_2_FIELDS}
_ElementRecordV2: Any = msgspec.defstruct(
    "_ElementRecordV2",
    [*((name, _TYPES[name] | None, None) for name in VERSION_2_FIELDS), (OWN_FIELDS, dict[str, Any] | None, None)],
    bases=(_ElementRecord,),
)


class _LayoutRecord(msgspec.Struct):
    """A layout's fields."""

    width: Coordinate
    height: Coordinate
    elements: list[dict[str, Any]]
    kit: str | None = None
    units: str | None = None
    outline: tuple[tuple[Coordinate, Coordinate], ...] | None = None
    openings: list[dict[str, Any]] | None = None
    text: str | None = None
    underlay: _UnderlayRecord | None = None
    version: Annotated[float, msgspec.Meta(ge=1)] = 1


class _PlanRecord(msgspec.Struct):
    """The fields of a plan that came with version 2."""

    blind_walls: list[tuple[Coordinate, Coordinate, Coordinate, Coordinate]] | None = None
    obstacles: list[dict[str, Any]] | None = None
    furniture: list[dict[str, Any]] | None = None
    north: Coordinate | None = None
    outer_wall_thickness: Length | None = None
    inner_wall_thickness: Length | None = None
    outer_walls_outside: bool | None = None
    minimums: Annotated[tuple[tuple[str, Length, Length], ...], msgspec.Meta(max_length=100)] = ()


PLAN_FIELDS = _PlanRecord.__struct_fields__
_TAKEN = (*PLAN_FIELDS, "review", OWN_FIELDS)  # the names of a layout's fields that version 2 has taken


def parse(text: str) -> Layout:
    return from_record(parse_json(text))


class _WrittenRecord(_LayoutRecord):
    """A layout's fields, with the limits on its elements."""

    elements: Annotated[list[_ElementRecord], msgspec.Meta(max_length=MAX_ELEMENTS)]  # type: ignore[assignment]


def check_readable(text: str) -> None:
    """Refuses what `parse` would, with its message. Most records are passed without being built into a layout."""
    try:
        record = msgspec.json.decode(text, type=_WrittenRecord)
    except (msgspec.DecodeError, RecursionError):
        parse(text)
    else:
        if record.outline or record.openings:
            parse(text)


def check_version(version: Any) -> None:
    if isinstance(version, int | float) and version > VERSION:
        raise LayoutError(f"version {version} is newer than this Layout Studio reads ({VERSION}); update it")


def from_record(record: Any) -> Layout:
    if not isinstance(record, dict):
        raise LayoutError("a layout must be one JSON object with width, height and elements")
    check_version(record.get("version"))
    known = checked(record, _LayoutRecord)
    elements = _elements(known.elements, "element", known.version)
    openings = _elements(known.openings or [], "opening", known.version)
    check_tree(elements)
    if not all(opening.box for opening in openings):
        raise LayoutError("every opening needs a box")
    openings = tuple(replace(each, label=_OPENINGS.get(spelling(each.label or ""), each.label)) for each in openings)
    underlay = known.underlay and Underlay(known.underlay.path, Box(*known.underlay.box), known.underlay.page)
    extra = _unknown(record, known) | {key: record[key] for key in ("outline", "openings") if record.get(key) == []}
    with errors_naming("review"):
        review = checked(extra.pop("review", None), Review | None) if known.version >= 2 else None
    is_plan = bool(known.outline or known.units or openings or known.kit == "floorplan")
    plan = _take_plan_fields(extra, known.version) if is_plan or known.version >= 2 else {}
    return Layout(
        *(known.width, known.height, elements, known.kit, extra),
        *(known.units, known.outline or None, openings, known.text, underlay),
        review=review,
        **plan,
    )


def _take_plan_fields(extra: dict[str, Any], version: float) -> dict[str, Any]:
    """Moves a plan's fields out of `extra`. In version 1, one that has another form than ours is the user's own."""
    names = [name for name in PLAN_FIELDS if name in extra]
    if version >= 2:
        plan = {name: _plan_field(name, extra.pop(name)) for name in names}
        if isinstance(own := extra.get(OWN_FIELDS), dict) and own.keys() <= set(_TAKEN):
            extra |= extra.pop(OWN_FIELDS)
        return plan
    plan = {}
    for name in names:
        with contextlib.suppress(LayoutError):
            plan[name] = _plan_field(name, extra[name])
    return plan | {"version_1_fields": {name: extra.pop(name) for name in plan}}


def _plan_field(name: str, stored: Any) -> Any:
    value = getattr(checked({name: stored}, _PlanRecord), name)
    if name == "blind_walls":
        if len(value or ()) > MAX_ELEMENTS:
            raise LayoutError(f"{len(value):,} blind walls are more than the limit of {MAX_ELEMENTS:,}")
        return tuple(value or ())
    if name not in ("obstacles", "furniture"):
        return value
    kind = "obstacle" if name == "obstacles" else "furniture piece"
    elements = _elements(value or [], kind, VERSION)
    if not all(element.box for element in elements):
        raise LayoutError(f"every {kind} needs a box")
    if name == "furniture":
        return elements
    for number, obstacle in enumerate(elements, 1):
        if spelling(obstacle.label or "") not in _OBSTACLES:
            raise LayoutError(f"obstacle {number}: its label is {SHAFT!r} or {COLUMN!r}, not {obstacle.label!r}")
    return tuple(replace(each, label=_OBSTACLES[spelling(each.label or "")]) for each in elements)


def _plan_record(layout: Layout) -> tuple[dict[str, Any], bool]:
    """A plan's fields, and whether they need version 2: they do unless a version 1 file had them just so."""
    record, is_new = {}, False
    for name in PLAN_FIELDS:
        value, as_read = getattr(layout, name), layout.version_1_fields
        if name in as_read and _plan_field(name, as_read[name]) == value:
            record[name] = as_read[name]
        elif value is not None and value != ():
            has_elements = name in ("obstacles", "furniture")
            record[name], is_new = [element_record(e, VERSION) for e in value] if has_elements else _plain(value), True
            _plan_field(name, record[name])  # what is written must be readable
    return record, is_new


def _elements(records: list[dict[str, Any]], kind: str, version: float) -> tuple[Element, ...]:
    if len(records) > MAX_ELEMENTS:
        raise LayoutError(f"{len(records):,} {kind}s are more than the limit of {MAX_ELEMENTS:,}")
    elements = []
    for number, record in enumerate(records, 1):
        try:
            elements.append(element_from(record, version))
        except LayoutError as error:
            raise LayoutError(f"{kind} {number}: {error}") from error
    return tuple(elements)


def element_from(record: dict[str, Any], version: float) -> Element:
    """In version 1, the names that version 2 took are the user's own fields."""
    known, box = checked(record, _ElementRecordV2 if version >= 2 else _ElementRecord), None
    if known.box is not None:
        box = Element(box=known.box).bounds
        if box.width < 0 or box.height < 0:  # drawn from another corner
            box = Box.between((box.x, box.y), (box.right, box.bottom))
    elif known.polygon:
        box = Box.of(known.polygon)
    extra, newer = _unknown(record, known), {}
    if version >= 2:
        own = getattr(known, OWN_FIELDS) or {}
        extra |= {name: value for name, value in own.items() if name not in _ElementRecord.__struct_fields__}
        newer = {name: value for name in VERSION_2_FIELDS if (value := getattr(known, name)) is not None}
    rest = bool(known.locked), bool(known.guessed), known.polygon, known.flip, extra
    return Element(known.label, box, known.size, known.name or "", *rest, **newer)


def _unknown(record: dict[str, Any], known: msgspec.Struct) -> dict[str, Any]:
    return {key: value for key, value in record.items() if key not in known.__struct_fields__}


def version_of(elements: Iterable[Element]) -> int:
    """The oldest version that holds these elements."""
    return 1 if all(element.fits_version_1 for element in elements) else 2


def to_record(layout: Layout) -> dict[str, Any]:
    underlay, (plan, is_new) = layout.underlay, _plan_record(layout)
    is_new = is_new or bool(layout.review or (underlay and underlay.page))
    version = VERSION if is_new else version_of((*layout.elements, *layout.openings))
    taken = _TAKEN if version >= 2 else ()
    own = {key: value for key, value in layout.extra.items() if key in taken}
    check_tree(layout.elements)
    optional = {
        "units": layout.units,
        "text": layout.text,
        "outline": layout.outline and _points(layout.outline),
        "openings": [element_record(opening, version) for opening in layout.openings] or None,
        "underlay": underlay and _underlay_record(underlay),
        "review": layout.review and layout.review.value,
    }
    return {
        "version": version,
        **({} if layout.kit is None else {"kit": layout.kit}),
        "width": _number(layout.width),
        "height": _number(layout.height),
        **{key: value for key, value in layout.extra.items() if key != "version" and key not in own},
        **({OWN_FIELDS: own} if own else {}),
        **{key: value for key, value in optional.items() if value is not None},
        **plan,
        "elements": [element_record(element, version) for element in layout.elements],
    }


def _underlay_record(underlay: Underlay) -> dict[str, Any]:
    record = {"path": underlay.path, "box": [_number(value) for value in underlay.box]}
    return record | {"page": underlay.page} if underlay.page else record


def element_record(element: Element, version: int) -> dict[str, Any]:
    known = {
        "label": element.label,
        "box": element.box and [_number(value) for value in element.box],
        "size": element.size and [_number(value) for value in element.size],
        "polygon": element.polygon and _points(element.polygon),
        "flip": element.flip,
        "name": element.name or None,
        "locked": element.locked or None,
        "guessed": element.guessed or None,
    }
    record = {key: value for key, value in known.items() if value is not None}
    if version < 2:
        return record | dict(element.extra)
    newer = {name: _plain(value) for name in VERSION_2_FIELDS if (value := getattr(element, name)) != _DEFAULTS[name]}
    checked(newer, _ElementRecordV2)  # what is written must be readable
    own = {name: value for name, value in element.extra.items() if name in _DEFAULTS or name == OWN_FIELDS}
    others = {name: value for name, value in element.extra.items() if name not in own}
    first = {name: newer[name] for name in ("id", "parent") if name in newer}
    return first | record | newer | others | ({OWN_FIELDS: own} if own else {})


def _plain(value: Any) -> Any:
    """A typed field's value as JSON data, with whole numbers as integers."""
    if isinstance(value, msgspec.Struct):
        named = ((field, getattr(value, field.name)) for field in msgspec.structs.fields(value))
        return {field.name: _plain(item) for field, item in named if item != field.default}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return _number(value) if isinstance(value, float) and math.isfinite(value) else value


def _points(points: Iterable[Point]) -> list[list[float]]:
    return [[_number(x), _number(y)] for x, y in points]


def _number(value: float) -> float:
    return int(value) if value == int(value) else float(value)


def serialise(layout: Layout) -> bytes:
    return msgspec.json.encode(to_record(layout))
