"""Runs a verb over every layout of a file, on all cores, with progress."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from rich.console import Console
from rich.progress import track

from layoutstudio import formats
from layoutstudio.formats.native.files import write_lines
from layoutstudio.layout.errors import LayoutError, ModelError
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout

Result = TypeVar("Result")
Verb = Callable[[Layout, Sequence[int] | None], list[Layout]]
NotingVerb = Callable[[Layout, Sequence[int] | None], tuple[list[Layout], Sequence[str]]]
MIN_INPUTS_FOR_PROGRESS = 50  # inputs, from which progress is shown
MAX_THREADS = 4  # the tidying holds Python's lock, so more gain nothing


class BatchInput(NamedTuple):
    """The layout, or pair of layouts, of one job, and the place in its file that errors name."""

    place: str
    layouts: tuple[Layout, ...]


def print_notes(file: Path, notes: Iterable[str]) -> None:
    for note in notes:
        print(f"layoutstudio: {file}: {note}", file=sys.stderr)


def inputs_of(source: Path, encoding: str | None = None) -> list[BatchInput]:
    job = formats.Job(encoding=encoding)
    inputs = [BatchInput(place, (layout,)) for place, layout in formats.read_with_places(source, job)]
    for place, (layout,) in inputs:
        with formats.errors_naming(place):
            kit_of(layout)
    print_notes(source, job.notes)
    return inputs


def pairs_of(first: Path, second: Path, encoding: str | None) -> list[BatchInput]:
    """Pairs the layouts of two files line by line. A single layout in the first is paired with each of the second."""
    firsts, seconds = inputs_of(first, encoding), inputs_of(second, encoding)
    firsts *= len(seconds) if len(firsts) == 1 else 1
    if len(firsts) != len(seconds):
        raise LayoutError(
            f"{first} holds {len(firsts)} layouts and {second} holds {len(seconds)}; they are paired line by line"
        )
    return [BatchInput(f"{a.place} and {b.place}", a.layouts + b.layouts) for a, b in zip(firsts, seconds, strict=True)]


def map_inputs(inputs: Sequence[BatchInput], work: Callable[..., Result]) -> list[Result]:
    """Calls `work(index, *layouts)` for each input."""

    def one(index: int) -> Result:
        with formats.errors_naming(inputs[index].place):
            return work(index, *inputs[index].layouts)

    pool, console = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)), Console(stderr=True)
    try:
        results, quiet = (
            pool.map(one, range(len(inputs))),
            len(inputs) < MIN_INPUTS_FOR_PROGRESS or not console.is_terminal,
        )
        return list(track(results, "Working", len(inputs), console=console, transient=True, disable=quiet))
    finally:
        pool.shutdown(cancel_futures=True)


def run_verb(
    source: Path, output: Path | None, seed: int | None, verb: Verb, variants: int = 1, encoding: str | None = None
) -> None:
    """Runs a verb on each layout of a file and writes the results. Each gets a seed from `seed` and its index."""
    inputs = inputs_of(source, encoding)
    if output:
        formats.check_writable(output, len(inputs) * variants)
    answers = map_inputs(inputs, lambda index, layout: verb(layout, None if seed is None else (seed, index)))
    write_layouts(output, [layout for answer in answers for layout in answer])
    _warn_about(inputs)


def run_verb_with_notes(
    source: Path, output: Path | None, seed: int | None, verb: NotingVerb, variants: int, encoding: str | None = None
) -> None:
    """Like `run_verb`, but prints each layout's notes. One that is refused comes back as it was, unless all are."""
    inputs = inputs_of(source, encoding)
    if output:
        formats.check_writable(output, len(inputs) * variants)

    def answer(index: int, layout: Layout) -> tuple[list[Layout], Sequence[str]]:
        try:
            return verb(layout, None if seed is None else (seed, index))
        except LayoutError as error:
            if isinstance(error, ModelError):
                raise
            return [], [str(error)]

    answers = map_inputs(inputs, answer)
    lines = [f"{place}: {note}" for (place, _), (_, notes) in zip(inputs, answers, strict=True) for note in notes]
    refusal = lines.pop() if lines and not any(results for results, _ in answers) else None
    for line in lines:
        print(f"layoutstudio: {line}", file=sys.stderr)
    if refusal:
        raise LayoutError(refusal)
    pairs = zip(inputs, answers, strict=True)
    write_layouts(output, [layout for (_, given), (results, _) in pairs for layout in results or given * variants])
    _warn_about(inputs)


def _warn_about(inputs: Sequence[BatchInput]) -> None:
    """Prints the first fault that the editor's check would list, and of which a script would otherwise never hear."""
    from layoutstudio.engine.kinds import engine_for

    found = [(place, text) for place, (layout,) in inputs for text in engine_for(kit_of(layout)).warnings(layout)]
    for place, text in found[:1]:
        more = f" ({len(found) - 1:,} more plans are like it)" if len(found) > 1 else ""
        print(f"layoutstudio: {place}: {text}{more}", file=sys.stderr)


def write_layouts(output: Path | None, layouts: Sequence[Layout]) -> None:
    if output:
        print_notes(output, formats.save(output, layouts))
    else:
        _print(write_lines(layouts))


def write_records(output: Path | None, records: Sequence[dict[str, Any]]) -> None:
    data = msgspec.json.Encoder().encode_lines(records)
    if output:
        formats.write_bytes(output, data)
    else:
        _print(data)


def _print(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
