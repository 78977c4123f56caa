"""The two-stage search against the paper's way, which runs the network on every pair.

python benchmarks/search.py [LAYOUTS]     (the starter gallery's screens if none are named)
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the app does

import contextlib
import resource
import sqlite3
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import layoutstudio
from layoutstudio.engine.matching.indexing import GALLERY
from layoutstudio.engine.matching.library import FILE, Library
from layoutstudio.engine.matching.matcher import load_matcher
from layoutstudio.engine.matching.search import search


def mean_seconds(work, items):
    start = time.perf_counter()
    for item in items:
        work(item)
    return (time.perf_counter() - start) / len(items)


def grow(library, originals, size):
    """Pads the library with copies of its rows. Their vectors are scattered, so that shortlists stay varied."""
    rng = np.random.default_rng(0)

    def scattered(vector):
        moved = np.frombuffer(vector, "<f4") + rng.normal(0, 0.15, len(vector) // 4)
        return (moved / np.linalg.norm(moved)).astype("<f4").tobytes()

    with contextlib.closing(sqlite3.connect(library.folder / FILE)) as db, db:
        db.create_function("scattered", 1, scattered)
        while (held := db.execute("SELECT max(number) FROM layouts").fetchone()[0]) < size:
            limits = held, min(originals, size - held)
            for table, columns in {
                "layouts": "name, number + ?1, record",
                "derived": "model, scattered(vector), graph",
            }.items():
                db.execute(
                    f"INSERT INTO {table} SELECT number + ?1, kit, {columns} FROM {table} WHERE number <= ?2", limits
                )


def main():
    layouts, matcher = layoutstudio.read(sys.argv[1] if sys.argv[1:] else GALLERY / "ui.jsonl.gz"), load_matcher()
    queries, held = layouts[:: len(layouts) // 40][:40], [e for i, e in enumerate(layouts) if i % (len(layouts) // 40)]
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Path(folder), create=True)
        originals = library.add([("", layout) for layout in held])

        def top_ten(query, **options):
            return {hit.entry.number for hit in search(library, query, 10, **options)}

        recall = statistics.mean(len(top_ten(q) & top_ten(q, shortlist=originals)) / 10 for q in queries)
        print(f"the top 10 holds {recall:.1%} of the exhaustive top 10, over {originals:,} layouts")

        graphs = [matcher.graph(layout) for layout in held[:: max(len(held) // 60, 1)]]
        asked = [matcher.graph(query) for query in queries]
        single = mean_seconds(lambda query: [matcher.match(query, [graph]) for graph in graphs], asked) / len(graphs)
        batched = mean_seconds(lambda query: matcher.match(query, graphs), asked) / len(graphs)
        print(f"the network takes {single * 1000:.2f} ms a pair, or {batched * 1000:.2f} ms in batches")
        for size in (100_000, 1_000_000):
            grow(library, originals, size)
            library = Library(Path(folder))
            first, took = mean_seconds(top_ten, queries[:1]), mean_seconds(top_ten, queries)
            print(
                f"{size:>9,} layouts: {took * 1000:.0f} ms a query, {single * size / took:,.0f} "
                f"times faster than pairwise "
                f"({batched * size / took:,.0f} than batched); the first takes {first:.1f} s; "
                f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10:.0f} MB"
            )


if __name__ == "__main__":
    main()
