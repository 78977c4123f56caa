"""Runs a verb over every layout of a file, on all cores, with progress."""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rich.console import Console
from rich.progress import track

from .. import formats
from ..layout.kit import kit_of
from ..layout.model import Layout

Verb = Callable[[Layout, Sequence[int] | None], list[Layout]]
LONG = 50  # results, from which progress is shown
MOST_THREADS = 4  # the tidying holds Python's lock, so more gain nothing


def answer_each(source: Path, output: Path | None, seed: int | None, verb: Verb, variants: int = 1) -> None:
    """Each layout gets a seed of its own, from `seed` and its place in the file."""
    inputs = list(formats.read_with_places(source))
    for place, layout in inputs:
        with formats.blaming(place):
            kit_of(layout)
    if output:
        formats.check_writable(output, len(inputs) * variants)

    def answer(index: int) -> list[Layout]:
        place, layout = inputs[index]
        with formats.blaming(place):
            return verb(layout, None if seed is None else (seed, index))

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
    try:
        console = Console(stderr=True)
        quiet = len(inputs) * variants < LONG or not console.is_terminal
        answers = track(
            pool.map(answer, range(len(inputs))), "Working", len(inputs), console=console, transient=True, disable=quiet
        )
        results = [layout for answer in answers for layout in answer]
    finally:
        pool.shutdown(cancel_futures=True)
    if output:
        formats.write(output, results)
    else:
        sys.stdout.buffer.write(formats.JSON_LINES.write(results))
        sys.stdout.buffer.flush()
