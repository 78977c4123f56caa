"""What an open file looked like on disk, so that saving can spare other people's changes and untouched pages."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.mapping import likeliest_kit
from layoutstudio.layout.model import Layout
from layoutstudio.layout.review import without_ghosts

from . import folders, limits, table
from .io import pictures
from .io.atomic import remove_abandoned_drafts, write_together
from .io.job import Job, errors_naming
from .table import Format
from .writing import checked_for


def digest_of(file: Path) -> str | None:
    """None if there is no such file. Sizes and times can stay the same through a change, so the contents decide."""
    try:
        if not file.is_file():
            return None
        with file.open("rb") as data:
            return hashlib.file_digest(data, "sha256").hexdigest()
    except OSError:
        return None


class WatchedFiles:
    """The digests that some files had when they were last read or written. A file without one did not exist."""

    def __init__(self, files: Iterable[Path] = ()) -> None:
        self.digests: dict[Path, str | None] = {}
        self.update(files)

    def update(self, files: Iterable[Path]) -> None:
        self.digests.update((file, digest_of(file)) for file in files)

    def changed(self, files: Iterable[Path] | None = None) -> list[Path]:
        """Of these files, or of all that are watched."""
        chosen = self.digests if files is None else files
        return [file for file in chosen if digest_of(file) != self.digests.get(file)]


def watched_files(path: Path | None, format: str, encoding: str | None = None) -> WatchedFiles:
    """Watches one file, and the class lists that it depends on."""
    job = Job(encoding=encoding)
    return WatchedFiles([path, *_class_lists([path.parent], table.named(format), job)] if path else [])


def _class_lists(label_folders: Iterable[Path], format: Format, job: Job) -> list[Path]:
    if not format.class_lists:
        return []
    lists_for = table.function(format.class_lists)
    return list(dict.fromkeys(file for at in label_folders for file in lists_for(Path(pictures.absolute(at)), job)))


class LabelledFolder:
    """An open folder with a file of labels for each picture. Saving a few pages is as fast whatever its size."""

    def __init__(self, path: Path, format: str, layouts: Sequence[Layout], encoding: str | None = None) -> None:
        """`layouts` are all that it holds, as just read."""
        self.path, self._format, self._encoding = path, table.named(format), encoding
        self.files = folders.files_for(path, layouts, self._format)
        self._evident_kit = likeliest_kit(layouts).name if layouts else None
        self._pictures = {layout.underlay.path for layout in layouts if layout.underlay}
        job, label_folders = Job(encoding=encoding), {file.parent for file in self.files}
        for folder in label_folders:
            pictures.list_folders_near(folder, job)
        self.class_lists = _class_lists(label_folders, self._format, job)
        self.watched, self._listings = WatchedFiles([*self.files, *self.class_lists]), job.listings
        self._unswept = {*label_folders, *(file.parent for file in self.class_lists)}

    def files_for(self, layouts: Sequence[Layout], known: Sequence[Path | None]) -> list[Path]:
        """Fills in a file for each new page."""
        if all(known):
            return list(filter(None, known))
        return folders.files_for(self.path, layouts, self._format, known)

    def conflicts(self, files: Iterable[Path]) -> list[Path]:
        """Of these files and the class lists, those that something else has changed. None if there are no files."""
        return self.watched.changed([*files, *self.class_lists]) if (files := list(files)) else []

    def is_outdated(self) -> bool:
        """Whether any of its files has changed, or one of labels or a picture has been added."""
        try:
            found = folders.contents(self.path, Job(encoding=self._encoding))[1]
        except (LayoutError, OSError):
            return False
        added = (file for file in found if file not in self.watched.digests)
        return any(pictures.absolute(file) not in self._pictures for file in added) or bool(self.watched.changed())

    def save(
        self, pages: Mapping[Path, Layout], removed: Iterable[Path] = (), renames: Sequence[tuple[str, str]] = ()
    ) -> list[str]:
        """Writes these pages and no others, and says what the format could not hold. `removed` files stay."""
        shown = {layout.underlay.path for layout in pages.values() if layout.underlay}
        if not shown <= self._pictures:  # a picture that may be newer than the listings
            self._listings.clear()
            self._pictures |= shown
        job = Job(encoding=self._encoding, renames=renames, listings=self._listings)
        with errors_naming(f"{self.path}: cannot be written"):
            # Somebody's set gets no field of ours for the kit that reading it chooses anyway.
            written = {
                file: replace(layout, kit=None) if layout.kit == self._evident_kit else layout
                for file, layout in zip(
                    pages, checked_for(map(without_ghosts, pages.values()), self._format, job), strict=True
                )
                if not folders.is_unlabelled(layout, file, self.path, self._format)
            }
            folders.note_changed_names({file: x for file, x in written.items() if not file.exists()}, self._format, job)
            files = table.function(self._format.writer)(written, job)
            limits.check_written(files, self._format, job)
            remove_abandoned_drafts(self._unswept)  # only once, as it takes longer in a larger folder
            self._unswept.clear()
            write_together(files)
        folders.note_strays(sum(file.exists() and file not in pages for file in removed), job)
        self.watched.update([*pages, *self.class_lists] if pages else [])
        return job.notes
