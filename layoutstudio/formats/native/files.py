"""Files of our own format: `.json` with one layout, and `.jsonl` or `.jsonl.gz` with one a line."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import msgspec

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.encodings import encoding_of
from layoutstudio.formats.io.job import Job, Pages, errors_naming
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout

from .dataset import stated_once
from .records import check_readable, parse, serialise, to_record

MAX_RECORD = 32 * 2**20  # characters


def read(path: Path, job: Job) -> Pages:
    reader = _read_one if path.suffix.lower() == ".json" else _read_lines
    for place, layout in reader(path, job):
        if under := layout.underlay:
            layout = replace(layout, underlay=replace(under, path=pictures.absolute(path.parent / under.path)))
        yield place, layout


def _opened(path: Path, job: Job) -> IO[str]:
    file: Any = gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")  # noqa: SIM115
    encoding = encoding_of(file.peek(3), job.encoding)
    return io.TextIOWrapper(file, encoding)


def _read_one(path: Path, job: Job) -> Pages:
    with _opened(path, job) as file:
        yield "", parse(_within_limit(file.read(MAX_RECORD + 1)).removeprefix("\ufeff"))


def _read_lines(path: Path, job: Job) -> Pages:
    try:
        with _opened(path, job) as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_RECORD + 1), ""), 1):
                try:
                    if line := _within_limit(line).removeprefix("\ufeff").strip():
                        yield f"line {number}", parse(line)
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
    return _readable(spaced(record)[:-1] + b',\n "elements": [' + elements + b"\n]}\n")


def _readable(record: bytes) -> bytes:
    check_readable(_within_limit(record.decode()))
    return record


def _lines(layouts: Iterable[Layout]) -> Iterator[bytes]:
    for number, layout in enumerate(stated_once(layouts), 1):
        with errors_naming(f"layout {number}"):
            line = _readable(serialise(layout) + b"\n")
        yield line


def write_lines(layouts: Iterable[Layout]) -> bytes:
    return b"".join(_lines(layouts))


def write_json(layouts: Sequence[Layout], path: Path, job: Job) -> bytes:
    return write_one(_stored_at(path, layouts))


def write_jsonl(layouts: Iterable[Layout], path: Path, job: Job) -> Iterator[bytes]:
    return _lines(_stored_at(path, layouts))


def write_gzipped(layouts: Iterable[Layout], path: Path, job: Job) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)  # with gzip's header
    yield from map(packer.compress, write_jsonl(layouts, path, job))
    yield packer.flush()


def _stored_at(path: Path, layouts: Iterable[Layout]) -> Iterator[Layout]:
    for layout in layouts:
        layout = layout.with_elements(pictures.with_relative_picture(element, path) for element in layout.elements)
        under = layout.underlay
        yield replace(layout, underlay=replace(under, path=pictures.relative(under.path, path))) if under else layout
