"""Snapshots of unsaved work, from which it is brought back after a crash. `docs/format.md` describes them."""

import contextlib
from pathlib import Path
from typing import Any

import msgspec

from layoutstudio import formats
from layoutstudio.formats.native import records
from layoutstudio.formats.native.dataset import first_dataset, restated, stated_once, with_dataset
from layoutstudio.formats.native.roundtrip import IMPORTED
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout

from .open_file import OpenFile, Stamp, stamp_of
from .page import Page

SNAPSHOT_VERSION = 2
MAX_WHOLE_PAGES = 50  # of a file with more pages than this, only the changed ones are kept
_UNKNOWN = "unknown"  # a digest that no file has


class _SnapshotVersion(msgspec.Struct):
    """The one field that every version has."""

    version: int


class _Snapshot(_SnapshotVersion):
    """One tab's unsaved work. The fields with defaults came with version 2."""

    source: str | None
    format: str
    stamp: Stamp | None
    index: int
    pages: list[int | dict[str, Any]]  # a page's place in the source, or its record
    files: list[str | None] = []  # of each page of a labelled folder
    untouched: list[int] = []  # which of the pages with a record are as in the source
    digests: dict[str, str | None] = {}  # of the files that those pages came from, and of the class lists
    encoding: str | None = None  # of the source


def write_snapshot(file: OpenFile, path: Path) -> None:
    def is_untouched(page: Page) -> bool:
        return page.number is not None and not (page.modified or page.is_new)

    whole = len(file.pages) <= MAX_WHOLE_PAGES
    kept = {
        place: page
        for place, page in enumerate(file.pages)
        if whole or not is_untouched(page) or (page is file.page and file.has_edited_classes)
    }
    layouts = dict(zip(kept, stated_once(file.with_dataset(p.layout) for p in kept.values()), strict=True))
    watched = (
        [*(p.file for p in kept.values() if p.file), *file.folder.class_lists] if file.folder else file.watched.digests
    )
    snapshot = _Snapshot(
        *(SNAPSHOT_VERSION, str(file.source) if file.source else None, file.format, file.stamp, file.index),
        pages=[
            records.to_record(layouts[at]) if at in kept else page.number or 0 for at, page in enumerate(file.pages)
        ],
        files=[str(page.file) if page.file else None for page in file.pages] if file.folder else [],
        untouched=[place for place, page in kept.items() if is_untouched(page)],
        digests={str(each): file.watched.digests.get(each) for each in watched},
        encoding=file.encoding,
    )
    formats.write_bytes(path, msgspec.json.encode(snapshot))


def read_snapshot(path: Path) -> OpenFile:
    """If the pages that it refers to can no longer be told, the changed ones come back alone, untitled."""
    with formats.errors_naming(path):
        snapshot = _decode(path.read_bytes())
        places = [place for place, entry in enumerate(snapshot.pages) if not isinstance(entry, int)]
        kept = dict(zip(places, restated(records.from_record(snapshot.pages[at]) for at in places), strict=True))
    source = Path(snapshot.source) if snapshot.source else None
    stored = _read_source(source, snapshot, kept) if source else []
    # Version 1 lost the dataset along with the first page, but the source still has it.
    dataset = first_dataset([*kept.values(), *stored])
    kept = {place: with_dataset(layout, dataset) for place, layout in kept.items()}
    if source and source.is_dir() and snapshot.files and stored:
        file = _in_labelled_folder(OpenFile(stored, source, snapshot.format, snapshot.encoding), snapshot, kept)
    elif len(kept) == len(snapshot.pages) or (source and stored and _is_as_it_was(source, snapshot)):
        file = _in_source(source, snapshot, kept, stored)
    else:
        file = OpenFile(kept.values())
    if not file.pages:
        raise LayoutError(f"{source} has changed since, and there were no edited pages to bring back")
    if file.source:
        file.watched.digests |= {Path(name): digest for name, digest in snapshot.digests.items()}
    file.index = min(max(snapshot.index, 0), len(file.pages) - 1)
    file.dataset, file.saved_pages = dataset, []
    file.has_edited_classes = bool(stored) and dataset != first_dataset(stored)
    return file


def _decode(data: bytes) -> _Snapshot:
    try:
        if (version := msgspec.json.decode(data, type=_SnapshotVersion).version) > SNAPSHOT_VERSION:
            raise LayoutError(f"version {version} is newer than this Layout Studio reads ({SNAPSHOT_VERSION})")
        return msgspec.json.decode(data, type=_Snapshot)
    except msgspec.DecodeError as error:
        raise LayoutError(f"it is damaged: {error}") from error


def _read_source(source: Path, snapshot: _Snapshot, kept: dict[int, Layout]) -> list[Layout]:
    """Its pages as they are now, if the snapshot needs them and they can be read."""
    lacks_dataset = snapshot.version == 1 and any(IMPORTED in layout.extra for layout in kept.values())
    if len(kept) < len(snapshot.pages) or snapshot.files or lacks_dataset:
        with contextlib.suppress(LayoutError):
            return formats.read(source, snapshot.encoding)
    return []


def _is_as_it_was(source: Path, snapshot: _Snapshot) -> bool:
    watched = formats.WatchedFiles()
    watched.digests = {Path(name): digest for name, digest in snapshot.digests.items()}
    return stamp_of(source) == snapshot.stamp and not watched.changed()


def _in_labelled_folder(file: OpenFile, snapshot: _Snapshot, kept: dict[int, Layout]) -> OpenFile:
    """The edited pages come from the snapshot, and all others from the folder as it is now."""
    on_disk, pages = {str(page.file): page for page in file.pages}, []
    for place, name in enumerate(snapshot.files):
        if place in kept and not (place in snapshot.untouched and name in on_disk):
            pages.append(page := Page(kept[place]))
            page.file = Path(name) if name and Path(name).is_relative_to(snapshot.source or "") else None
        elif name in on_disk:
            pages.append(on_disk[name])
            snapshot.digests.pop(name, None)
    file.pages = pages
    return file


def _in_source(source: Path | None, snapshot: _Snapshot, kept: dict[int, Layout], stored: list[Layout]) -> OpenFile:
    numbers = {place: entry for place, entry in enumerate(snapshot.pages) if isinstance(entry, int)}
    if not all(0 <= number < len(stored) for number in numbers.values()):
        return OpenFile(kept.values())
    layouts = [kept[place] if place in kept else stored[numbers[place]] for place in range(len(snapshot.pages))]
    file = OpenFile(layouts, source, snapshot.format, snapshot.encoding)
    for place, page in enumerate(file.pages):  # version 1 does not say which of its records were edited
        page.number, page.is_new = numbers.get(place), place in kept and stored[place : place + 1] != [page.stored]
    if source and snapshot.version == 1 and stamp_of(source) != snapshot.stamp:  # so that saving asks first
        file.watched.digests = {each: digest and _UNKNOWN for each, digest in file.watched.digests.items()}
    file.stamp = snapshot.stamp
    return file
