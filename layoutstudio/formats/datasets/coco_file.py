"""A COCO file as bytes, with the place of each record. Records are decoded one by one, and untouched ones copied."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Raw

from layoutstudio.formats.io.job import errors_naming
from layoutstudio.formats.io.parsing import parse_json

Key = int | str
Piece = bytes | Raw
LISTS = ("images", "annotations")
_BEFORE_VALUE = re.compile(rb'\s*[{,]\s*"(?:[^"\\]|\\.)*"\s*:\s*')
_OPENING, _SEPARATOR = re.compile(rb"\[\s*"), re.compile(rb"\s*,\s*")


def key_of(id: object) -> Key:
    """The same for 7, "7" and the 7.0 that a table of numbers leaves."""
    if type(id) is int:
        return id
    text = str(int(id) if isinstance(id, float) and id.is_integer() else id)
    return int(text) if len(text) < 19 and text.isdecimal() and str(int(text)) == text else text


class CocoFile:
    """The fields at the top of a file, and its images and annotations, all still as text."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self.fields: dict[str, Raw] = parse_json(data, dict[str, Raw])
        self.images, self.annotations = (self._records(name) for name in LISTS)
        self.image_places: dict[Key, int] = {}
        self.annotation_places: dict[Key, array[int]] = {}  # by the image

    def _records(self, name: str) -> list[Raw]:
        with errors_naming(name):
            return parse_json(self.fields.get(name, b"null"), list[Raw] | None) or []

    def rewritten(self, fields: dict[str, Any], finish: Callable[[Piece], Piece]) -> Iterator[Piece]:
        """The file with these fields, in its own order and spacing. `finish` completes each record of the lists."""
        at, frames = 0, {}
        for name, raw in self.fields.items():
            found = _BEFORE_VALUE.match(self._data, at)
            if not (found and self._data.startswith(raw, found.end())):  # a field is there twice
                yield from CocoFile(b"{}").rewritten(fields, finish)
                return
            frames[name], at = found[0], found.end() + len(raw)
        yield b"" if frames else b"{"
        added = [name for name, value in fields.items() if name not in frames and (value or not frames)]
        for place, name in enumerate([*frames, *added]):
            yield frames.get(name) or b"," * bool(place) + msgspec.json.encode(name) + b":"
            if name in frames and self._is_unchanged(name, fields[name]):
                yield self.fields[name]
            elif name in LISTS:
                yield from self._list(name, map(finish, fields[name]))
            else:
                yield msgspec.json.encode(fields[name])
        yield self._data[at:] if frames else b"}\n"

    def _is_unchanged(self, name: str, value: Any) -> bool:
        if name in LISTS:
            return getattr(self, name) == value
        return (before := parse_json(self.fields[name])) == value or not (before or value)

    def _list(self, name: str, records: Iterable[Piece]) -> Iterator[Piece]:
        opening, separator, closing = b"[", b",", b"]"
        if old := getattr(self, name):
            text = memoryview(self.fields[name])
            opening = bytes(found[0]) if (found := _OPENING.match(text)) else opening
            found = _SEPARATOR.match(text, len(opening) + len(old[0]))
            separator = bytes(found[0]) if found else b"," + opening[1:]
            end = bytes(text[-200:-1])
            closing = end[len(end.rstrip()) :] + b"]"
        yield opening
        for place, record in enumerate(records):
            yield separator + record if place else record
        yield closing


class CocoDataset(dict[str, Any]):
    """What the pages of a COCO file share. While they stay in memory, it also knows the file that they came from."""

    file: CocoFile
