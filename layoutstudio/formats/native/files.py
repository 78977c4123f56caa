"""Files of our own format: `.json` with one layout, and `.jsonl` or `.jsonl.gz` with one a line."""

import gzip
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import Job, Pages
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout

from .dataset import stated_once
from .records import parse, serialise, to_record

MAX_RECORD = 32 * 2**20  # characters


def read(path: Path, job: Job) -> Pages:
    for place, layout in _read_one(path) if path.suffix.lower() == ".json" else _read_lines(path):
        if under := layout.underlay:
            layout = replace(layout, underlay=replace(under, path=pictures.absolute(path.parent / under.path)))
        yield place, layout


def _read_one(path: Path) -> Pages:
    with path.open(encoding="utf-8-sig") as file:
        yield "", parse(_within_limit(file.read(MAX_RECORD + 1)))


def _read_lines(path: Path) -> Pages:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_RECORD + 1), ""), 1):
                try:
                    if _within_limit(line).strip():
                        yield f"line {number}", parse(line.strip())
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
    return b"".join(serialise(layout) + b"\n" for layout in stated_once(layouts))


def write_json(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    return write_one(_stored_at(path, layouts))


def write_jsonl(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    return write_lines(_stored_at(path, layouts))


def write_gzipped(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    return gzip.compress(write_jsonl(layouts, path, job), mtime=0)


def _stored_at(path: Path, layouts: Iterable[Layout]) -> Iterator[Layout]:
    for layout in layouts:
        layout = layout.with_elements(pictures.with_relative_picture(element, path) for element in layout.elements)
        under = layout.underlay
        yield replace(layout, underlay=replace(under, path=pictures.relative(under.path, path))) if under else layout
