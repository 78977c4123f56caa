"""The `train` verb. torch is imported only once it runs."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import own_folder
from layoutstudio.layout.training_events import (
    DoneEvent,
    NoteEvent,
    StepEvent,
    TrainingEvent,
    ValidationEvent,
    install_advice,
)

from .options import Encoding

MAX_MINUTES = 7 * 24 * 60  # minutes
INTERRUPTED = 130


def train(
    data: Annotated[list[Path], typer.Argument(metavar="DATA...", help="Labelled layouts: files or folders.")],
    kit: Annotated[str, typer.Option(metavar="NAME", help="The new kit's name.")],
    minutes: Annotated[float, typer.Option(help="The most that the whole command may take.")] = 10,
    from_scratch: Annotated[bool, typer.Option("--from-scratch", help="Use none of the shipped weights.")] = False,
    start_from: Annotated[
        str | None, typer.Option(metavar="KIT", help="Start from this kit's weights instead of the nearest open ones.")
    ] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="Stop after this many steps, not by the clock.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="With --steps, makes the run repeatable.")] = 0,
    bulletins: Annotated[bool, typer.Option("--bulletins", help="Report progress as JSON Lines.")] = False,
    encoding: Encoding = None,
) -> None:
    """Make a kit from your own layouts. If it is stopped, the same command resumes it."""
    started = time.monotonic()
    if not 0 < minutes <= MAX_MINUTES:
        raise typer.BadParameter(f"it must be above 0 and at most {MAX_MINUTES:,}", param_hint="--minutes")
    if from_scratch and start_from:
        raise typer.BadParameter("it cannot go with --from-scratch", param_hint="--start-from")
    own_folder(kit)  # a bad name is refused before the wait for torch
    # Threads that spin while they wait for each other crawl as soon as anything else wants a core.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        from layoutstudio.training.kits.job import KitOptions, train_kit
    except ModuleNotFoundError as error:
        raise LayoutError(install_advice(error.name or "torch")) from error
    order = KitOptions(
        data,
        kit,
        minutes,
        steps,
        start_from,
        from_scratch,
        seed=seed,
        samples=bulletins,
        started=started,
        encoding=encoding,
    )
    try:
        with contextlib.nullcontext(_as_json) if bulletins else _console_reporter() as report:
            train_kit(order, report)
    except KeyboardInterrupt:
        print("layoutstudio: stopped; the same command resumes from the last checkpoint", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None


def _as_json(event: TrainingEvent) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(event) + b"\n")
    sys.stdout.buffer.flush()


@contextlib.contextmanager
def _console_reporter() -> Iterator[Callable[[TrainingEvent], None]]:
    """Lines on standard output, under which a terminal also shows a bar."""
    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    columns = BarColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Reading", total=None)

        def report(event: TrainingEvent) -> None:
            match event:
                case NoteEvent(text):
                    console.print(text)
                case StepEvent(number, share):
                    bar.update(task, total=1, completed=share, description=f"step {number:,}, {event.time_left}")
                case ValidationEvent(step, loss):
                    console.print(f"Step {step:,}: held-out loss {loss:.3f}")
                case DoneEvent(folder):
                    console.print(f"The {Path(folder).name} kit is ready, in {folder}")

        yield report
