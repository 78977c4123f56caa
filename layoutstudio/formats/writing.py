"""Saving layouts to a file or a folder in any format."""

import contextlib
import math
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.groups import to_tags
from layoutstudio.layout.mapping import likeliest_kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.tree import check_tree

from . import folders, losses, table
from .folders import layout_files
from .io.atomic import write_atomically, write_together
from .io.job import Job, errors_naming
from .table import Format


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
) -> list[str]:
    """Writes layouts, and says what the format could not hold. A failure leaves existing files as they were.

    The format goes by the name unless it is given. A plan is printed at 1 to `scale`. A layout in pixels needs
    `metres_per_unit` to become a DXF drawing, and raises `NeedsScale` without it.
    """
    path, layouts = Path(path), [layouts] if isinstance(layouts, Layout) else list(layouts)
    format, is_folder = check_writable(path, len(layouts), format)
    job, writer = Job(scale, metres_per_unit), table.function(format.writer)
    with errors_naming(f"{path}: cannot be written"):
        if not all(value is None or 0 < value < math.inf for value in (scale, metres_per_unit)):
            raise LayoutError("a scale must be above zero")
        check_and_count_losses(layouts, format, job)
        if format.labelling and layouts:
            layouts = _without_guessable_kit([to_tags(layout) for layout in layouts])
        if not format.single or not (is_folder or format.labelling):
            write_atomically(path, writer(layouts, path, job))
            return job.notes
        pages = folders.pages_to_write(path, layouts, format, job) if is_folder else {path: layouts[0]}
        if format.labelling:  # the files of a set may share a class list
            write_together(writer(pages, job))
        else:
            write_together({file: writer([layout], file, job) for file, layout in pages.items()})
    return job.notes


def check_and_count_losses(layouts: list[Layout], format: Format, job: Job) -> None:
    """Refuses a broken tree, and notes what the format cannot hold."""
    for number, layout in enumerate(layouts, 1):
        with errors_naming(f"layout {number}") if len(layouts) > 1 else contextlib.nullcontext():
            check_tree(layout.elements)
    losses.count(layouts, format, job)


def _without_guessable_kit(layouts: list[Layout]) -> list[Layout]:
    """Somebody's labelled set gets no field of ours for a kit that reading it would choose anyway."""
    evident = likeliest_kit(layouts).name
    return [replace(layout, kit=None) for layout in layouts] if all(x.kit == evident for x in layouts) else layouts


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
