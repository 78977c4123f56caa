"""Reading and writing layouts: one module a format, behind the table in `table.py`. `docs/files.md` describes them."""

import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..layout.errors import LayoutError
from ..layout.mapping import likeliest_kit
from ..layout.model import MAX_COORDINATE, MAX_ELEMENTS, Layout
from . import folders, losses, table
from .atomic import write_atomically, write_together
from .carried import detached
from .folders import layout_files
from .job import Job, NeedsScale, blaming
from .pictures import picture_size
from .table import FORMATS, SUFFIXES, Format

__all__ = [
    "FORMATS",
    "SUFFIXES",
    "Format",
    "Job",
    "Loaded",
    "NeedsScale",
    "blaming",
    "check_writable",
    "detached",
    "layout_files",
    "load",
    "picture_size",
    "png_bytes",
    "read",
    "read_with_places",
    "save",
    "svg_bytes",
    "write",
    "write_bytes",
]

Name = str | os.PathLike[str]
_Placed = Iterator[tuple[str, Layout]]


class Loaded(NamedTuple):
    layouts: list[Layout]
    format: Format
    notes: list[str]  # sentences on what was left out


def load(path: Name) -> Loaded:
    """Every layout in a file, or in a folder of files."""
    job = Job()
    format, found = _open(Path(path), job)
    return Loaded([layout for _, layout in found], format, job.notes)


def read(path: Name) -> list[Layout]:
    """Every layout in a file or folder, in any format that can be read."""
    return load(path).layouts


def read_with_places(path: Path, job: Job | None = None) -> _Placed:
    """Each layout with the words that locate it in a message. `job` gathers what was left out."""
    yield from _open(path, job or Job())[1]


def _open(path: Path, job: Job) -> tuple[Format, _Placed]:
    with blaming(path):
        path.stat()  # a missing file is reported as missing, whatever its name
        format, files = folders.contents(path, job) if path.is_dir() else (table.to_read(path), None)
    if files is None:
        found = _read_file(path, format, job)
        return format, found if format in table.NATIVE else _in_one_kit(found)
    if format == table.FOLDER:
        return format, (item for file in files for item in read_with_places(file, job))
    return format, _in_one_kit(_read_set(path, files, format, job))


def _read_set(folder: Path, files: list[Path], format: Format, job: Job) -> _Placed:
    for file in files:
        bare = file.name.lower().endswith(table.PICTURE.suffixes)
        for place, layout in _read_file(file, table.PICTURE if bare else format, job):
            yield place, layout if bare else folders.remembering(layout, file, folder)


def _read_file(path: Path, format: Format, job: Job) -> _Placed:
    with blaming(path):
        for place, layout in table.function(format.reader)(path, job):
            if format not in table.NATIVE and (problem := _beyond_limits(layout)):
                raise LayoutError(f"{place}: {problem}" if place else problem)
            yield (f"{path}: {place}" if place else str(path)), layout


def _beyond_limits(layout: Layout) -> str:
    """Whatever is opened must be possible to save in our own format."""
    if (count := max(len(layout.elements), len(layout.openings))) > MAX_ELEMENTS:
        return f"{count:,} elements are more than the limit of {MAX_ELEMENTS:,}"
    boxes = (layout.canvas, *(element.bounds for element in (*layout.elements, *layout.openings)))
    if any(max(abs(x) + width, abs(y) + height) > MAX_COORDINATE for x, y, width, height in boxes):
        return f"a coordinate is beyond the limit of {MAX_COORDINATE:,.0f}"
    return ""


def _in_one_kit(found: _Placed) -> _Placed:
    """A page with few labels or none must not end up in another kit than its neighbours."""
    pages = list(found)
    if undecided := [layout for _, layout in pages if layout.kit is None]:
        kit = likeliest_kit(undecided).name
    for place, layout in pages:
        yield place, layout if layout.kit else replace(layout, kit=kit)


def check_writable(path: Path, count: int, format: Format | str | None = None) -> tuple[Format, bool]:
    """Refuses a target that could not take this many layouts. Gives its format, and whether it is a folder."""
    with blaming(f"{path}: cannot be written"):
        if format is None:
            format = folders.contents(path, Job())[0] if _is_set(path) else table.to_write(path)
        format = table.named(format if isinstance(format, str) else format.name)
        is_folder = path.is_dir() or (
            format.single and not path.exists() and path.suffix.lower() in _folder_ends(format)
        )
        if is_folder and not format.single:
            raise LayoutError(f"it is a folder, and the {format.name} format is one file")
        if format.single and count != 1 and not (is_folder and count):
            raise LayoutError(
                f"a {format.suffixes[0]} file holds one layout, not {count}; "
                f"use .jsonl, or convert to a folder with --to {format.name}"
            )
        if not path.parent.is_dir():
            raise LayoutError("its folder does not exist")
    return format, is_folder


def _folder_ends(format: Format) -> tuple[str, ...]:
    return ("", f".{format.name}") if format.labelling else ("",)


def _is_set(path: Path) -> bool:
    return path.is_dir() and not path.suffix and bool(layout_files(path))


def save(
    path: Name,
    layouts: Layout | Iterable[Layout],
    format: Format | str | None = None,
    scale: float | None = None,
    metres_per_unit: float | None = None,
) -> list[str]:
    """Writes layouts, and says what the format could not hold. A failure leaves existing files as they were.

    The format goes by the name unless it is given. A plan is printed at 1 to `scale`. A layout in pixels needs
    `metres_per_unit` to become a DXF drawing, and raises `NeedsScale` without it.
    """
    path, layouts = Path(path), [layouts] if isinstance(layouts, Layout) else list(layouts)
    format, is_folder = check_writable(path, len(layouts), format)
    job, writer = Job(scale, metres_per_unit), table.function(format.writer)
    with blaming(f"{path}: cannot be written"):
        if not all(value is None or 0 < value < math.inf for value in (scale, metres_per_unit)):
            raise LayoutError("a scale must be above zero")
        losses.count(layouts, format, job)
        if format.labelling and layouts:
            layouts = _without_evident_kit(layouts)
        if not format.single or not (is_folder or format.labelling):
            write_atomically(path, writer(layouts, path, job))
            return job.notes
        pages = folders.places(path, layouts, format, job) if is_folder else {path: layouts[0]}
        if format.labelling:  # the files of a set may share a class list
            write_together(writer(pages, job))
        else:
            write_together({file: writer([layout], file, job) for file, layout in pages.items()})
    return job.notes


def _without_evident_kit(layouts: list[Layout]) -> list[Layout]:
    """Somebody's labelled set gets no field of ours for a kit that reading it would choose anyway."""
    evident = likeliest_kit(layouts).name
    return [replace(layout, kit=None) for layout in layouts] if all(x.kit == evident for x in layouts) else layouts


def write(path: Name, layouts: Layout | Iterable[Layout]) -> None:
    """Writes layouts in the format that the name asks for. A failure leaves an existing file as it was."""
    save(path, layouts)


def write_bytes(path: Path, data: bytes) -> None:
    with blaming(f"{path}: cannot be written"):
        write_atomically(path, data)


def svg_bytes(layout: Layout) -> bytes:
    return table.function("svg_writer.write")([layout], Path(), Job())


def png_bytes(layout: Layout) -> bytes:
    return table.function("png.write")([layout], Path(), Job())
