"""Opening a file or a folder in any format."""

import contextlib
import itertools
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.mapping import SAMPLE, likeliest_kit
from layoutstudio.layout.model import Layout

from . import folders, table
from .io import pictures
from .io.job import Job, errors_naming
from .limits import check_limits
from .native import review_file, roundtrip
from .native.dataset import GUESSED_KIT, dataset_of, restated, with_dataset
from .native.roundtrip import IMPORTED
from .table import Format

_Placed = Iterator[tuple[str, Layout]]
_NAMED = 5  # files that cannot be read, in the notes


class Loaded(NamedTuple):
    """All that a file or a folder holds."""

    layouts: list[Layout]
    format: Format
    notes: list[str]  # sentences on what was left out


def load(path: str | os.PathLike[str], encoding: str | None = None) -> Loaded:
    """Every layout in a file, or in a folder of files."""
    job = Job(encoding=encoding)
    format, found = _open(Path(path), job)
    layouts = [layout for _, layout in found]
    return Loaded(restated(layouts) if format in table.NATIVE else layouts, format, job.notes)


def source_of(path: Path, format: Format, encoding: str | None = None) -> Path:
    """Where the set lies that `path` was found to stand for, in this format."""
    if path.is_dir() and format.labelling and not format.single:
        return folders.contents(path, Job(encoding=encoding))[1][0]
    return path.parent if folders.is_class_list(path) else path


def read(path: str | os.PathLike[str], encoding: str | None = None) -> list[Layout]:
    """Every layout in a file or folder, in any format that can be read. Text is UTF-8 unless `encoding` is given."""
    return load(path, encoding).layouts


def stream(path: Path, job: Job) -> Iterator[Layout]:
    """The layouts one by one, for files that are too large to hold."""
    layouts = (layout for _, layout in read_with_places(path, job))
    yield from restated(itertools.islice(layouts, SAMPLE))
    yield from layouts


def read_with_places(path: Path, job: Job | None = None) -> _Placed:
    """Each layout with the words that locate it in a message. `job` gathers what was left out."""
    dataset = None
    for place, layout in _open(path, job or Job())[1]:
        yield place, with_dataset(layout, dataset := dataset_of(layout) or dataset)


def _open(path: Path, job: Job) -> tuple[Format, _Placed]:
    """A YOLO class list stands for its folder, and a folder with one file of all its labels for that file."""
    with errors_naming(path):
        path.stat()  # a missing file is reported as missing, whatever its name
        path = path.parent if folders.is_class_list(path) else path
        format, files = folders.contents(path, job) if path.is_dir() else (table.to_read(path, job.encoding), None)
    if files and format.labelling and not format.single:
        path, files = files[0], None
    return format, _pages(path, format, files, job)


def _pages(path: Path, format: Format, files: list[Path] | None, job: Job) -> _Placed:
    if files is None:
        found = _read_file(path, format, job)
        found = review_file.restored(found, path) if format.labelling else found
        return found if format in table.NATIVE else _in_one_kit(found)
    if format == table.FOLDER and all(file.suffix.lower() == ".pdf" for file in files):
        documents = _readable(files, lambda file: read_with_places(file, job), job)
        return (item for _, pages in documents for item in pages)
    if format == table.FOLDER:
        return (item for file in files for item in read_with_places(file, job))
    return _in_one_kit(review_file.restored(_read_set(path, files, format, job), path))


def _read_set(folder: Path, files: list[Path], format: Format, job: Job) -> _Placed:
    pages = {
        file: (place, folders.with_source_file(layout, file, folder))
        for file in files
        if not pictures.is_picture(file)
        for place, layout in _read_file(file, format, job)
    }
    # A file of labels may name a picture of another name, which is then no page of its own.
    labelled = {layout.underlay.path for _, layout in pages.values() if layout.underlay}
    bare = [file for file in files if file not in pages and pictures.absolute(file) not in labelled]
    shown = dict(_readable(bare, lambda file: _read_file(file, table.PICTURE, job), job, is_all=not pages))
    if pages:  # they are the set's as much as the others, so an export copies the pictures of all or of none
        shown = {
            file: [(place, replace(layout, extra={**layout.extra, IMPORTED: {}})) for place, layout in found]
            for file, found in shown.items()
        }
    for file in folders.by_name([*pages, *shown]) if shown and pages else [*pages, *shown]:
        yield from [pages[file]] if file in pages else shown[file]


def _readable(
    files: list[Path], read: Callable[[Path], _Placed], job: Job, is_all: bool = True
) -> Iterator[tuple[Path, list[tuple[str, Layout]]]]:
    """A damaged picture or PDF costs no labels, so it is named and passed over, unless all that there is fails."""
    faults = []
    for file in files:
        try:
            yield file, list(read(file))
        except LayoutError as error:
            faults.append(error)
    if faults and is_all and len(faults) == len(files):
        raise faults[0]
    for fault in faults[:_NAMED]:
        job.say(f"{fault}; it is left out.")
    job.leave_out("more file(s) that cannot be read", len(faults[_NAMED:]))


def _read_file(path: Path, format: Format, job: Job) -> _Placed:
    with errors_naming(path):
        for place, layout in table.function(format.reader)(path, job):
            if format not in table.NATIVE:
                with errors_naming(place) if place else contextlib.nullcontext():
                    check_limits(layout := roundtrip.with_tree_restored(layout))
            layout = pictures.with_absolute_pictures(layout, path)
            yield (f"{path}: {place}" if place else str(path)), layout


def _in_one_kit(found: _Placed) -> _Placed:
    """A page with few labels or none must not end up in another kit than its neighbours."""
    kit = None
    for place, layout in found:
        if layout.kit is None:
            first = [(place, layout), *itertools.islice(found, SAMPLE - 1)]
            kit = likeliest_kit([page for _, page in first if page.kit is None]).name
            found = itertools.chain(first, found)
            break
        yield place, layout
    for place, layout in found:
        yield place, _in_kit(layout, kit) if layout.kit is None else layout


def _in_kit(layout: Layout, kit: str | None) -> Layout:
    kept = layout.extra.get(IMPORTED)
    noted = {IMPORTED: {**kept, GUESSED_KIT: kit}} if isinstance(kept, dict) else {}
    return replace(layout, kit=kit, extra={**layout.extra, **noted})
