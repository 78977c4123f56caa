"""Layout Studio's own format: one JSON object a layout. `docs/format.md` describes it."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ..layout.errors import LayoutError
from ..layout.geometry import Box, Point
from ..layout.model import MAX_COORDINATE, MAX_ELEMENTS, Element, Layout, Underlay

VERSION = 1
MAX_RECORD = 32 * 2**20  # characters

_Coordinate = Annotated[float, msgspec.Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
_Length = Annotated[float, msgspec.Meta(ge=0, le=MAX_COORDINATE)]
_Polygon = Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], msgspec.Meta(min_length=3)]


class _UnderlayRecord(msgspec.Struct):
    path: str
    box: tuple[_Coordinate, _Coordinate, _Length, _Length]


class _ElementRecord(msgspec.Struct):
    label: str | None = None
    box: list[_Coordinate] | None = None
    size: tuple[_Length, _Length] | None = None
    name: str | None = None
    locked: bool | None = None
    guessed: bool | None = None
    polygon: _Polygon | None = None
    flip: bool | None = None


class _LayoutRecord(msgspec.Struct):
    width: _Coordinate
    height: _Coordinate
    elements: list[dict[str, Any]]
    kit: str | None = None
    units: str | None = None
    outline: tuple[tuple[_Coordinate, _Coordinate], ...] | None = None
    openings: list[dict[str, Any]] | None = None
    text: str | None = None
    underlay: _UnderlayRecord | None = None
    version: Annotated[int, msgspec.Meta(ge=1)] = VERSION


def parse(text: str) -> Layout:
    try:
        record = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise LayoutError(_syntax_cause(text, error)) from error
    return from_record(record)


def _syntax_cause(text: str, error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply"
    if not text.strip():
        return "the file is empty"
    message, _, place = str(error).partition(" (byte ")
    if not place:
        return "the JSON stops before its end (truncated?)" if "truncated" in message else message
    data, at = text.encode(), int(place.rstrip(")"))
    if data[at:].startswith((b"NaN", b"Infinity")):
        message = "NaN and Infinity are not valid numbers"
    line = data.count(b"\n", 0, at) + 1
    near = data[max(at - 20, 0) : at + 20].decode(errors="ignore").strip()
    return f"{message}, on line {line} near {near!r}" if line > 1 else f"{message}, near {near!r}"


def from_record(record: Any) -> Layout:
    if not isinstance(record, dict):
        raise LayoutError("a layout must be one JSON object with width, height and elements")
    version = record.get("version")
    if isinstance(version, int | float) and version > VERSION:
        raise LayoutError(f"version {version} is newer than this Layout Studio reads ({VERSION}); update it")
    known = _checked(record, _LayoutRecord)
    elements, openings = _elements(known.elements, "element"), _elements(known.openings or [], "opening")
    if not all(opening.box for opening in openings):
        raise LayoutError("every opening needs a box")
    underlay = known.underlay and Underlay(known.underlay.path, Box(*known.underlay.box))
    extra = _unknown(record, known) | {key: [] for key in ("outline", "openings") if record.get(key) == []}
    return Layout(
        *(known.width, known.height, elements, known.kit, extra),
        *(known.units, known.outline or None, openings, known.text, underlay),
    )


def _elements(records: list[dict[str, Any]], kind: str) -> tuple[Element, ...]:
    if len(records) > MAX_ELEMENTS:
        raise LayoutError(f"{len(records):,} {kind}s are more than the limit of {MAX_ELEMENTS:,}")
    elements = []
    for number, record in enumerate(records, 1):
        try:
            elements.append(_element(record))
        except LayoutError as error:
            raise LayoutError(f"{kind} {number}: {error}") from error
    return tuple(elements)


def _element(record: dict[str, Any]) -> Element:
    known, box = _checked(record, _ElementRecord), None
    if known.box is not None:
        box = Element(box=known.box).bounds
        if box.width < 0 or box.height < 0:  # drawn from another corner
            box = Box.between((box.x, box.y), (box.right, box.bottom))
    elif known.polygon:
        box = Box.of(known.polygon)
    rest = bool(known.locked), bool(known.guessed), known.polygon, known.flip, _unknown(record, known)
    return Element(known.label, box, known.size, known.name or "", *rest)


def _checked(record: dict[str, Any], shape: type[Any]) -> Any:
    try:
        return msgspec.convert(record, shape)
    except msgspec.ValidationError as error:
        raise LayoutError(str(error).replace("`$.", "`")) from error


def _unknown(record: dict[str, Any], known: msgspec.Struct) -> dict[str, Any]:
    return {key: value for key, value in record.items() if key not in known.__struct_fields__}


def to_record(layout: Layout) -> dict[str, Any]:
    underlay = layout.underlay
    optional = {
        "units": layout.units,
        "text": layout.text,
        "outline": layout.outline and _points(layout.outline),
        "openings": [_element_record(opening) for opening in layout.openings] or None,
        "underlay": underlay and {"path": underlay.path, "box": [_number(value) for value in underlay.box]},
    }
    return {
        "version": VERSION,
        **({} if layout.kit is None else {"kit": layout.kit}),
        "width": _number(layout.width),
        "height": _number(layout.height),
        **layout.extra,
        **{key: value for key, value in optional.items() if value is not None},
        "elements": [_element_record(element) for element in layout.elements],
    }


def _element_record(element: Element) -> dict[str, Any]:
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
    return {key: value for key, value in known.items() if value is not None} | dict(element.extra)


def _points(points: Iterable[Point]) -> list[list[float]]:
    return [[_number(x), _number(y)] for x, y in points]


def _number(value: float) -> float:
    return int(value) if value == int(value) else float(value)


def serialise(layout: Layout) -> bytes:
    return msgspec.json.encode(to_record(layout))


def read_one(path: Path) -> Iterator[tuple[int | None, Layout]]:
    with path.open(encoding="utf-8-sig") as file:
        yield None, parse(_within_limit(file.read(MAX_RECORD + 1)))


def read_lines(path: Path) -> Iterator[tuple[int | None, Layout]]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_RECORD + 1), ""), 1):
                try:
                    if _within_limit(line).strip():
                        yield number, parse(line.strip())
                except LayoutError as error:
                    raise LayoutError(f"line {number}: {error}") from error
    except (EOFError, zlib.error) as error:
        raise LayoutError("the gzip data is damaged or truncated") from error


def _within_limit(text: str) -> str:
    if len(text) > MAX_RECORD:
        raise LayoutError(f"a layout may take {MAX_RECORD // 2**20} MB at most")
    return text


def write_one(layouts: Iterable[Layout]) -> bytes:
    """One element a line, which is easy to read and to compare."""

    def spaced(value: Any) -> bytes:
        return msgspec.json.format(msgspec.json.encode(value), indent=0)

    (record,) = map(to_record, layouts)
    elements = b",".join(b"\n  " + spaced(element) for element in record.pop("elements"))
    return spaced(record)[:-1] + b',\n "elements": [' + elements + b"\n]}\n"


def write_lines(layouts: Iterable[Layout]) -> bytes:
    return b"".join(serialise(layout) + b"\n" for layout in layouts)


def write_gzipped_lines(layouts: Iterable[Layout]) -> bytes:
    return gzip.compress(write_lines(layouts), mtime=0)
