"""Saving layouts to a file or a folder in any format."""

import contextlib
import itertools
import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from layoutstudio.drawing.paper import SheetSettings
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.groups import to_tags
from layoutstudio.layout.mapping import SAMPLE, likeliest_kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.review import without_ghosts
from layoutstudio.layout.tree import check_tree

from . import folders, limits, losses, table
from .export_pictures import PictureWriter
from .folders import layout_files
from .io import pictures
from .io.atomic import remove_abandoned_drafts, write_atomically, write_together
from .io.job import Job, errors_naming
from .native.review_file import ReviewRecorder
from .table import Format


class _UnreadableInput(Exception):
    """Carries an error in reading past the writer, whose messages name the file that it writes."""


def check_writable(path: Path, count: int, format: Format | str | None = None) -> tuple[Format, bool]:
    """Refuses a target that could not take this many layouts. Gives its format, and whether it is a folder."""
    with errors_naming(f"{path}: cannot be written"):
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
        if format.is_file_per_picture and table.is_pipe(path):
            raise LayoutError(f"{format.title} is written to a file or a folder, not to a pipe or a device")
        if not path.parent.is_dir():
            raise LayoutError("its folder does not exist")
    return format, is_folder


def _folder_ends(format: Format) -> tuple[str, ...]:
    return ("", f".{format.name}") if format.labelling else ("",)


def _is_set(path: Path) -> bool:
    return path.is_dir() and not path.suffix and bool(layout_files(path))


def save(
    path: str | os.PathLike[str],
    layouts: Layout | Iterable[Layout],
    format: Format | str | None = None,
    scale: float | None = None,
    metres_per_unit: float | None = None,
    encoding: str | None = None,
    copies: bool = False,
    sheet: SheetSettings | None = None,
) -> list[str]:
    """Writes layouts, and says what the format could not hold. A failure leaves existing files as they were.

    The format goes by the name unless it is given. A plan is printed at 1 to `scale`, on a `sheet`. A layout in pixels
    needs `metres_per_unit` to become a DXF drawing, and raises `NeedsScale` without it. `encoding` is that of a set's
    files, for saving back into it. A labelled set gets the pages of a PDF as pictures, and with `copies` other
    pictures too.
    """
    path, job = Path(path), Job(scale, metres_per_unit, encoding, sheet=sheet or SheetSettings())
    given = _guarded([layouts] if isinstance(layouts, Layout) else layouts)
    try:
        format, is_folder = check_writable(path, 1, format)
        if not all(value is None or 0 < value < math.inf for value in (scale, metres_per_unit)):
            raise LayoutError(f"{path}: cannot be written: a scale must be above zero")
        if not format.labelling:
            _save(path, _guarded(_sparing_pictures(given, path)), format, job)
        elif table.is_pipe(path):
            _save(path, map(without_ghosts, given), format, job)
        else:
            recorder = ReviewRecorder(path)
            with PictureWriter(path if is_folder else path.parent, format, job) as writer:
                _save(path, recorder.labels_of(_guarded(writer.with_pictures(given, copies))), format, job)
            if recorder.is_needed:
                _write_review(path, recorder)
    except _UnreadableInput as failure:
        raise failure.args[0] from None
    return job.notes


def _save(path: Path, layouts: Iterable[Layout], format: Format, job: Job) -> None:
    if format.streams:
        with errors_naming(f"{path}: cannot be written"):
            pieces = table.function(format.writer)(_prepared(layouts, format, job), path, job)
            write_atomically(path, limits.within_size(pieces, format))
    else:
        _save_whole(path, list(layouts), format, job)


def save_review(path: Path, layouts: Iterable[Layout], classes: list[str] | None) -> None:
    """Stores the states and ghosts of these pages of a labelled set, and the order of its classes, but no labels."""
    recorder = ReviewRecorder(path)
    for layout in layouts:
        recorder.note(layout)
    _write_review(path, recorder, classes)


def _write_review(path: Path, recorder: ReviewRecorder, classes: list[str] | None = None) -> None:
    with errors_naming(f"{path}: cannot be written"):
        write_together(recorder.files(classes))


def _sparing_pictures(layouts: Iterable[Layout], path: Path) -> Iterator[Layout]:
    target = pictures.absolute(path)
    for layout in layouts:
        if layout.underlay and layout.underlay.path == target:
            raise LayoutError(f"{path}: cannot be written: it is the picture under a page; choose another name")
        yield layout


def _guarded(layouts: Iterable[Layout]) -> Iterator[Layout]:
    try:
        yield from layouts
    except (LayoutError, OSError) as error:
        raise _UnreadableInput(error) from error


def _save_whole(path: Path, layouts: list[Layout], format: Format, job: Job) -> None:
    is_folder, writer = check_writable(path, len(layouts), format)[1], table.function(format.writer)
    with errors_naming(f"{path}: cannot be written"):
        layouts = list(_prepared(layouts, format, job))
        if not format.single or not (is_folder or format.labelling):
            limits.check_written({path: (data := writer(layouts, path, job))}, format, job)
            write_atomically(path, data)
            return
        pages = folders.pages_to_write(path, layouts, format, job) if is_folder else {path: layouts[0]}
        if format.labelling:  # the files of a set may share a class list
            files = writer(pages, job)
        else:
            files = {file: writer([layout], file, job) for file, layout in pages.items()}
        limits.check_written(files, format, job)
        remove_abandoned_drafts([*(file.parent for file in files), *[path] * is_folder])
        write_together(files)


def _prepared(layouts: Iterable[Layout], format: Format, job: Job) -> Iterator[Layout]:
    layouts = checked_for(layouts, format, job)
    return _without_guessable_kit(map(to_tags, layouts)) if format.labelling else layouts


def checked_for(layouts: Iterable[Layout], format: Format, job: Job) -> Iterator[Layout]:
    """Refuses a broken tree or what could not be read again, and notes what the format cannot hold."""
    layouts = iter(layouts)
    first = list(itertools.islice(layouts, 2))
    for number, layout in enumerate(itertools.chain(first, layouts), 1):
        with errors_naming(f"layout {number}") if len(first) > 1 else contextlib.nullcontext():
            if format.readable and format not in table.NATIVE:
                limits.check_limits(layout)
            else:
                check_tree(layout.elements)
        losses.count(layout, format, job)
        yield layout


def _without_guessable_kit(layouts: Iterator[Layout]) -> Iterator[Layout]:
    """Somebody's labelled set gets no field of ours for a kit that reading it would choose anyway."""
    first = list(itertools.islice(layouts, SAMPLE))
    evident = likeliest_kit(first).name if first else None
    is_guessable = all(layout.kit == evident for layout in first)
    for layout in itertools.chain(first, layouts):
        yield replace(layout, kit=None) if is_guessable and layout.kit == evident else layout


def write(path: str | os.PathLike[str], layouts: Layout | Iterable[Layout]) -> None:
    """Writes layouts in the format that the name asks for. A failure leaves an existing file as it was."""
    save(path, layouts)


def write_bytes(path: Path, data: bytes) -> None:
    with errors_naming(f"{path}: cannot be written"):
        write_atomically(path, data)


def svg_bytes(layout: Layout) -> bytes:
    return table.function("svg.writer.write")([layout], Path(), Job())


def png_bytes(layout: Layout) -> bytes:
    return table.function("export.png.write")([layout], Path(), Job())
