"""Snapshots of unsaved work, from which it is brought back after a crash. `docs/format.md` describes them."""

from pathlib import Path

import msgspec

from layoutstudio import formats
from layoutstudio.formats.native import records
from layoutstudio.layout.errors import LayoutError

from .open_file import OpenFile, Page, Stamp, stamp_of

SNAPSHOT_VERSION = 1
WHOLE = 50  # of a file with more pages than this, only the changed ones are kept


class _Versioned(msgspec.Struct):
    version: int


class _Snapshot(_Versioned):
    source: str | None
    format: str
    stamp: Stamp | None
    index: int
    pages: list[int | dict[str, object]]  # a page's place in the source, or its record


def write_snapshot(file: OpenFile, path: Path) -> None:
    partial = len(file.pages) > WHOLE
    pages: list[int | dict[str, object]] = [
        page.number if partial and page.number is not None and not page.modified else records.to_record(page.layout)
        for page in file.pages
    ]
    source = str(file.source) if file.source else None
    snapshot = _Snapshot(SNAPSHOT_VERSION, source, file.format, file.stamp, file.index, pages)
    formats.write_bytes(path, msgspec.json.encode(snapshot))


def read_snapshot(path: Path) -> OpenFile:
    """If the pages that it refers to are no longer as they were, the changed ones come back alone, untitled."""
    with formats.errors_naming(path):
        try:
            if (version := msgspec.json.decode(data := path.read_bytes(), type=_Versioned).version) > SNAPSHOT_VERSION:
                raise LayoutError(f"version {version} is newer than this Layout Studio reads ({SNAPSHOT_VERSION})")
            snapshot = msgspec.json.decode(data, type=_Snapshot)
        except msgspec.DecodeError as error:
            raise LayoutError(f"it is damaged: {error}") from error
        kept = [entry if isinstance(entry, int) else records.from_record(entry) for entry in snapshot.pages]
    source = Path(snapshot.source) if snapshot.source else None
    own = [entry for entry in kept if not isinstance(entry, int)]
    if len(own) < len(kept) and (source is None or stamp_of(source) != snapshot.stamp):
        file = OpenFile(own)
    else:
        stored = formats.read(source) if source and len(own) < len(kept) else []
        file = OpenFile((), source, snapshot.format)
        file.pages = [Page(stored[entry], entry) if isinstance(entry, int) else Page(entry) for entry in kept]
        file.index, file.stamp = snapshot.index, snapshot.stamp
    if not file.pages:
        raise LayoutError(f"{source} has changed since, and there were no edited pages to bring back")
    file.saved_pages = []
    return file
