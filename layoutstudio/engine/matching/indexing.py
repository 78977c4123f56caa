"""Filling a library from files and folders, and the user's own library with its starter galleries and patterns."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from layoutstudio import formats
from layoutstudio.layout import paths
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import DEFAULT_KIT, find_kit, kit_of
from layoutstudio.layout.model import Layout
from layoutstudio.layout.patterns import all_patterns
from layoutstudio.layout.patterns.stored import stored_forms
from layoutstudio.layout.review import is_unfinished, labels_only

from .library import BATCH, Library

GALLERY = paths.ASSETS / "gallery"


class IndexProgress(NamedTuple):
    """How far indexing has come, and what it skipped."""

    files: int = 0
    files_done: int = 0
    added: int = 0
    known: int = 0  # the library had them already
    problems: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # sentences on what the readers left out

    def __str__(self) -> str:
        parts = [f"{self.added:,} added", f"{self.known:,} already there" * bool(self.known)]
        return ", ".join(filter(None, [*parts, f"{len(self.problems):,} skipped" * bool(self.problems)]))


def files_in(places: Iterable[Path]) -> list[Path]:
    """Files as they are named, and from folders every layout file that is not hidden, at any depth."""
    return [file for place in places for file in (formats.layout_files(place) if place.is_dir() else [place])]


def index_files(library: Library, places: Iterable[Path], encoding: str | None = None) -> Iterator[IndexProgress]:
    """Adds what it can and yields the tally after each batch, so that stopping early keeps what is done."""
    files, job = files_in(places), formats.Job(encoding=encoding)
    progress, batch = IndexProgress(len(files)), list[tuple[str, Layout]]()

    def stored() -> IndexProgress:
        added, count = library.add(batch), len(batch)
        batch.clear()
        return progress._replace(
            added=progress.added + added, known=progress.known + count - added, notes=tuple(job.notes)
        )

    for done, file in enumerate(files):
        for item in _usable(file, job):
            if isinstance(item, str):
                progress = progress._replace(problems=(*progress.problems, item))
            else:
                batch.append(item)
            if len(batch) >= BATCH:
                yield (progress := stored()._replace(files_done=done))
    yield stored()._replace(files_done=len(files))


def _usable(file: Path, job: formats.Job) -> Iterator[tuple[str, Layout] | str]:
    """Each layout with a name for it, or the reason why one was skipped."""
    try:
        for place, layout in formats.read_with_places(file, job):
            try:
                if is_unfinished(layout):
                    raise LayoutError("it is not confirmed")
                if not (layout := labels_only(layout)).placed:
                    raise LayoutError("it has no boxes")
                kit_of(layout)
                yield file.name + place.removeprefix(str(file)), formats.detached(layout)
            except LayoutError as error:
                yield f"{place}: {error}"
    except LayoutError as error:
        yield str(error)


def own_library() -> Library:
    """The library in the user's folder. Each starter gallery and pattern is put in once, so that removing it lasts."""
    library = Library(paths.home() / "library", create=True)
    noted = library.noted()
    for file in sorted(GALLERY.glob("*.jsonl.gz")):
        is_replaced = file.name.startswith(f"{DEFAULT_KIT}.")  # by the patterns, which it is made from
        if f"gallery {file.name}" not in noted and not is_replaced:
            list(index_files(library, [file]))
            library.note(f"gallery {file.name}")
    new = {fact: pattern for pattern in all_patterns() if (fact := f"pattern {pattern.name}") not in noted}
    if new and find_kit(DEFAULT_KIT).viewports:  # or else a kit of the user's own has that name
        library.add([(pattern.title, layout) for pattern in new.values() for layout in stored_forms(pattern)])
        library.note(*new)
    return library
