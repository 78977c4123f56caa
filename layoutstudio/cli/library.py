"""The verbs that work with a library."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.console import Console

from layoutstudio.engine.matching import indexing
from layoutstudio.engine.matching.library import Library
from layoutstudio.engine.matching.search import search
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout

from .batch import inputs_of, map_inputs, write_records


def index(places: Sequence[Path], folder: Path | None, encoding: str | None) -> bool:
    """False if nothing could be read."""
    library, progress = Library(folder, create=True) if folder else indexing.own_library(), indexing.IndexProgress()
    with Console(stderr=True).status("Indexing") as status:
        for progress in indexing.index_files(library, places, encoding):
            status.update(
                f"Indexing file {min(progress.files_done + 1, progress.files)} of {progress.files}: {progress}"
            )
    for problem in progress.problems:
        print(f"layoutstudio: skipped {problem}", file=sys.stderr)
    for note in progress.notes:
        print(f"layoutstudio: {note}", file=sys.stderr)
    if progress.added or progress.known:
        print(f"{library.folder}: {progress}")
    elif not progress.problems:
        raise LayoutError(f"no layouts were found in {', '.join(map(str, places))}")
    return bool(progress.added or progress.known)


def similar(
    source: Path, folder: Path | None, count: int, part: bool, output: Path | None, encoding: str | None
) -> None:
    inputs, library = inputs_of(source, encoding), Library(folder) if folder else indexing.own_library()

    def matches(_: int, query: Layout) -> dict[str, Any]:
        hits = search(library, query, count, part)
        found = [
            {"id": hit.entry.layout.extra.get("id", hit.entry.name), "distance": round(hit.distance, 6)} for hit in hits
        ]
        return {"id": query.extra.get("id"), "matches": found}

    write_records(output, map_inputs(inputs, matches))
