"""The review file of a labelled set: each page's state and ghosts, and the order of the classes.

It lies beside the set's own files, so that other programs never take a ghost for a label, and confirming a page that
was right already changes no label file. `docs/format.md` describes it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from layoutstudio.formats.io import pictures
from layoutstudio.formats.io.job import errors_naming
from layoutstudio.formats.io.parsing import MAX_SET, check_count, checked, parse_json, text_of
from layoutstudio.layout import review
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Element, Layout, Review

from . import records
from .dataset import DATASET, Dataset, dataset_of, listing

NAME = "review.layoutstudio"
VERSION = 1


class _PageReview(msgspec.Struct, omit_defaults=True):
    """One page. It is known by its picture, or by its name while that is missing."""

    name: str
    review: Review
    picture: str | None = None
    ghosts: list[dict[str, Any]] = []

    def elements(self) -> list[Element]:
        check_count(len(self.ghosts))
        found = [records.element_from(ghost, records.VERSION) for ghost in self.ghosts]
        if not all(ghost.box and ghost.confidence is not None for ghost in found):
            raise LayoutError("every ghost needs a box and a confidence")
        return found


class _SetReview(msgspec.Struct):
    """The whole file."""

    version: int
    classes: list[str] | None = None
    pages: list[_PageReview] = []


def _file_of(source: Path) -> Path:
    return source / NAME if source.is_dir() else source.with_name(f"{source.name}.{NAME}")


def has_review(source: Path) -> bool:
    return _file_of(source).exists()


def _read(file: Path) -> _SetReview | None:
    if not file.is_file():
        return None
    with errors_naming(file):
        record = parse_json(text_of(file, None, MAX_SET))
        if isinstance(record, dict) and isinstance(record.get("version"), int) and record["version"] > VERSION:
            raise LayoutError(f"version {record['version']} is newer than this Layout Studio reads; update it")
        return checked(record, _SetReview)


def _identity(layout: Layout, file: Path) -> tuple[str, str | None]:
    return str(layout.extra.get("id", "")), pictures.relative(layout.underlay.path, file) if layout.underlay else None


def restored(pages: Iterable[tuple[str, Layout]], source: Path) -> Iterator[tuple[str, Layout]]:
    """The pages of a set as they were left. If it is under review, every one of them states how far it has come."""
    if (stored := _read(file := _file_of(source))) is None:
        yield from pages
        return
    by_picture = {page.picture: page for page in stored.pages if page.picture}
    by_name = {page.name: page for page in stored.pages}
    dataset: Dataset | None = None
    for place, layout in pages:
        name, picture = _identity(layout, file)
        page = by_picture.get(picture or "")
        if page is None and (named := by_name.get(name)) and not (picture and named.picture):
            page = named
        if page and page.review == Review.PROPOSED:
            with errors_naming(f"{file}: {name}"):
                layout = review.proposed(layout, page.elements())
        elif stored.pages:
            layout = replace(layout, review=page.review if page else review.state_of(layout))
        if stored.classes is not None:
            if dataset is None or (len(dataset) == 1 and len(dataset_of(layout) or ()) > 1):
                dataset = listing(dataset_of(layout), stored.classes)
            layout = replace(layout, extra={**layout.extra, DATASET: dataset})
        yield place, layout


class ReviewRecorder:
    """Gathers the review of the pages that are written to a set. That of its other pages stays as it is."""

    def __init__(self, target: Path) -> None:
        self._target = target
        self._pages: list[Layout] = []
        self._has_file, self._is_unfinished = has_review(target), False

    def note(self, layout: Layout) -> None:
        if layout.review or self._has_file:
            name = {"id": layout.extra.get("id", "")}
            self._pages.append(replace(layout, elements=tuple(review.ghosts(layout)), extra=name))
        self._is_unfinished |= review.is_unfinished(layout)

    def labels_of(self, layouts: Iterable[Layout]) -> Iterator[Layout]:
        """Notes each page, and passes it on without its ghosts."""
        for layout in layouts:
            self.note(layout)
            yield review.without_ghosts(layout)

    @property
    def is_needed(self) -> bool:
        """Finished work that is handed on gets no file of ours."""
        return self._is_unfinished or self._has_file

    def files(self, classes: list[str] | None = None) -> dict[Path, bytes]:
        stored = _read(file := _file_of(self._target)) or _SetReview(VERSION)
        pages = {(page.name, page.picture): page for page in stored.pages}
        for layout in self._pages:
            name, picture = _identity(layout, file)
            pages.pop((name, None), None)
            pages.pop((name, picture), None)
            if layout.review in (Review.PROPOSED, Review.CONFIRMED):
                ghosts = [records.element_record(ghost, records.VERSION) for ghost in layout.elements]
                pages[name, picture] = _PageReview(name, layout.review, picture, ghosts)
        classes = stored.classes if classes is None else classes
        return {file: msgspec.json.encode(_SetReview(VERSION, classes, list(pages.values()))) + b"\n"}
