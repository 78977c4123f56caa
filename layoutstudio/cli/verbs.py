"""The verbs of the command."""

import importlib.metadata
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

import layoutstudio
from layoutstudio.layout.model import Layout

from .batch import map_inputs, pairs_of, print_notes, run_verb, run_verb_with_notes, write_layouts, write_records
from .compose import compose
from .convert import convert
from .detect import detect
from .options import Encoding, LibraryFolder, Output, Seed, Source, Variants
from .train import train

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        print("layoutstudio", importlib.metadata.version("layoutstudio"))
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)] = False,
) -> None:
    """Layout Studio draws along with you. Without a verb, `layoutstudio FILE` opens the editor."""


@app.command()
def edit(
    files: Annotated[list[Path] | None, typer.Argument(help="Files or folders to open.")] = None,
    encoding: Encoding = None,
) -> None:
    """Open the editor. This is what happens without a verb."""
    from layoutstudio.editor.app.launch import launch

    raise typer.Exit(launch(files or [], encoding))


@app.command()
def complete(
    source: Source,
    output: Output = None,
    seed: Seed = None,
    variants: Variants = 1,
    count: Annotated[int | None, typer.Option(min=1, max=48, help="Add this many elements.")] = None,
    region: Annotated[
        tuple[float, float, float, float] | None, typer.Option(metavar="LEFT TOP WIDTH HEIGHT", help="Fill only this.")
    ] = None,
    brief: Annotated[str | None, typer.Option(help='For plans: "3 bedrooms, a kitchen of about 9 m²".')] = None,
    encoding: Encoding = None,
) -> None:
    """Add elements after the given ones. With none given, make a whole layout."""
    from layoutstudio.engine.verbs import complete_with_notes

    def verb(layout: Layout, own: Sequence[int] | None) -> list[Layout]:
        results, notes = complete_with_notes(layout, variants, count, region, brief, own)
        print_notes(source, notes)
        return results

    run_verb(source, output, seed, verb, variants, encoding)


@app.command()
def suggest(
    source: Source, output: Output = None, seed: Seed = None, library: LibraryFolder = None, encoding: Encoding = None
) -> None:
    """Add the element or block that likely follows the last element, or nothing if none is likely."""
    run_verb(source, output, seed, lambda layout, _: [layoutstudio.suggest(layout, library=library)], encoding=encoding)


@app.command()
def arrange(
    source: Source, output: Output = None, seed: Seed = None, variants: Variants = 1, encoding: Encoding = None
) -> None:
    """Give a box to each element that has only a label, or a label and a size."""
    run_verb(
        source,
        output,
        seed,
        lambda layout, own: layoutstudio.arrange(layout, variants=variants, seed=own),
        variants,
        encoding,
    )


@app.command()
def refine(
    source: Source,
    output: Output = None,
    seed: Seed = None,
    strength: Annotated[float, typer.Option(min=0, max=1, help="How far boxes may move.")] = 0.5,
    encoding: Encoding = None,
) -> None:
    """Clean up rough boxes. Order and labels stay."""
    run_verb(
        source, output, seed, lambda layout, _: [layoutstudio.refine(layout, strength=strength)], encoding=encoding
    )


@app.command()
def resize(
    source: Source,
    width: Annotated[float, typer.Option(help="The new width, such as 390 for a phone or 1280 for a desktop.")],
    output: Output = None,
    seed: Seed = None,
    encoding: Encoding = None,
) -> None:
    """Lay the same design out for another width. The height follows."""
    from layoutstudio.layout.kit import kit_of
    from layoutstudio.layout.resizing import Resizer

    notes: list[str] = []

    def resized(layout: layoutstudio.Layout, _: object) -> list[layoutstudio.Layout]:
        result = Resizer(layout, kit_of(layout)).at(width)
        notes.extend([result.note] if result.note else [])
        return [result.layout]

    run_verb(source, output, seed, resized, encoding=encoding)
    print_notes(source, dict.fromkeys(notes))


@app.command()
def label(source: Source, output: Output = None, seed: Seed = None, encoding: Encoding = None) -> None:
    """Guess a label for each element that has only a box."""
    run_verb(source, output, seed, lambda layout, _: [layoutstudio.label(layout)], encoding=encoding)


@app.command()
def furnish(source: Source, output: Output = None, seed: Seed = None, encoding: Encoding = None) -> None:
    """Add furniture to a plan's rooms, and say which are too small for their essentials."""
    from layoutstudio.engine.api import Request, RequestKind

    def furnished(layout: layoutstudio.Layout, _: object) -> tuple[list[layoutstudio.Layout], list[str]]:
        proposal = Request(RequestKind.FURNISH).first(layout)
        return [proposal.applied(layout)], [proposal.note] if proposal.note else []

    run_verb_with_notes(source, output, seed, furnished, 1, encoding)


@app.command()
def index(
    places: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Layout files, or folders of them.")],
    library: LibraryFolder = None,
    seed: Seed = None,
    encoding: Encoding = None,
) -> None:
    """Add layouts to a library, creating it if need be."""
    from . import library as verbs

    raise typer.Exit(0 if verbs.index(places, library, encoding) else 1)


@app.command()
def similar(
    source: Source,
    library: LibraryFolder = None,
    count: Annotated[int, typer.Option("-k", min=1, max=1000, help="How many matches for each input.")] = 10,
    part: Annotated[bool, typer.Option("--part", help="Find layouts that contain the input, anywhere.")] = False,
    output: Output = None,
    seed: Seed = None,
    encoding: Encoding = None,
) -> None:
    """Find the layouts of a library that are most like each input."""
    from . import library as verbs

    verbs.similar(source, library, count, part, output, encoding)


@app.command()
def compare(a: Path, b: Path, output: Output = None, seed: Seed = None, encoding: Encoding = None) -> None:
    """Give the distance between each layout of A and the one on the same line of B."""
    write_records(
        output,
        map_inputs(pairs_of(a, b, encoding), lambda _, *pair: {"distance": round(layoutstudio.compare(*pair), 6)}),
    )


@app.command()
def transfer(
    source: Path,
    target: Path,
    output: Output = None,
    seed: Seed = None,
    replace: Annotated[bool, typer.Option("--replace", help="Also replace the labels that TARGET has.")] = False,
    encoding: Encoding = None,
) -> None:
    """Label the bare boxes of each layout of TARGET from the one on the same line of SOURCE."""
    pairs = pairs_of(source, target, encoding)
    write_layouts(output, map_inputs(pairs, lambda _, *pair: layoutstudio.transfer(*pair, replace=replace)))
    if not replace and pairs and all(e.label and not e.guessed for pair in pairs for e in pair.layouts[1].placed):
        print(f"layoutstudio: every box of {target} has a label already; --replace changes those too", file=sys.stderr)


@app.command()
def doctor() -> None:
    """Report versions, the device really in use and why, and the kits found."""
    from .doctor import report

    raise typer.Exit(0 if report() else 1)


for verb in (compose, convert, detect, train):
    app.command()(verb)
VERBS = {command.callback.__name__ for command in app.registered_commands if command.callback}
