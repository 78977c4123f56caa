"""A library of layouts: one SQLite file that holds them, and what the matcher derived from each.

Every change is one short transaction, so a kill loses at most a batch and several processes can share the file.
"""

import contextlib
import hashlib
import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from layoutstudio.engine.tokens import Floats, Ints
from layoutstudio.engine.worker import stop_if_superseded
from layoutstudio.formats.native import records
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import find_kit, kit_of
from layoutstudio.layout.model import Layout

from .graphs import Graph
from .matcher import load_matcher

LIBRARY_VERSION = 1
FILE = "library.sqlite"
BATCH = 256
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS layouts (
    number INTEGER PRIMARY KEY AUTOINCREMENT, kit TEXT NOT NULL, name TEXT NOT NULL,
    digest BLOB NOT NULL UNIQUE, record BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS layouts_by_kit ON layouts (kit, number);
CREATE TABLE IF NOT EXISTS derived (
    number INTEGER PRIMARY KEY, kit TEXT NOT NULL, model TEXT NOT NULL, vector BLOB NOT NULL, graph BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS derived_by_model ON derived (kit, model);
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value);
PRAGMA user_version = {LIBRARY_VERSION};
COMMIT;
"""
AMONG = "number IN (SELECT value FROM json_each(?))"


class LibraryEntry(NamedTuple):
    """A stored layout with its row number and its name."""

    number: int
    name: str  # its `id`, or else where it came from
    layout: Layout


class _Vectors(NamedTuple):
    """The stored vectors of one kit's layouts, cached in memory."""

    state: tuple[str, int]  # the model, and how many removals there had been
    numbers: Ints
    vectors: Floats


class Library:
    """A folder with an SQLite file of layouts and their matcher vectors. Any thread may use it."""

    def __init__(self, folder: Path, create: bool = False) -> None:
        self.folder, self._held, self._loading = folder, dict[str, _Vectors](), threading.Lock()
        if not (folder / FILE).is_file():
            if not create:
                raise LayoutError(
                    f"there is no library in {folder}; make one with `layoutstudio index FILE... --library {folder}`"
                )
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise LayoutError(f"{folder}: a library cannot be made there: {error.strerror}") from error
        with self._transaction() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > LIBRARY_VERSION:
                raise LayoutError(
                    f"{folder}: library version {version} is newer than this Layout Studio reads; update it"
                )
            if not version:
                db.executescript(SCHEMA)

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with (
                contextlib.closing(sqlite3.connect(self.folder / FILE, timeout=60, isolation_level="IMMEDIATE")) as db,
                db,
            ):
                yield db
        except sqlite3.Error as error:
            raise LayoutError(f"{self.folder / FILE}: {error}") from error

    def add(self, named: Sequence[tuple[str, Layout]]) -> int:
        """Adds the layouts that it does not hold yet, each under its `id` or else its name here. Returns how many."""
        rows = {}
        for name, layout in named:
            kit = kit_of(layout).name
            record = {**records.to_record(layout), "kit": kit}
            digest = hashlib.sha256(msgspec.json.encode(record, order="sorted")).digest()
            rows[digest] = kit, str(layout.extra.get("id", name)), msgspec.json.encode(record), layout
        with self._transaction() as db:
            new = [
                digest
                for digest in rows
                if not db.execute("SELECT 1 FROM layouts WHERE digest = ?", [digest]).fetchone()
            ]
        derived, added = _derive([rows[digest][3] for digest in new]), 0
        with self._transaction() as db:
            for digest, values in zip(new, derived, strict=True):
                kit, name, text, _ = rows[digest]
                inserted = db.execute(
                    "INSERT OR IGNORE INTO layouts VALUES (NULL, ?, ?, ?, ?)", (kit, name, digest, text)
                )
                if inserted.rowcount:  # another process may have been quicker
                    db.execute("INSERT INTO derived VALUES (?, ?, ?, ?, ?)", (inserted.lastrowid, kit, *values))
                    added += 1
        return added

    def remove(self, numbers: Iterable[int]) -> None:
        chosen = [json.dumps(list(numbers))]
        with self._transaction() as db:
            db.execute(f"DELETE FROM layouts WHERE {AMONG}", chosen)
            db.execute(f"DELETE FROM derived WHERE {AMONG}", chosen)
            db.execute("INSERT INTO facts VALUES ('removals', 1) ON CONFLICT (name) DO UPDATE SET value = value + 1")

    def fact(self, name: str) -> int:
        """A stored counter or flag, or 0."""
        with self._transaction() as db:
            return int((db.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone() or [0])[0])

    def noted(self) -> set[str]:
        """The names of the stored flags and counters."""
        with self._transaction() as db:
            return {name for (name,) in db.execute("SELECT name FROM facts")}

    def note(self, *names: str) -> None:
        """Sets stored flags."""
        with self._transaction() as db:
            db.executemany("INSERT OR REPLACE INTO facts VALUES (?, 1)", ([name] for name in names))

    def kits(self) -> dict[str, int]:
        with self._transaction() as db:
            return dict(db.execute("SELECT kit, count(*) FROM layouts GROUP BY kit"))

    def numbers(self, kit: str, limit: int = -1) -> list[int]:
        """Newest first; all of them unless there is a limit."""
        with self._transaction() as db:
            query = "SELECT number FROM layouts WHERE kit = ? ORDER BY number DESC LIMIT ?"
            return [number for (number,) in db.execute(query, (kit, limit))]

    def records(self, numbers: Iterable[int]) -> list[tuple[int, str, bytes]]:
        """The number, name and JSON of each."""
        with self._transaction() as db:
            query = f"SELECT number, name, record FROM layouts WHERE {AMONG} ORDER BY number"
            return db.execute(query, [json.dumps(list(numbers))]).fetchall()

    def entries(self, numbers: Iterable[int]) -> dict[int, LibraryEntry]:
        rows = self.records(numbers)
        return {number: LibraryEntry(number, name, records.parse(record.decode())) for number, name, record in rows}

    def graphs(self, numbers: Iterable[int]) -> dict[int, Graph]:
        with self._transaction() as db:
            rows = db.execute(
                f"SELECT number, graph FROM derived WHERE {AMONG}", [json.dumps(list(numbers))]
            ).fetchall()
        return {number: Graph.unpacked(graph) for number, graph in rows}

    def vectors(self, kit: str) -> tuple[Ints, Floats]:
        """The numbers and vectors of a kit's layouts. They stay in memory, and only what is new is read again."""
        with self._loading:
            state = load_matcher(find_kit(kit)).fingerprint, self.fact("removals")
            held = self._held.get(kit)
            if held is None or held.state != state:
                held = _Vectors(state, np.zeros(0, np.int64), np.zeros((0, 0), np.float32))
                self._rebuild(kit, state[0])
            after = int(held.numbers[-1]) if len(held.numbers) else 0
            numbers, data = [], bytearray()
            with self._transaction() as db:
                query = "SELECT number, vector FROM derived WHERE kit = ? AND model = ? AND number > ? ORDER BY number"
                for number, vector in db.execute(query, (kit, state[0], after)):
                    numbers.append(number)
                    data += vector
            if numbers:
                fresh = np.frombuffer(data, "<f4").reshape(len(numbers), -1)
                held = _Vectors(
                    state, np.r_[held.numbers, numbers], np.vstack([held.vectors, fresh]) if after else fresh
                )
            self._held[kit] = held
            return held.numbers, held.vectors

    def _rebuild(self, kit: str, model: str) -> None:
        """Derives anew, from the stored layouts, whatever another model derived."""
        with self._transaction() as db:
            stale = [n for (n,) in db.execute("SELECT number FROM derived WHERE kit = ? AND model != ?", (kit, model))]
        for start in range(0, len(stale), BATCH):
            stop_if_superseded()
            entries = self.entries(stale[start : start + BATCH])
            derived = _derive([entry.layout for entry in entries.values()])
            with self._transaction() as db:
                rows = ((*values, number) for values, number in zip(derived, entries, strict=True))
                db.executemany("UPDATE derived SET model = ?, vector = ?, graph = ? WHERE number = ?", rows)


def _derive(layouts: Sequence[Layout]) -> list[tuple[str, bytes, bytes]]:
    """The model, vector and graph of each, by the matcher of its kit."""
    kits, derived = [kit_of(layout) for layout in layouts], {}
    for kit in {kit.name: kit for kit in kits}.values():
        matcher, places = load_matcher(kit), [place for place, other in enumerate(kits) if other.name == kit.name]
        graphs = [matcher.graph(layouts[place], kit) for place in places]
        for place, graph, vectors in zip(places, graphs, matcher.vectors(graphs), strict=True):
            derived[place] = matcher.fingerprint, vectors[0].astype("<f4").tobytes(), graph.packed()
    return [derived[place] for place in range(len(layouts))]
