"""The limits that hold for every format, in reading and in writing: we write no file that we would refuse."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Box
from layoutstudio.layout.model import MAX_COORDINATE, Layout
from layoutstudio.layout.tree import check_tree

from . import table
from .io import pictures
from .io.job import Job, errors_naming
from .io.parsing import MAX_SET, check_count
from .table import Format

READ_BACK_FROM = 2**20  # bytes; a smaller file cannot reach a reader's limits on size, nodes or shapes


def check_limits(layout: Layout) -> None:
    """Whatever is opened must be possible to save in our own format."""
    check_tree(layout.elements)
    check_count(max(map(len, (layout.elements, layout.openings, layout.obstacles, layout.furniture))))
    boxes = [layout.canvas, *(element.box for element in (*layout.elements, *layout.fixtures) if element.box)]
    boxes += [Box.of(layout.outline)] if layout.outline else []
    if any(max(abs(x) + width, abs(y) + height) > MAX_COORDINATE for x, y, width, height in boxes):
        raise LayoutError(f"a coordinate is beyond the limit of {MAX_COORDINATE:,.0f}")


def check_written(files: Mapping[Path, bytes], format: Format, job: Job) -> None:
    """Reads a large file back before it replaces anything. Our own format and YOLO check theirs as they write."""
    if not format.readable or format in table.NATIVE or format.class_lists:
        return
    for path, data in files.items():
        if len(data) > READ_BACK_FROM and not pictures.is_picture(path):
            with tempfile.TemporaryDirectory() as folder, errors_naming("it could not be opened again"):
                (copy := Path(folder, path.name)).write_bytes(data)
                for _, layout in table.function(format.reader)(copy, Job(encoding=job.encoding)):
                    check_limits(layout)


def within_size(pieces: Iterable[bytes], format: Format) -> Iterator[bytes]:
    """For a file that is written in pieces. JSON Lines are read in pieces too, so they have no limit."""
    size = 0
    for piece in pieces:
        if (size := size + len(piece)) > MAX_SET and format not in table.NATIVE:
            raise LayoutError(f"it would be larger than the limit of {MAX_SET // 2**20:,} MB; use .jsonl")
        yield piece
